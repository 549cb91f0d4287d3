"""The rules of every role, as pure functions from a state to an `Outcome`: the next state and its events.

`setup.py` starts a game, `playing.py` moves it on, `editing.py` changes its clues and board, and
`checking.py` finds contradictions and deductions.
"""
