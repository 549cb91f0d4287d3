"""The grammar of side conditions in English. Each rule has its words, their rewordings and their Prolog.

`conditions.py` reads and writes by it. Rewordings are matched against plain words: in lower case, with
numbers as numerals, `digit` for any peg, `the code` for any name of it, and `is` for `are`.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from mastermind.errors import InputError
from mastermind.notation.words import ORDINALS

Pegs = Sequence[str]  # the names of a code's variables


class Production(NamedTuple):
    """In `words` and in its rewordings, each <kind> is a phrase of that kind; `prolog` gets their Prolog."""

    words: str
    others: str  # patterns, with ` / ` between two that have slots
    prolog: Callable[..., str]

    @property
    def rewordings(self) -> list[str]:
        return self.others.split(" / ") if self.others else []


def _at(pegs: Pegs, index: int) -> str:
    if index >= len(pegs):
        raise InputError(f"a code of {len(pegs)} has no {ORDINALS[index]} peg")
    return pegs[index]


def _middle(pegs: Pegs) -> str:
    if not len(pegs) % 2:
        raise InputError(f"a code of {len(pegs)} has no middle peg")
    return pegs[len(pegs) // 2]


def _as_number(pegs: Pegs) -> str:
    return "+".join(
        f"{10**power}*{peg}" if power else peg for power, peg in reversed(list(enumerate(pegs[::-1])))
    )


def _list(pegs: Pegs) -> str:
    return f"[{','.join(pegs)}]"


def _one_pair(pegs: Pegs) -> str:
    pairs = combinations(pegs, 2)
    return (
        " ; ".join(f"{a} #= {b}, all_different({_list([p for p in pegs if p != b])})" for a, b in pairs)
        or "fail"
    )


def _each(pegs: Pegs, test: str, joint: str) -> str:
    return joint.join(f"({test.replace('@', peg)})" for peg in pegs)


def _counted(pegs: Pegs, test: str, amount: str) -> str:
    flags = ", ".join(f"{peg}Is #<==> ({test.replace('@', peg)})" for peg in pegs)
    return f"{flags}, {amount.replace('@', '+'.join(f'{peg}Is' for peg in pegs))}"


_DIGITS = r"(?:all )?(?:of )?(?:the |its )?(?:code's )?(?:\d+ )?digits(?: (?:of|in) the code)?"
_HAS = r"(?:the code has|there is)"
_APPEARS = r"(?:appears?|occurs?|is used)"
_RISING, _FALLING = "(?:ascending|increasing|rising)", "(?:descending|decreasing|falling)"
_ADD_UP = "(?:adds? up to|adds? to|sums?(?: up)? to|totals?|(?:have|has) a (?:sum|total) of)"
_ALONG = r"(?: from left to right)?"
_PRIMES = [n for n in range(2, 100) if all(n % divisor for divisor in range(2, n))]

# In the Prolog of a test, @ stands for what is tested.
GRAMMAR: dict[str, list[Production]] = {
    "place": [
        *(
            Production(word, rf"{index + 1}(?:st|nd|rd|th)", lambda pegs, index=index: _at(pegs, index))
            for index, word in enumerate(ORDINALS)
        ),
        Production("last", "final|rightmost|units", lambda pegs: pegs[-1]),
        Production("middle", "centre|center|central", _middle),
    ],
    "spot": [
        Production(
            "the <place> digit",
            r"(?:the |its )?<place>(?: digit| 1)?(?: of the code)?",
            lambda pegs, peg: peg,
        )
    ],
    "pair": [
        Production(
            "the <place> and <place> digits",
            "(?:the )?<place>(?: digit)? (?:and|plus) (?:the )?<place>(?: digits?)?",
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
        Production("the product of the digits", "(?:the|their|its) (?:digit )?product", "*".join),
        Production(
            "the difference between <pair>",
            "the difference of <pair>",
            lambda pegs, pair: f"abs({pair.replace('@', '-')})",
        ),
    ],
    "value": [
        Production("<n>", "an? <n>", lambda pegs, n: n),
        Production("<amount>", "", lambda pegs, amount: amount),
        Production(
            "twice <amount>",
            "(?:double|twice as (?:big|large) as) <amount>",
            lambda pegs, amount: f"2*({amount})",
        ),
        Production("<n> times <amount>", "", lambda pegs, n, amount: f"{n}*({amount})"),
        Production(
            "<n> more than <amount>",
            "<n> (?:greater|higher|larger|bigger) than <amount>",
            lambda pegs, n, a: f"{a}+{n}",
        ),
        Production(
            "<n> less than <amount>",
            "<n> (?:smaller|lower|fewer) than <amount>",
            lambda pegs, n, a: f"{a}-{n}",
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
        Production("<bound>", "", lambda pegs, test: test),
        Production(
            "prime",
            "a prime(?: digit)?|prime digits",
            lambda pegs: " #\\/ ".join(f"@ #= {n}" for n in _PRIMES),
        ),
        Production("half <amount>", "half of <amount>", lambda pegs, amount: f"2*(@) #= {amount}"),
        Production("<name>", "an? <name>", lambda pegs, name: f"@ #= {name}"),
        Production("not <name>", "", lambda pegs, name: f"@ #\\= {name}"),
    ],
    "symbol": [
        Production("<n>", "(?:the )?(?:digit )?<n>(?:'?s)?", lambda pegs, n: n),
        Production("<name>", "<name>(?:s| digits?)", lambda pegs, name: name),
    ],
    "share": [
        Production("exactly <n>", "(?:only|just) <n>", lambda pegs, n: f"@ #= {n}"),
        Production("at least <n>", "", lambda pegs, n: f"@ #>= {n}"),
        Production("at most <n>", "", lambda pegs, n: f"@ #=< {n}"),
    ],
    "sentence": [
        Production(
            "no digit is repeated",
            rf"(?:no digits?|none of {_DIGITS}) (?:is repeated|repeats?|{_APPEARS} (?:twice|more than once))"
            rf"|no 2 digits is the same|{_DIGITS} (?:is (?:all )?(?:different"
            r"|distinct|unique)|(?:is|do) not repeat(?:ed)?)"
            rf"|(?:each|every) digit (?:is (?:different|unique)|{_APPEARS} (?:only|at most) once)"
            rf"|(?:{_HAS} )?no (?:repeats|duplicates|(?:repeated|repeating|duplicate) digits?)",
            lambda pegs: f"all_different({_list(pegs)})",
        ),
        Production(
            "exactly one digit appears twice",
            rf"(?:exactly |only |just )?1 (?:digit|of the digits) {_APPEARS} "
            r"(?:exactly )?twice|exactly 1 digit is repeated"
            r"|exactly 2 (?:of the )?digits is the same",
            _one_pair,
        ),
        Production(
            "some digit is repeated",
            rf"(?:a|at least 1) digit (?:is repeated|repeats)|{_HAS} a repeated digit",
            lambda pegs: " #\\/ ".join(f"{a} #= {b}" for a, b in combinations(pegs, 2)) or "fail",
        ),
        Production(
            "<group> add up to <value>",
            f"<group> {_ADD_UP} <value>",
            lambda pegs, group, value: f"{group.replace('@', '+')} #= {value}",
        ),
        Production(
            "the sum of <group> is <bound>",
            f"<group> {_ADD_UP} <bound>",
            lambda pegs, group, test: test.replace("@", group.replace("@", "+")),
        ),
        Production(
            "the product of <group> is <test>",
            "<group> multiply to <test>",
            lambda pegs, group, test: test.replace("@", group.replace("@", "*")),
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
            "the code ends (?:with|in) (?:an? )?<symbol>",
            lambda pegs, color: f"{pegs[-1]} #= {color}",
        ),
        Production(
            "the digits are in strictly ascending order",
            rf"(?:{_DIGITS}|the code) (?:(?:is|go|appear) (?:in )?(?:strictly "
            rf")?{_RISING}(?: order)?|(?:strictly )?increase){_ALONG}"
            r"|(?:each|every) digit is (?:greater|larger|bigger|higher) than the "
            r"(?:1 before(?: it)?|previous(?: 1| digit)?)",
            lambda pegs: f"chain({_list(pegs)},#<)",
        ),
        Production(
            "the digits are in strictly descending order",
            rf"(?:{_DIGITS}|the code) (?:(?:is|go|appear) (?:in )?(?:strictly "
            rf")?{_FALLING}(?: order)?|(?:strictly )?decrease){_ALONG}"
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
            r" / <symbol> (?:is not (?:in the code|used)|does not appear(?: in the code)?)",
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
            rf"(?:{_DIGITS} is all|all (?:of )?(?:the )?(?:\d+ )?digits is|(?:each|every) digit is) <test>",
            lambda pegs, test: _each(pegs, test, ", "),
        ),
        Production(
            "no digit is <test>",
            f"none of {_DIGITS} is <test>",
            lambda pegs, test: _each(pegs, f"#\\ ({test})", ", "),
        ),
        Production(
            "<share> of the digits are <test>",
            "<share> (?:of the )?digits? is <test>",
            lambda pegs, share, test: _counted(pegs, test, share),
        ),
        Production(
            "the code has <share> of the digit <symbol>",
            f"{_HAS} <share> <symbol>",
            lambda pegs, share, color: _counted(pegs, f"@ #= {color}", share),
        ),
    ],
}
