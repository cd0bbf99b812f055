"""The things on a Tiled map's object layers, each as its bounding box."""

from collections.abc import Iterator
from copy import deepcopy
from math import floor, isclose
from typing import Any, NamedTuple

from midp.maps.cells import FLIP_BITS, TILE_BITS
from midp.maps.layer_data import MAX_GID
from midp.maps.layers import Layer, effects
from midp.maps.node import INT_MAX, Node
from midp.maps.properties import read_properties
from midp.maps.tilesets import Tileset, Tilesets
from midp.phone import current
from midp.phone.engine import Fix

_DIAGONAL_FLIP = 0x2000_0000

Box = tuple[float, float, float, float]  # x, y, width, height


class MapObject(NamedTuple):
    """A thing on an object layer: its bounding box in whole pixels, and what it was given."""

    name: str
    kind: str  # its class, or type
    x: int
    y: int
    width: int
    height: int
    properties: dict[str, Any]  # floats come as Fractions, which `self.num` takes


class ObjectReader:
    """Reads object layers, and notes what Tiled shows of them that a MapObject does not hold."""

    def __init__(self, tilesets: Tilesets) -> None:
        self._tilesets = tilesets
        self._left_out: dict[str, str] = {}  # each effect, and the first place that has it

    def read(self, layer: Layer) -> Iterator[MapObject]:
        for node in layer.node.children("objects", "object"):
            yield self._object(node, layer)
        self._note_effects(layer.node)

    def notices(self) -> list[str]:
        found = "; ".join(f"{effect} on {place}" for effect, place in self._left_out.items())
        return [f"midp draws no objects, so it leaves out {found}"] if found else []

    def _note(self, effect: str, node: Node) -> None:
        if effect not in self._left_out:
            self._left_out[effect] = node.place

    def _note_effects(self, node: Node) -> None:
        for effect, _ in effects(node):
            self._note(effect, node)

    def _object(self, node: Node, layer: Layer) -> MapObject:
        node.forbid_null("x", "y", "width", "height")
        node.integer("id", 0)
        if node.number("rotation", 0) % 360:
            node.refuse("a rotation", "rotation")
        self._note_effects(node)
        visible = node.flag("visible", True) and layer.visible
        kind, properties = node.class_name(), read_properties(node)
        x, y = node.number("x", 0), node.number("y", 0)
        width, height = node.number("width", 0, low=0), node.number("height", 0, low=0)
        gid = node.integer("gid", 0, high=MAX_GID)
        if gid and not current().has(Fix.TILED_DETAILS):
            y -= height  # always by its bottom left corner, and with nothing of its tile's
        elif gid:
            tileset, number = self._find_tile(node, gid & TILE_BITS)
            x, y, width, height = self._tile_box(node, gid, tileset, (x, y, width, height))
            if tile := tileset.tiles.get(number):
                kind, properties = kind or tile.kind, deepcopy(tile.properties) | properties
            if not visible:
                self._note("visible=0", node)
        elif points := _points(node):
            across, down = zip(*points, strict=True)
            x, y = x + min(across), y + min(down)
            width, height = max(across) - min(across), max(down) - min(down)
        box = floor(x + layer.x), floor(y + layer.y), round(width), round(height)
        if max(map(abs, box)) > INT_MAX:
            raise node.error(f"its box, {box}, is beyond the limit of {INT_MAX:,} pixels")
        return MapObject(node.text("name", ""), kind, *box, properties)

    def _find_tile(self, node: Node, gid: int) -> tuple[Tileset, int]:
        tileset = self._tilesets.find(gid)
        if tileset is None or not tileset.has_tile(gid - tileset.first):
            raise node.error(f"{node.cite('gid')}: {self._tilesets.describe_missing(gid)}")
        return tileset, gid - tileset.first

    def _tile_box(self, node: Node, gid: int, tileset: Tileset, given: Box) -> Box:
        """Where Tiled draws a tile object, whose x and y are those of its set's anchor."""
        x, y, width, height = given
        # Finding the size of a collection's tile can mean reading its image, so we avoid it.
        if not (width and height) or any(tileset.offset) or tileset.keeps_aspect:
            tile_width, tile_height = tileset.size_of((gid & TILE_BITS) - tileset.first)
            width, height = width or tile_width, height or tile_height
            # The drawing offset is stretched along with the tile.
            x += tileset.offset[0] * width / tile_width
            y += tileset.offset[1] * height / tile_height
            if tileset.keeps_aspect and not isclose(width * tile_height, height * tile_width):
                self._note("the fillmode preserve-aspect-fit", node)
        if gid & _DIAGONAL_FLIP and width != height:
            node.refuse("a rotated tile", "gid")
        if gid & FLIP_BITS:
            self._note("a flip", node)
        return x - tileset.anchor[0] * width, y - tileset.anchor[1] * height, width, height


def _points(node: Node) -> list[tuple[float, float]]:
    """A polygon's or polyline's corners, relative to the object. Other shapes have none."""
    points = []
    for shape in ("polygon", "polyline"):
        if node.element is None:
            points += node.children(shape, f"{shape} point")
        elif found := node.child(shape):
            for position, pair in enumerate(found.text("points").split(), 1):
                if pair.count(",") != 1:
                    raise found.bad_value("points", "pairs such as '0,0 8,4'")
                x, y = pair.split(",")
                points.append(found.wrap({"x": x, "y": y}, "point", position))
    return [(point.number("x"), point.number("y")) for point in points]
