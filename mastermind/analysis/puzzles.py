"""Setting "crack the code" puzzles: one answer, no spare clue, and no clue that is the answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise
from random import Random

from mastermind.errors import InputError, OutOfTime
from mastermind.game import Board, Code, Turn
from mastermind.notation.words import plural
from mastermind.solvers.engines import SMALL_BOARD, Solving
from mastermind.solvers.protocol import Deadline, Engine, Question, pegs_of

_ATTEMPTS = 400
_MOST_CHOICE = 64  # guesses compared for one clue
_RANDOM_CLUE_BITS = 50  # on larger boards, random clues make puzzles too hard to prove


@dataclass(frozen=True)
class Puzzle:
    board: Board
    clues: list[Turn]
    answer: Code


def make_puzzle(board: Board, clues: int | None, rng: Random, solving: Solving) -> Puzzle:
    """Raises OutOfTime, saying what was reached, when the attempts or the time run out."""
    if clues and clues >= board.size:
        raise InputError(f"with {plural(board.size, 'code')}, some of {plural(clues, 'clue')} must be spare")
    engine, deadline, reached = solving.counter(board), solving.deadline(), set()
    taste = 0  # above 0, the most telling of several guesses is taken; below, the least
    try:
        for _ in range(_ATTEMPTS):
            answer = board.random_code(rng)
            turns = _without_spares(
                engine, _enough_clues(engine, answer, taste, rng, deadline), answer, deadline
            )
            if clues in (None, len(turns)):
                if _rival(solving.prover(board), turns, answer, deadline):
                    raise AssertionError(f"the engines disagree about {turns}")
                return Puzzle(board, turns, answer)
            reached.add(len(turns))
            taste = max(-_MOST_CHOICE, min(taste + (2 if len(turns) > (clues or 0) else -2), _MOST_CHOICE))
    except OutOfTime:
        if not reached:
            raise OutOfTime(f"no puzzle was proved within {solving.time_limit:g} s") from None
    raise OutOfTime(
        f"found no puzzle of exactly {plural(clues or 0, 'clue')} with none to spare; "
        f"those that were found had {min(reached)} to {max(reached)}"
    )


def _rival(engine: Engine, turns: list[Turn], answer: Code, deadline: Deadline) -> Code | None:
    return engine.find(Question(turns, never=[pegs_of(answer)]), deadline)


def _enough_clues(engine: Engine, answer: Code, taste: int, rng: Random, deadline: Deadline) -> list[Turn]:
    board = engine.board
    if board.size.bit_length() > _RANDOM_CLUE_BITS:
        return _eliminations(board, answer, rng)
    turns: list[Turn] = []
    while rival := _rival(engine, turns, answer, deadline):
        options = list(
            _clues_against(board, answer, rival, 1 + abs(taste) * (board.size <= SMALL_BOARD), rng)
        )
        if len(options) > 1:
            left = {turn: engine.count(Question([*turns, turn]), deadline).value for turn in options}
            options.sort(key=left.__getitem__, reverse=taste < 0)
        turns.append(options[0])
    return turns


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
    """Gives each clue two of the answer's pegs, exchanged. No other clue can then rule that code out."""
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


def _without_spares(engine: Engine, turns: list[Turn], answer: Code, deadline: Deadline) -> list[Turn]:
    for turn in list(turns):
        rest = [other for other in turns if other is not turn]
        if not _plain_rival(engine.board, rest, answer, turn) and not _rival(engine, rest, answer, deadline):
            turns = rest
    return turns


def _plain_rival(board: Board, turns: list[Turn], answer: Code, dropped: Turn) -> bool:
    """Whether the answer with some pegs of the dropped guess fits: then no search is needed."""
    guess = dropped.guess
    choices = [range(board.pegs), _cycle(answer, guess), *([at] for at in range(board.pegs))]
    mixed = (
        tuple(guess[at] if at in taken else color for at, color in enumerate(answer)) for taken in choices
    )
    rivals = (code for code in mixed if code != answer and board.allows(code))
    return any(board.rule.first_misfit(code, turns) is None for code in rivals)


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
