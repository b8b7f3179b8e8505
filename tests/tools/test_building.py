"""What a user is told while the project is set up and built."""

import os
import subprocess

from tools import ROOT, ToolTest


class Building(ToolTest):
    def run_command(self, *command, **options):
        return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                              **options)

    def test_the_package_manager_is_heard_only_if_it_fails(self):
        for code in (0, 1):
            for name, script in (("apt-get", f"echo chatter; exit {code}"), ("id", "echo 0"),
                                 ("dpkg-query", "exit 1")):
                (self.folder / self.write(name, f"#!/bin/sh\n{script}\n")).chmod(0o755)
            said = self.run_command(ROOT / "scripts" / "require-packages", "test",
                                    env={"PATH": f"{self.folder}:{os.environ['PATH']}"}).stdout
            self.assertIn("Installing missing packages: catch2", said)
            self.assertEqual("chatter" in said, code != 0)

    def test_a_part_that_is_left_out_is_named_with_the_reason(self):
        said = self.run_command("cmake", "-S", ROOT, "-B", self.folder, "-DFOURFOLD_MPI=OFF",
                                "-DFOURFOLD_BOOST_FOLDER=").stdout
        reason = "the server, since the headers of Boost were not found"
        self.assertIn("MPI, since FOURFOLD_MPI is off", said)
        self.assertIn(reason, said)
        serving = self.run_command("cmake", "--build", self.folder, "--target", "server")
        self.assertNotEqual(serving.returncode, 0)
        self.assertIn(reason, serving.stdout)
