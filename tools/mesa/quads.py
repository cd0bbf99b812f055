"""Backgrounds and sprites, as textured rectangles with nearest-neighbour filtering."""

import numpy as np

from midp.m3g.background import Background
from midp.m3g.limits import TEXTURE_UNITS
from midp.m3g.sprite import Sprite3D
from tools.mesa import gl, state, transforms
from tools.mesa.transforms import IDENTITY, Matrix

Span = list[tuple[float, float]]
"""A rectangle's two ends on one axis: a normalised device coordinate, and a texture coordinate."""

_WRAPPINGS = {Background.BORDER: gl.CLAMP_TO_BORDER, Background.REPEAT: gl.REPEAT}


def clear(background: Background) -> None:
    state.set_compositing(None, has_depth=False)
    colour = state.channels(background.getColor())
    gl.ClearColor(*colour)
    gl.Clear(gl.COLOR_BUFFER_BIT * background.isColorClearEnabled())
    gl.Clear(gl.DEPTH_BUFFER_BIT * background.isDepthClearEnabled())
    image, (x, y, width, height) = background.getImage(), _crop(background)
    if image and width and height and background.isColorClearEnabled():
        modes = background.getImageModeX(), background.getImageModeY()
        state.set_image(0, image, [_WRAPPINGS[mode] for mode in modes])
        gl.TexParameterfv(gl.TEXTURE_2D, gl.TEXTURE_BORDER_COLOR, gl.floats(colour))
        state.set_fog(None)
        across = [(-1.0, x / image.getWidth()), (1.0, (x + width) / image.getWidth())]
        down = [(1.0, y / image.getHeight()), (-1.0, (y + height) / image.getHeight())]
        _draw(across, down)


def draw_sprite(
    sprite: Sprite3D, model_view: Matrix, projection: Matrix, viewport: Matrix, alpha: float
) -> None:
    """`viewport` is its width and height. The caller sets the compositing mode."""
    origin = model_view[:, 3]
    if (projection @ origin)[3] <= 0:
        return
    centre = _divided(projection @ origin)
    image, (x, y, width, height) = sprite.getImage(), _crop(sprite)
    size = 2 * np.abs([width, height]) / viewport
    if sprite.isScaled():
        for at, axis in enumerate(IDENTITY[:2]):
            length = np.linalg.norm(_divided(origin + model_view @ axis) - _divided(origin))
            size[at] = np.linalg.norm(_divided(projection @ (origin + length * axis)) - centre)
    across = _span(centre[0], size[0], x, width, image.getWidth())
    down = _span(centre[1], -size[1], y, height, image.getHeight())
    if across and down:
        state.set_image(0, image)
        state.set_fog(sprite.getAppearance().getFog())
        _draw(across, down, centre[2], _divided(origin)[2], alpha)


def _crop(source: Background | Sprite3D) -> tuple[int, int, int, int]:
    return source.getCropX(), source.getCropY(), source.getCropWidth(), source.getCropHeight()


def _divided(point: Matrix) -> Matrix:
    return np.asarray(point[:3] / point[3])


def _span(centre: float, size: float, start: int, crop: int, side: int) -> Span:
    """The part of a sprite's crop that lies inside its image. A negative crop is flipped."""
    first, last = max(start, 0), min(start + abs(crop), side)
    middle = start + abs(crop) / 2
    ends = (first, last) if first < last else ()
    return [(centre + size * (end - middle) / crop, end / side) for end in ends]


def _draw(across: Span, down: Span, depth: float = 0, eye_z: float = 0, alpha: float = 1) -> None:
    """The vertices keep their z in eye space, for fog, and the projection replaces it."""
    for unit in range(1, TEXTURE_UNITS):
        state.set_texture(unit, None)
    state.set_material(None, alpha)
    gl.Disable(gl.CULL_FACE)
    projection = IDENTITY.copy()
    projection[2] = 0, 0, 0, depth
    transforms.load_projection(projection)
    transforms.load(gl.MODELVIEW)
    gl.Color4f(1, 1, 1, alpha)
    gl.Begin(gl.TRIANGLE_FAN)
    for column, row in (0, 0), (1, 0), (1, 1), (0, 1):
        (x, s), (y, t) = across[column], down[row]
        gl.TexCoord2f(s, t)
        gl.Vertex3f(x, y, eye_z)
    gl.End()
