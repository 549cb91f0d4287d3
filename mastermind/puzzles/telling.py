"""Why a link holds. Each rule has one template, and a template is filled from the link alone."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, combinations, islice
from typing import cast

from mastermind.game import Lies
from mastermind.notation.codes import show_color, spell_code
from mastermind.notation.words import listed, ordinal
from mastermind.puzzles.chain import Reasoner
from mastermind.puzzles.equations import ColorSum, Equation, PlaceSum, Sum
from mastermind.puzzles.facts import Fact, Place, Tally, kind_of
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.prover import Prover
from mastermind.puzzles.techniques import (
    AllInPlace,
    ByEngine,
    Enumeration,
    Link,
    OnlyColor,
    OnlyPlace,
    Supposing,
)
from mastermind.puzzles.trimming import trimmed
from mastermind.puzzles.voice import Voice, in_a_row, sentence

_LISTED = 6  # codes
_MOST_LIARS = 6  # the most choices of lying clues that are explained one by one

# What a rule starts from. What is known and what follows come after it.
_RULES = {
    "none": "{clues} has nothing {counted}",
    "one clue": "{clues} has {only}{total}",
    "nothing misplaced": "{clues} has nothing wrongly placed, so if {color} is in, it is {places}",
    "same pegs": "{clues} hold the same {noun}s, but have {totals} {counted}",
    "compare": "{change}. From the one to the other, the number of {counted} {noun}s {moves}",
    "whole code": "the code has {pegs}",
    "fills the code": "{scores}{apart}. That is the whole code",
    "overfills": "{scores}{apart}, and the code has only {pegs}",
    "leaves room": "{scores}{apart}. Besides that, the code has room for just {room}",
    "counts twice": "{scores}, but the code has only {pegs}, so some {noun} is counted twice. "
    "The only {noun} that they share is {shared}",
    "may count twice": "{scores}, and they share only {shared}. The code has {pegs}",
    "shared places": "{scores}. They agree only on {shared}, so any other place counts once at most",
    "no shared place": "{scores}. They agree nowhere, so each place counts once at most",
    "condition": "{clues} says that {words}",
    "whole clue": "{clues} has {words}",
}


class Teller:
    def __init__(self, prover: Prover, voice: Voice, cited: Mapping[Fact, int] | None = None) -> None:
        """`cited` are facts that a glance at one clue shows, and that clue: they get no step of their own."""
        self._prover, self._voice, self._problem = prover, voice, prover.problem
        self._cited = cited or {}

    def parts(self, link: Link, just_said: Collection[Fact] = ()) -> list[str]:
        """The link's text. An argument by cases comes in several parts, and a new step may start at each."""
        technique, voice = link.technique, self._voice
        if isinstance(technique, Supposing):
            supposed = sentence(f"suppose that {voice.facts([technique.fact])}")
            ending = f"So that was wrong, and {voice.facts(link.facts)}."
            return self._case(supposed, technique.links, [technique.fact], ending)
        if isinstance(technique, Enumeration) and technique.clues[1:]:
            return [self._listing(technique, link)]
        if isinstance(technique, ByEngine) and (technique.clues[1:] or self._has_lies(technique.clues)):
            return self._by_search(link)
        if not technique.clues and not isinstance(technique, Sum):
            return [self._elimination(link, just_said)]
        needs = [fact for fact in link.needs if fact not in _shared_but_out(link)]
        start, known, facts = self.start_of(link), self._known(needs), voice.facts(link.facts)
        placed = {fact.color for fact in link.needs if kind_of(fact) == "placed"}
        if len(link.facts) == 1 and kind_of(link.facts[0]) == "placed" and link.facts[0].color in placed:
            facts += " as well"
        if misplaced := self._misplaced(link):
            return [
                _sentences(
                    start, f"{known}, so {misplaced}", f"so {facts}" if facts else "that leaves too few"
                )
            ]
        if not facts:
            excess = self._excess(link)
            why = f"so it would have too {excess}" if excess else "so that cannot be"
            return [
                _sentences(
                    start, f"but {voice.facts(needs, self._cited)}, {why}" if needs else "that cannot be"
                )
            ]
        if isinstance(technique, ByEngine) and (ways := technique.ways(link.needs)):
            like = f"so the code is {listed(map(voice.pattern, ways), 'or')}"
            like += f", where ? is a {voice.noun} that the clue lacks" if None in chain(*ways) else ""
            return [_sentences(start, known, like, f"in each case, {facts}")]
        if known:
            is_full = self._rule_of(link)[0] == "leaves room" and kind_of(link.facts[0]) in ("out", "few")
            fills = ", which takes up that room" if is_full else ""
            return [_sentences(start, f"{known}{fills}, so {facts}")]
        return [
            _sentences(start, f"so {facts}")
            if re.search(", so |, but ", start)
            else sentence(f"{start}, so {facts}")
        ]

    def _excess(self, link: Link) -> str:
        """How one clue's number fails: by too "many" or too "few"."""
        if not isinstance(total := link.technique, Sum) or total.name != "clue":
            return ""
        return "many" if total.least(Grid(self._problem.board, link.needs)) > total.total else "few"

    def _misplaced(self, link: Link) -> str:
        """The pegs of a clue that cannot be well placed, where it takes a second look to see why."""
        total, grid = link.technique, Grid(self._problem.board, link.needs)
        is_a_choice = isinstance(total, PlaceSum) and total.name == "clue" and total.total
        if not is_a_choice or any(kind_of(fact) != "placed" for fact in link.facts):
            return ""
        closed = [
            Place(at, color, False) for color, at in cast(Sum, total).weights if color not in grid.open[at]
        ]
        is_plain = all(fact in link.needs or not grid.most[fact.color] for fact in closed)
        places = listed(ordinal(fact.position) for fact in closed)
        return (
            ""
            if is_plain
            else f"the clue's {places} {self._voice.noun}{'s are' if closed[1:] else ' is'} not well placed"
        )

    def going_on(self, link: Link) -> str:
        """The opening sentence of a step that continues this link from the step before."""
        if isinstance(link.technique, Supposing):
            return sentence(f"we still suppose that {self._voice.facts([link.technique.fact])}")
        return ""

    def _known(self, facts: Sequence[Fact]) -> str:
        """A colour's name would start a sentence with a small letter, so it gets words before it."""
        known = self._voice.facts(facts, self._cited)
        return f"we know {known}" if known and self._voice.noun == "colour" else known

    def start_of(self, link: Link) -> str:
        voice, (rule, slots) = self._voice, self._rule_of(link)
        clues, pegs = voice.with_guesses(link.technique.clues), voice.some(self._problem.board.pegs)
        return _RULES[rule].format(clues=clues, noun=voice.noun, pegs=pegs, **slots)

    def _rule_of(self, link: Link) -> tuple[str, dict[str, str]]:
        """Its name in `_RULES`, and its slots."""
        technique = link.technique
        if isinstance(technique, Sum):
            return self._sum(technique, link)
        if isinstance(technique, AllInPlace):
            places = [at for at, color in enumerate(technique.guess) if color == technique.color]
            slots = {"color": show_color(technique.color), "places": self._voice.where(places, "or")}
            return "nothing misplaced", slots
        is_given = technique.clues[0] < len(self._problem.givens)
        return "condition" if is_given else "whole clue", {"words": self._reading(link)}

    def _sum(self, total: Sum, link: Link) -> tuple[str, dict[str, str]]:
        """Which rule a sum of equations is, and its slots."""
        voice, is_colors = self._voice, isinstance(total, ColorSum)
        counted = "right" if is_colors else "well placed"
        if not total.clues:
            return "whole code", {}
        if len(total.added) == 1 and not total.taken:
            is_used_up = link.facts and all(kind_of(fact) not in ("in", "placed") for fact in link.facts)
            slots = {"counted": counted, "only": "only " if is_used_up else ""}
            return "one clue" if total.total else "none", slots | {"total": voice.some(total.total, counted)}
        if total.name == "compare":
            return self._comparison(total, counted)
        slots = {"scores": self._scores(total.added, counted)}
        if not is_colors:
            return "shared places" if total.shared else "no shared place", slots | {
                "shared": voice.pegs(total.shared)
            }
        if total.shared and not _shared_but_out(link):
            return "counts twice" if total.total > 0 else "may count twice", slots | {
                "shared": voice.copies(total.shared)
            }
        shared = f"only {voice.copies(total.shared)}, which is out" if total.shared else "none"
        slots["apart"] = f", and share {shared}" if total.clues[1:] else ""
        if total.total >= 0:
            return "overfills" if total.total else "fills the code", slots
        room = voice.some(-total.total, "more")
        if link.facts and kind_of(link.facts[0]) == "in":
            others = [show_color(color) for color in total.board.colors if total.weights.get((color, 1))]
            room += f", which must be {listed([*others, *['a repeat'] * total.board.repeats], 'or', 64)}"
        return "leaves room", slots | {"room": room}

    def _comparison(self, total: Sum, counted: str) -> tuple[str, dict[str, str]]:
        voice, [larger], [smaller] = self._voice, total.added, total.taken
        gone = {item: weight for item, weight in total.weights.items() if weight > 0}
        come = {item: -weight for item, weight in total.weights.items() if weight < 0}
        slots = {"counted": counted}
        if not (gone or come):
            totals = (str(each.total) for each in sorted((larger, smaller), key=lambda each: each.clue or 0))
            return "same pegs", slots | {"totals": listed(totals)}
        first, second = (voice.name(each.clue or 0) for each in (larger, smaller))
        if isinstance(total, ColorSum):
            own, other = voice.copies(gone) or "nothing", voice.copies(come) or "nothing"
            change = f"{first} and {second} have the same {voice.noun}s, "
            change += f"but for {own} in one and {other} in the other"
        else:
            places = sorted({at for _, at in (*gone, *come)})
            where = f"{listed(map(ordinal, places), most=64)} place{'s' * (len(places) > 1)}"
            change = f"{first} and {second} differ only in the {where}"
        moves = f"falls from {larger.total} to {smaller.total}" if total.total else f"stays at {larger.total}"
        return "compare", slots | {"change": change, "moves": moves}

    def _scores(self, equations: Sequence[Equation], counted: str) -> str:
        names = self._voice.with_guesses([each.clue for each in equations if each.clue is not None])
        totals = [each.total for each in equations]
        if len(equations) == 1:
            return f"{names} has {self._voice.some(totals[0], counted)}"
        noun = self._voice.noun + "s" * (sum(totals) != 1)
        return f"{names} have {' + '.join(map(str, totals))} = {sum(totals)} {counted} {noun}"

    def _elimination(self, link: Link, just_said: Collection[Fact]) -> str:
        voice, technique, facts = self._voice, link.technique, self._voice.facts(link.facts)
        grid = Grid(self._problem.board, link.needs)
        if isinstance(technique, OnlyColor):
            at = min(
                range(len(grid.open)),
                key=lambda at: (bool(link.facts) and at != link.facts[0][0], len(grid.open[at])),
            )
            left = listed(map(show_color, grid.open[at]))
            ending = f"that leaves {f'only {left}' if left else 'nothing'} for the {ordinal(at)} place"
            return _sentences(self._known(link.needs), ending)
        if isinstance(technique, ByEngine):
            return _sentences(self._known(link.needs), f"so {facts or 'no code is left'}")
        if not link.facts:
            color = next(
                c for c, least in grid.least.items() if least > min(grid.most[c], len(grid.places_for(c)))
            )
            return _sentences(self._known(link.needs), f"that leaves no room for {show_color(color)}")
        # The places that other colours hold are told as taken, whoever holds them.
        others = [
            fact for fact in link.needs if kind_of(fact) == "placed" and fact.color != link.facts[0].color
        ]
        rest = [
            fact
            for fact in link.needs
            if fact not in others and not (fact in just_said and kind_of(fact) == "in")
        ]
        clauses = [self._known(rest), voice.taken(sorted(cast(Place, fact).position for fact in others))]
        why = "" if others or isinstance(technique, OnlyPlace) else "no place is left, and "
        return sentence(f"{in_a_row([clause for clause in clauses if clause])}, so {why}{facts}")

    def _listing(self, listing: Enumeration, link: Link) -> str:
        voice, tested = self._voice, [clue for clue in listing.clues if clue not in listing.listed_by]
        codes = listed(map(voice.pattern, listing.ways(link.needs)), "and", 64)
        said = [self._known(link.needs), f"the codes that fit {voice.names(listing.listed_by)} are {codes}"]
        if tested:
            left = Enumeration(listing.clues, self._prover, [], listing.clues).ways(link.needs)
            choice = listed(map(voice.pattern, left), "or", 64) or "none"
            said += [f"that leaves {choice} with {voice.names(tested)}"]
        return _sentences(*said, f"so {voice.facts(link.facts) or 'no code fits'}")

    def _case(self, opening: str, links: Sequence[Link], said: Collection[Fact], ending: str) -> list[str]:
        parts = []
        for link in links:
            parts += self.parts(link, said)
            said = link.facts
        parts[0] = f"{opening} {parts[0]}"
        parts[-1] = f"{parts[-1]} {ending}".strip()
        return parts

    def failure(self, link: Link, with_guess: bool = True) -> str:
        """A clause saying that the link's one clue cannot be true."""
        [clue], words = link.technique.clues, self._reading(link)
        name = self._voice.name(clue, with_guess)
        if clue < len(self._problem.givens):
            return f"{name}, that {words}, cannot hold"
        return (
            f"{name} would have a {words[3:]}, and it has none"
            if words.startswith("no ")
            else f"{name} cannot have {words}"
        )

    def _reading(self, link: Link) -> str:
        """The words for the weakest part of the link's clue that is enough for its conclusion."""
        technique, voice, prover = link.technique, self._voice, self._prover
        if isinstance(technique, Sum):
            counted = "right" if isinstance(technique, ColorSum) else "in place"
            return f"{voice.some(technique.added[0].total)} {counted}"
        if isinstance(technique, AllInPlace):
            return f"every right {voice.noun} in its place"
        *partial_ones, whole = voice.readings(technique.clues[0])
        if link.facts and isinstance(technique, ByEngine) and technique.ways(link.needs):
            return whole.words
        known = prover.within((), link.needs)
        return next(
            (r for r in partial_ones if prover.gives(known.where(r.constraint), link.facts)), whole
        ).words

    def _has_lies(self, clues: Sequence[int]) -> bool:
        return bool(self._problem.board.lies.most and self._problem.numbers(clues)[0])

    def _by_search(self, link: Link) -> list[str]:
        """Supposes the opposite, where no chain of simple links refutes it."""
        voice, clues = self._voice, link.technique.clues
        supposed = [self._prover.notebook.opposite[fact] for fact in link.facts[:1]]
        opening = [self._known(link.needs)] if link.needs else []
        opening += [f"suppose that {voice.facts(supposed)}"] if supposed else []
        known = [*link.needs, *supposed]
        parts = (self._has_lies(clues) and self._over_liars(clues, known)) or [self._summary(clues, known)]
        ending = f"so {voice.facts(link.facts)}" if link.facts else "so the clues contradict each other"
        return [
            *([" ".join(map(sentence, opening))] if opening else []),
            *parts[:-1],
            f"{parts[-1]} {sentence(ending)}",
        ]

    def _over_liars(self, clues: Sequence[int], known: list[Fact]) -> list[str]:
        """Refutes each choice of which clues lie. Returns [] if there are too many, or one is possible."""
        board, voice = self._problem.board, self._voice
        honest = self._prover.on(replace(self._problem, board=replace(board, lies=Lies())))
        turns = [clue for clue in clues if clue >= len(self._problem.givens)]
        choices = list(combinations(turns, min(board.lies.most, len(turns))))
        others = [[clue for clue in clues if clue not in liars] for liars in choices]
        if len(choices) > _MOST_LIARS or any(honest.is_possible(rest, known) for rest in others):
            return []
        parts = []
        for liars, rest in zip(choices, others):
            opening = (
                f"if {voice.names(liars)} {'are the lies' if liars[1:] else 'is the lie'}, "
                "the others are true"
            )
            teller = Teller(honest, voice)
            links = refutation(honest, rest, known)
            parts += (
                teller._case(sentence(opening), links, (), "")
                if links
                else [f"{sentence(opening)} {teller._summary(rest, known)}"]
            )
        return parts

    def _summary(self, clues: Sequence[int], known: list[Fact]) -> str:
        """Says that no code fits the clues. If all but one of them leave few codes, it lists those."""
        prover, voice, board = self._prover, self._voice, self._problem.board
        allowed = f", with {board.lies.describe()}" if board.lies.most else ""
        for last in clues[::-1] if len(clues) > 1 else ():
            others = [clue for clue in clues if clue != last]
            with closing(prover.engine.codes(prover.within(others, known), prover.deadline)) as codes:
                left = [spell_code(code, board) for code in islice(codes, _LISTED + 1)]
            if 0 < len(left) <= _LISTED:
                verdict = "which does not fit" if len(left) == 1 else "and none of these fits"
                return (
                    f"Then by {voice.names(others)} the code is {listed(left, 'or')}, "
                    f"{verdict} {voice.name(last)}{allowed}."
                )
        return (
            f"Then no code fits {voice.names(clues)}{allowed}. A search "
            "shows this; no short argument was found."
        )


def _shared_but_out(link: Link) -> list[Fact]:
    """The facts by which clues that are added up share nothing that counts; none if they do."""
    shared = link.technique.shared if isinstance(link.technique, ColorSum) else {}
    facts: list[Fact] = [Tally(color, 0, 0) for color, _ in shared]
    return facts if set(facts) <= set(link.needs) else []


def _sentences(*clauses: str) -> str:
    return " ".join(sentence(clause) for clause in clauses if clause)


def refutation(prover: Prover, clues: Sequence[int], known: Sequence[Fact]) -> list[Link]:
    """Links without a supposition, from some clues and facts to a contradiction; or none."""
    board = prover.problem.board
    reasoner = Reasoner(prover, list(prover.notebook.constraints), clues)
    links = reasoner.until_a_clash(Grid(board, known), is_thorough=prover.engine.counts_at_once)
    return trimmed(board, links, ()) if links and not links[-1].facts else []
