"""Solvers, and the shared ones behind the module's functions."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from . import _core
from ._board import STANDARD, Board, Size, cell_bytes, check_range, check_size

if TYPE_CHECKING:
    from numpy.typing import NDArray
    Many = Iterable[Board | str] | NDArray[Any]

Progress = Callable[[int, int], object]


def _is_array_of_boards(positions: Any) -> bool:
    numpy = sys.modules.get("numpy")
    return (numpy is not None and isinstance(positions, numpy.ndarray)
            and positions.dtype.kind not in "UO")


class Solver:
    """Solves positions of one size, and keeps what it learns. It releases the GIL as it works."""

    def __init__(self, size: Size = STANDARD, *, threads: int = 0, memory: int = 0,
                 book: str | os.PathLike[str] | bool | None = True, zero_based: bool = False):
        """`threads` and `memory`, in bytes, are 0 for the defaults of the tools.

        `book` is a path, True for the shipped one if the size has one, or False for none.
        """
        path = None if book is None or isinstance(book, bool) else os.fsencode(book)
        self._size = check_size(size)
        self._solver = _core.Solver(self._size, check_range("threads", threads, 0, 4096),
                                    check_range("memory", memory, 0, 2**60), path, book is True)
        self._zero_based = zero_based

    def _inner(self, position: Board | str) -> _core.Position:
        if isinstance(position, Board):
            return position._position
        if not isinstance(position, str):
            raise ValueError(f"a position is a string or a Board, not {type(position).__name__}")
        return _core.Position(position, self._size, self._zero_based)

    def solve(self, position: Board | str, *, weak: bool = False) -> int:
        """The score for the side to move; with `weak`, only 1, 0 or -1."""
        return self._solver.solve(self._inner(position), weak)

    def analyze(self, position: Board | str, *, weak: bool = False) -> list[int | None]:
        """For each column, the score of the player who chooses it; None if it cannot be chosen."""
        return self._solver.analyze(self._inner(position), weak)

    def best_move(self, position: Board | str, *, weak: bool = False) -> int | None:
        """The most central of the best columns, counted from 0; None if the game is over."""
        return self._solver.best_move(self._inner(position), weak)

    def plies_left(self, position: Board | str) -> int:
        """The plies until the game ends with best play."""
        return self._solver.plies_left(self._inner(position))

    def solve_many(self, positions: Many, *, weak: bool = False,
                   progress: Progress | None = None) -> Any:
        """The scores, found on all threads: a list, or an int8 array for an array of boards.

        Such an array has the shape (count, height, width) or (count, height * width). `progress` is
        told now and then how many positions are done, and of how many.
        """
        if _is_array_of_boards(positions):
            return self._solve_array(positions, weak, progress)
        if isinstance(positions, (str, Board)):
            raise ValueError("solve_many takes many positions; solve takes one")
        items = [item._position if isinstance(item, Board) else item for item in positions]
        return self._solver.solve_items(items, self._zero_based, weak, progress)

    def _solve_array(self, boards: Any, weak: bool, progress: Progress | None) -> Any:
        width, height = self._size
        if boards.shape[1:] not in ((height, width), (height * width,)):
            raise ValueError(f"the array's shape must be (count, {height}, {width}) or "
                             f"(count, {height * width}), not {boards.shape}")
        scores = self._solver.solve_cells(cell_bytes(boards), weak, progress)
        return sys.modules["numpy"].array(scores, dtype="int8")


@functools.lru_cache(maxsize=4)
def _shared(size: Size) -> Solver:
    return Solver(size)


# Another thread may hold a shared solver at the moment of a fork.
os.register_at_fork(after_in_child=_shared.cache_clear)


def _shared_for(position: object, size: Size | None) -> Solver:
    return _shared(check_size(size) if size
                   else position.size if isinstance(position, Board) else STANDARD)


def solve(position: Board | str, size: Size | None = None, *, weak: bool = False) -> int:
    """`Solver.solve`, on a solver that the module's functions share."""
    return _shared_for(position, size).solve(position, weak=weak)


def analyze(position: Board | str, size: Size | None = None, *,
            weak: bool = False) -> list[int | None]:
    """`Solver.analyze`, on the shared solver."""
    return _shared_for(position, size).analyze(position, weak=weak)


def best_move(position: Board | str, size: Size | None = None, *, weak: bool = False) -> int | None:
    """`Solver.best_move`, on the shared solver."""
    return _shared_for(position, size).best_move(position, weak=weak)


def plies_left(position: Board | str, size: Size | None = None) -> int:
    """`Solver.plies_left`, on the shared solver."""
    return _shared_for(position, size).plies_left(position)


def solve_many(positions: Many, size: Size | None = None, *, weak: bool = False,
               progress: Progress | None = None) -> Any:
    """`Solver.solve_many`, on the shared solver. By default a first Board gives the size."""
    first = None
    if not _is_array_of_boards(positions) and not isinstance(positions, (str, Board)):
        positions = list(positions)
        first = positions[0] if positions else None
    return _shared_for(first, size).solve_many(positions, weak=weak, progress=progress)
