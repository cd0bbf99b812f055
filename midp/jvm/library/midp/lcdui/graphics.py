"""Font, Graphics and Image. Each wraps the `midp.lcdui` class of the same name, as its `peer`."""

from array import array
from typing import Any

from midp import lcdui
from midp.errors import IOException
from midp.jvm.library.java.io.input import InputStream, read_rest
from midp.jvm.library.midp.lcdui.common import PACKAGE
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.objects import Object, check_range
from midp.lcdui.image import surface_of
from midp.lcdui.raster.draw import Pixels

_IMAGE = """
    int getWidth()
    int getHeight()
    boolean isMutable()
"""
_FONT = """
    int getFace()
    int getStyle()
    int getSize()
    boolean isPlain()
    boolean isBold()
    boolean isItalic()
    boolean isUnderlined()
    int getHeight()
    int getBaselinePosition()
    int charWidth(char)
    int stringWidth(String)
    int substringWidth(String, int, int)
"""
_GRAPHICS_STATE = """
    void translate(int, int)
    int getTranslateX()
    int getTranslateY()
    void setClip(int, int, int, int)
    void clipRect(int, int, int, int)
    int getClipX()
    int getClipY()
    int getClipWidth()
    int getClipHeight()
    void setColor(int)
    void setColor(int, int, int)
    void setGrayScale(int)
    int getColor()
    int getRedComponent()
    int getGreenComponent()
    int getBlueComponent()
    int getGrayScale()
    int getDisplayColor(int)
    void setStrokeStyle(int)
    int getStrokeStyle()
    void setFont(Font?)
"""
_SHAPES = """
    void drawRoundRect(int, int, int, int, int, int)
    void fillRoundRect(int, int, int, int, int, int)
    void drawArc(int, int, int, int, int, int)
    void fillArc(int, int, int, int, int, int)
    void fillTriangle(int, int, int, int, int, int)
"""
_DRAWS = """
    void drawLine(int, int, int, int)
    void drawRect(int, int, int, int)
    void fillRect(int, int, int, int)
    void drawString(String, int, int, anchor)
    void drawSubstring(String, int, int, int, int, anchor)
    void drawChar(char, int, int, anchor)
    void drawImage(Image, int, int, anchor)
    void drawRegion(Image, int, int, int, int, int, int, int, anchor)
    void copyArea(int, int, int, int, int, int, int)
"""


class _FontCache(dict[lcdui.Font, "Font"]):
    """The Java object for each peer, so that asking twice for a font gives the same object."""


@java_class(f"{PACKAGE}/Font", forwards=_FONT, constants=lcdui.Font)
class Font(Object):
    __slots__ = ("peer",)

    def __init__(self, peer: lcdui.Font) -> None:
        self.peer = peer

    @staticmethod
    def of(peer: lcdui.Font) -> "Font":
        """The one Java Font that wraps this peer."""
        fonts = vm().singleton(_FontCache)
        return fonts.get(peer) or fonts.setdefault(peer, Font(peer))

    @staticmethod
    @java("static Font getFont(int)", "static Font getFont(int, int, int)")
    def get(*attributes: int) -> "Font":
        return Font.of(lcdui.Font.getFont(*attributes))

    @staticmethod
    @java("static Font getDefaultFont()")
    def default() -> "Font":
        return Font.of(lcdui.Font.getDefaultFont())

    @java("int charsWidth(char[], int, int)")
    def chars_width(self, chars: "array[int]", offset: int, count: int) -> int:
        width = self.peer.charsWidth(chars, offset, count)
        vm().scheduler.spend_native(costs.CHAR_DRAWN_OR_MEASURED * count)
        return width


@java_class(f"{PACKAGE}/Graphics", forwards=_GRAPHICS_STATE, constants=lcdui.Graphics)
class Graphics(Object):
    __slots__ = ("peer",)

    host_instance_bytes = costs.HOST_BYTES_PER_GRAPHICS

    def __init__(self, peer: lcdui.Graphics) -> None:
        vm().allocate_instance(type(self))
        self.peer = peer

    @java("Font getFont()")
    def get_font(self) -> Font:
        return Font.of(self.peer.getFont())

    @java("void drawChars(char[], int, int, int, int, anchor)", work=costs.DRAW)
    def draw_chars(self, chars: "array[int]", offset: int, count: int, *position: int) -> None:
        self.peer.drawChars(chars, offset, count, *position)
        vm().scheduler.spend_native(costs.CHAR_DRAWN_OR_MEASURED * count)

    @java("void drawRGB(int[], int, int, int, int, int, int, boolean)", work=costs.DRAW)
    def draw_rgb(self, *arguments: Any) -> None:
        self.peer.drawRGB(*arguments)
        spend_on_pixels(*arguments[5:7])


methods_of(Graphics)(*_DRAWS.strip().splitlines(), work=costs.DRAW)(None)
methods_of(Graphics)(*_SHAPES.strip().splitlines(), work=costs.DRAW_SHAPE)(None)


def spend_on_pixels(width: int, height: int) -> None:
    """Spend the virtual time that copying so many pixels takes."""
    pixels = min(max(width, 0) * max(height, 0), costs.MAX_PIXELS_CHARGED)
    vm().scheduler.spend_native(pixels // costs.PIXELS_COPIED_PER_WORK)


@java_class(f"{PACKAGE}/Image", forwards=_IMAGE)
class Image(Object):
    __slots__ = ("peer",)

    host_instance_bytes = costs.HOST_BYTES_PER_IMAGE

    def __init__(self, peer: lcdui.Image) -> None:
        vm().allocate_instance(type(self))
        self.peer = peer

    @staticmethod
    @java("static Image createImage(int, int)", work=costs.CREATE_IMAGE)
    @java("static Image createImage(String) throws IOException", work=costs.DECODE_IMAGE)
    def create(*source: Any) -> "Image":
        """`source` is any form of the arguments of `lcdui.Image.createImage`."""
        file = vm().device.resources(source[0]) if isinstance(source[0], str) else source[0]
        if isinstance(file, bytes):  # A huge file may hold a tiny picture, or none.
            excess = max(len(file) - costs.FREE_IMAGE_FILE_BYTES, 0)
            vm().scheduler.spend_native(excess // costs.IMAGE_FILE_BYTES_PER_WORK)
            vm().scheduler.meter(costs.HOST_WORK_PER_IMAGE_FILE_BYTE * len(file))
        peer = lcdui.Image.createImage(*source)
        spend_on_pixels(peer.getWidth(), peer.getHeight())
        return Image(peer)

    @staticmethod
    @java("static Image createImage(byte[], int, int)", work=costs.DECODE_IMAGE)
    def decode(data: "array[int]", offset: int, count: int) -> "Image":
        return Image.create(data[check_range(len(data), offset, count, "Array")].tobytes())

    @staticmethod
    @java("static Image createImage(InputStream) throws IOException", work=costs.DECODE_IMAGE)
    def read(stream: InputStream) -> "Image":
        try:
            return Image.create(read_rest(stream))
        except ValueError as error:
            raise IOException(str(error)) from None

    @staticmethod
    @java("static Image createImage(Image)", work=costs.CREATE_IMAGE)
    @java("static Image createImage(Image, int, int, int, int, int)", work=costs.CREATE_IMAGE)
    def copy(source: "Image", *part: int) -> "Image":
        made = Image.create(source.peer, *part)
        return source if made.peer is source.peer else made

    @staticmethod
    @java("static Image createRGBImage(int[], int, int, boolean)", work=costs.CREATE_IMAGE)
    def from_pixels(pixels: "array[int]", width: int, height: int, alpha: bool) -> "Image":
        peer = lcdui.Image.createRGBImage(pixels, width, height, alpha)
        spend_on_pixels(width, height)
        return Image(peer)

    def pixels(self) -> Pixels:
        """The image's pixels, for reading only."""
        return surface_of(self.peer).pixels()

    @java("Graphics getGraphics()")
    def get_graphics(self) -> Graphics:
        peer = self.peer.getGraphics()
        return Graphics(MeteredGraphics(self.peer) if is_large(self.peer) else peer)

    @java("void getRGB(int[], int, int, int, int, int, int)", work=costs.GET_RGB)
    def get_pixels(self, *arguments: Any) -> None:
        self.peer.getRGB(*arguments)
        spend_on_pixels(*arguments[5:7])


def is_large(image: Any) -> bool:
    """Whether drawing on this image must be metered. See MeteredGraphics."""
    return bool(image.getWidth() * image.getHeight() > costs.LARGE_IMAGE_PIXELS)


def meter_area(g: lcdui.Graphics, width: int, height: int, weight: int = 1) -> None:
    """Charge the host's allowance for a draw of this size, or of the clip's if that is less."""
    pixels = min(max(width, 0) * max(height, 0), g.getClipWidth() * g.getClipHeight())
    vm().scheduler.meter(weight * pixels // costs.PIXELS_DRAWN_PER_HOST_WORK)


class MeteredGraphics(lcdui.Graphics):
    """The peer for drawing on a large image. It charges the host's allowance by area.

    The host's cost grows with the area drawn, while the phone's does not. On an image of ordinary
    size every draw is cheap, so none is metered.
    """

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
        """The whole area is charged, since all of it is copied before the clip applies."""
        super().copyArea(*region)
        width, height = region[2:4]
        vm().scheduler.meter(width * height // costs.PIXELS_DRAWN_PER_HOST_WORK)
