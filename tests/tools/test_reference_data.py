"""Other people's published results, which are kept outside the repository."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from test_input import flags_offered
from tools import BIN, ROOT, ToolTest

SHARED = Path(os.environ.get("FOURFOLD_REFERENCE", ROOT.parent / "shared"))


def setUpModule():
    if not SHARED.exists() and "FOURFOLD_REFERENCE" not in os.environ:
        raise unittest.SkipTest("no reference data")


class ReferenceData(ToolTest):
    def test_published_scores(self):
        for board, name, count in (
                ("7x6", "endgame_L1", 1000), ("7x6", "midgame_L1", 1000),
                ("7x6", "midgame_L2", 1000), ("7x6", "opening_L1", 1000),
                ("7x6", "opening_L2", 300), ("7x6", "opening_L3", 20),
                ("9x5", "endgame_L1", 1000), ("9x5", "midgame_L1", 1000),
                ("9x5", "midgame_L2", 1000), ("10x6", "endgame_L1", 1000),
                ("10x6", "midgame_L1", 1000), ("10x6", "midgame_L2", 20)):
            lines = (SHARED / "data" / board / f"{name}.txt").read_text().splitlines()[:count]
            flags = [] if board == "7x6" else ["--zero-based"]
            with self.subTest(board=board, name=name):
                self.assertEqual(self.lines("solve", "--no-book", "--board", board, *flags,
                                            stdin="\n".join(lines)), lines)

    def test_files_as_users_bring_them(self):
        scores = (SHARED / "inputs" / "scores.txt").read_text().split()
        for path in sorted([*SHARED.glob("inputs/same/*"), *SHARED.glob("inputs/more/*")]):
            with self.subTest(path.name):
                # O could just as well have begun there.
                flags = ["--symbols", ".,x,o"] if path.name == "flat-x-to-move.txt" else []
                self.run_tool("verify", path, *flags)
                self.assertEqual([line.split()[1] for line in self.lines("solve", path, *flags)],
                                 scores)
        for path in sorted((SHARED / "inputs" / "refused").iterdir()):
            with self.subTest(path.name):
                result = self.run_tool("solve", path, code=2)
                self.assertEqual([line.split()[1] for line in result.stdout.splitlines()],
                                 [scores[0], "line", scores[1]])
                self.assertIn(f"{path}:2: ", result.stderr)

    def test_files_that_were_once_misread(self):
        special = SHARED / "inputs" / "special"
        for name, flags, scores in (
                ("kaggle-replay.json", [], "1 0 2 3 -2"), ("spaced-pairs.txt", [], "-2 2 1"),
                ("no-header.csv", ["--column", 1], "11 4 1"),
                ("best-then-score.txt", [], "-1 1 -1"),
                ("commas-in-cells.tsv", ["--input-format", "tsv", "--column", 1], "-2 2"),
                ("transposed-size.jsonl", ["--board", "6x7"], "4")):
            with self.subTest(name):
                lines = self.lines("solve", special / name, *flags)
                self.assertEqual([line.split()[1] for line in lines], scores.split())
        for name, cause in (("five-in-a-row.jsonl", "inarow"), ("bitboards.txt", "is no score"),
                            ("transposed-size.jsonl", "--board 6x7")):
            for tool in ("solve", "verify"):
                self.assertIn(cause, self.run_tool(tool, special / name, code=2).stderr)
        self.run_tool("verify", special / "float-scores.csv", code=1)
        rows = (special / "uci-numeric.tsv").read_text().splitlines()[1:]
        self.assertEqual([line.split()[1] for line in
                          self.lines("solve", "--weak", special / "uci-numeric.tsv")],
                         [{"0": "0", "1": "-1", "2": "1"}[row[-1]] for row in rows])

    def solve(self, *arguments, piped=""):
        return subprocess.run([BIN / "solve", *arguments], input=piped, text=True,
                              capture_output=True)

    def test_misleading_files_are_read_right_or_refused_with_flags_that_do(self):
        for expected in sorted(SHARED.glob("inputs/*/*.expected")):
            path, = set(expected.parent.glob(expected.stem + ".*")) - {expected}
            size = re.search(r"\d+x\d+", path.name)
            board = ["--board", size[0]] if size else []
            scores = expected.read_text().split()
            if path.name == "outcomes-unmarked.txt":
                board.append("--weak")
            for source, piped in ((path, ""), ("-", path.read_text())):
                with self.subTest(name=path.name, source=source):
                    result = self.solve(source, *board, piped=piped)
                    offered = flags_offered(result.stderr) if result.returncode else [[]]
                    self.assertIn(scores, [
                        re.findall(r"(?m)^[^#]\S* (.*)", self.solve(path, *board, *flags).stdout)
                        for flags in offered])
                    if result.returncode and result.stdout.count("\n") > 1:
                        self.assertTrue(piped and "in doubt" in result.stderr)
