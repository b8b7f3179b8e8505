"""Scores that the project ships, confirmed without trusting the search."""

from tools import ROOT, ToolTest


class ShippedScores(ToolTest):
    def test_the_empty_board_is_proven_and_checked(self):
        position, score = (ROOT / "data" / "empty-board.txt").read_text().split()
        made = self.lines("verify", "--prove", position, "-o", "proof", "--threads", 1)
        self.assertIn(f"start scores {score} on 7x6", made[0])
        self.assertLess(len(self.read("proof")), 2_000_000)
        self.assertEqual(self.lines("verify", "--proof", "proof", "--memory", "64M"), made)

    def test_openings_are_certified(self):
        lines = self.lines("verify", "--certify", ROOT / "data" / "regression" / "7x6-opening.txt",
                           "--shard", "1/10")
        self.assertEqual(lines[-1], "10 passed, 0 failed")
