"""The rules for whole sentences. The first that matches is taken."""

from itertools import combinations, pairwise

from mastermind.notation.grammar import goals
from mastermind.notation.grammar.parts import BIGGEST, DIGITS, LESS, MORE, PRODUCT, SMALLEST, SQUARE
from mastermind.notation.grammar.production import Production

_HAS = r"(?:the code has|there is)"
_LACKS = "(?:the code (?:does not (?:have|contain|include|use)|has not)|there is not)"
_EACH_DIGIT = "(?:(?:each|every) digit|each of the digits)"
_APPEARS = r"(?:appears?|occurs?|is used)"
_RISING, _FALLING = "(?:ascending|increasing|rising)", "(?:descending|decreasing|falling)"
_ADD_UP = "(?:adds? up to|adds? to|sums?(?: up)? to|totals?|(?:have|has) a (?:sum|total) of)"
_ALONG = r"(?: from left to right)?"
_OTHERS = "(?:(?:every|each|any) other digit|(?:all )?(?:of )?the other(?:s| digits))"
_STARTS, _ENDS = "(?:start|begin)", "ends? (?:with|in)"
_NEXT = "(?:right|just|immediately|directly)"
_DIFFERENT = "(?:different|distinct|unique)"
_MUTUALLY = "(?: from (?:each other|1 another))?"
_REPEATED = "(?:repeats|duplicates|repetitions?(?: of digits)?|(?:repeated|repeating|duplicate) digits?)"
_WAYS_TO_SAY_NO_REPEATS = (
    rf"(?:no digits?|none of {DIGITS}) (?:(?:is|(?:can|may) be) repeated|repeats?)",
    rf"(?:no digits?|none of {DIGITS}) (?:{_APPEARS}|(?:can|may) be used) (?:twice|more than once)",
    rf"(?:no 2 (?:of the )?digits|none of {DIGITS}) is (?:the same|equal|alike)",
    rf"{DIGITS} (?:is (?:all |pairwise )?{_DIFFERENT}|(?:all )?differ){_MUTUALLY}",
    rf"{DIGITS} (?:(?:is|do) not repeat(?:ed)?|(?:can|may|must) not (?:repeat|be repeated)|never repeat)",
    rf"(?:each|every) digit is {_DIFFERENT}(?: from the others)?",
    rf"(?:each|every) digit (?:(?:{_APPEARS}|can be used) (?:only |at most )?|can only be used )once",
    rf"(?:{_HAS} no|no|without) {_REPEATED}(?: in the code|(?: is)? allowed)?",
    rf"{_REPEATED} is not allowed",
    rf"the code does not (?:repeat some digit|(?:have|contain) (?:any )?{_REPEATED})",
    rf"the code has (?:all )?{_DIFFERENT} digits",
    "all different",
)

NO_REPEATS = Production(  # a log may mean it as a statement of its board
    "no digit is repeated",
    "|".join(_WAYS_TO_SAY_NO_REPEATS),
    lambda pegs: f"all_different({goals.as_list(pegs)})",
)

SENTENCES = [
    Production(
        "the code starts with <digits>",
        "the code begins with <digits>",
        lambda pegs, n: goals.starts_or_ends_with(pegs, n, is_at_the_end=False),
    ),
    Production(
        "the code ends with <digits>",
        "the code ends in <digits>",
        lambda pegs, n: goals.starts_or_ends_with(pegs, n, is_at_the_end=True),
    ),
    NO_REPEATS,
    Production(
        "the code is made of <n> different digits",
        f"the code (?:is made (?:up )?of|has) <n> {_DIFFERENT} digits",
        goals.made_of_different,
    ),
    Production(
        "exactly one digit appears twice",
        rf"(?:exactly |only |just )?1 (?:digit|of the digits) {_APPEARS} "
        r"(?:exactly )?twice",
        goals.just_one_color_twice,
    ),
    Production(
        "exactly one digit is repeated", "(?:only|just) 1 digit is repeated", goals.just_one_color_repeated
    ),
    Production(
        "exactly two digits are the same",
        "(?:exactly |only |just )?2 (?:of (?:the |its )?)?digits is (?:the same|equal)",
        goals.just_one_pair_alike,
    ),
    Production(
        "some digit is repeated",
        rf"(?:some|at least 1) digit (?:is repeated|repeats)|{_HAS} a repeated digit",
        lambda pegs: goals.either(f"{a} #= {b}" for a, b in combinations(pegs, 2)),
    ),
    Production(
        "<group> add up to <value>",
        f"<group> {_ADD_UP} <value>",
        lambda pegs, group, value: f"{group.replace('@', '+')} #= {value}",
    ),
    Production(
        "<group> add up to <numerals>",
        f"<group> {_ADD_UP} <numerals>",
        lambda pegs, group, numbers: goals.is_one_of(numbers.split("@")).replace(
            "@", group.replace("@", "+")
        ),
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
        f"(?:the )?product of <group> (?:is|=) {SQUARE} / <group> multiply to {SQUARE}",
        lambda pegs, group: goals.multiply_to_a_square(pegs, group.split("@")),
    ),
    Production(
        "the product of the digits is a square",
        f"{PRODUCT} (?:is|=) {SQUARE}",
        lambda pegs: goals.multiply_to_a_square(pegs, pegs),
    ),
    Production(
        "the product of <group> is <test>",
        "<group> multiply to <test>",
        lambda pegs, group, test: test.replace("@", group.replace("@", "*")),
    ),
    Production(
        "<spot> is bigger than every other digit",
        f"<spot> is {MORE} than {_OTHERS}",
        lambda pegs, peg: goals.against_the_others(pegs, peg, "#>"),
    ),
    Production(
        "<spot> is smaller than every other digit",
        f"<spot> is {LESS} than {_OTHERS}",
        lambda pegs, peg: goals.against_the_others(pegs, peg, "#<"),
    ),
    Production(
        "<spot> is at least as big as every other digit",
        f"<spot> is {BIGGEST}",
        lambda pegs, peg: goals.against_the_others(pegs, peg, "#>="),
    ),
    Production(
        "<spot> is at least as small as every other digit",
        f"<spot> is {SMALLEST}",
        lambda pegs, peg: goals.against_the_others(pegs, peg, "#=<"),
    ),
    Production(
        "no digit is bigger than <spot>",
        f"(?:no digit|none of {DIGITS}) is {MORE} than <spot>",
        lambda pegs, peg: goals.against_the_others(pegs, goals.unless_the_last(pegs, peg), "#>="),
    ),
    Production(
        "no digit is smaller than <spot>",
        f"(?:no digit|none of {DIGITS}) is {LESS} than <spot>",
        lambda pegs, peg: goals.against_the_others(pegs, goals.unless_the_last(pegs, peg), "#=<"),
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
        "the code starts with <symbols>",
        "the code (?:starts|begins) with (?:an? )?<symbols>",
        lambda pegs, colors: goals.some_peg_is(pegs[:1], colors),
    ),
    Production(
        "the code ends with <symbols>",
        f"the code {_ENDS} (?:an? )?<symbols>",
        lambda pegs, colors: goals.some_peg_is(pegs[-1:], colors),
    ),
    Production(
        "the code does not start with <symbols>",
        f"the code (?:does|can|must) not {_STARTS} with (?:an? )?<symbols>",
        lambda pegs, colors: goals.no_peg_is(pegs[:1], colors),
    ),
    Production(
        "the code does not end with <symbols>",
        f"the code (?:does|can|must) not {_ENDS} (?:an? )?<symbols>",
        lambda pegs, colors: goals.no_peg_is(pegs[-1:], colors),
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
        "<symbol> comes just before <symbol>",
        f"(?:an? |the )?<symbol> (?:comes|is) {_NEXT} before (?:an? |the )?<symbol>",
        lambda pegs, a, b: goals.some_pair_is(pairwise(pegs), a, b),
    ),
    Production(
        "<symbol> comes just after <symbol>",
        f"(?:an? |the )?<symbol> (?:comes|is) {_NEXT} after (?:an? |the )?<symbol>",
        lambda pegs, a, b: goals.some_pair_is(pairwise(pegs), b, a),
    ),
    Production(
        "<symbol> comes somewhere before <symbol>",
        "(?:an? |the )?<symbol> (?:comes|is) (?:somewhere )?before (?:an? |the )?<symbol>",
        lambda pegs, a, b: goals.some_pair_is(combinations(pegs, 2), a, b),
    ),
    Production(
        "<symbol> comes somewhere after <symbol>",
        "(?:an? |the )?<symbol> (?:comes|is) (?:somewhere )?after (?:an? |the )?<symbol>",
        lambda pegs, a, b: goals.some_pair_is(combinations(pegs, 2), b, a),
    ),
    Production(
        "the code is a square",
        f"the code is {SQUARE}",
        lambda pegs: goals.is_large_square(goals.code_as_number(pegs), 10 ** len(pegs) - 1),
    ),
    Production("the code is prime", "the code is a prime(?: digit)?", goals.code_is_prime),
    Production(
        "the code is not prime",
        "the code is not a prime(?: digit)?",
        lambda pegs: goals.code_is_prime(pegs, is_prime=False),
    ),
    Production(
        "the digits are in strictly ascending order",
        rf"(?:{DIGITS}|the code) (?:(?:is|go|appear) (?:in )?(?:strictly "
        rf")?{_RISING}(?: order)?|(?:strictly )?increase|go up|get (?:bigger|larger)){_ALONG}"
        r"|(?:each|every) digit is (?:greater|larger|bigger|higher) than the "
        r"(?:1 before(?: it)?|previous(?: 1| digit)?)",
        lambda pegs: f"chain({goals.as_list(pegs)},#<)",
    ),
    Production(
        "the digits are in strictly descending order",
        rf"(?:{DIGITS}|the code) (?:(?:is|go|appear) (?:in )?(?:strictly "
        rf")?{_FALLING}(?: order)?|(?:strictly )?decrease|go down|get smaller){_ALONG}"
        r"|(?:each|every) digit is (?:less|smaller|lower) than the (?:1 "
        r"before(?: it)?|previous(?: 1| digit)?)",
        lambda pegs: f"chain({goals.as_list(pegs)},#>)",
    ),
    Production(
        "the digits never decrease",
        rf"{DIGITS} is in non-?decreasing order",
        lambda pegs: f"chain({goals.as_list(pegs)},#=<)",
    ),
    Production(
        "the digits never increase",
        rf"{DIGITS} is in non-?increasing order",
        lambda pegs: f"chain({goals.as_list(pegs)},#>=)",
    ),
    Production(
        "the code is a palindrome",
        r"the code reads the same (?:backwards?|both ways|(?:forwards? "
        r"and backwards?|backwards? and forwards?))",
        lambda pegs: f"{goals.as_list(pegs)} = {goals.as_list(pegs[::-1])}",
    ),
    Production(
        "there is no <symbols>",
        rf"(?:{_HAS} no|{_LACKS}(?: an?| any)?) <symbols>(?: in the code)?",
        goals.no_peg_is,
    ),
    Production(
        "there is no <symbol>",  # these wordings would have two meanings with an "or"
        r"<symbol> (?:is not (?:in the code|used)|does not appear(?: in the code)?)"
        rf" / (?:{DIGITS} is(?: all)?|{_EACH_DIGIT} is) different from <symbol>",
        goals.no_peg_is,
    ),
    Production(
        "the code contains <symbols>",
        rf"{_HAS} (?:either )?(?:an? |at least 1 )?<symbols>(?: in the code)?"
        r" / <symbols> (?:is|appears) in the code / 1 of the digits is (?:an? )?<symbols>",
        goals.some_peg_is,
    ),
    Production(
        "the code has <symbol> in the <place> place",
        rf"{_HAS} an? <symbol> in (?:the|its) <place> (?:place|position|column)",
        lambda pegs, color, peg: f"{peg} #= {color}",
    ),
    Production(
        "<value> is a factor of the code",
        "",
        lambda pegs, value: goals.divides(value, goals.code_as_number(pegs)),
    ),
    Production("<n> is a factor of <amount>", "", lambda pegs, n, amount: goals.divides(n, amount)),
    Production(
        "<n> is not a factor of <amount>", "", lambda pegs, n, amount: goals.negated(goals.divides(n, amount))
    ),
    Production(
        "<n> is not a factor of the code",
        "",
        lambda pegs, n: goals.negated(goals.divides(n, goals.code_as_number(pegs))),
    ),
    Production("half of <amount> is <value>", "", lambda pegs, amount, value: f"{amount} #= 2*({value})"),
    Production("the code is <bound>", "", lambda pegs, test: test.replace("@", goals.code_as_number(pegs))),
    Production(
        "all the digits are <test>",
        rf"(?:{DIGITS} is all|all (?:of )?(?:the )?digits is|{_EACH_DIGIT} is) <test>",
        goals.every_peg_is,
    ),
    Production(
        "no digit is <test>",
        f"none of {DIGITS} is <test>",
        goals.every_peg_fails,
    ),
    Production(
        "there are no <bound> digits",
        f"{_HAS} no <bound> digits?",
        goals.every_peg_fails,
    ),
    Production(
        "<share> of the digits are <test>",
        "<share> (?:of the |the )?digits? is <test>",
        lambda pegs, share, test: goals.how_many(goals.of_each_peg(pegs, test), share),
    ),
    Production(
        "the code has <share> of the digit <symbol>",
        f"{_HAS} <share> <symbol>",
        lambda pegs, share, color: goals.how_many([f"{peg} #= {color}" for peg in pegs], share),
    ),
]
