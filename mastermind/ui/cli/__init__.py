"""Click commands: each parses its options, calls one function, renders, and sets the exit code.

Commands import what they need when they run, so that --help and --version start at once.
"""
