"""An engine for `verify --engine` that passes on the scores of `solve`, with one kind of fault."""

import os
import signal
import subprocess
import sys
import time

solve, fault, *rest = sys.argv[1:]
victim = rest[0] if rest else None
inner = subprocess.Popen([solve, "--compat", "pons", "--no-book", "--threads", "1"], text=True,
                         stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def wins_on_a_diagonal(moves):
    own = {(int(move), moves[:ply].count(move))
           for ply, move in enumerate(moves) if ply % 2 == len(moves) % 2}
    cells = [(column, moves.count(str(column))) for column in range(1, 8)]
    return any(all((x + step, y + up * step) in own for step in range(start, start + 4) if step)
               for x, y in cells if y < 6 for up in (1, -1) for start in range(-3, 1))


def spoil(moves, score):
    if fault == "distance" and score > 1:
        return score - 1
    if fault == "sign":
        return -score
    if fault == "odd-sign" and len(moves) % 2:
        return -score
    if fault == "no-draws" and score == 0:
        return 1
    if fault == "diagonals" and wins_on_a_diagonal(moves):
        return 0
    if fault == "one-sided" and moves.count("7") > moves.count("1"):
        return score + 1
    if fault == "wrong-until" and victim.startswith(moves):
        return score + 1
    if fault == "wrong-at" and moves == victim:
        return -20
    if fault == "stale" and moves == rest[1] and victim in seen:
        return -20
    if fault == "outcomes":
        return max(-1, min(score, 1))
    if fault == "words":
        return "win" if score > 0 else "LOSS" if score < 0 else "draw"
    return score


def score_of(moves):
    print(moves, file=inner.stdin, flush=True)
    return int(inner.stdout.readline().split()[-1])


seen = set()
for line in sys.stdin:
    moves = line.strip()
    seen.add(moves)
    if moves == victim:
        if fault == "hang":
            time.sleep(3600)
        if fault == "crash":
            print("out of luck", file=sys.stderr, flush=True)
            os.kill(os.getpid(), signal.SIGKILL)
        if fault == "garbage":
            print("\x1b[2J<thinking>", flush=True)
            continue
        if fault == "missing":
            continue
    if fault == "slow-openings" and len(moves) < 14:
        time.sleep(3600)
    sys.stdout.write(f"{moves} {spoil(moves, score_of(moves))}\n")
    if fault != "unflushed":
        sys.stdout.flush()
inner.communicate()
