"""Texture2D. Sampling and blending are in `render/texturing.py`."""

from collections.abc import Iterable

from midp.m3g.image import Image2D
from midp.m3g.limits import MAX_TEXTURE
from midp.m3g.members import getter, one_of, require, rgb, setter
from midp.m3g.object3d import Object3D
from midp.m3g.transformable import Transformable


class Texture2D(Transformable):
    __slots__ = ("blend_colour", "blending", "image", "image_filter", "level_filter", "wrapping")

    FILTER_BASE_LEVEL, FILTER_LINEAR, FILTER_NEAREST = range(208, 211)
    FUNC_ADD, FUNC_BLEND, FUNC_DECAL, FUNC_MODULATE, FUNC_REPLACE = range(224, 229)
    WRAP_CLAMP, WRAP_REPEAT = 240, 241

    def __init__(self, image: Image2D) -> None:
        self.setImage(image)
        super().__init__()
        self.wrapping = self.WRAP_REPEAT, self.WRAP_REPEAT
        self.level_filter, self.image_filter = self.FILTER_BASE_LEVEL, self.FILTER_NEAREST
        self.blending, self.blend_colour = self.FUNC_MODULATE, 0

    getImage = getter("image")
    getLevelFilter, getImageFilter = getter("level_filter"), getter("image_filter")
    getWrappingS, getWrappingT = getter("wrapping", 0), getter("wrapping", 1)
    setBlending = setter("blending", one_of, range(FUNC_ADD, FUNC_REPLACE + 1), "a FUNC_ constant")
    getBlending = getter("blending")
    setBlendColor, getBlendColor = setter("blend_colour", rgb), getter("blend_colour")

    def setImage(self, image: Image2D) -> None:
        require(
            all(side.bit_count() == 1 and side <= MAX_TEXTURE for side in image.surface.rect[2:]),
            f"a texture's sides must be powers of two up to {MAX_TEXTURE}, "
            f"not {image.width}x{image.height}",
        )
        self.image = image

    def setFiltering(self, level_filter: int, image_filter: int) -> None:
        filters = self.FILTER_LINEAR, self.FILTER_NEAREST
        one_of(level_filter, (self.FILTER_BASE_LEVEL, *filters), "a FILTER_ constant")
        one_of(image_filter, filters, "FILTER_LINEAR or FILTER_NEAREST")
        self.level_filter, self.image_filter = level_filter, image_filter

    def setWrapping(self, s_mode: int, t_mode: int) -> None:
        for mode in (s_mode, t_mode):
            one_of(mode, (self.WRAP_CLAMP, self.WRAP_REPEAT), "WRAP_CLAMP or WRAP_REPEAT")
        self.wrapping = s_mode, t_mode

    def parts(self) -> Iterable[Object3D | None]:
        return (self.image,)
