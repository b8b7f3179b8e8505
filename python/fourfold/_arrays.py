"""NumPy arrays of boards, to and from the compiled half. Only this module needs NumPy."""

from __future__ import annotations

import math
import sys
from typing import TYPE_CHECKING, Any

from . import _core

if TYPE_CHECKING:
    from numpy.typing import NDArray

Game = tuple[int, int, int]  # The width, the height, and the stones in a row that win.

NUMBERS_FOR_MOVES = ("these positions are numbers, which lose the digits of a long game; read "
                     "moves as strings, such as with dtype=str")

_NO_SYMBOL = 127


def is_array(positions: Any) -> bool:
    """An array of strings, each of which is a position, counts as a list."""
    numpy = sys.modules.get("numpy")
    return (numpy is not None and isinstance(positions, numpy.ndarray)
            and not _is_text(positions))


def _is_text(array: Any) -> bool:
    return array.dtype.kind in "USTO" and array.shape[1:] in ((), (1,))


def as_list(positions: Any) -> list[Any]:
    """Strings come out of an array as they went in, even if it holds bytes or is one column."""
    if hasattr(positions, "columns"):
        raise ValueError("this takes a column of positions, not a whole table")
    if hasattr(positions, "flat") and _is_text(positions):
        positions = positions.ravel().tolist()
    return [item.decode() if isinstance(item, bytes) else item for item in positions]


def int8_array(values: bytearray | list[int], *shape: int) -> NDArray[Any]:
    import numpy
    if isinstance(values, list):
        return numpy.array(values, dtype="int8")
    return numpy.frombuffer(values, dtype="int8").reshape(-1, *shape)


def read_array(boards: Any, layout: str | None, game: Game) -> _core.Positions:
    import numpy
    boards = numpy.asarray(boards)
    shape, has_letters = _core.array_form(layout or "", game)
    width, height, _ = game
    shapes = {tuple(shape), (math.prod(shape),)}
    if layout == "kaggle":
        shapes.add((height, width))
    if boards.ndim == 1 and boards.dtype.kind in "iuf" and boards.shape not in shapes:
        raise ValueError(NUMBERS_FOR_MOVES)
    if boards.shape[1:] not in shapes:
        wanted = " or ".join(f"(count, {', '.join(map(str, one))})" for one in sorted(shapes))
        raise ValueError(f"the array's shape must be {wanted}, not {boards.shape}")
    if boards.dtype.kind not in ("SU" if has_letters else "biuf"):
        raise ValueError(f"the cells of that layout cannot be of type {boards.dtype}")
    if has_letters:
        cells = boards.astype("U1").view("uint32")
        boards = numpy.where(numpy.char.str_len(boards) == 1, cells, _NO_SYMBOL)
    with numpy.errstate(invalid="ignore"):
        cells = boards.astype("int8", copy=False)
    if cells is not boards:
        # The library then refuses what a byte cannot hold, and names the position.
        cells[cells != boards] = _NO_SYMBOL
    return _core.Positions.from_array(cells.tobytes(), layout or "", game)


def write_array(positions: _core.Positions, layout: str | None, game: Game) -> NDArray[Any]:
    shape, has_letters = _core.array_form(layout or "", game)
    values = int8_array(positions.to_array(layout or "", game), *shape)
    return values.view("S1").astype("U1") if has_letters else values
