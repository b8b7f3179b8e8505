import json
import shlex
import subprocess
import sys
from xml.etree import ElementTree

from tools import BIN, PATIENCE, ROOT, ToolTest

WON = "643327312573761"  # Scores 4.
LOST = "414662471352642"  # Scores -3.
DRAWN = "437537224444563"


def engine(*fault):
    return shlex.join(map(str, [sys.executable, "-E", ROOT / "tests" / "tools" / "faulty_engine.py",
                                BIN / "solve", *fault]))


SOUND = shlex.join([str(BIN / "solve"), "--compat", "pons", "--no-book", "--threads", "1"])
THREE = f"{WON}\n{LOST}\n{DRAWN}\n"


class EngineTest(ToolTest):
    def rows(self, command, *flags, text=THREE, code=1):
        return [json.loads(line) for line in self.lines(
            "verify", "--engine", command, "--format", "jsonl", *flags, stdin=text, code=code)]

    def reproduce(self, row):
        again = subprocess.run(row["reproduce"], shell=True, text=True, cwd=self.folder,
                               capture_output=True, timeout=PATIENCE)
        self.assertEqual(again.returncode, 1, again.stderr)
        return again.stdout

    def failures(self, command, *flags, text=THREE, code=1):
        rows = self.rows(command, *flags, text=text, code=code)
        self.assertEqual(rows[-1]["passed"] + rows[-1]["failed"], text.count("\n"))
        return {row["position"]: row for row in rows if row.get("result") == "failed"}


class Faults(EngineTest):
    def test_a_sound_engine_passes(self):
        command = shlex.join([str(BIN / "solve"), "--compat", "pons", "--board", "5x4"])
        self.assertEqual(self.lines("verify", "--board", "5x4", "--engine", command, "--random", 50,
                                    "--all", "--threads", 3), ["50 passed, 0 failed"])
        board = "." * 15 + "xo..."
        self.assertEqual(
            self.lines("verify", "--board", "5x4", "--engine", command,
                       stdin=f"start 0\n1212121 -7\n{board}\n"),
            ["expected score: skipped for 1 positions that have none",
             "engine: skipped for 1 positions that are over or have no move order",
             "2 passed, 0 failed"])

    def test_an_engine_that_never_flushes_is_still_checked(self):
        self.assertEqual(self.failures(engine("unflushed"), text=f"{WON}\n", code=0), {})

    def test_a_wrong_distance_fails_unless_only_outcomes_count(self):
        failed = self.failures(engine("distance"))
        self.assertEqual(failed[WON]["message"], "score: engine 3, ours 4")
        self.assertEqual((failed[WON]["expected"], failed[WON]["actual"]), (4, 3))
        self.assertEqual(failed[LOST]["kind"], "children")
        self.assertEqual(self.failures(engine("distance"), "--weak", code=0), {})

    def test_a_wrong_sign_fails_even_then(self):
        failed = self.failures(engine("sign"), "--weak")
        self.assertEqual(failed[LOST]["message"], "score: engine 1, ours -1")

    def test_a_fault_on_one_side_shows_in_the_mirror(self):
        failed = self.failures(engine("one-sided"))
        self.assertEqual(failed[LOST]["kind"], "mirror")
        self.assertTrue(failed[LOST]["witness"].startswith("474226417536246"))

    def test_a_fault_in_one_child_is_found_from_its_parent(self):
        failed = self.failures(engine("wrong-at", LOST + "3"))
        self.assertEqual([(row["kind"], row["witness"]) for row in failed.values()],
                         [("children", LOST + "3")])

    def test_a_wrong_expected_score_is_not_blamed_on_the_engine(self):
        failed = self.failures(engine("none"), text=f"{WON} 5\n")
        self.assertEqual(failed[WON]["message"], "score: expected 5, engine 4, ours 4")
        self.assertNotIn("narrowing", failed[WON])
        self.assertIn("expected 5", self.reproduce(failed[WON]))

    def test_a_breakdown_is_named_and_the_run_goes_on(self):
        for fault, words in (("crash", "signal 9"), ("garbage", "\\x1b[2J<thinking>"),
                             ("missing", "wrote no line"), ("hang", "no answer in 5 s")):
            with self.subTest(fault):
                failed = self.failures(engine(fault, LOST), "--threads", 1, "--timeout", 5)
                self.assertEqual(list(failed), [LOST])
                self.assertEqual(failed[LOST]["kind"], fault)
                self.assertIn(words, failed[LOST]["message"])

    def test_an_endless_line_is_garbage(self):
        self.assertEqual(self.rows("cat /dev/zero")[0]["kind"], "garbage")
        self.assertEqual(self.rows("yes", text=f"{WON}\n")[0]["kind"], "garbage")

    def test_a_command_that_cannot_be_run_is_wrong_usage(self):
        result = self.run_tool("verify", "-p", WON, "--engine", "./absent", code=2)
        self.assertIn("the engine cannot be run", result.stderr)

    def test_a_wrong_score_is_narrowed_down_and_can_be_reproduced(self):
        deepest = WON + "254"
        lines = self.lines("verify", "-p", WON, "--engine", engine("wrong-until", deepest), code=1)
        self.assertRegex(lines[1], f"^    narrowed to {deepest}: engine -?\\d+, ours -?\\d+$")
        self.assertEqual(sum(line.count("X") + line.count("O") for line in lines[2:8]), 18)
        best = self.lines("solve", "-p", deepest, "--fields", "best")[0]
        self.assertEqual(lines[9], f"    X is to move, and the right move is column {best}")
        again = subprocess.run(lines[10].split("reproduce: ")[1], shell=True, text=True,
                               capture_output=True, timeout=PATIENCE)
        self.assertEqual(again.returncode, 1)
        self.assertIn(f"{deepest}: score: ", again.stdout)

    def test_junit_has_a_case_for_each_line(self):
        self.run_tool("verify", "--engine", engine("garbage", LOST), "--junit", "out.xml", code=1,
                      stdin=f"{WON} 4\n{LOST} -3\n9<&\uffff\n1212121 -18\n")
        suite = ElementTree.fromstring(self.read("out.xml"))[0]
        self.assertEqual([[child.tag for child in case] for case in suite],
                         [[], ["failure"], ["error"], ["skipped"], ["skipped"]])
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors", "skipped")],
                         ["5", "1", "1", "2"])
        self.assertEqual(suite[1][0].get("type"), "garbage")
        self.assertIn("reproduce: ", suite[1][0].text)

    def test_a_crash_shows_the_last_words_of_the_engine_and_not_of_the_shell(self):
        for shell, words in (("sh", "echo first; echo last words"), ("sh", "printf 'last words'"),
                             ("bash", "echo last words")):
            self.write("crash", f"read moves; ({words}) >&2; kill -ABRT $$\n")
            lines = self.lines("verify", "-p", WON, "--junit", "out.xml", "--engine",
                               f"ulimit -c 0; {shell} -c 'sh crash; exit'", code=1)
            self.assertRegex(lines[0], r"signal 6 \(Aborted\): last words$")
            self.assertIn(b"last words", self.read("out.xml"))

    def test_a_fault_that_depends_on_earlier_positions_is_saved_with_the_one_that_matters(self):
        others = self.lines("bookgen", "sample", "--count", 12, "--plies", "26..30")
        text = "\n".join([*others[:5], WON, *others[5:], LOST, ""])
        row = self.failures(engine("stale", WON, LOST), "--threads", 1, text=text)[LOST]
        self.assertIn("only after earlier positions", row["message"])
        [saved] = self.folder.glob("sequence-*.txt")
        self.assertEqual(saved.read_text().split(), [WON, LOST])
        self.assertIn(f"{LOST}: score: engine -20, ours -3", self.reproduce(row))

    def test_a_fault_in_a_child_that_depends_on_its_parent_is_reproduced_by_the_parent(self):
        row = self.failures(engine("stale", WON, WON + "2"), text=f"{WON}\n")[WON]
        self.assertEqual(row["witness"], WON)
        self.reproduce(row)

    def test_a_fault_that_never_comes_back_gets_no_command(self):
        once = f"if mkdir used 2>/dev/null; then {engine('wrong-at', LOST)}; else {SOUND}; fi"
        row = self.failures(once, "--threads", 1)[LOST]
        self.assertIn("did not fail again", row["message"])
        self.assertNotIn("reproduce", row)


class Answers(EngineTest):
    def note(self, command, *flags, code=1):
        return self.run_tool("verify", "--engine", command, *flags, stdin=THREE, code=code).stderr

    def test_other_lines_are_passed_over_and_shown_on_a_failure(self):
        chatty = " | sed -u 's/^/info depth 3\\n\\n1 2 3 4 5 6 7\\n/'"
        self.assertEqual(self.failures(f"echo Mine 1.0; {SOUND}{chatty}", code=0), {})
        banner = "echo Mine 1.0; " + engine("wrong-at", WON)
        self.assertEqual(self.failures(banner)[WON]["engine_output"], ["Mine 1.0"])
        self.assertIn("    the engine also printed: Mine 1.0",
                      self.lines("verify", "-p", WON, "--engine", banner, "--junit", "x", code=1))
        self.assertIn(b"also printed: Mine 1.0", self.read("x"))

    def test_a_score_may_stand_alone_even_after_an_echo(self):
        for edit in ("s/.* //", r"s/ /\n/"):
            self.assertEqual(self.failures(f"{SOUND} | sed -u '{edit}'", code=0), {})

    def test_words_are_outcomes(self):
        self.assertIn("--weak", self.note(engine("words"), code=0))
        self.assertEqual(self.note(engine("words") + " | sed -u 's/.* //'", "--weak", code=0), "")
        self.assertIn(WON, self.failures(engine("words") + " | sed -u s/win/draw/"))

    def test_answers_of_another_kind_are_recognised(self):
        self.assertRegex(self.note(engine("outcomes")), "look like outcomes; --weak")
        self.assertRegex(self.note("sed -u 's/.*/4/'"), "look like columns; --best-move")
        self.assertRegex(self.note("sed -u 's/$/ 1 2 -1 0 0 3 1/'"), "every column; .* -a")
        self.assertNotIn("look like", self.note(engine("distance")))

    def test_a_move_must_keep_the_score(self):
        # Only column 1 wins at once, and in the mirror image only column 7.
        self.assertEqual(
            self.failures("sed -u 's/^\\(.\\).*/\\1/'", "--best-move", text="121212\n", code=0), {})
        row = self.failures("sed -u 's/.*/1/'", "--best-move", text="121212\n")["121212"]
        self.assertEqual((row["kind"], row["expected"]), ("move", 18))
        self.assertIn("for 767676, engine plays 1", row["message"])
        self.reproduce(row)
        row = self.failures("sed -u 's/.*/8/'", "--best-move", text="121212\n")["121212"]
        self.assertIn("no legal move", row["message"])


class Runs(EngineTest):
    def test_every_engine_is_run(self):
        wrong = engine("wrong-at", WON)
        rows = self.rows(wrong, "--engine", SOUND)
        self.assertEqual([(row["engine"], row["result"]) for row in rows[:2]],
                         [(wrong, "failed"), (SOUND, "passed")])
        self.assertEqual((rows[-1]["passed"], rows[-1]["failed"]), (5, 1))
        self.assertNotIn(shlex.quote(SOUND), rows[0]["reproduce"])
        self.run_tool("verify", "-p", WON, "--engine", "", code=2)

    def test_it_stops_at_the_most_failures(self):
        rows = self.rows("sed -u 's/.*/-20/'", "--max-failures", 2, text=THREE * 5)
        self.assertEqual(rows[-1],
                         {"type": "total", "passed": 0, "failed": 2, "error": "stopped early"})

    def test_an_engine_that_never_answers_is_given_up(self):
        for command, failed in (("sleep 600", 1), ("false", 3)):
            result = self.run_tool("verify", "--engine", command, "--timeout", 0.5, "--threads", 1,
                                   stdin=THREE * 1000, code=1)
            self.assertIn("never answers", result.stderr)
            self.assertEqual(result.stdout.splitlines()[-1], f"0 passed, {failed} failed")
        rows = self.rows("false", "--engine", SOUND, "--threads", 1, text=THREE * 2)
        self.assertEqual((rows[-1]["passed"], rows[-1]["failed"]), (6, 3))

    def test_the_failures_are_input_for_the_next_run(self):
        self.write("weak.txt", f"# weak\n{LOST} -1\n")
        self.write("zero.txt", "532216201462650 4\n")  # WON, with columns from 0.
        self.rows(engine("sign"), "weak.txt", "zero.txt", "--failures", "failed")
        self.assertEqual(self.read("failed").decode(), f"{WON} 4\n# weak\n{LOST} -1\n")
        self.assertEqual(self.rows(SOUND, "failed", "--failures", "none", code=0)[-1]["passed"], 2)
        self.assertEqual(self.read("none"), b"")
        self.run_tool("verify", "failed", "--failures", "failed", code=2)
        self.run_tool("verify", "--zero-based", "--failures", "zero", stdin="3342 5\n", code=1)
        self.assertIn("expected 5, mtdf -2", self.run_tool("verify", "zero", code=1).stdout)

    def test_a_baseline_shows_what_has_changed(self):
        before = self.rows(engine("wrong-at", WON))
        self.write("before", "".join(json.dumps(row) + "\r\n" for row in before))
        now = engine("wrong-at", LOST)
        row = self.rows(now, "--baseline", "before")[-2]
        self.assertEqual([row[key] for key in ("newly_failing", "fixed", "still_failing", "timed")],
                         [[LOST], [WON], 0, 3])
        self.assertAlmostEqual(row["baseline_seconds"], sum(r["seconds"] for r in before[:3]), 5)
        lines = self.lines("verify", "--engine", now, "--baseline", "before", stdin=THREE, code=1)
        self.assertEqual(lines[-5:-2], [f"newly failing: {LOST}", f"fixed: {WON}",
                                        "baseline: 1 newly failing, 1 fixed, 0 still failing"])

    def test_only_new_failures_fail_from_the_first_run_on(self):
        def run(command, code):
            return self.run_tool("verify", "--engine", command, "--baseline", "last.jsonl",
                                 "--fail-on", "new", "-o", "this.jsonl", stdin=THREE, code=code)
        self.assertIn("no baseline last.jsonl yet", run(SOUND, 0).stderr)
        self.assertIn("2 passed, 1 failed", run(engine("wrong-at", WON), 1).stdout)
        (self.folder / "this.jsonl").rename(self.folder / "last.jsonl")
        self.assertIn("1 still failing", run(engine("wrong-at", WON), 0).stdout)
        self.assertIn(f"newly failing: {LOST}", run(engine("wrong-at", LOST), 1).stdout)
        report = self.read("this.jsonl")
        run("./absent", 2)
        self.assertEqual(self.read("this.jsonl"), report)
        for flags in (["--fail-on", "new"], ["--baseline", "last.jsonl", "-o", "last.jsonl"]):
            self.run_tool("verify", "-p", WON, *flags, code=2)

    def test_a_grade_may_have_a_highest_blunder_rate(self):
        # Of these, only the first is won by column 1.
        grade = ["verify", "--engine", "sed -u 's/.*/1/'", "--grade", "-p", 121212, "-p", 727272]
        self.assertIn("the best move, column 7, scores 18", self.run_tool(*grade).stdout)
        for rate, code in (("0.5", 0), ("50%", 0), ("49%", 1), ("0", 1), ("5", 2)):
            self.run_tool(*grade, "--max-blunder-rate", rate, code=code)

    def test_what_the_failures_have_in_common_is_told(self):
        late = self.run_tool("bookgen", "sample", "--count", 80, "--plies", "28..35").stdout
        for fault, words in (("odd-sign", ["odd plies", "negated"]),
                             ("no-draws", ["only in draws", "off by one, and too high"]),
                             ("diagonals", ["side to move wins", "a diagonal"])):
            common = self.rows(engine(fault), text=late)[-2]
            self.assertEqual(len(common["traits"]), len(words), common)
            for word, trait in zip(words, common["traits"]):
                self.assertIn(word, trait)

    def test_known_scores_share_their_error_but_not_what_all_positions_have(self):
        even = self.run_tool("bookgen", "sample", "--count", 40, "--plies", 26).stdout
        negated = "".join(f"{line.split()[0]} {-int(line.split()[1])}\n"
                          for line in self.lines("solve", stdin=even))
        lines = self.lines("verify", stdin=negated, code=1)
        self.assertRegex(lines[-3], r"^what the \d+ failures have in common")
        self.assertEqual(lines[-2], "    the score is always negated")

    def test_random_positions_include_openings_unless_the_engine_is_too_slow(self):
        quick = shlex.join([str(BIN / "solve"), "--compat", "pons", "--threads", "1"])
        for flags, openings in (([], 4), (["--no-book"], 0), (["--plies", "20..30"], 0)):
            rows = self.rows(quick, "--random", 20, *flags, code=0)
            self.assertEqual(sum(len(row["position"]) <= 12 for row in rows[:20]), openings)
        lines = self.lines("verify", "--engine", engine("slow-openings"), "--random", 10,
                           "--threads", 1)
        self.assertRegex("\n".join(lines), "^engine: skipped for 2 openings.*\n8 passed, 0 failed")

    def test_a_baseline_that_is_no_report_is_refused(self):
        self.write("text", "\n3 passed, 0 failed\n")
        refusal = self.run_tool("verify", "-p", WON, "--baseline", "text", code=2).stderr
        self.assertRegex(refusal, "text:2: .* --format jsonl")
