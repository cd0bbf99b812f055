"""Graphics3D: binding a target, and drawing on it in immediate or retained mode."""

from typing import Any

from midp import lcdui
from midp.errors import IllegalArgumentException, IllegalStateException
from midp.m3g import matrix
from midp.m3g.appearance import Appearance
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.group import Group, World
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.limits import MAX_VIEWPORT
from midp.m3g.matrix import IDENTITY, Matrix
from midp.m3g.members import checked_index, getter, item_at, require, within
from midp.m3g.mesh import Mesh, geometry_of
from midp.m3g.node import Node
from midp.m3g.render.scene import draw_nodes, enabled_nodes
from midp.m3g.render.submesh import PlacedLight, Renderer
from midp.m3g.render.target import Depths, Target
from midp.m3g.sprite import Sprite3D
from midp.m3g.transform import Transform, matrix_of
from midp.m3g.vertices import IndexBuffer, VertexBuffer
from midp.phone import current
from midp.phone.heap import Charge

_LIGHT_SLOT_BYTES = 72
_WRONG_FORMAT = "the background's image must have the target's format, which for a Graphics is RGB"


class Graphics3D:
    __slots__ = (
        *("_bound", "_camera", "_camera_to_world", "_depth_range", "_has_depth", "_hints"),
        *("_lights", "_lights_charge", "_spare_depths", "_target", "_view", "_viewport"),
    )

    ANTIALIAS, DITHER, TRUE_COLOR, OVERWRITE = 2, 4, 8, 16
    """Hints. They are remembered, and change nothing."""

    def __init__(self) -> None:
        self._bound: lcdui.Graphics | Image2D | None = None
        self._target: Target | None = None
        self._spare_depths: Depths | None = None
        self._has_depth, self._hints = True, 0
        self._viewport, self._depth_range = (0, 0, 0, 0), (0.0, 1.0)
        self._camera: Camera | None = None
        self._camera_to_world = self._view = IDENTITY
        self._lights: list[PlacedLight | None] = []
        self._lights_charge = Charge(current().heap, 0)

    def __getstate__(self) -> Any:
        _, slots = super().__getstate__()  # type: ignore[misc]
        return None, slots | {"_spare_depths": None}  # type: ignore[has-type]

    getTarget, getHints = getter("_bound"), getter("_hints")
    isDepthBufferEnabled = getter("_has_depth")
    getViewportX, getViewportY = getter("_viewport", 0), getter("_viewport", 1)
    getViewportWidth, getViewportHeight = getter("_viewport", 2), getter("_viewport", 3)
    getDepthRangeNear, getDepthRangeFar = getter("_depth_range", 0), getter("_depth_range", 1)

    def bindTarget(self, target: object, has_depth: bool = True, hints: int = 0) -> None:
        """The depth buffer starts clear."""
        if self._target:
            raise IllegalStateException("a target is already bound")
        known = self.ANTIALIAS | self.DITHER | self.TRUE_COLOR | self.OVERWRITE
        require(not hints & ~known, f"{hints} is not a set of rendering hints")
        if not isinstance(target, lcdui.Graphics | Image2D):
            raise IllegalArgumentException("a target must be a Graphics or an Image2D")
        self._target = Target(target, bool(has_depth), self._spare_depths)
        self._bound, self._has_depth, self._hints = target, bool(has_depth), hints
        self._viewport = self._target.default_viewport()
        self._update_view()

    def releaseTarget(self) -> None:
        if self._target:
            self._spare_depths, self._target, self._bound = self._target.depths, None, None

    def setViewport(self, x: int, y: int, width: int, height: int) -> None:
        within(width, 1, MAX_VIEWPORT, "the viewport's width")
        within(height, 1, MAX_VIEWPORT, "the viewport's height")
        self._viewport = x, y, width, height
        self._update_view()

    def setDepthRange(self, near: float, far: float) -> None:
        self._depth_range = within(near, 0, 1, "a depth"), within(far, 0, 1, "a depth")
        self._update_view()

    def _update_view(self) -> None:
        if self._target:
            self._target.set_view(self._viewport, self._depth_range)

    def setCamera(self, camera: Camera | None, transform: Transform | None) -> None:
        self._place_camera(camera, matrix_of(transform))

    def _place_camera(self, camera: Camera | None, to_world: Matrix) -> None:
        self._view = matrix.inverse(to_world)
        self._camera, self._camera_to_world = camera, to_world

    def getCamera(self, out: Transform | None) -> Camera | None:
        if out:
            out.matrix = self._camera_to_world
        return self._camera

    def addLight(self, light: Light, transform: Transform | None) -> int:
        """Some games add their lights again in every frame, so the slots count against the heap."""
        current().heap.charge(_LIGHT_SLOT_BYTES, "a light")
        self._lights_charge.size += _LIGHT_SLOT_BYTES
        self._lights.append(PlacedLight(light, matrix_of(transform)))
        return len(self._lights) - 1

    def setLight(self, index: int, light: Light | None, transform: Transform | None) -> None:
        checked_index(index, self._lights, "light")
        self._lights[index] = PlacedLight(light, matrix_of(transform)) if light else None

    def getLight(self, index: int, out: Transform | None) -> Light | None:
        placed = item_at(self._lights, index, "light")
        if placed and out:
            out.matrix = placed.to_world
        return placed.light if placed else None

    def getLightCount(self) -> int:
        return len(self._lights)

    def resetLights(self) -> None:
        self._lights, self._lights_charge.size = [], 0

    def clear(self, background: Background | None) -> None:
        target = self._bound_target()
        require(target.accepts(background), _WRONG_FORMAT)
        target.clear(background)

    def render(self, *arguments: Any) -> None:
        """Draw a World; a node with a transform; or a submesh, as `_render_submesh` takes it."""
        if len(arguments) == 1:
            self._render_world(*arguments)
        elif len(arguments) == 2:
            self._render_node(*arguments)
        else:
            self._render_submesh(*arguments)

    def _render_world(self, world: World) -> None:
        target, camera = self._bound_target(), world.camera
        camera_to_world = camera and camera.matrix_to(world)
        if not (camera and camera_to_world):
            raise IllegalStateException("the World has no active camera among its nodes")
        if not target.accepts(world.background):
            raise IllegalStateException(_WRONG_FORMAT)
        self._place_camera(camera, camera_to_world)
        nodes = list(enabled_nodes(world, self._view))
        self.resetLights()
        for node, _, _ in nodes:
            if isinstance(node, Light):
                self._lights.append(PlacedLight(node, node.matrix_to(world) or IDENTITY))
        target.clear(world.background)
        if renderer := self._renderer():
            draw_nodes(renderer, nodes)

    def _render_node(self, node: Node, transform: Transform | None) -> None:
        require(isinstance(node, Group | Mesh | Sprite3D), "a camera or a light cannot be rendered")
        if renderer := self._renderer():
            draw_nodes(renderer, list(enabled_nodes(node, self._to_camera(transform))))

    def _render_submesh(
        self,
        vertices: VertexBuffer,
        indices: IndexBuffer,
        appearance: Appearance,
        transform: Transform | None,
        scope: int = -1,
    ) -> None:
        if (renderer := self._renderer()) and renderer.camera_scope & scope:
            geometry, to_camera = geometry_of(vertices), self._to_camera(transform)
            renderer.draw_submesh(geometry, indices, appearance, to_camera, 1.0, scope)

    def _to_camera(self, transform: Transform | None) -> Matrix:
        return matrix.multiply(self._view, transform.matrix) if transform else self._view

    def _bound_target(self) -> Target:
        if not self._target:
            raise IllegalStateException("no target is bound")
        return self._target

    def _renderer(self) -> Renderer | None:
        """None if the camera's view has no volume, so that there is nothing to draw."""
        target = self._bound_target()
        if not self._camera:
            raise IllegalStateException("there is no current camera")
        if not (projection := self._camera.projection):
            return None
        return Renderer(target, projection, self._view, self._camera.scope, self._lights)
