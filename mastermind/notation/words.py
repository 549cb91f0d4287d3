"""Small pieces of English for messages."""

from collections.abc import Iterable, Sequence

SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COLOR = "red|green|blue|yellow|orange|purple|black|white|brown|pink|grey|gray|cyan|magenta|violet|teal|lime"
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def ordinal(index: int) -> str:
    """`first` for 0, and `21st` for 20."""
    number = index + 1
    suffix = "th" if number // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return ORDINALS[index] if index < len(ORDINALS) else f"{number}{suffix}"


def plural(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith(("s", "ch")) else "s"
    return f"{count:,} {noun}{ending}"


def listed(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    """`1, 2 and 3`; a long list is cut short."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def named(noun: str, items: Iterable[object]) -> str:
    """`turn 1`, or `turns 1 and 3`."""
    items = list(items)
    return f"{noun}s {listed(items)}" if len(items) > 1 else f"{noun} {listed(items)}"


def clues_named(turns: Sequence[int], givens: Sequence[int], turn: str = "turn") -> str:
    """`turns 1 and 3 with given 1`."""
    parts = [named(noun, numbers) for noun, numbers in ((turn, turns), ("given", givens)) if numbers]
    return " with ".join(parts) or "the board"
