"""Which clues clash, and which are spare."""

from collections.abc import Sequence
from typing import NamedTuple

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.model.constraints import all_of, negation
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem


class Conflict(NamedTuple):
    """Clues that no code fits together."""

    clues: list[int]
    minimal: bool  # false only when time ran out


def first_conflict(engine: Engine, problem: Problem, deadline: Deadline) -> int | None:
    """The first turn of a contradictory game after which no code fits, by bisection; 0 if before any."""
    fits, clashes = -1 if problem.givens else 0, len(problem.turns)
    try:
        while clashes - fits > 1:
            middle = (fits + clashes) // 2
            if engine.find(problem.until(middle), deadline):
                fits = middle
            else:
                clashes = middle
    except OutOfTime:
        return None
    return clashes


def minimal_conflict(engine: Engine, problem: Problem, deadline: Deadline) -> Conflict:
    """A minimal unsatisfiable subset of the clues, found by deletion (Chinneck and Dravnieks, 1991).

    A solver's own unsatisfiable core would be a head start, but it differs from engine to engine.
    """

    def clash(clues: Sequence[int], limit: Deadline) -> bool | None:
        try:
            return engine.find(problem.only(clues), limit) is None
        except OutOfTime:
            return None

    if not problem.clues:
        return Conflict([], minimal=True)
    # A clash of one or two clues is the easiest to see, and the quickest to find.
    *earlier, last = problem.clues
    quick = deadline.share(1 / 3)
    if (alone := clash([last], quick)) is not None:
        if alone:
            return Conflict([last], minimal=True)
        for other in earlier:
            if clash([other, last], quick) and clash([other], quick) is False:
                return Conflict([other, last], minimal=True)

    # A test that times out is retried later with more time: it is often easy once other clues have gone.
    kept = list(problem.clues)
    doubtful = kept[::-1]
    for share in (1 / (2 * len(kept)), 1 / 4, 1):
        for clue in list(doubtful):
            rest = [other for other in kept if other != clue]
            if (spare := clash(rest, deadline.share(share))) is not None:
                doubtful.remove(clue)
                kept = rest if spare else kept
    return Conflict(kept, minimal=not doubtful)


def spare_clues(engine: Engine, problem: Problem, deadline: Deadline) -> list[int]:
    """The redundant clues: dropping any one of them leaves exactly the same codes."""

    def has_other_codes(one: Problem, other: Problem) -> bool:
        lacking = set(other.constraints()) - set(one.constraints())
        return engine.find(one.where(negation(all_of(lacking))), deadline) is not None

    def is_spare(clue: int) -> bool:
        rest = problem.without(clue)
        # Where some scores must be wrong, dropping a turn can also exclude a code for which it was the lie.
        loses_a_code = problem.board.lies.least and has_other_codes(problem, rest)
        return not (loses_a_code or has_other_codes(rest, problem))

    return list(filter(is_spare, problem.clues))
