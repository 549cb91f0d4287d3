"""Queries must have the answers that real SWI-Prolog and brute force give."""

import json
import operator
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
import twin

from mastermind import Board

HERE = Path(__file__).parent
BOARD, TURNS = Board(3, 4), [("123", (1, 1))]
GAME = "pegs(3). colors([1,2,3,4]).\nturn([1,2,3],(1,1)).\n"

needs_swi = pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog (swipl) is not installed")


def ours(run, game, query):
    result = run("query", query, game, "--consult", HERE / "rules.pl", "--all", "--format", "json")
    assert result.code in (0, 1), f"{query}: {result.err}"
    rows = (json.loads(line) for line in result.out.splitlines())
    return {frozenset(f"{name}={term}".replace(" ", "") for name, term in row.items()) for row in rows}


def theirs(game, queries):
    command = ["swipl", "-q", "-g", "main", "-t", "halt", HERE / "twin.pl", game, HERE / "rules.pl"]
    typed = "".join(f"{query} .\n" for query in queries)
    out = subprocess.run(
        ["env", "LC_ALL=C.UTF-8", *command], input=typed, capture_output=True, encoding="utf-8", check=True
    ).stdout
    blocks = out.replace(" ", "").split("end\n")[:-1]
    assert len(blocks) == len(queries)
    return [
        {frozenset(line.split(";")[1:]) if line != "error" else line for line in block.splitlines()}
        for block in blocks
    ]


def differences(run, game, queries):
    answers = zip(queries, theirs(game, queries))
    return [
        (query, got, expected) for query, expected in answers if (got := ours(run, game, query)) != expected
    ]


@pytest.mark.slow
@needs_swi
def test_a_students_queries(run, write):
    assert (
        differences(run, write(GAME, "game.pl"), (HERE / "queries.txt").read_text("utf-8").splitlines()) == []
    )


def truncated(a, b):
    return int(a / b)


FUNCTIONS = {
    "({}+{})": operator.add,
    "({}-{})": operator.sub,
    "({}*{})": operator.mul,
    "({} mod {})": operator.mod,
    "({}//{})": truncated,
    "({} rem {})": lambda a, b: a - b * truncated(a, b),
    "min({},{})": min,
    "max({},{})": max,
    "abs({}-{})": lambda a, b: abs(a - b),
}
RELATIONS = {"#=": "eq", "#\\=": "ne", "#<": "lt", "#>": "gt", "#=<": "le", "#>=": "ge"}
CONNECTIVES = {"#/\\": "and_", "#\\/": "or_", "#==>": "le", "#<==": "ge", "#<==>": "eq", "#\\": "ne"}


def expression(rng, depth):
    """Its text, and a function that gives its value for the pegs A, B and C."""
    if not depth or rng.random() < 0.25:
        if rng.random() < 0.7:
            return "ABC"[at := rng.randrange(3)], lambda code: int(code[at])
        return f"({(number := rng.randint(-3, 6))})", lambda code: number
    form = rng.choice(list(FUNCTIONS))
    (left, one), (right, other) = expression(rng, depth - 1), expression(rng, depth - 1)
    return form.format(left, right), lambda code: FUNCTIONS[form](one(code), other(code))


def constraint(rng, depth):
    is_simple = not depth or rng.random() < 0.4
    signs, part = (RELATIONS, expression) if is_simple else (CONNECTIVES, constraint)
    sign = rng.choice(list(signs))
    (left, one), (right, other) = (part(rng, 2 if is_simple else depth - 1) for _ in range(2))

    def holds(code):
        try:
            return getattr(operator, signs[sign])(one(code), other(code))
        except ZeroDivisionError:
            return False

    return f"({left} {sign} {right})", holds


def random_constraints(seed, count):
    rng = Random(seed)
    return [constraint(rng, 2) for _ in range(count)]


@pytest.mark.slow
@needs_swi
def test_random_constraints_agree_with_swi_prolog(run, write):
    queries = [f"consistent([A,B,C]), {text}" for text, _ in random_constraints(1, 120)]
    assert differences(run, write(GAME, "game.pl"), queries) == []


@pytest.mark.slow
def test_random_constraints_agree_with_brute_force(run, write):
    game = write(GAME, "game.pl")
    for text, holds in random_constraints(2, 120):
        expected = {
            frozenset(map("{}={}".format, "ABC", code)) for code in twin.fitting(BOARD, TURNS) if holds(code)
        }
        assert ours(run, game, f"{text}, consistent([A,B,C])") == expected, text


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["cpsat", "csp", "sweep"])
def test_random_side_conditions_agree_with_brute_force(engine, run, write):
    for text, holds in random_constraints(3, 50):
        out = run("solve", write(f"{GAME}given([A,B,C], {text}).\n"), "--all", "--engine", engine).out
        expected = [f"[{','.join(code)}]" for code in twin.fitting(BOARD, TURNS) if holds(code)]
        assert sorted(out.split()) == expected, text
