"""The module's functions. Each is the method of that name, on a solver that they share."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable
from typing import Any, TypeVar

from ._board import Game, game_of, with_game
from ._solver import Solver

Answer = TypeVar("Answer")


@functools.lru_cache(maxsize=4)
def _solver_for(game: Game) -> Solver:
    return Solver(game[:2], connect=game[2])


# Another thread may hold a shared solver at the moment of a fork.
os.register_at_fork(after_in_child=_solver_for.cache_clear)


def _shared(method: Callable[..., Answer]) -> Callable[..., Answer]:
    """The function also takes `size`, after the method's own positional arguments, and `connect`.

    Unless they are given, a first Board gives them.
    """
    kind = inspect.Parameter
    own = inspect.signature(method)
    signature = own.replace(parameters=sorted(
        [*list(own.parameters.values())[1:], kind("size", kind.POSITIONAL_OR_KEYWORD, default=None),
         kind("connect", kind.KEYWORD_ONLY, default=None)], key=lambda parameter: parameter.kind))

    @functools.wraps(method)
    def function(*values: Any, **named: Any) -> Answer:
        given = signature.bind(*values, **named).arguments
        size, connect = given.pop("size", None), given.pop("connect", None)
        if given.get("positions") is None:
            game = game_of(size, connect, given.get("position"))
        else:
            given["positions"], game = with_game(given["positions"], size, connect)
        return method(_solver_for(game), **given)

    # With its own name it can be pickled, as a pool of processes needs.
    function.__module__, function.__qualname__ = __name__, method.__name__
    vars(function)["__signature__"] = signature
    return function


solve = _shared(Solver.solve)
search = _shared(Solver.search)
analyze = _shared(Solver.analyze)
score_move = _shared(Solver.score_move)
best_move = _shared(Solver.best_move)
best_line = _shared(Solver.best_line)
plies_left = _shared(Solver.plies_left)
solve_many = _shared(Solver.solve_many)
analyze_many = _shared(Solver.analyze_many)
table = _shared(Solver.table)
choose_move = _shared(Solver.choose_move)
choose_moves = _shared(Solver.choose_moves)
review = _shared(Solver.review)
sample = _shared(Solver.sample)
grade = _shared(Solver.grade)
