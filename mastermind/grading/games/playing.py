"""Playing to win, so that the secret is known and the game's ending can be judged."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from random import Random

from mastermind.game import Board, Code, Score, Turn
from mastermind.grading.games.replies import ReplyReader
from mastermind.grading.games.runs import Exchange
from mastermind.grading.games.secrets import exacts_of
from mastermind.grading.results import NO_SCORE, with_zeros
from mastermind.strategy.position import Position

_GUESSES_COMPARED = 12  # guesses, of which the most informative is played
_SHUFFLES = 24  # that are tried, for a code in another order


class Player:
    """Plays one game. Once it knows the code, it first plays some guesses that are almost right."""

    def __init__(self, start: Position, reader: ReplyReader, turns: int, near_misses: int) -> None:
        """`near_misses` is how many almost right guesses it plays on purpose, once it knows the code."""
        self._start, self._reader, self._turns = start, reader, turns
        self._board, self._rng, self._position = start.board, start.rng, start
        self._near_misses_left = near_misses
        self._trusts_near = True  # until the scores clash; from then on it goes by the exact matches alone
        self.deduced: Code | None = None  # the only code that was left, once that has been played

    def next_guess(self, exchanges: Sequence[Exchange]) -> Code | None:
        """The guess to play after these exchanges; None once the game is over."""
        turns_left = min(self._turns, self._board.size) - len(exchanges)
        if not turns_left or (exchanges and not self._goes_on_after(exchanges[-1])):
            return None
        codes, played = self._position.codes, {exchange.guess for exchange in exchanges}
        if len(codes) == 1 and self._position.pool.complete:
            return self._near_miss_or_code(codes[0], played, turns_left)
        if codes and played:
            return self._informative_guess(codes, played, turns_left)
        return random_guess(self._board, played, self._rng)

    def _goes_on_after(self, exchange: Exchange) -> bool:
        """Narrows the possible codes by a reply, and returns whether the game goes on.

        A reply with no score is taken for (0,0). If that leaves no code, the game is over, as it is after a
        win. If a real score leaves no code, the player starts again from the exact matches alone, which most
        bugs leave right.
        """
        score = self._reader.score(exchange)
        exact, near = with_zeros(score, self._board.rule)
        self._position = self._position.after(
            Turn(exchange.guess, Score(exact, near if self._trusts_near else None))
        )
        if exact == self._board.pegs or (score == NO_SCORE and not self._position.codes):
            return False
        if self._trusts_near and not self._position.codes:
            self._trusts_near = False
            turns = exacts_of(self._position.turns)
            self._position = self._start
            for turn in turns:
                self._position = self._position.after(turn)
        return True

    def _informative_guess(self, codes: Sequence[Code], played: Collection[Code], turns_left: int) -> Code:
        """Of a few random guesses, the one that splits the possible codes into the most parts.

        With turns to spare, nearly all of them are guesses that cannot win, so that the code is known before
        it is played.
        """
        guesses = self._rng.sample(codes, min(_GUESSES_COMPARED, len(codes)))
        # A guess leaves about a third of the codes at most, and three turns are kept in reserve.
        has_turns_to_spare = len(codes) <= 3 ** (turns_left - 3)
        are_all_codes_listed = self._position.pool.complete
        if are_all_codes_listed and has_turns_to_spare:
            others = (random_guess(self._board, played, self._rng) for _ in range(2 * _GUESSES_COMPARED))
            cannot_win = [guess for guess in others if guess not in codes]
            guesses = [*cannot_win, guesses[0]]  # one possible code stays, so that the list is never empty
        return max(guesses, key=lambda guess: len(self._position.partition(guess)))

    def _near_miss_or_code(self, code: Code, played: Collection[Code], turns_left: int) -> Code:
        """The guess to play once the code is known.

        First come some near misses, to see whether the program grants a false win. Then comes the code
        itself.
        """
        if self._near_misses_left and turns_left > 1 and self._trusts_near:
            self._near_misses_left -= 1
            starts_with_reordered = self._near_misses_left % 2 == 0  # the two kinds of near miss alternate
            misses = _near_misses(code, self._board, self._rng, starts_with_reordered)
            if miss := next((guess for guess in misses if guess not in played), None):
                return miss
        self.deduced = code
        return code


def at_random(board: Board, turns: int, rng: Random) -> Callable[[Sequence[Exchange]], Code | None]:
    """A player of random guesses, whose game is all but sure to be lost."""

    def next_guess(exchanges: Sequence[Exchange]) -> Code | None:
        if len(exchanges) >= min(turns, board.size):
            return None
        return random_guess(board, {each.guess for each in exchanges}, rng)

    return next_guess


def random_guess(board: Board, played: Collection[Code], rng: Random) -> Code:
    """A guess that was not played yet, of which there must be one.

    It often has few colours, since most bugs need a repeated colour to show.
    """
    few = rng.sample(board.colors, min(rng.randint(2, board.pegs + 2), len(board.colors)))
    narrowed = replace(board, colors=tuple(few)) if board.repeats and not board.has_code_list else board
    guess = narrowed.random_code(rng)
    while guess in played:
        guess = board.random_code(rng)
    return guess


def _near_misses(code: Code, board: Board, rng: Random, starts_with_reordered: bool) -> Iterator[Code]:
    """Legal guesses that a faulty program may take for a win: the code in another order, and the code with
    one peg changed.
    """
    reordered = [tuple(rng.sample(code, len(code))) for _ in range(_SHUFFLES)]
    one_off = [(*code[:at], color, *code[at + 1 :]) for at in range(len(code)) for color in board.colors]
    rng.shuffle(one_off)
    guesses = [*reordered, *one_off] if starts_with_reordered else [*one_off, *reordered]
    return (guess for guess in guesses if guess != code and board.allows(guess))
