"""The menu that `start.` opens."""

from collections.abc import Callable
from dataclasses import replace

from mastermind.errors import InputError, quoted
from mastermind.game import PRESETS, Board, Lies, Settings
from mastermind.game.palette import spec_of
from mastermind.notation.boards import read_setting
from mastermind.play.actions import SetBoard
from mastermind.play.state import Role, State
from mastermind.ui.repl.commands import review_of
from mastermind.ui.repl.console import Console


class Menu:
    def __init__(
        self,
        console: Console,
        toplevel: Callable[[], State],
        perform: Callable[[object], None],
        play: Callable[[Role], State],
    ) -> None:
        self._console, self._toplevel, self._perform, self._play_as = console, toplevel, perform, play
        self._last_game: State | None = None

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
        board = replace(self._toplevel().board, lies=Lies())
        rules = board.describe(["repeats", "scoring"])
        name = next((name for name, preset in PRESETS.items() if preset == board), f"none ({rules})")
        items: dict[str, tuple[str, Callable[[], None]]] = {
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
        if (last := self._last_game) and last.problem.turns and not last.board.lies.most:
            items["7"] = ("review the last game", lambda: self._perform(review_of(last)))
        return items | {"0": ("leave the menu", lambda: None)}

    def _play(self, role: Role) -> None:
        self._last_game = self._play_as(role)

    def _set(self, key: str, question: str) -> None:
        def change(text: str) -> None:
            setting = read_setting(key, text.strip("[]"))
            self._perform(SetBoard(setting.over(Settings.of(self._toplevel().board)).board()))

        self._ask(question, change)

    def _choose_preset(self) -> None:
        names = dict(zip("123456789", PRESETS))
        for key, name in names.items():
            self._console.say(f"  {self._console.style.bold(key)}  {name}: {PRESETS[name]}", "     ")

        def change(text: str) -> None:
            name = names.get(text, text.strip("'").lower().replace(" ", "-").replace("_", "-"))
            self._perform(SetBoard(Board.preset(name), name))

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
