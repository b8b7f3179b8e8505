"""Other people's published results, which are kept outside the repository."""

import os
import unittest
from pathlib import Path

from tools import ROOT, ToolTest

SHARED = Path(os.environ.get("FOURFOLD_REFERENCE", ROOT.parent / "shared"))


def setUpModule():
    if not (SHARED / "data").is_dir():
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
        for path in sorted((SHARED / "inputs" / "same").iterdir()):
            with self.subTest(path.name):
                self.assertEqual([line.split()[1] for line in self.lines("solve", path)], scores)
        for path in sorted((SHARED / "inputs" / "refused").iterdir()):
            with self.subTest(path.name):
                result = self.run_tool("solve", path, code=2)
                self.assertEqual([line.split()[1] for line in result.stdout.splitlines()],
                                 [scores[0], "line", scores[1]])
                self.assertIn(f"{path}:2: ", result.stderr)
