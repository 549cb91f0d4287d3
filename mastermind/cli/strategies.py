"""`evaluate` and `optimize`."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import click

from mastermind import limits
from mastermind.cli.board_options import board_options
from mastermind.cli.options import Options, cluster_option, examples, format_option, jobs_option, positive
from mastermind.cli.output import Exit, note
from mastermind.cli.strategy_options import StrategyOption, files_named, tree_for
from mastermind.deadline import Deadline
from mastermind.errors import InputError
from mastermind.files import OutputFile, require_writable
from mastermind.game import Board
from mastermind.optimal import optimize as search
from mastermind.reports.figures import (
    comparison_text,
    evaluation_text,
    optimum_json,
    optimum_text,
    strategy_fields,
    terms_of,
)
from mastermind.reports.formats import to_json
from mastermind.reports.progress import progress
from mastermind.reports.style import Style
from mastermind.strategy.catalog import strategy_for
from mastermind.strategy.evaluation import Evaluation, evaluate_all, evaluate_sample, require_whole_tree
from mastermind.strategy.position import Strategy
from mastermind.strategy.treefiles import tree_bytes

_save_tree_option = click.option(
    "--save-tree",
    "destination",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write the tree: Graphviz for .dot, packed JSON for .xz, else JSON.",
)


def _save(evaluation: Evaluation, file: OutputFile | None) -> None:
    if file and evaluation.tree:
        file.write_final(tree_bytes(evaluation.tree, file.path))


@click.command(
    epilog=examples(
        "evaluate --strategy knuth --strategy entropy", "evaluate --pegs 8 --colors 12 --sample 20"
    )
)
@click.option(
    "--strategy",
    "names",
    multiple=True,
    cls=StrategyOption,
    help="Repeat to compare.",
)
@click.option("--tree", type=click.Path(path_type=Path), metavar="FILE", help="Evaluate a saved tree.")
@click.option("--sample", type=click.IntRange(1, 10**7), metavar="N", help="Play N random secrets, not all.")
@_save_tree_option
@format_option("text", "json")
@jobs_option
@board_options
def evaluate(
    options: Options,
    names: tuple[str, ...],
    tree: Path | None,
    sample: int | None,
    destination: Path | None,
    form: str,
    jobs: int,
) -> None:
    """Play a strategy against every secret, and report the guesses that it needs."""
    file = options.output(destination, files_named(names, tree)) if destination else None
    board, strategies = _strategies_named(names, tree, options)
    if destination and board.lies.most:
        raise InputError("a tree takes every score to be true: drop --save-tree or --lies")
    if destination and (sample or len(strategies) > 1):
        raise InputError("--save-tree saves the whole tree of one strategy: drop --sample and the others")
    results = {}
    for name, result in _evaluations(strategies, board, sample, options, jobs):
        _save(result, file)
        results[name] = replace(result, tree=None)  # a tree may be large, and is not needed again
        if form == "json":
            print(to_json(strategy_fields(name, result)), flush=True)
    if form == "text":
        style = Style.of(sys.stdout)
        print(comparison_text(style, results) if len(results) > 1 else evaluation_text(style, name, result))


def _strategies_named(
    names: Sequence[str], tree: Path | None, options: Options
) -> tuple[Board, dict[str, Strategy]]:
    """The board, and by name the strategies of --strategy and of --tree; or with neither, the best."""
    if not tree:
        return options.board, {name: strategy_for(name, options.board) for name in names or ["best"]}
    loaded = tree_for(tree, options)
    strategies = {name: strategy_for(name, loaded.board) for name in names}
    return loaded.board, {**strategies, str(tree): strategy_for(loaded, loaded.board)}


def _evaluations(
    strategies: Mapping[str, Strategy], board: Board, sample: int | None, options: Options, jobs: int
) -> Iterator[tuple[str, Evaluation]]:
    """Plays each strategy in turn against every secret, or against one sample of them."""
    if not sample:
        for strategy in strategies.values():
            require_whole_tree(strategy, board)
    deadline = Deadline(options.time_limit) if options.time_limit else None
    seed = options.rng().getrandbits(64)  # one for all, so that they meet the same secrets
    for name, strategy in strategies.items():
        if sample:
            result = evaluate_sample(
                strategy, board, sample, Random(seed), options.solver, jobs, progress, deadline
            )
        else:
            result = evaluate_all(strategy, board, Random(seed), jobs, progress, deadline)
        yield name, result


@click.command(
    epilog=examples("optimize --max-guesses 5", "optimize --game super --width 4 --save-tree super.json")
)
@click.option(
    "--max-guesses",
    type=click.IntRange(1, limits.TURNS),
    metavar="N",
    help="No game may take more; --guesses is no limit.",
)
@click.option("--consistent-only", is_flag=True, help="Guess only codes that may be the secret.")
@click.option("--width", type=click.IntRange(1, 10**6), metavar="K", help="Try only the K likeliest guesses.")
@click.option("--memory", type=float, default=4.0, callback=positive, metavar="GB", help="Cap on memory [4].")
@click.option(
    "--checkpoint",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Record finished subproblems in FILE, and resume from it.",
)
@_save_tree_option
@format_option("text", "json")
@jobs_option
@cluster_option
@click.option(
    "--save-book",
    "book",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="With --lies: the moves that win in time.",
)
@board_options
def optimize(
    options: Options,
    max_guesses: int | None,
    consistent_only: bool,
    width: int | None,
    memory: float,
    checkpoint: Path | None,
    destination: Path | None,
    form: str,
    jobs: int,
    cluster: str | None,
    book: Path | None,
) -> int:
    """Search for the tree with the fewest guesses in all. There is no time limit unless one is given."""
    board = options.board
    if book:
        return _search_against_a_liar(options, max_guesses, width, options.output(book))
    file = options.output(destination) if destination else None
    if checkpoint:
        require_writable(checkpoint, options.inputs)
    optimum = search.optimize(
        board,
        max_guesses=max_guesses,
        consistent_only=consistent_only,
        width=width,
        time_limit=options.time_limit,
        memory_gb=memory,
        checkpoint=checkpoint,
        destination=file,
        jobs=jobs,
        cluster=cluster,
        progress=progress.with_log,
        warn=note,
    )
    try:
        if optimum.best:
            _save(optimum.best, file)  # before printing, which a closed pipe would cut short
    finally:
        if form == "json":
            print(optimum_json(board, optimum))
        elif optimum.best:
            print(optimum_text(Style.of(sys.stdout), optimum, max_guesses, consistent_only))
    if optimum.best and optimum.best.worst > board.guesses and not max_guesses:
        note(f"The board's guesses do not limit the search: --max-guesses {board.guesses} does.")
    return _exit_for(optimum, terms_of(max_guesses, consistent_only))


def _exit_for(optimum: search.Optimum, terms: str) -> Exit:
    """The exit code of a search.

    If it found no strategy on these terms, a note says whether that is proved.
    """
    if optimum.best:
        return Exit.INTERRUPTED if optimum.interrupted else Exit.FINE
    if optimum.proved:
        note(f"Impossible: no strategy always wins{terms}.")
        return Exit.CONTRADICTION
    note(f"Unknown: this search was not complete, and found no strategy that always wins{terms}.")
    return Exit.UNDECIDED


def _search_against_a_liar(
    options: Options, max_guesses: int | None, width: int | None, book: OutputFile
) -> int:
    """Looks for moves that win within `max_guesses` whichever scores are wrong, and saves them as a book."""
    from mastermind.optimal.against_liar import LiarSearch

    options.board.lies.require_open()
    if not (max_guesses and options.board.lies.most):
        raise InputError("--save-book needs --lies and --max-guesses")
    search = LiarSearch(options.board, width or 12, Deadline(options.time_limit or float("inf")))
    if not search.wins_within(max_guesses):
        note(f"Unknown: no way to always win within {max_guesses} guesses was found; --width tries more.")
        return Exit.UNDECIDED
    search.save_book(book)
    print(f"Every secret is found within {max_guesses} guesses, against any liar.")
    return Exit.FINE
