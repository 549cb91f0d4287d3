"""`mastermind prolog`: the library against the twin, and CP-SAT's labelling against clpfd's own."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from test_random_games import draw

pytestmark = pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog (swipl) is not installed")

EXAMPLE = Path(__file__).parents[2] / "examples" / "game.pl"
# Every search stalls at once, and waits for the helper, so that CP-SAT gives all the solutions.
HELPER_ALWAYS_WINS = """
:- wrap_predicate(mastermind_cpsat:is_stalled(_), test, _, true).
:- wrap_predicate(mastermind_helper:helper_is_ready(_), test, _, true).
"""
NEVER_GIVES_UP = ":- wrap_predicate(mastermind_cpsat:is_futile(_), test, _, fail).\n"
MODELS = [
    "[X,Y,Z] ins -3..3, X mod 3 #= Y // 2, X*Y #\\= Z",
    "[X,Y,Z] ins 1..4, dif(X,Y), freeze(Z, Z =\\= 2), dif(f(X,Y), f(1,Z))",
    "[X,Y,Z] ins 0..3, (X #> Y #\\/ Z #= 1) #<==> B, B + X #= 2, _Free #> Z",
    "[X,Y,Z] ins 1..2, [A,B,C] ins 1..2, all_different([A,B,C]), A #=< X + Y",  # no solution, but clpfd's
    "[X,Y,Z] ins 1..3, circuit([X,Y,Z])",
    "[X,Y,Z] ins 0..4, serialized([X,Y,Z], [2,0,1])",
    "[X,Y,Z] ins 1..3, global_cardinality([X,Y,Z], [1-N,2-N,3-_])",
    "[X,Y,Z] ins 1..3, element(X, [Y,2,Z], V), V #> 1, tuples_in([[Y,Z]], [[1,2],[2,2],[3,1]])",
    "[X,Y] ins 0..5, Z #= X xor Y, Z in 0..2, lex_chain([[X,Y],[Y,Z]])",
    "[X,Y,Z] ins -2..2, (X // Y #= Z) #\\/ (X #= Y^2), abs(X - Z) #\\= 1",
]


def prolog(*args, typed="", **more):
    command = [sys.executable, "-m", "mastermind", "prolog", *map(str, args)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=200, **more)


def test_the_library_refuses_a_saved_list_of_codes(write):
    program = write(":- use_module(library(mastermind)).\ncode_list('1123 1124').\n", "listed.pl")
    assert "board_without_a_list" in prolog(program, "--goal", "consistent(_)").stderr


@pytest.mark.slow
def test_the_library_agrees_with_the_twin(write):
    cases = [replace(draw(Random(seed)), secret=None) for seed in range(60)]
    cases = [case for case in cases if not case.board.codes]
    files = [write(case.facts(), f"{number}.pl") for number, case in enumerate(cases)]
    program = write(
        """try(File) :-
            forall(mastermind_game:kind(Fact, _), retractall(mastermind_game:Fact)),
            read_file_to_terms(File, [_|Facts], []),
            forall(member(Fact, Facts), assertz(mastermind_game:Fact)),
            findall(X, (consistent(X), label(X)), Codes), count(N), print([N, Codes]), nl.""",
        "try.pl",
    )
    result = prolog(program, "--goal", f"maplist(try, {list(map(str, files))})")
    found = [json.loads(line) for line in result.stdout.splitlines()]
    wanted = [[list(map(int, code)) for code in case.codes()] for case in cases]
    assert found == [[len(codes), codes] for codes in wanted], result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("options", ["[]", "[max(X+Y),min(Z)]"])
def test_cpsat_gives_the_solutions_of_clpfd_in_order_of_cost(options, write):
    program = """same(Options, Vars) :-
        findall(Vars, labeling(Options, Vars), Own), findall(Vars, cpsat_labeling(Options, Vars), Found),
        msort(Own, Set), msort(Found, Set),
        ( Options == [] -> true ; maplist(cost, Own, Costs), maplist(cost, Found, Costs) ).
    cost([X,Y,Z], Sum-Z) :- Sum is X + Y.
    """
    goal = ", ".join(
        f"(\\+ ({model}, same({options}, [X,Y,Z])) -> print({n}) ; true)" for n, model in enumerate(MODELS)
    )
    result = prolog(write(HELPER_ALWAYS_WINS + NEVER_GIVES_UP + program, "same.pl"), "--goal", goal)
    assert result.stdout == ""
    assert result.stderr == ""


@pytest.mark.slow
@pytest.mark.parametrize("options", ["[]", "[down]", "[max(X+Y),bisect]"])
def test_labeling_from_the_left_keeps_the_order_of_clpfd(options, write):
    """The last model has too many solutions to be sorted at a glance."""
    models = [*MODELS, "[X,Y,Z] ins 0..60, X + 2*Y #= Z + 7, Mask in 0..1000000, Mask #= X xor Y"]
    goal = ", ".join(
        f"forall(limit(40, ({model}, labeling({options}, [X,Y,Z]))), writeln(X/Y/Z))" for model in models
    )
    helped = prolog(write(HELPER_ALWAYS_WINS + NEVER_GIVES_UP, "a.pl"), "--cpsat", "--goal", goal)
    assert helped.stdout == prolog("--goal", goal).stdout != ""


@pytest.mark.slow
def test_false_solutions_hand_the_search_back_to_clpfd(write):
    goal = (
        "X in 1..50, freeze(X, X mod 7 =:= 0), findall(X, cpsat_labeling([], [X]), L), msort(L, S), print(S)"
    )
    futile = ":- wrap_predicate(mastermind_cpsat:is_futile(_), test, _, true).\n"
    assert (
        prolog(write(HELPER_ALWAYS_WINS + futile, "a.pl"), "--goal", goal).stdout == "[7,14,21,28,35,42,49]"
    )


@pytest.mark.slow
@pytest.mark.parametrize("leaving", ["!", "throw(out)", "fail"])
def test_a_search_that_is_left_leaves_no_busy_process(leaving, write):
    search = f"catch(\\+ \\+ (X in 1..9, label([X]), {leaving} ; true), out, true)"
    children = "current_prolog_flag(pid, P), format(atom(C), 'pgrep -c -P ~d python', [P]), shell(C, _)"
    result = prolog(write(HELPER_ALWAYS_WINS, "a.pl"), "--cpsat", "--goal", f"{search}, {children}")
    assert result.stdout == ("1\n" if leaving == "fail" else "0\n")  # one that has finished waits for more


@pytest.mark.slow
def test_a_helper_that_dies_is_an_error():
    kill = "mastermind_helper:idle(helper(P,_,_)), process_kill(P, kill), sleep(0.1)"
    result = prolog("--goal", f"count(_), {kill}, catch(count(_), error(E,_), print(E)), count(N), print(N)")
    assert result.stdout == "mastermind_error('the helper process has died')1296"


@pytest.mark.slow
def test_a_programs_own_names_win_in_silence(write):
    program = ":- module(mastermind, [go/0]).\nscore(a,b,mine).\ngo :- score(a,b,S), count(N), print(S-N).\n"
    own = write(
        ":- use_module(library(bounds)).\n:- dynamic pegs/1.\nsum(1,2,3).\nturn(_,_) :- halt(9).\n", "b.pl"
    )
    result = prolog(write(program, "mastermind.pl"), own, "--goal", "go, sum(1,2,3), \\+ pegs(_)")
    assert result.returncode == 0
    assert result.stdout == "mine-1296"
    assert result.stderr == ""


@pytest.mark.slow
def test_a_saved_game_is_a_program(run):
    run(typed="given([A,B,_,_], A + B #= 7).\nturn([1,1,2,2],(1,0)).\nsave('a.pl').\n")
    assert (
        prolog("a.pl", "--goal", "count(N), print(N)").stdout == run("solve", "a.pl", "--count").out.strip()
    )


@pytest.mark.slow
def test_names_of_colours_are_numbered(write):
    result = prolog("--load", write("red red blue 3 0\n"), "--goal", "hint(G), print(G)")
    assert result.stdout == "[1,1,2]"
    assert "1 red, 2 blue" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("goal", "code"), [("true", 0), ("fail", 1), ("throw(x)", 2), ("a b", 2), ("halt(7)", 7)]
)
def test_exit_codes(goal, code):
    assert prolog("--goal", goal).returncode == code


def test_without_swipl_it_says_how_to_get_it():
    result = prolog(env={**os.environ, "PATH": ""})
    assert result.returncode == 2
    assert "swi-prolog-nox" in result.stderr


@pytest.mark.slow
def test_the_example_plays_as_codemaker():
    assert "I have won" in prolog(EXAMPLE, "--goal", "start", typed="you.\nwhat.\n(0,2).\n(4,0).\n").stdout


@pytest.mark.slow
def test_the_example_plays_as_codebreaker():
    result = prolog(EXAMPLE, "--pegs", 1, "--colors", 2, "--goal", "start", typed="me.\n[1].\n[2].\n")
    assert "You have won" in result.stdout
