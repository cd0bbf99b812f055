"""The drawing methods of Graphics3D, done by OpenGL. Scenes are trusted to be valid."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from midp.m3g.appearance import Appearance, CompositingMode
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.group import World
from midp.m3g.light import Light
from midp.m3g.limits import TEXTURE_UNITS
from midp.m3g.mesh import Mesh
from midp.m3g.node import Node
from midp.m3g.sprite import Sprite3D
from midp.m3g.transform import Transform
from midp.m3g.vertices import IndexBuffer, VertexBuffer
from tools.mesa import gl, quads, state, transforms
from tools.mesa.transforms import IDENTITY, Matrix, Placed, matrix_of, walk
from tools.mesa.vertices import Vertices, draw_triangles, vertices_of

Rect = tuple[int, int, int, int]


class MesaGraphics3D:
    """It is bound to a new white target, as M3G's images begin. Only the newest one may be used."""

    def __init__(
        self, width: int, height: int, clip: Rect | None = None, has_depth: bool = True
    ) -> None:
        self._pixels = np.zeros((height, width), np.uint32)
        gl.draw_into(self._pixels)
        gl.Disable(gl.DITHER)
        gl.Enable(gl.SCISSOR_TEST)
        self._clip, self._has_depth = (0, 0, width, height), has_depth
        self.setViewport(*self._clip)
        (white := Background()).setColor(-1)
        self.clear(white)
        self._clip = clip or self._clip
        self.setViewport(*self._clip)
        self.setDepthRange(0, 1)
        self._lights: list[tuple[Light, Matrix]] = []
        self.setCamera(Camera(), None)

    def pixels(self) -> NDArray[np.uint32]:
        """The picture so far, as ARGB."""
        gl.Finish()
        if error := gl.GetError():
            raise RuntimeError(f"OpenGL reports error {error:#06x}")
        return self._pixels.copy()

    def setViewport(self, x: int, y: int, width: int, height: int) -> None:
        gl.Viewport(x, y, width, height)
        self._viewport = np.array([width, height])
        corner = np.maximum((x, y), self._clip[:2])
        end = np.minimum((x + width, y + height), np.add(self._clip[:2], self._clip[2:]))
        gl.Scissor(*corner, *np.maximum(end - corner, 0))

    def setDepthRange(self, near: float, far: float) -> None:
        gl.DepthRange(near, far)

    def setCamera(self, camera: Camera, transform: Transform | None) -> None:
        self._camera, self._view = camera, np.linalg.inv(matrix_of(transform))

    def addLight(self, light: Light, transform: Transform | None) -> None:
        self._lights.append((light, matrix_of(transform)))

    def resetLights(self) -> None:
        self._lights = []

    def clear(self, background: Background | None) -> None:
        quads.clear(background or Background())

    def render(self, *arguments: Any) -> None:
        if len(arguments) == 1:
            self._render_world(*arguments)
        elif len(arguments) == 2:
            self._render_node(arguments[0], matrix_of(arguments[1]))
        else:
            self._render_submesh(*arguments)

    def _render_world(self, world: World) -> None:
        self._camera, self._lights = world.getActiveCamera(), []
        for node, matrix, _, enabled in walk(world):
            if node is self._camera:
                self._view = np.linalg.inv(matrix)
            if isinstance(node, Light) and enabled:
                self._lights.append((node, matrix))
        self.clear(world.getBackground())
        self._render_node(world, IDENTITY)

    def _render_node(self, root: Node, matrix: Matrix) -> None:
        draws = [draw for placed in walk(root, matrix) for draw in self._draws(placed)]
        for _, draw in sorted(draws, key=lambda each: _order(each[0])):
            draw()

    def _render_submesh(
        self,
        vertices: VertexBuffer,
        triangles: IndexBuffer,
        appearance: Appearance,
        transform: Transform | None,
        scope: int = -1,
    ) -> None:
        (mesh := Mesh(vertices, triangles, appearance)).setScope(scope)
        self._render_node(mesh, matrix_of(transform))

    def _draws(self, placed: Placed) -> Iterator[tuple[Appearance, Callable[[], None]]]:
        node = placed.node
        if not (placed.enabled and node.getScope() & self._camera.getScope()):
            return
        if isinstance(node, Sprite3D) and node.getAppearance():
            yield node.getAppearance(), partial(self._draw_sprite, node, placed)
        if isinstance(node, Mesh):
            vertices = vertices_of(node)
            for at in range(node.getSubmeshCount()):
                if appearance := node.getAppearance(at):
                    submesh = vertices, node.getIndexBuffer(at), appearance
                    yield appearance, partial(self._draw_submesh, *submesh, placed)

    def _draw_sprite(self, sprite: Sprite3D, placed: Placed) -> None:
        state.set_compositing(sprite.getAppearance().getCompositingMode(), self._has_depth)
        matrices = self._view @ placed.matrix, transforms.projection_of(self._camera)
        quads.draw_sprite(sprite, *matrices, self._viewport, placed.alpha)

    def _draw_submesh(
        self, vertices: Vertices, triangles: IndexBuffer, appearance: Appearance, placed: Placed
    ) -> None:
        lights = [
            (light, matrix)
            for light, matrix in self._lights
            if light.isRenderingEnabled() and light.getScope() & placed.node.getScope()
        ]
        state.set_lights(lights, self._view)
        state.set_compositing(appearance.getCompositingMode(), self._has_depth)
        state.set_polygon(appearance.getPolygonMode())
        state.set_fog(appearance.getFog())
        state.set_material(appearance.getMaterial(), placed.alpha)
        for unit in range(TEXTURE_UNITS):
            state.set_texture(unit, appearance.getTexture(unit))
        transforms.load_projection(transforms.projection_of(self._camera))
        transforms.load(gl.MODELVIEW, self._view, placed.matrix)
        vertices.bind(placed.alpha)
        draw_triangles(triangles)


def _order(appearance: Appearance) -> tuple[int, bool]:
    """By layer, and then the opaque before the blended. Ties stay in the order of the tree."""
    mode = appearance.getCompositingMode() or CompositingMode()
    return appearance.getLayer(), mode.getBlending() != mode.REPLACE
