"""Giving slots their roles, and writing the patterns that follow from those."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mastermind.logs.events import doubt
from mastermind.logs.printed.patterns import Patterns
from mastermind.logs.printed.reader import Reading
from mastermind.logs.printed.shapes import Line, Shape
from mastermind.logs.printed.slots import Slot, Turns
from mastermind.logs.printed.statements import NAMES_A_CODE, code_before_a_stop
from mastermind.notation.codes import HOLES
from mastermind.notation.fields import field_of
from mastermind.notation.keys import usual_marks
from mastermind.notation.labels import mentions_in
from mastermind.notation.scores import read_words

Fields = Mapping[tuple[Shape, int], str]  # of a pattern, for each slot that has a role

_GAMES = ("game", "puzzle", "case", "match", "session", "episode", "test")
_USUAL = ["exact", "near"]


class Scoring(NamedTuple):
    """The slots of the score."""

    fields: Fields
    strength: int = 3  # 3 with labels, 2 for two numbers or key pegs, and 1 for less
    doubt: str | None = None


def scoring_of(turns: Turns) -> Scoring | None:
    if words := turns.slots("words"):
        return _in_words(turns, words)
    numbers, order = turns.numbers, _order_named(turns, turns.numbers)
    is_named = sorted(order) == _USUAL
    if (keys := turns.slots("keys")) and not (is_named and len(numbers) == 2):
        slot = max(keys, key=lambda slot: (slot.varies, len(slot.lines)))
        marks = f"={','.join(turns.cutter.marks)}" if turns.cutter.marks else ""
        has_a_number = any(
            each.lines in (slot.lines, turns.guesses) and not turns.is_a_tally(each) for each in numbers
        )
        why = "has a number beside its key pegs" if has_a_number else None
        return Scoring({slot.key: f"{{score:keys{marks}}}"}, 2, why)
    if len(numbers) > 1:
        fields = {slot.key: f"{{{role}:d}}" for slot, role in zip(numbers, order if is_named else _USUAL)}
        if len(numbers) > 2:
            return Scoring(fields, 2, "has more numbers than a score has")
        is_clear = is_named or (not order and turns.are_plain(*numbers))
        return Scoring(fields, 2 + is_named, None if is_clear else "does not say which number is exact")
    return _joined(turns) or (_lone(turns, numbers[0]) if numbers else None)


def _order_named(turns: Turns, slots: list[Slot]) -> list[str]:
    return [mention.meaning for mention in mentions_in(turns.text_round(slots))]


def _in_words(turns: Turns, slots: list[Slot]) -> Scoring:
    """One line holds the score, or each of two holds a number of it."""
    is_whole = any(re.search(r"\d\D+\d| and ", value) for value in slots[0].values)
    chosen = {slot.key[0]: slot for slot in reversed(slots[:1] if is_whole else slots)}
    first = [turns.guesses[0], *next(filter(None, turns.replies), [])]
    texts = [line.tokens[chosen[line.shape].at].text for line in first if line.shape in chosen]
    score = read_words(", ".join(texts))
    has_a_fellow = not all(map(turns.is_a_tally, turns.numbers))
    own = [slot for slot in turns.numbers if slot.lines is turns.guesses]
    has_a_rival = (not is_whole and len(texts) < 2 and has_a_fellow) or (
        len(own) == 2 and turns.are_plain(*own)
    )
    fields = {slot.key: "{score:words}" for slot in chosen.values()}
    if len(turns.own("words")) > 1 or not score or has_a_rival:
        return Scoring(fields, 1, "has more than the labelled score")
    return Scoring(fields)


def _joined(turns: Turns) -> Scoring | None:
    """As in `Bulls and cows? 12`."""
    for slot in turns.slots("number"):
        if all(
            re.fullmatch(r"\d\d", value) and sum(map(int, value)) <= turns.form.pegs for value in slot.values
        ):
            is_named = sorted(order := _order_named(turns, [slot])) == _USUAL
            fields = {slot.key: "".join(f"{{{role}:1d}}" for role in (order if is_named else _USUAL))}
            return Scoring(fields, 1, None if is_named else "may hold two numbers, joined")
    return None


def _lone(turns: Turns, slot: Slot) -> Scoring:
    has_words = slot.lines[0].having("word") or turns.guesses[0].having("word")
    return Scoring({slot.key: "{exact:d}"}, 1, "does not say what its number counts" if has_words else None)


def _beside_the_guess(turns: Turns) -> tuple[Fields, str | None]:
    """The other fields of the guess's own line, and any doubt of them."""
    fields, why = {turns.guess.key: f"{{guess:{turns.form}}}"}, None
    for slot in (slot for slot in turns.codes if slot != turns.guess):
        if slot.is_secret:
            fields[slot.key] = f"{{secret:{turns.form}}}"
        elif slot.values == turns.guess.values:
            fields[slot.key] = "{}"
        elif slot.varies or len(slot.lines) == 1:
            fields[slot.key], why = "{}", "holds a second code"
    for slot in (slot for slot in turns.own("number") if slot.at < turns.guess.at):
        if slot.label() in _GAMES and "{game:d}" not in fields.values():
            fields[slot.key] = "{game:d}"
        elif "{turn:d}" in fields.values():
            break
        elif _numbers_turns(slot, is_interleaved="{game:d}" in fields.values()):
            fields[slot.key] = "{turn:d}"
        elif len(slot.lines) > 1 and slot.numbers == [*range(len(slot.lines), 0, -1)] and not slot.label(1):
            fields[slot.key], why = "{turn:d}", "counts down, and was read from the bottom up"
    return fields, why


def _numbers_turns(slot: Slot, is_interleaved: bool) -> bool:
    """Under an unknown word, a number that starts again may as well tell who plays."""
    label, numbers = slot.label(), slot.numbers
    is_named = field_of(label) in ("turn", "attempt", "guess")
    if len(numbers) == 1 or is_interleaved:
        return is_named or (not label and numbers == [1])
    return slot.counts() and numbers[0] <= 1 and (is_named or not label or numbers == sorted(set(numbers)))


def reading_of(turns: Turns, scoring: Scoring) -> Reading:
    own, why = _beside_the_guess(turns)
    fields, first = {**own, **scoring.fields}, turns.guesses[0]
    shapes = {shape for shape, _ in scoring.fields}
    lines = turns.guesses + [
        line for shape, below in turns.below.items() if shape in shapes for line in below
    ]
    usual = [
        line.pattern({at: field for (shape, at), field in fields.items() if shape == line.shape})
        for line in lines
    ]
    odd = list(_odd_patterns(turns, Patterns(usual), scoring.fields))
    scored = next(line for line in lines if line.shape in shapes)
    keys = [
        line.tokens[at].text for line in lines for at in line.having("keys") if (line.shape, at) in fields
    ]
    marks = turns.cutter.marks or (usual_marks(" ".join(keys)) if keys else None)
    mixed = "has other key pegs than a later turn" if keys and not marks else None
    causes = ((scored, scoring.doubt or mixed), (first, why))
    doubts = tuple(doubt(line.number, line.text, cause) for line, cause in causes if cause)
    return Reading(tuple(dict.fromkeys([*usual, *odd])), frozenset(odd), doubts, marks=marks)


def _odd_patterns(turns: Turns, usual: Patterns, scores: Fields) -> Iterator[str]:
    """For the turns and secrets of other shapes. They are only proposed."""
    lines, is_waiting = turns.lines, False
    said = [next(iter(usual.readings(line.text)), None) for line in lines]
    is_a_score = [
        bool(found.scored and not found.guess)
        if found
        else "<code>" not in line.shape and bool(_score_in(line, scores))
        for found, line in zip(said, lines)
    ]
    for at, (line, found) in enumerate(zip(lines, said)):
        codes, fields = line.having("code"), _score_in(line, scores)
        if found:
            is_waiting = bool(found.guess and not found.scored)
        elif secret := _secret_pattern(turns, line, is_before_a_turn=any(said[at:])):
            yield secret
        elif is_waiting and is_a_score[at]:
            is_waiting = False
            yield line.pattern(fields)
        elif len(codes) == 1 and line.tokens[codes[0]].text not in turns.guess.values:
            is_a_title = line.number < turns.guesses[0].number and codes[0] > 0 and not line.having("words")
            if (fields and not is_a_title) or (not is_waiting and any(is_a_score[at + 1 : at + 2])):
                is_waiting = not fields
                yield line.pattern({codes[0]: f"{{guess:{turns.form}}}", **fields})


def _score_in(line: Line, scores: Fields) -> dict[int, str]:
    """In a line of another shape: a score in words, or as many slots as the usual shape has."""
    if words := line.having("words"):
        return {words[0]: "{score:words}"}
    fields, code = list(scores.values()), max(line.having("code"), default=-1)
    places = [at for at in line.having("keys" if "keys" in fields[0] else "number") if at > code]
    is_alike = len(places) == len(fields) and len({shape for shape, _ in scores}) == 1
    return dict(zip(places, fields)) if is_alike and "words" not in fields[0] else {}


def _secret_pattern(turns: Turns, line: Line, is_before_a_turn: bool) -> str | None:
    """For words that end in a code: after a lost game, or before a game if they name the code."""
    found = re.fullmatch(rf"(?i)([^\d{{}}]*\w[^\w{{}}]+)({turns.form.expression})([^\w{{}}]*)", line.text)
    if not found or not code_before_a_stop(found[2], [turns.form]) or found[2] == turns.guess.values[-1]:
        return None
    if any(
        hole in found[2] for hole in HOLES
    ):  # a guess may have one, as 60.0 seems to, and a secret may not
        return None
    is_named = line.number < turns.guesses[0].number and NAMES_A_CODE.search(found[1])
    return f"{found[1]}{{secret:{turns.form}}}{found[3]}" if is_named or not is_before_a_turn else None
