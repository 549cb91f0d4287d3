"""Scoring two written codes, and listing the codes that fit a game."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice

from mastermind import limits
from mastermind.errors import InputError, OutOfTime, quoted
from mastermind.game import RULES, Board, Code, Score, Settings, Turn
from mastermind.notation.codes import Written, fold, read_code, read_legal_code, spell_out
from mastermind.solvers.engines import SMALL_BOARD, Solving
from mastermind.solvers.protocol import Question, pegs_of

_LOOK_AHEAD_SECONDS = 1.0


def score_written(secret: Written, guess: Written, settings: Settings) -> Score:
    """Any symbols will do, unless `settings` names the colours."""
    one, other = (
        code if settings.pegs == 1 else spell_out(code, settings.colors) for code in (secret, guess)
    )
    pegs = settings.pegs or len(one)
    if settings.colors:
        board = settings._replace(pegs=pegs).board()
        return board.score(read_legal_code(secret, board), read_code(guess, board))
    if not len(one) == len(other) == pegs:
        wanted = f"; both need {pegs}" if settings.pegs else ""
        secret_pegs, guess_pegs = (f"{quoted(','.join(code))} has {len(code)}" for code in (one, other))
        raise InputError(f"the codes differ in their pegs: {secret_pegs} and {guess_pegs}{wanted}")
    if pegs > limits.PEGS:
        raise InputError(f"a code has at most {limits.PEGS} pegs")
    one, other = tuple(map(fold, one)), tuple(map(fold, other))
    if settings.repeats is False and len(set(one)) < pegs:
        raise InputError("the secret repeats a colour, which --no-repeats does not allow")
    return RULES[settings.validated().scoring or "standard"].score(one, other)


class Listing:
    """Iterates over at most `limit` codes. After that, `more` says whether others fit: None if unknown."""

    def __init__(self, board: Board, turns: Sequence[Turn], limit: int | None, solving: Solving) -> None:
        self.found = 0
        self.more: bool | None = None
        self._engine, self._question, self._limit = solving.counter(board), Question(turns), limit
        self._deadline = solving.deadline()

    def __iter__(self) -> Iterator[Code]:
        engine, deadline = self._engine, self._deadline
        if self._limit == 1 and engine.board.size > SMALL_BOARD:
            yield from self._one()
            return
        with closing(engine.codes(self._question, deadline)) as codes:
            for code in islice(codes, self._limit):
                self.found += 1
                yield code
            with suppress(OutOfTime):
                self.more = next(codes, None) is not None

    def _one(self) -> Iterator[Code]:
        """Proving that there is no second code can take far longer than finding the first."""
        code = self._engine.find(self._question, self._deadline)
        self.found, self.more = int(bool(code)), None if code else False
        if code:
            yield code
            with suppress(OutOfTime):
                rival = self._question._replace(never=[pegs_of(code)])
                self.more = bool(self._engine.find(rival, self._deadline.within(_LOOK_AHEAD_SECONDS)))
