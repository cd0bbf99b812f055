"""What happens to a fragment: tests, blending, masks, and the order of drawing."""

from typing import Any

from midp.m3g.appearance import CompositingMode
from midp.m3g.image import Image2D
from midp.m3g.mesh import Mesh
from midp.m3g.vertices import TriangleStripArray
from tools.mesa.scenes.parts import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    card,
    compositing,
    daylight,
    given,
    group,
    image,
    look,
    material,
    mesh,
    sphere,
    square,
    texture,
    torus,
    world,
)
from tools.mesa.scenes.registry import Graphics, constants, scene

_MODES = constants(CompositingMode, "alpha alpha_add modulate modulate_x2 replace")


def _blended(**settings: Any) -> CompositingMode:
    return compositing(Blending=CompositingMode.ALPHA, **settings)


def _wall() -> Mesh:
    return mesh(square(), texture(image(Image2D.RGBA)), Scale=(2.6, 1.7, 1), Translation=(0, 0, -1))


def _crossed(first: CompositingMode | None, second: CompositingMode | None) -> list[Mesh]:
    """Two cards that pass through each other."""
    return [
        card(RED, first, Orientation=(40, 0, 1, 0.1), Scale=(1.6, 0.9, 1)),
        card(GREEN, second, Orientation=(-40, 0, 1, 0.3), Scale=(1.4, 1.1, 1)),
    ]


def _blend(g: Graphics, on: bool, mode: int) -> None:
    other = CompositingMode.REPLACE if mode == CompositingMode.ALPHA else CompositingMode.ALPHA
    glass = compositing(Blending=mode if on else other)
    g.render(
        world(_wall(), mesh(square(1, True), glass, Orientation=(20, 0, 0, 1), Scale=(1.4, 1.4, 1)))
    )


@scene(_MODES)
def blend(g: Graphics, on: bool, mode: int) -> None:
    _blend(g, on, mode)


@scene(_MODES, has_alpha=True)
def rgba_blend(g: Graphics, on: bool, mode: int) -> None:
    """The target's alpha is blended by the same equation as its colours."""
    _blend(g, on, mode)


@scene()
def alpha_test(g: Graphics, on: bool) -> None:
    """What fails the test writes no depth, so the wall that is drawn later shows through."""
    # OpenGL rounds the threshold to a byte, and M3G does not. They agree on one just below a level.
    cut = compositing(AlphaThreshold=139.9 / 255 * on)
    leaf = mesh(square(), texture(image(Image2D.RGBA)), cut, Translation=(-1.1, 0, 0))
    solid = mesh(
        square(),
        texture(),
        compositing(AlphaThreshold=1),
        Translation=(1.1, 0.9, 0),
        Scale=(1, 0.6, 1),
    )
    fading = mesh(square(1, True), cut, Translation=(1.1, -0.8, 0), Orientation=(10, 0, 0, 1))
    g.render(world(leaf, solid, fading, card(BLUE, Translation=(0, 0, -1), Scale=(3, 1, 1))))


@scene()
def alpha_factor(g: Graphics, on: bool) -> None:
    """It is inherited, and applies to a colour array, a default colour and both materials."""
    tracking = given(material(), VertexColorTrackingEnable=True)
    nodes = [
        mesh(square(1, True), _blended()),
        card(0xC0FF_4040, _blended()),
        mesh(sphere(), material(0xD040_FF40), _blended(), AlphaFactor=0.8),
        mesh(sphere(True), tracking, _blended()),
    ]
    for at, node in enumerate(nodes):
        given(node, Translation=(2 * (at % 2) - 1, 0.9 - 1.8 * (at // 2), 0), Scale=(0.8, 0.8, 0.8))
    g.render(world(daylight(), _wall(), group(*nodes, AlphaFactor=0.6 if on else 1)))


@scene({"colour": "ColorWriteEnable", "alpha": "AlphaWriteEnable"}, has_alpha=True)
def mask(g: Graphics, on: bool, setting: str) -> None:
    masked = compositing(**{setting: not on})
    g.render(world(_wall(), mesh(sphere(True), masked, Scale=(1.4, 1.4, 1))))


@scene()
def depth_only(g: Graphics, on: bool) -> None:
    """The ball hides the wall that is drawn later. Its alpha has nowhere to go in an RGB target."""
    ball = mesh(sphere(True), compositing(ColorWriteEnable=not on), Scale=(1.4, 1.4, 1))
    g.render(world(ball, _wall()))


@scene({"write": "DepthWriteEnable", "test": "DepthTestEnable"})
def no_depth(g: Graphics, on: bool, setting: str) -> None:
    """Without the test, depth is still written. The card that is drawn last shows which."""
    last = card(BLUE, Scale=(2.2, 0.4, 1), Translation=(0, 0, -0.2))
    g.render(world(*_crossed(None, compositing(**{setting: not on})), last))


@scene(has_depth=False)
def no_depth_buffer(g: Graphics, on: bool) -> None:
    g.render(world(*_crossed(None, None)[:: 1 if on else -1]))


@scene()
def equal_depth(g: Graphics, on: bool) -> None:
    """The test is LEQUAL, so a second pass over the same triangles is drawn."""
    first = mesh(torus(True), Orientation=(50, 1, 0, 0.3))
    second = mesh(
        torus(),
        texture(),
        compositing(Blending=CompositingMode.MODULATE),
        Orientation=(50, 1, 0, 0.3),
    )
    g.render(world(first, given(second, RenderingEnable=on)))


@scene({"factor": (-12, 0), "units": (0, -1500)})
def depth_offset(g: Graphics, on: bool, offset: tuple[float, float]) -> None:
    """It is large enough to move the line where the cards cross."""
    g.render(world(*_crossed(None, compositing(DepthOffset=offset) if on else None)))


@scene()
def decal(g: Graphics, on: bool) -> None:
    """The usual small offset settles which of two coplanar cards is seen."""
    mark = card(
        YELLOW,
        compositing(DepthOffset=(-1, -2) if on else (1, 2)),
        Scale=(0.5, 0.5, 1),
        Orientation=(30, 0, 0, 1),
    )
    g.render(world(group(mark, card(BLUE), Orientation=(-60, 1, 0.3, 0), Scale=(2, 2, 1))))


@scene({"narrowed": (0, 0.97), "reversed": (1, 0)})
def depth_range(g: Graphics, on: bool, ends: tuple[float, float]) -> None:
    first, second = _crossed(None, None)
    if on and ends[0]:
        g.setDepthRange(*ends)
    g.render(world(first))
    if on:
        g.setDepthRange(*ends)
    g.render(world(second, ColorClearEnable=False, DepthClearEnable=False))


@scene()
def layers(g: Graphics, on: bool) -> None:
    """With no depth test the order shows: by layer, then opaque first, then as in the tree."""
    opaque, glass = compositing(DepthTestEnable=False), _blended(DepthTestEnable=False)
    cards = [
        card(
            colour,
            mode,
            layer=layer * on,
            Translation=(0.55 * at - 1.4, 0.3 * at - 0.75, 0),
            Scale=(0.8, 0.8, 1),
        )
        for at, (colour, mode, layer) in enumerate(
            [
                (RED, opaque, 5),
                (GREEN & 0xA0FF_FFFF, glass, 0),
                (BLUE, opaque, 0),
                (YELLOW, opaque, 0),
                (WHITE, opaque, -63),
                (RED & 0xA0FF_FFFF, glass, -63),
            ]
        )
    ]
    g.render(world(*cards))


@scene()
def submeshes(g: Graphics, on: bool) -> None:
    """Strips of one vertex buffer, each with its own appearance, or with none."""
    strips = [
        TriangleStripArray(
            [at + below for at in range(5 * row, 5 * row + 5) for below in (0, 5)], [10]
        )
        for row in range(4)
    ]
    looks = [look(texture()), None if on else look(), look(material(RED)), look(_blended())]
    g.render(
        world(
            daylight(), _wall(), given(Mesh(square(4, True)[0], strips, looks), Scale=(1.5, 1.5, 1))
        )
    )
