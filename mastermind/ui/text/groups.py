"""The rows of `--by`, and what they say of each group's scorer."""

from collections.abc import Iterator, Mapping

from mastermind.errors import printable
from mastermind.notation.codes import show_code
from mastermind.notation.words import listed
from mastermind.reasoning.bugs import BUGS, smallest_example
from mastermind.reports.groups import CheckGroup, Mean, ReviewGroup, unlabelled
from mastermind.ui.text.formats import csv_line, to_json
from mastermind.ui.text.style import Style, table


def group_records(groups: Mapping[str, CheckGroup | ReviewGroup], form: str) -> Iterator[str]:
    rows = [{"group": name, **group.fields()} for name, group in groups.items()]
    if form == "json":
        yield from map(to_json, rows)
    elif rows:
        yield csv_line(rows[0])
        yield from (csv_line(row.values()) for row in rows)


def label_hints(key: str, groups: Mapping[str, object]) -> Iterator[str]:
    if unlabelled(key) in groups:
        yield f"Some games have no column or key that names their {key}: try --by file or --by folder."


def check_table(key: str, groups: Mapping[str, CheckGroup]) -> list[list[str]]:
    rows = [[key, "games", "failing", "unread", "won", "mean turns", "ruled out", "likely bug"]]
    for name, group in groups.items():
        fields = group.fields()
        counts = (f"{fields[count]:,}" for count in ("games", "failing", "malformed", "won"))
        means = (_shown(fields["mean_turns"], ".2f"), _shown(fields["ruled_out_share"], ".0%"))
        bug = fields["likely_bug"] or ("several" if group.bugs else "none known" if group.board else "")
        rows.append([printable(name), *counts, *means, bug])
    return rows


def review_table(key: str, groups: Mapping[str, ReviewGroup]) -> list[list[str]]:
    rows = [[key, "games", "won", "mean turns", "bits", "skill", "luck"]]
    for name, group in groups.items():
        forms = {"mean_turns": ".2f", "bits": ".2f", "skill": ".1%", "luck": "z.2f"}
        means = (_with_error(group.means[mean], form) for mean, form in forms.items())
        rows.append([printable(name), f"{group.games:,}", f"{group.lengths.total():,}", *means])
    return rows


def _shown(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def _with_error(mean: Mean, form: str) -> str:
    return _shown(mean.value, form) + ("" if mean.error is None else f" ({mean.error:{form}})")


ERRORS_NOTE = "Bits, skill and luck are means a turn, averaged over games. Standard errors are in brackets."


def table_text(style: Style, rows: list[list[str]]) -> str:
    header, *lines = table(rows, "<" + "".join("<" if name == "likely bug" else ">" for name in rows[0][1:]))
    return "\n".join([style.bold(header), *lines])


def diagnosis(group: CheckGroup) -> str | None:
    """For a group with wrong scores: the mistake, what to do about it, and a case to test with."""
    if not (board := group.board):
        return None
    if not group.bugs:
        return "No known mistake is shown to give all of these scores."
    if len(group.bugs) > 1:
        return f"Each of {listed(group.bugs)} gives all of these scores; more games would tell them apart."
    [name] = group.bugs
    if not (example := smallest_example(name, board)):
        return BUGS[name].advice
    secret, guess = example
    return (
        f"{BUGS[name].advice} With the secret {show_code(secret)}, the guess {show_code(guess)} gets "
        f"{BUGS[name].score(secret, guess)}, and should get {board.score(secret, guess)}."
    )
