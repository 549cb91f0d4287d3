"""The prompts. `loop.py` reads a line and dispatches it; `screen.py` prints whatever comes of it."""
