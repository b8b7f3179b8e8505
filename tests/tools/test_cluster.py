import os
import re
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from tools import BIN, PATIENCE, ToolTest

JOB = ["--board", "6x5", "--from", "34", "--ply", "8"]
LOOPBACK = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
            "OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,tcp", "OMPI_MCA_btl_tcp_if_include": "lo",
            "OMPI_MCA_oob_tcp_if_include": "lo", "OMPI_MCA_plm_rsh_agent": "false"}


def setUpModule():
    if os.environ.get("FOURFOLD_HAS_MPI") != "TRUE" or not shutil.which("mpirun"):
        if os.environ.get("FOURFOLD_REQUIRE_MPI"):
            raise AssertionError("MPI is required, and missing")
        raise unittest.SkipTest("built without MPI")


def ranks_of(launcher):
    return [int(pid) for task in Path(f"/proc/{launcher.pid}/task").iterdir()
            for pid in (task / "children").read_text().split()]


class Ranks(ToolTest):
    def launch(self, ranks, output="book"):
        process = subprocess.Popen(
            ["mpirun", "-n", str(ranks), "--oversubscribe", "--bind-to", "none", BIN / "bookgen",
             *JOB, "-o", output, "--threads", "2"], cwd=self.folder, text=True,
            env={**os.environ, **LOOPBACK}, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE)
        self.addCleanup(process.terminate)
        return process

    def test_ranks_share_the_work_and_one_may_die(self):
        self.run_tool("bookgen", *JOB, "-o", "expected")

        first = self.launch(2)
        self.assertTrue(self.wait_until_larger("book.journal", 200, first))
        os.kill(max(ranks_of(first)), signal.SIGKILL)
        first.communicate(timeout=PATIENCE)
        self.assertNotEqual(first.returncode, 0)

        second = self.launch(3)
        errors = second.communicate(timeout=PATIENCE)[1]
        self.assertEqual(second.returncode, 0, errors)
        self.assertEqual(self.read("book"), self.read("expected"))
        shares = [int(count) for count in re.findall(r"rank \d solved (\d+)", errors)]
        searched, resumed = re.search(r"(\d+) positions searched, (\d+) resumed", errors).groups()
        self.assertEqual((len(shares), sum(shares)), (3, int(searched)))
        self.assertNotIn(0, shares)
        self.assertNotEqual(resumed, "0")

    def test_a_failure_of_the_first_rank_ends_all(self):
        process = self.launch(2, "absent/book")
        self.assertIn("cannot write", process.communicate(timeout=PATIENCE)[1])
        self.assertEqual(process.returncode, 3)


class SolvingRanks(ToolTest):
    def launch(self, ranks, *command, **inherited):
        process = subprocess.Popen(
            ["mpirun", "-n", str(ranks), "--oversubscribe", "--bind-to", "none",
             *map(str, command)],
            cwd=self.folder, text=True, env={**os.environ, **LOOPBACK, **inherited},
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.terminate)
        return process

    def test_one_position_is_shared_and_a_rank_may_die(self):
        # The launcher takes a second or two to end the other rank, which must not finish by then.
        command = [BIN / "solve", "--board", "6x8", "-p", "start", "--threads", 1, "--checkpoint",
                   "work"]
        first = self.launch(2, *command)
        self.assertTrue(self.wait_until_larger("work", 200, first))
        os.kill(max(ranks_of(first)), signal.SIGKILL)
        self.assertEqual(first.communicate(timeout=PATIENCE)[0], "")

        second = self.launch(3, *command)
        output, errors = second.communicate(timeout=PATIENCE)
        self.assertEqual((output, second.returncode), ("start -1\n", 0), errors)
        self.assertRegex(errors, "(?s)continuing from work.*3 ranks")

    def test_a_file_keeps_its_order_and_its_refusals(self):
        sample = self.run_tool("bookgen", "sample", "--count", 300, "--plies", "14..30").stdout
        flags = [self.write("in", sample + "9\n"), "--fields", "position,moves,best,pv"]
        process = self.launch(3, BIN / "solve", *flags, "--threads", 1)
        output, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual((output, process.returncode),
                         (self.run_tool("solve", *flags, code=2).stdout, 2), errors)

    def test_a_rank_that_the_launcher_has_inherited_does_not_repeat_the_rows(self):
        for name in ("PMI_RANK", "PMIX_RANK"):
            process = self.launch(2, BIN / "solve", self.write("in", "4\n44\n"), **{name: "0"})
            output, errors = process.communicate(timeout=PATIENCE)
            self.assertEqual(output, "4 -1\n44 1\n", errors)

    def test_other_commands_and_children_of_ranks_work_alone(self):
        for command in ([BIN / "solve", "-p", 4, ":", "-n", 1, BIN / "solve", "-p", 44],
                        ["sh", "-c", f"'{BIN}/solve' -p 4; true", ":", "-n", 1, "echo", "44 1"]):
            output, errors = self.launch(1, *command).communicate(timeout=PATIENCE)
            self.assertEqual(sorted(output.splitlines()), ["4 -1", "44 1"], errors)
