"""Plain words, which the rules of the grammar are matched against.

They are in lower case and the third person. They have numerals for numbers, `digit` for any peg, `the code`
for any name of it, and `is` for `are`.
"""

import re
from itertools import pairwise

from mastermind.notation.words import COLOR, SMALL

_TEENS = (
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_BELOW_20 = ("zero", *SMALL[1:], *_TEENS)
_VALUES = {word: n for n, word in enumerate(_BELOW_20)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}

_UNIT = f"(?:{'|'.join(SMALL[1:10])})"
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -]{_UNIT}\b)?+|{'|'.join(_BELOW_20)})\b"
# In "between two hundred and seven hundred", the seven is no part of the first number.
_BELOW_1000 = rf"(?:(?:a|{_UNIT}) hundred\b(?: (?:and )?{_BELOW_100}(?! hundred| thousand))?|{_BELOW_100})"
_THOUSANDS = rf"(?:a|{_BELOW_100}) thousand\b(?:(?: and {_BELOW_100}| {_BELOW_1000})(?! hundred| thousand))?"
_NUMBER = re.compile(rf"\b(?:{_THOUSANDS}|{_BELOW_1000})")
_PLURAL_DIGIT = re.compile(rf"\b(zero|{_UNIT})e?s\b")  # "sevens"
_JOINT = re.compile(",? (?:and|or|to) ")
_SHARED_SCALE = re.compile(rf"\b(\d+|{_BELOW_100}){_JOINT.pattern}({_BELOW_100}) (?:hundred|thousand)\b")
_HAS_ONES = re.compile(r"\b(?:has|have)\b.*\bones$")
_PLURAL_LETTER = re.compile(r"\b(?!Is\b)([A-Z])s\b")  # "two Bs", but not "ends in ES"

_MY_CODE = r"\bmy(?= (?:secret |whole |\d+-digit )?(?:code|combination|password|pin|secret)\b)"
# In a riddle, "I" is the code. These forms leave out what a player would say: "I have two", "I have a black",
# "I start with 1123" and "My total is 3".
_RIDDLE = {
    r"^i(?: am|'m)\b": "the code is",
    r"^i have(?! \d+$|.*\b(?:black|white))\b": "the code has",
    r"^i do(?=n't| not)": "the code does",
    r"^i (contain|read|(?:start|begin|end)(?! with \d{3}))\b": r"the code \1s",
    r"^i(?= can| must)|\bme$": "the code",
    r"\bmy\b(?=.* (?:digit|number|letter|peg|place|column))": "the",
    r"(?<= )my\b": "the",  # as in "my tens digit is twice my units"
}
# Patterns, and what takes their place, in this order.
REWRITES = {
    _MY_CODE: "the",
    **_RIDDLE,
    r"\bcan(?:'t|not)\b": "can not",
    r"n't\b": " not",
    r"\bneither\b": "not",
    r"\bnor\b": "or",
    (
        r"\bthe (?:secret |whole |\d+-digit )?(?:code|combination|password|pin"
        r"|secret)\b(?: number)?|^it\b|^the number(?! \d)|(?<=factor of )the number$"
    ): "the code",
    r"\b(?:number|peg|colou?r|letter)(s?)\b": r"digit\1",
    r"\ba digit\b(?! \d)": "some digit",  # which is not the colour A
    r"\b(?:must|will|should|ha(?:ve|s) to)( all)? be\b": r"is\1",
    r"\b(?:are|equals?(?<!is equal)(?! to)(?=\s))\b": "is",
    r"\b(the|all|all of|its|code's) \d+ digits": r"\1 digits",
    r"\bcode (?:contains|includes|uses)\b": "code has",
}

# The things that the rules speak of, and the properties that make a sentence without one.
TERMS = (
    "code", "combination", "password", "pin", "secret", "digit", "number", "peg", "colour", "color", "letter",
    "place", "position", "order", "sum", "total", "product", "difference", "multiple", "square",
    "prime", "palindrome", "repeat", "repetition", "duplicate", "double", "odd", "even", "different",
    "distinct", "unique", "ascending", "descending", "increasing", "decreasing",
)  # fmt: skip
_TERM = re.compile(rf"(?i)\b(?:{'|'.join([*TERMS, *_VALUES])}|{COLOR})(?:e?s|e?d|ing)?\b")
_RIDDLES_OPENING = re.compile(r"(?i)\W*(?:i(?: am|['’]m| have| can)|it (?:is|has|can)) ")


def has_a_term(text: str) -> bool:
    """Whether a text names something that a condition is about, such as a digit, a sum, red or sevens.

    So does the "I" or the "It" of a line that starts as a riddle's does.
    """
    return bool(_TERM.search(text) or _RIDDLES_OPENING.match(text))


def is_in_the_first_person(sentence: str) -> bool:
    """Whether a sentence is read as the code's own words. In a game's log, they may be the player's."""
    text = re.sub(_MY_CODE, "the", with_numerals(sentence.lower().replace("’", "'")))
    return any(re.search(pattern, text) for pattern in _RIDDLE)


def plain(text: str) -> str:
    """A sentence in plain words: "I have no sevens" becomes `the code has no 7s`."""
    text = _PLURAL_LETTER.sub(r"\1's", text)
    text = with_numerals(" ".join(text.lower().replace("’", "'").split()))
    for pattern, replacement in REWRITES.items():
        text = re.sub(pattern, replacement, text)
    return text


def with_numerals(text: str) -> str:
    """Turns `one hundred and twenty-four` into `124`, and `sevens` into `7s`.

    Number words with two meanings are left as they are, so that no rule matches them.
    """
    if _has_two_meanings(text):
        return text
    text = _NUMBER.sub(lambda number: str(_value_of(number[0])), text)
    return _PLURAL_DIGIT.sub(lambda plural: f"{_VALUES[plural[1]]}s", text)


def _has_two_meanings(text: str) -> bool:
    """Whether one number may borrow words from its neighbour, or "ones" may be the last place.

    Examples are `two or three hundred`, `twenty-one or two`, and `I have no ones`.
    """
    borrows_its_end = any(_value_of(low) < _value_of(high) for low, high in _SHARED_SCALE.findall(text))
    borrows_its_start = any(
        _JOINT.fullmatch(text, first.end(), second.start())
        and _value_of(first[0]) > max(_value_of(second[0]), 20)
        for first, second in pairwise(_NUMBER.finditer(text))
    )
    return borrows_its_end or borrows_its_start or bool(_HAS_ONES.search(text))


def _value_of(number: str) -> int:
    """The value of a numeral, or of a number in words that is below a hundred thousand."""
    if number.isdecimal():
        return int(number)
    value = 0
    for word in re.findall(r"\w+", number):
        if word == "thousand":
            value = max(value, 1) * 1000
        elif word == "hundred":
            thousands, units = divmod(value, 1000)
            value = 1000 * thousands + 100 * max(units, 1)
        else:
            value += _VALUES.get(word, 0)  # "a" and "and" add nothing
    return value
