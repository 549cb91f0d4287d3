"""The three ways to play: you guess, you score, or you play elsewhere and take advice."""
