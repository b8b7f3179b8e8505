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
    return shlex.join(map(str, [sys.executable, "-E", ROOT / "tests" / "cli" / "faulty_engine.py",
                                BIN / "solve", *fault]))


class Engines(ToolTest):
    def failures(self, command, *flags, text=f"{WON}\n{LOST}\n{DRAWN}\n", code=1):
        rows = [json.loads(line) for line in self.lines(
            "verify", "--engine", command, "--format", "jsonl", *flags, stdin=text, code=code)]
        self.assertEqual(rows[-1]["passed"] + rows[-1]["failed"], text.count("\n"))
        return {row["position"]: row for row in rows if row.get("result") == "failed"}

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

    def test_a_breakdown_is_named_and_the_run_goes_on(self):
        for fault, words in (("crash", "signal 9"), ("garbage", "\\x1b[2J<thinking>"),
                             ("missing", "wrote no line"), ("hang", "no answer in 8 s")):
            with self.subTest(fault):
                failed = self.failures(engine(fault, LOST), "--threads", 1, "--timeout", 8)
                self.assertEqual(list(failed), [LOST])
                self.assertEqual(failed[LOST]["kind"], fault)
                self.assertIn(words, failed[LOST]["message"])

    def test_an_endless_line_is_garbage(self):
        self.assertEqual(self.failures("cat /dev/zero")[WON]["kind"], "garbage")

    def test_a_command_that_cannot_be_run_is_wrong_usage(self):
        result = self.run_tool("verify", "-p", WON, "--engine", "./absent", code=2)
        self.assertIn("the engine cannot be run", result.stderr)

    def test_a_wrong_score_is_narrowed_down_and_can_be_reproduced(self):
        deepest = WON + "254"
        lines = self.lines("verify", "-p", WON, "--engine", engine("wrong-until", deepest), code=1)
        self.assertRegex(lines[1], f"^    narrowed to {deepest}: engine -?\\d+, ours -?\\d+$")
        self.assertEqual(sum(line.count("X") + line.count("O") for line in lines[2:8]), 18)
        again = subprocess.run(lines[9].split("reproduce: ")[1], shell=True, text=True,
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
