"""How ranks that make a book meet: with shards, with other jobs, and under a foreign launcher."""

import os
import subprocess

import test_cluster
from tools import BIN, PATIENCE, ToolTest

JOB = "--board 5x4 --ply 6"


def setUpModule():
    test_cluster.setUpModule()


class Meeting(ToolTest):
    def launch(self, flags, code=0):
        """Two ranks, which the shell variable N numbers from 1."""
        variables = {**os.environ, **test_cluster.LOOPBACK}
        variables.pop("OMP_NUM_THREADS", None)
        result = subprocess.run(
            ["mpirun", "-n", "2", "--oversubscribe", "--bind-to", "none", "sh", "-c",
             f'N=$((OMPI_COMM_WORLD_RANK + 1)); exec "$0" {flags}', BIN / "bookgen"],
            cwd=self.folder, env=variables, stdin=subprocess.DEVNULL, capture_output=True,
            text=True, timeout=PATIENCE)
        self.assertEqual(result.returncode, code, result.stderr)
        return result.stderr

    def test_each_rank_writes_a_shard_of_its_own(self):
        self.launch(f"{JOB} --shard $N/2 -o part$N")
        self.run_tool("bookgen", "merge", "part1", "part2", "-o", "merged")
        self.run_tool("bookgen", *JOB.split(), "-o", "whole")
        self.assertEqual(self.read("merged"), self.read("whole"))

    def test_ranks_share_one_shard_and_the_cores(self):
        notes = self.launch(f"{JOB} --shard 1/2 -o shared")
        threads = int(notes.split("part 1/2; rank 0 has ")[1].split()[0])
        self.assertLessEqual(threads, max(len(os.sched_getaffinity(0)) // 2, 1))
        self.run_tool("bookgen", *JOB.split(), "--shard", "1/2", "-o", "alone")
        self.assertEqual(self.read("shared"), self.read("alone"))

    def test_all_ranks_end_when_the_book_is_finished_already(self):
        self.run_tool("bookgen", *JOB.split(), "-o", "book")
        self.assertIn("finished already", self.launch(f"{JOB} -o book"))

    def test_ranks_with_different_jobs_are_refused(self):
        self.assertIn("rank 1 has another job", self.launch(f"{JOB} --from $N -o book", code=2))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_launcher_of_another_library_is_refused(self):
        foreign = {**os.environ, **test_cluster.LOOPBACK, "PMI_SIZE": "4", "PMI_RANK": "2",
                   "OMPI_MCA_ess_singleton_isolated": "1"}
        result = self.run_tool("bookgen", *JOB.split(), "-o", "book", env=foreign, code=2)
        self.assertIn("the launcher is not that of the MPI library", result.stderr)
        self.run_tool("bookgen", *JOB.split(), "--shard", "3/4", "-o", "part", env=foreign)
