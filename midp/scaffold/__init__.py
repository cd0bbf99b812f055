"""`midp new`: a small game to start from."""

from midp.scaffold.writer import new_game

__all__ = ["new_game"]
