"""What is asked of a secret, and the engines that answer. `cpsat/rules.py` is the place to start reading."""
