/*  library(mastermind): the game as clpfd constraints, and labelling by CP-SAT.

    Colours are integers. A score is (Exact,Near), where either may be unknown.
    The module has another name than its file, so that a program may call itself mastermind.
*/
:- module(mastermind_library, [consistent/1, score/3, count/1, hint/1]).

:- reexport(library(clpfd)).
:- reexport(game).
:- reexport(cpsat, [cpsat_labeling/2]).
:- use_module(helper).

%!  consistent(?Code) is semidet.
%
%   Code fits every turn and side condition. This only posts constraints: the caller labels.

consistent(Code) :-
    code(Code),
    ( game(repeats(false)) -> all_distinct(Code) ; true ),
    findall(Guess-Score, game(turn(Guess, Score)), Turns),
    pairs_keys(Turns, Guesses),
    palette([Code|Guesses], Colors),
    maplist(occurrences(Code), Colors, Held),
    game(lies(Lies)),
    scored(Lies, Turns, Code, Colors-Held),
    findall(Pattern-Goal, game(given(Pattern, Goal)), Givens),
    maplist(obeys(Code), Givens).

scored(0, Turns, Code, Counts) :- !,
    maplist(true_turn(Code, Counts), Turns).
scored(Lies, Turns, Code, Counts) :-
    ( Lies = Least-Most -> true ; Least = 0, Most = Lies ),
    maplist(doubtful_turn(Code, Counts), Turns, Wrongs),
    Wrong in Least..Most,
    sum(Wrongs, #=, Wrong).

true_turn(Code, Counts, Guess-Score) :-
    score(Code, Counts, Guess, Score).

%   Wrong is 1 if the score is a lie. A win is never lied about, either way.

doubtful_turn(Code, Counts, Guess-(Exact,Near), Wrong) :-
    score(Code, Counts, Guess, (TrueExact,TrueNear)),
    ( var(Exact) -> Exact = TrueExact ; true ),
    ( var(Near) -> Near = TrueNear ; true ),
    Wrong #<==> Exact #\= TrueExact #\/ Near #\= TrueNear,
    length(Code, Pegs),
    Wrong #==> Exact #< Pegs #/\ TrueExact #< Pegs.

%   A side condition may be any goal, so it is tested on each whole code. Its constraints also prune early.

obeys(Code, Pattern-Goal) :-
    copy_term(Pattern-Goal, Code-Early),
    comma_list(Early, Goals),
    include(is_constraint, Goals, Constraints),
    maplist(call, Constraints),
    when(ground(Code), \+ \+ (Pattern = Code, holds(Goal))).

holds(Goal) :-
    call(Goal),
    term_attvars(Goal, Open),
    include(is_finite, Open, Rest),
    label(Rest).

is_constraint(Goal) :-
    functor(Goal, Name, _),
    sub_atom(Name, 0, 1, _, #),
    forall(sub_term(Part, Goal), \+ atom(Part)).
is_constraint(Goal) :-
    member(Goal0, [all_different(List), all_distinct(List), sum(List, _, _), chain(List, _)]),
    subsumes_term(Goal0, Goal), Goal0 = Goal,
    is_list(List).

is_finite(X) :- fd_var(X), fd_size(X, Size), integer(Size).

%!  score(?Secret, ?Guess, ?Score) is semidet.
%
%   Guess gets Score from Secret. Any of them may be unknown. The turns play no part.

score(Secret, Guess, Score) :-
    ( is_list(Guess) -> same_length(Guess, Secret) ; true ),
    pegs_of(Secret), same_length(Secret, Guess), pegs_of(Guess),
    palette([Secret, Guess], Colors),
    maplist(occurrences(Secret), Colors, Held),
    score(Secret, Colors-Held, Guess, Score).

score(Secret, Colors-Held, Guess, (Exact,Second)) :-
    game(scoring(Rule)),
    maplist(same_peg, Secret, Guess, Hits),
    sum(Hits, #=, Exact),
    maplist(occurrences(Guess), Colors, Guessed),
    maplist(credit(Rule), Guessed, Held, Credits),
    sum(Credits, #=, Matches),
    second_number(Rule, Exact, Matches, Second).

same_peg(Peg, Other, Same) :-
    (   Other == (-) -> Same = 0        % a hole matches nothing
    ;   Same #<==> Peg #= Other
    ).

occurrences(Code, Color, Count) :-
    maplist(same_peg(Color), Code, Flags),
    sum(Flags, #=, Count).

credit(Rule, Guessed, Held, Credit) :-
    (   Guessed == 0 -> Credit = 0
    ;   Rule == 'per-slot' -> Credit #= Guessed * min(Held, 1)
    ;   Credit #= min(Guessed, Held)
    ).

second_number(Rule, Exact, Matches, Second) :-
    (   Rule == total -> Second #= Matches
    ;   Rule == 'exact-only' -> true
    ;   Second #= Matches - Exact
    ).

code(Code) :-
    game(pegs(Pegs)),
    length(Code, Pegs),
    in_palette(Code).

%   A list that is known may have any length and any numbers.

pegs_of(Code) :-
    (   is_list(Code) -> term_variables(Code, Open), in_palette(Open)
    ;   code(Code)
    ).

in_palette(Pegs) :-
    board_colors([First|Others]),
    foldl(with_color, Others, First, Palette),
    Pegs ins Palette.

with_color(Color, Domain, Domain \/ Color).

board_colors(Colors) :-
    game(colors(Stated)),
    ( mastermind_game:color_list(Stated, Colors) -> true ; type_error(list(integer), Stated) ).

palette(Codes, Colors) :-
    board_colors(Stated),
    append([Stated|Codes], Pegs),
    include(integer, Pegs, Numbers),
    sort(Numbers, Colors).

%!  count(-Count) is det.
%!  hint(-Guess) is semidet.
%
%   How many codes fit, and the best next guess: both as at the prompt.

count(Count) :- ask(count, Count).
hint(Guess) :- ask(hint, Guess).

ask(Question, Answer) :-
    findall(Fact, (mastermind_game:kind(Fact, _), game(Fact), blank_unknown_numbers(Fact)), Facts),
    setup_call_catcher_cleanup(
        ask_helper(Question, Facts, Helper),
        helper_reply(Helper, Reply),
        How,
        release_helper(Helper, How)),
    Reply = yes(Answer).

blank_unknown_numbers(Fact) :-
    ( Fact = turn(_, Score) -> term_variables(Score, Unknown), maplist(=('$VAR'('_')), Unknown) ; true ).

game(Fact) :- mastermind_game:fact(Fact).
