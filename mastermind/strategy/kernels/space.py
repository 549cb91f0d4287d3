"""A board laid out for the kernels. A code is its index in ascending order; 64 guesses make a block.

The key of a score is a sum over the secret's pegs. What a peg adds depends on its position, its colour and
how many of that colour came before, so for each such triple a *plane* holds what it adds for every guess.
"""

from functools import lru_cache
from itertools import combinations, permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.game import Board
from mastermind.model.arrays import Codes, all_codes, credit_table, earlier_copies, possible_keys
from mastermind.strategy.kernels.simd import WIDTH

Array = NDArray[Any]

UNROLLED = 4  # planes that every secret has; a board of fewer pegs adds an empty one
BYTE = 255  # the most secrets that a lane can count
NO_KEY = 255


class Space(NamedTuple):
    planes: Array  # [block, plane, lane], flat
    block_bytes: int
    offsets: Array  # [secret, peg]: where its planes start within a block
    codes: Array  # [code, position]
    color_sets: Array  # [code]: a bit for each colour in it
    # [a, b, block]: a mask of the guesses that use colour b with no a before it. If a == b, all that use b.
    too_early: Array
    keys: Array  # padded to a multiple of four
    win: int  # the index of the winning key
    repeats: bool
    is_symmetric: bool  # false for a list of codes, which no renaming or reordering is known to keep
    reorderings: Array  # [n, position]: the permutations of the pegs to try as symmetries


class Scratch(NamedTuple):
    """One thread's working memory."""

    stop: Array
    played: Array  # [level]: the guesses so far
    live: Array  # [block]: a bit for each guess worth scoring
    rows: Array  # [secret, lane]: keys
    counts: Array  # [key, lane], as bytes
    sizes: Array  # [key, lane], as whole numbers
    symmetries: Array  # [level, n]: a reordering's number, then its map of colours
    image: Array  # [colour]: its new name under the symmetry being tried


@lru_cache(maxsize=1)
def space_of(board: Board) -> Space:
    codes = all_codes(board)
    pegs, colors, blocks = board.pegs, len(board.colors), -(-len(codes) // WIDTH)
    guesses = np.zeros((pegs, blocks * WIDTH), np.uint8)
    guesses[:, : len(codes)] = codes.T
    triples = (np.arange(pegs) * colors + codes) * pegs + earlier_copies(codes)
    used = np.flatnonzero(np.bincount(triples.ravel("K")))
    gains = np.diff(credit_table(board)).T
    guessed = [(guesses == color).sum(0, dtype=np.uint8) for color in range(colors)]
    earned = lru_cache(lambda color, copies: gains[copies].take(guessed[color]))
    planes = _aligned(blocks * (len(used) + 1) * WIDTH).reshape(blocks, -1, WIDTH)
    for plane, triple in enumerate(used.tolist(), 1):
        position, color, copies = triple // pegs // colors, triple // pegs % colors, triple % pegs
        exact = (guesses[position] == color).view(np.uint8) * np.uint8(pegs + 1)
        planes[:, plane] = (exact + earned(color, copies)).reshape(blocks, WIDTH)
    starts = np.zeros(used[-1] + 1, np.int32)
    starts[used] = np.arange(1, len(used) + 1) * WIDTH
    offsets = np.zeros((len(codes), max(pegs, UNROLLED)), np.int32)
    offsets[:, :pegs] = starts[triples]
    keys = possible_keys(board)
    return Space(
        planes=planes.ravel(),
        block_bytes=planes[0].size,
        offsets=offsets,
        codes=np.array(codes, order="C"),
        color_sets=np.bitwise_or.reduce(1 << codes.T.astype(np.int64)),
        too_early=_too_early(guesses, colors),
        keys=np.array(keys + [NO_KEY] * (-len(keys) % 4), np.uint8),
        win=len(keys) - 1,
        repeats=board.repeats,
        is_symmetric=not board.has_code_list,
        reorderings=_reorderings(pegs)[: 0 if board.has_code_list else None],
    )


def scratch_for(space: Space, levels: int, stop: Array) -> Scratch:
    colors, _, blocks = space.too_early.shape
    return Scratch(
        stop=stop,
        played=np.zeros(levels, np.int64),
        live=np.zeros(blocks, np.int64),
        rows=_aligned(BYTE * WIDTH),
        counts=_aligned(len(space.keys) * WIDTH),
        sizes=np.zeros(len(space.keys) * WIDTH, np.uint32),
        symmetries=np.empty((levels, len(space.reorderings), 1 + colors), np.int16),
        image=np.empty(colors, np.int16),
    )


def _aligned(size: int) -> Array:
    """Zero bytes that start on a cache line, so that no vector straddles two."""
    spare = np.zeros(size + WIDTH, np.uint8)
    start = -spare.ctypes.data % WIDTH
    return spare[start : start + size]


def _too_early(guesses: Codes, colors: int) -> Array:
    holds = guesses[:, None] == np.arange(colors, dtype=np.uint8)[:, None]
    at = np.packbits(holds, axis=-1, bitorder="little").view(np.int64)  # [position, colour, block]
    seen = np.zeros_like(at[0])
    early = np.zeros((colors, *seen.shape), np.int64)
    for here in at:
        early |= here[None] & ~seen[:, None]
        seen |= here
    return early


def _reorderings(pegs: int) -> Array:
    """Every permutation but the identity. Above six pegs only swaps: any subset of symmetries is sound."""
    if pegs <= 6:
        return np.array(list(permutations(range(pegs)))[1:], np.uint8).reshape(-1, pegs)
    swaps = ({a: b, b: a} for a, b in combinations(range(pegs), 2))
    return np.array([[swap.get(position, position) for position in range(pegs)] for swap in swaps], np.uint8)
