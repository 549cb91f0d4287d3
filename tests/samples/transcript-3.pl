mastermind_transcript(3).
pegs(4). colors([1,2,3,4,5,6]). guesses(10). repeats(true). scoring(standard).
game('Kim 1').
student('Kim').
turn([1,1,2,3], (0,2)).
mastermind_transcript(1).
game(2).
turn([4,4,1,5], (0,3)).
