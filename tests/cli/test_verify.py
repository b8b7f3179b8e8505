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
