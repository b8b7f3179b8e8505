"""Long solves: checkpoints and estimates. test_cluster.py has them under MPI."""

import re
import shutil
import signal
import subprocess
import zlib
from io import BytesIO

from second_checker import varint
from tools import PATIENCE, ROOT, ToolTest

JOB = ["--board", "6x6", "-p", "start", "--memory", "64M"]
SAVED = [*JOB, "--checkpoint", "work"]


def with_results_turned(checkpoint, only_last=False):
    """Each result says the opposite, under a right checksum."""
    data = bytearray(checkpoint[:-4])
    stream = BytesIO(data)
    stream.read(10)
    for _text in ("release", "job"):
        stream.read(varint(stream))
    *_, results = (varint(stream) for _ in range(3))
    for left in reversed(range(results)):
        stream.read(varint(stream) + 2)
        data[stream.tell() - 1] ^= not (only_last and left)
        varint(stream)
    return data + zlib.crc32(data).to_bytes(4, "little")


class Checkpoints(ToolTest):
    def nodes(self, *flags, threads=1):
        result = self.run_tool("solve", *flags, "--threads", threads, "--stats")
        return result.stdout, int(re.search(r"nodes: (\d+)", result.stderr)[1])

    def test_runs_cut_short_by_a_limit_add_up(self):
        line, whole = self.nodes(*JOB)
        self.assertEqual(line, "start -1\n")
        lines = [self.nodes(*SAVED, "--node-limit", whole // 4)[0] for _ in range(8)]
        self.assertIn("..", lines[0])
        self.assertEqual(lines[-1], line)
        self.assertEqual(self.nodes(*SAVED, threads=2), (line, 0))

    def test_a_kill_and_a_signal_leave_work_to_continue_on_other_threads(self):
        hard = ["--board", "8x5", "-p", "start", "--no-book", "--checkpoint", "work"]
        for number, threads in ((signal.SIGKILL, 1), (signal.SIGTERM, 3)):
            size = len(self.read("work")) if number == signal.SIGTERM else 0
            process = self.start("solve", *hard, "--threads", threads, stderr=subprocess.PIPE)
            self.assertTrue(self.wait_until_larger("work", size, process))
            process.send_signal(number)
            errors = process.communicate(timeout=PATIENCE)[1]
        self.assertRegex(errors, "(?s)continuing from work.*saved in work")

    def test_another_job_and_damage_are_refused_and_left_alone(self):
        self.run_tool("solve", *SAVED, "--node-limit", 100_000)
        saved = self.read("work")
        for flags in (["--weak"], ["-p", 1], ["--zero-based"], ["--connect", 5]):
            self.assertIn("another job", self.run_tool("solve", *SAVED, *flags, code=2).stderr)
        self.assertIn("both", self.run_tool("solve", *SAVED, "-o", "work", code=2).stderr)
        self.assertEqual(self.read("work"), saved)
        for damaged in (saved[:-1], saved[:60] + bytes([saved[60] ^ 1]) + saved[61:], b"notes\n"):
            (self.folder / "work").write_bytes(damaged)
            self.assertIn("not a usable checkpoint", self.run_tool("solve", *SAVED, code=3).stderr)
            self.assertEqual(self.files(), {"work": damaged})

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def test_the_golden_checkpoints_are_continued_and_checked_only_once(self):
        for name in ("v2.checkpoint", "v1.checkpoint"):
            shutil.copy(ROOT / "tests" / "golden" / name, self.folder / "work")
            result = self.run_tool("solve", *SAVED)
            self.assertEqual(result.stdout, "start -1\n")
            self.assertIn("continuing from work", result.stderr)
        self.assertRegex(result.stderr, r"another version of the solver, and agrees with \d\d")
        self.assertNotIn("another version", self.run_tool("solve", *SAVED).stderr)

    def test_false_results_of_another_solver_are_refused(self):
        golden = (ROOT / "tests" / "golden" / "v1.checkpoint").read_bytes()
        forged = with_results_turned(golden)
        (self.folder / "work").write_bytes(forged)
        result = self.run_tool("solve", *SAVED, code=3)
        self.assertIn("work: not to be trusted", result.stderr)
        self.assertEqual((result.stdout, self.files()), ("", {"work": forged}))

    def test_a_limit_too_low_for_any_progress_is_told(self):
        self.assertIn("higher limit", self.run_tool("solve", *SAVED, "--node-limit", 10).stderr)


class Estimates(ToolTest):
    def test_a_dry_run_tells_a_measurement_from_a_bound(self):
        easy, hard = self.lines("solve", "--dry-run", "--board", "9x7", "--threads", 1,
                                "-p", 4455, "-p", "start")
        self.assertRegex(easy, r"^4455: it took .* on one thread")
        self.assertRegex(hard, r"^start: at least .* on one thread, and \S+ nodes$")

    def test_the_model_of_many_cores_accounts_for_the_nodes_of_a_run(self):
        stats = self.run_tool("solve", *SAVED, "--threads", 1, "--stats").stderr
        model = subprocess.check_output(
            [ROOT / "bench" / "model_cores.py", self.folder / "work", "--board", "6x6"], text=True)
        nodes, chain = (int(text.replace(",", "")) for text in re.findall(r"[\d,]{5,}", model)[:2])
        self.assertAlmostEqual(nodes / int(re.search(r"nodes: (\d+)", stats)[1]), 1, delta=0.05)
        self.assertLess(chain, nodes)

    def test_progress_has_the_bounds_and_the_time_in_all(self):
        process = self.start("solve", "--board", "7x7", "-p", "start", "--memory", "512M",
                             "--no-book", "--threads", 1, stderr=subprocess.PIPE)
        line = next(line for line in process.stderr if "score" in line)
        self.assertRegex(line, r"score -?\d+\.\.-?\d+ after .*, of about .* in all")
