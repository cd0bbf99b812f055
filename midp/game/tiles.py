"""TiledLayer, and the functions through which other packages read its grid."""

import numpy as np
from numpy.typing import NDArray

from midp.errors import IllegalArgumentException, IndexOutOfBoundsException, OutOfMemoryError
from midp.game.layer import Layer, count_cells
from midp.kernels.masks import Bounds, Mask, overlap_tiles
from midp.lcdui import Graphics, Image
from midp.lcdui.arguments import expect, java_int, java_ints
from midp.lcdui.graphics_state import origin_and_clip_of, target_of
from midp.lcdui.image import surface_of
from midp.lcdui.raster import draw
from midp.phone import current
from midp.phone.heap import Charge

MAX_CELLS = 4096 * 4096

Tiles = NDArray[np.int32]


class TiledLayer(Layer):
    """A grid of cells that show tiles cut from one image, for backgrounds and levels.

    The image is divided into static tiles, numbered from 1, left to right and then top to bottom. A
    cell holds 0 if it is empty, the number of a static tile, or the negative number of an animated
    tile. An animated tile stands for a static one that can be changed, which changes all its cells
    at once.

    Columns and rows count from 0. A cell or a tile that does not exist raises
    IndexOutOfBoundsException.
    """

    __slots__ = (
        *("_cells", "_image", "_tile_count", "_tile_size"),
        *("_animated", "_animated_charge", "_animated_count"),
    )

    def __init__(
        self, columns: int, rows: int, image: Image, tileWidth: int, tileHeight: int
    ) -> None:
        """The grid starts empty. `tileWidth` and `tileHeight` are in pixels.

        The constructor raises IllegalArgumentException if a size is below 1 or the image does not
        divide into whole tiles, and OutOfMemoryError if the cells, at 4 bytes each, do not fit the
        heap or number over 16,777,216.
        """
        columns, rows, width, height = java_ints(columns, rows, tileWidth, tileHeight)
        self._tile_count = count_cells(image, width, height, "tiles")
        if columns < 1 or rows < 1:
            raise IllegalArgumentException(f"a grid cannot be {columns}x{rows}")
        if columns * rows > MAX_CELLS:
            raise OutOfMemoryError(f"{columns}x{rows} is over the limit of {MAX_CELLS:,} cells")
        size = java_int(columns * width), java_int(rows * height)
        Layer.__init__(self, *size, 4 * columns * rows)
        self._image, self._tile_size = image, (width, height)
        self._cells = np.zeros((rows, columns), np.int32)
        self._animated = np.zeros(8, np.int32)  # animated tile -n shows static tile [n]
        self._animated_count = 0
        self._animated_charge: Charge | None = None

    def setStaticTileSet(self, image: Image, tileWidth: int, tileHeight: int) -> None:
        """Replace the image and the tile size, with the same checks as in the constructor.

        If there are fewer tiles than before, the grid is cleared and the animated tiles are
        deleted.
        """
        width, height = java_ints(tileWidth, tileHeight)
        count = count_cells(image, width, height, "tiles")
        if count < self._tile_count:
            self._cells[:] = 0
            self._animated_count = 0
        self._image, self._tile_size, self._tile_count = image, (width, height), count
        rows, columns = self._cells.shape
        self._width, self._height = java_ints(columns * width, rows * height)

    def _check_tile(self, index: int, lowest: int, highest: int) -> int:
        if type(index) is not int or not lowest <= index <= highest:
            index = java_int(index)
        if not lowest <= index <= highest:
            raise IndexOutOfBoundsException(
                f"tile {index} will not do here: the layer has static tiles 1 to "
                f"{self._tile_count} and {self._animated_count} animated ones"
            )
        return index

    def _check_cells(self, column: int, row: int, columns: int = 1, rows: int = 1) -> None:
        height, width = self._cells.shape
        if column < 0 or row < 0 or column + columns > width or row + rows > height:
            raise IndexOutOfBoundsException(
                f"{columns}x{rows} cells at ({column}, {row}) leave the {width}x{height} grid"
            )

    def createAnimatedTile(self, staticTileIndex: int) -> int:
        """Add an animated tile that shows a static tile or 0, and return its negative number."""
        tile = self._check_tile(staticTileIndex, 0, self._tile_count)
        if self._animated_count + 1 == self._animated.size:
            self._animated_charge = current().heap.charge(
                2 * self._animated.nbytes, "another animated tile"
            )
            self._animated = np.pad(self._animated, (0, self._animated.size))
        self._animated_count += 1
        self._animated[self._animated_count] = tile
        return -self._animated_count

    def setAnimatedTile(self, animatedTileIndex: int, staticTileIndex: int) -> None:
        """Make an animated tile show another static tile, or nothing for 0."""
        index = self._check_tile(animatedTileIndex, -self._animated_count, -1)
        self._animated[-index] = self._check_tile(staticTileIndex, 0, self._tile_count)

    def getAnimatedTile(self, animatedTileIndex: int) -> int:
        """The static tile that an animated tile shows now, or 0."""
        return self._animated.item(-self._check_tile(animatedTileIndex, -self._animated_count, -1))

    def setCell(self, col: int, row: int, tileIndex: int) -> None:
        """Put a static tile, an animated tile or 0 in a cell."""
        rows, columns = self._cells.shape
        if not (  # the usual case needs no calls, which makes it three times as fast
            type(col) is type(row) is type(tileIndex) is int
            and 0 <= col < columns
            and 0 <= row < rows
            and -self._animated_count <= tileIndex <= self._tile_count
        ):
            col, row = java_ints(col, row)
            self._check_cells(col, row)
            tileIndex = self._check_tile(tileIndex, -self._animated_count, self._tile_count)
        self._cells[row, col] = tileIndex

    def getCell(self, col: int, row: int) -> int:
        """What a cell holds. For an animated tile, that is its negative number."""
        rows, columns = self._cells.shape
        if not (type(col) is type(row) is int and 0 <= col < columns and 0 <= row < rows):
            col, row = java_ints(col, row)
            self._check_cells(col, row)
        return self._cells.item(row, col)

    def fillCells(self, col: int, row: int, numCols: int, numRows: int, tileIndex: int) -> None:
        """Put one tile in `numCols` by `numRows` cells, from (col, row) at the top left.

        Raises IllegalArgumentException for a negative count.
        """
        col, row, columns, rows = java_ints(col, row, numCols, numRows)
        if columns < 0 or rows < 0:
            raise IllegalArgumentException(f"cannot fill {columns}x{rows} cells")
        self._check_cells(col, row, columns, rows)
        tile = self._check_tile(tileIndex, -self._animated_count, self._tile_count)
        self._cells[row : row + rows, col : col + columns] = tile

    def getCellWidth(self) -> int:
        """The width of a cell in pixels."""
        return self._tile_size[0]

    def getCellHeight(self) -> int:
        """The height of a cell in pixels."""
        return self._tile_size[1]

    def getColumns(self) -> int:
        """The number of columns."""
        return self._cells.shape[1]

    def getRows(self) -> int:
        """The number of rows."""
        return self._cells.shape[0]

    def paint(self, g: Graphics) -> None:
        """Draw the cells at the layer's position, if it is visible.

        Raises IllegalArgumentException if `g` draws on the layer's own image.
        """
        expect(g, Graphics, "g")
        if not self._visible:
            return
        tile_set, target = surface_of(self._image), surface_of(target_of(g))
        if tile_set is target:
            raise IllegalArgumentException("a layer cannot be painted on its own tile set")
        if observer := current().observer:
            observer.layer_painted(self, g)
        tile_set.flush()
        target.writable_pixels()
        x, y, clip = origin_and_clip_of(g)
        grid = self._x + x, self._y + y, self._cells, self._animated, self._tile_size
        draw.paint_tiles(target.layout, clip, *grid, tile_set.layout, tile_set.alpha_mode)


def grid_of(layer: TiledLayer) -> tuple[int, int, Tiles, Tiles, tuple[int, int]]:
    """The layer's x and y, its cells, its animated tiles, and a tile's width and height.

    The arrays are the layer's own, so do not change them. The cells are indexed [row, column], and
    animated tile -n shows the static tile at index n. A named tuple would slow every sweep.
    """
    return layer._x, layer._y, layer._cells, layer._animated, layer._tile_size


def tile_set_of(layer: TiledLayer) -> Image:
    return layer._image


def tile_set_mask_of(layer: TiledLayer) -> tuple[Mask, int]:
    """The mask of the whole tile set's opaque pixels, and the number of tiles in a row of it."""
    surface = layer._image._surface
    return surface.mask(surface.rect), surface.width // layer._tile_size[0]


def overlaps_tiles(layer: TiledLayer, area: Bounds, mask: int, x: int, y: int) -> bool:
    """`masks.overlap_tiles` for a layer. `area`, `x` and `y` are in world coordinates."""
    left, top = layer._x, layer._y
    area = area[0] - left, area[1] - top, area[2] - left, area[3] - top
    tile_mask, columns = tile_set_mask_of(layer) if mask else (0, 0)
    cells, animated, size = layer._cells, layer._animated, layer._tile_size
    return overlap_tiles(
        int(mask), x - left, y - top, area, cells, animated, size, int(tile_mask), columns
    )
