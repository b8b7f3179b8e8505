#!/usr/bin/env python3
"""Times each feature through the tools, C++, Python and HTTP, with default settings.

It prints microseconds an item, for calls of one item, of eight, and of a batch. A tool's time is
that of its process. The other interfaces keep one solver for all the calls of a row, and no
position comes twice. For a batch, the gap is the slowest interface over the quickest. For small
calls, it is the worse of C++ and Python over its own time on one thread.
"""

import argparse
import contextlib
import http.client
import json
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import fourfold

BIN = Path(__file__).resolve().parents[1] / "build" / "bin"
PLIES = {"easy": "26..36", "hard": "13..16"}
SMALL_CALLS = 100
PROCESSES = 10  # Of a tool, for small calls.
LONGEST_LIST = 1000  # Of the server.
AGENT = ("awk -W interactive '{ for (c = 1; c < 7; c++) { m = $0; if (gsub(c, c, m) < 6) break }"
         " print c }'")

Lines = list[str]


@dataclass
class Feature:
    tool: Lines  # FILE and COUNT stand for the call's.
    python: Callable[[fourfold.Solver, Lines], object]
    route: str = ""  # One that takes a list, or else one that ends with `pos=`.
    cost: int = 1  # Its batches are so many times smaller.


FEATURES = {
    "solve": Feature(["solve", "FILE"], lambda solver, lines: (
        solver.solve_many(lines) if lines[1:] else solver.solve(lines[0])), "/api/solve"),
    "analyze": Feature(["solve", "-a", "FILE"], lambda solver, lines: (
        solver.analyze_many(lines) if lines[1:] else solver.analyze(lines[0])),
        "/api/solve?fields=position,moves"),
    "play": Feature(["solve", "--play", "FILE"], lambda solver, lines: (
        solver.choose_moves(lines) if lines[1:] else solver.choose_move(lines[0])),
        "/api/solve?fields=position,best"),
    "search": Feature(["solve", "--time-limit", "10", "FILE"], lambda solver, lines: [
        solver.search(line, time_limit=10) for line in lines], "/api/solve?time_limit=10"),
    "review": Feature(["solve", "--format", "jsonl", "--review", "FILE"], lambda solver, lines: [
        solver.review(line) for line in lines], "/api/review?pos=", cost=100),
    "grade": Feature(["verify", "FILE", "--grade", "--engine", AGENT], lambda solver, lines: (
        solver.grade(lambda board: board.legal_moves()[0], lines))),
    "sample": Feature(["bookgen", "sample", "--count", "COUNT"], lambda solver, lines: (
        solver.sample(len(lines)))),
    "self-play": Feature(["bookgen", "sample", "--level", "7", "--count", "COUNT"],
                         lambda solver, lines: solver.sample(len(lines), level=7), cost=100),
}


class Timer:
    def __init__(self, folder: Path, uses_processor_time: bool):
        self.file = folder / "positions.txt"
        self.uses_processor_time = uses_processor_time

    def now(self, server: int | None = None) -> float:
        if not self.uses_processor_time:
            return time.perf_counter()
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        # Linux numbers the clock of another process so.
        return (time.process_time() + ended.ru_utime + ended.ru_stime
                + (time.clock_gettime(~server << 3 | 2) if server else 0))

    def per_item(self, calls: list[Lines], make: Callable[[Lines], object],
                 server: int | None = None) -> float:
        start = self.now(server)
        for lines in calls:
            make(lines)
        return (self.now(server) - start) / sum(map(len, calls))

    def tool(self, name: str, calls: list[Lines]) -> float:
        def run(lines: Lines) -> None:
            self.file.write_text("\n".join(lines) + "\n")
            values = {"FILE": str(self.file), "COUNT": str(len(lines))}
            tool, *words = (values.get(word, word) for word in FEATURES[name].tool)
            subprocess.run([BIN / tool, *words, "-q"], stdout=subprocess.DEVNULL, check=True)
        return self.per_item(calls[:PROCESSES], run)

    def cpp(self, name: str, calls: list[Lines], threads: int = 0) -> float:
        self.file.write_text("\n".join(line for lines in calls for line in lines))
        seconds = subprocess.check_output(
            [BIN / "interfaces", name, self.file, str(len(calls[0])), str(threads)]).split()
        return float(seconds[self.uses_processor_time]) / sum(map(len, calls))

    def python(self, name: str, calls: list[Lines], threads: int = 0) -> float:
        solver = fourfold.Solver(threads=threads)
        return self.per_item(calls, lambda lines: FEATURES[name].python(solver, lines))

    def http(self, name: str, calls: list[Lines]) -> float | None:
        route = FEATURES[name].route
        if not route:
            return None
        with served() as (connection, server):
            def ask(lines: Lines) -> None:
                takes_one = route.endswith("pos=")
                for first in range(0, len(lines), 1 if takes_one else LONGEST_LIST):
                    if takes_one:
                        connection.request("GET", route + lines[first])
                    else:
                        connection.request("POST", route,
                                           json.dumps(lines[first:first + LONGEST_LIST]).encode(),
                                           {"Content-Type": "application/json"})
                    reply = connection.getresponse()
                    if "error" in (body := reply.read().decode()) or reply.status != 200:
                        raise SystemExit(f"{route}: {body[:200]}")
            return self.per_item(calls, ask, server)


@contextlib.contextmanager
def served() -> Iterator[tuple[http.client.HTTPConnection, int]]:
    with subprocess.Popen([BIN / "solve", "--serve", "--port", "0", "-q"], stdout=subprocess.PIPE,
                          text=True) as server:
        try:
            assert server.stdout
            address = urlsplit(server.stdout.readline().strip()).netloc
            with contextlib.closing(http.client.HTTPConnection(address)) as connection:
                yield connection, server.pid
        finally:
            server.terminate()


def row(timer: Timer, name: str, kind: str, items: int, is_batch: bool) -> str:
    count = items * (1 if is_batch else SMALL_CALLS)
    lines = subprocess.check_output([BIN / "bookgen", "sample", "--count", str(count), "--plies",
                                     PLIES[kind], "--unforced", "-q"], text=True).split()
    calls = [lines[first:first + items] for first in range(0, count, items)]
    cpp, python = timer.cpp(name, calls), timer.python(name, calls)
    times = [timer.tool(name, calls), cpp, python, timer.http(name, calls)]
    known = [seconds for seconds in times if seconds is not None]
    gap = (max(known) / min(known) if is_batch
           else max(cpp / timer.cpp(name, calls, 1), python / timer.python(name, calls, 1)))
    cells = ["" if seconds is None else f"{seconds * 1e6:.1f}" for seconds in times]
    return f"| {name} | {kind} | {items} | {' | '.join(cells)} | {gap:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--features", nargs="+", choices=FEATURES, default=list(FEATURES))
    parser.add_argument("--easy", type=int, default=100_000, help="the items of an easy batch")
    parser.add_argument("--hard", type=int, default=2000, help="the items of a hard batch")
    parser.add_argument("--processor-time", action="store_true", help="for a busy machine")
    options = parser.parse_args()
    fourfold.analyze_many(["4"])  # So that no row pays for importing NumPy.
    print("| Feature | Positions | Items | Tool | C++ | Python | HTTP | Gap |")
    print("|---|---|---:|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        timer = Timer(Path(folder), options.processor_time)
        for name in options.features:
            # A sample reads no positions, so it has no hard ones.
            for kind in PLIES if "FILE" in FEATURES[name].tool else ["easy"]:
                batch = max(getattr(options, kind) // FEATURES[name].cost, 9)
                for items in (1, 8, batch):
                    print(row(timer, name, kind, items, items == batch), flush=True)


if __name__ == "__main__":
    main()
