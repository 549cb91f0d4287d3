"""The search for the strategy with the fewest guesses in all."""
