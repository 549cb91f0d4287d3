"""Settling a file's doubts: by its own games, by what the user has said, or by asking."""

import os
from collections.abc import Callable, Iterator, Sequence

from mastermind.errors import printable
from mastermind.logs.advice import (
    accepting,
    advice_on_doubts,
    advice_on_no_game,
    ask_for_example,
    with_examples,
)
from mastermind.logs.checksum import Proof, weakest_proof
from mastermind.logs.doubts import Doubts
from mastermind.logs.games import RecordedGame
from mastermind.logs.layouts import read_records
from mastermind.logs.options import ReadOptions
from mastermind.logs.printed.examples import read_example
from mastermind.logs.printed.lessons import Lessons
from mastermind.logs.records import (
    DOUBT,
    DOUBT_UNLESS_CODE_IS_KNOWN,
    DOUBT_UNLESS_SCORES_AGREE,
    Diagnostic,
    Record,
)
from mastermind.logs.source import STDIN

_GAMES_STUDIED = 200  # games of a file that are looked at for a second meaning of an example


class Interview:
    """What the user says of the files of one run. An example or an answer holds for the other files too."""

    def __init__(self, options: ReadOptions) -> None:
        self._original_options = options  # as the user gave them
        self.options = options  # the same, plus the examples that are typed along the way
        self._lessons = Lessons()
        self._answers: dict[object, bool] = {}  # to "Is this reading right?", by the layout of a file
        self._declined: set[str] = set()  # the texts of the questions that got no answer
        self._was_taught = False  # an example was typed for the file that is being read

    def find_examples(self, paths: Sequence[str]) -> None:
        """Reads the files once to learn from the --example turns, since those may stand in any of them.

        An example that fits two logs in different ways is ignored, and so another will be asked for.
        """
        self._look_for_examples(paths)
        if self._lessons.ambiguous:
            self._lessons = Lessons(ignored=frozenset(self._lessons.ambiguous))
            self._look_for_examples(paths)

    def _look_for_examples(self, paths: Sequence[str]) -> None:
        """Reads these files only so that `_lessons` learns from the examples in them.

        It stops reading a file once every example has been found and a few hundred games have been seen.
        Those games may show that an example has a second meaning.
        """
        examples = set(map(read_example, self.options.examples))
        if not examples:
            return
        for path in filter(self._can_be_read_again, paths):
            for number, _ in enumerate(read_records(path, self.options, self._lessons)):
                if number >= _GAMES_STUDIED and examples <= self._lessons.found_examples:
                    break

    def records(self, path: str) -> Iterator[Record]:
        """Starts to read a file, and drops the questions that were about the previous one."""
        self._lessons.questions, self._lessons.remaining_doubts = [], []
        return read_records(path, self.options, self._lessons)

    def doubts_left(self, doubts: Doubts, games: Callable[[], Iterator[RecordedGame]]) -> Doubts:
        """The doubts about a file that the user must still be asked about.

        Some kinds are dropped if the file's games show that they were read right, as a won game does whose
        scores all agree with its last guess. `games` is called only if there are doubts of those kinds.
        """
        may_be_settled = doubts.counts[DOUBT_UNLESS_SCORES_AGREE] or doubts.counts[DOUBT_UNLESS_CODE_IS_KNOWN]
        proof = weakest_proof(games()) if may_be_settled else Proof.NONE
        return doubts.only(proof.unsettled_kinds)

    def ask_for_a_score(self, path: str, doubts: Doubts) -> bool:
        """Asks a user at a terminal for one score that was not read. True if they told it: the file is then
        read again.
        """
        user = self.options.user
        is_unsettled = bool(doubts.found or _no_game_error(doubts)) and not self.options.accepts_reading
        if not (user and is_unsettled and self._can_be_read_again(path)):
            return False
        for question in self._lessons.questions:
            if question.text in self._declined:
                continue
            user.say(f"This score in {printable(path)} cannot be read:")
            if example := ask_for_example(question, user):
                self._was_taught = True
                self.options = self.options._replace(examples=(*self.options.examples, example))
                self._look_for_examples([path])
                return True
            self._declined.add(question.text)
        return False

    def refusal(self, path: str, doubts: Doubts) -> Record | None:
        """Ends the interview on a file. Returns the error that stands for the whole file, or None if it can
        be read.

        It is an error if the file has no game, or its reading is not accepted. If the user typed examples,
        they are shown the command that would repeat this reading.
        """
        options = self._options_for_advice()
        was_taught, self._was_taught = self._was_taught, False
        if error := _no_game_error(doubts):
            message = f"{error.message}\n{advice_on_no_game(self._lessons, options)}"
            return _record_of_error(error._replace(message=message))
        if doubts.found and not options.accepts_reading and not self._is_confirmed(path, doubts):
            message = f"{self._why_refused(doubts)}\n{advice_on_doubts(doubts, self._lessons, options)}"
            return _record_of_error(Diagnostic(DOUBT, "error", doubts.found[0].line, message))
        if was_taught and options.user:
            command = accepting(options, options.command) if doubts.found else options.command
            options.user.say(f"To read it so again:\n  {command}")
        return None

    def _why_refused(self, doubts: Doubts) -> str:
        """Why a doubtful file is refused.

        It lists the doubts, unless the user has just seen them and said no.
        """
        if self._can_ask_about(doubts):
            return "the reading was not accepted"
        return f"the reading is not certain\n{doubts.shown()}"

    def _can_ask_about(self, doubts: Doubts) -> bool:
        """Whether a user is at a terminal, and the turns as they were read could be right."""
        return self.options.user is not None and doubts.are_turns_possible

    def _options_for_advice(self) -> ReadOptions:
        """The options to quote in advice.

        Their command line gains an --example for each score that was typed.
        """
        if not self.options.command:
            return self.options
        typed_examples = self.options.examples[len(self._original_options.examples) :]
        return self.options._replace(command=with_examples(self._original_options, typed_examples))

    def _is_confirmed(self, path: str, doubts: Doubts) -> bool:
        """Whether a user at a terminal accepts the reading. Files of one shape get one question."""
        user = self.options.user
        if user and self._can_ask_about(doubts) and doubts.layout_key not in self._answers:
            user.say(f"The reading of {printable(path)} is not certain.\n{doubts.shown()}")
            self._answers[doubts.layout_key] = user.confirm("Is this reading right?")
        return self._answers.get(doubts.layout_key, False)

    def _can_be_read_again(self, path: str) -> bool:
        return self.options.text is not None or (path != STDIN and os.path.isfile(path))  # noqa: PTH113


def _no_game_error(doubts: Doubts) -> Diagnostic | None:
    """The error "no-game", if that is all that the file gave."""
    errors = [found for game in doubts.games for found in game.diagnostics if found.severity == "error"]
    is_alone = len(errors) == len(doubts.games) == 1 and not doubts.turns
    return errors[0] if is_alone and errors[0].code == "no-game" else None


def _record_of_error(found: Diagnostic) -> Record:
    return Record(line=found.line, diagnostics=[found])
