"""The art of Bricks, drawn once and stretched to each of four sizes of cell."""

import numpy as np

from .logo import logos
from .pixels import Picture, blank, centred, draw, frames, outlined, paste, rgba, shaded, sheet

CELLS = ((11, 5), (11, 7), (15, 8), (20, 12))
COLUMNS, ROWS = 11, 22
# Light, middle and dark, for the six plain bricks and then the tough one.
GLAZES = (
    (0xFF9C9C, 0xE8404E, 0x98203C),
    (0xFFC888, 0xF58A2E, 0xB04A1E),
    (0xFFF8B8, 0xFFD23E, 0xC08418),
    (0xC8F890, 0x5CC84C, 0x28783E),
    (0xA4ECFF, 0x38A8F0, 0x2858B8),
    (0xE8B0FF, 0xAC62E0, 0x62329A),
    (0xFFFFFF, 0xCBD4E6, 0x8590AE),
)
# The middle row and column of each of these is repeated to fill the cell.
BRICK = """
.ww1112.
w122223k
1222223k
2333333k
.kkkkkk.
"""
STEEL = """
SSSSSSSk
SsdddsDk
SdddddDk
DDDDDDDk
kkkkkkkk
"""
SHIELDED = """
.wwmmmM.
wmMMMMRk
mMMMMMRk
ssssssSk
dddddddk
"""
PADDLES = """
.mwswm. .mwswm. .mmwsswwsswmm.
rrdsdrr rrdsdrr mwrdswwwwsdrwr
.RdSdR. rRdtdRr rrrdssssssdrrr
....... .RdSdR. rrRdSttttSdRrr
....... ....... RRRdSSSSSSdRRR
....... ....... .RRDddddddDRR.
"""
BALLS = """
........ ........ ..wwws..
........ ..wwws.. .wwwwws.
...ws... .wwwwws. wwwwwwst
..wwws.. .wwwwst. wwwwwsst
..wwst.. .wwwsst. wwwwsstT
...st... .ssssst. swwsssTT
........ ..sttT.. .sssttT.
........ ........ ..ttTT..
"""
# Wider paddle, more balls, another life.
PRIZES = """
....... ..www.. .ww.ww.
.w...w. ..www.. wwwwwww
wwwwwww ....... wwwwwww
.w...w. www.www .wwwww.
....... www.www ...w...
"""
WALL = """
dddddddddddddddD
dSDDDDDDDDDDDSDk
dDkDDDDDDDDDDDkk
dDDDDDDDDDDDDDDk
dDDDDDDDDDDDDDDk
dSDDDDDDDDDDDSDk
dDkDDDDDDDDDDDkk
Dkkkkkkkkkkkkkkk
"""


def stretched(picture: Picture, width: int, height: int) -> Picture:
    for axis, size in enumerate((height, width)):
        counts = np.ones(picture.shape[axis], int)
        counts[(len(counts) - 1) // 2] += size - len(counts)
        picture = picture.repeat(counts, axis)
    return picture


def bricks(width: int, height: int) -> Picture:
    """Six plain bricks; a tough one, whole and cracked; a shielded one; steel; a gift."""
    glazed = [draw(BRICK, dict(zip("123", glaze, strict=True))) for glaze in GLAZES]
    gift = draw(BRICK, {"1": 0xC8FFF8, "2": 0x20C8B8, "3": 0x187888})
    kinds = [*glazed, glazed[-1], draw(SHIELDED), draw(STEEL), gift]
    tiles = [stretched(kind, width, height) for kind in kinds]
    for y in range(height - 1):
        tiles[7][y, width // 2 - 2 + (0, 1, 2, 1)[y % 4] + y // 3] = rgba("d")
    if height > 6:
        for tile in tiles[:7]:  # a slanting gleam
            for y in range(2, height - 3):
                tile[y, width - 4 - y // 2] = tile[0, 4]
        tiles[8][-4 + (height < 12) : -2, :-1] = rgba("s")
        tiles[8][-2, :-1] = rgba("S")
        tiles[9][-3, [1, -3]] = rgba("s")
    x, y, arm = (width - 1) // 2, (height - 2) // 2, height // 4
    tiles[10][y, x - arm - 1 : x + arm + 2] = tiles[10][y - arm : y + arm + 1, x] = rgba("w")
    return sheet(tiles)


def backdrop(width: int, height: int) -> Picture:
    """A striped sun setting over a grid, dim enough for the ball to stand out."""
    y, x = np.mgrid[:height, :width]
    horizon, across = height * 3 // 4, x - (width - 1) / 2
    picture = shaded(y * 4 / horizon, (0x0C0A20, 0x140E2E, 0x1E123C, 0x2C1648, 0x421A54))
    radius, above = min(width, height) // 4, horizon - y
    sun = np.hypot(across, above - radius // 3) < radius
    sun &= above % (radius // 6) >= (radius - above) * 3 // (radius + 1) * radius // 50 + 1
    picture[sun] = shaded(above * 2 / radius, (0x6C2460, 0x84305C, 0x94445C))[sun]
    depth = np.maximum(y - horizon, 0) / (height - horizon)
    spacing = width / 14 * (1 + 3 * depth)
    rails = abs((across + spacing / 2) % spacing - spacing / 2) < 0.5 + abs(across) / spacing / 4
    sleepers = np.isin(y - horizon, [(height - horizon) * n * n // 30 for n in range(6)])
    picture[y >= horizon] = rgba(0x100C28)
    picture[(y >= horizon) & (rails | sleepers)] = rgba(0x342468)
    return picture


def pictures() -> dict[str, Picture]:
    art = {"wall": np.vstack([draw(WALL), np.roll(draw(WALL), 8, axis=1)])}
    for size, (width, height) in enumerate(CELLS):
        detail = max(0, size - 1)
        paddle = frames(PADDLES)[detail][: (3, 4, 6)[detail]]
        if detail == 2:
            paddle = np.delete(paddle, 7, axis=1)
        wide = [stretched(paddle, width * cells, len(paddle)) for cells in (2, 3)]
        art[f"paddle{size}"] = np.vstack([centred(each, width * 3, len(paddle)) for each in wide])
        art[f"bricks{size}"] = bricks(width, height)
        art[f"backdrop{size}"] = backdrop(width * COLUMNS, height * ROWS)
        art[f"ball{size}"] = frames(BALLS)[detail]
    capsules = []
    for sign, colour in zip(frames(PRIZES), "uGr", strict=True):
        capsule = blank(11, 7, colour)
        capsule[::6, ::10] = 0
        capsules.append(outlined(paste(capsule, sign, 2, 1), "c"))
    return art | {"prizes": sheet(capsules)} | logos("BRICKS", "wttT", "P")
