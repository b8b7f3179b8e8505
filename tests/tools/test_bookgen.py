import json
import random
import re
import resource
import signal
import subprocess
import time

from tools import PATIENCE, ToolTest

SMALL = ["--board", "5x4", "--ply", 6]
SLOW = ["--board", "6x5", "--from", 34, "--ply", 8, "--threads", 2]


def mirror(moves):
    return "".join(str(8 - int(move)) for move in moves)


class Books(ToolTest):
    def test_a_book_is_the_same_from_any_threads_and_equivalent_root(self):
        root = "44444435"
        for name, moves, threads in (("a", root, 1), ("b", mirror(root), 3), ("c", "35444444", 2)):
            self.run_tool("bookgen", "--from", moves, "--ply", 11, "-o", name, "--threads", threads)
        self.run_tool("bookgen", "--from", root, "--ply", 11, "-o", "again", "--threads", 3)
        self.assertEqual(self.read("a"), self.read("again"))
        # The headers differ, since each holds the root as it was given.
        sections = sum(map(int, re.findall(r"entries in (\d+) bytes",
                                           self.run_tool("bookgen", "info", "a").stdout)))
        self.assertEqual(self.read("a")[-sections:], self.read("b")[-sections:])
        self.assertEqual(self.read("a")[-sections:], self.read("c")[-sections:])

        dump = self.lines("bookgen", "dump", "a")
        both = dump + [f"{mirror(line.split()[0])} {line.split()[1]}" for line in dump]
        self.write("both.txt", "\n".join(both))
        result = self.run_tool("solve", "both.txt", "-b", "a", "--stats")
        self.assertEqual(result.stdout.splitlines(), both)
        self.assertIn("nodes: 0\n", result.stderr)
        self.assertEqual(self.lines("solve", "both.txt", "--no-book"), both)

    def test_dry_run_counts_and_writes_nothing(self):
        lines = self.lines("bookgen", "--board", "4x4", "--ply", 16, "--dry-run", "-o", "book")
        counts = [re.fullmatch(r"ply \d+: (\d+) positions, \d+ up to mirror", x) for x in lines]
        self.assertEqual(sum(int(count[1]) for count in counts if count), 161029)
        self.assertEqual([line.split(":")[0] for line in lines[17:]], ["time", "memory", "size"])
        self.assertRegex(lines[17], r"^time: about .*, all for listing")
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertEqual(self.lines("bookgen", "--board", "4x4", "--from", 1, "--ply", 2,
                                    "--dry-run")[1], "ply 2: 4 positions, 4 up to mirror")

    def test_info_dump_and_convert(self):
        self.run_tool("bookgen", *SMALL, "-w", "-o", "weak")
        self.assertIn("ply 0: 0 won, 1 drawn, 0 lost", self.run_tool("bookgen", "info",
                                                                     "weak").stdout)
        dump = self.run_tool("bookgen", "dump", "weak").stdout
        self.assertTrue(dump.startswith("# weak\nstart 0\n"))
        self.run_tool("verify", "--board", "5x4", stdin=dump)
        self.assertEqual(json.loads(self.lines("bookgen", "convert", "weak", "--to", "jsonl")[0]),
                         {"position": "start", "outcome": "draw"})
        self.run_tool("bookgen", "convert", "weak", "--to", "pons", "-o", "pons", code=2)

        self.run_tool("bookgen", *SMALL, "-o", "exact")
        self.assertIn("lost in conversion", self.run_tool(
            "bookgen", "convert", "exact", "--to", "pons", "-o", "pons").stderr)
        self.run_tool("bookgen", "convert", "pons", "--to", "fourfold", "-o", "back")
        self.assertEqual(self.lines("bookgen", "dump", "back"),
                         self.lines("bookgen", "dump", "exact"))
        self.run_tool("bookgen", "convert", "exact", "--to", "bitbully", "-o", "dat", code=2)

    def test_a_damaged_or_unsuitable_book_is_refused(self):
        self.run_tool("bookgen", *SMALL, "-o", "book")
        self.assertIn("for a 5x4 board", self.run_tool("solve", "-b", "book", "-p", 1,
                                                       code=2).stderr)
        (self.folder / "cut").write_bytes(self.read("book")[:-1])
        for command in (["solve", "--board", "5x4", "-p", 1, "-b"], ["bookgen", "info"],
                        ["bookgen", "dump"], ["verify", "--book"]):
            result = self.run_tool(*command, "cut", code=3)
            self.assertIn("cut: not a usable book", result.stderr)
            self.assertEqual(result.stdout, "")

    def test_shards_merge(self):
        self.run_tool("bookgen", *SMALL, "-o", "whole")
        for number in (1, 2):
            self.run_tool("bookgen", *SMALL, "--shard", f"{number}/2", "-o", f"part{number}")
        self.run_tool("bookgen", "merge", "part2", "part1", "-o", "merged")
        self.assertEqual(self.read("merged"), self.read("whole"))

    def test_a_seed_gives_the_same_sample_everywhere(self):
        self.assertEqual(self.lines("bookgen", "sample", "--count", 3, "--plies", "6..9",
                                    "--seed", 7), ["717116726", "533637772", "31112335"])
        self.run_tool("bookgen", "sample", "--count", 5, "--plies", 1, code=2)


class Crashes(ToolTest):
    def test_an_unwritable_output_is_reported_before_the_work(self):
        (self.folder / "folder").mkdir()
        for output in ("absent/book", "folder"):
            self.run_tool("bookgen", "--board", "10x6", "--ply", 2, "-o", output, code=3)

    def test_kills_at_random_moments_change_no_byte_and_redo_no_work(self):
        self.run_tool("bookgen", *SLOW, "-o", "expected")
        chance = random.Random(1)
        journal = self.folder / "book.journal"
        resumed = []
        for number in [signal.SIGINT, signal.SIGTERM] + [signal.SIGKILL] * 10:
            size = journal.stat().st_size if journal.exists() else 100
            process = self.start("bookgen", *SLOW, "-o", "book", stderr=subprocess.PIPE)
            if not self.wait_until_larger("book.journal", size, process):
                break
            time.sleep(chance.random() / 30)
            process.send_signal(number)
            errors = process.communicate(timeout=PATIENCE)[1]
            if not journal.exists():
                break
            self.assertEqual(process.returncode, -number if number == 9 else 128 + number)
            self.assertEqual(errors.count("saved"), 0 if number == 9 else 1)
            resumed += map(int, re.findall(r"resuming: (\d+)", errors))
        self.run_tool("bookgen", *SLOW, "-o", "book", "--memory", "3M")
        self.assertGreater(len(resumed), 1)
        self.assertEqual(resumed, sorted(set(resumed)))
        self.assertEqual(self.read("book"), self.read("expected"))
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["book", "expected"])

    def test_a_full_disk_spares_the_old_book(self):
        self.write("book", "old")
        self.run_tool("bookgen", *SMALL, "-o", "book", code=3,
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500)))
        self.assertEqual(self.read("book"), b"old")
        self.run_tool("bookgen", *SMALL, "-o", "book")
        self.run_tool("bookgen", *SMALL, "-o", "expected")
        self.assertEqual(self.read("book"), self.read("expected"))
