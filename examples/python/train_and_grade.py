"""Usage: train_and_grade.py [COUNT]. Makes a data set, trains a small network, and grades it."""

import sys
from typing import Any

import numpy
from numpy.typing import NDArray

import fourfold

SPLIT = {"train": 0.9, "test": 0.1}
HIDDEN = 128


def draw(count: int, part: str) -> list[fourfold.Board]:
    return fourfold.sample(count, (14, 30), level=3, unforced=True, split=SPLIT, part=part)


class Network:
    """One hidden layer, from the two planes of stones to a preference for each column."""

    def __init__(self) -> None:
        random = numpy.random.default_rng(1)
        self.inner = random.normal(0, 0.15, (84, HIDDEN))
        self.outer = numpy.zeros((HIDDEN, 7))

    def learn(self, planes: NDArray[Any], targets: NDArray[Any]) -> None:
        inputs = planes.reshape(-1, 84)
        hidden = numpy.maximum(inputs @ self.inner, 0)
        chances = numpy.exp(hidden @ self.outer)
        errors = (chances / chances.sum(1, keepdims=True) - targets) * 0.3 / len(inputs)
        self.inner -= inputs.T @ (errors @ self.outer.T * (hidden > 0))
        self.outer -= hidden.T @ errors

    def __call__(self, planes: NDArray[Any]) -> int:
        preferences = numpy.maximum(planes.reshape(84) @ self.inner, 0) @ self.outer
        is_full = planes[:, 0].any(0)
        return int(numpy.where(is_full, -numpy.inf, preferences).argmax())


def main(count: int) -> None:
    boards = draw(count, "train")
    boards += [board.mirror() for board in boards]
    planes = fourfold.to_array(boards, layout="planes")
    scores = fourfold.analyze_many(boards)
    is_best = scores == scores.max(1, keepdims=True)
    targets = is_best / is_best.sum(1, keepdims=True)

    network = Network()
    tests = draw(count // 4, "test")
    before = fourfold.grade(network, tests, layout="planes")
    for batch in numpy.random.default_rng(2).integers(len(boards), size=(count // 2, 64)):
        network.learn(planes[batch], targets[batch])
    after = fourfold.grade(network, tests, layout="planes")
    print(after)
    print(f"Best moves: {before.best.share:.0%} before training, and {after.best.share:.0%} after.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50_000)
