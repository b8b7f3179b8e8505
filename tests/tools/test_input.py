"""What solve refuses can be read by following its advice, and what it writes is read back."""

import json
import random
import re
import shlex
import struct
import zipfile

from tools import ToolTest


def flags_offered(message):
    return [shlex.split(flags) for flags in re.findall(r"(?:; |, and )(--.*?) reads it", message)]


def rows_of(moves, width=7):
    """Top first, with 1 for the first player and 2 for the second."""
    columns = [[] for _ in range(width)]
    for ply, move in enumerate(moves):
        columns[int(move, 36) - 1].append(1 + ply % 2)
    return [[column[row] if row < len(column) else 0 for column in columns]
            for row in range(5, -1, -1)]


def flat(moves, symbols=".xo"):
    return "".join(symbols[cell] for row in rows_of(moves) for cell in row)


def bitboards(moves):
    cells = [(1 << column * 7 + 5 - row, cell) for row, line in enumerate(rows_of(moves))
             for column, cell in enumerate(line) if cell]
    return (sum(bit for bit, cell in cells if cell == 1 + len(moves) % 2),
            sum(bit for bit, _ in cells))


class InputTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.games = self.lines("bookgen", "sample", "--count", 12, "--plies", "24..33")
        self.expected = self.scores(stdin="\n".join(self.games))

    def scores(self, *arguments, **options):
        return [line.split()[1] for line in self.lines("solve", *arguments, **options)]


class Advice(InputTest):
    def test_some_offered_flags_read_each_unusual_file(self):
        def lines(spell):
            return "".join(f"{spell(game)}\n" for game in self.games)
        bottom_row = sum(1 << 7 * column for column in range(7))
        groups = {"a": self.games[:5], "b": self.games[5:]}
        for text in (
                lines(lambda game: flat(game, ".ox")),
                lines(lambda game: flat(game, "_wk")),
                lines(lambda game: flat(game) + "win"),
                lines(lambda game: "2" + flat(game)),
                "position,all\n" + lines(lambda game: "%d,%d" % bitboards(game)),
                lines(lambda game: "%d %d" % bitboards(game)),
                "hash,n\n" + lines(lambda game: f"{sum(bitboards(game)) + bottom_row},1"),
                "from,to\n" + lines(lambda game: f"{game[:-1]},{game}"),
                lines(lambda game: json.dumps({"n": 1, "seen": {"cells": rows_of(game)}})),
                json.dumps({name: [rows_of(game) for game in groups[name]] for name in groups}),
                json.dumps({"data": {name: [{"Grid State": flat(game)} for game in groups[name]]
                                     for name in groups}})):
            with self.subTest(text[:60]):
                result = self.run_tool("solve", self.write("in", text), code=2)
                self.assertRegex(result.stdout, "^# line .*\n$")
                self.assertIn(self.expected, [self.scores("in", *flags)
                                              for flags in flags_offered(result.stderr)])

    def test_a_pipe_never_ends_well_with_a_wrong_score(self):
        for seed in range(8):
            chance = random.Random(seed)
            symbols = [chance.choice([".xo", ".ox"]) if seed % 2 else ".ox" for _ in self.games]
            text = "".join(flat(*pair) + "\n" for pair in zip(self.games, symbols))
            result = self.run_tool("solve", stdin=text, code=2)
            self.assertIn(["--symbols", ".,o,x"], flags_offered(result.stderr))
            self.assertTrue(result.stdout.count("\n") == 1 or "in doubt" in result.stderr)

    def test_every_shard_hears_of_a_refused_file(self):
        self.write("in", "4453\n4403\n")
        for shard in ("1/2", "2/2"):
            self.run_tool("solve", "in", "--shard", shard, code=2)

    def test_many_bad_rows_end_the_run_unless_the_notation_is_given(self):
        self.write("in", "9\n" * 30 + "3344\n")
        flags = re.search(r"--notation \w+", self.run_tool("solve", "in", code=2).stderr)[0]
        self.assertEqual(self.lines("solve", "in", *flags.split(), code=2)[30:], ["3344 18"])

    def test_labels_are_told_what_they_mean(self):
        signs = [(int(score) > 0) - (int(score) < 0) for score in self.expected]
        self.write("in.csv", "moves,target\n" + "".join(
            f"{game},{[0, 2, 1][sign if len(game) % 2 == 0 else -sign]}\n"
            for game, sign in zip(self.games, signs)))
        message = self.run_tool("verify", "in.csv", "--score-column", "target", code=2).stderr
        self.run_tool("verify", "in.csv", *re.search(r"--labels \S+", message)[0].split())
        self.write("in.txt", "".join(f"{game} {sign}\n" for game, sign in zip(self.games, signs)))
        self.assertIn("--weak", self.run_tool("verify", "in.txt", code=1).stderr)
        self.run_tool("verify", "in.txt", "--weak")

    def test_bookgen_takes_the_same_flags(self):
        root = self.games[0]
        self.run_tool("bookgen", "--from", root, "--ply", len(root) + 1, "-o", "a")
        rows = [line.split() for line in self.lines("bookgen", "dump", "a") if line[0] != "#"]
        self.write("both", "".join(f"{moves} 1 {score}\n" for moves, score in rows))
        convert = ["bookgen", "convert", "--to", "fourfold", "--force", "-o", "b"]
        message = self.run_tool(*convert, "both", code=2).stderr
        self.run_tool(*convert, "both", *flags_offered(message)[1])
        self.assertEqual(self.read("a"), self.read("b"))
        self.write("signs", "".join(f"{moves} {max(-1, min(1, int(score)))}\n"
                                    for moves, score in rows))
        self.assertIn("--weak", self.run_tool(*convert, "signs", code=2).stderr)
        self.run_tool(*convert, "signs", "--weak")


class RoundTrips(InputTest):
    def test_verify_reads_what_solve_writes(self):
        # No 0 tells that these count from 0, and their marks name the second symbol as the first.
        self.write("zero", "2233\n223344\n")
        self.write("marked", "".join(json.dumps({"board": flat(game, ".ox"), "mover": "ox"[
            len(game) % 2]}) + "\n" for game in self.games))
        for name, flags in (("zero", ["--zero-based"]), ("zero", ["--zero-based", "-w"]),
                            ("marked", []), ("marked", ["-w", "-a"])):
            for output in ("out.txt", "out.csv", "out.jsonl", "out.npz"):
                with self.subTest(name=name, flags=flags, output=output):
                    self.run_tool("solve", name, *flags, "-o", output)
                    self.run_tool("verify", output)
                    self.assertEqual(self.lines("solve", output, "--fields", "key"),
                                     self.lines("solve", name, *flags[:name == "zero"], "--fields",
                                                "key"))

    def test_json_output_is_valid(self):
        self.write("in", '{"moves": "3344", "loss": NaN, "more": [Infinity, "\\u00e9"]}\n')
        self.run_tool("solve", "in", "-o", "out.jsonl")
        self.assertEqual(json.loads(self.read("out.jsonl"), parse_constant=self.fail),
                         {"position": "3344", "score": 18, "loss": None, "more": [None, "\xe9"]})

    def arrays(self, *arguments):
        self.run_tool("solve", *arguments, "-o", "out.npz")
        with zipfile.ZipFile(self.folder / "out.npz") as archive:
            return {name[:-4]: archive.read(name).split(b"\n", 1)[1] for name in archive.namelist()}

    def test_flags_for_reading_change_nothing_that_is_written(self):
        self.write("moves", "\n".join(self.games))
        self.write("boards", "".join("/".join(
            "".join("_wk"[cell] for cell in row) for row in rows_of(game)[::-1]) + "\n"
            for game in self.games))
        for layout in ("default", "pgx"):
            self.assertEqual(self.arrays("boards", "--cell-order", "rows-up", "--symbols", "_,w,k",
                                         "--output-layout", layout),
                             self.arrays("moves", "--output-layout", layout))

    def test_arrays_have_keys_splits_and_mirror_images(self):
        arrays = self.arrays(self.write("in", "moves,split\n3344,train\n44,test\n"), "--mirror")
        plain = self.arrays("-p", "3344", "-p", "5544", "-p", "44")
        for name in ("boards", "scores", "move_scores", "key"):
            self.assertEqual(arrays[name], plain[name])
        self.assertEqual(struct.unpack("<3Q", arrays["key"])[::2], tuple(map(
            int, self.lines("solve", "-p", "3344", "-p", "44", "--fields", "key"))))
        self.assertEqual(arrays["split"].decode("utf-32-le"), "traintraintest\0")
        self.assertEqual(arrays["mirrored"], b"\0\1\0")

    def test_resume_checks_the_rows_that_it_keeps(self):
        self.write("in", "\n".join(self.games))
        for flags in ([], ["--format", "csv"], ["--format", "jsonl", "-w"], ["--fields", "score"]):
            command = ["solve", "in", "-o", "out", *flags]
            self.run_tool(*command)
            rows = self.read("out").decode().splitlines(keepends=True)
            for edited in (rows[:2] + rows[4:], rows + rows[-1:], ["other\n", "work"]):
                self.write("out", "".join(edited))
                self.assertIn("cannot resume", self.run_tool(*command, "--resume", code=2).stderr)
                self.assertEqual(self.read("out").decode(), "".join(edited))
            self.write("out", "".join(rows)[:-30])
            self.run_tool(*command, "--resume")
            self.assertEqual(self.read("out").decode(), "".join(rows))
