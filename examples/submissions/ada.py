def score(secret, guess):
    exact = sum(s == g for s, g in zip(secret, guess))
    shared = sum(min(secret.count(color), guess.count(color)) for color in set(guess))
    return exact, shared - exact
