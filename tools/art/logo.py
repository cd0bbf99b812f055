"""The games' titles, in one family of fat letters."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .pixels import Mask, Picture, blank, frames, outlined, paste, rgba, shaded, solid

_SHAPES = """
.wwww. wwwww. .wwwww wwwwww wwwwww wwww ww..ww ww...ww
wwwwww wwwwww wwwwww wwwwww wwwwww wwww ww..ww www.www
ww..ww ww..ww ww.... ww.... ww.... .ww. ww.www wwwwwww
ww..ww wwwww. ww.... wwwww. ww.... .ww. wwwww. wwwwwww
wwwwww wwwwww ww.... wwwww. wwwww. .ww. wwww.. ww.w.ww
wwwwww ww..ww ww.... ww.... wwwww. .ww. wwwww. ww...ww
ww..ww ww..ww ww.... ww.... ww.... .ww. ww.www ww...ww
ww..ww wwwwww wwwwww wwwwww ww.... wwww ww..ww ww...ww
ww..ww wwwww. .wwwww wwwwww ww.... wwww ww..ww ww...ww
""", """
ww..ww .wwww. wwwww. .wwwww wwwwww ww...ww ww..ww
www.ww wwwwww wwwwww wwwwww wwwwww ww...ww ww..ww
www.ww ww..ww ww..ww ww.... ..ww.. ww...ww wwwwww
wwwwww ww..ww ww..ww wwwww. ..ww.. ww...ww .wwww.
wwwwww ww..ww wwwwww wwwwww ..ww.. ww.w.ww .wwww.
wwwwww ww..ww wwwww. ....ww ..ww.. wwwwwww .wwww.
ww.www ww..ww ww.www ....ww ..ww.. wwwwwww wwwwww
ww.www wwwwww ww..ww wwwwww ..ww.. www.www ww..ww
ww..ww .wwww. ww..ww wwwww. ..ww.. ww...ww ww..ww
"""  # fmt: skip
LETTERS = dict(zip("ABCEFIKMNORSTWX", frames(_SHAPES[0]) + frames(_SHAPES[1]), strict=True))


def lettering(word: str, scale: int) -> Mask:
    """The word's shape, enlarged, with its corners rounded off."""
    spaced = np.hstack([np.pad(solid(LETTERS[letter]), ((0, 0), (0, 1))) for letter in word])
    large = spaced[:, :-1].repeat(scale, 0).repeat(scale, 1)
    reach = scale // 2
    windows = sliding_window_view(np.pad(large, reach), (2 * reach + 1, 2 * reach + 1))
    return np.asarray(windows.mean(axis=(2, 3)) > 0.5)


def logo(word: str, scale: int, ramp: str, side: str) -> Picture:
    """The word shaded from top to bottom through `ramp`, standing on its `side` colour."""
    shape = lettering(word, scale)
    height, width = shape.shape
    face = shaded(np.indices(shape.shape)[0] * (len(ramp) - 1) / height, ramp)
    face[shape & ~np.pad(shape, ((1, 0), (0, 0)))[:-1]] = rgba("w")
    face[~shape] = 0
    edge = np.where(shape[..., None], rgba(side), 0).astype(np.uint8)
    picture = blank(width, height + scale)
    for depth in range(1, scale + 1):
        picture = paste(picture, edge, 0, depth)
    picture = outlined(paste(picture, face, 0, 0))
    return outlined(picture) if scale > 2 else picture


def logos(word: str, ramp: str, side: str) -> dict[str, Picture]:
    """The title for screens 128, 176 and 240 pixels wide."""
    return {f"logo{scale}": logo(word, scale, ramp, side) for scale in (2, 3, 4)}
