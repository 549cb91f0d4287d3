"""The conversation with a player.

`steps/` holds the rules of each role, with no input or output: a step takes a state, and returns a new state
and its events. `loop.py` reads lines, `interpreter.py` finds what each one means, and `screen.py` prints the
events.
"""
