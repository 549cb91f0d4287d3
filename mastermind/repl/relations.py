"""Answering a conjunction. The order of `=` and `\\=` does not matter: they are constraints, not tests."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from mastermind.errors import InputError, OutOfTime, quoted
from mastermind.game import Board, Code, Score, Turn
from mastermind.notation.codes import fold, read_code, spell_out
from mastermind.notation.facts import code_of, reading_of
from mastermind.notation.scores import score_on
from mastermind.notation.terms import Struct, Term, Var, show_term
from mastermind.repl.patterns import Pattern
from mastermind.repl.registry import look_up, predicate
from mastermind.repl.unification import Bindings, fresh, rename_blanks, resolve, unify, variables
from mastermind.solvers.census import count_codes
from mastermind.solvers.protocol import Fact, Peg, Question

if TYPE_CHECKING:
    from mastermind.repl.shell import Shell

_MOST_GOALS = 200


class Query:
    def __init__(self, term: Term, shell: "Shell") -> None:
        self.shell = shell
        goals = [_as_goal(goal) for goal in _conjuncts(rename_blanks(term))]
        if len(goals) > _MOST_GOALS:
            raise InputError(f"a query has at most {_MOST_GOALS} goals")
        self.named = [var for var in dict.fromkeys(variables(term)) if not var.name.startswith("_")]
        self.differences = [goal for goal in goals if _is_operator(goal, "\\=")]
        self._equalities = [goal for goal in goals if _is_operator(goal, "=")]
        self.goals = [goal for goal in goals if goal not in self.differences + self._equalities]
        self.kinds = {look_up(goal.name, len(goal.args)).kind for goal in self.goals}
        self.open_ended = False  # whether another answer may follow
        self.witness: Code | None = None  # the code behind an answer that shows only a part of it

    @property
    def board(self) -> Board:
        return self.shell.session.board

    def answers(self) -> Iterator[Bindings]:
        left, right = (Struct(",", tuple(goal.args[side] for goal in self._equalities)) for side in (0, 1))
        bindings = unify(left, right, {})
        return iter(()) if bindings is None else self.solve(self.goals, bindings)

    def solve(self, goals: Sequence[Struct], bindings: Bindings) -> Iterator[Bindings]:
        if any(
            resolve(goal.args[0], bindings) == resolve(goal.args[1], bindings) for goal in self.differences
        ):
            return
        if not goals:
            yield bindings
            return
        found = look_up(goals[0].name, len(goals[0].args))
        if found.kind == "relation":
            yield from found.run(self, goals, bindings)
        else:
            self.shell.require_allowed(goals[0].name, found)
            found.run(self.shell, *(resolve(arg, bindings) for arg in goals[0].args))
            yield from self.solve(goals[1:], bindings)

    def solve_if(
        self, left: Term, right: Term, goals: Sequence[Struct], bindings: Bindings
    ) -> Iterator[Bindings]:
        if (unified := unify(left, right, bindings)) is not None:
            yield from self.solve(goals, unified)

    def as_list(self, term: Term, bindings: Bindings) -> Bindings:
        """Makes an unbound code a list of unbound pegs."""
        if isinstance(term := resolve(term, bindings), Var):
            return {**bindings, term: Struct("[]", tuple(fresh() for _ in range(self.board.pegs)))}
        return bindings


def _conjuncts(term: Term) -> list[Term]:
    if isinstance(term, Struct) and term.name == "," and not any(str(arg).isdigit() for arg in term.args):
        return [goal for arg in term.args for goal in _conjuncts(arg)]
    return [term]


def _as_goal(term: Term) -> Struct:
    if isinstance(term, Struct) and term.name in ("[]", ","):
        raise InputError(f"{quoted(show_term(term))} is no query: turn([1,1,2,2],(1,0)). adds a clue")
    return term if isinstance(term, Struct) else Struct(show_term(term), ())


def _is_operator(goal: Struct, sign: str) -> bool:
    return goal.name == sign and len(goal.args) == 2


@predicate("relation", "consistent(X).", "the codes that fit; X may be a pattern such as [A,A,_,3]", 1)
def _consistent(query: Query, goals: Sequence[Struct], bindings: Bindings) -> Iterator[Bindings]:
    """All the goals about one code go into one model, which is solved again for each answer."""
    board, solving = query.board, query.shell.solving
    bindings = query.as_list(goals[0].args[0], bindings)
    code = resolve(goals[0].args[0], bindings)
    pattern = Pattern(code, board)
    ours = [goals[0], *(goal for goal in goals[1:] if _constrains(goal, code, bindings))]
    rest = [goal for goal in goals[1:] if goal not in ours]
    facts: list[Fact] = [*pattern.facts]
    if any(goal.name == "consistent" for goal in ours):
        facts += query.shell.session.turns
    asked: list[tuple[Code, Term]] = []
    for _, guess, score in (goal.args for goal in ours if goal.name == "score"):
        asked.append((read_code(code_of(resolve(guess, bindings)), board), score))
        facts.append(Turn(asked[-1][0], _known_part(resolve(score, bindings), board)))
    shown = {var for name in query.named for var in variables(resolve(name, bindings))}
    open_scores = [guess for guess, score in asked if shown.intersection(variables(resolve(score, bindings)))]
    places = [place for var, place in pattern.places.items() if var in shown]
    never = pattern.never(query.differences, bindings)
    query.open_ended |= bool(places or open_scores)
    while found := solving.prover(board).find(Question(facts, never), solving.deadline()):
        query.witness = found if len(places) < len(pattern.places) else None
        wanted = (*pattern.places, *(score for _, score in asked))
        values = [found[place] for place in pattern.places.values()]
        scores = [_score_term(board.score(found, guess)) for guess, _ in asked]
        yield from query.solve_if(Struct(",", wanted), Struct(",", (*values, *scores)), rest, bindings)
        seen: list[Fact] = [Peg(place, found[place]) for place in places]
        never.append(seen + [Turn(guess, board.score(found, guess)) for guess in open_scores])


def _constrains(goal: Struct, code: Term, bindings: Bindings) -> bool:
    if goal.name not in ("consistent", "score") or resolve(goal.args[0], bindings) != code:
        return False
    return goal.name == "consistent" or _is_ground(resolve(goal.args[1], bindings))


def _is_ground(term: Term) -> bool:
    return not any(variables(term))


def _known_part(score: Term, board: Board) -> Score:
    def blank(term: Term) -> Term:
        return Var("_") if isinstance(term, Var) else term

    if isinstance(score, Struct):
        score = Struct(score.name, tuple(map(blank, score.args)))
    return score_on(board, reading_of(blank(score)))


def _score_term(score: Score) -> Term:
    return Struct(",", tuple(fresh() if number is None else str(number) for number in score))


@predicate(
    "relation", "score([1,2,3,4],[1,1,2,2],S).", "secret, guess, score; the secret may be a pattern", 3
)
def _score(query: Query, goals: Sequence[Struct], bindings: Bindings) -> Iterator[Bindings]:
    secret, guess, score = (resolve(arg, bindings) for arg in goals[0].args)
    if _is_ground(secret) and _is_ground(guess):
        one, other = (tuple(map(fold, spell_out(code_of(code)))) for code in (secret, guess))
        if len(one) != len(other):
            raise InputError(f"the secret has {len(one)} pegs, and the guess {len(other)}")
        return query.solve_if(score, _score_term(query.board.score(one, other)), goals[1:], bindings)
    if _is_ground(guess):
        return _consistent(query, goals, bindings)
    if _is_ground(secret) and query.board.rule.credit is min:  # then the two can change places
        return _consistent(query, [Struct("score", (guess, secret, score)), *goals[1:]], bindings)
    raise InputError("score needs a guess without variables; colours such as A are written a or 'A' here")


@predicate("relation", "count(N).", "how many codes fit; count([1,_,_,_],N). counts a pattern", 1, 2)
def _count(query: Query, goals: Sequence[Struct], bindings: Bindings) -> Iterator[Bindings]:
    *given, number = goals[0].args
    code = given[0] if given else fresh()
    inside = query.as_list(code, bindings)
    pattern = Pattern(resolve(code, inside), query.board)
    question = Question(
        [*pattern.facts, *query.shell.session.turns], pattern.never(query.differences, inside)
    )
    query.shell.warn_of_wait()
    count = count_codes(query.board, question, query.shell.solving)
    if not count.exact:
        raise OutOfTime(f"{count} codes were counted when time ran out")
    return query.solve_if(number, str(count.value), goals[1:], bindings)
