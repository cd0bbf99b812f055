"""Lights, materials and fog."""

from typing import Any

from midp.m3g.appearance import Fog, Material, PolygonMode
from midp.m3g.light import Light
from midp.m3g.node import Node
from tools.mesa.scenes.parts import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    camera,
    card,
    daylight,
    given,
    group,
    light,
    material,
    mesh,
    polygon,
    sphere,
    square,
    texture,
    torus,
    transform,
    world,
)
from tools.mesa.scenes.registry import Graphics, constants, scene


def _still_life(surface: Material, *components: Any) -> list[Node]:
    """A ball and a ring, before a wall with enough vertices to show a pool of light."""
    return [
        mesh(square(24), surface, *components, Translation=(0, 0, -1), Scale=(3, 2.2, 1)),
        mesh(sphere(), surface, *components, Translation=(-1, -0.2, 0), Scale=(0.8, 0.8, 0.8)),
        mesh(
            torus(),
            surface,
            *components,
            Translation=(1.1, 0.2, 0),
            Scale=(0.7, 0.7, 0.7),
            Orientation=(50, 1, 0, 0.4),
        ),
    ]


@scene(constants(Light, "ambient directional omni spot"))
def lit_by(g: Graphics, on: bool, mode: int) -> None:
    lamp = light(mode, Color=0xFF_E0A0, Intensity=0.8, SpotAngle=24, RenderingEnable=on)
    given(lamp, Translation=(-1, 1, 3), Orientation=(-25, 1, 1, 0))
    fill = light(Light.DIRECTIONAL, Color=0x20_3050, Orientation=(50, 0, 1, 0))
    g.render(world(lamp, fill, *_still_life(material())))


@scene()
def attenuation(g: Graphics, on: bool) -> None:
    lamp = light(Light.OMNI, Translation=(0, 0.8, 1.2), Intensity=2.5)
    lamp.setAttenuation(0.4, 0.3, 0.5 * on)
    g.render(world(lamp, *_still_life(material(YELLOW))))


@scene()
def spot_exponent(g: Graphics, on: bool) -> None:
    lamp = light(Light.SPOT, Translation=(0, 0, 3), SpotAngle=80, SpotExponent=14.5 * on)
    g.render(world(given(lamp, Scale=(2, 2, 2)), *_still_life(material(GREEN))))


@scene({"dull": 0, "broad": 2.5, "sharp": 128})
def specular(g: Graphics, on: bool, shininess: float) -> None:
    g.render(world(daylight(), *_still_life(material(BLUE, 0xA0_9060 * on, shininess))))


@scene()
def local_camera(g: Graphics, on: bool) -> None:
    mode = polygon(LocalCameraLightingEnable=on)
    sun = light(Light.DIRECTIONAL, Orientation=(-20, 1, 0, 0))
    g.render(world(sun, *_still_life(material(0xFF80_2020, WHITE, 30), mode)))


@scene()
def emission_and_negative_light(g: Graphics, on: bool) -> None:
    """The sum is clamped only at the end."""
    (glowing := material()).setColor(Material.EMISSIVE, 0x70_3000)
    dark = light(Light.OMNI, Translation=(1, -1, 1.5), Intensity=-1.2 * on)
    g.render(world(dark, daylight(), *_still_life(glowing)))


@scene()
def two_sided_lighting(g: Graphics, on: bool) -> None:
    """The near plane opens a ball and a clockwise ball, to show their backs."""
    modes = [
        polygon(Culling=PolygonMode.CULL_NONE, TwoSidedLightingEnable=on, Winding=winding)
        for winding in (PolygonMode.WINDING_CCW, PolygonMode.WINDING_CW)
    ]
    left = mesh(sphere(), material(YELLOW, WHITE), modes[0], Translation=(-1.1, 0, 0))
    right = mesh(sphere(), material(GREEN), modes[1], Translation=(1.1, 0, 0))
    g.render(world(daylight(), left, right, eye=camera(3.3)))


@scene()
def colour_tracking(g: Graphics, on: bool) -> None:
    """The left ball tracks its colour array, and the right its default colour."""
    surface = given(material(WHITE, 0x60_6060), VertexColorTrackingEnable=on)
    (plain := sphere())[0].setDefaultColor(RED)
    left = mesh(sphere(True), surface, Translation=(-1.1, 0, 0))
    g.render(world(daylight(), left, mesh(plain, surface, Translation=(1.1, 0, 0))))


@scene()
def stretched_normals(g: Graphics, on: bool) -> None:
    """Normals are transformed by the inverse transpose, and then normalised."""
    shear = transform((1, 0.7 * on, 0, 0))
    ball = mesh(sphere(), material(RED, WHITE), Scale=(1.8, 1.1, 0.4), Transform=shear)
    g.render(world(daylight(), given(ball, Orientation=(30, 1, 1, 0))))


@scene()
def many_lights(g: Graphics, on: bool) -> None:
    """Ten spots in two rows. One is out of scope, so it is only the last that finds no room."""
    spots = [
        light(
            Light.SPOT,
            Color=(RED, GREEN, BLUE)[at % 3],
            SpotAngle=22,
            SpotExponent=10,
            Translation=(at % 5 - 2, 0.8 - 1.6 * (at // 5), 1.5),
        )
        for at in range(10)
    ]
    spots[2].setScope(0 if on else -1)
    g.render(world(*spots, mesh(square(40), material(), Scale=(2.6, 2, 1))))


@scene()
def scopes(g: Graphics, on: bool) -> None:
    """Each ball has its own light, and the camera cannot see the card. Scopes are not inherited."""
    lamps = (
        light(Light.DIRECTIONAL, Color=RED, Scope=1),
        light(Light.DIRECTIONAL, Color=GREEN, Scope=2),
    )
    balls = [
        mesh(sphere(), material(), Translation=(x, 0, 0), Scope=scope if on else 3)
        for x, scope in ((-1.1, 1), (1.1, 2))
    ]
    g.render(world(*lamps, group(*balls, Scope=0), card(WHITE, Scope=4), eye=camera(Scope=3)))


@scene(constants(Fog, "linear exponential"))
def fog(g: Graphics, on: bool, mode: int) -> None:
    """The floor is two triangles, so fog at the vertices alone would not do."""
    mist = given(Fog(), Mode=mode, Linear=(3, 12), Density=0.18, Color=0xB0_C0D0) if on else None
    floor = mesh(
        square(1, True), mist, Orientation=(-90, 1, 0, 0), Scale=(5, 9, 1), Translation=(0, -1, -6)
    )
    balls = [
        mesh(sphere(), material(RED), texture(), mist, Translation=(1.5 * at - 1.2, 0, -3 * at))
        for at in range(3)
    ]
    g.render(world(daylight(), floor, *balls))
