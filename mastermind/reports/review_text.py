"""A review as text."""

from collections.abc import Iterator

from mastermind.counting.counts import rough
from mastermind.game import Board
from mastermind.notation.words import named, plural
from mastermind.reports import diagnostics
from mastermind.reports.diagnostics import Repeats
from mastermind.reports.review import Recap, Review, TurnReview
from mastermind.reports.style import Style, table, width_of


def review_text(style: Style, review: Review, has_legend: bool = True) -> str:
    header = ["turn", "guess", "score", "codes", "bits", "luck", "lost", "skill", "best guess"]
    rows = [_cells(style, review, turn) for turn in review.turns]
    lines = table([header, *rows], "><<>>>><<")
    if style.terminal and max(map(width_of, lines)) > style.width:
        lines = [line for row in rows for line in _stacked(style, row)]
    hopeless = [turn.turn for turn in review.turns if turn.ruled_out_by]
    notes = (
        [f"{named('Turn', hopeless)} could not win, being ruled out by earlier scores."] if hopeless else []
    )
    if has_legend:
        notes.append("A bit halves the codes. Luck: bits beyond what the guess could expect.")
        notes.append("Skill: what it could expect, as a share of what the best guess could.")
        notes.append("Lost: about how many more guesses it could expect to need than the best guess.")
    if review.assumed:
        notes.append(f"Assumed: {review.board.describe(review.assumed)}.")
    if any(turn.estimated for turn in review.turns):
        notes.append("This board is too large to rank every guess: the figures come from samples.")
    if errors := [(turn.estimate_error or 0) / turn.estimate for turn in review.turns if turn.estimate]:
        notes.append(f"~ marks an estimate, with a standard error of {max(*errors, 0.01):.0%} at most.")
    return "\n".join([*lines, *map(style.wrap, notes)])


def recap_lines(style: Style, board: Board, recap: Recap) -> Iterator[str]:
    yield f"The best strategy takes {plural(recap.best_turns, 'guess')} on this secret."
    if turn := recap.best:
        yield (
            f"Best move: turn {turn.turn}, {style.code(board, turn.guess)}, "
            f"left {turn.after:,} of {turn.before:,} codes."
        )
    if (turn := recap.costliest) and turn.best_guess:
        lost = (
            f"about {turn.guesses_lost:.1f} of a guess"
            if (turn.guesses_lost or 0) < 0.95
            else "a whole guess"
        )
        yield f"Costliest: turn {turn.turn} lost {lost}; {style.code(board, turn.best_guess)} was better."


def problems_text(style: Style, review: Review, repeats: Repeats) -> Iterator[str]:
    for found in review.diagnostics:
        if found.severity != "note" and repeats.admits(found):
            yield diagnostics.one_line(style, found, diagnostics.place(review.file, found.line))


def _cells(style: Style, review: Review, turn: TurnReview) -> list[str]:
    def shown(value: float | None, form: str) -> str:
        return "?" if value is None else format(value, form)

    before = _codes_after(review.turns[turn.turn - 2]) if turn.turn > 1 else shown(turn.before, ",")
    bar = f" {style.bar(turn.skill or 0, 4, 'green')}" if style.terminal else ""
    return [
        str(turn.turn),
        style.code(review.board, turn.guess),
        str(turn.score),
        f"{before} -> {_codes_after(turn)}",
        shown(turn.bits, ".2f"),
        shown(turn.luck, "+z.2f"),
        shown(turn.guesses_lost, ".2f"),
        f"{shown(turn.skill, '.0%'):>4}{bar}",
        style.code(review.board, turn.best_guess) if turn.best_guess else "?",
    ]


def _codes_after(turn: TurnReview) -> str:
    if turn.estimate:
        return f"~{rough(turn.estimate)}"
    return "?" if turn.after is None else f"{turn.after:,}"


def _stacked(style: Style, cells: list[str]) -> Iterator[str]:
    number, guess, score, codes, bits, luck, lost, skill, best = cells
    yield style.wrap(f"{number}. {guess} {score}", "   ")
    yield f"   codes {codes}"
    yield f"   {bits} bits, luck {luck}, lost {lost}"
    yield style.wrap(f"   skill {skill} best {best}", "   ")
