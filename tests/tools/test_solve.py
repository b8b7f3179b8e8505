import csv
import gzip
import io
import json
import os
import pty
import re
import signal
import subprocess
import threading
import time
import zipfile

from tools import BIN, PATIENCE, ROOT, ToolTest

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

    def test_a_run_with_no_result_leaves_the_output_as_it_was(self):
        (self.folder / "folder").mkdir()
        (self.folder / "cut.gz").write_bytes(gzip.compress(b"44\n")[:11])
        for source, code in (("folder", 3), ("absent", 3), ("cut.gz", 3),
                             (self.write("bad.txt", "9\n"), 2)):
            for output_format in ("text", "csv"):
                self.run_tool("solve", source, "--format", output_format, "-o",
                              self.write("keep.txt", "earlier\n"), code=code)
                self.assertEqual(self.read("keep.txt"), b"earlier\n")
        self.run_tool("solve", "bad.txt", self.write("in.txt", WIN), "-o", "keep.txt", code=2)
        self.assertRegex(self.read("keep.txt"), b"^# line 1: .*\n3344 18\n$")
        self.run_tool("solve", self.write("empty.txt", ""), "-o", "keep.txt")
        self.assertEqual(self.read("keep.txt"), b"")

    def test_an_input_under_another_name_is_no_output(self):
        path = self.folder / self.write("in.txt", WIN)
        os.link(path, self.folder / "hard")
        os.symlink(path, self.folder / "soft")
        for name in ("./in.txt", "hard", "soft"):
            self.assertIn("both input and output",
                          self.run_tool("solve", "in.txt", "-o", name, code=2).stderr)
        with path.open("r") as source, path.open("a") as sink:
            for process in (self.start("solve", "-o", path, stdin=source, stderr=subprocess.PIPE),
                            self.start("solve", path, stdout=sink, stderr=subprocess.PIPE)):
                self.assertEqual(process.wait(PATIENCE), 2)
        self.assertEqual(self.read("in.txt"), b"3344")

    def test_a_closed_pipe_ends_it_quietly(self):
        process = self.start("solve", self.write("in.txt", f"{WIN}\n" * 100000),
                             stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual([line for line in process.stderr if "solving: " not in line], [])

    def test_an_interrupted_run_says_what_it_saved_and_nothing_else(self):
        command = ["solve", "--board", "10x6", "-p", OVER, "-p", "9,9,0", "-p", "start"]
        for flags, saved in (([], []), (["-o", "out"], ["out; --resume goes on from there"])):
            process = self.start(*command, *flags, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            process.stderr.readline()
            self.assertTrue(not flags or self.wait_until_larger("out", 0, process))
            process.terminate()
            messages = process.communicate(timeout=PATIENCE)[1]
            self.assertEqual(re.findall("saved(?: in )?(.*)", messages), saved)
            self.assertIn("solve: interrupted\n", messages)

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
        self.assertRegex(self.run_tool("solve", "--compat", "pons", "--board", "5x4", "--fields",
                                       "position,score,nodes,micros", stdin="\n9\n2233\n",
                                       code=2).stdout, r"^ 0 \d+ \d+\n\n2233 7 \d+ \d+\n$")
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

    def test_resume_minds_every_flag_that_shapes_the_output(self):
        command = ["solve", self.write("in.txt", f"{WIN}\n{OVER}\n"), "-o", "out"]
        limit = ["--node-limit", 1000]
        for first, second in ((["--show"], []), (["--symbols", "0,2,1"], []),
                              ([], ["--layout", "kaggle"]), ([*limit, "--no-book"], limit)):
            self.run_tool(*command, *first)
            self.assertIn("flags have changed; leave out --resume",
                          self.run_tool(*command, *second, "--resume", code=2).stderr)
        self.run_tool(*command, "--no-book")
        self.run_tool(*command, "--resume", "--threads", 1)

    def test_resume_minds_the_length_of_a_line(self):
        command = ["solve", self.write("in.txt", "12\n"), "--board", "4x4", "-o", "out"]
        self.run_tool(*command, "--connect", 3)
        self.assertIn("flags have changed", self.run_tool(*command, "--resume", code=2).stderr)
        self.assertIn("resuming after 1 rows",
                      self.run_tool(*command, "--resume", "--connect", 3).stderr)

    def test_resume_accepts_a_note_of_each_version(self):
        command = ["solve", self.write("in.txt", f"{WIN}\n{OVER}\n"), "-o", "out", "--resume"]
        for version in (3, 2, 1):
            self.write(".out.resume", (ROOT / f"tests/golden/v{version}.resume").read_text())
            self.write("out", "3344 18\n12")
            self.assertIn("resuming after 1 rows", self.run_tool(*command).stderr)
            self.assertEqual(self.read("out").decode(), f"3344 18\n{OVER} -18\n")
        self.write("out", self.run_tool("solve", "-p", WIN, "--show").stdout)
        self.assertIn("flags have changed", self.run_tool(*command, code=2).stderr)


class Layouts(ToolTest):
    # After 3344 and after 33441, column by column from the bottom.
    COLUMNS = ["000000000000120000120000" + "0" * 18, "100000000000120000120000" + "0" * 18]

    def scores(self, *arguments, **options):
        return [line.split()[1] for line in self.lines("solve", *arguments, **options)]

    def test_the_layout_is_told_in_one_line_unless_it_is_plain(self):
        self.assertEqual(self.run_tool("solve", self.write("in.txt", WIN)).stderr, "")
        result = self.run_tool("solve", self.write("in.txt", "\n".join(self.COLUMNS)))
        self.assertEqual(result.stderr, "solve: in.txt: read as lines, with boards by columns from "
                                        "the bottom, '1' first and '2' second\n")
        self.assertEqual(result.stdout.split()[1::2], self.scores("-p", WIN, "-p", WIN + "1"))

    def test_a_flag_is_never_second_guessed(self):
        self.write("in.txt", self.COLUMNS[0])
        self.assertEqual(self.scores("in.txt", "--layout", "bitbully"), ["18"])
        for flags in (["--layout", "pmlb"], ["--symbols", "0,2,1"],
                      ["--layout", "bitbully", "--symbols", "0,2,1"]):
            self.assertIn("| . . O O . . . |\n  1",
                          self.run_tool("solve", "--describe", "in.txt", *flags).stdout)
        self.assertIn("nothing under it",
                      self.run_tool("solve", "in.txt", "--cell-order", "rows-down", code=2).stderr)

    def test_each_doubt_names_the_flag_that_settles_it(self):
        for text, flag, code in (("4 4 5\n4 4 8\n", "--scores", 2),
                                 ("id,line\n1,44\n", "--column", 2),
                                 ("." * 31 + "wk" + "." * 5 + "kw..", "--symbols", 2),
                                 ('{"moves": "44", "rows": 7, "columns": 6}', "--board 6x7", 2)):
            self.assertIn(flag, self.run_tool("solve", self.write("in", text), code=code).stderr)

    def test_a_row_of_another_game_names_the_flag(self):
        command = ["solve", self.write("in.csv", "moves,inarow\n1122,3\n"), "--board", "4x4"]
        self.assertIn("; use --connect 3", self.run_tool(*command, code=2).stderr)
        self.assertEqual(self.lines(*command, "--connect", 3), ["1122 6"])

    def test_verify_refuses_a_score_that_it_cannot_read(self):
        self.write("in.csv", f"moves,score,mine\n{WIN},1.8e+01,18\n{WIN},(18),17\n")
        self.assertEqual(self.scores("in.csv"), ["18", "18"])
        self.assertIn("in.csv:3: score is '(18)'", self.run_tool("verify", "in.csv", code=2).stderr)
        self.run_tool("verify", "in.csv", "--score-column", "mine", code=1)
        self.run_tool("verify", "in.csv", "--score-column", "none")

    def test_the_arrays_of_an_archive_are_its_columns(self):
        def npy(shape, data):
            header = repr({"descr": "|i1", "fortran_order": False, "shape": shape}).encode()
            return b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header + bytes(data)
        for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            with zipfile.ZipFile(self.folder / "in.npz", "w", method) as archive:
                archive.writestr("to_play.npy", npy((2,), [1, 2]))
                archive.writestr("x.npy", npy((2, 7, 6), map(int, "".join(self.COLUMNS))))
            rows = [json.loads(line) for line in self.lines("solve", "in.npz", "--format", "jsonl")]
            self.assertEqual([(row["to_play"], str(row["score"])) for row in rows],
                             list(zip([1, 2], self.scores("-p", WIN, "-p", WIN + "1"))))
        with zipfile.ZipFile(self.folder / "in.xlsx", "w") as archive:
            archive.writestr("xl/workbook.xml", "")
        self.assertIn("save it as CSV", self.run_tool("solve", "in.xlsx", code=2).stderr)

    def test_many_columns_get_short_names(self):
        self.write("in.csv", "moves" + "," * 20000 + f"\n{WIN}" + ",a" * 20000 + "\n")
        names = self.lines("solve", "in.csv", "--format", "csv")[0].split(",")
        self.assertEqual(len(set(names)), 20003)
        self.assertLess(max(map(len, names)), 20)

    def test_a_long_zstd_window_is_read_within_the_memory(self):
        (self.folder / "in.zst").write_bytes(subprocess.run(
            ["zstd", "--long=28"], input=WIN.encode(), capture_output=True, check=True).stdout)
        self.assertEqual(self.scores("in.zst", "--memory", "256M"), ["18"])
        self.assertIn("--memory",
                      self.run_tool("solve", "in.zst", "--memory", "64M", code=3).stderr)
