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
Table = NDArray[np.int64]

_BATCH = 1024  # sprites gathered at a time, so that the second pass finds them in the cache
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
    pixel_level)` looks between two, and takes a lone Sprite as a list of one.
    """
    if pixel_level is None and isinstance(others, int | np.bool_):
        others, pixel_level = None, bool(others)
    if pixel_level is None or isinstance(others, int):
        raise TypeError("pairs takes (sprites, pixel_level) or (sprites, others, pixel_level)")
    everyone = _listed(sprites)
    split = len(everyone)
    if others is not None:
        everyone = everyone + _listed(others)
    table = _pairs(everyone, split, others is None, bool(pixel_level))
    found: Pairs = list(struct.iter_unpack("2q", table.tobytes()))
    if observer := current().observer:
        observer.collision_tested(tuple(found))
    return found


def _listed(sprites: Sprite | Iterable[Sprite]) -> list[Sprite]:
    """A list is not copied: the collector would visit every sprite in the new one."""
    if isinstance(sprites, list):
        return sprites
    return [sprites] if isinstance(sprites, Sprite) else list(sprites)


def _gather(sprites: list[Sprite], pixel_level: bool, keep: list[object]) -> tuple[bytes, bytes]:
    """The sprites' masks or boxes, and their places. Gathering is half the cost of `pairs`."""
    try:
        places = b"".join([sprite._place for sprite in sprites])
        if pixel_level:
            shapes = [sprite._bits or sprite._opaque_mask() for sprite in sprites]
        else:
            shapes = [edge for sprite in sprites for edge in sprite._box]
    except AttributeError:
        stranger = next(it for it in sprites if not hasattr(it, "_place"))
        raise TypeError(f"pairs takes Sprites, not a {type(stranger).__name__}") from None
    keep.append(shapes)  # the masks must live while the kernel reads them
    return struct.Struct(f"{len(shapes)}n").pack(*shapes), places  # quicker than numpy, or "q"


def _pairs(sprites: list[Sprite], split: int, within: bool, pixel_level: bool) -> Table:
    keep: list[object] = []
    if len(sprites) <= _BATCH:
        packed, places = _gather(sprites, pixel_level, keep)
    else:
        starts = range(0, len(sprites), _BATCH)
        batches = [_gather(sprites[at : at + _BATCH], pixel_level, keep) for at in starts]
        packed, places = map(b"".join, zip(*batches, strict=True))
    room = 2 * len(sprites)
    while True:
        found = np.empty((room, 2), np.int64)
        count = _search(packed, places, split, within, pixel_level, found)
        if count <= room:
            return found[room - count :]
        room = count


@kernel
def _boxes(shapes: Table, places: NDArray[np.int32], pixel_level: bool) -> Table:
    """Each sprite's (left, top, right, bottom); at pixel level, that of its opaque pixels."""
    boxes = np.empty((len(places), 4), np.int64)
    for i in range(len(boxes)):
        left = top = right = bottom = 0
        if not pixel_level:
            at = 4 * i
            left, top, right, bottom = shapes[at], shapes[at + 1], shapes[at + 2], shapes[at + 3]
        elif shapes[i]:
            left, top, right, bottom = bounds(shapes[i])
        x, y = places[i, 0], places[i, 1]
        left, top, right, bottom = left + x, top + y, right + x, bottom + y
        boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3] = left, top, right, bottom
    return boxes


@kernel
def _cell_size(boxes: Table) -> tuple[int, int]:
    """The log2 of a cell's side, at which boxes cover few cells each; and how many they cover."""
    total = count = 0
    for i in range(len(boxes)):
        if boxes[i, 0] < boxes[i, 2]:
            total += boxes[i, 2] - boxes[i, 0] + boxes[i, 3] - boxes[i, 1]
            count += 1
    shift = 2
    while count << shift < total:
        shift += 1
    while True:
        covered = 0
        for i in range(len(boxes)):
            if boxes[i, 0] < boxes[i, 2]:
                across = (boxes[i, 2] - 1 >> shift) - (boxes[i, 0] >> shift) + 1
                down = (boxes[i, 3] - 1 >> shift) - (boxes[i, 1] >> shift) + 1
                covered += across * down
        if covered <= 4 * count:
            return shift, covered
        shift += 1


@kernel
def _search(
    packed_shapes: bytes,
    packed_places: bytes,
    split: int,
    within: bool,
    pixel_level: bool,
    found: Table,
) -> int:
    """Count the pairs, and put those that there is room for at the end of `found`, in order.

    Sprites are taken from last to first. Those before `split` look for the ones already filed,
    and each is filed if others may pair with it.
    """
    shapes = np.frombuffer(packed_shapes, np.int64)
    places = np.frombuffer(packed_places, np.int32).reshape(-1, 2)
    boxes = _boxes(shapes, places, pixel_level)
    shift, covered = _cell_size(boxes)
    buckets = 16
    while buckets < 2 * covered:
        buckets *= 2
    # Each bucket is a chain of entries; entry 0 ends it.
    heads = np.zeros(buckets, np.uint32)
    owners, links = np.empty(covered + 1, np.uint32), np.empty(covered + 1, np.uint32)
    last_seen_by = np.full(len(boxes), -1, np.int64)
    partners = np.empty(len(boxes), np.int64)
    entries = count = 0
    for i in range(len(boxes) - 1, -1, -1):
        left, top, right, bottom = boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3]
        if left >= right:
            continue
        met = 0
        last_seen_by[i] = i
        for row in range(top >> shift, (bottom - 1 >> shift) + 1):
            for column in range(left >> shift, (right - 1 >> shift) + 1):
                bucket = np.uint64(column + row * _ROW_STRIDE & buckets - 1)
                entry = heads[bucket] if i < split else np.uint32(0)
                while entry:
                    j, entry = owners[entry], links[entry]
                    # `&` rather than `and`: one branch that seldom passes is easy to predict.
                    if (
                        (left < boxes[j, 2])
                        & (boxes[j, 0] < right)
                        & (top < boxes[j, 3])
                        & (boxes[j, 1] < bottom)
                        & (last_seen_by[j] != i)
                    ):
                        last_seen_by[j] = i
                        dx, dy = places[j, 0] - places[i, 0], places[j, 1] - places[i, 1]
                        if not pixel_level or overlap(shapes[i], shapes[j], dx, dy):
                            place = met
                            while place and partners[place - 1] > j:
                                partners[place] = partners[place - 1]
                                place -= 1
                            partners[place] = j
                            met += 1
                if within or i >= split:
                    entries += 1
                    owners[entries], links[entries], heads[bucket] = i, heads[bucket], entries
        count += met
        if count <= len(found):
            for k in range(met):
                place = len(found) - count + k
                found[place, 0], found[place, 1] = i, partners[k] - (0 if within else split)
    return count
