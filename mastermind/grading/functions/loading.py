"""Loading a student's definitions as Python would, but without starting the game that their file may hold."""

import __future__

import ast
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from mastermind.errors import cause_of
from mastermind.grading.subjects import Fault

INPUTS = {"input", "stdin", "getpass", "mainloop"}  # names by which a program asks its user
DRAWS = {"random", "randint", "randrange", "choice", "choices", "sample", "shuffle"}
_FIRST_NUMBER_IS_ONE = re.compile(r"\D*1(?!0)")
_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class SourceFile:
    def __init__(self, path: str) -> None:
        """Parses a file, and notes the names that each function, and each class's constructor, mentions."""
        self.path, self.tree = path, parsed(path)
        self.missing: list[str] = []  # modules that it imports, and that are not installed
        self._names: dict[str, set[str]] = {}  # for each function or class, the names that its code mentions
        for node in ast.walk(self.tree):
            if isinstance(node, ast.FunctionDef):
                parameters = {each.arg for each in node.args.args}
                self._names.setdefault(node.name, set()).update(names_in(node) - parameters)
            elif isinstance(node, ast.ClassDef):
                methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
                constructors = (method for method in methods if method.name == "__init__")
                self._names[node.name] = {name for each in constructors for name in names_in(each)}

    def names_reached(self, *names: str) -> set[str]:
        """All the names that calling these may lead to, through the file's own functions."""
        reached, waiting = set[str](), list(names)
        while waiting:
            fresh = self._names.get(waiting.pop(), set()) - reached
            reached |= fresh
            waiting += fresh
        return reached

    def asks_for_input(self, *names: str) -> bool:
        """Whether any of these names is, or may lead to, one by which a program asks its user."""
        return not INPUTS.isdisjoint({*names, *self.names_reached(*names)})

    @property
    def is_a_game(self) -> bool:
        """Whether anything in the file asks for input."""
        return self.asks_for_input(*names_in(self.tree))

    @property
    def draws_from_one(self) -> bool:
        """Whether it draws pegs as `randint(1, 6)` or `choice("123456")` do, so that none of them is 0."""
        nodes = list(ast.walk(self.tree))
        assigned = {
            ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)
        }
        for node in nodes:
            if isinstance(node, ast.Call) and names_in(node.func) & DRAWS and node.args:
                # A variable stands for its value.
                pool = assigned.get(ast.unparse(node.args[0]), node.args[0])
                if _FIRST_NUMBER_IS_ONE.match(ast.unparse(pool)):
                    return True
        return False

    def attributes_of(self, class_name: str) -> list[str]:
        """The attributes that the methods of a class assign to."""
        classes = [
            node for node in self.tree.body if isinstance(node, ast.ClassDef) and node.name == class_name
        ]
        attributes = [node for each in classes for node in ast.walk(each) if isinstance(node, ast.Attribute)]
        return list(dict.fromkeys(node.attr for node in attributes if isinstance(node.ctx, ast.Store)))

    def load(self, keeping: Iterable[str] = ()) -> ModuleType:
        """Runs the file as a module, a statement at a time, and skips the statements that would ask for
        input.

        Imports look in the file's own folder first, except for the modules named in `keeping`.
        """
        sys.argv = [self.path]
        _prefer_modules_in(Path(self.path).resolve().parent, {*keeping, *sys.builtin_module_names})
        module = sys.modules["subject"] = ModuleType("subject")  # where pickle and dataclasses look for it
        module.__file__ = self.path
        has_skipped_some, features = False, self._future_features()
        for statement in self.tree.body:
            if not isinstance(statement, _DEFINITIONS) and self.asks_for_input(*names_in(statement)):
                has_skipped_some = True
                continue
            try:
                exec(compile(ast.Module([statement], []), self.path, "exec", features), vars(module))
            except ModuleNotFoundError as error:  # such as pygame, which a scorer does not need
                self.missing.append(str(error.name))
                has_skipped_some = True
            except (Exception, SystemExit):
                # After a skip, the error may only be about a name that the skipped statement would define.
                if not has_skipped_some:
                    raise
        return module

    def _future_features(self) -> int:
        """The compiler's flags for the file's `from __future__` imports, which each statement
        must be given.
        """
        imports = (node for node in self.tree.body if isinstance(node, ast.ImportFrom))
        names = {alias.name for node in imports if node.module == "__future__" for alias in node.names}
        return sum(
            getattr(__future__, name).compiler_flag for name in names & {*__future__.all_feature_names}
        )

    def palettes(self, size: int) -> list[list[str]]:
        """Lists of strings in the file that may be its colours, such as `["red", "green"]` or `"RGBY"`.

        Each has exactly `size` strings, all different. Only the first 20 are returned.
        """
        palettes = []
        for values in map(_values_of_literal, ast.walk(self.tree)):
            if len(set(values)) == len(values) == size and all(isinstance(value, str) for value in values):
                palettes.append(list(map(str, values)))
        return palettes[:20]


def parsed(path: str) -> ast.Module:
    """The syntax tree of a file.

    Raises a Fault at a syntax error. That gives no mark, and not a fail, since the file may be for another
    version of Python.
    """
    try:
        return ast.parse(Path(path).read_bytes(), path)
    except OSError as error:
        raise Fault(f"cannot read {path}: {cause_of(error)}") from None
    except (SyntaxError, ValueError) as error:
        version, line = "{}.{}".format(*sys.version_info), getattr(error, "lineno", None) or 1
        raise Fault(
            f"Python {version} cannot parse {path}:{line} ({getattr(error, 'msg', error)}); "
            "if the file is for another version of Python, grade it with that"
        ) from None


def _values_of_literal(node: ast.AST) -> list[object]:
    """The words or else the characters of a string, the constants of a list or a set, or the
    keys of a dict.
    """
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return list(node.value.split() if " " in node.value else node.value)
    items = getattr(node, "elts", None) or getattr(node, "keys", [])
    return [item.value for item in items if isinstance(item, ast.Constant)]


def _prefer_modules_in(folder: Path, keeping: set[str]) -> None:
    """Makes a script's own modules come before all others, even before those that we have
    imported already.
    """
    sys.path.insert(0, str(folder))
    modules = {path.stem for path in folder.glob("*.py")}
    packages = {path.parent.name for path in folder.glob("*/__init__.py")}
    shadowed = (modules | packages) - keeping - {"__main__"}
    for name in list(sys.modules):
        if name.partition(".")[0] in shadowed:
            del sys.modules[name]


def names_in(node: ast.AST) -> set[str]:
    """The variable names and attribute names that some code mentions.

    Methods of the built-in `list` and `str`, such as `count`, are left out.
    """
    attributes = {each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute)}
    names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
    return names | (attributes - {*dir(list), *dir(str)})
