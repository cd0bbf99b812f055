"""A Tiled map's tile sets: each tile's class, properties, animation and pixels.

A map refers to a tile by its global number (GID), which is its set's `first_gid` plus its id in the
set. A set is either one image that is sliced into tiles, or a collection with an image for each
tile.
"""

import posixpath
from bisect import bisect_right
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import numpy as np

from midp.errors import InputError, OutOfMemoryError
from midp.lcdui import Image
from midp.lcdui.raster.draw import Pixels
from midp.maps import document
from midp.maps.cells import TILE_BITS, MapTooLarge
from midp.maps.map_file import MapFile
from midp.maps.node import Node
from midp.maps.properties import read_properties

_ANCHORS = {
    "unspecified": (0, 1),
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}
"""For each `objectalignment`, the point of a tile object that is at its x and y.

The point is given in fractions of the object's width and height.
"""


class TileImage:
    """The image of a tile set, or of one tile in a collection. It is read only when needed."""

    def __init__(self, owner: Node, source: MapFile) -> None:
        if owner.element is None:  # JSON has the image's fields in the owner itself
            node, key, prefix, color = owner, "image", "image", "transparentcolor"
        else:
            node = owner.child("image") or owner.wrap({}, "image")
            key, prefix, color = "source", "", "trans"
        self._node, self._key, self._source = node, key, source
        self.name = node.file_name(key)
        self.is_embedded = node.element is not None and node.child("data") is not None
        self._stated_size = node.integer(f"{prefix}width", 0), node.integer(f"{prefix}height", 0)
        self._transparent = node.color(color)

    def size(self) -> tuple[int, ...]:
        """The width and height that the tile set states, or else the image's own."""
        if not all(self._stated_size):
            height, width = self.pixels().shape
            self._stated_size = width, height
        return self._stated_size

    def pixels(self) -> Pixels:
        node, key = self._node, self._key
        if not self.name:
            if self.is_embedded:
                node.refuse("its data embedded in the file")
            raise node.bad_value(key, "a file's name")
        try:
            image = Image.createImage(self._source.sibling(PurePosixPath(self.name)).data())
        except (ValueError, OutOfMemoryError) as error:
            failure = MapTooLarge if isinstance(error, OutOfMemoryError) else InputError
            raise failure(f"{node.location}: {node.quote(key)}: {error}") from None
        width, height = image.getWidth(), image.getHeight()
        signed: Any = np.empty(width * height, np.int32)
        image.getRGB(signed, 0, width, 0, 0, width, height)
        pixels: Pixels = signed.view(np.uint32).reshape(height, width)
        if color := self._transparent:
            pixels[pixels & 0xFF_FFFF == color.red << 16 | color.green << 8 | color.blue] = 0
        return pixels


class Keyframe(NamedTuple):
    """One frame of a tile's animation."""

    node: Node
    tile: int  # counting from 0 in its own set
    duration_ms: int


class Tile:
    """A tile with its own entry in its set, for a class, properties, an animation or an image."""

    def __init__(self, node: Node, source: MapFile, folder: str) -> None:
        self.kind = node.class_name()
        self.properties = read_properties(node, folder)
        self.frames = [
            Keyframe(frame, frame.integer("tileid"), max(frame.integer("duration"), 1))
            for frame in node.children("animation", "frame")
        ]
        # In a collection a tile has its own image, or a part of one.
        self.image = TileImage(node, source)
        self.part_size = node.integer("width", 0), node.integer("height", 0)


class Tileset:
    """One tile set, from inside the map or from a file of its own."""

    def __init__(self, entry: Node, source: MapFile) -> None:
        self.entry = node = entry  # the map's entry, which may be just a link to a file
        self.first_gid = entry.integer("firstgid", low=1, high=TILE_BITS)
        if name := entry.file_name("source"):
            source = source.sibling(name)
            try:
                text = source.text()
            except InputError as error:
                raise entry.error(f"{entry.quote('source')}: {error}") from None
            node = document.parse(text, "tileset", f"the tile set {name}")
        folder = posixpath.dirname(name)
        node.forbid_null("margin", "spacing")
        self.node, self.image = node, TileImage(node, source)
        self.is_collection = not (self.image.name or self.image.is_embedded)
        low = 0 if self.is_collection else 1
        self.tile_size = node.integer("tilewidth", low=low), node.integer("tileheight", low=low)
        self._margin, self._spacing = node.integer("margin", 0), node.integer("spacing", 0)
        self._stated_count = node.integer("tilecount", 0)
        self.stated_columns = node.integer("columns", 0)
        self._count: int | None = None  # known once the image has been sliced
        self.anchor = _ANCHORS[node.choice("objectalignment", _ANCHORS, "unspecified")]
        fill_mode = node.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch")
        self.keeps_aspect = fill_mode != "stretch"
        offset = node.child("tileoffset")
        self.offset = (offset.number("x", 0), offset.number("y", 0)) if offset else (0, 0)
        self.tiles = {tile.integer("id"): Tile(tile, source, folder) for tile in _tile_nodes(node)}
        # This matters only for tiles of another size than the map's, which are refused.
        node.choice("tilerendersize", ("tile", "grid"), "tile")
        read_properties(node)

    def slice_image(self) -> Pixels:
        """The image's tiles, as an array of (rows, columns, height, width)."""
        width, height = self.tile_size
        pixels = self.image.pixels()[self._margin :, self._margin :]
        if pixels.shape[0] < height or pixels.shape[1] < width:
            sizes = self.node.quote("tilewidth", "tileheight", "margin")
            raise self.node.error(f"its image is too small for one tile, with {sizes}")
        windows = np.lib.stride_tricks.sliding_window_view(pixels, (height, width))
        tiles = windows[:: height + self._spacing, :: width + self._spacing]
        self._count = tiles.shape[0] * tiles.shape[1]
        return tiles

    def describe_range(self) -> str:
        """Which tiles the set has, for a message about one that it lacks."""
        text = f"{self.node.location} has {self.entry.quote('firstgid')}"
        if self.is_collection:
            return f"{text}, no image of its own, and no tile with that id"
        if self._count is None:
            return text
        geometry = self.node.quote("tilewidth", "tileheight", "margin", "spacing")
        return f"{text}, and its image makes {self._count:,} tiles with {geometry}"

    def has_tile(self, tile: int) -> bool:
        """Whether the set has a tile with this id. True if there is no way to tell."""
        if self.is_collection:
            return tile in self.tiles
        if self._count is None and tile >= self._stated_count:
            # A set that only objects use does not need its image, so it may be missing.
            with suppress(InputError):
                self.slice_image()
        return self._count is None or tile < self._count

    def size_of(self, tile: int) -> tuple[int, ...]:
        """The width and height of a tile that the set has."""
        if not self.is_collection:
            return self.tile_size
        found = self.tiles[tile]
        return found.part_size if all(found.part_size) else found.image.size()


class TilesetIndex:
    """All of a map's tile sets. Each owns the GIDs from its first up to the next set's first."""

    def __init__(self, root: Node, source: MapFile) -> None:
        listed = [Tileset(entry, source) for entry in root.children("tilesets", "tile set")]
        # An empty set has the same first GID as the next set, which replaces it here.
        by_first = {tileset.first_gid: tileset for tileset in listed}
        self.first_gids = sorted(by_first)
        self._sorted = [by_first[first_gid] for first_gid in self.first_gids]

    def find(self, gid: int) -> Tileset | None:
        """The only set that could have this GID, or None."""
        index = bisect_right(self.first_gids, gid)
        return self._sorted[index - 1] if index else None

    def describe_missing(self, gid: int) -> str:
        nearest = self.find(gid) or next(iter(self._sorted), None)
        reason = nearest.describe_range() if nearest else "the map has no tilesets"
        return f"tile {gid} is in no tile set: {reason}"


def _tile_nodes(tileset: Node) -> list[Node]:
    tiles, properties = tileset.fields.get("tiles"), tileset.child("tileproperties")
    if isinstance(tiles, list) or not (isinstance(tiles, dict) or properties):
        return tileset.children("tiles", "tile")
    # Before Tiled 1.2, JSON had tables by id: one of tiles, and one of their properties.
    tables = [it.fields if it else {} for it in (tileset.child("tiles"), properties)]
    nodes = []
    for key in {**tables[0], **tables[1]}:
        node = tileset.wrap(tables[0].get(key, {}), "tile")
        fields = {"id": key, "properties": tables[1].get(key), **node.fields}
        nodes.append(replace(node, fields=fields))
    return nodes
