"""What follows from a game: verdicts, conflicts, repairs and puzzles. It works on every engine alike."""
