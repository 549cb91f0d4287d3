"""Choosing among the ways to read a sample: the one that finds most turns.

Whether the game then fits never decides, or a buggy scorer would pass.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mastermind.logs.printed.forms import OPEN_ENDED_ALPHABETS, Spelling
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
    """Infers how a sample is to be read, by ranking the proposals of all tokenizers.

    `is_stated` means that the board says how long a code is, or what its pegs are. Otherwise the reading may
    get a doubt about its guess.
    """
    proposals = [proposal for tokenizer in tokenizers for proposal in _proposals(texts, tokenizer)]
    if not is_stated:
        proposals = [proposal for proposal in proposals if not _is_a_mere_word(proposal)]
    proposals.sort(key=lambda proposal: proposal.rank, reverse=True)
    # Unless the length is stated, prefer a code that starts its run. A leading turn number is looked for
    # below.
    best = next((each for each in proposals if is_stated or not each.spelling.pegs_before), None)
    if not best:
        return None
    best = _retried_without_labels(best, texts)
    doubt = _doubt_of_the_code(best, proposals)
    if numbered := next((each for each in proposals if _is_numbered_variant_of(each, best)), None):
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


def _scored_guesses(guess_lines: GuessLines, score: ScoreFields) -> set[str]:
    """The guesses that have a score, on their own line or in their reply."""
    score_shapes = score.shapes
    turns = zip(guess_lines.guess.values, guess_lines.guesses, guess_lines.replies)
    return {guess for guess, own, reply in turns if any(line.shape in score_shapes for line in [own, *reply])}


def _is_implausible(guess_lines: GuessLines, score: ScoreFields) -> bool:
    """Whether a proposal is too unlikely even to be shown to the user.

    A score that is clearly labelled is never implausible, even if its numbers are too large: that is a faulty
    scorer's doing.
    """
    form = guess_lines.form
    if form.alphabet == "hex" and all(map(read_words, guess_lines.guess.values)):
        return True  # its "codes" are scores, as 1A2B is
    if not score.doubt:
        return False
    # The "score" may be the rest of the code, like the 9 in `"6-0-1-9" is close`.
    is_score_cut_from_the_code = guess_lines.tokenizer.spelling.pegs_after > 0
    if is_score_cut_from_the_code and score.strength == Strength.WEAK:
        return True
    if form.alphabet in OPEN_ENDED_ALPHABETS and guess_lines.guesses[0].shape not in score.shapes:
        return True  # any words, with any numbers below them
    if any(isinstance(field.kind, Joined) for field in score.fields.values()):
        return False  # two digits in one number, such as 12, which may well exceed the pegs
    slots = [slot for slot in guess_lines.slots("number") if slot.key in score.fields]
    return any(max(slot.numbers) > form.pegs for slot in slots)


def _is_a_mere_word(proposal: Proposal) -> bool:
    """Whether a proposal has only one guess, and that may be an ordinary word.

    That is so if the guess is in the middle of a sentence, or its alphabet would accept any word.
    """
    rank, shape, _ = proposal
    is_in_a_sentence = shape.guess.values[0].isalpha() and shape.guess.word_after and not rank.is_one_line
    return rank.guesses < 2 and (shape.form.alphabet in OPEN_ENDED_ALPHABETS or bool(is_in_a_sentence))


def _retried_without_labels(best: Proposal, texts: Texts) -> Proposal:
    """The proposal, or a better one that ignores all labels.

    That is tried only for a weak score in labelled words, where we may know one label and not the other.
    """
    if best.rank.strength != Strength.WEAK or not best.shape.slots("words"):
        return best
    unlabelled = _proposals(texts, best.shape.tokenizer._replace(reads_labels=False))
    return max([best, *unlabelled], key=lambda proposal: (proposal.rank.guesses, proposal.rank.strength))


def _doubt_of_the_code(best: Proposal, others: Sequence[Proposal]) -> str | None:
    """Why what a proposal takes for the guess may be something else, on a board that is not stated."""
    rank, shape, _ = best
    if shape.form.alphabet in OPEN_ENDED_ALPHABETS:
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


def _is_numbered_variant_of(proposal: Proposal, best: Proposal) -> bool:
    """Whether a proposal is like `best`, except that it takes the first number of each line for the turn's
    number.

    It must read the turns as well as `best` does, and that number must count up from 0 or 1.
    """
    skips_one_peg = proposal.spelling.gap == best.spelling.gap and proposal.spelling.pegs_before == 1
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
