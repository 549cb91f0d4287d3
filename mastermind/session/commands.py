"""The predicates of the prompts. Each turns its arguments into a value: an action, a request or a view."""

import shlex
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, cast

import mastermind.prolog.game.predicates  # noqa: F401 (registers them)
from mastermind.counting import count_codes
from mastermind.counting.counts import Count
from mastermind.errors import InputError, quoted
from mastermind.game import PRESETS, RULES, Board, Code, Settings, Turn
from mastermind.logs.games import RecordedGame
from mastermind.logs.records import ReadOptions
from mastermind.model.problem import Problem
from mastermind.notation.codes import read_code, read_legal_code
from mastermind.play.actions import (
    Action,
    AddTurn,
    Assume,
    Check,
    Drop,
    Explain,
    Fix,
    Load,
    Quit,
    Restart,
    Reveal,
    SetBoard,
    Undo,
)
from mastermind.play.edits import turn_of, typed_score
from mastermind.play.state import State
from mastermind.prolog.builtins.output import may_act
from mastermind.prolog.game.conversions import (
    code_of,
    code_term,
    is_blank,
    pair_of,
    score_term,
    setting_of,
    setting_term,
    text_of,
    written_score,
)
from mastermind.prolog.game.givens import given_text
from mastermind.prolog.game.pegs import GameWorld
from mastermind.prolog.machine import Machine
from mastermind.prolog.parser import read_term
from mastermind.prolog.registry import BUILTINS, HELP, Group, Help, builtin
from mastermind.prolog.terms import (
    CELL,
    Struct,
    Term,
    Var,
    chained,
    compound,
    deref,
    make_list,
    system,
    variables,
)
from mastermind.prolog.writer import cited
from mastermind.reasoning.conflicts import first_conflict
from mastermind.reasoning.hindsight import broken_givens, wrong_scores
from mastermind.reasoning.knowledge import Knowledge, knowledge_of
from mastermind.reasoning.verdict import find_witness
from mastermind.session.views import Before, Facts, HelpOn, Hint, Objections

if TYPE_CHECKING:
    from mastermind.reports.review import Review


class Host(GameWorld):
    state: State

    def perform(self, value: object) -> None:
        raise NotImplementedError


class Save(NamedTuple):
    path: Path


class Consult(NamedTuple):
    path: Path


class OpenMenu:
    pass


class Halt(Exception):
    """Leaves the program, from any depth."""


def command(
    indicators: str, group: Group, example: str, meaning: str, needs_a_code: bool = False
) -> Callable[[Callable[..., object]], Callable[..., object]]:
    """Registers `function(state, *arguments)`. One that `needs_a_code` tells of a contradiction instead."""

    def register(function: Callable[..., object]) -> Callable[..., object]:
        @builtin(indicators, group, example, meaning, "values")
        def run(machine: Machine, *arguments: Term) -> bool:
            host = cast(Host, machine.world)
            if not may_act(machine):
                return False
            if needs_a_code:
                host.perform(Check())
            if not (needs_a_code and find_witness(host.problem, host.solver).contradiction):
                _perform(machine, function(host.state, *arguments))
            return True

        return function

    return register


def _perform(machine: Machine, value: object) -> None:
    with machine.deadline.paused() if isinstance(value, Save | OpenMenu) else nullcontext():
        cast(Host, machine.world).perform(value)


def _advice(state: State) -> Code:
    from mastermind.strategy.advice import advise

    return advise(state.position()).guess


@command("hint/0", "question", "hint.", "the best next guess; hint(G). binds it", needs_a_code=True)
def _hint(state: State) -> Hint:
    return Hint(_advice(state))


@builtin("hint/1", "game")
def _hint_of(machine: Machine, guess: Term) -> bool:
    host = cast(Host, machine.world)
    if find_witness(host.problem, host.solver).contradiction:
        return False
    return machine.store.unify(guess, code_term(_advice(host.state)))


@command("known/0", "question", "known.", "what is settled for each position and colour")
def _known(state: State) -> Knowledge | Before | Check:
    problem, solver = state.problem, state.solver
    if not find_witness(problem, solver).contradiction:
        return knowledge_of(problem, solver)
    turn = (
        first_conflict(solver.choose(state.board, "survey"), problem, solver.deadline())
        if state.offers
        else None
    )
    return Before(turn, knowledge_of(problem.until(turn - 1), solver)) if turn else Check()


@command("count/0", "question", "", "")
def _codes_left(state: State) -> Count:
    return count_codes(state.solver.choose(state.board, "survey"), state.problem, state.solver.deadline())


command("step/0", "question", "step.", "the next step of the reasoning")(lambda state: Explain(whole=False))
command("explain/0", "question", "explain.", "all the steps")(lambda state: Explain(whole=True))


@command("why/0", "question", "why.", "the conflict, if there is one, and its repairs")
def _why(state: State) -> Check:
    return Check(patient=True)


@command("why_not/1", "question", "why_not([1,2,3,4]).", "the clues that rule a code out")
def _why_not(state: State, term: Term) -> Objections:
    if any(map(is_blank, variables(term))):
        raise InputError("why_not takes a whole code; consistent(Pattern). tries a pattern")
    problem, code = state.problem, read_code(code_of(term), state.board)
    fits = state.board.allows(code) and problem.admits(code)
    return Objections(code, fits, wrong_scores(problem, code), broken_givens(problem, code))


@command("board/0", "question", "board.", "the turns so far")
def _board(state: State) -> Problem:
    return state.problem


@command("review/0", "question", "review.", "how well each turn was played")
def review_of(state: State) -> "Review":
    from mastermind.reports.review import review_game

    if not state.problem.turns:
        raise InputError("there is no turn to review")
    game = RecordedGame("", "", state.board, list(state.problem.turns), givens=state.problem.givens)
    return review_game(game, state.rng(), state.solver)


@command("listing/0", "question", "listing.", "the game as facts; listing(Name). shows a rule of yours")
def _listing(state: State) -> Facts:
    return Facts(state.transcript())


@command("help/0 help/1", "question", "help(sum).", "what a predicate does; help. lists them")
def _help(state: State, topic: Term | None = None) -> HelpOn:
    match topic if topic is None else deref(topic):
        case Struct("/", (name, _)):
            return HelpOn(text_of(name))
    return HelpOn(None if topic is None else text_of(topic))


def _edit(indicators: str, example: str, meaning: str, reads: Callable[..., Term]) -> Callable[..., Any]:
    """Registers a predicate that sets, or with a variable `reads`. Its function returns None to read."""

    def register(function: Callable[..., Action | None]) -> Callable[..., Action | None]:
        @builtin(indicators, "game", needs="generated")
        def run(machine: Machine, *arguments: Term) -> bool | Term:
            host = cast(Host, machine.world)
            if (action := function(host.state, *arguments)) is None:
                return reads(host.problem, *arguments)
            host.require_allowed(name, "edit")
            if is_reached := may_act(machine):
                host.perform(action)
            return is_reached

        return function

    name = indicators.partition("/")[0]
    HELP[name] = Help("edit", example, meaning)
    return register


def _turns(problem: Problem, guess: Term, score: Term) -> Term:
    turns = (compound("-", code_term(turn.guess), score_term(turn.score)) for turn in problem.turns)
    pair = pair_of(score)
    return system("member", compound("-", guess, compound(",", *pair) if pair else score), make_list(turns))


@_edit(
    "turn/2",
    "turn([1,1,2,2],(1,0)).",
    "adds a clue, in which _ is an unknown number; turn(G,S). reads",
    _turns,
)
def _turn(state: State, guess: Term, score: Term) -> AddTurn | None:
    """Only a typed variable can be a colour such as A, or the _ of an unknown number."""
    colors = {color.lower() for color in state.board.colors}
    is_named = all(str(v.name).lower() in colors for v in variables(guess))
    is_scored = not isinstance(deref(score), Var) and all(v.name and is_blank(v) for v in variables(score))
    if not (is_named and is_scored):
        return None
    code = read_code(code_of(guess), state.board)
    return AddTurn(Turn(code, typed_score(state.board, code, written_score(score))))


def _setting(indicators: str, example: str, meaning: str) -> None:
    name = indicators.partition("/")[0]

    @_edit(
        indicators,
        example,
        meaning,
        lambda problem, value: compound("=", value, setting_term(problem.board, name)),
    )
    def change(state: State, value: Term) -> SetBoard | None:
        if isinstance(chained(CELL, value)[-1], Var) or any(map(is_blank, variables(value))):
            return None
        return SetBoard(setting_of(name, value).over(Settings.of(state.board)).board())


_setting("pegs/1", "pegs(5).", "the length of a code; pegs(N). reads it, as for each setting")
_setting("colors/1 colours/1", "colors(8).", "also colors(0-9). and colors([red,green,blue]).")
_setting("guesses/1", "guesses(12).", "the turns that the codebreaker has")
_setting("repeats/1", "repeats(false).", "whether a code may use a colour twice")
_setting("scoring/1", "scoring(total).", f"one of {', '.join(RULES)}")
_setting("lies/1", "lies(1).", "at most so many scores are wrong; lies(1-1). is exactly one")


def _presets(problem: Problem, name: Term) -> Term:
    return system("member", name, make_list(key for key, board in PRESETS.items() if board == problem.board))


@_edit("preset/1", "preset(sattim-daira).", f"one of {', '.join(PRESETS)}", _presets)
def _preset(state: State, term: Term) -> SetBoard | None:
    if isinstance(deref(term), Var):
        return None
    name = text_of(term).replace("_", "-")
    return SetBoard(Board.preset(name))


def _givens(problem: Problem, pattern: Term, goal: Term) -> Term:
    facts = make_list(read_term(given.text).term for given in problem.givens)
    return system("member", compound("given", pattern, goal), facts)


@_edit("given/2", "given([A,B,_,_], A + B #= 7).", "adds a side condition on the secret", _givens)
def _given(state: State, pattern: Term, goal: Term) -> Assume | None:
    return None if isinstance(deref(goal), Var) else Assume(given_text(pattern, goal))


@command("fix/2", "edit", "fix(2,(1,1)).", "changes the score of a turn")
def _fix(state: State, number: Term, score: Term) -> Fix:
    guess = turn_of(state.problem, _number(number)).guess
    return Fix(_number(number), typed_score(state.board, guess, written_score(score)))


@command("secret/1", "edit", "secret([3,6,3,2]).", "reveals the code, and names the scores that were wrong")
def _secret(state: State, code: Term) -> Reveal:
    return Reveal(read_legal_code(code_of(code), state.board))


@command("drop/1", "edit", "drop(2).", "removes a turn")
def _drop(state: State, number: Term) -> Drop:
    return Drop(_number(number))


def _number(term: Term) -> int:
    if not isinstance(term := deref(term), int):
        raise InputError(f"a turn is named by its number, not by {cited(term)}")
    return term


@command("load/1", "edit", "load('game.pl').", "reads a game, in any layout that check reads")
def _load(state: State, name: Term) -> Load:
    from mastermind.logs.reading import read_one_game

    path = _path(name)
    options = ReadOptions(command=shlex.join(["mastermind", "assist", str(path)]))
    return Load(read_one_game(str(path.absolute() if str(path) == "-" else path), options))


def _path(term: Term) -> Path:
    name = text_of(term)
    if not name or not name.isprintable():
        raise InputError(f"{quoted(name)} cannot be the name of a file")
    return Path(name).expanduser() if name.startswith("~/") else Path(name)


command("undo/0", "edit", "undo.", "takes back the last turn or edit")(lambda state: Undo())
command("restart/0", "play", "restart.", "starts the game again")(lambda state: Restart())
command("save/1", "play", "save('game.pl').", "writes the game to a file")(
    lambda state, name: Save(_path(name))
)
command("consult/1", "play", "consult('rules.pl').", "loads your own rules")(
    lambda state, name: Consult(_path(name))
)
command("start/0", "play", "start.", "opens the menu, to play either role")(lambda state: OpenMenu())
command("quit/0", "play", "quit.", "gives up the game")(lambda state: Quit())


@command("halt/0", "play", "halt.", "leaves the program, as Ctrl-D does")
def _halt(state: State) -> NoReturn:
    raise Halt


for alias, name in (("menu", "start"), ("resign", "quit"), ("exit", "halt")):
    BUILTINS[alias, 0] = BUILTINS[name, 0]
