"""Statements about the board: a named value, or a line such as `4 pegs, colours 1-6, no repeats`."""

import re
from contextlib import suppress

from mastermind.errors import InputError, quoted
from mastermind.game import RULES, Board, Settings
from mastermind.game.board import Lies
from mastermind.game.codelist import code_list
from mastermind.game.palette import is_number, palette, spec_of
from mastermind.notation.fields import field_of

_YES, _NO = ("true", "yes", "on", "1", "allowed", "y"), ("false", "no", "off", "0", "forbidden", "n")
_CLAUSES = (
    ("pegs", r"(\d+)[ -](?:pegs?|digits?|slots?|holes?)"),
    ("colors", r"(\d+) colou?rs?"),
    ("colors", r"(?:colou?rs|digits|letters) (\w+-\w+|.*,.*|\d+)"),
    ("guesses", r"(\d+) (?:guess(?:es)?|turns?|tries|rows?)"),
    ("repeats", r"(no) (?:repeats|duplicates|repeated \w+)"),
    ("repeats", r"(?:repeats|duplicates) (allowed|forbidden)"),
    ("scoring", rf"({'|'.join(RULES)}) scoring"),
    (
        "lies",
        r"(?:at most |up to )?((?:exactly )?\d+(?:-\d+)?|exactly one) (?:wrong scores?|(?:clues? )?lies?)",
    ),
)


def read_setting(key: str, value: object) -> Settings:
    """One part of a board, from a value in any file format."""
    if key == "code_list":
        return Settings.listing(code_list(value if isinstance(value, list) else str(value).split()))
    text = str(value).strip().lower()
    if key == "colors":
        return Settings(colors=palette(value if isinstance(value, list | tuple) else str(value)))
    if key == "scoring":
        return Settings(scoring=text.replace("_", "-")).validated()
    if key == "lies":
        text = re.sub(r"exactly (\d+)", r"\1-\1", text.replace("exactly one", "1-1"))
        if not (found := re.fullmatch(r"(?:(\d{1,4}) ?- ?)?(\d{1,4})", text)):
            raise InputError(f"lies is a number, or a range such as 1-1, not {quoted(value)}")
        return Settings(lies=Lies(int(found[1] or 0), int(found[2]))).validated()
    if key == "repeats":
        if text not in _YES + _NO:
            raise InputError(f"repeats is true or false, not {quoted(value)}")
        return Settings(repeats=text in _YES)
    if not is_number(text := text.removesuffix(".0")):
        raise InputError(f"{key} is a whole number, not {quoted(value)}")
    return (Settings(pegs=int(text)) if key == "pegs" else Settings(guesses=int(text))).validated()


def read_statement(text: str) -> Settings | None:
    """The settings in a line that holds nothing else, but for a heading such as `Board:`."""
    text = text.strip().rstrip(".")
    return _clauses(text) or _clauses(re.sub(r"^.*?(: | with |(?=\b\w+=))", "", text))


def _clauses(text: str) -> Settings | None:
    name, _, value = (part.strip() for part in re.sub("=", ":", text, count=1).partition(":"))
    if value and (key := field_of(name)) in Settings._fields and not re.search("[:=]", value):
        if key == "colors":
            value = re.sub(r",? and ", ", " if "," in value else " ", value.replace(" to ", "-"))
            value = value if re.search("[,-]", value) else value.replace(" ", ",")
        return read_setting(key, value.strip("[]"))
    settings = Settings()
    for clause in re.split(r"[,;] | and | (?=\w+=)", text):
        if not (setting := _clause(clause.strip())):
            return None
        settings = setting.over(settings)
    # "5 guesses" alone is more often a result than a rule.
    return None if settings._replace(guesses=None) == Settings() else settings


def _clause(text: str) -> Settings | None:
    for key, pattern in _CLAUSES:
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return read_setting(key, found[1])
    if (found := re.fullmatch(r"([\w ]+?) ?[:=] ?(\S+)", text)) and (field := field_of(found[1])):
        with suppress(InputError):
            return read_setting(field, found[2]) if field in Settings._fields else None
    return None


def write_statement(board: Board) -> str:
    return f"{board}, {board.guesses} {'guess' if board.guesses == 1 else 'guesses'}"


def write_flags(settings: Settings) -> str:
    """The command-line flags that make these settings."""
    flags = []
    for key, value in settings._asdict().items():
        if key == "repeats" and value is not None:
            flags.append("--repeats" if value else "--no-repeats")
        elif value is not None:
            flags.append(f"--{key} {spec_of(value) if key == 'colors' else value}")
    return " ".join(flags)
