/*  What `mastermind prolog` runs: it loads the library, the game and the programs, as a file of terms says. */
:- module(mastermind_session, []).

:- dynamic goal/1.
:- initialization(prepare).

prepare :-
    getenv('MASTERMIND_SESSION', File),
    set_prolog_flag(warn_override_implicit_import, false),
    use_module(library(mastermind), [op(_, _, _)]),
    read_file_to_terms(File, Steps, [module(mastermind_session), encoding(utf8)]),
    delete_file(File),
    offer_library,
    maplist(take, Steps).

%   The game's facts are imported, so that a program can assert them. The rest is only inherited, as the
%   system's own predicates are. So a program that has a sum/3 of its own, or another solver, meets no clash.

offer_library :-
    module_property(mastermind_game, file(Game)),
    user:use_module(Game),
    user:use_module(library(clpfd), [op(_, _, _)]),
    set_module(mastermind_offered:base(system)),
    mastermind_offered:use_module(library(mastermind)),
    add_import_module(user, mastermind_offered, end).

take(helper(Program, Arguments)) :- assertz(mastermind_helper:command(Program, Arguments)).
take(game(Facts)) :-
    forall((mastermind_game:kind(Kind, _), \+ \+ memberchk(Kind, Facts)), retractall(mastermind_game:Kind)),
    forall(member(Fact, [was_loaded|Facts]), assertz(mastermind_game:Fact)).
take(cpsat) :- mastermind_cpsat:always_use_cpsat.
take(program(File)) :- load_files(user:File, []).
take(goal(Text)) :- assertz(goal(Text)).

run :-
    goal(Text),
    catch(( term_string(Goal, Text, [module(user)]), user:Goal -> Code = 0 ; Code = 1 ),
          Ball, ( tell_of(Ball), Code = 2 )),
    halt(Code).

tell_of(Ball) :- Ball = unwind(_), !, throw(Ball).       % how newer versions halt
tell_of(Ball) :- Ball = error(_, _), !, print_message(error, Ball).
tell_of(Ball) :- print_message(error, format('Unhandled exception: ~p', [Ball])).
