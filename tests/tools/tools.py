"""Running the built tools as a user would."""

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("FOURFOLD_BIN", ROOT / "build" / "bin"))
PATIENCE = 600  # Seconds; only a hang takes this long.


class ToolTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def run_tool(self, tool, *arguments, stdin="", code=0, **options):
        result = subprocess.run([BIN / tool, *map(str, arguments)], input=stdin, text=True,
                                capture_output=True, cwd=self.folder, timeout=PATIENCE, **options)
        self.assertEqual(result.returncode, code, result.stderr)
        return result

    def lines(self, tool, *arguments, **options):
        return self.run_tool(tool, *arguments, **options).stdout.splitlines()

    def start(self, tool, *arguments, **options):
        process = subprocess.Popen([BIN / tool, *map(str, arguments)], cwd=self.folder, text=True,
                                   **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def wait_until_larger(self, name, size, process):
        """False if the process ended first."""
        path = self.folder / name
        while process.poll() is None:
            try:
                if path.stat().st_size > size:
                    return True
            except FileNotFoundError:
                pass
            time.sleep(0.002)
        return False
