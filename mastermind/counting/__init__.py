"""How many codes fit a game: counted, estimated or listed, whichever the board allows."""

from contextlib import closing, suppress
from dataclasses import replace

from mastermind.counting.counts import Count
from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Lies
from mastermind.model.choice import is_listed, is_sweepable
from mastermind.model.constraints import Peg, all_of, leaves, substituted
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.model.sweep import Sweep

_GLANCE = 0.05  # seconds, in which a solver often lists a handful of codes that a sweep would search for
_LISTED_IN_A_SECOND = 2000  # codes
_LONGEST_LISTING = 600  # seconds


def count_codes(engine: Engine, problem: Problem, deadline: Deadline) -> Count:
    """If time runs out this returns a lower bound. The sweep has no partial count, so it raises OutOfTime."""
    if isinstance(engine, Sweep):
        return Count(engine.count(problem, deadline))
    if not problem.constraints():
        return Count(problem.board.size)
    if is_listed(problem.board):
        return _count_by_listing(engine, problem, deadline)
    if not problem.is_plain and (few := _count_by_listing(engine, problem, deadline.within(_GLANCE))).exact:
        return few
    known = count_unlisted(problem, deadline)
    can_be_listed = _LISTED_IN_A_SECOND * min(deadline.left, _LONGEST_LISTING)
    if known.exact or (known.estimate and known.estimate.value > can_be_listed):
        return known
    listed = _count_by_listing(engine, problem, deadline)
    return listed if listed.exact else known.at_least(listed.value)


def count_unlisted(problem: Problem, deadline: Deadline) -> Count:
    """Counts without listing a code: by halves, else by blocks, else as an estimate. It leaves some time."""
    from mastermind.counting.blockwise import count_by_blocks
    from mastermind.counting.estimates import estimate
    from mastermind.counting.halves import count_by_halves
    from mastermind.counting.sums import are_sums

    with suppress(OutOfTime):
        if are_sums(problem):
            return Count(count_by_halves(problem, deadline.share(1 / 4)))
        core, copies = _without_free_pegs(problem)
        if is_sweepable(core.board):
            return Count(count_by_blocks(core, deadline.share(3 / 4)) * copies)
    return estimate(problem, deadline.share(2 / 3))


def _count_by_listing(engine: Engine, problem: Problem, deadline: Deadline) -> Count:
    problem, copies = _without_free_pegs(problem)
    found = 0
    try:
        with closing(engine.codes(problem, deadline)) as codes:
            for _ in codes:
                found += copies
    except OutOfTime:
        return Count(found, exact=False)
    return Count(found)


def _without_free_pegs(problem: Problem) -> tuple[Problem, int]:
    """Drops the pegs that no constraint mentions. Also returns how many codes each solution stands for."""
    whole = all_of(problem.constraints())
    mentioned = list(dict.fromkeys(leaves(whole)))
    if problem.board.has_code_list or not mentioned or not all(isinstance(leaf, Peg) for leaf in mentioned):
        return problem, 1
    board = replace(problem.board, pegs=len(mentioned), lies=Lies())
    moved = substituted(whole, lambda peg: Peg(mentioned.index(peg)))
    return Problem(board, hard=(moved,)), problem.board.size // board.size
