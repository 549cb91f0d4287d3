"""Click commands: each parses its options, calls one function, renders, and sets the exit code."""
