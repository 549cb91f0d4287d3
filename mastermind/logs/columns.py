"""What the columns of a table, or the keys of an object, hold; and reading one turn by them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.game.palette import is_number
from mastermind.logs.cells import read_code_cell, read_number_cells, read_score_cell, unwrap
from mastermind.logs.collector import Collector
from mastermind.logs.records import Row
from mastermind.notation.boards import read_setting
from mastermind.notation.fields import field_of
from mastermind.notation.scores import WrittenScore

Cells = Sequence[str]

_PEG_COLUMN = re.compile(
    r"(?:(secret|target|s)|guess|g)?[ _.]*(?:peg|pos|position|slot|digit|colou?r|stone|[pcd])?[ _#]*(\d\d?)"
)
_LETTERED = ({"a": "exact", "b": "near"}, {"b": "exact", "w": "near"}, {"b": "exact", "c": "near"})
_ROW_LABELS = ("id", "name", "title", "seed")  # may label the row rather than its game
# Names that often mean something else, and so give way to any other for their field; the weakest last.
_WEAK = ("result", "outcome", "score", "reply", "response", "round", "correct", "right", *_ROW_LABELS)
_NO_SCORE = re.compile("left|remain|possib|candid|time|sec|cost|token|reward|won|win|solved")

_setting = lru_cache(maxsize=256)(read_setting)


class Columns:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = [name.strip().lower() for name in names]
        self._pegs: dict[str, list[int]] = {"guess": [], "secret": []}
        self._all: defaultdict[str, list[int]] = defaultdict(list)
        letters = next((pair for pair in _LETTERED if pair.keys() <= set(self.names)), {})
        lettered_pegs = {"a", "b", "c"} <= set(self.names)
        for index, name in enumerate(self.names):
            if lettered_pegs and re.fullmatch("[a-h]", name):
                self._pegs["guess"].append(index)
            elif peg := _PEG_COLUMN.fullmatch(name):
                self._pegs["secret" if peg[1] else "guess"].append(index)
            elif field := letters.get(name) or field_of(names[index]):
                self._all[field].append(index)
        for indexes in self._pegs.values():
            indexes.sort(key=lambda index: int(re.sub(r"\D", "", self.names[index]) or 0))
        for indexes in self._all.values():
            indexes.sort(
                key=lambda index: _WEAK.index(self.names[index]) if self.names[index] in _WEAK else -1
            )
        self._settle_roles()
        self.at = {field: indexes[0] for field, indexes in self._all.items() if indexes}
        self._stated = [(key, self.at[key]) for key in Settings._fields if key in self.at]
        games = [index for index in self._all["game"] if self.names[index] not in _ROW_LABELS]
        self._labels = [*self._all["player"][:1], *(games or self._all["game"][:1])]

    def _settle_roles(self) -> None:
        """What some names mean depends on which others there are."""
        found = self._all

        def named(field: str, *names: str) -> bool:
            return bool(found[field]) and self.names[found[field][0]] in names

        for field, otherwise in (("code", "secret"), ("attempt", "turn")):
            found[otherwise if found["guess"] or self._pegs["guess"] else "guess"] += found.pop(field, [])
        if len(found["turn"]) > 1 and self.names[found["turn"][-1]] == "round":
            found["game"].append(found["turn"].pop())
        if named("secret", "answer") and not found["exact"] and not found["score"]:
            found["score"] = found.pop("secret")
        if named("colors", "color", "colour") and found["exact"] and not found["near"]:
            found["near"] = found.pop("colors")
        if named("exact", "correct", "right") and found["score"] and not found["near"]:
            del found["exact"]  # it says whether the guess won

    @property
    def has_guess(self) -> bool:
        return "guess" in self.at or len(self._pegs["guess"]) > 1

    @property
    def holds_turns(self) -> bool:
        return self.has_guess and bool(self.at.keys() & {"exact", "score"})

    @property
    def is_doubled(self) -> bool:
        """Whether two tables stand side by side."""
        return "guess" in self.at and self.names.count(self.names[self.at["guess"]]) > 1

    @property
    def known_share(self) -> float:
        return (len(self.at) + sum(map(len, self._pegs.values()))) / len(self.names)

    def learn_from(self, rows: Sequence[Cells]) -> None:
        """The first rows show what tells the games apart."""

        def is_unique(*indexes: int) -> bool:
            return len({tuple(row[index] for index in indexes) for row in rows}) == len(rows)

        turn, player = self.at.get("turn"), self.at.get("player")
        games = [index for index in self._labels if index != player]
        if games and self.names[games[0]] in _ROW_LABELS and is_unique(games[0]):
            self._labels.remove(games.pop())
        if turn is None:
            return
        repeats = any(row[turn] == following[turn] for row, following in pairwise(rows))
        if self.names[turn] == "round" and repeats and not self._labels:
            self._labels.append(self.at.pop("turn"))
        elif player is not None and len({row[player] for row in rows}) > 1 and is_unique(*games, turn):
            takes_turns = any(
                row[player] != following[player] and all(row[index] == following[index] for index in games)
                for row, following in pairwise(rows)
            )
            self._labels = games if takes_turns else self._labels

    def cell(self, cells: Cells, field: str) -> str:
        return cells[self.at[field]].strip() if field in self.at else ""

    def code_text(self, cells: Cells, field: str) -> str:
        if field in self.at:
            return cells[self.at[field]].strip()
        pegs = [unwrap(cells[index]) for index in self._pegs[field]]
        return ",".join(pegs) if any(pegs) else ""

    def row(self, cells: Cells, known: Settings) -> Row:
        at = self.at
        guess = read_code_cell(self.code_text(cells, "guess"))
        if "exact" not in at:
            return guess, read_score_cell(cells[at["score"]])
        if "near" in at:
            return guess, read_number_cells(cells[at["exact"]], cells[at["near"]])
        exact, total, form = read_number_cells(cells[at["exact"]], self.cell(cells, "total"))
        if form == "lone" and known.scoring != "exact-only":
            self._refuse_unnamed_number(cells, at["exact"] + 1)
        return guess, WrittenScore(exact, total, "total" if form == "pair" else form)

    def _refuse_unnamed_number(self, cells: Cells, index: int) -> None:
        if index in self.at.values() or index >= len(cells) or _NO_SCORE.search(self.names[index]):
            return
        if re.fullmatch(r"\d", cells[index].strip()):
            raise InputError(
                f"{quoted(self.names[index])} may be the second number of the score: "
                "rename it near or total, or give --scoring exact-only"
            )

    def feed(self, cells: Cells, games: Collector, line: int | None) -> None:
        """Gives one row to its game."""
        labels = [cells[index].strip().removesuffix(".0") for index in self._labels]
        if labels and labels[-1]:
            games.select(" ".join(labels).strip(), line, is_player=self._labels[-1] == self.at.get("player"))
        try:
            if is_number(number := self.cell(cells, "turn").removesuffix(".0")):
                games.number(int(number), line)
            for key, index in self._stated:
                if cells[index].strip():
                    games.state(_setting(key, cells[index]), line)
            if secret := self.code_text(cells, "secret"):
                games.reveal(read_code_cell(secret), line, on_row=True)
            games.add(self.row(cells, games.known), line)
        except InputError as error:
            games.record.fail(line, str(error))
