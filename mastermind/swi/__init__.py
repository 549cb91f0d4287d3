"""Whole programs in real SWI-Prolog: its library, how it is started, and the helper that it asks."""
