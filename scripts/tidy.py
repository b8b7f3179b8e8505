"""Usage: tidy.py BUILD JOBS [FILE...]. Runs clang-tidy on those files, or on all of a unity build.

Most of clang-tidy's time goes on the standard headers, so it gets as few files as can be: the
library's folders joined into one, and the tests into another.
"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterable, NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Job(NamedTuple):
    sources: list[Path]
    flags: list[str]


def flags_of(commands: Iterable[str]) -> list[str]:
    words = shlex.split(" ".join(commands).replace("-isystem ", "-isystem"))
    wanted = re.compile("-(D|I|isystem|W|std=|fopenmp)")
    return list(dict.fromkeys(word for word in words if wanted.match(word)))


def switches_instruction_set(source: Path) -> bool:
    return source.stem in ("portable", "avx2", "avx512")


def plan(build: Path, chosen: list[Path]) -> list[Job]:
    """The longest jobs come first."""
    entries = json.loads((build / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in entries}
    groups: dict[str, list[Path]] = {"tests": [], "lib": []}
    for source in chosen or commands:
        folder = source.relative_to(build if source.is_relative_to(build) else ROOT).parts[0]
        joins = (chosen or folder in groups) and not switches_instruction_set(source)
        groups.setdefault(folder if joins else str(source), []).append(source)
    return [Job(group, flags_of(commands.values() if chosen else map(commands.__getitem__, group)))
            for group in groups.values() if group]


def joined(sources: list[Path]) -> str:
    """Each fuzzer defines the same two functions, so those get a number."""
    text = ""
    for number, source in enumerate(sources):
        names = ("main", "fuzz") if "/tests/fuzz/" in source.as_posix() else ()
        text += "".join(f"#define {name} {name}_{number}\n" for name in names)
        text += f'#include "{source}"\n' + "".join(f"#undef {name}\n" for name in names)
    return text


def passes(job: Job) -> bool:
    sources, flags = job
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as file:
        print(joined(sources), file=file, flush=True)
        parse = ["clang++", "-fsyntax-only", "-w", "-ferror-limit=1", *flags, file.name]
        if len(sources) > 1 and subprocess.run(parse, capture_output=True).returncode != 0:
            # Two folders may use one file-local name, which is no fault.
            middle = len(sources) // 2
            return all([passes(Job(half, flags)) for half in (sources[:middle], sources[middle:])])
        return subprocess.run(["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
                               file.name, "--", *flags, "-Wreserved-identifier",
                               "-fno-caret-diagnostics", "-ferror-limit=0"]).returncode == 0


if __name__ == "__main__":
    jobs = plan(Path(sys.argv[1]).resolve(), [Path(name).resolve() for name in sys.argv[3:]])
    with ThreadPoolExecutor(int(sys.argv[2])) as pool:
        results = list(pool.map(passes, jobs))
    sys.exit(0 if all(results) else 1)
