"""The words of a step that reasons with a side condition."""

from collections import Counter
from collections.abc import Callable, Sequence

from mastermind.notation.codes import show_color
from mastermind.notation.words import listed, ordinal
from mastermind.puzzles.equations import ColorSum, Sum
from mastermind.puzzles.facts import Fact, Place, is_positive, kind_of
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.side_conditions import ByCases, ByCondition, TriedCase
from mastermind.puzzles.sum_text import opening_of_sum
from mastermind.puzzles.techniques import MOST_LISTED, Deduction
from mastermind.puzzles.vocabulary import ALL, Vocabulary, sentence, sentences
from mastermind.puzzles.ways import UnorderedWays, Way, Ways


class WaysWriter:
    """Writes one deduction that draws on the ways to meet a condition."""

    def __init__(
        self, words: Vocabulary, known: Callable[[Sequence[Fact]], str], deduction: Deduction, ways: Ways
    ) -> None:
        """`known` puts premises into words."""
        self._words, self._known, self._deduction, self._ways = words, known, deduction, ways
        self._grid = Grid(words.problem.board, deduction.premises)
        self._conclusion = words.facts(deduction.facts)

    def by_condition(self, technique: ByCondition) -> str:
        """The condition, the premises, and what follows, as in `so the remaining digit must be 6`."""
        opening, premises = self._words.condition(technique.clues[0]), self._deduction.premises
        at_first, left = self._ways.with_known(self._grid), self._ways.left_in(self._grid)
        ruled_out = self._known([fact for fact in premises if not is_positive(fact)])
        if ruled_out and len(left) < len(at_first) <= MOST_LISTED:  # name them all, and then cross some out
            put_in = [fact for fact in premises if is_positive(fact)]
            ending = f"{ruled_out}, so {self._conclusion}" if left else f"but {ruled_out}"
            return f"{self._so(opening, put_in, self._choice(self._grid, at_first))} {sentence(ending)}"
        if not left:
            objection = f"but {self._known(premises)}, so" if premises else "but"
            return sentences(opening, f"{objection} there is no way to make that true")
        if isinstance(self._ways, UnorderedWays):
            return self._so(opening, premises, self._outcome_in_any_order(left))
        if self._ways.unknowns(self._grid) == 1 or len(left) > MOST_LISTED:
            return self._so(opening, premises, self._conclusion)
        if len(left) > 1:
            return self._so(opening, premises, self._in_each(left))
        trial = f"trying the {self._words.noun}s that are left, only one choice makes that true"
        return sentences(opening, self._known(premises), f"{trial}: {self._placing(left[0])}")

    def by_cases(self, technique: ByCases) -> list[str]:
        """The condition and the clue, a sentence for each case, and what they all agree on."""
        words, reading = self._words, technique.reading
        clue = opening_of_sum(words, self._deduction._replace(facts=()), reading).text
        opening = sentences(words.condition(technique.clues[0]), self._known(self._grid.facts), clue)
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
        if len(left) > MOST_LISTED or not (self._grid.facts or "in" in kinds):
            return self._conclusion
        if len(left) > 1:
            return self._in_each(left)
        choice = self._choice(self._grid, left)  # "the remaining digit must be 6" says that 6 is in
        return choice if kinds == {"in"} else f"{choice}. So {self._conclusion}"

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
        if not (0 < len(needed) < MOST_LISTED and 0 < self._ways.unknowns(supposing) < 3):
            return "the condition cannot be met"
        objections = ["has been ruled out"] if allowed != needed else []
        objections += ["does not fit the clue"] if allowed else []
        return f"{self._choice(supposing, needed, verb='would be')}, but that {' or '.join(objections)}"

    def _choice(self, grid: Grid, left: Sequence[Way], verb: str = "") -> str:
        """The unknown pegs of some ways, as in `the other two digits can only be 1 and 8, or 4 and 5`."""
        words, unknowns = self._words, self._ways.unknowns(grid)
        verb = verb or ("can only be" if len(left) > 1 else "must be")
        if not isinstance(self._ways, UnorderedWays):
            if unknowns == grid.board.pegs > 1:
                return f"the code {verb} {listed(map(words.pattern, left), 'or')}"
            open_places = {index: at for index, at in enumerate(self._ways.places) if at not in grid.placed}
            noun = f"{words.noun}s" if unknowns > 1 else words.noun
            colors = [[show_color(way[index]) for index in open_places] for way in left]
            return f"the {listed(map(ordinal, open_places.values()))} {noun} {verb} {_alternatives(colors)}"
        known = Counter(grid.least)
        others = [list((Counter(way) - known).elements()) for way in left]
        if unknowns > 1:
            subject = f"the other {words.some(unknowns)}" if known.total() else f"the {words.noun}s"
            return f"{subject} {verb} {_alternatives([list(map(show_color, way)) for way in others])}"
        names = [f"another {show_color(color)}" if known[color] else show_color(color) for [color] in others]
        return f"the remaining {words.noun} {verb} {listed(names, 'or')}"


def _alternatives(groups: Sequence[Sequence[str]]) -> str:
    """As in `1 or 4`, or `1 and 8, or 4 and 5`. Longer groups have commas, and are parted by semicolons."""
    if len(groups[0]) == 1:
        return listed((color for [color] in groups), "or")
    separator = "; or " if len(groups[0]) > 2 else ", or "
    return separator.join(listed(group, most=ALL) for group in groups)
