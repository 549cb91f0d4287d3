"""Templates for the turns and secrets whose lines have another shape than most.

The user must confirm them.
"""

import re
from collections.abc import Iterator

from mastermind.logs.printed.patterns import Patterns
from mastermind.logs.printed.score_fields import ScoreFields
from mastermind.logs.printed.shapes import Kind, TokenLine
from mastermind.logs.printed.slots import GuessLines, Slot
from mastermind.logs.printed.statements import NAMES_A_CODE, code_before_a_stop
from mastermind.logs.printed.templates import SCORE_IN_WORDS, Field, Keys, Template
from mastermind.notation.codes import HOLES, is_among
from mastermind.notation.fields import field_of


def odd_templates(guess_lines: GuessLines, usual: Patterns, score: ScoreFields) -> Iterator[Template]:
    """Yields templates for the lines that no `usual` pattern matches, but that seem to hold a secret, a score
    or a guess.
    """
    lines = guess_lines.lines
    matches = [next(iter(usual.matches(line.text)), None) for line in lines]
    played = set(guess_lines.guess.values)
    # A kind of line that elsewhere repeats a guess is a prompt, and tells no secret.
    echoing_shapes = {line.shape for line in lines if played.intersection(line.codes)}
    is_score_due = False  # the last guess has none yet
    for place, (line, matched) in enumerate(zip(lines, matches)):
        score_fields = _score_in(line, score, guess_lines.form.pegs)
        if matched:
            is_score_due = bool(matched.guess and not matched.line_score)
        elif secret := _secret_template(guess_lines, line, is_before_a_turn=any(matches[place:])):
            if line.shape not in echoing_shapes:
                yield secret
        elif is_score_due and score_fields and not line.has_a_code:  # an odd score for the last guess
            is_score_due = False
            yield line.template(score_fields)
        elif len(line.codes) == 1 and line.codes[0] not in played:  # perhaps an odd guess
            below = matches[place + 1] if place + 1 < len(lines) else None
            is_above_a_lone_score = below and below.line_score and not below.guess
            is_answered = is_above_a_lone_score and not is_score_due
            if is_answered or (score_fields and not _is_a_banner(guess_lines, line)):
                is_score_due = not score_fields
                [code] = line.places_of("code")
                yield line.template({code: Field("guess", guess_lines.form), **score_fields})


def _is_a_banner(guess_lines: GuessLines, line: TokenLine) -> bool:
    """Whether a line above the first guess has its code amid other text, and no labelled score."""
    is_above = line.number < guess_lines.guesses[0].number
    return is_above and line.places_of("code")[0] > 0 and not line.places_of("words")


def _score_in(line: TokenLine, usual: ScoreFields, pegs: int) -> dict[int, Field]:
    """The fields of the score in a line of an odd shape, by their places among its tokens; none if it has no
    score.

    The score is labelled words, or else as many numbers or key pegs after the code as the usual score has.
    """
    if words := line.places_of("words"):
        return {words[0]: SCORE_IN_WORDS}
    fields = list(usual.fields.values())
    is_usually_on_one_line = len(usual.shapes) == 1
    if fields[0] == SCORE_IN_WORDS or not is_usually_on_one_line:
        return {}
    kind: Kind = "keys" if isinstance(fields[0].kind, Keys) else "number"
    last_code = max(line.places_of("code"), default=-1)
    places = [place for place in line.places_of(kind) if place > last_code]
    slots = [Slot([line], place) for place in places]
    is_too_large = kind == "number" and any(max(slot.numbers) > pegs for slot in slots)
    return dict(zip(places, fields)) if len(places) == len(fields) and not is_too_large else {}


def _secret_template(guess_lines: GuessLines, line: TokenLine, is_before_a_turn: bool) -> Template | None:
    """The template of a line that may tell the secret in unknown words, such as `Verloren! Es war 1123.`; or
    None.

    The line must end in a code that was not played. It must come after the last turn, unless it is above the
    first turn and calls the code by a known name.
    """
    form = guess_lines.form
    words_with_no_digit = r"\D*\w\W+"
    found = re.fullmatch(
        rf"(?i)(?P<words>{words_with_no_digit})(?P<code>{form.expression})(?P<stop>\W*)", line.text
    )
    if not found or not _may_be_the_secret(guess_lines, found["code"]):
        return None
    last_word = re.findall(r"\w+", found["words"])[-1]
    is_named_above = line.number < guess_lines.guesses[0].number and NAMES_A_CODE.search(found["words"])
    if field_of(last_word) == "guess" or (is_before_a_turn and not is_named_above):
        return None
    return Template.of([found["words"], Field("secret", form), found["stop"]])


def _may_be_the_secret(guess_lines: GuessLines, code: str) -> bool:
    """Whether some text is a code of the log's form that was never played.

    A dot or a dash disqualifies it, or the number 60.0 would pass for four pegs with an empty hole.
    """
    form = guess_lines.form
    if not code_before_a_stop(code, [form]) or any(hole in code for hole in HOLES):
        return False
    return not is_among(form.written(code), map(form.written, guess_lines.guess.values))
