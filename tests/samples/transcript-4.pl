mastermind_transcript(4).
code_list('BATTERY CISTERN FACTORY HISTORY LANTERN LECTERN LOTTERY MASTERY MYSTERY PATTERN POTTERY WESTERN').
pegs(7). colors(['A','B','C','E','F','H','I','L','M','N','O','P','R','S','T','W','Y']). guesses(10). repeats(true). scoring('exact-only').
game(1).
turn(['L','A','N','T','E','R','N'], (4,_)).
