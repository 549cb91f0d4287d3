"""Turning a pattern such as `[X,X,_,3]`, with the `\\=` goals beside it, into constraints."""

from collections.abc import Sequence

from mastermind.errors import InputError, quoted
from mastermind.game import Board
from mastermind.notation.codes import read_code, read_color
from mastermind.notation.facts import text_of
from mastermind.notation.terms import Struct, Term, Var, show_term
from mastermind.repl.unification import Bindings, resolve, unify
from mastermind.solvers.protocol import Fact, Peg, Same


class Pattern:
    def __init__(self, term: Term, board: Board) -> None:
        if isinstance(term, str):
            term = Struct("[]", read_code((term,), board))
        if not isinstance(term, Struct) or term.name != "[]" or len(term.args) != board.pegs:
            raise InputError(f"{quoted(show_term(term))} is no list of {board.pegs} pegs")
        self._board = board
        self.places: dict[Var, int] = {}  # where each variable first stands
        self.facts: list[Fact] = []
        for position, item in enumerate(term.args):
            if isinstance(item, Var) and item not in self.places:
                self.places[item] = position
            else:
                self.facts.append(self._equality(position, item))

    def _equality(self, position: int, other: Term) -> Fact:
        if isinstance(other, Var) and other in self.places:
            return Same(self.places[other], position)
        return Peg(position, read_color(text_of(other), self._board))

    def never(self, differences: Sequence[Struct], bindings: Bindings) -> list[list[Fact]]:
        """For each `\\=` that speaks only of these pegs, the facts that would make its sides equal."""
        groups = []
        for difference in differences:
            left, right = (resolve(side, bindings) for side in difference.args)
            needs = unify(left, right, {})
            if needs is None or not all(self._is_peg(term) for pair in needs.items() for term in pair):
                continue
            groups.append([self._equality(self.places[var], other) for var, other in needs.items()])
        return groups

    def _is_peg(self, term: Term) -> bool:
        if not isinstance(term, str):
            return term in self.places
        try:
            return bool(read_color(term, self._board))
        except InputError:
            return False
