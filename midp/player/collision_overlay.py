"""The collision overlay: where the last picture's sprites and tiles are solid.

It is drawn on a copy of the screen.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.emulator import Runner
from midp.game import Sprite, TiledLayer
from midp.kernels.masks import Box
from midp.lcdui import Graphics
from midp.lcdui.raster.framebuffer import Rgb
from midp.lcdui.raster.surface import transformed
from midp.phone import Observer, current

SPRITE_BOX, SPRITE_MASK = (0, 255, 64), (255, 0, 200)
TILE_BOX, TILE_MASK = (0, 200, 255), (0, 80, 255)

Mask = NDArray[np.bool_]


class Shape(NamedTuple):
    """In the screen's pixels. Boxes are left, top, right and bottom."""

    boxes: list[Box]
    masks: list[tuple[int, int, Mask]]  # each with its top left corner
    clip: Box
    is_tiles: bool


def _solid(layer: Sprite | TiledLayer, region: Box, transform: int = 0) -> Mask:
    x, y, width, height = region
    pixels = layer._image._surface.pixels()[y : y + height, x : x + width]
    return transformed(pixels, transform) >= 0xFF00_0000


def _of_sprite(sprite: Sprite, g: Graphics) -> Shape:
    x, y = sprite._x + g._x, sprite._y + g._y
    left, top, right, bottom = sprite._box
    if left >= right:
        return Shape([], [], g._clip, False)
    mask = _solid(sprite, sprite._region(), sprite._transform)
    mask = mask[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    box = x + left, y + top, x + right, y + bottom
    return Shape([box], [(x + max(left, 0), y + max(top, 0), mask)], g._clip, False)


def _of_tiles(layer: TiledLayer, g: Graphics) -> Shape:
    shape, (width, height) = Shape([], [], g._clip, True), layer._tile_size
    x, y, (left, top, right, bottom) = layer._x + g._x, layer._y + g._y, g._clip
    row, column = max((top - y) // height, 0), max((left - x) // width, 0)
    seen = layer._cells[row : max(-((y - bottom) // height), 0)]
    seen = seen[:, column : max(-((x - right) // width), 0)]
    seen = np.where(seen < 0, layer._animated[np.maximum(-seen, 0)], seen)
    masks: dict[int, Mask] = {}
    for down, across in np.argwhere(seen).tolist():
        tile = int(seen[down, across])
        if tile not in masks:
            in_row, in_column = divmod(tile - 1, layer._image._width // width)
            masks[tile] = _solid(layer, (in_column * width, in_row * height, width, height))
        at = x + (column + across) * width, y + (row + down) * height
        shape.boxes.append((*at, at[0] + width, at[1] + height))
        shape.masks.append((*at, masks[tile]))
    return shape


class Shapes(Observer):
    def __init__(self) -> None:
        self.shown: list[Shape] = []
        self._painted: list[Shape] = []  # since the last finished picture

    def step(self, runner: Runner) -> None:
        """Run a frame, and see what it paints."""
        runner.device.observer = self
        try:
            runner.step()
        finally:
            runner.device.observer = None

    def layer_painted(self, layer: Sprite | TiledLayer, g: Graphics) -> None:
        profile = current().profile
        # A buffer as wide as the screen is taken to be copied to it as it is.
        if g._image._width in (profile.screen[0], profile.canvas[0]):
            self._painted.append(
                _of_sprite(layer, g) if isinstance(layer, Sprite) else _of_tiles(layer, g)
            )
            del self._painted[:-2000]

    def picture_shown(self) -> None:
        self.shown, self._painted = self._painted, []

    def draw(self, screen: Rgb, scale: int) -> Rgb:
        """The screen enlarged, with masks tinted and boxes outlined in the window's fine pixels."""
        screen = screen.copy()
        for shape in self.shown:
            colour = np.array(TILE_MASK if shape.is_tiles else SPRITE_MASK, np.uint8) // 2
            for x, y, mask in shape.masks:
                left, top, right, bottom = _cut((x, y, x + mask.shape[1], y + mask.shape[0]), shape)
                area = screen[top:bottom, left:right]
                solid = mask[top - y :, left - x :][: area.shape[0], : area.shape[1]]
                if area.size:
                    area[solid] = area[solid] // 2 + colour
        large = screen.repeat(scale, 0).repeat(scale, 1)
        for shape in sorted(self.shown, key=lambda shape: not shape.is_tiles):
            thick = 1 if shape.is_tiles else min(scale, 2)
            for box in shape.boxes:
                left, top, right, bottom = cut = _cut(box, shape)
                area = large[top * scale : bottom * scale, left * scale : right * scale]
                edges = area[:, :thick], area[:thick], area[:, -thick:], area[-thick:]
                for edge, ours, true in zip(edges, cut, box, strict=True):
                    if ours == true:
                        edge[:] = TILE_BOX if shape.is_tiles else SPRITE_BOX
        return large


def _cut(box: Box, shape: Shape) -> Box:
    left, top = max(box[0], shape.clip[0]), max(box[1], shape.clip[1])
    return left, top, max(min(box[2], shape.clip[2]), left), max(min(box[3], shape.clip[3]), top)
