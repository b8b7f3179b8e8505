"""Fast, exact Connect-4 solving.

>>> import fourfold
>>> fourfold.solve("4453")
-2

A score is for the side to move: above 0 it wins, and the higher the sooner. Columns count from 1 in
strings, and from 0 as numbers.
"""

from ._board import Board, all_positions, random_positions
from ._core import version as __version__
from ._solver import Solver, analyze, best_move, plies_left, solve, solve_many

__all__ = ["Board", "Solver", "__version__", "all_positions", "analyze", "best_move", "plies_left",
           "random_positions", "solve", "solve_many"]
