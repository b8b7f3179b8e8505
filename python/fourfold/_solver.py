"""The solver."""

from __future__ import annotations

import math
import operator
import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _arrays, _core, _tables
from ._board import (STANDARD, Board, Progress, Size, boards_of, check_range, game_of,
                     inner_position, inner_positions, split_text, with_game)
from ._book import Book
from ._results import Grade, Marks, Move, Rate, Result, ReviewedMove
from ._tables import NO_MOVE

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from ._board import Many

_MOST = 2**64 - 1


def _limits(seconds: float | None, nodes: int | None) -> tuple[float, int]:
    return (math.inf if seconds is None else seconds,
            _MOST if nodes is None else check_range("node_limit", nodes, 0, _MOST))


def _strength(level: int, seed: int, limits: tuple[float, int], weak: bool) -> tuple[Any, ...]:
    return (check_range("level", level, 0, 10), check_range("seed", seed, 0, _MOST), limits, weak)


def _optional(name: str, number: int | None, least: int, most: int) -> int | None:
    return None if number is None else check_range(name, number, least, most)


def _marks(found: Any) -> tuple[int, Rate, Rate, Rate]:
    moves, best, kept, blunders = found
    return moves, Rate(*best), Rate(*kept), Rate(*blunders)


class Solver:
    """Solves positions of one game, and keeps what it learns. It releases the GIL as it works."""

    def __init__(self, size: Size = STANDARD, *, connect: int = 4, threads: int = 0,
                 memory: int = 0, book: Book | str | os.PathLike[str] | bool | None = True,
                 zero_based: bool = False):
        """`threads` and `memory`, in bytes, are 0 for the defaults of the tools.

        `book` is a Book, a path, True for the shipped one if the game has one, or False for none.
        """
        opened = (None if book is None or isinstance(book, bool)
                  else book if isinstance(book, Book) else Book(book))
        self._game = game_of(size, connect)
        self._solver = _core.Solver((self._game, check_range("threads", threads, 0, 4096),
                                     check_range("memory", memory, 0, 2**60),
                                     opened._book if opened else None, book is True))
        self._zero_based = zero_based

    def _inner(self, position: Board | str) -> _core.Position:
        return inner_position(position, self._game, self._zero_based)

    def _many(self, positions: Many, layout: str | None) -> _core.Positions:
        return inner_positions(positions, self._game, layout, self._zero_based)

    @property
    def nodes(self) -> int:
        """The positions that all its threads have searched since it was made or cleared."""
        return self._solver.nodes()

    def clear(self) -> None:
        """Forgets what it has proven."""
        self._solver.clear()

    def solve(self, position: Board | str, *, weak: bool = False) -> int:
        """The score for the side to move; with `weak`, only 1, 0 or -1."""
        return self._solver.solve(self._inner(position), (weak, None))

    def search(self, position: Board | str, *, weak: bool = False, time_limit: float | None = None,
               node_limit: int | None = None, max_depth: int | None = None, driver: str = "mtdf",
               first_guess: int | None = None) -> Result:
        """Bounds on the score within limits, as with the flags of the tool `solve`."""
        if driver not in ("mtdf", "null-window"):
            raise ValueError(f"the driver is 'mtdf' or 'null-window', not {driver!r}")
        return Result(*self._solver.search(self._inner(position), (
            weak, _limits(time_limit, node_limit), _optional("max_depth", max_depth, 0, 1000),
            driver != "mtdf", _optional("first_guess", first_guess, -1000, 1000)), None))

    def analyze(self, position: Board | str, *, weak: bool = False) -> list[int | None]:
        """For each column, the score of the player who chooses it; None if it cannot be chosen."""
        return self._solver.analyze(self._inner(position), (weak, None))

    def score_move(self, position: Board | str, column: int, *, weak: bool = False) -> int:
        """The same for one column."""
        check_range("a column", column, 0, self._game[0] - 1)
        return self._solver.score_move(self._inner(position), column, (weak, None))

    def best_move(self, position: Board | str, *, weak: bool = False) -> int | None:
        """The most central of the best columns, counted from 0; None if the game is over."""
        return self._solver.best_move(self._inner(position), (weak, None))

    def best_line(self, position: Board | str) -> list[int]:
        """The best move again and again, to the end of the game."""
        return self._solver.best_line(self._inner(position), None)

    def plies_left(self, position: Board | str) -> int:
        """The plies until the game ends with best play."""
        return self._solver.plies_left(self._inner(position), None)

    def solve_many(self, positions: Many, *, weak: bool = False, layout: str | None = None,
                   progress: Progress | None = None) -> Any:
        """The scores, found on all threads: a list, or an int8 array for an array of boards.

        `progress` is told now and then how many positions are done, and of how many.
        """
        scores = self._solver.solve_many(self._many(positions, layout), (weak, progress))
        return _arrays.int8_array(scores) if _arrays.is_array(positions) else scores

    def analyze_many(self, positions: Many, *, weak: bool = False, layout: str | None = None,
                     progress: Progress | None = None) -> NDArray[Any]:
        """An int8 array of shape (count, width), with NO_MOVE where a column cannot be played."""
        scores = self._solver.analyze_many(self._many(positions, layout), (weak, progress))
        return _arrays.int8_array(scores, self._game[0])

    def table(self, positions: Many, *, moves: bool = False, weak: bool = False,
              split: Mapping[str, float] | str = "", layout: str | None = None,
              progress: Progress | None = None) -> Any:
        """A pandas DataFrame with the `position`, `key`, `ply` and `score` of each position.

        `moves` adds the `best` column and the score of each, and `split` the position's part.
        """
        import pandas  # noqa: F401 (It must not turn out to be missing only after the work.)
        given, _ = with_game(positions, None, None)
        many = self._many(given, layout)
        parts = many.split(split_text(split)) if split else None
        columns = None
        if moves:
            columns = _arrays.int8_array(self._solver.analyze_many(many, (weak, progress)),
                                         self._game[0])
            scores = [self._solver.solve(many.at(index), (weak, None)) if best == NO_MOVE else best
                      for index, best in enumerate(columns.max(axis=1).tolist())]
        else:
            scores = self._solver.solve_many(many, (weak, progress))
        is_text = not self._zero_based and all(isinstance(item, str) for item in given)
        return _tables.of_positions(many, list(given) if is_text else many.strings(), self._game,
                                    scores, columns, parts)

    def choose_move(self, position: Board | str, *, level: int = 10, seed: int = 1,
                    weak: bool = False, time_limit: float | None = None,
                    node_limit: int | None = None) -> Move:
        """A legal column, within the limits, as `solve --play` chooses it."""
        strength = _strength(level, seed, _limits(time_limit, node_limit), weak)
        column, basis = self._solver.choose_move(self._inner(position), strength, None)
        move = Move(column)
        move.basis = basis
        return move

    def choose_moves(self, positions: Many, *, level: int = 10, seed: int = 1, weak: bool = False,
                     time_limit: float | None = None, node_limit: int | None = None,
                     layout: str | None = None, progress: Progress | None = None) -> Any:
        """The columns of `choose_move`, found on all threads, in the form of `solve_many`."""
        strength = _strength(level, seed, _limits(time_limit, node_limit), weak)
        columns = self._solver.choose_moves(self._many(positions, layout), strength, progress)
        return _arrays.int8_array(columns) if _arrays.is_array(positions) else columns

    def review(self, game: str | Sequence[int], *, time_limit: float | None = None,
               node_limit: int | None = None) -> list[ReviewedMove]:
        """Judges each move of a game. The limits are for each of its positions."""
        if isinstance(game, Board):
            raise ValueError("a review needs the moves of a game, and a Board has no order")
        columns = (_core.parse_moves(game, self._game, self._zero_based) if isinstance(game, str)
                   else [check_range("a column", move, 0, self._game[0] - 1) for move in game])
        return [ReviewedMove(column, score, best, best_score, mistake or None, blunder)
                for column, score, best, best_score, mistake, blunder
                in self._solver.review(columns, _limits(time_limit, node_limit), None)]

    def sample(self, count: int, plies: int | tuple[int, int] | None = None, *, seed: int = 1,
               level: int | None = None, unforced: bool = False, wins_in_one: bool = False,
               unique: bool = True, balance: str | Sequence[str] = "",
               split: Mapping[str, float] | str = "", part: str = "",
               progress: Progress | None = None) -> list[Board]:
        """The positions of `bookgen sample`. They are always unique up to mirror image."""
        if not unique:
            raise ValueError("a sample never has a position twice")
        if plies is not None:
            first, last = plies if isinstance(plies, Sequence) else (plies, plies)
            plies = check_range("plies", first, 0, 128), check_range("plies", last, 0, 128)
        found = self._solver.sample((
            check_range("count", count, 0, 2**32), plies, check_range("seed", seed, 0, _MOST),
            _optional("level", level, 0, 10), wins_in_one, unforced,
            balance if isinstance(balance, str) else ",".join(balance), split_text(split), part),
            progress)
        if len(found) < count:
            raise ValueError(f"found only {len(found)} distinct positions, not {count}")
        return boards_of(found)

    def grade(self, agent: Callable[[Any], Any], positions: Many | None = None, *,
              weak: bool = False, layout: str | None = None,
              progress: Progress | None = None) -> Grade:
        """Grades a callable that is given a Board, or an array in `layout`, and returns a column.

        The default positions are `sample(1000, unforced=True)`.
        """
        def column_for(position: _core.Position) -> int:
            board = Board._of(position)
            answer = agent(board.to_array(layout) if layout else board)
            try:
                return max(-1, min(operator.index(answer), 1000))
            except TypeError:
                raise ValueError(f"for {board!r} the agent gives {answer!r}, no column") from None

        if positions is None:
            positions = self.sample(1000, unforced=True)
        total, by_ply, worst, text = self._solver.grade(
            column_for, self._many(positions, layout), (weak, progress))
        return Grade(*_marks(total), {ply: Marks(*_marks(marks)) for ply, marks in by_ply.items()},
                     [(Board._of(position), column) for position, column in worst], text)
