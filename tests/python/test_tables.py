"""Tables for pandas, and the manual's recipe for reading our files with it."""

import io
import os
import unittest

import fourfold
from fourfold import Board
from test_game_ai import tool

try:
    import pandas
except ImportError:
    if os.environ.get("FOURFOLD_REQUIRE_NUMPY"):
        raise
    pandas = None

LONG = "2252576253462244111563365343671351441"


@unittest.skipIf(pandas is None, "no pandas")
class Tables(unittest.TestCase):
    def test_each_column_has_its_type_and_agrees_with_the_single_calls(self):
        texts = ["4453", LONG, "444444", "1212121", "start"]
        frame = fourfold.table(iter(texts), moves=True, split={"train": 0.5, "test": 0.5})
        self.assertEqual(list(map(str, frame.dtypes)),
                         ["string", "uint64", "uint8", "int8", *["Int8"] * 8, "string"])
        for text, row in zip(texts, frame.astype(object).where(frame.notna(), None).values):
            board = Board(text)
            part, = (name for name, some in fourfold.split([text], train=0.5, test=0.5).items()
                     if some)
            self.assertEqual(list(row), [text, board.key(), board.stones, fourfold.solve(text),
                                         fourfold.best_move(text), *fourfold.analyze(text), part])

    def test_boards_arrays_and_columns_give_the_same_table(self):
        boards = fourfold.sample(20)
        frame = fourfold.table(boards)
        self.assertEqual(list(map(Board, frame.position)), boards)
        for same in (fourfold.to_array(boards), frame.position):
            self.assertTrue(fourfold.table(same).equals(frame))
        self.assertEqual(len(fourfold.table([], moves=True)), 0)
        wide = Board("4,4,5,5", (10, 8))
        self.assertEqual(fourfold.table([wide]).key[0], str(wide.key()))

    def test_a_grade_has_a_row_for_each_ply(self):
        grade = fourfold.grade(lambda board: board.legal_moves()[0], fourfold.sample(40, (20, 21)))
        frame = grade.table()
        self.assertEqual((list(frame.ply), frame.moves.sum()), ([20, 21], 40))
        self.assertEqual(frame.blunders.sum(), grade.blunders.moves)
        self.assertEqual(frame.best_high[1], grade.by_ply[21].best.high)

    def test_the_recipe_for_files_keeps_long_strings_of_moves(self):
        def solved(form):
            return io.StringIO(tool("solve", "-p", LONG, "-p", 44, "--format", form))
        for frame in (pandas.read_csv(solved("csv"), dtype={"position": "string", "pv": "string",
                                                            "key": "string"}),
                      pandas.read_json(solved("jsonl"), lines=True, dtype=False)):
            self.assertEqual(list(frame.position), [LONG, "44"])
