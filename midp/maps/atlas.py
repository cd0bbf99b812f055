"""The tile sets that a map's layers use, joined into the one image that a TiledLayer takes.

The image is a single column, in which each tile stands at its global number.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from midp.errors import InputError
from midp.lcdui import Image
from midp.lcdui.image import MAX_PIXELS, image_of
from midp.lcdui.raster.draw import Pixels
from midp.maps.cells import TILE_BITS, MapTooLarge
from midp.maps.tilesets import Tileset, Tilesets

Frames = list[tuple[int, int]]  # global tile numbers, each with its time in milliseconds


class Atlas(NamedTuple):
    image: Image
    animations: dict[int, Frames]  # by the global number of each animated tile in use
    notices: list[str]


class MissingTile(InputError):
    """So that the caller, who has the cells, can say where it is."""

    def __init__(self, gid: int, message: str) -> None:
        super().__init__(message)
        self.gid = gid


def build_atlas(tilesets: Tilesets, used: Sequence[int], tile_size: tuple[int, int]) -> Atlas:
    """`used` is the global numbers that are in the map's cells, in order."""
    width, height = tile_size
    wanted: dict[Tileset, list[int]] = {}
    for gid in used:
        if (tileset := tilesets.find(gid)) is None:
            raise MissingTile(gid, tilesets.describe_missing(gid))
        wanted.setdefault(tileset, []).append(gid)
    ends = dict(zip(tilesets.firsts, [*tilesets.firsts[1:], TILE_BITS + 1], strict=False))
    for tileset in wanted:
        _check_drawable(tileset, tile_size)
        _check_room(tileset, tileset.first, tile_size)

    pieces: dict[int, Pixels] = {}
    animations: dict[int, Frames] = {}
    notices = []
    for tileset, gids in wanted.items():
        grid, first = tileset.cut(), tileset.first
        rows, columns = grid.shape[:2]
        count = min(rows * columns, ends[first] - first)
        if missing := [gid for gid in gids if gid >= first + count]:
            raise MissingTile(missing[0], tilesets.describe_missing(missing[0]))
        _check_room(tileset, first + count - 1, tile_size)
        pieces[first] = grid.reshape(-1, height, width)[:count].copy()
        animations |= _animations(tileset, set(gids), count)
        if tileset.stated_columns not in (0, columns):
            notices.append(
                f"{tileset.node.place} has {tileset.node.cite('columns')}, but its image has "
                f"{columns} columns of tiles, so cells may show other tiles than were drawn"
            )

    total = max((first + len(tiles) - 1 for first, tiles in pieces.items()), default=1)
    strip = np.zeros((total, height, width), np.uint32)
    for first, tiles in pieces.items():
        strip[first - 1 :][: len(tiles)] = tiles
    return Atlas(image_of(strip.reshape(-1, width), mutable=False), animations, notices)


def _check_drawable(tileset: Tileset, tile_size: tuple[int, int]) -> None:
    node = tileset.node
    if tileset.is_collection:
        if not any(it.picture.name or it.picture.is_embedded for it in tileset.tiles.values()):
            raise node.error("its image is missing")
        node.refuse("an image for each tile (a collection)")
    if tileset.tile_size != tile_size:
        feature = f"tiles of another size than the map's {tile_size[0]}x{tile_size[1]}"
        node.refuse(feature, "tilewidth", "tileheight")
    if any(tileset.offset):
        node.refuse(f"a drawing offset (tileoffset is {tileset.offset[0]}, {tileset.offset[1]})")


def _check_room(tileset: Tileset, last_gid: int, tile_size: tuple[int, int]) -> None:
    width, height = tile_size
    if last_gid * width * height > MAX_PIXELS:
        raise MapTooLarge(
            f"{tileset.node.place}, with {tileset.entry.cite('firstgid')}, brings the map to "
            f"{last_gid:,} tiles of {width}x{height}, which is over the limit of "
            f"{MAX_PIXELS:,} pixels"
        )


def _animations(tileset: Tileset, used: set[int], count: int) -> dict[int, Frames]:
    first, animations = tileset.first, {}
    for number, tile in tileset.tiles.items():
        if tile.frames and first + number in used:
            for frame in tile.frames:
                if frame.tile >= count:
                    raise frame.node.bad_value("tileid", f"one of the set's, 0 to {count - 1:,}")
            animations[first + number] = [(first + it.tile, it.duration_ms) for it in tile.frames]
    return animations
