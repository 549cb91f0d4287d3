"""Working a puzzle out on a list of codes: each clue crosses some out."""

from collections.abc import Iterator, Sequence

from mastermind.game import Code
from mastermind.game.codelist import spelt
from mastermind.notation.words import listed, plural
from mastermind.puzzles.prover import Prover
from mastermind.puzzles.voice import Voice, sentence

_NAMED = 12  # codes


def crossings(prover: Prover) -> Iterator[tuple[int, str, list[Code]]]:
    """Each clue that crosses a code out, with the words for that and the codes that are left."""
    problem, voice = prover.problem, Voice(prover.problem)
    left = problem.board.listed
    for clue in problem.clues:
        kept = list(prover.engine.codes(problem.only(range(clue + 1)), prover.deadline))
        if gone := sorted(set(left) - set(kept), key=problem.board.places):
            says = "says that" if clue < len(problem.givens) else "has"
            reading = sentence(f"{voice.name(clue)} {says} {voice.readings(clue)[-1].words}")
            left = sorted(kept, key=problem.board.places)
            allowed = f"With {problem.board.lies.describe()}, that" if problem.board.lies.most else "That"
            yield clue, f"{reading} {allowed} crosses out {_told(gone)}, and leaves {_told(left)}.", left


def _told(codes: Sequence[Code]) -> str:
    return (
        plural(len(codes), "code")
        if len(codes) > _NAMED
        else listed(map(spelt, codes), most=_NAMED) or "none"
    )
