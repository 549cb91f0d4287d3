"""Dropping turns that are printed again: echoes, boards that are redrawn, and recaps.

The same turn twice is a repeated guess, unless it keeps its number, is printed in another style, or comes
in a board that grows by a row each time.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import cast

from mastermind import limits
from mastermind.errors import quoted
from mastermind.logs.events import End, Event, Played, Revealed, Start, fault, is_win
from mastermind.logs.printed.reader import Unscored
from mastermind.logs.records import Diagnostic, Row
from mastermind.notation.codes import Written, same_code

Printed = Event | Unscored


def without_echoes(events: Iterable[Printed]) -> Iterator[Event]:
    return iter(_Echoes(iter(events)))


class _Echoes:
    def __init__(self, events: Iterator[Printed]) -> None:
        self._events = events
        self._ahead: deque[Printed] = deque()
        self._turns: dict[Row, Played] = {}  # of the current game, as they were first printed
        self._last: Played | None = None
        self._before: Played | None = None  # the last that was printed, echo or not
        self._typed: Unscored | None = None
        self._redraws = False

    def __iter__(self) -> Iterator[Event]:
        ahead, events = self._ahead, self._events
        while (event := ahead.popleft() if ahead else next(events, None)) is not None:
            if type(event) is Played:
                if event.style is None or event.game is not None:
                    yield event
                elif not self._is_echo(event):
                    if self._typed:
                        yield from self._settle(event)
                    self._remember(event)
                    yield event
            elif type(event) is Unscored:
                if not any(same_code(event.guess, guess) for guess, _ in self._turns) or not self._last:
                    yield from self._settle(event)
                    self._typed = event
            elif type(event) is Revealed and self._is_typed_guess(event):
                pass  # a prompt such as "Code?" made a guess look like the secret
            else:
                is_break = type(event) in (Start, End, Revealed)
                if is_break and self._typed and not self._next_with(self._typed.guess):
                    yield from self._settle(None)
                if type(event) is Start:
                    self._turns, self._last = {}, None
                yield cast(Event, event)
        yield from self._settle(None)

    def _remember(self, turn: Played) -> None:
        last = self._last
        if last and (
            is_win(last.row)
            or (turn.number or 2) <= min(last.number or 0, 1)
            or len(self._turns) > limits.TURNS
        ):
            self._turns = {}
        self._turns.setdefault(turn.row, turn)
        self._last = turn

    def _settle(self, following: Played | Unscored | None) -> Iterator[Diagnostic]:
        """A guess without a score is usual only at the end, when play was broken off."""
        typed, self._typed = self._typed, None
        if not typed or (
            following
            and same_code(
                typed.guess, following.guess if isinstance(following, Unscored) else following.row[0]
            )
        ):
            return
        if following or not self._last:
            yield fault(typed.line, f"the guess {quoted(typed.text)} has no score")
        else:
            message = f"the last guess, {quoted(typed.text)}, has no score and was left out"
            yield Diagnostic("unscored-guess", "warning", typed.line, message)

    def _next_with(self, code: Written) -> Played | None:
        """The next new turn, if this is its guess."""
        new = next((turn for turn in self._upcoming() if not self._original(turn)), None)
        return new if new and same_code(code, new.row[0]) else None

    def _is_typed_guess(self, reveal: Revealed) -> bool:
        return self._redraws and self._next_with(reveal.secret) is not None

    def _upcoming(self) -> Iterator[Played]:
        """The next turns of this game, which stay to be read."""
        for index in range(20 * (len(self._turns) + 5)):
            if index == len(self._ahead):
                self._ahead.extend(islice(self._events, 1))
            if index == len(self._ahead) or type(event := self._ahead[index]) is Start:
                return
            if type(event) is Played:
                yield event

    def _original(self, turn: Played) -> Played | None:
        if found := self._turns.get(turn.row):
            return found
        if (last := self._last) and (
            len(turn.row[0]) != len(last.row[0]) or not turn.row[0][0].isdigit() or is_win(last.row)
        ):
            # It may be spelt another way, or be a win that had no score.
            for (guess, score), first in self._turns.items():
                if (
                    score.exact == turn.row[1].exact
                    and (score.near or 0) == (turn.row[1].near or 0)
                    and same_code(guess, turn.row[0])
                ):
                    return first
        return None

    def _is_echo(self, turn: Played) -> bool:
        before, self._before = self._before, turn
        if not (first := self._original(turn)) or not self._last:
            return False
        is_numbered, is_restyled = (
            turn.number is not None and first.number is not None,
            turn.style != first.style,
        )
        if is_numbered and turn.number != first.number:  # a guess that was repeated, or its echo
            last = self._last.number or 0
            return (
                turn.row == self._last.row
                if turn.number == last
                else self._redraws and 1 < cast(int, turn.number) < last
            )
        if first is not next(iter(self._turns.values())):
            return is_restyled or is_numbered or (self._redraws and not self._is_typed(turn))
        if self._redraws and before and before.number == (turn.number or 0) + 1 and before is not self._last:
            return True  # the board has its newest row on top
        if is_restyled and (not is_win(self._last.row) or before is not self._last):
            self._redraws |= self._typed is not None
            return True
        return self._begins_a_reprint(turn, is_numbered, is_restyled)

    def _begins_a_reprint(self, turn: Played, is_numbered: bool, is_restyled: bool) -> bool:
        """The game's first turn comes again. So it does when the next game starts alike."""
        again, later = self._again(turn)
        if is_win(cast(Played, self._last).row):
            return len(again) == len(self._turns) and (is_restyled or (self._redraws and len(again) > 1))
        if len(again) < len(self._turns) - 1:
            return False
        grows = (
            len(later) > 1 and len(self._turns) == 1 and later[1].row == turn.row and not is_win(later[0].row)
        )
        self._redraws |= grows or is_numbered or bool(later and self._is_typed(later[0]))
        return is_restyled or self._redraws

    def _is_typed(self, turn: Played) -> bool:
        return bool(self._typed and same_code(self._typed.guess, turn.row[0]))

    def _again(self, turn: Played) -> tuple[set[int], list[Played]]:
        """The old turns that are printed from here on, and then the next two turns."""
        old, upcoming = {id(self._original(turn))}, self._upcoming()
        for following in upcoming:
            if not (first := self._original(following)):
                return old, [following, *islice(upcoming, 1)]
            old.add(id(first))
        return old, []
