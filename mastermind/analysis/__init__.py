"""Games in, plain result values out: checks, explanations, reviews and puzzles."""
