"""Pictures as RGBA arrays: made from text, where a letter is a colour, and combined."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Palette = Mapping[str, int]

# A capital is the darker shade of its letter. A dot is transparent.
PALETTE = {
    "k": 0x1A1423, "w": 0xFFFFFF, "c": 0xFFE9C4, "C": 0xD9A873,
    "o": 0xF58A2E, "O": 0xC4501E, "b": 0x8A5234, "B": 0x4E2B28,
    "r": 0xE8404E, "R": 0x98203C, "y": 0xFFDC4E, "Y": 0xE39B1C,
    "l": 0xBCEB6C, "g": 0x66C247, "G": 0x2E8446, "e": 0x1C5240,
    "t": 0x66EEE0, "T": 0x24A0C0, "u": 0x4478E8, "U": 0x283A88,
    "p": 0xAC62E0, "P": 0x62329A, "m": 0xFF92C8, "M": 0xD0408E,
    "s": 0xCBD4E6, "S": 0x8590AE, "d": 0x4A5070, "D": 0x2A2C46,
}  # fmt: skip


def rgba(colour: int | str) -> Picture:
    """One opaque pixel, from 0xRRGGBB or a letter of the palette."""
    value = PALETTE[colour] if isinstance(colour, str) else colour
    return np.array([*value.to_bytes(3), 255], np.uint8)


def blank(width: int, height: int, colour: int | str | None = None) -> Picture:
    picture = np.zeros((height, width, 4), np.uint8)
    if colour is not None:
        picture[:] = rgba(colour)
    return picture


def frames(text: str, colours: Palette | None = None) -> list[Picture]:
    """Pictures drawn side by side, with spaces between them."""
    palette = PALETTE | dict(colours or {})
    inks = {letter: rgba(colour) for letter, colour in palette.items()}
    inks["."] = np.zeros(4, np.uint8)
    lines = [line.split() for line in text.strip().splitlines()]
    return [
        np.array([[inks[letter] for letter in row] for row in rows], np.uint8)
        for rows in zip(*lines, strict=True)
    ]


def draw(text: str, colours: Palette | None = None) -> Picture:
    (picture,) = frames(text, colours)
    return picture


def solid(picture: Picture) -> Mask:
    return picture[..., 3] > 0


def paste(onto: Picture, picture: Picture, x: int, y: int) -> Picture:
    """A copy of `onto` with `picture` over it, wrapping round the sides so that it tiles."""
    result = onto.copy()
    rows, columns = np.nonzero(solid(picture))
    inside = (rows + y >= 0) & (rows + y < len(onto))
    rows, columns = rows[inside], columns[inside]
    result[rows + y, (columns + x) % onto.shape[1]] = picture[rows, columns]
    return result


def centred(picture: Picture, width: int, height: int) -> Picture:
    tall, wide = picture.shape[:2]
    return paste(blank(width, height), picture, (width - wide) // 2, (height - tall) // 2)


def outlined(picture: Picture, colour: int | str = "k") -> Picture:
    """The picture with a line round it: two pixels wider and taller."""
    result = np.pad(picture, ((1, 1), (1, 1), (0, 0)))
    body = solid(result)
    near = np.any([np.roll(body, step, axis) for step in (-1, 1) for axis in (0, 1)], axis=0)
    result[near & ~body] = rgba(colour)
    return result


def mirrored(left: Picture) -> Picture:
    """A symmetrical picture from its left half, whose last column is the middle."""
    return np.hstack([left, left[:, -2::-1]])


def sheet(pictures: Sequence[Picture]) -> Picture:
    return np.hstack(pictures)


def noise(width: int, height: int, seed: int) -> NDArray[np.int64]:
    """A value 0..255 for each pixel, from a hash, so that every numpy gives the same art."""
    y, x = np.mgrid[:height, :width]
    value = x * 7349 + y * 91573 + seed * 26699
    for _ in range(3):
        value = ((value ^ value >> 13) * 1274126177) & 0x7FFFFFFF
    return np.asarray(value >> 12 & 255, np.int64)


def shaded(level: NDArray[np.float64], ramp: Sequence[int | str]) -> Picture:
    """Colour each pixel by its level, 0 to len(ramp) - 1, dithering between the steps."""
    y, x = np.indices(level.shape)
    threshold = np.array([[0.3, 0.6], [0.7, 0.4]])[y % 2, x % 2]
    steps = np.clip(np.floor(level + threshold).astype(int), 0, len(ramp) - 1)
    return np.asarray(np.array([rgba(colour) for colour in ramp])[steps], np.uint8)
