"""A TiledLayer from a CSV file."""

import re
import unicodedata

import numpy as np

from midp.errors import InputError, quoted
from midp.game import TiledLayer
from midp.game.layer import count_cells
from midp.lcdui import Image
from midp.maps.cells import FLIP_BITS, MAX_CELLS, MapTooLarge, fill_layer
from midp.maps.map_file import MapFile
from midp.phone import current
from midp.phone.engine import Fix
from midp.util.files import StrPath
from midp.util.notices import notice


def load_csv(
    name: StrPath, image: Image, tile_width: int, tile_height: int, *, empty: int | None = None
) -> TiledLayer:
    """Load a CSV file of tile numbers as a TiledLayer, with a row for each line.

    As with `Image.createImage`, a str names a resource of the game, and a Path any file. `image`
    holds the tiles, each `tile_width` by `tile_height` pixels. A blank cell is empty, and the map
    ends at the last row and the last column that have a number in them.

    `empty` is the number that stands for no tile. With `empty=0` tiles count from 1, as in MIDP.
    With `empty=-1` they count from 0, as in Tiled's CSV export. By default it is -1 if the file
    contains a -1, and otherwise 0. A bad cell or row is an InputError that names its line.
    """
    if empty not in (None, 0, -1):
        raise ValueError(f"empty is 0 or -1, not {empty!r}")
    source, tiles = MapFile.of(name), count_cells(image, tile_width, tile_height, "tiles")
    texts, left_out = _read_rows(source)
    rows = {line: [_parse_cell(text, source, line) for text in row] for line, row in texts.items()}
    if empty is None:
        empty = -1 if any(-1 in row for row in rows.values()) else 0
    for line, row in rows.items():
        for column, tile in enumerate(row, 1):
            if tile is not None and not empty <= tile <= tiles + empty:
                fault = f"is not in the image, which has {empty + 1} to {tiles + empty}"
                if tile & FLIP_BITS and abs(tile) >= 1 << 24:
                    fault = "is flipped or rotated, which a TiledLayer cannot show"
                raise InputError(f"{source.name}:{line}: tile {tile} in column {column} {fault}")
    cells = [[0 if tile is None else tile - empty for tile in row] for row in rows.values()]
    layer = TiledLayer(len(cells[0]), len(cells), image, tile_width, tile_height)
    fill_layer(layer, np.array(cells, np.int32))
    if left_out:
        notice(
            f"{source.name}: the map is {len(cells[0])}x{len(cells)}, without the {left_out} "
            f"at its end; write {empty} in blank cells that belong to it"
        )
    return layer


def _read_rows(source: MapFile) -> tuple[dict[int, list[str]], str]:
    """The cells' text by line number, in rows of equal length, and what was cut off the end.

    The second is a phrase for a notice, such as "2 blank rows", or "" if nothing was cut off.
    """
    text = unicodedata.normalize("NFKC", source.text()).replace("\u2212", "-").replace('"', "")
    lines = {
        number: line
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(" ") and not re.match(r"\s*(#( |$)|sep=.\s*$)", line)
    }
    delimiter = next((mark for mark in ";\t," if any(mark in it for it in lines.values())), None)
    widths = [_used_width(line, delimiter) for line in lines.values()]
    if not any(widths):
        raise InputError(f"{source.name} has no tiles in it")
    width, height = max(widths), max(index for index, it in enumerate(widths, 1) if it)
    if not current().has(Fix.CSV_ENDS_AT_NUMBERS):
        width, height = _width_in_engine_1(list(lines.values()), delimiter), len(lines)
    if width * height > MAX_CELLS:
        raise MapTooLarge(
            f"{source.name}: {width}x{height} is over the limit of {MAX_CELLS:,} cells"
        )
    rows = {number: line.split(delimiter) for number, line in list(lines.items())[:height]}
    _check_lengths(rows, width, source)
    # In CSV copied from a .tmx file, all lines but the last end with an extra comma.
    blanks = {"row": len(lines) - height, "column": min(map(len, rows.values())) - width}
    left_out = [f"{count} blank {it}{'s' * (count > 1)}" for it, count in blanks.items() if count]
    return {number: row[:width] for number, row in rows.items()}, " and ".join(left_out)


def _width_in_engine_1(lines: list[str], delimiter: str | None) -> int:
    """Engine 1's width: it dropped one blank last column, if all lines but the last had one."""
    rows = [line.split(delimiter) for line in lines]
    blank_ends = [not (row and row[-1].strip()) for row in rows]
    drops = all(blank_ends[:-1] or blank_ends)
    return max(len(row) - (drops and blank) for row, blank in zip(rows, blank_ends, strict=True))


def _used_width(line: str, delimiter: str | None) -> int:
    """How many cells a line has, up to the last that is not blank."""
    if delimiter is None:
        return len(line.split())
    kept = line[: len(line.replace(delimiter, " ").rstrip())]
    return kept.count(delimiter) + bool(kept)


def _check_lengths(rows: dict[int, list[str]], width: int, source: MapFile) -> None:
    """Refuse rows shorter than the map. The error names the first row that differs from row 1."""
    if any(len(row) < width for row in rows.values()):
        first = min(len(next(iter(rows.values()))), width)
        line, row = next(it for it in rows.items() if min(len(it[1]), width) != first)
        raise InputError(
            f"{source.name}:{line}: this row has {len(row)} cells, and the first has {first}"
        )


def _parse_cell(text: str, source: MapFile, line: int) -> int | None:
    text = text.strip()
    match = re.fullmatch(r"([-+]?[0-9]{1,10})([.,]0{1,2})?", text)
    if text and not match:
        raise InputError(f"{source.name}:{line}: {quoted(text)} is not a tile number")
    return int(match[1]) if match else None
