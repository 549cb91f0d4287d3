"""One mid-game question, put to SWI-Prolog's clpfd and to us: a code that fits, with a sum and an ordering.

Both are timed once loaded. SWI-Prolog gets the usual model, reified equalities and global_cardinality,
and the better of two labelling strategies.
"""

import argparse
import io
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random

from measure import row

from mastermind import Board, Turn
from mastermind.logs.writing import transcript
from mastermind.model.problem import Problem
from mastermind.prompt.console import Console
from mastermind.prompt.loop import Repl
from mastermind.prompt.state import State

BOARDS = ((4, 6, 2), (6, 10, 4), (8, 8, 5), (10, 10, 7), (12, 12, 9), (16, 16, 13))  # pegs, colours, turns
CLPFD = """
:- use_module(library(clpfd)).
consistent(Code) :-
    pegs(N), length(Code, N), colors(Colors), last(Colors, Top), Code ins 1..Top,
    findall(C-_, member(C, Colors), Held), global_cardinality(Code, Held, [consistency(value)]),
    findall(G-S, turn(G, S), Turns), maplist(fits(Code, Held), Turns).
fits(Code, Held, Guess-(Exact,Near)) :-
    maplist(hit, Code, Guess, Hits), sum(Hits, #=, Exact),
    maplist(common(Guess), Held, Common), Total is Exact + Near, sum(Common, #=, Total).
hit(Peg, Color, Hit) :- Hit #<==> Peg #= Color.
common(Guess, Color-Count, Common) :-
    include(==(Color), Guess, Same), length(Same, N), Common #= min(N, Count).
timed(Goal, Limit) :-
    get_time(Start), catch(call_with_time_limit(Limit, Goal), time_limit_exceeded, true),
    get_time(End), Seconds is End - Start, writeln(Seconds).
"""


def ours(problem: Problem, goal: str) -> float:
    out = io.StringIO()
    repl, start = Repl(Console(out), State("toplevel", problem)), time.perf_counter()
    repl.take(f"\\+ \\+ ({goal}).")
    assert out.getvalue() == "true.\n", out.getvalue()
    return time.perf_counter() - start


def theirs(problem: Problem, goal: str, limit: float) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game.pl")).write_text(CLPFD + transcript(problem))
        seconds = limit
        for option in ("ff", "leftmost"):
            call = f"timed(({goal}, labeling([{option}], X)), {seconds})"
            seconds = min(seconds, float(subprocess.check_output(["swipl", "-g", call, "-t", "halt", path])))
        return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--limit", type=float, default=30, help="seconds for each try of SWI-Prolog")
    options = parser.parse_args()
    every_code = "findall(_X, consistent(_X), _L), length(_L, 1296)"
    print(f"findall over 1,296 codes: {min(ours(Problem(Board()), every_code) for _ in range(3)):.2f} s")
    row("Board", "Turns", "Ours, plain", "Ours", "clpfd", "Gave up", "Ratio")
    for pegs, colors, length in BOARDS:
        board, times = Board(pegs, colors), []
        for rng in map(Random, range(options.games)):
            secret, guesses = board.random_code(rng), [board.random_code(rng) for _ in range(length)]
            problem = Problem(board, tuple(Turn(guess, board.score(secret, guess)) for guess in guesses))
            relation = "#=<" if int(secret[0]) <= int(secret[1]) else "#>"
            goal = f"consistent(X), sum(X,#=,{sum(map(int, secret))}), X = [A,B|_], A {relation} B"
            times.append(
                (ours(problem, "consistent(X)"), ours(problem, goal), theirs(problem, goal, options.limit))
            )
        plain, mine, peer = map(statistics.median, zip(*times))
        gave_up, over = (
            sum(seconds >= options.limit for *_, seconds in times),
            "over " if peer >= options.limit else "",
        )
        seconds = f"{plain:.3f} s", f"{mine:.3f} s", f"{over}{peer:.3f} s"
        row(f"{pegs}x{colors}", length, *seconds, f"{gave_up} of {len(times)}", f"{over}{peer / mine:.0f}")
