"""Collision tests: exact overlap tests, sweeps that never tunnel, and many sprites at once.

Every function takes ints, Fractions, or the numbers of any one number system.
"""

from midp.collision import classic
from midp.collision.hits import Hit
from midp.collision.overlap import circle_rect, circles, point_in_rect, rects
from midp.collision.sprite_pairs import pairs
from midp.collision.sprites import sweep_sprite
from midp.collision.sweeps import sweep_circle_rect, sweep_circles, sweep_rects
from midp.collision.tiles import Slide, move_and_slide, sweep_tiles

__all__ = [
    "Hit",
    "Slide",
    "circle_rect",
    "circles",
    "classic",
    "move_and_slide",
    "pairs",
    "point_in_rect",
    "rects",
    "sweep_circle_rect",
    "sweep_circles",
    "sweep_rects",
    "sweep_sprite",
    "sweep_tiles",
]
