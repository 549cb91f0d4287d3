"""The predicates that are written in Python. Importing a module registers its own."""

from mastermind.prolog.builtins import arithmetic, clpfd, comparing, control, game, lists, output

__all__ = ["arithmetic", "clpfd", "comparing", "control", "game", "lists", "output"]
