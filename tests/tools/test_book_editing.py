"""Books from several roots, and books that are joined, cut down, exported and used together."""

import random
import shutil
import subprocess

from tools import BIN, ROOT, ToolTest

BOARD = ["--board", "5x4"]


class BookTest(ToolTest):
    def make(self, name, ply, *flags):
        self.run_tool("bookgen", *BOARD, "--ply", ply, *flags, "-o", name, "--force")
        return self.read(name)

    def convert(self, *arguments):
        self.run_tool("bookgen", "convert", *arguments, "-o", "next")
        (self.folder / "next").replace(self.folder / "converted")
        return self.read("converted")

    def merge(self, *arguments):
        self.run_tool("bookgen", "merge", *arguments, "-o", "merged", "--force")
        return self.read("merged")


class Roots(BookTest):
    def test_a_dump_starts_each_line_with_the_root_as_given(self):
        for root in ("1232", "3212", "5434"):
            self.make("book", 7, "--from", root)
            dump = self.lines("bookgen", "dump", "book")
            self.assertEqual({line[:4] for line in dump}, {root})
            self.assertEqual(self.lines("solve", *BOARD, stdin="\n".join(dump)), dump)

    def test_roots_may_be_repeated_or_in_a_file(self):
        book = self.make("book", 7, "--from", 12, "--from", 334)
        self.write("roots.txt", "# Openings\r\n334\r\n12\r\n1232\r\n")
        self.assertEqual(self.make("listed", 7, "--from", "roots.txt"), book)
        self.run_tool("verify", "--book", "book", "--sample", "all")
        for number in (1, 2):
            self.make(f"part{number}", 7, "--from", "roots.txt", "--shard", f"{number}/2")
        self.assertEqual(self.merge("part1", "part2"), book)
        self.write("bad.txt", "12\n19\n")
        self.assertIn("bad.txt:2: ", self.run_tool("bookgen", *BOARD, "--ply", 7, "--from",
                                                   "bad.txt", "-o", "x", code=2).stderr)

    def test_the_golden_book_of_version_2_opens_whole(self):
        golden = ROOT / "tests" / "golden" / "v2.book"
        self.make("book", 7, "--from", 12, "--from", 334)
        self.assertEqual(self.lines("bookgen", "dump", golden),
                         self.lines("bookgen", "dump", "book"))


class Merging(BookTest):
    def test_books_merge_into_the_book_of_all_their_roots(self):
        self.make("a", 7, "--from", 12)
        self.make("b", 7, "--from", 334)
        self.assertEqual(self.merge("b", "a"), self.make("both", 7, "--from", 12, "--from", 334))
        whole = self.make("whole", 7)
        self.assertEqual(self.merge("a", "whole"), whole)

    def test_depths_may_differ(self):
        self.make("shallow", 4)
        self.make("deep", 8, "--from", 12)
        merged = self.merge("shallow", "deep")
        self.assertIn("root: start, to ply 4", self.lines("bookgen", "info", "merged"))
        self.assertEqual(self.run_tool("verify", "--book", "merged").stdout.count("sample: "), 2)
        self.convert("merged", "--to", "csv")
        self.assertEqual(self.convert("converted", *BOARD, "--to", "fourfold"), merged)

    def test_books_that_disagree_are_refused(self):
        self.make("right", 2)
        self.make("weak", 2, "--weak")
        self.run_tool("bookgen", "--board", "4x4", "--ply", 2, "-o", "small")
        # A book of one position, whose score is changed under right checksums.
        self.make("one", 2, "--from", 33)
        self.convert("one", "--to", "pons")
        pons = bytearray(self.read("converted"))
        pons[len(pons.rstrip(b"\0")) - 1] += 1
        (self.folder / "wrong").write_bytes(pons)
        for other, cause in (("wrong", "disagree: 33 scores"), ("weak", "--weak"),
                             ("small", "4x4 board")):
            result = self.run_tool("bookgen", "merge", "right", other, "-o", "merged", code=2)
            self.assertIn(cause, result.stderr)
            self.assertFalse((self.folder / "merged").exists())
        self.assertEqual(self.merge("right", "weak", "--weak"), self.read("weak"))
        self.assertIn("disagree", self.run_tool("solve", *BOARD, "-b", "right", "-b", "wrong",
                                                "-p", 33, code=3).stderr)


class Converting(BookTest):
    def test_a_book_cut_down_is_the_smaller_book(self):
        self.make("book", 7)
        self.assertEqual(self.convert("book", "--ply", 4), self.make("short", 4))
        self.assertEqual(self.convert("book", "--to", "fourfold", "--weak", "--ply", 5),
                         self.make("weak", 5, "--weak"))
        self.run_tool("bookgen", "convert", "book", "--ply", 8, "-o", "deeper", code=2)

    def test_exports_convert_back_to_the_same_book(self):
        for ply, flags in ((6, []), (6, ["--weak"]), (7, ["--from", 3212, "--from", 55]),
                           (20, ["--from", 13125313413])):
            book = self.make("book", ply, *flags)
            for form in ("csv", "jsonl"):
                self.convert("book", "--to", form)
                self.assertEqual(self.convert("converted", *BOARD, "--to", "fourfold"), book)
        rows = self.lines("bookgen", "dump", "book")
        random.Random(1).shuffle(rows)
        self.write("shuffled", "\n".join(rows))
        self.assertEqual(self.convert("shuffled", *BOARD, "--to", "fourfold"), book)

    def test_rows_that_are_wrong_or_of_another_board_are_refused(self):
        self.make("book", 5)
        rows = self.convert("book", "--to", "csv").decode()
        self.write("changed.csv", rows.replace("start,0", "start,1"))
        for name, board in (("changed.csv", "5x4"), ("converted", "5x5")):
            result = self.run_tool("bookgen", "convert", name, "--board", board, "--to",
                                   "fourfold", "-o", "back", code=2)
            self.assertIn("rules out", result.stderr)


class SeveralBooks(BookTest):
    def test_every_tool_uses_all_the_books(self):
        self.make("a", 7, "--from", 12)
        self.make("b", 7, "--from", 334)
        books = ["-b", "a", "-b", "b"]
        self.assertIn("nodes: 0\n", self.run_tool("solve", *BOARD, *books, "-p", 12, "-p", 334,
                                                  "--stats").stderr)
        report = self.run_tool("verify", *books).stdout
        self.assertIn("a: sample: ", report)
        self.assertIn("b: sample: ", report)
        notes = self.run_tool("bookgen", *BOARD, "--ply", 7, *books, "-o", "reused").stderr
        self.assertEqual(notes.count(" agrees with "), 2)
        self.assertEqual(self.read("reused"), self.make("fresh", 7))

    def test_bookgen_names_the_shipped_book_where_it_would_help(self):
        job = ["bookgen", "--from", 44444433333, "-o", "book", "--force", "--ply"]
        flags = self.run_tool(*job, 12).stderr.split("add ")[1].splitlines()[0].split()
        self.assertNotIn("shipped", self.run_tool(*job, 12, *flags).stderr)
        self.assertNotIn("shipped", self.run_tool(*job, 15).stderr)

    def test_an_installed_tool_takes_the_deepest_whole_and_exact_book(self):
        (self.folder / "bin").mkdir()
        (self.folder / "share" / "fourfold").mkdir(parents=True)
        shutil.copy(BIN / "solve", self.folder / "bin")
        for name, ply, flags in (("5x4", 2, []), ("5x4-10", 10, ["--weak"]), ("5x4-4", 4, []),
                                 ("5x4-3", 3, []), ("5x4-line", 9, ["--from", 11])):
            self.make(f"share/fourfold/{name}.book", ply, *flags)
        result = subprocess.run([self.folder / "bin" / "solve", *BOARD, "-p", "3323", "--stats"],
                                capture_output=True, text=True, check=True)
        self.assertIn("nodes: 0\n", result.stderr)
        self.assertEqual(result.stdout, self.run_tool("solve", *BOARD, "-p", 3323).stdout)
