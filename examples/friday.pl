mastermind_transcript(1).
pegs(4). colors(6).
game(friday).
secret([2,5,4,1]).
turn([1,1,2,3], (0,2)).
turn([4,4,1,5], (0,3)).
turn([2,3,6,5], (1,1)).
turn([2,5,4,1], (4,0)).
