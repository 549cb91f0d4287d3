"""The words of a step that reasons with a side condition."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from mastermind.notation.codes import show_color
from mastermind.notation.words import listed, ordinal
from mastermind.puzzles.equations import ColorSum, Sum
from mastermind.puzzles.facts import Fact, Place, is_positive, kind_of, without_places
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.side_conditions import ByCases, TriedCase
from mastermind.puzzles.sum_text import opening_of_sum
from mastermind.puzzles.techniques import MOST_LISTED, Deduction
from mastermind.puzzles.vocabulary import ALL, Vocabulary, sentence, sentences
from mastermind.puzzles.ways import UnorderedWays, Way, Ways, ways_to_meet

_MOST_COLORS = 7  # that a step names as the choices for one peg


class WaysWriter:
    """Writes one deduction that draws on the ways to meet a condition."""

    def __init__(
        self, words: Vocabulary, known: Callable[[Sequence[Fact]], str], deduction: Deduction, ways: Ways
    ) -> None:
        """`known` puts premises into words."""
        self._words, self._known, self._deduction, self._ways = words, known, deduction, ways
        self._board = words.problem.board
        self._grid = Grid(self._board, deduction.premises)
        self._is_unordered = isinstance(ways, UnorderedWays)
        self._premises = (
            without_places(self._board, deduction.premises)
            if self._is_unordered
            else list(deduction.premises)
        )
        self._conclusion = words.facts(deduction.facts)

    def by_condition(self) -> str:
        """The condition, the premises, and what follows, as in `so the remaining digit must be 6`."""
        opening, premises, unknowns = self._condition(), self._premises, self._ways.unknowns(self._grid)
        at_first, left = self._ways.with_known(self._grid), self._ways.left_in(self._grid)
        ruled_out = self._known([fact for fact in premises if not is_positive(fact)])
        if ruled_out and self._are_few(at_first) and len(left) < len(at_first) and not self._grid.whole_code:
            listing = self._so(
                opening, list(filter(is_positive, premises)), self._choice(self._grid, at_first)
            )
            if not left:
                return f"{listing} {sentence(f'but {ruled_out}')}"
            rest = f"{ruled_out}, which leaves {self._alternatives(self._grid, left)}"
            return f"{listing} {sentences(rest, f'so {self._conclusion}')}"
        if not left:
            objection = f"but {self._known(premises)}, so" if premises else "but"
            return sentences(opening, f"{objection} there is no way to make that true")
        if self._is_unordered:
            return self._so(opening, premises, self._outcome_in_any_order(left))
        if len(left) == 1 and unknowns > 1:
            trial = f"trying the {self._words.noun}s that are left, only one choice makes that true"
            return sentences(opening, self._known(premises), f"{trial}: {self._placing(left[0])}")
        return self._so(opening, premises, self._outcome_at_places(left))

    def _are_few(self, ways: Sequence[Way]) -> bool:
        """Whether a step can name all these ways. With one unknown peg, each is just a colour."""
        return len(ways) <= (_MOST_COLORS if self._ways.unknowns(self._grid) == 1 else MOST_LISTED)

    def _condition(self) -> str:
        """The condition in words, with the board's rule against repeats if the step relies on that too."""
        clue = self._deduction.technique.clues[0]
        text = self._words.condition(clue)
        if self._board.repeats:
            return text
        board = replace(self._board, repeats=True)
        ways = ways_to_meet(self._words.problem.constraint_of(clue), board)
        assert ways  # there are as many to go through as without repeats
        grid, left = Grid(board, self._deduction.premises), self._ways.left_in(self._grid)
        if self._are_few(left):  # the step may name them
            is_needed = len(ways.left_in(grid)) > len(left)
        else:
            found = grid.after(ways.facts_of(ways.left_in(grid), grid))
            places = {fact.position for fact in self._deduction.facts if isinstance(fact, Place)}
            at_those_places = [
                fact
                for fact in self._ways.facts_of(left, self._grid)
                if isinstance(fact, Place) and fact.position in places
            ]
            is_needed = bool(found.new_facts_among([*self._deduction.facts, *at_those_places]))
        return f"{text}, and no {self._words.noun} is repeated" if is_needed else text

    def by_cases(self, technique: ByCases) -> list[str]:
        """The condition and the clue, a sentence for each case, and what they all agree on."""
        words, reading = self._words, technique.reading
        clue = opening_of_sum(words, self._deduction._replace(facts=()), reading).text
        opening = sentences(self._condition(), self._known(self._premises), clue)
        *cases, last_case = [self._case(reading, trial) for trial in technique.trials(self._grid)]
        ending = sentences(last_case, f"so {self._conclusion or 'no case works'}")
        return [opening, *map(sentence, cases), ending]

    def _so(self, opening: str, premises: Sequence[Fact], consequence: str) -> str:
        """An opening, any premises, and "so" with their consequence."""
        if not premises:
            return sentence(f"{opening}, so {consequence}")
        return sentences(opening, f"{self._known(premises)}, so {consequence}")

    def _outcome_in_any_order(self, left: Sequence[Way]) -> str:
        """The conclusion, after the ways that are left if those are few and worth naming."""
        kinds = {kind_of(fact) for fact in self._deduction.facts}
        if not self._are_few(left) or not (self._grid.facts or "in" in kinds):
            return self._conclusion
        if len(left) > 1:
            return self._in_each(left)
        choice = self._choice(self._grid, left)  # "the remaining digit must be 6" says that 6 is in
        return choice if kinds == {"in"} else f"{choice}. So {self._conclusion}"

    def _outcome_at_places(self, left: Sequence[Way]) -> str:
        """The conclusion, after the ways that are left; or after the few colours left for its one place."""
        if 1 < len(left) <= MOST_LISTED and self._ways.unknowns(self._grid) > 1:
            return self._in_each(left)
        places = {fact.position if isinstance(fact, Place) else None for fact in self._deduction.facts}
        for index, place in enumerate(self._ways.places):
            colors = [color for color in self._board.colors if any(way[index] == color for way in left)]
            if places == {place} and 1 < len(colors) <= len(self._board.colors) / 2:
                choice = f"the {ordinal(place)} {self._words.noun} can only be {listed(map(show_color, colors), 'or', ALL)}"
                return choice if choice == self._conclusion else f"{choice}. So {self._conclusion}"
        return self._conclusion

    def _in_each(self, left: Sequence[Way]) -> str:
        in_each = "Either way" if len(left) == 2 else "In each case"
        return f"{self._choice(self._grid, left)}. {in_each}, {self._conclusion}"

    def _placing(self, way: Way) -> str:
        """The unknown pegs of a way, as in `2 is first and 4 is third`."""
        pegs = [Place(at, color, holds=True) for at, color in zip(self._ways.places, way)]
        return self._words.facts(self._grid.new_facts_among(pegs))

    def _case(self, reading: Sum, trial: TriedCase) -> str:
        """What the condition makes of one case: `if the right digits are 2 and 7, the remaining digit must
        be 3`.
        """
        words, supposed = self._words, [fact for fact in trial.case if is_positive(fact)]
        if isinstance(reading, ColorSum):
            right = {(color, copy): 1 for color, copy in reading.weights if copy <= trial.grid.least[color]}
            noun_and_verb = f"{words.noun}s are" if len(right) > 1 else f"{words.noun} is"
            start = f"if the right {noun_and_verb} {words.copies(right)}"
        else:
            start = f"if {words.facts(supposed)}"
        if not trial.left:
            return f"{start}, {self._failure(self._grid.after(supposed))}"
        if not self._ways.unknowns(trial.grid):
            return f"{start}, the condition is met"
        return f"{start}, {self._choice(trial.grid, trial.left)}"

    def _failure(self, supposing: Grid) -> str:
        """Why a case fails. `supposing` has the case's pegs, but not what the case rules out."""
        needed, allowed = self._ways.with_known(supposing), self._ways.left_in(supposing)
        unknowns = self._ways.unknowns(supposing)
        if not (needed and unknowns):
            return "the condition cannot be met"
        if len(needed) >= MOST_LISTED or unknowns > 2:
            return f"the other {self._words.noun}s that are left cannot meet the condition"
        objections = ["has been ruled out"] if allowed != needed else []
        objections += ["does not fit the clue"] if allowed else []
        return f"{self._choice(supposing, needed, verb='would be')}, but that {' or '.join(objections)}"

    def _choice(self, grid: Grid, ways: Sequence[Way], verb: str = "") -> str:
        """The unknown pegs of some ways, as in `the other two digits can only be 1 and 8, or 4 and 5`."""
        verb = verb or ("can only be" if len(ways) > 1 else "must be")
        return f"{self._unknown_pegs(grid)} {verb} {self._alternatives(grid, ways)}"

    def _unknown_pegs(self, grid: Grid) -> str:
        """As in `the other two digits`, or `the first and third digits`."""
        words, unknowns = self._words, self._ways.unknowns(grid)
        if unknowns == self._board.pegs > 1:
            return f"the {words.noun}s" if self._is_unordered else "the code"
        if self._is_unordered:
            return f"the other {words.some(unknowns)}" if unknowns > 1 else f"the remaining {words.noun}"
        places = listed(ordinal(at) for at in self._ways.places if at not in grid.placed)
        return f"the {places} {words.noun}{'s' if unknowns > 1 else ''}"

    def _alternatives(self, grid: Grid, ways: Sequence[Way]) -> str:
        """What some ways have at the unknown pegs: `1 or 4`, `1 and 8, or 4 and 5`, or `152 or 512`."""
        unknowns = self._ways.unknowns(grid)
        if self._is_unordered:
            groups = [list((Counter(way) - Counter(grid.least)).elements()) for way in ways]
        elif unknowns == self._board.pegs > 1:
            return listed(map(self._words.pattern, ways), "or")
        else:
            groups = [
                [color for at, color in zip(self._ways.places, way) if at not in grid.placed] for way in ways
            ]
        if unknowns == 1:
            is_repeat = {color: self._is_unordered and grid.least[color] > 0 for [color] in groups}
            return listed(
                (f"{'another ' if again else ''}{show_color(color)}" for color, again in is_repeat.items()),
                "or",
            )
        separator = "; or " if unknowns > 2 else ", or "  # longer groups have commas of their own
        return separator.join(listed(map(show_color, group), most=ALL) for group in groups)
