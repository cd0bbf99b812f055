"""Draw a scene with each renderer, and measure how the pictures differ."""

import json
from pathlib import Path

import numpy as np
import PIL.Image
import xxhash
from numpy.typing import NDArray

from midp.lcdui import Image
from midp.lcdui.image import surface_of
from midp.m3g.graphics3d import Graphics3D
from midp.m3g.image import Image2D
from tools.mesa.graphics import MesaGraphics3D
from tools.mesa.scenes import SCENES, Scene, Tolerance
from tools.mesa.scenes.parts import HEIGHT, WIDTH

Picture = NDArray[np.uint8]
"""Rows of RGBA pixels."""

PINS = Path(__file__).with_name("pins.json")
"""The digest of our picture of each scene."""

_MAGNIFICATION = 16


def picture_of(argb: NDArray[np.uint32], has_alpha: bool = False) -> Picture:
    rgba = np.stack([argb >> shift for shift in (16, 8, 0, 24)], axis=2).astype(np.uint8)
    if not has_alpha:
        rgba[:, :, 3] = 255
    return rgba


def draw_ours(scene: Scene, on: bool = True) -> Picture:
    graphics = Graphics3D()
    if scene.has_alpha:
        surface = (image := Image2D(Image2D.RGBA, WIDTH, HEIGHT)).surface
        graphics.bindTarget(image, scene.has_depth)
    else:
        surface = surface_of(screen := Image.createImage(WIDTH, HEIGHT))
        target = screen.getGraphics()
        target.setClip(*scene.clip or (0, 0, WIDTH, HEIGHT))
        graphics.bindTarget(target, scene.has_depth)
    scene.draw(graphics, on)
    graphics.releaseTarget()
    return picture_of(surface.pixels(), has_alpha=True)


def draw_mesas(scene: Scene, on: bool = True) -> Picture:
    scene.draw(graphics := MesaGraphics3D(WIDTH, HEIGHT, scene.clip, scene.has_depth), on)
    return picture_of(graphics.pixels(), scene.has_alpha)


def differences(ours: Picture, theirs: Picture) -> NDArray[np.int64]:
    """For each pixel, the most by which a channel differs."""
    return np.asarray(np.abs(ours.astype(int) - theirs).max(axis=2))


def share_beyond(ours: Picture, theirs: Picture, levels: int) -> float:
    return float((differences(ours, theirs) > levels).mean())


def agree(ours: Picture, theirs: Picture, tolerance: Tolerance) -> bool:
    return share_beyond(ours, theirs, tolerance.levels) <= tolerance.share


def side_by_side(ours: Picture, theirs: Picture) -> PIL.Image.Image:
    """Ours, Mesa's, and the difference made brighter. Grey shows through transparency."""
    difference = np.minimum(_MAGNIFICATION * differences(ours, theirs), 255).astype(np.uint32)
    row = np.hstack([ours, theirs, picture_of(difference * np.uint32(0x01_0101))])
    ground = PIL.Image.new("RGBA", row.shape[1::-1], "grey")
    return PIL.Image.alpha_composite(ground, PIL.Image.fromarray(row))


def digest(picture: Picture) -> str:
    return xxhash.xxh3_64_hexdigest(picture.tobytes())


def our_digests() -> dict[str, str]:
    return {name: digest(draw_ours(scene)) for name, scene in SCENES.items()}


def pinned_digests() -> dict[str, str]:
    return dict(json.loads(PINS.read_text()))
