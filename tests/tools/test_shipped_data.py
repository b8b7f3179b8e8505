import hashlib
import re

from tools import ROOT, ToolTest

DATA = ROOT / "data"


class RegressionSets(ToolTest):
    def test_each_set_is_what_its_command_gives(self):
        paths = sorted((DATA / "regression").glob("*.txt"))
        self.assertGreater(len(paths), 10)
        for path in paths:
            with self.subTest(path.name):
                command, *lines = path.read_text().splitlines()
                sample, solve = (part.split() for part in command.removeprefix("#").split("|"))
                self.assertEqual(self.lines(*solve, stdin=self.run_tool(*sample).stdout), lines)


class ShippedBook(ToolTest):
    def test_it_has_the_stated_checksum(self):
        self.assertIn(hashlib.sha256((DATA / "7x6.book").read_bytes()).hexdigest(),
                      (DATA / "README.md").read_text())

    def test_solve_finds_it_from_any_folder(self):
        result = self.run_tool("solve", "-a", "-p", "start", "--stats")
        self.assertEqual(result.stdout, "start -2 -1 0 1 0 -1 -2\n")
        self.assertIn("nodes: 0\n", result.stderr)

    def test_it_agrees_with_scores_found_without_it(self):
        for name in ("7x6-opening.txt", "7x6-midgame.txt"):
            path = DATA / "regression" / name
            self.assertEqual(self.lines("solve", path), path.read_text().splitlines()[1:])

    def test_it_is_complete(self):
        info = self.run_tool("bookgen", "info", DATA / "7x6.book").stdout
        self.assertEqual(len(re.findall(r"^ply \d+: \d+ won", info, re.MULTILINE)), 13)
        self.assertIn("9188816", info)
