"""Loading a student's definitions without starting the game that their file may hold."""

import ast
import sys
from pathlib import Path
from types import ModuleType

_PLAYS = {"input", "stdin", "getpass", "mainloop"}
_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Source:
    def __init__(self, path: str) -> None:
        self.path, self.tree = path, ast.parse(Path(path).read_bytes(), path)
        self._names: dict[str, set[str]] = {}  # that each function or method mentions
        for node in ast.walk(self.tree):
            if isinstance(node, ast.FunctionDef):
                self._names.setdefault(node.name, set()).update(_names_in(node))
            elif isinstance(node, ast.ClassDef):
                makers = (each for each in node.body if getattr(each, "name", "") == "__init__")
                self._names[node.name] = {name for maker in makers for name in _names_in(maker)}

    def reach(self, *names: str) -> set[str]:
        """All the names that running these may come to."""
        reached, waiting = set[str](), list(names)
        while waiting:
            fresh = self._names.get(waiting.pop(), set()) - reached
            reached |= fresh
            waiting += fresh
        return reached

    def plays(self, *names: str) -> bool:
        return not _PLAYS.isdisjoint({*names, *self.reach(*names)})

    def load(self) -> ModuleType:
        """A real module, for pickle and dataclasses to find. What would ask for input is left out."""
        sys.argv = [self.path]
        sys.path.append(str(Path(self.path).resolve().parent))
        module = sys.modules["subject"] = ModuleType("subject")
        module.__file__ = self.path
        is_whole = True
        for statement in self.tree.body:
            if not isinstance(statement, _DEFINITIONS) and self.plays(*_names_in(statement)):
                is_whole = False
                continue
            try:
                exec(compile(ast.Module([statement], []), self.path, "exec"), vars(module))
            except (Exception, SystemExit):
                if is_whole:  # after that, it may only miss what was left out
                    raise
        return module

    def palettes(self, size: int) -> list[list[str]]:
        """The literals that may name its colours."""
        found = []
        for node in ast.walk(self.tree):
            items = getattr(node, "elts", None) or getattr(node, "keys", [])
            values: list[object] = [item.value for item in items if isinstance(item, ast.Constant)]
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                values = [*(node.value.split() if " " in node.value else node.value)]
            if len(set(values)) == len(values) == size and all(isinstance(value, str) for value in values):
                found.append(list(map(str, values)))
        return found[:20]


def _names_in(node: ast.AST) -> set[str]:
    """With the names of attributes, but for those that every list and string has, such as `count`."""
    attributes = {each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute)}
    names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
    return names | (attributes - {*dir(list), *dir(str)})
