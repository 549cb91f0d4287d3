% Classic models in plain clpfd, which know nothing of CP-SAT. Each goal finds its first or best solution.
:- use_module(library(clpfd)).

mastermind(Pegs, Colors, Turns) :-
    set_random(seed(1)),
    random_code(Pegs, Colors, Secret), length(Guesses, Turns), maplist(random_code(Pegs, Colors), Guesses),
    length(Code, Pegs), Code ins 1..Colors, numlist(1, Colors, Palette),
    maplist(counts(Palette), [Secret, Code], [Held, Counts]), sum(Counts, #=, Pegs),
    maplist(same_score(Palette, Secret-Held, Code-Counts), Guesses),
    labeling([ff], Code).

random_code(Pegs, Colors, Code) :- length(Code, Pegs), maplist(random_between(1, Colors), Code).
counts(Palette, Code, Counts) :- maplist(times(Code), Palette, Counts).
times(Code, Color, N) :- maplist(same(Color), Code, Flags), sum(Flags, #=, N).
same(X, Y, Flag) :- Flag #<==> X #= Y.
lesser(X, Y, Z) :- Z #= min(X, Y).
same_score(Palette, Secret, Code, Guess) :-
    counts(Palette, Guess, Guessed),
    maplist(scored(Guess-Guessed, _), [Secret, Code]).
scored(Guess-Guessed, Exact-Matches, Code-Counts) :-
    maplist(same, Guess, Code, Hits), sum(Hits, #=, Exact),
    maplist(lesser, Guessed, Counts, Shared), sum(Shared, #=, Matches).

square(N, Rows) :- length(Rows, N), maplist(same_length(Rows), Rows).

magic(N) :-
    square(N, Rows), append(Rows, Cells), Last is N*N, Cells ins 1..Last, all_different(Cells),
    transpose(Rows, Columns), numlist(1, N, Places), reverse(Places, Backwards),
    maplist(nth1, Places, Rows, Falling), maplist(nth1, Backwards, Rows, Rising),
    Sum is N*(Last + 1) // 2, append([Rows, Columns, [Falling, Rising]], Lines),
    maplist(total(Sum), Lines), labeling([ff], Cells).
total(Sum, Line) :- sum(Line, #=, Sum).

golomb(N) :-
    length(Marks, N), Most is N*N, Marks ins 0..Most, Marks = [0|_], chain(Marks, #<),
    gaps(Marks, Gaps), all_different(Gaps), last(Marks, Length), labeling([min(Length)], Marks).
gaps([], []).
gaps([Mark|Marks], All) :- maplist(gap(Mark), Marks, Gaps), append(Gaps, Rest, All), gaps(Marks, Rest).
gap(X, Y, Gap) :- Gap #= Y - X, Gap #> 0.

queens(N) :- length(Rows, N), Rows ins 1..N, peaceful(Rows), labeling([ff], Rows).
all_queens(N) :- aggregate_all(count, queens(N), _).
peaceful([]).
peaceful([Q|Qs]) :- foldl(misses(Q), Qs, 1, _), peaceful(Qs).
misses(Q, R, Distance, Next) :- Q #\= R, abs(Q - R) #\= Distance, Next is Distance + 1.

job_shop(N) :-
    set_random(seed(1)), numlist(1, N, Machines), length(Jobs, N), maplist(job(Machines, End), Jobs),
    append(Jobs, Tasks), maplist(arg(2), Tasks, Starts), [End|Starts] ins 0..200,
    maplist(one_at_a_time(Tasks), Machines), labeling([ff, min(End)], [End|Starts]).
job(Machines, End, Tasks) :- random_permutation(Machines, Route), foldl(task, Route, Tasks, 0, Done), Done #=< End.
task(Machine, task(Machine, Start, Time), Ready, Start + Time) :- random_between(1, 9, Time), Ready #=< Start.
one_at_a_time(Tasks, Machine) :-
    include(runs_on(Machine), Tasks, Own), maplist(arg(2), Own, Starts), maplist(arg(3), Own, Times),
    serialized(Starts, Times).
runs_on(Machine, task(Machine, _, _)).

knapsack(N) :-
    set_random(seed(1)), random_code(N, 60, Weights), random_code(N, 60, Values), length(Taken, N), Taken ins 0..1,
    Room is N*12, scalar_product(Weights, Taken, #=<, Room), scalar_product(Values, Taken, #=, Worth),
    labeling([max(Worth)], Taken).

tour(N) :-
    set_random(seed(1)), length(Table, N), maplist(random_code(N, 99), Table), length(Next, N), circuit(Next),
    maplist(element, Next, Table, Legs), sum(Legs, #=, Length), labeling([ff, min(Length)], Next).

pigeons(N) :- length(Holes, N), Last is N - 1, Holes ins 1..Last, all_different(Holes), \+ label(Holes).

langford(N) :-
    numlist(1, N, Numbers), maplist(second_place, Numbers, Firsts, Seconds), append(Firsts, Seconds, Places),
    Last is 2*N, Places ins 1..Last, all_different(Places), label(Places).
second_place(Number, First, Second) :- Second #= First + Number + 1.

money :-
    Letters = [S,E,N,D,M,O,R,Y], Letters ins 0..9, all_different(Letters), S #> 0, M #> 0,
    1000*(S + M) + 100*(E + O) + 10*(N + R) + D + E #= 10000*M + 1000*O + 100*N + 10*E + Y, label(Letters).
