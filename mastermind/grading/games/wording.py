"""What a game's words show, in any language: a win or a loss is told in words that other replies lack."""

import re
from collections.abc import Iterable, Iterator, Sequence

from mastermind.game import Board
from mastermind.grading.games.runs import GameRun
from mastermind.grading.games.terminal import Reply

Words = frozenset[str]

_EARLIEST_END = 4  # turns; new words before that are only a game that is getting started


def words_in(lines: Iterable[str], pegs: Iterable[str]) -> Words:
    """The words of some lines, in lower case.

    A word that consists only of `pegs` is left out, since it is an echo of the guess or a row of key pegs.
    """
    any_peg = "|".join(re.escape(peg.lower()) for peg in pegs)
    of_pegs = re.compile(f"(?:{any_peg})+")
    words = re.findall(r"[^\W\d_]+", " ".join(lines).lower())  # runs of letters, in any alphabet
    return frozenset(word for word in words if not of_pegs.fullmatch(word))


def question_of(screen: Reply, typed: Iterable[str] = ()) -> Words:
    """The words of a screen's last line, but for an echo of what was typed."""
    return words_in([screen.prompt], typed)


def turns_of_new_words(runs: Sequence[GameRun], board: Board, with_prompts: bool) -> Iterator[int]:
    """Yields each turn at which all runs print a word that no earlier reply had, as in `You lose` or a
    warning.

    A reply's last line is normally the next prompt, which may count the turns in words. It is looked at only
    if `with_prompts`, or if the program ended there.
    """
    earlier = set[str]()
    for turn in range(1, max(len(each.exchanges) for each in runs) + 1):
        replies = [each.exchanges[turn - 1].reply for each in runs if len(each.exchanges) >= turn]
        words_by_run = [
            words_in(reply.lines if with_prompts or reply.is_last else reply.lines[:-1], board.colors)
            for reply in replies
        ]
        in_every_run = frozenset.intersection(*words_by_run)
        if turn >= _EARLIEST_END and len(replies) > 1 and in_every_run - earlier:
            yield turn
        earlier |= words_in((line for reply in replies for line in reply.lines), board.colors)
