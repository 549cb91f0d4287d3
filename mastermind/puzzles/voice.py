"""Facts and clues in the words of the puzzle: digits, letters or colours."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from mastermind.game import Score, Turn
from mastermind.model.constraints import Constraint, any_of
from mastermind.model.problem import Problem
from mastermind.notation.codes import noun_for, show_color, spell_code
from mastermind.notation.words import ORDINALS, SMALL, listed, named, ordinal
from mastermind.puzzles.facts import KINDS, Fact, Place, Tally, kind_of
from mastermind.puzzles.wording import sentence_for


class Reading(NamedTuple):
    """All or part of what a clue says, as a constraint and in words. For a turn, the words follow "has"."""

    constraint: Constraint
    words: str


class Voice:
    def __init__(self, problem: Problem, turn: str = "clue") -> None:
        self.problem, self._board, self._turn = problem, problem.board, turn
        self.noun = noun_for(problem.board) if turn == "clue" else "peg"

    def name(self, clue: int, with_guess: bool = True) -> str:
        turns, givens = self.problem.numbers([clue])
        if givens:
            return f"condition {givens[0]}"
        guess = spell_code(self.problem.turns[turns[0] - 1].guess, self._board).strip("[]")
        return f"{self._turn} {turns[0]} ({guess})" if with_guess else f"{self._turn} {turns[0]}"

    def names(self, clues: Collection[int]) -> str:
        turns, givens = self.problem.numbers(clues)
        return listed(
            named(noun, numbers) for noun, numbers in ((self._turn, turns), ("condition", givens)) if numbers
        )

    def with_guesses(self, clues: Sequence[int]) -> str:
        """As `clues 1 (123) and 3 (456)`."""
        if len(clues) == 1:
            return self.name(clues[0])
        return named(self._turn, (self.name(clue).removeprefix(f"{self._turn} ") for clue in clues))

    def copies(self, items: Mapping[tuple[str, int], int]) -> str:
        """As `3, a second 1 and 4 (twice)`."""
        ordered = sorted(items, key=lambda item: (item[1], self._board.colors.index(item[0])))
        names = (show_color(c) if k == 1 else f"a {ordinal(k - 1)} {show_color(c)}" for c, k in ordered)
        return listed((name + _weight(items[item]) for name, item in zip(names, ordered)), most=64)

    def pegs(self, items: Mapping[tuple[str, int], int]) -> str:
        """As `6 first and 9 third`."""
        names = (
            f"{show_color(c)} {self.where([at], 'and')}{_weight(weight)}" for (c, at), weight in items.items()
        )
        return listed(names, most=64)

    def pattern(self, pegs: Sequence[str | None]) -> str:
        """As `9?45`."""
        return spell_code(tuple(peg or "?" for peg in pegs), self._board).replace("'?'", "?")

    def readings(self, clue: int) -> list[Reading]:
        """The readings of a clue: the partial ones first, and the whole clue last."""
        if clue < len(self.problem.givens):
            given = self.problem.givens[clue]
            words = sentence_for(given, self._board) or f"{given.text} holds"
            return [Reading(given.constraint, words)]
        turn, rule = self.problem.turns[clue - len(self.problem.givens)], self._board.rule
        (guess, score), matches, readings = turn, rule.matches(turn.score), []
        if matches is not None and matches <= self._board.pegs:
            ways = any_of(Turn(guess, rule.report(exact, matches)) for exact in range(matches + 1))
            readings.append(Reading(ways, f"{self.some(matches)} right"))
        if score.exact is not None:
            readings.append(
                Reading(Turn(guess, Score(score.exact, None)), f"{self.some(score.exact)} in place")
            )
        return [*readings, Reading(turn, self._whole(score, matches))]

    def _whole(self, score: Score, matches: int | None) -> str:
        if score.exact is None or matches is None:
            near = score.near or 0
            return (
                f"{self.some(score.exact)} in place"
                if score.exact is not None
                else f"{self.some(near)} out of place"
            )
        if not score.exact:
            return f"{self.some(matches)} right but out of place"
        if score.exact == matches:
            return f"{self.some(matches)} in place and no other right"
        return f"{self.some(score.exact)} in place and {number(matches - score.exact)} more out of place"

    def some(self, count: int, which: str = "") -> str:
        """As `two right digits`."""
        return " ".join(filter(None, [number(count), which, self.noun + "s" * (count > 1)]))

    def facts(self, facts: Sequence[Fact], cited: Mapping[Fact, int] | None = None) -> str:
        """As `5 and 8 are out, and 9 is in but not first (clue 2)`."""
        sources = {
            fact: f" ({self.name(clue, False)})" for fact, clue in (cited or {}).items() if fact in facts
        }
        choices = self._choices([fact for fact in facts if fact not in sources])
        said: dict[str, list[str]] = {}  # by colour: what it is, and what it is not
        denied: dict[str, list[str]] = {}
        in_order = sorted(facts, key=lambda fact: (KINDS.index(kind_of(fact)), self._rank(fact)))
        for fact in sorted(in_order, key=lambda fact: fact not in sources):
            if kind_of(fact) == "not there" and fact[0] in choices and fact not in sources:
                continue
            word = self.where([fact.position], "") if isinstance(fact, Place) else self._tally(fact)
            words = denied if kind_of(fact) in ("few", "not there") else said
            words.setdefault(fact.color, []).append(word + sources.get(fact, ""))
        alike: dict[str, list[str]] = {}
        for color in {**said, **denied}:
            sides = listed(said.get(color, ())), listed(denied.get(color, ()), "or")
            what = " but not ".join(sides) if all(sides) else sides[0] or f"not {sides[1]}"
            alike.setdefault(what, []).append(color)
        return in_a_row([*(self._clause(colors, what) for what, colors in alike.items()), *choices.values()])

    def taken(self, positions: Sequence[int]) -> str:
        free = [at for at in range(self._board.pegs) if at not in positions]
        if len(free) == 1 and positions:
            return f"only the {ordinal(free[0])} place is free"
        places = f"the {listed(map(ordinal, positions), most=64)} place{'s are' if positions[1:] else ' is'}"
        return f"{places} taken" if positions else ""

    def _clause(self, colors: Sequence[str], what: str) -> str:
        others = [color for color in self._board.colors if color not in colors]
        if what == "out" and 0 < len(others) < len(colors) - 1:
            return f"every {self.noun} but {listed(map(show_color, others), most=64)} is out"
        return f"{listed(map(show_color, colors), most=64)} {'are' if colors[1:] else 'is'} {what}"

    def _choices(self, facts: Sequence[Fact]) -> dict[int, str]:
        """Where most colours are ruled out for a place, it is shorter to name the others."""
        closed = [fact for fact in facts if isinstance(fact, Place) and not fact.holds]
        choices = {}
        for position in sorted({fact.position for fact in closed}):
            left = [color for color in self._board.colors if Place(position, color, False) not in closed]
            if 0 < len(left) < len(self._board.colors) / 2:
                choices[position] = (
                    f"the {ordinal(position)} {self.noun} can only be "
                    f"{listed(map(show_color, left), 'or', 64)}"
                )
        return choices

    def _rank(self, fact: Fact) -> tuple[int, int]:
        return fact.position if isinstance(fact, Place) else 0, self._board.colors.index(fact.color)

    def _tally(self, fact: Tally) -> str:
        if kind_of(fact) == "few":
            return "repeated" if fact.at_most == 1 else f"used {_times(fact.at_most + 1)}"
        if fact.at_least > 1:
            return "repeated" if fact.at_least == 2 else f"used at least {_times(fact.at_least)}"
        return "in" if fact.at_least else "out"

    def where(self, positions: Sequence[int], last: str) -> str:
        if self._board.pegs > len(ORDINALS):
            return f"in place {listed((position + 1 for position in positions), last, 64)}"
        return listed((ORDINALS[position] for position in positions), last)


def sentence(text: str) -> str:
    """Adds a full stop, and a capital letter unless the text may start with the name of a colour."""
    starts_with_a_word = re.match(
        r"(?:clue|condition|turn)s? \d|(?:any|but|each|every|from|if|in|it|no|now|only|so|suppose"
        r"|that|the|they|we|what|with|without) ",
        text,
    )
    return f"{text[0].upper() if starts_with_a_word else text[0]}{text[1:]}."


def _weight(times: int) -> str:
    return f" ({_times(times)})" if times > 1 else ""


def in_a_row(clauses: Sequence[str]) -> str:
    """Joins clauses with commas and "and", or with semicolons if a clause has a comma of its own."""
    if len(clauses) < 2:
        return "".join(clauses)
    comma = "; " if clauses[2:] and any("," in clause for clause in clauses) else ", "
    if len(clauses) == 2 and not any(re.search(" (and|or|but) ", clause) for clause in clauses):
        return " and ".join(clauses)
    return f"{comma.join(clauses[:-1])}{comma}and {clauses[-1]}"


def number(count: int) -> str:
    return SMALL[count] if 0 <= count < len(SMALL) else str(count)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")
