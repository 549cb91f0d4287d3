"""The rules for the parts of a sentence: places, amounts, and what may be said of them."""

from mastermind.notation.grammar import goals
from mastermind.notation.grammar.production import Production
from mastermind.notation.words import ORDINALS

DIGITS = r"(?:all )?(?:of )?(?:the |its )?(?:code's )?digits(?: (?:of|in) the code)?"
MORE, LESS = "(?:more|greater|higher|larger|bigger)", "(?:less|smaller|lower|fewer)"
SQUARE = "(?:a )?(?:perfect )?squares?(?: digits?)?"
PRODUCT = "(?:the|their|its) (?:digit )?product"
BIGGEST = "(?:the|its) (?:biggest|largest|greatest|highest)(?: digit)?"
SMALLEST = "(?:the|its) (?:smallest|lowest|least)(?: digit)?"
_MULTIPLE = "(?:a multiple|multiples) of"
_TIMES_TABLE = "(?:[ -]times| ?x)[ -]tables?"

PARTS: dict[str, list[Production]] = {
    "place": [
        *(
            Production(
                word, rf"{index + 1}(?:st|nd|rd|th)", lambda pegs, index=index: goals.peg_at(pegs, index)
            )
            for index, word in enumerate(ORDINALS)
        ),
        Production("last", "final|rightmost|units?|1s", lambda pegs: pegs[-1]),
        *(
            Production(word, f"{10**index}s", lambda pegs, index=index: goals.peg_from_the_right(pegs, index))
            for index, word in enumerate(goals.POWERS[1:], 1)
        ),
        Production("middle", "centre|center|central", goals.middle_peg),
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
            "the first two digits",
            "the first 2(?: digits)?",
            lambda pegs: f"{pegs[0]}@{goals.peg_at(pegs, 1)}",
        ),
        Production(
            "the last two digits",
            "the last 2(?: digits)?",
            lambda pegs: f"{goals.peg_at(pegs[::-1], 1)}@{pegs[-1]}",
        ),
    ],
    "group": [
        Production("the digits", DIGITS, lambda pegs: "@".join(pegs)),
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
        Production("the product of the digits", PRODUCT, "*".join),
        Production(
            "the biggest digit",
            BIGGEST,
            lambda pegs: goals.extreme("max", pegs),
        ),
        Production(
            "the smallest digit",
            SMALLEST,
            lambda pegs: goals.extreme("min", pegs),
        ),
        Production(
            "the difference between <pair>",
            "the difference of <pair>",
            lambda pegs, pair: f"abs({pair.replace('@', '-')})",
        ),
    ],
    "value": [
        Production("<n>", "an? <n>", goals.number),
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
            "<n> more than <amount>", f"<n> {MORE} than <amount>", lambda pegs, n, a: f"@ - ({a}) ~ {n}"
        ),
        Production(
            "<n> less than <amount>", f"<n> {LESS} than <amount>", lambda pegs, n, a: f"{a} - (@) ~ {n}"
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
            "divisible by <n>",
            f"{_MULTIPLE} <n> / in the <n>{_TIMES_TABLE}",
            lambda pegs, n: f"(@) mod {n} #= 0",
        ),
        Production(
            "divisible by <numerals>",
            f"{_MULTIPLE} <numerals> / in the <numerals>{_TIMES_TABLE}",
            lambda pegs, numbers: goals.either(f"(@) mod {n} #= 0" for n in numbers.split("@")),
        ),
        Production(
            "a multiple of <amount>", "divisible by <amount>", lambda pegs, amount: goals.divides(amount, "@")
        ),
        Production(
            "a factor of <value>",
            "(?:a divisor|factors|divisors) of <value>",
            lambda pegs, value: goals.divides("@", value),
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
        Production("not <bound>", "", lambda pegs, test: goals.negated(test)),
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
        Production("prime", "a prime(?: digit)?|prime digits", goals.is_prime),
        Production("a square", SQUARE, goals.is_small_square),
        Production("not prime", "not a prime(?: digit)?", lambda pegs: goals.negated(goals.is_prime(pegs))),
        Production(
            "half of <value>",
            "(?:exactly |1 |a )?half(?: of| as (?:big|large|much) as)? <value>",
            lambda pegs, value: f"2*(@) #= {value}",
        ),
        Production("not half of <value>", "not half <value>", lambda pegs, value: f"2*(@) #\\= {value}"),
        Production("<name>", "an? <name>", lambda pegs, name: f"@ #= {name}"),
        Production("not <name>", "", lambda pegs, name: f"@ #\\= {name}"),
        Production(
            "<numerals>", "either <numerals>", lambda pegs, numbers: goals.is_one_of(numbers.split("@"))
        ),
        Production(
            "not <numerals>", "", lambda pegs, numbers: goals.negated(goals.is_one_of(numbers.split("@")))
        ),
        Production("<choice>", "either <choice>", lambda pegs, choice: goals.some_peg_is(["@"], choice)),
        Production("not <choice>", "", lambda pegs, choice: goals.negated(goals.some_peg_is(["@"], choice))),
    ],
    "numerals": [
        Production("<n> or <n>", "<n>, or <n>", lambda pegs, a, b: f"{goals.number(pegs, a)}@{b}"),
        Production("<n>, <numerals>", "<n> or <numerals>", lambda pegs, n, others: f"{n}@{others}"),
    ],
    "symbol": [
        Production("<n>", "(?:the )?(?:digit )?<n>(?:'?s)?", goals.color),
        Production("<name>", "<name>(?:'?s| digits?)", lambda pegs, name: name),
    ],
    "choice": [
        Production(
            "<symbol> or <symbol>",
            "(?:an? )?<symbol>,? or (?:an? )?<symbol>",
            lambda pegs, a, b: f"{a}@{b}",
        ),
        Production(
            "<symbol>, <choice>",
            "(?:an? )?<symbol>(?:,| or) <choice>",
            lambda pegs, color, others: f"{color}@{others}",
        ),
    ],
    "symbols": [
        Production("<symbol>", "", lambda pegs, color: color),
        Production("<choice>", "", lambda pegs, choice: choice),
    ],
    "share": [
        Production("exactly <n>", "(?:only|just) <n>", lambda pegs, n: f"@ #= {n}"),
        Production("at least <n>", "", lambda pegs, n: f"@ #>= {n}"),
        Production("at most <n>", "", lambda pegs, n: f"@ #=< {n}"),
        Production("exactly half", "half", goals.half_of_the_pegs),
    ],
}
