/*  labeling/2 with CP-SAT's help.

    Neither solver wins everywhere, so they race. clpfd searches first. If it stalls, the constraints go to
    the helper while clpfd carries on, and if the helper has an answer first, it takes over. Each of its
    solutions is unified here, where clpfd, dif/2 and freeze/2 have the last word.
*/
:- module(mastermind_cpsat, [cpsat_labeling/2, always_use_cpsat/0]).

:- use_module(library(clpfd)).
:- use_module(library(nb_set)).
:- use_module(library(prolog_wrap)).
:- use_module(helper).

head_start(0.25).           % seconds without a solution, before the helper is asked
replay_cost(0.002).         % and more for each solution so far, which the helper would have to find again

%!  always_use_cpsat is det.
%
%   From now on labeling/2 and label/1 get CP-SAT's help, whoever calls them. Where the variables are taken
%   from the left, programs rely on the order of the solutions, so that is kept.

always_use_cpsat :-
    wrap_predicate(clpfd:labeling(Options, Vars), cpsat, Own, mastermind_cpsat:wrapped(Options, Vars, Own)).

wrapped(Options, Vars, Own) :-
    ( nb_current(mastermind_racing, true) -> call(Own) ; order(Options, Order), racing(Order, Options, Vars) ).

order(Options, Order) :-
    (   \+ is_list(Options) -> Order = free
    ;   member(Option, Options), atom(Option), memberchk(Option, [ff, ffc, min, max]) -> Order = free
    ;   member(Option, Options), Option == down -> Order = down
    ;   Order = up
    ).

own_labeling(Options, Vars) :-
    b_setval(mastermind_racing, true),
    labeling(Options, Vars),
    b_setval(mastermind_racing, false).

%!  cpsat_labeling(+Options, +Vars) is nondet.
%
%   The solutions of labeling/2, each once. min(Expr) and max(Expr) order them; otherwise the order is free.

cpsat_labeling(Options, Vars) :- racing(free, Options, Vars).

racing(_, Options, Vars) :-
    \+ ( is_list(Options), is_list(Vars), \+ ground(Vars) ), !,
    own_labeling(Options, Vars).
racing(Order, Options, Vars) :-
    convlist(cost, Options, Costs),
    duplicate_term(labeling(Order, Costs, Vars), Posted),
    empty_nb_set(Seen),
    Race = race(Posted, Seen, _Since, _Helper),
    call_cleanup(solution(Race, Options, Costs, Vars), dismiss(Race, cut)).

cost(Option, Cost) :-
    nonvar(Option),
    ( Option = min(Cost) -> true ; Option = max(Gain), Cost = -Gain ).

solution(Race, Options, Costs, Vars) :-
    Race = race(_, Seen, _, _),
    restart_clock(Race),
    catch(by_clpfd(Race, Options, Vars), overtaken(First), by_cpsat(Race, First, Options, Costs, Vars)),
    duplicate_term(Vars, Solution),
    add_nb_set(Solution, Seen, true),
    ( true ; restart_clock(Race), fail ).

%   Each variable looks at the clock as it gets a value, so the search needs no thread or signal.

by_clpfd(Race, Options, Vars) :-
    term_variables(Vars, Open),
    maplist(on_value(Race), Open),
    own_labeling(Options, Vars).

on_value(Race, Var) :- freeze(Var, glance(Race)).

glance(Race) :-
    Race = race(Posted, _, _, Helper),
    (   Helper == declined -> true
    ;   \+ is_stalled(Race) -> true
    ;   var(Helper) -> \+ \+ ask(Race, Posted)
    ;   helper_is_ready(Helper) -> helper_reply(Helper, Reply), heed(Race, Reply)
    ;   true
    ).

heed(Race, declined) :- !, dismiss(Race, exit).
heed(_, Reply) :- throw(overtaken(Reply)).

is_stalled(race(_, Seen, Since, _)) :-
    get_time(Now),
    size_nb_set(Seen, Found), head_start(Start), replay_cost(Each),
    Now - Since > Start + Found * Each.

restart_clock(Race) :- get_time(Now), nb_setarg(3, Race, Now).

ask(Race, Posted) :-
    copy_term(Posted, Question, Residue),
    convlist(constraint, Residue, Constraints),
    ask_helper(Question, Constraints, Helper),
    nb_setarg(4, Race, Helper).

constraint(clpfd:Goal, Goal).
constraint(dif(X, Y), X #\= Y) :- maplist(is_number, [X, Y]).

is_number(X) :- ( var(X) -> true ; integer(X) ).

dismiss(Race, How) :-
    arg(4, Race, Helper),
    nb_setarg(4, Race, declined),
    ( compound(Helper) -> release_helper(Helper, How) ; true ).

%   The helper leaves out what it does not know. If that keeps giving false solutions, clpfd starts again.

by_cpsat(Race, First, Options, Costs, Vars) :-
    restart_clock(Race),
    reply(Race, First, Reply),
    (   Reply = values(CostValues, Values)
    ->  (   Vars = Values, maplist(#=, Costs, CostValues) *-> true
        ;   is_futile(Race), !, dismiss(Race, cut), own_labeling(Options, Vars)
        )
    ;   !, dismiss(Race, exit), Reply == declined, own_labeling(Options, Vars)
    ).

is_futile(race(_, _, Since, _)) :-
    get_time(Now), head_start(Start),
    Now - Since > 4 * Start.

reply(_, First, First).
reply(race(_, _, _, Helper), _, Reply) :-
    repeat,
    helper_reply(Helper, Reply).
