"""The relations of the game."""

from itertools import product
from typing import cast

from mastermind.errors import InputError
from mastermind.game import Board, Code
from mastermind.model.constraints import Expression, all_of, apply, at_least, equal, minus, number_of, total
from mastermind.notation.codes import folded, read_code
from mastermind.notation.scores import score_on
from mastermind.notation.words import plural
from mastermind.prolog.exceptions import list_of
from mastermind.prolog.game.conversions import code_of, is_blank, pair_of, score_term, written_score
from mastermind.prolog.game.lookahead import with_lookahead
from mastermind.prolog.game.pegs import (
    any_code,
    condition_on_secret,
    count_where,
    match_code,
    post_code,
    world_of,
)
from mastermind.prolog.machine import Machine
from mastermind.prolog.pending import require
from mastermind.prolog.registry import EXPANSIONS, INSTEAD, builtin
from mastermind.prolog.store import Postponed, Trait, has_trait
from mastermind.prolog.terms import (
    CELL,
    NIL,
    Struct,
    Term,
    Var,
    compound,
    conjunction,
    deref,
    items_of,
    variables,
)
from mastermind.prolog.writer import cited

EXPANSIONS.append(with_lookahead)
INSTEAD["why", 1] = "why. takes no argument; why_not(Code). says what rules a code out"
INSTEAD["play", 0] = "start. opens the menu, to play either role"


@builtin("consistent/1", "game", "consistent(X).", "the codes that fit; X may be a pattern such as [A,A,_,3]")
def _consistent(machine: Machine, pattern: Term) -> bool:
    return match_code(machine, pattern, post_code(machine, world_of(machine).problem))


@builtin("count/1 count/2", "game", "count(N).", "how many codes fit; count([1,_,_,_],N). counts a pattern")
def _count(machine: Machine, *arguments: Term) -> Term:
    return compound("$count", arguments[0] if arguments[1:] else Var(), NIL, arguments[-1])


@builtin("$count/3", "game", needs="generated", of=slice(2))
def _count_where(machine: Machine, pattern: Term, differences: Term, number: Term) -> bool:
    if isinstance(term := deref(pattern), Struct) and term.name != CELL:
        raise InputError("count takes a pattern such as [1,_,_,_]; aggregate_all(count,Goal,N) takes a goal")
    pegs, world = variables(pattern), world_of(machine)
    for peg in pegs:
        if has_trait(peg, Trait.FINITE) and not is_blank(peg):
            world.remark(f"the count is over every value of {cited(peg)}; label it first to count each")
    earlier = [postponed.goal for postponed in machine.store.postponed_since(0)]
    ours = [goal for goal in (*earlier, *list_of(differences)) if set(variables(goal)) & set(pegs)]
    for variable in variables(*ours):
        if variable not in pegs and not is_blank(variable):
            raise InputError(f"count cannot obey a \\= with {cited(variable)} before that has a value")
    condition = condition_on_secret(machine, pattern, conjunction(ours))
    for goal in ours:
        machine.store.add_late(Postponed(cast(Struct, goal), is_open=False))
    return machine.store.unify(number, count_where(world.problem, condition, world.solver, machine.deadline))


@builtin("score/3", "game", "score([1,2,3,4],[1,1,2,2],S).", "secret, guess and score; any may be unknown")
def _score(machine: Machine, secret: Term, guess: Term, score: Term) -> bool:
    store, board = machine.store, world_of(machine).problem.board
    one, other = _known(secret), _known(guess)
    if one and other:
        if len(one) != len(other):
            raise InputError(f"the secret has {plural(len(one), 'peg')}, and the guess {len(other)}")
        return store.unify(_as_pair(score, board), score_term(board.score(one, other)))
    secrets, guesses = _pegs(machine, secret), _pegs(machine, guess)
    if secrets is None or guesses is None:
        return False
    exact = total(map(equal, secrets, guesses))
    matches = total(_credit(board, number_of(color), guesses, secrets) for color in board.colors)
    numbers = {"near": [exact, minus(matches, exact)], "total": [exact, matches], None: [exact]}
    parts = [Var(), Var()]
    for part, expression in zip(parts, numbers[board.rule.second]):
        store.restrict(part, Trait.FINITE | Trait.ARITHMETIC | Trait.DEFERRED, ((0, board.pegs),))
        require(store, equal(part, expression))
    return store.unify(_as_pair(score, board), compound(",", *parts))


def _known(code: Term) -> Code | None:
    """A code without variables, in any symbols."""
    items = items_of(code)
    if items and all(type(item) is int for item in items) and len(items) > 1:
        return tuple(map(str, items))
    return None if variables(code) else folded(code_of(code))


def _as_pair(score: Term, board: Board) -> Term:
    """A score may be written in every way that `turn` takes."""
    if pair := pair_of(score):
        return compound(",", *pair)
    return score if isinstance(deref(score), Var) else score_term(score_on(board, written_score(score)))


def _pegs(machine: Machine, code: Term) -> list[Expression] | None:
    store, board = machine.store, world_of(machine).problem.board
    if not variables(code):
        return [number_of(color) for color in read_code(code_of(code), board)]
    items = items_of(code)
    is_posted = any(items == list(map(deref, known.values)) for known in store.generators_since(0))
    if not is_posted and not match_code(machine, code, any_code(machine)):
        return None
    return list(map(store.value_of, list_of(code)))


def _credit(board: Board, color: int, guess: list[Expression], secret: list[Expression]) -> Expression:
    """The matches of one colour: what the rule adds once the guess has j of it and the secret k, summed."""
    credit, counts = board.rule.credit, range(1, board.pegs + 1)
    guessed, held = ([equal(peg, color) for peg in code] for code in (guess, secret))
    terms = []
    for j, k in product(counts, counts):
        if gain := credit(j, k) - credit(j - 1, k) - credit(j, k - 1) + credit(j - 1, k - 1):
            terms.append(apply("*", gain, all_of([at_least(j, guessed), at_least(k, held)])))
    return total(terms)
