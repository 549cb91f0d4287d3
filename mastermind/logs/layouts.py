"""Recognising a file by its content. A new layout is one more entry in LAYOUTS."""

from collections.abc import Callable, Iterator

from mastermind.files import cause_of
from mastermind.logs.documents import is_json, read_json
from mastermind.logs.prolog import is_prolog, read_prolog
from mastermind.logs.records import ReadOptions, Record, UnreadableFile
from mastermind.logs.screen import is_screen, read_screen
from mastermind.logs.source import Source, open_bytes
from mastermind.logs.tables import is_table, read_table
from mastermind.logs.text import read_text
from mastermind.logs.workbooks import is_workbook, read_workbook

Reader = Callable[[Source, ReadOptions], Iterator[Record]]

# The first layout that recognises a file reads it. What none recognises is free text.
LAYOUTS: list[tuple[Callable[[Source], bool], Reader]] = [
    (is_json, read_json),
    (is_screen, read_screen),
    (is_prolog, read_prolog),
    (is_table, read_table),
]


def read_records(path: str, options: ReadOptions) -> Iterator[Record]:
    """The games of a file. Whatever goes wrong becomes a game with an error, so there is at least one."""
    found = False
    try:
        for record in _read(path, options):
            found = True
            yield record
        if not found:
            raise UnreadableFile(
                "found no game: a turn is a guess and its score, like 1122 1 0", code="no-game"
            )
    except UnreadableFile as error:
        yield error.record
    except OSError as error:
        yield UnreadableFile(f"cannot read this file: {cause_of(error)}").record


def _read(path: str, options: ReadOptions) -> Iterator[Record]:
    with open_bytes(path) as file:
        start = file.read(4)
        file.seek(0)
        if is_workbook(start):
            yield from read_workbook(file, options)
        else:
            source = Source(file)
            read = next((read for recognises, read in LAYOUTS if recognises(source)), read_text)
            yield from read(source, options)
