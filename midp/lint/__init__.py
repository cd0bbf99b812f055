"""`midp check`: reading a game, without running it, for what breaks the rules."""

from midp.lint.check import Problem, check_game

__all__ = ["Problem", "check_game"]
