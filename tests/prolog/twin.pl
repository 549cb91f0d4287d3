% The game's predicates for SWI-Prolog, by generate and test. The caller adds pegs/1, colors/1 and turn/2.
:- use_module(library(clpfd)).
:- dynamic turn/2.

any_code(Code) :- pegs(Pegs), colors(Colors), length(Code, Pegs), all_in(Code, Colors).
all_in([], _).
all_in([Peg|Pegs], Colors) :- member(Peg, Colors), all_in(Pegs, Colors).

score(Secret, Guess, (Exact,Near)) :-
    any_code(Secret), any_code(Guess),
    foldl([S,G,Before,After]>>(S == G -> After is Before + 1 ; After = Before), Secret, Guess, 0, Exact),
    colors(Colors),
    aggregate_all(sum(min(A,B)), (member(C, Colors), times(C, Secret, A), times(C, Guess, B)), Matches),
    Near is Matches - Exact.
times(Color, Code, N) :- include(==(Color), Code, Same), length(Same, N).

consistent(Code) :- any_code(Code), \+ (turn(Guess, Score), \+ score(Code, Guess, Score)).
count(N) :- count(_, N).
count(Pattern, N) :- aggregate_all(count, consistent(Pattern), N).

% For each query on standard input, a line for each answer and then a line with "end".
main :-
    read_term(Query, [variable_names(Names)]),
    (   Query == end_of_file
    ->  true
    ;   catch(forall((Query, term_variables(Names, Open), include(fd_var, Open, Finite), label(Finite)), show(Names)),
              _, writeln(error)),
        writeln(end), main
    ).
show(Names) :-
    write(answer),
    forall((member(Name = Value, Names), nonvar(Value), \+ sub_atom(Name, 0, 1, _, '_')),
           (format(";~w=", [Name]), write_term(Value, [quoted(true), priority(699)]))),
    nl.
