"""The slowest hint and remark of the coach."""

import time

from measure import row

from mastermind.game import PRESETS, Board, Turn
from mastermind.game.board import needs_words
from mastermind.model.problem import Problem
from mastermind.prompt.coach import worth_of
from mastermind.prompt.state import State
from mastermind.prompt.steps.playing import play_guess
from mastermind.prompt.steps.setup import begin
from mastermind.strategy.advice import advise

row("Work", "Seconds")
for name in (name for name in PRESETS if not needs_words(name)):
    board = Board.preset(name)
    hints, remarks = [], []
    for seed in range(3):
        state = begin(State("codebreaker", Problem(board), seed=seed, coach=True))
        for _ in range(4):
            start = time.perf_counter()
            worth_of(state, guess := advise(state.position()).guess)
            hints.append(time.perf_counter() - start)
            turn = Turn(guess, board.score(state.hidden, guess))
            state = State(
                "codebreaker", state.problem.after(turn), seed=seed, coach=True, hidden=state.hidden
            )
            start = time.perf_counter()
            play_guess(state, guess)  # a guess that is played again cannot win
            remarks.append(time.perf_counter() - start)
    row(f"The slowest hint, and remark, on {name}", f"{max(hints):.2f}, {max(remarks):.2f}")
