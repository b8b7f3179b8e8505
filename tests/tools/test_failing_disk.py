"""Every call that opens, writes, syncs or renames goes wrong in turn, in each way that
tests/faults/failing_disk.cpp knows."""

import itertools
import os
import re
import subprocess

from tools import BIN, PATIENCE, ToolTest

SMALL = ["--board", "4x4", "--threads", 1, "--memory", "1M"]
BOOK = ["bookgen", *SMALL, "--ply", 3]


class FailingDisk(ToolTest):
    def files(self):
        """A checkpoint records its time, so only the next run can tell whether it is sound."""
        return {path.name: path.read_bytes() for path in self.folder.iterdir()
                if path.name != "work"}

    def restore(self, files):
        for path in self.folder.iterdir():
            path.unlink()
        for name, contents in files.items():
            (self.folder / name).write_bytes(contents)

    def run_failing(self, command, fault=""):
        return subprocess.run([BIN / f"failing_{command[0]}", *map(str, command[1:])], text=True,
                              capture_output=True, cwd=self.folder, timeout=PATIENCE,
                              env={**os.environ, "FOURFOLD_FAULT": fault})

    def survives_every_fault(self, *command, is_unharmed=None):
        """The command writes `out`, which by default must be either as it was or whole."""
        before = self.files()
        self.assertEqual(self.run_failing(command).returncode, 0)
        clean = self.files()
        self.assertNotEqual(clean["out"], before.get("out"))

        def try_fault(fault):
            self.restore(before)
            result = self.run_failing(command, fault)
            call = re.search(r"injected: (\w+)", result.stderr)
            after = self.files()
            with self.subTest(fault, stderr=result.stderr):
                self.assertIn(result.returncode, (0, 3, 137) if call else (0,))
                for name in before.keys() & clean.keys() - {"out"}:
                    self.assertIn(after.get(name), (before[name], clean[name]), name)
                if is_unharmed:
                    self.assertTrue(is_unharmed(after.get("out", b"")))
                else:
                    self.assertIn(after.get("out"), (before.get("out"), clean["out"]))
                for name in re.findall(r"saved in ([\w.]+)", result.stderr):
                    self.assertTrue(self.read(name), name)
                if result.returncode != 0:
                    again = self.run_failing(command)
                    self.assertEqual(again.returncode, 0, again.stderr)
                    self.assertEqual(self.files(), clean)
                self.assertEqual(self.read("out"), clean["out"])
            return call and call[1]

        calls = set()
        for number in itertools.count(1):
            call = try_fault(f"{number} error")
            for kind in ("crash", "torn", *(("short", "full") if call == "write" else ())):
                try_fault(f"{number} {kind}")
            if not call:
                break
            calls.add(call)
        self.assertLessEqual({"open", "write", "sync"}, calls)

    def test_bookgen(self):
        self.write("out", "an earlier book")
        self.survives_every_fault(*BOOK, "-o", "out")

    def test_books_by_cost(self):
        self.survives_every_fault(*BOOK, "--cost", 20, "-o", "out")

    def test_a_players_book_by_cost(self):
        self.survives_every_fault(*BOOK, "--cost", 20, "--side", "first", "-o", "out")

    def test_merge(self):
        for part in (1, 2):
            self.run_tool(*BOOK, "--shard", f"{part}/2", "-o", f"part{part}")
        self.write("out", "an earlier book")
        self.survives_every_fault("bookgen", "merge", "part1", "part2", "-o", "out")

    def solve_two_files(self):
        return ["solve", *SMALL, self.write("a.csv", 'moves,note\n1122,"two\nlines"\n123,\n'),
                self.write("b.txt", "44\n4\n"), "--format", "csv", "-o", "out", "--resume"]

    def test_solve_from_the_start(self):
        self.survives_every_fault(*self.solve_two_files(), is_unharmed=lambda out: True)

    def test_solve_after_an_earlier_run(self):
        command = self.solve_two_files()
        self.run_tool(*command)
        kept = b"".join(self.read("out").splitlines(keepends=True)[:3])
        (self.folder / "out").write_bytes(kept + b"12")
        self.survives_every_fault(*command, is_unharmed=lambda out: out.startswith(kept))

    def test_a_checkpoint(self):
        self.survives_every_fault("solve", "--board", "6x4", "--threads", 1, "--memory", "1M", "-p",
                                  "start", "--checkpoint", "work", "-o", "out",
                                  is_unharmed=lambda out: b"start -1\n".startswith(out))

    def test_a_proof(self):
        self.write("out", "an earlier proof")
        self.survives_every_fault("verify", *SMALL, "--prove", "1122", "-o", "out")
