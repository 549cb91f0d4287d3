"""The Prolog that the rules of the grammar stand for, where it takes more than a line to build.

A function raises an InputError if its words mean nothing on the board, or have no one meaning.
"""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import combinations
from math import isqrt

from mastermind.errors import InputError
from mastermind.notation.grammar.production import Pegs
from mastermind.notation.words import ORDINALS

POWERS = ("units", "tens", "hundreds", "thousands")
_LARGEST_SQUARE, _LARGEST_PRIME = 1_000_000, 10_000  # CP-SAT is slow to load a table of more


def as_list(items: Sequence[str]) -> str:
    return f"[{','.join(items)}]"


def either(conditions: Iterable[str]) -> str:
    """A condition that holds if any of these does."""
    return " #\\/ ".join(conditions) or "fail"


def negated(condition: str) -> str:
    return f"#\\ ({condition})"


def peg_at(pegs: Sequence[str], index: int) -> str:
    if index >= len(pegs):
        raise InputError(f"a code of {len(pegs)} has no {ORDINALS[index]} peg")
    return pegs[index]


def peg_from_the_right(pegs: Pegs, index: int) -> str:
    if index >= len(pegs):
        raise InputError(f"a code of {len(pegs)} has no {POWERS[index]} digit")
    return pegs[-1 - index]


def middle_peg(pegs: Pegs) -> str:
    if not len(pegs) % 2:
        raise InputError(f"a code of {len(pegs)} has no middle peg")
    return pegs[len(pegs) // 2]


def unless_the_last(pegs: Pegs, peg: str) -> str:
    """A peg that all the others are compared with."""
    if peg == pegs[-1]:
        raise InputError(
            '"than the last" may mean the one before: write "the last digit is the largest", or the smallest'
        )
    return peg


def number(pegs: Pegs, numeral: str) -> str:
    """A number that pegs are compared with."""
    if not any(map(str.isdecimal, pegs.colors)):
        raise InputError(f"{numeral} is a number, and the colours are not")
    return numeral


def color(pegs: Pegs, numeral: str) -> str:
    """A number that names a colour."""
    if len(numeral) > 1 and numeral not in pegs.colors:
        raise InputError(f"{numeral} is not one of the colours")
    return number(pegs, numeral)


def code_as_number(pegs: Pegs) -> str:
    """As in `100*A+10*B+C`."""
    if any(len(each) > 1 for each in pegs.colors):
        raise InputError("a code is a number only if each colour is one digit")
    powers = reversed(range(len(pegs)))
    return "+".join(f"{10**power}*{peg}" if power else peg for power, peg in zip(powers, pegs))


def extreme(function: str, pegs: Pegs) -> str:
    """The `max` or the `min` of all the pegs."""
    return reduce(lambda a, b: f"{function}({a},{b})", pegs)


def is_one_of(values: Iterable[object]) -> str:
    return either(f"@ #= {value}" for value in values)


def some_peg_is(pegs: Sequence[str], choice: str) -> str:
    """One of these pegs has one of the colours of a choice."""
    return either(f"{peg} #= {each}" for peg in pegs for each in choice.split("@"))


def no_peg_is(pegs: Sequence[str], choice: str) -> str:
    return ", ".join(f"{peg} #\\= {each}" for peg in pegs for each in choice.split("@"))


def divides(factor: str, multiple: str) -> str:
    """Zero is a factor of nothing."""
    return f"({factor}) #> 0 #/\\ ({multiple}) mod ({factor}) #= 0"


def is_prime(pegs: Pegs) -> str:
    """For a peg, or an amount that is made of pegs. The whole code has a sentence of its own."""
    return is_one_of(_primes_to(len(pegs) * _highest(pegs) + 2))


def code_is_prime(pegs: Pegs, is_prime: bool = True) -> str:
    primes = _primes_to(10 ** len(pegs) - 1)
    return _is_in_table("Prime", code_as_number(pegs), primes, is_in=is_prime)


def _primes_to(most: int) -> list[int]:
    if most > _LARGEST_PRIME:
        raise InputError(f"primes are known up to {_LARGEST_PRIME:,}")
    return [n for n in range(2, most + 1) if all(n % divisor for divisor in range(2, isqrt(n) + 1))]


def is_small_square(pegs: Pegs) -> str:
    """For a peg, a sum or a difference. A product and the whole code have sentences of their own."""
    return is_one_of(_squares_to(len(pegs) * _highest(pegs)))


def is_large_square(amount: str, most: int) -> str:
    return _is_in_table("Square", amount, _squares_to(most))


def _is_in_table(variable: str, amount: str, values: Iterable[int], is_in: bool = True) -> str:
    """For values that may be a thousand, which is too many for `is_one_of`."""
    table = f"tuples_in([[{variable}]],{as_list([f'[{value}]' for value in values])})"
    return f"{variable} #= {amount}, {table}" if is_in else f"{variable} #= {amount}, #\\ {table}"


def multiply_to_a_square(pegs: Pegs, factors: Sequence[str]) -> str:
    return is_large_square("*".join(factors), _highest(pegs) ** len(factors))


def _squares_to(most: int) -> list[int]:
    if most > _LARGEST_SQUARE:
        raise InputError(f"squares are known up to {_LARGEST_SQUARE:,}")
    return [n * n for n in range(isqrt(most) + 1)]


def _highest(pegs: Pegs) -> int:
    if not all(map(str.isdecimal, pegs.colors)):
        raise InputError("there is no arithmetic on colours that are not numbers")
    return max(map(int, pegs.colors))


def starts_or_ends_with(pegs: Pegs, numeral: str, is_at_the_end: bool) -> str:
    """`25` is a 2 and then a 5, unless colours have several digits."""
    digits = [color(pegs, numeral)] if any(len(each) > 1 for each in pegs.colors) else list(numeral)
    if len(digits) > len(pegs):
        raise InputError(f"{numeral} is longer than a code")
    places = pegs[-len(digits) :] if is_at_the_end else pegs
    return " #/\\ ".join(f"{peg} #= {digit}" for peg, digit in zip(places, digits))


def against_the_others(pegs: Pegs, peg: str, comparison: str) -> str:
    return ", ".join(f"{peg} {comparison} {other}" for other in pegs if other != peg) or "true"


def some_pair_is(pairs: Iterable[tuple[str, str]], first: str, second: str) -> str:
    """One of these pairs of pegs has these two colours."""
    return either(f"({a} #= {first} #/\\ {b} #= {second})" for a, b in pairs)


def made_of_different(pegs: Pegs, count: str) -> str:
    if int(count) != len(pegs):
        raise InputError(f"it speaks of {count} pegs, and a code has {len(pegs)}")
    return f"all_different({as_list(pegs)})"


def just_one_pair_alike(pegs: Pegs) -> str:
    cases = [
        f"{a} #= {b}, all_different({as_list([peg for peg in pegs if peg != b])})"
        for a, b in combinations(pegs, 2)
    ]
    return " ; ".join(cases) or "fail"


def just_one_color_twice(pegs: Pegs) -> str:
    twins = [
        " #/\\ ".join([f"{a} #= {b}", *(f"{a} #\\= {other}" for other in pegs if other not in (a, b))])
        for a, b in combinations(pegs, 2)
    ]
    return how_many(twins, "@ #= 1")


def just_one_color_repeated(pegs: Pegs) -> str:
    """A colour that is repeated has one peg that is its first, and has a twin after it."""
    firsts = []
    for at, peg in enumerate(pegs[:-1]):
        twin = either(f"{peg} #= {later}" for later in pegs[at + 1 :])
        firsts.append(" #/\\ ".join([f"({twin})", *(f"{peg} #\\= {earlier}" for earlier in pegs[:at])]))
    return how_many(firsts, "@ #= 1")


def how_many(conditions: Sequence[str], share: str) -> str:
    """The number of these conditions that hold passes the test `share`."""
    flags = [f"Is{index}" for index in range(len(conditions))]
    goals = [f"{flag} #<==> ({condition})" for flag, condition in zip(flags, conditions)]
    return ", ".join([*goals, share.replace("@", "+".join(flags) or "0")])


def half_of_the_pegs(pegs: Pegs) -> str:
    if len(pegs) % 2:
        raise InputError(f"a code of {len(pegs)} has no half")
    return f"@ #= {len(pegs) // 2}"


def of_each_peg(pegs: Pegs, test: str) -> list[str]:
    """In "each digit is more than the last", the last may be the one before; and is it more than itself?"""
    if any(re.search(rf"(?<!')\b{peg}\b", test) for peg in pegs):
        raise InputError("comparing several digits with one of them has no one meaning: name each pair")
    return [test.replace("@", peg) for peg in pegs]


def every_peg_is(pegs: Pegs, test: str) -> str:
    if test.startswith(("#\\ ", "@ #\\=", "2*(@) #\\=")):
        raise InputError('"all are not" may mean none, or not all: write "no digit is"')
    return ", ".join(f"({each})" for each in of_each_peg(pegs, test))


def every_peg_fails(pegs: Pegs, test: str) -> str:
    return ", ".join(f"({negated(each)})" for each in of_each_peg(pegs, test))
