"""Inferring the parts of a board that neither a flag nor the file states."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, product
from typing import Literal, NamedTuple

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.game.palette import Palette, fold
from mastermind.logs.records import Record, Row
from mastermind.notation.assumed_colors import (
    HEXADECIMAL,
    LOCK_PEGS,
    SymbolKind,
    kind_of,
    palette_holding,
    special_palette,
)
from mastermind.notation.codes import HOLES, Written, folded, spell_out

_MOST_PENDING = 100_000  # distinct rows
_MOST_SECRETS = 100
_UNLIKELY = 0.001  # a chance
_KINDS: tuple[SymbolKind, ...] = ("numbers", "letters", "names", "mixed")  # the first wins a tie

_Length = int | Literal["as stated"]  # of a code: "as stated" if it has as many pegs as its game says


class Inference(NamedTuple):
    settings: Settings
    signs: bool = False  # the file marks key pegs with + and -
    failure: str | None = None  # why no colours could be inferred


class Survey:
    """Looks at every game of a file, in bounded memory, and then says what board to assume."""

    def __init__(self, flags: Settings) -> None:
        self._flags = flags
        # Rows are first counted here, by the board that their games state. Most recur, and are examined only
        # once.
        self._pending: defaultdict[Settings, Counter[Row]] = defaultdict(Counter)
        self._lengths: Counter[int] = Counter()  # of the codes whose length is not stated
        self._kinds: Counter[SymbolKind] = Counter()
        # The symbols seen are kept by the length of their code, so that a garbled one adds no colour.
        self._symbols: defaultdict[tuple[SymbolKind, _Length], dict[str, None]] = defaultdict(dict)
        self._score_forms: Counter[str] = Counter()
        self._speaks_of_digits = False
        self._stated = flags  # and what the games state, with the earliest winning
        self._secrets: set[Written] = set()  # the first few secrets, as evidence on whether colours repeat
        self._has_a_repeat = False

    def add(self, records: Iterable[Record]) -> None:
        """Takes note of these games' secrets at once, and of their rows when enough are pending."""
        games_by_board: defaultdict[Settings, list[list[Row]]] = defaultdict(list)
        for record in records:
            games_by_board[record.stated].append(record.rows)
            if record.layout and record.layout.is_of_digits:
                self._speaks_of_digits = True
            if record.secret:
                self._tally_secret(record.secret, self._flags.over(record.stated))
        for stated, games in games_by_board.items():
            self._pending[stated].update(chain.from_iterable(games))
        if len(self._pending) > 100 or sum(map(len, self._pending.values())) > _MOST_PENDING:
            self._tally_pending()

    def _tally_secret(self, secret: Written, known: Settings) -> None:
        """Tallies a secret as a code, and as evidence on whether colours may repeat."""
        self._tally_code(secret, 1, known)
        if known.repeats is None and not self._has_a_repeat:
            pegs = folded(secret, known.colors)
            self._has_a_repeat = len(set(pegs)) < len(pegs)
            if len(self._secrets) < _MOST_SECRETS:
                self._secrets.add(pegs)

    def _tally_pending(self) -> None:
        """Tallies the guesses of the pending rows, and the forms of their scores."""
        for stated, rows in self._pending.items():
            known = self._flags.over(stated)
            self._stated = self._stated.over(known)
            guesses: Counter[Written] = Counter()
            for (guess, score), times in rows.items():
                guesses[guess] += times
                # Forms are needed to infer the scoring, and in any case to tell whether the file has + and -
                # pegs.
                if known.scoring is None or score.form == "signs":
                    self._score_forms[score.form] += times
            for guess, times in guesses.items():
                self._tally_code(guess, times, known)
        self._pending.clear()

    def _tally_code(self, written: Written, times: int, known: Settings) -> None:
        """Gathers what a code shows of the board: its length if the pegs are not `known`, and its symbols if
        the colours are not.
        """
        if known.pegs is not None and known.colors is not None:
            return
        # One peg, such as 10, is not split.
        pegs = written if known.pegs == 1 else spell_out(written, known.colors)
        is_formula_or_error = len(written) == 1 and written[0].startswith(("#", "="))  # of a spreadsheet
        if is_formula_or_error or len(pegs) > limits.PEGS:
            return
        if known.pegs is None:
            self._lengths[len(pegs)] += times
        if known.colors is None:
            self._tally_symbols(pegs, times, length="as stated" if len(pegs) == known.pegs else len(pegs))

    def _tally_symbols(self, pegs: Written, times: int, length: _Length) -> None:
        """Notes a code's symbols under its kind and length, so that odd codes can be left out later."""
        symbols = dict.fromkeys(fold(peg) for peg in pegs if peg not in HOLES)
        kind = kind_of(symbols)
        self._kinds[kind] += times
        seen = self._symbols[kind, length]
        if len(seen) <= limits.COLORS:
            seen.update(symbols)

    def conclude(self) -> Inference:
        """The board to assume: the commonest length, and the scoring, colours and repeats that were seen."""
        self._tally_pending()
        pegs = max(self._lengths, key=lambda length: (self._lengths[length], length), default=4)
        settings = Settings(pegs=pegs, repeats=True, scoring=self._scoring())
        try:
            colors = self._colors(pegs)
        except InputError as error:
            return Inference(settings, failure=f"cannot infer the colours ({error}): give --colors")
        repeats = self._may_repeat(len(self._stated.colors or colors))
        return Inference(
            settings._replace(colors=colors, repeats=repeats), signs=self._score_forms["signs"] > 0
        )

    def _scoring(self) -> str:
        """The scoring rule to assume: exact-only if some scores have a single number and no score has two."""
        forms = self._score_forms
        with_one_number = forms["lone"] + forms["placed"]  # `2`, or `2 correct`
        undecided = forms["open"]  # `no digit is well placed` suits either rule
        with_two_numbers = forms.total() - with_one_number - undecided
        return "exact-only" if with_one_number and not with_two_numbers else "standard"

    def _may_repeat(self, colors: int) -> bool:
        """Whether to assume that colours may repeat.

        They may, unless the file has so many secrets without a repeat that this could hardly be chance.
        """
        if self._has_a_repeat:
            return True
        chances = [math.perm(colors, len(secret)) / colors ** len(secret) for secret in self._secrets]
        chance_of_no_repeat = math.prod(chances)  # it is 0 if a secret has more pegs than there are colours
        return chance_of_no_repeat == 0 or chance_of_no_repeat >= _UNLIKELY

    def _colors(self, commonest_length: int) -> Palette:
        """The palette that covers the symbols of the file's codes, apart from those that seem mistyped."""
        kind = self._main_kind()
        inferred_pegs = commonest_length if self._lengths else None  # None if every game states its pegs
        symbols = self._symbols_of_usual_codes(kind, inferred_pegs)
        is_a_lock = self._speaks_of_digits or (inferred_pegs or self._stated.pegs) == LOCK_PEGS
        if special := special_palette(symbols, kind, is_a_lock):
            return special
        every_symbol = list(chain.from_iterable(self._symbols.values()))
        return palette_holding(symbols or every_symbol)

    def _symbols_of_usual_codes(self, main_kind: SymbolKind, inferred_pegs: int | None) -> dict[str, None]:
        """The symbols of the codes that seem well typed.

        Those have as many pegs as their game states, or as were inferred. In a file that is mainly numbers or
        mainly letters, they are also of that kind.
        """
        kinds = [main_kind] if main_kind in ("numbers", "letters") else list(self._kinds)
        lengths: list[_Length] = ["as stated", inferred_pegs] if inferred_pegs else ["as stated"]
        symbols: dict[str, None] = {}
        for kind, length in product(kinds, lengths):
            symbols |= self._symbols[kind, length]
        return symbols

    def _main_kind(self) -> SymbolKind:
        """The commonest kind of code in the file: numbers, letters, names, or a mix of digits and letters.

        A few mixed codes are typing slips, such as l for 1. If over a quarter are mixed, and use only 0-9 and
        A-F, the file is hexadecimal.
        """
        mixed = {symbol for (kind, _), seen in self._symbols.items() if kind == "mixed" for symbol in seen}
        are_many = self._kinds["mixed"] > max(1, self._kinds.total() / 4)
        if are_many and mixed <= set(HEXADECIMAL):
            return "mixed"
        return max(_KINDS, key=lambda kind: self._kinds[kind])


def inference_of(record: Record, flags: Settings) -> Inference:
    """The board that one record suggests by itself."""
    survey = Survey(flags)
    survey.add([record])
    return survey.conclude()
