"""The words of a step that reasons with a side condition."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from mastermind.notation.codes import show_color
from mastermind.notation.words import listed, ordinal
from mastermind.puzzles.choice_text import ChoiceWords
from mastermind.puzzles.equations import ColorSum, Sum
from mastermind.puzzles.facts import Fact, Place, is_positive, kind_of, without_places
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.side_conditions import ByCases, TriedCase
from mastermind.puzzles.sum_text import opening_of_sum
from mastermind.puzzles.techniques import MOST_LISTED, Deduction
from mastermind.puzzles.vocabulary import ALL, Vocabulary, sentence, sentences
from mastermind.puzzles.ways import UnorderedWays, Way, Ways, ways_to_meet


class WaysWriter:
    """Writes one deduction that draws on the ways to meet a condition."""

    def __init__(
        self, words: Vocabulary, known: Callable[[Sequence[Fact]], str], deduction: Deduction, ways: Ways
    ) -> None:
        """`known` puts premises into words."""
        self._words, self._known, self._deduction, self._ways = words, known, deduction, ways
        self._board = board = words.problem.board
        self._grid = Grid(board, deduction.premises)
        self._left = ways.left_in(self._grid)
        self._choice = ChoiceWords(words, ways, self._grid)
        self._is_unordered = isinstance(ways, UnorderedWays)
        self._premises = (
            without_places(board, deduction.premises) if self._is_unordered else deduction.premises
        )
        self._ruled_out = [fact for fact in self._premises if not ways.puts_in(fact)]
        self._conclusion = words.conclusion(deduction.premises, deduction.facts)

    def by_condition(self) -> str:
        """The condition, the premises, and what follows. Of two lists, it shows the shorter."""
        allowed, choices = self._ways.with_known(self._grid), self._ways.choices_in(self._grid)
        is_any_crossed_out = len(self._left) < len(allowed)
        if is_any_crossed_out and self._choice.unknowns == 1 and 0 < len(choices) < len(allowed):
            return self._trying_each(choices)
        if (
            is_any_crossed_out
            and self._ruled_out
            and self._choice.are_few(allowed)
            and not self._grid.whole_code
        ):
            return self._crossing_out(allowed)
        if not self._left:
            objection = f"but {self._known(self._premises)}, so" if self._premises else "but"
            return sentences(self._condition(), f"{objection} the condition cannot be met")
        if not self._is_unordered and len(self._left) == 1 and self._choice.unknowns > 1:
            return self._only_choice()
        return self._from(self._premises, self._in_any_order() if self._is_unordered else self._at_places())

    def by_cases(self, technique: ByCases) -> list[str]:
        """The condition and the clue, a sentence for each case, and what they all agree on."""
        reading, trials = technique.reading, technique.trials(self._grid)
        clue = opening_of_sum(self._words, self._deduction._replace(facts=()), reading).text
        opening = sentences(self._condition(), self._known(self._premises), f"{clue}, so we try each case")
        *cases, last_case = [sentence(self._case(reading, trial)) for trial in trials]
        match sum(bool(trial.left) for trial in trials):
            case 0:
                ending = "no case works"
            case 1:
                ending = f"only one case works, so {self._conclusion}"
            case _:
                ending = f"in every case that works, {self._conclusion}"
        return [opening, *cases, f"{last_case} {sentence(ending)}"]

    def _condition(self) -> str:
        """The condition in words, with the board's rule against repeats if the step relies on that too."""
        text = self._words.condition(self._deduction.technique.clues[0])
        return f"{text}, and no {self._words.noun} is repeated" if self._needs_no_repeats() else text

    def _needs_no_repeats(self) -> bool:
        """Whether the step would have to say something else on a board that allows repeats."""
        if self._board.repeats:
            return False
        board = replace(self._board, repeats=True)
        ways = ways_to_meet(self._words.problem.constraint_of(self._deduction.technique.clues[0]), board)
        assert ways  # there are no more to go through than without repeats
        grid = Grid(board, self._deduction.premises)
        with_repeats = ways.left_in(grid)
        may_name_them = self._choice.are_few(self._left) and not self._is_said_outright()
        if may_name_them or not self._left or not with_repeats:
            return len(with_repeats) > len(self._left)
        facts, places = self._deduction.facts, self._places_concluded()
        barred = [
            fact
            for fact in self._ways.facts_of(self._left, self._grid)
            if isinstance(fact, Place) and fact.position in places
        ]
        return bool(grid.after(ways.facts_of(with_repeats, grid)).new_facts_among([*facts, *barred]))

    def _is_said_outright(self) -> bool:
        """Whether it only rules out colours, from no premise: "all the digits are odd, so 2 is out"."""
        is_by_condition_alone = not self._premises and not isinstance(self._deduction.technique, ByCases)
        return (
            self._is_unordered and is_by_condition_alone and not any(map(is_positive, self._deduction.facts))
        )

    def _places_concluded(self) -> set[int]:
        return {fact.position for fact in self._deduction.facts if isinstance(fact, Place)}

    def _from(self, premises: Sequence[Fact], consequence: str) -> str:
        """The condition, any premises, and "so" with their consequence."""
        if not premises:
            return sentence(f"{self._condition()}, so {consequence}")
        return sentences(self._condition(), f"{self._known(premises)}, so {consequence}")

    def _trying_each(self, choices: Sequence[Way]) -> str:
        """Names the colours that the grid leaves for the one unknown peg, and those of them that will do."""
        left = f"that leaves {self._choice.alternatives(choices)} for {self._choice.pegs}"
        start = sentences(self._condition(), self._known(self._premises))
        if not self._left:
            return f"{start} {sentence(f'{left}, which cannot meet the condition')}"
        meeting = f"{left}, and only {self._choice.alternatives(self._left)} meets the condition"
        return f"{start} {sentences(meeting, f'so {self._conclusion}')}"

    def _crossing_out(self, allowed: Sequence[Way]) -> str:
        """Names the ways that the condition allows, and then crosses some out."""
        listing = self._from(
            list(filter(self._ways.puts_in, self._premises)), self._choice.can_only_be(allowed)
        )
        ruled_out = self._known(self._ruled_out)
        if not self._left:
            return f"{listing} {sentence(f'but {ruled_out}')}"
        rest = f"but {ruled_out}, which leaves {self._choice.alternatives(self._left)}"
        return f"{listing} {sentences(rest, f'so {self._conclusion}')}"

    def _only_choice(self) -> str:
        """For one way that fills several places."""
        pegs = [Place(at, color, holds=True) for at, color in zip(self._ways.places, self._left[0])]
        placing = self._words.facts(self._grid.new_facts_among(pegs))
        trial = (
            f"trying the {self._words.noun}s that are left, only one choice meets the condition: {placing}"
        )
        return sentences(self._condition(), self._known(self._premises), trial)

    def _in_any_order(self) -> str:
        """The conclusion, after the ways or the colours that are left if those are few and worth naming."""
        left, kinds = self._left, {kind_of(fact) for fact in self._deduction.facts}
        if self._is_said_outright():
            return self._conclusion
        if not self._choice.are_few(left):
            colors = self._few_of({color for way in left for color in self._choice.unknown_colors(way)})
            choice = f"each of {self._choice.pegs} can only be {colors}"
            return f"{choice}. So {self._conclusion}" if colors and self._premises else self._conclusion
        if len(left) > 1:
            return self._in_each()
        choice = self._choice.can_only_be(left)  # "the remaining digit must be 6" says that 6 is in
        return choice if kinds == {"in"} else f"{choice}. So {self._conclusion}"

    def _at_places(self) -> str:
        """The conclusion, after the ways that are left; or after the few colours left for its one place."""
        if self._choice.unknowns > 1 and self._choice.are_few(self._left):
            return self._in_each()
        if len(places := self._places_concluded()) == 1 and not any(map(is_positive, self._deduction.facts)):
            [place] = places
            if colors := self._few_of({way[self._ways.places.index(place)] for way in self._left}):
                choice = f"the {ordinal(place)} {self._words.noun} can only be {colors}"
                rules_out_most = len(self._deduction.facts) > len(self._board.colors) / 2
                return choice if rules_out_most else f"{choice}. So {self._conclusion}"
        return self._conclusion

    def _few_of(self, colors: Collection[str]) -> str:
        """These colours as alternatives, if they are not much over half of the board's; otherwise ""."""
        in_order = [show_color(color) for color in self._board.colors if color in colors]
        return listed(in_order, "or", ALL) if len(colors) <= 0.6 * len(self._board.colors) else ""

    def _in_each(self) -> str:
        in_each = "Either way" if len(self._left) == 2 else "In each case"
        return f"{self._choice.can_only_be(self._left)}. {in_each}, {self._conclusion}"

    def _case(self, reading: Sum, trial: TriedCase) -> str:
        """What the condition makes of one case: `if the right digits are 2 and 7, the remaining digit must
        be 3`.
        """
        words, supposed = self._words, list(filter(is_positive, trial.case))
        if isinstance(reading, ColorSum):
            right = trial.grid.copies_in(reading.weights)
            noun_and_verb = f"{words.noun}s are" if len(right) > 1 else f"{words.noun} is"
            start = f"if the right {noun_and_verb} {words.copies(right)}"
        else:
            start = f"if {words.facts(supposed)}"
        denied = [fact for fact in trial.case if not is_positive(fact)]
        if denied and self._ways.left_in(self._grid.after(supposed)) != trial.left:
            start += f", then {words.facts(denied)}. Then"
        else:
            start += ","
        return f"{start} {self._outcome_of(trial, denied)}"

    def _outcome_of(self, trial: TriedCase, denied: Sequence[Fact]) -> str:
        """The ways that a case leaves, or why it leaves none. `denied` is what the case rules out."""
        choice, needed = ChoiceWords(self._words, self._ways, trial.grid), self._ways.with_known(trial.grid)
        if not choice.unknowns:
            return "the condition is met" if trial.left else "the condition is not met"
        if trial.left:
            return choice.can_only_be(trial.left)
        if not needed and choice.amount_left:
            return f"{choice.pegs} would have to {choice.amount_left}, which is not possible"
        if not needed:
            return f"no choice of {choice.pegs} can meet the condition"
        colors = {color for way in needed for color in choice.unknown_colors(way)}
        objections = [fact for fact in (*self._ruled_out, *denied) if fact.color in colors]
        if objections and len(needed) < MOST_LISTED and choice.unknowns <= 2:
            return f"{choice.can_only_be(needed)}. But {self._words.facts(objections)}"
        return f"nothing that is left for {choice.pegs} meets the condition"
