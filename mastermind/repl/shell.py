"""The loop behind every prompt: read a line, make a move or answer a query, and react to what changed."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from mastermind.analysis.explanation import explain
from mastermind.analysis.reasons import impossible_score
from mastermind.errors import InputError, OutOfTime, printable, quoted
from mastermind.files import write_atomically
from mastermind.game import Board, Code, Score, Turn
from mastermind.notation.boards import write_statement
from mastermind.notation.scores import Reading, score_on
from mastermind.render.boards import draw_board
from mastermind.repl import commands  # noqa: F401 (registers the predicates)
from mastermind.repl.answers import answer_queries
from mastermind.repl.conflict import Remedy, offer_remedies, tell_conflict
from mastermind.repl.console import Console
from mastermind.repl.registry import ALIASES, PREDICATES, Predicate, suggestion
from mastermind.repl.session import Session, State
from mastermind.solvers.engines import SMALL_BOARD, Solving
from mastermind.solvers.protocol import Question
from mastermind.solvers.witness import find_witness
from mastermind.transcripts.games import Game
from mastermind.transcripts.writer import transcript

if TYPE_CHECKING:
    from mastermind.strategies.position import Position

STONES_GAME = "sattim-daira"

_EXPLAINING_SECONDS = 2.0


@dataclass
class Table:
    """What lasts from game to game."""

    console: Console
    solving: Solving = field(default_factory=Solving)
    rng: Random = field(default_factory=Random)
    stones: bool = False  # show scores as Sattim Daira's green and yellow stones


class Shell:
    def __init__(self, table: Table, board: Board) -> None:
        self.table = table
        self.console, self.solving = table.console, table.solving
        self.session = Session(board)
        self.finished = False
        self.remedies: dict[str, Remedy] = {}
        self.secret: Code | None = None  # only once it is no secret from the user
        self._name = "1"
        self._seen: State | None = None
        self._own_file: Path | None = None  # may be saved over without asking

    # What each kind of prompt fills in.

    def prompt(self) -> str:
        return "?- "

    def react(self, before: State | None) -> None:
        """The board or the turns have changed."""

    def move(self, text: str) -> bool:
        """Takes a line that is no query, if it can."""
        return False

    def allows(self, name: str, found: Predicate) -> bool:
        return name != "start"

    def start(self) -> None:
        raise NotImplementedError

    def restart(self) -> None:
        self.secret = None
        self.session.restart()

    # The loop.

    def run(self) -> None:
        while not self.finished:
            try:
                self.step()
            except InputError as error:
                self.console.refuse(error)
            except OutOfTime as error:
                self.console.say(f"unknown: {str(error) or 'time ran out'}.")
            except KeyboardInterrupt:
                if not self.console.interactive:
                    raise
                self.console.say("Interrupted. Ctrl-D or halt. leaves.")

    def step(self) -> None:
        self.catch_up()
        if self.finished:
            return
        self.console.load_libraries()
        text = self.console.read(self.prompt(), keys="".join(self.remedies)).strip()
        self.console.await_libraries()
        if remedy := self.remedies.get(text.removesuffix(".")):
            self.console.say(remedy.text)
            remedy.apply()
        elif text.startswith(";"):
            self.console.show("false.")
        elif _is_query(text) or not self._try_move(text):
            answer_queries(text, self)

    def catch_up(self) -> None:
        # By identity: an edit that restores an earlier state is still a change.
        if self._seen is not self.session.state:
            before, self._seen, self.remedies = self._seen, self.session.state, {}
            self.react(before)

    def _try_move(self, text: str) -> bool:
        try:
            return self.move(text)
        except InputError:
            if re.fullmatch(r"[a-z_]+\.?", text) and (hint := suggestion(text.rstrip("."))):
                raise InputError(f"{quoted(text)} is no move and no query{hint}") from None
            raise

    # What predicates and roles share.

    def require_allowed(self, name: str, found: Predicate) -> None:
        if not self.allows(ALIASES.get(name, name), found):
            raise InputError(f"{name} cannot be used at this prompt; help. lists what can")

    def position(self) -> "Position":
        from mastermind.strategies.position import Position

        return Position(*self.session.state, self.table.rng, self.solving)

    def check(self, patient: bool = False, offer: bool = True) -> bool:
        """False, with the whole explanation, if the scores contradict each other."""
        board, turns = self.session.state
        deadline = self.solving.deadline()
        if patient:
            if self.solving.prover(board).find(Question(turns), deadline):
                return True
        elif not turns or not (witness := find_witness(board, turns, self.solving)).contradiction:
            if turns and not witness.decided:
                self.console.say("Consistency: undecided in the time for one move.")
            return True
        explanation = explain(
            board, turns, self.solving, deadline if patient else deadline.within(_EXPLAINING_SECONDS)
        )
        tell_conflict(self.console, self.session, explanation)
        if offer:
            self.remedies = offer_remedies(self.console, self.session, explanation, self.restart)
        return False

    def warn_of_wait(self) -> None:
        if self.console.interactive and self.session.turns and self.session.board.size > SMALL_BOARD:
            self.console.say("Searching; Ctrl-C stops.")

    def score_for(self, guess: Code, reading: Reading) -> Score:
        """A typed score, unless no guess could get it."""
        board = self.session.board
        if board.rule.second is None and reading[1] and reading[2] != "dashes":
            raise InputError(f"{board.scoring} scoring has no second number")
        score = score_on(board, reading)
        if reason := impossible_score(board, Turn(guess, score)):
            raise InputError(reason)
        return score

    def record(self, turn: Turn) -> None:
        self.session.add(turn)
        if not self.session.board.allows(turn.guess):
            self.console.say("Warning: that guess repeats a colour, which this board does not allow.")

    def set_board(self, board: Board, preset: str | None = None) -> None:
        self.solving.counter(board)  # refuses a board that is too large for the engine
        if preset:
            self.table.stones = preset == STONES_GAME
        if not self.session.set_board(board):
            self.console.say("The turns do not fit this board and were cleared; undo. brings them back.")

    def draw(self) -> None:
        self.console.show(draw_board(self.console.style, *self.session.state, self.table.stones))

    def tell_rules(self, heading: str) -> None:
        self.console.say(f"{heading}: {write_statement(self.session.board)}.", "  ")

    def review(self) -> None:
        from mastermind.analysis.reviewing import review_game
        from mastermind.render.reviews import review_text

        if not self.session.turns:
            raise InputError("there is no turn to review")
        game = Game("", "", self.session.board, list(self.session.turns))
        self.console.show(review_text(self.console.style, review_game(game, self.table.rng)))

    def transcript(self) -> bytes:
        board, turns = self.session.state
        fits = (
            self.secret and turns and len(self.secret) == board.pegs and set(self.secret) <= set(board.colors)
        )
        return transcript(board, turns, self.secret if fits else None, self._name).encode()

    def save(self, path: Path) -> None:
        exists = os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises for a bad name)
        if (
            exists
            and path.resolve() != self._own_file
            and not self.console.confirm(f"Replace {quoted(path, 200)}?")
        ):
            self.console.say("Not saved.")
            return
        write_atomically(path, self.transcript())
        self._own_file = path.resolve()
        self.console.say(f"Saved to {printable(str(path))}.")

    def resume(self, game: Game) -> None:
        self.solving.counter(game.board)
        self.session.load(game.board, game.turns)
        self.secret, self._name = game.secret, game.name
        for found in game.diagnostics:
            self.console.say(f"{printable(game.place(found.line))}: {found.message}", "  ")
        if game.assumed:
            self.console.say(f"Assumed: {game.board.describe(game.assumed)}.", "  ")


def _is_query(text: str) -> bool:
    found = re.match(r"(?:\?-\s*)?(?:([a-z]\w*)\s*(\(|[.,%]|$)|%|/\*|[A-Z_]\w*\s*\\?=\s*[\[(A-Z_])", text)
    if not found or not found[1]:
        return bool(found)
    return found[1] in PREDICATES or found[1] in ALIASES or text[found.end(1) :].startswith("(")
