"""The computer's moves on a list of 10,000 five-letter codes, with each score checked as at a prompt."""

import statistics
import time
from random import Random

from measure import row

from mastermind import Board, Turn
from mastermind.model.problem import Problem
from mastermind.prompt.state import State
from mastermind.prompt.steps.editing import add_turn
from mastermind.prompt.steps.playing import advance

rng, words = Random(1), set()
while len(words) < 10_000:  # with vowels where words have them
    words.add("".join(rng.choice("AEIOU" if at % 2 else "BCDFGHJKLMNPQRSTVWXYZ") for at in range(5)))
row("Scoring", "Median move", "Slowest")
for scoring in ("standard", "exact-only"):
    board, seconds = Board(codes=words, scoring=scoring, guesses=30), []
    for seed in range(5):
        state, secret = State("codemaker", Problem(board), seed=seed), board.random_code(rng)
        while state.phase != "over":
            start = time.perf_counter()
            while state.phase in ("show", "think"):
                state, _ = advance(state)
            seconds.append(time.perf_counter() - start)
            if state.phase == "wait":
                state, _ = add_turn(state, Turn(state.guess, board.score(secret, state.guess)))
    row(scoring, f"{statistics.median(seconds):.2f} s", f"{max(seconds):.2f} s")
