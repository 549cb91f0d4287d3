"""The loop behind every prompt: read a line, make it an action or a query, and print what comes of it."""

import re
import threading
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import mastermind.prompt.commands  # noqa: F401 (registers them)
from mastermind.errors import InputError, OutOfTime, printable, quoted
from mastermind.files import OutputFile
from mastermind.logs.games import RecordedGame
from mastermind.notation.conditions import read_conditions
from mastermind.notation.quoting import quote
from mastermind.prolog.parser import is_a_term
from mastermind.prolog.program import library
from mastermind.prolog.registry import BUILTINS, HELP, suggestion
from mastermind.prompt.actions import AddTurn, Advance, Assume, Fix, Load, Quit
from mastermind.prompt.answers import read_queries, show_answers
from mastermind.prompt.coach import second_chance
from mastermind.prompt.menu import Menu
from mastermind.prompt.prompts import offer_text, offers_by_key, prompt_for, what_to_type
from mastermind.prompt.session import Halt, Session
from mastermind.prompt.state import State
from mastermind.reasoning.hindsight import won_at

if TYPE_CHECKING:
    from mastermind.prompt.rows import RowReader


_RECAPPED = 50_000  # codes; on more, a recap would keep the player waiting
_SHORT_WORDS = {"?": "help", "h": "help", "q": "quit", "list": "codes", "clues": "board", "play": "start"}


class _Libraries:
    """The solver takes longer to load than a first prompt should, so it loads while the user types."""

    def __init__(self) -> None:
        self._thread = threading.Timer(0.05, self._load)
        self._thread.daemon = True

    def _load(self) -> None:
        from mastermind.model.cpsat import engine  # noqa: F401
        from mastermind.prompt import moves  # noqa: F401
        from mastermind.strategy import advice  # noqa: F401

    def start_loading(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def wait(self) -> None:
        """Two threads in one import, or Ctrl-C in the middle of one, can leave a library broken."""
        self._thread.join()


_LIBRARIES = _Libraries()


class Repl(Session):
    @cached_property
    def _rows(self) -> "RowReader":
        from mastermind.prompt.rows import RowReader  # the readers load while the first prompt waits

        return RowReader()

    def run(self, save_to: OutputFile | None = None) -> None:
        if save_to:
            self.saver.follow(save_to, self.state)
        self.screen.welcome()
        try:
            while self.state.phase != "over":
                self._attempt()
            self._recap()
        except (EOFError, Halt):
            if save_to:
                self.saver.update(self.state)
                self.console.say(
                    f"The game is paused in {printable(str(save_to.path))}: name that file to go on."
                )
            else:
                self.perform(Quit())
            raise

    def _recap(self) -> None:
        state, board = self.state, self.state.board
        is_whole_game = state.role == "codebreaker" and state.problem.is_plain and not state.is_puzzle
        is_played_out = won_at(state.problem) or len(state.problem.turns) >= board.guesses
        if is_whole_game and is_played_out and state.secret and board.size <= _RECAPPED:
            from mastermind.reports.review import recap
            from mastermind.reports.review_text import recap_lines

            for line in recap_lines(
                self.console.style, board, recap(state.problem, state.secret, state.rng(), self.solver)
            ):
                self.console.say(line, "  ")

    def _attempt(self) -> None:
        try:
            self.catch_up()
            if self.state.phase != "over":
                self.take(self._read())
        except InputError as error:
            self.console.refuse(error)
        except OutOfTime as error:
            self.console.say(f"unknown: {str(error) or 'time ran out'}.")
        except KeyboardInterrupt:
            if not self.console.interactive:
                raise
            self.console.say("Interrupted. Ctrl-D or halt. leaves.")

    def catch_up(self) -> None:
        """Lets the computer react. Pasted rows get one reaction, after the last."""
        following = self.console.peek()
        if self.state.role == "assistant" and following and self._rows.is_row(self.problem, following):
            return
        while self.state.phase in ("show", "think"):
            try:
                self.perform(Advance())
            except BaseException:
                self.state = replace(self.state, phase="wait")  # or it would only be tried again
                raise

    def _read(self) -> str:
        names = [name for (name, _), rule in self.rules.items() if rule.file]
        _LIBRARIES.start_loading()
        text = self.console.read(prompt_for(self.state, self.console.style, names, self._status))
        _LIBRARIES.wait()
        return text.strip()

    def take(self, text: str) -> None:
        from mastermind.logs.typed import spells_code
        from mastermind.prompt.moves import is_query

        word = text.lower().removesuffix(".")
        if (
            word in (*_SHORT_WORDS, "save")
            and (word, 0) not in self.rules
            and not spells_code(text, self.state.board)
        ):
            if word == "save":
                self.console.say("To save the game, add a file's name: save game.pl")
                return
            if word == "play" and self.state.role != "toplevel":
                self.console.say(f"The game is on: {what_to_type(self.state)}")
                return
            text = _SHORT_WORDS[word]
        elif (
            text.isalpha()
            and (word, 0) in BUILTINS
            and self.state.role != "toplevel"
            and not spells_code(text, self.state.board)
        ):
            text = word
        if typed := re.fullmatch(r"(save|load) +([^\s'(]+?)\.?", text):
            text = f"{typed[1]}({quote(typed[2])})."
        if offer := offers_by_key(self.state).get(text.removesuffix(".").lower()):
            self.console.say(offer_text(offer))
            self.perform(offer)
        elif text.startswith(";"):
            self.console.show("false.")
        elif self.state.role != "codebreaker" and (conditions := read_conditions(text)):
            for sentence, phrase in conditions:
                self.perform(Assume(sentence))
                self.console.say(f"Given {len(self.problem.givens)}: {phrase.words(self.state.board)}.")
        elif is_query(text, self.rules or library()):
            self._answer(text)
        elif self.state.role == "toplevel":
            self._take_at_toplevel(text)
        else:
            self._take_move(text)

    def _take_at_toplevel(self, text: str) -> None:
        if "=" in text and is_a_term(text):  # as `Guess = 1123, Score = (0,2)` is
            self._answer(text)
        elif self._rows.take_header(text):
            self.console.show("true.")
        elif turn := self._rows.read(self.problem, text):
            self.perform(AddTurn(turn))
            self.console.show("true.")
        elif re.fullmatch("[a-z]+", text):
            raise self._not_understood(text)
        else:
            self._answer(text)

    def _not_understood(self, word: str) -> InputError:
        hint = suggestion(word.rstrip(".")) or f": {what_to_type(self.state)}"
        return InputError(f"{quoted(word)} is no move and no query{hint}")

    def _take_move(self, text: str) -> None:
        from mastermind.logs.typed import spells_code
        from mastermind.prompt.moves import first_move, read_move

        is_whole = self.state.role == "assistant" and self._rows.is_row(self.problem, text)
        try:
            action = read_move(self.state, text if is_whole else first_move(text, self.console), self._rows)
        except InputError:
            name, _, rest = text.lower().partition(" ")
            is_a_command = name in HELP and HELP[name].group in ("question", "edit", "play")
            if is_a_command and rest and name != "turn":  # a row or a correction may start so
                raise InputError(
                    f"{quoted(text)} is no move; that command is typed as {HELP[name].example}"
                ) from None
            is_a_word = re.fullmatch(r"[^\W\d]{2,}\.?", text) and not spells_code(text, self.state.board)
            if is_a_word and (suggestion(text.rstrip(".")) or not self._may_be_pegs(text)):
                raise self._not_understood(text) from None
            if not re.match(r"\(?[A-Z_]\w* *(=|is )|\d+ *[<>]", text):
                raise
            self._answer(text)
            return
        if isinstance(action, Fix):
            self.console.say(offer_text(action))
        if action:
            self.perform(action)

    def _may_be_pegs(self, word: str) -> bool:
        """A guess in letters with a slip in it is better told which peg is wrong."""
        initials = {color[0].lower() for color in self.state.board.colors}
        return 2 * sum(letter in initials for letter in word.lower()) > len(word)

    def _answer(self, text: str) -> None:
        """The computer reacts between the queries of a line, as it does between lines."""
        queries = read_queries(text, self.console)
        for number, query in enumerate(queries, 1):
            is_last = number == len(queries)
            before, is_playing = self.problem, self.state.role != "toplevel"
            show_answers(self.machine(), query, self.console, self.console.interactive or is_last, is_playing)
            if self.console.is_live and not is_playing and query.term == "undo" and before != self.problem:
                self.screen.draw()
            if not is_last:
                self.catch_up()
            if self.state.phase == "over":
                return

    def open_menu(self) -> None:
        Menu(self, self._play).run()

    def retry(self) -> None:
        if self.state.role != "toplevel" or not self.problem.turns:
            self.console.say("retry. is for after a game. To start this one afresh, type restart.")
        else:
            self._play(second_chance(self.state))

    def _play(self, start: State, saved: RecordedGame | None = None) -> State:
        """One game from the toplevel, which stays to be queried."""
        ours = self.state
        game = Repl(self.console, start, self.rules)
        self.state = replace(ours, seed=ours.rng().getrandbits(64))
        if saved:
            game.perform(Load(saved))
        game.run()
        if (played := game.problem).turns:
            self.state = replace(
                self.state,
                problem=played,
                shown=played,
                past=(*ours.past, ours.problem),
                secret=game.state.secret,
                name=game.state.name,
                labels=game.state.labels,
                offers=(),
                play_on=None,
            )
        return game.state
