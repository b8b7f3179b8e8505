"""What all the tools have in common."""

import os
import re
import subprocess

from tools import ToolTest

LATE = "2252576253462244111563365343671351441"

UNSET = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"}


class Values(ToolTest):
    def test_sizes_are_decimal_and_may_have_a_fraction(self):
        for size, meant in (("1000.5T", "1000.5"), ("0900TiB", "900.0"), ("1024000gb", "1000.0")):
            result = self.run_tool("solve", "-p", LATE, "--memory", size, code=3)
            self.assertIn(f"--memory asks for {meant} TiB", result.stderr)
        for size in ("", "G", "-1", "0", "1X", "1e3M", "0x10M", "1.2.3G", "99999999999T"):
            result = self.run_tool("solve", "-p", LATE, "--memory", size, code=2)
            self.assertIn("is not a size", result.stderr)


class RepeatedFlags(ToolTest):
    def test_the_last_value_wins_with_a_note(self):
        for tool, *arguments in (["solve", "-p", LATE], ["verify", self.write("p", f"{LATE} -1\n")],
                                 ["bookgen", "--board", "4x4", "--ply", 1, "-o", "book"],
                                 ["amazons", "perft", 1]):
            with self.subTest(tool):
                result = self.run_tool(tool, *arguments, "--threads", 2, "--threads=1")
                self.assertIn(f"{tool}: --threads is given 2 times; only the last, '1', counts\n",
                              result.stderr)
        result = self.run_tool("amazons", "perft", 1, "--size", 4, "--size", 10)
        self.assertEqual(result.stdout, "2176\n")
        self.assertIn("--size is given 2 times", result.stderr)

    def test_every_value_of_a_repeatable_flag_counts(self):
        result = self.run_tool("solve", "-p", LATE, "-p", LATE[:-1])
        self.assertEqual((len(result.stdout.splitlines()), result.stderr), (2, ""))


class Completions(ToolTest):
    def complete(self, *words):
        script = self.run_tool(words[0], "--describe", "bash").stdout + f"""
            COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _{words[0]}_complete
            echo ${{COMPREPLY[*]}}"""
        return subprocess.run(["bash", "-c", script, "bash", *words], capture_output=True,
                              text=True, check=True).stdout.split()

    def test_bash_completes_commands_flags_and_choices(self):
        self.assertEqual(self.complete("solve", "--we"), ["--weak"])
        self.assertEqual(self.complete("solve", "--format", "j"), ["jsonl"])
        self.assertEqual(self.complete("solve", "-o", ""), [])
        self.assertEqual(self.complete("bookgen", "mer"), ["merge"])
        self.assertEqual(self.complete("bookgen", "sample", "--cou"), ["--count"])
        self.assertEqual(self.complete("bookgen", "merge", "--cou"), [])


class Surroundings(ToolTest):
    BOOK = ["bookgen", "--board", "4x4", "--ply", 3, "-o"]

    def closing(self, *streams):
        return {"preexec_fn": lambda: [os.close(stream) for stream in streams]}

    def test_no_file_takes_the_place_of_a_closed_stream(self):
        solve = ["solve", self.write("positions", f"{LATE}\n9\n{LATE}\n"), "-o"]
        for command, code in ((self.BOOK, 0), (solve, 2)):
            self.run_tool(*command, "expected", code=code)
            for streams in ([0], [1], [2], [0, 1, 2]):
                with self.subTest(command[0], closed=streams):
                    self.run_tool(*command, "found", code=code, **self.closing(*streams))
                    self.assertEqual(self.read("found"), self.read("expected"))

    def test_using_a_closed_stream_is_an_error(self):
        self.assertIn("<stdin>: cannot", self.run_tool("solve", code=3, **self.closing(0)).stderr)
        self.assertIn("<stdout>: cannot",
                      self.run_tool("solve", "-p", LATE, code=3, **self.closing(1)).stderr)

    def test_no_tool_writes_over_what_it_reads(self):
        self.run_tool(*self.BOOK, "in.partial")
        book = self.read("in.partial")
        os.link(self.folder / "in.partial", self.folder / "link")
        for command in (["bookgen", "dump", "link", "-o"], ["bookgen", "merge", "link", "-o"],
                        ["bookgen", "convert", "link", "--to", "csv", "-o"],
                        [*self.BOOK[:-1], "-b", "link", "-o"],
                        [*self.BOOK[:-1], "--from", "link", "-o"],
                        ["solve", "--board", "4x4", "-b", "link", "-p", 1, "-o"],
                        ["verify", "link", "--failures"], ["verify", "--proof", "link", "--junit"],
                        ["verify", "--book", "link", "--journal"]):
            for output in ("in.partial", "in"):
                self.assertIn("in.partial is both input and output",
                              self.run_tool(*command, output, code=2).stderr)
        for command in (["bookgen", "dump"], ["solve"], ["verify"], ["amazons", "analyze"]):
            with (self.folder / "in.partial").open("a") as sink:
                process = self.start(*command, "link", stdout=sink, stderr=subprocess.PIPE)
                self.assertIn("both input and output", process.communicate()[1])
        self.assertEqual(self.read("link"), book)

    def test_threads_come_from_the_flag_then_the_variable_then_the_cores(self):
        def threads(variable, *flags):
            result = self.run_tool(*self.BOOK, "book", "--dry-run", *flags,
                                   env=dict(UNSET, OMP_NUM_THREADS=variable) if variable else UNSET,
                                   preexec_fn=lambda: os.sched_setaffinity(0, one_core))
            return int(re.search(r"(\d+) thread", result.stdout)[1])

        one_core = {min(os.sched_getaffinity(0))}
        self.assertEqual([threads("3", "--threads", 2), threads("3"), threads(" 3, 2"), threads(""),
                          threads("many")], [2, 3, 3, 1, 1])

    def test_work_goes_on_with_a_warning_where_files_cannot_be_locked(self):
        self.write("flock.c", "#include <errno.h>\n"
                              "int flock(int file, int how) { errno = ENOSYS; return -1; }\n")
        subprocess.run(["cc", "-shared", "-fPIC", "flock.c", "-o", "flock.so"], cwd=self.folder,
                       check=True)
        without_locks = {**os.environ, "LD_PRELOAD": "./flock.so"}
        for command in (self.BOOK, ["solve", "-p", LATE, "-o"]):
            self.assertNotIn("locked", self.run_tool(*command, "expected").stderr)
            result = self.run_tool(*command, "found", env=without_locks)
            self.assertEqual(result.stderr.count("cannot be locked"), 1)
            self.assertEqual(self.read("found"), self.read("expected"))
            for name in ("found", "expected"):
                (self.folder / name).unlink()

    def test_tasks_of_srun_that_cannot_meet_need_shards(self):
        task = {**UNSET, "SLURM_STEP_NUM_TASKS": "2", "SLURM_GTIDS": "0,1",
                "SLURM_CPUS_ON_NODE": "2"}
        self.assertIn("has started 2 processes, but MPI sees only this one",
                      self.run_tool(*self.BOOK, "book", env=task, code=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.run_tool(*self.BOOK, "part", "--shard", "1/2", env=task)
        self.assertIn(" 1 thread", self.run_tool(*self.BOOK, "book", "--dry-run", env=task).stdout)
