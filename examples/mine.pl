:- use_module(library(clpfd)).

% Each peg is higher than the one before.
rising([_]).
rising([A,B|Rest]) :- A #< B, rising([B|Rest]).
