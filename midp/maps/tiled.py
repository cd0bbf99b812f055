"""TiledLayers from a map made in the Tiled editor."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from midp.errors import InputError
from midp.game import LayerManager, TiledLayer
from midp.lcdui.image import MAX_PIXELS
from midp.maps import document
from midp.maps.atlas import Animation, build_atlas
from midp.maps.cells import Cells, MapTooLarge, fill_layer
from midp.maps.layer_data import read_cells
from midp.maps.layer_tree import LayerInfo, read_layers
from midp.maps.map_file import MapFile
from midp.maps.node import Node
from midp.maps.object_layers import MapObject, ObjectReader
from midp.maps.tilesets import TilesetIndex
from midp.phone import current
from midp.util.files import StrPath
from midp.util.notices import notice


@dataclass
class TiledMap:
    """A map made in the Tiled editor, from `load_tiled`."""

    layers: dict[str, TiledLayer] = field(default_factory=dict)
    """The tile layers by name, bottom first. A second layer named "ground" is "ground 2"."""
    objects: list[MapObject] = field(default_factory=list)
    """The objects of all object layers, hidden ones included.

    Each is a named tuple of `name`, `kind` (its class in Tiled), the `x`, `y`, `width` and `height`
    of its bounding box in whole pixels, and `properties`, a dict of its custom properties.
    """
    _animations: list[tuple[TiledLayer, int, Animation]] = field(default_factory=list)
    background_color: int | None = None
    """The map's background as 0xAARRGGBB, or None. The game must paint it itself."""

    def layer_manager(self) -> LayerManager:
        """A new LayerManager that holds the tile layers, stacked as they are in the map."""
        manager = LayerManager()
        for layer in self.layers.values():
            manager.insert(layer, 0)
        return manager

    def animate(self, time_ms: int) -> None:
        """Show the frame that each animated tile has at `time_ms`. Animations loop from time 0."""
        for layer, index, frames in self._animations:
            remaining = time_ms % sum(duration for _, duration in frames)
            for tile, duration in frames:
                if (remaining := remaining - duration) < 0:
                    layer.setAnimatedTile(index, tile)
                    break


def load_tiled(name: StrPath) -> TiledMap:
    """Load a .tmx or .tmj map made in the Tiled editor.

    As with `Image.createImage`, a str names a resource of the game, and a Path any file. Each cell
    holds Tiled's global tile number, or the negative index of an animated tile.

    A missing file, a bad value, or something that a TiledLayer cannot show is an InputError that
    names it. docs/maps.md lists what is supported.
    """
    source = MapFile.of(name)
    try:
        result, notices = _read_map(source)
    except InputError as error:
        failure = MapTooLarge if isinstance(error, MapTooLarge) else InputError
        raise failure(f"{source.name}: {error}") from None
    for message in notices:
        notice(f"{source.name}: {message}")
    return result


def _read_map(source: MapFile) -> tuple[TiledMap, list[str]]:
    """The map, and the notices to give about it."""
    root, result = document.parse(source.text(), "map", "the map"), TiledMap()
    if color := root.color("backgroundcolor"):
        result.background_color = int.from_bytes([color.alpha, *color[:3]])
    tile_size = _tile_size(root)
    layers = read_layers(root, tile_size)
    _check_heap(layers)
    tilesets = TilesetIndex(root, source)
    grids = [(layer, read_cells(layer.node, *layer.size)) for layer in layers if layer.size]
    atlas = build_atlas(tilesets, grids, tile_size)
    reader = ObjectReader(tilesets)
    result.objects = [item for layer in layers if not layer.size for item in reader.read(layer)]
    names = _distinct_names([layer.name for layer, _ in grids])
    for name, (layer, cells) in zip(names, grids, strict=True):
        rows, columns = cells.shape
        tiled = result.layers[name] = TiledLayer(columns, rows, atlas.image, *tile_size)
        tiled.setPosition(int(layer.x), int(layer.y))
        tiled.setVisible(layer.visible)
        result._animations += _animate_cells(tiled, cells, atlas.animations)
        fill_layer(tiled, cells)
    return result, atlas.notices + reader.notices()


def _tile_size(root: Node) -> tuple[int, int]:
    width, height = root.integer("tilewidth", low=1), root.integer("tileheight", low=1)
    if width * height > MAX_PIXELS:
        sizes = root.quote("tilewidth", "tileheight")
        raise MapTooLarge(f"{root.location}: {sizes} is over the limit of {MAX_PIXELS:,} pixels")
    return width, height


def _check_heap(layers: list[LayerInfo]) -> None:
    """Fail before decoding if the cells alone are more than the phone could ever hold."""
    needed = sum(4 * layer.size[0] * layer.size[1] for layer in layers if layer.size)
    if needed > (capacity := current().heap.capacity):
        raise MapTooLarge(
            f"its layers need {needed:,} bytes, more than the phone's {capacity:,}-byte heap"
        )


def _distinct_names(names: list[str]) -> Iterator[str]:
    """The names with numbers added to repeats: a second "ground" becomes "ground 2"."""
    copies: dict[str, int] = {}  # each name that is taken, and the last number put after it
    for name in names:
        distinct = name
        while distinct in copies:
            copies[name] += 1
            distinct = f"{name} {copies[name]}"
        copies[distinct] = 1
        yield distinct


def _animate_cells(
    layer: TiledLayer, cells: Cells, animations: dict[int, Animation]
) -> list[tuple[TiledLayer, int, Animation]]:
    """Create the layer's animated tiles, and replace their GIDs in `cells` with their indexes."""
    if not animations:
        return []
    present = np.unique(cells)
    cell_values = {gid: gid for gid in present.tolist()}
    animated = []
    for gid, frames in animations.items():
        if gid in cell_values:
            cell_values[gid] = layer.createAnimatedTile(frames[0][0])
            animated.append((layer, cell_values[gid], frames))
    if animated:
        cells[:] = np.array(list(cell_values.values()), np.int32)[np.searchsorted(present, cells)]
    return animated
