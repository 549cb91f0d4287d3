"""Choosing among the ways to read a sample: the one that finds most turns.

Whether the game then fits never decides, or a buggy scorer would pass.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mastermind.logs.printed.forms import OPEN, Spelling
from mastermind.logs.printed.reader import Reading
from mastermind.logs.printed.roles import reading_of
from mastermind.logs.printed.score_fields import ScoreFields, Strength, score_fields_of
from mastermind.logs.printed.shapes import Tokenizer
from mastermind.logs.printed.slots import GuessLines, Texts, guess_lines_in
from mastermind.logs.printed.templates import Joined
from mastermind.notation.fields import field_of
from mastermind.notation.scores import read_words


class Rank(NamedTuple):
    """Of two proposals, the greater is the better."""

    guesses: int  # that differ, and have a score
    is_clear: bool  # its score leaves no doubt
    strength: Strength
    is_whole: bool  # the code is all of its run
    is_one_line: bool  # the score is on the guess's own line
    is_called_a_guess: bool
    lines: int  # of its shape, with a score or without


class Proposal(NamedTuple):
    """One way to read a sample: these lines hold the guesses, and these fields their scores."""

    rank: Rank
    shape: GuessLines
    score: ScoreFields

    @property
    def spelling(self) -> Spelling:
        return self.shape.tokenizer.spelling


def infer(texts: Texts, tokenizers: Sequence[Tokenizer], is_stated: bool) -> Reading | None:
    """The reading of the best proposal.

    `is_stated` if the board says how long a code is, or what its pegs are.
    """
    proposals = [proposal for tokenizer in tokenizers for proposal in _proposals(texts, tokenizer)]
    if not is_stated:
        proposals = [proposal for proposal in proposals if not _is_a_mere_word(proposal)]
    proposals.sort(key=lambda proposal: proposal.rank, reverse=True)
    best = next((each for each in proposals if is_stated or not each.spelling.before), None)
    if not best:
        return None
    best = _or_without_labels(best, texts)
    doubt = _doubt_of_the_code(best, proposals)
    if numbered := next((each for each in proposals if _is_best_with_turn_numbers(each, best)), None):
        best, doubt = numbered, "was read as numbered, but its number may be a peg"
    reading, first = reading_of(best.shape, best.score), best.shape.guesses[0]
    return reading.with_doubt(first.number, first.text, doubt) if doubt and not is_stated else reading


def _proposals(texts: Texts, tokenizer: Tokenizer) -> Iterator[Proposal]:
    """A ranked proposal for each shape of line that holds a code, and has a plausible score."""
    for shape in guess_lines_in(texts, tokenizer):
        score = score_fields_of(shape)
        if score and not _is_implausible(shape, score):
            rank = Rank(
                guesses=len(_scored_guesses(shape, score)),
                is_clear=not score.doubt,
                strength=score.strength,
                is_whole=tokenizer.spelling.is_whole,
                is_one_line=shape.guesses[0].shape in score.shapes,
                is_called_a_guess=field_of(shape.guess.word_before) == "guess",
                lines=len(shape.guesses),
            )
            yield Proposal(rank, shape, score)


def _scored_guesses(shape: GuessLines, score: ScoreFields) -> set[str]:
    """The guesses that have a score, on their own line or in their reply."""
    score_shapes = score.shapes
    turns = zip(shape.guess.values, shape.guesses, shape.replies)
    return {guess for guess, own, reply in turns if any(line.shape in score_shapes for line in [own, *reply])}


def _is_implausible(shape: GuessLines, score: ScoreFields) -> bool:
    """Whether a reading is too unlikely even to be shown.

    A clear score that overshoots is a faulty scorer's.
    """
    form = shape.form
    if form.alphabet == "hex" and all(
        map(read_words, shape.guess.values)
    ):  # its codes are scores, as 1A2B is
        return True
    if not score.doubt:
        return False
    if shape.tokenizer.spelling.after and score.strength == Strength.WEAK:  # the 9 of `"6-0-1-9" is close`
        return True
    if form.alphabet in OPEN and shape.guesses[0].shape not in score.shapes:
        return True  # any words, with any numbers below them
    if any(isinstance(field.kind, Joined) for field in score.fields.values()):
        return False
    slots = [slot for slot in shape.slots("number") if slot.key in score.fields]
    return any(max(slot.numbers) > form.pegs for slot in slots)


def _is_a_mere_word(proposal: Proposal) -> bool:
    """Whether its only guess may be a plain word: any word is a code in its alphabet, or it is
    in a sentence.
    """
    rank, shape, _ = proposal
    is_in_a_sentence = shape.guess.values[0].isalpha() and shape.guess.word_after and not rank.is_one_line
    return rank.guesses < 2 and (shape.form.alphabet in OPEN or bool(is_in_a_sentence))


def _or_without_labels(best: Proposal, texts: Texts) -> Proposal:
    """The proposal; or if only some of its labels are known, a better one that takes them all for plain
    words.
    """
    if best.rank.strength != Strength.WEAK or not best.shape.slots("words"):
        return best
    unlabelled = _proposals(texts, best.shape.tokenizer._replace(reads_words=False))
    return max([best, *unlabelled], key=lambda proposal: (proposal.rank.guesses, proposal.rank.strength))


def _doubt_of_the_code(best: Proposal, others: Sequence[Proposal]) -> str | None:
    """Why what a proposal takes for the guess may be something else, on a board that is not stated."""
    rank, shape, _ = best
    if shape.form.alphabet in OPEN:
        return "has pegs of no known kind, and the colours are not stated"
    if rank.guesses == 1 and not rank.is_one_line and shape.guess.word_after:
        return "is the only guess, and stands in a sentence"
    if all(map(str.isdecimal, shape.guess.values)) and shape.guess.counts_up():
        return "has a number that counts up, in place of a guess"
    if not rank.is_whole and any(_is_as_good_and_longer(other, best) for other in others):
        return "does not show where the guess ends"
    return None


def _is_as_good_and_longer(other: Proposal, best: Proposal) -> bool:
    """Whether a longer code reads as well. In `1 2 3 4 : 2`, the 4 may be a peg or a number of the score."""
    is_as_good = other.rank.guesses == best.rank.guesses and other.rank.is_clear == best.rank.is_clear
    is_longer = other.shape.form.pegs > best.shape.form.pegs
    return is_as_good and is_longer and other.rank.is_whole and other.rank.is_one_line


def _is_best_with_turn_numbers(proposal: Proposal, best: Proposal) -> bool:
    """Whether a proposal is as good as `best`, and takes its first peg for the number of the turn.

    So it is with the lines `1 3 5 2 6 1 0` and `2 4 4 1 1 0 2`, which start with 1, 2 and so on.
    """
    skips_one_peg = proposal.spelling.gap == best.spelling.gap and proposal.spelling.before == 1
    if not skips_one_peg or _evidence(proposal.rank) < _evidence(best.rank):
        return False
    before_guess = [slot for slot in proposal.shape.own("number") if slot.at < proposal.shape.guess.at]
    if len(before_guess) != 1 or before_guess[0].at != 0:  # the skipped peg must start its line
        return False
    [skipped] = before_guess
    return skipped.numbers[:2] in ([0, 1], [1, 2]) and skipped.counts_up()


def _evidence(rank: Rank) -> tuple[int, bool, Strength]:
    """The part of a rank that says how well the turns are read, and not which spelling is plainer."""
    return rank.guesses, rank.is_clear, rank.strength
