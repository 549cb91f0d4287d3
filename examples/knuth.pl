% Knuth's strategy: play the guess whose largest part is smallest; of those a possible code, then the lowest.
knuth(Guess) :-
    findall(Code, consistent(Code), Codes),
    findall(Worst-Miss-G, (any_code(G), worst(G, Codes, Worst), miss(G, Codes, Miss)), Ranked),
    msort(Ranked, [_-_-Guess|_]).

any_code(Code) :- pegs(N), length(Code, N), colors(Colors), maplist(color(Colors), Code).
color(Colors, Peg) :- member(Peg, Colors).

worst(Guess, Codes, Worst) :-
    findall(N, (bagof(C, (member(C, Codes), score(C, Guess, _S)), Part), length(Part, N)), Sizes),
    max_list(Sizes, Worst).

miss(Guess, Codes, Miss) :- ( memberchk(Guess, Codes) -> Miss = 0 ; Miss = 1 ).
