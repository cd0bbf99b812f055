"""Backgrounds and sprites."""

from typing import Any

from midp.m3g.appearance import CompositingMode, Fog, PolygonMode
from midp.m3g.background import Background
from midp.m3g.image import Image2D
from midp.m3g.sprite import Sprite3D
from tools.mesa.scenes.parts import (
    BLUE,
    RED,
    YELLOW,
    card,
    compositing,
    daylight,
    given,
    image,
    look,
    material,
    mesh,
    polygon,
    sphere,
    texture,
    world,
)
from tools.mesa.scenes.registry import Graphics, scene

_BORDER, _REPEAT = Background.BORDER, Background.REPEAT


def _picture(format: int = Image2D.RGB) -> Image2D:
    """Its sides are not powers of two."""
    return image(format, 22, 14, 3)


def _sprite(scaled: bool, *components: Any, format: int = Image2D.RGB, **settings: Any) -> Sprite3D:
    return given(Sprite3D(scaled, _picture(format), look(*components)), **settings)


@scene({"border": (_BORDER, _BORDER), "repeat": (_REPEAT, _REPEAT), "repeat_x": (_REPEAT, _BORDER)})
def background(g: Graphics, on: bool, modes: tuple[int, int]) -> None:
    crop = (-29, -9, 62, 34) if on else (0, 0, 22, 14)
    g.render(world(mesh(sphere(True)), Color=BLUE, Image=_picture(), ImageMode=modes, Crop=crop))


@scene(clip=(10, 10, 120, 90))
def background_shrunk(g: Graphics, on: bool) -> None:
    """The crop fills the whole viewport, and not just the part inside the clip."""
    g.setViewport(*(-8, 4, 144, 112) if on else (10, 10, 120, 90))
    g.render(world(Image=_picture(), ImageMode=(_REPEAT, _REPEAT), Crop=(5, -3, 202, 158)))


@scene(has_alpha=True)
def background_rgba(g: Graphics, on: bool) -> None:
    """The image replaces the colour, and is not blended with it."""
    colour = 0x60FF_4000 if on else 0xFFFF_4000
    g.render(world(Color=colour, Image=_picture(Image2D.RGBA), Crop=(-4, -3, 30, 22)))


@scene({"colour": "ColorClearEnable", "depth": "DepthClearEnable"})
def keeping(g: Graphics, on: bool, setting: str) -> None:
    g.render(world(mesh(sphere(True), Translation=(-0.7, 0, 0.5))))
    g.render(
        world(card(YELLOW, Translation=(0.5, 0, 0)), eye=None, Color=BLUE, **{setting: not on})
    )


@scene()
def sprite_unscaled(g: Graphics, on: bool) -> None:
    """They are one size at any distance. One is partly off screen, and one behind the camera."""
    places = (-1.03, 0.52, 0), (0.51, -0.33, 2), (4, 3, -9), (-2.41, -1.1, 0), (0.3, 0, 5)
    g.render(world(*[_sprite(not on, Translation=place) for place in places]))


@scene()
def sprite_scaled(g: Graphics, on: bool) -> None:
    """They face the camera however they are turned, and have one depth, which the ball crosses."""
    near = _sprite(
        on, Translation=(-0.63, 0.21, 0.6), Scale=(2.1, 1.3, 1), Orientation=(70, 1, 1, 0)
    )
    far = _sprite(on, Translation=(4.1, -2.3, -7), Scale=(2, 3.1, 1))
    beyond = _sprite(on, Translation=(20, 20, -60), Scale=(20, 20, 1))
    g.render(world(near, far, beyond, mesh(sphere(True))))


@scene({"scaled": True, "unscaled": False})
def sprite_crop(g: Graphics, on: bool, scaled: bool) -> None:
    """Crops that are flipped, that reach outside the image, and that are empty."""
    crops = (
        (3, 2, 12, 9),
        (3, 2, -12, 9),
        (3, 2, 12, -9),
        (-5, -4, 20, 13),
        (9, 5, -21, -15),
        (3, 2, 0, 9),
    )
    sprites = [
        _sprite(
            scaled,
            Crop=crop if on else tuple(map(abs, crop)),
            Scale=(1.37, 1.43, 1),
            Translation=(1.61 * (at % 3) - 1.57, 0.93 - 1.79 * (at // 3), 0),
        )
        for at, crop in enumerate(crops)
    ]
    g.render(world(*sprites))


@scene()
def sprite_formats(g: Graphics, on: bool) -> None:
    """Each is blended, with an alpha factor. The last is cut out by the alpha test instead."""
    glass = compositing(Blending=CompositingMode.ALPHA)
    sprites = [
        _sprite(True, glass, format=format, AlphaFactor=0.8 if on else 1)
        for format in range(Image2D.ALPHA, Image2D.RGBA + 1)
    ]
    sprites.append(_sprite(True, compositing(AlphaThreshold=0.5), format=Image2D.RGBA))
    for at, sprite in enumerate(sprites):
        given(
            sprite,
            Scale=(1.39, 1.43, 1),
            Translation=(1.61 * (at % 3) - 1.57, 0.93 - 1.79 * (at // 3), 0),
        )
    g.render(world(*sprites, Color=RED))


@scene()
def sprite_fog(g: Graphics, on: bool) -> None:
    """Fog applies to sprites. Materials, textures and culling do not."""
    mist = given(Fog(), Linear=(3, 12), Color=0xB0_C0D0) if on else None
    ignored = material(RED), texture(), polygon(Culling=PolygonMode.CULL_FRONT)
    sprites = [
        _sprite(
            True, mist, *ignored, Translation=(1.9 * at - 1.23, 0.11, -3 * at), Scale=(1.9, 1.9, 1)
        )
        for at in range(3)
    ]
    g.render(world(daylight(), *sprites))
