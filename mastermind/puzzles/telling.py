"""Why a link holds, in sentences that show their arithmetic."""

from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, combinations, islice

from mastermind.game import Lies
from mastermind.notation.codes import spell_code
from mastermind.notation.words import listed
from mastermind.puzzles.chain import Reasoner
from mastermind.puzzles.equations import ColorSum, Equation, Item, Sum
from mastermind.puzzles.facts import Fact, Place, kind_of
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.prover import Prover
from mastermind.puzzles.techniques import AllInPlace, ByEngine, Enumeration, Link, Supposing
from mastermind.puzzles.trimming import trimmed
from mastermind.puzzles.voice import Voice, sentence

_LISTED = 6  # codes
_MOST_LIARS = 6  # the most choices of lying clues that are explained one by one
_LONG = 36  # words of what is known, beyond which an elimination only points to it


class Teller:
    def __init__(self, prover: Prover, voice: Voice) -> None:
        self._prover, self._voice, self._problem = prover, voice, prover.problem

    def parts(self, link: Link, just_said: Collection[Fact] = ()) -> list[str]:
        """The link's text. An argument by cases comes in several parts, and a new step may start at each."""
        technique, voice = link.technique, self._voice
        if isinstance(technique, Supposing):
            supposed = sentence(f"suppose that {voice.facts([technique.fact])}")
            return self._case(
                supposed, technique.links, [technique.fact], f"So instead, {voice.facts(link.facts)}."
            )
        if isinstance(technique, Enumeration) and technique.clues[1:]:
            return [self._listing(technique, link)]
        if isinstance(technique, ByEngine) and (technique.clues[1:] or self._has_lies(technique.clues)):
            return self._by_search(link)
        needs = voice.facts([fact for fact in link.needs if fact not in just_said])
        if not technique.clues:
            return [self._elimination(link, needs)]
        if isinstance(technique, Sum) and technique.name != "clue":
            if not technique.taken and not technique.total and link.facts:
                clues = voice.with_guesses(technique.clues)
                return [sentence(f"{clues} have no {voice.noun} in place, so {voice.facts(link.facts)}")]
            return [self._arithmetic(technique, link, needs)]
        return [self._one_clue(link, needs, follows_on=bool(just_said))]

    def going_on(self, link: Link) -> str:
        """The opening sentence of a step that continues this link from the step before."""
        if isinstance(link.technique, Supposing):
            return sentence(f"we still suppose that {self._voice.facts([link.technique.fact])}")
        return "Keep that in mind."

    def _listing(self, listing: Enumeration, link: Link) -> str:
        voice, tested = self._voice, [clue for clue in listing.clues if clue not in listing.listed_by]
        codes = listed(map(voice.pattern, listing.ways(link.needs)), "and", 64)
        said = [f"we know that {voice.facts(link.needs)}"] if link.needs else []
        said += [f"the codes that fit {voice.names(listing.listed_by)} are {codes}"]
        if tested:
            left = Enumeration(listing.clues, self._prover, [], listing.clues).ways(link.needs)
            said += [
                f"that leaves {listed(map(voice.pattern, left), 'or', 64) or 'none'} "
                f"with {voice.names(tested)}"
            ]
        return " ".join(map(sentence, [*said, f"so {voice.facts(link.facts) or 'no code fits'}"]))

    def _case(self, opening: str, links: Sequence[Link], said: Collection[Fact], ending: str) -> list[str]:
        parts = []
        for link in links:
            parts += self.parts(link, said if not link.technique.clues else ())
            said = link.facts
        parts[0] = f"{opening} {parts[0]}"
        parts[-1] = f"{parts[-1]} {ending}".strip()
        return parts

    def _elimination(self, link: Link, needs: str) -> str:
        voice, facts = self._voice, self._voice.facts(link.facts)
        known = (
            f"we know that {needs}"
            if len(needs.split()) <= _LONG
            else "look at what the steps above have ruled out"
        )
        opening = [sentence(known)] if needs else []
        if isinstance(link.technique, ColorSum):
            whole = f"the code has {voice.some(self._problem.board.pegs)}"
            ending = f"{whole}, so {facts}" if facts else f"but {whole}, so that cannot be"
        elif not facts:
            ending = "but no code is like that"
        elif kind_of(link.facts[0]) == "placed":
            ending = self._only_choice(link)
        else:
            ending = f"with no place left, {facts}"
        return " ".join([*opening, sentence(ending)])

    def _only_choice(self, link: Link) -> str:
        grid, voice = Grid(self._problem.board, link.needs), self._voice
        by_place = [
            fact for fact in link.facts if isinstance(fact, Place) and len(grid.open[fact.position]) == 1
        ]
        if isinstance(link.technique, ByEngine) or 0 < len(by_place) < len(link.facts):
            return f"that leaves one choice: {voice.facts(link.facts)}"
        return f"with no other {voice.noun if by_place else 'place'} left, {voice.facts(link.facts)}"

    def _one_clue(self, link: Link, needs: str, follows_on: bool) -> str:
        voice, [clue] = self._voice, link.technique.clues
        if not link.facts:
            return sentence(f"but {needs}, so {self.failure(link)}" if needs else f"but {self.failure(link)}")
        verb = "says that" if clue < len(self._problem.givens) else "has"
        says = f"{'it also' if follows_on else voice.name(clue)} {verb} {self._reading(link)}"
        facts = voice.facts(link.facts)
        if not needs and len(link.facts) > _LISTED and all(kind_of(f) == "not there" for f in link.facts):
            facts = f"cross out each of its {voice.noun}s where it stands"
        if isinstance(link.technique, ByEngine) and (ways := link.technique.ways(link.needs)):
            known = [f"we know that {needs}"] if needs else []
            like = f"that allows only {listed((voice.pattern(way) for way in ways), 'or')}"
            like += f", where ? is a {voice.noun} that the clue lacks" if None in chain(*ways) else ""
            return " ".join(map(sentence, [says, *known, like, f"so {facts}"]))
        placed = {fact.color for fact in link.needs if kind_of(fact) == "placed"}
        facts += (
            " too"
            if len(link.facts) == 1 and kind_of(link.facts[0]) == "placed" and link.facts[0].color in placed
            else ""
        )
        if not needs:
            return sentence(f"{says}, so {facts}")
        return sentence(f"{says}{'. We know that' if ',' in needs + says else ', and'} {needs}. So {facts}")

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
            return f"{voice.some(technique.added[0].total)} {_counted(technique)}"
        if isinstance(technique, AllInPlace):
            return f"every right {voice.noun} in its place"
        *partial_ones, whole = voice.readings(technique.clues[0])
        if link.facts and isinstance(technique, ByEngine) and technique.ways(link.needs):
            return whole.words
        known = prover.within((), link.needs)
        return next(
            (r for r in partial_ones if prover.gives(known.where(r.constraint), link.facts)), whole
        ).words

    def _arithmetic(self, total: Sum, link: Link, needs: str) -> str:
        voice = self._voice
        ending = f"so {voice.facts(link.facts)}" if link.facts else "but that cannot be"
        known = [f"we know that {needs}"] if needs else []
        return " ".join(map(sentence, [*self.sum_of(total), *known, ending]))

    def sum_of(self, total: Sum) -> list[str]:
        voice, counted = self._voice, _counted(total)
        more = {item: weight for item, weight in total.weights.items() if weight > 0}
        fewer = {item: -weight for item, weight in total.weights.items() if weight < 0}
        if not total.taken:
            agreed = voice.pegs({item: 1 for item, weight in more.items() if weight > 1})
            rest = (
                f"they agree only on {agreed}; any other place"
                if agreed
                else "they agree nowhere, so a place"
            )
            return [f"{self._scores(total.added)} {counted}", f"{rest} can match just one of them"]
        if total.taken[0].clue is None:
            return self._against_the_code(total, more, fewer)
        name = voice.copies if isinstance(total, ColorSum) else voice.pegs
        sides = " against ".join(name(side) or "nothing" for side in (more, fewer))
        larger, smaller = (sum(each.total for each in side) for side in (total.added, total.taken))
        difference = f"{larger} - {smaller} = {total.total}"
        if total.name == "count":
            scores = f"{self._scores(total.added)} {counted}, and {self._scores(total.taken)}"
            rest = f"cancel what both sides share, and {sides} is left"
            return [f"{scores}: a difference of {difference}", rest]
        pair = [each.clue for each in (*total.added, *total.taken) if each.clue is not None]
        scores = (
            f"{voice.name(pair[0], False)} has {difference} more" if total.total else f"both have {larger}"
        )
        differ = f"differ only in {sides}" if more or fewer else f"hold the same {voice.noun}s"
        return [f"{voice.with_guesses(pair)} {differ}, and {scores} {counted}"]

    def _against_the_code(self, total: Sum, twice: dict[Item, int], missed: dict[Item, int]) -> list[str]:
        voice, pegs = self._voice, self._problem.board.pegs
        scores, right = f"{self._scores(total.added)} right", pegs + total.total
        if twice:
            lack = f", and any that they lack ({voice.missed(missed, 'or')}) takes one off" if missed else ""
            adds = f"any {voice.noun} that they share ({voice.copies(twice)}) adds one to that if it is in"
            return [f"{scores}, and the code has {voice.some(pegs)}", adds + lack]
        scores += f", and share no {voice.noun}" if total.clues[1:] else ""
        if right >= pegs or not missed:
            return [scores, "that is the whole code" if right == pegs else f"the code has {voice.some(pegs)}"]
        return [
            scores,
            f"that leaves {pegs} - {right} = {pegs - right} to come from {voice.missed(missed, 'or')}",
        ]

    def _scores(self, equations: Sequence[Equation]) -> str:
        names = self._voice.with_guesses([each.clue for each in equations if each.clue is not None])
        if len(equations) == 1:
            return f"{names} has {equations[0].total}"
        return (
            f"{names} have {' + '.join(str(each.total) for each in equations)} "
            f"= {sum(each.total for each in equations)}"
        )

    def _has_lies(self, clues: Sequence[int]) -> bool:
        return bool(self._problem.board.lies.most and self._problem.numbers(clues)[0])

    def _by_search(self, link: Link) -> list[str]:
        """Supposes the opposite, where no chain of simple links refutes it."""
        voice, clues = self._voice, link.technique.clues
        supposed = [self._prover.notebook.opposite[fact] for fact in link.facts[:1]]
        opening = [f"we know that {voice.facts(link.needs)}"] if link.needs else []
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


def _counted(total: Sum) -> str:
    return "right" if isinstance(total, ColorSum) else "in place"


def refutation(prover: Prover, clues: Sequence[int], known: Sequence[Fact]) -> list[Link]:
    """Links without a supposition, from some clues and facts to a contradiction; or none."""
    board = prover.problem.board
    reasoner = Reasoner(prover, list(prover.notebook.constraints), clues)
    links = reasoner.until_a_clash(Grid(board, known), is_thorough=prover.engine.counts_at_once)
    return trimmed(board, links, ()) if links and not links[-1].facts else []
