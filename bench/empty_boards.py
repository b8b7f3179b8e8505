#!/usr/bin/env python3
"""Solves empty boards from the cheapest upward, and prints a table. Run it again to continue."""

import argparse
import json
import os
import re
import subprocess
import time
from pathlib import Path

SOLVE = Path(__file__).resolve().parents[1] / "build" / "bin" / "solve"

# The ply on which the game ends, from the tables of John Tromp and Christophe Steininger. An odd
# one is a win for the first player, an even one for the second, and 0 stands for a draw.
PUBLISHED = {"6x4": 24, "7x4": 0, "6x5": 0, "8x4": 32, "6x6": 36, "7x5": 0, "7x6": 41, "6x7": 41,
             "8x5": 39, "9x4": 36, "5x10": 0, "6x8": 48, "7x7": 0, "10x4": 40, "9x5": 41, "8x6": 48,
             "6x9": 53, "11x4": 44, "7x8": 55, "10x5": 47}


def continue_board(board: str, folder: Path, seconds: float, flags: list[str]) -> dict[str, float]:
    """What all runs have found and spent. `ply` is missing until the board is solved."""
    note = folder / f"{board}.json"
    spent: dict[str, float] = (json.loads(note.read_text()) if note.exists()
                               else {"nodes": 0, "seconds": 0, "bytes": 0})
    if "ply" in spent or spent["seconds"] >= seconds:
        return spent
    start = time.monotonic()
    process = subprocess.Popen(
        [SOLVE, "--board", board, "-p", "start", "--no-book", "-q", "--stats", "--fields",
         "outcome,plies_left", "--checkpoint", folder / f"{board}.checkpoint", "--time-limit",
         str(seconds - spent["seconds"]), *flags],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert process.stdout
    report = process.stdout.read()
    usage = os.wait4(process.pid, 0)[2]
    nodes = re.search(r"^nodes: (\d+)", report, re.M)
    if not nodes:
        raise SystemExit(report)
    spent["nodes"] += int(nodes[1])
    spent["seconds"] += time.monotonic() - start
    spent["bytes"] = max(spent["bytes"], usage.ru_maxrss * 1024)
    if result := re.search(r"^(win|draw|loss) (\d+)$", report, re.M):
        spent["ply"] = 0 if result[1] == "draw" else int(result[2])
    note.write_text(json.dumps(spent))
    return spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to solve.")
    parser.add_argument("folder", type=Path, help="where the work is kept")
    parser.add_argument("--seconds", type=float, default=7200, help="the most for one board")
    options, flags = parser.parse_known_args()
    options.folder.mkdir(exist_ok=True)
    print("| Board | Winner, and last ply | Million nodes | Seconds | MiB |")
    print("|---|---|---:|---:|---:|")
    for board, published in PUBLISHED.items():
        spent = continue_board(board, options.folder, options.seconds, flags)
        if "ply" not in spent:
            raise SystemExit(f"{board} is not solved after {spent['seconds']:.0f} seconds")
        if spent["ply"] != published:
            raise SystemExit(f"{board} ends on ply {spent['ply']}, and not on {published}")
        result = f"{'first' if published % 2 else 'second'}, {published}" if published else "draw"
        print(f"| {board} | {result} | {spent['nodes'] / 1e6:.1f} | {spent['seconds']:.1f} | "
              f"{spent['bytes'] / 2**20:.0f} |", flush=True)


if __name__ == "__main__":
    main()
