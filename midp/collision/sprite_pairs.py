"""Every colliding pair among many sprites, in one kernel call.

The broad phase is a grid of square cells, hashed into a table, so that its cost follows the number
of sprites however far apart they lie.
"""

import struct
from collections.abc import Iterable
from typing import overload

import numpy as np
from numpy.typing import NDArray

from midp.game import Sprite
from midp.kernels.jit import kernel
from midp.kernels.masks import bounds, overlap
from midp.phone import current

Pairs = list[tuple[int, int]]
Int64s = NDArray[np.int64]

_BATCH = 1024  # sprites gathered at a time, so that the second pass finds them in the CPU's cache
_ROW_STRIDE = 0x9E37_79B1  # 2**32 over the golden ratio, which spreads a grid's rows over the table


@overload
def pairs(sprites: Iterable[Sprite], /, pixel_level: bool) -> Pairs: ...
@overload
def pairs(
    sprites: Sprite | Iterable[Sprite], others: Sprite | Iterable[Sprite], /, pixel_level: bool
) -> Pairs: ...
def pairs(  # type: ignore[misc]
    sprites: Sprite | Iterable[Sprite],
    others: Sprite | Iterable[Sprite] | bool | None = None,
    pixel_level: bool | None = None,
) -> Pairs:
    """The sorted indices (i, j) of the sprites for which `collidesWith` is true.

    `pairs(sprites, pixel_level)` looks within one list, with i < j. `pairs(sprites, others,
    pixel_level)` looks between two, and takes a single Sprite as a list of one. Either way
    `pixel_level` is required.
    """
    if pixel_level is None and isinstance(others, int | np.bool_):
        others, pixel_level = None, bool(others)
    if pixel_level is None or isinstance(others, int):
        raise TypeError("pairs takes (sprites, pixel_level) or (sprites, others, pixel_level)")
    first = _as_list(sprites)
    combined = first if others is None else first + _as_list(others)
    array = _pair_array(combined, len(first), others is None, bool(pixel_level))
    found: Pairs = list(struct.iter_unpack("2q", array.tobytes()))
    if observer := current().observer:
        observer.collision_tested(tuple(found))
    return found


def _as_list(sprites: Sprite | Iterable[Sprite]) -> list[Sprite]:
    """A list is not copied, because the garbage collector would visit each sprite in the copy."""
    if isinstance(sprites, list):
        return sprites
    return [sprites] if isinstance(sprites, Sprite) else list(sprites)


def _gather(sprites: list[Sprite], pixel_level: bool, alive: list[object]) -> tuple[bytes, bytes]:
    """Pack the sprites' masks or bounds, and their positions. This is half the cost of `pairs`."""
    try:
        positions = b"".join([sprite._packed_position for sprite in sprites])
        if pixel_level:
            shapes = [it._cached_collision_mask or it._make_collision_mask() for it in sprites]
        else:
            shapes = [edge for sprite in sprites for edge in sprite._local_collision_bounds]
    except AttributeError:
        wrong = next(it for it in sprites if not hasattr(it, "_packed_position"))
        raise TypeError(f"pairs takes Sprites, not a {type(wrong).__name__}") from None
    alive.append(shapes)  # the masks must live while the kernel reads them
    return struct.Struct(f"{len(shapes)}n").pack(*shapes), positions  # faster than numpy or "q"


def _pair_array(sprites: list[Sprite], split: int, within: bool, pixel_level: bool) -> Int64s:
    alive: list[object] = []
    if len(sprites) <= _BATCH:
        packed, positions = _gather(sprites, pixel_level, alive)
    else:
        starts = range(0, len(sprites), _BATCH)
        batches = [_gather(sprites[at : at + _BATCH], pixel_level, alive) for at in starts]
        packed, positions = map(b"".join, zip(*batches, strict=True))
    capacity = 2 * len(sprites)
    while True:
        found = np.empty((capacity, 2), np.int64)
        count = _find_pairs(packed, positions, split, within, pixel_level, found)
        if count <= capacity:
            return found[capacity - count :]
        capacity = count


@kernel
def _world_bounds(shapes: Int64s, positions: NDArray[np.int32], pixel_level: bool) -> Int64s:
    """Each sprite's collision bounds; at pixel level, the bounds of its opaque pixels."""
    edges = np.empty((len(positions), 4), np.int64)
    for i in range(len(edges)):
        left = top = right = bottom = 0
        if not pixel_level:
            at = 4 * i
            left, top, right, bottom = shapes[at], shapes[at + 1], shapes[at + 2], shapes[at + 3]
        elif shapes[i]:
            left, top, right, bottom = bounds(shapes[i])
        x, y = positions[i, 0], positions[i, 1]
        edges[i, 0], edges[i, 1] = left + x, top + y
        edges[i, 2], edges[i, 3] = right + x, bottom + y
    return edges


@kernel
def _cell_size(edges: Int64s) -> tuple[int, int]:
    """Choose a cell size at which the sprites cover at most four cells each, on average.

    Returns the log2 of a cell's side, and the total number of cells that the sprites cover.
    """
    total = count = 0
    for i in range(len(edges)):
        if edges[i, 0] < edges[i, 2]:
            total += edges[i, 2] - edges[i, 0] + edges[i, 3] - edges[i, 1]
            count += 1
    shift = 2
    while count << shift < total:
        shift += 1
    while True:
        covered = 0
        for i in range(len(edges)):
            if edges[i, 0] < edges[i, 2]:
                across = (edges[i, 2] - 1 >> shift) - (edges[i, 0] >> shift) + 1
                down = (edges[i, 3] - 1 >> shift) - (edges[i, 1] >> shift) + 1
                covered += across * down
        if covered <= 4 * count:
            return shift, covered
        shift += 1


@kernel
def _find_pairs(
    shape_bytes: bytes, xy_bytes: bytes, split: int, within: bool, pixel_level: bool, found: Int64s
) -> int:
    """Return the number of pairs. If they fit, they are stored in order at the end of `found`.

    `split` is the length of the first list, and `within` says that there is no second one. Sprites
    are taken from last to first. A sprite of the first list is tested against those already in the
    hash table. A sprite of the second list, or of the only list, is added to the table.
    """
    shapes = np.frombuffer(shape_bytes, np.int64)
    positions = np.frombuffer(xy_bytes, np.int32).reshape(-1, 2)
    edges = _world_bounds(shapes, positions, pixel_level)
    shift, covered = _cell_size(edges)
    buckets = 16
    while buckets < 2 * covered:
        buckets *= 2
    # Each bucket is a linked list of entries, which ends at entry 0.
    heads = np.zeros(buckets, np.uint32)
    owners, links = np.empty(covered + 1, np.uint32), np.empty(covered + 1, np.uint32)
    last_seen_by = np.full(len(edges), -1, np.int64)
    partners = np.empty(len(edges), np.int64)
    entries = count = 0
    for i in range(len(edges) - 1, -1, -1):
        left, top, right, bottom = edges[i, 0], edges[i, 1], edges[i, 2], edges[i, 3]
        if left >= right:
            continue
        hits = 0
        last_seen_by[i] = i
        for row in range(top >> shift, (bottom - 1 >> shift) + 1):
            for column in range(left >> shift, (right - 1 >> shift) + 1):
                bucket = np.uint64(column + row * _ROW_STRIDE & buckets - 1)
                entry = heads[bucket] if i < split else np.uint32(0)
                while entry:
                    j, entry = owners[entry], links[entry]
                    # `&` rather than `and`: one branch that seldom passes is easy to predict.
                    if (
                        (left < edges[j, 2])
                        & (edges[j, 0] < right)
                        & (top < edges[j, 3])
                        & (edges[j, 1] < bottom)
                        & (last_seen_by[j] != i)
                    ):
                        last_seen_by[j] = i
                        dx = positions[j, 0] - positions[i, 0]
                        dy = positions[j, 1] - positions[i, 1]
                        if not pixel_level or overlap(shapes[i], shapes[j], dx, dy):
                            at = hits
                            while at and partners[at - 1] > j:
                                partners[at] = partners[at - 1]
                                at -= 1
                            partners[at] = j
                            hits += 1
                if within or i >= split:
                    entries += 1
                    owners[entries], links[entries], heads[bucket] = i, heads[bucket], entries
        count += hits
        if count <= len(found):
            for k in range(hits):
                at = len(found) - count + k
                found[at, 0], found[at, 1] = i, partners[k] - (0 if within else split)
    return count
