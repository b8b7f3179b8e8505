"""Positions, alone and in lists."""

from __future__ import annotations

import functools
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _arrays, _core

if TYPE_CHECKING:
    from numpy.typing import NDArray
    Many = Iterable["Board | str"] | NDArray[Any]

Size = tuple[int, int]
Game = _arrays.Game
Progress = Callable[[int, int], object]

STANDARD: Size = (7, 6)

_BAD_CELL = "a cell must be 0, 1, and 2 or -1"
_CELL_BYTES: dict[Any, int] = {0: 0, 1: 1, 2: 2, -1: 255}
_COLOURS = ("white", "#d62828", "#fcbf1e")


def check_range(name: str, number: int, least: int, most: int) -> int:
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def game_of(size: Size | None, connect: int | None, example: object = None) -> Game:
    """What is not given is that of the example, if it is a Board, and otherwise standard."""
    usual = example._game() if isinstance(example, Board) else (*STANDARD, 4)
    width, height = size or usual[:2]
    return (check_range("a width", width, 4, 25), check_range("a height", height, 4, 31),
            usual[2] if connect is None else check_range("connect", connect, 3, 6))


class Board(_core.Position):
    """A position. It never changes: `play` gives a new one. Sizes are (width, height).

    `connect` is the number of stones in a row that win, from 3 to 6.
    """

    __slots__ = ()

    def __init__(self, moves: str | Sequence[int] = "", size: Size = STANDARD, *,
                 connect: int = 4, zero_based: bool = False) -> None:
        """From a string such as "4453", or from a list of columns such as [3, 3, 4, 2]."""
        game = game_of(size, connect)
        if isinstance(moves, str):
            super().__init__(moves, game, zero_based)
        else:
            super().__init__(Board("", size, connect=connect).play(*moves))

    @classmethod
    def _of(cls, position: _core.Position) -> Board:
        board = cls.__new__(cls)
        _core.Position.__init__(board, position)
        return board

    @classmethod
    def from_array(cls, cells: Sequence[Any] | NDArray[Any], size: Size | None = None, *,
                   connect: int = 4, layout: str | None = None) -> Board:
        """From rows, top first, or a flat list: 0 is empty, 1 the first player, 2 or -1 the second.

        Rows give the size, and a flat list is 7x6 unless `size` says otherwise. A `layout`
        names another library's array instead, which is 7x6 by default, and needs NumPy.
        """
        if layout:
            return cls._of(_arrays.read_array([cells], layout, game_of(size, connect)).at(0))
        flat = list(cells)
        if flat and hasattr(flat[0], "__len__"):
            shape = (len(flat[0]), len(flat))
            if size not in (None, shape) or any(len(row) != shape[0] for row in flat):
                raise ValueError("the rows do not make a board of that size")
            flat, size = [cell for row in flat for cell in row], shape
        try:
            data = bytes(_CELL_BYTES[cell] for cell in flat)
        except (KeyError, TypeError):
            raise ValueError(_BAD_CELL) from None
        return cls._of(_core.Position._from_cells(data, game_of(size, connect)))

    @classmethod
    def random(cls, stones: int, size: Size = STANDARD, *, connect: int = 4,
               seed: int | None = None) -> Board:
        """An unfinished position from a random game, with no win in one."""
        boards = random_positions(1, stones, size, connect=connect, seed=seed)
        if not boards:
            raise ValueError(f"no such position of {stones} stones was found")
        return boards[0]

    @property
    def size(self) -> Size:
        return self._game()[:2]

    @property
    def connect(self) -> int:
        return self._game()[2]

    @property
    def player(self) -> int:
        """The side to move: 1 or 2."""
        return 1 + self.stones % 2

    @property
    def winner(self) -> int | None:
        """The player who has made a line, if any."""
        return self._winner() or None

    def threats(self, player: int | None = None) -> list[tuple[int, int]]:
        """Each (column, row from below) that would win for a player, by default the one to move."""
        return self._threats(
            self.player if player is None else check_range("a player", player, 1, 2))

    def plies_left(self, score: int) -> int:
        """The plies until the game ends, if that is the score."""
        return self._plies_left(check_range("a score", score, -1000, 1000))

    def key(self) -> int:
        """The same for its mirror image, and for no other position of its size."""
        return int(self._key())

    def huffman_key(self) -> int:
        """By columns, bottom up: 10 for the first player, 11 for the second, 0 to end one."""
        return int(self._huffman_key(), 2)

    def play(self, *columns: int) -> Board:
        """The position after these columns, counted from 0."""
        position: _core.Position = self
        for column in columns:
            position = position._after(check_range("a column", column, 0, self.size[0] - 1))
        return self._of(position)

    def mirror(self) -> Board:
        return self._of(self._mirrored())

    def to_list(self) -> list[list[int]]:
        """The rows, top first."""
        cells = self._cells()
        width = self.size[0]
        return [list(cells[start:start + width]) for start in range(0, len(cells), width)]

    def to_array(self, layout: str | None = None) -> NDArray[Any]:
        """The same as a NumPy array of shape (height, width), or in a named layout."""
        array: NDArray[Any] = to_array([self], layout=layout)[0]
        return array

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self).from_array, connect=self.connect), (self.to_list(),)

    def __str__(self) -> str:
        return self._draw().rstrip("\n")

    def __repr__(self) -> str:
        size = "" if self.size == STANDARD else f", {self.size}"
        connect = "" if self.connect == 4 else f", connect={self.connect}"
        return f"Board({self.to_string()!r}{size}{connect})"

    def _repr_svg_(self) -> str:
        width, height = self.size
        discs = "".join(
            f'<circle cx="{column + 0.5}" cy="{row + 0.5}" r="0.4" fill="{_COLOURS[cell]}"/>'
            for row, cells in enumerate(self.to_list()) for column, cell in enumerate(cells))
        return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{32 * width}" '
                f'height="{32 * height}" viewBox="0 0 {width} {height}">'
                f'<rect width="{width}" height="{height}" rx="0.2" fill="#1d4ed8"/>{discs}</svg>')


def boards_of(positions: _core.Positions) -> list[Board]:
    return [Board._of(positions.at(index)) for index in range(len(positions))]


def random_positions(count: int, stones: int | tuple[int, int], size: Size = STANDARD, *,
                     connect: int = 4, seed: int | None = None) -> list[Board]:
    """As `bookgen sample` draws them. `stones` is a number, or the fewest and the most."""
    fewest, most = stones if isinstance(stones, tuple) else (stones, stones)
    seed = random.getrandbits(64) if seed is None else check_range("seed", seed, 0, 2**64 - 1)
    return boards_of(_core.random_positions(
        check_range("count", count, 0, 2**32), check_range("stones", fewest, 0, 128),
        check_range("stones", most, 0, 128), seed, game_of(size, connect), None))


def all_positions(ply: int, size: Size | None = None, *, connect: int | None = None,
                  up_to_mirror: bool = False, root: Board | str = "") -> list[Board]:
    """Every position of at most `ply` stones from the root on, finished games included."""
    return boards_of(_core.positions_after(inner_position(root, game_of(size, connect, root)),
                                           check_range("ply", ply, 0, 128), up_to_mirror, None))


def inner_position(position: Board | str, game: Game, zero_based: bool = False) -> _core.Position:
    if isinstance(position, str):
        return _core.Position(position, game, zero_based)
    if not isinstance(position, Board):
        raise ValueError(f"a position is a string or a Board, not {type(position).__name__}")
    if position._game() != game:
        raise ValueError(f"{position!r} is not of size {game[:2]} with {game[2]} in a row")
    return position


def inner_positions(positions: Many, game: Game, layout: str | None,
                    zero_based: bool = False) -> _core.Positions:
    if _arrays.is_array(positions):
        return _arrays.read_array(positions, layout, game)
    if isinstance(positions, (str, Board)):
        raise ValueError("this takes many positions, not one")
    items = _arrays.as_list(positions)
    if items and isinstance(items[0], (int, float)):
        raise ValueError(_arrays.NUMBERS_FOR_MOVES)
    if layout and items and not isinstance(items[0], (str, Board)):
        return _arrays.read_array(items, layout, game)
    return _core.Positions(items, game, zero_based)


def with_game(positions: Many, size: Size | None, connect: int | None) -> tuple[Any, Game]:
    """The positions in a form that can be read twice, and their game, which a first Board gives."""
    if _arrays.is_array(positions) or isinstance(positions, (str, Board)):
        return positions, game_of(size, connect)
    items = _arrays.as_list(positions)
    return items, game_of(size, connect, items[0] if items else None)


def to_array(positions: Many, size: Size | None = None, *, connect: int | None = None,
             layout: str | None = None) -> NDArray[Any]:
    """Boards or strings as one array, with the positions along its first axis."""
    positions, game = with_game(positions, size, connect)
    return _arrays.write_array(inner_positions(positions, game, None), layout, game)


def from_array(boards: NDArray[Any], size: Size = STANDARD, *, connect: int = 4,
               layout: str | None = None) -> list[Board]:
    """The reverse."""
    import numpy
    return boards_of(inner_positions(numpy.asarray(boards), game_of(size, connect), layout))


def split_text(shares: Mapping[str, float] | str) -> str:
    return shares if isinstance(shares, str) else ",".join(
        f"{name}={float(share)!r}" for name, share in shares.items())


def split(positions: Many, shares: Mapping[str, float] | str = "", size: Size | None = None, *,
          connect: int | None = None, layout: str | None = None, **named: float) -> dict[str, Any]:
    """Divides positions as `bookgen sample --split` does: `split(boards, train=0.9, test=0.1)`.

    A position's part depends only on the position, up to mirror image. An array gives arrays.
    """
    given, game = with_game(positions, size, connect)
    text = ",".join(filter(None, (split_text(shares), split_text(named))))
    indexes: dict[str, list[int]] = {
        item.split("=")[0].strip(): [] for item in text.split(",") if item}
    for index, part in enumerate(inner_positions(given, game, layout).split(text)):
        indexes[part].append(index)
    return {part: given[chosen] if _arrays.is_array(given) else [given[index] for index in chosen]
            for part, chosen in indexes.items()}
