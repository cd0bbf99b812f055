"""javax.microedition.lcdui's drawing classes."""

from midp.lcdui.canvas import Canvas
from midp.lcdui.font import Font
from midp.lcdui.graphics import Graphics
from midp.lcdui.image import Image

__all__ = ["Canvas", "Font", "Graphics", "Image"]
