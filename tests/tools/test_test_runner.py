"""A check that cannot fail is no check."""

import os
import subprocess
import sys

from tools import ROOT, ToolTest


class Runner(ToolTest):
    def exit_code(self, pattern, folder=ROOT / "tests" / "tools", **variables):
        return subprocess.run(
            [sys.executable, "-B", ROOT / "tests" / "run_unittests.py", folder, pattern],
            env={**os.environ, **variables}, capture_output=True).returncode

    def test_missing_mpi_is_a_skip_unless_it_is_required(self):
        for required, code in (("", 77), ("1", 1)):
            self.assertEqual(self.exit_code("test_cluster.py", FOURFOLD_HAS_MPI="FALSE",
                                            FOURFOLD_REQUIRE_MPI=required), code)

    def test_one_skip_among_passes_is_a_skip(self):
        self.write("test_some.py", "import unittest\nclass Some(unittest.TestCase):\n"
                   "  def test_a(self): pass\n  def test_b(self): self.skipTest('')\n")
        self.assertEqual(self.exit_code("test_some.py", self.folder), 77)

    def test_a_reference_folder_without_its_data_is_a_failure(self):
        self.assertEqual(self.exit_code("test_reference_data.py",
                                        FOURFOLD_REFERENCE=str(self.folder)), 1)

    def test_finding_no_test_is_a_failure(self):
        self.assertEqual(self.exit_code("tools.py"), 1)
