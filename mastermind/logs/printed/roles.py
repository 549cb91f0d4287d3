"""Giving slots their roles, and writing the templates that follow from those."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from mastermind.logs.events import doubt, doubt_unless_code_is_known, doubt_unless_scores_agree
from mastermind.logs.printed.odd_shapes import odd_templates
from mastermind.logs.printed.patterns import Patterns
from mastermind.logs.printed.reader import Reading
from mastermind.logs.printed.score_fields import Fields, ScoreFields
from mastermind.logs.printed.shapes import Shape, TokenLine
from mastermind.logs.printed.slots import GuessLines, Slot
from mastermind.logs.printed.templates import ANY_TEXT, GAME, TURN, Field
from mastermind.logs.printed.unread import is_a_title
from mastermind.logs.records import Diagnostic
from mastermind.notation.grammar.plain_words import has_a_term
from mastermind.notation.keys import usual_marks
from mastermind.notation.labels import mentions_in, read_counts

_GAMES = ("game", "puzzle", "case", "match", "session", "episode", "test")
_PUNCTUATION = set("[](){}<>|:;=,.!'\"-")
_LAST_SENTENCE = re.compile(r"[^.!?]*$")
_A_WORD = re.compile(r"[^\W\d]{2}")


def reading_of(guess_lines: GuessLines, score: ScoreFields) -> Reading:
    """Builds the reading in which these lines hold the guesses, and the fields of `score` their scores."""
    fields, doubts_of_guess_line = fields_of_guess_line(guess_lines)
    fields = {**fields, **score.fields}
    turn_lines = guess_lines.own_lines + _score_lines_below(guess_lines, score)
    score_lines = [line for line in turn_lines if line.shape in score.shapes]
    if TURN not in fields.values() and guess_lines.counter:  # the turn's number has a line of its own
        fields[guess_lines.counter.key] = TURN
        turn_lines += guess_lines.counter.lines
    usual = [line.template(_fields_on(line, fields)) for line in turn_lines]
    odd = list(odd_templates(guess_lines, Patterns(usual), score))
    return Reading(
        templates=tuple(dict.fromkeys([*usual, *odd])),
        odd=frozenset(odd),
        doubts=tuple(_doubts_of_the_score(guess_lines, score, fields, score_lines)),
        other_doubts=(*doubts_of_guess_line, *_doubts_of_a_single_turn(guess_lines, turn_lines, fields)),
    )


def _score_lines_below(guess_lines: GuessLines, score: ScoreFields) -> list[TokenLine]:
    """The lines below the guesses that hold a score, or a part of one."""
    shapes_with_a_score = score.shapes
    return [
        line for shape, lines in guess_lines.below.items() if shape in shapes_with_a_score for line in lines
    ]


def _doubts_of_a_single_turn(
    guess_lines: GuessLines, turn_lines: list[TokenLine], fields: Fields
) -> Iterator[Diagnostic]:
    """Doubts any extra words on the lines of a log's only turn.

    Such words are harmless if they come with every turn, which a single turn cannot show.
    """
    if len(guess_lines.own_lines) == 1:
        for line in turn_lines:
            yield from _doubts_of_other_sentences(line, _fields_on(line, fields))


def _fields_on(line: TokenLine, fields: Fields) -> dict[int, Field]:
    """Those of the fields that are in this line's shape, by their places."""
    return {place: field for (shape, place), field in fields.items() if shape == line.shape}


def fields_of_guess_line(guess_lines: GuessLines) -> tuple[Fields, list[Diagnostic]]:
    """The fields of the guess's own line, such as its codes and its turn's number, and any doubts of them."""
    guess = guess_lines.guess_slot
    fields, doubts = {guess.key: Field("guess", guess_lines.form)}, []
    for slot in guess_lines.code_slots:
        if slot == guess:
            continue
        fields[slot.key] = Field("secret", guess_lines.form) if slot.is_secret else ANY_TEXT
        is_an_echo_of_the_guess = slot.values == guess.values
        if not slot.is_secret and not is_an_echo_of_the_guess:
            doubts.append(_doubt_of_second_code(slot))
    numbers, doubts_of_numbers = _game_and_turn(guess_lines)
    return fields | numbers, doubts + doubts_of_numbers


def _doubt_of_second_code(code: Slot) -> Diagnostic:
    """The doubt about an unexplained code beside each guess.

    If it varies, it may be the real guess, and the scores must prove otherwise. If not, it may be the secret,
    which matters only while that is unknown.
    """
    first_line, why = code.lines[0], f"holds a second code, {code.values[0]}"
    if code.varies:
        return doubt_unless_scores_agree(first_line.number, first_line.text, why)
    return doubt_unless_code_is_known(first_line.number, first_line.text, why)


def _game_and_turn(guess_lines: GuessLines) -> tuple[dict[tuple[Shape, int], Field], list[Diagnostic]]:
    """Finds the game's and the turn's number before the guess, as in `Game 2, try 3: 1123`;
    and any doubts.
    """
    fields: dict[tuple[Shape, int], Field] = {}
    doubts, first = [], guess_lines.own_lines[0]
    for slot in guess_lines.own_slots("number"):
        if slot.at >= guess_lines.guess_slot.at:
            break
        if slot.word_before in _GAMES and GAME not in fields.values():
            fields[slot.key] = GAME
        elif TURN in fields.values():
            break
        elif _numbers_the_turns(slot, are_games_numbered=GAME in fields.values()):
            fields[slot.key] = TURN
        elif slot.counts_down_to_one() and not slot.word_after:  # but "3 left" is no turn's number
            fields[slot.key] = TURN
            doubts.append(doubt(first.number, first.text, "counts down, and was read from the bottom up"))
        elif _may_be_a_code(slot):
            doubts.append(
                doubt_unless_scores_agree(first.number, first.text, "has a long number before its guess")
            )
    return fields, doubts


def _numbers_the_turns(slot: Slot, are_games_numbered: bool) -> bool:
    """Whether a number before the guess is that of its turn."""
    word, numbers = slot.word_before, slot.numbers
    # With one value, or with numbered games whose turns may be interleaved, only its label can tell.
    if len(numbers) == 1 or are_games_numbered:
        return slot.is_called_a_turn or (not word and numbers == [1])
    if not (slot.counts_up() and numbers[0] <= 1):
        return False
    # In `Spieler 1`, `Spieler 2`, `Spieler 1`, a number counts up and starts again, yet names the player.
    never_starts_again = all(before < now for before, now in pairwise(numbers))
    return slot.is_called_a_turn or not word or never_starts_again


def _may_be_a_code(slot: Slot) -> bool:
    """Whether a number may really be a code: it always has three digits or more, has no word beside it, and
    does not count up.
    """
    is_long = all(len(value) > 2 for value in slot.values)
    return is_long and not (slot.word_before or slot.word_after or slot.counts_up())


def _doubts_of_the_score(
    guess_lines: GuessLines, score: ScoreFields, fields: Fields, score_lines: list[TokenLine]
) -> list[Diagnostic]:
    """Why the fields may not hold the whole score, or may hold something else."""
    doubts, first = [], score_lines[0]
    if (
        why := score.doubt
        or _doubt_of_key_pegs(guess_lines, fields, score_lines)
        or _doubt_of_a_next_peg(guess_lines, fields)
    ):
        doubts.append(doubt_unless_scores_agree(first.number, first.text, why))
    if line := next(_lines_that_say_more(guess_lines, fields, score_lines), None):
        doubts.append(
            doubt_unless_scores_agree(line.number, line.text, "says more than the score that was read")
        )
    return doubts


def _doubt_of_key_pegs(guess_lines: GuessLines, fields: Fields, score_lines: list[TokenLine]) -> str | None:
    """Why a score's key pegs may be misread: they are not all of one usual kind, or a strange sign is beside
    them.
    """
    keys = [(line, at) for line in score_lines for at in line.places_of("keys") if (line.shape, at) in fields]
    all_pegs = " ".join(line.tokens[at].text for line, at in keys)
    # Without a legend, the key pegs of all turns together must be one of the usual pairs of marks.
    if keys and not (guess_lines.tokenizer.marks or usual_marks(all_pegs)):
        return "has other key pegs than a later turn"
    if any(_has_a_sign_beside(line, at) for line, at in keys):
        return "may have a key peg that is not known, here or in a later turn"
    return None


def _has_a_sign_beside(line: TokenLine, at: int) -> bool:
    """Whether a token has a sign beside it that is no punctuation, as the + of `+~` has."""
    neighbours = [line.tokens[place] for place in (at - 1, at + 1) if 0 <= place < len(line.tokens)]
    return any(token.kind == "sign" and token.text not in _PUNCTUATION for token in neighbours)


def _doubt_of_a_next_peg(guess_lines: GuessLines, fields: Fields) -> str | None:
    """A reason to doubt a guess that is followed directly by an unexplained number, as the 5 of `1 2 3 4 5 :
    0 2` is.
    """
    line_shape, following = guess_lines.guess_slot.shape, guess_lines.guess_slot.at + 1
    is_a_number = following < len(line_shape) and line_shape[following] == "<number>"
    has_no_role = (line_shape, following) not in fields
    # The run of pegs goes on after the code.
    is_spaced_like_a_peg = guess_lines.tokenizer.spelling.pegs_after > 0
    if is_a_number and has_no_role and is_spaced_like_a_peg:
        return "has a number after its guess, which may be a peg"
    return None


def _lines_that_say_more(
    guess_lines: GuessLines, fields: Fields, score_lines: list[TokenLine]
) -> Iterator[TokenLine]:
    """Yields the lines in which we read one number of the score, while unknown words may give the other.

    In `1 bull and 2 splashes`, only `1 bull` is understood.
    """
    shapes_with_bare_numbers = {slot.shape for slot in guess_lines.score_numbers}
    for line in score_lines:
        labelled_places = line.places_of("words")  # of its tokens such as `1 bull`
        has_more_numbers = line.shape in shapes_with_bare_numbers or len(labelled_places) > 1
        places_read = [at for at in labelled_places if (line.shape, at) in fields]
        for at in places_read:
            numbers_read = read_counts(line.tokens[at].text) or ()
            if len(numbers_read) == 1 and (has_more_numbers or _may_say_more_around(line, at)):
                yield line


def _may_say_more_around(line: TokenLine, at: int) -> bool:
    """Whether the text around the score's token at this place may be more of the score.

    Only text after the guess counts. On either side, it may have a word for a match, such as "misplaced".
    After the token, any word of the game is enough, such as "digit".
    """
    score = line.tokens[at]
    guess_end = max((line.tokens[code].end for code in line.places_of("code")), default=0)
    before_score = line.text[guess_end : score.start]
    after_score_and_guess = line.text[max(score.end, guess_end) :]
    both_sides = f"{before_score} ; {after_score_and_guess}"  # parted, so that no phrase spans the two
    return has_a_term(after_score_and_guess) or bool(mentions_in(both_sides))


def _doubts_of_other_sentences(line: TokenLine, fields: Mapping[int, Field]) -> list[Diagnostic]:
    """Doubts the other text on a turn's line: any sentences before the one with the turn, and any words after
    its last value.
    """
    first_token, last_token = line.tokens[min(fields)], line.tokens[max(fields)]
    start, end = first_token.start, last_token.end
    before = _LAST_SENTENCE.sub("", line.text[:start])
    after = re.sub(r"^\W+", "", line.text[end:])
    return [
        doubt_unless_code_is_known(line.number, text)
        for text in (before, after)
        if _A_WORD.search(text) and not is_a_title(text)
    ]
