import itertools
import math
import zlib

from test_book_format import Fields
from tools import ROOT, ToolTest

GOLDEN = ROOT / "tests" / "golden"


class Symbols:
    """A block's bytes, read as docs/book-format.md says."""

    def __init__(self, block):
        self.block = Fields(block)
        self.state = self.block.number(4)

    def take(self, owners):
        share = self.state % 4096
        symbol = owners[share]
        self.state = owners.count(symbol) * (self.state >> 12) + share - owners.index(symbol)
        while self.state < 1 << 23:
            self.state = self.state << 8 | self.block.number(1)
        return symbol

    def bits(self, count):
        return sum(self.take([share >> max(12 - count + done, 0) for share in range(4096)]) << done
                   for done in range(0, count, 12))


def read_code(section):
    owners, symbol = [], 0
    for _ in range(section.varint()):
        symbol += section.varint()
        owners += [symbol] * section.varint()
    return owners


def rank_of(moves, width, height):
    columns = [[] for _ in range(width)]
    for ply, move in enumerate(moves):
        columns[int(move) - 1].append(ply % 2 == len(moves) % 2)
    facing = max(columns, columns[::-1], key=lambda way: ([len(column) for column in way[::-1]],
                                                          [column[::-1] for column in way[::-1]]))
    places = [place for place, is_own in enumerate(itertools.chain(*facing)) if is_own]
    heights = int("".join(str(len(column)) for column in facing), height + 1)
    return (heights * math.comb(len(moves), len(moves) // 2)
            + sum(math.comb(place, count) for count, place in enumerate(places, 1)))


class BooksByCost(ToolTest):
    def read_section(self, section, rank_bytes):
        codes = [read_code(section) for _ in range(12)]
        blocks = section.varint()
        self.assertTrue(section.is_sealed())
        index = [section.read(rank_bytes + 6) for _ in range(blocks + 1)]
        data = section.read()
        for line, after in zip(index, index[1:]):
            rank, start, count = (int.from_bytes(part, "little")
                                  for part in (line[:-6], line[-6:-2], line[-2:]))
            block = data[start:int.from_bytes(after[-6:-2], "little")]
            self.assertEqual(zlib.crc32(line + after + block[:-4]), Fields(block[-4:]).number(4))
            symbols, rank, score = Symbols(block), rank - 1, 0
            for _ in range(count):
                width, score = divmod(symbols.take(codes[max(-5, min(score, 5)) + 5]), 128)
                rank, score = rank + (1 << width) + symbols.bits(width), score - 64
                symbols.take(codes[11])
                yield rank, score

    def test_the_golden_book_reads_as_documented(self):
        book = Fields((GOLDEN / "v1-cost.book").read_bytes())
        self.assertEqual(book.read(10), bytes.fromhex("89 34 46 43 53 54 0D 0A 01 00"))
        self.assertEqual(list(book.read(9)), [5, 5, 1, 1, 0, 25, 0, 0, 0])
        self.assertEqual((book.varint(), book.number(1)), (300, 3))
        sections = [(book.varint(), book.varint()) for _ in range(26)]
        self.assertTrue(book.is_sealed())
        scores = {}
        for ply, (entries, size) in enumerate(sections):
            rank_bytes = ((6 ** 5 * math.comb(ply, ply // 2)).bit_length() + 7) // 8
            if entries:
                scores.update({(ply, rank): score for rank, score
                               in self.read_section(Fields(book.read(size)), rank_bytes)})
        dump = [line.replace("start", "").split(" ")
                for line in self.lines("bookgen", "dump", GOLDEN / "v1-cost.book")[1:]]
        self.assertEqual(scores, {(len(moves), rank_of(moves, 5, 5)): int(score)
                                  for moves, score in dump})

    def test_every_tool_takes_one(self):
        job = ["bookgen", "--board", "6x5", "--side", "first", "-w", "--cost", 2000]
        self.assertRegex(self.run_tool(*job, "--dry-run").stdout, r"entries: about \d+\ntime: ")
        self.run_tool(*job, "-o", "book")
        self.assertIn("finished already", self.run_tool(*job, "-o", "book").stderr)
        self.assertIn("is a book", self.run_tool(*job[:-1], 3000, "-o", "book", code=2).stderr)
        self.assertIn("side: the first player", self.lines("bookgen", "info", "book"))
        report = self.run_tool("verify", "--book", "book", "--certify", "--sample", 5).stdout
        self.assertIn("sample: 5 right, 0 wrong", report)
        play = ["solve", "--board", "6x5", "-b", "book", "-p", "start", "--play", "--node-limit", 9]
        [weak] = self.lines(*play, "-w")
        self.assertRegex(weak, r"start \d proven")
        self.assertEqual(self.lines(*play), [weak.replace("proven", "evaluated")])
        for command in (["convert", "book", "--to", "pons"], ["merge", "book", "book"]):
            self.assertIn("by cost", self.run_tool("bookgen", *command, "-o", "out", code=2).stderr)

    def test_one_is_cut_from_a_full_book_as_if_it_were_made_afresh(self):
        job = ["bookgen", "--board", "5x4", "--cost", 100, "--ply", 6]
        self.assertIn("deepest costly ply: 6", self.run_tool(*job, "--dry-run").stdout)
        self.run_tool(*job, "-o", "afresh")
        self.run_tool(*job, "-b", GOLDEN / "v1.book", "-o", "cut")
        self.assertEqual(self.read("cut"), self.read("afresh"))

    def test_play_follows_a_strategy_without_a_search(self):
        strategy = GOLDEN / "v1.strategy"
        moves = dict(line.split() for line in self.lines("bookgen", "dump", strategy)[1:])
        self.assertEqual(self.lines("solve", "--board", "5x4", "--play", "-b", strategy,
                                    "--fields", "best,basis,nodes", stdin="\n".join(moves)),
                         [f"{column} proven 0" for column in moves.values()])

    def test_flags_that_do_not_go_together_are_refused(self):
        for flags, cause in ((["--side", "first", "--ply", 4], "--side needs --cost"),
                             (["--cost", 9], "--ply is required"),
                             (["--cost", 9, "--ply", 4, "--shard", "1/2"], "--shard"),
                             (["--cost", 9, "--board", "9x7", "--ply", 61], "ply 60")):
            self.assertIn(cause, self.run_tool("bookgen", *flags, "-o", "book", code=2).stderr)

    def test_a_book_of_another_length_of_line_is_refused(self):
        for kind in (["--ply", 3], ["--ply", 3, "--cost", 1]):
            self.run_tool("bookgen", "--board", "5x4", "--connect", 3, *kind, "--force",
                          "-o", "book")
            solve = ["solve", "--board", "5x4", "-a", "-p", 1]
            self.assertIn("connect-3", self.run_tool(*solve, "-b", "book", code=2).stderr)
            self.assertEqual(self.lines(*solve, "--connect", 3, "-b", "book"),
                             self.lines(*solve, "--connect", 3))
