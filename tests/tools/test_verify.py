import json
import re
import subprocess
import zlib

from tools import ROOT, ToolTest


class Verify(ToolTest):
    def test_a_wrong_expected_score_is_printed_and_outranks_a_bad_line(self):
        lines = self.lines("verify", self.write("in.txt", "3344 18\n3344 17\n9\n4455\n"), code=1)
        self.assertEqual(lines, [
            "in.txt:2: 3344: expected 17, mtdf 18, null-window 18, mirror 18",
            "expected score: skipped for 1 positions that have none", "2 passed, 1 failed"])

    def test_checking_nothing_is_an_error(self):
        self.assertEqual(self.lines("verify", stdin="# empty\n", code=2), ["0 passed, 0 failed"])

    def test_random_positions(self):
        for board, plies in (("7x6", "16..40"), ("5x7", "12..30"), ("10x6", "38..50")):
            self.assertEqual(self.lines("verify", "--board", board, "--random", 200, "--seed", 3,
                                        "--plies", plies), ["200 passed, 0 failed"])

    def test_the_sample_file(self):
        self.assertRegex(self.lines("verify", ROOT / "data" / "sample.txt")[0], r"^\d+ passed, 0 f")

    def test_a_book_gets_three_checks(self):
        lines = self.lines("verify", "--book", ROOT / "tests" / "golden" / "v1.book")
        self.assertEqual([line.split(":")[0] for line in lines[:3]],
                         ["integrity", "consistency", "sample"])
        self.assertIn("sample: 200 right, 0 wrong", lines[2])

    def test_shards_divide_the_positions(self):
        for shard, count in (("1/3", 4), ("3/3", 3)):
            self.assertEqual(self.lines("verify", "--random", 10, "--plies", 30, "--shard", shard),
                             [f"{count} passed, 0 failed"])

    def test_a_damaged_book_is_an_error_in_junit_too(self):
        (self.folder / "cut").write_bytes((ROOT / "tests" / "golden" / "v1.book").read_bytes()[:-1])
        self.run_tool("verify", "--book", "cut", "--junit", "out.xml", code=3)
        self.assertIn(b'errors="1"', self.read("out.xml"))
        self.run_tool("verify", "--book", "cut", "--junit", "cut", code=2)


class WholePly(ToolTest):
    def setUp(self):
        super().setUp()
        self.run_tool("bookgen", "--board", "6x5", "--from", 34, "--ply", 7, "-o", "book")
        self.command = ["verify", "--book", "book", "--sample", "all"]

    def sampled(self, *flags):
        report = self.run_tool(*self.command, *flags).stdout
        return int(re.search(r"sample: (\d+) right", report)[1])

    def test_shards_cover_it(self):
        self.assertEqual(self.sampled("--shard", "1/2") + self.sampled("--shard", "2/2"),
                         self.sampled())

    def test_it_resumes_after_a_kill(self):
        whole = self.run_tool(*self.command).stdout
        process = self.start(*self.command, "--threads", 1, stdout=subprocess.DEVNULL)
        self.assertTrue(self.wait_until_larger("book.verifying", 100, process))
        process.kill()
        process.wait()
        result = self.run_tool(*self.command)
        self.assertRegex(result.stderr, r"resuming: [1-9]")
        self.assertEqual(result.stdout, whole)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["book"])

    def test_it_says_where_its_work_is_saved(self):
        process = self.start(*self.command, "--threads", 1, stdout=subprocess.DEVNULL,
                             stderr=subprocess.PIPE)
        self.assertTrue(self.wait_until_larger("book.verifying", 100, process))
        process.terminate()
        self.assertIn("saved in book.verifying", process.communicate()[1])

    def test_it_leaves_the_files_of_bookgen(self):
        golden = ROOT / "tests" / "golden"
        command = ["verify", "--book", golden / "v1.book", "--journal", "theirs"]
        journal = (golden / "v1.journal").read_bytes()
        (self.folder / "theirs").write_bytes(journal)
        self.assertIn("theirs may be bookgen's", self.run_tool(*command).stderr)
        self.assertEqual(self.read("theirs")[:len(journal)], journal)

        self.run_tool("bookgen", "--board", "6x5", "--from", 34, "--ply", 7, "--shard", "1/2",
                      "-o", "part")
        part = self.read("part")
        refusal = self.run_tool(*self.command, "--shard", "1/2", "--journal", "part", code=2)
        self.assertIn("part is a part of a book", refusal.stderr)
        self.assertEqual(self.read("part"), part)


class Proofs(ToolTest):
    def test_a_proof_is_written_and_checked(self):
        made = self.lines("verify", "--prove", "643327312573761", "-o", "proof")
        self.assertIn("643327312573761 scores 4 on 7x6", made[0])
        self.assertEqual(self.lines("verify", "--proof", "proof"), made)

        altered = bytearray(self.read("proof")[:-4])
        altered[14 + 15] += 1  # The score, after the header and the moves.
        (self.folder / "wrong").write_bytes(altered + zlib.crc32(altered).to_bytes(4, "little"))
        self.assertEqual(self.lines("verify", "--proof", "wrong", code=1)[-1], "0 passed, 1 failed")
        (self.folder / "damaged").write_bytes(altered + self.read("proof")[-4:])
        self.assertIn("damaged: not a usable proof",
                      self.run_tool("verify", "--proof", "damaged", code=3).stderr)

    def test_a_proof_must_claim_what_is_expected(self):
        board = ["--board", "5x4"]
        self.run_tool("verify", *board, "--prove", 3324, "-o", "exact")
        self.run_tool("verify", *board, "--prove", 3324, "-o", "weak", "--weak")
        for name, flags in (("exact", [*board, "-p", 2433, "--score=-1"]), ("exact", board),
                            ("exact", ["--score", "loss"]), ("weak", ["--score", "loss"])):
            self.run_tool("verify", "--proof", name, *flags)
        for name, flags, cause in (("exact", ["--board", "7x6"], "5x4 board, not 7x6"),
                                   ("exact", ["-p", 3324], "5x4 board, not 7x6"),
                                   ("exact", [*board, "-p", 3325], "another position"),
                                   ("exact", ["--score", -2], "score -1, not -2"),
                                   ("exact", ["--score", "win"], "a loss, not a win"),
                                   ("weak", ["--score", -1], "only of a loss")):
            self.assertIn(cause, self.run_tool("verify", "--proof", name, *flags, code=1).stdout)

    def test_a_proof_past_the_limit_is_refused(self):
        result = self.run_tool("verify", "--prove", "643327312573761", "-o", "proof",
                               "--proof-limit", 100, code=2)
        self.assertIn("limit of 100 choices", result.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_any_spelling_of_a_position_and_only_its_outcome_can_be_proven(self):
        unreachable = "." * 10 + "x...." + "o...."
        for position, flags, words in (("start", ["--weak"], "start is a draw on 5x4"),
                                       ("." * 15 + "xo...", [], "12 scores -1 on 5x4"),
                                       (unreachable, [], unreachable + " scores ")):
            made = self.lines("verify", "--board", "5x4", *flags, "--prove", position, "-o", "out",
                              "--force")
            self.assertIn(words, made[0])
            self.assertEqual(self.lines("verify", "--proof", "out"), made)
        self.run_tool("verify", "--prove", "48", "-o", "proof", code=2)

    def test_a_proof_of_version_1_is_still_checked(self):
        lines = self.lines("verify", "--proof", ROOT / "tests" / "golden" / "v1.proof")
        self.assertIn("proof: 1 right, 0 wrong (3324 scores -1 on 5x4, by strategies of", lines[0])

    def test_an_interrupted_proof_leaves_no_file(self):
        process = self.start("verify", "--board", "9x7", "--prove", "start", "-o", "proof",
                             "--threads", 1, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        self.assertIn("solving", process.stderr.readline())
        process.terminate()
        process.wait()
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_certify_proves_each_score(self):
        self.assertEqual(self.lines("verify", "--certify", stdin="3344 18\n3344 17\n", code=1), [
            "<stdin>:2: 3344: expected 17, mtdf 18, proven, mirror 18",
            "proof: 2 right, 0 wrong (checked by the rules alone; independent of the search)",
            "1 passed, 1 failed"])
        for flags in (["--plies", "16..40"], ["--board", "5x7", "--plies", "14..30", "--weak"],
                      ["--board", "10x6", "--plies", "38..50"], ["--board", "9x9", "--plies", 64]):
            self.assertEqual(self.lines("verify", "--certify", "--random", 50, *flags)[-1],
                             "50 passed, 0 failed")

    def test_certify_proves_the_sample_of_a_book_and_the_moves_of_a_strategy(self):
        book = ROOT / "tests" / "golden" / "v1.book"
        self.run_tool("bookgen", "convert", book, "--to", "strategy", "--side", "first", "-o", "s")
        for checked, last in ((book, "sample"), ("s", "value")):
            lines = self.lines("verify", "--book", checked, "--certify")
            self.assertRegex(lines[2], last + r": [1-9]\d* right, 0 wrong")
            for line in lines[:3]:
                self.assertIn("; independent of the search)", line)
            rows = self.lines("verify", "--book", checked, "--format", "jsonl")
            self.assertEqual([json.loads(row)["independent"] for row in rows[:3]],
                             [True, True, False])

    def test_every_proof_is_checked(self):
        golden = ROOT / "tests" / "golden"
        lines = self.lines("verify", "--proof", golden / "v1.proof", "--proof", golden / "v2.proof")
        self.assertEqual(lines[-1], "2 passed, 0 failed")
