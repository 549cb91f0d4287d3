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

    scored_guesses: int  # different ones
    is_clear: bool  # its score leaves no doubt
    strength: Strength
    is_whole_run: bool  # the code is all of its run
    is_one_line: bool  # the score is on the guess's own line
    is_called_a_guess: bool
    lines: int  # of its shape, with a score or without


class Proposal(NamedTuple):
    """One way to read a sample: these lines hold the guesses, and these fields their scores."""

    rank: Rank
    guess_lines: GuessLines
    score: ScoreFields

    @property
    def spelling(self) -> Spelling:
        return self.guess_lines.tokenizer.spelling


def infer(texts: Texts, tokenizers: Sequence[Tokenizer], is_board_stated: bool) -> Reading | None:
    """Infers how a sample is to be read, by ranking the proposals of all tokenizers.

    Unless the board says how long a code is or what its pegs are, the reading gets a doubt wherever its guess
    might be something else.
    """
    proposals = [proposal for tokenizer in tokenizers for proposal in _proposals(texts, tokenizer)]
    if not is_board_stated:
        proposals = [proposal for proposal in proposals if not _is_a_mere_word(proposal)]
    proposals.sort(key=lambda proposal: proposal.rank, reverse=True)
    # With no stated length, the first number of `1 3 5 2 6` is a peg until it is shown to count the turns.
    eligible = (each for each in proposals if is_board_stated or each.spelling.pegs_before == 0)
    if not (best := next(eligible, None)):
        return None
    best, doubt = _refined(best, proposals, texts)
    reading, first = reading_of(best.guess_lines, best.score), best.guess_lines.own_lines[0]
    return reading.with_doubt(first.number, first.text, doubt) if doubt and not is_board_stated else reading


def _refined(best: Proposal, proposals: Sequence[Proposal], texts: Texts) -> tuple[Proposal, str | None]:
    """Improves on the best proposal, and returns it with any reason to doubt its guess.

    Its score may read better with labels ignored. And in `1 3 5 2 6`, `2 4 4 1 5`, the first number may count
    the turns, and be no peg.
    """
    best = _retried_without_labels(best, texts)
    if numbered := next((each for each in proposals if _is_numbered_variant_of(each, best)), None):
        return numbered, "was read as numbered, but its number may be a peg"
    return best, _doubt_of_the_code(best, proposals)


def _proposals(texts: Texts, tokenizer: Tokenizer) -> Iterator[Proposal]:
    """A ranked proposal for each shape of line that holds a code, and has a plausible score."""
    for guess_lines in guess_lines_in(texts, tokenizer):
        score = score_fields_of(guess_lines)
        if score and not _is_implausible(guess_lines, score):
            rank = Rank(
                scored_guesses=len(_scored_guesses(guess_lines, score)),
                is_clear=not score.doubt,
                strength=score.strength,
                is_whole_run=tokenizer.spelling.is_whole,
                is_one_line=guess_lines.own_lines[0].shape in score.shapes,
                is_called_a_guess=field_of(guess_lines.guess_slot.word_before) == "guess",
                lines=len(guess_lines.own_lines),
            )
            yield Proposal(rank, guess_lines, score)


def _scored_guesses(guess_lines: GuessLines, score: ScoreFields) -> set[str]:
    """The different guesses that have a score, on their own line or in the lines below it."""
    shapes_with_a_score = score.shapes
    scored = set()
    for guess, own_line, reply in zip(
        guess_lines.guess_slot.values, guess_lines.own_lines, guess_lines.replies
    ):
        if any(line.shape in shapes_with_a_score for line in [own_line, *reply]):
            scored.add(guess)
    return scored


def _is_implausible(guess_lines: GuessLines, score: ScoreFields) -> bool:
    """Whether a proposal is too unlikely even to be shown to the user.

    One whose score is clearly marked is kept even if its numbers are impossible, since the scorer may be
    faulty.
    """
    if guess_lines.form.alphabet == "hex" and all(map(read_words, guess_lines.guess_slot.values)):
        return True  # its "codes" are scores, as 1A2B is
    if score.doubt is None:
        return False
    return (
        _is_cut_from_its_code(guess_lines, score)
        or _may_be_mere_prose(guess_lines, score)
        or _exceeds_the_pegs(guess_lines, score)
    )


def _is_cut_from_its_code(guess_lines: GuessLines, score: ScoreFields) -> bool:
    """Whether a weak score may be just the rest of the code, like the 9 in `"6-0-1-9" is close`."""
    return guess_lines.tokenizer.spelling.pegs_after > 0 and score.strength == Strength.WEAK


def _may_be_mere_prose(guess_lines: GuessLines, score: ScoreFields) -> bool:
    """Whether the "guesses" may be ordinary words, and the "scores" numbers that happen to be on the next
    lines.
    """
    is_score_on_guess_line = guess_lines.own_lines[0].shape in score.shapes
    return guess_lines.form.alphabet in OPEN_ENDED_ALPHABETS and not is_score_on_guess_line


def _exceeds_the_pegs(guess_lines: GuessLines, score: ScoreFields) -> bool:
    """Whether a number of the score is ever larger than the number of pegs."""
    if any(isinstance(field.kind, Joined) for field in score.fields.values()):
        return False  # two digits in one number, such as 12, may well be
    slots = [slot for slot in guess_lines.score_slots("number") if slot.key in score.fields]
    return any(max(slot.numbers) > guess_lines.form.pegs for slot in slots)


def _is_a_mere_word(proposal: Proposal) -> bool:
    """Whether a proposal has only one guess, and that may be an ordinary word.

    That is so if the guess is in the middle of a sentence, or its alphabet would accept any word.
    """
    rank, guess_lines, _ = proposal
    is_in_a_sentence = (
        guess_lines.guess_slot.values[0].isalpha()
        and guess_lines.guess_slot.word_after
        and not rank.is_one_line
    )
    return rank.scored_guesses < 2 and (
        guess_lines.form.alphabet in OPEN_ENDED_ALPHABETS or bool(is_in_a_sentence)
    )


def _retried_without_labels(best: Proposal, texts: Texts) -> Proposal:
    """The proposal, or a better one that ignores all labels.

    That is tried only for a weak score in labelled words, where we may know one label and not the other.
    """
    if best.rank.strength != Strength.WEAK or not best.guess_lines.score_slots("words"):
        return best
    unlabelled = _proposals(texts, best.guess_lines.tokenizer._replace(reads_labels=False))
    return max(
        [best, *unlabelled], key=lambda proposal: (proposal.rank.scored_guesses, proposal.rank.strength)
    )


def _doubt_of_the_code(best: Proposal, others: Sequence[Proposal]) -> str | None:
    """Why what a proposal takes for the guess may be something else, on a board that is not stated."""
    rank, guess_lines, _ = best
    if guess_lines.form.alphabet in OPEN_ENDED_ALPHABETS:
        return "has pegs of no known kind, and the colours are not stated"
    if rank.scored_guesses == 1 and not rank.is_one_line and guess_lines.guess_slot.word_after:
        return "is the only guess, and stands in a sentence"
    if all(map(str.isdecimal, guess_lines.guess_slot.values)) and guess_lines.guess_slot.counts_up():
        return "has a number that counts up, in place of a guess"
    if not rank.is_whole_run and any(_is_as_good_and_longer(other, best) for other in others):
        return "does not show where the guess ends"
    return None


def _is_as_good_and_longer(other: Proposal, best: Proposal) -> bool:
    """Whether another proposal reads the lines as well with a longer code.

    In `1 2 3 4 : 2`, the 4 may be a peg or a number of the score. The rival must take all pegs in a row for
    its code, and find its score on the same line.
    """
    if not (other.rank.is_whole_run and other.rank.is_one_line):
        return False
    finds_as_many_turns = other.rank.scored_guesses == best.rank.scored_guesses
    has_as_clear_a_score = other.rank.is_clear == best.rank.is_clear
    is_longer = other.guess_lines.form.pegs > best.guess_lines.form.pegs
    return finds_as_many_turns and has_as_clear_a_score and is_longer


def _is_numbered_variant_of(proposal: Proposal, best: Proposal) -> bool:
    """Whether a proposal is like `best`, except that it takes the first number of each line for the turn's
    number.

    It must read the turns as well as `best` does, and that number must count up from 0 or 1.
    """
    skips_one_peg = (
        proposal.spelling.separator == best.spelling.separator and proposal.spelling.pegs_before == 1
    )
    if not skips_one_peg or _evidence(proposal.rank) < _evidence(best.rank):
        return False
    before_guess = [
        slot
        for slot in proposal.guess_lines.own_slots("number")
        if slot.at < proposal.guess_lines.guess_slot.at
    ]
    if len(before_guess) != 1 or before_guess[0].at != 0:  # the skipped peg must start its line
        return False
    [skipped] = before_guess
    return skipped.numbers[:2] in ([0, 1], [1, 2]) and skipped.counts_up()


def _evidence(rank: Rank) -> tuple[int, bool, Strength]:
    """The part of a rank that says how well the turns are read, and not which spelling is plainer."""
    return rank.scored_guesses, rank.is_clear, rank.strength
