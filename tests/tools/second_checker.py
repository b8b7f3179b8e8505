"""A second checker of proofs. It follows docs/proofs.md, and so shows that the page is enough.

    python3 second_checker.py FILE...

A cell is its number, and a line is the tuple of its cells. A board is a dict that says of each
filled cell whether the stone is the prover's.
"""

import ctypes
import ctypes.util
import sys
import zlib
from collections import defaultdict
from io import BytesIO
from pathlib import Path

ZSTD = ctypes.CDLL(ctypes.util.find_library("zstd"))
ZSTD.ZSTD_getFrameContentSize.restype = ctypes.c_ulonglong
ZSTD.ZSTD_decompress.restype = ctypes.c_size_t
ALL_REPLIES, PAIRING, REUSE, MIRRORED, FORGET, DELAY = range(6)


class Refuted(Exception):
    pass


def must(condition, what):
    if not condition:
        raise Refuted(what)


def byte(stream):
    found = stream.read(1)
    must(found, "the file is whole")
    return found[0]


def varint(stream):
    low = byte(stream)
    return low if low < 128 else low - 128 + 128 * varint(stream)


def unpack(frame, limit):
    size = ZSTD.ZSTD_getFrameContentSize(frame, ctypes.c_size_t(len(frame)))
    must(size <= limit, "a frame carries a size within the limit")
    contents = ctypes.create_string_buffer(size)
    must(ZSTD.ZSTD_decompress(contents, ctypes.c_size_t(size), frame,
                              ctypes.c_size_t(len(frame))) == size, "a frame unpacks")
    return contents.raw


class Proof:
    def __init__(self, data):
        must(data[:8] == b"\x894FPRF\r\n", "the magic number is right")
        must(zlib.crc32(data[:-4]).to_bytes(4, "little") == data[-4:], "the checksum is right")
        stream = BytesIO(data[8:-4])
        self.version = byte(stream) + 256 * byte(stream)
        must(self.version in (1, 2, 3), "the version is known")
        self.width, self.height = byte(stream), byte(stream)
        self.length = byte(stream) if self.version >= 3 else 4
        must(min(self.width, self.height) >= 4 and self.width * (self.height + 1) <= 128
             and 3 <= self.length <= 6, "the board is possible")
        stones = [byte(stream) for _ in range(byte(stream))]
        in_turns = [(len(stones) - index) % 2 for index in range(len(stones))]
        self.score = (byte(stream) ^ 128) - 128
        if self.version == 1:
            self.columns, self.sides, self.weak = stones, in_turns, False
            self.choices = [list(unpack(stream.read(varint(stream)), 50_000_000)) for _ in (0, 1)]
        else:
            self.columns = [stone % 128 for stone in stones]
            self.sides = [stone // 128 for stone in stones]
            self.weak = byte(stream) != 0
            self.choices = self.read_blocks(stream)
        self.is_game = self.sides == in_turns
        must(not stream.read(), "the checksum ends the file")
        must(self.sides.count(0) == len(stones) // 2, "the side to move has half of the stones")
        must(not self.weak or abs(self.score) <= 1, "a weak score is an outcome")

    @staticmethod
    def read_blocks(stream):
        choices = [[], []]
        while (side := byte(stream)) != 2:
            must(side < 2, "a block has a side")
            frame = stream.read(varint(stream))
            contents = unpack(frame, min(256 + 32 * len(frame), 1 << 20))
            block = BytesIO(contents)
            while block.tell() < len(contents):
                choices[side].append(varint(block))
                must(choices[side][-1] <= 65535, "a choice is within the limit")
        return choices


class Check:
    """What all versions share: the rules, the start and finished games."""

    def __init__(self, proof, side):
        self.width, self.height = proof.width, proof.height
        self.cells = range(self.width * self.height)
        last = proof.length - 1
        self.lines = [tuple(cell + step * (right * self.height + up) for step in range(last + 1))
                      for right, up in ((0, 1), (1, -1), (1, 0), (1, 1)) for cell in self.cells
                      if cell // self.height + last * right < self.width
                      and 0 <= cell % self.height + last * up < self.height]
        self.through = [[line for line in self.lines if cell in line] for cell in self.cells]
        self.target = -proof.score if side else proof.score
        if proof.weak and self.target == -1:
            self.target = -len(self.cells)
        self.choices = iter(proof.choices[side])
        self.proof, self.side = proof, side

    def run(self):
        board, made = {}, []
        for column, side in zip(self.proof.columns, self.proof.sides):
            must(not (made and self.proof.is_game), "only the last stone of a game makes a line")
            cell = self.landing(board, column)
            made += self.completed(board, cell, side == self.side)
            board[cell] = side == self.side
        if made:
            must(all(board[line[0]] == (self.side == 1) for line in made), "the mover has no line")
            must(any(all(cell in line for line in made) and not self.above(cell) & board.keys()
                     for cell in board), "a top stone lies in all lines")
            must(self.win(board, -1) * (1 if self.side else -1) >= self.target, "the score is met")
        else:
            (self.opponents_turn if self.side else self.provers_turn)(board)
        must(next(self.choices, None) is None, "the choices are used up")

    def choice(self):
        choice = next(self.choices, None)
        must(choice is not None, "there is a choice")
        return choice

    def win(self, board, plies):
        return max(len(self.cells) - len(board) + 1 - plies, 0) // 2

    def above(self, cell):
        return set(range(cell + 1, (cell // self.height + 1) * self.height))

    def playable(self, board):
        return [cell for cell in self.cells
                if cell not in board and (cell % self.height == 0 or cell - 1 in board)]

    def landing(self, board, column):
        cells = [cell for cell in self.playable(board) if cell // self.height == column]
        must(cells, "the column has room")
        return cells[0]

    def completed(self, board, cell, by_prover):
        return [line for line in self.through[cell]
                if all(other == cell or board.get(other) == by_prover for other in line)]

    def wins(self, board, by_prover):
        return [cell for cell in self.playable(board) if self.completed(board, cell, by_prover)]

    def is_time_up(self, board, is_provers_turn):
        if -self.win(board, 1 if is_provers_turn else 0) >= self.target:
            return True
        must(len(board) < len(self.cells), "the board is not full")
        must(not is_provers_turn or self.win(board, 0) >= self.target, "a win is in time")
        return False


class Version1(Check):
    def run(self):
        self.proven = set()
        super().run()

    def provers_turn(self, board):
        if self.is_time_up(board, True) or self.wins(board, True):
            return
        if all(frozenset({**board, cell: True}.items()) not in self.proven
               for cell in self.playable(board)):
            self.opponents_turn({**board, self.landing(board, self.choice()): True})

    def opponents_turn(self, board):
        if self.is_time_up(board, False):
            return
        must(not self.wins(board, False), "no reply wins")
        for cell in self.playable(board):
            self.provers_turn({**board, cell: False})
        self.proven.add(frozenset(board.items()))


def cells_of(premise):
    return premise if isinstance(premise, tuple) else (premise,)


def is_met(board, premise):
    return any(board.get(cell) for cell in cells_of(premise))


class Versions2And3(Check):
    def run(self):
        self.lists = defaultdict(list)  # By the filled cells, which tell the heights.
        self.pairings = []
        super().run()

    def provers_turn(self, board):
        if self.is_time_up(board, True):
            return set()
        if wins := self.wins(board, True):
            return set(self.completed(board, wins[0], True)[0]) - {wins[0]}
        blocks = self.wins(board, False)
        cell = blocks[0] if blocks else self.landing(board, self.choice())
        return self.opponents_turn({**board, cell: True}) - {cell, *self.through[cell]}

    def opponents_turn(self, board):
        if self.is_time_up(board, False):
            return set()
        if -self.win(board, 2) >= self.target or self.wins(board, True):
            return self.all_replies(board)
        number, kind = self.step()
        if kind == FORGET:
            for filled in [key for key in self.lists if len(self.cells) - len(key) <= number]:
                del self.lists[filled]
            number, kind = self.step()
        must(kind != FORGET and number < 1024, "the step is valid")
        if kind == PAIRING:
            return self.pairing(board, self.upper_cells(number))
        if kind in (REUSE, MIRRORED):
            return self.reuse(board, number, self.mirror if kind == MIRRORED else lambda it: it)
        premises = self.delay(board) if kind == DELAY else self.all_replies(board)
        self.lists[frozenset(board)].insert(0, premises)
        return premises

    def step(self):
        choice = self.choice()
        must(choice >= 32, "the choice is a step")
        return divmod(choice - 32, 5 if self.proof.version == 2 else 6)

    def all_replies(self, board):
        premises = set()
        for cell in self.playable(board):
            after = {**board, cell: False}
            filled = {line for line in self.through[cell] if all(it in after for it in line)}
            must(all(is_met(board, line) for line in filled), "no reply wins")
            premises |= filled | self.provers_turn(after)
        return premises

    def mirror(self, premise):
        if isinstance(premise, tuple):
            return tuple(sorted(map(self.mirror, premise)))
        return (self.width - 1 - premise // self.height) * self.height + premise % self.height

    def reuse(self, board, place, turn):
        steps = self.lists[frozenset(map(turn, board))]
        must(place < len(steps), "the list has that place")
        steps.insert(0, steps.pop(place))
        premises = set(map(turn, steps[0]))
        must(all(is_met(board, premise) for premise in premises), "the premises are met")
        return premises

    def pairs(self):
        pairs = [(self.choice(), self.choice()) for _ in range(self.choice())]
        must(len({cell for pair in pairs for cell in pair}) == 2 * len(pairs),
             "no cell comes twice")
        return pairs

    def is_stacked(self, lower, upper):
        return upper == lower + 1 and upper in self.cells and upper % self.height

    def upper_cells(self, number):
        if number == len(self.pairings):
            pairs = self.pairs()
            must(all(self.is_stacked(*pair) for pair in pairs), "each pair is stacked")
            self.pairings.append({upper for _lower, upper in pairs})
        must(number < len(self.pairings), "the pairing is written out")
        return self.pairings[number]

    def pairing(self, board, uppers):
        empty, playable = set(self.cells) - board.keys(), self.playable(board)
        sure = (uppers & empty) - set(playable)
        dangers = {*self.lines, *empty}
        for cell in sure:
            dangers -= {cell, cell - 1, *self.through[cell]}
        singles = [cell for cell in playable if cell in dangers]
        must(len(singles) % 2 == 0, "the playable cells pair up")
        for left, right in zip(singles[::2], singles[1::2]):
            dangers -= {left, right, *(line for line in self.through[left] if right in line)}

        score, fatal, stones = 0, set(), set()
        for line in self.lines:
            if not all(board.get(cell) or cell in sure for cell in line):
                continue
            missing = [cell for cell in line if cell in sure]
            too_late = {danger for danger in dangers if all(
                self.above(cell).intersection(cells_of(danger)) for cell in missing)}
            if score >= self.target and all(is_met(board, danger) for danger in too_late):
                continue
            dangers -= too_late
            stones |= set(line) - sure
            if len(missing) == 1:
                fatal |= {missing[0], missing[0] - 1} | self.above(missing[0])
            score = max(len(fatal) // 2, 1)
        must(score >= self.target, "the pairing reaches the target")
        must(all(is_met(board, danger) for danger in dangers), "no danger is open")
        return dangers | stones

    def delay(self, board):
        pairs, playable = self.pairs(), self.playable(board)
        unpaired = set(self.cells).difference(board, *pairs)
        triggers, stoppers = set(), []
        for first, second in pairs:
            must(first < second and first not in board, "a pair is empty, and in rising order")
            if self.is_stacked(first, second):
                triggers.add(first)
                stoppers.append({second})
            else:
                must(first in playable and second in playable, "a pair is stacked or playable")
                stoppers.append({first, second})
        stoppers += [{cell, cell + 1} for cell in unpaired
                     if cell + 1 in unpaired and self.is_stacked(cell, cell + 1)]

        plies, detours, stones = 0, [], set()
        for bottom in self.cells[::self.height]:
            column = range(bottom, bottom + self.height)
            stops = []
            for trigger in sorted(triggers.intersection(column)):
                stops.append(trigger)
                if lines := self.completed(board, trigger + 1, True):
                    stones |= set(lines[0]) - {trigger + 1}
                    stoppers += [{cell} for cell in self.above(trigger + 1)]
                    break
            else:
                stops.append(column.stop)
            plies += sum(cell not in board for cell in range(bottom, stops[0]))
            detours += [stop - stops[0] for stop in stops if (stop - stops[0]) % 2]
        if plies % 2 == 0:
            plies += min(detours, default=len(self.cells))
        must(-self.win(board, plies + 1) >= self.target, "the delay reaches the target")
        dangers = {line for line in self.lines if not any(it.issubset(line) for it in stoppers)}
        must(all(is_met(board, line) for line in dangers), "no line is open")
        return dangers | stones


def check(data):
    """Returns the proof, or raises Refuted."""
    proof = Proof(data)
    for side in (0, 1):
        (Version1 if proof.version == 1 else Versions2And3)(proof, side).run()
    return proof


if __name__ == "__main__":
    for path in sys.argv[1:]:
        held = check(Path(path).read_bytes())
        print(f"{path}: {held.width}x{held.height}, {held.length} in a row, "
              f"columns {held.columns}, sides {held.sides}, "
              f"{'outcome' if held.weak else 'score'} {held.score}")
