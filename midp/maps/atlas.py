"""The tile sets that a map's layers use, joined into the one image that a TiledLayer takes.

The image is a single column of tiles, in which a tile's index is its global tile number (GID).
"""

from typing import NamedTuple

import numpy as np

from midp.errors import InputError
from midp.lcdui import Image
from midp.lcdui.image import MAX_PIXELS, image_of
from midp.lcdui.raster.draw import Pixels
from midp.maps.cells import TILE_BITS, Cells, MapTooLarge
from midp.maps.layer_data import cell_name
from midp.maps.layer_tree import LayerInfo
from midp.maps.tilesets import Tileset, TilesetIndex

Animation = list[tuple[int, int]]  # each frame's GID, and its duration in milliseconds
Grid = tuple[LayerInfo, Cells]  # a tile layer and its decoded cells


class Atlas(NamedTuple):
    image: Image
    animations: dict[int, Animation]  # by the GID of each animated tile in use
    notices: list[str]


def build_atlas(tilesets: TilesetIndex, grids: list[Grid], tile_size: tuple[int, int]) -> Atlas:
    """Join the tile sets that the cells of `grids` use. Other sets' images are not read."""
    width, height = tile_size
    used_gids: dict[Tileset, list[int]] = {}
    for gid in sorted({gid for _, cells in grids for gid in np.unique(cells).tolist()} - {0}):
        if (tileset := tilesets.find(gid)) is None:
            raise _missing_tile_error(gid, tilesets, grids)
        used_gids.setdefault(tileset, []).append(gid)
    ends = dict(zip(tilesets.first_gids, [*tilesets.first_gids[1:], TILE_BITS + 1], strict=False))
    for tileset in used_gids:
        _check_drawable(tileset, tile_size)
        _check_atlas_size(tileset, tileset.first_gid, tile_size)

    pieces: dict[int, Pixels] = {}
    animations: dict[int, Animation] = {}
    notices = []
    for tileset, gids in used_gids.items():
        sliced, first = tileset.slice_image(), tileset.first_gid
        rows, columns = sliced.shape[:2]
        count = min(rows * columns, ends[first] - first)
        if missing := [gid for gid in gids if gid >= first + count]:
            raise _missing_tile_error(missing[0], tilesets, grids)
        _check_atlas_size(tileset, first + count - 1, tile_size)
        pieces[first] = sliced.reshape(-1, height, width)[:count].copy()
        animations |= _animations(tileset, set(gids), count)
        if tileset.stated_columns not in (0, columns):
            notices.append(
                f"{tileset.node.location} has {tileset.node.quote('columns')}, but its image has "
                f"{columns} columns of tiles, so cells may show other tiles than were drawn"
            )

    total = max((first + len(tiles) - 1 for first, tiles in pieces.items()), default=1)
    strip = np.zeros((total, height, width), np.uint32)
    for first, tiles in pieces.items():
        strip[first - 1 :][: len(tiles)] = tiles
    return Atlas(image_of(strip.reshape(-1, width), mutable=False), animations, notices)


def _missing_tile_error(gid: int, tilesets: TilesetIndex, grids: list[Grid]) -> InputError:
    """An error that names the first cell with this GID."""
    layer, cells = next(grid for grid in grids if (grid[1] == gid).any())
    where = cell_name(int(np.argmax(cells == gid)), cells.shape[1])
    return layer.node.error(f"at {where}, {tilesets.describe_missing(gid)}")


def _check_drawable(tileset: Tileset, tile_size: tuple[int, int]) -> None:
    node = tileset.node
    if tileset.is_collection:
        if not any(it.image.name or it.image.is_embedded for it in tileset.tiles.values()):
            raise node.error("its image is missing")
        node.refuse("an image for each tile (a collection)")
    if tileset.tile_size != tile_size:
        feature = f"tiles of another size than the map's {tile_size[0]}x{tile_size[1]}"
        node.refuse(feature, "tilewidth", "tileheight")
    if any(tileset.offset):
        node.refuse(f"a drawing offset (tileoffset is {tileset.offset[0]}, {tileset.offset[1]})")


def _check_atlas_size(tileset: Tileset, last_gid: int, tile_size: tuple[int, int]) -> None:
    """Refuse a map whose image would be too large if it held every tile up to `last_gid`."""
    width, height = tile_size
    if last_gid * width * height > MAX_PIXELS:
        raise MapTooLarge(
            f"{tileset.node.location}, with {tileset.entry.quote('firstgid')}, brings the map to "
            f"{last_gid:,} tiles of {width}x{height}, which is over the limit of "
            f"{MAX_PIXELS:,} pixels"
        )


def _animations(tileset: Tileset, used: set[int], count: int) -> dict[int, Animation]:
    """The animations of the set's tiles whose GIDs are in `used`. The set has `count` tiles."""
    first, animations = tileset.first_gid, {}
    for number, tile in tileset.tiles.items():
        if tile.frames and first + number in used:
            for frame in tile.frames:
                if frame.tile >= count:
                    raise frame.node.bad_value("tileid", f"a tile of this set, 0 to {count - 1:,}")
            animations[first + number] = [(first + it.tile, it.duration_ms) for it in tile.frames]
    return animations
