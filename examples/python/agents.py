"""fourfold as an agent in two conventions. Run as a program, it has them play each other."""

from typing import Any

import fourfold
from fourfold import Board


def pettingzoo_agent(observation: dict[str, Any], level: int = 4) -> int:
    """Takes the observation of PettingZoo's connect_four_v3, on the agent's own turn."""
    board = Board.from_array(observation["observation"], layout="pettingzoo")
    return int(fourfold.choose_move(board, level=level, time_limit=1))


def kaggle_agent(observation: Any, configuration: Any) -> int:
    """Takes the two arguments of Kaggle's ConnectX."""
    size = configuration["columns"], configuration["rows"]
    board = Board.from_array(observation["board"], size, connect=configuration["inarow"])
    return int(fourfold.choose_move(board, time_limit=1))


if __name__ == "__main__":
    game = Board()
    while not game.is_over:
        if game.player == 1:
            column = kaggle_agent({"board": game.to_array("kaggle").tolist(), "mark": 1},
                                  {"columns": 7, "rows": 6, "inarow": 4})
        else:
            column = pettingzoo_agent({"observation": game.to_array("pettingzoo")})
        game = game.play(column)
    print(f"{game}\nPlayer {game.winner} has won." if game.winner else f"{game}\nIt is a draw.")
