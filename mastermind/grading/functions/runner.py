"""Runs a subject's Python file, and talks for it in JSON lines. It is a script, and starts quickly.

The first line that it reads is its task, with one of these roles:

    search  find how the file's scorer is called, and answer with a recipe
    scorer  call it by that recipe, with each secret and guess that follows
    player  ask it for the guess after each list of turns that follows
"""

import json
import os
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from mastermind.game import Board, Code, Score, Turn
from mastermind.grading.functions.calls import CodeStyle, ScorerCall, forms_for
from mastermind.grading.functions.loading import SourceFile
from mastermind.grading.functions.routines import Routine, routines_named, routines_of
from mastermind.grading.functions.search import ScorerSearch
from mastermind.grading.results import PAIR, ScoreReading
from mastermind.grading.scorers.cases import Case
from mastermind.grading.scorers.responses import Response, response_to
from mastermind.grading.scorers.trials import TrialCases
from mastermind.grading.subjects import KEEPS_STATE, Fault

Message = dict[str, Any]

_SHORT_PAUSE = 3  # seconds


class Runner:
    def __init__(self, path: str, function_name: str) -> None:
        """`function_name` is empty if the user has named no function, so that the file is to be searched."""
        self._path, self._function_name = path, function_name
        self._missing: list[str] = []  # modules that the file imports, and that are not installed
        self._serve: Callable[[Any], Message] = self._start

    def answer(self, message: Any) -> Message:
        """The reply to one message. Whatever goes wrong in the subject's code becomes an error in it."""
        try:
            return self._serve(message)
        except Fault as fault:
            return {"error": f"{fault}{self._note_on_imports()}"}
        except BaseException as error:  # sys.exit() too is the subject's doing
            return {"error": f"{self._blame(error)}{self._note_on_imports()}"}

    def _start(self, task: Message) -> Message:
        """Loads the file for the task in the first message.

        A search is answered at once, with how to call the scorer. For a scorer or a player, it sets up what
        will answer the messages to come.
        """
        fields, source = task["board"], SourceFile(self._path)
        board = Board(codes=fields.pop("code_list", None), **fields)
        self._missing = source.missing
        if task["role"] == "player":
            self._serve = self._player(source, board, Random(task["seed"]))
            return {}
        time.sleep = partial(_without_short_pauses, time.sleep)  # a scorer may pause for effect in every call
        code_forms = forms_for(board.colors, source, task["form"])  # such as "1123" and [1, 1, 2, 3]
        routines = self._routines(source)
        if task["role"] == "search":
            search = ScorerSearch(source, code_forms, TrialCases(board))
            return self._find_scorer(search, routines, task["swaps_scores"])
        self._serve = partial(_score, _call_by(task["recipe"], routines, code_forms), board)
        return {}

    def _routines(self, source: SourceFile) -> list[Routine]:
        """Loads the file, and gives the ways to call the function that was named, or else all of them."""
        module = source.load()
        if not self._function_name:
            return list(routines_of(module, source))
        if not (routines := routines_named(self._function_name, module, source)):
            raise Fault(f"{self._path} has no function {self._function_name} that takes a secret and a guess")
        return routines

    def _find_scorer(self, search: ScorerSearch, routines: list[Routine], swaps_scores: bool) -> Message:
        """Finds how the scorer is called, and returns that as a message.

        Its "recipe" lets a fresh process make the same call without searching.
        """
        was_named_by_user = bool(self._function_name)
        call = search.call_of(routines) if was_named_by_user else search.only_scorer(routines)
        # --swap-scores reverses what labels or a named function's pair are taken to mean. Any other order was
        # found from the values themselves, and is right already.
        is_read_by_convention = call.reading.labels or (was_named_by_user and call.reading == PAIR)
        if swaps_scores and is_read_by_convention:
            call = call._replace(reading=call.reading.swapped())
        routine_indexes = [routines.index(routine) for routine in call.routines]
        form_indexes = [search.forms.index(form) for form in call.forms]
        return {
            "recipe": [routine_indexes, form_indexes, call.reading],
            "called_as": str(call),
            # A user who names a function wants just that graded, even in a file that is a whole game.
            "is_part_of_a_game": search.source.is_a_game and not was_named_by_user,
            "has_known_order": all(routine.has_known_order for routine in call.routines),
        }

    def _player(self, source: SourceFile, board: Board, rng: Random) -> Callable[[Any], Message]:
        """Loads a player's function, and returns what answers each list of turns with its next guess."""
        # These need NumPy, which no scorer should wait for.
        from mastermind.strategy.position import Position
        from mastermind.strategy.steadiness import WatchedForState

        if not callable(function := getattr(source.load(keeping=["mastermind"]), self._function_name, None)):
            raise Fault(f"{self._path} has no function {self._function_name}")

        player = WatchedForState(function)

        def serve(turns: list[Any]) -> Message:
            position = Position(board, [Turn(tuple(code), Score(*score)) for code, score in turns], rng)
            guess: Any = player(position)
            is_list = isinstance(guess, list | tuple) or hasattr(guess, "tolist")
            text = f"[{','.join(map(str, guess))}]" if is_list else str(guess)
            return {"guess": text[:1000], "has_drawn": player.has_drawn, "keeps_state": player.keeps_state}

        return serve

    def _blame(self, error: BaseException) -> str:
        """An exception in words, with the last line of the subject's file that it passed through."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == self._path]
        place = f"{self._path}:{lines[-1]}" if lines else self._path
        if isinstance(error, EOFError):
            return f"{place} asks for input"
        return f"crashed at {place}: {type(error).__name__}: {error}"[:500]

    def _note_on_imports(self) -> str:
        return f" (it imports {', '.join(self._missing)}, which is not installed)" if self._missing else ""


def _without_short_pauses(sleep: Callable[[float], None], seconds: float) -> None:
    """Stands in for `time.sleep`, and skips a short pause, which would come with each of
    thousands of calls.
    """
    if seconds > _SHORT_PAUSE:
        sleep(seconds)


def _call_by(recipe: list[Any], routines: list[Routine], forms: list[CodeStyle]) -> ScorerCall:
    """Rebuilds a call from its recipe, which has the indexes of its routines, those of its two forms, and its
    reading.
    """
    routine_indexes, (secret_index, guess_index), reading = recipe
    chosen = tuple(routines[index] for index in routine_indexes)
    return ScorerCall(chosen, (forms[secret_index], forms[guess_index]), ScoreReading.of(reading))


def _score(call: ScorerCall, board: Board, codes: list[Code]) -> Message:
    """Calls the scorer twice with one secret, as two turns of a game would, and returns both scores in a
    message.

    If the first call changed the secret, the second may rightly differ. If it did not and the scores differ,
    the scorer keeps some other state, and the message is an error.
    """
    secret, guess = map(tuple, codes)
    case = Case(secret, guess, board.score(secret, guess))
    secret_form, _ = call.forms
    handed_over = secret_form.write(secret)

    def respond() -> Response:
        return response_to(case, call.result(handed_over, guess), call.reading, board.rule)

    first = respond()
    second_score = None
    with suppress(Exception, SystemExit):
        second_score = respond().got
    has_changed_secret = handed_over != secret_form.write(secret)
    if not has_changed_secret and first.got and second_score and first.got != second_score:
        return {"raw": f"{first.got}", "error": f"it {KEEPS_STATE}: {first.got} and then {second_score}"}
    return {
        "got": first.got,
        "again": second_score if has_changed_secret else first.got,
        "raw": first.raw,
        "error": first.error,
    }


def main(path: str, function_name: str) -> None:
    """Answers each JSON line of standard input with one on standard output."""
    # Keep copies of both streams, and point the originals at the null device. Then what the subject prints
    # or reads cannot get among the messages.
    messages, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    runner = Runner(path, function_name)
    for line in messages:
        print(json.dumps(runner.answer(json.loads(line))), file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
