"""A check that cannot fail is no check."""

import os
import subprocess
import sys

from tools import ROOT, ToolTest


class Runner(ToolTest):
    def exit_code(self, pattern, **variables):
        return subprocess.run(
            [sys.executable, "-B", ROOT / "tests" / "run_unittests.py", ROOT / "tests" / "cli",
             pattern], env={**os.environ, **variables}, capture_output=True).returncode

    def test_missing_mpi_is_a_skip_unless_it_is_required(self):
        for required, code in (("", 77), ("1", 1)):
            self.assertEqual(self.exit_code("test_cluster.py", FOURFOLD_HAS_MPI="FALSE",
                                            FOURFOLD_REQUIRE_MPI=required), code)

    def test_finding_no_test_is_a_failure(self):
        self.assertEqual(self.exit_code("tools.py"), 1)
