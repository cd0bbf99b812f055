"""Random mixtures of features, for the faults that show only when two of them meet."""

import random
from collections.abc import Sequence
from typing import Any, TypeVar

from midp.m3g.appearance import CompositingMode, Fog, PolygonMode
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.node import Node
from midp.m3g.sprite import Sprite3D
from midp.m3g.texture import Texture2D
from tools.mesa.scenes import parts
from tools.mesa.scenes.parts import given
from tools.mesa.scenes.registry import Graphics, Tolerance, scene

T = TypeVar("T")

_SEEDS = {str(seed): seed for seed in range(6)}
_FORMATS = range(Image2D.ALPHA, Image2D.RGBA + 1)
_STACKED = Tolerance(3, 0.002)
"""Rounding adds up through two textures and several blended surfaces."""


class _Dice(random.Random):
    """Everything comes from `random()`, whose sequence no version of Python will change."""

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def chance(self, share: float = 0.5) -> bool:
        return self.random() < share

    def colour(self) -> int:
        return int(self.random() * (1 << 32))

    def placing(self) -> dict[str, Any]:
        return {
            "Translation": (self.uniform(-2, 2), self.uniform(-1.5, 1.5), self.uniform(-2, 2)),
            "Orientation": (self.uniform(0, 360), *[self.uniform(-1, 1) for _ in range(3)]),
            "Scale": tuple(self.uniform(0.5, 1.5) * self.pick((1, 1, 1, -1)) for _ in range(3)),
        }


def _light(dice: _Dice) -> Light:
    return parts.light(
        dice.pick(range(Light.AMBIENT, Light.SPOT + 1)),
        Color=dice.colour(),
        Intensity=dice.uniform(-0.2, 1.5),
        SpotAngle=dice.uniform(10, 90),
        SpotExponent=dice.pick((0, 7.5)),
        Attenuation=(dice.uniform(0.1, 1), dice.uniform(0, 0.3), dice.uniform(0, 0.1)),
        **dice.placing(),
    )


def _texture(dice: _Dice) -> Texture2D:
    format = dice.pick(_FORMATS)
    functions = list(range(Texture2D.FUNC_ADD, Texture2D.FUNC_REPLACE + 1))
    if format < Image2D.RGB:
        functions.remove(Texture2D.FUNC_DECAL)  # which is undefined for them
    filters = Texture2D.FILTER_NEAREST, Texture2D.FILTER_LINEAR
    return parts.texture(
        parts.image(format, dice.pick((1, 4, 16)), dice.pick((1, 2, 16)), 2),
        Blending=dice.pick(functions),
        BlendColor=dice.colour(),
        Filtering=(Texture2D.FILTER_BASE_LEVEL, dice.pick(filters)),
        Wrapping=tuple(dice.pick((Texture2D.WRAP_CLAMP, Texture2D.WRAP_REPEAT)) for _ in "st"),
        **dice.placing(),
    )


def _components(dice: _Dice) -> list[Any]:
    polygon = parts.polygon(
        Culling=dice.pick(range(PolygonMode.CULL_BACK, PolygonMode.CULL_NONE + 1)),
        Winding=dice.pick((PolygonMode.WINDING_CCW, PolygonMode.WINDING_CW)),
        Shading=dice.pick((PolygonMode.SHADE_FLAT, PolygonMode.SHADE_SMOOTH)),
        TwoSidedLightingEnable=dice.chance(),
        LocalCameraLightingEnable=dice.chance(),
    )
    switches = "DepthTestEnable", "DepthWriteEnable", "ColorWriteEnable", "AlphaWriteEnable"
    compositing = parts.compositing(
        Blending=dice.pick(range(CompositingMode.ALPHA, CompositingMode.REPLACE + 1)),
        AlphaThreshold=dice.pick((0, 0, 79.9 / 255)),
        DepthOffset=dice.pick(((0, 0), (-2, -300), (3, 100))),
        **{name: dice.chance(0.8) for name in switches},
    )
    material = parts.material(dice.colour(), dice.colour(), dice.uniform(0, 40))
    material.setVertexColorTrackingEnable(dice.chance())
    fog = given(Fog(), Mode=dice.pick((Fog.LINEAR, Fog.EXPONENTIAL)), Color=dice.colour())
    given(fog, Linear=(2, 9), Density=0.2)
    optional = polygon, compositing, material, fog, _texture(dice), _texture(dice)
    return [each for each in optional if dice.chance(0.6)]


def _thing(dice: _Dice, components: list[Any]) -> Node:
    if dice.chance(0.15):
        image = parts.image(dice.pick(_FORMATS), 21, 13)
        return Sprite3D(dice.chance(), image, parts.look(*components))
    coloured = dice.chance()
    shape = parts.sphere(coloured, 6) if dice.chance() else parts.square(4, coloured)
    shape[0].setDefaultColor(dice.colour())
    return parts.mesh(shape, *components, layer=dice.pick((0, 0, 1)))


def _mixture(g: Graphics, on: bool, seed: int) -> None:
    """With `on` false, the same things have other appearances."""
    dice, looks = _Dice(2 * seed), _Dice(2 * seed + 1 + 2 * (not on))
    lights = [_light(dice) for _ in range(3)]
    things = [
        given(_thing(dice, _components(looks)), AlphaFactor=dice.pick((1, 0.7)), **dice.placing())
        for _ in range(6)
    ]
    g.render(parts.world(*lights, *things, eye=parts.camera(2, 6), Color=dice.colour()))


@scene(_SEEDS, tolerance=_STACKED)
def mixture(g: Graphics, on: bool, seed: int) -> None:
    _mixture(g, on, seed)


@scene(_SEEDS, tolerance=_STACKED, has_alpha=True)
def rgba_mixture(g: Graphics, on: bool, seed: int) -> None:
    _mixture(g, on, len(_SEEDS) + seed)
