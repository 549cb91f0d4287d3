"""Random queries and rules have SWI-Prolog's answers, or are refused. QUERIES=20000 is the long run."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
from prolog.generator import query_and_rule

import mastermind
from mastermind import Board, InputError
from mastermind.prolog.exceptions import Thrown

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
QUERIES, CHUNK = int(os.environ.get("QUERIES", 1000)), 125
GAME = "pegs(3). colors([1,2,3]). turn([1,2,2],(1,1)).\n"


def comparable(answers):
    """Variables have no names, an error's context is each system's own, and spaces are a matter of taste."""
    plain = re.compile(r"context\(.*|\b[A-Z_]\w*\b(?! b')")
    return {frozenset((k, plain.sub("_", v).replace(" ", "")) for k, v in each.items()) for each in answers}


def ours(query, rules, capsys):
    try:
        found = list(mastermind.query(query, [("122", (1, 1))], Board(3, 3), consult=rules, time_limit=3))
    except Thrown as thrown:
        return {"error": str(thrown)}
    except (InputError, mastermind.OutOfTime):
        return None
    finally:
        printed = capsys.readouterr().out
    shown = [{name: text for name, text in answer.items() if name in "XYZW"} for answer in found]
    return {"printed": printed, "answers": shown}


def agree(got, wanted):
    if got is None or wanted.get("error") == "endless":
        return True
    if "error" in got or "error" in wanted:
        return "error" in got and "error" in wanted  # of several faults, either may be met first
    return (comparable(got["answers"]), got["printed"]) == (comparable(wanted["answers"]), wanted["printed"])


@pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog (swipl) is not installed")
@pytest.mark.parametrize("first", range(0, QUERIES, CHUNK))
def test_random_queries_agree_with_swi_prolog(first, write, capsys):
    cases = [query_and_rule(Random(seed), f"rule{seed}") for seed in range(first, first + CHUNK)]
    program = write(GAME, "game.pl")
    command = ["swipl", "-q", "-g", "outcomes", "-t", "halt", HERE / "twin.pl", HERE / "outcomes.pl", program]
    typed = "".join(f"{rule}?- {query} .\n" for query, rule in cases)
    lines = subprocess.run(command, input=typed, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    differences, refused = [], 0
    for (query, rule), wanted in zip(cases, map(json.loads, lines), strict=True):
        got = ours(query, write(rule, "rule.pl"), capsys)
        refused += got is None
        if not agree(got, wanted):
            differences.append(f"DIFF {query}  {rule.strip()}\n  here {got}\n  there {wanted}")
    assert not differences, "\n".join(differences)
    assert refused < CHUNK / 10
