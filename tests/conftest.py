import io
import json
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from mastermind.cli import main

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.register_profile("long", deadline=None, max_examples=20_000)
settings.load_profile("quick")


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        """The output of `--format json`, which is one object a line."""
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*args, typed=""):
        monkeypatch.setattr(sys, "argv", ["mastermind", *map(str, args)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return Run(main.run(), *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write(content, name="game.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write
