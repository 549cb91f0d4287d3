mastermind_transcript(1).
pegs(4). colors([1,2,3,4,5,6]). guesses(10). repeats(true). scoring(standard).
game('Friday\'s game').
secret([2,5,4,1]).
turn([1,1,2,3], (0,2)).
turn([2,5,4,1], (4,0)).
game(second).
pegs(2). colors(['light blue','Ros\xe9\','07']). guesses(5). repeats(false). scoring('exact-only').
turn(['light blue','07'], (1,_)).
