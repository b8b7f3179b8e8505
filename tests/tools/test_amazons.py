import json
import re
import shlex
import signal
import socket
import subprocess
import sys

from tools import BIN, PATIENCE, ROOT, ToolTest

QUICK = ["--nodes", 2000, "--threads", 1]
MOVE = r"[a-j]\d+-[a-j]\d+/[a-j]\d+"


class Referee:
    """The rules once more, on (row, column) from 1 as the tournament counts them."""

    BLACK, WHITE, ARROW = 1, 2, 3
    KEYS = ("queen-position-current", "queen-position-next", "arrow-position")

    def __init__(self):
        self.cells = {}
        for side, inner, edge in ((self.WHITE, 4, 1), (self.BLACK, 7, 10)):
            self.cells.update(dict.fromkeys([(inner, 1), (inner, 10), (edge, 4), (edge, 7)], side))

    def reach(self, square, vacated=None):
        for up in (-1, 0, 1):
            for right in (-1, 0, 1):
                at = (square[0] + up, square[1] + right)
                while (up or right) and min(at) >= 1 and max(at) <= 10 and (
                        at == vacated or at not in self.cells):
                    yield at
                    at = (at[0] + up, at[1] + right)

    def moves(self, side):
        return [(queen, to, arrow) for queen in self.cells if self.cells[queen] == side
                for to in self.reach(queen) for arrow in self.reach(to, queen)]

    def play(self, move):
        self.cells[move[1]] = self.cells.pop(move[0])
        self.cells[move[2]] = self.ARROW

    def board(self):
        return {"type": "cosc322.game-state.board",
                "game-state": [self.cells.get(divmod(index, 11), 0) for index in range(121)]}

    def message(self, move):
        return {"type": "cosc322.game-action.move", **dict(zip(self.KEYS, move))}


START = {"type": "cosc322.game-action.start"}


def json_lines(*messages):
    return "".join(json.dumps(message) + "\n" for message in messages)


class Commands(ToolTest):
    def test_perft(self):
        self.assertEqual(self.lines("amazons", "perft", 2), ["4307152"])
        self.assertEqual(self.lines("amazons", "perft", 1, "--size", 8), ["1232"])

    def test_wrong_usage(self):
        for flags in ([], ["perft"], ["perft", 1, "--size", 11], ["player"], ["match"],
                      ["analyze", "--depth", 2, "--search", "mcts"], ["play", "--colour", "red"],
                      ["player", "--colour", "w", "--connect", "nowhere"]):
            self.assertEqual(self.run_tool("amazons", *flags, code=2).stdout, "")

    def test_analysis_keeps_each_position_in_its_place(self):
        self.write("in.txt", "d1-d7/g7\nd1-d1/d1\n(;GM[18]SZ[6])\nBBBB\nxxxx\nx.x.\nWWWW\n")
        result = self.run_tool("amazons", "analyze", "in.txt", "absent", "--nodes", 2000,
                               "--threads", 3, "--format", "jsonl", code=3)
        rows = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual([row["source"] for row in rows], [f"in.txt:{n}" for n in range(1, 5)])
        self.assertEqual((rows[0]["mover"], rows[0]["best"]), ("black", rows[0]["line"][0]))
        self.assertIn("in.txt:2: " + rows[1]["error"], result.stderr)
        self.assertEqual((rows[3]["evaluation"], rows[3]["exact"]), (1.5, True))
        self.assertRegex(self.lines("amazons", "analyze", "-p", "start", "--depth", 2)[0],
                         rf"white best {MOVE} evaluation ~\S+ depth 2 nodes \d+ "
                         f"line {MOVE} {MOVE}$")

    def test_a_person_can_ask_for_hints_and_take_moves_back(self):
        text = self.run_tool("amazons", "play", *QUICK, "--sgf", "game.sgf",
                             stdin="undo\nhint\nd1-d1/d1\nd1-d7/g7\nundo\ng1-g7/d7\nmoves\n").stdout
        for words in ("no move to take back", f"Try {MOVE}", "is illegal", f"> g1-g7/d7 {MOVE}\n"):
            self.assertRegex(text, words)
        self.assertNotIn("\x1b", text)
        self.assertRegex(self.read("game.sgf").decode(), r"\n;W\[gjgddd\];B\[\w{6}\]\)")

    def test_gtp(self):
        exchanges = [("1 protocol_version", "=1 2"), ("list_games # games", "= Amazons"),
                     ("known_command list_games", "= true"), ("set_game Go", r"\? unsupported"),
                     ("boardsize 11", r"\? unacceptable size"), ("boardsize 10", "= $"),
                     ("time_settings 60 0 0", "= $"), ("play white D1-D7xG7", "= $"),
                     ("play black D10-D6-D5", r"\? illegal move"), ("play black", r"\? syntax"),
                     ("genmove b", r"= [A-J]\d+-[A-J]\d+-[A-J]\d+$"), ("undo", "= $"),
                     ("showboard", r"(?s)= \n.* 7 B \. \. W \. \. x .*Black to move$"),
                     ("2 fly", r"\?2 unknown command"), ("quit", "= $")]
        answers = self.run_tool("amazons", "gtp", *QUICK, stdin="".join(
            f"{command}\r\n" for command, _ in exchanges) + "name\n").stdout.split("\n\n")
        self.assertEqual(len(answers), len(exchanges) + 1)
        for answer, (_, pattern) in zip(answers, exchanges):
            self.assertRegex(answer, "^" + pattern if pattern[0] != "(" else pattern)

    def test_botzone_bots_finish_a_game_and_a_new_one_can_take_over(self):
        bots = [self.start("amazons", "botzone", *QUICK, stdin=subprocess.PIPE,
                           stdout=subprocess.PIPE) for _ in range(2)]
        moves = ["-1 -1 -1 -1 -1 -1\n"]
        while len(moves) == 1 or moves[-1] != moves[0]:
            bot = bots[(len(moves) - 1) % 2]
            print("1\n" * (len(moves) <= 2) + moves[-1], end="", file=bot.stdin, flush=True)
            moves.append(bot.stdout.readline())
            self.assertEqual(bot.stdout.readline(), ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<\n")
        self.assertIn(moves[1][:3], ("0 2", "2 0", "5 0", "7 2"))
        self.assertGreater(len(moves), 30)
        answer = self.lines("amazons", "botzone", *QUICK, stdin="3\n" + "".join(moves[:5]))[0]
        self.assertRegex(answer, r"^(\d ){5}\d$")
        errors = self.run_tool("amazons", "botzone", stdin="2\n" + moves[1] * 3, code=2).stderr
        self.assertRegex(errors, rf"game so far: {MOVE}\n.*line 3: move 2, .* is illegal")


class Tournament(ToolTest):
    def connect(self, *flags):
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.settimeout(PATIENCE)
            player = self.start("amazons", "player", *QUICK, "--sgf", "game.sgf", "--connect",
                                f"127.0.0.1:{server.getsockname()[1]}", *flags,
                                stderr=subprocess.PIPE)
            with server.accept()[0] as connection:
                return player, connection.makefile("rw")

    def test_it_plays_a_legal_game_over_tcp_and_wins(self):
        player, link = self.connect("--colour", "white")
        referee = Referee()
        link.write(json_lines({"type": "cosc322.room.joined"}, referee.board(), START))
        while moves := referee.moves(referee.BLACK):
            referee.play(moves[len(moves) // 2])
            link.write(json_lines(referee.message(moves[len(moves) // 2])))
            link.flush()
            answer = json.loads(link.readline())
            move = tuple(tuple(answer[key]) for key in referee.KEYS)
            self.assertIn(move, referee.moves(referee.WHITE))
            referee.play(move)
        self.assertIn("White wins", player.communicate(timeout=PATIENCE)[1])
        link.close()
        self.assertEqual(player.returncode, 0)
        self.assertIn(b"RE[W+]", self.read("game.sgf"))

    def test_a_dropped_connection_keeps_the_record(self):
        player, link = self.connect("--colour", "white", "--first", "white")
        with link:
            link.write(json_lines(START))
            link.flush()
            link.readline()
        self.assertRegex(player.communicate(timeout=PATIENCE)[1],
                         f"game so far: {MOVE}\n.*connection ended after 1 moves")
        self.assertEqual(player.returncode, 3)
        self.assertIn(b";W[", self.read("game.sgf"))

    def test_bad_messages_are_named(self):
        referee = Referee()
        for text, cause in (("{]\n", "not a JSON object"), ("[" * 99 + "\n", "nested more than"),
                            (json_lines(referee.message([(1, 4), (9, 9), (1, 4)])), "is illegal"),
                            (json_lines(referee.message([(1, 4), (0, 4), (1, 4)])), "from 1 to 10"),
                            (json_lines({**referee.board(), "game-state": [0]}), "121 numbers"),
                            (json_lines(referee.board()), "not that of the game so far")):
            result = self.run_tool("amazons", "player", *QUICK, "--colour", "black",
                                   stdin=json_lines(START) + text, code=2)
            self.assertRegex(result.stderr, f"game so far: {MOVE}\n.*message 2: .*{cause}")


def gtp(*flags):
    return shlex.join(map(str, [BIN / "amazons", "gtp", *QUICK, *flags]))


class Matches(ToolTest):
    def match(self, second, *flags):
        return ["amazons", "match", "--first", gtp(), "--second", second, "--size", 6, "--grace",
                PATIENCE, *flags]

    def test_colours_are_swapped_on_each_opening_and_games_are_saved(self):
        lines = self.lines(*self.match(gtp("--search", "alpha-beta"), "--games", 4,
                                       "--parallel", 2))
        self.assertEqual(sum(map(int, re.fullmatch(r"score: first (\d), second (\d)",
                                                   lines[4]).groups())), 4)
        self.assertEqual(lines[6:], ["lost on time: first 0, second 0",
                                     "forfeits: first 0, second 0"])
        paths = sorted((self.folder / "match-1").iterdir())
        games = [path.read_text() for path in paths]
        openings = [re.search(r";W\[\w+\];B\[\w+\]", game)[0] for game in games]
        self.assertEqual([opening == openings[0] for opening in openings], [True] * 2 + [False] * 2)
        self.assertEqual([bool(re.search(r"PW\[[^]]*alpha", game)) for game in games],
                         [False, True] * 2)
        for line in self.lines("amazons", "analyze", *paths):
            self.assertIn("best - ", line)

    def test_an_interrupted_match_resumes(self):
        command = self.match(gtp(), "--games", 40, "--sgf", "games")
        process = self.start(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        self.assertIn("saved in games", process.communicate(timeout=PATIENCE)[1])
        self.assertIn("use --resume", self.run_tool(*command, code=2).stderr)
        self.assertIn("another match", self.run_tool(*command, "--resume", "--seed", 2,
                                                     code=2).stderr)
        rest = self.run_tool(*command, "--resume").stdout
        self.assertNotIn(first, rest)
        self.assertEqual(sum(map(int, re.search(r"first (\d+), second (\d+)", rest).groups())), 40)

    def test_a_faulty_engine_loses_and_the_match_goes_on(self):
        for fault, words, flags in (
                ("illegal", "illegal move", []), ("crash", "exited with code 7", []),
                ("resign", "forfeits: first 0, second 0", []),
                ("slow", "lost on time: first 0, second 2",
                 ["--time", 60, "--second-time", 0.1, "--grace", 0.1])):
            second = shlex.join([sys.executable, str(ROOT / "tests/tools/scripted_gtp.py"), fault])
            text = self.run_tool(*self.match(second, "--games", 2, *flags)).stdout
            self.assertIn("score: first 2, second 0", text)
            self.assertIn(words, text)
        self.assertIn("cannot start a game", self.run_tool(*self.match("./absent"), code=2).stderr)
