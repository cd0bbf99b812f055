"""A TiledLayer from rows of numbers."""

import re
import unicodedata

from midp.errors import InputError, quoted
from midp.files import StrPath
from midp.game import TiledLayer
from midp.game.layer import count_cells
from midp.lcdui import Image
from midp.maps.source import Source

FLIP_BITS = 0xF000_0000  # Tiled keeps a tile's flips and rotation in the top of its number


def layer_of(rows: list[list[int]], image: Image, width: int, height: int) -> TiledLayer:
    """From equal rows of tile numbers that are known to be in range."""
    layer = TiledLayer(len(rows[0]), len(rows), image, width, height)
    layer._cells[:] = rows
    return layer


def load_csv(
    name: StrPath, image: Image, tile_width: int, tile_height: int, *, empty: int | None = None
) -> TiledLayer:
    """A TiledLayer with a row for each line. A blank cell is empty.

    With `empty=0` tiles count from 1, as in MIDP. With `empty=-1` they count from 0, as in
    Tiled's CSV export. Unless you say which, it is the second only if the file has a -1.
    """
    if empty not in (None, 0, -1):
        raise ValueError(f"empty is 0 or -1, not {empty!r}")
    source, tiles = Source.of(name), count_cells(image, tile_width, tile_height, "tiles")
    rows = _rows(source)
    if empty is None:
        empty = -1 if any(-1 in row for row in rows.values()) else 0
    for line, row in rows.items():
        for column, tile in enumerate(row, 1):
            if tile is not None and not empty <= tile <= tiles + empty:
                flipped = tile & FLIP_BITS and abs(tile) >= 1 << 24
                fault = "is flipped or rotated, which a TiledLayer cannot show" * bool(flipped)
                fault = fault or f"is not in the image, which has {empty + 1} to {tiles + empty}"
                raise InputError(f"{source.name}:{line}: tile {tile} in column {column} {fault}")
    cells = [[0 if tile is None else tile - empty for tile in row] for row in rows.values()]
    return layer_of(cells, image, tile_width, tile_height)


def _rows(source: Source) -> dict[int, list[int | None]]:
    """Equal rows, by line number."""
    text = unicodedata.normalize("NFKC", source.text()).replace("\u2212", "-").replace('"', "")
    lines = {
        number: line
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(" ") and not re.match(r"\s*(#( |$)|sep=.\s*$)", line)
    }
    delimiter = next((mark for mark in ";\t," if any(mark in it for it in lines.values())), None)
    rows = {
        number: [_cell(cell.strip(), source, number) for cell in line.split(delimiter)]
        for number, line in lines.items()
    }
    if not any(tile is not None for row in rows.values() for tile in row):
        raise InputError(f"{source.name} has no tiles in it")
    # Lines may end with a delimiter, as all but the last do inside a Tiled map.
    if all(row[-1] is None for row in list(rows.values())[:-1] or rows.values()):
        width = max(len(row) - (row[-1] is None) for row in rows.values())
        rows = {number: row[:width] for number, row in rows.items()}
    width = len(next(iter(rows.values())))
    for number, row in rows.items():
        if len(row) != width:
            raise InputError(
                f"{source.name}:{number}: this row has {len(row)} cells, and the first has {width}"
            )
    return rows


def _cell(text: str, source: Source, line: int) -> int | None:
    match = re.fullmatch(r"([-+]?[0-9]{1,10})([.,]0{1,2})?", text)
    if text and not match:
        raise InputError(f"{source.name}:{line}: {quoted(text)} is not a tile number")
    return int(match[1]) if match else None
