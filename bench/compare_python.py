#!/usr/bin/env python3
"""Times the Python package's `solve_many` beside the `solve` tool, on files of 7x6 positions."""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy

import fourfold

SOLVE = Path(__file__).resolve().parents[1] / "build" / "bin" / "solve"


def medians(ways: dict[str, Callable[[], object]], runs: int) -> dict[str, float]:
    """The ways take turns, so that the machine's noise falls on all alike."""
    seconds: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(runs):
        for name, way in ways.items():
            start = time.perf_counter()
            way()
            seconds[name].append(time.perf_counter() - start)
    return {name: statistics.median(times) for name, times in seconds.items()}


def compare(path: Path, runs: int) -> str:
    strings = [line.split()[0] for line in path.read_text().splitlines()
               if line.strip() and not line.startswith("#")]
    array = numpy.stack([fourfold.Board(text).to_array() for text in strings])
    with tempfile.NamedTemporaryFile("w") as bare:
        print(*strings, sep="\n", file=bare, flush=True)
        command = [str(SOLVE), "--quiet", bare.name]
        scores = [int(score) for score in subprocess.check_output(command).split()[1::2]]
        if scores != fourfold.solve_many(strings) or scores != fourfold.solve_many(array).tolist():
            raise SystemExit(f"{path}: the package and the tool disagree")
        # Each run has a new solver, since one remembers what it has proven.
        found = medians({
            "tool": lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
            "strings": lambda: fourfold.Solver().solve_many(strings),
            "array": lambda: fourfold.Solver().solve_many(array)}, runs)
    return f"{path.name}: " + ", ".join(f"{name} {time:.3f} s" for name, time in found.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    for path in options.files:
        print(compare(path, options.runs), flush=True)


if __name__ == "__main__":
    main()
