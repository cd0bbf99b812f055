"""The 3D benchmark's scene: hills of 2,000 lit, textured triangles that fill a 240x320 screen."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from midp.lcdui import Image
from midp.lcdui.image import surface_of
from midp.m3g.graphics3d import Graphics3D
from midp.m3g.image import Image2D
from midp.m3g.quaternion import sin_cos
from midp.m3g.texture import Texture2D
from tools.mesa import gl
from tools.mesa.graphics import MesaGraphics3D
from tools.mesa.scenes import parts

WIDTH, HEIGHT = 240, 320
COLUMNS, ROWS = 25, 40
TRIANGLES = 2 * COLUMNS * ROWS
FILTERS = {"nearest": Texture2D.FILTER_NEAREST, "bilinear": Texture2D.FILTER_LINEAR}
SWAY_FRAMES = 24
CAMERA_Z = 4


def _hills(u: float, v: float) -> Any:
    (sin_u, cos_u), (sin_v, cos_v) = sin_cos(900 * u), sin_cos(1260 * v)
    position = 3.3 * (u - 0.5), 4.3 * (0.5 - v), 0.12 * sin_u * sin_v
    return position, (-0.45 * cos_u * sin_v, 0.45 * sin_u * cos_v, 0.75)


def sway(frame: int) -> tuple[float, float, float, float]:
    """The hills' orientation, as an angle and an axis. They never uncover the background."""
    return abs(frame % SWAY_FRAMES - SWAY_FRAMES // 2) / 2 - 3, 1, 1, 0.5


class Terrain:
    """It has a directional and an ambient light, a 128x128 texture, and a depth buffer."""

    def __init__(self, image_filter: int) -> None:
        filters = Texture2D.FILTER_BASE_LEVEL, image_filter
        self.texture = parts.texture(parts.image(Image2D.RGB, 128, 128, 16), Filtering=filters)
        self.hills = parts.mesh(parts.grid(_hills, COLUMNS, ROWS), parts.material(), self.texture)
        eye = parts.camera(Perspective=(50, WIDTH / HEIGHT, 1, 50), Translation=(0, 0, CAMERA_Z))
        self.world = parts.world(parts.daylight(), self.hills, eye=eye)


class OurTerrain:
    """As a game draws it: the target is bound and released in every frame."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain, self._graphics = terrain, Graphics3D()
        self._screen = Image.createImage(WIDTH, HEIGHT)
        self._target = self._screen.getGraphics()

    def draw(self, frame: int) -> None:
        self._terrain.hills.setOrientation(*sway(frame))
        self._graphics.bindTarget(self._target)
        self._graphics.render(self._terrain.world)
        self._graphics.releaseTarget()

    def pixels(self) -> NDArray[np.uint32]:
        return surface_of(self._screen).pixels()


class MesaTerrain:
    """As a program in C would draw it: buffers, texture and state are set once, not every frame.

    Mesa has one context, so making another MesaGraphics3D spoils this.
    """

    def __init__(self, terrain: Terrain) -> None:
        self._graphics = MesaGraphics3D(WIDTH, HEIGHT)
        self._graphics.render(terrain.world)  # which leaves all that in place
        gl.MatrixMode(gl.MODELVIEW)

    def draw(self, frame: int) -> None:
        gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
        gl.LoadIdentity()
        gl.Translatef(0, 0, -CAMERA_Z)
        gl.Rotatef(*sway(frame))
        gl.Scalef(1 / parts.ONE, 1 / parts.ONE, 1 / parts.ONE)
        gl.DrawElements(gl.TRIANGLES, 3 * TRIANGLES, gl.UNSIGNED_SHORT, None)
        gl.Finish()

    def pixels(self) -> NDArray[np.uint32]:
        return self._graphics.pixels()
