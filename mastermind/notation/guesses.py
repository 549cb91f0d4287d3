"""Finding the guess at the end of some text, among the words and numbers that introduce it."""

import re
from typing import NamedTuple

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.notation.codes import Written, spell_out, split_code
from mastermind.notation.fields import field_of
from mastermind.notation.scores import WrittenScore


class TurnText(NamedTuple):
    guess: Written
    reading: WrittenScore | None
    number: int | None = None
    game: str | None = None


COLOR_WORDS = frozenset({
    "red", "green", "blue", "yellow", "orange", "purple", "black", "white", "brown", "pink", "grey", "gray",
    "cyan", "magenta", "violet",
})  # fmt: skip
_FILLER = frozenset({
    "and", "answer", "are", "as", "attempt", "clue", "code", "color", "colour", "feedback", "for", "gave",
    "gets", "gives", "got", "guess", "guessed", "guesses", "has", "hint", "is", "move", "my", "played",
    "plays", "reply", "response", "result", "round", "score", "scored", "scores", "submitted", "the",
    "total", "tried", "tries", "try", "turn", "was", "with", "yields", "you", "your",
})  # fmt: skip
TOKEN = re.compile(r"""\[[^][]*]|[({](?:[^(){},]+,){2}[^(){}]*[)}]|[^\s,;:=|<>/"'()\[\].-]+""")
SCORE_WORDS = re.compile(r"\b(black|white|bulls?|cows?|exact|near|correct|\w*placed|green|yellow)\b", re.I)


def kind_of(token: str) -> str:
    if token[0] in "[({":
        return "list"
    if token.isdigit():
        return "number" if len(token) < 3 else "joined"
    if len(spell_out((token,))) == 1:
        return "letter"
    if token.lower() in COLOR_WORDS:
        return "color"
    if token.isalpha():
        return "other" if SCORE_WORDS.fullmatch(token) else "word"
    return "joined" if token.isalnum() or not token.isascii() else "other"


def code_at_end(text: str, known: Settings, alone: bool) -> TurnText | None:
    """The code that `text` ends with. With no full score to back it (`alone`), prose must not pass as one."""
    tokens = list(TOKEN.finditer(text))
    while tokens and is_filler(tokens[-1][0]):
        tokens.pop()
    if not tokens:
        return None
    run = _last_run(tokens, text)
    words, before = [token[0] for token in run], [token[0] for token in tokens[: -len(run)]]
    kinds = set(map(kind_of, words))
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
    prose = kinds == {"word"} and guess[0].istitle() and not known.colors  # "Page 1/2"
    single = len(guess) == 1 and (kinds == {"color"} or prose)
    if (single or len(spell_out(guess)) < 2) and known.pegs != 1 and kinds != {"list"}:
        return None
    return _with_labels(guess, before)


def is_filler(token: str) -> bool:
    return len(token) > 1 and (token.lower() in _FILLER or (token.isalpha() and field_of(token) == "score"))


def _last_run(tokens: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    """The last tokens, as far back as they are pegs of one kind with one separator between them."""

    def family(token: re.Match[str]) -> str:
        kind = kind_of(token[0])
        return {"color": "word", "letter": "number"}.get(kind, kind)

    run, separators = [tokens[-1]], set()
    while len(run) < len(tokens) and family(run[0]) in ("number", "word"):
        token = tokens[-len(run) - 1]
        between = text[token.end() : run[0].start()]
        separators.add(between.strip(" \"'") or ("wide" if len(between) > 1 and len(run) > 2 else ""))
        # A wide gap parts a turn's number from its pegs; anywhere else it only aligns them.
        aligned = separators == {"", "wide"} and (len(run) + 1 < len(tokens) or family(token) == "word")
        apart = separators & {":", "="} or (len(separators) > 1 and not aligned)
        if apart or family(token) != family(run[0]) or is_filler(token[0]):
            break
        run.insert(0, token)
    kinds = [kind_of(token[0]) for token in run]
    if kinds[0] == "number" and set(kinds[1:]) == {"letter"}:
        return run[1:]
    if len(run) == 2 and re.fullmatch(r"[A-Z][a-z]+ [A-Z]{3,}", f"{run[0][0]} {run[1][0]}"):
        return run[1:]  # a player's name, then letters
    return run


def _is_plainly_code(words: list[str], before: list[str], known: Settings) -> bool:
    announced = any(word.lower().startswith("guess") for word in before[-2:]) and words[0].isdigit()
    if not announced and any(not is_filler(word) and not word.isdigit() for word in before):
        return False
    names = {color.lower() for color in known.colors or ()}
    if all(kind_of(word) != "word" or word.lower() in names for word in words):
        return True
    [word, *more] = words
    return not more and len(word) <= limits.PEGS and word.isalpha() and (word.isupper() or word.islower())


def _with_labels(guess: Written, before: list[str]) -> TurnText | None:
    """Reads what stands before a code: any words, then a game's label and a turn's number."""
    labels = [word for word in before if any(map(str.isdigit, word))]
    number = (
        int(labels.pop()) if labels and kind_of(labels[-1]) == "number" and labels[-1].isascii() else None
    )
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
