"""--connect in whole programs: the scores agree, and no file of another game is taken."""

import shutil

from tools import BIN, ROOT, ToolTest

FOUR = ["--board", "5x4"]
THREE = [*FOUR, "--connect", 3]


class Scores(ToolTest):
    def test_all_searches_and_a_proof_agree(self):
        for board, length, plies in (("7x6", 3, "2..9"), ("9x7", 3, "2..9"), ("7x6", 5, "24..30"),
                                     ("9x7", 5, "46..52"), ("8x7", 6, "40..46")):
            for flags in ([], ["--certify"]):
                self.assertEqual(
                    self.lines("verify", "--board", board, "--connect", length, "--random", 10,
                               "--plies", plies, *flags)[-1], "10 passed, 0 failed")

    def test_the_flags_may_come_in_any_order_and_are_bounded(self):
        self.assertEqual(self.lines("solve", "--connect", 3, *FOUR, "-p", 33), ["33 8"])
        self.assertEqual(self.lines("solve", *THREE, "-p", 33), ["33 8"])
        for tool in ("solve", "bookgen", "verify"):
            self.assertIn("3 to 6", self.run_tool(tool, "--connect", 7, code=2).stderr)

    def test_an_engine_for_another_length_fails_with_a_command_that_names_ours(self):
        engine = f"'{BIN / 'solve'}' --compat pons --board 5x4"
        check = ["verify", *THREE, "-p", 33, "--engine"]
        self.run_tool(*check, engine + " --connect 3")
        self.assertIn("--board 5x4 --connect 3 -p", self.run_tool(*check, engine, code=1).stdout)


class FilesOfAnotherGame(ToolTest):
    def refuses(self, name, *command):
        before = self.read(name)
        self.assertIn("connect-3", self.run_tool(*command, code=2).stderr)
        self.assertEqual(self.read(name), before)

    def test_books_and_strategies(self):
        self.run_tool("bookgen", *THREE, "--ply", 4, "-o", "book")
        self.run_tool("bookgen", *THREE, "--side", "first", "--cost", 1, "-o", "by-cost")
        self.run_tool("bookgen", "convert", "book", "--to", "strategy", "-o", "strategy")
        for name in ("book", "by-cost", "strategy"):
            self.run_tool("verify", "--book", name)
            self.run_tool("solve", *THREE, "--play", "-p", "start", "-b", name)
            self.refuses(name, "solve", *FOUR, "--play", "-p", "start", "-b", name)
            self.refuses(name, "verify", *FOUR, "--book", name)
        self.run_tool("bookgen", *FOUR, "--ply", 4, "-o", "book", code=2)
        self.refuses("book", "bookgen", *FOUR, "--ply", 5, "-b", "book", "-o", "deeper")

    def test_parts(self):
        self.run_tool("bookgen", *THREE, "--ply", 4, "--shard", "1/2", "-o", "first")
        self.run_tool("bookgen", *FOUR, "--ply", 4, "--shard", "2/2", "-o", "second")
        self.refuses("first", "bookgen", "merge", "second", "first", "-o", "book")

    def test_journals(self):
        shutil.copy(ROOT / "tests" / "golden" / "v1.journal", self.folder / "book.journal")
        job = ["--ply", 6, "-o", "book"]
        self.assertIn("another job", self.run_tool("bookgen", *THREE, *job, code=2).stderr)
        self.run_tool("bookgen", *FOUR, *job)

    def test_checkpoints(self):
        job = ["-p", "start", "--node-limit", 1, "--checkpoint", "saved"]
        self.run_tool("solve", *THREE, *job)
        self.refuses("saved", "solve", *FOUR, *job)

    def test_proofs(self):
        self.assertIn("start scores 6 on 5x4 connect-3",
                      self.lines("verify", *THREE, "--prove", "start", "-o", "proof")[0])
        self.run_tool("verify", "--proof", "proof")
        self.run_tool("verify", "--proof", "proof", *THREE, "-p", "start", "--score", 6)
        for game in (FOUR, [*FOUR, "--connect", 5], ["--connect", 3], ["-p", "start"]):
            self.assertIn("the proof is for a 5x4 connect-3 board",
                          self.run_tool("verify", "--proof", "proof", *game, code=1).stdout)
        before = self.read("proof")
        self.run_tool("verify", *FOUR, "--prove", "start", "-o", "proof", code=2)
        self.assertEqual(self.read("proof"), before)
