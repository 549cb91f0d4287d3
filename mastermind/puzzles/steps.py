"""From a chain of deductions to the numbered steps of a solution, each short enough to read."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import filterfalse, product
from typing import NamedTuple

from mastermind.game import Board
from mastermind.puzzles.facts import Fact, Place, Tally
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.prover import Prover
from mastermind.puzzles.step_text import StepWriter
from mastermind.puzzles.techniques import Deduction, NoRoom, OnlyPlace, TechniqueName
from mastermind.puzzles.trimming import is_seen_at_a_glance
from mastermind.puzzles.vocabulary import Vocabulary
from mastermind.reasoning.knowledge import Knowledge, statuses

_LONGEST = 58  # words in a step
_LONGEST_MERGED = 50  # words, up to which a deduction is told in the step before it


class Step(NamedTuple):
    """Its facts follow from the board, its turns and givens, and the facts of the steps that it uses."""

    turns: list[int]
    givens: list[int]
    uses: list[int]
    text: str
    facts: list[Fact]
    technique: TechniqueName
    contradiction: bool = False


class _Worded(NamedTuple):
    deduction: Deduction
    parts: list[str]  # of its text


def steps_of(
    prover: Prover, deductions: Sequence[Deduction], goals: Collection[Fact]
) -> list[tuple[Deduction, Step]]:
    """Turns deductions into numbered steps, and pairs each step with the deduction that it comes from.

    A fact that a glance at one clue shows gets no step of its own: that clue is cited where the fact is used.
    A long deduction is told in several steps.
    """
    glances = [deduction for deduction in deductions if is_seen_at_a_glance(deduction, goals)]
    cited = {fact: deduction.technique.clues[0] for deduction in glances for fact in deduction.facts}
    writer = StepWriter(prover, Vocabulary(prover.problem), cited)
    steps: list[tuple[Deduction, Step]] = []
    step_of_fact: dict[Fact, int] = {}
    for deduction, parts in _worded(writer, [each for each in deductions if each not in glances]):
        step = _step_without_text(prover, deduction, cited, step_of_fact)
        *earlier, last = _paragraphs(parts, writer.continuation(deduction))
        for text in earlier:  # only the last step of a long argument has its facts
            steps.append((deduction, step._replace(text=text, facts=[], contradiction=False)))
            number_of_that_step = len(steps)
            step = step._replace(uses=[*step.uses, number_of_that_step])
        steps.append((deduction, step._replace(text=last)))
        step_of_fact |= dict.fromkeys(deduction.facts, len(steps))
    return steps


def _step_without_text(
    prover: Prover, deduction: Deduction, cited: Mapping[Fact, int], step_of_fact: Mapping[Fact, int]
) -> Step:
    """A step with a deduction's clues, the earlier steps that it uses, and its facts.

    Some premises got no step of their own, and `cited` gives the clue that shows each. Those premises are
    added to this step's facts, and their clues to its clues.
    """
    own_premises = [fact for fact in dict.fromkeys(deduction.premises) if fact in cited]
    clues = {*deduction.technique.clues, *(cited[fact] for fact in own_premises)}
    turns, givens = prover.problem.numbers(sorted(clues))
    uses = sorted({step_of_fact[fact] for fact in deduction.premises if fact not in cited})
    facts = [] if deduction.is_contradiction else [*own_premises, *deduction.facts]
    return Step(turns, givens, uses, "", facts, deduction.technique.name, deduction.is_contradiction)


def _worded(writer: StepWriter, deductions: Sequence[Deduction]) -> list[_Worded]:
    """Each deduction with its text. Two that make one thought are merged."""
    worded: list[_Worded] = []
    for deduction in deductions:
        if worded and (merged := _merged(writer, worded[-1], deduction)):
            worded[-1] = merged
        else:
            worded.append(_Worded(deduction, writer.parts(deduction)))
    return worded


def _merged(writer: StepWriter, first: _Worded, second: Deduction) -> _Worded | None:
    """Two deductions as one step, if the second builds on the first and both are short; otherwise None.

    Two kinds of pair are merged. One is "5 is in", and then "so 5 is third", its only place. The other is
    "there is no room for 5", and then what one clue says without it.
    """
    before = first.deduction
    builds_on_it = second.facts and set(second.premises) & set(before.facts)
    if len(first.parts) != 1 or not builds_on_it:
        return None
    if isinstance(second.technique, OnlyPlace) and before.technique.name != "cases":
        technique = before.technique
    elif isinstance(before.technique, NoRoom) and second.technique.name == "clue":
        technique = second.technique
    else:
        return None
    text = " ".join([*first.parts, *writer.parts(second, just_said=before.facts)])
    if len(text.split()) > _LONGEST_MERGED:
        return None
    premises = (*before.premises, *(fact for fact in second.premises if fact not in before.facts))
    return _Worded(Deduction(technique, premises, before.facts + second.facts), [text])


def _paragraphs(parts: Sequence[str], continuation: str) -> list[str]:
    """Packs the parts of a text into as few steps as will hold them.

    Each later one opens with `continuation`.
    """
    room = _LONGEST - len(continuation.split())
    first, *pieces = (piece for part in parts for piece in _cut_to_fit(part, room))
    paragraphs = [first]
    for piece in pieces:
        if len(f"{paragraphs[-1]} {piece}".split()) <= _LONGEST:
            paragraphs[-1] += f" {piece}"
        else:
            paragraphs.append(f"{continuation} {piece}".strip())
    return paragraphs


def _cut_to_fit(text: str, most_words: int) -> list[str]:
    """Cuts a text into pieces of at most `most_words` words, by halving it between sentences.

    A single sentence is cut only at a semicolon, which parts two of its premises.
    """
    breaks = list(re.finditer(r"\. ", text)) or list(re.finditer("; (?:and )?", text))
    if len(text.split()) <= most_words or not breaks:
        return [text]
    cut = min(breaks, key=lambda found: abs(found.end() - len(text) / 2))
    first, second = f"{text[: cut.start()]}.", text[cut.end() :]
    if cut[0] != ". ":
        second = f"Also, {second}"
    return [*_cut_to_fit(first, most_words), *_cut_to_fit(second, most_words)]


def new_steps(board: Board, steps: Sequence[Step], shown: Sequence[Step]) -> list[Step]:
    """The steps that tell the reader something that those already `shown` did not.

    An argument of several steps is new or not as a whole, by the facts of its last step.
    """
    grid, shown_texts = _grid_after(board, shown), {step.text for step in shown}
    numbers_built_on = {number for step in steps for number in step.uses}
    new: list[Step] = []
    argument: list[Step] = []
    for number, step in enumerate(steps, 1):
        argument.append(step)
        is_end_of_argument = step.facts or step.contradiction or board.has_code_list
        if is_end_of_argument:
            if _is_news(step, grid, is_built_on=number in numbers_built_on):
                new += [each for each in argument if each.text not in shown_texts]
            argument = []
    return new


def _is_news(step: Step, grid: Grid, is_built_on: bool) -> bool:
    """Whether a step finds something that the grid lacks.

    A weak bound such as "5 occurs at most twice" counts only if a later step builds on it.
    """
    # A grid holds only facts. It cannot show a contradiction, or which codes of a list are crossed out.
    if step.contradiction or grid.board.has_code_list:
        return True
    facts = step.facts if is_built_on else filterfalse(_is_a_weak_bound, step.facts)
    return bool(grid.new_facts_among(facts))


def _is_a_weak_bound(fact: Fact) -> bool:
    """Whether a fact says no more than "this colour occurs at most twice", or a still weaker bound."""
    return isinstance(fact, Tally) and not fact.at_least and fact.at_most > 1


def _grid_after(board: Board, steps: Sequence[Step]) -> Grid:
    return Grid(board, (fact for step in steps for fact in step.facts))


def known_after(board: Board, steps: Sequence[Step]) -> Knowledge:
    """The table of places and colours to draw after these steps.

    Each cell is ruled out or still possible. A place's only possible colour is shown as certain.
    """
    grid = _grid_after(board, steps)
    cells = set(product(range(board.pegs), board.colors))
    ruled_out = {
        (position, color) for position, color in cells if grid.knows(Place(position, color, holds=False))
    }
    return Knowledge(statuses(board, possible=cells - ruled_out, impossible=ruled_out), shares=None)
