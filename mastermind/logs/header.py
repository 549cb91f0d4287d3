"""What the columns of a table, or the keys of an object, hold: from their names alone."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from mastermind.errors import quoted
from mastermind.notation.fields import LABELS, field_of, label_kind

ROW_LABELS = ("id", "name", "title", "seed")  # may label the row rather than its game
# Names that often mean something else, and so give way to any other for their field; the weakest last.
WEAK_NAMES = ("result", "outcome", "score", "reply", "response", "round", "correct", "right", *ROW_LABELS)

_PEG_COLUMN = re.compile(  # "peg 1", "g2" or "secret_3"
    r"(?:(?P<secret>secret|target|s)|guess|g)?[ _.]*"
    r"(?:peg|pos|position|slot|digit|colou?r|stone|[pcd])?[ _#]*\d\d?"
)
_LETTER_PAIRS = ({"a": "exact", "b": "near"}, {"b": "exact", "w": "near"}, {"b": "exact", "c": "near"})
_TWO_WORDS = re.compile(r"([a-z]+) ?(?:[/,&+]| and) ?([a-z]+)\W*$")  # "score (white/black)"
_COPY_NUMBER = re.compile(r"[._ ]\d$")  # of "guess.1", as a second column "guess" gets renamed


class Header:
    """`column_of` gives the column of each field, such as "guess" or "exact". A code may have
    `peg_columns` instead.
    """

    def __init__(self, names: Sequence[str]) -> None:
        self.names = [" ".join(name.lower().split()) for name in names]
        self.peg_columns: dict[str, list[int]] = {"guess": [], "secret": []}
        self.candidates: defaultdict[str, list[int]] = defaultdict(list)  # every column that may hold a field
        self._classify(names)
        self._rank_columns()
        self._settle_ambiguous_names()
        self.column_of = {field: columns[0] for field, columns in self.candidates.items() if columns}

    def _classify(self, written_names: Sequence[str]) -> None:
        """Enters each column as a peg of a code, or as a candidate for a field."""
        present = set(self.names)
        score_letters = next((pair for pair in _LETTER_PAIRS if pair.keys() <= present), {})
        has_lettered_pegs = {"a", "b", "c"} <= present
        for column, name in enumerate(self.names):
            if has_lettered_pegs and re.fullmatch("[a-h]", name):
                self.peg_columns["guess"].append(column)
            elif peg := _PEG_COLUMN.fullmatch(name):
                self.peg_columns["secret" if peg["secret"] else "guess"].append(column)
            elif field := score_letters.get(name) or field_of(written_names[column]):
                self.candidates[field].append(column)
            elif _order_in(name):
                self.candidates["score"].append(column)

    def _rank_columns(self) -> None:
        """Sorts the pegs by their numbers, and the candidates for each field with weak names last."""
        for columns in self.peg_columns.values():
            columns.sort(key=lambda column: _number_in(self.names[column]))
        for columns in self.candidates.values():
            columns.sort(key=lambda column: _weakness(self.names[column]))

    def _settle_ambiguous_names(self) -> None:
        """Decides what the columns hold whose names have different meanings beside different
        other columns.
        """
        candidates = self.candidates
        # By itself, "code" or "attempt" is the guess. Beside a guess, it is the secret or the turn's number.
        for vague, other_meaning in (("code", "secret"), ("attempt", "turn")):
            has_guess = candidates["guess"] or self.peg_columns["guess"]
            meaning = other_meaning if has_guess else "guess"
            candidates[meaning] += candidates.pop(vague, [])
        # In the header `round, turn`, a round is a game. As a weak name, "round" has been sorted last.
        if len(candidates["turn"]) > 1 and self.names[candidates["turn"][-1]] == "round":
            candidates["game"].append(candidates["turn"].pop())
        # In `guess, answer`, the answer is the score, and not the secret.
        if self._name_for("secret") == "answer" and not (candidates["exact"] or candidates["score"]):
            candidates["score"] = candidates.pop("secret")
        # In `guess, position, colour`, the colour is the near matches.
        if self._name_for("colors") in ("color", "colour") and candidates["exact"] and not candidates["near"]:
            candidates["near"] = candidates.pop("colors")
        # In `guess, feedback, correct`, the last says whether the guess won.
        if self._name_for("exact") in ("correct", "right") and candidates["score"] and not candidates["near"]:
            del candidates["exact"]

    def _name_for(self, field: str) -> str:
        """The name of the best candidate for a field, or ""."""
        columns = self.candidates[field]
        return self.names[columns[0]] if columns else ""

    def columns_named(self, *names: str) -> list[int]:
        return [column for column, name in enumerate(self.names) if name in names]

    @property
    def has_guess(self) -> bool:
        """Whether a column holds the guess, or enough columns hold its pegs."""
        pegs = [self.names[column] for column in self.peg_columns["guess"]]
        # Two bare numbers are more likely a score than the names of two pegs' columns.
        fewest = 3 if any(map(str.isdigit, pegs)) else 2
        return "guess" in self.column_of or len(pegs) >= fewest

    @property
    def holds_turns(self) -> bool:
        """Whether the header names a guess and a score. One with several turns in a row counts, to be refused
        later.
        """
        return self.has_guess and (
            self._has_several_turns_per_row or "exact" in self.column_of or "score" in self.column_of
        )

    @property
    def share_of_known_names(self) -> float:
        """The share of the names that were recognised."""
        pegs = sum(map(len, self.peg_columns.values()))
        return (len(self.column_of) + pegs) / len(set(self.names))

    @cached_property
    def is_near_first(self) -> bool:
        """Whether the score's column has a name such as `white/black`."""
        return _order_in(self._name_for("score")) == ("near", "exact")

    @cached_property
    def has_firm_score_column(self) -> bool:
        """Whether a column is named so that it can only be the score, as "feedback" is and
        "result" is not.
        """
        return self._name_for("score") not in ("", *WEAK_NAMES)

    @cached_property
    def _has_several_turns_per_row(self) -> bool:
        """Whether a row holds several turns, as under `guess1, score1, guess2, score2`."""
        without_number = [name[:-1] for name in self.names if name[-1:].isdigit()]  # "score1" gives "score"
        numbered_scores = sum(field_of(name) in ("score", "exact") for name in without_number)
        numbered_guesses = len(self.peg_columns["guess"])  # "guess1" was taken for the first peg of a guess
        return numbered_guesses > 1 and numbered_scores > 1

    @cached_property
    def ambiguity(self) -> str | None:
        """Why the rows under this header cannot be read with certainty, if they cannot."""
        if self._has_several_turns_per_row:
            return "each row holds several turns: give each turn a row, with a column for its game"
        # A spreadsheet renames a second column "guess" to "guess.1".
        original_names = [_COPY_NUMBER.sub("", name) for name in self.names]
        if "guess" in self.column_of:
            name_of_guess = original_names[self.column_of["guess"]]
            if original_names.count(name_of_guess) > 1:
                return "two tables stand side by side: put one below the other"
        for field in ("guess", "exact", "near", "secret"):
            if rivals := self._rivals_for(field):
                return (
                    f"the columns {quoted(rivals[0])} and {quoted(rivals[1])} both mean {field}: rename one"
                )
        return None

    def _rivals_for(self, field: str) -> list[str]:
        """The names of the columns that may equally hold one field; none if it is clear which does."""
        names = [self.names[column] for column in self.candidates[field]]
        # A vague name such as "correct" normally gives way. In `guess, black, correct` it cannot be ignored,
        # since the near matches have no other column.
        is_near_column_missing = field == "exact" and "near" not in self.column_of
        if not is_near_column_missing:
            names = [name for name in names if name not in WEAK_NAMES]
        # In `guess, attempt`, the second column means something else.
        if field == "guess" and any(name in ("code", "attempt", "try", "move") for name in names[1:]):
            return []
        return names if len(names) > 1 else []

    def roles(self) -> list[str]:
        """What each column holds, from left to right: "guess", "exact" and so on, or "" if it is not needed.

        It is for reading a table that is drawn in text, so the columns of a code's pegs count as one. The
        list is empty if that cannot be done safely: the header is ambiguous, it puts near first within one
        cell, or an unknown column may be a part of the score.
        """
        fields = self._fields_by_column()
        lacks_second_number = (
            "exact" in self.column_of and "near" not in self.column_of and "total" not in self.column_of
        )
        has_unknown_column = len(fields) < len(self.names)
        if self.ambiguity or self.is_near_first or (lacks_second_number and has_unknown_column):
            return []
        used = ["guess", "turn", "game", "secret", *LABELS, *self._score_fields()]
        by_column = [
            fields[column] if fields.get(column) in used else "" for column in range(len(self.names))
        ]
        roles: list[str] = []
        for role in by_column:
            is_another_peg = role and roles and roles[-1] == role  # as under `peg 1, peg 2`
            if not is_another_peg:
                roles.append(role)
        return roles

    def _score_fields(self) -> list[str]:
        if "exact" not in self.column_of:
            return ["score"]
        return ["exact", "near" if "near" in self.column_of else "total"]

    def _fields_by_column(self) -> dict[int, str]:
        fields = {column: field for field, column in self.column_of.items()}
        if "player" in self.column_of:
            fields[self.column_of["player"]] = label_kind(self.names[self.column_of["player"]])
        for guess_or_secret, columns in self.peg_columns.items():
            fields |= dict.fromkeys(columns, guess_or_secret)
        return fields


def _number_in(name: str) -> int:
    return int(re.sub(r"\D", "", name) or 0)


def _weakness(name: str) -> int:
    """A key that sorts the names for one field: clear names first, and then vague ones such as "result", the
    vaguest last.
    """
    return WEAK_NAMES.index(name) if name in WEAK_NAMES else -1


def _order_in(name: str) -> tuple[str | None, ...]:
    """The order of a score's numbers, where a name such as `white/black` gives it; else ()."""
    found = _TWO_WORDS.search(name)
    fields = tuple(map(field_of, found.groups())) if found else ()
    return fields if set(fields) == {"exact", "near"} else ()
