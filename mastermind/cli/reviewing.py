"""`review`."""

import sys
from collections.abc import Iterable, Iterator, Sequence

import click

from mastermind.cli.board_options import board_options
from mastermind.cli.file_options import file_options
from mastermind.cli.one_game import one_game
from mastermind.cli.options import Options, by_option, clue_option, examples, format_option
from mastermind.cli.output import Exit, note_all, print_all
from mastermind.logs.games import RecordedGame
from mastermind.logs.reading import read_games
from mastermind.notation.words import plural
from mastermind.reports.check_text import assumption_lines
from mastermind.reports.diagnostics import FEW, Repeats, name_of, place
from mastermind.reports.formats import csv_line
from mastermind.reports.group_text import (
    ERRORS_NOTE,
    comparisons,
    group_records,
    label_hints,
    mixed_boards,
    review_table,
    skill_table,
    table_text,
)
from mastermind.reports.progress import progress
from mastermind.reports.review import Review, review_or_refusal
from mastermind.reports.review_columns import TURN_COLUMNS, review_lines
from mastermind.reports.review_text import problems_text, review_text
from mastermind.reports.review_totals import ReviewTotals
from mastermind.reports.style import Style


@click.command(epilog=examples("review game.pl", "review runs/ --by model --format html > models.html"))
@click.argument("paths", nargs=-1, type=click.Path(readable=False), metavar="[FILE]...")
@clue_option
@by_option
@format_option("text", "json", "csv", "html")
@board_options
@file_options
def review(
    options: Options, paths: tuple[str, ...], clues: tuple[str, ...], key: str | None, form: str
) -> int:
    """Measure each turn of a game: information gained, luck, skill and the best guess."""
    run = _Run(options, key, form)
    run.review(_games(options, paths, clues))
    run.print_totals()
    return Exit.worst(run.exits)


class _Run:
    """One run of `review`. It prints each game as it is reviewed, unless only groups or a page are wanted."""

    def __init__(self, options: Options, group_by: str | None, form: str) -> None:
        self._solver, self._rng = options.solver, options.rng()
        self._is_grouped, self._form, self._style = bool(group_by), form, Style.of(sys.stdout)
        self._totals = ReviewTotals(group_by or "file")
        self.exits: set[Exit] = set()

    def review(self, games: Iterable[RecordedGame]) -> None:
        """Reviews, prints and adds up every game, and notes its errors and warnings."""
        repeats, error_style = Repeats(), Style.of(sys.stderr)
        if self._form == "csv" and not self._is_grouped:
            print(csv_line(TURN_COLUMNS.names("csv")))
        for done, game in enumerate(games):
            progress("games reviewed", done)
            result = review_or_refusal(game, self._rng, self._solver)
            print_all(self._game_lines(game, result))
            self._totals.add(game, result)
            note_all(problems_text(error_style, result, repeats))
            self.exits.add(Exit.BAD_INPUT if game.malformed else _exit_for(result))
        note_all(repeats.counted())

    def _game_lines(self, game: RecordedGame, result: Review) -> Iterator[str]:
        """The lines to print for one game: a note on how its file was read, and then its review.

        With --by there are no single reviews, and only the first few games get the note.
        """
        style, earlier_games = self._style, len(self._totals.first_reviews)
        if self._form == "text" and game.reading and (not self._is_grouped or earlier_games < FEW):
            yield style.wrap(game.reading, "  ")
        if self._is_grouped or self._form == "html":
            return
        if self._form != "text":
            yield from review_lines(result, self._form)
        elif result.turns:
            where = place(result.file, None, name_of(result.game, result.number, result.labels))
            yield style.wrap(f"{style.bold(where)}: {result.board}", "  ")
            yield review_text(style, result, has_legend=earlier_games == 0)

    def print_totals(self) -> None:
        """Prints what ends a run: the page, the groups' records, or tables if there is more than one game."""
        totals = self._totals
        if self._form == "html":
            from mastermind.cli.html.pages import review_page

            print(
                review_page(
                    totals.key, totals.groups, totals.first_reviews, totals.curve_of_best_play(self._rng)
                )
            )
        elif self._form == "text":
            if self._is_grouped or len(totals.first_reviews) > 1:
                print_all(self._tables())
        elif self._is_grouped:
            print_all(group_records(totals.groups, self._form))
        if self._is_grouped:
            note_all(_notes_on_groups(totals))

    def _tables(self) -> Iterator[str]:
        """The tables of results and of skill, and the remarks under them."""
        style, key, groups = self._style, self._totals.key, self._totals.groups
        if not self._is_grouped:
            yield ""  # below the last game
        yield table_text(style, review_table(key, groups))
        yield ""
        yield table_text(style, skill_table(key, groups))
        yield style.wrap(ERRORS_NOTE)
        yield from map(style.wrap, comparisons(groups))
        if not self._is_grouped:  # with --by, these lines go to standard error instead
            yield from map(style.wrap, mixed_boards(groups))


def _notes_on_groups(totals: ReviewTotals) -> Iterator[str]:
    """The notes under a table of groups: on assumed boards, missing labels and unreadable games."""
    yield from assumption_lines(totals.assumed, totals.games)
    yield from label_hints(totals.key, totals.groups)
    if totals.malformed:
        yield f"Counted as not won, and else left out: {plural(totals.malformed, 'game')} that had an error."


def _games(options: Options, paths: Sequence[str], clues: Sequence[str]) -> Iterable[RecordedGame]:
    """The games of the files; or with --clue, the one game that those clues make or add to."""
    if not (paths or clues):
        raise click.UsageError("name a FILE, or give the turns with --clue")
    if clues and len(paths) > 1:
        raise click.UsageError("--clue adds to one game, so name one FILE at most")
    if clues:
        return [one_game(options, paths[0] if paths else None, clues)]
    return read_games(paths, options.reading)


def _exit_for(result: Review) -> Exit:
    codes = {found.code for found in result.diagnostics}
    if "contradiction" in codes:
        return Exit.CONTRADICTION
    return Exit.UNDECIDED if codes & {"incomplete", "depends-on-colours"} else Exit.FINE
