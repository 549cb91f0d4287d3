def score(secret, guess):
    """It has a beginner's bug."""
    misses = [(s, g) for s, g in zip(secret, guess) if s != g]
    unused = [s for s, _ in misses]
    return len(secret) - len(misses), sum(g in unused for _, g in misses)
