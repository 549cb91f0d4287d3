"""Templates for the turns and secrets whose lines have another shape than most.

The user must confirm them.
"""

import re
from collections.abc import Iterator

from mastermind.logs.printed.patterns import LineMatch, Patterns
from mastermind.logs.printed.score_fields import ScoreFields
from mastermind.logs.printed.shapes import TokenLine
from mastermind.logs.printed.slots import GuessLines, number_in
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
    played = set(guess_lines.guess_slot.values)
    # A kind of line that elsewhere repeats a guess is a prompt, and tells no secret.
    echoing_shapes = {line.shape for line in lines if played.intersection(line.codes)}
    awaits_a_score = False  # the latest guess has had none yet
    for place, (line, matched, below) in enumerate(zip(lines, matches, [*matches[1:], None])):
        if matched:
            awaits_a_score = bool(matched.guess and not matched.line_score)
            continue
        if secret := _secret_template(guess_lines, line, is_before_a_turn=any(matches[place:])):
            if line.shape not in echoing_shapes:
                yield secret
            continue
        its_score = _score_in(line, score, guess_lines.form.pegs)
        if its_score and awaits_a_score and not line.has_a_code:  # the latest guess's score, in an odd shape
            awaits_a_score = False
            yield line.template(its_score)
            continue
        has_one_new_code = len(line.codes) == 1 and line.codes[0] not in played
        is_scored_below = _is_a_lone_score(below) and not awaits_a_score
        is_scored_here = has_one_new_code and its_score and not _is_a_banner(guess_lines, line)
        if has_one_new_code and (is_scored_below or is_scored_here):  # a guess, in an odd shape
            awaits_a_score = not its_score
            [code] = line.places_of("code")
            yield line.template({code: Field("guess", guess_lines.form), **its_score})


def _is_a_lone_score(matched: LineMatch | None) -> bool:
    """Whether a line was matched as a score with no guess."""
    return bool(matched and matched.line_score and not matched.guess)


def _is_a_banner(guess_lines: GuessLines, line: TokenLine) -> bool:
    """Whether a line above the first guess has its code amid other text, and no labelled score."""
    is_above = line.number < guess_lines.own_lines[0].number
    return is_above and line.places_of("code")[0] > 0 and not line.places_of("words")


def _score_in(line: TokenLine, usual: ScoreFields, pegs: int) -> dict[int, Field]:
    """The fields of the score in a line of an odd shape, by their places among its tokens; or none.

    A score in words, such as `1 bull`, is always taken. Otherwise the line must give its score as the `usual`
    lines do: as key pegs, or as just as many small numbers, after any code.
    """
    if words := line.places_of("words"):
        return {words[0]: SCORE_IN_WORDS}
    usual_fields = list(usual.fields.values())
    is_usually_on_one_line = len(usual.shapes) == 1
    if SCORE_IN_WORDS in usual_fields or not is_usually_on_one_line:
        return {}
    is_usually_key_pegs = isinstance(usual_fields[0].kind, Keys)
    last_code = max(line.places_of("code"), default=-1)
    places = [at for at in line.places_of("keys" if is_usually_key_pegs else "number") if at > last_code]
    if len(places) != len(usual_fields):
        return {}
    if not is_usually_key_pegs and any(number_in(line.tokens[at]) > pegs for at in places):
        return {}
    return dict(zip(places, usual_fields))


def _secret_template(guess_lines: GuessLines, line: TokenLine, is_before_a_turn: bool) -> Template | None:
    """The template of a line that may tell the secret in unknown words, as `Verloren! Es war 1123.` does.

    It is None unless the line is words and then a code that was not played, and stands where secrets do.
    """
    form = guess_lines.form
    words_with_no_digit = r"\D*\w\W+"
    found = re.fullmatch(
        rf"(?i)(?P<words>{words_with_no_digit})(?P<code>{form.expression})(?P<stop>\W*)", line.text
    )
    if not found or not _may_be_the_secret(guess_lines, found["code"]):
        return None
    last_word = re.findall(r"\w+", found["words"])[-1]
    is_called_a_guess = field_of(last_word) == "guess"
    is_after_all_turns = not is_before_a_turn
    is_above_all_turns = line.number < guess_lines.own_lines[0].number
    # As in "The number is 1123".
    is_announced_above = is_above_all_turns and NAMES_A_CODE.search(found["words"])
    if (is_after_all_turns or is_announced_above) and not is_called_a_guess:
        return Template.of([found["words"], Field("secret", form), found["stop"]])
    return None


def _may_be_the_secret(guess_lines: GuessLines, code: str) -> bool:
    """Whether some text is a code of the log's form that was never played.

    A dot or a dash disqualifies it, or the number 60.0 would pass for four pegs with an empty hole.
    """
    form = guess_lines.form
    if not code_before_a_stop(code, [form]) or any(hole in code for hole in HOLES):
        return False
    return not is_among(form.written(code), map(form.written, guess_lines.guess_slot.values))
