import os
import subprocess

from tools import ROOT, ToolTest

GOLDEN = ROOT / "tests" / "golden"

# Plays the strategy against every reply, and prints each line with the move that it gives. Its
# arguments are the side and the root.
PLAYER = r"""
#include <stdio.h>
#include "strategy.h"

static unsigned char moves[128];

static void play(int count, int side) {
  const int move = fourfold_strategy_move(moves, count);
  if (count % 2 == side) {
    for (int ply = 0; ply < count; ++ply) putchar('1' + moves[ply]);
    printf("%s %d\n", count == 0 ? "start" : "", move + 1);
    if (move < 0) return;
  }
  for (int column = 0; column < FF_WIDTH && count + 1 < FF_PLY; ++column) {
    int height = 0;
    for (int ply = 0; ply < count; ++ply) height += moves[ply] == column;
    moves[count] = (unsigned char)column;
    if (count % 2 == side ? column == move : height < FF_HEIGHT) play(count + 1, side);
  }
}

int main(int argc, char **argv) {
  int count = 0;
  for (; argc > 2 && argv[2][count]; ++count) moves[count] = (unsigned char)(argv[2][count] - '1');
  play(count, argv[1][0] - '0');
  return 0;
}
"""


def has_ended(moves, height):
    """Whether some move of the line has made four in a row."""
    stones, heights = [0, 0], {}
    for ply, move in enumerate(moves.replace("start", "")):
        heights[move] = heights.get(move, 0) + 1
        stones[ply % 2] |= 1 << (int(move) * (height + 1) + heights[move])
    return any(side & side >> step & side >> 2 * step & side >> 3 * step
               for side in stones for step in (1, height, height + 1, height + 2))


class Headers(ToolTest):
    def compile(self, *conversion):
        self.run_tool("bookgen", "convert", *conversion, "--to", "c", "-o", "strategy.h")
        subprocess.run([os.environ.get("CC", "cc"), "-std=c99", "-pedantic", "-Wall", "-Wextra",
                        "-Wconversion", "-Werror", self.write("player.c", PLAYER), "-o", "player"],
                       cwd=self.folder, check=True)

    def played(self, side, root):
        text = subprocess.run([self.folder / "player", str(side), root], text=True, check=True,
                              capture_output=True).stdout
        return {moves: int(column) for moves, column in map(str.split, text.splitlines())}

    def check_every_line(self, side, root, *flags):
        lines = self.played(side, root)
        self.assertEqual([line for line, column in lines.items() if column == 0],
                         [line for line in lines if has_ended(line, 4)])
        open_lines = [line for line, column in lines.items() if column != 0]
        analyses = self.lines("solve", "--board", "5x4", "-a", *flags, stdin="\n".join(open_lines))
        self.assertEqual(len(analyses), len(open_lines))
        self.assertGreater(len(analyses), 20)
        for line, *scores in map(str.split, analyses):
            self.assertEqual(int(scores[lines[line] - 1]), max(map(int, scores)), line)

    def test_a_header_plays_every_line_perfectly(self):
        self.run_tool("bookgen", "--board", "5x4", "--ply", 10, "-o", "book")
        for flags in ([], ["--weak"]):
            self.compile("book", *flags)
            for side in (0, 1):
                self.check_every_line(side, "", *flags)

    def test_a_header_knows_where_its_strategy_ends(self):
        self.run_tool("bookgen", "--board", "5x4", "--from", 1232, "--from", 55, "--ply", 10,
                      "-o", "book")
        self.run_tool("bookgen", "convert", "book", "--to", "strategy", "-o", "strategy")
        self.compile("strategy", "--side", "first")
        for root in ("1232", "3212", "5434", "11"):
            self.check_every_line(0, root)
        self.assertEqual(self.played(0, "33"), {"33": 0})
        self.assertEqual(self.played(1, "551"), {"551": 0})
        other = f"55{self.played(0, '55')['55'] % 5 + 1}3"
        self.assertEqual(self.played(0, other), {other: 0})


class Files(ToolTest):
    def moves_in(self, *conversion):
        self.run_tool("bookgen", "convert", *conversion, "--to", "strategy", "-o", "strategy",
                      "--force")
        self.assertIn("value: ", self.run_tool("verify", "--book", "strategy").stdout)
        return int(self.lines("bookgen", "info", "strategy")[-1].removeprefix("moves: "))

    def test_sides_add_up_and_a_weak_strategy_is_smaller(self):
        self.run_tool("bookgen", "--board", "5x4", "--ply", 9, "-o", "book")
        first, second, both = (self.moves_in("book", "--side", side)
                               for side in ("first", "second", "both"))
        self.assertEqual(first + second, both)
        self.assertLess(self.moves_in("book", "--weak"), both)
        self.assertEqual(self.moves_in("book", "--ply", 2), 4)

    def test_the_golden_strategy_is_right_and_damage_is_named(self):
        report = self.run_tool("verify", "--book", GOLDEN / "v1.strategy").stdout
        moves = len(self.lines("bookgen", "dump", GOLDEN / "v1.strategy")) - 1
        self.assertIn(f"value: {moves} right, 0 wrong", report)
        self.assertIn("is a strategy", self.run_tool(
            "solve", "-b", GOLDEN / "v1.strategy", "-p", 1, code=2).stderr)
        (self.folder / "cut").write_bytes((GOLDEN / "v1.strategy").read_bytes()[:-1])
        self.assertIn("cut: not a usable strategy",
                      self.run_tool("verify", "--book", "cut", code=3).stderr)
