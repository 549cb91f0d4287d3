"""The sources of a right scorer and a plain player, to be written to files and run."""

SCORER = """def count(secret, guess):
    exact = sum(s == g for s, g in zip(secret, guess))
    return exact, sum(min(secret.count(c), guess.count(c)) for c in set(guess)) - exact
"""
PLAYER = "def guess(position):\n    return position.codes[0]\n"
