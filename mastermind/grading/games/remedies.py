"""Finding the flag that would let a game be played. One is advised only if it has been seen to help."""

import re
import shlex
from collections import deque
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Board
from mastermind.game.board import every_code
from mastermind.grading.games.runs import GamePlan, greeting_of
from mastermind.grading.games.terminal import Program, Reply
from mastermind.grading.games.trial import Unplayable
from mastermind.grading.games.wording import Words, question_of
from mastermind.grading.subjects import Fault

_NAME = "Ada"
_GAMES = 5  # that must go well
_MOST_LINES = 4  # to type first
_MOST_KEYS = 8  # of a menu, and as many words
_MOST_LISTED = 100_000  # codes of a board that is listed without its leading zeros
_SEARCH_TIME_IN_REPLIES = 8  # the search takes about as long as so many replies may

Remedy = tuple[str, GamePlan]  # the advice, and the plan that follows it


class Remedies:
    def __init__(
        self, program: Program, plan: GamePlan, has_clear_mark: Callable[[Program, GamePlan], bool]
    ) -> None:
        """Prepares a search with its own time limit, in which each remedy is tried on a few games.

        `has_clear_mark` grades the program under a plan, and says whether it passes or has a known bug. It
        may raise a Fault.
        """
        deadline = Deadline(_SEARCH_TIME_IN_REPLIES * program.seconds)
        # A wrong answer often makes a game spin for ever, so a busy one is given up after a quarter of its
        # time.
        self._program = replace(program, busy_share=1 / 4, deadline=deadline)
        self._plan, self._has_clear_mark = plan._replace(games=_GAMES), has_clear_mark

    def advice(self, has_scores: bool) -> str | None:
        """Advice on a flag that has been seen to help with a game that could not be graded; or None.

        Each remedy is tried by playing: another board, or lines to type first. The first under which the game
        passes or shows a known bug is advised. Failing that, it advises any lines that at least get the game
        started. `has_scores` means that the game did answer guesses, so other boards are tried first.
        """
        boards, first_lines = self._other_boards(), self._first_lines()
        remedies = (
            chain(boards, first_lines)
            if has_scores
            else chain(first_lines, boards, self._exact_only_scoring())
        )
        fallback = None
        with suppress(OutOfTime):
            for advice, plan in remedies:
                try:
                    if self._has_clear_mark(self._program, plan):
                        return advice
                except Unplayable:
                    continue
                except Fault:
                    pass  # it could be played, though not graded, so this remedy may be the fallback
                changes_only_first_lines = plan.board == self._plan.board
                if changes_only_first_lines and not fallback:
                    fallback = advice
        return fallback

    def _other_boards(self) -> Iterator[Remedy]:
        """Remedies that leave out the guesses that games most often refuse: repeats, and a leading zero."""
        plan, board = self._plan, self._plan.board
        if board.repeats and not board.has_code_list and len(board.colors) >= board.pegs:
            yield "It can be played with --no-repeats", plan._replace(board=replace(board, repeats=False))
        if "0" in board.colors and board.size <= _MOST_LISTED:
            advice = "It can be played with a --code-list of the codes that do not start with 0"
            yield advice, plan._replace(board=_without_leading_zeros(board))

    def _exact_only_scoring(self) -> Iterator[Remedy]:
        """The remedy of reading only the exact matches."""
        plan, board = self._plan, self._plan.board
        if board.rule.has_two_numbers and not plan.patterns:
            advice = (
                "Its exact matches can be read, but no other number fits as the near ones. If one is meant "
                "to, give its line as in --pattern '{exact} good, {near} close'; if none is, give "
                "--scoring exact-only"
            )
            yield advice, plan._replace(board=replace(board, scoring="exact-only"))

    def _first_lines(self) -> Iterator[Remedy]:
        """Remedies that type some lines first, found breadth first.

        Each line answers the question before it.
        """
        screen = self._screen_after(self._plan.first_lines)
        queue = deque([(self._plan.first_lines, screen, {_question(screen)})])
        while queue:
            lines, screen, asked = queue.popleft()
            if len(lines) >= _MOST_LINES:
                continue
            for answer, next_screen in self._answers_that_lead_on(lines, screen, asked):
                longer = (*lines, answer)
                queue.append((longer, next_screen, {*asked, _question(next_screen)}))
                flags = " ".join(f"--type-first {shlex.quote(line)}" for line in longer)
                yield f"It can be played with {flags}", self._plan._replace(first_lines=longer)

    def _answers_that_lead_on(
        self, lines: Sequence[str], screen: Reply, asked: Set[Words]
    ) -> Iterator[tuple[str, Reply]]:
        """Yields each answer to a screen that leads to a new question, with the screen that follows it.

        A player's name is tried first.
        """
        after_name = self._screen_after([*lines, _NAME])
        if _asks_anew(after_name, asked):
            yield _NAME, after_name
        known = {*asked, _question(after_name)}  # other answers are of use only if they lead elsewhere
        for answer in _answers_to(screen, self._plan.board):
            # If a name crashed the game, it wants a number, and any other word would crash it too.
            if answer.isdecimal() or not after_name.fault:
                following = self._screen_after([*lines, answer])
                if _asks_anew(following, known):
                    yield answer, following

    def _screen_after(self, lines: Sequence[str]) -> Reply:
        """Starts the game, types these lines, and gives what it shows then."""
        with self._program.started() as terminal:
            return greeting_of(terminal, lines)


def _question(screen: Reply) -> Words:
    """The words of a screen's last line. Our answer to "What is your name?" is left out, in case it is
    echoed.
    """
    return question_of(screen, [_NAME])


def _asks_anew(screen: Reply, asked: Set[Words]) -> bool:
    """Whether a screen asks a question that is none of these."""
    return bool(screen.lines) and not screen.is_last and _question(screen) not in asked


def _answers_to(screen: Reply, board: Board) -> list[str]:
    """The answers to try on a question before a game: the board's numbers, what the screen offers, yes, and
    Enter.
    """
    # The largest number is first: a game that is told of too few colours would still seem to work.
    numbers = sorted({board.guesses, len(board.colors), board.pegs}, reverse=True)
    menu = screen.lines[-12:]
    keys = re.findall(r"(?<![\w'])[^\W_](?![\w'])", " ".join(menu))  # a letter or a digit by itself
    one_word_lines = [line for line in menu if line.isalnum()]
    words_of_prompt = re.findall(r"\w+", screen.prompt)
    words = [*one_word_lines, *reversed(words_of_prompt)]  # a prompt ends with its choices
    offered = list(dict.fromkeys(keys))[:_MOST_KEYS] + list(dict.fromkeys(words))[:_MOST_KEYS]
    return list(dict.fromkeys([*map(str, numbers), *offered, "y", "yes", ""]))


def _without_leading_zeros(board: Board) -> Board:
    codes = (code for code in every_code(board) if code[0] != "0")
    return Board(board.pegs, board.colors, board.guesses, board.repeats, board.scoring, codes=codes)
