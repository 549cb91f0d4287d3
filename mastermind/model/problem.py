"""What every engine is asked about: the secrets that fit a game."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from mastermind.game import Board, Code, Lies, Score, Turn
from mastermind.model.constraints import Constraint, any_of, at_least, holds, is_code, negation


@dataclass(frozen=True)
class Given:
    """A side condition: its Prolog fact, and what that says of the secret."""

    text: str
    constraint: Constraint
    reading: str | None = field(default=None, compare=False, repr=False)  # if it was given in English


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one is slow to make, once a game
class Problem:
    """Turns and givens are the clues, which a conflict may blame. What is `hard` is never in doubt.

    The board says how many of the turns may be scored wrongly.
    """

    board: Board
    turns: tuple[Turn, ...] = ()
    givens: tuple[Given, ...] = ()
    hard: tuple[Constraint, ...] = ()

    def constraints(self) -> list[Constraint]:
        """All that must hold."""
        certain = [*self.hard, *(given.constraint for given in self.givens)]
        return [*certain, *(self._with_lies() if self.board.lies.most else self.turns)]

    def _with_lies(self) -> list[Constraint]:
        """The number of wrong scores is within the board's range, and no lie claims or hides a win."""
        (least, most), turns = self.board.lies, self.turns
        rules = [at_least(len(turns) - most, turns), negation(at_least(len(turns) - least + 1, turns))]
        for turn in turns:
            rules.append(turn if turn.wins else any_of([turn, negation(Turn(turn.guess, self.board.win))]))
        return rules

    @property
    def is_plain(self) -> bool:
        """Whether the problem has only true scores: no givens, hard constraints or lies."""
        return not (self.givens or self.hard or self.board.lies.most)

    @property
    def admits_every_code(self) -> bool:
        """Whether nothing is asked of a code yet. Without a clue, a board may still demand a wrong score."""
        return not (self.clues or self.hard or self.board.lies.least)

    @property
    def lacks_turns_for_its_lies(self) -> bool:
        """Whether more scores must be wrong than there are turns, so that no code fits."""
        return len(self.turns) < self.board.lies.least

    def admits(self, code: Code) -> bool:
        if self.is_plain:
            return self.board.rule.first_misfit(code, self.turns) is None
        return all(holds(constraint, self.board, code) for constraint in self.constraints())

    def where(self, *constraints: Constraint) -> "Problem":
        return Problem(self.board, self.turns, self.givens, (*self.hard, *constraints))

    def other_than(self, code: Code) -> "Problem":
        """Asks for a rival: another code that fits as well."""
        return self.where(negation(is_code(code)))

    def after(self, turn: Turn) -> "Problem":
        return replace(self, turns=(*self.turns, turn))

    @property
    def clues(self) -> range:
        """The indexes of the clues. The givens come first, then the turns."""
        return range(len(self.givens) + len(self.turns))

    def constraint_of(self, clue: int) -> Constraint:
        """What a clue says, if it is true."""
        givens = len(self.givens)
        return self.givens[clue].constraint if clue < givens else self.turns[clue - givens]

    def numbers(self, clues: Collection[int]) -> tuple[list[int], list[int]]:
        """The numbers of the turns and of the givens among `clues`, each counted from 1."""
        start = len(self.givens)
        turns = [clue - start + 1 for clue in sorted(clues) if clue >= start]
        return turns, [clue + 1 for clue in sorted(clues) if clue < start]

    def only(self, clues: Collection[int]) -> "Problem":
        """The problem with only these clues. Each dropped turn may be a lie, so fewer lies are required."""
        turns, givens = self.numbers(clues)
        board, (least, most) = self.board, self.board.lies
        if least:
            board = replace(board, lies=Lies(max(least - len(self.turns) + len(turns), 0), most))
        kept_turns = tuple(self.turns[number - 1] for number in turns)
        return Problem(board, kept_turns, tuple(self.givens[number - 1] for number in givens), self.hard)

    def without(self, clue: int) -> "Problem":
        """The problem without one clue. Unlike `only`, this keeps the required number of lies."""
        return replace(self.only([other for other in self.clues if other != clue]), board=self.board)

    def without_turns(self) -> "Problem":
        """Only the side conditions. With no scores left, none of them has to be wrong."""
        return Problem(replace(self.board, lies=Lies()), (), self.givens, self.hard)

    def with_score(self, number: int, score: Score) -> "Problem":
        turns = list(self.turns)
        turns[number - 1] = Turn(turns[number - 1].guess, score)
        return replace(self, turns=tuple(turns))

    def until(self, turn: int) -> "Problem":
        """The game as it stood after so many turns."""
        return self.only(self.clues[: len(self.givens) + turn])
