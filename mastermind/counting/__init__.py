"""How many codes fit a game: counted, estimated or listed, whichever the board allows."""

from contextlib import closing
from dataclasses import replace

from mastermind import limits
from mastermind.counting.counts import Count
from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Lies
from mastermind.model.constraints import Peg, all_of, leaves, substituted
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.model.sweep import Sweep

_WORTH_LISTING = 20_000  # codes; a solver finds a few thousand in a second


def count_codes(engine: Engine, problem: Problem, deadline: Deadline) -> Count:
    """If time runs out this returns a lower bound. The sweep has no partial count, so it raises OutOfTime."""
    if isinstance(engine, Sweep):
        return Count(engine.count(problem, deadline))
    if not problem.constraints():
        return Count(problem.board.size)
    known = Count(0, exact=False)
    if problem.board.size > limits.LISTED:
        from mastermind.counting.estimates import count_sums
        from mastermind.counting.sums import are_sums

        known = count_sums(problem, deadline.share(3 / 4)) if are_sums(problem) else known
        if known.exact or (known.estimate and known.estimate.value > _WORTH_LISTING):
            return known
    listed = _count_by_listing(engine, problem, deadline)
    return listed if listed.exact else known.at_least(listed.value)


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
