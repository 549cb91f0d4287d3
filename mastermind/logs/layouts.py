"""Recognising a file by its content. A new layout is one more entry in LAYOUTS."""

import io
from collections.abc import Callable, Iterator
from itertools import islice

from mastermind import limits
from mastermind.errors import InputError, cause_of
from mastermind.game import Settings
from mastermind.logs.events import Chat, Event, FreeText
from mastermind.logs.formats.json_files import read_json
from mastermind.logs.formats.json_values import is_json
from mastermind.logs.formats.native import is_fact, read_facts
from mastermind.logs.formats.pasted import is_screen, read_screen
from mastermind.logs.formats.tables import is_header, read_table
from mastermind.logs.formats.workbooks import is_workbook, read_workbook
from mastermind.logs.options import ReadOptions
from mastermind.logs.printed.embedded import with_texts_read
from mastermind.logs.printed.lessons import Lessons
from mastermind.logs.printed.log import read_printed
from mastermind.logs.records import Record, UnreadableFile
from mastermind.logs.source import Source, open_bytes
from mastermind.logs.split import split
from mastermind.notation.lines import ZEROS

Reader = Callable[[Source, Settings], Iterator[Event | FreeText | Chat]]  # the settings are the user's flags

# A file is read by the first layout that knows one of its lines, however far down. The rest is printed text.
# A line is shown to these tests with every digit made 0.
LAYOUTS: list[tuple[Callable[[str], bool], Reader]] = [
    (is_screen, read_screen),
    (is_fact, read_facts),
    (is_header, read_table),
]


_BLOCK = 5000  # lines
_MOST_SHAPES = 50_000  # that are remembered


def read_records(path: str, options: ReadOptions, lessons: Lessons) -> Iterator[Record]:
    """The games of a file.

    Whatever goes wrong becomes a last game with an error, so there is at least one.
    """
    failure = None

    def events_until_failure() -> Iterator[Event]:
        """Ends quietly, so that the splitter still hands on the games above the failure."""
        nonlocal failure
        try:
            yield from _events(path, options, lessons)
        except UnreadableFile as error:
            failure = error
        except InputError as error:
            failure = UnreadableFile(str(error), code="no-game")
        except OSError as error:
            failure = UnreadableFile(f"cannot read this file: {cause_of(error)}")

    has_a_game = False
    for record in split(events_until_failure(), options.settings, options.blank_lines):
        has_a_game = True
        yield record
    if failure:
        yield failure.record
    elif not has_a_game:
        yield UnreadableFile("found no game", code="no-game").record


def _events(path: str, options: ReadOptions, lessons: Lessons) -> Iterator[Event]:
    """Opens a file, and reads it as a workbook, in one of the layouts, or else as printed text."""
    flags, text_options = options.settings, options.for_text
    with open_bytes(path) if options.text is None else io.BytesIO(options.text.encode()) as file:
        start = file.read(4)
        file.seek(0)
        if is_workbook(start):
            yield from with_texts_read(read_workbook(file, flags), text_options, lessons)
            return
        source = Source(file, options.encoding)
        if not options.patterns and (read := _reader_for(source)):
            yield from with_texts_read(read(source, flags), text_options, lessons)
        else:
            yield from read_printed(source, text_options, lessons)


def _reader_for(source: Source) -> Reader | None:
    """The reader of the first layout that knows one of a file's lines; None for printed text."""
    if is_json(source):
        return read_json
    # No layout depends on a digit's value. With each made 0, a long log has only a few lines to test.
    for line in _lines_with_digits_zeroed(source):
        for recognises, read in LAYOUTS:
            if recognises(line[: limits.LINE]):
                return read
    has_only_givens = all(line.startswith(("given(", "%")) for line in source if line.strip())
    return read_facts if has_only_givens else None


def _lines_with_digits_zeroed(source: Source) -> Iterator[str]:
    """Each line with its digits made 0, without repeats. A long log has few of these."""
    lines = iter(source)
    seen: set[str] = set()
    while block := list(islice(lines, _BLOCK)):
        shapes = dict.fromkeys("\n".join(block).translate(ZEROS).split("\n"))
        yield from (shape for shape in shapes if shape not in seen)
        if len(seen) >= _MOST_SHAPES:
            seen.clear()
        seen.update(shapes)
