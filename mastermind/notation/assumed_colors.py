"""Which colours to assume where nobody has stated them: from a file's codes, a mere count, or one secret."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from string import ascii_uppercase
from typing import Literal

from mastermind.errors import InputError
from mastermind.game import Board, Settings
from mastermind.game.palette import COLOR_NAMES, Palette, is_letter, is_number, palette
from mastermind.notation.codes import Written, read_color, read_legal_code, spell_out

SymbolKind = Literal["numbers", "letters", "names", "mixed"]

LOCK_PEGS = 3  # a code of so many digits is taken for a lock's, which has all ten
DIGITS = palette("0-9")
HEXADECIMAL = (*DIGITS, *"ABCDEF")

_USUAL = tuple(map(palette, ("1-6", "1-8", "0-9", "1-10", "A-F", "A-H", "A-J")))
_USUAL_INITIALS = ("RGBYOP", "RGBYOW", "RGBYWK", "RGBYPW", "RGBYOPWK")
_USUAL_FOR_A_PUZZLE = (Board().colors, DIGITS, palette("A-F"), palette("A-Z"), COLOR_NAMES[:6], COLOR_NAMES)


def kind_of(symbols: Iterable[str]) -> SymbolKind:
    """Whether a code's pegs are all numbers, all single letters or all names."""
    kinds: set[SymbolKind] = set()
    for symbol in symbols:
        if is_number(symbol):
            kinds.add("numbers")
        else:
            kinds.add("letters" if is_letter(symbol) else "names")
    return kinds.pop() if len(kinds) == 1 else "mixed"


def usual_palettes(symbols: Iterable[str]) -> Iterator[Palette]:
    """The palettes in common use that hold every symbol, in the order in which to assume them."""
    wanted = set(symbols)
    return (colors for colors in _USUAL if wanted <= set(colors))


def special_palette(symbols: Collection[str], kind: SymbolKind, is_a_lock: bool) -> Palette | None:
    """The colours of a lock, of hexadecimal codes, or of initials such as RGBY, if the symbols
    suggest those.
    """
    seen = set(symbols)
    if kind == "numbers" and is_a_lock and seen <= set(DIGITS):
        return DIGITS
    if kind == "mixed" and seen <= set(HEXADECIMAL):
        return HEXADECIMAL
    if kind == "letters" and seen <= set("RGBYOPWKCMVT") and not seen <= set("ABCDEFGHIJ"):
        usual = next((initials for initials in _USUAL_INITIALS if seen <= set(initials)), "RGBY")
        return tuple(dict.fromkeys([*usual, *sorted(seen)]))
    return None


def palette_holding(symbols: Collection[str]) -> Palette:
    """The first usual palette that holds the symbols; else a range up to the highest; else
    just the symbols.
    """
    if usual := next(usual_palettes(symbols), None):
        return usual
    if all(map(is_number, symbols)):
        numbers = [int(symbol) for symbol in symbols]
        return palette(f"{min(1, *numbers)}-{max(numbers)}")
    if all(map(is_letter, symbols)):
        return palette(f"A-{max(symbols)}")
    has_names = not all(is_number(symbol) or is_letter(symbol) for symbol in symbols)
    return palette(symbols if has_names else sorted(symbols))


def counted_palette(colors: Palette, symbols: Collection[str]) -> Palette | None:
    """The palette that a count of colours means, if any holds the symbols: "6 colours" may be 1-6, 0-5 or
    A-F.
    """
    count, candidates = len(colors), [colors]
    if colors == palette(count):
        candidates += [palette(f"0-{count - 1}"), tuple(ascii_uppercase[:count])]
    return next((candidate for candidate in candidates if holds(candidate, symbols)), None)


def holds(colors: Palette, symbols: Collection[str]) -> bool:
    """Whether each symbol is one of the colours, in any case or by its initial."""
    with suppress(InputError):
        return all(read_color(symbol, Board(colors=colors)) for symbol in symbols)
    return False


def board_for_secret(secret: Written, stated: Settings) -> Board:
    """The board for a new puzzle with this answer: as `stated`, with the first usual colours that hold it."""
    pegs = stated.pegs or len(spell_out(secret))
    candidates = (DIGITS, *_USUAL_FOR_A_PUZZLE) if pegs == LOCK_PEGS else _USUAL_FOR_A_PUZZLE
    for colors in candidates:
        with suppress(InputError):
            board = stated.over(Settings(pegs=pegs, colors=colors)).board()
            read_legal_code(secret, board)
            return board
    return stated.board()
