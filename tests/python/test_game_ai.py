"""Arrays, data sets, play, grades and books; where the tools are built, they must agree."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import fourfold
from fourfold import Board
from test_package import HUGE, numpy

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "python"
LAYOUTS = {"kaggle": (42,), "alpha-zero-general": (6, 7), "pettingzoo": (6, 7, 2), "pgx": (6, 7, 2),
           "openspiel": (3, 6, 7), "alphazero.jl": (7, 6, 3), "bitbully": (7, 6),
           "planes": (2, 6, 7), "uci": (42,), "pmlb": (42,)}


def tool(name, *arguments, stdin=""):
    if "FOURFOLD_BIN" not in os.environ:
        raise unittest.SkipTest("the tools are not built")
    return subprocess.check_output([Path(os.environ["FOURFOLD_BIN"], name), *map(str, arguments)],
                                   input=stdin, text=True)


@unittest.skipIf(numpy is None, "no NumPy")
class Arrays(unittest.TestCase):
    def test_each_library_gets_the_array_that_it_describes(self):
        def ones(layout, value=1):
            return numpy.argwhere(Board("112").to_array(layout) == value).tolist()
        # The first player has a1 and b1, and the second, who is to move, has a2.
        self.assertEqual(ones("kaggle"), [[35], [36]])
        self.assertEqual(ones("alpha-zero-general"), [[4, 0]])
        self.assertEqual(ones("pettingzoo"), [[4, 0, 0], [5, 0, 1], [5, 1, 1]])
        self.assertEqual(ones("openspiel")[:4], [[0, 0, 0], [0, 0, 1], [1, 1, 0], [2, 0, 2]])
        self.assertEqual(ones("alphazero.jl")[:3], [[0, 0, 2], [0, 1, 1], [0, 2, 0]])
        self.assertEqual(ones("bitbully"), [[0, 0], [1, 0]])
        self.assertEqual((ones("uci", "x"), ones("pmlb")), ([[0], [6]], [[1]]))

    def test_every_layout_goes_out_and_in(self):
        boards = fourfold.sample(40, (20, 38))
        expected = [[fourfold.NO_MOVE if score is None else score
                     for score in fourfold.analyze(board)] for board in boards]
        for layout, shape in LAYOUTS.items():
            array = fourfold.to_array(boards, layout=layout)
            self.assertEqual(array.shape, (40, *shape))
            self.assertEqual(fourfold.from_array(array, layout=layout), boards)
            scores = fourfold.analyze_many(array, layout=layout)
            self.assertEqual((scores.dtype, scores.tolist()), ("int8", expected))
        self.assertEqual(fourfold.analyze_many([]).shape, (0, 7))

    def test_the_first_bad_position_is_named(self):
        planes = fourfold.to_array(["4", "44", "445"], layout="pgx")
        self.assertEqual(fourfold.solve_many(planes > 0, layout="pgx").tolist(), [-1, 1, 2])
        for value in (0.5, 257, float("nan"), 1):
            bad = planes.astype(float)
            bad[1:, 0, 0, 0] = value
            self.assertRaisesRegex(ValueError, "^position 1: ", fourfold.analyze_many, bad,
                                   layout="pgx")
        self.assertRaisesRegex(ValueError, "^position 0: .* side to move", fourfold.solve_many,
                               planes[..., ::-1], layout="pgx")
        self.assertRaisesRegex(ValueError, "shape", fourfold.solve_many, planes, layout="planes")
        self.assertRaisesRegex(ValueError, "kaggle", fourfold.solve_many, planes, layout="mine")

    def test_numpy_loads_what_the_tool_writes(self):
        with tempfile.TemporaryDirectory() as folder:
            tool("solve", "--format", "npz", "--layout", "openspiel", "-o", f"{folder}/set.npz",
                 stdin="4453\n\n444444\n")
            arrays = dict(numpy.load(f"{folder}/set.npz"))
        boards = fourfold.from_array(arrays["boards"], layout="openspiel")
        self.assertEqual(boards, [Board("4453"), Board("444444")])
        self.assertEqual(arrays["scores"].tolist(), fourfold.solve_many(boards))
        self.assertEqual(arrays["move_scores"].tolist(), fourfold.analyze_many(boards).tolist())
        self.assertEqual(arrays["line"].tolist(), [1, 3])

    def test_the_examples_run(self):
        def run(name, *arguments):
            return subprocess.check_output([sys.executable, "-B", EXAMPLES / name, *arguments],
                                           text=True).splitlines()[-1]
        before, after = [int(word[:-1]) for word in run("train_and_grade.py", "2000").split()
                         if word.endswith("%")]
        self.assertGreater(after, before)
        self.assertEqual(run("agents.py"), "Player 1 has won.")


class LikeTheTools(unittest.TestCase):
    def test_a_weak_player_needs_fewer_nodes(self):
        weak, exact = (fourfold.Solver((6, 6), threads=1, book=False) for _ in range(2))
        move = weak.choose_move("1", weak=True)
        exact.choose_move("1")
        self.assertLess(weak.nodes, exact.nodes)
        self.assertEqual((move.basis, exact.score_move("1", move, weak=True)), ("proven", 1))

    def test_samples_parts_keys_and_moves(self):
        shares = {"a": 0.25, "b": 0.75}
        boards = fourfold.sample(30, (16, 24), seed=5, level=4, unforced=True, balance="outcome")
        rows = tool("bookgen", "sample", "--count", 30, "--plies", "16..24", "--seed", 5, "--level",
                    4, "--unforced", "--balance", "outcome", "--split", "a=0.25,b=0.75")
        first = fourfold.split(boards, **shares)["a"]
        self.assertEqual(
            tool("solve", "--level", 5, "--seed", 2, "--format", "csv", "--fields", "key,best",
                 stdin=rows).split()[1:],
            [f"{board.key()},{fourfold.choose_move(board, level=5, seed=2) + 1},"
             f"{'a' if board in first else 'b'}," for board in boards])
        self.assertFalse(fourfold.split(fourfold.sample(9, split=shares, part="a"), shares)["b"])

    def test_grades(self):
        games = [board.to_string() for board in fourfold.sample(30, 5)]
        report = tool("verify", "--grade", "--engine", "while read moves; do echo 1; done",
                      stdin="\n".join(games))
        self.assertIn(str(fourfold.grade(lambda board: 0, games)), report)


class Playing(unittest.TestCase):
    def test_limits_give_bounds_and_a_move(self):
        solver = fourfold.Solver(HUGE, threads=1)
        for limit in ({"time_limit": 0.01}, {"node_limit": 20_000}, {"max_depth": 2}):
            result = solver.search("", **limit)
            self.assertEqual((result.score, result.lower < result.upper), (None, True))
            self.assertEqual(result.estimate is not None, "max_depth" in limit)
        self.assertEqual(solver.choose_move("", time_limit=0.01).basis, "evaluated")
        self.assertEqual(fourfold.choose_move("4453").basis, "proven")

    def test_a_cleared_solver_searches_again(self):
        solver = fourfold.Solver(threads=1, book=False)
        first, again = solver.search("7774546655376"), solver.search("7774546655376")
        self.assertEqual((first.score, solver.nodes), (6, first.nodes + again.nodes))
        self.assertLess(again.nodes, first.nodes)
        solver.clear()
        self.assertEqual(solver.search("7774546655376").nodes, first.nodes)
        self.assertEqual(solver.search("7774546655376", driver="null-window").score, 6)

    def test_an_agent_is_graded(self):
        self.assertEqual(fourfold.grade(fourfold.choose_move, fourfold.sample(20)).best.share, 1)
        grade = fourfold.grade(lambda board: 3, ["", "445", "444444"])
        self.assertEqual((grade.best.moves, grade.by_ply[3].blunders.moves), (1, 1))
        self.assertEqual(grade.worst, [(Board("444444"), 3), (Board("445"), 3)])

    def test_bad_arguments_are_refused_before_any_work(self):
        self.assertRaisesRegex(ValueError, "position 1: the game is over", fourfold.grade,
                               self.fail, ["4", "1212121"])
        for call in (lambda: fourfold.grade(lambda board: "4", ["4"]),
                     lambda: fourfold.choose_move("1212121"),
                     lambda: fourfold.choose_move("", level=11),
                     lambda: fourfold.search("", time_limit=float("nan")),
                     lambda: fourfold.search("", driver="mine"), lambda: fourfold.review([3] * 7),
                     lambda: fourfold.score_move("444444", 3), lambda: fourfold.sample(5, 1),
                     lambda: fourfold.sample(1, part="a"), lambda: fourfold.split(["4"], a=0.5),
                     lambda: Board().plies_left(30), lambda: Board().threats(0)):
            self.assertRaises(ValueError, call)
        self.assertRaises(KeyError, fourfold.grade, lambda board: {}[board], ["4"])


class WithoutSearch(unittest.TestCase):
    def test_tactics_follow_from_the_rules(self):
        def wins(board):
            return {column for column in board.legal_moves() if board.play(column).winner}
        for board in fourfold.sample(200, (6, 18), (5, 5), wins_in_one=True):
            self.assertEqual(set(board.winning_moves()), wins(board))
            self.assertEqual(set(board.non_losing_moves()),
                             {move for move in board.legal_moves() if not wins(board.play(move))})
            self.assertEqual({column for column, row in board.threats()
                              if row == board.heights()[column]}, wins(board))
            self.assertEqual(sorted(board.ordered_moves()), board.legal_moves())
            self.assertEqual(board.key(), board.mirror().key())
            end = board
            while not end.is_over:
                end = end.play(end.ordered_moves()[0])
            self.assertEqual(board.plies_left(board.rollout()), end.stones - board.stones)
        self.assertEqual(Board("4453").huffman_key(), 0b0_0_110_10110_100_0_0)

    def test_a_book_is_made_opened_and_listed(self):
        with tempfile.TemporaryDirectory() as folder:
            book = fourfold.generate_book(Path(folder, "book"), 4, (5, 4), root="33")
            entries = list(book)
        boards = fourfold.all_positions(4, (5, 4), root="33", up_to_mirror=True)
        self.assertCountEqual([(board.key(), score) for board, score in entries],
                              zip(map(Board.key, boards), fourfold.solve_many(boards)))
        self.assertEqual((book.size, book.ply, "1" in book, book["33"]), ((5, 4), 4, False, 0))
        self.assertEqual(fourfold.Solver((5, 4), book=book).search("331").nodes, 0)
        self.assertRaises(OSError, fourfold.Book, size=(5, 4))
