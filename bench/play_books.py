#!/usr/bin/env python3
"""Plays `solve --play --weak` against players of several levels, and times its moves."""

import argparse
import subprocess
from pathlib import Path

SOLVE = str(Path(__file__).resolve().parents[1] / "build" / "bin" / "solve")
LEVELS = (2, 4, 5, 6, 7, 8, 9)


class Player:
    def __init__(self, *flags: str) -> None:
        self.process = subprocess.Popen(
            [SOLVE, "-q", "--threads", "1", "--play", "--fields", "best,basis,micros,nodes",
             *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, moves: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(moves or "start", file=self.process.stdin, flush=True)
        return self.process.stdout.readline().split()


def play(flags: list[str], book: list[str], side: int, game: int) -> tuple[int, list[list[str]]]:
    """Our outcome, and what we answered on each turn."""
    ours = Player(*flags, *book, "--weak")
    theirs = Player(*flags, "--no-book", "--level", str(LEVELS[game % len(LEVELS)]),
                    "--seed", str(game), "--node-limit", "30000")
    moves, answers = "", []
    while (answer := (ours if len(moves) % 2 == side else theirs).ask(moves))[0].isdigit():
        if len(moves) % 2 == side:
            answers.append(answer)
        moves += answer[0]
    for player in (ours, theirs):
        player.process.communicate()
    outcome = int(subprocess.check_output([SOLVE, *flags, "-w", "-p", moves, "--fields", "score"]))
    return outcome if len(moves) % 2 == side else -outcome, answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", help="at most 9 columns")
    parser.add_argument("side", choices=("first", "second"))
    parser.add_argument("--book", help="default: the shipped one")
    parser.add_argument("--games", type=int, default=200)
    args = parser.parse_args()
    games = [play(["--board", args.board], ["-b", args.book] if args.book else [],
                  int(args.side == "second"), game) for game in range(args.games)]
    outcomes = [outcome for outcome, _ in games]
    answers = [answer for _, turns in games for answer in turns]
    quick = sum(basis == "proven" and int(micros) <= 1e6 for _, basis, micros, _ in answers)
    print(f"| {args.board} | {args.side} | "
          f"{outcomes.count(1)} | {outcomes.count(0)} | {outcomes.count(-1)} | {len(answers)} | "
          f"{quick / len(answers):.1%} | {max(int(answer[2]) for answer in answers) / 1e6:.2f} | "
          f"{max(int(answer[3]) for answer in answers)} |")


if __name__ == "__main__":
    main()
