"""Working a puzzle out on a list of codes: each clue crosses some out."""

from collections.abc import Iterator, Sequence

from mastermind.game import Code
from mastermind.game.codelist import spelt
from mastermind.notation.words import listed, plural
from mastermind.puzzles.prover import Prover
from mastermind.puzzles.vocabulary import Vocabulary, sentence

_NAMED = 12  # codes


def crossings(prover: Prover) -> Iterator[tuple[int, str, list[Code]]]:
    """Each clue that crosses a code out, with the words for that and the codes that are left."""
    problem, board, words = prover.problem, prover.problem.board, Vocabulary(prover.problem)
    that = f"With {board.lies.describe()}, that" if board.lies.most else "That"
    left = board.listed
    for clue in problem.clues:
        kept = list(prover.engine.codes(problem.only(range(clue + 1)), prover.deadline))
        if gone := sorted(set(left) - set(kept), key=board.places):
            left = sorted(kept, key=board.places)
            verb = "says that" if clue < len(problem.givens) else "has"
            whole_clue = words.meanings(clue)[-1]
            opening = sentence(f"{words.name(clue)} {verb} {whole_clue.words.text}")
            yield clue, f"{opening} {that} crosses out {_named(gone)}, and leaves {_named(left)}.", left


def _named(codes: Sequence[Code]) -> str:
    """A few codes by name, many by their number, or "none"."""
    if len(codes) > _NAMED:
        return plural(len(codes), "code")
    return listed(map(spelt, codes), most=_NAMED) or "none"
