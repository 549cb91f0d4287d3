/*  The game, as dynamic facts: the classic board, until `mastermind prolog` loads another. */
:- module(mastermind_game, [pegs/1, colors/1, turn/2, given/2]).

:- dynamic pegs/1, colors/1, turn/2, given/2, guesses/1, repeats/1, scoring/1, lies/1, was_loaded/0.

pegs(4).
colors([1,2,3,4,5,6]).
guesses(10).
repeats(true).
scoring(standard).
lies(0).

%   A fact of the game. Unless one was loaded, a program's own facts win, such as those of a saved game.
%   A saved list of codes is refused, since passing over it would give codes that are not on it.

fact(_) :-
    current_predicate(user:code_list/1),
    predicate_property(user:code_list(_), number_of_rules(0)),
    user:code_list(Words), atom(Words),
    throw(error(domain_error(board_without_a_list, code_list/1), _)).
fact(Fact) :-
    (   \+ was_loaded, is_programs_own(Fact) -> user:Fact
    ;   call(Fact)
    ).

is_programs_own(Fact) :-
    functor(Fact, Name, Arity), functor(Head, Name, Arity),
    current_predicate(user:Name/Arity),
    \+ predicate_property(user:Head, imported_from(_)),
    predicate_property(user:Head, number_of_rules(0)),
    kind(Head, IsValid),
    forall(user:Head, IsValid).

kind(pegs(N), integer(N)).
kind(colors(Colors), color_list(Colors, _)).
kind(guesses(N), integer(N)).
kind(repeats(Flag), is_of_type(boolean, Flag)).
kind(scoring(Rule), memberchk(Rule, [standard, 'exact-only', total, 'per-slot'])).
kind(lies(Lies), (integer(Lies) ; Lies = _-_)).
kind(given(_, Goal), callable(Goal)).
kind(turn(Guess, Score), (is_list(Guess), Score = (_,_))).

%   As in a transcript: colors(6), colors(0-9) or colors([1,3,5]).

color_list(Count, Colors) :- integer(Count), numlist(1, Count, Colors).
color_list(First-Last, Colors) :- integer(First), integer(Last), numlist(First, Last, Colors).
color_list(Colors, Colors) :- is_of_type(list(integer), Colors).
