"""Sprite3D: an image that faces the screen, and where it lands there."""

from collections.abc import Iterable
from typing import NamedTuple

from midp.m3g import matrix
from midp.m3g.appearance import Appearance
from midp.m3g.image import Image2D
from midp.m3g.limits import MAX_SPRITE_CROP
from midp.m3g.matrix import Matrix, distance, projected
from midp.m3g.members import getter, require, setter
from midp.m3g.node import Node
from midp.m3g.object3d import Object3D


class Sprite3D(Node):
    __slots__ = ("appearance", "crop", "image", "scaled")

    def __init__(self, scaled: bool, image: Image2D, appearance: Appearance | None) -> None:
        super().__init__()
        self.scaled, self.appearance = bool(scaled), appearance
        self.setImage(image)

    isScaled, getImage = getter("scaled"), getter("image")
    setAppearance, getAppearance = setter("appearance"), getter("appearance")
    getCropX, getCropY, getCropWidth, getCropHeight = (getter("crop", at) for at in range(4))

    def setImage(self, image: Image2D) -> None:
        self.image = image
        self.crop = 0, 0, min(image.width, MAX_SPRITE_CROP), min(image.height, MAX_SPRITE_CROP)

    def setCrop(self, x: int, y: int, width: int, height: int) -> None:
        """A negative width or height flips the same rectangle of the image."""
        fits = max(abs(width), abs(height)) <= MAX_SPRITE_CROP
        require(fits, f"a crop is at most {MAX_SPRITE_CROP} each way, not {width}x{height}")
        self.crop = x, y, width, height

    def parts(self) -> Iterable[Object3D | None]:
        return self.image, self.appearance


class Placement(NamedTuple):
    """A sprite's centre, and its size if it is scaled, in normalised device coordinates."""

    x: float
    y: float
    z: float
    width: float
    height: float
    eye_z: float
    """The centre's z in the camera's coordinates, which is negative in front of it."""


def placement(model_view: Matrix, projection: Matrix) -> Placement | None:
    """Where a sprite lands, by the formulas of its javadoc. None if it is behind the camera."""
    origin = x, y, z, w = matrix.apply(model_view, 0.0, 0.0, 0.0, 1.0)
    in_eye = projected(origin)
    across = distance(projected(matrix.apply(model_view, 1.0, 0.0, 0.0, 1.0)), in_eye)
    up = distance(projected(matrix.apply(model_view, 0.0, 1.0, 0.0, 1.0)), in_eye)
    in_clip = matrix.apply(projection, *origin)
    if not in_clip[3] > 0:
        return None
    centre = projected(in_clip)
    width = distance(projected(matrix.apply(projection, x + across, y, z, w)), centre)
    height = distance(projected(matrix.apply(projection, x, y + up, z, w)), centre)
    return Placement(*centre, width, height, in_eye[2])
