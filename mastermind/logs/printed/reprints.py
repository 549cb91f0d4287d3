"""Dropping the turns that a redrawn board prints again."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from mastermind import limits
from mastermind.logs.events import Played, doubt, is_win
from mastermind.logs.printed.reader import Item, MatchedTurn, UnmatchedLine
from mastermind.logs.records import Row
from mastermind.notation.codes import Written, same_code
from mastermind.notation.lines import unstamped

_MOST_REPEATS = 3  # in one game, before they look like a board that is redrawn


class _Game:
    """The turns of the game so far, and what has come since the last of them."""

    def __init__(self) -> None:
        # The game's turns, each with the number that the log gave it.
        self.number_by_turn: dict[Row, int | None] = {}
        self.is_won = False
        self.is_redrawn = False  # the program has printed its turns again
        self.repeats = 0  # how often a turn came again, and was taken for a repeated guess
        self.lines_above: deque[UnmatchedLine] = deque(maxlen=20)  # the other lines since its last turn
        self.held: list[Item] = []  # all items since the first turn that may be a reprint
        self.held_turns: list[Played] = []

    def add(self, turn: Played) -> None:
        self.number_by_turn[turn.row], self.is_won = turn.number, is_win(turn.row)
        self.lines_above.clear()

    def may_reprint(self, turn: Played) -> bool:
        """Whether a turn may be a reprint: the game has it already, under the same number, and not all its
        turns have been reprinted yet.
        """
        has_turn = turn.row in self.number_by_turn and self.number_by_turn[turn.row] == turn.number
        return has_turn and len(self.held_turns) < len(self.number_by_turn)

    def release(self, as_reprint: bool) -> list[Item]:
        """Gives back the items that were held, without their turns if those were a reprint."""
        held = self.held
        self.held, self.held_turns, self.is_redrawn = [], [], as_reprint
        return [item for item in held if not (as_reprint and type(item) is MatchedTurn)]


def without_reprints(
    items: Iterable[Item], codes_in: Callable[[str], list[Written]], heading_in: Callable[[str], str | None]
) -> Iterator[Item]:
    """The items, without the turns that are only printed again.

    A turn is held back if it comes again with its number, or after another guess was typed. It was a reprint
    if the whole board comes again. If not, the next game started in the same way.
    """
    reprints = _Reprints(codes_in, heading_in)
    for item in items:
        if type(item) is MatchedTurn and item.played.game is None:
            yield from reprints.take_turn(item)
        else:
            yield from reprints.take_other(item)
    yield from reprints.finish()


class _Reprints:
    """Each method takes one item, and returns those that can be handed on now."""

    def __init__(
        self, codes_in: Callable[[str], list[Written]], heading_in: Callable[[str], str | None]
    ) -> None:
        self._codes_in, self._heading_in = codes_in, heading_in
        self._game = _Game()
        self._heading: str | None = None

    def take_other(self, item: Item) -> list[Item]:
        """Takes an item that cannot be a reprint.

        It waits behind any held turns, unless it heads a new game.
        """
        if type(item) is UnmatchedLine:
            self._game.lines_above.append(item)
            name = self._heading_in(item.text)
            if name == "" or name not in (None, self._heading):  # "New game", or a new name
                released = self._game.release(as_reprint=self._game.is_redrawn)
                self._game, self._heading = _Game(), name
                return [*released, item]
        if self._game.held:
            self._game.held.append(item)
            return []
        return [item]

    def take_turn(self, item: MatchedTurn) -> list[Item]:
        """Takes a turn, and returns the items that can now be handed on.

        A turn that may be a reprint is held back. Any other turn shows what the held ones were, and is then
        added to its game.
        """
        turn = item.played
        ready: list[Item] = []
        if self._game.may_reprint(turn):
            is_numbered = turn.number is not None
            if is_numbered or self._game.held_turns or self._follows_another_guess(turn):
                self._game.held.append(item)
                self._game.held_turns.append(turn)
                return []
            self._game.repeats += 1  # nothing suggests a reprint, so the player has repeated a guess
            if self._game.repeats == _MOST_REPEATS:
                ready.append(
                    doubt(turn.line, item.text, "was read as played again, but may be printed again")
                )
        if self._game.held_turns:
            ready += self._settle_held_turns(turn)
        starts_a_game = self._game.is_won or len(self._game.number_by_turn) > limits.TURNS or turn.number == 1
        if starts_a_game:
            self._game = _Game()
        self._game.add(turn)
        return [*ready, item]

    def _follows_another_guess(self, turn: Played) -> bool:
        """Whether a line since the last turn holds another code, which was typed before the board was
        redrawn.
        """
        typed = (code for above in self._game.lines_above for code in self._codes_in(unstamped(above.text)))
        return any(not same_code(code, turn.guess) for code in typed)

    def _settle_held_turns(self, new_turn: Played) -> list[Item]:
        """Decides what the held turns were, and returns the held items.

        If they were all of the game's turns again, they are a reprint, and are dropped. Otherwise a new game
        has begun with the same turns.
        """
        game, held_turns = self._game, self._game.held_turns
        # A program may print its newest turn on top. Then that turn's number is higher than the held ones
        # explain.
        is_newest_on_top = (new_turn.number or 0) > len(held_turns) + 1
        are_all_turns = len(held_turns) == len(game.number_by_turn) or is_newest_on_top
        # A won game that was played again in the same way.
        may_be_a_replay = game.is_won and not game.is_redrawn
        is_reprint = are_all_turns and not may_be_a_replay
        released = game.release(as_reprint=is_reprint)
        if not is_reprint:
            self._game = _Game()
            for turn in held_turns:
                self._game.add(turn)
        return released

    def finish(self) -> list[Item]:
        """Releases the held items at the end of the log.

        Held turns count as a reprint if the game was redrawn earlier, or if they are all of its turns except
        the newest.
        """
        game = self._game
        lacks_only_the_newest = not game.is_won and len(game.held_turns) == len(game.number_by_turn) - 1
        return game.release(as_reprint=game.is_redrawn or lacks_only_the_newest)
