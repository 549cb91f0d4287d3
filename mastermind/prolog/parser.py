"""Text to terms, for the toplevel, rules files and transcripts alike."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, cast

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.notation.quoting import unquote
from mastermind.prolog.exceptions import SEE_SWI
from mastermind.prolog.operators import INFIX, PREFIX, SYMBOLS, WORD
from mastermind.prolog.terms import NIL, Padded, Struct, Term, Text, Var, make_list


class TermError(InputError):
    """A syntax error, `at` characters into the text."""

    def __init__(self, message: str, at: int) -> None:
        super().__init__(message)
        self.at = at


class Unfinished(TermError):
    """The text ends inside a term; another line may complete it."""


class UnclosedComment(Unfinished):
    """The text ends inside a /* comment."""


class Sentence(NamedTuple):
    """A term up to its full stop."""

    term: Term
    at: int
    variables: dict[str, Var]
    singletons: list[str]


class _Token(NamedTuple):
    kind: str
    text: str
    at: int


_TOKEN = re.compile(
    rf"""(?P<skip>[\s\ufeff]+|%[^\n]*|/\*.*?\*/)
      | (?P<comment>/\*)
      | (?P<character>0'(?:\\x[0-9a-fA-F]+\\?|\\[0-7]+\\?|\\u[0-9a-fA-F]{{4}}|\\.|''|[^\\'\n]))
      | (?P<quoted>'(?:[^'\\\n]|\\x[0-9a-fA-F]+\\|\\[0-7]+\\|\\.|'')*+')
      | (?P<text>"(?:[^"\\\n]|\\x[0-9a-fA-F]+\\|\\[0-7]+\\|\\.|"")*+")
      | (?P<float>[0-9]+\.[0-9]+)
      | (?P<integer>(?:0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+|[1-9][0-9]*(?:_[0-9]{{3}})+|[0-9]+)(?!{WORD}))
      | (?P<word>{WORD})
      | (?P<stop>\.(?=%|/\*|(?!{SYMBOLS})))
      | (?P<symbol>{SYMBOLS}|[!;])
      | (?P<sign>[()\[\]{{}},|])
      | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_SPELLINGS = {
    "<=": "less or equal is =<",
    "#<=": "less or equal is #=<",
    **dict.fromkeys(("!=", "=/=", "/=", "<>"), "unequal is \\="),
    **dict.fromkeys(("#!=", "#/="), "unequal is #\\="),
}


def read_terms(text: str) -> Iterator[Sentence]:
    """Each term in `text`. The full stop after the last one is optional."""
    parser = _Parser(text)
    while parser.next.kind != "end":
        if parser.next.kind == "stop":
            parser.advance()
        else:
            yield parser.sentence()


def read_term(text: str) -> Sentence:
    sentences = list(read_terms(text))
    if len(sentences) != 1:
        at = sentences[1].at if sentences else 0
        raise TermError("expected one goal: join several with commas", at)
    return sentences[0]


class _Parser:
    """Precedence climbing over the table of operators."""

    def __init__(self, text: str) -> None:
        if len(text) > limits.LINE:
            raise TermError(f"a term has at most {limits.LINE:,} characters", 0)
        self._text, self._read_to = text, 0
        self._tokens = (_Token(m.lastgroup or "", m[0], m.start()) for m in _TOKEN.finditer(text))
        self._end = self.next = _Token("end", "", len(text.rstrip()))
        self._variables: dict[str, Var] = {}
        self._uses: Counter[str] = Counter()
        self._depth = 0
        self.advance()

    def advance(self) -> _Token:
        token = self.next
        self._read_to = token.at + len(token.text)
        self.next = next((found for found in self._tokens if found.kind != "skip"), self._end)
        return token

    def sentence(self) -> Sentence:
        self._variables, self._uses, start = {}, Counter(), self.next.at
        term = self._term(1200)
        if self.next.kind == "word" and "\n" in self._text[self._read_to : self.next.at]:
            raise TermError("expected a dot or a comma at the end of this line", self._read_to)
        if self.next.kind not in ("stop", "end"):
            raise self._expected("an operator, a comma or a dot")
        once = [name for name, uses in self._uses.items() if uses == 1 and not name.startswith("_")]
        return Sentence(term, start, self._variables, once)

    def _accept(self, sign: str) -> bool:
        return self.next.text == sign and bool(self.advance())

    def _expected(self, what: str) -> TermError:
        kind, text, at = self.next
        if kind == "comment":
            return UnclosedComment("this comment is not closed", at)
        if kind == "end":
            return Unfinished(f"expected {what}, but the text ends", at)
        if kind == "float":
            return TermError(f"{text} is a float, and here numbers are integers; {SEE_SWI}", at)
        if text in "'\"":
            return TermError("this quote is not closed", at)
        if text in INFIX and text != ",":
            return TermError(f"{quoted(text)} cannot stand here without brackets", at)
        hint = next(
            (f"; {hint}" for wrong, hint in _SPELLINGS.items() if self._text.startswith(wrong, at)), ""
        )
        return TermError(f"expected {what}, not {quoted(text)}{hint}", at)

    def _term(self, most: int, in_arguments: bool = False) -> Term:
        """Among arguments a comma is no operator."""
        self._depth += 1
        if self._depth > limits.NESTING:
            raise TermError(f"terms nest at most {limits.NESTING} deep", self.next.at)
        left, priority = self._operand(most, in_arguments)
        while (operator := INFIX.get(name := self.next.text)) and not (in_arguments and name == ","):
            if operator.priority > most or priority > operator.left:
                break
            self.advance()
            left = Struct(name, (left, self._right_of(name, in_arguments)))
            priority = operator.priority
        self._depth -= 1
        return left

    def _right_of(self, name: str, in_arguments: bool) -> Term:
        """A long conjunction or disjunction is read in a loop, so that its length is no nesting."""
        if name not in (",", ";"):
            return self._term(INFIX[name].right, in_arguments)
        operands = [self._term(INFIX[name].left, in_arguments)]
        while self._accept(name):
            operands.append(self._term(INFIX[name].left, in_arguments))
        right = operands.pop()
        while operands:
            right = Struct(name, (operands.pop(), right))
        return right

    def _operand(self, most: int, in_arguments: bool) -> tuple[Term, int]:
        """A term that has no infix operator at its top, and its priority."""
        if self.next.kind in ("word", "symbol", "quoted"):
            return self._named(self.advance(), most, in_arguments)
        return self._plain(), 0

    def _plain(self) -> Term:
        if self._accept("["):
            items = [] if self.next.text == "]" else self._arguments()
            tail = self._term(1200, in_arguments=True) if self._accept("|") else NIL
            return self._closed(make_list(items, tail), "]")
        if self._accept("("):
            return self._closed(self._term(1200), ")")
        if self._accept("{"):
            return self._closed("{}" if self.next.text == "}" else Struct("{}", (self._term(1200),)), "}")
        if self.next.kind == "integer":
            return _integer(self.advance())
        if self.next.kind == "character":
            token = self.advance()
            return ord(_unquoted(token._replace(text=f"{token.text[1:]}'")))
        if self.next.kind == "text":
            return Text(_unquoted(self.advance()))
        raise self._expected("a term")

    def _named(self, token: _Token, most: int, in_arguments: bool) -> tuple[Term, int]:
        kind, text, at = token
        if kind == "word" and (text[0] == "_" or text[0].isupper()):
            self._uses[text] += 1
            return Var(text) if text == "_" else self._variables.setdefault(text, Var(text)), 0
        touches = self.next.at == at + len(text)
        if text == "-" and touches and self.next.kind in ("integer", "character"):
            return -cast(int, self._plain()), 0
        name = _unquoted(token) if kind == "quoted" else text
        if (touches or text not in PREFIX) and self._accept("("):
            return self._closed(Struct(name, tuple(self._arguments())), ")"), 0
        if text in PREFIX and self._starts_a_term():
            priority, _, right = PREFIX[text]
            return Struct(name, (self._term(min(right, most), in_arguments),)), min(priority, most)
        return name, 0

    def _starts_a_term(self) -> bool:
        kind, text, at = self.next
        if kind in ("stop", "end") or text in (")", "]", "}", "|"):
            return False
        is_functor = kind != "sign" and self._text.startswith("(", at + len(text))
        return is_functor or text in PREFIX or text not in INFIX

    def _arguments(self) -> list[Term]:
        arguments = [self._term(1200, in_arguments=True)]
        while self._accept(","):
            arguments.append(self._term(1200, in_arguments=True))
        return arguments

    def _closed(self, term: Term, bracket: str) -> Term:
        if not self._accept(bracket):
            raise self._expected(f"a comma or '{bracket}'")
        return term


def _integer(token: _Token) -> int:
    text = token.text
    if len(text) > limits.INTEGER_BITS // 4:
        raise TermError(f"a number has at most {limits.INTEGER_BITS // 4:,} digits", token.at)
    if not (text.startswith("0") and text[1:2].isdigit()):
        return int(text, 0)
    padded = Padded(text)
    padded.digits = text
    return padded


def _unquoted(token: _Token) -> str:
    try:
        return unquote(token.text)
    except InputError as error:
        raise TermError(str(error), token.at) from None


def is_a_term(text: str) -> bool:
    try:
        read_term(text)
    except InputError:
        return False
    return True
