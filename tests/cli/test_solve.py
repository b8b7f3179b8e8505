import csv
import gzip
import io
import json
import os
import pty
import signal
import subprocess
import threading
import time

from tools import BIN, PATIENCE, ToolTest

WIN = "3344"  # The mover wins with its second stone from here.
OVER = "1212121"


class Answers(ToolTest):
    def test_scores_come_in_input_order_on_any_threads(self):
        positions = self.lines("bookgen", "sample", "--count", 3000, "--plies", "16..40")
        self.write("in.txt", "\n".join(positions))
        one = self.lines("solve", "in.txt", "--threads", 1)
        self.assertEqual([line.split()[0] for line in one], positions)
        for flags in (["--threads", 5], ["--driver", "null-window"], ["--first-guess", -3],
                      ["--memory", "64K"]):
            self.assertEqual(self.lines("solve", "in.txt", *flags), one)
        self.assertEqual(self.lines("solve", "in.txt", "--shard", "2/3"), one[1::3])

    def test_fields(self):
        self.assertEqual(
            self.lines("solve", "-p", WIN, "-p", OVER, "--fields",
                       "position,score,outcome,plies_left,best,pv,lower,upper"),
            ["3344 18 win 3 5 542 18 18", "1212121 -18 loss 0 - - -18 -18"])
        self.assertEqual(self.lines("solve", "-w", "-p", WIN, "-p", OVER), ["3344 1", OVER + " -1"])

    def test_analysis_marks_columns_that_cannot_be_played(self):
        self.assertEqual(self.lines("solve", "-a", "-p", OVER), [OVER + " -1000" * 7])
        scores = self.lines("solve", "-a", "-p", "777777121212")[0].split()[1:]
        self.assertEqual((scores[0], scores[2], scores[6]), ("15", "-15", "-1000"))

    def test_limits_give_bounds_and_are_counted(self):
        for limit in (["--node-limit", 50], ["--time-limit", 0.01]):
            result = self.run_tool("solve", "--board", "10x6", "-p", "start", *limit)
            self.assertRegex(result.stdout, r"^start -\d+\.\.\d+\n$")
            self.assertIn("expired for 1 of 1", result.stderr)
        row = json.loads(self.lines("solve", "--no-book", "-p", 4, "--max-depth", 2, "--format",
                                    "jsonl")[0])
        self.assertIsNone(row["score"])
        self.assertIsInstance(row["estimate"], int)

    def test_stats(self):
        result = self.run_tool("solve", "--no-book", "-p", WIN, "--stats")
        self.assertRegex(result.stderr, r"positions: 1\nnodes: [1-9].*\nseconds: .*\ntable hits: ")

    def test_review_names_the_better_move(self):
        lines = self.lines("solve", "--board", "5x4", "--review", "2233114")
        self.assertIn("X has won", lines[-1])
        self.assertRegex(lines[-2], r"\?\? turns a (draw|win) into a loss; better was 4")

    def test_show_has_colour_only_on_a_terminal_that_allows_it(self):
        def on_terminal(**environment):
            ours, theirs = pty.openpty()
            subprocess.run([BIN / "solve", "--board", "5x4", "-p", "2233", "--show"], check=True,
                           stdout=theirs, env={**os.environ, "NO_COLOR": "", **environment})
            text = os.read(ours, 10000).decode()
            os.close(ours)
            os.close(theirs)
            return text
        self.assertIn("\x1b[", on_terminal())
        self.assertNotIn("\x1b[", on_terminal(NO_COLOR="1"))
        self.assertIn("X wins in 2 moves. Best move: 4.", on_terminal(NO_COLOR="1"))


class Troubles(ToolTest):
    def test_a_bad_line_keeps_its_place(self):
        result = self.run_tool("solve", self.write("in.txt", f"{WIN}\n4444444\n{OVER}\n"), code=2)
        self.assertEqual(result.stdout.splitlines(),
                         ["3344 18", "# line 2: move 7 goes into a full column", OVER + " -18"])
        self.assertEqual(result.stderr, "in.txt:2: move 7 goes into a full column\n")

    def test_a_missing_file_outranks_a_bad_line_and_stops_nothing(self):
        result = self.run_tool("solve", "absent", self.write("in.txt", f"9\n{WIN}\n"), code=3)
        self.assertIn("absent: cannot read", result.stderr)
        self.assertIn("3344 18", result.stdout)

    def test_wrong_usage(self):
        for flags in (["--threads", "-1"], ["--threads", "0"], ["--board", "3x3"], ["--nope"],
                      ["--memory", "lots"], ["--fields", "colour"], ["-w", "--fields", "pv"],
                      ["--resume"], ["--shard", "3/2"], ["-b", "x", "--no-book"]):
            result = self.run_tool("solve", "-p", WIN, *flags, code=2)
            self.assertEqual(result.stdout, "")

    def test_output_that_cannot_be_written(self):
        self.assertIn("No space", self.run_tool("solve", "-p", WIN, "-o", "/dev/full",
                                                code=3).stderr)
        self.run_tool("solve", self.write("in.txt", WIN), "-o", "in.txt", code=2)
        self.assertEqual(self.read("in.txt"), b"3344")

    def test_a_closed_pipe_ends_it_quietly(self):
        process = self.start("solve", self.write("in.txt", f"{WIN}\n" * 100000),
                             stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.stderr.read(), "")

    def test_a_signal_ends_a_long_search_and_keeps_what_was_done(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start("solve", "-q", "--board", "10x6", "-p", OVER, "-p", "start",
                                 stdout=subprocess.PIPE)
            self.assertEqual(process.stdout.readline(), OVER + " -27\n")
            process.send_signal(number)
            self.assertEqual(process.wait(PATIENCE), 128 + number)


class Streams(ToolTest):
    def converse(self, flags, exchanges):
        process = self.start("solve", *flags, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                             stderr=subprocess.DEVNULL)
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        for question, answer in exchanges:
            process.stdin.write(question)
            process.stdin.flush()
            self.assertEqual(process.stdout.readline(), answer)

    def test_a_pipe_is_answered_a_line_at_a_time(self):
        for threads in (1, 4):
            self.converse(["--threads", threads],
                          [(f"{WIN}\n", "3344 18\n"), (f"{OVER}\n# a comment\n", f"{OVER} -18\n"),
                           ("4444444\n33", "# line 4: move 7 goes into a full column\n"),
                           ("44\n", "3344 18\n")])

    def test_waiting_for_input_shows_no_progress(self):
        for tool in ("solve", "verify"):
            process = self.start(tool, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                 stderr=subprocess.PIPE)
            time.sleep(1.3)
            self.assertEqual(process.communicate(f"{OVER}\n", PATIENCE)[1], "")

    def test_pons_protocol(self):
        self.converse(["--compat", "pons", "--board", "5x4"],
                      [("\n", " 0\n"), (f"{OVER}\n2233\n", "2233 7\n")])
        result = self.run_tool("solve", "--compat", "pons", stdin=f"{OVER}\n", code=2)
        self.assertEqual(result.stderr, f'Line 1: Invalid move 7 "{OVER}"\n')

    def test_compressed_files_and_columns_from_zero(self):
        (self.folder / "in.gz").write_bytes(gzip.compress(b"2233\n0101010\n"))
        result = self.run_tool("solve", "in.gz")
        self.assertEqual(result.stdout, "2233 18\n0101010 -18\n")
        self.assertIn("counted from 0", result.stderr)
        self.assertIn("--zero-based", self.run_tool("solve", stdin="0101010\n", code=2).stderr)

    def test_other_columns_come_through_as_text(self):
        self.write("in.csv", f'id,moves,score,note\n7,{WIN},3,=1+1\n8,9,4,"a,\x1b"\n')
        rows = list(csv.reader(io.StringIO(
            self.run_tool("solve", "in.csv", "--format", "csv", code=2).stdout)))
        self.assertEqual(rows[:2], [["position", "score", "id", "input_score", "note", "error"],
                                    [WIN, "18", "7", "3", "'=1+1", ""]])
        self.assertEqual(rows[2][:5], ["9", "", "8", "4", "a,\\x1b"])
        self.assertIn("line 3: move 1 is column 9", rows[2][5])
        rows = [json.loads(line) for line in self.lines("solve", "in.csv", "--format", "jsonl",
                                                        code=2)]
        self.assertEqual(rows[0], {"position": WIN, "score": 18, "id": "7", "input_score": "3",
                                   "note": "=1+1"})
        self.assertEqual((rows[1]["score"], rows[1]["note"]), (None, "a,\x1b"))

    def test_resume_after_real_kills(self):
        self.write("in.txt", self.run_tool("bookgen", "sample", "--count", 1500, "--plies",
                                           "13..16").stdout)
        command = ["solve", "in.txt", "--format", "csv"]
        size = 0
        for _ in range(4):
            process = self.start(*command, "-q", "-o", "out", "--resume", "--threads", 1)
            self.assertTrue(self.wait_until_larger("out", size, process))
            process.kill()
            process.wait()
            size = len(self.read("out"))
        self.assertRegex(self.run_tool(*command, "-o", "out", "--resume").stderr, "resuming after")
        self.assertEqual(self.read("out").decode(), self.run_tool(*command).stdout)

    def test_a_terminal_is_told_what_is_awaited(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        process = self.start("solve", stdin=theirs, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.assertRegex(process.stderr.readline(), "waiting for positions.*4453")
        os.write(ours, f"{WIN}\n\x04".encode())
        self.assertEqual(process.communicate(timeout=PATIENCE)[0], "3344 18\n")

    def test_resume_loses_and_doubles_nothing(self):
        self.write("in.csv", "moves,note\n" + "".join(
            f'{moves},"two\nlines"\n' for moves in [WIN, "9", OVER, "121212"]))
        for output_format in ("text", "csv", "jsonl"):
            command = ["solve", "in.csv", "--format", output_format, "-o", "out"]
            self.run_tool(*command, code=2)
            whole = self.read("out")
            for size in [*range(0, len(whole), 11), len(whole)]:
                (self.folder / "out").write_bytes(whole[:size])
                self.run_tool(*command, "--resume", code=2)
                self.assertEqual(self.read("out"), whole)
        self.assertIn("flags have changed",
                      self.run_tool(*command, "--resume", "-w", code=2).stderr)
        self.write("in.csv", f"moves,note\n{WIN},other\n")
        self.assertIn("input has changed", self.run_tool(*command, "--resume", code=2).stderr)
        self.assertEqual(self.read("out"), whole)
