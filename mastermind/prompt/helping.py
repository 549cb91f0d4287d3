"""`help.`: a screenful about this prompt, and the rest by topic."""

from collections.abc import Iterator, Sequence

from mastermind.errors import InputError, quoted
from mastermind.prolog.registry import HELP, Group, suggestion
from mastermind.prompt.prompts import example_guess, example_score
from mastermind.prompt.state import Role, State
from mastermind.reports.style import Style, width_of

_AT_HAND: dict[Role, str] = {
    "toplevel": "start turn consistent count hint known explain why undo load save halt",
    "codebreaker": "hint codes known step why_not coach save restart quit",
    "codemaker": "undo fix why secret count save restart quit",
    "assistant": "undo fix drop why codes known step save quit",
}
_AT_A_PUZZLE = "step board explain quit"
_IN_FULL: dict[str, tuple[Group, ...]] = {"game": ("game", "question"), "edit": ("edit", "play")}
_BY_NAME: dict[str, Group] = {
    "control": "control",
    "tests": "tests",
    "terms": "terms",
    "arithmetic": "arithmetic",
    "lists": "lists",
    "constraints": "clpfd",
    "output": "output",
}


def is_allowed(role: Role, name: str, group: Group) -> bool:
    if name in ("start", "menu"):
        return role == "toplevel"
    return group != "edit" or role != "codebreaker"


def help_text(style: Style, state: State, topic: str | None) -> str:
    usable = {name: found for name, found in HELP.items() if is_allowed(state.role, name, found.group)}
    if topic is None:
        entries = [
            *_moves(state),
            *(HELP[name][1:] for name in (_AT_A_PUZZLE if state.is_puzzle else _AT_HAND[state.role]).split()),
        ]
        more = f"For more: help(Name). for a predicate, or for a topic: {', '.join([*_IN_FULL, *_BY_NAME])}."
        return "\n".join([*_laid_out(style, entries), _folded(style, more)])
    if topic in _IN_FULL:
        return "\n".join(
            _laid_out(style, [found[1:] for found in usable.values() if found.group in _IN_FULL[topic]])
        )
    if topic in _BY_NAME:
        return _folded(
            style, " ".join(name for name, found in usable.items() if found.group == _BY_NAME[topic])
        )
    if topic not in HELP:
        raise InputError(
            f"there is no help on {quoted(topic)}{suggestion(topic) or '; help. lists what there is'}"
        )
    return "\n".join(_laid_out(style, [HELP[topic][1:]]))


def _moves(state: State) -> list[tuple[str, str]]:
    guess, score = example_guess(state.board), example_score(state)
    moves = {
        "codebreaker": [(guess, "a guess")],
        "codemaker": [(score, f"the score of the guess: {state.board.rule.meaning}")],
        "assistant": [
            (score, "the score of the suggestion"),
            (f"{guess}  {score}", "your own guess and its score"),
        ],
    }
    return moves.get(state.role, [])


def _laid_out(style: Style, entries: Sequence[tuple[str, str]]) -> Iterator[str]:
    margin = max(width_of(example) for example, _ in entries) + 2
    for example, meaning in entries:
        if style.width < margin + 30:
            yield _folded(style, style.bold(example), "    ")
            yield _folded(style, f"  {meaning}", "  ")
        else:
            yield _folded(style, style.bold(example.ljust(margin)) + meaning, " " * margin)


def _folded(style: Style, text: str, indent: str = "") -> str:
    """Help is for reading, so it is folded on a pipe too."""
    return style._replace(terminal=True).wrap(text, indent)
