"""Where a camera's ray hits a scaled sprite."""

from typing import NamedTuple

from midp.m3g import matrix
from midp.m3g.appearance import DEFAULT_COMPOSITING
from midp.m3g.limits import TEXTURE_UNITS
from midp.m3g.matrix import Matrix
from midp.m3g.picking.intersection import NO_TEX_COORDS, SurfacePoint
from midp.m3g.picking.rays import ViewPoint
from midp.m3g.sprite import Sprite3D, placement
from midp.m3g.work import Step, count


class SpriteHit(NamedTuple):
    distance: float
    node: Sprite3D
    s: float
    t: float
    """Both run from 0 to 1, from the top left of the sprite as shown, whatever its crop."""

    def point(self) -> SurfacePoint:
        return SurfacePoint(tex_coords=((self.s, self.t), *[NO_TEX_COORDS] * (TEXTURE_UNITS - 1)))


def hit_sprite(
    sprite: Sprite3D, to_group: Matrix, view: ViewPoint, nearest: float
) -> SpriteHit | None:
    """The hit, if it is before `nearest` and on a pixel that passes the alpha test."""
    left, top, width, height = sprite.crop
    if not (sprite.scaled and sprite.appearance and width and height):
        return None
    count(Step.DRAW)
    place = placement(matrix.multiply(view.to_eye, to_group), view.projection)
    if not (place and place.width and place.height):
        return None
    s, t = 0.5 + (view.x - place.x) / place.width, 0.5 - (view.y - place.y) / place.height
    if not (0 <= s <= 1 and 0 <= t <= 1):
        return None
    distance = view.distance_at(place.z)
    x, y, image = left + _pixel(s, width), top + _pixel(t, height), sprite.image
    if not (0 <= distance < nearest and 0 <= x < image.width and 0 <= y < image.height):
        return None
    alpha = int(image.surface.pixels()[y, x]) >> 24
    if alpha < (sprite.appearance.compositing or DEFAULT_COMPOSITING).least_alpha():
        return None
    return SpriteHit(distance, sprite, s, t)


def _pixel(fraction: float, size: int) -> int:
    """The pixel that is shown so far across a crop. A negative size flips it."""
    last = abs(size) - 1
    shown = min(int(fraction * abs(size)), last)
    return shown if size > 0 else last - shown
