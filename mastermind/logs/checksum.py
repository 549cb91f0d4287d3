"""A game with a win or a secret is its own checksum. That decides whether to ask, and never how to read."""

from collections.abc import Iterable
from enum import IntEnum

from mastermind.game import Score, Turn
from mastermind.logs.games import RecordedGame
from mastermind.logs.records import DOUBT, DOUBT_UNLESS_CODE_IS_KNOWN, DOUBT_UNLESS_SCORES_AGREE


class Proof(IntEnum):
    """How far a game shows by itself that it was read right."""

    NONE = 0  # it is open, or its fault may be that of unread text
    CODE_IS_KNOWN = 1  # a score disagrees with its code, and no clue, board or legend could change that
    ALL_SCORES_AGREE = 2  # every score agrees with its code

    @property
    def unsettled_kinds(self) -> tuple[str, ...]:
        """The kinds of doubt that this much proof does not settle, so that the user must be asked."""
        return {
            Proof.NONE: (DOUBT, DOUBT_UNLESS_SCORES_AGREE, DOUBT_UNLESS_CODE_IS_KNOWN),
            Proof.CODE_IS_KNOWN: (DOUBT, DOUBT_UNLESS_SCORES_AGREE),
            Proof.ALL_SCORES_AGREE: (DOUBT,),
        }[self]


def proof_of(game: RecordedGame) -> Proof:
    """How far a game proves that it was read rightly, by scoring each guess against its secret or winning
    guess.
    """
    code = game.secret or next((turn.guess for turn in game.turns if turn.wins), None)
    # If the board does not allow the code, we may have misread a banner that seemed to forbid repeats.
    if not code or not game.board.allows(code):
        return Proof.NONE
    actual = [(turn, game.board.score(code, turn.guess)) for turn in game.turns]
    agreeing = sum(turn.score.admits(score) for turn, score in actual)
    if agreeing == len(actual):
        return Proof.ALL_SCORES_AGREE
    if not game.board.rule.has_two_numbers:  # a score of one number cannot have been read backwards
        return Proof.CODE_IS_KNOWN
    agreeing_if_swapped = sum(_swapped(turn).admits(score) for turn, score in actual)
    # If the scores agree better the other way round, some unread text may say that near comes first.
    may_be_read_backwards = agreeing_if_swapped > agreeing
    return Proof.NONE if may_be_read_backwards else Proof.CODE_IS_KNOWN


def _swapped(turn: Turn) -> Score:
    """A turn's score with its numbers swapped. A win stays, since it may have been told in words."""
    return turn.score if turn.wins else Score(turn.score.near, turn.score.exact)


def weakest_proof(games: Iterable[RecordedGame]) -> Proof:
    """How far a file's games show that it was read right, by their scores agreeing with their secrets.

    The weakest game decides, since unread text beside one game may concern another. Games that could never
    disagree, such as a win at the first guess, prove nothing by themselves.
    """
    weakest, has_a_real_test = Proof.ALL_SCORES_AGREE, False
    for game in games:
        # In a malformed game any misreading has shown already, as its error. So it is a test, and no risk.
        if not game.malformed:
            weakest = min(weakest, proof_of(game))
        if weakest == Proof.NONE:
            return Proof.NONE
        has_a_real_test = has_a_real_test or game.malformed or _would_show_a_misreading(game)
    return weakest if has_a_real_test else Proof.NONE


def _would_show_a_misreading(game: RecordedGame) -> bool:
    """Whether a misread score would show in this game, as a clash with its secret or winning guess.

    It would not in a game that has only a winning turn and no secret, since a win agrees with itself.
    """
    return game.secret is not None or not all(turn.wins for turn in game.turns)
