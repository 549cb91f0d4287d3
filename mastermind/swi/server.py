"""The helper's side of helper.pl: questions come on standard input, and replies go out as Prolog terms."""

import os
import sys
import threading
from collections.abc import Iterator
from itertools import takewhile
from queue import SimpleQueue
from random import Random
from typing import NoReturn

from mastermind.counting import count_codes
from mastermind.errors import InputError, OutOfTime
from mastermind.logs.options import ReadOptions
from mastermind.logs.reading import read_one_game
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.notation.quoting import quote
from mastermind.reasoning.verdict import find_witness


def serve(solver: Solver, rng: Random) -> NoReturn:
    """Answers Prolog's questions until its input ends, and then ends the process."""
    lines: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        """When Prolog goes, however that happens, so does this process, even in the middle of a search."""
        for line in sys.stdin.buffer:
            lines.put(line.decode().strip())
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        question, *terms = takewhile(lambda line: line != "end.", iter(lines.get, None))
        try:
            for reply in _replies(question, terms, solver, rng):
                print(f"{reply}.", flush=True)
        except (InputError, OutOfTime) as error:
            message = str(error) or "time ran out; --time-limit allows more"
            print(f"error({quote(message, only_ascii=True)}).", flush=True)


def _replies(question: str, terms: list[str], solver: Solver, rng: Random) -> Iterator[str]:
    if question.startswith("labeling"):
        from mastermind.swi.labeling import replies

        yield from replies(question, terms)
    elif question == "count.":
        problem = _game(terms)
        count = count_codes(solver.choose(problem.board, "survey"), problem, solver.deadline())
        if not count.exact:
            raise OutOfTime(f"{count} codes fit, and they cannot all be counted in time")
        yield f"yes({count.value})"
    elif find_witness(problem := _game(terms), solver).contradiction:
        yield "no"
    else:
        from mastermind.strategy.advice import advise
        from mastermind.strategy.position import Position

        yield f"yes([{','.join(advise(Position.of(problem, rng, solver)).guess)}])"


def _game(facts: list[str]) -> Problem:
    text = "\n".join(["game(1).", *facts])
    return read_one_game("the game's facts", ReadOptions(text=text, encoding="utf-8")).problem
