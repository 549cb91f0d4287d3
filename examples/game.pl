% Mastermind in both roles, on library(mastermind). Run `mastermind prolog examples/game.pl`, and type start.
:- use_module(library(mastermind)).

start :-
    format("Who guesses: me. or you. ?~n"),
    ask(Role, memberchk(Role, [me, you])),
    retractall(turn(_, _)),
    play(Role).

play(me) :-
    pegs(Pegs), length(Secret, Pegs), maplist(any_color, Secret),
    format("Type guesses, such as [1,1,2,2].~n"),
    break_code(Secret).
play(you) :-
    format("Think of a code, and score each guess like this: (1,0).~n"),
    guess_code.

any_color(Peg) :- colors(Colors), random_member(Peg, Colors).

break_code(Secret) :-
    ask(Guess, (ground(Guess), is_list(Guess), same_length(Guess, Secret), maplist(integer, Guess))),
    score(Secret, Guess, Score),
    assertz(turn(Guess, Score)),
    count(Left),
    format("(~w); codes that fit: ~D.~n", [Score, Left]),
    ( Guess == Secret -> format("You have won.~n") ; break_code(Secret) ).

guess_code :-
    (   hint(Guess)
    ->  format("My guess is ~w.~n", [Guess]),
        ask((Exact,Near), (integer(Exact), integer(Near))),
        assertz(turn(Guess, (Exact,Near))),
        ( pegs(Exact) -> format("I have won.~n") ; guess_code )
    ;   format("No code fits those scores.~n")
    ).

% Reads terms until one passes the test.
ask(Term, Test) :-
    catch(read(Typed), error(syntax_error(_), _), true),
    (   Typed == end_of_file -> fail
    ;   nonvar(Typed), Term = Typed, call(Test) -> true
    ;   format("That is no answer; try again.~n"), ask(Term, Test)
    ).
