"""Image, Graphics and Font: each a Java face on the class that Python games use, its `peer`."""

from array import array
from typing import Any

from midp import lcdui
from midp.errors import IOException
from midp.jvm.library.java.io.input import InputStream, read_rest
from midp.jvm.library.midp.lcdui.metered import MeteredGraphics, is_large
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.objects import Object, check_range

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
_SETTINGS = """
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


class _Fonts(dict[lcdui.Font, "Font"]):
    """So that asking twice for a font gives the same object."""


@java_class("javax/microedition/lcdui/Font", forwards=_FONT, constants=lcdui.Font)
class Font(Object):
    __slots__ = ("peer",)

    def __init__(self, peer: lcdui.Font) -> None:
        self.peer = peer

    @staticmethod
    def of(peer: lcdui.Font) -> "Font":
        fonts = vm().singleton(_Fonts)
        return fonts.get(peer) or fonts.setdefault(peer, Font(peer))

    @staticmethod
    @java("static Font getFont(int)", "static Font getFont(int, int, int)")
    def get(*choice: int) -> "Font":
        return Font.of(lcdui.Font.getFont(*choice))

    @staticmethod
    @java("static Font getDefaultFont()")
    def default() -> "Font":
        return Font.of(lcdui.Font.getDefaultFont())

    @java("int charsWidth(char[], int, int)")
    def chars_width(self, chars: "array[int]", offset: int, count: int) -> int:
        width = self.peer.charsWidth(chars, offset, count)
        vm().scheduler.spend(costs.CHAR_DRAWN_OR_MEASURED * count)
        return width


@java_class("javax/microedition/lcdui/Graphics", forwards=_SETTINGS, constants=lcdui.Graphics)
class Graphics(Object):
    __slots__ = ("peer",)

    host_instance_bytes = costs.HOST_BYTES_PER_GRAPHICS

    def __init__(self, peer: lcdui.Graphics) -> None:
        vm().allocate_instance(type(self))
        self.peer = peer

    @java("Font getFont()")
    def get_font(self) -> Font:
        return Font.of(self.peer.getFont())

    @java("void drawChars(char[], int, int, int, int, anchor)", work=costs.DRAW_CALL)
    def draw_chars(self, chars: "array[int]", offset: int, count: int, *place: int) -> None:
        self.peer.drawChars(chars, offset, count, *place)
        vm().scheduler.spend(costs.CHAR_DRAWN_OR_MEASURED * count)

    @java("void drawRGB(int[], int, int, int, int, int, int, boolean)", work=costs.DRAW_CALL)
    def draw_rgb(self, *arguments: Any) -> None:
        self.peer.drawRGB(*arguments)
        _copy_pixels(*arguments[5:7])


methods_of(Graphics)(*_DRAWS.strip().splitlines(), work=costs.DRAW_CALL)(None)
methods_of(Graphics)(*_SHAPES.strip().splitlines(), work=costs.SHAPE_CALL)(None)


def _copy_pixels(width: int, height: int) -> None:
    pixels = min(max(width, 0) * max(height, 0), costs.MAX_PIXELS_CHARGED)
    vm().scheduler.spend(pixels // costs.PIXELS_COPIED_PER_WORK)


@java_class("javax/microedition/lcdui/Image", forwards=_IMAGE)
class Image(Object):
    __slots__ = ("peer",)

    host_instance_bytes = costs.HOST_BYTES_PER_IMAGE

    def __init__(self, peer: lcdui.Image) -> None:
        vm().allocate_instance(type(self))
        self.peer = peer

    @staticmethod
    @java("static Image createImage(int, int)", work=costs.CREATE_IMAGE)
    def create(*source: Any) -> "Image":
        file = vm().device.resources(source[0]) if isinstance(source[0], str) else source[0]
        if isinstance(file, bytes):  # A huge file may hold a tiny picture, or none.
            excess = max(len(file) - costs.FREE_IMAGE_FILE_BYTES, 0)
            vm().scheduler.spend(excess // costs.IMAGE_FILE_BYTES_PER_WORK)
            vm().scheduler.meter(costs.HOST_WORK_PER_IMAGE_FILE_BYTE * len(file))
        peer = lcdui.Image.createImage(*source)
        _copy_pixels(peer.getWidth(), peer.getHeight())
        return Image(peer)

    @staticmethod
    @java("static Image createImage(String) throws IOException", work=costs.DECODE_IMAGE)
    def load(name: str) -> "Image":
        return Image.create(name)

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
    @java(
        "static Image createImage(Image)",
        "static Image createImage(Image, int, int, int, int, int)",
        work=costs.CREATE_IMAGE,
    )
    def copy(source: "Image", *part: int) -> "Image":
        made = Image.create(source.peer, *part)
        return source if made.peer is source.peer else made

    @staticmethod
    @java("static Image createRGBImage(int[], int, int, boolean)", work=costs.CREATE_IMAGE)
    def from_pixels(pixels: "array[int]", width: int, height: int, alpha: bool) -> "Image":
        peer = lcdui.Image.createRGBImage(pixels, width, height, alpha)
        _copy_pixels(width, height)
        return Image(peer)

    @java("Graphics getGraphics()")
    def get_graphics(self) -> Graphics:
        peer = self.peer.getGraphics()
        return Graphics(MeteredGraphics(self.peer) if is_large(self.peer) else peer)

    @java("void getRGB(int[], int, int, int, int, int, int)", work=costs.GET_RGB)
    def get_pixels(self, *arguments: Any) -> None:
        self.peer.getRGB(*arguments)
        _copy_pixels(*arguments[5:7])
