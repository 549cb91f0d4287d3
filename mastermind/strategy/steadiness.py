"""Signs that a user's strategy goes by more than the position: it draws by chance, or keeps a state."""

import gc
import sys
from collections import deque
from collections.abc import Sequence
from functools import cache, partial
from itertools import islice
from operator import is_
from random import Random, getstate
from types import CellType, FunctionType, MethodType, ModuleType, SimpleNamespace

from mastermind.game import Code, Turn
from mastermind.strategy.position import Position, Strategy

_CONTAINERS = (dict, list, tuple, set, deque)
_MOST_WALKED = 5000  # objects, the nearest first
_LONGEST_WALKED = 100  # items; those of a longer container are compared, but not looked into
_LONGEST_COMPARED = 20_000  # of a still longer one, only the length is


class WatchedForDraws:
    """A user's strategy, and whether it has drawn from a position's `rng`, from `random` or `others`."""

    def __init__(self, strategy: Strategy, others: Sequence[Random] = ()) -> None:
        self.has_drawn = False
        self._strategy, self._others = strategy, others

    def __call__(self, position: Position) -> Code:
        if self.has_drawn:
            return self._strategy(position)
        before = self._states(position)
        guess = self._strategy(position)
        if before != self._states(position):
            self.has_drawn = True
        return guess

    def _states(self, position: Position) -> list[object]:
        return [getstate(), *(generator.getstate() for generator in (position.rng, *self._others))]


class WatchedForState(WatchedForDraws):
    """It also watches the strategy's own generators, and whether a repeated question changes its data.

    A new question may change them, since that is how a cache fills.
    """

    def __init__(self, strategy: Strategy) -> None:
        super().__init__(strategy, [each for each in _Snapshot(strategy).objects if type(each) is Random])
        self.keeps_state = False
        self._asked: set[tuple[Turn, ...]] = set()

    def __call__(self, position: Position) -> Code:
        if self.has_drawn or self.keeps_state:
            return self._strategy(position)
        before = _Snapshot(self._strategy) if position.turns in self._asked else None
        self._asked.add(position.turns)
        guess = super().__call__(position)
        if before and not before.is_like(_Snapshot(self._strategy)):
            self.keeps_state = True
        return guess


class _Snapshot:
    """The user's own data that a function can reach: its globals, defaults, closure and so on."""

    def __init__(self, function: Strategy) -> None:
        self.objects: list[object] = []
        self._lengths: list[int] = []
        waiting: list[object] = [function]
        walked = set()
        for holder in islice(waiting, _MOST_WALKED):
            if id(holder) in walked:
                continue
            walked.add(id(holder))
            held = _held_by(holder)
            self.objects += held
            if isinstance(holder, _CONTAINERS):
                self._lengths.append(len(holder))
            if len(held) <= _LONGEST_WALKED or not isinstance(holder, _CONTAINERS):
                waiting += held

    def is_like(self, other: "_Snapshot") -> bool:
        are_same = len(self.objects) == len(other.objects) and all(map(is_, self.objects, other.objects))
        return are_same and self._lengths == other._lengths


def _held_by(holder: object) -> list[object]:
    """The objects that one refers to. A library's functions, classes and modules are not looked into."""
    match holder:
        case FunctionType():
            own = holder.__globals__ if _is_users(holder.__module__) else {}
            arguments = holder.__defaults__, holder.__kwdefaults__
            return [*_variables(own), *(holder.__closure__ or ()), *arguments, vars(holder)]
        case ModuleType():
            return _variables(vars(holder)) if _is_users(holder.__name__) else []
        case type():
            return list(vars(holder).values()) if _is_users(holder.__module__) else []
        case dict() | list() | tuple() | set() | deque():
            return gc.get_referents(holder) if len(holder) <= _LONGEST_COMPARED else []
        case CellType() | MethodType() | partial() | SimpleNamespace():
            return gc.get_referents(holder)
    return gc.get_referents(holder) if _is_users(type(holder).__module__) else []


def _variables(namespace: dict[str, object]) -> list[object]:
    return [value for name, value in namespace.copy().items() if not name.startswith("__")]


@cache
def _is_users(module: str | None) -> bool:
    package = (module or "").partition(".")[0]
    is_installed = "-packages" in str(getattr(sys.modules.get(package), "__file__", ""))
    return not (package == "mastermind" or package in sys.stdlib_module_names or is_installed)
