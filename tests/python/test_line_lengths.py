import pickle
import runpy
import tempfile
import unittest
from pathlib import Path

import fourfold
from fourfold import Board

AGENTS = Path(__file__).resolve().parents[2] / "examples" / "python" / "agents.py"


class LineLengths(unittest.TestCase):
    def test_a_board_keeps_its_length(self):
        board = Board("1212121", connect=5)
        self.assertEqual((board.connect, board.size, board.is_over), (5, (7, 6), False))
        self.assertNotEqual(Board("44", connect=5), Board("44"))
        for same in (pickle.loads(pickle.dumps(board)), eval(repr(board)), board.mirror().mirror(),
                     Board.from_array(board.to_list(), connect=5)):
            self.assertEqual(same, board)
        for made in (Board.random(4, connect=3), fourfold.all_positions(1, connect=3)[1],
                     fourfold.all_positions(1, root=Board(connect=3))[1],
                     fourfold.sample(1, connect=3)[0]):
            self.assertEqual(made.connect, 3)

    def test_the_functions_take_it_from_a_board_or_by_name(self):
        board = Board("44", connect=3)
        self.assertEqual(fourfold.solve("44"), 1)
        self.assertEqual([fourfold.solve(board), fourfold.solve("44", connect=3),
                          fourfold.solve(position="44", size=(7, 6), connect=3),
                          fourfold.Solver(connect=3).solve("44"),
                          *fourfold.solve_many(iter([board, "44"]))], [19] * 6)

    def test_another_game_is_refused(self):
        three = Board("44", connect=3)
        for call in (lambda: Board(connect=7), lambda: fourfold.solve(three, connect=4),
                     lambda: fourfold.solve_many([Board("44"), three]),
                     lambda: fourfold.Book().score(three),
                     lambda: fourfold.all_positions(3, connect=5, root=three),
                     lambda: fourfold.Solver(connect=3, book=fourfold.Book())):
            self.assertRaises(ValueError, call)
        self.assertRaises(OSError, fourfold.Book, connect=5)

    def test_the_kaggle_agent_plays_the_configured_game(self):
        agent = runpy.run_path(str(AGENTS))["kaggle_agent"]
        for moves, length, column in (("1717", 3, 0), ("7171717", 5, 6)):
            cells = sum(Board(moves, connect=length).to_list(), [])
            self.assertEqual(agent({"board": cells}, {"columns": 7, "rows": 6, "inarow": length}),
                             column)

    def test_a_book_records_it(self):
        with tempfile.TemporaryDirectory() as folder:
            book = fourfold.generate_book(Path(folder, "book"), 2, (5, 4), connect=3)
            self.assertEqual((book.size, book.connect), ((5, 4), 3))
            self.assertEqual(book["33"], fourfold.solve("33", (5, 4), connect=3))
