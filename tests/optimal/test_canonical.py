"""Sets with one name must be copies of each other, or the table would give one the other's total."""

from itertools import combinations, permutations, product

import numpy as np
import pytest
from numba import njit

from mastermind import Board
from mastermind.optimal.canonical import canonical_hash, hash_memory
from mastermind.strategy.compiled import KernelMover
from mastermind.strategy.workers import Workers


@pytest.mark.slow
def test_equal_names_mean_copies_and_copies_seldom_have_two_names():
    space, hashing = KernelMover(Board(3, 3), Workers()).space, hash_memory(3, 3)
    named = njit(lambda space, hashing, secrets: canonical_hash(space, hashing, secrets, 0))
    codes = [tuple(code[:3]) for code in space.codes.tolist()]
    moves = [
        [codes.index(tuple(colors[code[peg]] for peg in pegs)) for code in codes]
        for pegs, colors in product(permutations(range(3)), repeat=2)
    ]
    shapes = {}
    for secrets in combinations(range(27), 4):
        shape = min(sorted(move[secret] for secret in secrets) for move in moves)
        assert shapes.setdefault(named(space, hashing, np.array(secrets, np.int32)), shape) == shape
    assert len(shapes) < 2 * len({tuple(shape) for shape in shapes.values()})
