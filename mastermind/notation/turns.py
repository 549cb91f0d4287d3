"""A turn in a line of free text: perhaps a number, then a code, then a score, then perhaps a remark.

No layout has a pattern of its own: a line is cut where the left reads as a code and the right as a score.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from mastermind import limits
from mastermind.game import Settings
from mastermind.notation.codes import spell_out
from mastermind.notation.guesses import SCORE_WORDS, TOKEN, TurnText, code_at_end, is_filler, kind_of
from mastermind.notation.scores import WrittenScore, read_score

_NUMBERED = re.compile(
    r"(?:(?:turn|move|round|row|step|clue|hint|attempt|t)\s*[#=]?\s*(\d{1,4})\b(?:/\d+)?\s*[:.),-]?"
    r"|(?:guess|try)\s*#?(\d{1,4})(?:/\d+)?\s*[:.)=]"
    r"|#(\d{1,4})\b[:.)]?|[(\[]?(\d{1,4})(?:[.:](?=\s|\[)|[)\]]))\s*",
    re.IGNORECASE,
)
_SCORE_LABEL = re.compile(
    r"(?:score|feedback|result|response|reply|hint)(?:\s*\d{1,4}\s*:|\s*[:=]|\s)|->|=>", re.IGNORECASE
)
_CLEAR_CUT = re.compile(r"\s*(?:[|;\t]|[-=]*>|=|:\s)\s*|\s+-\s+|\s{2,}|(?<=[])])\s*(?=\S)|\s*(?=[(\[])")
_ANY_CUT = re.compile(r"[\s,:/]+|(?<=\w)-|(?<=\w)(?=[^\x00-\x7f\w])")
_REMARK = re.compile(r"\s(?:[#%(\[]|//|<-|--?\s)|(?<=[).!])\s|\s*[|,;]|\s(?=\w+=)|\s{2,}")
_WIN = re.compile(r"(correct|win|won|you win|solved)[.!]*", re.IGNORECASE)
_MOST_CUTS = 40  # from the end of the line: no score is longer


def read_turn(text: str, known: Settings) -> TurnText | None:
    """A guess with its score. What is `known` of the board settles lines that can be cut in two ways."""
    if len(text) > limits.TURN_TEXT:
        return None
    for number, rest in _numberings(text):
        if turn := _read_unnumbered(rest, known):
            return turn if number is None else turn._replace(number=number)
    return None


@lru_cache(maxsize=50_000)
def _read_unnumbered(text: str, known: Settings) -> TurnText | None:
    for body in _without_remarks(text):
        turns = [turn for turn in _cuts(body, known) if body == text or _ends_clearly(turn, body, text)]
        if turns:
            return max(turns, key=lambda turn: _suits(turn, known))
    return None


def read_guess(text: str, known: Settings) -> TurnText | None:
    """A guess alone on its line."""
    for number, rest in _numberings(text):
        if found := code_at_end(rest.partition(" %")[0], known, alone=True):
            return found._replace(number=number)
    return None


def read_reply(text: str) -> WrittenScore | None:
    """A score alone on its line, perhaps after a label."""
    if label := _SCORE_LABEL.match(text):
        text = text[label.end() :]
    bracketed = re.match(r"\s*(\([^()]*\))\.?\s+\D", text)
    reading = read_score(text) or (read_score(bracketed[1]) if bracketed else None)
    return None if reading and reading.form == "lone" and (reading.exact or 0) > limits.PEGS else reading


def resembles_turn(text: str) -> bool:
    """Whether a line that could not be read was probably meant as a turn, and so must not be passed over."""
    text = text[: limits.TURN_TEXT]
    numbered = _NUMBERED.match(text)
    rest = text[numbered.end() :] if numbered else text
    tokens = [token for token in TOKEN.findall(rest) if not is_filler(token)]
    if re.search(r"\[\w+(?:[, ] ?\w*){2}|\(\s*\w*\d\w*\s*,\s*\w{0,3}\s*\)|\d[AB]\d[BW]\b", rest):
        return True
    if re.search(r"(?i:\bguess(?:ed)?)\s*[:=]?\s*(?:\d{3}|[A-Z]{3})", rest):
        return True
    if numbered and numbered[1] and re.search(r"\d\W+\d", rest):
        return True
    if re.search(r"(?<![\w.-])(?!19|20)\d{3,6}(?: [a-z]+)*\W+\d\W{1,2}\d(?!\w)", rest):
        return True
    if not tokens:
        return False
    first = tokens[0]
    if sum(map(str.isdigit, first)) >= max(2, len(first) - 1) and len(first) > 2:
        # A year and some words is a title.
        return not re.fullmatch(r"(19|20)\d\d( [^\W\d]{3,})+", rest) or bool(SCORE_WORDS.search(rest))
    if len(tokens) > 2 and all(kind_of(token) in ("number", "letter", "color") for token in tokens[:3]):
        return True
    if kind_of(first) == "joined" and not first.isascii():
        return len(spell_out((first,))) > 2 and len(tokens) > 1 and not first.isalpha()
    short_tail = 0 < len(tokens) - 1 <= 4 and (numbered or any(token.isdigit() for token in tokens[1:3]))
    return bool(first.isupper() and 2 < len(first) < 9 and short_tail and len(tokens[1]) <= 5)


def _numberings(text: str) -> Iterator[tuple[int | None, str]]:
    found = _NUMBERED.match(text)
    ways: list[tuple[int | None, str]] = [(None, text)]
    if found:  # "147:" is more likely a code than a turn's number
        number = found[found.lastindex or 0]
        ways.insert(1 if len(number) > 2 else 0, (int(number), text[found.end() :]))
    return iter(ways)


def _without_remarks(text: str) -> list[str]:
    starts = [found.start() for found in _REMARK.finditer(text)]
    return [text, *(text[:start] for start in starts[::-1][:8])]


def _ends_clearly(turn: TurnText, body: str, text: str) -> bool:
    """A remark may only be dropped if it cannot be a garbled part of the score."""
    remark = text[len(body) :]
    if body.rstrip(".").endswith(")") or re.match(r"\s(#|%|//)", remark):
        return True
    whole = turn.reading is not None and turn.reading.form == "pair"
    return whole and bool(re.search("[a-zA-Z]{3}", remark)) and not SCORE_WORDS.search(remark)


def _cuts(text: str, known: Settings) -> Iterator[TurnText]:
    """Readings of a line, the likeliest first: cut at a clear separator, and with the longest score."""
    for pattern in (_CLEAR_CUT, _ANY_CUT):
        for cut in list(pattern.finditer(text, 1))[-_MOST_CUTS:]:
            won = _WIN.fullmatch(text, cut.end())
            reading = WrittenScore(0, None, "placed") if won else read_reply(text[cut.end() :])
            turn = reading and code_at_end(
                text[: cut.start()], known, alone=bool(won) or reading.form == "lone"
            )
            if not reading or not turn:
                continue
            if won:
                reading = WrittenScore(len(spell_out(turn.guess, known.colors)), None, "placed")
            # "1 1 2 2" is a guess, not fewer pegs and a score, unless the board is known to say so.
            if pattern is _ANY_CUT and len(turn.guess) > 1 and re.fullmatch(r"[\d ,]*", text):
                lone = reading.form == "lone"
                if known.scoring != "exact-only" if lone else len(turn.guess) == 2 != known.pegs:
                    continue
            yield turn._replace(reading=reading)
            if known.pegs is None and known.scoring is None:
                return


def _suits(turn: TurnText, known: Settings) -> tuple[bool, bool]:
    lone = turn.reading is not None and turn.reading.form == "lone"
    pegs = len(spell_out(turn.guess, known.colors))
    # Unless told so, never mend a length by taking one number of a score for a peg.
    return lone == (known.scoring == "exact-only"), pegs == known.pegs
