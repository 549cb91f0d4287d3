"""What a game's words show, in any language: a win or a loss is told in words that other replies lack."""

import re
from collections.abc import Iterable, Iterator, Sequence

from mastermind.game import Board
from mastermind.grading.games.runs import GameRun
from mastermind.grading.games.terminal import Reply

Words = frozenset[str]

_EARLIEST_END = 4  # turns; new words before that are only a game that is getting started


def words_in(lines: Iterable[str], pegs: Iterable[str]) -> Words:
    """The words of some lines, in small letters; without those made only of `pegs`, as an echo or key pegs
    are.
    """
    of_pegs = re.compile(f"(?:{'|'.join(re.escape(peg.lower()) for peg in pegs)})+")
    words = re.findall(r"[^\W\d_]+", " ".join(lines).lower())
    return frozenset(word for word in words if not of_pegs.fullmatch(word))


def question_of(screen: Reply, typed: Iterable[str] = ()) -> Words:
    """The words of a screen's last line, but for an echo of what was typed."""
    return words_in([screen.prompt], typed)


def turns_of_new_words(runs: Sequence[GameRun], board: Board, with_prompts: bool) -> Iterator[int]:
    """The turns at which every run's reply has a word that no earlier reply had, as at `You lose` or a
    warning.

    A prompt, which may count the turns in words, is looked at only `with_prompts`.
    """
    earlier = set[str]()
    for turn in range(1, max(len(each.exchanges) for each in runs) + 1):
        replies = [each.exchanges[turn - 1].reply for each in runs if len(each.exchanges) >= turn]
        words = [
            words_in(reply.lines if with_prompts or reply.is_last else reply.lines[:-1], board.colors)
            for reply in replies
        ]
        if turn >= _EARLIEST_END and len(words) > 1 and frozenset.intersection(*words) - earlier:
            yield turn
        earlier |= words_in((line for reply in replies for line in reply.lines), board.colors)
