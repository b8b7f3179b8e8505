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


def spoil(moves, score):
    if fault == "distance" and score > 1:
        return score - 1
    if fault == "sign":
        return -score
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
    sys.stdout.write(f"{moves} {spoil(moves, score_of(moves))}\n")
    if fault != "unflushed":
        sys.stdout.flush()
inner.communicate()
