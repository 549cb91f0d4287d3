"""A game that queries can see and change, and what it prints. The library and the prompts share it."""
