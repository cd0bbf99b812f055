"""TiledLayer."""

import numpy as np

from midp.errors import IllegalArgumentException, IndexOutOfBoundsException, OutOfMemoryError
from midp.game.layer import Layer, count_cells
from midp.kernels import masks
from midp.lcdui import Graphics, Image
from midp.lcdui.arguments import expect, java_int, java_ints
from midp.lcdui.raster import draw
from midp.phone import current
from midp.phone.heap import Charge

MAX_CELLS = 4096 * 4096


class TiledLayer(Layer):
    """A grid of cells. Each is empty (0), a static tile (1 up) or an animated tile (-1 down)."""

    __slots__ = (
        "_animated",
        "_animated_charge",
        "_animated_count",
        "_cells",
        "_image",
        "_tile_count",
        "_tile_size",
    )

    def __init__(
        self, columns: int, rows: int, image: Image, tileWidth: int, tileHeight: int
    ) -> None:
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
        """With fewer tiles than before, the grid is cleared and the animated tiles are deleted."""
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
        index = self._check_tile(animatedTileIndex, -self._animated_count, -1)
        self._animated[-index] = self._check_tile(staticTileIndex, 0, self._tile_count)

    def getAnimatedTile(self, animatedTileIndex: int) -> int:
        return self._animated.item(-self._check_tile(animatedTileIndex, -self._animated_count, -1))

    def setCell(self, col: int, row: int, tileIndex: int) -> None:
        rows, columns = self._cells.shape
        if not (  # the usual case needs no calls, which makes it three times as quick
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
        rows, columns = self._cells.shape
        if not (type(col) is type(row) is int and 0 <= col < columns and 0 <= row < rows):
            col, row = java_ints(col, row)
            self._check_cells(col, row)
        return self._cells.item(row, col)

    def fillCells(self, col: int, row: int, numCols: int, numRows: int, tileIndex: int) -> None:
        col, row, columns, rows = java_ints(col, row, numCols, numRows)
        if columns < 0 or rows < 0:
            raise IllegalArgumentException(f"cannot fill {columns}x{rows} cells")
        self._check_cells(col, row, columns, rows)
        tile = self._check_tile(tileIndex, -self._animated_count, self._tile_count)
        self._cells[row : row + rows, col : col + columns] = tile

    def getCellWidth(self) -> int:
        return self._tile_size[0]

    def getCellHeight(self) -> int:
        return self._tile_size[1]

    def getColumns(self) -> int:
        return self._cells.shape[1]

    def getRows(self) -> int:
        return self._cells.shape[0]

    def paint(self, g: Graphics) -> None:
        expect(g, Graphics, "g")
        if not self._visible:
            return
        surface = self._image._surface
        if surface is g._surface:
            raise IllegalArgumentException("a layer cannot be painted on its own tile set")
        if observer := current().observer:
            observer.layer_painted(self, g)
        surface.flush()
        g._surface.canvas()
        draw.paint_tiles(
            g._surface.layout,
            g._clip,
            self._x + g._x,
            self._y + g._y,
            self._cells,
            self._animated,
            self._tile_size,
            surface.layout,
            surface.alphas,
        )

    def _opaque_mask(self) -> masks.Mask:
        """The opaque pixels of the whole tile set."""
        image = self._image
        return image._surface.mask((0, 0, image._width, image._height))

    def _overlaps(self, box: masks.Box, mask: int, x: int, y: int) -> bool:
        """Does a box touch a tile; and, unless `mask` is 0, that mask at (x, y) a pixel?"""
        left, top = self._x, self._y
        surface = self._opaque_mask() if mask else 0
        return masks.overlap_tiles(
            int(mask),
            x - left,
            y - top,
            (box[0] - left, box[1] - top, box[2] - left, box[3] - top),
            self._cells,
            self._animated,
            self._tile_size,
            int(surface),
            self._image._width // self._tile_size[0],
        )
