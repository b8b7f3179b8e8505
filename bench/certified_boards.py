#!/usr/bin/env python3
"""Proves the scores of empty boards for one length of line, and prints the sizes with each result.

It goes up each width until a size takes too long, and tries no wider board of that height.
"""

import argparse
import itertools
import json
import re
import resource
import subprocess
import tempfile
from pathlib import Path

VERIFY = Path(__file__).resolve().parents[1] / "build" / "bin" / "verify"


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def prove(board: str, connect: int, seconds: int) -> tuple[int | None, float]:
    """The score, unless the processor time runs out, and the time to solve and prove it."""
    start = processor_seconds()
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder, "proof")
        made = subprocess.run(
            [VERIFY, "--board", board, "--connect", str(connect), "--prove", "start", "-o", proof,
             "--threads", "1", "--memory", "1G", "-q"], stdout=subprocess.DEVNULL,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds)))
        if made.returncode < 0:
            return None, seconds
        spent = processor_seconds() - start
        report = subprocess.check_output([VERIFY, "--proof", proof, "-q"], text=True)
    return int(re.findall(r"start scores (-?\d+)", report)[0]), spent


def result_of(score: int, cells: int) -> str:
    if score == 0:
        return "draw"
    last = cells + 2 - 2 * abs(score)
    ply = last if last % 2 == (score > 0) else last - 1
    return f"{'first' if score > 0 else 'second'} player on ply {ply}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("connect", type=int)
    parser.add_argument("notes", type=Path, help="a file in which the results are kept")
    parser.add_argument("--seconds", type=int, default=60, help="processor time for one board")
    options = parser.parse_args()
    known = json.loads(options.notes.read_text()) if options.notes.exists() else {}
    tallest = 31
    for width in range(4, 26):
        results = {}
        for height in range(4, min(tallest, 128 // width - 1) + 1):
            board = f"{width}x{height}"
            score, seconds = known.get(board, (None, 0))
            if score is None and seconds < options.seconds:
                score, seconds = known[board] = prove(board, options.connect, options.seconds)
                options.notes.write_text(json.dumps(known))
            if score is None:
                tallest = height - 1
                break
            results[height] = result_of(score, width * height)
        for result, run in itertools.groupby(results, results.get):
            heights = list(run)
            print(f"width {width}, heights {heights[0]} to {heights[-1]}: {result}", flush=True)


if __name__ == "__main__":
    main()
