"""The menu that `start.` opens."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from mastermind.errors import InputError, OutOfTime, printable, quoted
from mastermind.game import PRESETS, Board, Lies, Settings
from mastermind.game.palette import COLOR_NAMES, palette, spec_of
from mastermind.logs.games import RecordedGame
from mastermind.model.problem import Problem
from mastermind.notation.boards import read_setting
from mastermind.notation.words import plural
from mastermind.prompt.coach import second_chance
from mastermind.prompt.puzzle import LOCK, ask_grade, new_puzzle, puzzle_game
from mastermind.prompt.screen import Screen
from mastermind.prompt.session import Session
from mastermind.prompt.state import Role, State
from mastermind.prompt.steps.editing import set_board
from mastermind.prompt.steps.setup import load

_FILES_NAMED = 12
_SHORT_LABELS = {"1": "you guess", "2": "you score", "7": "review", "r": "retry", "m": "more", "0": "leave"}

Item = tuple[str, Callable[[], None] | None]  # its label and what it does; None leaves the menu


class Menu:
    def __init__(self, toplevel: Session, play: Callable[[State, RecordedGame | None], State]) -> None:
        self._console, self._toplevel, self._play_game = toplevel.console, toplevel, play
        self._last_game: State | None = None
        self._has_coach = False
        self._is_brief = False  # after a game or a review, which the whole menu would push off the screen
        # Every new game starts from this board, whatever rules the last game ended with.
        self._board = _with_optional_lies(toplevel.problem.board)

    def run(self) -> None:
        while action := self._choice():
            self._is_brief = False
            try:
                action()
            except (InputError, OutOfTime) as error:
                self._console.refuse(str(error) or "time ran out")

    def _choice(self) -> Callable[[], None] | None:
        """Shows the menu, and asks until an item is chosen. Returns what it does, or None to leave."""
        items, console = self._items(), self._console
        self._show(items)
        instant_keys = [key for key in (*items, "q", "m") if key != "r"]  # r may begin "retry"
        with self._ctrl_c_going_back():
            while True:
                answer = console.choice("Choose: ", instant_keys).removesuffix(".").lower()
                if item := items.get("r" if answer == "retry" else answer):
                    _label, action = item
                    return action
                if answer == "halt":
                    console.unread(["halt."])  # for the toplevel
                if answer in ("q", "quit", "halt"):
                    return None
                if answer in ("m", "menu", "?", "help"):
                    self._is_brief = False
                    self._show(items)
                elif answer.strip():
                    console.refuse(f"choose one of {', '.join(items)}, not {quoted(answer)}")
        return None

    def _show(self, items: dict[str, Item]) -> None:
        """Prints the menu: in full, or after a game on a live console as one line."""
        console, bold = self._console, self._console.style.bold
        if self._is_brief and console.is_live:
            short = [f"{bold(key)} {word}" for key, word in _SHORT_LABELS.items() if key in (*items, "m")]
            console.say(f"\n{bold('Menu')}: {'  '.join(short)}", "  ")
            return
        console.show(f"\n{bold('Menu')}")
        for key, (label, _) in items.items():
            console.say(f"  {bold(key)}  {label}", "     ")

    def _ctrl_c_going_back(self) -> AbstractContextManager[None]:
        """On a terminal, Ctrl-C leaves only this block. On a pipe it leaves the program."""
        return suppress(KeyboardInterrupt) if self._console.interactive else nullcontext()

    def _items(self) -> dict[str, Item]:
        """The menu's items by their keys. The last game adds its review and its retry."""
        board, last = self._board, self._last_game
        items: dict[str, Item] = {
            "1": ("play the codebreaker (you guess)", lambda: self._play("codebreaker")),
            "2": ("play the codemaker (you score)", lambda: self._play("codemaker")),
            "3": (f"pegs: {board.pegs}", lambda: self._ask_setting("pegs", "How many pegs? Such as 5.")),
            "4": (
                f"colours: {len(board.colors)} ({spec_of(board.colors)})",
                lambda: self._ask_setting("colors", "Which colours? Such as 8. or 0-9. or red,green,blue."),
            ),
            "5": (
                f"guesses: {board.guesses}",
                lambda: self._ask_setting("guesses", "How many guesses? Such as 12."),
            ),
            "6": (f"preset, such as Sattim Daira: {_preset_name(board)}", self._choose_preset),
        }
        if last and last.problem.turns and not last.board.lies.most:
            items["7"] = ("review the last game", lambda: self._review(last))
            if last.role == "codebreaker":
                items["r"] = (
                    "retry the last game from its costliest move",
                    lambda: self._run_game(second_chance(last)),
                )
        return items | {
            "8": ("get advice in a game that you play elsewhere", lambda: self._play("assistant")),
            "9": ("solve a puzzle", self._solve_puzzle),
            "c": (f"a coach for your guesses: {'on' if self._has_coach else 'off'}", self._switch_coach),
            "w": (
                f"wrong scores allowed: {board.lies}",
                lambda: self._ask_setting("lies", "How many? Such as 1."),
            ),
            "n": (f"call the colours by {'number' if self._has_named_colors else 'name'}", self._swap_names),
            "l": ("load a saved game", self._choose_file),
            "0": ("leave the menu", None),
        }

    def _first_state(self, role: Role, problem: Problem) -> State:
        start = self._toplevel.state.next_game(role, problem)
        return replace(start, coach=self._has_coach and role == "codebreaker")

    def _play(self, role: Role) -> None:
        self._run_game(self._first_state(role, Problem(self._board)))

    def _run_game(self, start: State, saved: RecordedGame | None = None) -> None:
        self._last_game = self._play_game(start, saved)
        self._is_brief = True

    def _switch_coach(self) -> None:
        self._has_coach = not self._has_coach

    def _review(self, game: State) -> None:
        Screen(self._console, game, []).review()
        self._is_brief = True  # or the next menu would push the review off the screen

    def _solve_puzzle(self) -> None:
        """Sets a puzzle and lets the user solve it: a three-digit lock, unless the board has been changed."""
        board = LOCK if self._board == Board() else self._board
        start = self._first_state("codebreaker", Problem(board))
        grade = ask_grade(self._console) if board == LOCK else None
        puzzle = new_puzzle(start.problem, grade, start.rng(), start.solver)
        self._run_game(puzzle_game(puzzle, replace(start, coach=False)))
        self._last_game = None  # a puzzle has no moves to review

    def _choose_file(self) -> None:
        if saved := sorted(printable(path.name) for path in Path().glob("*.pl"))[:_FILES_NAMED]:
            self._console.say(f"In this folder: {', '.join(saved)}.", "  ")
        self._ask("Which file?", self._load)

    def _load(self, name: str) -> None:
        """Reads a saved game, and asks in which role to go on with it. With any other answer, it is loaded at
        the toplevel.
        """
        game = self._toplevel.read_game(Path(name.strip("'\"")).expanduser())
        roles: dict[str, Role] = {"1": "codebreaker", "2": "codemaker", "8": "assistant"}
        self._console.say(
            f"It has {plural(len(game.turns), 'turn')}. To go on: 1 you guess, 2 you score, 8 you get advice."
        )
        if role := roles.get(self._console.key("Choose: ").removesuffix(".")):
            game.board.lies.require_open()  # a game in progress cannot demand a least number of lies
            self._run_game(self._first_state(role, Problem(game.board)), game)
        else:
            self._toplevel.perform(load, game)

    @property
    def _has_named_colors(self) -> bool:
        """Whether the colours are the standard names: red, green, blue and so on."""
        return self._board.colors == COLOR_NAMES[: len(self._board.colors)]

    def _swap_names(self) -> None:
        """Switches between numbered colours and named ones."""
        if (count := len(self._board.colors)) > len(COLOR_NAMES):
            raise InputError(f"there are names for {len(COLOR_NAMES)} colours at most")
        self._change_board(
            replace(self._board, colors=palette(count) if self._has_named_colors else COLOR_NAMES[:count])
        )

    def _change_board(self, board: Board) -> None:
        """Sets the board of the toplevel and of the games to come."""
        self._toplevel.perform(set_board, board)
        self._board = _with_optional_lies(board)

    def _ask_setting(self, key: str, question: str) -> None:
        """Asks for a new value for one part of the board, such as "pegs"."""

        def change(text: str) -> None:
            setting = read_setting(key, text.strip("[]"))
            settings = setting.over(Settings.of(self._board))
            self._change_board(settings.board())

        self._ask(question, change)

    def _choose_preset(self) -> None:
        names = dict(zip("123456789", PRESETS))
        for key, name in names.items():
            self._console.say(f"  {self._console.style.bold(key)}  {name}: {PRESETS[name]}", "     ")

        def change(text: str) -> None:
            if text not in ("0", "q"):
                name = names.get(text, text.strip("'").lower().replace(" ", "-").replace("_", "-"))
                self._change_board(Board.preset(name))

        self._ask("Which preset? Its number or its name.", change)

    def _ask(self, question: str, change: Callable[[str], None]) -> None:
        """Asks until `change` accepts the answer, or the user goes back."""
        with self._ctrl_c_going_back():
            while True:
                self._console.say(f"{question} Enter alone goes back.")
                try:
                    if text := self._console.read("|: ").strip():
                        change(text.removesuffix(".").strip())
                    return
                except InputError as error:
                    self._console.refuse(error)


def _preset_name(board: Board) -> str:
    for name, preset in PRESETS.items():
        if preset == replace(board, lies=Lies()):
            return name
    return f"none ({board.describe(['repeats', 'scoring'])})"


def _with_optional_lies(board: Board) -> Board:
    """The board for a new game, in which wrong scores may be allowed but are never demanded."""
    return replace(board, lies=Lies(least=0, most=board.lies.most))
