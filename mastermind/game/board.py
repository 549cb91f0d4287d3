"""The board: all that two players agree on before a game."""

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from itertools import chain, permutations, product
from random import Random
from typing import Any, NamedTuple

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game.codelist import (
    CodeList,
    code_list,
    colors_in,
    has_repeats,
    in_order,
    is_a_word,
    pegs_of,
    spelt,
)
from mastermind.game.palette import COLOR_NAMES, Palette, palette, spec_of
from mastermind.game.scoring import HOLE, RULES, Code, Rule, Score


class Lies(NamedTuple):
    """How many of a game's scores are wrong."""

    least: int = 0
    most: int = 0

    def __str__(self) -> str:
        return f"{self.least}-{self.most}" if self.least else str(self.most)

    def describe(self) -> str:
        amount = "exactly " if self.least == self.most else "" if self.least else "at most "
        number = self if 0 < self.least < self.most else self.most
        return f"{amount}{number} wrong score{'' if self.most == 1 else 's'}"

    def require_open(self) -> None:
        """Only a finished game can be held to a least number of wrong scores."""
        if self.least:
            raise InputError(
                f"a game that is still being played may yet have no wrong score: give --lies {self.most}"
            )


class Shape(NamedTuple):
    """All of a board that its arithmetic depends on."""

    pegs: int
    colors: int
    repeats: bool
    scoring: str
    size: int
    listed: bytes | None  # the pegs of the listed codes, end to end


@dataclass(frozen=True, init=False)
class Board:
    """Pegs, colours, turns allowed, and the rules. `Board()` is the classic game."""

    pegs: int
    colors: Palette
    guesses: int
    repeats: bool
    scoring: str
    lies: Lies = field(repr=False)
    codes: CodeList | None = field(repr=False)  # the only secrets, and the only legal guesses

    def __init__(
        self,
        pegs: int | None = None,
        colors: int | str | Iterable[object] | None = None,
        guesses: int = 10,
        repeats: bool = True,
        scoring: str = "standard",
        lies: int | tuple[int, int] = 0,
        codes: Iterable[Iterable[object]] | None = None,
    ) -> None:
        if isinstance(lies, str):
            raise InputError(f"lies is a number, or a pair such as (1, 1), not {quoted(lies)}")
        wrong = Lies(0, lies) if isinstance(lies, int) else Lies(*lies)
        listed = None if codes is None else code_list(codes)
        usual = Settings(4, palette(6)) if listed is None else Settings.listing(listed)
        pegs, named = (
            usual.pegs if pegs is None else pegs,
            usual.colors if colors is None else palette(colors),
        )
        settings = Settings(pegs, named, guesses, repeats, scoring, wrong).validated()._asdict()
        del settings["code_list"]
        self.__dict__.update(settings, codes=listed)
        if not repeats and self.pegs > len(self.colors):
            raise InputError(f"without repeats, {pegs} pegs need {pegs} colours, not {len(self.colors)}")
        if listed and (pegs != usual.pegs or not set(colors_in(listed)) <= set(self.colors)):
            raise InputError(
                f"the listed codes have {usual.pegs} pegs and the colours {spec_of(colors_in(listed))}"
            )
        if listed and not repeats and has_repeats(listed):
            raise InputError("a listed code repeats a colour, which this board does not allow")

    @staticmethod
    def preset(name: str, codes: Iterable[Iterable[object]] | None = None) -> "Board":
        """One of classic, sattim-daira, super, bulls-and-cows and number-mind; or fallout, on these words."""
        name = preset_called(name)
        if not needs_words(name):
            return PRESETS[name].board()
        if codes is None:
            raise InputError(f"{name} is played on a list of words, and there is none yet")
        return PRESETS[name].over(Settings.listing(code_list(codes))).board()

    @cached_property
    def preset_name(self) -> str | None:
        """The preset that this board is, whatever lies it allows, and whether or not it names its colours."""
        colors = palette(len(self.colors)) if self.has_named_colors else self.colors
        settings = Settings.of(self)._replace(colors=colors, lies=None)
        if self.has_words:
            settings = Settings(guesses=self.guesses, scoring=self.scoring)
        return next((name for name, preset in PRESETS.items() if preset == settings), None)

    @cached_property
    def size(self) -> int:
        """How many codes there are."""
        if self.codes:
            return len(self.codes)
        count = len(self.colors)
        return int(count**self.pegs) if self.repeats else math.perm(count, self.pegs)

    @property
    def has_code_list(self) -> bool:
        """Whether only listed codes are secrets and guesses, as in a word game."""
        return bool(self.codes)

    @property
    def has_named_colors(self) -> bool:
        """Whether the colours are the standard names: red, green, blue and so on."""
        return self.colors == COLOR_NAMES[: len(self.colors)]

    @cached_property
    def is_spelt(self) -> bool:
        """Whether people see its codes as words: they are listed, and each peg is one character."""
        return self.has_code_list and all(len(color) == 1 for color in self.colors)

    @cached_property
    def has_words(self) -> bool:
        """Whether its codes are listed words, whose colours are letters."""
        return self.has_code_list and is_a_word(self.colors)

    @property
    def listed(self) -> list[Code]:
        """The listed codes in ascending order; none if the board has no list."""
        return in_order(self.codes, self.colors)[0] if self.codes else []

    @property
    def rule(self) -> Rule:
        return RULES[self.scoring]

    @property
    def meaning_of_a_score(self) -> str:
        return (self.has_words and self.rule.meaning_for_words) or self.rule.meaning

    @cached_property
    def shape(self) -> Shape:
        listed = in_order(self.codes, self.colors)[1] if self.codes else None
        return Shape(self.pegs, len(self.colors), self.repeats, self.scoring, self.size, listed)

    @cached_property
    def key(self) -> str:
        """Tells boards apart in a cache. Unlike their fields, a string keeps its hash."""
        return sys.intern(
            repr((self, self.lies, self.codes and sha256(self.shape.listed or b"").hexdigest()))
        )

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def win(self) -> Score:
        return self.rule.report(self.pegs, self.pegs)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {HOLE: len(self.colors)} | {color: place for place, color in enumerate(self.colors)}

    def places(self, code: Code) -> tuple[int, ...]:
        """A code with each colour as its place in the palette. A hole comes after the last."""
        return tuple(map(self._places.__getitem__, code))

    def score(self, secret: Iterable[object], guess: Iterable[object]) -> Score:
        """Pegs are compared by name, so 1 is "1"."""
        secret, guess = pegs_of(secret), pegs_of(guess)
        if len(secret) != len(guess):
            raise InputError(f"the secret has {len(secret)} pegs, and the guess has {len(guess)}")
        return RULES[self.scoring].score(secret, guess)

    def allows(self, code: Code) -> bool:
        """Whether a code of these pegs and colours is also on its list, and keeps its rule on repeats."""
        if self.codes:
            return code in self.codes
        if self.repeats:
            return True
        pegs = [color for color in code if color != HOLE] if self.has_holes(code) else code
        return len(set(pegs)) == len(pegs)

    @property
    def objection(self) -> str:
        """What is wrong with a code that it does not allow."""
        return (
            "is not on the board's list"
            if self.codes
            else "repeats a colour, which this board does not allow"
        )

    def has_holes(self, guess: Code) -> bool:
        return HOLE in guess and HOLE not in self.colors

    def random_code(self, rng: Random) -> Code:
        if self.codes:
            return rng.choice(self.listed)
        if self.repeats:
            return tuple(rng.choices(self.colors, k=self.pegs))
        return tuple(rng.sample(self.colors, self.pegs))

    def _description(self) -> dict[str, str]:
        return {
            "pegs": "1 peg" if self.pegs == 1 else f"{self.pegs} pegs",
            "colors": f"colours {spec_of(self.colors)}",
            "repeats": "repeats allowed" if self.repeats else "no repeats",
            "scoring": f"{self.scoring} scoring",
            **({"lies": self.lies.describe()} if self.lies.most else {}),
            **({"code_list": f"{self.size:,} listed code{'s' * (self.size > 1)}"} if self.codes else {}),
        }

    def fields(self) -> dict[str, Any]:
        """For JSON. Wrong scores are only spoken of where there may be some."""
        fields = Settings.of(self)._asdict()
        if lies := fields.pop("lies"):
            fields["lies"] = str(lies) if lies.least else lies.most
        if fields.pop("code_list"):
            fields["code_list"] = list(map(spelt, self.listed))
        return fields

    def summary(self) -> dict[str, Any]:
        """For a report, which only counts the listed codes."""
        fields = replace(self, codes=None).fields() if self.codes else self.fields()
        return fields | {"listed_codes": self.size} if self.codes else fields

    def describe(self, parts: Iterable[str] | None = None) -> str:
        """The board in words, or just the named parts of it."""
        words = self._description()
        if self.has_words and not parts:  # the list says all that pegs, colours and repeats would
            length = f"{self.pegs} letter{'s' * (self.pegs > 1)}"
            rules = [words[part] for part in ("scoring", "lies") if part in words]
            return ", ".join([f"{self.size:,} word{'s' * (self.size > 1)} of {length}", *rules])
        return ", ".join(words[part] for part in parts or words)

    def __str__(self) -> str:
        return self.describe()


def every_code(board: Board) -> Iterable[Code]:
    """One at a time, so only for a board that is small enough to walk."""
    if board.codes:
        return board.listed
    return (
        product(board.colors, repeat=board.pegs) if board.repeats else permutations(board.colors, board.pegs)
    )


class Settings(NamedTuple):
    """The parts of a board that a flag or a file has set; None is left open."""

    pegs: int | None = None
    colors: Palette | None = None
    guesses: int | None = None
    repeats: bool | None = None
    scoring: str | None = None
    lies: Lies | None = None
    code_list: CodeList | None = None

    @staticmethod
    def of(board: Board) -> "Settings":
        lies = board.lies if board.lies.most else None
        return Settings(
            board.pegs, board.colors, board.guesses, board.repeats, board.scoring, lies, board.codes
        )

    @staticmethod
    def listing(codes: CodeList) -> "Settings":
        """A list, with the pegs and colours that follow from it."""
        return Settings(len(next(iter(codes))), colors_in(codes), code_list=codes).validated()

    def over(self, weaker: "Settings") -> "Settings":
        """These settings, with the open ones taken from `weaker`."""
        if self.count(None) == len(self):
            return weaker
        return Settings._make(theirs if ours is None else ours for ours, theirs in zip(self, weaker))

    def board(self) -> Board:
        """The board with these settings, and the classic ones where they are open."""
        parts = {key: value for key, value in self._asdict().items() if value is not None}
        return Board(codes=parts.pop("code_list", None), **parts)

    def applied_to(self, board: Board) -> Board:
        """That board, with these settings in place of its own."""
        return self.over(Settings.of(board)).board()

    def validated(self) -> "Settings":
        for name, value, most in (("pegs", self.pegs, limits.PEGS), ("guesses", self.guesses, limits.TURNS)):
            if value is not None and not (isinstance(value, int) and 1 <= value <= most):
                raise InputError(f"a board has 1 to {most} {name}, not {value!r}")
        if self.scoring is not None and self.scoring not in RULES:
            raise InputError(f"there is no scoring {quoted(self.scoring)}: choose from {', '.join(RULES)}")
        if self.lies and not 0 <= self.lies.least <= self.lies.most <= limits.LIES:
            raise InputError(f"0 to {limits.LIES} scores may be wrong, not {self.lies}")
        return self


TRIES_AT_A_TERMINAL = 4  # in Fallout
PRESETS = {
    "classic": Settings.of(Board()),
    "sattim-daira": Settings.of(Board(colors=10)),
    "super": Settings.of(Board(5, 8, guesses=12)),
    "bulls-and-cows": Settings.of(Board(colors="0-9", repeats=False)),
    "number-mind": Settings.of(Board(5, "0-9", guesses=20, scoring="exact-only")),
    "fallout": Settings(guesses=TRIES_AT_A_TERMINAL, scoring="exact-only"),
}


def preset_called(text: str) -> str:
    """The one preset whose name starts so: `Sattim Daira` and `sattim` are both sattim-daira."""
    start = "-".join(text.lower().replace("_", " ").split())
    names = [name for name in PRESETS if name.startswith(start)]
    if len(names) != 1:
        raise InputError(f"there is no game {quoted(text)}: choose from {', '.join(PRESETS)}")
    return names[0]


def needs_words(preset: str) -> bool:
    """Whether a preset leaves its pegs and colours to a list that the player brings."""
    return PRESETS[preset].pegs is None


def columns(shape: Shape) -> list[bytes]:
    """[position][index]: the colour that each code has there, with the codes in ascending order."""
    colors, pegs = range(shape.colors), shape.pegs
    if shape.listed or not shape.repeats:
        flat = shape.listed or bytes(chain.from_iterable(permutations(colors, pegs)))
        return [flat[position::pegs] for position in range(pegs)]
    listed = []
    for position in range(pegs):
        run = shape.colors ** (pegs - 1 - position)
        listed.append(b"".join(bytes([color]) * run for color in colors) * shape.colors**position)
    return listed
