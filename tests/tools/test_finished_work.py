"""No tool replaces finished work by something else, unless it is forced."""

import shutil

from tools import ROOT, ToolTest

BOARD = ["--board", "4x4"]
BOOK = ["bookgen", *BOARD, "--ply", 4]
STORED = [path for path in sorted((ROOT / "tests" / "golden").glob("v*"))
          if path.suffix != ".resume"]


class FinishedWork(ToolTest):
    def writers(self):
        """Each writes the file that is named after it."""
        self.run_tool(*BOOK, "-o", "source")
        self.run_tool(*BOOK, "--shard", "1/1", "-o", "part")
        return [[*BOOK, "-o"],
                [*BOOK, "--shard", "1/2", "-o"],
                ["bookgen", "merge", "part", "-o"],
                ["bookgen", "merge", "source", "-o"],
                ["bookgen", "convert", "source", "--to", "strategy", "-o"],
                ["bookgen", "dump", "source", "-o"],
                ["bookgen", "sample", "--count", 1, "-o"],
                ["solve", *BOARD, "-p", 1, "-o"],
                ["solve", *BOARD, "-p", 1, "--format", "npz", "-o"],
                ["solve", *BOARD, "-p", 1, "--checkpoint"],
                ["verify", *BOARD, "--prove", 1, "-o"],
                ["verify", *BOARD, "-p", 1, "-o"],
                ["verify", *BOARD, "-p", 1, "--junit"],
                ["verify", *BOARD, "-p", 1, "--failures"],
                ["amazons", "solve", "--size", "4x4", "-p", "start", "-o"]]

    def test_every_writer_spares_a_book_unless_forced(self):
        book = (ROOT / "tests" / "golden" / "v2.book").read_bytes()
        for writer in self.writers():
            with self.subTest(writer):
                (self.folder / "out").write_bytes(book)
                self.run_tool(*writer, "out", code=3 if "--checkpoint" in writer else 2)
                self.assertEqual(self.read("out"), book)
                self.run_tool(*writer, "out", "--force")
                self.assertNotEqual(self.read("out"), book)

    def test_every_kind_of_work_is_spared_under_any_name(self):
        self.run_tool(*BOOK, "-o", "book")
        self.run_tool("bookgen", "convert", "book", "--to", "pons", "-o", "pons")
        (self.folder / "link").symlink_to("out")
        for path in [*STORED, self.folder / "pons"]:
            shutil.copy(path, self.folder / "out")
            for writer in (BOOK, ["verify", *BOARD, "--prove", 1], ["solve", "-p", 1]):
                self.assertIn("--force", self.run_tool(*writer, "-o", "link", code=2).stderr)
            self.assertEqual(self.read("out"), path.read_bytes())

    def test_the_same_job_ends_at_once_and_refuses_damage(self):
        self.run_tool(*BOOK, "--shard", "1/1", "-o", "part")
        for job in (BOOK, [*BOOK, "--shard", "2/3"], ["bookgen", "merge", "part"],
                    ["verify", *BOARD, "--prove", 1]):
            with self.subTest(job):
                out = self.folder / "out"
                out.unlink(missing_ok=True)
                first = self.run_tool(*job, "-o", "out")
                whole, inode = self.read("out"), out.stat().st_ino
                again = self.run_tool(*job, "-o", "out")
                self.assertIn("already", again.stderr)
                self.assertEqual((again.stdout, out.stat().st_ino), (first.stdout, inode))
                out.write_bytes(whole[:-6] + bytes([whole[-6] ^ 1]) + whole[-5:])
                self.assertIn("--force", self.run_tool(*job, "-o", "out", code=3).stderr)

    def test_a_similar_job_is_another_job(self):
        self.run_tool(*BOOK, "-o", "book")
        self.run_tool(*BOOK, "--shard", "1/2", "-o", "part")
        for flags in (["--weak"], ["--from", 1], ["--shard", "1/1"], ["--ply", 3]):
            self.run_tool(*BOOK, *flags, "-o", "book", code=2)
        self.run_tool(*BOOK, "--shard", "2/2", "-o", "part", code=2)
        self.run_tool(*BOOK, "--from", 1, "-o", "left")
        self.run_tool(*BOOK, "--from", 4, "-o", "left", code=2)

    def test_a_conversion_or_a_merge_of_books_may_be_repeated(self):
        self.run_tool(*BOOK, "-o", "book")
        for name, job in (("merged", ["merge", "book"]), ("cut", ["convert", "book", "--ply", 2])):
            for _ in range(2):
                self.run_tool("bookgen", *job, "-o", name)
            self.run_tool("bookgen", *job, "--weak", "-o", name, code=2)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"book", "merged", "cut"})
