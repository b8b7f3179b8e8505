import csv
import json
import os
import shutil
import subprocess
from pathlib import Path

from test_checkpoints import with_results_turned
from tools import PATIENCE, ROOT, ToolTest

HARD = ["solve", "--size", "4x5", "-p", "start", "--threads", 1, "--fields", "nodes"]


class Solving(ToolTest):
    def test_each_form_of_a_position_gives_one_row_that_reads_back(self):
        text = ("start\nb1-b2/b3\n.B.\n...\nxW.\n..x\n\n# next\n.X#|..O\n"
                "#X.\n###\n.O.\nBlack to move\n")
        rows = self.lines("amazons", "solve", "--size", 4, "--verify", stdin=text)
        self.assertEqual([row.split()[0] for row in rows[2:]],
                         [".B./.../xW./..x:white", ".Bx/..W:black", "xB./xxx/.W.:black"])
        self.assertEqual((rows[0], rows[4][-4:]), (".BB./B..B/W..W/.WW.:white loss", "loss"))
        self.assertEqual(self.lines("amazons", "solve", stdin="\n".join(rows)), rows)

    def test_a_winning_move_leaves_a_loss(self):
        move, outcome = self.lines("amazons", "solve", "--size", "5x5", "-p", "start", "--fields",
                                   "move")[0].split()
        after = self.lines("amazons", "solve", "--size", "5x5", "-p", move, "--fields", "move")
        self.assertEqual((outcome, after), ("win", ["- loss"]))

    def test_limits_and_refusals_keep_their_rows(self):
        command = ["amazons", "solve", "--node-limit", 1000, "--format"]
        text = "start\n.\n.#..|X.#.|#X#.|#..#\nW.B:white\n"
        rows = [json.loads(line) for line in self.lines(*command, "jsonl", stdin=text, code=2)]
        self.assertEqual([row["outcome"] for row in rows], [None, None, None, "win"])
        self.assertIn("White has 0 and Black 2", rows[2]["error"])
        table = csv.DictReader(self.lines(*command, "csv", stdin=text, code=2))
        self.assertEqual([row["outcome"] for row in table], ["", "", "", "win"])
        self.assertTrue(self.lines(*command, "text", "-p", "start")[0].endswith(" ?"))
        for nothing in (".", "1.", '""', ".#..|X.#.|#X#.|#..#"):
            self.run_tool("amazons", "analyze", stdin=nothing, code=2)

    def test_an_output_is_resumed(self):
        command = ["amazons", "solve", self.write("in", "W.B:white\nW..B:black\nW.B.:black\n"),
                   "--format", "csv", "-o", "out", "--resume"]
        self.run_tool(*command)
        whole = self.read("out")
        (self.folder / "out").write_bytes(whole[:-5])
        self.run_tool(*command)
        self.assertEqual(self.read("out"), whole)
        self.assertIn("flags", self.run_tool(*command, "--fields", "move", code=2).stderr)

    def test_a_checkpoint_is_continued(self):
        command = ["amazons", *HARD, "--checkpoint", "work"]
        whole = int(self.lines("amazons", *HARD)[0].split()[0])
        self.assertTrue(self.lines(*command, "--node-limit", whole * 2 // 3)[0].endswith("?"))
        self.assertIn("another job", self.run_tool(*command, "--first", "black", code=2).stderr)
        nodes, outcome = self.lines(*command)[0].split()
        self.assertEqual(outcome, "loss")
        self.assertLess(int(nodes), whole * 4 // 5)

    def test_runs_under_a_low_limit_add_up_or_say_that_they_do_not(self):
        command = ["amazons", "solve", "-p", "start", "--threads", 1, "--node-limit", 1000]
        self.assertIn("higher limit", self.run_tool(*command, "--checkpoint", "vast").stderr)
        rows = [self.lines(*command, "--size", 4, "--checkpoint", "work")[0] for _ in range(20)]
        self.assertEqual((rows[0][-1], rows[-1][-4:]), ("?", "loss"))

    def test_a_false_outcome_of_another_solver_is_refused(self):
        golden = (ROOT / "tests" / "golden" / "v1-amazons.checkpoint").read_bytes()
        (self.folder / "work").write_bytes(with_results_turned(golden, only_last=True))
        result = self.run_tool("amazons", *HARD, "--checkpoint", "work", code=3)
        self.assertIn("work: not to be trusted", result.stderr)

    def test_the_golden_checkpoint_has_its_result(self):
        shutil.copy(ROOT / "tests" / "golden" / "v1-amazons.checkpoint", self.folder / "work")
        self.assertEqual(self.lines("amazons", *HARD, "--checkpoint", "work"), ["1 loss"])


class Rectangles(ToolTest):
    def test_a_match_is_played_saved_and_read(self):
        engine = f"'{os.environ['FOURFOLD_BIN']}/amazons' gtp --threads 1 --nodes 200"
        self.run_tool("amazons", "match", "--size", "5x7", "--games", 1, "--grace", PATIENCE,
                      "--first", engine, "--second", engine, "--sgf", "games")
        game, = (self.folder / "games").glob("*.sgf")
        self.assertIn("SZ[5:7]", game.read_text())
        self.assertRegex(self.lines("amazons", "solve", game)[0], r"^(.{5}/){6}.{5}:\w+ loss$")
        self.assertEqual(self.lines("amazons", "perft", 1, "--size", "5x6"), ["410"])


class Threads(ToolTest):
    def test_bound_threads_still_use_all_cores(self):
        if len(os.sched_getaffinity(0)) < 2:
            self.skipTest("one core")
        process = self.start("amazons", "analyze", "-p", "start", "--threads", 2, "--time", 600,
                             env={**os.environ, "OMP_PROC_BIND": "true"}, stderr=subprocess.PIPE)
        process.stderr.readline()
        cores = set().union(*(os.sched_getaffinity(int(task.name))
                              for task in Path(f"/proc/{process.pid}/task").iterdir()))
        self.assertEqual(cores, os.sched_getaffinity(0))
