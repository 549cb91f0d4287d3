"""A worked solution: the shortest of a few chains of links, as steps that an engine has proved."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Board, Code
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.puzzles.chain import Reasoner
from mastermind.puzzles.facts import Fact, Place, kind_of, plainest
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.prover import Prover, widths_of
from mastermind.puzzles.techniques import ByEngine, Link, Name
from mastermind.puzzles.telling import Teller
from mastermind.puzzles.trimming import in_telling_order, trimmed
from mastermind.puzzles.voice import Voice
from mastermind.reasoning.knowledge import Knowledge, statuses

Difficulty = Literal["easy", "medium", "hard"]

DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")

_THRIFTS = (1.0, 2.5, 0.3)  # values of `thrift` for `Reasoner.links`; no one of them is always best
_JOINED = 36  # words, up to which a link is told in the step before it
_LONGEST = 58  # words in a step


class Step(NamedTuple):
    """Its facts follow from the board, its turns and givens, and the facts of the steps that it uses."""

    turns: list[int]
    givens: list[int]
    uses: list[int]
    text: str
    facts: list[Fact]
    technique: Name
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
    prover = Prover(problem, solver.choose(problem.board, "survey").for_one_game(), deadline.share(2 / 3))
    search = _Search(prover)
    with suppress(OutOfTime):
        search.run()
    prover.deadline, steps = deadline, list[Step]()  # the rest of the time is for trimming, wording and proof
    with suppress(OutOfTime):
        for step in _steps(prover, search.shortest()):
            steps.append(step)
        return Solution(steps, search.code, search.difficulty, search.is_whole)
    return Solution(steps, search.code, search.difficulty, is_whole=False)


def grade(problem: Problem, solver: Solver, deadline: Deadline) -> Difficulty | None:
    """None if time runs out."""
    search = _Search(Prover(problem, solver.choose(problem.board, "survey").for_one_game(), deadline))
    with suppress(OutOfTime):
        search.grade()
        return search.difficulty
    return None


class _Search:
    """Keeps what it has found, for when time runs out."""

    def __init__(self, prover: Prover) -> None:
        self.code: Code | None = None
        self.difficulty: Difficulty = "easy"
        self.is_whole = False
        self._prover, self._board = prover, prover.problem.board
        self._chains: list[list[Link]] = [[]]

    def grade(self) -> list[Fact]:
        """Sets `difficulty` and `code`, and returns the facts that a solution should look for.

        A puzzle that single clues solve without an engine is easy, and needs no other test.
        """
        prover, blank = self._prover, Grid(self._board)
        plain = self._chains[0]
        for link in Reasoner(prover, (), prover.problem.clues).links(blank, turns=1, may_search=False):
            plain.append(link)
        if plain and not plain[-1].facts:
            return []
        grid = blank.after(fact for link in plain for fact in link.facts)
        sought, self.code = _facts_to_seek(prover, grid)
        if len(grid.placed) < self._board.pegs:
            most = len(prover.problem.givens) + len(DIFFICULTIES) - 1
            self.difficulty = difficulty_of(widths_of(prover, sought, grid.facts, most))
        return sought

    def run(self) -> None:
        prover, blank, clues = self._prover, Grid(self._board), self._prover.problem.clues
        sought = self.grade()
        reasoner, turns = Reasoner(prover, sought, clues), 1 if self.difficulty == "easy" else len(clues)
        for thrift in _THRIFTS if prover.engine.counts_at_once else _THRIFTS[:1]:
            chain: list[Link] = []
            self._chains = [*self._chains, chain] if self.is_whole else [chain]
            for link in reasoner.links(blank, turns, thrift=thrift):
                chain.append(link)
            self.is_whole = True
            if sum(link.technique.name == "cases" for link in chain) > 1:  # another would take too long
                break

    def shortest(self) -> list[Link]:
        return min(map(self._trimmed, self._chains), key=_reading_cost)

    def _trimmed(self, links: list[Link]) -> list[Link]:
        goals = (
            plainest([fact for link in links for fact in link.facts])
            if all(link.facts for link in links)
            else []
        )
        if self.code and self.is_whole:
            goals = [fact for fact in goals if kind_of(fact) == "placed"]
        return in_telling_order(trimmed(self._board, links, goals), may_gather=self.difficulty != "easy")


def _reading_cost(links: list[Link]) -> float:
    """What a reader pays: most for a supposition, then for what is hard to see, then for each fact."""
    return sum(
        (1 if link.technique.clues else 0.5)
        + 20 * (link.technique.name == "cases")
        + 1.5 * isinstance(link.technique, ByEngine)
        + 0.15 * len(link.technique.clues)
        + 0.05 * len(link.needs)
        for link in links
    )


def _facts_to_seek(prover: Prover, grid: Grid) -> tuple[list[Fact], Code | None]:
    """The facts that are worth looking for, and the code if there is just one."""
    engine, notebook = prover.engine, prover.notebook
    problem = prover.within(prover.problem.clues, plainest(grid.facts))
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


def _steps(prover: Prover, links: Sequence[Link]) -> Iterator[Step]:
    teller, numbers, count = Teller(prover, Voice(prover.problem)), dict[Fact, int](), 0
    for link, parts in _joined(teller, links):
        clues, name = link.technique.clues, link.technique.name
        if not prover.gives(prover.within(clues, link.needs), link.facts):
            raise AssertionError(f"this step does not follow: {parts}")
        uses = sorted({numbers[fact] for fact in link.needs})
        *earlier, last = _paragraphs(parts, teller.going_on(link))
        for text in earlier:  # what only holds under a supposition is no fact
            yield Step(*prover.problem.numbers(clues), uses, text, [], name)
            count += 1
            uses = [*uses, count]
        yield Step(*prover.problem.numbers(clues), uses, last, list(link.facts), name, not link.facts)
        count += 1
        numbers |= dict.fromkeys(link.facts, count)


def _joined(teller: Teller, links: Sequence[Link]) -> list[tuple[Link, list[str]]]:
    """Each link with its text. A short one that follows by elimination or the same clue joins the last."""
    told: list[tuple[Link, list[str]]] = []
    for link in links:
        if told and link.facts and told[-1][0].technique.name != "cases" and len(told[-1][1]) == 1:
            last, [text] = told[-1]
            clues = link.technique.clues
            follows_on = (
                clues == last.technique.clues[:] and len(clues) == 1
                if clues
                else set(link.needs) & set(last.facts)
            )
            if follows_on and link.technique.name in ("clue", "elimination"):
                text = " ".join([text, *teller.parts(link, last.facts)])
                if len(text.split()) <= _JOINED:
                    needs = (*last.needs, *(fact for fact in link.needs if fact not in last.facts))
                    told[-1] = Link(last.technique, needs, last.facts + link.facts), [text]
                    continue
        told.append((link, teller.parts(link)))
    return told


def _paragraphs(parts: Sequence[str], going_on: str) -> list[str]:
    first, *pieces = (piece for part in parts for piece in _halved(part, _LONGEST - len(going_on.split())))
    paragraphs = [first]
    for piece in pieces:
        if len(f"{paragraphs[-1]} {piece}".split()) <= _LONGEST:
            paragraphs[-1] += f" {piece}"
        else:
            paragraphs.append(f"{going_on} {piece}")
    return paragraphs


def _halved(text: str, room: int) -> list[str]:
    """A part that is too long is cut between the two sentences nearest its middle."""
    stops = [found.end() for found in re.finditer(r"\. ", text)]
    if len(text.split()) <= room or not stops:
        return [text]
    cut = min(stops, key=lambda stop: abs(2 * stop - len(text)))
    return [*_halved(text[: cut - 1], room), *_halved(text[cut:], room)]


def untold(board: Board, solution: Solution, told: Sequence[Step]) -> list[Step]:
    """The steps that add something to `told`. A step without facts goes with the next one that has some."""
    grid, fresh, is_news = Grid(board, (fact for step in told for fact in step.facts)), [], False
    for step in reversed(solution.steps):
        if step.facts or step.contradiction:
            is_news = step.contradiction or bool(grid.news(step.facts))
        if is_news and all(step.text != other.text for other in told):
            fresh.append(step)
    return fresh[::-1]


def known_after(board: Board, steps: Sequence[Step]) -> Knowledge:
    """What the steps have settled, for the grid."""
    grid = Grid(board, (fact for step in steps for fact in step.facts))
    cells = set(product(range(board.pegs), board.colors))
    closed = {cell for cell in cells if grid.knows(Place(*cell, False))}
    return Knowledge(statuses(board, cells - closed, closed), None)
