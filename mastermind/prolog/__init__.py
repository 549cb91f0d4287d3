"""A small Prolog, whose constraints go to CP-SAT."""
