"""A worked solution: the shortest of a few chains of deductions, as steps that an engine has proved."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Code
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.puzzles.chain import Reasoner
from mastermind.puzzles.crossing import crossings
from mastermind.puzzles.facts import Fact, Place, kind_of, without_implied
from mastermind.puzzles.grades import (
    Difficulty,
    clues_per_round,
    difficulty_of,
    has_plain_steps,
    has_short_solutions,
    longest_solution,
    most_suppositions,
)
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.pencil import Pencil, ends_in_contradiction, is_laborious
from mastermind.puzzles.prover import Prover, prover_for
from mastermind.puzzles.short_reason import too_few_turns
from mastermind.puzzles.steps import Step, steps_of
from mastermind.puzzles.techniques import ByEngine, Deduction, Supposing, Technique, common_pegs
from mastermind.puzzles.trimming import only_needed

_CHAINS = 14  # that are compared, on a board whose codes can be listed
_MOST_SUPPOSITIONS = 5  # in all those chains, after which another would take too long
# What a reader pays beyond the words themselves, in words.
_COST_OF_A_STEP, _COST_OF_SUBTLETY = 5, 100
_COST_OF_TECHNIQUE = {"compare": 10, "count": 10, "cases": 50}


class _Draft(NamedTuple):
    """A chain of deductions, cut to what its end needs and put into words."""

    steps: list[tuple[Deduction, Step]]  # each with the deduction that proves it
    techniques: list[Technique]
    subtleties: int

    @property
    def words(self) -> int:
        return sum(len(step.text.split()) for _, step in self.steps)

    @property
    def cost(self) -> int:
        """What a reader pays, in words."""
        surcharges = (_COST_OF_A_STEP + _COST_OF_TECHNIQUE.get(step.technique, 0) for _, step in self.steps)
        return self.words + sum(surcharges) + _COST_OF_SUBTLETY * self.subtleties


class Solution(NamedTuple):
    steps: list[Step]
    code: Code | None  # if one is left
    difficulty: Difficulty
    is_whole: bool = True  # false if time ran out
    fits_its_grade: bool = False  # it is as plain and as short as a puzzle that is set with its grade

    @property
    def is_contradictory(self) -> bool:
        return bool(self.steps) and self.steps[-1].contradiction


@lru_cache(maxsize=4)
def work_out(problem: Problem, solver: Solver) -> Solution:
    """Works out a solution step by step, as far as the time allows."""
    if problem.lacks_turns_for_its_lies:
        text = f"{too_few_turns(problem)}."
        step = Step(
            turns=[], givens=[], uses=[], text=text, facts=[], technique="elimination", contradiction=True
        )
        return Solution([step], None, "easy")
    deadline = solver.deadline()
    prover = _prover_for(problem, solver, deadline.share(2 / 3))
    if problem.board.has_code_list:
        return _by_crossing_out(prover)
    search = _SolutionSearch(prover)
    with suppress(OutOfTime):
        search.run()
    prover.deadline = deadline  # the rest of the time is for trimming, wording and proof
    steps: list[Step] = []
    with suppress(OutOfTime):
        draft = search.best or search.draft_of(search.first_chain)
        for deduction, step in draft.steps:
            _prove(prover, deduction, step)
            steps.append(step)
        return Solution(
            steps, search.code, search.difficulty, search.has_reached_the_end, search.fits_grade(draft)
        )
    # Time ran out: the steps proved so far.
    return Solution(steps, search.code, search.difficulty, is_whole=False)


def _prover_for(problem: Problem, solver: Solver, deadline: Deadline) -> Prover:
    return prover_for(problem, solver.choose(problem.board, "survey"), deadline)


def _prove(prover: Prover, deduction: Deduction, step: Step) -> None:
    """Has the engine show that a deduction follows from the clues that its step names."""
    first_turn = len(prover.problem.givens)  # among the clues
    clues = [given - 1 for given in step.givens] + [first_turn + turn - 1 for turn in step.turns]
    if not prover.knowing(deduction.premises).entails(clues, deduction.facts):
        raise AssertionError(f"this step does not follow: {step.text}")


def _by_crossing_out(prover: Prover) -> Solution:
    """The solution of a puzzle on a list of codes, in which each clue crosses some out.

    A step's facts are the pegs that all remaining codes have in common.
    """
    problem = prover.problem
    steps: list[Step] = []
    left = problem.board.listed  # it stays so if no clue crosses anything out
    for clue, text, left in crossings(prover):
        turns, givens = problem.numbers(range(clue + 1))  # each step rests on all the clues so far
        facts: list[Fact] = [
            Place(at, color, holds=True) for at, color in enumerate(common_pegs(left)) if color
        ]
        steps.append(
            Step(turns, givens, uses=[], text=text, facts=facts, technique="clue", contradiction=not left)
        )
    return Solution(steps, left[0] if len(left) == 1 else None, "easy")


def grade(problem: Problem, solver: Solver, deadline: Deadline) -> Difficulty | None:
    """How hard a puzzle is; None if time runs out."""
    if problem.board.has_code_list:
        return "easy"
    search = _SolutionSearch(_prover_for(problem, solver, deadline))
    with suppress(OutOfTime):
        search.grade_and_find_goals()
        return search.difficulty
    return None


def fitting_length(
    prover: Prover, answer: Code, difficulty: Difficulty, may_suppose: bool = True
) -> int | None:
    """What a puzzle's plain solution costs a reader, in words; None if it has none that fits its grade.

    Where a grade does not bound a solution, every puzzle fits, and counts as 0.
    """
    if not has_short_solutions(prover.problem.board):
        return 0
    search = _SolutionSearch(prover, answer, difficulty)
    draft = search.plain_draft(may_suppose)
    return draft.cost if draft and search.fits_grade(draft) else None


class _SolutionSearch:
    """Looks for a short solution, and keeps what it has found for when time runs out."""

    def __init__(self, prover: Prover, code: Code | None = None, difficulty: Difficulty = "easy") -> None:
        """A setter knows the `code` and the `difficulty` already.

        Otherwise the attributes fill as the search goes, so that a time-out loses nothing.
        """
        self._prover, self._board = prover, prover.problem.board
        self.code = code  # the answer, once it is known to be the only one
        self.difficulty = difficulty  # easy until some deduction proves to need more than one clue
        self.first_chain: list[Deduction] = []  # the deductions of the first attempt at a solution, so far
        self.has_reached_the_end = code is not None  # no chain from now on is cut short by the clock
        self.best: _Draft | None = None  # the most readable solution of all attempts

    @cached_property
    def _pencil(self) -> Pencil:
        """Made on demand, since a setter asks only for the plain draft, which has a pencil of its own."""
        return Pencil(self._prover.problem, self._prover.problem.clues)

    def grade_and_find_goals(self) -> list[Fact]:
        """Sets `difficulty` and `code`, and returns the facts that a solution should look for.

        It first tries to solve the puzzle one clue at a time, with no engine. If that works, it stays easy.
        """
        prover, empty_grid = self._prover, Grid(self._board)
        reasoner = Reasoner(prover, self._pencil, sought=())
        self._keep_as_first_chain(reasoner.deductions(empty_grid, most_clues=1, most_searches=0))
        if ends_in_contradiction(self.first_chain):
            return []
        grid = empty_grid.after(fact for deduction in self.first_chain for fact in deduction.facts)
        sought, self.code = _facts_to_seek(prover, grid)
        is_solved = len(grid.placed) >= self._board.pegs
        if not is_solved:
            self.difficulty = difficulty_of(clues_per_round(prover.knowing(grid.facts), sought))
        return sought

    def _keep_as_first_chain(self, deductions: Iterable[Deduction]) -> None:
        """Stores deductions one by one, so that those made before a time-out are not lost."""
        self.first_chain = []
        for deduction in deductions:
            self.first_chain.append(deduction)

    def run(self) -> None:
        """Grades the puzzle, and finds a first chain of deductions. On a small board it then tries others."""
        reasoner = Reasoner(self._prover, self._pencil, self.grade_and_find_goals())
        make_chain = partial(reasoner.deductions, Grid(self._board), self._clues_at_once)
        self._keep_as_first_chain(make_chain())
        self.has_reached_the_end = True
        self.best = self.draft_of(self.first_chain)
        if self._prover.engine.counts_at_once:  # it can go through every code, so the board is small
            self._shorten(self.best, make_chain)
        if self.code and not self.fits_grade(self.best):
            self.best = min(self.best, self.plain_draft() or self.best, key=self._rank)

    @property
    def _clues_at_once(self) -> int:
        """An easy puzzle can be solved clue by clue, but comparing two may be shorter."""
        return 2 if self.difficulty == "easy" else len(self._prover.problem.clues)

    def plain_draft(self, may_suppose: bool = True) -> _Draft | None:
        """A solution with no subtle step, or None."""
        assert self.code
        problem = self._prover.problem
        pencil = Pencil(problem, problem.clues, is_plain=has_plain_steps(problem))
        reasoner = Reasoner(self._prover, pencil, self._prover.notebook.true_of(self.code))
        most_searches = most_suppositions(problem, self.difficulty) if may_suppose else 0
        grid = Grid(self._board)
        chain = list(
            reasoner.deductions(grid, self._clues_at_once, most_searches if pencil.is_plain else math.inf)
        )
        placed = [fact for deduction in chain for fact in deduction.facts if kind_of(fact) == "placed"]
        return self.draft_of(chain) if len(placed) == self._board.pegs else None

    def _shorten(self, best: _Draft, make_chain: Callable[..., Iterator[Deduction]]) -> None:
        """Tries other chains of deductions, and keeps the one that is easiest to read.

        Taking the best step each time may miss a short way. The first attempt uses every technique freely.
        Each later one does without one more technique of the best chain so far. It stops early after too many
        suppositions, which are slow.
        """
        avoided_by_best = _Avoided(frozenset(), laborious_ones=True)  # as in the first chain
        tried_without = set[Technique]()
        suppositions = _suppositions_in(self.first_chain)
        for attempt in range(_CHAINS):
            if suppositions >= _MOST_SUPPOSITIONS:
                break
            if attempt == 0:  # avoid nothing
                avoided = _Avoided(frozenset(), laborious_ones=False)
            elif technique := _next_to_avoid(best, tried_without):
                tried_without.add(technique)
                avoided = avoided_by_best._replace(techniques=avoided_by_best.techniques | {technique})
            else:
                break
            chain = list(make_chain(avoids=avoided.includes))
            suppositions += _suppositions_in(chain)
            if self._rank(draft := self.draft_of(chain)) < self._rank(best):
                self.best = best = draft
                avoided_by_best = avoided

    def _rank(self, draft: _Draft) -> tuple[bool, int]:
        """A sort key. A draft that fits the grade beats any that does not."""
        return not self.fits_grade(draft), draft.cost

    def fits_grade(self, draft: _Draft) -> bool:
        """Whether a draft is as plain and as short as the puzzle's grade promises."""
        if not has_short_solutions(self._board):
            return True
        most_steps, most_words = longest_solution(self._board, self.difficulty)
        has_cases = any(technique.name == "cases" for technique in draft.techniques)
        is_too_subtle = draft.subtleties or (self.difficulty == "easy" and has_cases)
        if is_too_subtle and has_plain_steps(self._prover.problem):
            return False
        return len(draft.steps) <= most_steps and draft.words <= most_words

    def draft_of(self, chain: list[Deduction]) -> _Draft:
        """Cuts a chain down to the deductions that its goals need, and puts those into words.

        The goals are the pegs of the answer if there is one, and otherwise all facts that were found. A chain
        that ends in a contradiction needs no other goal.
        """
        facts = (
            [] if ends_in_contradiction(chain) else [fact for deduction in chain for fact in deduction.facts]
        )
        goals = without_implied(facts)
        if self.code and self.has_reached_the_end:
            goals = [fact for fact in goals if kind_of(fact) == "placed"]
        needed = only_needed(self._board, chain, goals)
        steps = steps_of(self._prover, needed, goals)
        # Only an argument by cases has natural places at which to go on in another step.
        cut_in_two = sum(
            not step.facts and not step.contradiction and step.technique != "cases" for _, step in steps
        )
        subtleties = sum(deduction.is_subtle(self._board) for deduction in needed) + cut_in_two
        return _Draft(steps, [each.technique for each in needed], subtleties)


class _Avoided(NamedTuple):
    """The techniques that a chain uses only when it is stuck."""

    techniques: frozenset[Technique]
    laborious_ones: bool  # all of those too

    def includes(self, technique: Technique) -> bool:
        return technique in self.techniques or (self.laborious_ones and is_laborious(technique))


def _next_to_avoid(draft: _Draft, tried_without: Collection[Technique]) -> Technique | None:
    """The first technique of a draft that no attempt has avoided yet, or None.

    One that a search has found does not count: it is made anew each time, so it cannot be avoided.
    """
    avoidable = (technique for technique in draft.techniques if not _is_searched_for(technique))
    return next((technique for technique in avoidable if technique not in tried_without), None)


def _suppositions_in(chain: Sequence[Deduction]) -> int:
    return sum(_is_searched_for(deduction.technique) for deduction in chain)


def _is_searched_for(technique: Technique) -> bool:
    return isinstance(technique, Supposing | ByEngine)


def _facts_to_seek(prover: Prover, grid: Grid) -> tuple[list[Fact], Code | None]:
    """The facts that a solution should look for, and the code if it is known to be the only one."""
    problem = prover.knowing(without_implied(grid.facts)).within(prover.problem.clues)
    code = None
    with suppress(OutOfTime):
        code = prover.engine.find(problem, prover.deadline.share(1 / 4))
    if not code:  # any fact may lead to the contradiction
        every_fact = list(prover.notebook.constraints.keys())
        return every_fact, None
    true_of_code = prover.notebook.true_of(code)
    hasty = Prover(problem, prover.engine, prover.deadline.share(1 / 3))
    try:
        has_a_rival = prover.engine.find(problem.other_than(code), hasty.deadline) is not None
        if not has_a_rival:
            return true_of_code, code
        true_of_every_code = hasty.consequences(problem.clues, true_of_code) or []
        return true_of_every_code, None
    except OutOfTime:  # whatever can be deduced is among these
        return true_of_code, None
