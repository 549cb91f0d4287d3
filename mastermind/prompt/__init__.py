"""The conversation with a player.

`step.py` holds the rules of each role, with no input or output: it takes a state and an action, and gives a
state and events. `loop.py` makes a typed line an action or a query, and `screen.py` prints what comes of it.
"""
