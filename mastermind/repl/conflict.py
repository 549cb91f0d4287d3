"""Telling a player about a contradiction, with ways out that one key picks."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mastermind.analysis.diagnosis import Variant
from mastermind.analysis.explanation import Explanation
from mastermind.render import diagnostics
from mastermind.repl.console import Console
from mastermind.repl.session import Session
from mastermind.solvers.conflicts import Repair

_KEYS = "123456789"


class Remedy(NamedTuple):
    text: str
    apply: Callable[[], None]


def tell_conflict(console: Console, session: Session, explanation: Explanation) -> None:
    style, conflict = console.style, explanation.conflict
    numbers = ", ".join(map(str, conflict))
    subject = f"turn{'s' * (len(conflict) > 1)} {numbers} cannot"
    subject += {1: "", 2: " both"}.get(len(conflict), " all")
    console.say(f"{style.label('error', 'Contradiction')}: {subject} be right.", "  ")
    clash = {number: session.turn(number) for number in conflict}
    console.show("\n".join(diagnostics.rows(style, session.board, clash)))
    if explanation.reason:
        console.say(f"   = {explanation.reason}", "     ")
    flags = [variant.flags for variant in explanation.variants]
    for line in diagnostics.help_lines(style, explanation.repairs, explanation.fewest_changes, flags):
        console.show(line)
    if explanation.unfinished:
        console.say("   = time ran out before all was known; why. searches for longer", "     ")


def offer_remedies(
    console: Console, session: Session, explanation: Explanation, restart: Callable[[], None]
) -> dict[str, Remedy]:
    def adopt(variant: Variant) -> None:
        session.replace(*variant.apply(*session.state))

    def distance(repair: Repair) -> int:
        typed = session.turn(repair.turn).score
        return sum(
            abs(old - new) for old, new in zip(typed, repair.score) if old is not None and new is not None
        )

    # The likeliest slips come first: small ones, in the latest score.
    repairs = sorted(explanation.repairs, key=lambda repair: (distance(repair), -repair.turn))
    fixes = [Remedy(f"fix({turn},{score}).", partial(session.fix, turn, score)) for turn, score in repairs]
    # A colour with a made-up name is nothing to play on with.
    variants = [v for v in explanation.variants if "other" not in (v.settings.colors or ())[-1:]]
    rules = [Remedy(f"play on with {v.flags}", partial(adopt, v)) for v in variants][:2]
    always = [Remedy("undo.", session.undo), Remedy("restart.", restart)]
    room = len(_KEYS) - len(always) - len(rules)
    remedies = dict(zip(_KEYS, [*fixes[:room], *rules, *always]))
    console.say(f"{'Press' if console.interactive else 'Enter'} a number, or type a query:")
    for key, remedy in remedies.items():
        console.say(f"  {console.style.bold(key)}  {remedy.text}", "     ")
    return remedies
