"""Write the pictures and the .m3g file of Gull, the 3D MIDlet of the tests.

python -m tools.art.gull
python -m tools.build_jar tests/games/gull/src tests/games/gull/gull.jar
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from midp.m3g.animation import AnimationTrack, KeyframeSequence
from midp.m3g.appearance import CompositingMode, PolygonMode
from midp.m3g.image import Image2D
from midp.m3g.matrix import Vector, cross, difference, dot
from midp.m3g.quaternion import from_angle_axis, sin_cos
from tools.m3g_writer import M3GWriter

from . import island
from .pixels import Picture

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "games" / "gull"
GULL, RING, PAINT, FLAP, GLIDE = range(1, 6)  # user IDs, as in Flight.java

Face = tuple[int, Sequence[Vector]]
"""A colour, and three or four corners in the order of a triangle strip."""

_UNIT = 1 / 128  # of a vertex's integers
_WHITE, _GREY, _BLACK, _RED, _YELLOW = 0xFFFFFF, 0xC4CCDC, 0x303040, 0xE03C38, 0xFFC030
_SHOULDER, _WRIST = 0.2, 1.3


def lathe(profile: Sequence[tuple[float, float, int]], sides: int) -> Iterator[Face]:
    """Turn (radius, y, colour) points about Y. A band has the colour of its first point."""
    for (radius, y, colour), (next_radius, next_y, _) in pairwise(profile):
        for side in range(sides):
            turns = [sin_cos(360 * each / sides) for each in (side, side + 1)]
            levels = (radius, y), (next_radius, next_y)
            corners = [
                (r * sine, height, r * cosine) for r, height in levels for sine, cosine in turns
            ]
            yield colour, list(dict.fromkeys(corners))  # At a tip, two corners are one.


def moved(faces: Iterable[Face], x: float, y: float, z: float, scale: float = 1) -> list[Face]:
    return [
        (colour, [(x + scale * a, y + scale * b, z + scale * c) for a, b, c in corners])
        for colour, corners in faces
    ]


def along_z(faces: Iterable[Face]) -> list[Face]:
    """Tip over, so that what was up is forwards."""
    return [(colour, [(x, z, -y) for x, y, z in corners]) for colour, corners in faces]


def _normal(corners: Sequence[Vector]) -> list[int]:
    normal = cross(difference(corners[1], corners[0]), difference(corners[2], corners[0]))
    return [round(127 * each / math.sqrt(dot(normal, normal))) for each in normal]


def _scenery() -> list[Face]:
    faces = []
    for index, (x, y, z, height) in enumerate(island.trees()):
        green = (0x348850, 0x50A048, 0x2C7864)[index % 3]
        tree = [*lathe([(0.06, -0.1, 0x70482C), (0, 0.7, 0)], 3)]
        for radius, base, tip in (0.32, 0.16, 0.72), (0.23, 0.48, 1):
            tree += lathe([(radius, base, green), (0, tip, 0)], 5)
        faces += moved(tree, x, y, z, height)
    hull = along_z(lathe([(0, -2.6, _RED), (1, -2, _RED), (1.1, 0.8, _RED), (0, 3.4, 0)], 4))
    sails: list[Face] = [
        (_WHITE, [(0, 1.4, -0.4), (1.2, 1.5, 2.8), (0, 8, -0.4)]),
        (_YELLOW, [(0, 0.9, -3.2), (0.7, 1.4, -0.6), (0, 7, -0.5)]),
    ]
    for x, z in (6, 82), (58, -62), (-104, -52):
        faces += moved(hull + sails, x, 0, z)
    return faces


def _lighthouse() -> list[Face]:
    tower = [(2.3 - 0.16 * band, 2.6 * band - 1, (_WHITE, _RED)[band % 2]) for band in range(5)]
    lantern = [(1.5, 12, _BLACK), (2.2, 12.5, _BLACK), (1.1, 12.6, 0xFFF090), (1.1, 14.2, _RED)]
    roof = [(1.7, 14.2, _RED), (0.1, 15.6, _BLACK), (0.1, 19.5, 0)]
    return list(lathe(tower + lantern + roof, 8))


def _flag(phase: float) -> list[Face]:
    """A pennant with a wave in it, whose phase is in degrees."""
    edges = []
    for at in range(7):
        x, half, z = 0.8 * at, 1.1 - 0.16 * at, 0.14 * at * sin_cos(70 * at - phase)[0]
        edges.append([(x, 0.5 * z - half, z), (x, 0.5 * z + half, z)])
    return [(_RED, near + far) for near, far in pairwise(edges)]


def _bird() -> list[Face]:
    """It faces -Z, with its wings level."""
    body = [(0, -1, _WHITE), (0.27, -0.2, _WHITE), (0.3, 0.3, _WHITE), (0.17, 0.7, _WHITE)]
    head = [(0.21, 0.95, _WHITE), (0.08, 1.2, _YELLOW), (0, 1.55, 0)]
    faces = along_z(lathe(body + head, 6))
    # At each x along a wing: the z of its two edges, and the colour from there outwards.
    ribs = [(_SHOULDER, -0.45, 0.45, _GREY), (_WRIST, -0.75, 0.2, _GREY)]
    ribs += [(2.05, -0.4, 0.3, _BLACK), (2.7, 0.35, 0.4, 0)]
    for side in (-1, 1):
        faces.append((_WHITE, [(0, 0.1, 0.5), (0, 0.1, 1.5), (0.42 * side, 0.04, 1.35)]))
        chords = [
            [
                (side * x, 0.1, front),
                (side * x, 0.18, 0.3 * front + 0.7 * back),
                (side * x, 0.1, back),
            ]
            for x, front, back, _ in ribs
        ]
        for (inner, outer), (*_, colour) in zip(pairwise(chords), ribs, strict=False):
            trim = _WHITE if colour == _GREY else colour
            faces += [(colour, inner[:2] + outer[:2]), (trim, inner[1:] + outer[1:])]
    return faces


class Models(M3GWriter):
    """One group: the scenery, and the models that the game takes out of it."""

    def __init__(self) -> None:
        super().__init__()
        both_sides = self.polygon_mode(PolygonMode.CULL_NONE, two_sided=True)
        matt = self.material(tracks_colour=True)
        self.paint = self.appearance(polygon=both_sides, material=matt, user_id=PAINT)
        x, z = island.LIGHTHOUSE
        y = float(island.height_at(np.array(x), np.array(z)))
        still = self.mesh(*self.faceted(_scenery() + moved(_lighthouse(), x, y, z)))
        flag = self.flag((x, y + 18.3, z))
        self.group([still, flag, *self.sky(), self.gull(), self.ring()])

    def points(self, points: Iterable[Vector]) -> int:
        return self.vertex_array([[round(each / _UNIT) for each in point] for point in points])

    def shape(self, faces: Sequence[Face]) -> dict[str, Any]:
        """Faces share no vertices, so that each has its own normal."""
        normals = [_normal(corners) for _, corners in faces for _ in corners]
        positions = self.points(corner for _, corners in faces for corner in corners)
        return {"positions": positions, "scale": _UNIT, "normals": self.vertex_array(normals, 1)}

    def faceted(self, faces: Sequence[Face]) -> tuple[int, list[tuple[int, int]]]:
        """The vertex buffer and the submeshes of a mesh."""
        colours = [colour.to_bytes(3) for colour, corners in faces for _ in corners]
        vertices = self.vertex_buffer(**self.shape(faces), colours=self.vertex_array(colours, 1))
        return vertices, [(self.strips(0, [len(corners) for _, corners in faces]), self.paint)]

    def loop(self, values: Sequence[Sequence[float]], duration_ms: int, interpolation: int) -> int:
        keys = [(duration_ms * at // len(values), value) for at, value in enumerate(values)]
        return self.keyframes(keys, duration_ms, interpolation, KeyframeSequence.LOOP)

    def flag(self, place: Vector) -> int:
        """It morphs through four phases of a wave."""
        targets = [(self.vertex_buffer(**self.shape(_flag(at))), 0.0) for at in (90, 180, 270)]
        weights = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
        keys = self.loop(weights, 800, KeyframeSequence.SPLINE)
        wave = self.track(keys, self.controller(), AnimationTrack.MORPH_WEIGHTS)
        return self.morphing_mesh(
            *self.faceted(_flag(0)), targets, translation=place, tracks=[wave]
        )

    def gull(self) -> int:
        """Each wing has two bones, and each bone has a track for flapping and one for gliding."""
        flap, glide = self.controller(user_id=FLAP), self.controller(user_id=GLIDE)

        def bone(side: int, x: float, beat: list[int], sway: list[int], *children: int) -> int:
            tracks = []
            for controller, angles, duration_ms in (flap, beat, 560), (glide, sway, 1800):
                turns = [from_angle_axis(side * angle, 0, 0, 1) for angle in angles]
                keys = self.loop(turns, duration_ms, KeyframeSequence.SLERP)
                tracks.append(self.track(keys, controller, AnimationTrack.ORIENTATION))
            return self.group(children, translation=(side * x, 0, 0), tracks=tracks)

        wrists, shoulders = {}, {}
        for side in (-1, 1):
            wrists[side] = bone(side, _WRIST - _SHOULDER, [-5, 18, -12, -48], [-26, -20])
            shoulders[side] = bone(side, _SHOULDER, [44, 8, -24, 14], [20, 14], wrists[side])
        skeleton = self.group(list(shoulders.values()))

        def bone_at(corner: Vector) -> int:
            side, reach = -1 if corner[0] < 0 else 1, abs(corner[0])
            return wrists[side] if reach > _WRIST else shoulders[side] if reach > 1 else skeleton

        faces, bones, first = _bird(), [], 0
        for node, run in groupby((at for _, corners in faces for at in corners), bone_at):
            count = len(list(run))
            bones.append((node, first, count, 1))
            first += count
        return self.skinned_mesh(*self.faceted(faces), skeleton, bones, user_id=GULL)

    def ring(self) -> int:
        """A smooth gold torus."""
        around, tube = 20, 5
        positions, normals = [], []
        for at in range(around * tube):
            (y, x), (z, out) = sin_cos(at // tube * 360 / around), sin_cos(at * 360 / tube)
            positions.append((x * (2.5 + 0.3 * out), y * (2.5 + 0.3 * out), 0.3 * z))
            normals.append([round(127 * each) for each in (x * out, y * out, z)])
        indices = [
            (band + edge) % around * tube + at % tube
            for band in range(around)
            for at in range(tube + 1)
            for edge in (0, 1)
        ]
        vertices = self.vertex_buffer(
            self.points(positions), _UNIT, normals=self.vertex_array(normals, 1)
        )
        gold = self.material(0xC08020, 0xFFFF_C030, 0x704400, 0xFFFFFF, 12)
        submesh = self.strips(indices, [2 * tube + 2] * around), self.appearance(material=gold)
        return self.mesh(vertices, [submesh], user_id=RING)

    def picture(self, pixels: Picture) -> int:
        return self.image(Image2D.RGBA, pixels.shape[1], len(pixels), pixels.tobytes())

    def sky(self) -> Iterator[int]:
        """The sun and the clouds are distant sprites. The sun is set low, to be in view."""
        blend = self.compositing_mode(CompositingMode.ALPHA, writes_depth=False)
        behind, before = (self.appearance(layer, blend) for layer in (-2, -1))
        place = 1100 * island.TO_SUN[0], 150, 1100 * island.TO_SUN[2]
        sun, cloud = self.picture(island.sun()), self.picture(island.cloud())
        yield self.sprite(sun, behind, (0, 0, 128, 128), translation=place, scale=(340, 340, 1))
        for at in range(13):
            (x, z), width = sin_cos(360 * at / 13), 130 + at * 53 % 130
            place, crop = (750 * x, 55 + at * 47 % 130, 750 * z), (0, 0, (128, -128)[at % 2], 48)
            yield self.sprite(cloud, before, crop, translation=place, scale=(width, width / 3, 1))


if __name__ == "__main__":
    for name, pixels in island.pictures().items():
        Image.fromarray(pixels).save(FOLDER / "src" / f"{name}.png", optimize=True)
    (FOLDER / "src" / "models.m3g").write_bytes(bytes(Models()))
