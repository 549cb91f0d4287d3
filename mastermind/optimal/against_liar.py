"""Searching for a way to beat any liar within so many guesses.

The first of `wary_guesses`, whose worst answer leaves the least, is nearly always good enough. So others are
tried only where it fails. The result is a book of just those exceptions.
"""

import json
from collections.abc import Iterator

import numpy as np

from mastermind.deadline import Deadline
from mastermind.errors import InputError
from mastermind.files import OutputFile
from mastermind.game import Board
from mastermind.model.arrays import Codes, Numbers, all_codes, possible_keys
from mastermind.strategy.lying import position_name, wary_guesses
from mastermind.strategy.partition import score_keys
from mastermind.strategy.treefiles import packed

MOST_CODES = 1900  # up to here the wary guess ranks every guess, and so never varies

State = tuple[Codes, Numbers]  # the codes left, and the lies that each has to spare


class LiarSearch:
    """`width` guesses are tried in each position, so a failure proves nothing."""

    def __init__(self, board: Board, width: int, deadline: Deadline) -> None:
        if board.size > MOST_CODES:
            raise InputError(f"with wrong scores, optimize takes boards of at most {MOST_CODES:,} codes")
        self._board, self._width, self._deadline = board, width, deadline
        self._start = all_codes(board), np.full(board.size, board.lies.most)
        # For each won position: the guesses allowed, the guess to play, and whether it was ranked first.
        self._won: dict[str, tuple[int, Codes, bool]] = {}
        self._failed: dict[str, int] = {}  # for each position, the most guesses that were not enough
        self._ranked: dict[str, Codes] = {}

    def wins_within(self, guesses: int) -> bool:
        return self._wins(self._start, guesses)

    def _wins(self, state: State, guesses: int) -> bool:
        if len(state[0]) == 1 or guesses <= 1:
            return len(state[0]) <= guesses
        name = position_name(*state)
        if name in self._won and self._won[name][0] <= guesses:
            return True
        if self._failed.get(name, 0) >= guesses:
            return False
        self._deadline.check()
        if name not in self._ranked:
            self._ranked[name] = wary_guesses(self._board, *state, np.random.default_rng(0))[
                : self._width
            ].copy()
        for rank, guess in enumerate(self._ranked[name]):
            if all(self._wins(following, guesses - 1) for following in self._after(state, guess)):
                self._won[name] = guesses, guess, rank == 0
                return True
        self._failed[name] = guesses
        return False

    def _after(self, state: State, guess: Codes) -> list[State]:
        """The state after each answer but the win. The hardest come first, since they fail soonest."""
        (secrets, spare), (*answers, win) = state, possible_keys(self._board)
        keys, states = score_keys(self._board, guess[None], secrets)[0], []
        for answer in answers:
            left = spare - (keys != answer)
            if (alive := (left >= 0) & (keys != win)).any():
                states.append((secrets[alive], left[alive]))
        return sorted(states, key=lambda state: (-int(state[1].sum()), -len(state[0])))

    def save_book(self, file: OutputFile) -> None:
        moves = dict(sorted(self._exceptions(self._start, set())))
        data = json.dumps({"mastermind_liar_book": 1, "board": self._board.fields(), "moves": moves}).encode()
        file.write_final(packed(data, file.path))

    def _exceptions(self, state: State, seen: set[str]) -> Iterator[tuple[str, int]]:
        if len(state[0]) == 1 or (name := position_name(*state)) in seen:
            return
        seen.add(name)
        _, guess, is_wary = self._won[name]
        if not is_wary:
            yield name, int((all_codes(self._board) == guess).all(axis=1).argmax())
        for following in self._after(state, guess):
            yield from self._exceptions(following, seen)
