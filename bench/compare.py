#!/usr/bin/env python3
"""Time `solve` and other solvers in alternation on the same positions, and check their scores.

A solver gets one list of moves a line on standard input, the empty board as an empty line, and must
print a line for each that ends with the score. Times are of the whole process.
"""

import argparse
import importlib.util
import math
import shlex
import statistics
import subprocess
import sys
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

OURS = "fourfold"
SOLVE = Path(__file__).resolve().parent.parent / "build" / "bin" / "solve"


class BenchmarkError(Exception):
    """A file that cannot be used, or a solver that failed or gave a wrong score."""


@dataclass
class Workload:
    name: str
    moves: list[str]
    scores: list[str]

    def as_input(self, empty_board: str) -> str:
        return "".join((moves or empty_board) + "\n" for moves in self.moves)


@dataclass
class Timing:
    runs: list[float] = field(default_factory=list)
    stopped_after: float | None = None

    @property
    def seconds(self) -> float:
        return self.stopped_after or statistics.median(self.runs)

    def __str__(self) -> str:
        return f"{'> ' if self.stopped_after else ''}{self.seconds:.3g}"


def read_workload(argument: str) -> Workload:
    """`FILE` or `FILE:N`, for its first N lines of `moves score`."""
    path, _, count = argument.rpartition(":")
    if not path or not count.isdigit():
        path, count = argument, ""
    workload = Workload(Path(path).stem + (f", first {count}" if count else ""), [], [])
    for number, line in enumerate(Path(path).read_text().splitlines(), 1):
        if count and len(workload.moves) == int(count):
            break
        if not line.strip() or line.startswith("#"):
            continue
        moves, space, score = line.rstrip().rpartition(" ")
        if not space:
            raise BenchmarkError(f"{path}:{number}: expected `moves score`")
        workload.moves.append("" if moves == "start" else moves)
        workload.scores.append(score)
    if not workload.moves:
        raise BenchmarkError(f"{path}: no positions")
    return workload


def read_peer(argument: str) -> tuple[str, list[str]]:
    """`COMMAND` or `NAME=COMMAND`."""
    name, equals, command = argument.partition("=")
    if equals and " " not in name:
        return name, shlex.split(command)
    words = shlex.split(argument)
    return Path(words[0]).name, words


def run_once(name: str, command: list[str], workload: Workload, limit: float | None) -> float:
    text = workload.as_input("start" if Path(command[0]).name == "solve" else "")
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, text=True) as process:
        # A timeout in `communicate` polls, which would add to the shortest times.
        timer = threading.Timer(limit or threading.TIMEOUT_MAX, process.kill)
        timer.start()
        try:
            output, errors = process.communicate(text)
            seconds = time.perf_counter() - start
        finally:
            timer.cancel()
    if limit and seconds >= limit:
        return math.inf
    scores = [line.split()[-1] for line in output.splitlines() if line.strip()]
    if process.returncode != 0 or len(scores) != len(workload.scores):
        raise BenchmarkError(
            f"{name} gave {len(scores)} of {len(workload.scores)} answers on {workload.name} and "
            f"exit code {process.returncode}: {errors.strip()[-200:]}")
    for moves, expected, score in zip(workload.moves, workload.scores, scores):
        if score != expected:
            raise BenchmarkError(f"{name} scores {moves or 'start'} as {score}, not {expected}")
    return seconds


def measure(solvers: dict[str, list[str]], workload: Workload,
            options: argparse.Namespace) -> dict[str, Timing]:
    timings = {name: Timing() for name in solvers}
    for _ in range(options.runs):
        for name, command in solvers.items():
            timing = timings[name]
            if timing.stopped_after or sum(timing.runs) > options.enough:
                continue
            rivals = [other.seconds for key, other in timings.items()
                      if key not in (OURS, name) and other.runs]
            may_stop = options.stop_losers and name != OURS and rivals and not timing.runs
            limit = max(min(rivals), options.enough) if may_stop else None
            seconds = run_once(name, command, workload, limit)
            if math.isinf(seconds):
                timing.stopped_after = limit
            else:
                timing.runs.append(seconds)
    return timings


def ratio(timings: dict[str, Timing]) -> float:
    """The fastest peer's time over ours."""
    fastest = min(timing.seconds for name, timing in timings.items() if name != OURS)
    return fastest / timings[OURS].seconds


def draw_chart(results: dict[str, dict[str, Timing]], path: str) -> None:
    import matplotlib
    matplotlib.use("Agg")
    from matplotlib import pyplot

    matplotlib.rcParams["svg.fonttype"] = "none"
    names = list(next(iter(results.values())))
    figure, axes = pyplot.subplots(figsize=(8, 1 + 0.17 * len(results) * len(names)))
    height = 0.84 / len(names)
    for index, name in enumerate(names):
        bars = axes.barh([row + index * height for row in range(len(results))],
                         [timings[name].seconds for timings in results.values()], height,
                         label=name)
        axes.bar_label(bars, [str(timings[name]) for timings in results.values()], padding=2,
                       fontsize=7)
    axes.set_yticks([row + 0.42 - height / 2 for row in range(len(results))], list(results))
    axes.invert_yaxis()
    axes.set_xscale("log")
    axes.margins(x=0.1, y=0.02)
    axes.set_xlabel("seconds, whole process (logarithmic; shorter is better)")
    axes.legend()
    figure.savefig(path, bbox_inches="tight", metadata={"Date": None})


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE[:N]",
                        help="lines of `moves score`, or only the first N")
    parser.add_argument("--peer", action="append", default=[], metavar="[NAME=]COMMAND",
                        help="another solver; may be repeated")
    parser.add_argument("--solve", default=str(SOLVE), metavar="PATH", help="our solver")
    parser.add_argument("--flags", default="", help="more flags for it: --flags='--board 9x5'")
    parser.add_argument("--threads", type=int, default=1, help="its threads; default: 1")
    parser.add_argument("--runs", type=int, default=5, help="runs of each solver; default: 5")
    parser.add_argument("--enough", type=float, default=10, metavar="SECONDS",
                        help="no more runs of a solver that has used this long; default: 10")
    parser.add_argument("--stop-losers", action="store_true",
                        help="stop a slow peer once it can no longer be the fastest peer")
    parser.add_argument("--chart", metavar="FILE", help="also draw a chart, as .svg or .png")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if options.chart and not importlib.util.find_spec("matplotlib"):
        parser.error(f"--chart needs matplotlib, which {sys.executable} lacks")
    return options


def main() -> None:
    options = parse_options()
    solvers = {OURS: [options.solve, "-q", "--no-book", "--threads", str(options.threads),
                      *shlex.split(options.flags)]}
    for name, command in map(read_peer, options.peer):
        solvers[f"{name} ({len(solvers)})" if name in solvers else name] = command
    workloads = [read_workload(argument) for argument in options.files]

    heads = ["Work", *solvers, *(["Fastest peer / ours"] if options.peer else [])]
    print("| " + " | ".join(heads) + " |\n|---" + "|---:" * (len(heads) - 1) + "|")
    results = {}
    for workload in workloads:
        timings = results[workload.name] = measure(solvers, workload, options)
        cells = [workload.name, *map(str, timings.values())]
        if options.peer:
            cells.append(f"{ratio(timings):.3g}")
        print("| " + " | ".join(cells) + " |", flush=True)
    if options.chart:
        draw_chart(results, options.chart)


if __name__ == "__main__":
    try:
        main()
    except (BenchmarkError, OSError) as error:
        sys.exit(f"compare.py: {error}")
