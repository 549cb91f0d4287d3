"""Facts and clues in the words of the puzzle: digits, letters or colours."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from mastermind.game import Score, Turn
from mastermind.model.constraints import Constraint, any_of
from mastermind.model.problem import Problem
from mastermind.notation.codes import noun_for, show_color, spell_code
from mastermind.notation.words import ORDINALS, SMALL, listed, named, ordinal
from mastermind.puzzles.condition_text import sentence_for
from mastermind.puzzles.facts import KINDS, Fact, Place, kind_of

ALL = 64  # items of a list, so that none is ever cut short


class ClueWords(NamedTuple):
    """What a clue says. For a turn, the words follow "has", as `two digits in place` does."""

    text: str
    lacking: str | None = None  # if it says that there is none of something, that thing: `digit in place`


class ClueMeaning(NamedTuple):
    """All or part of what a clue says, as a constraint and in words."""

    constraint: Constraint
    words: ClueWords


class Vocabulary:
    """Names the clues, pegs and facts of one problem.

    A puzzle has "clues" of digits, and a game "turns" of pegs.
    """

    def __init__(self, problem: Problem, word_for_turn: str = "clue") -> None:
        """`word_for_turn` is "clue" in a puzzle, which speaks of digits, letters or colours; and "turn" in a
        game, which speaks of pegs.
        """
        self.problem, self._board, self._word_for_turn = problem, problem.board, word_for_turn
        self.noun = noun_for(problem.board) if word_for_turn == "clue" else "peg"

    def name(self, clue: int, with_guess: bool = True) -> str:
        """A clue's name: `clue 2 (614)`, `clue 2` or `condition 1`."""
        turns, givens = self.problem.numbers([clue])
        if givens:
            return f"condition {givens[0]}"
        return f"{self._word_for_turn} {self._number_and_guess(clue) if with_guess else turns[0]}"

    def _number_and_guess(self, clue: int) -> str:
        """A turn as in `2 (614)`."""
        index = clue - len(self.problem.givens)
        return f"{index + 1} ({spell_code(self.problem.turns[index].guess, self._board).strip('[]')})"

    def names(self, clues: Collection[int]) -> str:
        """Several clues' names, as in `clues 1 and 3 and condition 1`."""
        turns, givens = self.problem.numbers(clues)
        return listed(
            named(noun, numbers)
            for noun, numbers in ((self._word_for_turn, turns), ("condition", givens))
            if numbers
        )

    def with_guesses(self, clues: Sequence[int]) -> str:
        """One clue's name, or several turns' as in `clues 1 (123) and 3 (456)`."""
        if len(clues) == 1:
            return self.name(clues[0])
        return named(self._word_for_turn, map(self._number_and_guess, clues))

    def copies(self, weights: Mapping[tuple[str, int], int], after_no: bool = False) -> str:
        """Names some pegs by colour, as in `3, 4 (twice) and a second 1`.

        A key of `weights` is a colour and which copy of it is meant, so ("1", 2) is a second 1. Its value is
        how often that peg is counted. With `after_no`, they are to follow "no", as `3 or second 1` does.
        """

        def by_copy_then_color(item: tuple[str, int]) -> tuple[int, int]:
            color, copy = item
            return copy, self._board.colors.index(color)

        names, article = [], "" if after_no else "a "
        for color, copy in sorted(weights, key=by_copy_then_color):
            # `ordinal` counts from 0, and copies from 1.
            name = show_color(color) if copy == 1 else f"{article}{ordinal(copy - 1)} {show_color(color)}"
            names.append(name + _how_often(weights[color, copy]))
        return listed(names, "or" if after_no else "and", ALL)

    def pegs(self, weights: Mapping[tuple[str, int], int]) -> str:
        """Colours at places, each with how often it counts, as in `6 first and 9 third`."""
        names = [
            f"{show_color(color)} {self.where([position])}{_how_often(weight)}"
            for (color, position), weight in weights.items()
        ]
        return listed(names, most=ALL)

    def pattern(self, pegs: Sequence[str | None]) -> str:
        """A code with open pegs, as in `9?45`."""
        return spell_code(tuple(peg or "?" for peg in pegs), self._board).replace("'?'", "?")

    def some(self, count: int, which: str = "") -> str:
        """So many pegs, as in `two digits`, or with `which` in `two right digits`."""
        noun = f"{self.noun}s" if count > 1 else self.noun
        return f"{number_word(count)} {which} {noun}" if which else f"{number_word(count)} {noun}"

    def counted(self, count: int, how: str) -> ClueWords:
        """Words such as `two digits right`, from a count and a `how` such as "right" or "in place".

        For a count of 0, it also gives the thing that is `lacking`, such as `digit right`.
        """
        return ClueWords(f"{self.some(count)} {how}", lacking=f"{self.noun} {how}" if count == 0 else None)

    def condition(self, clue: int) -> str:
        """A side condition, as in `condition 1 says that the digits add up to 12`."""
        return f"{self.name(clue)} says that {self.meanings(clue)[-1].words.text}"

    def meanings(self, clue: int) -> list[ClueMeaning]:
        """What a clue says, from its weakest part to the whole of it.

        For a turn that is: its number of right colours, its number of exact matches, and its whole score. A
        side condition has only the whole.
        """
        if clue < len(self.problem.givens):
            given = self.problem.givens[clue]
            text = sentence_for(given, self._board) or f"{given.text} holds"
            return [ClueMeaning(given.constraint, ClueWords(text))]
        turn, rule = self.problem.turns[clue - len(self.problem.givens)], self._board.rule
        guess, score = turn
        matches, meanings = rule.matches(score), []
        if matches is not None and matches <= self._board.pegs:
            # So many colours are right, whichever number of them is in place.
            any_exact = any_of(Turn(guess, rule.report(exact, matches)) for exact in range(matches + 1))
            meanings.append(ClueMeaning(any_exact, self.counted(matches, "right")))
        if score.exact is not None:
            meanings.append(
                ClueMeaning(Turn(guess, Score(score.exact, None)), self.counted(score.exact, "in place"))
            )
        return [*meanings, ClueMeaning(turn, self._whole_score(score, matches))]

    def _whole_score(self, score: Score, matches: int | None) -> ClueWords:
        """A score in words. `matches` are its exact and near ones together, if it tells both."""
        if score.exact is None:
            return self.counted(score.near or 0, "out of place")
        if matches is None:
            return self.counted(score.exact, "in place")
        if score.exact == 0:
            return self.counted(matches, "right but out of place")
        if score.exact == matches:
            return self.counted(matches, "in place and no other right")
        return self.counted(
            score.exact, f"in place and {number_word(matches - score.exact)} more out of place"
        )

    def facts(self, facts: Sequence[Fact], cited: Mapping[Fact, int] | None = None) -> str:
        """Facts in words, as in `5 and 8 are out, and 9 is in but not first (clue 2)`.

        `cited` maps a fact to the clue that is to be named after it. Where most colours are barred from a
        place, the few that are left are named instead.
        """
        citations = {
            fact: f" ({self.name(clue, with_guess=False)})"
            for fact, clue in (cited or {}).items()
            if fact in facts
        }
        choices = self._choices_left([fact for fact in facts if fact not in citations])

        def is_in_a_choice(fact: Fact) -> bool:
            """Whether a clause such as `the first digit can only be 2 or 7` says this fact already."""
            return (
                isinstance(fact, Place)
                and not fact.holds
                and fact.position in choices
                and fact not in citations
            )

        others = [fact for fact in facts if not is_in_a_choice(fact)]
        # Cited facts come first, and then the most useful kinds.
        others.sort(
            key=lambda fact: (fact not in citations, KINDS.index(kind_of(fact)), self._place_and_color(fact))
        )
        colors_by_description: dict[str, list[str]] = {}
        for color, description in self._descriptions(others, citations).items():
            colors_by_description.setdefault(description, []).append(color)
        clauses = [self._clause(colors, description) for description, colors in colors_by_description.items()]
        return joined_clauses([*clauses, *choices.values()])

    def conclusion(self, premises: Sequence[Fact], facts: Sequence[Fact]) -> str:
        """A step's new facts in words. A further place for a colour that has one already gets "as well"."""
        placed_before = {fact.color for fact in premises if kind_of(fact) == "placed"}
        is_placed_again = facts and all(
            kind_of(fact) == "placed" and fact.color in placed_before for fact in facts
        )
        return f"{self.facts(facts)} as well" if is_placed_again else self.facts(facts)

    def _descriptions(self, facts: Sequence[Fact], citations: Mapping[Fact, str]) -> dict[str, str]:
        """What the facts say of each colour, as in `in but not first or third`."""
        is_so: dict[str, list[str]] = {}
        is_not: dict[str, list[str]] = {}
        for fact in facts:
            if isinstance(fact, Place):
                side, word = is_so if fact.holds else is_not, self.where([fact.position])
            elif kind_of(fact) == "few":
                side, word = is_not, _word_for_more_than(fact.at_most)
            else:
                side, word = is_so, _word_for_presence(fact.at_least)
            side.setdefault(fact.color, []).append(word + citations.get(fact, ""))
        descriptions = {color: listed(words) for color, words in is_so.items()}
        for color, words in is_not.items():
            denial = f"not {listed(words, 'or')}"
            descriptions[color] = f"{descriptions[color]} but {denial}" if color in is_so else denial
        return descriptions

    def _clause(self, colors: Sequence[str], description: str) -> str:
        """Says one thing of these colours: `5 and 8 are out`; or if it is shorter, `every digit but 2 is
        out`.
        """
        others = [color for color in self._board.colors if color not in colors]
        if description == "out" and 0 < len(others) < len(colors) - 1:
            return f"every {self.noun} but {listed(map(show_color, others), most=ALL)} is out"
        return (
            f"{listed(map(show_color, colors), most=ALL)} {'are' if len(colors) > 1 else 'is'} {description}"
        )

    def _choices_left(self, facts: Sequence[Fact]) -> dict[int, str]:
        """For each place that the facts bar most colours from, a clause that names the others instead."""
        barred = [fact for fact in facts if isinstance(fact, Place) and not fact.holds]
        choices = {}
        for position in sorted({fact.position for fact in barred}):
            left = [
                color for color in self._board.colors if Place(position, color, holds=False) not in barred
            ]
            if 0 < len(left) < len(self._board.colors) / 2:
                colors = listed(map(show_color, left), "or", ALL)
                choices[position] = f"the {ordinal(position)} {self.noun} can only be {colors}"
        return choices

    def _place_and_color(self, fact: Fact) -> tuple[int, int]:
        """A key that sorts facts by their place, and then by their colour."""
        position = fact.position if isinstance(fact, Place) else 0
        return position, self._board.colors.index(fact.color)

    def taken(self, positions: Sequence[int]) -> str:
        """Says that these places are taken, or that only one is free; "" if none is taken."""
        if not positions:
            return ""
        free = [position for position in range(self._board.pegs) if position not in positions]
        if len(free) == 1:
            return f"only the {ordinal(free[0])} place is free"
        places = listed(map(ordinal, positions), most=ALL)
        return f"the {places} {'places are' if len(positions) > 1 else 'place is'} taken"

    def where(self, positions: Sequence[int], conjunction: str = "and") -> str:
        """Some places, as in `first or third`; or on a long code, `in place 1 or 13`."""
        if self._board.pegs > len(ORDINALS):
            return f"in place {listed((position + 1 for position in positions), conjunction, ALL)}"
        return listed((ORDINALS[position] for position in positions), conjunction)


def _word_for_presence(copies: int) -> str:
    """The word for a colour's copies: `out` for none, `in` for 1 or more, `repeated` for 2 or more."""
    return {0: "out", 1: "in", 2: "repeated"}.get(copies, f"used at least {_times(copies)}")


def _word_for_more_than(copies: int) -> str:
    """The word for a colour that is there more often than this: `repeated`, `used three times`, and so on."""
    return "repeated" if copies == 1 else f"used {_times(copies + 1)}"


def sentence(text: str) -> str:
    """Adds a full stop and a capital letter. A first word of one letter is a colour, and stays as it is."""
    starts_with_a_word = text[:2].isalpha()
    return f"{text[0].upper() if starts_with_a_word else text[0]}{text[1:]}."


def sentences(*clauses: str) -> str:
    """A sentence for each clause that is not empty."""
    return " ".join(sentence(clause) for clause in clauses if clause)


def joined_clauses(clauses: Sequence[str]) -> str:
    """Joins clauses with commas and "and", or with semicolons if one of several has a comma of its own."""
    if len(clauses) < 2:
        return "".join(clauses)
    if len(clauses) == 2 and not any(re.search(" (and|or|but) ", clause) for clause in clauses):
        return " and ".join(clauses)
    comma = "; " if len(clauses) > 2 and any("," in clause for clause in clauses) else ", "
    return f"{comma.join(clauses[:-1])}{comma}and {clauses[-1]}"


def number_word(count: int) -> str:
    """A small count as a word, with "no" for 0; any other in digits."""
    return SMALL[count] if 0 <= count < len(SMALL) else str(count)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number_word(count)} times")


def _how_often(weight: int) -> str:
    """Words such as ` (twice)`, for an item that counts more than once."""
    return f" ({_times(weight)})" if weight > 1 else ""
