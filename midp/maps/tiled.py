"""TiledLayers from a map made in the Tiled editor."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from midp.errors import InputError
from midp.game import LayerManager, TiledLayer
from midp.lcdui.image import MAX_PIXELS
from midp.maps import document
from midp.maps.atlas import Atlas, Frames, MissingTile, build_atlas
from midp.maps.cells import Cells, MapTooLarge, fill
from midp.maps.layer_data import cell_name, read_cells
from midp.maps.layers import Layer, read_layers
from midp.maps.node import Node
from midp.maps.objects import MapObject, ObjectReader
from midp.maps.source import Source
from midp.maps.tilesets import Tilesets
from midp.phone import current
from midp.util.files import StrPath
from midp.util.notices import notice


@dataclass
class TiledMap:
    """From `load_tiled`."""

    layers: dict[str, TiledLayer] = field(default_factory=dict)  # by name, bottom first
    objects: list[MapObject] = field(default_factory=list)
    _animations: list[tuple[TiledLayer, int, Frames]] = field(default_factory=list)
    background_color: int | None = None  # 0xAARRGGBB, for the game to clear the screen with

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

    A bad value, or something that a TiledLayer cannot show, is an InputError that names it.
    """
    source = Source.of(name)
    try:
        result, notices = _read_map(source)
    except InputError as error:
        failure = MapTooLarge if isinstance(error, MapTooLarge) else InputError
        raise failure(f"{source.name}: {error}") from None
    for message in notices:
        notice(f"{source.name}: {message}")
    return result


def _read_map(source: Source) -> tuple[TiledMap, list[str]]:
    """The map, and the notices to give about it."""
    root, result = document.parse(source.text(), "map", "the map"), TiledMap()
    if color := root.color("backgroundcolor"):
        result.background_color = int.from_bytes([color.alpha, *color[:3]])
    tile_size = _tile_size(root)
    layers = read_layers(root, tile_size)
    _check_heap(layers)
    tilesets = Tilesets(root, source)
    grids = [(layer, read_cells(layer.node, *layer.size)) for layer in layers if layer.size]
    atlas = _atlas_for(grids, tilesets, tile_size)
    reader = ObjectReader(tilesets)
    result.objects = [thing for layer in layers if not layer.size for thing in reader.read(layer)]
    names = _distinct_names([layer.name for layer, _ in grids])
    for name, (layer, cells) in zip(names, grids, strict=True):
        rows, columns = cells.shape
        made = result.layers[name] = TiledLayer(columns, rows, atlas.image, *tile_size)
        made.setPosition(int(layer.x), int(layer.y))
        made.setVisible(layer.visible)
        result._animations += _animate_cells(made, cells, atlas.animations)
        fill(made, cells)
    return result, atlas.notices + reader.notices()


def _tile_size(root: Node) -> tuple[int, int]:
    width, height = root.integer("tilewidth", low=1), root.integer("tileheight", low=1)
    if width * height > MAX_PIXELS:
        sizes = root.cite("tilewidth", "tileheight")
        raise MapTooLarge(f"{root.place}: {sizes} is over the limit of {MAX_PIXELS:,} pixels")
    return width, height


def _check_heap(layers: list[Layer]) -> None:
    """Fail before decoding if the cells alone are more than the phone could ever hold."""
    needed = sum(4 * layer.size[0] * layer.size[1] for layer in layers if layer.size)
    if needed > (capacity := current().heap.capacity):
        raise MapTooLarge(
            f"its layers need {needed:,} bytes, more than the phone's {capacity:,}-byte heap"
        )


def _atlas_for(
    grids: list[tuple[Layer, Cells]], tilesets: Tilesets, tile_size: tuple[int, int]
) -> Atlas:
    used = {gid for _, cells in grids for gid in np.unique(cells).tolist()} - {0}
    try:
        return build_atlas(tilesets, sorted(used), tile_size)
    except MissingTile as missing:
        layer, cells = next(grid for grid in grids if (grid[1] == missing.gid).any())
        where = cell_name(int(np.argmax(cells == missing.gid)), cells.shape[1])
        raise layer.node.error(f"at {where}, {missing}") from None


def _distinct_names(names: list[str]) -> Iterator[str]:
    """A second "ground" becomes "ground 2"."""
    copies: dict[str, int] = {}  # each name that is taken, and the last number put after it
    for name in names:
        distinct = name
        while distinct in copies:
            copies[name] += 1
            distinct = f"{name} {copies[name]}"
        copies[distinct] = 1
        yield distinct


def _animate_cells(
    layer: TiledLayer, cells: Cells, animations: dict[int, Frames]
) -> list[tuple[TiledLayer, int, Frames]]:
    """Make the layer's animated tiles, and put their indexes in `cells` where they belong."""
    if not animations:
        return []
    present = np.unique(cells)
    becomes = {gid: gid for gid in present.tolist()}
    made = []
    for gid, frames in animations.items():
        if gid in becomes:
            becomes[gid] = layer.createAnimatedTile(frames[0][0])
            made.append((layer, becomes[gid], frames))
    if made:
        cells[:] = np.array(list(becomes.values()), np.int32)[np.searchsorted(present, cells)]
    return made
