% A score as clpfd constraints. It runs at our prompt and in SWI-Prolog alike.
:- use_module(library(clpfd)).

fits(Code, Colors, Guess-(Exact,Near)) :-
    maplist(same, Code, Guess, Hits), sum(Hits, #=, Exact),
    maplist(shared(Code, Guess), Colors, Shared), sum(Shared, #=, Exact + Near).

same(Peg, Color, Truth) :- Truth #<==> Peg #= Color.

shared(Code, Guess, Color, N) :-
    occurs(Color, Code, InCode), occurs(Color, Guess, InGuess), N #= min(InCode, InGuess).

occurs(Color, Pegs, N) :- maplist(same(Color), Pegs, Truths), sum(Truths, #=, N).
