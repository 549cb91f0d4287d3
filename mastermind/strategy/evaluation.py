"""Playing a strategy against every secret, or against a sample of them."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from mastermind import limits
from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime
from mastermind.game import Board, Code, Score, Turn
from mastermind.model.arrays import all_codes, possible_keys
from mastermind.model.choice import Solver, is_listed
from mastermind.strategy.adversary import against_every_liar
from mastermind.strategy.catalog import STRATEGIES, Following, Greedy
from mastermind.strategy.greedy import KERNEL_PEGS
from mastermind.strategy.growing import Grower, Mover, code_list, legal_guess, plain_mover
from mastermind.strategy.lying import harmful_score
from mastermind.strategy.memory import GAMES_AGAIN, Memory, Said
from mastermind.strategy.position import Position, Strategy
from mastermind.strategy.steadiness import WatchedForDraws, WatchedForState
from mastermind.strategy.trees import Node, Tree, branch, follow, total_of
from mastermind.strategy.workers import LOADING_KERNELS, Progress, Workers, no_progress

_KERNEL_PAYS = 2500  # codes; on fewer, NumPy is done before Numba has started
_LIARS_GAMES = 200_000  # codes, times the ways to answer a guess wrongly
_TRIAL_GAMES = 3
SLOW_TREE = 2**17  # codes, for strategies that think in Python at every position


@dataclass(frozen=True, repr=False)
class Evaluation:
    """How a strategy fared. `histogram[n]` secrets took n guesses.

    If `sampled`, the figures are estimates: the secrets were drawn by chance, or the strategy's guesses were.
    `tree` is None in the first case, and in the second it is one of the trees that the strategy may grow.
    """

    board: Board
    histogram: dict[int, int]
    sampled: bool = False
    slowest_move: float = 0.0
    tree: Tree | None = None
    plays_by_chance: bool = False  # every secret was played, each with its own draws

    def __repr__(self) -> str:
        error = f", standard_error={self.standard_error:.4f}" if self.standard_error is not None else ""
        figures = f"total={self.total}, average={self.average:.4f}{error}, worst={self.worst}"
        return f"Evaluation({figures}, secrets={self.secrets}, sampled={self.sampled})"

    @staticmethod
    def of(tree: Tree, slowest_move: float = 0.0) -> "Evaluation":
        return Evaluation(tree.board, dict(sorted(tree.histogram.items())), False, slowest_move, tree)

    @property
    def secrets(self) -> int:
        return sum(self.histogram.values())

    @property
    def total(self) -> int:
        return total_of(Counter(self.histogram))

    @property
    def average(self) -> float:
        return self.total / self.secrets

    @property
    def worst(self) -> int:
        return max(self.histogram)

    @property
    def standard_error(self) -> float | None:
        """Of the average, for a sample of two games or more."""
        if not self.sampled or self.secrets < 2:
            return None
        squares = sum(count * (guesses - self.average) ** 2 for guesses, count in self.histogram.items())
        return math.sqrt(squares / (self.secrets - 1) / self.secrets)


def require_whole_tree(strategy: Strategy, board: Board) -> None:
    board.lies.require_open()
    if board.lies.most and board.size * len(possible_keys(board)) ** board.lies.most > _LIARS_GAMES:
        raise InputError(
            "there are too many ways to lie to play them all: use --sample N, such as --sample 100"
        )
    quick = strategy is STRATEGIES["first"] or isinstance(strategy, Following) or _has_kernel(strategy, board)
    if board.size > (most := limits.LISTED if quick else SLOW_TREE):
        raise InputError(
            f"this strategy can play every secret of {most:,} codes at most, and the board has "
            f"{board.size:.3g}: use --sample N, such as --sample 100"
        )


def evaluate_all(
    strategy: Strategy,
    board: Board,
    rng: Random,
    jobs: int = 1,
    progress: Progress = no_progress,
    deadline: Deadline | None = None,
) -> Evaluation:
    """Plays every secret. A tree's secrets share their draws, so a strategy that draws plays each anew."""
    require_whole_tree(strategy, board)
    is_built_in = _is_built_in(strategy)
    watched = WatchedForDraws(strategy)
    player = strategy if is_built_in else watched
    if board.lies.most:
        whole = Evaluation(board, against_every_liar(player, board, rng, is_built_in, deadline))
    else:
        whole = _whole_tree(player, board, rng, jobs, progress, deadline)
    if is_built_in:
        draws = strategy is STRATEGIES["random"]
    else:
        draws = watched.has_drawn or bool(whole.tree and _leaves_its_tree(strategy, whole.tree, rng))
    if not draws:
        return whole
    games = _played(
        strategy, board, code_list(board), rng.getrandbits(64), Solver(), jobs, progress, deadline
    )
    return replace(games, tree=whole.tree, plays_by_chance=True)


def _leaves_its_tree(strategy: Strategy, tree: Tree, rng: Random) -> bool:
    """Whether a few more games go otherwise than in the tree, which shows a source of chance of its own."""
    board = tree.board
    for _ in range(_TRIAL_GAMES):
        secret, position = board.random_code(rng), Position(board, (), rng)
        while node := follow(tree.root, position.turns):
            if (guess := legal_guess(strategy(position), board)) != tuple(node["guess"]):
                return True
            position = Position(board, (*position.turns, Turn(guess, board.score(secret, guess))), rng)
    return False


def _whole_tree(
    strategy: Strategy, board: Board, rng: Random, jobs: int, progress: Progress, deadline: Deadline | None
) -> Evaluation:
    workers, slowest = Workers(jobs), [0.0]
    growers: list[Grower] = []
    obvious = 2 if isinstance(strategy, Greedy) else int(strategy in STRATEGIES.values())

    def new_grower(seed: int) -> Grower:
        move = _mover(strategy, board, Random(seed), workers)

        def timed(secrets: list[int], turns: tuple[Turn, ...]) -> tuple[Code, Sequence[Score]]:
            start = time.perf_counter()
            result = move(secrets, turns)
            slowest[0] = max(slowest[0], time.perf_counter() - start)
            if len(turns) <= 3:
                progress("secrets found", sum(sum(list(g.histogram.values())) for g in growers), board.size)
            return result

        growers.append(grower := Grower(board, timed, obvious))
        return grower

    def build() -> Node:
        if _has_kernel(strategy, board):
            progress(LOADING_KERNELS, 0, 0)
        first_grower = new_grower(rng.getrandbits(64))
        progress("secrets found", 0, board.size)
        root, parts = first_grower.step(list(range(board.size)), ())
        guess = tuple(root["guess"])
        tasks = [(part, Turn(guess, score), rng.getrandbits(64)) for score, part in parts]
        nodes = workers.each(lambda task: new_grower(task[2]).grow(task[0], (task[1],)), tasks)
        for (score, _), node in zip(parts, nodes):
            root["next"][branch(score)] = node
        return root

    root = workers.run(build, deadline)
    return Evaluation.of(Tree(board, root, sum((g.histogram for g in growers), Counter())), slowest[0])


def _has_kernel(strategy: Strategy, board: Board) -> bool:
    return isinstance(strategy, Greedy) and board.pegs <= KERNEL_PEGS and board.size > _KERNEL_PAYS


def _mover(strategy: Strategy, board: Board, rng: Random, workers: Workers) -> Mover:
    if isinstance(strategy, Greedy) and _has_kernel(strategy, board):
        from mastermind.strategy.compiled import GreedyMover

        mover = GreedyMover(board, workers, strategy.ranking)
        mover([0], ())  # loads the kernels now, so that no move is charged for it
        return mover

    def guess_for(secrets: list[int], turns: tuple[Turn, ...]) -> Code:
        workers.check()
        return legal_guess(strategy(Position(board, turns, rng, known=all_codes(board)[secrets])), board)

    return plain_mover(board, guess_for)


def evaluate_sample(
    strategy: Strategy,
    board: Board,
    games: int,
    rng: Random,
    solver: Solver,
    jobs: int = 1,
    progress: Progress = no_progress,
    deadline: Deadline | None = None,
) -> Evaluation:
    """Plays so many random secrets."""
    board.lies.require_open()
    seed = rng.getrandbits(64)

    def play(player: Strategy, first_game: int = 0) -> Evaluation:
        secrets = [None] * (games - first_game)
        return _played(player, board, secrets, seed + first_game, solver, jobs, progress, deadline)

    if _is_built_in(strategy):
        return play(strategy)
    watched, memory = WatchedForState(strategy), Memory[Code](may_reuse=True)

    def remembering(position: Position) -> Code:
        return memory.answer(
            position.turns,
            lambda: Said(legal_guess(watched(position), board), watched.has_drawn, watched.keeps_state),
        )

    try:
        result = play(remembering)
        if memory.unconfirmed:
            memory.may_reuse = False
            play(remembering, first_game=max(games - GAMES_AGAIN, 0))
    except Exception as error:  # it is unsteady, or has missed a call that it relies on
        if isinstance(error, OutOfTime) or not memory.unconfirmed:
            raise
        return play(strategy)
    return result


def _is_built_in(strategy: Strategy) -> bool:
    return strategy in STRATEGIES.values() or isinstance(strategy, Following)


def _played(
    strategy: Strategy,
    board: Board,
    secrets: Sequence[Code | None],
    seed: int,
    solver: Solver,
    jobs: int,
    progress: Progress,
    deadline: Deadline | None,
) -> Evaluation:
    """One game for each secret, or for None a random one. It goes on until it is won, whatever the limit."""
    workers, slowest, finished = Workers(jobs), [0.0], []
    early: dict[tuple[Turn, ...], Code] = {}  # a ranking's first moves are slow, and always the same

    def play(number: int) -> int:
        game_rng = Random(seed + number)
        secret = secrets[number] or board.random_code(game_rng)
        position = Position(board, (), game_rng, solver)
        while not (position.turns and position.turns[-1].wins):
            workers.check()
            if len(position.turns) >= limits.TURNS:
                raise InputError(f"this strategy has not found a secret after {limits.TURNS} guesses")
            start = time.perf_counter()
            guess = early.get(position.turns) or legal_guess(strategy(position), board)
            if isinstance(strategy, Greedy) and len(position.turns) < 3:
                early[position.turns] = guess
            position = position.after(Turn(guess, harmful_score(position, secret, guess)))
            slowest[0] = max(slowest[0], time.perf_counter() - start)
        finished.append(number)
        progress("games played", len(finished), len(secrets))
        return len(position.turns)

    if not is_listed(board):
        solver.choose(board, "decide")  # loads the solver now, so that no move is charged for it
    lengths = Counter(workers.run(lambda: workers.each(play, range(len(secrets))), deadline))
    return Evaluation(board, dict(sorted(lengths.items())), True, slowest[0])
