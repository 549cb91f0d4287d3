"""From paths to games. A board is inferred from a whole file, so each is read to its end first.

Meanwhile its records wait on disk in small batches, which is also the form in which other processes get them.
"""

import glob
import operator
import os
import pickle
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from mastermind.errors import InputError, printable, quoted
from mastermind.files import is_backup
from mastermind.game import Settings
from mastermind.logs.doubts import Doubts
from mastermind.logs.games import RecordedGame, game_of
from mastermind.logs.infer import Inference, Survey
from mastermind.logs.layouts import read_records
from mastermind.logs.records import ReadOptions, Record, UnreadableFile
from mastermind.logs.source import STDIN
from mastermind.logs.typed import read_typed_row
from mastermind.notation.conditions import begins_as_a_condition, read_conditions, where_reading_stops

_BATCH = 256  # games of a small board
_FIELDS = operator.attrgetter(*Record.__slots__)  # tuples are pickled several times as fast
_NO_LOG = ("readme", "license", "licence", "copying", "notice")
_PROGRAMS = (".py", ".pyc", ".java", ".class", ".c", ".cpp", ".h", ".cs", ".js")


class Batch(NamedTuple):
    """Some consecutive games of one file."""

    file: str
    before: int  # games of the file that come earlier
    size: int
    weight: int  # about how many classic games' worth of work
    records: bytes
    inferences: dict[int, Inference]  # by the length of the games that have their own
    options: ReadOptions

    def games(self) -> Iterator[RecordedGame]:
        for number, fields in enumerate(pickle.loads(self.records), self.before + 1):
            record = Record(*fields)
            yield game_of(record, self.file, number, self.inferences[record.own_length], self.options)


def find_files(paths: Iterable[str], on_skip: Callable[[str], None] = lambda path: None) -> Iterator[str]:
    """Folders give their files in order, but for hidden ones, backups, programs, and a README or LICENSE."""
    for path in chain.from_iterable(map(_as_a_shell_would, paths)):
        if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a bad name)
            yield path
            continue
        found = False
        for file in _files_in(Path(path), set()):
            is_special = file.exists() and not (file.is_file() or file.is_dir())
            if (
                is_special
                or is_backup(file)
                or file.stem.lower() in _NO_LOG
                or file.suffix.lower() in _PROGRAMS
            ):
                on_skip(str(file))
            else:
                found = True
                yield str(file)
        if not found:
            yield path


def _as_a_shell_would(path: str) -> list[str]:
    """The shells of Windows leave `*` and `~` to the program."""
    if sys.platform != "win32" or os.path.exists(path):  # noqa: PTH110
        return [path]
    return sorted(glob.glob(os.path.expanduser(path), recursive=True)) or [path]  # noqa: PTH111, PTH207


def _files_in(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Follows links, but into no folder twice. A folder that cannot be listed stands for itself."""
    seen.add(folder.resolve())
    try:
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$")))
    except OSError:
        yield folder
        return
    for entry in entries:
        if not os.path.isdir(entry):  # noqa: PTH112
            yield entry
        elif entry.resolve() not in seen:
            yield from _files_in(entry, seen)


def read_batches(
    files: Iterable[str], options: ReadOptions, on_read: Callable[[int], None] = lambda games: None
) -> Iterator[Batch]:
    """What examples teach in one file holds for the next, and so does an answer for files of one shape."""
    answers: dict[object, bool] = {}
    for path in files:
        surveys, doubts, sizes = defaultdict[int, Survey](partial(Survey, options.settings)), Doubts(), []
        plain = options._replace(ask=None)  # which can go to another process
        with tempfile.SpooledTemporaryFile(max_size=32_000_000) as spool:
            for records, weight in _batched(_records(path, options)):
                for length, alike in groupby(records, lambda record: record.own_length):
                    surveys[length].add(alike)
                doubts.add(records)
                sizes.append((len(records), weight, spool.write(_packed(records))))
                on_read(len(records))
            if options.examples and (layout := doubts.games[0].layout):
                options = options._replace(learnt=layout.patterns)
            if refusal := _refusal(path, doubts, options, answers):
                yield Batch(path, 0, 1, 1, _packed([refusal]), {0: Inference(Settings())}, plain)
                continue
            inferences, before = {length: survey.conclude() for length, survey in surveys.items()}, 0
            spool.seek(0)
            for games, weight, size in sizes:
                yield Batch(path, before, games, weight, spool.read(size), inferences, plain)
                before += games


def _packed(records: list[Record]) -> bytes:
    return pickle.dumps(list(map(_FIELDS, records)))


def _refusal(path: str, doubts: Doubts, options: ReadOptions, answers: dict[object, bool]) -> Record | None:
    if not doubts.found or options.accepts_reading:
        return None
    is_asked = doubts.shape not in answers and options.ask is not None
    if is_asked and options.ask:
        answers[doubts.shape] = options.ask(
            f"The reading of {printable(path)} is not certain.\n{doubts.shown()}"
        )
    return None if answers.get(doubts.shape) else doubts.refusal(options, is_declined=is_asked)


def _records(path: str, options: ReadOptions) -> Iterator[Record]:
    if options.text is None and path != STDIN and os.path.isdir(path):  # noqa: PTH112
        cause = "no log was found in it" if os.access(path, os.R_OK) else "it cannot be read"
        return iter([UnreadableFile(f"this is a folder, and {cause}", code="no-game").record])
    return read_records(path, options)


def _batched(records: Iterator[Record]) -> Iterator[tuple[list[Record], int]]:
    batch: list[Record] = []
    weight = 0
    for record in records:
        batch.append(record)
        guess = record.rows[0][0] if record.rows else ("",)
        # A game of many pegs needs CP-SAT, and is a job's worth by itself.
        weight += _BATCH // 4 if len(guess[0] if len(guess) == 1 else guess) > 6 else 1
        if weight >= _BATCH:
            yield batch, weight
            batch, weight = [], 0
    if batch:
        yield batch, weight


def read_games(paths: Iterable[str], options: ReadOptions) -> Iterator[RecordedGame]:
    for batch in read_batches(find_files(paths) if options.text is None else paths, options):
        yield from batch.games()


def read_one_game(path: str | None, options: ReadOptions, clues: Sequence[str] = ()) -> RecordedGame:
    """The only game of a file, with some more turns; or just those. Raises for anything unreadable."""
    records = iter([Record()]) if path is None else _records(path, options)
    record = next(records)
    other, doubts = next(records, None), Doubts()
    doubts.add([record, other] if other else [record])
    if refusal := _refusal(path or "", doubts, options, {}):
        other = refusal
    if other:
        if other.started and not other.rows:  # it is no game, but what went wrong
            game_of(other, path or "", 2, Inference(Settings()), options).require_readable()
        raise InputError(f"{printable(path or '')} holds several games, and this needs one")
    if options.keeps_stated_board and record.stated.pegs and record.stated.colors:
        options = options._replace(settings=Settings())
    if clues:
        _add_clues(record, clues, options.settings)
    inference = _inference(record, options.settings)
    return game_of(record, path or "clues", 1, inference, options._replace(ask=None)).require_readable()


def _inference(record: Record, flags: Settings) -> Inference:
    survey = Survey(flags)
    survey.add([record])
    return survey.conclude()


def _add_clues(record: Record, clues: Sequence[str], flags: Settings) -> None:
    """A row is read as a prompt would read it after the turns so far, so it may shorten their colours."""
    for clue in clues:
        known = flags.over(record.stated)
        on_its_board = known.over(_inference(record, flags).settings) if record.rows else known
        if conditions := read_conditions(clue):
            record.givens += [(sentence, None) for sentence, _ in conditions]
        elif row := read_typed_row(clue, on_its_board) or read_typed_row(clue, known):
            record.add(row, None)
        elif begins_as_a_condition(clue):
            raise InputError(f"cannot read the clue {quoted(clue)}: {where_reading_stops(clue)}")
        else:
            raise InputError(
                f"cannot read the clue {quoted(clue)}: give a guess and a score, like '1122 1 0', "
                "or a condition, like 'The digits add up to 14'"
            )
