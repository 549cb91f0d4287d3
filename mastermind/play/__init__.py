"""The rules of each role, with no input or output: `step` takes a state and an action."""
