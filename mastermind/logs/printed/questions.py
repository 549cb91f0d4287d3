"""Finding the turns whose scores, if the user tells them, would let a whole log be read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from mastermind.logs.events import Played
from mastermind.logs.printed.examples import Example, code_key
from mastermind.logs.printed.lessons import Question, with_phrases
from mastermind.logs.printed.phrases import NumberedLine, Phrases, WordedClue
from mastermind.logs.printed.reader import Reading, certain_rows, turns_of
from mastermind.logs.printed.sample import Sample
from mastermind.notation.scores import WrittenScore

_TRIED = 5  # turns, as an example
_MOST_QUESTIONS = 15  # beyond which it is quicker to type the turns


def questions_on(
    sample: Sample, lines: Sequence[NumberedLine], reading: Reading | None, examples: Sequence[Example]
) -> tuple[list[Question], Reading | None]:
    """The turns whose scores the user should be asked for, and how the log would be read with the answers.

    First come those that show which number is which, and then one for each wording that is not understood.
    There are none if no answer could help, or if there would be too many.
    """
    phrases = (reading and reading.phrases) or sample.likely_phrases
    clues = list(phrases.clues_in(lines)) if phrases else []
    if phrases and not reading and _are_scores_above_guesses(phrases, clues, lines):
        return [], None  # no example can teach that
    on_numbers: list[Question] = []
    if reading and reading.doubts:
        on_numbers, reading = _questions_on_numbers(sample, lines, reading, examples, clues)
    unknown_clues = _clues_to_ask_about(clues, reading, lines, examples)
    has_one_number = sample.known.scoring == "exact-only"
    on_wordings = [Question(clue.line, clue.text, clue.guess, has_one_number) for clue in unknown_clues]
    questions = on_numbers + on_wordings
    if len(questions) > _MOST_QUESTIONS:
        return [], None
    if not phrases:
        return questions, reading
    stand_in_answers = {clue.wording: WrittenScore(0, 0) for clue in unknown_clues}
    return questions, with_phrases(
        reading, phrases._replace(scores={**phrases.scores, **stand_in_answers}), lines
    )


def _are_scores_above_guesses(
    phrases: Phrases, clues: Sequence[WordedClue], lines: Sequence[NumberedLine]
) -> bool:
    """Whether the first guess has text above it and the last has none below, as if scores came first."""
    if not phrases.opening_lines or not clues or clues[-1].words:
        return False
    return not any(text.strip() for line, text in lines if line > clues[-1].line)


def _questions_on_numbers(
    sample: Sample,
    lines: Sequence[NumberedLine],
    reading: Reading,
    examples: Sequence[Example],
    clues: Sequence[WordedClue],
) -> tuple[list[Question], Reading]:
    """The questions that would show which of a line's numbers are the score, and the reading after them.

    If no question would, it returns none, and the reading unchanged.
    """
    texts = dict(sample.lines) | {clue.line: clue.text for clue in clues}
    for turns, certain_reading in _turns_worth_asking(sample, reading, examples):
        certain_reading = certain_reading._replace(phrases=reading.phrases)
        questions = [_question_on(turn, texts[turn.line or 0]) for turn in turns]
        # `2 toros` is a poor example if other lines say `1 toro 2 vacas`: it hides the second number.
        if questions[0].has_one_number and _has_other_kinds_of_turn(certain_reading, clues, lines):
            continue
        return questions, certain_reading
    return [], reading


def _has_other_kinds_of_turn(
    reading: Reading, clues: Sequence[WordedClue], lines: Sequence[NumberedLine]
) -> bool:
    """Whether some turns have another shape than a reading's usual one, or are not read by it at all."""
    return bool(reading.odd or _unread_clues(clues, reading, lines))


def _question_on(turn: Played, text: str) -> Question:
    guess, score = turn.row
    return Question(turn.line, text, guess, has_one_number=score.near is None)


def _turns_worth_asking(
    sample: Sample, reading: Reading, examples: Sequence[Example]
) -> Iterator[tuple[list[Played], Reading]]:
    """Yields choices of turns whose true scores would remove all doubt, each with the reading that results.

    A turn whose two numbers differ shows which is which. A second turn is added where the first cannot show
    whether the log prints the near matches or the total.
    """
    given = {example.guess for example in examples}
    turns = [turn for turn in turns_of(reading, sample.lines) if code_key(turn.guess) not in given]
    turns.sort(key=_has_a_zero)
    with_different_numbers = [turn for turn in turns if turn.score.exact != turn.score.near]
    without_a_zero = [turn for turn in turns if not _has_a_zero(turn)]
    for turn in with_different_numbers[:_TRIED]:
        as_example = Example(code_key(turn.guess), turn.score.exact or 0, turn.score.near)
        taught = sample.learnt_from([as_example])
        if taught and not taught.doubts:
            extra_turn = without_a_zero[:1] if _may_hide_a_total(turn, examples) else []
            yield [*extra_turn, turn], taught


def _may_hide_a_total(turn: Played, examples: Sequence[Example]) -> bool:
    """Whether this turn's true score might leave it open if the log prints near matches, or exact plus near.

    The two are equal when there is no exact match. We do not know yet which of the turn's numbers is exact,
    so a zero in either is a risk. There is none if an earlier example has an exact match.
    """
    has_two_numbers = turn.score.near is not None
    return has_two_numbers and _has_a_zero(turn) and not any(example.exact for example in examples)


def _has_a_zero(turn: Played) -> bool:
    return 0 in turn.score.numbers


def _clues_to_ask_about(
    clues: Sequence[WordedClue],
    reading: Reading | None,
    lines: Sequence[NumberedLine],
    examples: Sequence[Example],
) -> list[WordedClue]:
    """One clue to ask about for each wording that is not understood.

    An example names its clue by the guess. So a guess cannot serve if it is in an example already, or occurs
    with several wordings.
    """
    unusable = {example.guess for example in examples} | _ambiguous_guesses(clues)
    by_wording: defaultdict[str, list[WordedClue]] = defaultdict(list)
    for clue in _unread_clues(clues, reading, lines):
        usable = by_wording[clue.wording]  # the wordings keep the order in which they first occur
        if code_key(clue.guess) not in unusable:
            usable.append(clue)
    return [usable[0] for usable in by_wording.values() if usable]


def _unread_clues(
    clues: Iterable[WordedClue], reading: Reading | None, lines: Sequence[NumberedLine]
) -> list[WordedClue]:
    """The clues whose wording was not taught, and whose guess has no certain score."""
    certain = {code_key(guess) for guess, _ in certain_rows(reading, lines)} if reading else set()
    taught = reading.phrases.scores if reading and reading.phrases else {}
    return [
        clue
        for clue in clues
        if clue.wording and clue.wording not in taught and code_key(clue.guess) not in certain
    ]


def _ambiguous_guesses(clues: Iterable[WordedClue]) -> set[str]:
    """The guesses that are played again with other words, and so cannot name a wording."""
    wordings: defaultdict[str, set[str]] = defaultdict(set)
    for clue in clues:
        wordings[code_key(clue.guess)].add(clue.wording)
    return {guess for guess, found in wordings.items() if len(found) > 1}
