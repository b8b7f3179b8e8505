"""What each route answers."""

import json
from concurrent.futures import ThreadPoolExecutor

from serving import HARD, ServerTest
from tools import ROOT

LATE = "2252576253462244111563365343671351441"
MIDDLE = "7774546655376"
FLAT = "." * 28 + "...o..." + "..oxx.."  # 4453
ROWS = [[".xo".index(cell) for cell in FLAT[row:row + 7]] for row in range(0, 42, 7)]
DRAWN = "".join(f"|{' '.join(FLAT[row:row + 7])}|\r\n" for row in range(0, 42, 7))


def known_scores(name, count):
    lines = (ROOT / "data" / "regression" / f"{name}.txt").read_text().splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return {position: int(score) for position, score in rows[-count:]}


class PonsProtocol(ServerTest):
    def test_the_reply_is_that_of_his_site(self):
        self.assertEqual(self.answer("/solve?pos=44"),
                         {"pos": "44", "score": [-3, -3, -2, 1, -2, -3, -3]})
        for path in ("/solve", "/solve?pos=", "/solve?pos=&_=1700000000"):
            self.assertEqual(self.answer(path), {"pos": "", "score": [-2, -1, 0, 1, 0, -1, -2]})

    def test_a_column_that_cannot_be_played_is_100(self):
        for position in ("444444", LATE, MIDDLE, "1212121"):
            scores = self.lines("solve", "-a", "-p", position)[0].replace("-1000", "100").split()
            self.assertEqual(self.answer("/solve", pos=position)["score"], [*map(int, scores[1:])])

    def test_a_bad_position_gets_its_cause(self):
        self.assert_refused(400, "move 7 goes into a full column", "/solve?pos=4444444")
        self.assert_refused(400, "move 2", "/solve?pos=48")
        self.assert_refused(400, "move 1", "/solve?pos=%ff%00%22")
        self.assert_refused(400, "'pos' is given twice", "/solve?pos=4&pos=5")

    def test_bounds_never_pass_for_scores(self):
        self.assert_refused(503, "within 0.01 seconds", "/solve", board=HARD, time_limit=0.01)

    def test_clients_at_once_each_get_their_own_score(self):
        expected = known_scores("7x6-midgame", 24)
        with ThreadPoolExecutor(8) as pool:
            rows = pool.map(lambda position: self.answer("/api/solve", [position])[0], expected)
        self.assertEqual({row["position"]: row["score"] for row in rows}, expected)


class Lists(ServerTest):
    def test_every_spelling_gives_the_same_score(self):
        spellings = ["4453", 4453, "ddec", " 4, 4, 5, 3\n", "1. d1 d2 2. e1 c1", [4, 4, 5, 3],
                     "4453 -2", FLAT, DRAWN, ROWS, sum(ROWS, []), json.dumps(ROWS),
                     {"board": sum(ROWS, []), "mark": 1}, {"moves": "4453"}]
        for spelling, row in zip(spellings, self.answer("/api/solve", spellings), strict=True):
            self.assertEqual(row["score"], -2, (spelling, row))
        self.assertEqual([row["score"] for row in self.answer("/api/solve", ["", [], "start"])],
                         [1, 1, 1])
        self.assertEqual(self.answer("/api/solve", []), [])

    def test_the_rows_are_those_of_the_tool(self):
        positions = ["4453", LATE, MIDDLE, "1212121"]
        flags = [word for position in positions for word in ("-p", position)]
        for options, more_flags in (
                ({"fields": "position,score,outcome,plies_left,best,pv,moves"}, []),
                ({"fields": "score,best", "weak": True}, ["--weak"]),
                ({"fields": "lower,upper,estimate", "max_depth": 0}, ["--max-depth", 0])):
            self.serve()
            expected = [json.loads(line) for line in self.lines(
                "solve", *flags, "--format", "jsonl", "--fields", options["fields"], *more_flags)]
            self.assertEqual(self.answer("/api/solve", positions, **options), expected)
            body = {**options, "positions": positions, "fields": options["fields"].split(",")}
            self.assertEqual(self.answer("/api/solve", body), expected)

    def test_a_bad_position_keeps_its_place(self):
        rows = self.answer("/api/solve", ["4", "4444444", None, "40", "4\n5\n", "44"])
        self.assertEqual([row["score"] for row in rows], [-1, None, None, None, None, 1])
        self.assertIn("full column", rows[1]["error"])
        self.assertIn("the parameter zero_based", rows[3]["error"])
        self.assertIn("more than one position", rows[4]["error"])

    def test_the_way_of_reading_can_be_given(self):
        self.assertEqual(self.answer("/api/solve", ["3342"], zero_based=1)[0]["score"], -2)
        columns = [[row[column] for row in reversed(ROWS)] for column in range(7)]
        row, = self.answer("/api/solve", [columns], layout="bitbully")
        self.assertEqual((row["position"], row["score"]), (FLAT, -2))

    def test_other_boards_take_turns(self):
        for board in ("4x4", "5x4", "10x6", "4x4"):
            expected = known_scores(board, 3)
            rows = self.answer("/api/solve", list(expected), board=board)
            self.assertEqual([row["score"] for row in rows], list(expected.values()))

    def test_a_limit_leaves_bounds(self):
        for limit in ({"time_limit": 0.01}, {"node_limit": 100}):
            row, = self.answer("/api/solve", [""], board=HARD, **limit)
            self.assertIsNone(row["score"])
            self.assertLess(row["lower"], row["upper"])

    def test_a_hard_position_leaves_time_for_the_rest(self):
        self.serve("--time-limit", 0.3, "--board", HARD)
        rows = self.answer("/api/solve", ["", "5", "4455"], time_limit=1000)
        self.assertEqual([row["score"] for row in rows], [None, None, 29])

    def test_a_bad_request_gets_its_cause(self):
        for body, cause in (("", "not valid JSON"), ('["4"', "not valid JSON"),
                            ('["4"] ["5"]', "not valid JSON"), ('"44"', "must be a list"),
                            ("[" * 100, "nested"), ({"position": ["4"]}, "must be a list"),
                            ({"positions": [], "time_limt": 1}, "'time_limt' is not one of"),
                            ({"positions": [], "time_limit": -1}, "time_limit: '-1'"),
                            ({"positions": [], "fields": "scores"}, "fields: "),
                            ({"positions": [], "layout": "mine"}, "kaggle"),
                            ({"positions": [], "board": "99x99"}, "board: "),
                            ({"positions": [], "weak": True, "fields": "pv"}, "pv")):
            with self.subTest(body):
                self.assert_refused(400, cause, "/api/solve", body)


class Playing(ServerTest):
    def test_a_move_at_a_level(self):
        self.assertEqual(self.answer("/api/move"), {"column": 4, "basis": "proven"})
        self.assertEqual(self.answer("/api/move", pos="12131", level=2)["column"], 1)
        moves = [self.answer("/api/move", level=0, seed=seed)["column"] for seed in [*range(9)] * 2]
        self.assertEqual(moves[:9], moves[9:])
        self.assertGreater(len(set(moves)), 2)
        self.assertEqual(self.answer("/api/move", board=HARD, time_limit=0.2)["basis"], "evaluated")
        self.assertEqual(self.answer("/api/move", pos="44", weak=1)["column"], 4)
        self.assert_refused(400, "the game is over", "/api/move", pos="1212121")
        self.assert_refused(400, "level: ", "/api/move", level=11)

    def test_the_review_of_a_game(self):
        review = self.answer("/api/review", pos="4453")
        self.assertEqual(review["start"],
                         {"lower": 1, "upper": 1, "outcome": "win", "plies_left": 41})
        self.assertEqual([(move["column"], move["after"]["lower"], move["mistake"], move["blunder"])
                          for move in review["moves"]],
                         [(4, 1, "none", False), (4, -1, "none", False),
                          (5, -2, "win_to_loss", True), (3, 2, "none", False)])
        self.assertEqual(review["moves"][2]["best"], 4)
        move, = self.answer("/api/review", pos="5", board=HARD, node_limit=10)["moves"]
        self.assertEqual((move["mistake"], move["after"]["outcome"]), (None, None))
        self.assert_refused(400, "needs the moves", "/api/review", pos=FLAT)

    def test_a_position_is_read_without_a_search(self):
        self.assertEqual(self.answer("/api/position", pos="ddec"),
                         {"board": "7x6", "connect": 4, "cells": FLAT, "began": 1, "winner": None,
                          "winning_cells": [], "playable": [4, 3, 5, 2, 6, 1, 7],
                          "moves": [4, 4, 5, 3], "note": ""})
        self.assertEqual([self.answer("/api/position", pos=game)["winner"]
                          for game in ("1212121", "31212121")], [1, 2])
        drawn = self.answer("/api/position", pos=DRAWN)
        self.assertEqual((drawn["cells"], drawn["moves"]), (FLAT, None))
        self.assertEqual(self.answer("/api/position", pos="10,", board="10x6")["moves"], [10])

    def test_moves_after_a_board_and_the_side_to_move(self):
        won = self.answer("/api/position", pos=FLAT, then="6,1,7")
        self.assertEqual((won["winner"], won["winning_cells"], won["playable"]),
                         (1, [38, 39, 40, 41], []))
        for then in ("6,1,7,1", "8", "0", "-2147483648", "x"):
            self.assert_refused(400, "can be played then", "/api/position", pos=FLAT, then=then)
        swapped = FLAT.translate(str.maketrans("xo", "yr"))
        read = self.answer("/api/position", pos=swapped, to_move=2)
        self.assertEqual((read["cells"], read["began"]), (FLAT, 2))
        self.assert_refused(400, "more stones", "/api/score", pos="." * 41 + "x", to_move=1)

    def test_a_last_number_that_may_be_a_move_is_refused(self):
        self.assert_refused(400, "a move or a score", "/api/score", pos="445 3")
        for position in ("4453 -2", "4 4 5 3"):
            self.assertEqual(self.answer("/api/score", pos=position), {"score": -2})

    def test_another_length_of_line(self):
        expected = self.lines("solve", "--board", "5x4", "--connect", 3, "-p", "1")[0].split()[1]
        game = {"board": "5x4", "connect": 3}
        self.assertEqual(self.answer("/api/solve", ["1"], **game)[0]["score"], int(expected))
        self.assert_refused(400, "connect: ", "/api/score", connect=7)
        self.serve("--board", "5x4", "--connect", 3)
        self.assertEqual(self.answer("/api/info")["connect"], 3)
        self.assertEqual(self.answer("/api/score", pos="1"), {"score": int(expected)})
        self.assertEqual(self.answer("/api/score", connect=4), {"score": 0})


class Analysis(ServerTest):
    def sources(self, analysis):
        return {move["source"] for move in analysis["moves"] if move}

    def test_the_last_line_agrees_with_the_tool(self):
        for board, position in (("7x6", "4453"), ("7x6", MIDDLE), ("7x6", LATE), ("5x4", "33"),
                                ("4x5", "start"), ("7x6", "1212121")):
            row = json.loads(self.lines("solve", "--board", board, "-p", position, "--format",
                                        "jsonl", "--fields", "score,plies_left,moves,pv")[0])
            last = self.answer("/api/analysis", board=board, pos=position)[-1]
            self.assertTrue(last["done"])
            self.assertEqual(
                {"score": last["score"]["lower"], "plies_left": last["score"]["plies_left"],
                 "moves": [move["upper"] if move else -1000 for move in last["moves"]],
                 "pv": "".join(map(str, last["pv"])) or None}, row)

    def test_each_result_names_its_source(self):
        self.assertEqual(self.sources(self.answer("/api/analysis", pos="44")[-1]), {"book"})
        self.assertEqual(self.sources(self.answer("/api/analysis", pos="121212")[-1]),
                         {"rules", "book"})
        self.assertEqual(self.sources(self.answer("/api/analysis", board="4x4")[-1]), {"search"})
        first, *_, last = self.answer("/api/analysis", board=HARD, time_limit=0.5)
        self.assertEqual((first["done"], self.sources(first)), (False, {"pending"}))
        self.assertEqual((last["done"], self.sources(last), last["pv"]), (True, {"limit"}, None))

    def test_the_flags_choose_the_board_and_the_book(self):
        self.run_tool("bookgen", "--board", "4x4", "--ply", 2, "-o", "book")
        self.serve("--board", "4x4", "--book", self.folder / "book")
        info = self.answer("/api/info")
        self.assertEqual((info["board"], info["book_ply"]), ("4x4", 2))
        self.assertEqual(self.sources(self.answer("/api/analysis", pos="1")[-1]), {"book"})
        self.serve("--no-book")
        self.assertIsNone(self.answer("/api/info")["book_ply"])
