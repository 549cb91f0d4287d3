"""The sweep engine: a set of codes is one big integer, with a bit for every code on the board.

The lowest code is the highest bit. Applying a turn is one AND, and counting is one popcount.
"""

from collections.abc import Generator, Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import chain, permutations, product
from operator import and_, or_

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Board, Code, Score, Turn
from mastermind.solvers.protocol import Count, Deadline, Engine, Fact, Peg, Question, Same

CodeSet = int

_CACHE_BYTES = 16_000_000  # for each of the three caches


class Sweep(Engine):
    def __init__(self, board: Board) -> None:
        if board.size > limits.SWEEP:
            raise InputError(
                f"the sweep lists every code, and takes {limits.SWEEP:,} at most; "
                f"this board has {board.size:.3g}: use --engine cpsat"
            )
        self.board = board
        self._size = board.size
        self._everything = (1 << self._size) - 1
        self._columns = _columns(board)
        room = _CACHE_BYTES // (self._size // 7 + 200)
        self._with_peg = cache(self._find_peg)
        self._holding = cache(self._find_holding)
        self._outcomes = cache(self._find_outcomes)
        self._by_exact = lru_cache(room // (board.pegs + 1))(self._find_by_exact)
        self._by_matches = lru_cache(room // (board.pegs + 1))(self._find_by_matches)
        self._fitting = lru_cache(room)(self._find_fitting)

    def codes(self, question: Question, deadline: Deadline) -> Generator[Code, None, None]:
        bits = f"{self._answers(question, deadline):0{self._size}b}"
        index = -1
        while (index := bits.find("1", index + 1)) >= 0:
            yield self._code(index)

    def find(self, question: Question, deadline: Deadline) -> Code | None:
        return self._lowest(self._answers(question, deadline))

    def count(self, question: Question, deadline: Deadline) -> Count:
        return Count(self._answers(question, deadline).bit_count())

    def narrow(self, turns: Sequence[Turn], deadline: Deadline) -> tuple[list[int | None], Code | None]:
        """The count after each turn, and a code that fits them all."""
        alive = self._everything
        counts: list[int | None] = []
        for turn in turns:
            deadline.check()
            alive &= self._fitting(turn)
            counts.append(alive.bit_count())
        return counts, self._lowest(alive)

    def _answers(self, question: Question, deadline: Deadline) -> CodeSet:
        within = [self._everything] * (question.slack + 1)  # within[k]: the codes that fail k facts at most
        for fact in question.facts:
            deadline.check()
            holds = self._where(fact)
            within = [codes & holds | fewer for codes, fewer in zip(within, [0, *within])]
        answers = within[-1]
        for group in question.never:
            answers ^= reduce(and_, map(self._where, group), answers)
        return answers

    def _where(self, fact: Fact) -> CodeSet:
        match fact:
            case Turn():
                return self._fitting(fact)
            case Peg(position, color):
                return self._with_peg(position, color)
            case Same(first, second):
                both = (self._with_peg(first, c) & self._with_peg(second, c) for c in self.board.colors)
                return reduce(or_, both)

    def _lowest(self, codes: CodeSet) -> Code | None:
        return self._code(self._size - codes.bit_length()) if codes else None

    def _code(self, index: int) -> Code:
        colors = self.board.colors
        return tuple([colors[column[index]] for column in self._columns])

    def _find_peg(self, position: int, color: str) -> CodeSet:
        digits = bytearray(b"0" * 256)
        digits[self.board.colors.index(color)] = ord("1")
        return int(self._columns[position].translate(digits), 2)

    def _find_holding(self, color: str) -> list[CodeSet]:
        """[k]: the codes that hold the colour k times or more."""
        exactly = self._tally((self._with_peg(position, color), 1) for position in range(self.board.pegs))
        return [reduce(or_, exactly[k:]) for k in range(len(exactly))]

    def _find_by_exact(self, guess: Code) -> list[CodeSet]:
        return self._tally((self._with_peg(position, color), 1) for position, color in enumerate(guess))

    def _find_by_matches(self, colors: Code) -> list[CodeSet]:
        return self._tally(
            (self._holding(color)[k], gain) for color, k, gain in self.board.rule.gains(colors)
        )

    def _find_outcomes(self, score: Score) -> list[tuple[int, int]]:
        """The (exact, matches) that this score reports."""
        pairs = product(range(self.board.pegs + 1), range(self.board.pegs + 1))
        return [pair for pair in pairs if score.admits(self.board.rule.report(*pair))]

    def _find_fitting(self, turn: Turn) -> CodeSet:
        by_exact, by_matches = self._by_exact(turn.guess), self._by_matches(tuple(sorted(turn.guess)))
        codes = 0
        for exact, matches in self._outcomes(turn.score):
            codes |= by_exact[exact] & by_matches[matches]
        return codes

    def _tally(self, terms: Iterable[tuple[CodeSet, int]]) -> list[CodeSet]:
        """[total]: the codes for which the weights of the sets that hold them add up to that total."""
        totals = [self._everything] + [0] * self.board.pegs
        for codes, weight in terms:
            for total in reversed(range(len(totals) - weight)):
                if moved := totals[total] & codes:
                    totals[total] ^= moved
                    totals[total + weight] |= moved
        return totals


def _columns(board: Board) -> list[bytes]:
    """[position][index]: the colour that each code has there, with the codes in ascending order."""
    colors, pegs = range(len(board.colors)), board.pegs
    if not board.repeats:
        flat = bytes(chain.from_iterable(permutations(colors, pegs)))
        return [flat[position::pegs] for position in range(pegs)]
    runs = [len(colors) ** (pegs - 1 - position) for position in range(pegs)]
    return [b"".join(bytes([c]) * run for c in colors) * (board.size // run // len(colors)) for run in runs]
