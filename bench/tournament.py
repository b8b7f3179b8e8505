#!/usr/bin/env python3
"""Has each level play the one below, with both colours from the same seeded openings."""

import argparse
import math

import fourfold


def points_of(solver: fourfold.Solver, board: fourfold.Board, level: int, side: int,
              seed: int) -> float:
    while not board.is_over:
        mover = level if board.player == side else level - 1
        board = board.play(solver.choose_move(board, level=mover, seed=seed))
    return 0.5 if board.winner is None else float(board.winner == side)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openings", type=int, default=100)
    openings = fourfold.random_positions(parser.parse_args().openings, 3, seed=1)
    solver = fourfold.Solver(threads=1)
    print("| Level | Wins | Draws | Losses | Share of the points |\n|---:|---:|---:|---:|---:|")
    for level in range(1, 11):
        games = [points_of(solver, board, level, side, seed)
                 for seed, board in enumerate(openings) for side in (1, 2)]
        share = sum(games) / len(games)
        margin = 1.96 * math.sqrt(sum((points - share) ** 2 for points in games)) / len(games)
        print(f"| {level} | {games.count(1)} | {games.count(0.5)} | {games.count(0)} | "
              f"{share:.0%} ± {margin:.0%} |", flush=True)


if __name__ == "__main__":
    main()
