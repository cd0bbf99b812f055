"""Background: how the viewport is cleared."""

from collections.abc import Iterable

from midp.m3g.image import Image2D
from midp.m3g.members import argb, getter, one_of, require, setter
from midp.m3g.object3d import Object3D


class Background(Object3D):
    __slots__ = ("clears_colour", "clears_depth", "colour", "crop", "image", "modes")

    BORDER, REPEAT = 32, 33

    def __init__(self) -> None:
        super().__init__()
        self.clears_colour = self.clears_depth = True
        self.colour = 0
        self.image: Image2D | None = None
        self.modes = self.BORDER, self.BORDER
        self.crop = (0, 0, 0, 0)

    setColorClearEnable = setter("clears_colour", bool)
    isColorClearEnabled = getter("clears_colour")
    setDepthClearEnable, isDepthClearEnabled = setter("clears_depth", bool), getter("clears_depth")
    setColor, getColor = setter("colour", argb), getter("colour")
    getImage, getImageModeX, getImageModeY = getter("image"), getter("modes", 0), getter("modes", 1)
    getCropX, getCropY, getCropWidth, getCropHeight = (getter("crop", at) for at in range(4))

    def setImage(self, image: Image2D | None) -> None:
        if image:
            require(image.format in (image.RGB, image.RGBA), "a background must be RGB or RGBA")
            self.crop = 0, 0, image.width, image.height
        self.image = image

    def setImageMode(self, x_mode: int, y_mode: int) -> None:
        for mode in (x_mode, y_mode):
            one_of(mode, (self.BORDER, self.REPEAT), "BORDER or REPEAT")
        self.modes = x_mode, y_mode

    def setCrop(self, x: int, y: int, width: int, height: int) -> None:
        require(width >= 0 and height >= 0, f"a background's crop cannot be {width}x{height}")
        self.crop = x, y, width, height

    def parts(self) -> Iterable[Object3D | None]:
        return (self.image,)
