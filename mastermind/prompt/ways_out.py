"""What a player is offered at a contradiction."""

from mastermind import limits
from mastermind.game import Board, Code, Lies, Settings
from mastermind.model.problem import Problem
from mastermind.prompt.actions import Action, Adopt, Correct, Fix, Restart, Undo
from mastermind.prompt.edits import corrected
from mastermind.reasoning.hindsight import wrong_scores
from mastermind.reasoning.other_rules import Variant
from mastermind.reasoning.repairs import Repair
from mastermind.reports.contradiction import Contradiction

_MOST_OFFERS = 9  # one key each
_LIKELIEST = 3  # repairs


def play_on(board: Board, found: Contradiction) -> Action | None:
    if not found.turns or board.lies.least or board.lies.most == limits.LIES:
        return None
    return Adopt(Variant(Settings(lies=Lies(0, board.lies.most + 1))))


def likely_offers(
    problem: Problem, found: Contradiction, is_brief: bool, shown: tuple[Action, ...]
) -> tuple[Action, ...]:
    """Those that were `shown` already keep their keys."""

    def distance(repair: Repair) -> int:
        pairs = zip(problem.turns[repair.turn - 1].score, repair.score)
        return sum(abs(old - new) for old, new in pairs if old is not None and new is not None)

    # The likeliest slips come first: small ones, in the latest score.
    fixes = [
        Fix(*repair) for repair in sorted(found.repairs, key=lambda repair: (distance(repair), -repair.turn))
    ]
    # A colour with a made-up name is nothing to play on with.
    rules = [Adopt(v) for v in found.variants if "other" not in (v.settings.colors or ())[-1:]][:2]
    others = [*rules[:1], Undo()] if is_brief else [*rules, Undo(), Restart()]
    likeliest = fixes[: _LIKELIEST if is_brief else _MOST_OFFERS - len(others)]
    return tuple(dict.fromkeys([*shown, *likeliest, *others]))[:_MOST_OFFERS]


def offers_for(problem: Problem, secret: Code) -> tuple[Action, ...]:
    """Once the secret is known, the one repair is the true scores."""
    fixes = tuple(Fix(turn, actual) for turn, _, actual in wrong_scores(problem, secret))
    mends = corrected(problem, fixes).admits(secret)
    return (*([Correct(fixes)] if mends else []), Undo(), Restart())
