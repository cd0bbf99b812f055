"""Drawing on large images, whose cost to the host grows with the area while the phone's does not.

On an image of an ordinary size a draw is cheap whatever it covers, so it goes unmetered.
"""

from typing import Any

from midp import lcdui
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm


def is_large(image: Any) -> bool:
    return bool(image.getWidth() * image.getHeight() > costs.LARGE_IMAGE_PIXELS)


def meter_area(g: lcdui.Graphics, width: int, height: int, weight: int = 1) -> None:
    """For a draw of that size, or as much of it as the clip could hold."""
    pixels = min(max(width, 0) * max(height, 0), g.getClipWidth() * g.getClipHeight())
    vm().scheduler.meter(weight * pixels // costs.PIXELS_DRAWN_PER_HOST_WORK)


class MeteredGraphics(lcdui.Graphics):
    __slots__ = ()

    def fillRect(self, x: int, y: int, width: int, height: int) -> None:
        super().fillRect(x, y, width, height)
        meter_area(self, width, height)

    def fillRoundRect(self, *shape: int) -> None:
        super().fillRoundRect(*shape)
        meter_area(self, *shape[2:4])

    def fillArc(self, *shape: int) -> None:
        super().fillArc(*shape)
        meter_area(self, *shape[2:4])

    def fillTriangle(self, *corners: int) -> None:
        super().fillTriangle(*corners)
        xs, ys = corners[::2], corners[1::2]
        meter_area(self, max(xs) - min(xs), max(ys) - min(ys))

    def drawImage(self, img: Any, x: int, y: int, anchor: int) -> None:
        super().drawImage(img, x, y, anchor)
        meter_area(self, img.getWidth(), img.getHeight())

    def drawRegion(self, src: Any, *region: int) -> None:
        super().drawRegion(src, *region)
        meter_area(self, *region[2:4])

    def copyArea(self, *region: int) -> None:
        """It copies the whole area first, whatever the clip."""
        super().copyArea(*region)
        width, height = region[2:4]
        vm().scheduler.meter(width * height // costs.PIXELS_DRAWN_PER_HOST_WORK)
