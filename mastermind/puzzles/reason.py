"""A clash in one line, where a few links show it."""

from collections.abc import Sequence
from contextlib import suppress

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.notation.codes import show_color
from mastermind.notation.words import listed, plural
from mastermind.puzzles.equations import Sum
from mastermind.puzzles.facts import kind_of
from mastermind.puzzles.prover import Prover
from mastermind.puzzles.techniques import Link
from mastermind.puzzles.telling import Teller, refutation
from mastermind.puzzles.voice import Voice
from mastermind.reasoning.turn_checks import impossible_score

_MOST_CLUES = 4
_LONGEST = 70  # characters of the facts


def too_few_turns(problem: Problem) -> str:
    """Why no code fits a problem that lacks the turns for its lies."""
    return f"{plural(len(problem.turns), 'turn')} cannot hold {problem.board.lies.describe()}"


def short_reason(engine: Engine, problem: Problem, conflict: Sequence[int], deadline: Deadline) -> str | None:
    if not conflict or len(conflict) > _MOST_CLUES or problem.board.lies.most:
        return None
    turns = problem.only(conflict).turns
    if len(conflict) == 1 and turns and (why := impossible_score(problem.board, turns[0])):
        return why
    prover, voice = Prover(problem, engine, deadline), Voice(problem, "turn")
    with suppress(OutOfTime):
        if links := refutation(prover, conflict, ()):
            return _in_one_line(Teller(prover, voice), voice, links)
    return None


def _in_one_line(teller: Teller, voice: Voice, links: list[Link]) -> str | None:
    *earlier, last = links
    if isinstance(last.technique, Sum) and last.technique.name in ("compare", "count") and not earlier:
        return f"{teller.start_of(last)}, which cannot be"
    if len(last.technique.clues) > 1:
        return None
    failure = teller.failure(last, with_guess=False) if last.technique.clues else "no code is left"
    involved = {clue for link in links for clue in link.technique.clues}
    if len(involved) == 1 and voice.problem.only(involved).turns:
        return f"its guess cannot have {voice.readings(min(involved))[-1].words}"
    if not earlier:
        return failure
    clues = sorted({clue for link in earlier for clue in link.technique.clues})
    is_direct = not any(link.needs for link in earlier)
    facts = [fact for link in earlier for fact in link.facts] if is_direct else last.needs
    ending = "" if clues[1:] else "s"
    if all(kind_of(fact) == "out" for fact in facts):
        colors = [color for color in voice.problem.board.colors if any(fact.color == color for fact in facts)]
        said = f"rule{ending} out {listed(map(show_color, colors))}"
    else:
        said = f"show{ending} that {voice.facts(facts)}"
    return f"{voice.names(clues)} {said}, so {failure}" if clues and len(said) < _LONGEST else None
