"""What the solver's longer answers consist of."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _tables
from ._board import Board


class Result(NamedTuple):
    """What a search has proven. `estimate` is set only by `max_depth`."""
    lower: int
    upper: int
    estimate: int | None
    nodes: int
    seconds: float

    @property
    def score(self) -> int | None:
        """None if a limit has left the bounds apart."""
        return self.lower if self.lower == self.upper else None


class Move(int):
    """A column. Its `basis` is "proven" if no move is better, or else "evaluated" or "random"."""
    basis: str


class ReviewedMove(NamedTuple):
    """Scores are for the player who moves. What a limit has hidden is None."""
    column: int
    score: int | None
    best: int | None
    best_score: int | None
    mistake: str | None
    blunder: bool


class Rate(NamedTuple):
    """Some of an agent's moves, with the 95% confidence interval of their share."""
    moves: int
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Marks:
    """A blunder is an illegal move, or one that does not keep the outcome."""
    moves: int
    best: Rate
    kept: Rate
    blunders: Rate


@dataclass(frozen=True, repr=False)
class Grade(Marks):
    """It prints as a table. `worst` has a few positions, each with the agent's column."""
    by_ply: dict[int, Marks]
    worst: list[tuple[Board, int]]
    text: str

    def table(self) -> Any:
        """A pandas DataFrame with a row for each ply."""
        return _tables.of_marks(self.by_ply)

    def __repr__(self) -> str:
        return self.text.rstrip("\n")
