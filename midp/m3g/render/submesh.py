"""Drawing one submesh or one sprite: the checks and the counts around the kernel."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from midp.m3g import matrix
from midp.m3g.appearance import Appearance
from midp.m3g.light import Light
from midp.m3g.limits import MAX_LIGHTS, TEXTURE_UNITS
from midp.m3g.matrix import AFFINE_ROW, Matrix
from midp.m3g.mesh import ABSENT, Geometry
from midp.m3g.render import packing, records
from midp.m3g.render.pipeline import draw_triangles
from midp.m3g.render.target import Target
from midp.m3g.sprite import Sprite3D, placement
from midp.m3g.vertices import IndexBuffer
from midp.m3g.work import Step, count, remaining

_pack_mesh = records.packer(records.MESH)
_MEMORY = np.zeros(records.SCRATCH.itemsize, np.uint8)
"""Every run shares it. No call depends on what it held, and the kernel keeps Python's lock."""
_NO_TEXTURES = (packing.PackedTexture(b"", np.zeros(0, np.uint32), ABSENT),) * TEXTURE_UNITS

_UNSCALED = (1.0, 0.0, 0.0, 0.0)
_CORNERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]], np.float32)
_SQUARE = Geometry(_CORNERS, ABSENT, ABSENT, (), _UNSCALED, (), -1)
_SQUARE_INDICES = np.arange(4, dtype=np.uint16), np.array([[0, 1, 2], [2, 1, 3]], np.uint16)


class PlacedLight(NamedTuple):
    light: Light
    to_world: Matrix


class Renderer:
    """Draws for one call of `render`, during which nothing in the scene can change."""

    __slots__ = (
        *("_lights", "_lights_by_scope", "_projection", "_styles", "_target", "_view"),
        "camera_scope",
    )

    def __init__(
        self,
        target: Target,
        projection: Matrix,
        view: Matrix,
        camera_scope: int,
        lights: Sequence[PlacedLight | None],
    ) -> None:
        """`view` is from the world's coordinates to the camera's."""
        self._target, self._projection, self._view, self._lights = target, projection, view, lights
        self.camera_scope = camera_scope
        self._lights_by_scope: dict[int, bytes] = {}
        self._styles: dict[Appearance, bytes] = {}

    def _lights_in(self, scope: int) -> bytes:
        """If there are too many, the first ones shine."""
        if scope not in self._lights_by_scope:
            count(Step.VALUE, len(self._lights))
            shining = [
                each
                for each in self._lights
                if each and each.light.rendering and each.light.scope & scope
            ][:MAX_LIGHTS]
            count(Step.OBJECT, len(shining))
            packed = [packing.light_of(*each, self._view) for each in shining]
            self._lights_by_scope[scope] = b"".join(packed)
        return self._lights_by_scope[scope]

    def draw_submesh(
        self,
        geometry: Geometry,
        indices: IndexBuffer,
        appearance: Appearance,
        model_view: Matrix,
        alpha: float,
        scope: int,
    ) -> None:
        indices.check_against(len(geometry.positions))
        if appearance not in self._styles:
            self._styles[appearance] = packing.style_of(appearance)
        textures = [
            packing.texture_of(texture, geometry.tex_coords[unit], geometry.tex_scale_bias[unit])
            for unit, texture in enumerate(appearance.textures)
            if texture
        ]
        mesh = _mesh_record(geometry, model_view, self._projection, alpha)
        lights = self._lights_in(scope) if appearance.material else b""
        style = self._styles[appearance]
        self._draw(geometry, mesh, style, textures, lights, indices.used, indices.triangles)

    def draw_sprite(
        self, sprite: Sprite3D, appearance: Appearance, model_view: Matrix, alpha: float
    ) -> None:
        """It is drawn as a textured rectangle, which shows the part of its crop that has pixels."""
        crop_x, crop_y, crop_width, crop_height = sprite.crop
        place = placement(model_view, self._projection)
        if not (place and crop_width and crop_height and self._target.view):
            return
        x, y, width, height = place.x, -place.y, place.width, place.height
        if not sprite.scaled:
            x, width = _on_whole_pixels(x, abs(crop_width), self._target.size()[0])
            y, height = _on_whole_pixels(y, abs(crop_height), self._target.size()[1])
        columns, left, width = _part_in_image(crop_x, crop_width, sprite.image.width, x, width)
        rows, top, height = _part_in_image(crop_y, crop_height, sprite.image.height, y, height)
        pixels = sprite.image.surface.pixels()[rows, columns]
        if pixels.size:
            count(Step.BYTE, pixels.size // 4)
            # The square is put at the sprite's distance, for the fog, and then onto its rectangle.
            onto = (width, 0, 0, left, 0, -height, 0, -top, 0, 0, 0, place.z, *AFFINE_ROW)
            mesh = _mesh_record(_SQUARE, matrix.translation(0, 0, place.eye_z), onto, alpha)
            style = packing.style_of(appearance, is_sprite=True)
            texture = packing.sprite_texture(pixels, _CORNERS)
            self._draw(_SQUARE, mesh, style, [texture], b"", *_SQUARE_INDICES)

    def _draw(
        self,
        geometry: Geometry,
        mesh: bytes,
        style: bytes,
        textures: Sequence[packing.PackedTexture],
        lights: bytes,
        used: np.ndarray,
        triangles: np.ndarray,
    ) -> None:
        target = self._target
        count(Step.DRAW)
        if not target.view:
            return
        count(Step.VERTEX, len(used))
        packed, texels, tex_coords = zip(*(*textures, *_NO_TEXTURES)[:TEXTURE_UNITS], strict=True)
        shaded, looked_at, covered = draw_triangles(
            _MEMORY,
            (target.view, mesh, style, b"".join(packed), lights),
            (geometry.positions, geometry.normals, geometry.colours, *tex_coords),
            texels,
            used,
            triangles,
            target.pixels().ravel(),
            target.depths.ravel(),
            remaining(Step.PIXEL),
        )
        if looked_at:
            count(Step.LIGHT, shaded * (len(lights) // records.LIGHT.itemsize))
            count(Step.TRIANGLE, looked_at)
            count(Step.PIXEL, covered)


def _mesh_record(geometry: Geometry, model_view: Matrix, projection: Matrix, alpha: float) -> bytes:
    numbers = *geometry.scale_bias, geometry.normal_bias, geometry.default_colour, alpha
    return _pack_mesh(*model_view, *projection, *numbers)


def _on_whole_pixels(centre: float, pixels: int, viewport: int) -> tuple[float, float]:
    """The centre and size along one axis, from -1 to 1, of a sprite of so many pixels."""
    start = (centre + 1) * viewport / 2 - pixels / 2
    start = math.ceil(start - 0.5) if math.isfinite(start) else math.nan
    return (2 * float(start) + pixels) / viewport - 1, 2 * pixels / viewport


def _part_in_image(
    crop_start: int, crop_size: int, image_size: int, centre: float, size: float
) -> tuple[slice, float, float]:
    """Along one axis: the pixels that a crop has, and their start and extent on the screen.

    The extent is negative if the crop is flipped.
    """
    first = max(crop_start, 0)
    end = max(min(crop_start + abs(crop_size), image_size), first)
    step = size / crop_size
    start = centre + step * (first - crop_start - abs(crop_size) / 2)
    return slice(first, end), start, step * (end - first)
