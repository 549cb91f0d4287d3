"""A turn in a line of free text: perhaps a number, then a code, then a score, then perhaps a remark.

No layout has a pattern of its own: a line is cut where the left reads as a code and the right as a score.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.notation.codes import Written, spell_out, split_code
from mastermind.notation.fields import field_of
from mastermind.notation.scores import Reading, read_score


class TurnText(NamedTuple):
    guess: Written
    reading: Reading | None
    number: int | None = None
    game: str | None = None


COLOR_WORDS = frozenset({
    "red", "green", "blue", "yellow", "orange", "purple", "black", "white", "brown", "pink", "grey", "gray",
    "cyan", "magenta", "violet",
})  # fmt: skip
_FILLER = frozenset({
    "and", "answer", "are", "as", "attempt", "clue", "code", "feedback", "for", "gave", "gets", "gives",
    "got", "guess", "guessed", "guesses", "has", "hint", "is", "move", "my", "played", "plays", "reply",
    "response", "result", "round", "score", "scored", "scores", "submitted", "the", "total", "tried",
    "tries", "try", "turn", "was", "with", "yields", "you", "your",
})  # fmt: skip
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\u200b\u200e\u200f\ufeff`]|\*\*(?=\w)|(?<=[\w:])\*\*")
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—−─━═┼┬┴├┤┌┐└┘╋┳┻┣┫┏┓┗┛╭╮╰╯╔╗╚╝╠╣╦╩╬╪╞╡╒╕╘╛╤╧┡┩╇", "-")
    | dict.fromkeys("│┃║", "|")
    | dict.fromkeys("→⇒➡⟶", " -> ")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
    | {"、": ",", "。": "."}
)
_NUMBERED = re.compile(
    r"(?:(?:turn|move|round|row|step|clue|hint|attempt|t)\s*[#=]?\s*(\d{1,4})\b(?:/\d+)?\s*[:.),-]?"
    r"|(?:guess|try)\s*#?(\d{1,4})(?:/\d+)?\s*[:.)=]"
    r"|#(\d{1,4})\b[:.)]?|[(\[]?(\d{1,4})(?:[.:](?=\s|\[)|[)\]]))\s*",
    re.IGNORECASE,
)
_SCORE_LABEL = re.compile(
    r"(?:score|feedback|result|response|reply|hint)(?:\s*\d{1,4}\s*:|\s*[:=]|\s)|->|=>", re.IGNORECASE
)
_TOKEN = re.compile(r"""\[[^][]*]|[({](?:[^(){},]+,){2}[^(){}]*[)}]|[^\s,;:=|<>/"'()\[\].-]+""")
_CLEAR_CUT = re.compile(r"\s*(?:[|;\t]|[-=]*>|=|:\s)\s*|\s+-\s+|\s{2,}|(?<=[])])\s*(?=\S)|\s*(?=[(\[])")
_ANY_CUT = re.compile(r"[\s,:/]+|(?<=\w)-|(?<=\w)(?=[^\x00-\x7f\w])")
_REMARK = re.compile(r"\s(?:[#%(\[]|//|<-|--?\s)|(?<=[).!])\s|\s*[|,;]|\s(?=\w+=)|\s{2,}")
_SCORE_WORDS = re.compile(r"\b(black|white|bulls?|cows?|exact|near|correct|\w*placed|green|yellow)\b", re.I)
_MOST_CUTS = 40  # from the end of the line: no score is longer


def tidy(text: str) -> str:
    """A line without terminal escapes, typographic signs, table edges or a bullet."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)
    text = _ESCAPES.sub("", text).strip()
    text = re.sub(r"^(?:\?-|\|:|[>*•-](?=\s+[\w\[]))", "", text)
    return text.strip(" \t|;")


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
        if found := _code_at_end(rest.partition(" %")[0], known, alone=True):
            return found._replace(number=number)
    return None


def read_reply(text: str) -> Reading | None:
    """A score alone on its line, perhaps after a label."""
    if label := _SCORE_LABEL.match(text):
        text = text[label.end() :]
    bracketed = re.match(r"\s*(\([^()]*\))\.?\s+\D", text)
    reading = read_score(text) or (read_score(bracketed[1]) if bracketed else None)
    return None if reading and reading[2] == "lone" and (reading[0] or 0) > limits.PEGS else reading


def resembles_turn(text: str) -> bool:
    """Whether a line that could not be read was probably meant as a turn, and so must not be passed over."""
    text = text[: limits.TURN_TEXT]
    numbered = _NUMBERED.match(text)
    rest = text[numbered.end() :] if numbered else text
    tokens = [token for token in _TOKEN.findall(rest) if token.lower() not in _FILLER]
    if re.search(r"\[\w+(?:[, ] ?\w*){2}|\(\s*\w*\d\w*\s*,\s*\w{0,3}\s*\)|\d[AB]\d[BW]\b", rest):
        return True
    if re.search(r"(?i:\bguess(?:ed)?)\s*[:=]?\s*(?:\d{3}|[A-Z]{3})", rest):
        return True
    if numbered and numbered[1] and re.search(r"\d\W+\d", rest):
        return True
    if not tokens:
        return False
    first = tokens[0]
    if sum(map(str.isdigit, first)) >= max(2, len(first) - 1) and len(first) > 2:
        # A year and some words is a title.
        return not re.fullmatch(r"(19|20)\d\d( [^\W\d]{3,})+", rest) or bool(_SCORE_WORDS.search(rest))
    if len(tokens) > 2 and all(_kind(token) in ("number", "letter", "color") for token in tokens[:3]):
        return True
    if _kind(first) == "joined" and not first.isascii():
        return len(spell_out((first,))) > 2 and len(tokens) > 1 and not first.isalpha()
    short_tail = 0 < len(tokens) - 1 <= 4 and (numbered or any(token.isdigit() for token in tokens[1:3]))
    return bool(first.isupper() and 2 < len(first) < 9 and short_tail and len(tokens[1]) <= 5)


def _numberings(text: str) -> Iterator[tuple[int | None, str]]:
    found = _NUMBERED.match(text)
    ways: list[tuple[int | None, str]] = [(None, text)]
    if found:  # "147:" is more likely a code than a turn's number
        number = found[found.lastindex or 0]
        ways.insert(len(number) > 2, (int(number), text[found.end() :]))
    return iter(ways)


def _without_remarks(text: str) -> list[str]:
    starts = [found.start() for found in _REMARK.finditer(text)]
    return [text, *(text[:start] for start in starts[::-1][:8])]


def _ends_clearly(turn: TurnText, body: str, text: str) -> bool:
    """A remark may only be dropped if it cannot be a garbled part of the score."""
    remark = text[len(body) :]
    if body.rstrip(".").endswith(")") or re.match(r"\s(#|%|//)", remark):
        return True
    whole = turn.reading is not None and turn.reading[2] == "pair"
    return whole and bool(re.search("[a-zA-Z]{3}", remark)) and not _SCORE_WORDS.search(remark)


def _cuts(text: str, known: Settings) -> Iterator[TurnText]:
    """Readings of a line, the likeliest first: cut at a clear separator, and with the longest score."""
    for pattern in (_CLEAR_CUT, _ANY_CUT):
        for cut in list(pattern.finditer(text))[-_MOST_CUTS:]:
            reading = read_reply(text[cut.end() :]) if cut.start() else None
            turn = reading and _code_at_end(text[: cut.start()], known, alone=reading[2] == "lone")
            if not reading or not turn:
                continue
            # "1 1 2 2" is a guess, not fewer pegs and a score, unless the board is known to say so.
            if pattern is _ANY_CUT and len(turn.guess) > 1 and re.fullmatch(r"[\d ,]*", text):
                lone = reading[2] == "lone"
                if known.scoring != "exact-only" if lone else len(turn.guess) == 2 != known.pegs:
                    continue
            yield turn._replace(reading=reading)
            if known.pegs is None and known.scoring is None:
                return


def _suits(turn: TurnText, known: Settings) -> tuple[bool, bool]:
    lone = turn.reading is not None and turn.reading[2] == "lone"
    pegs = len(spell_out(turn.guess, known.colors))
    # Unless told so, never mend a length by taking one number of a score for a peg.
    return lone == (known.scoring == "exact-only"), pegs == known.pegs


def _kind(token: str) -> str:
    if token[0] in "[({":
        return "list"
    if token.isdigit():
        return "number" if len(token) < 3 else "joined"
    if len(spell_out((token,))) == 1:
        return "letter"
    if token.lower() in COLOR_WORDS:
        return "color"
    if token.isalpha():
        return "other" if _SCORE_WORDS.fullmatch(token) else "word"
    return "joined" if token.isalnum() or not token.isascii() else "other"


def _code_at_end(text: str, known: Settings, alone: bool) -> TurnText | None:
    """The code that `text` ends with. With no full score to back it (`alone`), prose must not pass as one."""
    tokens = list(_TOKEN.finditer(text))
    while tokens and _is_filler(tokens[-1][0]):
        tokens.pop()
    if not tokens:
        return None
    run = _last_run(tokens, text)
    words, before = [token[0] for token in run], [token[0] for token in tokens[: -len(run)]]
    kinds = set(map(_kind, words))
    if known.pegs and len(words) == known.pegs + 1 > 2 and kinds == {"number"} and not before and not alone:
        before, words = words[:1], words[1:]  # a column of turn numbers
    if "other" in kinds or (alone and not _is_plainly_code(words, before, known)):
        return None
    try:
        guess = split_code(words[0]) if kinds == {"list"} else tuple(words)
    except InputError:
        return None
    if len(guess) == 1 and re.fullmatch(r"(?:[A-Z][a-z]{2,}){2,}", guess[0]):
        guess = tuple(re.findall("[A-Z][a-z]+", guess[0]))
    single = kinds == {"color"} and len(guess) == 1
    if (single or len(spell_out(guess)) < 2) and known.pegs != 1 and kinds != {"list"}:
        return None
    return _with_labels(guess, before)


def _is_filler(token: str) -> bool:
    return len(token) > 1 and (token.lower() in _FILLER or (token.isalpha() and field_of(token) == "score"))


def _last_run(tokens: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    """The last tokens, as far back as they are pegs of one kind with one separator between them."""

    def family(token: re.Match[str]) -> str:
        kind = _kind(token[0])
        return {"color": "word", "letter": "number"}.get(kind, kind)

    run, separators = [tokens[-1]], set()
    while len(run) < len(tokens) and family(run[0]) in ("number", "word"):
        token = tokens[-len(run) - 1]
        between = text[token.end() : run[0].start()]
        separators.add(between.strip(" \"'") or ("wide" if len(between) > 1 and len(run) > 2 else ""))
        aligned = separators == {"", "wide"} and len(run) + 1 < len(tokens)  # pegs padded to one width
        if family(token) != family(run[0]) or _is_filler(token[0]) or separators & {":", "="}:
            break
        if (
            len(separators) > 1
            and not aligned
            and not (separators == {"", "wide"} and family(token) == "word")
        ):
            break
        run.insert(0, token)
    if (
        len(run) > 1
        and _kind(run[0][0]) == "number"
        and all(_kind(token[0]) == "letter" for token in run[1:])
    ):
        return run[1:]
    if len(run) == 2 and re.fullmatch(r"[A-Z][a-z]+ [A-Z]{3,}", f"{run[0][0]} {run[1][0]}"):
        return run[1:]  # a player's name, then letters
    return run


def _is_plainly_code(words: list[str], before: list[str], known: Settings) -> bool:
    announced = any(word.lower().startswith("guess") for word in before[-2:]) and words[0].isdigit()
    if not announced and any(not _is_filler(word) and not word.isdigit() for word in before):
        return False
    names = {color.lower() for color in known.colors or ()}
    if all(_kind(word) != "word" or word.lower() in names for word in words):
        return True
    [word, *more] = words
    return not more and len(word) <= limits.PEGS and word.isalpha() and (word.isupper() or word.islower())


def _with_labels(guess: Written, before: list[str]) -> TurnText | None:
    """Reads what stands before a code: any words, then a game's label and a turn's number."""
    labels = [word for word in before if any(map(str.isdigit, word))]
    number = int(labels.pop()) if labels and _kind(labels[-1]) == "number" and labels[-1].isascii() else None
    named = re.search(r"\b(game|match|puzzle)\b", " ".join(before).lower())
    if len(labels) > 1 or (
        labels and labels[0].isdigit() and not (named or before == [*labels, str(number)])
    ):
        return None
    if labels and number is None and not re.fullmatch(r"[A-Za-z_]+\d+", labels[0]):
        return None
    if re.search(rf"\b(player|user|team|model) {number}\b", " ".join(before).lower()):
        number = None
    return TurnText(guess, None, number, labels[0] if labels else None)
