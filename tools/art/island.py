"""The island of the 3D MIDlet, Gull: its heights, its trees' places and its pictures.

Lengths are in the game's units. The figures in capitals must agree with Island.java.
"""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .pixels import Picture, noise

Field = NDArray[np.float64]

STEP, SIDE, SEA_LEVEL, WIDTH, HAZE = 0.15, 33, 32, 192, 0xFFE2C0
TO_SUN = -0.74, 0.62, -0.27
LIGHTHOUSE = 60, 54

# The x, z, radius and height of each.
_HILLS = [(0, 0, 92, 11), (-10, -2, 44, 26), (14, -6, 28, 6), (-36, 26, 32, 7), (60, 54, 24, 10)]
_GROUND = {
    -4.5: 0x1668B0, -3: 0x1690C4, -1.4: 0x2CC4CC, -0.45: 0x84E4D4, -0.1: 0xF4FCF4,
    0.2: 0xE4CC98, 1.1: 0xF0DCA0, 1.9: 0x94C450, 7: 0x5CA440, 14: 0x489048,
    18: 0x709050, 20: 0x948870, 24: 0xA89C94, 25: 0xF8F8FC,
}  # fmt: skip
_SKY = {0: 0x3470C8, 0.13: 0x64A4E0, 0.23: 0xB4D0E8, 0.29: 0xF8E0CC, 0.315: HAZE}


def _plan(size: int) -> tuple[Field, Field]:
    """The x and z of each texel's centre, in a map of the whole island."""
    z, x = ((np.indices((size, size)) + 0.5) / size - 0.5) * WIDTH
    return x, z


def _sample(grid: Field, x: Field, y: Field) -> Field:
    """Bilinear interpolation, wrapping round the edges."""
    left, top = np.floor(x).astype(int), np.floor(y).astype(int)
    upper, lower = (
        grid[row % len(grid), left % len(grid)] * (left + 1 - x)
        + grid[row % len(grid), (left + 1) % len(grid)] * (x - left)
        for row in (top, top + 1)
    )
    return np.asarray(upper * (top + 1 - y) + lower * (y - top))


def _mottle(size: int, cells: int, seed: int) -> Field:
    """Smooth noise from -1 to 1, which tiles."""
    y, x = np.indices((size, size)) * cells / size
    return _sample(noise(cells, cells, seed) / 127.5 - 1, x, y)


def _bump(x: Field, y: Field, radius: float) -> Field:
    """1 at the origin, falling smoothly to 0 at the radius."""
    fall = np.maximum(1 - (x * x + y * y) / (radius * radius), 0)
    return np.asarray(fall * fall)


def _ramp(levels: Field, colours: Mapping[float, int]) -> Field:
    stops = list(colours)
    channels = np.array([list(colour.to_bytes(3)) for colour in colours.values()], float)
    return np.stack([np.interp(levels, stops, channel) for channel in channels.T], axis=-1)


def _bytes(values: Field, multiple: int = 1) -> Picture:
    """Rounding to a `multiple` makes a smaller PNG."""
    return np.clip(np.round(values / multiple) * multiple, 0, 255).astype(np.uint8)


@cache
def _levels() -> Picture:
    z, x = (np.indices((SIDE, SIDE)) / (SIDE - 1) - 0.5) * WIDTH
    land = np.zeros_like(x)
    for hill_x, hill_z, radius, height in _HILLS:
        land += height * _bump(x - hill_x, z - hill_z, radius)
    land += 5 * np.sqrt(_bump(x, z, 96))
    rough = 1 + 0.2 * _mottle(SIDE, 8, 3) + 0.1 * _mottle(SIDE, 17, 4)
    return _bytes(land * rough * 0.85 / STEP)


def height_at(x: Field, z: Field) -> Field:
    column, row = ((each / WIDTH + 0.5) * (SIDE - 1) for each in (x, z))
    return (_sample(_levels().astype(float), column, row) - SEA_LEVEL) * STEP


def trees() -> list[tuple[float, float, float, float]]:
    """The x, y, z and height of each tree."""
    x, z, size = noise(150, 3, 11) / 255
    x, z = (x - 0.5) * 130, (z - 0.5) * 130
    y = height_at(x, z)
    wooded = (y > 2.2) & (y < 14) & (_bump(x - LIGHTHOUSE[0], z - LIGHTHOUSE[1], 12) == 0)
    return list(zip(x[wooded], y[wooded], z[wooded], 4 + 2 * size[wooded], strict=True))[:32]


def _map() -> Picture:
    """Colours by height, with the shadows of the hills and the trees painted in."""
    x, z = _plan(256)
    y = height_at(x, z)
    patches = _mottle(256, 24, 5) + 0.5 * _mottle(256, 64, 6)
    colours = _ramp(y + patches * np.clip(y * 0.22, 0, 3), _GROUND)
    shade = np.zeros_like(y)
    for far in range(4, 60, 2):
        ray_x, ray_y, ray_z = (far * each for each in TO_SUN)
        shade = np.maximum(shade, height_at(x + ray_x, z + ray_z) - np.maximum(y, 0) - ray_y)
    shade = np.minimum(shade / 8, 0.25)
    for tree_x, _, tree_z, height in trees():
        for along, radius in (0.1, 2.6), (0.5, 2.2), (0.9, 1.4):
            dx, dz = tree_x - along * height * TO_SUN[0], tree_z - along * height * TO_SUN[2]
            shade = np.maximum(shade, _bump(x - dx, z - dz, radius))
    return _bytes(colours * (1 - shade[..., None] * (0.5, 0.42, 0.25)), 4)


def _ripples() -> Picture:
    """Bright lines where smooth noise crosses zero. They are added to the sea's colour."""
    crest = np.maximum(1 - 4 * np.abs(_mottle(64, 7, 7) + 0.4 * _mottle(64, 16, 8)), 0)
    return _bytes(30 * crest * crest + 8 + 8 * _mottle(64, 4, 9))


def _tinted(colour: int, alpha: Field) -> Picture:
    return _bytes(np.dstack([_ramp(alpha, {0: colour}), 255 * alpha]))


def glow() -> Picture:
    y, x = np.indices((64, 64)) - 31.5
    rays = _bump(x, 12 * y, 32) + _bump(12 * x, y, 32)
    return _tinted(0xFFD880, 0.25 * _bump(x, y, 31) + 0.5 * _bump(x, y, 8) + 0.4 * rays)


def sun() -> Picture:
    y, x = np.indices((128, 128)) - 63.5
    return _tinted(0xFFF4D0, 0.5 * _bump(x, y, 64) + 0.4 * _bump(x, y, 32) + 5 * _bump(x, y, 14))


def cloud() -> Picture:
    """Puffs on a flat base, white on top and pink beneath."""
    y, x = np.indices((48, 128)).astype(float)
    density = np.zeros_like(x)
    for across, down, radius in (
        (22, 36, 18),
        (44, 29, 25),
        (68, 24, 26),
        (92, 32, 22),
        (110, 37, 15),
    ):
        density += _bump(x - across, 1.2 * (y - down), radius)
    billows = (_mottle(128, 16, 1) + 0.5 * _mottle(128, 32, 2))[:48]
    alpha = np.clip(3 * density * (1 + 0.5 * billows) - 0.2, 0, 0.92) * np.clip((43 - y) / 7, 0, 1)
    colours = _ramp(y + 5 * billows, {16: 0xFFFFFF, 28: 0xFFF0E0, 42: 0xE0C4D0})
    return _bytes(np.dstack([colours, 255 * alpha]), 4)


def pictures() -> dict[str, Picture]:
    """Those that are files of their own. They are grey, RGB or RGBA, as M3G is to hold them."""
    return {
        "heights": _levels(),
        "map": _map(),
        "grain": _bytes(232 + 14 * _mottle(64, 32, 1) + 9 * _mottle(64, 8, 2), 4),
        "ripples": _ripples(),
        "sky": _bytes(_ramp(np.arange(320)[:, None] / 320, _SKY)),
        "glow": glow(),
    }
