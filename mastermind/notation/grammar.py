"""The grammar of side conditions in English. Each rule has its words, their rewordings and their Prolog.

`conditions.py` reads and writes by it. Rewordings are matched against plain words: in lower case, with
numbers as numerals, `digit` for any peg, `the code` for any name of it, and `is` for `are`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import combinations, pairwise
from math import isqrt
from typing import NamedTuple

from mastermind.errors import InputError
from mastermind.notation.words import ORDINALS

# The things that the rules speak of, and the properties that make a sentence without one.
TERMS = (
    "code", "combination", "password", "pin", "secret", "digit", "number", "peg", "colour", "color", "letter",
    "place", "position", "order", "sum", "total", "product", "difference", "multiple", "square", "prime",
    "palindrome", "repeat", "repetition", "duplicate", "double", "odd", "even", "different", "distinct",
    "unique", "ascending", "descending", "increasing", "decreasing",
)  # fmt: skip
_POWERS = ("units", "tens", "hundreds", "thousands")
_LARGEST_SQUARE = 1_000_000  # CP-SAT is slow to load a table of more


class Pegs(list[str]):
    """The names of a code's variables, and the colours that they range over."""

    def __init__(self, names: Iterable[str], colors: Sequence[str]) -> None:
        super().__init__(names)
        self.colors = colors


class Production(NamedTuple):
    """In `words` and in its rewordings, each <kind> is a phrase of that kind; `prolog` gets their Prolog."""

    words: str
    others: str  # patterns, with ` / ` between two that have slots
    prolog: Callable[..., str]

    @property
    def rewordings(self) -> list[str]:
        return self.others.split(" / ") if self.others else []


def _at(pegs: Sequence[str], index: int) -> str:
    if index >= len(pegs):
        raise InputError(f"a code of {len(pegs)} has no {ORDINALS[index]} peg")
    return pegs[index]


def _from_the_right(pegs: Pegs, index: int) -> str:
    if index >= len(pegs):
        raise InputError(f"a code of {len(pegs)} has no {_POWERS[index]} digit")
    return pegs[-1 - index]


def _extreme(function: str, pegs: Pegs) -> str:
    return reduce(lambda a, b: f"{function}({a},{b})", pegs)


def _squares_to(most: int) -> list[int]:
    if most > _LARGEST_SQUARE:
        raise InputError(f"squares are known up to {_LARGEST_SQUARE:,}")
    return [n * n for n in range(isqrt(most) + 1)]


def _is_small_square(pegs: Pegs) -> str:
    """For a peg, a sum or a difference. A product and the whole code have sentences of their own."""
    return " #\\/ ".join(f"@ #= {square}" for square in _squares_to(len(pegs) * _highest(pegs)))


def _is_large_square(amount: str, most: int) -> str:
    """As a table, since there may be thousands."""
    rows = [f"[{square}]" for square in _squares_to(most)]
    return f"Square #= {amount}, tuples_in([[Square]],{_list(rows)})"


def _multiply_to_a_square(pegs: Pegs, factors: Sequence[str]) -> str:
    return _is_large_square("*".join(factors), _highest(pegs) ** len(factors))


def _highest(pegs: Pegs) -> int:
    if not all(map(str.isdecimal, pegs.colors)):
        raise InputError("there is no arithmetic on colours that are not numbers")
    return max(map(int, pegs.colors))


def _run(pegs: Pegs, number: str, is_at_the_end: bool) -> str:
    """`25` is a 2 and then a 5, unless colours have several digits."""
    digits = [_color(pegs, number)] if any(len(color) > 1 for color in pegs.colors) else list(number)
    if len(digits) > len(pegs):
        raise InputError(f"{number} is longer than a code")
    places = pegs[-len(digits) :] if is_at_the_end else pegs
    return " #/\\ ".join(f"{peg} #= {digit}" for peg, digit in zip(places, digits))


def _beats(pegs: Pegs, peg: str, comparison: str) -> str:
    return ", ".join(f"{peg} {comparison} {other}" for other in pegs if other != peg) or "true"


def _not_the_last(pegs: Pegs, peg: str) -> str:
    if peg == pegs[-1]:
        raise InputError(
            '"than the last" may mean the one before: write "the last digit is the largest", or the smallest'
        )
    return peg


def _followed(pairs: Iterable[tuple[str, str]], first: str, second: str) -> str:
    return " #\\/ ".join(f"({a} #= {first} #/\\ {b} #= {second})" for a, b in pairs) or "fail"


def _middle(pegs: Pegs) -> str:
    if not len(pegs) % 2:
        raise InputError(f"a code of {len(pegs)} has no middle peg")
    return pegs[len(pegs) // 2]


def _as_number(pegs: Pegs) -> str:
    if any(len(color) > 1 for color in pegs.colors):
        raise InputError("a code is a number only if each colour is one digit")
    return "+".join(
        f"{10**power}*{peg}" if power else peg for power, peg in reversed(list(enumerate(pegs[::-1])))
    )


def _list(pegs: Sequence[str]) -> str:
    return f"[{','.join(pegs)}]"


def _number(pegs: Pegs, number: str) -> str:
    if not any(map(str.isdecimal, pegs.colors)):
        raise InputError(f"{number} is a number, and the colours are not")
    return number


def _color(pegs: Pegs, number: str) -> str:
    if len(number) > 1 and number not in pegs.colors:
        raise InputError(f"{number} is not one of the colours")
    return _number(pegs, number)


def _is_prime(pegs: Pegs) -> str:
    most = len(pegs) * _highest(pegs)
    primes = [n for n in range(2, most + 3) if all(n % divisor for divisor in range(2, n))]
    return " #\\/ ".join(f"@ #= {n}" for n in primes)


def _made_of_different(pegs: Pegs, number: str) -> str:
    if int(number) != len(pegs):
        raise InputError(f"it speaks of {number} pegs, and a code has {len(pegs)}")
    return f"all_different({_list(pegs)})"


def _one_pair(pegs: Pegs) -> str:
    pairs = combinations(pegs, 2)
    return (
        " ; ".join(f"{a} #= {b}, all_different({_list([p for p in pegs if p != b])})" for a, b in pairs)
        or "fail"
    )


def _one_twice(pegs: Pegs) -> str:
    twins = [
        " #/\\ ".join([f"{a} #= {b}", *(f"{a} #\\= {other}" for other in pegs if other not in (a, b))])
        for a, b in combinations(pegs, 2)
    ]
    return _how_many(twins, "@ #= 1")


def _one_repeated(pegs: Pegs) -> str:
    """A colour that is repeated has one peg that is its first, and has a twin after it."""
    firsts = []
    for at, peg in enumerate(pegs[:-1]):
        twin = " #\\/ ".join(f"{peg} #= {later}" for later in pegs[at + 1 :])
        firsts.append(" #/\\ ".join([f"({twin})", *(f"{peg} #\\= {earlier}" for earlier in pegs[:at])]))
    return _how_many(firsts, "@ #= 1")


def _how_many(conditions: Sequence[str], amount: str) -> str:
    flags = [f"Is{number}" for number in range(len(conditions))]
    goals = [f"{flag} #<==> ({condition})" for flag, condition in zip(flags, conditions)]
    return ", ".join([*goals, amount.replace("@", "+".join(flags) or "0")])


def _of_each(pegs: Pegs, test: str) -> list[str]:
    """In "each digit is more than the last", the last may be the one before; and is it more than itself?"""
    if any(re.search(rf"(?<!')\b{peg}\b", test) for peg in pegs):
        raise InputError("comparing several digits with one of them has no one meaning: name each pair")
    return [test.replace("@", peg) for peg in pegs]


def _all(pegs: Pegs, test: str) -> str:
    if test.startswith(("#\\ ", "@ #\\=")):
        raise InputError('"all are not" may mean none, or not all: write "no digit is"')
    return ", ".join(f"({each})" for each in _of_each(pegs, test))


_DIGITS = r"(?:all )?(?:of )?(?:the |its )?(?:code's )?digits(?: (?:of|in) the code)?"
_HAS = r"(?:the code has|there is)"
_APPEARS = r"(?:appears?|occurs?|is used)"
_RISING, _FALLING = "(?:ascending|increasing|rising)", "(?:descending|decreasing|falling)"
_ADD_UP = "(?:adds? up to|adds? to|sums?(?: up)? to|totals?|(?:have|has) a (?:sum|total) of)"
_ALONG = r"(?: from left to right)?"
_MORE, _LESS = "(?:more|greater|higher|larger|bigger)", "(?:less|smaller|lower|fewer)"
_SQUARE = "(?:a )?(?:perfect )?squares?(?: digits?)?"
_PRODUCT = "(?:the|their|its) (?:digit )?product"
_BIGGEST = "(?:the|its) (?:biggest|largest|greatest|highest)(?: digit)?"
_SMALLEST = "(?:the|its) (?:smallest|lowest|least)(?: digit)?"
_OTHERS = "(?:(?:every|each|any) other digit|(?:all )?(?:of )?the other(?:s| digits))"
_STARTS, _ENDS = "(?:start|begin)", "ends? (?:with|in)"
_NEXT = "(?:right|just|immediately|directly)"
_DIFFERENT = "(?:different|distinct|unique)"
_MUTUALLY = "(?: from (?:each other|1 another))?"
_REPEATED = "(?:repeats|duplicates|repetitions?(?: of digits)?|(?:repeated|repeating|duplicate) digits?)"
_WAYS_TO_SAY_NO_REPEATS = (
    rf"(?:no digits?|none of {_DIGITS}) (?:(?:is|(?:can|may) be) repeated|repeats?)",
    rf"(?:no digits?|none of {_DIGITS}) (?:{_APPEARS}|(?:can|may) be used) (?:twice|more than once)",
    "no 2 digits is (?:the same|equal|alike)",
    rf"{_DIGITS} (?:is (?:all |pairwise )?{_DIFFERENT}|(?:all )?differ){_MUTUALLY}",
    rf"{_DIGITS} (?:(?:is|do) not repeat(?:ed)?|(?:can|may|must) not (?:repeat|be repeated)|never repeat)",
    rf"(?:each|every) digit is {_DIFFERENT}(?: from the others)?",
    rf"(?:each|every) digit (?:(?:{_APPEARS}|can be used) (?:only |at most )?|can only be used )once",
    rf"(?:{_HAS} no|no|without) {_REPEATED}(?: in the code|(?: is)? allowed)?",
    rf"{_REPEATED} is not allowed",
    rf"the code does not (?:repeat some digit|(?:have|contain) (?:any )?{_REPEATED})",
    rf"the code has (?:all )?{_DIFFERENT} digits",
    "all different",
)

NO_REPEATS = Production(  # a log may mean it as a statement of its board
    "no digit is repeated", "|".join(_WAYS_TO_SAY_NO_REPEATS), lambda pegs: f"all_different({_list(pegs)})"
)

# In the Prolog of a test, @ stands for what is tested; in that of an offset, ~ for how it compares.
GRAMMAR: dict[str, list[Production]] = {
    "place": [
        *(
            Production(word, rf"{index + 1}(?:st|nd|rd|th)", lambda pegs, index=index: _at(pegs, index))
            for index, word in enumerate(ORDINALS)
        ),
        Production("last", "final|rightmost|units?|ones", lambda pegs: pegs[-1]),
        *(
            Production(word, "", lambda pegs, index=index: _from_the_right(pegs, index))
            for index, word in enumerate(_POWERS[1:], 1)
        ),
        Production("middle", "centre|center|central", _middle),
    ],
    "spot": [
        Production(
            "the <place> digit",
            r"(?:the |its )?<place>(?: digit| 1)?(?: of the code)?"
            " / the digit in the <place> (?:place|position|column)",
            lambda pegs, peg: peg,
        )
    ],
    "pair": [
        Production(
            "the <place> and <place> digits",
            "(?:the )?<place>(?: digit)? and (?:the )?<place>(?: digits?)?",
            lambda pegs, a, b: f"{a}@{b}",
        ),
        Production(
            "the first two digits", "the first 2(?: digits)?", lambda pegs: f"{pegs[0]}@{_at(pegs, 1)}"
        ),
        Production(
            "the last two digits", "the last 2(?: digits)?", lambda pegs: f"{_at(pegs[::-1], 1)}@{pegs[-1]}"
        ),
    ],
    "group": [
        Production("the digits", _DIGITS, lambda pegs: "@".join(pegs)),
        Production("<pair>", "", lambda pegs, pair: pair),
    ],
    "amount": [
        Production("<spot>", "", lambda pegs, peg: peg),
        Production(
            "the sum of <group>",
            "(?:the )?(?:sum|total) of <group>",
            lambda pegs, group: group.replace("@", "+"),
        ),
        Production("the sum of the digits", "(?:the|their|its) (?:digit )?(?:sum|total)", "+".join),
        Production(
            "the product of <group>", "product of <group>", lambda pegs, group: group.replace("@", "*")
        ),
        Production("the product of the digits", _PRODUCT, "*".join),
        Production(
            "the biggest digit",
            _BIGGEST,
            lambda pegs: _extreme("max", pegs),
        ),
        Production(
            "the smallest digit",
            _SMALLEST,
            lambda pegs: _extreme("min", pegs),
        ),
        Production(
            "the difference between <pair>",
            "the difference of <pair>",
            lambda pegs, pair: f"abs({pair.replace('@', '-')})",
        ),
    ],
    "value": [
        Production("<n>", "an? <n>", _number),
        Production("<amount>", "", lambda pegs, amount: amount),
        Production(
            "twice <amount>",
            "(?:double|twice as (?:big|large) as) <amount>",
            lambda pegs, amount: f"2*({amount})",
        ),
        Production("<n> times <amount>", "", lambda pegs, n, amount: f"{n}*({amount})"),
    ],
    # Kept apart from values, since "at least 7 less than" bounds the 7, and not what it is taken from.
    "offset": [
        Production(
            "<n> more than <amount>", f"<n> {_MORE} than <amount>", lambda pegs, n, a: f"@ - ({a}) ~ {n}"
        ),
        Production(
            "<n> less than <amount>", f"<n> {_LESS} than <amount>", lambda pegs, n, a: f"{a} - (@) ~ {n}"
        ),
    ],
    "bound": [
        Production("odd", "an odd digit|odd digits", lambda pegs: "(@) mod 2 #= 1"),
        Production("even", "an even digit|even digits", lambda pegs: "(@) mod 2 #= 0"),
        Production(
            "greater than <value>",
            "(?:(?:more|higher|larger|bigger) than|above|over) <value>",
            lambda pegs, v: f"@ #> {v}",
        ),
        Production(
            "less than <value>", "(?:(?:smaller|lower) than|below|under) <value>", lambda pegs, v: f"@ #< {v}"
        ),
        Production(
            "at least <value>",
            "(?:no less than|greater than or equal to) <value> / <value> or more",
            lambda pegs, v: f"@ #>= {v}",
        ),
        Production(
            "at most <value>",
            "(?:no (?:more|greater) than|less than or equal to) <value> / <value> or less",
            lambda pegs, v: f"@ #=< {v}",
        ),
        Production(
            "divisible by <n>", "(?:a multiple|multiples) of <n>", lambda pegs, n: f"(@) mod {n} #= 0"
        ),
        Production(
            "strictly between <n> and <n>",
            "between <n> and <n>",
            lambda pegs, a, b: "@ #> {} #/\\ @ #< {}".format(*sorted((a, b), key=int)),
        ),
        Production(
            "from <n> to <n>",
            "between <n> and <n>,? inclusive",
            lambda pegs, a, b: "@ #>= {} #/\\ @ #=< {}".format(*sorted((a, b), key=int)),
        ),
        Production("not <bound>", "", lambda pegs, test: f"#\\ ({test})"),
    ],
    "test": [
        Production(
            "<value>", "(?:equal to|exactly|the same as) <value>", lambda pegs, value: f"@ #= {value}"
        ),
        Production(
            "not <value>",
            "(?:not (?:equal to|the same as)|different from) <value>",
            lambda pegs, v: f"@ #\\= {v}",
        ),
        Production(
            "<offset>", "(?:equal to|exactly|the same as) <offset>", lambda pegs, gap: gap.replace("~", "#=")
        ),
        Production(
            "not <offset>",
            "(?:not (?:equal to|the same as)|different from) <offset>",
            lambda pegs, gap: gap.replace("~", "#\\="),
        ),
        Production("at least <offset>", "", lambda pegs, gap: gap.replace("~", "#>=")),
        Production("more than <offset>", "", lambda pegs, gap: gap.replace("~", "#>")),
        Production("<bound>", "", lambda pegs, test: test),
        Production("prime", "a prime(?: digit)?|prime digits", _is_prime),
        Production("a square", _SQUARE, _is_small_square),
        Production("half <amount>", "half of <amount>", lambda pegs, amount: f"2*(@) #= {amount}"),
        Production("<name>", "an? <name>", lambda pegs, name: f"@ #= {name}"),
        Production("not <name>", "", lambda pegs, name: f"@ #\\= {name}"),
    ],
    "symbol": [
        Production("<n>", "(?:the )?(?:digit )?<n>(?:'?s)?", _color),
        Production("<name>", "<name>(?:'?s| digits?)", lambda pegs, name: name),
    ],
    "share": [
        Production("exactly <n>", "(?:only|just) <n>", lambda pegs, n: f"@ #= {n}"),
        Production("at least <n>", "", lambda pegs, n: f"@ #>= {n}"),
        Production("at most <n>", "", lambda pegs, n: f"@ #=< {n}"),
    ],
    "sentence": [
        Production(
            "the code starts with <digits>",
            "the code begins with <digits>",
            lambda pegs, n: _run(pegs, n, False),
        ),
        Production(
            "the code ends with <digits>", "the code ends in <digits>", lambda pegs, n: _run(pegs, n, True)
        ),
        NO_REPEATS,
        Production(
            "the code is made of <n> different digits",
            f"the code is made (?:up )?of <n> {_DIFFERENT} digits",
            _made_of_different,
        ),
        Production(
            "exactly one digit appears twice",
            rf"(?:exactly |only |just )?1 (?:digit|of the digits) {_APPEARS} "
            r"(?:exactly )?twice",
            _one_twice,
        ),
        Production("exactly one digit is repeated", "(?:only|just) 1 digit is repeated", _one_repeated),
        Production(
            "exactly two digits are the same",
            "(?:exactly |only |just )?2 (?:of (?:the |its )?)?digits is (?:the same|equal)",
            _one_pair,
        ),
        Production(
            "some digit is repeated",
            rf"(?:some|at least 1) digit (?:is repeated|repeats)|{_HAS} a repeated digit",
            lambda pegs: " #\\/ ".join(f"{a} #= {b}" for a, b in combinations(pegs, 2)) or "fail",
        ),
        Production(
            "<group> add up to <value>",
            f"<group> {_ADD_UP} <value>",
            lambda pegs, group, value: f"{group.replace('@', '+')} #= {value}",
        ),
        Production(
            "<group> add up to <offset>",
            f"<group> {_ADD_UP} <offset>",
            lambda pegs, group, gap: gap.replace("~", "#=").replace("@", group.replace("@", "+")),
        ),
        Production(
            "<spot> plus <spot> is <test>",
            f"(?:(?:the )?(?:sum|total) of )?<spot> plus <spot>(?: digits)? (?:is|=|{_ADD_UP}) <test>",
            lambda pegs, a, b, test: test.replace("@", f"{a}+{b}"),
        ),
        Production(
            "the sum of <group> is <bound>",
            f"<group> {_ADD_UP} <bound>",
            lambda pegs, group, test: test.replace("@", group.replace("@", "+")),
        ),
        Production(
            "the product of <group> is a square",
            f"(?:the )?product of <group> (?:is|=) {_SQUARE} / <group> multiply to {_SQUARE}",
            lambda pegs, group: _multiply_to_a_square(pegs, group.split("@")),
        ),
        Production(
            "the product of the digits is a square",
            f"{_PRODUCT} (?:is|=) {_SQUARE}",
            lambda pegs: _multiply_to_a_square(pegs, pegs),
        ),
        Production(
            "the product of <group> is <test>",
            "<group> multiply to <test>",
            lambda pegs, group, test: test.replace("@", group.replace("@", "*")),
        ),
        Production(
            "<spot> is bigger than every other digit",
            f"<spot> is {_MORE} than {_OTHERS}",
            lambda pegs, peg: _beats(pegs, peg, "#>"),
        ),
        Production(
            "<spot> is smaller than every other digit",
            f"<spot> is {_LESS} than {_OTHERS}",
            lambda pegs, peg: _beats(pegs, peg, "#<"),
        ),
        Production(
            "<spot> is at least as big as every other digit",
            f"<spot> is {_BIGGEST}",
            lambda pegs, peg: _beats(pegs, peg, "#>="),
        ),
        Production(
            "<spot> is at least as small as every other digit",
            f"<spot> is {_SMALLEST}",
            lambda pegs, peg: _beats(pegs, peg, "#=<"),
        ),
        Production(
            "no digit is bigger than <spot>",
            f"(?:no digit|none of {_DIGITS}) is {_MORE} than <spot>",
            lambda pegs, peg: _beats(pegs, _not_the_last(pegs, peg), "#>="),
        ),
        Production(
            "no digit is smaller than <spot>",
            f"(?:no digit|none of {_DIGITS}) is {_LESS} than <spot>",
            lambda pegs, peg: _beats(pegs, _not_the_last(pegs, peg), "#=<"),
        ),
        Production(
            "<amount> is <test>", "<amount> = <test>", lambda pegs, amount, test: test.replace("@", amount)
        ),
        Production(
            "<pair> are the same",
            "<pair> (?:is (?:the same|equal|identical)|match)",
            lambda pegs, pair: pair.replace("@", " #= "),
        ),
        Production(
            "<pair> are different",
            "<pair> (?:is (?:different|not the same)|differ)",
            lambda pegs, pair: pair.replace("@", " #\\= "),
        ),
        Production(
            "the code starts with <symbol>",
            "the code (?:starts|begins) with (?:an? )?<symbol>",
            lambda pegs, color: f"{pegs[0]} #= {color}",
        ),
        Production(
            "the code ends with <symbol>",
            f"the code {_ENDS} (?:an? )?<symbol>",
            lambda pegs, color: f"{pegs[-1]} #= {color}",
        ),
        Production(
            "the code does not start with <symbol>",
            f"the code (?:does|can|must) not {_STARTS} with (?:an? )?<symbol>",
            lambda pegs, color: f"{pegs[0]} #\\= {color}",
        ),
        Production(
            "the code does not end with <symbol>",
            f"the code (?:does|can|must) not {_ENDS} (?:an? )?<symbol>",
            lambda pegs, color: f"{pegs[-1]} #\\= {color}",
        ),
        Production(
            "the code starts with a digit that is <bound>",
            "the code (?:starts|begins) with an? <bound> digit",
            lambda pegs, test: test.replace("@", pegs[0]),
        ),
        Production(
            "the code ends with a digit that is <bound>",
            f"the code {_ENDS} an? <bound> digit",
            lambda pegs, test: test.replace("@", pegs[-1]),
        ),
        Production(
            "a <symbol> comes just before a <symbol>",
            f"(?:an? |the )?<symbol> (?:comes|is) {_NEXT} before (?:an? |the )?<symbol>",
            lambda pegs, a, b: _followed(pairwise(pegs), a, b),
        ),
        Production(
            "a <symbol> comes just after a <symbol>",
            f"(?:an? |the )?<symbol> (?:comes|is) {_NEXT} after (?:an? |the )?<symbol>",
            lambda pegs, a, b: _followed(pairwise(pegs), b, a),
        ),
        Production(
            "a <symbol> comes somewhere before a <symbol>",
            "(?:an? |the )?<symbol> (?:comes|is) (?:somewhere )?before (?:an? |the )?<symbol>",
            lambda pegs, a, b: _followed(combinations(pegs, 2), a, b),
        ),
        Production(
            "a <symbol> comes somewhere after a <symbol>",
            "(?:an? |the )?<symbol> (?:comes|is) (?:somewhere )?after (?:an? |the )?<symbol>",
            lambda pegs, a, b: _followed(combinations(pegs, 2), b, a),
        ),
        Production(
            "the code is a square",
            f"the code is {_SQUARE}",
            lambda pegs: _is_large_square(_as_number(pegs), 10 ** len(pegs) - 1),
        ),
        Production(
            "the digits are in strictly ascending order",
            rf"(?:{_DIGITS}|the code) (?:(?:is|go|appear) (?:in )?(?:strictly "
            rf")?{_RISING}(?: order)?|(?:strictly )?increase|go up|get (?:bigger|larger)){_ALONG}"
            r"|(?:each|every) digit is (?:greater|larger|bigger|higher) than the "
            r"(?:1 before(?: it)?|previous(?: 1| digit)?)",
            lambda pegs: f"chain({_list(pegs)},#<)",
        ),
        Production(
            "the digits are in strictly descending order",
            rf"(?:{_DIGITS}|the code) (?:(?:is|go|appear) (?:in )?(?:strictly "
            rf")?{_FALLING}(?: order)?|(?:strictly )?decrease|go down|get smaller){_ALONG}"
            r"|(?:each|every) digit is (?:less|smaller|lower) than the (?:1 "
            r"before(?: it)?|previous(?: 1| digit)?)",
            lambda pegs: f"chain({_list(pegs)},#>)",
        ),
        Production(
            "the digits never decrease",
            rf"{_DIGITS} is in non-?decreasing order",
            lambda pegs: f"chain({_list(pegs)},#=<)",
        ),
        Production(
            "the digits never increase",
            rf"{_DIGITS} is in non-?increasing order",
            lambda pegs: f"chain({_list(pegs)},#>=)",
        ),
        Production(
            "the code is a palindrome",
            r"the code reads the same (?:backwards?|both ways|(?:forwards? "
            r"and backwards?|backwards? and forwards?))",
            lambda pegs: f"{_list(pegs)} = {_list(pegs[::-1])}",
        ),
        Production(
            "there is no <symbol>",
            rf"(?:{_HAS} no|the code does not (?:have|contain|include|use)(?: "
            r"an?| any)?) <symbol>(?: in the code)?"
            r" / <symbol> (?:is not (?:in the code|used)|does not appear(?: in the code)?)"
            rf" / (?:{_DIGITS} is(?: all)?|(?:each|every) digit is) different from <symbol>",
            lambda pegs, color: ", ".join(f"{peg} #\\= {color}" for peg in pegs),
        ),
        Production(
            "the code contains a <symbol>",
            rf"{_HAS} (?:an? |at least 1 )?<symbol>(?: in the code)? / <symbol> (?:is|appears) "
            r"in the code / 1 of the digits is (?:an? )?<symbol>",
            lambda pegs, color: " #\\/ ".join(f"{peg} #= {color}" for peg in pegs),
        ),
        Production("the code is <bound>", "", lambda pegs, test: test.replace("@", _as_number(pegs))),
        Production(
            "all the digits are <test>",
            rf"(?:{_DIGITS} is all|all (?:of )?(?:the )?digits is|(?:each|every) digit is) <test>",
            _all,
        ),
        Production(
            "no digit is <test>",
            f"none of {_DIGITS} is <test>",
            lambda pegs, test: ", ".join(f"(#\\ ({each}))" for each in _of_each(pegs, test)),
        ),
        Production(
            "<share> of the digits are <test>",
            "<share> (?:of the )?digits? is <test>",
            lambda pegs, share, test: _how_many(_of_each(pegs, test), share),
        ),
        Production(
            "the code has <share> of the digit <symbol>",
            f"{_HAS} <share> <symbol>",
            lambda pegs, share, color: _how_many([f"{peg} #= {color}" for peg in pegs], share),
        ),
    ],
}
