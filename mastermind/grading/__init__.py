"""Grading other people's scorers and players, each in a process of its own."""
