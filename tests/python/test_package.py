import copy
import doctest
import multiprocessing
import os
import pickle
import signal
import threading
import unittest
from xml.etree import ElementTree

import fourfold
from fourfold import Board

try:
    import numpy
except ImportError:
    if os.environ.get("FOURFOLD_REQUIRE_NUMPY"):
        raise
    numpy = None

HUGE = (10, 8)


def load_tests(loader, tests, pattern):
    tests.addTests([doctest.DocTestSuite(fourfold), doctest.DocFileSuite("../../docs/python.md")])
    return tests


class Boards(unittest.TestCase):
    def test_playing_gives_a_new_board(self):
        board = Board("44")
        self.assertEqual(board.play(4, 2), Board("4453"))
        self.assertEqual(Board([3, 3]), board)
        self.assertEqual(Board("33", zero_based=True), board)
        self.assertEqual(Board("12").mirror(), Board("76"))
        self.assertEqual((board.stones, board.player, board.winner), (2, 1, None))
        self.assertEqual(Board("444444").legal_moves(), [0, 1, 2, 4, 5, 6])
        self.assertEqual((Board("1212121").winner, Board("1212121").is_over), (1, True))

    def test_every_form_reads_back(self):
        for board in fourfold.random_positions(30, (0, 30), (9, 5), seed=1):
            self.assertEqual(Board.from_array(board.to_list()), board)
            self.assertEqual(Board.from_array(sum(board.to_list(), []), (9, 5)), board)
            self.assertEqual(eval(repr(board)), board)
            self.assertEqual(pickle.loads(pickle.dumps(board)), copy.deepcopy(board))

    def test_lists_of_positions(self):
        self.assertEqual(len(set(fourfold.all_positions(3))), 1 + 7 + 49 + 238)
        self.assertEqual(Board.random(9, seed=3), Board.random(9, seed=3))
        self.assertEqual(Board.random(9).stones, 9)

    def test_a_notebook_gets_a_picture(self):
        discs = [disc.get("fill") for disc in ElementTree.fromstring(Board("11")._repr_svg_())[1:]]
        self.assertEqual((len(discs), discs.count("white")), (42, 40))
        self.assertEqual(len({discs[0], discs[28], discs[35]}), 3)

    def test_bad_input_is_a_value_error(self):
        for call in (lambda: Board("8"), lambda: Board("", (3, 3)), lambda: Board().play(-1),
                     lambda: Board().play(2**40), lambda: Board("444444").play(3),
                     lambda: Board("4\udc80"), lambda: Board("", (2**40, 6)),
                     lambda: Board.from_array([1] * 42), lambda: Board.from_array([0.5] * 42),
                     lambda: Board.from_array([[0] * 7, [0] * 6]), lambda: Board.random(99),
                     lambda: fourfold.solve(4453), lambda: fourfold.solve_many("4453"),
                     lambda: fourfold.solve_many([Board(), Board("", (5, 4))]),
                     lambda: fourfold.solve_many([None]), lambda: fourfold.Solver(threads=-1)):
            self.assertRaises(ValueError, call)
        self.assertRaisesRegex(ValueError, "position 1: .*full column", fourfold.solve_many,
                               ["4", "4444444"])
        self.assertRaises(OSError, fourfold.Solver, book="absent")


class Solving(unittest.TestCase):
    def test_the_book_is_inside(self):
        self.assertEqual(fourfold.analyze(""), [-2, -1, 0, 1, 0, -1, -2])
        self.assertTrue(os.path.exists(fourfold.__path__[0] + "/share/fourfold/7x6.book"))
        self.assertEqual((fourfold.best_move(Board()), fourfold.plies_left("start")), (3, 41))
        self.assertEqual(fourfold.solve_many(iter(["4453", Board()]), weak=True), [-1, 1])

    def test_many_moves_are_those_of_single_calls(self):
        boards = fourfold.random_positions(30, (14, 30), seed=2)
        for level in (4, 10):
            self.assertEqual(fourfold.choose_moves(boards, level=level, seed=3),
                             [fourfold.choose_move(one, level=level, seed=3) for one in boards])
        self.assertRaisesRegex(ValueError, "position 1: the game is over", fourfold.choose_moves,
                               ["4", "1212121"])

    def test_a_board_brings_its_size(self):
        self.assertEqual(fourfold.solve(Board("2233", (5, 4))), 7)
        self.assertEqual(fourfold.solve_many([Board("2233", (5, 4))]), [7])
        self.assertEqual(fourfold.solve_many([]), [])

    @unittest.skipIf(numpy is None, "no NumPy")
    def test_arrays_of_any_layout_and_type(self):
        boards = fourfold.random_positions(200, (10, 36), seed=2)
        scores = fourfold.solve_many(boards)
        array = numpy.stack([board.to_array() for board in boards])
        self.assertEqual(Board.from_array(array[0]), boards[0])
        for same in (array, array.reshape(-1, 42).astype("uint64"), array[:, :, ::-1],
                     numpy.asfortranarray(numpy.where(array == 2, -1.0, array))):
            self.assertEqual(fourfold.solve_many(same).tolist(), scores)
        for kind in ("U", "S", object):
            texts = numpy.array(["4453", ""], dtype=kind)
            for same in (texts, texts.reshape(2, 1)):
                self.assertEqual(fourfold.Solver().solve_many(same), [-2, 1])
                self.assertEqual(fourfold.analyze_many(same).max(axis=1).tolist(), [-2, 1])
                self.assertEqual(fourfold.from_array(same), [Board("4453"), Board()])
        for numbers in ([4453.0], numpy.array([4453, 44])):
            self.assertRaisesRegex(ValueError, "dtype=str", fourfold.solve_many, numbers)
        for bad in (array[0], array.transpose(0, 2, 1), array[:, ::-1], array / 2,
                    array.astype("int64") + 256):
            self.assertRaises(ValueError, fourfold.solve_many, bad)

    def test_ctrl_c_interrupts_while_other_threads_run(self):
        # A shell has its background jobs ignore the signal.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        solver = fourfold.Solver(HUGE)
        for call in (lambda: solver.solve(""), lambda: solver.solve_many(["", "1"])):
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
                call()
        self.assertEqual(solver.solve("4,4,5,5"), 37)

    def test_progress_is_told_and_may_raise(self):
        def stop(done, total):
            if done == 1:
                raise LookupError(total)
        with self.assertRaisesRegex(LookupError, "2"):
            fourfold.solve_many(["4,4,5,5", ""], HUGE, progress=stop)

    def test_forked_workers_can_solve(self):
        boards = fourfold.random_positions(50, (14, 30), seed=3)
        scores = fourfold.solve_many(boards)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            self.assertEqual(pool.map_async(fourfold.solve_many, [boards] * 2).get(600),
                             [scores] * 2)
