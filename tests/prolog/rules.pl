:- use_module(library(clpfd)).

rising([_]).
rising([A,B|Rest]) :- A #< B, rising([B|Rest]).

factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).

tally(_, [], 0).
tally(X, [X|Xs], N) :- !, tally(X, Xs, M), N is M + 1.
tally(X, [_|Xs], N) :- tally(X, Xs, N).

steps(0, []).
steps(N, [N|Ns]) :- N > 0, M is N - 1, steps(M, Ns).

larger(X, Y, X) :- X >= Y, !.
larger(_, Y, Y).

even(X) :- 0 is X mod 2.
lowest(Code) :- consistent(Code), !.

queens(N, Qs) :- length(Qs, N), Qs ins 1..N, safe(Qs).
safe([]).
safe([Q|Qs]) :- apart(Qs, Q, 1), safe(Qs).
apart([], _, _).
apart([Q|Qs], P, D) :- P #\= Q, abs(P - Q) #\= D, E is D + 1, apart(Qs, P, E).
