"""The strategies by name. A new one is one more entry in STRATEGIES, or in RANKINGS if it ranks splits."""

from dataclasses import dataclass

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Board, Code
from mastermind.solvers.protocol import Fact, Peg, Question
from mastermind.strategies.best import best
from mastermind.strategies.partition import to_code
from mastermind.strategies.position import NO_CODE, Position, Strategy
from mastermind.strategies.probing import probe
from mastermind.strategies.ranked import ranked_guess
from mastermind.strategies.rankings import RANKINGS, Ranking
from mastermind.strategies.trees import Tree, follow


@dataclass(frozen=True)
class Ranked:
    ranking: Ranking

    def __call__(self, position: Position) -> Code:
        return ranked_guess(self.ranking, position)


@dataclass(frozen=True, eq=False)
class Following:
    """Plays a tree. Off it, which only a corrected score can bring about, `best` takes over."""

    tree: Tree

    def __call__(self, position: Position) -> Code:
        node = follow(self.tree.root, position.turns)
        return tuple(node["guess"]) if node else best(position)


def first(position: Position) -> Code:
    """The lowest consistent code."""
    board = position.board
    if board.size <= limits.LISTED:
        return to_code(board, position.remaining()[0])
    engine, deadline = position.solving.prover(board), position.solving.deadline()
    facts: list[Fact] = list(position.turns)
    code = engine.find(Question(facts), deadline)
    if not code:
        raise InputError(NO_CODE)
    for place in range(board.pegs):
        while True:  # asks for a lower colour here, until there is none
            too_high = [[Peg(place, color)] for color in board.colors[board.colors.index(code[place]) :]]
            if not (lower := engine.find(Question(facts, too_high), deadline)):
                break
            code = lower
        facts.append(Peg(place, code[place]))
    return code


def random(position: Position) -> Code:
    """Any consistent code; a probe where none can be found in time."""
    if len(codes := position.remaining()):
        return to_code(position.board, codes[position.rng.randrange(len(codes))])
    return position.witness.code or probe(position)


STRATEGIES: dict[str, Strategy] = {
    "best": best,
    "first": first,
    "random": random,
    **{name: Ranked(ranking) for name, ranking in RANKINGS.items()},
}


def strategy_named(name: str, board: Board) -> Strategy:
    if name not in STRATEGIES:
        raise InputError(f"there is no strategy {quoted(name)}: choose from {', '.join(STRATEGIES)}")
    if name in RANKINGS and board.size > limits.LISTED:
        raise InputError(
            f"{name} ranks every guess against every code, on boards of {limits.LISTED:,} codes at most; "
            f"this one has {board.size:.3g}: use --strategy best, and to evaluate it, --sample N"
        )
    return STRATEGIES[name]
