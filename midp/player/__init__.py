"""Playing a game in a window. Only `window` and `controls` need pygame."""

from midp.player.launch import play

__all__ = ["play"]
