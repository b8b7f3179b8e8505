"""A reader that follows docs/book-format.md and nothing else, to keep that page true."""

import io
import subprocess
import zlib

from tools import ROOT, ToolTest


class Fields(io.BytesIO):
    def number(self, size, order="little"):
        return int.from_bytes(self.read(size), order)

    def varint(self):
        byte = self.number(1)
        return byte if byte < 0x80 else byte - 0x80 + (self.varint() << 7)

    def key(self, stones, width):
        return self.number((2 * stones + width + 7) // 8, "big")

    def is_sealed(self):
        return zlib.crc32(self.getvalue()[:self.tell()]) == self.number(4)


def unpack(frame):
    return subprocess.run(["zstd", "-d"], input=frame, capture_output=True, check=True).stdout


def key_of(moves, width):
    columns = [""] * width
    for ply, move in enumerate(moves):
        columns[int(move) - 1] += "11" if ply % 2 else "10"
    return min(int("".join(column + "0" for column in way), 2) for way in (columns, columns[::-1]))


class BookFormat(ToolTest):
    def read_section(self, section, blocks, ply, width):
        index = [(section.key(ply, width), section.number(2), section.number(4), section.number(4))
                 for _ in range(blocks)]
        self.assertTrue(section.is_sealed())
        for key, entries, size, checksum in index:
            block = Fields(section.read(size))
            self.assertEqual(zlib.crc32(block.getvalue()), checksum)
            gaps = Fields(unpack(block.read(block.varint())))
            scores = memoryview(unpack(block.read())).cast("b")
            for entry in range(entries):
                key += gaps.varint() if entry else 0
                yield (ply, key), scores[entry]

    def test_the_golden_book_reads_as_documented(self):
        path = ROOT / "tests" / "golden" / "v1.book"
        book = Fields(path.read_bytes())
        self.assertEqual(book.read(11), bytes.fromhex("89 34 46 4F 4C 44 0D 0A 01 00 00"))
        width, height, kind, deepest, first = book.read(5)
        self.assertEqual((width, height, kind, book.key(first, width)), (5, 4, 0, 0))
        sections = [[book.varint() for _ in range(6)] for _ in range(first, deepest + 1)]
        self.assertTrue(book.is_sealed())
        scores = {}
        for ply, (_, blocks, size, *_) in enumerate(sections, first):
            scores.update(self.read_section(Fields(book.read(size)), blocks, ply, width))
        self.assertEqual(book.read(), b"")

        dump = [line.replace("start", "").split(" ")
                for line in self.lines("bookgen", "dump", path)]
        self.assertEqual(scores, {(len(moves), key_of(moves, width)): int(score)
                                  for moves, score in dump})
