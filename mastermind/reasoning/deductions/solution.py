"""A worked solution, and the one-line reason for a clash."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Board, Code
from mastermind.model.choice import Solver
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.reasoning.deductions.arguments import argument, failure, weakest_reading
from mastermind.reasoning.deductions.chain import Link, Prover, links_from, trimmed
from mastermind.reasoning.deductions.facts import Fact, Place, goes_without_saying, kind_of, plainest
from mastermind.reasoning.deductions.voice import Voice
from mastermind.reasoning.hindsight import impossible_score
from mastermind.reasoning.knowledge import Knowledge, statuses

Difficulty = Literal["easy", "medium", "hard"]

DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")


class Step(NamedTuple):
    """Its facts follow from the board, its turns and givens, and the facts of the steps that it uses."""

    turns: list[int]
    givens: list[int]
    uses: list[int]
    text: str
    facts: list[Fact]
    contradiction: bool = False


class Solution(NamedTuple):
    steps: list[Step]
    code: Code | None  # if one is left
    difficulty: Difficulty
    is_whole: bool = True  # false if time ran out

    @property
    def is_contradictory(self) -> bool:
        return bool(self.steps) and self.steps[-1].contradiction


def difficulty_of(widths: Iterable[int]) -> Difficulty:
    return DIFFICULTIES[min(max([1, *widths]), len(DIFFICULTIES)) - 1]


@lru_cache(maxsize=4)
def work_out(problem: Problem, solver: Solver) -> Solution:
    deadline = solver.deadline()
    engine = solver.choose(problem.board, "survey").for_one_game()
    prover = Prover(problem, engine, deadline.share(2 / 3))  # the rest is for trimming and wording
    links, code, is_whole = [], None, True
    try:
        wanted, code = _settled(prover)
        for link in links_from(prover, (), wanted, len(problem.clues)) if wanted else ():
            links.append(link)
    except OutOfTime:
        is_whole = False
    prover.deadline = deadline
    goals = (
        plainest([fact for link in links for fact in link.facts]) if all(link.facts for link in links) else []
    )
    if code and is_whole:
        goals = [fact for fact in goals if kind_of(fact) == "placed"]
    links = trimmed(prover, links, goals)
    voice, steps = Voice(problem), []
    for link in links:
        uses = [number for number, earlier in enumerate(links, 1) if set(earlier.facts) & set(link.needs)]
        text = argument(prover, voice, link)
        steps.append(Step(*problem.numbers(link.clues), uses, text, list(link.facts), not link.facts))
    return Solution(steps, code, difficulty_of(len(step.turns) for step in steps), is_whole)


def _settled(prover: Prover) -> tuple[list[Fact], Code | None]:
    """The facts that are worth looking for, and the code if there is just one."""
    problem, engine, notebook = prover.problem, prover.engine, prover.notebook
    with suppress(OutOfTime):
        if code := engine.find(problem, prover.deadline.share(1 / 4)):
            facts = notebook.true_of(code)
            with suppress(OutOfTime):
                hasty = Prover(problem, engine, prover.deadline.share(1 / 3))
                if not engine.find(problem.other_than(code), hasty.deadline):
                    return facts, code
                return hasty.consequences(problem, facts) or [], None
            return facts, None
    return list(notebook.constraints), None


def known_after(board: Board, steps: Sequence[Step]) -> Knowledge:
    """What the steps have settled, for the grid."""
    facts = [fact for step in steps for fact in step.facts]
    cells = set(product(range(board.pegs), board.colors))
    placed = {fact[:2] for fact in facts if kind_of(fact) == "placed"}
    closed = {
        cell
        for cell in cells - placed
        if any(goes_without_saying(Place(*cell, False), fact) for fact in facts)
    }
    return Knowledge(statuses(board, cells - closed, closed), None)


def short_reason(engine: Engine, problem: Problem, conflict: Sequence[int], deadline: Deadline) -> str | None:
    """A clash in one line, where one round of deductions shows it."""
    givens = len(problem.givens)
    if not conflict or len(conflict) > 4 or problem.board.lies.most:
        return None
    if (
        len(conflict) == 1
        and conflict[0] >= givens
        and (why := impossible_score(problem.board, problem.turns[conflict[0] - givens]))
    ):
        return why
    prover, voice = Prover(problem, engine, deadline), Voice(problem, "turn")
    with suppress(OutOfTime):
        return _from_facts(prover, voice, conflict) or _from_readings(prover, voice, conflict)
    return None


def _from_facts(prover: Prover, voice: Voice, conflict: Sequence[int]) -> str | None:
    """The other clues, each by itself, give a few facts, with which one clue cannot be true."""
    if len(conflict) < 2 or not prover.engine.counts_at_once:
        return None
    facts = {clue: _facts_of(prover.problem.only([clue])) for clue in conflict}
    for clue in conflict[::-1]:
        known = tuple(dict.fromkeys(fact for other in conflict if other != clue for fact in facts[other]))
        if not prover.is_possible([clue], known):
            link = prover.needed(Link((clue,), known, ()))
            if len(said := voice.facts(link.needs)) < 50:
                others = voice.names([other for other in conflict if other != clue])
                shows = "shows" if len(conflict) == 2 else "show"
                return f"{others} {shows} that {said}, so {failure(prover, voice, link, with_guess=False)}"
    return None


@lru_cache(maxsize=20_000)
def _facts_of(clue: Problem) -> list[Fact]:
    prover = Prover(clue, Solver().choose(clue.board, "survey").for_one_game(), Deadline())
    return plainest(prover.consequences(clue, list(prover.notebook.constraints)) or [])


def _from_readings(prover: Prover, voice: Voice, conflict: Sequence[int]) -> str | None:
    """One or two turns, by the least that each of them says."""
    if len(conflict) > 2 or conflict[0] < len(prover.problem.givens):
        return None
    if len(conflict) == 1:
        return failure(prover, voice, Link(tuple(conflict), (), ()), with_guess=False).replace(
            voice.name(conflict[0], False), "its guess"
        )
    first, last = conflict
    whole = voice.readings(last)[-1].constraint
    reading = weakest_reading(prover, voice, first, Link((), (), ()), [whole])
    cannot = failure(prover, voice, Link((last,), (), ()), besides=[reading.constraint], with_guess=False)
    return f"{voice.name(first, False)} has {reading.words}, so {cannot}"
