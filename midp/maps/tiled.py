"""TiledLayers from a map made in the Tiled editor."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

import numpy as np

from midp.errors import InputError, quoted
from midp.files import StrPath
from midp.game import LayerManager, TiledLayer
from midp.lcdui import Image
from midp.lcdui.image import MAX_PIXELS, image_of
from midp.lcdui.raster import Pixels
from midp.maps import tiled_files
from midp.maps.grid import FLIP_BITS, layer_of
from midp.maps.source import Source


class MapObject(NamedTuple):
    """A thing on an object layer: its bounding box in whole pixels, and what it was given."""

    name: str
    kind: str  # its class, or type
    x: int
    y: int
    width: int
    height: int
    properties: dict[str, Any]  # floats come as Fractions, which `self.num` takes


@dataclass
class TiledMap:
    """From `load_tiled`."""

    layers: dict[str, TiledLayer] = field(default_factory=dict)  # by name, bottom first
    objects: list[MapObject] = field(default_factory=list)
    _animations: list[tuple[TiledLayer, int, list[tuple[int, int]]]] = field(default_factory=list)

    def layer_manager(self) -> LayerManager:
        """A new LayerManager with the layers in the map's order."""
        manager = LayerManager()
        for layer in self.layers.values():
            manager.insert(layer, 0)
        return manager

    def animate(self, time_ms: int) -> None:
        """Set the animated tiles as they are at that time."""
        for layer, index, frames in self._animations:
            left = time_ms % sum(duration for _, duration in frames)
            for tile, duration in frames:
                if (left := left - duration) < 0:
                    layer.setAnimatedTile(index, tile)
                    break


def load_tiled(name: StrPath) -> TiledMap:
    """Load a .tmx or .tmj map. A cell holds Tiled's global tile number, or an animated tile.

    What a TiledLayer cannot show is an InputError that names it.
    """
    source = Source.of(name)
    try:
        return _convert(tiled_files.parse(source), source)
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from None


def _refuse(owner: str, features: dict[str, object]) -> None:
    if found := [name for name, present in features.items() if present]:
        raise InputError(f"{owner} has {' and '.join(found)}, which midp does not support")


def _flattened(layers: list[Any], x: float = 0, y: float = 0, shown: bool = True) -> Iterator[Any]:
    """Each layer that is not a group, with the offset and visibility that it ends up with."""
    for layer in layers:
        place = x + layer.offset.x, y + layer.offset.y, shown and layer.visible
        if not hasattr(layer, "tiled_objects"):
            features = {
                "a picture of its own (an image layer)": hasattr(layer, "image"),
                "an opacity": layer.opacity != 1,
                "a tint": layer.tint_color,
                "a parallax factor": layer.parallax_factor != (1, 1),
                "a fractional offset": place[0] % 1 or place[1] % 1,
            }
            _refuse(f"the layer {quoted(layer.name)}", features)
        if hasattr(layer, "layers"):
            yield from _flattened(layer.layers or [], *place)
        else:
            yield layer, *place


def _convert(parsed: Any, source: Source) -> TiledMap:
    orientation = {f"the {parsed.orientation} orientation": parsed.orientation != "orthogonal"}
    _refuse("the map", {"an infinite size": parsed.infinite} | orientation)
    layers, result = list(_flattened(parsed.layers)), TiledMap()
    grids = [found for found in layers if hasattr(found[0], "data")]
    used = set().union(*(_tiles_of(found[0]) for found in grids))
    image, animations = _tile_set(parsed, used, source)
    for layer, x, y, shown in grids:
        made = layer_of(layer.data, image, *parsed.tile_size)
        made.setPosition(int(x), int(y))
        made.setVisible(shown)
        for tile, frames in animations.items():
            if (cells := made._cells == tile).any():
                made._cells[cells] = index = made.createAnimatedTile(frames[0][0])
                result._animations.append((made, index, frames))
        twins = (f"{layer.name} {number}" for number in range(2, len(grids) + 2))
        names = [name for name in (layer.name, *twins) if name not in result.layers]
        result.layers[names[0]] = made
    for layer, x, y, _ in layers:
        result.objects += [_object(thing, x, y) for thing in getattr(layer, "tiled_objects", ())]
    return result


def _tiles_of(layer: Any) -> set[int]:
    columns, rows = layer.size
    if [len(row) for row in layer.data or ()] != [columns] * min(rows, len(layer.data or ()) + 1):
        raise InputError(f"the layer {quoted(layer.name)} does not have {columns}x{rows} cells")
    for y, row in enumerate(layer.data):
        for x, tile in enumerate(row):
            if tile & FLIP_BITS:
                where = f"a flipped or rotated tile at column {x}, row {y}"
                _refuse(f"the layer {quoted(layer.name)}", {where: True})
    return {tile for row in layer.data for tile in row} - {0}


def _tile_set(
    parsed: Any, used: set[int], source: Source
) -> tuple[Image, dict[int, list[tuple[int, int]]]]:
    """The tile sets in use, as one image; and each animated tile's (tile, milliseconds) frames."""
    width, height = parsed.tile_size
    tiles: dict[int, Pixels] = {}
    animations = {}
    starts = sorted(parsed.tilesets)
    for first, end in zip(starts, [*starts[1:], FLIP_BITS], strict=False):
        if any(first <= tile < end for tile in used):
            tileset = parsed.tilesets[first]
            tiles |= dict(
                zip(range(first, end), _cut(tileset, width, height, source), strict=False)
            )
            for tile in (tileset.tiles or {}).values():
                if first + tile.id in used and tile.animation:
                    frames = [(first + it.tile_id, max(it.duration, 1)) for it in tile.animation]
                    animations[first + tile.id] = frames
    shown = used.union(*([tile for tile, _ in frames] for frames in animations.values()))
    if missing := shown - set(tiles):
        raise InputError(f"tile {min(missing)} is in no tile set")
    count = max(tiles, default=1)
    if min(width, height) < 1 or count * width * height > MAX_PIXELS:
        raise InputError(f"{count:,} tiles of {width}x{height} will not make an image")
    strip = np.zeros((count, height, width), np.uint32)
    for number, pixels in tiles.items():
        strip[number - 1] = pixels
    return image_of(strip.reshape(-1, width), mutable=False), animations


def _cut(tileset: Any, width: int, height: int, source: Source) -> Iterator[Pixels]:
    size = tileset.tile_width, tileset.tile_height
    features = {
        "an image for each tile (a collection)": tileset.image is None,
        "tiles of another size than the map's": size != (width, height),
        "a drawing offset": any(tileset.tile_offset or ()),
        "a negative size": min(tileset.margin, tileset.spacing, width - 1, height - 1) < 0,
    }
    _refuse(f"the tile set {quoted(tileset.name)}", features)
    data = source.beside(tileset.image).data()
    try:
        pixels = Image.createImage(data)._sheet.pixels().copy()
    except ValueError as error:
        raise InputError(f"{tileset.image}: {error}") from None
    if key := tileset.transparent_color:
        pixels[pixels & 0xFF_FFFF == key.red << 16 | key.green << 8 | key.blue] = 0
    for y in range(tileset.margin, pixels.shape[0] - height + 1, height + tileset.spacing):
        for x in range(tileset.margin, pixels.shape[1] - width + 1, width + tileset.spacing):
            yield pixels[y : y + height, x : x + width]


def _object(thing: Any, dx: float, dy: float) -> MapObject:
    (x, y), (width, height) = thing.coordinates, thing.size
    if hasattr(thing, "gid"):  # Tiled places a tile by its bottom left corner
        y -= height
    if points := getattr(thing, "points", None):
        across, down = [point.x for point in points], [point.y for point in points]
        x, y = x + min(across), y + min(down)
        width, height = max(across) - min(across), max(down) - min(down)
    _refuse(f"the object {quoted(thing.name or thing.id)}", {"a rotation": thing.rotation})
    box = floor(x + dx), floor(y + dy), round(width), round(height)
    return MapObject(thing.name, thing.class_, *box, dict(_properties(thing.properties or {})))


def _properties(given: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in given.items():
        if isinstance(value, dict):  # a class
            yield from _properties(value, f"{prefix}{name}.")
        elif isinstance(value, float):
            yield prefix + name, int(value) if value.is_integer() else Fraction(str(value))
        else:
            yield prefix + name, value.as_posix() if hasattr(value, "as_posix") else value
