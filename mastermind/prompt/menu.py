"""The menu that `start.` opens."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mastermind.errors import InputError, OutOfTime, printable, quoted
from mastermind.game import PRESETS, Board, Lies, Settings
from mastermind.game.palette import COLOR_NAMES, palette, spec_of
from mastermind.logs.games import RecordedGame
from mastermind.model.problem import Problem
from mastermind.notation.boards import read_setting
from mastermind.notation.words import plural
from mastermind.prompt.actions import Load, SetBoard
from mastermind.prompt.coach import second_chance
from mastermind.prompt.screen import Screen
from mastermind.prompt.session import Session
from mastermind.prompt.state import Role, State
from mastermind.prompt.trainer import LOCK, ask_grade, new_puzzle, posed

_FILES_NAMED = 12
_BRIEF = {"1": "you guess", "2": "you score", "7": "review", "r": "retry", "m": "more", "0": "leave"}

Item = tuple[str, Callable[[], None] | None]  # its label and what it does; None leaves the menu


class Menu:
    def __init__(self, toplevel: Session, play: Callable[[State, RecordedGame | None], State]) -> None:
        self._console, self._toplevel, self._play_as = toplevel.console, toplevel, play
        self._last_game: State | None = None
        self._has_coach = False
        self._is_brief = False  # after a game or a review, which the whole menu would push off the screen
        # A game may change its own rules by playing on past a contradiction. The next starts from these.
        self._board = replace(toplevel.problem.board, lies=Lies(0, toplevel.problem.board.lies.most))

    def run(self) -> None:
        while action := self._choice():
            self._is_brief = False
            try:
                action()
            except (InputError, OutOfTime) as error:
                self._console.refuse(str(error) or "time ran out")

    def _choice(self) -> Callable[[], None] | None:
        items, console = self._items(), self._console
        self._show(items)
        with suppress(*self._way_back):
            while (
                key := console.choice("Choose: ", [key for key in (*items, "q", "m") if key != "r"])
                .removesuffix(".")
                .lower()
            ) not in items:
                if key in ("q", "quit", "halt"):
                    console.unread(["halt."] if key == "halt" else [])
                    return None
                if key == "retry" and "r" in items:
                    return items["r"][1]
                if key in ("m", "menu", "?", "help"):
                    self._is_brief = False
                    self._show(items)
                elif key.strip():
                    console.refuse(f"choose one of {', '.join(items)}, not {quoted(key)}")
            return items[key][1]
        return None

    def _show(self, items: dict[str, Item]) -> None:
        console, bold = self._console, self._console.style.bold
        if self._is_brief and console.is_live:
            short = [f"{bold(key)} {word}" for key, word in _BRIEF.items() if key in (*items, "m")]
            console.say(f"\n{bold('Menu')}: {'  '.join(short)}", "  ")
            return
        console.show(f"\n{bold('Menu')}")
        for key, (label, _) in items.items():
            console.say(f"  {bold(key)}  {label}", "     ")

    @property
    def _way_back(self) -> list[type[BaseException]]:
        return [KeyboardInterrupt] if self._console.interactive else []

    def _items(self) -> dict[str, Item]:
        board, last = self._board, self._last_game
        rules = board.describe(["repeats", "scoring"])
        name = next(
            (n for n, preset in PRESETS.items() if preset == replace(board, lies=Lies())), f"none ({rules})"
        )
        items: dict[str, Item] = {
            "1": ("play the codebreaker (you guess)", lambda: self._play("codebreaker")),
            "2": ("play the codemaker (you score)", lambda: self._play("codemaker")),
            "3": (f"pegs: {board.pegs}", lambda: self._set("pegs", "How many pegs? Such as 5.")),
            "4": (
                f"colours: {len(board.colors)} ({spec_of(board.colors)})",
                lambda: self._set("colors", "Which colours? Such as 8. or 0-9. or red,green,blue."),
            ),
            "5": (f"guesses: {board.guesses}", lambda: self._set("guesses", "How many guesses? Such as 12.")),
            "6": (f"preset, such as Sattim Daira: {name}", self._choose_preset),
        }
        if last and last.problem.turns and not last.board.lies.most:
            items["7"] = ("review the last game", lambda: self._review(last))
            if last.role == "codebreaker":
                items["r"] = (
                    "retry the last game from its costliest move",
                    lambda: self._begin(second_chance(last)),
                )
        return items | {
            "8": ("get advice in a game that you play elsewhere", lambda: self._play("assistant")),
            "9": ("solve a puzzle", self._solve_puzzle),
            "c": (f"a coach for your guesses: {'on' if self._has_coach else 'off'}", self._switch_coach),
            "w": (f"wrong scores allowed: {board.lies}", lambda: self._set("lies", "How many? Such as 1.")),
            "n": (f"call the colours by {'number' if self._has_names else 'name'}", self._swap_names),
            "l": ("load a saved game", self._choose_file),
            "0": ("leave the menu", None),
        }

    def _start(self, role: Role, problem: Problem) -> State:
        start = self._toplevel.state.next_game(role, problem)
        return replace(start, coach=self._has_coach and role == "codebreaker")

    def _play(self, role: Role) -> None:
        self._begin(self._start(role, Problem(self._board)))

    def _begin(self, start: State, saved: RecordedGame | None = None) -> None:
        self._last_game = self._play_as(start, saved)
        self._is_brief = True

    def _switch_coach(self) -> None:
        self._has_coach = not self._has_coach

    def _review(self, game: State) -> None:
        Screen(self._console, game, []).review()
        self._is_brief = True

    def _solve_puzzle(self) -> None:
        start = self._start("codebreaker", Problem(LOCK if self._board == Board() else self._board))
        grade = ask_grade(self._console) if start.board == LOCK else None
        puzzle = new_puzzle(start.problem, grade, start.rng(), start.solver)
        self._begin(posed(puzzle, replace(start, coach=False)))
        self._last_game = None  # a puzzle has no moves to review

    def _choose_file(self) -> None:
        if saved := sorted(printable(path.name) for path in Path().glob("*.pl"))[:_FILES_NAMED]:
            self._console.say(f"In this folder: {', '.join(saved)}.", "  ")
        self._ask("Which file?", self._load)

    def _load(self, name: str) -> None:
        game = self._toplevel.read_game(Path(name.strip("'\"")).expanduser())
        roles: dict[str, Role] = {"1": "codebreaker", "2": "codemaker", "8": "assistant"}
        self._console.say(
            f"It has {plural(len(game.turns), 'turn')}. To go on: 1 you guess, 2 you score, 8 you get advice."
        )
        if role := roles.get(self._console.key("Choose: ").removesuffix(".")):
            game.board.lies.require_open()
            self._begin(self._start(role, Problem(game.board)), game)
        else:
            self._toplevel.perform(Load(game))

    @property
    def _has_names(self) -> bool:
        return self._board.colors == COLOR_NAMES[: len(self._board.colors)]

    def _swap_names(self) -> None:
        if (count := len(self._board.colors)) > len(COLOR_NAMES):
            raise InputError(f"there are names for {len(COLOR_NAMES)} colours at most")
        self._change(replace(self._board, colors=palette(count) if self._has_names else COLOR_NAMES[:count]))

    def _change(self, board: Board) -> None:
        self._toplevel.perform(SetBoard(board))
        self._board = replace(board, lies=Lies(0, board.lies.most))

    def _set(self, key: str, question: str) -> None:
        def change(text: str) -> None:
            self._change(read_setting(key, text.strip("[]")).over(Settings.of(self._board)).board())

        self._ask(question, change)

    def _choose_preset(self) -> None:
        names = dict(zip("123456789", PRESETS))
        for key, name in names.items():
            self._console.say(f"  {self._console.style.bold(key)}  {name}: {PRESETS[name]}", "     ")

        def change(text: str) -> None:
            if text not in ("0", "q"):
                name = names.get(text, text.strip("'").lower().replace(" ", "-").replace("_", "-"))
                self._change(Board.preset(name))

        self._ask("Which preset? Its number or its name.", change)

    def _ask(self, question: str, change: Callable[[str], None]) -> None:
        with suppress(*self._way_back):
            while True:
                self._console.say(f"{question} Enter alone goes back.")
                try:
                    if text := self._console.read("|: ").strip():
                        change(text.removesuffix(".").strip())
                    return
                except InputError as error:
                    self._console.refuse(error)
