"""`midp check`: static checks of a Python game's sources, or of what a jar needs."""

from midp.lint.check import Problem, check_game, describe_game

__all__ = ["Problem", "check_game", "describe_game"]
