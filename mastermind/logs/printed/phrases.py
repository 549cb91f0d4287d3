"""Scores in words that the user has taught: the text after a guess, up to the next, stands for its score.

In `Ligne 2, 519 : un seul chiffre juste`, the *head* ends with 519, and the rest is the *wording*.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from mastermind import limits
from mastermind.logs.printed.forms import runs_in
from mastermind.logs.printed.patterns import WORDING, LineMatch, LineScore, starting_with
from mastermind.logs.printed.statements import is_a_statement
from mastermind.logs.printed.templates import Template
from mastermind.notation.codes import Written, spell_out
from mastermind.notation.lines import ZEROS, unstamped
from mastermind.notation.scores import WrittenScore

NumberedLine = tuple[int, str]

_MOST_LINES = 7  # lines of one clue


class WordedClue(NamedTuple):
    """A guess, and the words that follow it."""

    matched: LineMatch
    lines: list[NumberedLine]  # the guess's own, and those below it that hold words

    @property
    def line(self) -> int:
        return self.lines[0][0]

    @property
    def guess(self) -> Written:
        return self.matched.guess or ()

    @property
    def pegs(self) -> int:
        return len(spell_out(self.guess))

    @property
    def text(self) -> str:
        return " ".join(unstamped(text) for _, text in self.lines)

    @property
    def words(self) -> str:
        """All its text after the guess."""
        own = self.matched.others[WORDING.role].lstrip("])'\".,: ")
        return " ".join([own, *(unstamped(text) for _, text in self.lines[1:])]).strip()

    @property
    def wording(self) -> str:
        """The clue's words in lower case and without spaces, as a key under which equal phrases meet.

        It is "" if the words hold another code, since they may then run on into another clue.
        """
        runs = (run for alphabet in ("digits", "items") for run in runs_in(self.words, alphabet))
        if any(len(run.pegs) == self.pegs for run in runs):
            return ""
        return "".join(self.words.casefold().split())

    def with_score(self, score: WrittenScore) -> LineMatch:
        """The match of its first line, with this score in place of its wording."""
        others = {role: text for role, text in self.matched.others.items() if role != WORDING.role}
        return self.matched._replace(line_score=LineScore(score), others=others)


class Phrases(NamedTuple):
    """Where the clues of a log begin and end, and the score that each wording stands for."""

    heads: tuple[Template, ...]
    # Shapes of the lines above the first guess, which are no score.
    opening_lines: frozenset[str] = frozenset()
    fewest_lines: int = 1  # of a clue
    most_lines: int = _MOST_LINES
    scores: Mapping[str, WrittenScore] = {}

    def measured_on(self, sample: Sequence[NumberedLine]) -> "Phrases":
        """A copy that knows from a sample how to tell where a clue ends.

        It learns the lines above the first guess, such as prompts, which are never a part of a clue. Then it
        learns how many lines a clue has, at least and at most.
        """
        first_clue = next((clue.line for clue in self.clues_in(sample)), 0)
        above_first_clue = frozenset(_shape(text) for line, text in sample if line < first_clue)
        phrases = self._replace(opening_lines=above_first_clue)
        heights = [len(clue.lines) for clue in phrases.clues_in(sample) if clue.words]
        # No guess follows the last clue, so it may have run on into other text.
        return phrases._replace(fewest_lines=min(heights, default=1), most_lines=max(heights[:-1], default=1))

    def clues_in(self, lines: Iterable[NumberedLine]) -> Iterator[WordedClue]:
        return (entry for entry in self.grouped(lines) if isinstance(entry, WordedClue))

    def grouped(self, lines: Iterable[NumberedLine]) -> Iterator[WordedClue | NumberedLine]:
        """Gathers lines into clues, and gives each clue, and each line that is in none, in order."""
        heads, clue = starting_with(self.heads), None
        for line, text in lines:
            guesses = heads.matches(text) if len(text) <= limits.TURN_TEXT else []
            if clue:
                if not clue.words and not text.strip():  # a blank line between a guess and its words
                    continue
                if not guesses and self._goes_on(clue, text):
                    clue.lines.append((line, text))
                    continue
                yield clue
            if guesses:
                clue = WordedClue(guesses[0], [(line, text)])
            else:
                clue = None
                yield line, text
        if clue:
            yield clue

    def _goes_on(self, clue: WordedClue, text: str) -> bool:
        """Whether a line holds more words of this clue.

        It does not if the clue has words and is as long as clues get, or if the line is a prompt or a
        statement.
        """
        has_room = len(clue.lines) < self.most_lines or not clue.words
        if not has_room or len(text) > limits.TURN_TEXT or _shape(text) in self.opening_lines:
            return False
        return not is_a_statement(unstamped(text))


def _shape(text: str) -> str:
    """A line without its timestamp, and with its digits made 0."""
    return unstamped(text).translate(ZEROS)
