"""Opening books."""

from __future__ import annotations

import os
from collections.abc import Iterator

from . import _core
from ._board import STANDARD, Board, Progress, Size, check_range, game_of, inner_position


class Book:
    """A book of fourfold, of Pons's solver or of BitBully. It never searches."""

    def __init__(self, path: str | os.PathLike[str] | None = None, size: Size = STANDARD, *,
                 connect: int = 4) -> None:
        """Without a path, it is the shipped book for that game."""
        book = (_core.Book.shipped(game_of(size, connect)) if path is None
                else _core.Book(os.fsencode(path)))
        if book is None:
            raise OSError("no book is installed for that game")
        self._book = book

    @property
    def size(self) -> Size:
        return self._book.game()[:2]

    @property
    def connect(self) -> int:
        return self._book.game()[2]

    @property
    def ply(self) -> int:
        """It holds no position with more stones than this."""
        return self._book.ply()

    @property
    def is_weak(self) -> bool:
        return self._book.is_weak()

    def score(self, position: Board | str) -> int | None:
        """None for a position that it does not hold, such as a finished game."""
        return self._book.score(inner_position(position, self._book.game()))

    def __contains__(self, position: Board | str) -> bool:
        return self.score(position) is not None

    def __getitem__(self, position: Board | str) -> int:
        score = self.score(position)
        if score is None:
            raise KeyError(position)
        return score

    def entries(self, ply: int) -> Iterator[tuple[Board, int]]:
        """The positions with that many stones, up to mirror image, and their scores."""
        positions, scores = self._book.entries(check_range("ply", ply, 0, 128), None)
        return ((Board._of(positions.at(index)), score)
                for index, score in enumerate(memoryview(scores).cast("b")))

    def __iter__(self) -> Iterator[tuple[Board, int]]:
        for ply in range(self.ply + 1):
            yield from self.entries(ply)


def generate_book(path: str | os.PathLike[str], ply: int, size: Size | None = None, *,
                  connect: int | None = None, root: Board | str = "", weak: bool = False,
                  threads: int = 0, memory: int = 0, progress: Progress | None = None) -> Book:
    """Makes a book as `bookgen` does. After an interruption, the same call continues."""
    start = inner_position(root, game_of(size, connect, root))
    _core.generate_book((os.fsencode(path), check_range("ply", ply, 0, 128), start, weak,
                         check_range("threads", threads, 0, 4096),
                         check_range("memory", memory, 0, 2**60)), progress)
    return Book(path)
