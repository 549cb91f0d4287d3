"""Trees on disk: JSON, which may be packed as .xz and is read back, and Graphviz."""

import json
import lzma
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from mastermind import limits
from mastermind.errors import InputError, cause_of, quoted
from mastermind.files import OutputFile
from mastermind.game import Board, Code, Score, Settings, Turn
from mastermind.strategy.growing import Grower, legal_guess, plain_mover
from mastermind.strategy.trees import Node, Tree, branch

VERSIONS = (1, 2)  # the second has a list of codes
_XZ = b"\xfd7zXZ"
_TYPES = {
    "pegs": int,
    "colors": list | str | int,
    "guesses": int,
    "repeats": bool,
    "scoring": str,
    "code_list": list,
}


def save_tree(tree: Tree, path: str | Path) -> None:
    """Writes Graphviz if the name ends in .dot, packed JSON if in .xz, and else JSON.

    A file that was there is kept as NAME.~N~.
    """
    OutputFile(Path(path)).write_final(tree_bytes(tree, Path(path)))


def tree_bytes(tree: Tree, path: Path) -> bytes:
    if path.suffix.lower() == ".dot":
        return "\n".join(_graphviz(tree.root)).encode()
    document = {
        "mastermind_tree": 2 if tree.board.has_code_list else 1,
        "board": tree.board.fields(),
        "root": tree.root,
    }
    return packed(json.dumps(document, separators=(",", ":")).encode() + b"\n", path)


def packed(data: bytes, path: Path) -> bytes:
    return lzma.compress(data) if path.suffix.lower() == ".xz" else data


def _graphviz(root: Node) -> Iterator[str]:
    names = count()

    def lines(node: Node, name: int) -> Iterator[str]:
        label = " ".join(node["guess"]).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        yield f'  n{name} [label="{label}"];'
        for score, child in node.get("next", {}).items():
            yield f'  n{name} -> n{(below := next(names))} [label="({score})"];'
            yield from lines(child, below)

    yield "digraph strategy {\n  rankdir=LR;\n  node [shape=box];"
    yield from lines(root, next(names))
    yield "}\n"


def load_tree(path: str | Path) -> Tree:
    """Reads a saved tree, and plays it against every secret to be sure that it is whole."""
    try:
        document = _read(Path(path))
        if not isinstance(document, dict) or "mastermind_tree" not in document:
            raise InputError('it has no "mastermind_tree" field')
        if document["mastermind_tree"] not in VERSIONS:
            raise InputError(f"format {quoted(document['mastermind_tree'])} needs a newer mastermind")
        return replay(_board(document.get("board")), document.get("root"))
    except InputError as error:
        raise InputError(f"cannot use the tree {quoted(path, 200)}: {error}") from None


def _read(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(limits.DOCUMENT + 1)
        if data.startswith(_XZ):
            data = lzma.LZMADecompressor(memlimit=2**28).decompress(data, limits.DOCUMENT + 1)
        if len(data) <= limits.DOCUMENT:
            return json.loads(data)
    except OSError as error:
        raise InputError(cause_of(error)) from None
    except RecursionError:
        raise InputError("it is nested too deeply") from None
    except (ValueError, lzma.LZMAError) as error:
        raise InputError(f"it is not JSON: {quoted(error, 120)}") from None
    raise InputError(f"a tree has {limits.DOCUMENT:,} characters at most")


def _board(fields: Any) -> Board:
    if not isinstance(fields, dict) or not {"pegs", "colors"} <= fields.keys():
        raise InputError('its "board" must give "pegs" and "colors"')
    known = {key: value for key, value in fields.items() if key in Settings._fields}
    for key, value in known.items():
        if not isinstance(value, _TYPES.get(key, ())):
            raise InputError(f"its board's {key} cannot be {quoted(value)}")
    board = Board(codes=known.pop("code_list", None), **known)
    if board.size > limits.LISTED:
        raise InputError(f"a tree's board has {limits.LISTED:,} codes at most")
    return board


def replay(board: Board, root: Any) -> Tree:
    """Grows the tree anew from its own guesses. It must find every secret, and have no idle branch."""
    path: list[Any] = []  # the nodes from the root to the current one

    def guess_for(secrets: list[int], turns: tuple[Turn, ...]) -> Code:
        del path[len(turns) :]
        path.append(_branches(path[-1]).get(branch(turns[-1].score)) if turns else root)
        try:
            if not isinstance(path[-1], dict) or not isinstance(path[-1].get("guess"), list | tuple):
                raise InputError("there is no guess")
            return legal_guess(path[-1]["guess"], board)
        except InputError as error:
            raise InputError(f"{_place(turns)} {error}") from None

    play = plain_mover(board, guess_for)

    def move(secrets: list[int], turns: tuple[Turn, ...]) -> tuple[Code, Sequence[Score]]:
        guess, scores = play(secrets, turns)
        if branches := _branches(path[-1]):
            idle = branches.keys() - {branch(score) for score in set(scores) if score.exact != board.pegs}
            if idle:
                raise InputError(f"{_place(turns)} no secret leads to the branch {quoted(min(idle))}")
        return guess, scores

    grower = Grower(board, move, obvious=0)
    return Tree(board, grower.grow(list(range(board.size)), ()), grower.histogram)


def _branches(node: dict[str, Any]) -> dict[str, Any]:
    branches = node.get("next")
    return branches if isinstance(branches, dict) else {}


def _place(turns: Sequence[Turn]) -> str:
    return f"after the scores {' '.join(str(turn.score) for turn in turns[-12:])}" if turns else "at the root"
