"""Why a link holds, in sentences. Every claim in them is put to the engine."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import combinations, groupby, islice, takewhile

from mastermind.errors import OutOfTime
from mastermind.game import Lies
from mastermind.model.constraints import Constraint
from mastermind.notation.codes import spell_code
from mastermind.notation.words import listed
from mastermind.reasoning.deductions.chain import Link, Prover, is_in_sight, links_from, trimmed
from mastermind.reasoning.deductions.facts import Fact, Place, Tally, kind_of
from mastermind.reasoning.deductions.voice import Reading, Voice

_LONGEST_CHAIN = 5  # links that follow from a supposition
_MOST_CASES = 4
_LISTED = 6  # codes


def argument(prover: Prover, voice: Voice, link: Link) -> str:
    try:
        is_subtle = (
            len(link.clues) == 1
            and link.facts
            and (kind_of(link.facts[0]) == "few" or prover.problem.board.lies.most)
        )
        if len(link.clues) > 1 or is_subtle:
            return _by_cases(prover, voice, link)
        text = _direct(prover, voice, link)
    except OutOfTime:
        conclusion = voice.facts(link.facts) if link.facts else "no code fits"
        text = f"by {voice.names(link.clues) or 'the steps so far'}, {conclusion}"
    return sentence(text)


def sentence(text: str) -> str:
    """A colour keeps its case."""
    starts_with_a_word = re.match(r"(clue|condition|by|then|if|but|no|with|we|that)\b", text)
    return f"{text[0].upper() if starts_with_a_word else text[0]}{text[1:]}."


def weakest_reading(
    prover: Prover, voice: Voice, clue: int, link: Link, besides: Sequence[Constraint] = ()
) -> Reading:
    """The least of what a clue says that is enough for the link."""
    *partial_ones, whole = voice.readings(clue)
    for reading in partial_ones:
        if prover.gives(prover.within((), link.needs).where(reading.constraint, *besides), link.facts):
            return reading
    return whole


def _direct(prover: Prover, voice: Voice, link: Link) -> str:
    """A link of one clue, or of none."""
    needs, facts = voice.facts(link.needs), voice.facts(link.facts)
    if not facts:
        return f"but {needs}, so {failure(prover, voice, link)}" if needs else failure(prover, voice, link)
    if not link.clues:
        return (
            f"we know that {needs}. That leaves one choice: {facts}"
            if needs
            else f"with no other {voice.noun}, {facts}"
        )
    [clue], problem = link.clues, prover.problem
    is_given = clue < len(problem.givens)
    says = (
        f"{voice.name(clue)} {'says' if is_given else 'has'} "
        f"{weakest_reading(prover, voice, clue, link).words}"
    )
    if (
        kind_of(link.facts[0]) == "out"
        and not is_given
        and not is_in_sight(problem, link.clues, link.facts[0])
    ):
        therefore = "that leaves no room for others, so"
    else:
        therefore = "so"
    if not needs:
        return f"{says}{',' if therefore == 'so' else ':'} {therefore} {facts}"
    if "," in needs:
        return f"{says}. We know that {needs}. {therefore.capitalize()} {facts}"
    return f"{says}, and {needs}: {therefore} {facts}"


def failure(
    prover: Prover,
    voice: Voice,
    link: Link,
    cannot: str = "cannot",
    besides: Sequence[Constraint] = (),
    with_guess: bool = True,
) -> str:
    """That the link's one clue cannot be true."""
    if not link.clues:
        return "no code is like that"
    [clue] = link.clues
    if clue < len(prover.problem.givens):
        return f"{voice.name(clue)} {cannot} hold"
    name, words = voice.name(clue, with_guess), weakest_reading(prover, voice, clue, link, besides).words
    if words.startswith("no "):
        return f"{name} would have a {words[3:]}, and it has none"
    return f"{name} {cannot} have {words}"


def _by_cases(prover: Prover, voice: Voice, link: Link) -> str:
    """Supposes the opposite, and follows it to a contradiction."""
    supposed = [prover.notebook.opposite[fact] for fact in link.facts]
    known = [*link.needs, *supposed]
    sentences = [f"We know that {voice.facts(link.needs)}."] if link.needs else []
    if supposed:
        sentences.append(f"Suppose that {voice.facts(supposed)}.")
    refutation = _over_lies if prover.problem.board.lies.most else _refutation
    sentences += refutation(prover, voice, link.clues, known) or _summary(prover, voice, link.clues, known)
    conclusion = f"So {voice.facts(link.facts)}." if link.facts else "So the clues contradict each other."
    return " ".join([*sentences, conclusion])


def _refutation(prover: Prover, voice: Voice, clues: Sequence[int], known: list[Fact]) -> list[str] | None:
    if chain := _chain(prover, voice, clues, known):
        return [sentence(f"then {chain[0]}"), *map(sentence, chain[1:])]
    open_facts = [fact for fact in prover.notebook.constraints if kind_of(fact) in ("placed", "in")]
    for clue in clues:  # the few ways in which one clue can be true
        for cases in _splits(prover, clue, known, open_facts):
            tries = (_chain(prover, voice, clues, [*known, case], _LONGEST_CHAIN - 2) for case in cases)
            if len(chains := list(takewhile(bool, tries))) == len(cases):
                opening = sentence(
                    f"{voice.name(clue)} shows that {', or '.join(voice.facts([case]) for case in cases)}"
                )
                return [
                    opening,
                    *(
                        sentence(f"if {voice.facts([case])}, then {'; '.join(chain)}")
                        for case, chain in zip(cases, chains)
                    ),
                ]
    return None


def _splits(prover: Prover, clue: int, known: list[Fact], open_facts: list[Fact]) -> Iterator[list[Fact]]:
    """Short lists of facts of which, by this clue, one must hold."""
    problem, notebook = prover.within([clue], known), prover.notebook
    settled = prover.consequences(problem, list(notebook.constraints)) or ()
    possible = [fact for fact in open_facts if fact not in settled and notebook.opposite[fact] not in settled]
    guess = problem.turns[0].guess if problem.turns else ()
    groups: list[list[Fact]] = [
        [
            fact
            for fact in possible
            if isinstance(fact, Place) and guess and guess[fact.position] == fact.color
        ],
        [fact for fact in possible if isinstance(fact, Tally) and fact.color in guess and fact.at_least == 1],
    ]
    for position in range(problem.board.pegs):
        groups.append([fact for fact in possible if isinstance(fact, Place) and fact.position == position])
    for color in problem.board.colors:
        groups.append([fact for fact in possible if isinstance(fact, Place) and fact.color == color])
    for cases in sorted(groups, key=len):
        if 1 < len(cases) <= _MOST_CASES and not prover.is_possible(
            [clue], [*known, *map(notebook.opposite.__getitem__, cases)]
        ):
            yield cases


def _chain(
    prover: Prover, voice: Voice, clues: Sequence[int], known: list[Fact], longest: int = _LONGEST_CHAIN
) -> list[str]:
    """Single clues that lead from `known` to a contradiction, if a few do."""
    inner = prover.on(prover.problem.only(clues))
    found = links_from(inner, known, list(prover.notebook.constraints), widest=1)
    links = list(islice(found, 3 * longest))  # more are hardly ever trimmed to few enough
    if not links or links[-1].facts or len(links := trimmed(inner, links, ())) > longest:
        return []
    *steps, last = (link._replace(clues=tuple(sorted(clues)[at] for at in link.clues)) for link in links)
    told = []
    for own, run in groupby(steps, key=lambda link: link.clues):
        facts = voice.facts([fact for link in run for fact in link.facts])
        told.append(
            f"{voice.name(own[0])} would show that {facts}" if own else f"that would mean that {facts}"
        )
    return [*told, ("but then " if told else "") + failure(prover, voice, last, "could not")]


def _over_lies(prover: Prover, voice: Voice, clues: Sequence[int], known: list[Fact]) -> list[str] | None:
    """Whichever clues lie, the others cannot be true."""
    board = prover.problem.board
    honest = prover.on(replace(prover.problem, board=replace(board, lies=Lies())))
    turns = [clue for clue in clues if clue >= len(prover.problem.givens)]
    sentences: list[str] = []
    for liars in combinations(turns, min(board.lies.most, len(turns))):
        others = [clue for clue in clues if clue not in liars]
        if len(sentences) > 2 * _MOST_CASES or not liars or honest.is_possible(others, known):
            return None
        chain = _chain(honest, voice, others, known, 2) or [f"no code fits {voice.names(others)}"]
        lie = "is the lie" if len(liars) == 1 else "are the lies"
        sentences.append(sentence(f"if {voice.names(liars)} {lie}, then {'; '.join(chain)}"))
    return sentences


def _summary(prover: Prover, voice: Voice, clues: Sequence[int], known: list[Fact]) -> list[str]:
    """Where no short argument was found: the codes that all but one of the clues leave, if they are few."""
    board, allowed = (
        prover.problem.board,
        " with only the lies allowed" if prover.problem.board.lies.most else "",
    )
    for last in clues[::-1] if len(clues) > 1 else ():
        others = [clue for clue in clues if clue != last]
        with closing(prover.engine.codes(prover.within(others, known), prover.deadline)) as codes:
            left = [spell_code(code, board) for code in islice(codes, _LISTED + 1)]
        if 0 < len(left) <= _LISTED:
            verdict = "which does not fit" if len(left) == 1 else "and none of these fits"
            return [
                f"Then the code is {listed(left, 'or')} by "
                f"{voice.names(others)}, {verdict} {voice.name(last)}{allowed}."
            ]
    return [f"Then no code fits {voice.names(clues)} together{allowed}: try each way to fill it in."]
