"""Sprite."""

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
from midp.game.tiles import TiledLayer
from midp.kernels import masks
from midp.kernels.masks import Box
from midp.lcdui import Graphics, Image
from midp.lcdui.arguments import expect, java_int, java_ints
from midp.lcdui.graphics import pack_place
from midp.lcdui.raster.surface import QUEUE_LIMIT, TRANSPOSE, check_transform, transformed_box
from midp.phone import current

# Python compares numbers below 2**30 fastest, so the quick paths test against this, not 2**31.
_SMALL = 1 << 29
# A hidden sprite's collision box is inside out, which misses everything with no test of its own.
_NOWHERE = (1 << 40, 1 << 40, -(1 << 40), -(1 << 40))


class Sprite(Layer):
    """An animated picture: Sprite(image), (image, frameWidth, frameHeight) or (sprite)."""

    TRANS_NONE, TRANS_ROT90, TRANS_ROT180, TRANS_ROT270 = 0, 5, 3, 6
    TRANS_MIRROR, TRANS_MIRROR_ROT90, TRANS_MIRROR_ROT180, TRANS_MIRROR_ROT270 = 2, 7, 1, 4

    __slots__ = (
        *("_image", "_frame_size", "_frame_count", "_sequence", "_index", "_transform"),
        *("_reference", "_rectangle"),  # both in the untransformed frame
        *("_reference_x", "_reference_y"),  # the reference pixel, from the sprite's corner
        "_box",  # the collision rectangle's edges, transformed, from the sprite's corner
        *("_left", "_top", "_right", "_bottom"),  # the same in the world
        "_place",  # the position, packed once for both painting and `pairs`
        *(
            "_source",
            "_bits",
        ),  # the frame's blit command and mask; false until wanted, or if hidden
    )

    def __init__(
        self, image: Image | Sprite, frameWidth: int | None = None, frameHeight: int | None = None
    ) -> None:
        if isinstance(image, Sprite) and frameWidth is None:
            Layer.__init__(self, image._width, image._height)
            for name in (*Sprite.__slots__, "_x", "_y", "_visible"):
                setattr(self, name, getattr(image, name))
            return
        if not isinstance(image, Image):
            raise (NullPointerException if image is None else TypeError)("a Sprite needs an Image")
        width, height = image._width, image._height
        if frameWidth is not None or frameHeight is not None:
            width, height = java_ints(frameWidth, frameHeight)
        self._frame_count = count_cells(image, width, height, "frames")
        Layer.__init__(self, width, height)
        self._image, self._frame_size = image, (width, height)
        self._sequence: tuple[int, ...] | None = None
        self._index = self._transform = 0
        self._reference = 0, 0
        self._reference_x = self._reference_y = 0
        self._rectangle: Box = (0, 0, width, height)
        self._reshape()

    def _reshape(self) -> None:
        """Work out again whatever follows from the frame's size, transform and rectangle."""
        width, height = self._frame_size
        x, y, w, h = transformed_box(self._rectangle, width, height, self._transform)
        self._box = (x, y, x + w, y + h) if w and h and self._visible else _NOWHERE
        turned = self._transform & TRANSPOSE
        self._width, self._height = (height, width) if turned else (width, height)
        self._source, self._bits = b"", 0
        Sprite.setPosition(self, self._x, self._y)

    def setPosition(self, x: int, y: int) -> None:
        if not type(x) is type(y) is int:
            x, y = java_ints(x, y)
        try:
            self._place = pack_place(x, y)
        except struct.error:
            return Sprite.setPosition(self, *java_ints(x, y))
        left, top, right, bottom = self._box
        self._x = x
        self._y = y
        self._left = x + left
        self._top = y + top
        self._right = x + right
        self._bottom = y + bottom

    def move(self, dx: int, dy: int) -> None:
        # Not through setPosition: that second call would be a third of the cost.
        if not type(dx) is type(dy) is int:
            dx, dy = java_ints(dx, dy)
        x = self._x = self._x + dx
        y = self._y = self._y + dy
        try:
            self._place = pack_place(x, y)
        except struct.error:
            return Sprite.setPosition(self, x, y)
        self._left += dx
        self._top += dy
        self._right += dx
        self._bottom += dy

    def setVisible(self, visible: bool) -> None:
        if self._visible is not bool(visible):
            self._visible = bool(visible)
            self._reshape()

    def _place_reference(self) -> None:
        pixel = transformed_box((*self._reference, 1, 1), *self._frame_size, self._transform)
        self._reference_x, self._reference_y = pixel[:2]

    def defineReferencePixel(self, x: int, y: int) -> None:
        self._reference = java_int(x), java_int(y)
        self._place_reference()

    def setRefPixelPosition(self, x: int, y: int) -> None:
        if not type(x) is type(y) is int:
            x, y = java_ints(x, y)
        Sprite.setPosition(self, x - self._reference_x, y - self._reference_y)

    def getRefPixelX(self) -> int:
        x = self._x + self._reference_x
        return x if -_SMALL < x < _SMALL else java_int(x)

    def getRefPixelY(self) -> int:
        y = self._y + self._reference_y
        return y if -_SMALL < y < _SMALL else java_int(y)

    def _about_reference(self, frame_size: tuple[int, int], transform: int) -> None:
        """Change shape, leaving the reference pixel where it is."""
        x, y = self._x + self._reference_x, self._y + self._reference_y
        self._frame_size, self._transform = frame_size, transform
        self._place_reference()
        self._x, self._y = x - self._reference_x, y - self._reference_y
        self._reshape()

    def setTransform(self, transform: int) -> None:
        if type(transform) is not int or transform != self._transform:
            transform = java_int(transform)
            check_transform(transform)
            self._about_reference(self._frame_size, transform)

    def setImage(self, img: Image, frameWidth: int, frameHeight: int) -> None:
        """With fewer frames than before, the sequence starts again as the default one."""
        width, height = java_ints(frameWidth, frameHeight)
        count = count_cells(img, width, height, "frames")
        if count < self._frame_count:
            self._sequence, self._index = None, 0
        if (width, height) != self._frame_size:
            self._rectangle = 0, 0, width, height
        self._image, self._frame_count = img, count
        self._about_reference((width, height), self._transform)

    def defineCollisionRectangle(self, x: int, y: int, width: int, height: int) -> None:
        x, y, width, height = java_ints(x, y, width, height)
        if width < 0 or height < 0:
            raise IllegalArgumentException(f"a collision rectangle cannot be {width}x{height}")
        self._rectangle = x, y, width, height
        self._reshape()

    def getRawFrameCount(self) -> int:
        return self._frame_count

    def getFrameSequenceLength(self) -> int:
        return len(self._sequence) if self._sequence else self._frame_count

    def setFrameSequence(self, sequence: Sequence[int] | None) -> None:
        """A copy of `sequence`, or the default one for None. Either starts at its beginning."""
        frames = None if sequence is None else java_ints(*sequence)
        if frames == ():
            raise IllegalArgumentException("a frame sequence cannot be empty")
        for frame in frames or ():
            if not 0 <= frame < self._frame_count:
                raise ArrayIndexOutOfBoundsException(
                    f"the image has frames 0 to {self._frame_count - 1}, not {frame}"
                )
        self._sequence = frames
        self._show(0)

    def _show(self, index: int) -> None:
        self._index, self._source, self._bits = index, b"", 0

    def getFrame(self) -> int:
        """The index in the sequence, which is not always the number of the frame shown."""
        return self._index

    def setFrame(self, sequenceIndex: int) -> None:
        index = sequenceIndex if type(sequenceIndex) is int else java_int(sequenceIndex)
        if index != self._index:
            length = Sprite.getFrameSequenceLength(self)
            if not 0 <= index < length:
                raise IndexOutOfBoundsException(f"the sequence has 0 to {length - 1}, not {index}")
            self._show(index)

    def nextFrame(self) -> None:
        self._show((self._index + 1) % Sprite.getFrameSequenceLength(self))

    def prevFrame(self) -> None:
        self._show((self._index - 1) % Sprite.getFrameSequenceLength(self))

    def _region(self) -> Box:
        """Where the current frame lies in the image."""
        width, height = self._frame_size
        frame = self._sequence[self._index] if self._sequence else self._index
        row, column = divmod(frame, self._image._width // width)
        return column * width, row * height, width, height

    def paint(self, g: Graphics) -> None:
        if type(g) is not _quick_graphics:
            expect(g, Graphics, "g")
            if self._visible and (observer := current().observer):
                observer.layer_painted(self, g)
        if not self._source:
            if not self._visible:
                return
            surface = self._image._surface
            if surface.mutable:
                g._blit(surface, self._region(), self._transform, self._x, self._y, 0)
                return
            self._source = surface.source(self._region(), self._transform)
        queue = g._surface.queue
        queue += g._pen, self._source, self._place
        if len(queue) > QUEUE_LIMIT:
            g._surface.flush()

    def _opaque_mask(self) -> int:
        """The frame's opaque pixels inside the collision rectangle; 0 if the sprite is hidden."""
        if not self._visible:
            return 0
        surface = self._image._surface
        mask = surface.mask(self._region(), self._transform, self._rectangle)
        if not surface.mutable:
            self._bits = mask
        return mask

    def collidesWith(
        self, other: Any, x: Any = None, y: Any = None, pixelLevel: Any = None
    ) -> bool:
        """(sprite, pixelLevel), (tiledLayer, pixelLevel) or (image, x, y, pixelLevel).

        Hidden layers never collide. At pixel level only alpha 255 counts, and only inside
        the collision rectangle.
        """
        if x is None or y is not None or not isinstance(other, _quick_sprite):
            hit = self._collides_otherwise(other, x, y, pixelLevel)
            return _record_collision(hit) if _observed_runs else hit
        if (
            self._left < other._right
            and other._left < self._right
            and self._top < other._bottom
            and other._top < self._bottom
        ):
            return not x or masks.quick_overlap(
                self._bits or self._opaque_mask(),
                other._bits or other._opaque_mask(),
                other._x - self._x,
                other._y - self._y,
            )
        return False

    def _overlaps_bounds(self, left: int, top: int, right: int, bottom: int) -> bool:
        return (
            self._left < right and left < self._right and self._top < bottom and top < self._bottom
        )

    def _collides_otherwise(self, other: Any, x: Any, y: Any, pixel_level: Any) -> bool:
        if other is None:
            raise NullPointerException("collidesWith needs a Sprite, a TiledLayer or an Image")
        if isinstance(other, Image) and pixel_level is not None:
            x, y = java_ints(x, y)
            if not self._overlaps_bounds(x, y, x + other._width, y + other._height):
                return False
            return not pixel_level or masks.quick_overlap(
                self._bits or self._opaque_mask(),
                other._surface.mask((0, 0, other._width, other._height)),
                x - self._x,
                y - self._y,
            )
        if y is None and (x is None) != (pixel_level is None):
            pixel_level = bool(x or pixel_level)
            if isinstance(other, Sprite):
                if not self._overlaps_bounds(other._left, other._top, other._right, other._bottom):
                    return False
                return not pixel_level or masks.quick_overlap(
                    self._bits or self._opaque_mask(),
                    other._bits or other._opaque_mask(),
                    other._x - self._x,
                    other._y - self._y,
                )
            if isinstance(other, TiledLayer):
                if not other._visible or self._left >= self._right:
                    return False
                mask = (self._bits or self._opaque_mask()) if pixel_level else 0
                box = self._left, self._top, self._right, self._bottom
                return other._overlaps(box, mask, self._x, self._y)
        raise TypeError(
            "collidesWith takes (sprite, pixelLevel), (tiledLayer, pixelLevel) "
            "or (image, x, y, pixelLevel)"
        )


# Even testing a flag would slow `collidesWith` and `paint` by a tenth. But each already checks an
# argument's type, against one of these. While any run is observed they are a type that nothing
# has, which sends every call down the slow path, and that path asks its Device for an observer.
_quick_sprite: Any = Sprite
_quick_graphics: Any = Graphics
_observed_runs = 0
_observed_runs_lock = threading.Lock()


class _Nothing:
    pass


@contextmanager
def sprites_observed() -> Iterator[None]:
    """Inside this, sprites report to their Device's observer. Other runs only get slower."""
    _count_observed_runs(1)
    try:
        yield
    finally:
        _count_observed_runs(-1)


def _count_observed_runs(change: int) -> None:
    global _observed_runs, _quick_sprite, _quick_graphics
    with _observed_runs_lock:
        _observed_runs += change
        _quick_sprite = _Nothing if _observed_runs else Sprite
        _quick_graphics = _Nothing if _observed_runs else Graphics


def _record_collision(hit: bool) -> bool:
    if observer := current().observer:
        observer.collision_tested(bool(hit))
    return hit
