"""Bricks, a bat and ball game."""
