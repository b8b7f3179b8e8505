"""Prints the score of each position on standard input."""

import sys

import fourfold

lines = sys.stdin.read().splitlines()
for line, score in zip(lines, fourfold.solve_many(lines)):
    print(line, score)
