"""MorphingMesh: a mesh whose vertices are a weighted blend of several VertexBuffers."""

from collections.abc import Iterable, Sequence

import numpy as np

from midp.errors import IllegalStateException
from midp.m3g.appearance import Appearance
from midp.m3g.members import Floats, argb, check_length, fill, item_at
from midp.m3g.mesh import Geometry, Mesh, geometry_of, without_nulls
from midp.m3g.object3d import FLOAT_BYTES, REFERENCE_BYTES, Object3D
from midp.m3g.vertices import IndexBuffer, Values, VertexBuffer
from midp.m3g.work import Step, count

Layout = list[tuple[int, ...]]
"""For each of `VertexBuffer.arrays`, its vertices, components and bytes a component, or ()."""

_COLOURS = 2  # its place in `VertexBuffer.arrays`


class MorphingMesh(Mesh):
    """Its vertices are `base + weight * (target - base)`, with a term for each target."""

    __slots__ = ("targets", "weights")

    def __init__(
        self,
        base: VertexBuffer,
        targets: Sequence[VertexBuffer | None],
        submeshes: IndexBuffer | Sequence[IndexBuffer | None],
        appearances: Appearance | Sequence[Appearance | None] | None,
    ) -> None:
        self.targets = without_nulls(targets, "morph targets")
        super().__init__(base, submeshes, appearances)
        self.grow((REFERENCE_BYTES + FLOAT_BYTES) * len(targets))
        self.weights: tuple[float, ...] = (0.0,) * len(targets)

    def getMorphTarget(self, index: int) -> VertexBuffer:
        return item_at(self.targets, index, "morph target")

    def getMorphTargetCount(self) -> int:
        return len(self.targets)

    def setWeights(self, weights: Sequence[float]) -> None:
        check_length(weights, len(self.targets))
        count(Step.VALUE, len(self.targets))
        self.weights = tuple(weights[: len(self.targets)])

    def getWeights(self, out: Floats) -> None:
        count(Step.VALUE, len(self.targets))
        fill(out, self.weights)

    def parts(self) -> Iterable[Object3D | None]:
        return *super().parts(), *self.targets

    def geometry(self) -> Geometry:
        base = geometry_of(self.vertices)
        places = self._morphed_places()
        active = [pair for pair in zip(self.weights, self.targets, strict=True) if pair[0]]
        if not active:
            return base
        count(Step.OBJECT, len(active) * len(places))
        count(Step.VERTEX, len(active) * len(base.positions) if places else 0)
        arrays = [base.positions, base.normals, base.colours, *base.tex_coords]
        with np.errstate(all="ignore"):
            for place in places:
                terms = [(weight, _values(target, place)) for weight, target in active]
                blend = _blended_colours if place == _COLOURS else _blended
                arrays[place] = blend(arrays[place], terms)
            default_colour = _blended_default_colour(base.default_colour, active)
        positions, normals, colours, *tex_coords = arrays
        return base._replace(
            positions=positions,
            normals=normals,
            colours=colours,
            tex_coords=tuple(tex_coords),
            default_colour=default_colour,
        )

    def _morphed_places(self) -> list[int]:
        """Which of `VertexBuffer.arrays` the targets have. Raises if they do not fit the base."""
        count(Step.OBJECT, len(self.targets))
        layout, base = _layout(self.targets[0]), _layout(self.vertices)
        if any(_layout(target) != layout for target in self.targets[1:]):
            raise IllegalStateException("the morph targets differ in their arrays")
        places = [place for place, shape in enumerate(layout) if shape]
        if any(layout[place] != base[place] for place in places):
            raise IllegalStateException("the morph targets have an array unlike the base mesh's")
        return places


def _layout(buffer: VertexBuffer) -> Layout:
    return [(*each.values.shape, each.component_bytes) if each else () for each in buffer.arrays()]


def _values(target: VertexBuffer, place: int) -> Values:
    return target.arrays()[place].values  # type: ignore[union-attr]


def _blended(base: Values, terms: Iterable[tuple[float, Values]]) -> Values:
    """In double precision, since large weights may cancel out."""
    total = base.astype(np.float64)
    for weight, target in terms:
        total += np.subtract(target, base, dtype=np.float64) * weight
    return total.astype(np.float32)


def _blended_colours(base: Values, terms: Iterable[tuple[float, Values]]) -> Values:
    """Channels are blended as unsigned bytes, and then clamped. NaN becomes 0."""
    found = _blended(_unsigned(base), ((weight, _unsigned(target)) for weight, target in terms))
    return np.where(found > 0, np.minimum(found, 255), np.float32(0))


def _unsigned(channels: Values) -> Values:
    return np.where(channels < 0, channels + 256, channels)


def _blended_default_colour(base: int, active: Sequence[tuple[float, VertexBuffer]]) -> int:
    terms = [
        (weight, _channels(target.default_colour))
        for weight, target in active
        if target.default_colour != base
    ]
    if not terms:
        return base
    rounded = (_blended_colours(_channels(base), terms) + 0.5).astype(np.uint8)
    return argb(int.from_bytes(rounded.tobytes()))


def _channels(colour: int) -> Values:
    return np.array([colour >> shift & 255 for shift in (24, 16, 8, 0)], np.float32)
