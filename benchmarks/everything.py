"""Every command and API function, on a small input and on one a hundred times as large.

Ways to the same answer stand together, and each is compared with the quickest of them on the large input.
The target is a ratio under 10. Give words to run only the questions that contain them.
"""

import argparse
import json
import shlex
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from random import Random
from typing import NamedTuple

from measure import MASTERMIND, measure, row

import mastermind
from mastermind import Board, Turn

SUBMISSIONS = Path(__file__).resolve().parent.parent / "examples/submissions"
PLAYER = """
def cautious(position):
    return min(position.codes, key=lambda guess: max(position.partition(guess).values()))
"""
PYTHON_SETTING = f"""
from pathlib import Path
from mastermind import {", ".join(name for name in mastermind.__all__ if name != "Model")}
log = Path("game.json")
def game(): return next(read(log))
"""
ODD = "The first digit is odd"


class Question(NamedTuple):
    """`prepare` writes the files for one size. A way is a command, a line of Python, or a line to type."""

    title: str
    sizes: tuple[int, int]
    prepare: Callable[[int, Random], object]
    ways: dict[str, str]


def random_turns(board: Board, count: int, rng: Random) -> list[Turn]:
    secret = board.random_code(rng)
    guesses = [board.random_code(rng) for _ in range(count)]
    return [Turn(guess, board.score(secret, guess)) for guess in guesses]


def write_games(board: Board, games: list[list[Turn]], givens: tuple[str, ...] = ()) -> None:
    lines = (json.dumps({"board": board.fields(), "turns": turns, "givens": givens}) for turns in games)
    Path("game.json").write_text("\n".join(lines))


def lock(turns: int, lies: int = 0, givens: tuple[str, ...] = ()) -> Callable[[int, Random], None]:
    def prepare(digits: int, rng: Random) -> None:
        board = Board(digits, "0-9", lies=lies)
        write_games(board, [random_turns(board, turns, rng)], givens)

    return prepare


def long_game(cells: int, rng: Random) -> None:
    board = Board(pegs := round(cells**0.5), pegs, guesses=100)
    write_games(board, [random_turns(board, 2 * pegs, rng)])


def word_game(words: int, rng: Random) -> None:
    board = Board(codes=[Board(5, "A-Z").random_code(rng) for _ in range(words)])
    write_games(board, [random_turns(board, 1, rng)])


def log(games: int, rng: Random) -> None:
    board = Board.preset("bulls-and-cows")
    write_games(board, [random_turns(board, 5, rng) for _ in range(games)])


def lock_puzzle(digits: int, rng: Random) -> None:
    puzzle = mastermind.puzzle(Board(digits, "0-9"), seed=rng.randrange(10**6))
    write_games(puzzle.board, [puzzle.turns])


def tree(pegs: int, rng: Random) -> None:
    mastermind.save_tree(mastermind.evaluate("first", Board(pegs, 10)).tree, "tree.json")


def player(size: int, rng: Random) -> None:
    Path("mine.py").write_text(PLAYER)


def hand_ins(name: str) -> Callable[[int, Random], None]:
    def prepare(count: int, rng: Random) -> None:
        Path("class").mkdir()
        for number in range(count):
            Path("class", f"{number}.py").write_text((SUBMISSIONS / name).read_text())

    return prepare


def nothing(size: int, rng: Random) -> None:
    """For a question that needs no file."""


COUNTING = {
    "`solve --count`": "mastermind solve game.json --count",
    "`count()`": "python count(game())",
    "`count(N).`": "?- count(N).",
    "`aggregate_all`": "mastermind query 'aggregate_all(count,consistent(X),N)' game.json",
    "`check`": "mastermind check game.json",
    "`known.`": "?- known.",
}
HINTING = {
    "`hint.`": "?- hint.",
    "`assist`": "mastermind assist game.json",
    "`play codemaker`": "mastermind play codemaker game.json",
    "`next_guess()`": "python next_guess(game())",
}
QUESTIONS = [
    Question("Count: 7 and 9 digits", (7, 9), lock(2), COUNTING),
    Question("The same, the first digit odd", (7, 9), lock(2, givens=(ODD,)), COUNTING),
    Question("The same, with one lie", (7, 9), lock(3, lies=1), COUNTING),
    Question(
        "List every code: 4 and 6 digits",
        (4, 6),
        lock(1),
        {
            "`solve --all`": "mastermind solve game.json --all",
            "`solve()`": "python list(solve(game()))",
            "`query --all`": "mastermind query 'consistent(X)' game.json --all",
            "`findall`": "mastermind query 'findall(_X,consistent(_X),_L),length(_L,N)' game.json",
            "`query()`": "python list(query('consistent(X)', game()))",
            "`prolog`": "mastermind prolog --load game.json --goal 'forall((consistent(X),label(X)),true)'",
        },
    ),
    Question(
        "Find one code: 2x2 and 20x20",
        (4, 400),
        long_game,
        {
            "`solve`": "mastermind solve game.json --limit 1",
            "`query`": "mastermind query 'consistent(X)' game.json --limit 1",
            "`check()`": "python check(game())",
            "`model`": "mastermind model game.json",
            "`build_model()`": "python build_model(game())",
        },
    ),
    Question("Next guess: 6 and 8 digits", (6, 8), lock(2), HINTING),
    Question("The same, odd and with one lie", (6, 8), lock(3, lies=1, givens=(ODD,)), HINTING),
    Question("The same, on 100 and 10,000 words", (100, 10_000), word_game, HINTING),
    Question(
        "Read a log: 200 and 20,000 games",
        (200, 20_000),
        log,
        {
            "`check`": "mastermind check game.json",
            "`check_file()`": "python list(check_file(log))",
            "`check()`": "python [check(each) for each in read(log)]",
            "`convert`": "mastermind convert game.json",
            "`read()`": "python list(read(log))",
        },
    ),
    Question(
        "Review: 20 and 2,000 games",
        (20, 2000),
        log,
        {
            "`review`": "mastermind review game.json",
            "`review()`": "python [review(each) for each in read(log)]",
        },
    ),
    Question(
        "Explain: 3 and 5 digits",
        (3, 5),
        lock_puzzle,
        {"`explain`": "mastermind explain game.json", "`explain()`": "python explain(game())"},
    ),
    Question(
        "Set 1 and 100 puzzles",
        (1, 100),
        nothing,
        {
            "`puzzle`": "mastermind puzzle --count {size} --seed {seed}",
            "`puzzle()`": "python [puzzle(seed={seed} + n) for n in range({size})]",
        },
    ),
    Question(
        "Play every secret: 3x10 and 5x10",
        (3, 5),
        tree,
        {
            "`evaluate`": "mastermind evaluate --pegs {size} --colors 10 --strategy first",
            "`evaluate()`": "python evaluate('first', Board({size}, 10))",
            "`evaluate --tree`": "mastermind evaluate --tree tree.json",
            "`load_tree()`, `save_tree()`": "python save_tree(load_tree('tree.json'), 'copy.json')",
        },
    ),
    Question(
        "A Python player: 10 and 1,000 games",
        (10, 1000),
        player,
        {
            "`grade player`": "mastermind grade player mine.py:cautious --games {size}",
            "`evaluate --sample`": "mastermind evaluate --strategy mine.py:cautious --sample {size}",
            "`evaluate`, all 1,296": "mastermind evaluate --strategy mine.py:cautious",
        },
    ),
    Question(
        "Score 500 and 50,000 guesses",
        (500, 50_000),
        nothing,
        {
            "`score()`": "python [score('1234', '1122') for _ in range({size})]",
            "`Game.guess()`": "python [Game(seed=n).guess('1122') for n in range({size})]",
            "`Game.step()`": "python [Game(seed=n).step('I guess 1122') for n in range({size})]",
        },
    ),
    Question("Score once: 1 and 64 pegs", (1, 64), nothing, {"`score`": "mastermind score {ones} {ones}"}),
    Question(
        "Prove a tree: 4x2 and 4x7", (2, 7), nothing, {"`optimize`": "mastermind optimize --colors {size}"}
    ),
    Question(
        "Mark 1 and 100 scorers",
        (1, 100),
        hand_ins("ada.py"),
        {"`grade scorer`": "mastermind grade scorer class"},
    ),
    Question(
        "Mark 1 and 100 games",
        (1, 100),
        hand_ins("game.py"),
        {"`grade codemaker`": "mastermind grade codemaker class"},
    ),
]


def seconds_of(way: str) -> float:
    kind, text = way.split(" ", 1)
    if kind == "mastermind":
        return measure(*MASTERMIND, *shlex.split(text)).wall
    if kind == "?-":
        return measure(*MASTERMIND, typed=f"load('game.json').\n{text}\n").wall
    return measure(sys.executable, "-c", f"{PYTHON_SETTING}\n{text}").wall


def times_of(question: Question, size: int, seed: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        question.prepare(size, Random(seed))
        return [
            seconds_of(way.format(size=size, seed=seed, ones="1" * size)) for way in question.ways.values()
        ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--seed", type=int, default=Random().randrange(10**6), help="of the inputs")
    options = parser.parse_args()
    print(f"Seed {options.seed}")
    row("Question", "Way", "Small", "Large", "Ratio")
    for question in QUESTIONS:
        if all(word in question.title for word in options.words):
            smalls, larges = (times_of(question, size, options.seed) for size in question.sizes)
            for at, (way, small, large) in enumerate(zip(question.ways, smalls, larges)):
                ratio = f"{large / min(larges):.1f}" if len(larges) > 1 else ""
                row("" if at else question.title, way, f"{small:.1f} s", f"{large:.1f} s", ratio)
