"""Mastermind's plug-in to the language, which itself knows nothing of the game."""
