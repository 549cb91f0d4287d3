"""A reading that is not certain: showing it, and saying how to go on."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field

from mastermind.errors import printable
from mastermind.logs.records import DOUBT, Diagnostic, ReadOptions, Record, Row
from mastermind.notation.codes import show_code, spell_out
from mastermind.notation.words import plural

_SHOWN = 12  # turns, and lines that are left over


@dataclass
class Doubts:
    """What a file's records leave in doubt, beside the first of them."""

    found: list[Diagnostic] = field(default_factory=list)
    count: int = 0
    games: list[Record] = field(default_factory=list)
    turns: int = 0

    def add(self, records: Iterable[Record]) -> None:
        for record in records:
            if self.turns < _SHOWN:
                self.games.append(record)
            self.turns += len(record.rows)
            if record.diagnostics and (doubts := [each for each in record.diagnostics if each.code == DOUBT]):
                self.count += len(doubts)
                self.found = sorted([*self.found, *doubts], key=lambda each: each.line or float("inf"))[
                    :_SHOWN
                ]

    @property
    def shape(self) -> object:
        """What files have in common if one answer holds for them all."""
        layout = self.games[0].layout
        return layout.patterns[0] if layout else self.found[0].message

    def shown(self) -> str:
        lines = ["Read as (exact,near):"]
        for number, game in enumerate(self.games, 1):
            lines += [f"  Game {printable(game.name or str(number))}"] if len(self.games) > 1 else []
            lines += [_row(line, _turn(row)) for line, row in zip(game.lines, game.rows[:_SHOWN])]
            lines += (
                [_row(game.secret_line, f"the secret {show_code(spell_out(game.secret))}")]
                if game.secret
                else []
            )
        hidden = self.turns - sum(min(len(game.rows), _SHOWN) for game in self.games)
        lines += [_row(None, f"and {plural(hidden, 'more turn')}")] if hidden else []
        lines += ["In doubt:", *(_row(each.line, each.message) for each in self.found)]
        lines += [_row(None, f"and {self.count - _SHOWN:,} more")] if self.count > _SHOWN else []
        return "\n".join(lines)

    def refusal(self, options: ReadOptions, is_declined: bool) -> Record:
        """The one report of a file whose reading was not accepted."""
        rows = [row for game in self.games for row in game.rows]
        example = next((row for row in rows if row[1].exact != row[1].near), None)
        guess = "".join(example[0]) if example else "GUESS"
        lines = [
            *(
                ["the reading was not accepted"]
                if is_declined
                else ["the reading is not certain", self.shown()]
            ),
            "If it is wrong, mend those lines, or name one turn and its two numbers:",
            f"  {with_example(options, guess)}",
            "If it is right, go on with:",
            f"  {options.command} --accept-reading" if options.command else "  accept_reading=True",
        ]
        line = self.found[0].line
        return Record(line=line, diagnostics=[Diagnostic(DOUBT, "error", line, "\n".join(lines))])


def with_example(options: ReadOptions, guess: str) -> str:
    example = shlex.quote(printable(f"{guess} EXACT NEAR"))
    return f"{options.command} --example {example}" if options.command else f"examples=[{example}]"


def _row(line: int | None, text: str) -> str:
    return f"{line or '':>5} | {text}"


def _turn(row: Row) -> str:
    guess, (exact, near, form) = row
    second = "_" if near is None else f"{near} in all" if form == "total" else near
    return f"{show_code(spell_out(guess))} ({'_' if exact is None else exact},{second})"
