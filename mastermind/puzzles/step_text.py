"""A deduction in words: what it starts from, what is known, and what follows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations

from mastermind.game import Lies
from mastermind.notation.codes import show_color, spell_code
from mastermind.notation.words import listed, ordinal
from mastermind.puzzles.chain import refutation
from mastermind.puzzles.equations import ColorSum, Sum
from mastermind.puzzles.facts import Fact, Place, is_positive, kind_of, without_places
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.prover import Prover
from mastermind.puzzles.reading_text import link_of
from mastermind.puzzles.side_conditions import ByCases, ByCondition
from mastermind.puzzles.sum_text import (
    StepOpening,
    opening_of_sum,
    premises_against_shared_colors,
    text_of_room,
    word_for_matches,
)
from mastermind.puzzles.techniques import (
    MOST_LISTED,
    AllInPlace,
    ByEngine,
    Deduction,
    OnlyColor,
    OnlyPlace,
    Supposing,
)
from mastermind.puzzles.vocabulary import (
    ClueMeaning,
    ClueWords,
    Vocabulary,
    joined_clauses,
    number_word,
    sentence,
    sentences,
)
from mastermind.puzzles.ways_text import WaysWriter

_MOST_CHOICES_OF_LIES = 6  # the most choices of lying clues that are explained one by one


class StepWriter:
    def __init__(self, prover: Prover, words: Vocabulary, cited: Mapping[Fact, int] | None = None) -> None:
        """`cited` maps each fact that is too obvious for a step to the clue that shows it, which is named
        instead.
        """
        self._prover, self._words, self._problem = prover, words, prover.problem
        self._cited = cited or {}

    def parts(self, deduction: Deduction, just_said: Collection[Fact] = ()) -> list[str]:
        """A deduction's text.

        An argument by cases comes in several parts, and a new step may start at each.
        """
        technique = deduction.technique
        if isinstance(technique, Supposing):
            return self._supposition(deduction, technique)
        if isinstance(technique, ByCondition):
            return [WaysWriter(self._words, self._known, deduction, technique.ways).by_condition()]
        if isinstance(technique, ByCases):
            return WaysWriter(self._words, self._known, deduction, technique.ways).by_cases(technique)
        if isinstance(technique, ByEngine) and (len(technique.clues) > 1 or self._may_lie(technique.clues)):
            return self._by_search(deduction)
        if not technique.clues and not isinstance(technique, Sum):
            return [self._elimination(deduction, just_said)]
        return [self._from_clues(deduction)]

    def continuation(self, deduction: Deduction) -> str:
        """The first sentence of a step that goes on with this deduction from the step before."""
        if isinstance(deduction.technique, Supposing):
            return sentence(f"we still suppose that {self._words.facts([deduction.technique.fact])}")
        if isinstance(deduction.technique, ByCases):
            return sentence(f"we go on with {self._words.name(deduction.technique.clues[-1])}")
        return ""

    def opening(self, deduction: Deduction) -> StepOpening:
        """The start of a deduction's text, which says what its clues tell."""
        technique, words = deduction.technique, self._words
        if isinstance(technique, Sum):
            return opening_of_sum(words, deduction, technique)
        name = words.with_guesses(technique.clues)
        if isinstance(technique, AllInPlace):
            places = [position for position, color in enumerate(technique.guess) if color == technique.color]
            consequence = f"if {show_color(technique.color)} is in, it is {words.where(places, 'or')}"
            return StepOpening(f"{name} has nothing wrongly placed, so {consequence}", needs_a_full_stop=True)
        verb = "says that" if self._is_a_given(technique.clues[0]) else "has"
        return StepOpening(f"{name} {verb} {self._clue_words(deduction).text}")

    def why_clue_fails(self, deduction: Deduction) -> str:
        """Says that the deduction's one clue cannot be true: `clue 2 cannot have two digits right`.

        For a clue with no match, that is `clue 2 would have a digit right, and it has none`.
        """
        [clue] = deduction.technique.clues
        name, says = self._words.name(clue, with_guess=False), self._clue_words(deduction)
        if self._is_a_given(clue):
            return f"{name}, that {says.text}, cannot hold"
        if says.lacking:
            return f"{name} would have a {says.lacking}, and it has none"
        return f"{name} cannot have {says.text}"

    def _is_a_given(self, clue: int) -> bool:
        return clue < len(self._problem.givens)

    def _may_lie(self, clues: Sequence[int]) -> bool:
        """Whether the board allows wrong scores, and one of these clues is a turn."""
        return bool(self._problem.board.lies.most) and not all(map(self._is_a_given, clues))

    def _clue_words(self, deduction: Deduction) -> ClueWords:
        """What the deduction uses of its one clue, in words, such as `two digits right`."""
        technique = deduction.technique
        if isinstance(technique, Sum):
            equation = technique.added[0]  # that of the clue
            return self._words.counted(
                equation.total, "right" if isinstance(technique, ColorSum) else "in place"
            )
        if isinstance(technique, AllInPlace):
            return ClueWords(f"every right {self._words.noun} in its place")
        return self._weakest_meaning_needed(deduction).words

    def _weakest_meaning_needed(self, deduction: Deduction) -> ClueMeaning:
        """The weakest part of a clue that proves a deduction: its right colours, its exact ones, or all."""
        technique, prover = deduction.technique, self._prover
        *partial_meanings, whole_meaning = self._words.meanings(technique.clues[0])
        # A step that lists patterns of codes, such as 9?45, gets them from the whole clue.
        if deduction.facts and isinstance(technique, ByEngine) and technique.patterns(deduction.premises):
            return whole_meaning
        for meaning in partial_meanings:
            with_that_part = prover.for_problem(self._problem.where(meaning.constraint))
            if with_that_part.knowing(deduction.premises).entails((), deduction.facts):
                return meaning
        return whole_meaning

    def _known(self, facts: Sequence[Fact]) -> str:
        """Premises in words, fit to start a sentence.

        A sentence needs a capital, but a colour's name must stay as it is. So with names, "we know" goes in
        front.
        """
        known = self._words.facts(facts, self._cited)
        return f"we know {known}" if known and self._words.noun == "colour" else known

    def _from_clues(self, deduction: Deduction) -> str:
        """The text of a deduction from one clue, or from a sum of clues: its opening, premises and
        conclusion.
        """
        technique, opening = deduction.technique, self.opening(deduction)
        # An opening that says "they share only 4, which is out" has told that premise already.
        premises = [
            fact for fact in deduction.premises if fact not in premises_against_shared_colors(deduction)
        ]
        if isinstance(technique, ColorSum):
            premises = without_places(self._problem.board, premises)
        known, conclusion = self._known(premises), self._words.conclusion(deduction.premises, deduction.facts)
        if link := link_of(self._words, deduction, known, self._cited):
            if deduction.is_contradiction:  # in one sentence, which is never parted between two steps
                return sentences(opening.text, f"{link}, so {self._excess_or_lack(deduction)}")
            return sentences(opening.text, link, f"so {conclusion}")
        if deduction.is_contradiction:
            return sentences(opening.text, self._objection(deduction, premises))
        if text := text_of_room(self._words, deduction, known):
            return text
        if isinstance(technique, AllInPlace) and _places_what_is_in(deduction, technique.color):
            name, color = self._words.with_guesses(technique.clues), show_color(technique.color)
            is_in = self._known(without_places(self._problem.board, premises))
            link = f"{is_in}, so the clue's {color} is right, and must be well placed"
            return sentences(f"{name} has nothing wrongly placed", link, f"so {conclusion}")
        if isinstance(technique, ByEngine) and (patterns := technique.patterns(deduction.premises)):
            ending = f"in each case, {conclusion}" if len(patterns) > 1 else f"so {conclusion}"
            return sentences(opening.text, known, self._patterns_left(patterns), ending)
        if known:
            return sentences(opening.text, f"{known}, so {conclusion}")
        if opening.needs_a_full_stop:
            return sentences(opening.text, f"so {conclusion}")
        return sentence(f"{opening.text}, so {conclusion}")

    def _objection(self, deduction: Deduction, premises: Sequence[Fact]) -> str:
        """The words that end a contradiction, such as `but 4 is out, so that cannot be`.

        For a single clue they also say how many matches it would have.
        """
        if not premises:
            return "that cannot be"
        combination, known = deduction.technique, self._words.facts(premises, self._cited)
        if not isinstance(combination, Sum) or combination.name != "clue":
            return f"but {known}, so that cannot be"
        return f"but {known}, so {self._excess_or_lack(deduction)}"

    def _excess_or_lack(self, deduction: Deduction) -> str:
        """How the matches of a contradiction's one clue would differ from its score."""
        clue = deduction.technique
        assert isinstance(clue, Sum)
        least, most = clue.reach(Grid(self._problem.board, deduction.premises))
        words, kind = self._words, word_for_matches(clue)
        if least > clue.total:
            matches = f"at least {words.some(least, kind)}"
        else:
            matches = f"at most {words.some(most, kind)}" if most else words.some(0, kind)
        name, score = (
            words.name(clue.clues[0], with_guess=False),
            number_word(clue.total) if clue.total else "none",
        )
        return f"{name} would have {matches}, instead of {score}"

    def _patterns_left(self, patterns: Sequence[Sequence[str | None]]) -> str:
        """As in `so the code is 9?4 or ?94`, with a word on any question mark."""
        text = f"so the code is {listed(map(self._words.pattern, patterns), 'or')}"
        if None in chain.from_iterable(patterns):
            text += f", where ? is a {self._words.noun} that the clue lacks"
        return text

    def _elimination(self, deduction: Deduction, just_said: Collection[Fact]) -> str:
        """The text of a deduction that needs no clue, only facts that are known."""
        technique, grid = deduction.technique, Grid(self._problem.board, deduction.premises)
        known = self._known(deduction.premises)
        if isinstance(technique, OnlyColor):
            return _colors_left(grid, deduction.facts, known)
        if isinstance(technique, ByEngine):
            return sentences(known, f"so {self._words.facts(deduction.facts) or 'no code is left'}")
        color = _crowded_out(grid) if deduction.is_contradiction else deduction.facts[0].color
        return self._places_left(deduction, color, just_said)

    def _places_left(self, deduction: Deduction, color: str, just_said: Collection[Fact]) -> str:
        """The text for a colour that has one place left, or none: `5 is in, and only the third place is free,
        so 5 is third`.

        Places that other colours fill are only called taken, without naming those colours.
        """
        taken_places, other_premises = [], []
        for fact in deduction.premises:
            # "5 is in" is not said twice running.
            is_just_repeated = fact in just_said and kind_of(fact) == "in"
            if isinstance(fact, Place) and fact.holds and fact.color != color:
                taken_places.append(fact.position)
            elif not is_just_repeated:
                other_premises.append(fact)
        clauses = (self._known(other_premises), self._words.taken(sorted(taken_places)))
        reasons = joined_clauses([clause for clause in clauses if clause])
        conclusion = self._words.facts(deduction.facts)
        if deduction.is_contradiction:
            return sentences(reasons, f"that leaves no room for {show_color(color)}")
        if not reasons:  # the code has just been found to be all of this colour
            return sentence(f"so {conclusion}")
        if taken_places or isinstance(deduction.technique, OnlyPlace):
            return sentence(f"{reasons}, so {conclusion}")
        return sentence(f"{reasons}, so no place is left, and {conclusion}")

    def _supposition(self, deduction: Deduction, technique: Supposing) -> list[str]:
        """Supposes a fact, follows it to a contradiction, and concludes the opposite."""
        opening = sentence(f"suppose that {self._words.facts([technique.fact])}")
        parts = self._argument(opening, technique.deductions, [technique.fact])
        parts[-1] += f" So the supposition was wrong, and {self._words.facts(deduction.facts)}."
        return parts

    def _argument(
        self, opening: str, deductions: Sequence[Deduction], just_said: Collection[Fact]
    ) -> list[str]:
        """The texts of several deductions in a row, after an opening sentence.

        Each leaves out what the one before it has just said.
        """
        parts = []
        for deduction in deductions:
            parts += self.parts(deduction, just_said)
            just_said = deduction.facts
        parts[0] = f"{opening} {parts[0]}"
        return parts

    def _by_search(self, deduction: Deduction) -> list[str]:
        """The text of a deduction that only a search has shown: `Suppose that 5 is out. Then no code fits
        clues 1 and 2. So 5 is in.`
        """
        words, clues, known = self._words, deduction.technique.clues, list(deduction.premises)
        if deduction.is_contradiction:
            supposition, conclusion = "", "the clues contradict each other"
        else:
            opposite = self._prover.notebook.opposite[deduction.facts[0]]  # the first fact stands for all
            known.append(opposite)
            supposition, conclusion = f"suppose that {words.facts([opposite])}", words.facts(deduction.facts)
        opening = sentences(self._known(deduction.premises), supposition)
        by_cases = self._for_each_choice_of_lies(clues, known) if self._may_lie(clues) else []
        *argument, last_part = by_cases or [self._no_code_fits(clues, known)]
        ending = sentence(f"so {conclusion}")
        return [part for part in (opening, *argument, f"{last_part} {ending}") if part]

    def _for_each_choice_of_lies(self, clues: Sequence[int], known: list[Fact]) -> list[str]:
        """The text of an argument by cases, which refutes each choice of which clues are the lies.

        It is empty if there are too many choices, or if one of them cannot be refuted.
        """
        board = self._problem.board
        honest = self._prover.for_problem(replace(self._problem, board=replace(board, lies=Lies())))
        turns = [clue for clue in clues if not self._is_a_given(clue)]
        choices = combinations(turns, min(board.lies.most, len(turns)))
        true_clues = {lies: [clue for clue in clues if clue not in lies] for lies in choices}
        if len(true_clues) > _MOST_CHOICES_OF_LIES or any(
            honest.knowing(known).is_possible(rest) for rest in true_clues.values()
        ):
            return []
        writer, parts = StepWriter(honest, self._words), []
        for lies, rest in true_clues.items():
            verb = "are the lies" if len(lies) > 1 else "is the lie"
            opening = sentence(f"if {self._words.names(lies)} {verb}, the others are true")
            if deductions := refutation(honest, rest, known):
                parts += writer._argument(opening, deductions, ())
            else:
                parts.append(f"{opening} {writer._no_code_fits(rest, known)}")
        return parts

    def _no_code_fits(self, clues: Sequence[int], known: list[Fact]) -> str:
        """Says that no code fits the clues. If all but one of them leave few codes, it lists those."""
        prover, words, board = self._prover, self._words, self._problem.board
        with_lies = f", with {board.lies.describe()}" if board.lies.most else ""
        for last in reversed(clues):
            others = [clue for clue in clues if clue != last]
            codes = prover.knowing(known).first_codes(others, MOST_LISTED + 1) if others else []
            if 0 < len(codes) <= MOST_LISTED:
                choice = listed((spell_code(code, board) for code in codes), "or")
                verdict = "which does not fit" if len(codes) == 1 else "and none of these fits"
                left = f"by {words.names(others)} the code is {choice}"
                return f"Then {left}, {verdict} {words.name(last)}{with_lies}."
        admission = "A search shows this; no short argument was found."
        return f"Then no code fits {words.names(clues)}{with_lies}. {admission}"


def _places_what_is_in(deduction: Deduction, color: str) -> bool:
    """Whether a deduction places a colour, from no more than that the code has it."""
    facts = (*deduction.premises, *deduction.facts)
    return len(facts) == 2 and all(is_positive(fact) and fact.color == color for fact in facts)


def _colors_left(grid: Grid, facts: Sequence[Fact], known: str) -> str:
    """Says which colours are left for one place, given the premises in words.

    The place is the one that the facts fill. At a contradiction, it is the one with the fewest colours left.
    """
    if facts and isinstance(facts[0], Place):
        position = facts[0].position
    else:
        position = min(range(grid.board.pegs), key=lambda place: len(grid.open[place]))
    colors = listed(map(show_color, grid.open[position]))
    left = f"only {colors}" if colors else "nothing"
    return sentences(f"look at the {ordinal(position)} place", known, f"that leaves {left} for it")


def _crowded_out(grid: Grid) -> str:
    """The first colour that must be in the code more often than it can be."""
    return next(
        color
        for color, least in grid.least.items()
        if least > min(grid.most[color], len(grid.places_for(color)))
    )
