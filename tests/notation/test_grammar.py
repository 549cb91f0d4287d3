"""Every rule of the grammar, in every wording, against a meaning that is written apart from it."""

import math
import re
from collections import Counter
from itertools import pairwise

import pytest
import twin
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind import Board, InputError
from mastermind.model.constraints import holds
from mastermind.notation.conditions import read_conditions
from mastermind.notation.grammar import GRAMMAR
from mastermind.prolog.game.givens import compile_given

BOARDS = [Board(3, "0-5"), Board(4, "0-3"), Board(5, "1-3")]
PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth"


def times(code):
    return sorted(Counter(code).values(), reverse=True)


def is_square(number):
    return round(number**0.5) ** 2 == number


def is_prime(number):
    return sum(is_factor(each, number) for each in range(number + 1)) == 2


def is_factor(factor, number):
    return factor > 0 and number % factor == 0


def spelt(code):
    return "".join(map(str, code))


def same(code, meaning):
    return meaning


# Each gets the code as integers, and the meanings of its parts. A test is a function of what is tested.
MEANINGS = {
    "place": {
        **{word: lambda code, at=at: code[at] for at, word in enumerate(PLACES.split())},
        "last": lambda code: code[-1],
        "tens": lambda code: code[-2],
        "hundreds": lambda code: code[-3],
        "thousands": lambda code: code[-4],
        "middle": lambda code: code[len(code) // 2],
    },
    "spot": {"the <place> digit": same},
    "pair": {
        "the <place> and <place> digits": lambda code, a, b: (a, b),
        "the first two digits": lambda code: code[:2],
        "the last two digits": lambda code: code[-2:],
    },
    "group": {"the digits": lambda code: code, "<pair>": same},
    "amount": {
        "<spot>": same,
        "the sum of <group>": lambda code, group: sum(group),
        "the sum of the digits": sum,
        "the product of <group>": lambda code, group: math.prod(group),
        "the product of the digits": math.prod,
        "the biggest digit": max,
        "the smallest digit": min,
        "the difference between <pair>": lambda code, pair: max(pair) - min(pair),
    },
    "value": {
        "<n>": same,
        "<amount>": same,
        "twice <amount>": lambda code, amount: amount + amount,
        "<n> times <amount>": lambda code, n, amount: n * amount,
    },
    "offset": {  # by how much the gap is wider than is said
        "<n> more than <amount>": lambda code, n, amount: lambda x: x - amount - n,
        "<n> less than <amount>": lambda code, n, amount: lambda x: amount - x - n,
    },
    "bound": {
        "odd": lambda code: lambda x: x % 2 == 1,
        "even": lambda code: lambda x: x % 2 == 0,
        "greater than <value>": lambda code, value: value.__lt__,
        "less than <value>": lambda code, value: value.__gt__,
        "at least <value>": lambda code, value: value.__le__,
        "at most <value>": lambda code, value: value.__ge__,
        "strictly between <n> and <n>": lambda code, a, b: lambda x: a < x < b or b < x < a,
        "from <n> to <n>": lambda code, a, b: lambda x: a <= x <= b or b <= x <= a,
        "divisible by <n>": lambda code, n: lambda x: x % n == 0,
        "divisible by <numerals>": lambda code, numbers: lambda x: any(x % n == 0 for n in numbers),
        "a multiple of <amount>": lambda code, amount: lambda x: is_factor(amount, x),
        "a factor of <value>": lambda code, value: lambda x: is_factor(x, value),
        "not <bound>": lambda code, test: lambda x: not test(x),
    },
    "test": {
        "<value>": lambda code, value: value.__eq__,
        "not <value>": lambda code, value: value.__ne__,
        "<offset>": lambda code, excess: lambda x: excess(x) == 0,
        "not <offset>": lambda code, excess: lambda x: excess(x) != 0,
        "at least <offset>": lambda code, excess: lambda x: excess(x) >= 0,
        "more than <offset>": lambda code, excess: lambda x: excess(x) > 0,
        "<bound>": same,
        "prime": lambda code: is_prime,
        "not prime": lambda code: lambda x: not is_prime(x),
        "a square": lambda code: is_square,
        "half of <value>": lambda code, value: lambda x: x == value / 2,
        "not half of <value>": lambda code, value: lambda x: x != value / 2,
        "<numerals>": lambda code, numbers: numbers.__contains__,
        "not <numerals>": lambda code, numbers: lambda x: x not in numbers,
        "<choice>": lambda code, digits: digits.__contains__,
        "not <choice>": lambda code, digits: lambda x: x not in digits,
    },
    "numerals": {
        "<n> or <n>": lambda code, a, b: {a, b},
        "<n>, <numerals>": lambda code, n, others: {n, *others},
    },
    "choice": {
        "<symbol> or <symbol>": lambda code, a, b: {a, b},
        "<symbol>, <choice>": lambda code, digit, others: {digit, *others},
    },
    "symbols": {"<symbol>": lambda code, digit: {digit}, "<choice>": same},
    "symbol": {"<n>": same},
    "share": {
        "exactly <n>": lambda code, n: n.__eq__,
        "at least <n>": lambda code, n: n.__le__,
        "at most <n>": lambda code, n: n.__ge__,
        "exactly half": lambda code: lambda x: x == len(code) / 2,
    },
    "sentence": {
        "no digit is repeated": lambda code: times(code)[0] == 1,
        "the code is made of <n> different digits": lambda code, n: len(set(code)) == n,
        "exactly one digit appears twice": lambda code: times(code).count(2) == 1,
        "exactly one digit is repeated": lambda code: sum(n > 1 for n in times(code)) == 1,
        "exactly two digits are the same": lambda code: len(set(code)) == len(code) - 1,
        "some digit is repeated": lambda code: times(code)[0] > 1,
        "<group> add up to <value>": lambda code, group, value: sum(group) == value,
        "<group> add up to <numerals>": lambda code, group, numbers: sum(group) in numbers,
        "<group> add up to <offset>": lambda code, group, excess: excess(sum(group)) == 0,
        "<spot> plus <spot> is <test>": lambda code, a, b, test: test(a + b),
        "the sum of <group> is <bound>": lambda code, group, test: test(sum(group)),
        "the product of <group> is <test>": lambda code, group, test: test(math.prod(group)),
        "the product of <group> is a square": lambda code, group: is_square(math.prod(group)),
        "the product of the digits is a square": lambda code: is_square(math.prod(code)),
        "<spot> is at least as big as every other digit": lambda code, x: x == max(code),
        "<spot> is at least as small as every other digit": lambda code, x: x == min(code),
        "no digit is bigger than <spot>": lambda code, x: x == max(code),
        "no digit is smaller than <spot>": lambda code, x: x == min(code),
        "<amount> is <test>": lambda code, amount, test: test(amount),
        "<pair> are the same": lambda code, pair: pair[0] == pair[1],
        "<pair> are different": lambda code, pair: pair[0] != pair[1],
        "the code starts with <symbols>": lambda code, digits: code[0] in digits,
        "the code ends with <symbols>": lambda code, digits: code[-1] in digits,
        "the code starts with <digits>": lambda code, digits: spelt(code).startswith(digits),
        "the code ends with <digits>": lambda code, digits: spelt(code).endswith(digits),
        "the code does not start with <symbols>": lambda code, digits: code[0] not in digits,
        "the code does not end with <symbols>": lambda code, digits: code[-1] not in digits,
        "the code starts with a digit that is <bound>": lambda code, test: test(code[0]),
        "the code ends with a digit that is <bound>": lambda code, test: test(code[-1]),
        "<symbol> comes just before <symbol>": lambda code, a, b: f"{a}{b}" in spelt(code),
        "<symbol> comes just after <symbol>": lambda code, a, b: f"{b}{a}" in spelt(code),
        "<symbol> comes somewhere before <symbol>": lambda code, a, b: (
            a in code and b in code[code.index(a) + 1 :]
        ),
        "<symbol> comes somewhere after <symbol>": lambda code, a, b: (
            b in code and a in code[code.index(b) + 1 :]
        ),
        "<spot> is bigger than every other digit": lambda code, x: x == max(code) and code.count(x) == 1,
        "<spot> is smaller than every other digit": lambda code, x: x == min(code) and code.count(x) == 1,
        "the code is a square": lambda code: is_square(int(spelt(code))),
        "the digits are in strictly ascending order": lambda code: all(a < b for a, b in pairwise(code)),
        "the digits are in strictly descending order": lambda code: all(a > b for a, b in pairwise(code)),
        "the digits never decrease": lambda code: list(code) == sorted(code),
        "the digits never increase": lambda code: list(code) == sorted(code, reverse=True),
        "the code is a palindrome": lambda code: code == code[::-1],
        "there is no <symbols>": lambda code, digits: digits.isdisjoint(code),
        "there is no <symbol>": lambda code, digit: digit not in code,
        "the code contains <symbols>": lambda code, digits: not digits.isdisjoint(code),
        "the code has <symbol> in the <place> place": lambda code, digit, x: x == digit,
        "<value> is a factor of the code": lambda code, value: is_factor(value, int(spelt(code))),
        "<n> is a factor of <amount>": lambda code, n, amount: is_factor(n, amount),
        "<n> is not a factor of <amount>": lambda code, n, amount: not is_factor(n, amount),
        "<n> is not a factor of the code": lambda code, n: not is_factor(n, int(spelt(code))),
        "half of <amount> is <value>": lambda code, amount, value: amount / 2 == value,
        "there are no <bound> digits": lambda code, test: not any(map(test, code)),
        "the code is not prime": lambda code: not is_prime(int(spelt(code))),
        "the code is prime": lambda code: is_prime(int(spelt(code))),
        "the code is <bound>": lambda code, test: test(int("".join(map(str, code)))),
        "all the digits are <test>": lambda code, test: all(map(test, code)),
        "no digit is <test>": lambda code, test: not any(map(test, code)),
        "<share> of the digits are <test>": lambda code, share, test: share(sum(map(test, code))),
        "the code has <share> of the digit <symbol>": lambda code, share, digit: share(code.count(digit)),
    },
}
# Names of colours are no numbers, and have tests of their own.
RULES = [(kind, rule) for kind, rules in GRAMMAR.items() for rule in rules if "<name>" not in rule.words]


def slots_of(rule):
    return re.findall(r"<(\w+)>", rule.words)


def steps_to(kind, wanted, seen=()):
    """The rules that lead from a kind down to one rule of another."""
    if kind == wanted[0]:
        return [wanted]
    for rule in (rule for each, rule in RULES if each == kind and kind not in seen):
        if below := next(
            filter(None, (steps_to(slot, wanted, (*seen, kind)) for slot in slots_of(rule))), None
        ):
            return [(kind, rule), *below]
    return None


def phrase(draw, kind, steps, pegs, depth=0):
    """Some words, and their meaning as a function of the code. It takes these steps, and else any."""
    if kind == "n":
        number = draw(st.integers(1, 5))
        return str(number), lambda code: number
    if kind == "digits":
        digits = draw(st.from_regex("[0-3]{2}", fullmatch=True))
        return digits, lambda code: digits
    if steps and steps[0][0] == kind:
        rule, steps = steps[0][1], steps[1:]
    else:
        rules = [rule for each, rule in RULES if each == kind and rule.words not in PLACES.split()[pegs:]]
        rule, steps = draw(st.sampled_from(rules if depth < 4 else rules[:1])), []
    wording = draw(st.sampled_from([re.escape(rule.words), *rule.rewordings]))
    words, parts = "", []
    for at, piece in enumerate(re.split(r"<(\w+)>", wording)):
        if at % 2:
            text, meaning = phrase(draw, piece, steps, pegs, depth + 1)
            words, parts = words + text, [*parts, meaning]
        else:
            words += draw(st.from_regex(piece, fullmatch=True))
    return words, lambda code: MEANINGS[kind][rule.words](code, *(part(code) for part in parts))


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "rule"), RULES, ids=[f"{kind}: {rule.words}" for kind, rule in RULES])
@settings(max_examples=8)
@given(st.data(), st.sampled_from(BOARDS))
def test_any_sentence_means_what_it_says_or_is_refused(kind, rule, data, board):
    assert rule.words in MEANINGS[kind]
    sentence, meaning = phrase(data.draw, "sentence", steps_to("sentence", (kind, rule)), board.pegs)
    try:
        constraint = compile_given(sentence, board).constraint if read_conditions(sentence) else None
    except InputError:
        constraint = None
    for code in twin.codes(board) if constraint is not None else ():
        assert holds(constraint, board, code) == meaning(tuple(map(int, code))), (sentence, code)
