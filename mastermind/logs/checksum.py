"""A game with a win or a secret is its own checksum. That decides whether to ask, and never how to read."""

from collections.abc import Iterable
from enum import IntEnum

from mastermind.game import Score, Turn
from mastermind.logs.games import RecordedGame
from mastermind.logs.records import DOUBT, UNPROVEN, UNREAD


class Proof(IntEnum):
    """How far a game shows by itself that it was read right."""

    NONE = 0  # it is open, or its fault may be that of unread text
    CODE = 1  # a score disagrees with its code, and no clue, board or legend could change that
    CHECKSUM = 2  # every score agrees with its code

    @property
    def doubts_left(self) -> tuple[str, ...]:
        """The kinds of doubt that are still to be asked about."""
        return {
            Proof.NONE: (DOUBT, UNPROVEN, UNREAD),
            Proof.CODE: (DOUBT, UNPROVEN),
            Proof.CHECKSUM: (DOUBT,),
        }[self]


def proof_of(game: RecordedGame) -> Proof:
    """Scores each guess against the game's secret or winning guess, to see how many of its scores agree."""
    code = game.secret or next((turn.guess for turn in game.turns if turn.wins), None)
    if not code or not game.board.allows(code):  # "no repeats" may have been taken from a banner in error
        return Proof.NONE
    actual = [(turn, game.board.score(code, turn.guess)) for turn in game.turns]
    agreeing = sum(turn.score.admits(score) for turn, score in actual)
    if agreeing == len(actual):
        return Proof.CHECKSUM
    if game.board.rule.second is None:
        return Proof.CODE
    agreeing_if_swapped = sum(_swapped(turn).admits(score) for turn, score in actual)
    may_have_unread_legend = agreeing_if_swapped > agreeing
    return Proof.NONE if may_have_unread_legend else Proof.CODE


def _swapped(turn: Turn) -> Score:
    """A turn's score with its numbers swapped. A win stays, since it may have been told in words."""
    return turn.score if turn.wins else Score(turn.score.near, turn.score.exact)


def weakest_proof(games: Iterable[RecordedGame]) -> Proof:
    """The proof of a file: that of its weakest game, since text beside one game may be about any."""
    weakest, is_tested = Proof.CHECKSUM, False
    for game in games:
        if game.malformed:  # it has an error of its own, and needs no doubt beside it
            is_tested = True
            continue
        weakest = min(weakest, proof_of(game))
        if weakest == Proof.NONE:
            break
        is_tested = is_tested or _tests_its_code(game)
    return weakest if is_tested else Proof.NONE


def _tests_its_code(game: RecordedGame) -> bool:
    """Whether any score could disagree with the code. A win at the first turn agrees with itself, however it
    was read.
    """
    return game.secret is not None or not all(turn.wins for turn in game.turns)
