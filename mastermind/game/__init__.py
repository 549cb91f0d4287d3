"""The rules: boards, codes, scores and turns. Standard library only."""

from mastermind.game.board import PRESETS, Board, Lies, Settings
from mastermind.game.scoring import RULES, Code, Rule, Score, Turn

__all__ = ["PRESETS", "RULES", "Board", "Code", "Lies", "Rule", "Score", "Settings", "Turn"]
