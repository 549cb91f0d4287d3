"""Setting "crack the code" puzzles: one answer, no spare clue, and no clue that is the answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise
from random import Random

from mastermind.counting import count_codes
from mastermind.deadline import Deadline
from mastermind.errors import InputError
from mastermind.game import Board, Code, Turn
from mastermind.model.choice import is_small
from mastermind.model.constraints import has
from mastermind.model.engine import Engine
from mastermind.model.problem import Given, Problem
from mastermind.notation.drawing import as_html, brief
from mastermind.reasoning.turn_checks import wrong_scores

_MOST_CHOICE = 64  # guesses compared for one clue
_TRIES_AT_A_LIE = 1000
_RANDOM_CLUE_BITS = 50  # on larger boards, random clues make puzzles too hard to prove


@dataclass(frozen=True)
class Puzzle:
    problem: Problem
    answer: Code

    @property
    def turns(self) -> list[Turn]:
        return list(self.problem.turns)

    def __repr__(self) -> str:
        return brief("Puzzle", self.board, self.turns, self.givens)

    def _repr_html_(self) -> str:
        return as_html(repr(self), self.turns)

    @property
    def givens(self) -> tuple[Given, ...]:
        return self.problem.givens

    @property
    def board(self) -> Board:
        return self.problem.board


class Setter:
    """Makes puzzles by adding turns to a board and its givens."""

    def __init__(self, blank: Problem, rng: Random, engine: Engine, deadline: Deadline) -> None:
        self.engine, self.deadline = engine, deadline
        self._blank, self._rng = blank, rng
        self._bias = 0  # above 0, the most informative of several clues is taken; below 0, the least

    def fresh(self, secret: Code | None) -> Puzzle:
        return self._completed(
            self._blank,
            secret or _any_answer(self.engine, self._blank.without_turns(), self._rng, self.deadline),
        )

    def varied(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle with one random turn replaced by enough new ones to make the answer unique again."""
        problem = puzzle.problem
        if problem.turns:
            problem = problem.without(self._rng.choice(problem.clues[len(problem.givens) :]))
        return self._completed(problem, puzzle.answer)

    def extended(self, answer: Code) -> Puzzle:
        """All the turns that it was given, and new ones of which none is spare."""
        blank, engine, deadline = self._blank, self.engine, self.deadline
        problem = _enough_clues(engine, blank, answer, _MOST_CHOICE, self._rng, deadline)
        return Puzzle(_without_spares(engine, problem, answer, deadline, first=len(blank.clues)), answer)

    def aim_at(self, clues: int | None, reached: int) -> None:
        """Steers later puzzles towards `clues` turns, given that the last one had `reached`."""
        if clues:
            self._bias = max(-_MOST_CHOICE, min(self._bias + (2 if reached > clues else -2), _MOST_CHOICE))

    def needs_its_givens(self, puzzle: Puzzle) -> bool:
        givens = range(len(self._blank.givens))
        return not any(
            _is_spare(self.engine, puzzle.problem, given, puzzle.answer, self.deadline) for given in givens
        )

    def _completed(self, problem: Problem, answer: Code) -> Puzzle:
        lying = _with_lies(problem, answer, self._rng)
        enough = _enough_clues(self.engine, lying, answer, self._bias, self._rng, self.deadline)
        if problem.board.lies.most:  # or the first clue would be the lie
            enough = replace(enough, turns=tuple(self._rng.sample(enough.turns, len(enough.turns))))
        return Puzzle(_without_spares(self.engine, enough, answer, self.deadline, len(enough.givens)), answer)


def _with_lies(problem: Problem, answer: Code, rng: Random) -> Problem:
    """With as many wrong scores as the board allows. Each is another code's, so that it looks likely."""
    board = problem.board
    if board.lies.most and board.size.bit_length() > _RANDOM_CLUE_BITS:
        raise InputError("a puzzle with wrong scores needs a board of at most 10^15 codes")
    for _ in range(_TRIES_AT_A_LIE):
        if len(wrong_scores(problem, answer)) >= board.lies.most:
            return problem
        guess = board.random_code(rng)
        turn = Turn(guess, board.score(board.random_code(rng), guess))
        if guess != answer and not turn.wins and turn.score != board.score(answer, guess):
            problem = problem.after(turn)
    raise InputError("this board has no score that could be wrong")


def _any_answer(engine: Engine, blank: Problem, rng: Random, deadline: Deadline) -> Code:
    """A random code; with givens, each peg in turn takes a random colour of those that they still allow."""
    board = blank.board
    if not blank.givens:
        return board.random_code(rng)
    code = engine.find(blank, deadline)
    if not code:
        raise InputError("no code obeys the side conditions")
    for position in rng.sample(range(board.pegs), board.pegs):
        for color in rng.sample(board.colors, len(board.colors)):
            if found := engine.find(blank.where(has(position, color)), deadline):
                code, blank = found, blank.where(has(position, color))
                break
    return code


def _enough_clues(
    engine: Engine, problem: Problem, answer: Code, bias: int, rng: Random, deadline: Deadline
) -> Problem:
    board = problem.board
    if board.size.bit_length() > _RANDOM_CLUE_BITS:
        return replace(problem, turns=(*problem.turns, *_eliminations(board, answer, rng)))
    choice = 1 + abs(bias) if is_small(board) else 1
    while rival := engine.find(problem.other_than(answer), deadline):
        options = [problem.after(turn) for turn in _clues_against(board, answer, rival, choice, rng)]
        if len(options) > 1:
            options.sort(key=lambda option: count_codes(engine, option, deadline).value, reverse=bias < 0)
        problem = options[0]
    return problem


def _clues_against(board: Board, answer: Code, rival: Code, count: int, rng: Random) -> Iterator[Turn]:
    """Random clues that rule the rival out. If chance finds none, the rival itself is one."""
    for _ in range(count):
        guesses = (board.random_code(rng) for _ in range(200))
        telling = (g for g in guesses if g != answer and board.score(answer, g) != board.score(rival, g))
        guess = next(telling, rival)
        yield Turn(guess, board.score(answer, guess))


def _eliminations(board: Board, answer: Code, rng: Random) -> list[Turn]:
    """Clues with no exact match, which between them try every wrong colour at every position."""
    ring = rng.sample(board.colors, len(board.colors))
    steps = list(range(1, len(ring)))
    # Without repeats all pegs move round the ring together, which keeps their colours distinct.
    orders = [rng.sample(steps, len(steps)) if board.repeats else steps for _ in answer]
    columns = [
        [ring[(ring.index(c) + step) % len(ring)] for step in order] for c, order in zip(answer, orders)
    ]
    if board.repeats:
        _plant_swaps(columns, answer, rng)
    return [Turn(guess, board.score(answer, guess)) for guess in zip(*columns)]


def _plant_swaps(columns: list[list[str]], answer: Code, rng: Random) -> None:
    """Puts two of the answer's pegs, swapped, into each clue, so that only it rules out that swap."""
    pairs = [
        (one, other) for one, other in combinations(range(len(answer)), 2) if answer[one] != answer[other]
    ]
    planted: set[tuple[int, int]] = set()  # positions and rows that must stay
    for one, other in rng.sample(pairs, len(pairs)):
        cells = {(one, columns[one].index(answer[other])), (other, columns[other].index(answer[one]))}
        clue = len(planted) // 2
        if clue < len(columns[0]) and not cells & planted:
            for at, row in cells:
                columns[at][clue], columns[at][row] = columns[at][row], columns[at][clue]
                planted.add((at, clue))


def _without_spares(
    engine: Engine, problem: Problem, answer: Code, deadline: Deadline, first: int
) -> Problem:
    """The clues before the `first` stay."""
    clue = first
    while clue in problem.clues:
        rest, guess = problem.without(clue), problem.turns[clue - len(problem.givens)].guess
        if not _has_obvious_rival(rest, answer, guess) and _is_spare(engine, problem, clue, answer, deadline):
            problem = rest
            # Where lies are required, a rival may now have too few, so earlier clues are tested again.
            clue = first if problem.board.lies.least else clue
        else:
            clue += 1
    return problem


def _is_spare(engine: Engine, problem: Problem, clue: int, answer: Code, deadline: Deadline) -> bool:
    rest = problem.without(clue)
    return rest.admits(answer) and engine.find(rest.other_than(answer), deadline) is None


def _has_obvious_rival(problem: Problem, answer: Code, guess: Code) -> bool:
    """Whether mixing pegs of a dropped guess into the answer gives a second solution, without a search."""
    positions = range(len(answer))
    choices = [positions, _cycle(answer, guess), *([at] for at in positions)]
    mixed = (
        tuple(guess[at] if at in taken else color for at, color in enumerate(answer)) for taken in choices
    )
    return any(code != answer and problem.board.allows(code) and problem.admits(code) for code in mixed)


def _cycle(answer: Code, guess: Code) -> list[int]:
    """Positions at which the guess has the answer's colours in another order, if there are any."""
    steps = {pair: at for at, pair in enumerate(zip(answer, guess)) if pair[0] != pair[1]}
    colors: TopologicalSorter[str] = TopologicalSorter()
    for old, new in steps:
        colors.add(new, old)
    try:
        colors.prepare()
    except CycleError as error:
        return [steps[pair] for pair in pairwise(error.args[1])]
    return []
