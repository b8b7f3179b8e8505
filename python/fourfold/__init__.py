"""Fast, exact Connect-4 solving.

>>> import fourfold
>>> fourfold.solve("4453")
-2

A score is for the side to move: above 0 it wins, and the higher the sooner. Columns count from 1 in
strings, and from 0 as numbers.
"""

from ._board import Board, all_positions, from_array, random_positions, split, to_array
from ._book import Book, generate_book
from ._core import version as __version__
from ._results import Grade, Marks, Move, Rate, Result, ReviewedMove
from ._shared import (analyze, analyze_many, best_line, best_move, choose_move, choose_moves, grade,
                      plies_left, review, sample, score_move, search, solve, solve_many, table)
from ._solver import Solver
from ._tables import NO_MOVE

__all__ = ["NO_MOVE", "Board", "Book", "Grade", "Marks", "Move", "Rate", "Result", "ReviewedMove",
           "Solver", "__version__", "all_positions", "analyze", "analyze_many", "best_line",
           "best_move", "choose_move", "choose_moves", "from_array", "generate_book", "grade",
           "plies_left", "random_positions", "review", "sample", "score_move", "search", "solve",
           "solve_many", "split", "table", "to_array"]
