"""Turning appearances and lights into the `records` that the kernels read."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from midp.lcdui.raster.draw import Pixels
from midp.m3g import matrix
from midp.m3g.appearance import DEFAULT_COMPOSITING, DEFAULT_POLYGON, Appearance, Fog, PolygonMode
from midp.m3g.image import WITH_ALPHA, Image2D
from midp.m3g.light import Light
from midp.m3g.matrix import AFFINE_ROW, IDENTITY, Matrix
from midp.m3g.quaternion import sin_cos
from midp.m3g.render import records
from midp.m3g.texture import Texture2D
from midp.m3g.vertices import Values

_pack_style, _pack_light = records.packer(records.STYLE), records.packer(records.LIGHT)
_pack_texture = records.packer(records.TEXTURE)

_SPRITE_POLYGON = (True, True, False, False, False, False)
_UNLIT = (False, False, 0, 0, 0, 0, 0.0)
_NO_FOG = (records.NO_FOG, 0, 0.0, 0.0, 0.0)
_FOGS = {Fog.LINEAR: records.LINEAR_FOG, Fog.EXPONENTIAL: records.EXPONENTIAL_FOG}
_LEVELS = {
    Texture2D.FILTER_BASE_LEVEL: records.BASE_LEVEL,
    Texture2D.FILTER_NEAREST: records.NEAREST_LEVEL,
    Texture2D.FILTER_LINEAR: records.TWO_LEVELS,
}
# Texture functions, as the factors of the fragment, the texel and their product
_KEEP, _REPLACE, _MULTIPLY, _ADD = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0)


class PackedTexture(NamedTuple):
    record: bytes
    texels: Pixels
    """A flat array, whose size the kernels trust to match the record."""
    coordinates: Values


def style_of(appearance: Appearance, is_sprite: bool = False) -> bytes:
    """A sprite has neither a polygon mode nor a material."""
    mode = appearance.compositing or DEFAULT_COMPOSITING
    material, fog = None if is_sprite else appearance.material, appearance.fog
    return _pack_style(
        *(_SPRITE_POLYGON if is_sprite else _polygon(appearance.polygon or DEFAULT_POLYGON)),
        *(mode.blending, mode.least_alpha(), mode.tests_depth, mode.writes_depth),
        mode.writes_colour * 0xFF_FFFF | mode.writes_alpha * 0xFF00_0000,
        *mode.depth_offset,
        *(
            (
                *(True, material.tracks_colour, material.ambient, material.diffuse),
                *(material.emissive, material.specular, material.shininess),
            )
            if material
            else _UNLIT
        ),
        *((_FOGS[fog.mode], fog.colour, fog.near, fog.far, fog.density) if fog else _NO_FOG),
    )


def _polygon(mode: PolygonMode) -> tuple[bool, ...]:
    return (
        *(mode.culling != mode.CULL_FRONT, mode.culling != mode.CULL_BACK),
        *(mode.winding == mode.WINDING_CW, mode.shading == mode.SHADE_FLAT),
        *(mode.two_sided, mode.local_camera),
    )


def texture_of(
    texture: Texture2D, coordinates: Values, scale_bias: Sequence[float]
) -> PackedTexture:
    image, transform = texture.image, texture.composite()
    levels = _LEVELS[texture.level_filter]
    record = _pack_texture(
        *transform,
        *scale_bias,
        transform[12:] != AFFINE_ROW,
        image.width,
        image.height,
        max(image.width, image.height).bit_length() - 1 if levels else 0,
        texture.wrapping[0] == texture.WRAP_REPEAT,
        texture.wrapping[1] == texture.WRAP_REPEAT,
        levels,
        texture.image_filter == texture.FILTER_LINEAR,
        texture.blending == texture.FUNC_DECAL,
        *_function(texture.blending, image.format, texture.blend_colour),
    )
    texels = image.mipmaps() if levels else image.surface.pixels().ravel()
    return PackedTexture(record, texels, coordinates)


def sprite_texture(pixels: Pixels, coordinates: Values) -> PackedTexture:
    """It is clamped and has no levels, so it may have any size."""
    height, width = pixels.shape
    record = _pack_texture(
        *(*IDENTITY, 1.0, 0.0, 0.0, 0.0, False, width, height, 0),
        *(False, False, records.BASE_LEVEL, False, False, *_MULTIPLY * 4),
    )
    return PackedTexture(record, np.ascontiguousarray(pixels).ravel(), coordinates)


@lru_cache(maxsize=256)
def _function(blending: int, format: int, blend_colour: int) -> tuple[float, ...]:
    """The table in Texture2D's javadoc. A decal replaces the colour as far as its alpha says."""
    colour: tuple[float, ...]
    if format == Image2D.ALPHA:
        colour = _KEEP * 3
    elif blending == Texture2D.FUNC_BLEND:
        shares = [(blend_colour >> shift & 255) / 255 for shift in (16, 8, 0)]
        colour = tuple(factor for share in shares for factor in (1, share, -1))
    else:
        named = {Texture2D.FUNC_MODULATE: _MULTIPLY, Texture2D.FUNC_ADD: _ADD}
        colour = named.get(blending, _REPLACE) * 3
    if format not in WITH_ALPHA or blending == Texture2D.FUNC_DECAL:
        return colour + _KEEP
    return colour + (_REPLACE if blending == Texture2D.FUNC_REPLACE else _MULTIPLY)


def light_of(light: Light, to_world: Matrix, view: Matrix) -> bytes:
    """`view` is from the world's coordinates to the camera's."""
    position = matrix.projected(matrix.apply(view, *to_world[3::4]))
    x, y, z, _ = matrix.apply(view, *to_world[2::4])
    length = math.sqrt(x * x + y * y + z * z) or 1.0
    return _pack_light(
        light.mode == light.AMBIENT,
        light.mode in (light.OMNI, light.SPOT),
        light.mode == light.SPOT,
        light.colour,
        light.intensity,
        *position,
        *(x / length, y / length, z / length),
        *light.attenuation,
        sin_cos(light.spot_angle)[1],
        light.spot_exponent,
    )
