"""Which known bug explains a program's wrong scores: one rule for logs, scorers and whole games."""

from dataclasses import dataclass, field
from itertools import chain

from mastermind.game import Code
from mastermind.game.board import every_code
from mastermind.model.problem import Problem
from mastermind.reasoning.bugs import BUGS, Scorer

_MOST_CODES = 100_000  # that are tried, for a game whose secret is not known
# If any of these fits, only these are reported, since a few scores may also fit rarer bugs by chance.
_COMMONEST = ("per-slot", "total", "swapped", "every-pair", "distinct-colors", "single-pass")
# Bits of evidence. A slip of the pen gives what some one bug would about once in 8 times, and a game without
# its secret then fits that bug about once in 4. With 13 bugs to fit, 9 bits leave chance 1 time in 40.
_WRONG_SCORE, _CLASH, _CONVINCING = 3, 2, 9

Candidate = tuple[str, int]  # a bug's name, and the place of one of its scorers


def _every_candidate() -> set[Candidate]:
    return {(name, place) for name, bug in BUGS.items() for place in range(len(bug.scorers))}


@dataclass
class Diagnosis:
    """Of one program, over all its games. Two merge, so that batches can be judged apart."""

    candidates: set[Candidate] = field(default_factory=_every_candidate)  # those that give every score so far
    evidence: dict[object, int] = field(default_factory=dict)  # bits, by the wrong score that gives them

    def narrow(self, game: Problem, secret: Code | None, hint: Code | None = None) -> None:
        """Keeps the candidates that are shown to give every score of a game.

        `hint` is a code to try first.
        """
        board, conditions = game.board, game.without_turns()

        def gives_the_scores(scorer: Scorer, code: Code) -> bool:
            is_scored = all(given.admits(scorer(code, guess)) for guess, given in game.turns)
            return is_scored and conditions.admits(code)

        def fits(scorer: Scorer) -> bool:
            others = every_code(board) if not secret and board.size <= _MOST_CODES else []
            codes = [secret] if secret else chain([hint] if hint else [], others)
            return any(gives_the_scores(scorer, code) for code in codes)

        if board.scoring != "standard" or board.lies.most:
            self.candidates = set()
        self.candidates = {
            (name, place) for name, place in self.candidates if fits(BUGS[name].scorers[place])
        }

    def weigh(self, game: Problem, secret: Code | None) -> None:
        """Adds the evidence of a game that was scored wrongly."""
        wrong_scores: dict[object, int] = {
            (secret, turn): _WRONG_SCORE
            for turn in game.turns
            if secret and not turn.score.admits(game.board.score(secret, turn.guess))
        }
        self._add(wrong_scores or {game.turns: _CLASH})

    def merge(self, other: "Diagnosis") -> None:
        self.candidates &= other.candidates
        self._add(other.evidence)

    def _add(self, evidence: dict[object, int]) -> None:
        if len(self.evidence) < _CONVINCING:
            self.evidence |= evidence

    @property
    def fitting_bugs(self) -> list[str]:
        """Those that give every score. There are none where no score is wrong."""
        names = {name for name, _ in self.candidates} if self.evidence else set()
        fitting = [name for name in BUGS if name in names]
        return [name for name in fitting if name in _COMMONEST] or fitting

    @property
    def likely_bug(self) -> str | None:
        """The only one that fits, if slips of the pen would rarely look the same."""
        bugs = self.fitting_bugs
        return bugs[0] if len(bugs) == 1 and sum(self.evidence.values()) >= _CONVINCING else None
