"""How strategies fared: totals, histograms and comparisons."""

from collections.abc import Mapping
from typing import Any

from mastermind.errors import printable
from mastermind.game import Board
from mastermind.notation.words import plural
from mastermind.optimal.optimize import Optimum
from mastermind.reports.formats import board_fields, to_json
from mastermind.reports.style import Style, table, width_of
from mastermind.strategy.evaluation import Evaluation


def evaluation_fields(evaluation: Evaluation | None) -> dict[str, Any]:
    names = ("secrets", "total", "average", "worst", "histogram")
    return {name: getattr(evaluation, name, None) for name in names}


def strategy_fields(name: str, evaluation: Evaluation) -> dict[str, Any]:
    return {
        "strategy": name,
        "board": board_fields(evaluation.board),
        **evaluation_fields(evaluation),
        "sampled": evaluation.sampled,
        "standard_error": evaluation.standard_error,
        "slowest_move": evaluation.slowest_move,
    }


def optimum_json(board: Board, optimum: Optimum) -> str:
    fields = {"board": board_fields(board), **evaluation_fields(optimum.best)}
    return to_json(fields | {"secrets": board.size, "proved": optimum.proved, "lower_bound": optimum.floor})


def optimum_text(style: Style, optimum: Optimum, max_guesses: int | None, consistent_only: bool) -> str:
    assert optimum.best is not None
    title = "Proved optimal" if optimum.proved else "Best found, unproved"
    terms = terms_of(max_guesses, consistent_only)
    text = evaluation_text(style, title + terms, optimum.best)
    if optimum.proved:
        return text
    return f"{text}\n" + style.wrap(f"Proved: no strategy{terms} totals less than {optimum.floor}.")


def terms_of(max_guesses: int | None, consistent_only: bool) -> str:
    limit = f" within {plural(max_guesses, 'guess')}" if max_guesses else ""
    return f"{limit} with consistent guesses" if consistent_only else limit


def evaluation_text(style: Style, title: str, evaluation: Evaluation) -> str:
    board = evaluation.board
    figures = f"total {evaluation.total}, average {_average(evaluation)}, worst {evaluation.worst}"
    lines = [f"{style.bold(printable(title))}: {figures}", _subject(evaluation)]
    lines += _remarks_on_chance({title: evaluation})
    if lost := sum(count for guesses, count in evaluation.histogram.items() if guesses > board.guesses):
        lines.append(f"{lost:,} of them took more than the board's {plural(board.guesses, 'guess')}.")
    counts = table(
        [("guesses", "secrets"), *((str(g), f"{n:,}") for g, n in evaluation.histogram.items())], ">>"
    )
    room, most = min(style.width - len(counts[0]) - 3, 40), max(evaluation.histogram.values())
    bars = ["", *(f"  {style.bar(count / most, room)}" for count in evaluation.histogram.values())]
    return "\n".join([*map(style.wrap, lines), *map(str.__add__, counts, bars)])


def comparison_text(style: Style, evaluations: Mapping[str, Evaluation]) -> str:
    rows = [["strategy", "total", "average", "worst", "slowest move"]]
    for name, result in sorted(evaluations.items(), key=lambda item: item[1].total):
        slowest = f"{result.slowest_move:.3f} s"
        rows.append([printable(name), str(result.total), _average(result), str(result.worst), slowest])
    lines = table(rows, "<>>>>")
    if width_of(lines[0]) > style.width:
        lines = table([row[:-1] for row in rows], "<>>>")
    subject, remarks = _subject(next(iter(evaluations.values()))), _remarks_on_chance(evaluations)
    return "\n".join([style.wrap(subject), *lines, *map(style.wrap, remarks)])


def _subject(evaluation: Evaluation) -> str:
    secrets = plural(evaluation.secrets, "secret")
    is_a_sample = evaluation.sampled and not evaluation.plays_by_chance
    return f"{'A sample of' if is_a_sample else 'All'} {secrets}; {evaluation.board}."


def _remarks_on_chance(evaluations: Mapping[str, Evaluation]) -> list[str]:
    return [
        f"{printable(name)} guesses by chance, so its figures are an estimate, from one game for each secret."
        for name, evaluation in evaluations.items()
        if evaluation.plays_by_chance
    ]


def _average(evaluation: Evaluation) -> str:
    error = evaluation.standard_error
    return f"{evaluation.average:.4f}" if error is None else f"{evaluation.average:.2f} +/- {error:.2f}"
