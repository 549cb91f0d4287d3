import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.slow
def test_no_files_import_each_other_in_a_circle():
    """Late imports and those for the type checker count too."""
    files = {
        ".".join(p.relative_to(ROOT).with_suffix("").parts): p for p in (ROOT / "mastermind").rglob("*.py")
    }
    imports = {}
    for module, path in files.items():
        nodes = [
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)
        ]
        named = {f"{node.module}.{alias.name}" for node in nodes for alias in node.names}
        imports[module] = (named | {node.module for node in nodes}) & files.keys()
    assert len(list(TopologicalSorter(imports).static_order())) == len(files)


def test_no_public_class_name_stands_twice():
    homes = defaultdict(list)
    for path in (ROOT / "mastermind").rglob("*.py"):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.name)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
