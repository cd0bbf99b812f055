"""Texture filters, functions, wrapping and matrices."""

from typing import Any

from midp.m3g.group import World
from midp.m3g.image import Image2D
from midp.m3g.mesh import Mesh
from midp.m3g.texture import Texture2D
from tools.mesa.scenes.parts import (
    camera,
    daylight,
    given,
    image,
    look,
    material,
    mesh,
    sphere,
    square,
    texture,
    torus,
    transform,
    world,
)
from tools.mesa.scenes.registry import Graphics, Tolerance, constants, scene

_LINEAR = Texture2D.FILTER_BASE_LEVEL, Texture2D.FILTER_LINEAR
_IMAGE_FILTERS = constants(Texture2D, "nearest linear", "FILTER_")
_FORMATS = Image2D.ALPHA, Image2D.LUMINANCE, Image2D.LUMINANCE_ALPHA, Image2D.RGB, Image2D.RGBA
_MIPMAP_FILTERS = {
    f"{within}_mipmap_{level}": (level_filter, image_filter)
    for level, level_filter in _IMAGE_FILTERS.items()
    for within, image_filter in _IMAGE_FILTERS.items()
}

_MIPMAPPED = Tolerance(2, 0.001)
"""Each renderer makes its own levels, and rounds them in its own way."""
_HORIZON = Tolerance(8, 0.004)
"""Near the horizon a pixel spans tens of texels, so the rounding of a vertex's position shows."""
_LEVEL_OF_DETAIL = Tolerance(8, 0.02)
"""Mesa finds one level of detail for each 2x2 pixels, from differences. midp finds one for each
pixel, from derivatives. So they change level a pixel apart. OpenGL allows both."""


def _other(filter: int) -> int:
    return Texture2D.FILTER_LINEAR + Texture2D.FILTER_NEAREST - filter


def _floor(level_filter: int, image_filter: int) -> World:
    """Its texture is magnified at the front, and shrinks to its last levels at the back."""
    tiles = texture(image(Image2D.RGB, 32, 32), Filtering=(level_filter, image_filter))
    floor = mesh(square(), given(tiles, Scale=(20, 20, 1)), Scale=(20, 20, 1))
    given(floor, Orientation=(-75, 1, 0, 0), Translation=(0.13, -0.5, -2))
    return world(floor, eye=camera(Orientation=(7, 0, 0.3, 1)))


@scene(_IMAGE_FILTERS, tolerance=_HORIZON)
def minified(g: Graphics, on: bool, filter: int) -> None:
    g.render(_floor(Texture2D.FILTER_BASE_LEVEL, filter if on else _other(filter)))


@scene(_MIPMAP_FILTERS, tolerance=_LEVEL_OF_DETAIL)
def floor(g: Graphics, on: bool, filters: tuple[int, int]) -> None:
    g.render(_floor(filters[0] if on else _other(filters[0]), filters[1]))


@scene(_MIPMAP_FILTERS, tolerance=_MIPMAPPED)
def levels(g: Graphics, on: bool, filters: tuple[int, int]) -> None:
    """Squares that face the camera, so that each has one level of detail, of an oblong image."""
    source = image(Image2D.RGB, 64, 16, 3)
    filters = filters[0] if on else _other(filters[0]), filters[1]
    squares = [
        mesh(
            square(),
            texture(source, Filtering=filters, Scale=(repeats, 2 * repeats, 1)),
            Translation=(1.23 * (at % 4) - 1.85, 0.91 - 1.8 * (at // 4), 0),
            Scale=(0.55, 0.8, 1),
            Orientation=(5, 0, 0, 1),
        )
        for at, repeats in enumerate((0.3, 0.7, 0.95, 1.3, 2.7, 5.1, 12.3, 70))
    ]
    g.render(world(*squares))


@scene(_IMAGE_FILTERS)
def magnified(g: Graphics, on: bool, filter: int) -> None:
    filters = Texture2D.FILTER_BASE_LEVEL, filter if on else _other(filter)
    tiles = texture(image(Image2D.RGB, 8, 4, 1), Filtering=filters)
    g.render(world(mesh(square(), tiles, Scale=(1.7, 1.3, 1), Orientation=(45, 0.3, 1, 0.1))))


@scene(_IMAGE_FILTERS)
def wrapping(g: Graphics, on: bool, filter: int) -> None:
    """One square clamps s and the other t. The coordinates run from below 0 to above 1."""
    modes = Texture2D.WRAP_CLAMP if on else Texture2D.WRAP_REPEAT, Texture2D.WRAP_REPEAT
    common: dict[str, Any] = {
        "Filtering": (Texture2D.FILTER_BASE_LEVEL, filter),
        "Scale": (2.9, 2.9, 1),
        "Translation": (-0.9, -1.1, 0),
    }
    squares = [
        mesh(
            square(),
            texture(Wrapping=modes[::side], **common),
            Translation=(1.2 * side, 0, 0),
            Orientation=(4, 0, 0, 1),
        )
        for side in (1, -1)
    ]
    g.render(world(*squares))


@scene(constants(Texture2D, "replace modulate decal blend add", "FUNC_"), has_alpha=True)
def function(g: Graphics, on: bool, mode: int) -> None:
    """Each format for which it is defined, on vertex colours with alpha."""
    formats = _FORMATS[3:] if mode == Texture2D.FUNC_DECAL else _FORMATS
    if not on:
        mode = (
            Texture2D.FUNC_REPLACE if mode == Texture2D.FUNC_MODULATE else Texture2D.FUNC_MODULATE
        )
    squares = [
        mesh(
            square(1, True),
            texture(image(format), Blending=mode, BlendColor=0x20_E0C0),
            Translation=(1.6 * (at % 3) - 1.6, 0.9 - 1.8 * (at // 3), 0),
            Scale=(0.76, 0.8, 1),
        )
        for at, format in enumerate(formats)
    ]
    g.render(world(*squares))


@scene(constants(Texture2D, "modulate add decal", "FUNC_"))
def second_unit(g: Graphics, on: bool, mode: int) -> None:
    """It has its own coordinates, matrix and filter."""
    (shape := torus())[0].setTexCoords(1, shape[0].getNormals(), 1 / 200, [0.5, 0.5, 0])
    second = texture(
        image(Image2D.RGBA, 8, 8), Blending=mode, Filtering=_LINEAR, Orientation=(30, 0, 0, 1)
    )
    ring = mesh(shape, material(), texture(Scale=(3, 1, 1)), second if on else None)
    g.render(world(daylight(), given(ring, Orientation=(55, 1, 0, 0.2), Scale=(1.2, 1.2, 1.2))))


@scene()
def second_unit_alone(g: Graphics, on: bool) -> None:
    appearance = given(look(), Texture=(1, texture(Scale=(4, 2, 1)) if on else None))
    g.render(world(given(Mesh(*sphere(True), appearance), Scale=(1.5, 1.5, 1.5))))


@scene()
def texture_matrix(g: Graphics, on: bool) -> None:
    moved = texture(Translation=(0.3, -0.2, 0), Orientation=(25, 0, 0, 1), Scale=(2, -1.3, 1))
    moved.setTransform(transform((1, 0.4 * on, 0, 0.1)))
    g.render(world(mesh(square(), moved, Scale=(2, 1.5, 1))))


@scene(_IMAGE_FILTERS)
def projective(g: Graphics, on: bool, filter: int) -> None:
    """The division by q is done for each pixel."""
    rows = (3, 0, 0, 0), (0, 3, 0, 0), (0, 0, 1, 0), (0.7 * on, 1.6 * on, 0, 0.6)
    slide = texture(Transform=transform(*rows), Filtering=(Texture2D.FILTER_BASE_LEVEL, filter))
    g.render(world(mesh(square(), slide, Scale=(1.8, 1.4, 1), Orientation=(30, 0, 1, 0))))
