"""Sprite, and the functions through which other packages read its collision shape."""

from __future__ import annotations

import struct
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from midp.errors import (
    ArrayIndexOutOfBoundsException,
    IllegalArgumentException,
    IndexOutOfBoundsException,
    NullPointerException,
)
from midp.game.layer import Layer, count_cells
from midp.game.tiles import TiledLayer, overlaps_tiles
from midp.kernels import masks
from midp.kernels.masks import Bounds, Rect
from midp.lcdui import Graphics, Image
from midp.lcdui.arguments import expect, java_int, java_ints
from midp.lcdui.graphics import pack_position
from midp.lcdui.image import surface_of
from midp.lcdui.raster.draw import Pixels
from midp.lcdui.raster.surface import QUEUE_LIMIT, TRANSPOSE, check_transform, transformed_rect
from midp.phone import current

_FAST_INT = 1 << 29
"""Python compares ints below 2**30 fastest, so fast paths test against this instead of 2**31."""
_EMPTY_BOUNDS = (1 << 40, 1 << 40, -(1 << 40), -(1 << 40))
"""The collision bounds of a sprite that is hidden, or whose collision rectangle has no area.

Left is far beyond right, so every overlap test fails without a separate check for these cases.
"""


class Sprite(Layer):
    """An image, or an animation of frames cut from one, that can move, turn and collide.

    Frames are numbered from 0, left to right and then top to bottom. The frame sequence lists the
    frames in the order in which they play; by default it has each of them once.

    The TRANS_ constants flip or rotate a frame. `Graphics.drawRegion` and `Image.createImage` take
    them too.

    | Transform | Effect |
    |---|---|
    | TRANS_NONE | None |
    | TRANS_ROT90, TRANS_ROT180, TRANS_ROT270 | Rotates clockwise by that many degrees |
    | TRANS_MIRROR | Swaps left and right |
    | TRANS_MIRROR_ROT90, TRANS_MIRROR_ROT180, TRANS_MIRROR_ROT270 | Mirrors, then rotates |
    """

    TRANS_NONE, TRANS_ROT90, TRANS_ROT180, TRANS_ROT270 = 0, 5, 3, 6
    TRANS_MIRROR, TRANS_MIRROR_ROT90, TRANS_MIRROR_ROT180, TRANS_MIRROR_ROT270 = 2, 7, 1, 4

    __slots__ = (
        *("_image", "_frame_size", "_frame_count", "_sequence", "_index", "_transform"),
        *("_reference", "_rectangle"),  # both in the untransformed frame
        *("_reference_x", "_reference_y"),  # the reference pixel, from the sprite's corner
        "_local_collision_bounds",  # the transformed rectangle, from the sprite's corner
        *("_left", "_top", "_right", "_bottom"),  # the same in world coordinates
        "_packed_position",  # packed once, for both `paint` and `collision.pairs`
        *("_cached_blit_command", "_cached_collision_mask"),  # false until needed, or if hidden
    )

    def __init__(
        self, image: Image | Sprite, frameWidth: int | None = None, frameHeight: int | None = None
    ) -> None:
        """`Sprite(image)` has one frame, and `Sprite(sprite)` is a copy of another sprite.

        `Sprite(image, frameWidth, frameHeight)` cuts the image into frames of that size. It raises
        IllegalArgumentException unless the image divides into them exactly.
        """
        if isinstance(image, Sprite) and frameWidth is None:
            Layer.__init__(self, image._width, image._height)
            for name in (*Sprite.__slots__, "_x", "_y", "_visible"):
                setattr(self, name, getattr(image, name))
            return
        if not isinstance(image, Image):
            raise (NullPointerException if image is None else TypeError)("a Sprite needs an Image")
        width, height = image.getWidth(), image.getHeight()
        if frameWidth is not None or frameHeight is not None:
            width, height = java_ints(frameWidth, frameHeight)
        self._frame_count = count_cells(image, width, height, "frames")
        Layer.__init__(self, width, height)
        self._image, self._frame_size = image, (width, height)
        self._sequence: tuple[int, ...] | None = None
        self._index = self._transform = 0
        self._reference = 0, 0
        self._reference_x = self._reference_y = 0
        self._rectangle: Rect = (0, 0, width, height)
        self._recompute_frame_geometry()

    def _recompute_frame_geometry(self) -> None:
        """Update what depends on the frame size, transform, collision rectangle or visibility."""
        width, height = self._frame_size
        x, y, w, h = transformed_rect(self._rectangle, width, height, self._transform)
        can_collide = w and h and self._visible
        self._local_collision_bounds = (x, y, x + w, y + h) if can_collide else _EMPTY_BOUNDS
        swapped = self._transform & TRANSPOSE
        self._width, self._height = (height, width) if swapped else (width, height)
        self._cached_blit_command, self._cached_collision_mask = b"", 0
        Sprite.setPosition(self, self._x, self._y)

    def setPosition(self, x: int, y: int) -> None:
        """Put the top left corner of the transformed frame at (x, y)."""
        if not type(x) is type(y) is int:
            x, y = java_ints(x, y)
        try:
            self._packed_position = pack_position(x, y)
        except struct.error:
            return Sprite.setPosition(self, *java_ints(x, y))
        left, top, right, bottom = self._local_collision_bounds
        self._x = x
        self._y = y
        self._left = x + left
        self._top = y + top
        self._right = x + right
        self._bottom = y + bottom

    def move(self, dx: int, dy: int) -> None:
        """Move right by `dx` and down by `dy`."""
        # This repeats setPosition, because calling it would be a third of the cost.
        if not type(dx) is type(dy) is int:
            dx, dy = java_ints(dx, dy)
        x = self._x = self._x + dx
        y = self._y = self._y + dy
        try:
            self._packed_position = pack_position(x, y)
        except struct.error:
            return Sprite.setPosition(self, x, y)
        self._left += dx
        self._top += dy
        self._right += dx
        self._bottom += dy

    def setVisible(self, visible: bool) -> None:
        """Show or hide the sprite. A hidden sprite is not painted, and collides with nothing."""
        if self._visible is not bool(visible):
            self._visible = bool(visible)
            self._recompute_frame_geometry()

    def _transform_reference_pixel(self) -> None:
        pixel = transformed_rect((*self._reference, 1, 1), *self._frame_size, self._transform)
        self._reference_x, self._reference_y = pixel[:2]

    def defineReferencePixel(self, x: int, y: int) -> None:
        """Choose the pixel that `setRefPixelPosition` places and that `setTransform` turns about.

        (x, y) is measured in the untransformed frame, and may lie outside it. It is (0, 0) at
        first. The sprite does not move.
        """
        self._reference = java_int(x), java_int(y)
        self._transform_reference_pixel()

    def setRefPixelPosition(self, x: int, y: int) -> None:
        """Move the sprite so that its reference pixel is at (x, y)."""
        if not type(x) is type(y) is int:
            x, y = java_ints(x, y)
        Sprite.setPosition(self, x - self._reference_x, y - self._reference_y)

    def getRefPixelX(self) -> int:
        """The x of the reference pixel, in the same coordinates as `getX`."""
        x = self._x + self._reference_x
        return x if -_FAST_INT < x < _FAST_INT else java_int(x)

    def getRefPixelY(self) -> int:
        """The y of the reference pixel, in the same coordinates as `getY`."""
        y = self._y + self._reference_y
        return y if -_FAST_INT < y < _FAST_INT else java_int(y)

    def _reshape_around_reference(self, frame_size: tuple[int, int], transform: int) -> None:
        """Change the frame size and the transform, keeping the reference pixel in its place."""
        x, y = self._x + self._reference_x, self._y + self._reference_y
        self._frame_size, self._transform = frame_size, transform
        self._transform_reference_pixel()
        self._x, self._y = x - self._reference_x, y - self._reference_y
        self._recompute_frame_geometry()

    def setTransform(self, transform: int) -> None:
        """Flip or rotate the sprite by a TRANS_ constant, which replaces the previous one.

        The reference pixel stays where it is, so `getX` and `getY` may change. The collision
        rectangle is transformed with the frame. Raises IllegalArgumentException for a bad value.
        """
        if type(transform) is not int or transform != self._transform:
            transform = java_int(transform)
            check_transform(transform)
            self._reshape_around_reference(self._frame_size, transform)

    def setImage(self, img: Image, frameWidth: int, frameHeight: int) -> None:
        """Replace the image and the frame size. The reference pixel stays where it is.

        If there are fewer frames than before, the default sequence is restored, at index 0. If the
        frame size changes, the collision rectangle becomes the whole frame. Raises
        IllegalArgumentException unless the image divides into frames exactly.
        """
        width, height = java_ints(frameWidth, frameHeight)
        count = count_cells(img, width, height, "frames")
        if count < self._frame_count:
            self._sequence, self._index = None, 0
        if (width, height) != self._frame_size:
            self._rectangle = 0, 0, width, height
        self._image, self._frame_count = img, count
        self._reshape_around_reference((width, height), self._transform)

    def defineCollisionRectangle(self, x: int, y: int, width: int, height: int) -> None:
        """Set the rectangle that collides, measured in the untransformed frame.

        It is the whole frame at first, and may reach outside the frame. Raises
        IllegalArgumentException for a negative size.
        """
        x, y, width, height = java_ints(x, y, width, height)
        if width < 0 or height < 0:
            raise IllegalArgumentException(f"a collision rectangle cannot be {width}x{height}")
        self._rectangle = x, y, width, height
        self._recompute_frame_geometry()

    def getRawFrameCount(self) -> int:
        """The number of frames in the image."""
        return self._frame_count

    def getFrameSequenceLength(self) -> int:
        """The number of entries in the frame sequence."""
        return len(self._sequence) if self._sequence else self._frame_count

    def setFrameSequence(self, sequence: Sequence[int] | None) -> None:
        """Set the frames to play, or restore the default sequence with None, and go to index 0.

        The list is copied. Raises IllegalArgumentException if it is empty, and
        ArrayIndexOutOfBoundsException for a frame that the image does not have.
        """
        frames = None if sequence is None else java_ints(*sequence)
        if frames == ():
            raise IllegalArgumentException("a frame sequence cannot be empty")
        for frame in frames or ():
            if not 0 <= frame < self._frame_count:
                raise ArrayIndexOutOfBoundsException(
                    f"the image has frames 0 to {self._frame_count - 1}, not {frame}"
                )
        self._sequence = frames
        self._select_sequence_index(0)

    def _select_sequence_index(self, index: int) -> None:
        self._index, self._cached_blit_command, self._cached_collision_mask = index, b"", 0

    def getFrame(self) -> int:
        """The current index in the frame sequence, not the number of the frame that it shows."""
        return self._index

    def setFrame(self, sequenceIndex: int) -> None:
        """Go to an index in the frame sequence. Raises IndexOutOfBoundsException if outside it."""
        index = sequenceIndex if type(sequenceIndex) is int else java_int(sequenceIndex)
        if index != self._index:
            length = Sprite.getFrameSequenceLength(self)
            if not 0 <= index < length:
                raise IndexOutOfBoundsException(f"the sequence has 0 to {length - 1}, not {index}")
            self._select_sequence_index(index)

    def nextFrame(self) -> None:
        """Go to the next entry of the frame sequence, or from the last to the first."""
        self._select_sequence_index((self._index + 1) % Sprite.getFrameSequenceLength(self))

    def prevFrame(self) -> None:
        """Go to the previous entry of the frame sequence, or from the first to the last."""
        self._select_sequence_index((self._index - 1) % Sprite.getFrameSequenceLength(self))

    def _current_frame_region(self, image_width: int) -> Rect:
        """Where the current frame lies in the image."""
        width, height = self._frame_size
        frame = self._sequence[self._index] if self._sequence else self._index
        row, column = divmod(frame, image_width // width)
        return column * width, row * height, width, height

    def paint(self, g: Graphics) -> None:
        """Draw the current frame at the sprite's position, if the sprite is visible."""
        if type(g) is not _quick_graphics:
            expect(g, Graphics, "g")
            if self._visible and (observer := current().observer):
                observer.layer_painted(self, g)
        if not self._cached_blit_command:
            if not self._visible:
                return
            surface = self._image._surface
            region = self._current_frame_region(surface.width)
            if surface.mutable:
                g._blit(surface, region, self._transform, self._x, self._y, 0)
                return
            self._cached_blit_command = surface.blit_command(region, self._transform)
        queue = g._surface.queue
        queue += g._header, self._cached_blit_command, self._packed_position
        if len(queue) > QUEUE_LIMIT:
            g._surface.flush()

    def _make_collision_mask(self) -> int:
        """The mask of the frame's opaque pixels inside the collision rectangle; 0 if hidden."""
        if not self._visible:
            return 0
        surface = self._image._surface
        region = self._current_frame_region(surface.width)
        mask = surface.mask(region, self._transform, self._rectangle)
        if not surface.mutable:
            self._cached_collision_mask = mask
        return mask

    def collidesWith(
        self, other: Any, x: Any = None, y: Any = None, pixelLevel: Any = None
    ) -> bool:
        """Whether this sprite overlaps another sprite, a tiled layer or an image.

        - `collidesWith(sprite, pixelLevel)` tests against the other sprite's collision rectangle.
        - `collidesWith(tiledLayer, pixelLevel)` tests against the cells that are not empty.
        - `collidesWith(image, x, y, pixelLevel)` tests against an image placed at (x, y).

        `pixelLevel` is required. If it is false, the rectangles need only overlap. If it is true,
        two opaque pixels must overlap: only alpha 255 counts, and a sprite's pixels count
        only inside its collision rectangle. Hidden layers never collide.
        """
        if x is None or y is not None or not isinstance(other, _quick_sprite):
            hit = self._collides_slow_path(other, x, y, pixelLevel)
            return _record_collision(hit) if _observed_runs else hit
        if (
            self._left < other._right
            and other._left < self._right
            and self._top < other._bottom
            and other._top < self._bottom
        ):
            return not x or masks.quick_overlap(
                self._cached_collision_mask or self._make_collision_mask(),
                other._cached_collision_mask or other._make_collision_mask(),
                other._x - self._x,
                other._y - self._y,
            )
        return False

    def _overlaps_bounds(self, left: int, top: int, right: int, bottom: int) -> bool:
        return (
            self._left < right and left < self._right and self._top < bottom and top < self._bottom
        )

    def _collides_slow_path(self, other: Any, x: Any, y: Any, pixel_level: Any) -> bool:
        """Every form of `collidesWith`. The second argument, `x`, may stand for `pixel_level`."""
        if other is None:
            raise NullPointerException("collidesWith needs a Sprite, a TiledLayer or an Image")
        if isinstance(other, Image) and pixel_level is not None:
            x, y = java_ints(x, y)
            surface = other._surface
            if not self._overlaps_bounds(x, y, x + surface.width, y + surface.rect[3]):
                return False
            if not pixel_level:
                return True
            mask = self._cached_collision_mask or self._make_collision_mask()
            return masks.quick_overlap(mask, surface.mask(surface.rect), x - self._x, y - self._y)
        if y is None and (x is None) != (pixel_level is None):
            pixel_level = bool(x or pixel_level)
            if isinstance(other, Sprite):
                if not self._overlaps_bounds(other._left, other._top, other._right, other._bottom):
                    return False
                return not pixel_level or masks.quick_overlap(
                    self._cached_collision_mask or self._make_collision_mask(),
                    other._cached_collision_mask or other._make_collision_mask(),
                    other._x - self._x,
                    other._y - self._y,
                )
            if isinstance(other, TiledLayer):
                if not other._visible or self._left >= self._right:
                    return False
                mask = pixel_level and (self._cached_collision_mask or self._make_collision_mask())
                area = self._left, self._top, self._right, self._bottom
                return overlaps_tiles(other, area, mask, self._x, self._y)
        raise TypeError(
            "collidesWith takes (sprite, pixelLevel), (tiledLayer, pixelLevel) "
            "or (image, x, y, pixelLevel)"
        )


def collision_bounds_of(sprite: Sprite) -> tuple[int, int, Bounds]:
    """The sprite's x and y, and its transformed collision rectangle measured from that point.

    Left is greater than right if the sprite is hidden, or if the rectangle has no area.
    """
    return sprite._x, sprite._y, sprite._local_collision_bounds


def collision_mask_of(sprite: Sprite) -> tuple[int, int, int, tuple[int, int]]:
    """The sprite's x and y, its mask or 0 if it is hidden, and its width and height.

    Keep the mask for as long as a kernel uses its address.
    """
    mask = sprite._cached_collision_mask or sprite._make_collision_mask()
    return sprite._x, sprite._y, mask, (sprite._width, sprite._height)


def frame_pixels_of(sprite: Sprite) -> Pixels:
    """The current frame, transformed, for reading only."""
    surface = surface_of(sprite._image)
    return surface.view(sprite._current_frame_region(surface.width), sprite._transform)


_quick_sprite: Any = Sprite
_quick_graphics: Any = Graphics
"""The argument types for which `collidesWith` and `paint` take their fast paths.

Testing for an observer, or even a flag, would slow those paths by a tenth. But each already checks
an argument's type against one of these variables. While any run is observed, they are set to match
no type. Every call then takes the slow path, which asks the current Device for its observer.
"""
_observed_runs = 0
_observed_runs_lock = threading.Lock()


@contextmanager
def sprites_observed() -> Iterator[None]:
    """Within this context, sprites report to their Device's observer.

    Other runs in the process take the slow paths too, but their results do not change.
    """
    _count_observed_runs(1)
    try:
        yield
    finally:
        _count_observed_runs(-1)


def _count_observed_runs(change: int) -> None:
    global _observed_runs, _quick_sprite, _quick_graphics
    with _observed_runs_lock:
        _observed_runs += change
        _quick_sprite = () if _observed_runs else Sprite
        _quick_graphics = None if _observed_runs else Graphics


def _record_collision(hit: bool) -> bool:
    if observer := current().observer:
        observer.collision_tested(bool(hit))
    return hit
