"""Reading the objects on a Tiled map's object layers, each as its bounding box."""

from collections.abc import Iterator
from copy import deepcopy
from math import floor, isclose
from typing import Any, NamedTuple

from midp.maps.cells import FLIP_BITS, TILE_BITS
from midp.maps.layer_data import MAX_GID
from midp.maps.layer_tree import LayerInfo, visual_effects
from midp.maps.node import INT_MAX, Node
from midp.maps.properties import read_properties
from midp.maps.tilesets import Tileset, TilesetIndex
from midp.phone import current
from midp.phone.engine import Fix

_DIAGONAL_FLIP = 0x2000_0000


class MapObject(NamedTuple):
    """An object on an object layer: its bounding box in whole pixels, and its properties."""

    name: str
    kind: str  # its class, or type
    x: int
    y: int
    width: int
    height: int
    properties: dict[str, Any]  # floats come as Fractions, which `self.num` takes


class ObjectReader:
    """Reads object layers, and collects the visual effects that a MapObject cannot represent."""

    def __init__(self, tilesets: TilesetIndex) -> None:
        self._tilesets = tilesets
        self._ignored: dict[str, str] = {}  # each effect, and the first location that has it

    def read(self, layer: LayerInfo) -> Iterator[MapObject]:
        for node in layer.node.children("objects", "object"):
            yield self._object(node, layer)
        self._note_effects(layer.node)

    def notices(self) -> list[str]:
        found = "; ".join(f"{effect} on {location}" for effect, location in self._ignored.items())
        return [f"midp draws no objects, so it leaves out {found}"] if found else []

    def _note(self, effect: str, node: Node) -> None:
        if effect not in self._ignored:
            self._ignored[effect] = node.location

    def _note_effects(self, node: Node) -> None:
        for effect, _ in visual_effects(node):
            self._note(effect, node)

    def _object(self, node: Node, layer: LayerInfo) -> MapObject:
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
            y -= height  # engine 1 anchors it at the bottom left, and ignores its tile
        elif gid:
            tileset, number = self._find_tile(node, gid & TILE_BITS)
            x, y, width, height = self._tile_rect(node, gid, tileset, x, y, width, height)
            if tile := tileset.tiles.get(number):
                kind, properties = kind or tile.kind, deepcopy(tile.properties) | properties
            if not visible:
                self._note("visible=0", node)
        elif points := _points(node):
            xs, ys = zip(*points, strict=True)
            x, y = x + min(xs), y + min(ys)
            width, height = max(xs) - min(xs), max(ys) - min(ys)
        rect = floor(x + layer.x), floor(y + layer.y), round(width), round(height)
        if max(map(abs, rect)) > INT_MAX:
            raise node.error(f"its box, {rect}, is beyond the limit of {INT_MAX:,} pixels")
        return MapObject(node.text("name", ""), kind, *rect, properties)

    def _find_tile(self, node: Node, gid: int) -> tuple[Tileset, int]:
        tileset = self._tilesets.find(gid)
        if tileset is None or not tileset.has_tile(gid - tileset.first_gid):
            raise node.error(f"{node.quote('gid')}: {self._tilesets.describe_missing(gid)}")
        return tileset, gid - tileset.first_gid

    def _tile_rect(self, node: Node, gid: int, tileset: Tileset, *rect: float) -> tuple[float, ...]:
        """A tile object's (x, y, width, height) as Tiled draws it.

        `rect` is as the file has it: x and y are the position of the tile set's anchor point.
        """
        x, y, width, height = rect
        # Find the tile's size only if it is needed: in a collection that can mean reading an image.
        if not (width and height) or any(tileset.offset) or tileset.keeps_aspect:
            tile_width, tile_height = tileset.size_of((gid & TILE_BITS) - tileset.first_gid)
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
