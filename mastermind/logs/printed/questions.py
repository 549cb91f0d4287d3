"""Finding the turns whose scores, if the user tells them, would let a whole log be read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from mastermind.logs.events import Played
from mastermind.logs.printed.examples import Example, code_key
from mastermind.logs.printed.lessons import Question, with_phrases
from mastermind.logs.printed.phrases import NumberedLine, WordedClue
from mastermind.logs.printed.reader import Reading, certain_rows, turns_of
from mastermind.logs.printed.sample import Sample
from mastermind.notation.scores import WrittenScore

_TRIED = 5  # turns, as an example
_MOST_QUESTIONS = 15  # beyond which it is quicker to type the turns


def questions_on(
    sample: Sample, lines: Sequence[NumberedLine], reading: Reading | None, examples: Sequence[Example]
) -> tuple[list[Question], Reading | None]:
    """The questions to ask the user about a log, and the reading that would result from answering them.

    If it is unclear which number is which, the first question is about a turn that shows it. Then there is
    one question for each wording that is not understood. In the reading, (0,0) stands in for those answers.
    """
    phrases = (reading and reading.phrases) or sample.likely_phrases
    clues = list(phrases.clues_in(lines)) if phrases else []
    # Text above the first guess, and none below the last, suggests that scores stand above their guesses.
    # No example can teach that.
    has_text_above_first_guess = phrases and phrases.prompts
    if has_text_above_first_guess and not reading and _ends_on_a_bare_guess(clues, lines):
        return [], None
    questions: list[Question] = []
    if reading and reading.doubts:
        questions, reading = _questions_on_numbers(sample, lines, reading, examples, clues)
    scores = dict(phrases.scores) if phrases else {}
    for clue in _clues_to_ask_about(clues, reading, lines, examples):
        questions.append(
            Question(clue.line, clue.text, clue.guess, has_one_number=sample.known.scoring == "exact-only")
        )
        scores[clue.wording] = WrittenScore(0, 0)  # stands in for the answer
    if len(questions) > _MOST_QUESTIONS:
        return [], None
    if phrases:
        reading = with_phrases(reading, phrases._replace(scores=scores), lines)
    return questions, reading


def _ends_on_a_bare_guess(clues: Sequence[WordedClue], lines: Sequence[NumberedLine]) -> bool:
    """Whether the last line with any text is a guess that has no words."""
    if not clues or clues[-1].words:
        return False
    return not any(text.strip() for line, text in lines if line > clues[-1].line)


def _questions_on_numbers(
    sample: Sample,
    lines: Sequence[NumberedLine],
    reading: Reading,
    examples: Sequence[Example],
    clues: Sequence[WordedClue],
) -> tuple[list[Question], Reading]:
    """The questions that would show which of a line's numbers are the score, and the reading that they would
    give.

    If no question would, it returns none, and the reading unchanged.
    """
    texts = dict(sample.lines) | {clue.line: clue.text for clue in clues}
    for turns, settled in _settling_turns(sample, reading, examples):
        settled = settled._replace(phrases=reading.phrases)
        questions = [_question_on(turn, texts[turn.line or 0]) for turn in turns]
        # If other lines have odd shapes or are unread, a single number may be a score whose zero was left
        # out.
        may_omit_a_zero = questions[0].has_one_number and (
            settled.odd or _unread_clues(clues, settled, lines)
        )
        if not may_omit_a_zero:
            return questions, settled
    return [], reading


def _question_on(turn: Played, text: str) -> Question:
    guess, score = turn.row
    return Question(turn.line, text, guess, has_one_number=score.near is None)


def _settling_turns(
    sample: Sample, reading: Reading, examples: Sequence[Example]
) -> Iterator[tuple[list[Played], Reading]]:
    """Yields choices of one or two turns whose true scores would remove all doubt, each with the reading that
    it gives.

    A turn whose two numbers differ shows which is which. But if one of them is 0, it may not show whether the
    other is a total. Then a turn with no zero is asked about too.
    """
    given = {example.guess for example in examples}
    turns = [turn for turn in turns_of(reading, sample.lines) if code_key(turn.guess) not in given]
    turns.sort(key=_has_a_zero)
    with_different_numbers = [turn for turn in turns if turn.score.exact != turn.score.near]
    turns_without_zero = [turn for turn in turns if not _has_a_zero(turn)]
    would_show_a_total = any(example.exact for example in examples)  # a total differs from near if exact > 0
    for turn in with_different_numbers[:_TRIED]:
        settled = sample.learnt_from([Example(code_key(turn.guess), turn.score.exact or 0, turn.score.near)])
        if settled and not settled.doubts:
            may_hide_a_total = _has_a_zero(turn) and turn.score.near is not None and not would_show_a_total
            if may_hide_a_total and turns_without_zero:
                yield [turns_without_zero[0], turn], settled
            else:
                yield [turn], settled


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
