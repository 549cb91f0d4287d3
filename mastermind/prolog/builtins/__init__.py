"""The predicates that are written in Python. Importing a module registers its own."""

from mastermind.prolog.builtins import arithmetic, clpfd, comparing, control, lists, output, structures

__all__ = ["arithmetic", "clpfd", "comparing", "control", "lists", "output", "structures"]
