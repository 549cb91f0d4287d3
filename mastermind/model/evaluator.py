"""Evaluating a constraint on many codes at once.

Each operation works in the narrowest integers that its bounds allow, since those are the quickest. Beyond 64
bits it takes Python's own, so nothing ever overflows.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial, reduce
from itertools import chain, combinations
from operator import add, and_, or_
from typing import Any, NamedTuple

import numpy as np

from mastermind.deadline import Deadline
from mastermind.game import Board, Turn
from mastermind.model.arrays import Codes, all_codes
from mastermind.model.blocks import Block, Truths, Values, blocks_of
from mastermind.model.bounds import Bounds, bounds_of_operation
from mastermind.model.codesets import CodeSet
from mastermind.model.constraints import Constraint, Expression, Op, Peg, meaning_of, number_of

_INTEGERS = (np.int8, np.int16, np.int32, np.int64)


def _as_numbers(values: Values) -> Values:
    """Truths as 0 and 1, since NumPy broadcasts its own Booleans thirty times as slowly."""
    return values.view(np.int8) if values.dtype == bool else values


def _folded(operation: Callable[[Values, Values], Values], terms: Iterable[Values]) -> Values:
    """Takes the terms as they come, so that few are in memory.

    Those of one shape are combined first, so that few operations take the whole block.
    """
    by_shape: dict[tuple[int, ...], Values] = {}
    for term in terms:
        by_shape[term.shape] = operation(by_shape[term.shape], term) if term.shape in by_shape else term
    return reduce(operation, sorted(by_shape.values(), key=np.size))


def _at_least(arguments: Iterator[Values]) -> Values:
    needed = next(arguments)
    return _folded(add, arguments) >= needed


def _different(values: Iterator[Values]) -> Values:
    differences = (_as_numbers(one != other) for one, other in combinations(values, 2))
    return _folded(and_, chain([np.ones((1, 1), np.int8)], differences))


Meaning = Callable[[Iterator[Values]], Any]

# Most other meanings are plain arithmetic, which serves arrays as it does numbers.
_ON_ARRAYS: dict[str, Meaning] = {
    "+": partial(_folded, add),
    "min": partial(_folded, np.minimum),
    "max": partial(_folded, np.maximum),
    "all": partial(_folded, and_),
    "any": partial(_folded, or_),
    "not": lambda truths: next(truths) ^ 1,
    "at least": _at_least,
    "different": _different,
}


class _Compiled(NamedTuple):
    on: Callable[[Block], Values]
    bounds: Bounds


class Evaluator:
    """A constraint that is ready to be tested on any number of blocks, until a deadline."""

    def __init__(self, board: Board, constraint: Constraint, deadline: Deadline) -> None:
        self._board, self._deadline = board, deadline
        self._numbers = [number_of(color) for color in board.colors]
        self._shared: dict[Expression, _Compiled] = {}
        self._root = self._compiled(constraint)

    def on_block(self, block: Block) -> Truths:
        """[head, tail]: whether that code satisfies the constraint."""
        return np.broadcast_to(self._root.on(block).astype(bool, copy=False), block.shape)

    def on_codes(self, codes: Codes) -> Truths:
        blocks = blocks_of(self._board, np.ascontiguousarray(codes.T))
        return np.concatenate([np.zeros(0, bool), *(self.on_block(block)[0] for block in blocks)])

    def on_board(self) -> CodeSet:
        truths = self.on_codes(all_codes(self._board))
        return int.from_bytes(np.packbits(truths).tobytes()) >> (-len(truths) % 8)

    def _compiled(self, expression: Expression) -> _Compiled:
        if not _is_simple(expression):
            return self._compiled_anew(expression)
        if expression not in self._shared:
            on, span = self._compiled_anew(expression)
            self._shared[expression] = _Compiled(lru_cache(maxsize=1)(on), span)
        return self._shared[expression]

    def _compiled_anew(self, expression: Expression) -> _Compiled:
        match expression:
            case Op():
                return self._operation(expression)
            case Turn():
                return _Compiled(lambda block: _as_numbers(block.fits(expression)), (0, 1))
            case Peg(position):
                return self._peg(position)
        constant: Values = np.full((1, 1), expression, _integers_for((expression, expression)))
        return _Compiled(lambda _: constant, (expression, expression))

    def _peg(self, position: int) -> _Compiled:
        span = min(self._numbers), max(self._numbers)
        numbers: Values = np.array(self._numbers, _integers_for(span))
        if (np.diff(numbers) == 1).all():  # adding is much quicker than looking up
            return _Compiled(lambda block: block.peg(position).view(np.int8) + numbers[:1], span)
        return _Compiled(lambda block: numbers.take(block.peg(position)), span)

    def _operation(self, op: Op) -> _Compiled:
        self._deadline.check()
        arguments = [self._compiled(argument) for argument in op.args]
        spans = [argument.bounds for argument in arguments]
        result = bounds_of_operation(op, spans)
        kind, meaning = _kind_and_meaning(op, spans, result)

        deadline = self._deadline  # to hold `self` would be a cycle, which keeps its arrays from being freed

        def on(block: Block) -> Values:
            deadline.check()
            values: Iterator[Values] = (argument.on(block).astype(kind, copy=False) for argument in arguments)
            return _as_numbers(np.asarray(meaning(values)))

        return _Compiled(on, result)


def _is_simple(expression: Expression) -> bool:
    """Whether it is a peg, or compares one. There are few such, and they recur, so their values are kept."""
    match expression:
        case Peg() | Op("=", (Peg(), Peg() | int())):
            return True
        case Op("not", (truth,)):
            return _is_simple(truth)
    return False


def _kind_and_meaning(op: Op, spans: list[Bounds], result: Bounds) -> tuple[type, Meaning]:
    """The type that an operation's arguments are brought to, and the function to apply to them."""
    count_of_truths = (0, len(spans) if op.name == "at least" else 0)
    kind = _integers_for(result, count_of_truths, *spans)
    if op.name in _ON_ARRAYS:
        return kind, _ON_ARRAYS[op.name]
    function: Callable[..., Any]
    if kind is object:
        function = np.vectorize(meaning_of(op), otypes=[object])
    elif op.name == "table":
        function = _lookup(op, spans)
    else:
        function = _power if op.name == "^" else meaning_of(op)
    return kind, lambda values: function(*values)


def _power(base: Values, exponent: Values) -> Values:
    return np.asarray(base ** np.maximum(exponent, 0))


def _integers_for(*spans: Bounds) -> type:
    magnitude = max(max(-low, high) for low, high in spans)
    return next((kind for kind in _INTEGERS if magnitude <= np.iinfo(kind).max), object)


def _lookup(table: Op, spans: list[Bounds]) -> Callable[..., Truths]:
    """Tests for a row of a table, one column at a time.

    The rows' beginnings are numbered, and each column leads from one beginning to a longer one, or to none.
    """
    rows = [row for row in table.rows if all(low <= v <= high for v, (low, high) in zip(row, spans))]
    beginnings, steps = np.ones(len(rows), np.intp), []  # 0 is the beginning of no row
    for column in np.array(rows, np.int64).reshape(-1, len(spans)).T:
        values, places = np.unique(column, return_inverse=True)
        longer, beginnings = np.unique(beginnings * len(values) + places, return_inverse=True)
        beginnings += 1
        steps.append((values, longer))

    def is_row(*columns: Values) -> Truths:
        beginning = np.ones((1, 1), np.intp)
        for (values, longer), column in zip(steps, columns):
            place = _number_in(values, column)
            beginning = _number_in(longer, beginning * len(values) + place - 1) * (place > 0)
        return beginning > 0

    return is_row if rows else lambda *_: np.asarray(False)


def _number_in(ascending: Values, values: Values) -> Values:
    """The place of each value, counted from 1; or 0 if it is not there."""
    places = np.searchsorted(ascending, values)
    return np.asarray((places + 1) * (ascending.take(places, mode="clip") == values))
