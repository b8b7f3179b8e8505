import hashlib
import re

from tools import ROOT, ToolTest

DATA = ROOT / "data"
LARGE_BOARDS = [path for path in sorted(DATA.glob("?x?.book")) if path.stem != "7x6"]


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
    def test_each_has_the_stated_checksum(self):
        for path in (*LARGE_BOARDS, *DATA.rglob("7x6.book"), DATA / "7x6-cost.book"):
            self.assertIn(hashlib.sha256(path.read_bytes()).hexdigest()[:16],
                          (DATA / "README.md").read_text(), path)

    def test_a_large_board_is_opened_without_a_search(self):
        self.assertGreaterEqual(len(LARGE_BOARDS), 8)
        for path in LARGE_BOARDS:
            second = "side: the second player" in self.lines("bookgen", "info", path)
            line = self.lines("solve", "--board", path.stem, "-p", "4" if second else "start", "-w",
                              "--play", "--node-limit", 9, "--fields", "score,basis,nodes")
            self.assertEqual(line, [f"{int(path.stem != '7x7')} proven 0"], path)
            self.run_tool("verify", "--book", path, "--sample", 0)

    def test_the_book_by_cost_saves_nodes_and_changes_no_score(self):
        positions = self.run_tool("bookgen", "sample", "--count", 300, "--plies", "13..14",
                                  "--unforced").stdout
        (scores, nodes), (plain_scores, plain_nodes) = (
            zip(*(map(int, line.split()) for line in self.lines(
                "solve", "--threads", 1, "--fields", "score,nodes", *book, stdin=positions)))
            for book in ([], ["--no-book"]))
        self.assertEqual(scores, plain_scores)
        self.assertLess(5 * sum(nodes), sum(plain_nodes))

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
