% For each query on standard input, one line: what it printed, and its answers or the kind of its error.
:- use_module(library(http/json)).

% Rules are asserted, since the compiler would change what a lambda shares with its clause.
outcomes :-
    read_term(Term, [variable_names(Names)]),
    (   Term == end_of_file -> true
    ;   Term = (?- Query) -> report(Query, Names), outcomes
    ;   assertz(Term), outcomes
    ).

report(Query, Names) :-
    catch(outcome(Query, Names, Outcome), Ball, (kind(Ball, Kind), Outcome = _{error: Kind})),
    json_write_dict(current_output, Outcome, [width(0)]), nl.

outcome(Query, Names, _{printed: Printed, answers: Answers}) :-
    include([Name = _]>>memberchk(Name, ['X', 'Y', 'Z', 'W']), Names, Shown),
    with_output_to(string(Printed),
                   call_with_inference_limit(findall(Answer, answer(Query, Shown, Answer), Answers), 300000, Result)),
    ( Result == inference_limit_exceeded -> throw(endless) ; true ).

answer(Query, Shown, Answer) :-
    call(Query),
    ( acyclic_term(Query) -> true ; throw(endless) ),
    term_variables(Shown, Open), include(fd_var, Open, Finite), label(Finite),
    findall(Name-Text, (member(Name = Value, Shown), nonvar(Value), text(Value, Text)), Pairs),
    dict_pairs(Answer, _, Pairs).

text(Value, Text) :-
    copy_term_nat(Value, Plain), term_variables(Plain, Variables), maplist(=('$VAR'('_')), Variables),
    format(string(Text), "~W", [Plain, [quoted(true), priority(699), numbervars(true)]]).

kind(Ball, endless) :- Ball == endless, !.
kind(error(resource_error(_), _), endless) :- !.
kind(error(Formal, _), Kind) :- nonvar(Formal), !, functor(Formal, Kind, _).
kind(_, ball).
