"""A GTP engine that accepts everything, and meets `genmove` with one kind of fault."""

import sys
import time

fault = sys.argv[1]
for line in sys.stdin:
    answer = ""
    if line.startswith("genmove"):
        if fault == "crash":
            sys.exit(7)
        if fault == "slow":
            time.sleep(3600)
        answer = {"illegal": "A1-A1-A1", "resign": "resign"}[fault]
    print(f"= {answer}\n", flush=True)
