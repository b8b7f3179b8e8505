#!/usr/bin/env python3
"""Loads `solve --serve` with book positions from wrk, and prints its rate, delays and memory."""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

BIN = Path(__file__).resolve().parents[1] / "build" / "bin"

SCRIPT = """
local requests, at = {}, 0
function init(files)
  for line in io.lines(files[1]) do
    requests[#requests + 1] = wrk.format("GET", "/solve?pos=" .. line)
  end
end
function request()
  at = at % #requests + 1
  return requests[at]
end
"""


def field(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    if not found:
        raise SystemExit(f"no {pattern} in:\n{text}")
    return found[1]


def load(url: str, process: int, folder: Path, clients: int, requests: int) -> None:
    print("| Requests so far | A second | 99th percentile | Memory |\n|---:|---:|---:|---:|")
    done = 0
    while done < requests:
        report = subprocess.check_output(
            ["wrk", "-t1", f"-c{clients}", "-d10s", "--latency", "-s", folder / "script.lua", url,
             folder / "positions"], text=True)
        if "Non-2xx" in report or "Socket errors" in report:
            raise SystemExit(f"some requests have failed:\n{report}")
        done += int(field(r"(\d+) requests in", report))
        memory = int(field(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text()))
        rate, delay = field(r"Requests/sec:\s*(\d+)", report), field(r"99%\s*(\S+)", report)
        print(f"| {done} | {rate} | {delay} | {memory / 1024:.1f} MiB |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--requests", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, subprocess.Popen(
            [BIN / "solve", "--serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        folder = Path(name)
        try:
            (folder / "script.lua").write_text(SCRIPT)
            subprocess.run([BIN / "bookgen", "sample", "--count", "100000", "--plies", "1..11",
                            "-o", folder / "positions"], check=True)
            assert server.stdout
            load(server.stdout.readline().strip(), server.pid, folder, options.clients,
                 options.requests)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
