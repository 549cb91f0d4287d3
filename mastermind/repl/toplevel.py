"""The `?- ` prompt outside any game, and the menu that `start.` opens."""

from collections.abc import Callable

from mastermind.errors import InputError, quoted
from mastermind.game import PRESETS, Board, Settings
from mastermind.game.palette import spec_of
from mastermind.notation.boards import read_setting
from mastermind.repl.registry import Predicate
from mastermind.repl.roles.codebreaker import Codebreaker
from mastermind.repl.roles.codemaker import Codemaker
from mastermind.repl.roles.game import Role
from mastermind.repl.rows import RowReader
from mastermind.repl.session import State
from mastermind.repl.shell import Shell


class Toplevel(Shell):
    def welcome(self) -> None:
        self.console.say(f"{self.console.style.bold('Mastermind')}, as constraints.")
        self.console.say("At the ?- prompt, type start. to play, help. for the queries, or halt. to leave.")

    def allows(self, name: str, found: Predicate) -> bool:
        return True

    def move(self, text: str) -> bool:
        if "=" in text or not RowReader(self).take(text):
            return False
        self.console.show("true.")
        return True

    def react(self, before: State | None) -> None:
        if before and before.board != self.session.board:
            self.tell_rules("Board")
        if before and self.session.turns:
            self.check()

    def start(self) -> None:
        Menu(self).run()


class Menu:
    def __init__(self, toplevel: Toplevel) -> None:
        self._toplevel = toplevel
        self._console = toplevel.console
        self._last_game: Role | None = None

    def run(self) -> None:
        while True:
            items = self._items()
            self._console.show(f"\n{self._console.style.bold('Menu')}")
            for key, (label, _) in items.items():
                self._console.say(f"  {self._console.style.bold(key)}  {label}", "     ")
            complained = False
            while (key := self._console.key("Choose: ").removesuffix(".")) not in items:
                if key == "halt":
                    self._console.unread(["halt."])
                    return
                if key.strip() and not complained:
                    complained = self._console.interactive  # a word typed here is many wrong keys
                    self._console.refuse(f"choose one of {', '.join(items)}, not {quoted(key)}")
            if key == "0":
                return
            items[key][1]()

    def _items(self) -> dict[str, tuple[str, Callable[[], None]]]:
        board = self._toplevel.session.board
        rules = board.describe(["repeats", "scoring"])
        name = next((name for name, preset in PRESETS.items() if preset == board), f"none ({rules})")
        items: dict[str, tuple[str, Callable[[], None]]] = {
            "1": ("play the codebreaker (you guess)", lambda: self._play(Codebreaker)),
            "2": ("play the codemaker (you score)", lambda: self._play(Codemaker)),
            "3": (f"pegs: {board.pegs}", lambda: self._set("pegs", "How many pegs? Such as 5.")),
            "4": (
                f"colours: {len(board.colors)} ({spec_of(board.colors)})",
                lambda: self._set("colors", "Which colours? Such as 8. or 0-9. or red,green,blue."),
            ),
            "5": (f"guesses: {board.guesses}", lambda: self._set("guesses", "How many guesses? Such as 12.")),
            "6": (f"preset, such as Sattim Daira: {name}", self._choose_preset),
        }
        if self._last_game and self._last_game.session.turns:
            items["7"] = ("review the last game", self._last_game.review)
        return items | {"0": ("leave the menu", lambda: None)}

    def _play(self, role: type[Codebreaker | Codemaker]) -> None:
        self._last_game = role(self._toplevel.table, self._toplevel.session.board)
        self._last_game.play()

    def _set(self, key: str, question: str) -> None:
        def change(text: str) -> None:
            setting = read_setting(key, text.strip("[]"))
            self._toplevel.set_board(setting.over(Settings.of(self._toplevel.session.board)).board())

        self._ask(question, change)

    def _choose_preset(self) -> None:
        names = dict(zip("123456789", PRESETS))
        for key, name in names.items():
            self._console.say(f"  {self._console.style.bold(key)}  {name}: {PRESETS[name]}", "     ")

        def change(text: str) -> None:
            name = names.get(text, text.strip("'").lower().replace(" ", "-").replace("_", "-"))
            self._toplevel.set_board(Board.preset(name), name)

        self._ask("Which preset? Its number or its name.", change)

    def _ask(self, question: str, change: Callable[[str], None]) -> None:
        self._console.say(question)
        while True:
            try:
                if text := self._console.read("|: ").strip():
                    change(text.removesuffix(".").strip())
                    return
            except InputError as error:
                self._console.refuse(error)
                self._console.say(question)
            except KeyboardInterrupt:
                if not self._console.interactive:
                    raise
                return
