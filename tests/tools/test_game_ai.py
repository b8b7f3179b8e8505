"""Data sets, play, grades and reviews through the tools. tests/python loads the arrays."""

import csv
import json
import zipfile

from tools import BIN, ToolTest


class DataSets(ToolTest):
    def test_no_seed_moves_a_position_to_another_part(self):
        parts = {}
        for seed in (1, 2):
            rows = self.run_tool("bookgen", "sample", "--count", 300, "--plies", 4, "--seed", seed,
                                 "--unique", "--split", "train=0.7,test=0.3").stdout
            for row in csv.DictReader(self.lines("solve", "--format", "csv", "--fields", "key",
                                                 stdin=rows)):
                self.assertEqual(parts.setdefault(row["key"], row["split"]), row["split"])
        self.assertLess(len(parts), 600)
        self.assertEqual(set(parts.values()), {"train", "test"})

    def test_a_level_plays_the_same_games_in_every_release(self):
        for flags, first in (([7, "--plies", "20..24", "--seed", 3], "541335554333514435177"),
                             ([6, "--plies", 16, "--board", "6x5"], "1216522151552646"),
                             ([6, "--plies", 20, "--board", "10x8"],
                              "1,5,9,1,7,6,5,4,3,4,4,5,4,4,4,5,10,8,5,8")):
            self.assertEqual(self.lines("bookgen", "sample", "--count", 1, "--level", *flags),
                             [first])

    def test_arrays_read_back_in_every_layout(self):
        self.run_tool("bookgen", "sample", "--count", 30, "--plies", "20..30", "-o", "moves")
        expected = self.lines("solve", "moves", "--fields", "key,score")
        names = self.run_tool("solve", "--layout", "none", code=2).stderr.split("one of: ")[1]
        for flags in [[]] + [["--layout", name.strip()] for name in names.split(",")]:
            with self.subTest(flags):
                self.run_tool("solve", "moves", "--format", "npz", "-o", "set.npz", *flags)
                self.assertIsNone(zipfile.ZipFile(self.folder / "set.npz").testzip())
                self.assertEqual(self.lines("solve", "set.npz", "--fields", "key,score", *flags),
                                 expected)

    def test_a_failed_run_leaves_earlier_arrays(self):
        self.write("set.npz", "earlier")
        for inputs, code in ((["-p", 9], 2), (["-p", 4, "absent"], 3), (["set.npz"], 2),
                             (["-p", 4, "--time-limit", 1], 2)):
            self.run_tool("solve", *inputs, "--format", "npz", "-o", "set.npz", code=code)
            self.assertEqual(self.read("set.npz"), b"earlier")


class Play(ToolTest):
    def test_a_limit_still_gives_a_legal_move(self):
        for limit in (["--time-limit", 0.001], ["--node-limit", 0]):
            _, best, basis = self.lines("solve", "--play", "--board", "9x7", "-p", 5555555,
                                        *limit)[0].split()
            self.assertEqual((best in "12346789", basis), (True, "evaluated"))

    def test_a_level_is_seeded_and_changes_no_score(self):
        def play(seed, threads):
            return self.lines("solve", "--level", 0, "--seed", seed, "--threads", threads,
                              "--fields", "best,score", stdin="4453\n4\n44\n1\n2\n3\n1212121\n")
        self.assertEqual(play(1, 1), play(1, 2))
        self.assertNotEqual(play(1, 1), play(2, 1))
        self.assertEqual([line.split()[1] for line in play(3, 1)][:3], ["-2", "-1", "1"])
        self.assertEqual(play(1, 1)[-1], "- -18")

    def test_another_level_cannot_resume(self):
        command = ["solve", self.write("in", "4\n"), "-o", "out", "--resume", "--level"]
        self.run_tool(*command, 3)
        self.assertIn("flags have changed", self.run_tool(*command, 4, code=2).stderr)


class Grading(ToolTest):
    def total(self, engine, positions, code=0):
        lines = self.lines("verify", "--grade", "--engine", engine, "--format", "jsonl",
                           stdin=positions, code=code)
        return [row for row in map(json.loads, lines) if row["type"] == "grade"][-1]

    def test_mistakes_are_counted_and_only_illegal_moves_fail(self):
        middle = "while read moves; do echo 4; done"
        total = self.total(middle, "start\n4453\n445\n121212\n")
        self.assertEqual([total[name]["count"] for name in ("best", "kept", "blunders")], [1, 2, 2])
        self.assertEqual(total["worst"], ["121212", "445", "4453"])
        self.assertEqual(self.total(middle, "444444\n", code=1)["blunders"]["count"], 1)

    def test_our_own_player_is_perfect(self):
        total = self.total(f"'{BIN}/solve' --play --fields best --threads 1", "4\n4453\n17\n")
        self.assertEqual((total["best"]["share"], total["worst"]), (1, []))


class Reviews(ToolTest):
    def test_each_move_of_each_game_gets_a_row(self):
        self.write("games.csv", "moves,who\n4453,=ann\n49,bob\n1212121,cy\n")
        rows = [json.loads(line) for line in
                self.lines("solve", "--review", "games.csv", "--format", "jsonl", code=2)]
        self.assertEqual([(row["game"], row["ply"]) for row in rows[3:6]],
                         [(2, 4), (3, None), (4, 1)])
        self.assertEqual(rows[2], {"position": "44", "score": 1, "best": 4, "game": 2, "ply": 3,
                                   "move": 5, "move_score": -2, "mistake": "win_to_loss",
                                   "blunder": True, "who": "=ann"})
        self.assertEqual((len(rows), rows[-1]["move_score"]), (12, 18))
        table = self.lines("solve", "--review", "games.csv", "--format", "csv", code=2)
        self.assertEqual([row["who"] for row in csv.DictReader(table)][3:6], ["'=ann", "bob", "cy"])

    def test_a_file_as_text_has_each_game_as_if_alone(self):
        alone = self.run_tool("solve", "--review", 4453).stdout
        self.assertEqual(self.run_tool("solve", "--review", "-", stdin="4453\n").stdout,
                         f"Game 4453\n{alone}\n")
        self.assertIn("absent.txt", self.run_tool("solve", "--review", "absent.txt", code=3).stderr)
        self.assertIn("needs the moves", self.run_tool("solve", "--review", "-", stdin="." * 42,
                                                       code=2).stderr)
