"""The questions that are put to the engines about a game's hidden code."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from statistics import fmean

from mastermind.errors import InputError
from mastermind.game import Board, Code, Score, Turn
from mastermind.game.palette import with_one_more
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.reasoning.conflicts import minimal_conflict

_SAMPLE = 30


class Secrets:
    """The possible secrets of one board. A question that runs out of time raises OutOfTime."""

    def __init__(self, board: Board, solver: Solver) -> None:
        self.board, self._solver = board, solver
        self._known: dict[tuple[Turn, ...], Code | None] = {}
        self._chances: dict[Code, float] = {}

    def problem(self, turns: Sequence[Turn]) -> Problem:
        return Problem(self.board, tuple(turns))

    def fit(self, turns: Sequence[Turn]) -> bool:
        """Whether some secret gives all of these scores."""
        return self.one_for(turns) is not None

    def one_for(self, turns: Sequence[Turn]) -> Code | None:
        """Some secret that gives all of these scores, if one does. Answers are remembered."""
        if not all(0 <= (number or 0) <= self.board.pegs for _, score in turns for number in score):
            return None
        if (key := tuple(turns)) not in self._known:
            engine = self._solver.choose(self.board, "survey")
            self._known[key] = engine.find(self.problem(turns), self._solver.deadline())
        return self._known[key]

    def chance_of_no_match(self, guesses: Sequence[Code]) -> float:
        """The mean chance that one of these guesses gets a score of zeros, from a sample of secrets."""
        for guess in set(guesses) - self._chances.keys():
            self._chances[guess] = fmean(not any(self.board.score(code, guess)) for code in self._sample)
        return fmean(self._chances[guess] for guess in guesses)

    @cached_property
    def _sample(self) -> list[Code]:
        rng = Random(0)
        return [self.board.random_code(rng) for _ in range(_SAMPLE)]

    def conflict(self, turns: Sequence[Turn]) -> list[int]:
        """The indexes of a few of these turns that no secret gives together. The turns must not fit."""
        if alone := [at for at, turn in enumerate(turns) if not self.fit([turn])]:
            return alone[:1]
        engine = self._solver.choose(self.board, "survey")
        return minimal_conflict(engine, self.problem(turns), self._solver.deadline()).clues

    @cached_property
    def beyond_the_board(self) -> "Secrets":
        """The secrets of a looser board: with one more colour, with repeats, and with no list."""
        try:
            colors = with_one_more(self.board.colors)
            return Secrets(replace(self.board, colors=colors, repeats=True, codes=None), self._solver)
        except InputError:  # it has as many colours as a board can
            return self


def exacts_of(turns: Sequence[Turn]) -> list[Turn]:
    """The turns with only their exact matches, which most bugs leave right."""
    return [Turn(guess, Score(score.exact, None)) for guess, score in turns]
