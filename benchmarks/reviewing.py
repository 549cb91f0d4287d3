"""`review` on 5,000 games of Bulls and Cows, played with random guesses that fit."""

import json
import tempfile
from pathlib import Path
from random import Random

from measure import MASTERMIND, measure, row

from mastermind import Board, Position, Turn

GAMES = 5000


def play(board: Board, rng: Random) -> list[Turn]:
    secret, position = board.random_code(rng), Position(board)
    while not (position.turns and position.turns[-1].wins):
        guess = tuple(board.colors[place] for place in rng.choice(position.pool.codes))
        position = position.after(Turn(guess, board.score(secret, guess)))
    return list(position.turns)


if __name__ == "__main__":
    rng = Random(1)
    games = (json.dumps({"turns": play(Board.preset("bulls-and-cows"), rng)}) for _ in range(GAMES))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "games.jsonl")).write_text("\n".join(games))
        run = measure(*MASTERMIND, "review", path, "--game", "bulls-and-cows", "--by", "file")
    row("Games", "Wall time")
    row(f"{GAMES:,}", f"{run.wall:.0f} s")
