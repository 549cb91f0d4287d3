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
        self.held_items: list[Item] = []  # all items since the first turn that may be a reprint
        self.turns_seen_again: list[Played] = []

    def add(self, turn: Played) -> None:
        """Adds a turn that was really played, and forgets the other lines above it."""
        self.number_by_turn[turn.row] = turn.number
        self.is_won = is_win(turn.row)
        self.lines_above.clear()

    def has_already(self, turn: Played) -> bool:
        """Whether a turn may be a reprint: the game has it already, under the same number, and not all its
        turns have been reprinted yet.
        """
        has_turn = turn.row in self.number_by_turn and self.number_by_turn[turn.row] == turn.number
        return has_turn and len(self.turns_seen_again) < len(self.number_by_turn)

    def hold(self, turn: MatchedTurn) -> None:
        self.held_items.append(turn)
        self.turns_seen_again.append(turn.played)

    def release(self, as_reprint: bool) -> list[Item]:
        """Gives back the items that were held, without their turns if those were a reprint."""
        held_items = self.held_items
        self.held_items, self.turns_seen_again, self.is_redrawn = [], [], as_reprint
        return [item for item in held_items if not (as_reprint and type(item) is MatchedTurn)]


def without_reprints(
    items: Iterable[Item], codes_in: Callable[[str], list[Written]], heading_in: Callable[[str], str | None]
) -> Iterator[Item]:
    """Drops the turns that a program prints again when it redraws its board, and passes all other items on.

    A turn that comes again is held back until it is clear what it is. If the whole board comes again, it is a
    reprint. If only some turns do, a new game has begun with the same guesses.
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
            is_a_nameless_heading = name == ""  # as "New game" is
            if is_a_nameless_heading or (name is not None and name != self._heading):
                released = self._game.release(as_reprint=self._game.is_redrawn)
                self._game, self._heading = _Game(), name
                return [*released, item]
        if self._game.held_items:
            self._game.held_items.append(item)
            return []
        return [item]

    def take_turn(self, item: MatchedTurn) -> list[Item]:
        """Takes a turn, and returns the items that can now be handed on.

        A turn that looks like a reprint is held back. Any other is played, once those held before it are
        settled.
        """
        turn = item.played
        ready: list[Item] = []
        if self._game.has_already(turn):
            if self._looks_reprinted(turn):
                self._game.hold(item)
                return []
            ready += self._count_repeated_guess(item)
        if self._game.turns_seen_again:
            ready += self._settle_held_turns(turn)
        starts_a_game = self._game.is_won or len(self._game.number_by_turn) > limits.TURNS or turn.number == 1
        if starts_a_game:
            self._game = _Game()
        self._game.add(turn)
        return [*ready, item]

    def _looks_reprinted(self, turn: Played) -> bool:
        """Whether a turn that the game has already seems to be printed again, and not played again.

        So it seems if turns are numbered, if the turn above it came again too, or if another guess was just
        typed.
        """
        return (
            turn.number is not None or bool(self._game.turns_seen_again) or self._follows_another_guess(turn)
        )

    def _count_repeated_guess(self, item: MatchedTurn) -> list[Item]:
        """Counts a turn that was played again. If that happens suspiciously often, it returns a doubt."""
        self._game.repeats += 1
        if self._game.repeats != _MOST_REPEATS:
            return []
        return [doubt(item.played.line, item.text, "was read as played again, but may be printed again")]

    def _follows_another_guess(self, turn: Played) -> bool:
        """Whether a line since the previous turn holds a code other than this turn's guess, as an echo of
        typing does.
        """
        typed = (code for above in self._game.lines_above for code in self._codes_in(unstamped(above.text)))
        return any(not same_code(code, turn.guess) for code in typed)

    def _settle_held_turns(self, new_turn: Played) -> list[Item]:
        """Decides what the turns that came again were, now that a new one follows. Returns what was held
        back.

        If they were the whole board, they are a reprint, and are dropped. Otherwise a new game has begun with
        the same turns.
        """
        game, turns_seen_again = self._game, self._game.turns_seen_again
        has_every_turn_again = len(turns_seen_again) == len(game.number_by_turn)
        # After turns 1 and 2 again, a new game goes on with turn 3. A higher number is the old game's.
        is_numbered_as_old_game = (new_turn.number or 0) > len(turns_seen_again) + 1
        may_be_a_won_game_replayed = game.is_won and not game.is_redrawn
        is_reprint = (has_every_turn_again or is_numbered_as_old_game) and not may_be_a_won_game_replayed
        released = game.release(as_reprint=is_reprint)
        if not is_reprint:
            self._game = _Game()
            for turn in turns_seen_again:
                self._game.add(turn)
        return released

    def finish(self) -> list[Item]:
        """Ends the log, and returns whatever was held back because it might be a reprint.

        Its turns are dropped if the program is known to redraw its board. They are also dropped if they
        repeat all but one turn of an open game, as a board with its newest turn on top does.
        """
        game = self._game
        turns_in_game = len(game.number_by_turn)
        repeats_all_but_one = not game.is_won and len(game.turns_seen_again) == turns_in_game - 1
        return game.release(as_reprint=game.is_redrawn or repeats_all_but_one)
