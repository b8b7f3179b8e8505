"""Results as tables. Only this module needs pandas."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from . import _core

NO_MOVE = -128
"""In an array of scores, a column that cannot be played."""


def _frame(columns: Mapping[str, tuple[Any, str]]) -> Any:
    import pandas
    return pandas.DataFrame({name: pandas.array(values, dtype=kind)
                             for name, (values, kind) in columns.items()})


def of_positions(positions: _core.Positions, texts: list[str], game: tuple[int, int, int],
                 scores: list[int], moves: Any, parts: list[str] | None) -> Any:
    """`moves` are the scores of the columns, or None."""
    width, height, _ = game
    keys = positions.keys()
    columns: dict[str, tuple[Any, str]] = {
        "position": (texts, "string"),
        "key": (list(map(int, keys)), "uint64") if width * (height + 1) <= 64 else (keys, "string"),
        "ply": (positions.stones(), "uint8"),
        "score": (scores, "int8")}
    if moves is not None:
        import pandas
        central_first = sorted(range(width), key=lambda column: abs(2 * column + 1 - width))
        best = pandas.array(central_first, dtype="Int8")[moves[:, central_first].argmax(axis=1)]
        best[(moves == NO_MOVE).all(axis=1)] = None
        columns["best"] = (best, "Int8")
        for column, values in enumerate(moves.T):
            masked = pandas.arrays.IntegerArray(values.copy(), values == NO_MOVE)
            columns[f"move_{column}"] = (masked, "Int8")
    if parts is not None:
        columns["split"] = (parts, "string")
    return _frame(columns)


def of_marks(by_ply: Mapping[int, Any]) -> Any:
    columns: dict[str, tuple[Any, str]] = {
        "ply": (list(by_ply), "uint8"),
        "moves": ([marks.moves for marks in by_ply.values()], "int64")}
    for name in ("best", "kept", "blunders"):
        rates = [getattr(marks, name) for marks in by_ply.values()]
        columns[name] = ([rate.moves for rate in rates], "int64")
        for part in ("share", "low", "high"):
            columns[f"{name}_{part}"] = ([getattr(rate, part) for rate in rates], "float64")
    return _frame(columns)
