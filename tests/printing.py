"""Logs as programs print them, with the turns that they hold."""

from typing import NamedTuple

import twin
from hypothesis import strategies as st

from mastermind import check_file

TWO = [[("1123", 0, 2), ("4415", 0, 3)]]
ALPHABETS = ["123456", "0123456789", "ABCDEF", "RGBYOP", ["red", "green", "blue", "pink", "orange", "purple"]]
BANNERS = ["", "Welcome to Mastermind!\n", "CODEBREAKER\nYou get a bull for each digit in its place.\n\n"]
GUESSES = [
    "> {g}",
    "Guess {n}: {g}",
    "My guess is {g}.",
    "[{n}/12] Your move? {g}",
    "12:00:{n:02} INFO try {g}",
]
BETWEEN = [" -> ", "\n", "\nYou entered {g}\n", "  Result: ", "\n\nFeedback: "]
SCORES = [
    *("{a} black, {b} white", "({a}, {b})", "Cows: {b}\nBulls: {a}", "{a}A{b}B", "{some}", "[{keys}]"),
    *("{b} in the wrong place and {a} in the right place", "{a} bulls, {b} cows ({left} codes left)"),
]


class Log(NamedTuple):
    text: str
    games: list[list[tuple[str, int, int]]]


@st.composite
def logs(draw, may_redraw=True):
    """Every game is won, by random guesses."""
    rng = draw(st.randoms(use_true_random=True))
    symbols, pegs = draw(st.sampled_from(ALPHABETS)), draw(st.integers(3, 6))
    glue = draw(st.sampled_from([" ", ", "] if isinstance(symbols, list) else ["", " ", ","]))
    turn = "".join(draw(st.sampled_from(options)) for options in (GUESSES, BETWEEN, SCORES))
    text, games, redraws = draw(st.sampled_from(BANNERS)), [], may_redraw and draw(st.booleans())
    for number in range(1, draw(st.integers(1, 3)) + 1):
        guesses = list(dict.fromkeys(tuple(rng.choices(symbols, k=pegs)) for _ in range(rng.randint(4, 7))))
        games.append([("".join(guess), *twin.score(guesses[-1], guess)) for guess in guesses])
        text, board = text + f"=== Game {number} ===\n", ""
        for n, (guess, (_, a, b)) in enumerate(zip(guesses, games[-1]), 1):
            some = " and ".join(f"{k} {name}" for k, name in ((a, "bulls"), (b, "cows")) if k) or "Nothing"
            fields = {"g": glue.join(guess), "n": n, "a": a, "b": b, "some": some, "keys": "X" * a + "O" * b}
            board += "| {n} | {g} | {a} | {b} |\n".format(**fields)
            text += turn.format(**fields, left=99 - 9 * n) + "\n" + (board if redraws else "")
    return Log(text, games)


def turns_of(path, **options):
    """None if the file was doubted or refused."""
    reports = list(check_file(path, **options))
    if any(report.verdict == "malformed" for report in reports):
        return None
    return [[("".join(guess), *score) for guess, score in report.turns] for report in reports]
