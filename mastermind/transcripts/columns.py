"""What the columns of a table, or the keys of an object, hold; and reading one turn by them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.game.palette import is_number
from mastermind.notation.boards import read_setting
from mastermind.notation.codes import Written, split_code
from mastermind.notation.fields import field_of
from mastermind.notation.scores import Reading, read_number, read_score
from mastermind.notation.turns import tidy
from mastermind.transcripts.collector import Collector
from mastermind.transcripts.records import Row

_PEG_COLUMN = re.compile(
    r"(?:(secret|target|s)|guess|g)?[ _.]*(?:peg|pos|position|slot|digit|colou?r|stone|[pcd])?[ _#]*(\d\d?)",
    re.IGNORECASE,
)
_LETTERED = ({"a": "exact", "b": "near"}, {"b": "exact", "w": "near"}, {"b": "exact", "c": "near"})
_WEAK_LABELS = ("id", "name", "title")  # may label the row rather than its game


class Columns:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = [name.strip().lower() for name in names]
        self.at: dict[str, int] = {}
        self._pegs: dict[str, list[int]] = {"guess": [], "secret": []}
        letters = next((pair for pair in _LETTERED if pair.keys() <= set(self.names)), {})
        for index, name in sorted(enumerate(names), key=lambda item: self.names[item[0]] in _WEAK_LABELS):
            if peg := _PEG_COLUMN.fullmatch(name.strip()):
                self._pegs["secret" if peg[1] else "guess"].append(index)
            elif field := letters.get(self.names[index]) or field_of(name):
                self.at.setdefault(field, index)
        for indexes in self._pegs.values():
            indexes.sort(key=lambda index: int(re.findall(r"\d+", names[index])[-1]))
        self._settle_roles()

    def _settle_roles(self) -> None:
        """Some names mean the guess when there is no other, and something else when there is."""
        for field, otherwise in (("code", "secret"), ("attempt", "turn")):
            if field in self.at:
                has_guess = "guess" in self.at or self._pegs["guess"]
                self.at.setdefault(otherwise if has_guess else "guess", self.at.pop(field))
        if not self.at.keys() & {"exact", "score"} and self.names[self.at.get("secret", 0) :][:1] == [
            "answer"
        ]:
            self.at["score"] = self.at.pop("secret")
        self._stated = [(key, self.at[key]) for key in Settings._fields if key in self.at]

    @property
    def has_guess(self) -> bool:
        return "guess" in self.at or len(self._pegs["guess"]) > 1

    @property
    def holds_turns(self) -> bool:
        return self.has_guess and bool(self.at.keys() & {"exact", "score"})

    @property
    def known_share(self) -> float:
        return (len(self.at) + sum(map(len, self._pegs.values()))) / len(self.names)

    def doubt_labels(self, labels: Sequence[str]) -> None:
        """An `id` that never repeats in these first rows numbers the rows, not the games."""
        if self.names[self.at["game"]] in _WEAK_LABELS and len(set(labels)) == len(labels):
            del self.at["game"]

    def cell(self, cells: Sequence[str], field: str) -> str:
        return cells[self.at[field]].strip() if field in self.at else ""

    def guess_text(self, cells: Sequence[str]) -> str:
        return self._code_text(cells, "guess")

    def _code_text(self, cells: Sequence[str], field: str) -> str:
        if field in self.at:
            return cells[self.at[field]].strip()
        pegs = [_unwrap(cells[index]) for index in self._pegs[field]]
        return ",".join(pegs) if any(pegs) else ""

    def row(self, cells: Sequence[str]) -> Row:
        at = self.at
        guess = read_code_cell(self._code_text(cells, "guess"))
        if "exact" not in at:
            return guess, read_score_cell(cells[at["score"]])
        if "near" in at:
            return guess, _numbers(cells[at["exact"]], cells[at["near"]])
        exact, total, form = _numbers(cells[at["exact"]], self.cell(cells, "total"))
        return guess, (exact, total, "total" if form == "pair" else form)

    def feed(self, cells: Sequence[str], games: Collector, line: int | None) -> None:
        """Gives one row to its game."""
        if label := self.cell(cells, "game"):
            games.select(label.removesuffix(".0"), line)
        try:
            if is_number(number := self.cell(cells, "turn").removesuffix(".0")):
                games.number(int(number), line)
            for key, index in self._stated:
                if cells[index].strip():
                    games.state(_setting(key, cells[index]), line)
            if secret := self._code_text(cells, "secret"):
                games.reveal(read_code_cell(secret), line, on_row=True)
            games.add(self.row(cells), line)
        except InputError as error:
            games.record.fail(line, str(error))


_setting = lru_cache(maxsize=256)(read_setting)


def _unwrap(cell: str) -> str:
    """A cell without what spreadsheets add: ="0471", '0471 471.0 and 1,122."""
    cell = tidy(cell[: limits.TURN_TEXT + 1])
    if re.fullmatch(r"\d\d?([,. ']\d{3})+", cell) and not re.fullmatch(r"\d+\.0+", cell):
        return re.sub(r"\D", "", cell)
    found = re.fullmatch(r"""="(.*)"|'([^']*)|(\d+)\.0+|"([^"]*)\"""", cell)
    return found[found.lastindex or 0] if found else cell


@lru_cache(maxsize=50_000)
def read_code_cell(cell: str) -> Written:
    if not (text := _unwrap(cell)):
        raise InputError("this turn has no guess")
    return split_code(text)


@lru_cache(maxsize=4096)
def read_score_cell(cell: str) -> Reading:
    if reading := read_score(_unwrap(cell)):
        return reading
    raise InputError(f"cannot read the score {quoted(cell)}" if cell.strip() else "this turn has no score")


@lru_cache(maxsize=4096)
def _numbers(exact: str, near: str) -> Reading:
    numbers = []
    for cell in (exact, near) if near.strip() else (exact,):
        try:
            numbers.append(read_number(_unwrap(cell)))
        except ValueError:
            problem = f"{quoted(cell)} is no number of pegs" if cell.strip() else "this turn has no score"
            raise InputError(problem) from None
    return (numbers[0], numbers[1], "pair") if len(numbers) == 2 else (numbers[0], None, "lone")
