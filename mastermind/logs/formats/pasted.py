"""This program's own screen, pasted back. It redraws its rows, so a row replaces the one of its number."""

import re
from collections.abc import Iterator

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.events import Event, FreeText, Played, Revealed, Start, fault, side_condition
from mastermind.logs.records import Diagnostic, ReadOptions
from mastermind.logs.source import Source
from mastermind.notation.boards import read_statement
from mastermind.notation.codes import split_code
from mastermind.notation.lines import tidy
from mastermind.notation.scores import read_score

_RULES = re.compile(r"(Rules|Board): \d+ pegs?, colours .* scoring, \d+ guess(?:es)?\.")
_CODE, _SCORE = r"(?P<guess>\[.*])", r"(?P<score>\([^()]*\))"
_ROWS = (
    re.compile(rf"Turn (?P<number>\d{{1,4}}): {_CODE} {_SCORE}.*"),
    re.compile(rf"Score (?P<number>\d{{1,4}}): {_SCORE}.* for {_CODE}"),
    re.compile(rf"(?P<number>\d{{1,4}}) \| (?P<guess>.*) \| {_SCORE}.*"),
)
_SECRET = re.compile(rf"Secret: {_CODE}.*")


def is_screen(line: str) -> bool:
    is_ours = line.lstrip().startswith(("Rules: ", "┃", "\x1b"))
    return is_ours and bool(_RULES.fullmatch(tidy(line)) or re.match(r"\s*┃ +0 ┃.*┃ \([\d_],", line))


def read_screen(source: Source, options: ReadOptions) -> Iterator[Event | FreeText]:
    if not any(pattern.fullmatch(tidy(text[: limits.TURN_TEXT])) for text in source for pattern in _ROWS):
        return iter([FreeText(source, None, "log")])  # only the line of rules is ours
    return _events(source)


def _events(source: Source) -> Iterator[Event]:
    turns: list[Played] = []
    others: list[Event] = []
    stated, start = Settings(), 1
    for line, text in enumerate(source, 1):
        text = tidy(text[: limits.TURN_TEXT])
        rules = _RULES.fullmatch(text)
        row = next(filter(None, (pattern.fullmatch(text) for pattern in _ROWS)), None)
        if (rules and rules[1] == "Rules") or (row and any(isinstance(event, Revealed) for event in others)):
            yield from _game(Start(start, None, stated), turns, others)
            turns, others, start = [], [], line
        try:
            if rules:
                stated = read_statement(text) or Settings()
            elif row:
                _place(turns, row, line)
            elif secret := _SECRET.fullmatch(text):
                others.append(Revealed(line, split_code(secret["guess"])))
            elif given := re.fullmatch(r"Given \d+: (given\(.*)", text):
                others += (
                    [] if any(given[1] in event for event in others) else [side_condition(given[1], line)]
                )
            elif text == "No turns yet.":
                turns.clear()
            elif re.match(r"(Score|Turn) \d+: ", text):
                raise InputError(f"cannot read {quoted(text)} as a guess and its score")
        except InputError as error:
            others.append(fault(line, str(error)))
    yield from _game(Start(start, None, stated), turns, others)


def _game(start: Start, turns: list[Played], others: list[Event]) -> list[Event]:
    return [start, *turns, *others] if turns or any(isinstance(event, Diagnostic) for event in others) else []


def _place(turns: list[Played], row: re.Match[str], line: int) -> None:
    index, score = max(int(row["number"]) - 1, 0), read_score(row["score"])
    if score is None:
        raise InputError(f"cannot read the score {quoted(row['score'])}")
    if index > len(turns):
        raise InputError(f"turn {index + 1} follows turn {len(turns)}: a row is missing")
    turns[index:] = [Played((split_code(row["guess"]), score), line)]
