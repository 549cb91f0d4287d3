"""The rules as a CP-SAT model, and the search that runs it."""
