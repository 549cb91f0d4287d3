"""This program's own screen, pasted back. It redraws its rows, so a row replaces the one of its number."""

import re
from collections.abc import Iterator

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.records import ReadOptions, Record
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


def is_screen(source: Source) -> bool:
    opens = any(line.startswith("Rules") and _RULES.fullmatch(line) for line in map(tidy, source.head))
    speaks = any(re.match(r"(Score|Turn) 1: |(guess|score) 1 \?- ", tidy(line)) for line in source.head)
    return (opens and speaks) or any(re.match(r"\s*┃ +1 ┃.*┃ \([\d_],", line) for line in source.head)


def read_screen(source: Source, options: ReadOptions) -> Iterator[Record]:
    game = Record()
    for line, text in enumerate(source, 1):
        text = tidy(text[: limits.TURN_TEXT])
        rules = _RULES.fullmatch(text)
        row = next(filter(None, (pattern.fullmatch(text) for pattern in _ROWS)), None)
        if (rules and rules[1] == "Rules") or (row and game.secret):
            if game.started:
                yield game
            game = Record(line=line, stated=game.stated)
        try:
            if rules:
                game.stated = read_statement(text) or Settings()
            elif row:
                _place(game, row, line)
            elif secret := _SECRET.fullmatch(text):
                game.secret, game.secret_line = split_code(secret["guess"]), line
            elif text == "No turns yet.":
                del game.rows[:], game.lines[:]
            elif re.match(r"(Score|Turn) \d+: ", text):
                raise InputError(f"cannot read {quoted(text)} as a guess and its score")
        except InputError as error:
            game.fail(line, str(error))
    if game.started:
        yield game


def _place(game: Record, row: re.Match[str], line: int) -> None:
    index, reading = max(int(row["number"]) - 1, 0), read_score(row["score"])
    if reading is None:
        raise InputError(f"cannot read the score {quoted(row['score'])}")
    if index > len(game.rows):
        raise InputError(f"turn {index + 1} follows turn {len(game.rows)}: a row is missing")
    del game.rows[index:], game.lines[index:]
    game.add((split_code(row["guess"]), reading), line)
