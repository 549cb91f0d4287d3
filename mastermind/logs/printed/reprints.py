"""Dropping the turns that a redrawn board prints again."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from mastermind import limits
from mastermind.logs.events import Played, doubt, is_win
from mastermind.logs.printed.reader import Item, Left, Turn
from mastermind.logs.records import Row
from mastermind.notation.codes import Written, same_code
from mastermind.notation.lines import unstamped

_MOST_REPEATS = 3  # in one game, before they look like a board that is redrawn


class _Game:
    """The turns of the game so far, and what has come since the last of them."""

    def __init__(self) -> None:
        self.rows: dict[Row, int | None] = {}  # with their numbers
        self.is_won = self.is_redrawn = False
        self.repeats = 0
        self.above: deque[Left] = deque(maxlen=20)
        self.held: list[Item] = []
        self.again: list[Played] = []  # the turns among those held

    def add(self, turn: Played) -> None:
        self.rows[turn.row], self.is_won = turn.number, is_win(turn.row)
        self.above.clear()

    def release(self, is_reprint: bool) -> list[Item]:
        held, self.held, self.again, self.is_redrawn = self.held, [], [], is_reprint
        return [item for item in held if not (is_reprint and type(item) is Turn)]


def without_reprints(
    items: Iterable[Item], codes_in: Callable[[str], list[Written]], heading_in: Callable[[str], str | None]
) -> Iterator[Item]:
    """A turn is held back if it comes again with its number, or after another guess was typed.

    It was a reprint if the whole board comes again. If not, the next game started in the same way.
    """
    game, heading = _Game(), None
    for item in items:
        if type(item) is Left:
            game.above.append(item)
            if (name := heading_in(item.text)) is not None and (name != heading or not name):
                yield from game.release(game.is_redrawn)
                game, heading = _Game(), name
        if type(item) is not Turn or item.played.game is not None:
            if game.held:
                game.held.append(item)
            else:
                yield item
            continue
        turn, rows = item.played, game.rows
        if turn.row in rows and rows[turn.row] == turn.number and len(game.again) < len(rows):
            typed = (code for left in game.above for code in codes_in(unstamped(left.text)))
            if turn.number is not None or game.again or any(not same_code(c, turn.row[0]) for c in typed):
                game.held.append(item)
                game.again.append(turn)
                continue
            game.repeats += 1
            if game.repeats == _MOST_REPEATS:
                yield doubt(turn.line, item.text, "was read as played again, but may be printed again")
        if again := game.again:
            is_whole = (
                len(again) == len(rows) or (turn.number or 0) > len(again) + 1
            )  # or the newest is on top
            yield from game.release(is_whole and (game.is_redrawn or not game.is_won))
            if not game.is_redrawn:
                game = _Game()
                for earlier in again:
                    game.add(earlier)
        if game.is_won or len(game.rows) > limits.TURNS or turn.number == 1:
            game = _Game()
        game.add(turn)
        yield item
    yield from game.release(game.is_redrawn or (not game.is_won and len(game.again) == len(game.rows) - 1))
