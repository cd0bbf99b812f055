"""Target: what a Graphics3D is bound to, with its depth buffer and its viewport."""

import numpy as np
from numpy.typing import NDArray

from midp import lcdui
from midp.kernels.masks import Rect
from midp.lcdui.graphics_state import origin_and_clip_of, target_of
from midp.lcdui.image import surface_of
from midp.lcdui.raster.draw import Pixels
from midp.m3g.background import Background
from midp.m3g.image import Image2D
from midp.m3g.limits import MAX_VIEWPORT
from midp.m3g.members import require
from midp.m3g.render import records
from midp.m3g.work import Step, count

Depths = NDArray[np.float32]

_pack_view = records.packer(records.VIEW)
_OPAQUE = 0xFF00_0000


class Target:
    """3D is drawn straight on its pixels, after any 2D drawing that is queued for them."""

    __slots__ = (
        *("_canvas", "_clip", "_origin", "_viewport", "_visible"),
        *("depths", "format", "has_depth", "view"),
    )

    def __init__(
        self, bound: lcdui.Graphics | Image2D, has_depth: bool, spare_depths: Depths | None
    ) -> None:
        """`spare_depths` is used again if it has the right size."""
        if isinstance(bound, Image2D):
            require(bound.isMutable(), "the target image is immutable")
            require(bound.format in (bound.RGB, bound.RGBA), "a target must be RGB or RGBA")
            surface, self.format = bound.surface, bound.format
            x, y, self._clip = 0, 0, surface.rect
        else:
            surface, self.format = surface_of(target_of(bound)), Image2D.RGB
            x, y, self._clip = origin_and_clip_of(bound)
        width, height = surface.rect[2:]
        require(max(width, height) <= MAX_VIEWPORT, f"a target cannot be {width}x{height}")
        self._canvas = bound if isinstance(bound, Image2D) else surface
        self._origin, self.has_depth = (x, y), has_depth
        count(Step.BYTE, width * height)
        if spare_depths is None or spare_depths.shape != (height, width):
            spare_depths = np.empty((height, width), np.float32)
        self.depths = spare_depths
        self.depths.fill(1)
        self.view = b""
        """The packed view, or nothing if none of the viewport is visible."""

    def default_viewport(self) -> Rect:
        (x, y), (left, top, right, bottom) = self._origin, self._clip
        return left - x, top - y, right - left, bottom - top

    def set_view(self, viewport: Rect, depth_range: tuple[float, float]) -> None:
        x, y, width, height = viewport
        x, y, stride = x + self._origin[0], y + self._origin[1], self.depths.shape[1]
        left, right = max(self._clip[0], x), min(self._clip[2], x + width)
        top, bottom = max(self._clip[1], y), min(self._clip[3], y + height)
        self._viewport = x, y, width, height  # from the corner of the pixels, not from the origin
        self._visible = slice(top, bottom), slice(left, right)
        self.view = b""
        if left < right and top < bottom:
            self.view = _pack_view(
                *(y * stride + x, stride, width, height, left - x, top - y, right - x, bottom - y),
                *(*depth_range, self.has_depth, self._missing_alpha()),
            )

    def size(self) -> tuple[int, int]:
        """The viewport's width and height."""
        return self._viewport[2:]

    def _missing_alpha(self) -> int:
        return _OPAQUE if self.format == Image2D.RGB else 0

    def pixels(self) -> Pixels:
        return self._canvas.writable_pixels()

    def accepts(self, background: Background | None) -> bool:
        return not (background and background.image) or background.image.format == self.format

    def clear(self, background: Background | None) -> None:
        if not self.view:
            return
        area = self._visible
        if not background or background.clears_depth:
            count(Step.BYTE, self.depths[area].size * 2 * self.has_depth)
            self.depths[area] = 1
        if not background or background.clears_colour:
            count(Step.BYTE, self.depths[area].size * 2)
            colour = (background.colour & 0xFFFF_FFFF if background else 0) | self._missing_alpha()
            if background and background.image and all(background.crop[2:]):
                count(Step.PIXEL, self.depths[area].size)
                self.pixels()[area] = self._picture(background, background.image, colour)
            else:
                self.pixels()[area] = colour

    def _picture(self, background: Background, image: Image2D, colour: int) -> Pixels:
        """The crop, stretched over the viewport by the nearest pixel, as far as that is visible."""
        (x, y, width, height), (down, across) = self._viewport, self._visible
        (left, top, crop_width, crop_height), modes = background.crop, background.modes
        columns = left + _nearest(across.start - x, across.stop - x, width, crop_width)
        rows = top + _nearest(down.start - y, down.stop - y, height, crop_height)
        picture = _gathered(image.surface.pixels(), rows % image.height, columns % image.width)
        if modes[0] == Background.BORDER:
            picture[:, (columns < 0) | (columns >= image.width)] = colour
        if modes[1] == Background.BORDER:
            picture[(rows < 0) | (rows >= image.height)] = colour
        return picture


def _gathered(pixels: Pixels, rows: NDArray[np.int64], columns: NDArray[np.int64]) -> Pixels:
    """An axis at a time is quickest. For a long, thin image, one of the orders takes gigabytes."""
    height, width = pixels.shape
    if len(rows) * width <= height * len(columns):
        return pixels.take(rows, axis=0).take(columns, axis=1)
    return pixels.take(columns, axis=1).take(rows, axis=0)


def _nearest(first: int, end: int, size: int, source_size: int) -> NDArray[np.int64]:
    """Which source pixel is under the centre of each pixel from `first` to `end`."""
    return (2 * np.arange(first, end, dtype=np.int64) + 1) * source_size // (2 * size)
