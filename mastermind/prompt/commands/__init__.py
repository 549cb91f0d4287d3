"""The predicates of the prompts. Importing this package registers them."""

import mastermind.prolog.game.predicates  # noqa: F401
from mastermind.prompt.commands import edits, play, questions  # noqa: F401
