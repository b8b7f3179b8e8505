"""The checker that follows docs/proofs.md must judge every file as `verify --proof` does."""

import random
import subprocess
import zlib

from second_checker import Proof, Refuted, check
from tools import BIN, ROOT, ToolTest


def encoded(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + encoded(number // 128)


def file_of(width, height, stones, score, weak=False, choices=((), ()), length=4):
    data = b"\x894FPRF\r\n\3\0" + bytes([width, height, length, len(stones), *stones,
                                         score % 256, weak])
    for side in (0, 1):
        contents = b"".join(map(encoded, choices[side]))
        # A zstd frame with its size, and one block that is not compressed.
        frame = (b"\x28\xb5\x2f\xfd\xa0" + len(contents).to_bytes(4, "little")
                 + (8 * len(contents) + 1).to_bytes(3, "little") + contents)
        data += bytes([side]) + encoded(len(frame)) + frame
    return data + b"\2" + zlib.crc32(data + b"\2").to_bytes(4, "little")


class SecondChecker(ToolTest):
    def holds(self, data):
        (self.folder / "judged").write_bytes(data)
        first = subprocess.run([BIN / "verify", "--proof", self.folder / "judged"],
                               capture_output=True, text=True)
        try:
            check(data)
        except Refuted as refutation:
            self.assertIn(first.returncode, (1, 3), f"only the second doubts that {refutation}")
            return False
        self.assertEqual(first.returncode, 0, first.stdout)
        return True

    def proofs(self):
        for board, length, plies, count in (
                ("5x4", 4, "4..9", 7), ("4x6", 4, "6..12", 7), ("6x5", 4, "10..16", 7),
                ("7x6", 4, "20..28", 7), ("8x7", 4, "34..42", 7), ("5x5", 3, "1..4", 3),
                ("9x7", 3, "1..4", 2), ("7x6", 5, "20..28", 3), ("9x7", 5, "44..50", 2),
                ("8x7", 6, "34..42", 3)):
            game = ["--board", board, "--connect", length]
            sample = self.lines("bookgen", "sample", *game, "--plies", plies, "--count", count,
                                "--unforced")
            for number, moves in enumerate(sample):
                flags = [[], ["--weak"], ["--memory", "16K"]][number % 3]
                self.run_tool("verify", *game, "--prove", moves, *flags, "--threads", 1,
                              "-o", "proof", "--force")
                yield self.read("proof")

    def test_true_proofs_hold_and_altered_ones_are_judged_alike(self):
        chance = random.Random(1)
        verdicts = []
        for data in self.proofs():
            self.assertTrue(self.holds(data))
            proof = Proof(data)
            stones = [column + 128 * side for column, side in zip(proof.columns, proof.sides)]
            claim = (proof.width, proof.height, stones)
            self.assertFalse(self.holds(file_of(*claim, proof.score + chance.choice((-1, 1)),
                                                proof.weak, proof.choices, proof.length)))
            for choices in filter(None, proof.choices):
                place, change = chance.randrange(len(choices)), chance.choice((0, 1, 6))
                choices[place] += change
                verdicts.append(self.holds(file_of(*claim, proof.score, proof.weak, proof.choices,
                                                   proof.length)))
                choices[place] -= change
        self.assertEqual(set(verdicts), {False, True})

    def test_the_golden_proofs_hold(self):
        for name in ("v1.proof", "v2.proof", "v3.proof"):
            self.assertTrue(self.holds((ROOT / "tests" / "golden" / name).read_bytes()))

    def test_a_finished_game_has_one_score_and_does_not_go_on(self):
        won = [128, 1, 128, 1, 128, 1, 128]
        self.assertEqual([self.holds(file_of(7, 6, won, score)) for score in (-19, -18, -17)],
                         [False, True, False])
        self.assertFalse(self.holds(file_of(7, 6, [*won, 2, 130], -17)))
        # As a board, whose stones come in any order, the line may have been made last.
        by_columns = [128] * 4 + [1] * 3
        self.assertTrue(self.holds(file_of(7, 6, by_columns, -18)))
        self.assertFalse(self.holds(file_of(7, 6, [*by_columns, 0, 130], -17)))
        self.assertFalse(self.holds(file_of(7, 6, [*by_columns, *[130] * 4, *[3, 4] * 2], -14)))
