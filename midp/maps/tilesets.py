"""A Tiled map's tile sets: what they say of each tile, and where its pixels are."""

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
from midp.maps.node import Node
from midp.maps.properties import read_properties
from midp.maps.source import Source

# `objectalignment`: the point of a tile object that its x and y give, as parts of its size.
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


class Picture:
    """The image of a tile set, or of one tile in a collection. It is read only when needed."""

    def __init__(self, owner: Node, source: Source) -> None:
        if owner.element is None:
            node, key, prefix, color = owner, "image", "image", "transparentcolor"
        else:
            node, key, prefix, color = (
                owner.child("image") or owner.wrap({}, "image"),
                "source",
                "",
                "trans",
            )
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
        if not self.name:
            if self.is_embedded:
                self._node.refuse("its data embedded in the file")
            raise self._node.bad_value(self._key, "a file's name")
        try:
            image = Image.createImage(self._source.beside(PurePosixPath(self.name)).data())
        except (ValueError, OutOfMemoryError) as error:
            failure = MapTooLarge if isinstance(error, OutOfMemoryError) else InputError
            raise failure(f"{self._node.place}: {self._node.cite(self._key)}: {error}") from None
        width, height = image.getWidth(), image.getHeight()
        signed: Any = np.empty(width * height, np.int32)
        image.getRGB(signed, 0, width, 0, 0, width, height)
        pixels: Pixels = signed.view(np.uint32).reshape(height, width)
        if key := self._transparent:
            pixels[pixels & 0xFF_FFFF == key.red << 16 | key.green << 8 | key.blue] = 0
        return pixels


class Frame(NamedTuple):
    node: Node
    tile: int  # counting from 0 in its own set
    duration_ms: int


class Tile:
    """A tile that its set has something to say about."""

    def __init__(self, node: Node, source: Source, folder: str) -> None:
        self.kind = node.class_name()
        self.properties = read_properties(node, folder)
        self.frames = [
            Frame(frame, frame.integer("tileid"), max(frame.integer("duration"), 1))
            for frame in node.children("animation", "frame")
        ]
        # In a collection a tile has its own image, or a part of one.
        self.picture = Picture(node, source)
        self.part_size = node.integer("width", 0), node.integer("height", 0)


class Tileset:
    """One tile set, from inside the map or from a file of its own."""

    def __init__(self, entry: Node, source: Source) -> None:
        self.entry = node = entry  # the map's mention of it
        self.first = entry.integer("firstgid", low=1, high=TILE_BITS)
        if name := entry.file_name("source"):
            source = source.beside(name)
            try:
                text = source.text()
            except InputError as error:
                raise entry.error(f"{entry.cite('source')}: {error}") from None
            node = document.parse(text, "tileset", f"the tile set {name}")
        folder = posixpath.dirname(name)
        node.forbid_null("margin", "spacing")
        self.node, self.picture = node, Picture(node, source)
        self.is_collection = not (self.picture.name or self.picture.is_embedded)
        least = 0 if self.is_collection else 1
        self.tile_size = node.integer("tilewidth", low=least), node.integer("tileheight", low=least)
        self._margin, self._spacing = node.integer("margin", 0), node.integer("spacing", 0)
        self._stated_count = node.integer("tilecount", 0)
        self.stated_columns = node.integer("columns", 0)
        self._count: int | None = None  # known once the image has been cut
        self.anchor = _ANCHORS[node.choice("objectalignment", _ANCHORS, "unspecified")]
        fill_mode = node.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch")
        self.keeps_aspect = fill_mode != "stretch"
        offset = node.child("tileoffset")
        self.offset = (offset.number("x", 0), offset.number("y", 0)) if offset else (0, 0)
        self.tiles = {tile.integer("id"): Tile(tile, source, folder) for tile in _tile_nodes(node)}
        # It matters only for tiles of another size than the map's, which are refused.
        node.choice("tilerendersize", ("tile", "grid"), "tile")
        read_properties(node)

    def cut(self) -> Pixels:
        """The image's tiles, as an array of (rows, columns, height, width)."""
        width, height = self.tile_size
        pixels = self.picture.pixels()[self._margin :, self._margin :]
        if pixels.shape[0] < height or pixels.shape[1] < width:
            sizes = self.node.cite("tilewidth", "tileheight", "margin")
            raise self.node.error(f"its image is too small for one tile, with {sizes}")
        windows = np.lib.stride_tricks.sliding_window_view(pixels, (height, width))
        tiles = windows[:: height + self._spacing, :: width + self._spacing]
        self._count = tiles.shape[0] * tiles.shape[1]
        return tiles

    def extent(self) -> str:
        """For a message about a tile that the set lacks."""
        text = f"{self.node.place} has {self.entry.cite('firstgid')}"
        if self.is_collection:
            return f"{text}, no image of its own, and no tile with that id"
        if self._count is None:
            return text
        cutting = self.node.cite("tilewidth", "tileheight", "margin", "spacing")
        return f"{text}, and its image makes {self._count:,} tiles with {cutting}"

    def has_tile(self, tile: int) -> bool:
        if self.is_collection:
            return tile in self.tiles
        if self._count is None and tile >= self._stated_count:
            # A set that only objects use does not need its image, so it may be missing.
            with suppress(InputError):
                self.cut()
        return self._count is None or tile < self._count

    def size_of(self, tile: int) -> tuple[int, ...]:
        """The width and height of a tile that the set has."""
        if not self.is_collection:
            return self.tile_size
        found = self.tiles[tile]
        return found.part_size if all(found.part_size) else found.picture.size()


class Tilesets:
    """All of a map's tile sets. Each has the global tile numbers from its first to the next's."""

    def __init__(self, root: Node, source: Source) -> None:
        listed = [Tileset(entry, source) for entry in root.children("tilesets", "tile set")]
        # An empty set has the same first number as the one after it, which takes its place.
        by_first = {tileset.first: tileset for tileset in listed}
        self.firsts = sorted(by_first)
        self.in_order = [by_first[first] for first in self.firsts]

    def find(self, gid: int) -> Tileset | None:
        """The only set that a global tile number could be in."""
        index = bisect_right(self.firsts, gid)
        return self.in_order[index - 1] if index else None

    def describe_missing(self, gid: int) -> str:
        nearest = self.find(gid) or next(iter(self.in_order), None)
        reason = nearest.extent() if nearest else "the map has no tilesets"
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
