"""The English for a side condition: the simplest sentence of the grammar that is proved to mean the same."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime
from mastermind.game import Board, Lies
from mastermind.model.choice import Solver
from mastermind.model.constraints import Peg, equal, holds, is_numeral, leaves, negation
from mastermind.model.problem import Given, Problem
from mastermind.notation.conditions import Phrase, phrases
from mastermind.notation.grammar import GRAMMAR
from mastermind.notation.words import ORDINALS
from mastermind.prolog.game.givens import compile_given

_SAMPLES = 30  # codes, on which a sentence is tried before it is proved
_MOST_TRIED = 400
_SECONDS = 5


def sentence_for(given: Given, board: Board) -> str | None:
    """An equivalent sentence, in lower case and without a full stop; None if none is found."""
    return _sentence_for(given, replace(board, lies=Lies()))


@lru_cache(maxsize=1024)
def _sentence_for(given: Given, board: Board) -> str | None:
    free, rng, deadline = Problem(board), Random(0), Deadline(_SECONDS)
    engine = Solver().choose(board, "survey")
    samples = [board.random_code(rng) for _ in range(_SAMPLES)]
    truths = [holds(given.constraint, board, code) for code in samples]
    candidates = list(_candidates(given, board))
    typed = _skeleton(given.text)
    as_typed = [phrase for phrase in candidates if _is_same_fact(typed, phrase, board)]
    for phrase in [*as_typed, *candidates[:_MOST_TRIED]]:
        try:
            other = compile_given(phrase.fact(board), board).constraint
            if all(holds(other, board, code) == truth for code, truth in zip(samples, truths)):
                if not (
                    witness := engine.find(free.where(negation(equal(other, given.constraint))), deadline)
                ):
                    return phrase.words(board)
                samples.append(witness)
                truths.append(holds(given.constraint, board, witness))
        except InputError:  # it makes no sense on this board
            continue
        except OutOfTime:
            break
    return None


def _skeleton(fact: str) -> str:
    return re.sub(r"[\s()]", "", fact)


def _is_same_fact(typed: str, phrase: Phrase, board: Board) -> bool:
    """Whether the condition looks as if it had been read from this sentence."""
    try:
        return _skeleton(phrase.fact(board)) == typed
    except InputError:
        return False


def _candidates(given: Given, board: Board) -> Iterator[Phrase]:
    """Sentences about just the pegs that the condition is about, in its own numbers and names."""
    positions = sorted({leaf.position for leaf in leaves(given.constraint) if isinstance(leaf, Peg)})
    named = {
        **dict(enumerate(GRAMMAR["place"][: len(ORDINALS)])),
        board.pegs - 1: GRAMMAR["place"][len(ORDINALS)],
    }
    places = [Phrase(named[at], ()) for at in positions if at in named]
    numbers = list(dict.fromkeys(re.findall(r"(?<![\w.])\d{1,9}\b(?!\*[A-Z]\+)", given.text)))[-4:]
    names = [color for color in board.colors if not is_numeral(color) and color.lower() in given.text.lower()]
    words: dict[str, list[Phrase | str]] = {"n": [*numbers], "digits": [], "name": [*names]}
    if len(positions) <= 3:
        about_places = _sentences(
            board, {**words, "place": [*places]}, [place.rule.words for place in places]
        )
    else:
        about_places = []
    whole = _sentences(
        board, {**words, "place": [], "pair": [], "offset": [], "value": [*phrases("value", words, 1)]}, ()
    )
    if len(positions) < board.pegs:
        yield from about_places + whole
    else:
        yield from whole + _one_against_the_rest(places) + about_places


def _one_against_the_rest(places: list[Phrase]) -> list[Phrase]:
    """Such as "the first digit is bigger than every other digit", which names one place and is about all."""
    words: dict[str, Sequence[Phrase | str]] = {kind: [] for kind in (*GRAMMAR, "n", "digits")}
    words["spot"] = list(phrases("spot", {"place": places}, 1))
    del words["sentence"]
    return [each for each in phrases("sentence", words, 1) if isinstance(each, Phrase) and each.parts]


def _sentences(board: Board, words: dict[str, list[Phrase | str]], places: Sequence[str]) -> list[Phrase]:
    """Those that name each of the places once, the simplest first."""
    if places:
        pegs = list(phrases("spot", words, 1))
        pairs = [
            p for p in phrases("pair", words, 1) if len(places) > 1 and isinstance(p, Phrase) and p.parts
        ]
        amounts = list(phrases("amount", {"spot": pegs, "group": pairs, "pair": pairs}, 1))
        words = {**words, "pair": [*pairs], "group": [*pairs], "share": []}
        words["amount"] = [amount for amount in amounts if isinstance(amount, Phrase) and amount.parts]
        words |= {kind: list(phrases(kind, {**words, "amount": pegs}, 1)) for kind in ("value", "offset")}
    found = {
        phrase.words(board): phrase for phrase in phrases("sentence", words, 4) if isinstance(phrase, Phrase)
    }
    fitting = (
        text for text in found if "not not" not in text and all(text.count(place) == 1 for place in places)
    )
    return [found[text] for text in sorted(fitting, key=lambda text: found[text].size)]
