"""The art of Coins: each table as the game lays it out, and the coins, at three sizes."""

import numpy as np
from numpy.typing import NDArray

from games.coins.layouts import LAYOUTS, RADIUS, SIDE, STAR_PRIZE, START, THROWS, Box, Layout, lamps

from .logo import logos
from .pixels import Mask, Picture, blank, draw, frames, noise, paste, rgba, shaded, sheet, solid

Field = NDArray[np.float64]

FELTS = (
    (0x14483A, 0x1A5E44, 0x22744E, 0x2A8456),
    (0x1A2C5C, 0x203C78, 0x284E92, 0x305CA4),
    (0x3A1840, 0x4E1E52, 0x642862, 0x76306E),
)
METALS = (
    (0x7A3C14, 0xB86C18, 0xE39B1C, 0xFFDC4E, 0xFFF8C8),
    (0x3A4060, 0x6C7898, 0x9CA8C4, 0xCBD4E6, 0xFFFFFF),
    (0xA04818, 0xE39B1C, 0xFFDC4E, 0xFFF4A0, 0xFFFFFF),
)
WOOD = (0x4E2B28, 0x6C3C2C, 0x8A5234, 0xB07444, 0xD9A873)
# The dark and light of a prize square, by what it pays.
PAINTS = {
    10: (0x1C7890, 0x24A0C0),
    20: (0x62329A, 0x8448C0),
    30: (0xB04A1E, 0xE07424),
    50: (0x247840, 0x3CA048),
    STAR_PRIZE: (0x98203C, 0xD03448),
}
DIGITS = dict(zip("01235", frames("""
ccc .c. ccc ccc ccc
c.c cc. ..c ..c c..
c.c .c. ccc .cc ccc
c.c .c. c.. ..c ..c
ccc ccc ccc ccc ccc
"""), strict=True))  # fmt: skip
TOKENS = """
..... .........
..... ..wyyY...
.wyY. .wyYYyO..
wyYyO .yYyyYO..
yYyYO .yYyyYO..
YyYOO .YyYYOO..
.OOO. ..OOOO...
..... .........
"""
BULB = """
.D.
ywy
yyy
.Y.
"""


def star(x: Field, y: Field, radius: float) -> Mask:
    """A five-pointed star: what lies inside four or more of a pentagram's lines."""
    angles = np.arange(5) * 2 * np.pi / 5
    inside = [x * np.sin(a) + y * np.cos(a) < radius * 0.37 for a in angles]
    return np.asarray(np.sum(inside, axis=0) >= 4)


def around(size: int) -> tuple[Field, Field]:
    """Each pixel's x and y from the middle of a square."""
    y, x = np.indices((size, size)) - (size - 1) / 2
    return x, y


def coin(diameter: int, metal: tuple[int, ...], stamp: bool) -> Picture:
    """Lit from the top left, with a raised rim, a stamp and a shadow."""
    x, y = around(diameter + 4)
    radius, distance = diameter / 2, np.hypot(x, y)
    light = -(x + y) / diameter
    face = radius - max(2, radius / 3.2)
    level = np.where(distance > face, 2.8 + light * 3, 2.2 + light)
    level[(face - 1 < distance) & (distance <= face) & (light > 0)] = 1
    raised = star(x, y - 0.3, radius * 0.56) if stamp else abs(x) + abs(y) < radius * 0.45
    level[np.roll(raised, (1, 1), (0, 1))] = 1
    level[raised] = 4 if diameter > 10 else 3
    level[distance > radius - 1] = 0
    picture = shaded(np.round(level).astype(np.float64), metal)
    picture[distance > radius] = 0
    picture[(distance > radius) & (np.hypot(x - 0.7, y - 1.2) <= radius)] = (10, 10, 24, 120)
    return picture


def coins(quarters: int) -> Picture:
    diameter = RADIUS * quarters // 2
    looks = [coin(diameter, metal, n != 1) for n, metal in enumerate(METALS)]
    distance = np.hypot(*around(diameter + 4)) - diameter / 2

    def ring(reach: int, colour: int | str) -> Picture:
        picture = blank(diameter + 4, diameter + 4)
        picture[(reach - 1 < distance) & (distance <= reach)] = rgba(colour)
        return picture

    paying = [paste(look, ring(1, "w"), 0, 0) for look in looks]
    return sheet([*looks, *paying, ring(0, "c"), ring(0, 0x9CD8C0)])


def square(width: int, height: int, prize: int, quarters: int) -> Picture:
    dark, light = PAINTS[prize]
    picture = blank(width, height, "y" if prize == STAR_PRIZE else "c")
    picture[1:-1, 1:-1] = rgba(dark)
    inset = 1 + quarters // 2
    picture[inset:-inset, inset:-inset] = rgba(light)
    if prize == STAR_PRIZE:
        x, y = around(width)
        shape = star(x, y - width / 30, width * 0.38)
        picture[np.roll(shape, 1, 0)] = rgba(dark)
        picture[shape] = shaded(1 + (x + y) * 3 / width, "wyY")[shape]
        return picture
    zoom = 1 + quarters // 3
    label = sheet([np.pad(DIGITS[digit], ((0, 0), (0, 1), (0, 0))) for digit in str(prize)])
    label = label[:, :-1].repeat(zoom, 0).repeat(zoom, 1)
    left, top = (width - label.shape[1]) // 2, (height - len(label)) // 2
    shadow = np.where(solid(label)[..., None], rgba(dark), 0).astype(np.uint8)
    return paste(paste(picture, shadow, left + 1, top + 1), label, left, top)


def plank(width: int, height: int) -> Picture:
    picture = shaded(1.5 + noise(width // 6 + 1, height, 3).repeat(6, 1)[:, :width] / 255, WOOD)
    picture[0] = picture[:, 0] = rgba(WOOD[4])
    picture[-1] = picture[:, -1] = rgba(WOOD[0])
    return picture


def felt(layout: Layout, ramp: tuple[int, ...], quarters: int) -> Picture:
    def scaled(box: Box) -> list[int]:
        return [value * quarters // 4 for value in box]

    side, scale = SIDE * quarters // 4, quarters / 4
    x, y = around(side)
    picture = shaded(3.3 - np.hypot(x, y) * 3.4 / side + noise(side, side, 1) / 900, ramp)
    x, y = x + side / 2, y + side / 2

    def distance(at_x: float, at_y: float) -> Field:
        return np.asarray(np.hypot(x - at_x * scale, y - at_y * scale))

    chalk = rgba(ramp[-1] + 0x303030)
    picture[abs(distance(*START) - 30 * scale) < 0.5] = chalk
    line = (abs(y - (START[1] - 10) * scale - 0.25) < 0.5) & (x // (2 * quarters) % 2 == 0)
    picture[line & (distance(*START) > 30 * scale)] = chalk
    picture[:quarters] = picture[:, : quarters // 2] = rgba(ramp[0])
    for box, prize in ((layout.star, STAR_PRIZE), *layout.squares):
        left, top, width, height = scaled(box)
        picture = paste(picture, square(width, height, prize, quarters), left, top)
    for at_x, at_y, radius in layout.holes:
        picture[distance(at_x, at_y) < radius * scale + 1.5] = rgba("Y")
        hole = distance(at_x, at_y) < radius * scale
        picture[hole] = rgba("B")
        picture[hole & (distance(at_x, at_y + 4) < radius * scale)] = rgba(0x08060E)
    for at_x, at_y, radius in layout.pegs:
        picture[distance(at_x + 2, at_y + 3) < radius * scale] = rgba(ramp[0])
        peg = distance(at_x, at_y) < radius * scale
        picture[peg] = shaded(distance(at_x - 2, at_y - 2) / scale / 2.4, "wmrR")[peg]
    for box in layout.blocks:
        left, top, width, height = scaled(box)
        picture = paste(picture, blank(width, height, ramp[0]), left + 1, top + quarters - 1)
        picture = paste(picture, plank(width, height), left, top)
    return picture


def table(layout: Layout, ramp: tuple[int, ...], quarters: int) -> Picture:
    """The felt in a wooden rim, with a socket for each lamp."""
    rim, side = 2 * quarters, SIDE * quarters // 4
    picture = plank(side + 2 * rim, side + 2 * rim)
    picture = paste(picture, blank(side + 2, side + 2, WOOD[0]), rim - 1, rim - 1)
    for x, y in lamps(side + rim):
        picture = paste(
            picture, blank(quarters, quarters, "B"), x + quarters // 2, y + quarters // 2
        )
    return paste(picture, felt(layout, ramp, quarters), rim, rim)


def booth() -> Picture:
    """A tile of curtain, then the awning over it with its bulbs."""
    y, x = np.indices((24, 24))
    curtain = shaded(abs(x % 12 - 5.5) / 2.6, (0x3C1430, 0x2C1028, 0x1E0C20))
    hem = 13 + np.sqrt(np.maximum(36 - (x % 12 - 5.5) ** 2, 0))
    level = np.minimum(y / 5, 1) + 1 - (y > hem - 2)
    awning = np.where(
        (x < 12)[..., None], shaded(level, (0x701830, "R", "r")), shaded(level, ("b", "C", "c"))
    )
    awning[y > hem] = 0
    awning[(y > hem) & (y <= hem + 2)] = rgba(0x140818)
    top = paste(curtain, awning, 0, 0)
    return sheet([curtain, paste(paste(top, draw(BULB), 4, 20), draw(BULB), 16, 20)])


def pictures() -> dict[str, Picture]:
    art = {"booth": booth()} | logos("COINS", "wyyY", "O")
    for quarters in (2, 3, 4):
        art[f"coins{quarters}"] = coins(quarters)
        art[f"purse{quarters}"] = sheet([frames(TOKENS)[quarters // 3]] * THROWS)
        for number, (layout, ramp) in enumerate(zip(LAYOUTS, FELTS, strict=True), 1):
            art[f"table{number}-{quarters}"] = table(layout, ramp, quarters)
    return art
