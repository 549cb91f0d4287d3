"""Plays any function from text to text, and logs its games. Then: mastermind review talk.jsonl --by model"""

import re
from collections.abc import Callable

import mastermind


def play(agent: Callable[[str], str], name: str, games: int = 5) -> None:
    for seed in range(games):
        game = mastermind.Game("classic", seed=seed)
        talk = game.rules
        while not game.over:
            message = agent(talk)
            talk += f"\nYou: {message}\nMe: {game.step(message)}"
        game.save("talk.jsonl", model=name)


def stand_in(talk: str) -> str:
    """Put a call to a language model here."""
    scored = re.findall(r"Me: (.*) scores (\d) exact and (\d) near", talk)
    guess = mastermind.next_guess([(code, (int(exact), int(near))) for code, exact, near in scored])
    return f"After {len(scored)} scores, I will try {' '.join(guess)}"


play(stand_in, "stand-in")
