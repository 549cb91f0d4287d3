import json
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest
import twin
from hypothesis import example, given
from hypothesis import strategies as st

import mastermind
from mastermind import Board, limits
from mastermind.notation.quoting import quote_atom
from mastermind.prolog.operators import INFIX, PREFIX
from mastermind.prolog.parser import TermError, Unfinished, read_term, read_terms
from mastermind.prolog.program import library
from mastermind.prolog.registry import BUILTINS, HELP
from mastermind.prolog.terms import Struct, Text, make_list, order
from mastermind.prolog.writer import write_term

PURE_GROUPS = ("control", "tests", "terms", "arithmetic", "lists", "clpfd", "game")
CODES = twin.codes(Board())

ATOMS = st.sampled_from([*INFIX, *PREFIX, "a", "[]", "{}", ".", "|", "A", "/*"]) | st.text(max_size=3)
TERMS = st.recursive(
    st.integers(-3, 3) | ATOMS | st.builds(Text, st.text(max_size=3)),
    lambda inner: (
        st.builds(Struct, ATOMS, st.lists(inner, min_size=1, max_size=2).map(tuple))
        | st.lists(inner, max_size=3).map(make_list)
    ),
    max_leaves=8,
)


@given(TERMS)
@example(Struct(":-", (Struct("-->", (0,)),)))
def test_any_term_reads_back(term):
    assert order(read_term(write_term(term) + " .").term) == order(term)


@given(st.text())
def test_any_name_reads_back(text):
    assert str(read_term(quote_atom(text)).term) == text


@given(st.text() | st.text("[](),.'\"\\=_ aX1%/*\nx0-|{}"))
def test_any_text_is_terms_or_a_syntax_error(text):
    with suppress(TermError):
        assert all(0 <= sentence.at < len(text) for sentence in read_terms(text))


PURE = [key for key in (*BUILTINS, *library()) if key[0] in HELP and HELP[key[0]].group in PURE_GROUPS]
VALUES = st.sampled_from(["X", "Y", "_", "0", "2", "-1", "a", "[]", "[X,Y,_]", "[X|Y]", "1..3", "X+Y", "#="])
GOALS = st.recursive(
    VALUES,
    lambda inner: st.builds(
        lambda key, arguments: f"{quote_atom(key[0])}({','.join(arguments[: max(key[1], 1)])})",
        st.sampled_from(PURE),
        st.lists(inner, min_size=4, max_size=4),
    ),
    max_leaves=12,
)


@given(st.lists(GOALS, min_size=1, max_size=3))
def test_any_goal_gives_answers_or_a_message(goals):
    query = ", ".join(["consistent([X,_,_])", *goals])
    with suppress(mastermind.InputError, mastermind.OutOfTime):
        for answer in islice(mastermind.query(query, (), Board(3, 3), time_limit=0.2), 3):
            assert answer["X"] in "123"


@pytest.mark.parametrize(
    ("text", "at", "unfinished"),
    [
        ("f(1 2).", 4, False),
        ("f([1,", 5, True),
        ("'a", 0, False),
        ("a = b = c", 6, False),
        ("X is 1.5", 5, False),
        ("a(1)\n\nb(2).", 4, False),
    ],
)
def test_syntax_errors_know_their_place(text, at, unfinished):
    with pytest.raises(TermError) as caught:
        list(read_terms(text))
    assert caught.value.at == at
    assert isinstance(caught.value, Unfinished) == unfinished


def test_an_unknown_escape_writes_no_file(run):
    assert "'\\g' is no escape" in run(typed="save('logs\\game.pl').\n").out
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("query", "answers"),
    [
        ("consistent([_A,_,_,_]), score([_A,1,1,1],[6,2,2,2],(1,0))", ["true"]),
        ("count([X,_,_,_],N), consistent([Y,1,1,1]), X \\= Y", [f"N = 1080, Y = {y}" for y in "123456"]),
        ("score([1,2,3,4],[1,1,2,2],[1,1])", ["true"]),
        ("score([1,2,3,4],[1,1,1,2],B-W)", ["B = 1, W = 1"]),
        ("turn([1,1,2,2],2-0), turn(G,B-W)", ["G = [1,1,2,2], B = 2, W = 0"]),
        (":- use_module(library(clpfd))", ["true"]),
        ("X \\= 1, X \\= Y, consistent([X,Y,Y,Y]), Y = 2, X < 5", ["X = 3, Y = 2", "X = 4, Y = 2"]),
        ("count(X,N), X = [1,Y,_,_], Y \\= 2", ["X = [1,Y,_,_], N = 180"]),
        ("between(1,2,C), C \\= 1, count([C,_,_,_],N)", ["C = 2, N = 216"]),
        ("hint(G), score([2,5,4,1],G,S), turn(G,S), count(N)", ["G = [1,1,2,3], S = (0,2), N = 222"]),
        ("colors([red,blue]), consistent([A,B,B,B]), A #\\= B, element(1,[A],red)", ["A = red, B = blue"]),
        ("colors('A-C'), pegs(3), consistent(X), all_different(X), X = [b,c|_]", ["X = [b,c,'A']"]),
        ("consistent(X), sum(X,#=,S), labeling([max(S)],X), !", ["X = [6,6,6,6], S = 24"]),
        (
            "pegs(16), aggregate_all(max(_A),consistent([_A|_]),M), setof(_A,_T^consistent([_A|_T]),[F|_])",
            ["M = 6, F = 1"],
        ),
        ("preset(P), repeats(R), scoring(S), guesses(G)", ["P = classic, R = true, S = standard, G = 10"]),
        ("format(\"~a~t~6|~t~d~4+~n~q\", [ab,7,'A'])", ["ab       7", "'A'", "true"]),
    ],
)
def test_answers(query, answers, run):
    assert run("query", query).out.splitlines() == answers


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("assertz(a)", "subset of SWI-Prolog"),
        ("X is 7/2", "floats"),
        ("X is sqrt(4)", "subset of SWI-Prolog"),
        ("X is Y + 1", "'Y' is unbound"),
        ("X is 1 mod 0", "divides by zero"),
        ("X #> 3", "X has no bounds"),
        ("X is 9^9^9", "at most"),
        ("X in 1..10, X^30 #= Y", "must stay within"),
        ("X = f(X)", "cyclic"),
        ("X = [a|X], length(X,_)", "cyclic"),
        ("G = (true,G), G", "cyclic"),
        ("colors([red,blue]), consistent([A|_]), A #> 1", "names"),
        ("colors([red,blue]), A + 1 #= _, consistent([A|_])", "names"),
        ("count([X,_,_,_],N), X \\= Y", "cannot obey"),
        ("X ins 1..3", "list of known length"),
        ("call(1)", "no goal"),
        ("count(consistent(X),N)", "aggregate_all(count,Goal,N)"),
        ("consistent(X), sum(X,=,8)", "the relation is one of"),
        ("X != 1", "unequal is \\="),
        ("why_not([1,_,_,_])", "a whole code"),
        ('format("~w ~w",[a])', "no argument left"),
    ],
)
def test_errors_name_their_cause(query, cause, run):
    result = run("query", query)
    assert (result.code, cause in result.err) == (2, True), result.err


def test_exit_codes_and_limits(run, write, monkeypatch):
    rules = write("loop :- loop.\ndeep :- deep, fail.\n", "endless.pl")
    monkeypatch.setattr(limits, "DEPTH", 5000)
    assert run("query", "loop", "--consult", rules, "--time-limit", 0.2).code == 3
    assert "endless.pl:2: more than 5,000 goals" in run("query", "deep", "--consult", rules).err
    assert run("query", "fail")[:2] == (1, "")
    assert len(run("query", "between(1,inf,X)").out.splitlines()) == 20
    assert "turns 1 and 2" in run("query", "consistent(X)", write("1122 0 0\n2211 0 1\n")).err
    assert run("query", "write(a), X = (1,0), _Y = 2", "--format", "json")[1:] == ('{"X":"(1,0)"}\n', "a")


def test_consulting(run, write):
    write(":- dynamic seen/1.\nmember(mine,_).\nf(X, Y) :- g(X).\n", "mine.pl")
    out = run(typed="consult(mine), member(X,[1]).\nmemberchk(X,[1]).\nseen(_).\nf(1,2).\n").out
    assert "mine.pl:3: singleton variable Y" in out
    assert "X = mine.\nX = 1.\nfalse.\nError: mine.pl:3: there is no predicate 'g/1'" in out
    write("ok.\nconsistent(_).\nlength(a,b).\nbad( :- .\n", "bad.pl")
    out = run(typed="consult('bad.pl').\nok.\n").out
    for part in (
        "bad.pl:3: length/2 is built in",
        "bad.pl:4: syntax",
        "no predicate 'ok/0'",
    ):
        assert part in out


@pytest.mark.parametrize(
    "goal",
    [
        "sum(X,#=,40), chain(X,#=<)",
        "sum_list(X,S), S < 18",
        "maplist(<(14),X), \\+ member(16,X)",
        "is_set(X)",
        "X = [A,B,C,D|T], \\+ member(A,T), \\+ member(B,T), \\+ member(C,T), \\+ member(D,T)",
    ],
)
def test_constraints_go_into_the_model(goal, run):
    """No list of 16^16 codes could be filtered for so rare a code."""
    result = run("query", f"consistent(X), {goal}", "--pegs", 16, "--colors", 16, "--limit", 1, "--stats")
    assert result.code == 0
    assert "cpsat: 1 search;" in result.err


def test_all_answers_come_from_one_search(run):
    result = run("query", "consistent(X)", "--all", "--stats")
    assert result.out.splitlines() == [f"X = [{','.join(code)}]" for code in CODES]
    assert "cpsat: 1 search;" in result.err


@pytest.mark.parametrize("engine", ["cpsat", "csp", "sweep"])
@pytest.mark.parametrize(
    ("goal", "holds"),
    [
        ("sum(Code,#=,S), S mod 7 #= 0", lambda code: sum(code) % 7 == 0),
        ("member(3,Code), \\+ member(2,Code)", lambda code: 3 in code and 2 not in code),
        ("element(I,Code,4), I #> 1", lambda code: 4 in code[1:]),
        ("msort(Code,Code)", lambda code: sorted(code) == code),
        ("reverse(Code,Code)", lambda code: code[::-1] == code),
        (
            "global_cardinality(Code,[1-N,2-N,3-_])",
            lambda code: code.count(1) == code.count(2) and max(code) < 4,
        ),
        ("max_list(Code,3), is_set(Code)", lambda code: sorted(code) == [1, 2, 3]),
        ("Code = [A|_], A #= 2*_", lambda code: code[0] % 2 == 0),
    ],
)
def test_side_conditions(goal, holds, engine, run):
    out = run("solve", "--pegs", 3, "--colors", 4, "--given", goal, "--all", "--engine", engine).out
    codes = [list(map(int, code)) for code in twin.codes(Board(3, 4))]
    assert sorted(map(json.loads, out.split())) == [code for code in codes if holds(code)]


@pytest.mark.parametrize(
    "goal",
    ["write(x)", "save('a.pl')", "(true ; load(a))", "consult(a)", "halt", "between(1,inf,_)", "mine(X)"],
)
def test_a_transcript_cannot_act(goal, run, write, monkeypatch):
    monkeypatch.setattr(limits, "CASES", 50)
    [report] = mastermind.check_file(write(f"turn([1,1,2,2],(1,0)).\ngiven(X, {goal}).\n"))
    assert report.verdict == "malformed"
    assert report.diagnostics[0][:3] == ("bad-given", "error", 2)
    assert not Path("a.pl").exists()


def test_a_side_condition_counts_wherever_turns_do(run):
    typed = "given([A,B,C,D], A+B+C+D #= 24).\ncount(N).\nhint.\nwhy_not(1111).\nsave('a.pl').\n6666 0 0\n"
    out = run(typed=typed).out
    for part in ("N = 1.", "Hint: [6,6,6,6]", "by given 1", "Contradiction: turn 1 and given 1 cannot both"):
        assert part in out
    assert Path("a.pl").read_text().startswith("mastermind_transcript(2).")
    report = json.loads(run("check", "a.pl", "--given", "all_different(Code)", "--format", "json").out)
    assert report["conflict"] == []
    assert report["conflict_givens"] == [1, 2]
    assert report["fewest_changes"] is None


@pytest.mark.parametrize("form", [[], ["--words"], ["--format", "json"]])
def test_a_puzzle_needs_its_side_condition(form, run, write):
    text = run("puzzle", "--given", "sum(Code,#=,14)", "--seed", 1, *form).out
    [report] = mastermind.check_file(write(text))
    fitting = twin.fitting(Board(), report.turns)
    assert [code for code in fitting if sum(map(int, code)) == 14] == [report.code]
    assert report.verdict == "unique"
    assert len(fitting) > 1


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("[X,Y] ins 1..2, all_different([X,Y]), X = 1, Y == 2", "X = 1, Y = 2"),
        ("[X,Y] ins 0..9, X + Y #= 4, X - Y #= 2, integer(X)", "X = 3, Y = 1"),
        ("_X #> _Y, var(_X), _X \\== _Y, _X = 2, _Y = 1", "true"),
        ("_X in 1..3\\/7, _Y #= _X + 1, _Y #\\= 3, fd_dom(_Y,D)", "D = 2\\/4\\/8"),
        ("_X #> 2, fd_size(_X,N), fd_sup(_X,S), _X = 3", "N = sup, S = sup"),
        ("X = 010, Y = 0'\\x41\\, Z is 6 xor 3 + 0b1", "X = 10, Y = 65, Z = 6"),
        ("catch((member(X,[1,2]), X > 1, throw(at(X))), at(Y), true)", "Y = 2"),
        ("catch((catch(member(_X,[1,2]), _, fail), throw(late)), B, true)", "B = late"),
        ("turn(0011,(0,0)), turn(G,_)", "G = [0,0,1,1]"),
    ],
)
def test_exact_answers(query, answer, run):
    result = run("query", query, "--colors", "0-9")
    assert result.out.splitlines()[0] == answer


@pytest.mark.parametrize(
    "goal", ["_ is 7/2", "atom_length(abc,_)", "_ is 9^9^9", "X in 1..2, copy_term(X,_)"]
)
def test_what_is_left_out_cannot_be_caught(goal, run):
    assert run("query", f"catch(({goal}), _, true)").code == 2


@pytest.mark.parametrize(
    "query", ["{}, consistent([X,Y,1,1])", "consistent([X,Y,1,1]), {}", "{}, count([X,Y,_,_],N)", "{}, X = 1"]
)
def test_a_difference_means_the_same_in_a_rule(query, run, write):
    rules = write("differ(A, B) :- A \\= B.\n", "rules.pl")
    inline, called = (
        run("query", query.format(goal), "--consult", rules) for goal in ("X \\= Y", "differ(X,Y)")
    )
    assert inline == called


def test_a_file_may_define_our_names_and_load_its_neighbours(run, write):
    write(":- use_module(main).\ncount(_, mine).\nsame_length(_, _).\n", "other.pl")
    write(":- use_module(other).\nstart :- count(a, N), reverse([N,b], L), print(L).\n", "main.pl")
    out = run(typed="consult(main), start.\nlisting(start).\n").out
    assert "its start/0 replaces the built-in one" in out
    assert "[b,mine]\ntrue.\nstart :-\n    count(a, N),\n    reverse([N, b], L),\n    print(L).\n" in out


@pytest.mark.parametrize("domain", ["0..1", "-1..0"])
def test_a_factor_is_free_where_the_other_may_be_zero(domain):
    goal = f"X in 5..6, Y in {domain}, X * Y #= 0, label([X,Y])"
    assert list(mastermind.query(goal)) == [{"X": "5", "Y": "0"}, {"X": "6", "Y": "0"}]


def test_a_string_of_one_character_evaluates_to_its_code():
    assert list(mastermind.query('X is "a" + 1')) == [{"X": "98"}]


def test_format_takes_the_empty_list_as_empty_text(run):
    assert run("query", 'format("<~s>",[[]])').out.startswith("<>")


@pytest.mark.parametrize("code", ["[1,1,2]", "[1,2,9]"])
def test_a_code_that_the_board_forbids_is_not_consistent(code):
    assert not list(mastermind.query(f"consistent({code})", [], Board(3, 6, repeats=False)))
