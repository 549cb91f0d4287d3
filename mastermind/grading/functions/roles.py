"""Which of a function's two parameters is the secret, and which the guess."""

import ast
import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Literal

from mastermind.grading.functions.loading import DRAWS, INPUTS, SourceFile, names_in

Role = Literal["secret", "guess"]

_GUESS = re.compile("guess|attempt|propos|^try$|^g$")
_SECRET = re.compile("secret|target|solution|hidden|^s$")
_CODE = re.compile("code")  # the secret, unless the other may be too
_ANSWER = re.compile("answer")  # the codemaker's, or the player's


class Order(Enum):
    SECRET_FIRST = auto()
    GUESS_FIRST = auto()
    UNKNOWN = auto()


def order_of(function: str, parameters: Sequence[str], source: SourceFile) -> Order:
    """Which of two parameters is the secret: by their names, or else by how the file calls the function."""
    first, second = (parameter.lower() for parameter in parameters)
    if order := _order_by(_role_by_name(first), _role_by_name(second)):
        return order
    orders_in_calls = set()
    for one, other in _calls_of(function, parameters, source):
        if order := _order_by(_role_of_argument(one, source), _role_of_argument(other, source)):
            orders_in_calls.add(order)
    if len(orders_in_calls) == 1:
        return orders_in_calls.pop()
    # Vague names are all that is left. An "answer" may be the player's or the puzzle's.
    has_an_answer = _ANSWER.search(first) or _ANSWER.search(second)
    are_both_called_code = _CODE.search(first) and _CODE.search(second)
    if has_an_answer or are_both_called_code:
        return Order.UNKNOWN
    return Order.GUESS_FIRST if _CODE.search(second) else Order.SECRET_FIRST  # with no sign, the usual order


def may_hold_the_secret(variable: str) -> bool:
    """Whether a variable's name suits the secret, as `secret_code` does and `code_length` does not."""
    name = variable.lower()
    is_a_code = any(rule.search(name) for rule in (_SECRET, _CODE, _ANSWER))
    return is_a_code and not (is_a_length(name) or may_hold_the_guess(name))


def is_a_length(variable: str) -> bool:
    return bool(re.search("len|size", variable, re.IGNORECASE))


def may_hold_the_guess(variable: str) -> bool:
    return _role_by_name(variable.lower()) == "guess"


def _order_by(first: Role | None, second: Role | None) -> Order | None:
    """The order that the roles of two codes show. One known role is enough; two equal ones show nothing."""
    if first == second:
        return None
    return Order.SECRET_FIRST if first == "secret" or second == "guess" else Order.GUESS_FIRST


def _role_by_name(name: str) -> Role | None:
    """Whether a name marks its variable as the guess or as the secret."""
    if _GUESS.search(name):
        return "guess"
    if _SECRET.search(name):
        return "secret"
    return None


def _calls_of(function: str, parameters: Sequence[str], source: SourceFile) -> Iterator[list[ast.expr]]:
    """For each call of the function in the file, its arguments for these parameters."""
    for node in ast.walk(source.tree):
        if isinstance(node, ast.Call) and _last_name(node.func) == function:
            by_place = node.args if len(node.args) <= len(parameters) else []
            given = dict(zip(parameters, by_place)) | {str(each.arg): each.value for each in node.keywords}
            if all(parameter in given for parameter in parameters):
                yield [given[parameter] for parameter in parameters]


def _role_of_argument(argument: ast.expr, source: SourceFile) -> Role | None:
    """What an argument is: by its name; or else the guess if it was typed, and the secret if it was drawn."""
    if role := _role_by_name(_last_name(argument).lower()):
        return role
    origins = _origins(argument, source)
    is_typed, is_drawn = bool(origins & INPUTS), bool(origins & DRAWS)
    if is_typed == is_drawn:
        return None
    return "guess" if is_typed else "secret"


def _origins(value: ast.expr, source: SourceFile) -> set[str]:
    """The names that a value may come from, through any chain of assignments and functions."""
    assignments = [node for node in ast.walk(source.tree) if isinstance(node, ast.Assign)]
    names, known = names_in(value), 0
    while len(names) > known:  # until no more are found
        known = len(names)
        for assignment in assignments:
            if any(_last_name(target) in names for target in assignment.targets):
                names |= names_in(assignment.value)
    return names | source.names_reached(*names)


def _last_name(node: ast.expr) -> str:
    """The name that an expression ends in: `check` for both `check` and `game.check`."""
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))
