"""Why no code fits, and what would mend it. Written on the protocol, so that all engines answer alike."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from mastermind.errors import OutOfTime
from mastermind.game import Score, Turn
from mastermind.solvers.protocol import Deadline, Engine, Question


class Repair(NamedTuple):
    """With this score for this turn, a code fits the whole game."""

    turn: int
    score: Score


class Conflict(NamedTuple):
    """Turns, counted from 1, that no code fits together."""

    turns: list[int]
    minimal: bool  # false only when time ran out


def first_conflict(engine: Engine, turns: Sequence[Turn], deadline: Deadline) -> int | None:
    """The first turn of a contradictory game after which no code fits, by bisection."""
    fits, clashes = 0, len(turns)
    try:
        while clashes - fits > 1:
            middle = (fits + clashes) // 2
            if engine.find(Question(turns[:middle]), deadline):
                fits = middle
            else:
                clashes = middle
    except OutOfTime:
        return None
    return clashes


def minimal_conflict(engine: Engine, turns: Sequence[Turn], deadline: Deadline) -> Conflict:
    """Shrinks contradictory turns until each is needed."""

    def clash(numbers: Sequence[int], limit: Deadline) -> bool | None:
        try:
            return engine.find(Question([turns[number - 1] for number in numbers]), limit) is None
        except OutOfTime:
            return None

    # A clash of one or two turns is the easiest to see, and the quickest to find.
    last, quick = len(turns), deadline.share(1 / 3)
    if (alone := clash([last], quick)) is not None:
        if alone:
            return Conflict([last], minimal=True)
        for other in range(1, last):
            if clash([other, last], quick) and clash([other], quick) is False:
                return Conflict([other, last], minimal=True)

    # Try the game without each turn. A hard case is put off: it is often easy once other turns have gone.
    kept = list(range(1, last + 1))
    doubtful = kept[::-1]
    for share in (1 / (2 * last), 1 / 4, 1):
        for number in list(doubtful):
            rest = [other for other in kept if other != number]
            if (spare := clash(rest, deadline.share(share))) is not None:
                doubtful.remove(number)
                kept = rest if spare else kept
    return Conflict(kept, minimal=not doubtful)


def repairs(
    engine: Engine, turns: Sequence[Turn], conflict: Sequence[int], deadline: Deadline
) -> tuple[list[Repair], bool]:
    """Every change of one score that mends the game, and whether there was time to find them all.

    Only a turn of the conflict can mend it. Each code that fits the other turns gives that turn a score.
    """
    found: list[Repair] = []
    unsettled = list(conflict)
    for share in (1 / len(conflict), 1):
        for number in list(unsettled):
            with suppress(OutOfTime):
                known = [repair.score for repair in found if repair.turn == number]
                for score in _other_scores(engine, turns, number, known, deadline.share(share)):
                    found.append(Repair(number, score))
                unsettled.remove(number)
    return sorted(found), not unsettled


def _other_scores(
    engine: Engine, turns: Sequence[Turn], number: int, known: Sequence[Score], deadline: Deadline
) -> Iterator[Score]:
    guess = turns[number - 1].guess
    others = [*turns[: number - 1], *turns[number:]]
    never = [[Turn(guess, score)] for score in known]
    while code := engine.find(Question(others, never), deadline):
        yield (score := engine.board.score(code, guess))
        never.append([Turn(guess, score)])


def fewest_changes(engine: Engine, turns: Sequence[Turn], at_least: int, deadline: Deadline) -> int | None:
    """The least number of scores that must be wrong."""
    slack = at_least
    try:
        while engine.find(Question(turns, slack=slack), deadline) is None:
            slack += 1
    except OutOfTime:
        return None
    return slack


def spare_turns(engine: Engine, turns: Sequence[Turn], deadline: Deadline) -> list[int]:
    """The turns that rule out no code that the others allow."""
    return [
        index + 1
        for index, turn in enumerate(turns)
        if engine.find(Question([*turns[:index], *turns[index + 1 :]], never=[[turn]]), deadline) is None
    ]
