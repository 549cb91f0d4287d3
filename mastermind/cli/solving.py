"""`score`, `solve` and `puzzle`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from mastermind import limits
from mastermind.cli.options import Exit, Options, board_options, examples, file_options, format_option, note
from mastermind.errors import InputError, OutOfTime, printable
from mastermind.game import Settings

if TYPE_CHECKING:
    from mastermind.transcripts.games import Game
    from mastermind.transcripts.records import BlankLines

_DEFAULT_LIMIT = 20


@click.command(epilog=examples("score 1234 1122", "score red,red,blue blue,red,green --scoring total"))
@click.argument("secret")
@click.argument("guess")
@format_option("text", "json")
@board_options
def score(options: Options, secret: str, guess: str, form: str) -> None:
    """Print the score (exact,near) of GUESS against SECRET."""
    from mastermind.analysis.listing import score_written
    from mastermind.notation.codes import split_code
    from mastermind.render.formats import to_json

    result = score_written(split_code(secret), split_code(guess), options.settings)
    print(to_json(result._asdict()) if form == "json" else result)


@click.command(epilog=examples("solve --clue '1122 1 0' --clue '1344 0 1'", "solve game.pl --count"))
@click.argument("file", required=False, type=click.Path())
@click.option(
    "--clue", "clues", multiple=True, metavar="TEXT", help="A guess and its score; may be repeated."
)
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="List at most N codes [20].")
@click.option("--all", "every", is_flag=True, help="List every code.")
@click.option("--count", is_flag=True, help="Print only the number of codes.")
@format_option("text", "json")
@file_options
@board_options
def solve(
    options: Options,
    file: str | None,
    clues: tuple[str, ...],
    limit: int | None,
    every: bool,
    count: bool,
    form: str,
    swap_scores: bool,
    blank_lines: "BlankLines",
) -> int:
    """List the codes that fit a game, or explain why none does."""
    from mastermind.transcripts.reading import read_one_game
    from mastermind.transcripts.records import ReadOptions

    if bool(limit) + every + count > 1:
        raise InputError("give one of --limit, --all and --count")
    settings = options.settings if file or clues else Settings.of(options.board)
    game = read_one_game(file, ReadOptions(settings, swap_scores, blank_lines), clues)
    for found in game.diagnostics:
        note(f"{printable(game.place(found.line))}: {found.message}")
    if game.assumed:
        note(f"Assumed: {game.board.describe(game.assumed)}.")
    if count:
        return _count(game, options, form)
    return _list(game, None if every else min(limit or _DEFAULT_LIMIT, sys.maxsize), options, form)


def _count(game: "Game", options: Options, form: str) -> int:
    from mastermind.render.formats import to_json
    from mastermind.solvers.protocol import Question

    count = options.solving.counter(game.board).count(Question(game.turns), options.solving.deadline())
    explanation = _explain(game, options, form) if count == (0, True) else {}
    if form == "json":
        print(to_json({**explanation, "count": count.value, "count_exact": count.exact}))
    else:
        print(count.value if count.exact else f"at least {count.value}")
    return Exit.UNDECIDED if not count.exact else Exit.FINE if count.value else Exit.CONTRADICTION


def _list(game: "Game", limit: int | None, options: Options, form: str) -> int:
    from mastermind.analysis.listing import Listing
    from mastermind.notation.codes import show_code
    from mastermind.render.formats import to_json

    listing, write, code = (
        Listing(game.board, game.turns, limit, options.solving),
        sys.stdout.write,
        Exit.FINE,
    )
    write('{"codes":[' if form == "json" else "")
    try:
        for found in listing:
            write("," * (listing.found > 1) + to_json(found) if form == "json" else show_code(found) + "\n")
    except OutOfTime:
        code = Exit.UNDECIDED
        note(f"Unknown: time ran out after {listing.found:,} codes; --time-limit allows more.")
    explanation = {}
    if not listing.found and not code:
        code, explanation = Exit.CONTRADICTION, _explain(game, options, form)
    if form == "json":
        print("]," + to_json({"more": listing.more, **explanation})[1:])
    elif listing.more is not False and not code:
        note(f"More codes {'fit' if listing.more else 'may fit'}: --all lists them, and --count counts them.")
    return code


def _explain(game: "Game", options: Options, form: str) -> dict[str, Any]:
    from mastermind.analysis.checking import check_game
    from mastermind.render.reports import report_fields, report_text
    from mastermind.render.style import Style

    report = check_game(game, options.solving)
    report.diagnostics = [
        found for found in report.diagnostics if found.severity == "error" or found.code == "incomplete"
    ]
    if form == "text":
        note(report_text(Style.of(sys.stderr), report).rstrip())
    return report_fields(report)


@click.command(epilog=examples("puzzle --pegs 3 --colors 0-9 --words", "puzzle --seed 7 --clues 4 --answer"))
@click.option("--clues", type=click.IntRange(1, limits.TURNS), metavar="N", help="Exactly so many clues.")
@click.option("--words", is_flag=True, help="Write the clues as English sentences.")
@click.option("--answer", is_flag=True, help="Also print the answer.")
@format_option("text", "json")
@board_options
def puzzle(options: Options, clues: int | None, words: bool, answer: bool, form: str) -> None:
    """Set a "crack the code" puzzle with one answer and no spare clue."""
    from random import Random

    from mastermind.analysis.puzzles import make_puzzle
    from mastermind.render.puzzles import puzzle_json, puzzle_text

    seed = Random().randrange(10**6) if options.seed is None else options.seed
    made = make_puzzle(options.board, clues, Random(seed), options.solving)
    print(
        puzzle_json(made, seed, words, answer) if form == "json" else puzzle_text(made, seed, words, answer)
    )
    if not answer:
        note(f"For the answer, run this again with --seed {seed} --answer.")
