"""The collision overlay: shows which parts of the sprites and tiles on the screen can collide.

It is drawn on a copy of the screen, so the game cannot see it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.emulator import Runner
from midp.game import Sprite, TiledLayer
from midp.game.sprite import collision_bounds_of, frame_pixels_of
from midp.game.tiles import grid_of, tile_set_of
from midp.kernels.masks import Bounds
from midp.lcdui import Graphics
from midp.lcdui.graphics_state import origin_and_clip_of, target_of
from midp.lcdui.image import surface_of
from midp.lcdui.raster.framebuffer import Rgb
from midp.phone import Observer, current

SPRITE_BOX, SPRITE_MASK = (0, 255, 64), (255, 0, 200)
TILE_BOX, TILE_MASK = (0, 200, 255), (0, 80, 255)

Solid = NDArray[np.bool_]


class LayerOutline(NamedTuple):
    """What to draw for one painted layer, in the screen's pixels."""

    boxes: list[Bounds]
    masks: list[tuple[int, int, Solid]]  # each with its top left corner
    clip: Bounds
    is_tiles: bool


def _of_sprite(sprite: Sprite, origin_x: int, origin_y: int, clip: Bounds) -> LayerOutline:
    x, y, (left, top, right, bottom) = collision_bounds_of(sprite)
    if left >= right:
        return LayerOutline([], [], clip, False)
    x, y = x + origin_x, y + origin_y
    frame = frame_pixels_of(sprite)[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    mask = x + max(left, 0), y + max(top, 0), frame >= 0xFF00_0000
    return LayerOutline([(x + left, y + top, x + right, y + bottom)], [mask], clip, False)


def _of_tiles(layer: TiledLayer, origin_x: int, origin_y: int, clip: Bounds) -> LayerOutline:
    """Only the cells that touch the clip are included."""
    x, y, cells, animated, (width, height) = grid_of(layer)
    x, y, (left, top, right, bottom) = x + origin_x, y + origin_y, clip
    outline, tile_set = LayerOutline([], [], clip, True), surface_of(tile_set_of(layer))
    row, column = max((top - y) // height, 0), max((left - x) // width, 0)
    seen = cells[row : max(-((y - bottom) // height), 0), column : max(-((x - right) // width), 0)]
    seen = np.where(seen < 0, animated[np.maximum(-seen, 0)], seen)
    masks: dict[int, Solid] = {}
    for down, across in np.argwhere(seen).tolist():
        tile = int(seen[down, across])
        if tile not in masks:
            in_row, in_column = divmod(tile - 1, tile_set.width // width)
            region = in_column * width, in_row * height, width, height
            masks[tile] = tile_set.view(region) >= 0xFF00_0000
        at = x + (column + across) * width, y + (row + down) * height
        outline.boxes.append((*at, at[0] + width, at[1] + height))
        outline.masks.append((*at, masks[tile]))
    return outline


class CollisionOverlay(Observer):
    """Records the layers that a game paints. `shown` has those of the picture on the display."""

    def __init__(self) -> None:
        self.shown: list[LayerOutline] = []
        self._painted: list[LayerOutline] = []  # since the last finished picture

    def step(self, runner: Runner) -> None:
        """Run a frame, recording the layers that it paints."""
        runner.device.observer = self
        try:
            runner.step()
        finally:
            runner.device.observer = None

    def layer_painted(self, layer: Sprite | TiledLayer, g: Graphics) -> None:
        profile = current().profile
        # Assume that a buffer as wide as the screen is later copied to the screen unmoved.
        if target_of(g).getWidth() in (profile.screen[0], profile.canvas[0]):
            outline_of: Any = _of_sprite if isinstance(layer, Sprite) else _of_tiles
            self._painted.append(outline_of(layer, *origin_and_clip_of(g)))
            del self._painted[:-2000]

    def picture_shown(self) -> None:
        self.shown, self._painted = self._painted, []

    def draw(self, screen: Rgb, scale: int) -> Rgb:
        """The screen enlarged by `scale`, with opaque pixels tinted and thin lines round boxes."""
        screen = screen.copy()
        for layer in self.shown:
            colour = np.array(TILE_MASK if layer.is_tiles else SPRITE_MASK, np.uint8) // 2
            for x, y, mask in layer.masks:
                box = x, y, x + mask.shape[1], y + mask.shape[0]
                left, top, right, bottom = _intersect(box, layer.clip)
                area = screen[top:bottom, left:right]
                solid = mask[top - y :, left - x :][: area.shape[0], : area.shape[1]]
                if area.size:
                    area[solid] = area[solid] // 2 + colour
        large = screen.repeat(scale, 0).repeat(scale, 1)
        for layer in sorted(self.shown, key=lambda layer: not layer.is_tiles):
            thick = 1 if layer.is_tiles else min(scale, 2)
            for box in layer.boxes:
                left, top, right, bottom = cut = _intersect(box, layer.clip)
                area = large[top * scale : bottom * scale, left * scale : right * scale]
                edges = area[:, :thick], area[:thick], area[:, -thick:], area[-thick:]
                for edge, clipped, unclipped in zip(edges, cut, box, strict=True):
                    if clipped == unclipped:
                        edge[:] = TILE_BOX if layer.is_tiles else SPRITE_BOX
        return large


def _intersect(box: Bounds, clip: Bounds) -> Bounds:
    left, top = max(box[0], clip[0]), max(box[1], clip[1])
    return left, top, max(min(box[2], clip[2]), left), max(min(box[3], clip[3]), top)
