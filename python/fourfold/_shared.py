"""The module's functions. Each is the method of that name, on a solver that they share."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ._board import STANDARD, Board, Progress, Size, check_size, with_size
from ._results import Grade, Move, Result, ReviewedMove
from ._solver import Solver

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from ._board import Many


@functools.lru_cache(maxsize=4)
def _shared(size: Size) -> Solver:
    return Solver(size)


# Another thread may hold a shared solver at the moment of a fork.
os.register_at_fork(after_in_child=_shared.cache_clear)


def _shared_for(position: object, size: Size | None) -> Solver:
    return _shared(check_size(size) if size
                   else position.size if isinstance(position, Board) else STANDARD)


def solve(position: Board | str, size: Size | None = None, *, weak: bool = False) -> int:
    """See `Solver.solve`."""
    return _shared_for(position, size).solve(position, weak=weak)


def search(position: Board | str, size: Size | None = None, **options: Any) -> Result:
    """See `Solver.search`."""
    return _shared_for(position, size).search(position, **options)


def analyze(position: Board | str, size: Size | None = None, *,
            weak: bool = False) -> list[int | None]:
    """See `Solver.analyze`."""
    return _shared_for(position, size).analyze(position, weak=weak)


def score_move(position: Board | str, column: int, size: Size | None = None, *,
               weak: bool = False) -> int:
    """See `Solver.score_move`."""
    return _shared_for(position, size).score_move(position, column, weak=weak)


def best_move(position: Board | str, size: Size | None = None, *, weak: bool = False) -> int | None:
    """See `Solver.best_move`."""
    return _shared_for(position, size).best_move(position, weak=weak)


def best_line(position: Board | str, size: Size | None = None) -> list[int]:
    """See `Solver.best_line`."""
    return _shared_for(position, size).best_line(position)


def plies_left(position: Board | str, size: Size | None = None) -> int:
    """See `Solver.plies_left`."""
    return _shared_for(position, size).plies_left(position)


def solve_many(positions: Many, size: Size | None = None, *, weak: bool = False,
               layout: str | None = None, progress: Progress | None = None) -> Any:
    """See `Solver.solve_many`. By default a first Board gives the size."""
    positions, size = with_size(positions, size)
    return _shared(size).solve_many(positions, weak=weak, layout=layout, progress=progress)


def analyze_many(positions: Many, size: Size | None = None, *, weak: bool = False,
                 layout: str | None = None, progress: Progress | None = None) -> NDArray[Any]:
    """See `Solver.analyze_many`."""
    positions, size = with_size(positions, size)
    return _shared(size).analyze_many(positions, weak=weak, layout=layout, progress=progress)


def table(positions: Many, size: Size | None = None, **options: Any) -> Any:
    """See `Solver.table`."""
    positions, size = with_size(positions, size)
    return _shared(size).table(positions, **options)


def choose_move(position: Board | str, size: Size | None = None, **options: Any) -> Move:
    """See `Solver.choose_move`."""
    return _shared_for(position, size).choose_move(position, **options)


def choose_moves(positions: Many, size: Size | None = None, **options: Any) -> Any:
    """See `Solver.choose_moves`."""
    positions, size = with_size(positions, size)
    return _shared(size).choose_moves(positions, **options)


def review(game: str | Sequence[int], size: Size = STANDARD, **options: Any) -> list[ReviewedMove]:
    """See `Solver.review`."""
    return _shared_for(None, size).review(game, **options)


def sample(count: int, plies: int | tuple[int, int] | None = None, size: Size = STANDARD,
           **options: Any) -> list[Board]:
    """See `Solver.sample`."""
    return _shared_for(None, size).sample(count, plies, **options)


def grade(agent: Callable[[Any], Any], positions: Many | None = None, size: Size | None = None,
          **options: Any) -> Grade:
    """See `Solver.grade`."""
    if positions is not None:
        positions, size = with_size(positions, size)
    return _shared_for(None, size).grade(agent, positions, **options)
