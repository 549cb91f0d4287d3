% The predicates that Prolog says best itself. A line that starts with %! is an entry of the help:
% its group, an example, and after two spaces its meaning. Names that start with $ are private.

%! control once(member(X,[a,b])).  the first solution only
once(Goal) :- ( Goal -> true ).

%! control ignore(fail).  as once, but it never fails
ignore(Goal) :- ( Goal -> true ; true ).

%! control forall(member(X,[1,3]), X > 0).  the second goal holds for every solution of the first
forall(Case, Goal) :- \+ ( Case, \+ Goal ).

%! output time(true).  tells what each solution of a goal cost
time(Goal) :- '$clock'(Steps, Time), ( call(Goal), '$since'(Steps, Time) ; '$since'(Steps, Time), fail ).

%! arithmetic succ(X,4).  a number from 0 up, and the next; either may be unknown
succ(X, Y) :-
    (   nonvar(X) -> '$natural'(X), ( var(Y) -> true ; '$natural'(Y) ), Y is X + 1
    ;   '$natural'(Y), Y > 0, X is Y - 1
    ).

%! arithmetic plus(2,X,5).  two numbers and their sum; any one may be unknown
plus(X, Y, Z) :-
    exclude(var, [X,Y,Z], Known), maplist('$integer', Known),
    ( var(X) -> X is Z - Y ; var(Y) -> Y is Z - X ; Z is X + Y ).

%! lists member(X,[a,b]).  each item
member(X, [Head|Tail]) :- '$member'(Tail, X, Head).
'$member'(_, X, X).
'$member'([Head|Tail], X, _) :- '$member'(Tail, X, Head).

%! lists memberchk(a,[a,b]).  the first item that unifies
memberchk(X, List) :- once(member(X, List)).

%! lists append(X,Y,[1,2]).  two lists, and both joined
append([], Ys, Ys).
append([X|Xs], Ys, [X|Zs]) :- append(Xs, Ys, Zs).

append(Lists, All) :- '$list'(Lists), '$join'(Lists, All).
'$join'([], []).
'$join'([List|Lists], All) :- append(List, Rest, All), '$join'(Lists, Rest).

%! lists flatten([1,[2,[3]]],L).  the items of lists within lists
flatten(Tree, List) :- '$flatten'(Tree, [], Flat), Flat = List.
'$flatten'(Tree, Rest, Flat) :-
    (   '$opaque'(Tree) -> Flat = [Tree|Rest]
    ;   Tree = [Head|Tail] -> '$flatten'(Head, After, Flat), '$flatten'(Tail, Rest, After)
    ;   Flat = Rest
    ).

%! lists transpose([[1,2],[3,4]],T).  rows as columns
transpose(Rows, Columns) :- '$list'(Rows), maplist('$list', Rows), '$transpose'(Rows, Columns).
'$transpose'([], []).
'$transpose'([Row|Rows], Columns) :- maplist('system:same_length'(Row), Rows), foldl('$column', Row, Columns, [Row|Rows], _).
'$column'(_, Column, Rows, Rests) :- maplist('$cell', Rows, Column, Rests).
'$cell'([Head|Tail], Head, Tail).

%! lists nth0(1,[a,b],X).  the item at a place, counted from 0
nth0(Index, List, Item) :- '$nth'(Index, 0, List, Item).

%! lists nth1(1,[a,b],X).  the item at a place, counted from 1
nth1(Index, List, Item) :- '$nth'(Index, 1, List, Item).

'$nth'(Index, First, List, Item) :-
    (   var(Index)
    ->  List = [Head|Tail], '$each'(Tail, Head, First, Index, Item)
    ;   '$integer'(Index), Skipped is Index - First, Skipped >= 0,
        length(Before, Skipped), append(Before, [Item|_], List)
    ).

'$each'(_, Item, Index, Index, Item).
'$each'([Head|Tail], _, Here, Index, Item) :- Next is Here + 1, '$each'(Tail, Head, Next, Index, Item).

%! lists last([a,b],X).  the last item
last([Head|Tail], Last) :- '$last'(Tail, Head, Last).
'$last'([], Last, Last).
'$last'([Head|Tail], _, Last) :- '$last'(Tail, Head, Last).

%! lists reverse([a,b],L).  the items backwards
reverse(Xs, Ys) :- same_length(Xs, Ys), '$onto'(Xs, [], Ys).
'$onto'([], Ys, Ys).
'$onto'([X|Xs], Done, Ys) :- '$onto'(Xs, [X|Done], Ys).

%! lists same_length([a,b],L).  two lists with as many items
same_length([], []).
same_length([_|Xs], [_|Ys]) :- same_length(Xs, Ys).

%! lists select(X,[a,b],Rest).  an item, and the list without it; select/4 puts another in its place
select(X, [X|Xs], Xs).
select(X, [Y|Xs], [Y|Ys]) :- select(X, Xs, Ys).

select(X, [X|Xs], Y, [Y|Xs]).
select(X, [Z|Xs], Y, [Z|Ys]) :- select(X, Xs, Y, Ys).

%! lists selectchk(a,[a,b,a],Rest).  the list without the first item that unifies
selectchk(X, List, Rest) :- once(select(X, List, Others)), Rest = Others.

%! lists delete([a,b,a],a,L).  the list without any item that unifies
delete(List, X, Kept) :- exclude('$unifies'(X), List, Kept).
'$unifies'(X, Y) :- \+ X \= Y.

%! lists subtract([a,b,c],[b],L).  the items that the second list lacks
subtract(Xs, Ys, Kept) :- exclude('$among'(Ys), Xs, Kept).
'$among'(Ys, X) :- memberchk(X, Ys).

%! lists intersection([a,b],[b,c],L).  the items that the second list has too
intersection(Xs, Ys, Kept) :- include('$among'(Ys), Xs, Kept).

%! lists list_to_set([b,a,b],L).  the first of each item
list_to_set([], []).
list_to_set([X|Xs], [X|Set]) :- exclude(==(X), Xs, Others), list_to_set(Others, Set).

%! lists permutation([1,2,3],P).  the items in every order
permutation(Xs, Ys) :-
    ( is_list(Ys) -> length(Ys, N), length(Xs, N) ; length(Xs, N), length(Ys, N) ), '$shuffle'(Xs, Ys).
'$shuffle'([], []).
'$shuffle'([X|Xs], [Y|Ys]) :- select(Y, [X|Xs], Rest), '$shuffle'(Rest, Ys).

%! lists numlist(1,5,L).  the integers from the one to the other
numlist(Low, High, List) :-
    '$integer'(Low), '$integer'(High), Low =< High,
    Size is High - Low + 1, length(Numbers, Size), foldl('$numbered', Numbers, Low, _), List = Numbers.
'$numbered'(N, N, Next) :- Next is N + 1.

%! lists maplist(dif(1),[2,3]).  a goal holds of each item, of up to three lists in step
maplist(Goal, As) :- '$map'(As, Goal).
maplist(Goal, As, Bs) :- '$map'(As, Bs, Goal).
maplist(Goal, As, Bs, Cs) :- '$map'(As, Bs, Cs, Goal).
'$map'([], _).
'$map'([A|As], Goal) :- call(Goal, A), '$map'(As, Goal).
'$map'([], [], _).
'$map'([A|As], [B|Bs], Goal) :- call(Goal, A, B), '$map'(As, Bs, Goal).
'$map'([], [], [], _).
'$map'([A|As], [B|Bs], [C|Cs], Goal) :- call(Goal, A, B, C), '$map'(As, Bs, Cs, Goal).

%! lists foldl(append,[[a],[b]],[],L).  calls a goal with each item of one or two lists, the value so far and the next value
foldl(Goal, List, Start, End) :- '$fold'(List, Goal, Start, End).
foldl(Goal, Xs, Ys, Start, End) :- '$fold'(Xs, Ys, Goal, Start, End).
'$fold'([], [], _, End, End).
'$fold'([X|Xs], [Y|Ys], Goal, Now, End) :- call(Goal, X, Y, Now, Next), '$fold'(Xs, Ys, Goal, Next, End).
'$fold'([], _, End, End).
'$fold'([X|Xs], Goal, Now, End) :- call(Goal, X, Now, Next), '$fold'(Xs, Goal, Next, End).

%! lists include(integer,[1,a],L).  the items of which a goal holds
include(Goal, List, Kept) :- '$sift'(List, Goal, Kept, _).

%! lists exclude(integer,[1,a],L).  the items of which it does not
exclude(Goal, List, Kept) :- '$sift'(List, Goal, _, Kept).

%! lists partition(integer,[1,a],Yes,No).  both
partition(Goal, List, Yes, No) :- '$sift'(List, Goal, Yes, No).

'$sift'([], _, [], []).
'$sift'([X|Xs], Goal, Yes, No) :-
    (   call(Goal, X)
    ->  Yes = [X|Rest], '$sift'(Xs, Goal, Rest, No)
    ;   No = [X|Rest], '$sift'(Xs, Goal, Yes, Rest)
    ).

%! lists sort([b,a,b],L).  sorts, and drops duplicates; sort(0,@>=,List,Sorted) takes an argument and an order
sort(List, Sorted) :- sort(0, @<, List, Sorted).

%! lists msort([b,a,b],L).  sorts
msort(List, Sorted) :- sort(0, @=<, List, Sorted).

%! lists max_member(M,[b,c,a]).  the last item in the standard order of terms
max_member(Max, [X|Xs]) :- foldl('$keep'(@>), Xs, X, Last), Max = Last.

%! lists min_member(M,[b,c,a]).  the first
min_member(Min, [X|Xs]) :- foldl('$keep'(@<), Xs, X, First), Min = First.
'$keep'(Beats, X, Best, Better) :- ( call(Beats, X, Best) -> Better = X ; Better = Best ).

%! lists pairs_keys_values([a-1,b-2],Ks,Vs).  pairs, their keys and their values
pairs_keys_values(Pairs, Keys, Values) :- maplist('$pair', Pairs, Keys, Values).
'$pair'(Key-Value, Key, Value).

%! lists pairs_keys([a-1,b-2],Ks).  the keys
pairs_keys(Pairs, Keys) :- pairs_keys_values(Pairs, Keys, _).

%! lists pairs_values([a-1,b-2],Vs).  the values
pairs_values(Pairs, Values) :- pairs_keys_values(Pairs, _, Values).

%! lists group_pairs_by_key([a-1,a-2,b-3],G).  joins neighbours that have the same key
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    '$same_key'(Pairs, Key, Values, Rest), group_pairs_by_key(Rest, Groups).
'$same_key'(Pairs, Key, Values, Rest) :-
    (   Pairs = [Other-Value|Later], Other == Key
    ->  Values = [Value|More], '$same_key'(Later, Key, More, Rest)
    ;   Values = [], Rest = Pairs
    ).

%! lists clumped([a,a,b],L).  each run of one item, with its length
clumped(Items, Counts) :-
    maplist('$keyed', Items, Pairs), group_pairs_by_key(Pairs, Groups), maplist('$clump', Groups, Counts).
'$keyed'(Item, Item-_).
'$clump'(Item-Run, Item-Count) :- length(Run, Count).

%! lists is_set([a,b]).  no item stands twice
is_set(List) :- is_list(List), '$distinct'(List).
'$distinct'([]).
'$distinct'([X|Xs]) :- maplist(\==(X), Xs), '$distinct'(Xs).

%! lists sum_list([1,2,3],S).  the sum
sum_list(List, Sum) :- foldl('$plus', List, 0, Total), Sum = Total.
'$plus'(X, Y, Z) :- Z is X + Y.

%! lists sumlist([1,2,3],S).  the same
sumlist(List, Sum) :- sum_list(List, Sum).

%! lists max_list([1,3,2],M).  the greatest
max_list([X|Xs], Max) :- foldl('$max', Xs, X, Most), Max = Most.
'$max'(X, Y, Z) :- Z is max(X, Y).

%! lists min_list([2,1,3],M).  the least
min_list([X|Xs], Min) :- foldl('$min', Xs, X, Least), Min = Least.
'$min'(X, Y, Z) :- Z is min(X, Y).

%! clpfd [X,Y] ins 1..2.  the values that each variable may take
Vars ins Domain :- '$list'(Vars), maplist('$in'(Domain), Vars).
'$in'(Domain, X) :- X in Domain.

%! clpfd [X,Y] ins 1..3, sum([X,Y],#=,5).  compares a sum
sum(Vars, Relation, Value) :-
    '$list'(Vars), '$relation'(Relation), foldl('$add', Vars, 0, Sum), call(Relation, Sum, Value).
'$add'(X, Sum, Sum + X).

%! clpfd [X,Y] ins 0..9, scalar_product([10,1],[X,Y],#=,42).  compares a weighted sum
scalar_product(Weights, Vars, Relation, Value) :-
    '$list'(Vars), maplist('$times', Weights, Vars, Terms), sum(Terms, Relation, Value).
'$times'(Weight, X, Weight * X).

%! clpfd [X,Y] ins 1..2, chain([X,Y],#>).  each item stands in a relation to the next
chain(Vars, Relation) :- '$list'(Vars), '$relation'(Relation), '$chain'(Vars, Relation).
'$chain'([], _).
'$chain'([X|Xs], Relation) :- foldl('$link'(Relation), Xs, X, _).
'$link'(Relation, Y, X, Y) :- call(Relation, X, Y).

%! clpfd X in 1..3, lex_chain([[2,X],[X,1]]).  each list is, as a word, at most the next
lex_chain(Lists) :- '$list'(Lists), maplist('$list', Lists), '$lex_chain'(Lists).
'$lex_chain'([]).
'$lex_chain'([List|Lists]) :- foldl('$lex_link', Lists, List, _).
'$lex_link'(Ys, Xs, Ys) :- '$lex'(Xs, Ys, Holds), Holds #<==> 1.
'$lex'([], [], 1).
'$lex'([X|Xs], [Y|Ys], X #< Y #\/ (X #= Y #/\ Rest)) :- '$lex'(Xs, Ys, Rest).

%! clpfd length(L,3), global_cardinality(L,[1-2,5-_]).  the values that occur, and how often
global_cardinality(Vars, Pairs) :-
    '$list'(Vars), '$list'(Pairs),
    maplist('$key_row', Pairs, Keys), maplist('$row', Vars, Rows), tuples_in(Rows, Keys),
    maplist('$occurs'(Vars), Pairs).
'$key_row'(Key-_, [Key]).
'$row'(X, [X]).
'$occurs'(Vars, Key-Count) :- maplist('$flag'(Key), Vars, Flags), sum(Flags, #=, Count).
'$flag'(Key, X, Flag) :- Flag #<==> X #= Key.

%! clpfd X in 1..3, label([X]).  gives values, from the least up
label(Vars) :- labeling([], Vars).

%! clpfd X in 1..3, indomain(X).  the same for one variable
indomain(X) :- label([X]).
