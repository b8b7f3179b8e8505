#!/usr/bin/env python3
"""Models one solve on many cores, from the checkpoint of a finished run on one thread.

Each recorded result is a job. Where a test succeeds, its moves run one after the other, and where
it fails, side by side. The time is the work of each core plus the longest chain of jobs (Brent's
bound). It leaves out messages, and what cores prove twice because they share no lemmas.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

SIGNATURE_BYTES = 10


@dataclass
class Job:
    stones: int
    nodes: int
    chain: int  # The nodes that no number of cores can share.


def varint(stream: BytesIO) -> int:
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte - 128 + 128 * varint(stream)


def results(checkpoint: Path, height: int) -> Iterator[tuple[int, bool, int]]:
    """The stones, success and nodes of each result, as docs/long-solves.md lays them out."""
    stream = BytesIO(checkpoint.read_bytes()[SIGNATURE_BYTES:])
    for _text in ("release", "job"):
        stream.read(varint(stream))
    for _number in ("milliseconds", "nodes"):
        varint(stream)
    for _ in range(varint(stream)):
        key = int.from_bytes(stream.read(varint(stream)), "little")
        _target, reached = stream.read(2)
        stones = 0
        while key:
            key, column = divmod(key, 2 << height)
            stones += column.bit_length() - 1
        yield stones, reached == 1, varint(stream)


def root_jobs(checkpoint: Path, height: int) -> list[Job]:
    """One thread finds a result right after those of its moves, which have more stones."""
    jobs: list[Job] = []
    for stones, reached, nodes in results(checkpoint, height):
        moves: list[Job] = []
        while jobs and jobs[-1].stones > stones:
            moves.insert(0, jobs.pop())
        nodes = max(nodes, sum(move.nodes for move in moves))
        chains = [move.chain for move in moves]
        below = sum(chains) if reached else max(chains, default=0)
        jobs.append(Job(stones, nodes, nodes - sum(move.nodes for move in moves) + below))
    return jobs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--board", default="7x6", metavar="WxH")
    options = parser.parse_args()
    jobs = root_jobs(options.checkpoint, int(options.board.split("x")[1]))
    nodes = sum(job.nodes for job in jobs)
    chain = sum(job.chain for job in jobs)
    print(f"{nodes:,} nodes, and {chain:,} in the longest chain")
    for cores in (2, 64, 1024):
        print(f"{cores} cores: {nodes / ((nodes - chain) / cores + chain):.1f} times as fast")


if __name__ == "__main__":
    main()
