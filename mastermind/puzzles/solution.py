"""A worked solution: the shortest of a few chains of links, as steps that an engine has proved."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import product
from typing import Literal, NamedTuple

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Board, Code
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.puzzles.chain import Reasoner, is_a_sum
from mastermind.puzzles.crossing import crossings
from mastermind.puzzles.equations import Sum
from mastermind.puzzles.facts import Fact, Place, Tally, kind_of, plainest
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.prover import Prover, widths_of
from mastermind.puzzles.reason import too_few_turns
from mastermind.puzzles.techniques import Link, Name, NoRoom, OnlyPlace, Technique
from mastermind.puzzles.telling import Teller
from mastermind.puzzles.trimming import glances, trimmed
from mastermind.puzzles.voice import Voice
from mastermind.reasoning.knowledge import Knowledge, statuses

Difficulty = Literal["easy", "medium", "hard"]

DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")

_CHAINS = 14  # that are compared, on a board whose codes can be listed
_PATIENCE = 5  # suppositions in all those chains, after which another would take too long
_JOINED = 50  # words, up to which a link is told in the step before it
# What a reader pays beyond the words themselves, in words.
_FOR_A_STEP, _FOR_A_SUM, _FOR_CASES, _FOR_SUBTLETY = 5, 10, 50, 100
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


class Telling(NamedTuple):
    """A chain of links, cut to what its end needs and put into words."""

    steps: list[tuple[Link, Step]]  # each with the link that proves it
    techniques: list[Technique]
    subtleties: int

    @property
    def cost(self) -> int:
        """What a reader pays, in words."""
        extra = {"compare": _FOR_A_SUM, "count": _FOR_A_SUM, "cases": _FOR_CASES}
        words = (
            len(step.text.split()) + _FOR_A_STEP + extra.get(step.technique, 0) for _, step in self.steps
        )
        return sum(words) + _FOR_SUBTLETY * self.subtleties


class Solution(NamedTuple):
    steps: list[Step]
    code: Code | None  # if one is left
    difficulty: Difficulty
    is_whole: bool = True  # false if time ran out
    is_plain: bool = False  # no step of it is subtle

    @property
    def words(self) -> int:
        return sum(len(step.text.split()) for step in self.steps)

    @property
    def is_contradictory(self) -> bool:
        return bool(self.steps) and self.steps[-1].contradiction


def difficulty_of(widths: Iterable[int]) -> Difficulty:
    return DIFFICULTIES[min(max([1, *widths]), len(DIFFICULTIES)) - 1]


@lru_cache(maxsize=4)
def work_out(problem: Problem, solver: Solver, chains: int = _CHAINS) -> Solution:
    """`chains` are tried after the first, for a shorter one."""
    if problem.lacks_turns_for_its_lies:
        step = Step([], [], [], f"{too_few_turns(problem)}.", [], "elimination", contradiction=True)
        return Solution([step], None, "easy", is_plain=True)
    deadline = solver.deadline()
    prover = Prover(problem, solver.choose(problem.board, "survey").for_one_game(), deadline.share(2 / 3))
    if problem.board.codes:
        return _crossed_out(prover)
    search = _Search(prover)
    with suppress(OutOfTime):
        search.run(chains)
    prover.deadline, steps = deadline, list[Step]()  # the rest of the time is for trimming, wording and proof
    with suppress(OutOfTime):
        telling = search.best or search.telling(search.chain)
        for link, step in telling.steps:
            if not prover.gives(prover.within(_clues_of(problem, step), link.needs), link.facts):
                raise AssertionError(f"this step does not follow: {step.text}")
            steps.append(step)
        return Solution(steps, search.code, search.difficulty, search.is_whole, not telling.subtleties)
    return Solution(steps, search.code, search.difficulty, is_whole=False)


def _crossed_out(prover: Prover) -> Solution:
    """Each step rests on all the clues so far, and its facts are the pegs that the codes left agree on."""
    problem, steps, left = prover.problem, list[Step](), prover.problem.board.listed
    for clue, text, left in crossings(prover):
        agreed: list[Fact] = [
            Place(at, pegs[0], True) for at, pegs in enumerate(zip(*left)) if len(set(pegs)) == 1
        ]
        steps.append(Step(*problem.numbers(range(clue + 1)), [], text, agreed, "clue", not left))
    return Solution(steps, left[0] if len(left) == 1 else None, "easy", is_plain=True)


def grade(problem: Problem, solver: Solver, deadline: Deadline) -> Difficulty | None:
    """None if time runs out."""
    if problem.board.codes:
        return "easy"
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
        self.chain: list[Link] = []  # the first, as far as it got
        self.best: Telling | None = None

    def grade(self) -> list[Fact]:
        """Sets `difficulty` and `code`, and returns the facts that a solution should look for.

        A puzzle that single clues solve without an engine is easy, and needs no other test.
        """
        prover, blank = self._prover, Grid(self._board)
        plain = self.chain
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

    def run(self, chains: int) -> None:
        prover, blank, clues = self._prover, Grid(self._board), self._prover.problem.clues
        sought = self.grade()
        reasoner, turns = Reasoner(prover, sought, clues), 2 if self.difficulty == "easy" else len(clues)
        self.chain = []
        for link in reasoner.links(blank, turns):
            self.chain.append(link)
        self.is_whole = True
        self.best, shunned, tried = self.telling(self.chain), set[Technique](), set[Technique]()
        patience = _PATIENCE - sum(link.technique.name == "cases" for link in self.chain)
        is_shy = True
        # Taking what is best now may miss a short way, so each technique used is shunned in turn.
        for attempt in range(chains if prover.engine.counts_at_once else 0):
            untried = [each for each in self.best.techniques if each not in tried and each.name != "cases"]
            if patience <= 0 or (attempt and not untried):
                break
            trial, is_bold = {*shunned, *untried[: bool(attempt)]}, not (attempt and is_shy)
            tried |= trial
            links = list(reasoner.links(blank, turns, shuns=partial(_shuns, trial, is_bold)))
            patience -= sum(link.technique.name == "cases" for link in links)
            if (telling := self.telling(links)).cost < self.best.cost:
                self.best, shunned, is_shy = telling, trial, not is_bold

    def telling(self, links: list[Link]) -> Telling:
        is_sound = all(link.facts for link in links)
        goals = plainest([fact for link in links for fact in link.facts]) if is_sound else []
        if self.code and self.is_whole:
            goals = [fact for fact in goals if kind_of(fact) == "placed"]
        kept = trimmed(self._board, links, goals)
        subtleties = sum(_is_subtle(self._board, link) for link in kept)
        return Telling(list(_told(self._prover, kept, goals)), [link.technique for link in kept], subtleties)


def _shuns(shunned: set[Technique], is_bold: bool, technique: Technique) -> bool:
    return technique in shunned or (not is_bold and is_a_sum(technique))


def _is_subtle(board: Board, link: Link) -> bool:
    counts_repeats = link.technique.name != "clue" and any(kind_of(fact) == "few" for fact in link.facts)
    shares = isinstance(link.technique, Sum) and link.technique.total > 0 and link.technique.shared
    return (
        counts_repeats
        or bool(shares and any(kind_of(fact) == "out" for fact in link.facts))
        or link.technique.is_subtle(Grid(board, link.needs))
    )


def _clues_of(problem: Problem, step: Step) -> list[int]:
    return [*(given - 1 for given in step.givens), *(len(problem.givens) + turn - 1 for turn in step.turns)]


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


def _told(prover: Prover, links: Sequence[Link], goals: Sequence[Fact]) -> Iterator[tuple[Link, Step]]:
    """The steps, each with the link that proves it."""
    passed = glances(links, goals)
    cited = {fact: link.technique.clues[0] for link in passed for fact in link.facts}
    teller, numbers, count = Teller(prover, Voice(prover.problem), cited), dict[Fact, int](), 0
    for link, parts in _joined(teller, [link for link in links if link not in passed]):
        seen = [fact for fact in dict.fromkeys(link.needs) if fact in cited]
        turns, givens = prover.problem.numbers(
            sorted({*link.technique.clues, *(cited[fact] for fact in seen)})
        )
        uses, name = sorted({numbers[fact] for fact in link.needs if fact not in cited}), link.technique.name
        *earlier, last = _paragraphs(parts, teller.going_on(link))
        for text in earlier:  # what only holds under a supposition is no fact
            yield link, Step(turns, givens, uses, text, [], name)
            count += 1
            uses = [*uses, count]
        yield (
            link,
            Step(turns, givens, uses, last, [*seen, *link.facts] if link.facts else [], name, not link.facts),
        )
        count += 1
        numbers |= dict.fromkeys(link.facts, count)


def _joined(teller: Teller, links: Sequence[Link]) -> list[tuple[Link, list[str]]]:
    """Each link with its text. Finding a colour and then its place is one thought, and so one step."""
    told: list[tuple[Link, list[str]]] = []
    for link in links:
        last, parts = told[-1] if told else (link, [])
        follows = len(parts) == 1 and link.facts and set(link.needs) & set(last.facts)
        is_placing = isinstance(link.technique, OnlyPlace) and last.technique.name != "cases"
        if follows and (is_placing or (isinstance(last.technique, NoRoom) and link.technique.name == "clue")):
            text = " ".join([*parts, *teller.parts(link, last.facts)])
            if len(text.split()) <= _JOINED:
                needs = (*last.needs, *(fact for fact in link.needs if fact not in last.facts))
                told[-1] = (
                    Link((last if is_placing else link).technique, needs, last.facts + link.facts),
                    [text],
                )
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
            paragraphs.append(f"{going_on} {piece}".strip())
    return paragraphs


def _halved(text: str, room: int) -> list[str]:
    """A part that is too long is cut between the two sentences nearest its middle."""
    stops = [found.end() for found in re.finditer(r"\. ", text)]
    if len(text.split()) <= room or not stops:
        return [text]
    cut = min(stops, key=lambda stop: abs(2 * stop - len(text)))
    return [*_halved(text[: cut - 1], room), *_halved(text[cut:], room)]


def new_steps(board: Board, solution: Solution, told: Sequence[Step]) -> list[Step]:
    """The steps that add something to `told`. A step without facts goes with the next one that has some."""
    grid, fresh, is_news = Grid(board, (fact for step in told for fact in step.facts)), [], False
    used = {number for step in solution.steps for number in step.uses}
    for number, step in reversed(list(enumerate(solution.steps, 1))):
        if step.facts or step.contradiction:
            # That a colour is not there three times is news to nobody, unless a later step needs it.
            telling = [f for f in step.facts if number in used or not _is_dull(f)]
            is_news = step.contradiction or bool(grid.news(telling))
        is_news |= bool(board.codes)  # a code that is crossed out is no fact of the grid
        if is_news and all(step.text != other.text for other in told):
            fresh.append(step)
    return fresh[::-1]


def _is_dull(fact: Fact) -> bool:
    return isinstance(fact, Tally) and not fact.at_least and fact.at_most > 1


def known_after(board: Board, steps: Sequence[Step]) -> Knowledge:
    """What the steps have settled, for the grid."""
    grid = Grid(board, (fact for step in steps for fact in step.facts))
    cells = set(product(range(board.pegs), board.colors))
    closed = {cell for cell in cells if grid.knows(Place(*cell, False))}
    return Knowledge(statuses(board, cells - closed, closed), None)
