"""`review`."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import click

from mastermind import limits
from mastermind.cli.one_game import one_game
from mastermind.cli.options import (
    Exit,
    Options,
    board_options,
    by_option,
    clue_option,
    examples,
    file_options,
    format_option,
    note,
)
from mastermind.game import Board
from mastermind.logs.games import RecordedGame
from mastermind.logs.reading import read_games
from mastermind.notation.words import plural
from mastermind.reports.check_text import assumption_lines
from mastermind.reports.diagnostics import FEW, Repeats, name_of, place
from mastermind.reports.formats import to_json
from mastermind.reports.groups import (
    CHARTED_TURNS,
    ERRORS_NOTE,
    ReviewGroup,
    comparisons,
    group_of,
    group_records,
    label_hints,
    mixed_boards,
    review_table,
    skill_table,
    table_text,
)
from mastermind.reports.review import Review, best_play, review_or_refusal
from mastermind.reports.review_text import CSV_HEADER, problems_text, review_csv, review_fields, review_text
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
    rng, exits, kept = options.rng(), Counter[Exit](), list[Review]()
    groups, repeats = defaultdict[str, ReviewGroup](ReviewGroup), Repeats()
    assumed = Counter[tuple[Board, tuple[str, ...]]]()
    games = _games(options, paths, clues)
    if form == "csv" and not key:
        print(CSV_HEADER)
    for game in games:
        result = review_or_refusal(game, rng, options.solver)
        if form == "text" and game.reading and (not key or len(kept) < FEW):
            print(Style.of(sys.stdout).wrap(game.reading, "  "))
        if form != "html" and not key:
            _print(result, form, is_first=not kept)
        assumed.update([(game.board, game.assumed)] if game.assumed and not game.malformed else [])
        if game.malformed:
            groups[group_of(game, key or "file")].malformed += 1
        else:
            groups[group_of(game, key or "file")].add(result)
            if len(kept) < limits.PAGE_GAMES:
                kept.append(result)
        for line in problems_text(Style.of(sys.stderr), result, repeats):
            note(line)
        exits[Exit.BAD_INPUT if game.malformed else _exit_for(result)] += 1
    for line in repeats.counted():
        note(line)
    if form == "html":
        from mastermind.cli.html.pages import review_page

        boards = sum((group.boards for group in groups.values()), Counter[Board]())
        ideal = best_play(boards.most_common(1)[0][0], CHARTED_TURNS, rng) if boards else []
        print(review_page(key or "file", groups, kept, ideal))
    elif form != "text":
        sys.stdout.writelines(f"{line}\n" for line in group_records(groups if key else {}, form))
    elif key or len(kept) > 1:
        style = Style.of(sys.stdout)
        print(("" if key else "\n") + table_text(style, review_table(key or "file", groups)))
        print(f"\n{table_text(style, skill_table(key or 'file', groups))}")
        for line in (ERRORS_NOTE, *comparisons(groups), *([] if key else mixed_boards(groups))):
            print(style.wrap(line))
    if key:
        for line in (*assumption_lines(assumed, exits.total()), *label_hints(key, groups)):
            note(line)
        if unread := exits[Exit.BAD_INPUT]:
            note(f"Counted as not won, and else left out: {plural(unread, 'game')} that had an error.")
    return Exit.worst(exits)


def _games(options: Options, paths: Sequence[str], clues: Sequence[str]) -> Iterable[RecordedGame]:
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


def _print(result: Review, form: str, is_first: bool) -> None:
    if form == "json":
        print(to_json(review_fields(result)))
    elif form == "csv":
        sys.stdout.writelines(f"{line}\n" for line in review_csv(result))
    elif result.turns:
        style = Style.of(sys.stdout)
        where = place(result.file, None, name_of(result.game, result.number, result.labels))
        print(style.wrap(f"{style.bold(where)}: {result.board}", "  "))
        print(review_text(style, result, has_legend=is_first))
