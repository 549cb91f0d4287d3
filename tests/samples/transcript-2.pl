mastermind_transcript(2).
pegs(3). colors([0,1,2,3,4,5,6,7,8,9]). guesses(10). repeats(true). scoring(standard).
game(safe).
given([A,B,C], A+B+C #= 14).
given(Code, (all_different(Code),\+member(9,Code))).
turn([2,8,6], (1,0)).
turn([5,3,0], (0,1)).
