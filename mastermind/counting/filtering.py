"""Weighted samples for any problem: drawn to fit its true scores, and then filtered by all the rest.

Each code has one set of turns that are wrong for it. So with lies, every such set is a case of its own,
which is drawn without those turns. If there are too many cases, some are picked by chance to stand for all.
"""

import math
from itertools import combinations

import numpy as np

from mastermind.counting.sampling import Sampler, WeightedSample
from mastermind.counting.sums import are_sums
from mastermind.deadline import Deadline
from mastermind.model.arrays import to_rows
from mastermind.model.constraints import all_of, negation
from mastermind.model.evaluator import Evaluator
from mastermind.model.problem import Problem

Case = tuple[int, ...]  # the indexes of the wrong turns

_MOST_CASES = 30  # in one draw
_NARROWEST = 200  # partial codes; a sample with fewer dies out


def sampler_for(
    problem: Problem, rng: np.random.Generator, deadline: Deadline
) -> "Sampler | FilteredSampler":
    return (Sampler if are_sums(problem) else FilteredSampler)(problem, rng, deadline)


class FilteredSampler:
    def __init__(self, problem: Problem, rng: np.random.Generator, deadline: Deadline) -> None:
        self._problem, self._rng, self._deadline = problem, rng, deadline
        self._samplers: dict[Case, tuple[Sampler, Evaluator]] = {}

    def draw(self, width: int) -> WeightedSample:
        cases = self._cases()
        share = max(width // max(len(cases), 1), min(width, _NARROWEST))
        codes, weights, complete = [to_rows(self._problem.board, [])], [np.zeros(0)], True
        for case, stands_for in cases.items():
            sampler, evaluator = self._prepared(case)
            sample = sampler.draw(share)
            fits = evaluator.on_codes(sample.codes)
            codes.append(sample.codes[fits])
            weights.append(sample.weights[fits] * stands_for)
            complete = complete and sample.complete and stands_for == 1
        return WeightedSample(np.vstack(codes), np.concatenate(weights), complete)

    def _cases(self) -> dict[Case, float]:
        """The cases of one draw, each with the number of cases that it stands for."""
        (least, most), turns = self._problem.board.lies, len(self._problem.turns)
        sizes = range(least, min(most, turns) + 1)
        cases: dict[Case, float] = {}
        for size in sizes:
            total, room = math.comb(turns, size), (_MOST_CASES - len(cases)) // (sizes.stop - size)
            picked = set(combinations(range(turns), size)) if total <= room else self._picked(size, room)
            cases |= dict.fromkeys(sorted(picked), total / len(picked))
        return cases

    def _picked(self, size: int, count: int) -> set[Case]:
        picked: set[Case] = set()
        while len(picked) < count:
            picked.add(tuple(sorted(self._rng.permutation(len(self._problem.turns))[:size].tolist())))
        return picked

    def _prepared(self, case: Case) -> tuple[Sampler, Evaluator]:
        if case not in self._samplers:
            board, turns = self._problem.board, self._problem.turns
            right = tuple(turn for index, turn in enumerate(turns) if index not in case)
            wrong = [negation(turns[index]) for index in case]
            whole = all_of([*self._problem.constraints(), *right, *wrong])  # a sampler skips a partial score
            self._samplers[case] = (
                Sampler(Problem(board, right), self._rng, self._deadline),
                Evaluator(board, whole, self._deadline),
            )
        return self._samplers[case]
