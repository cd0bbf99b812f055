"""Layer and LayerManager."""

from midp.errors import IllegalArgumentException, IndexOutOfBoundsException
from midp.lcdui import Graphics, Image
from midp.lcdui.arguments import expect, java_int, java_ints
from midp.lcdui.graphics_state import origin_and_clip_of, set_origin_and_clip
from midp.phone import current

LAYER_BYTES = 64  # heap bytes charged for a layer's own fields; our choice, not a measurement


def count_cells(image: Image, width: int, height: int, what: str) -> int:
    """How many frames or tiles of that size an image holds. It must divide into them exactly."""
    expect(image, Image, "the image")
    w, h = image.getWidth(), image.getHeight()
    if width < 1 or height < 1 or w % width or h % height:
        raise IllegalArgumentException(
            f"a {w}x{h} image does not divide into {width}x{height} {what}"
        )
    return w // width * (h // height)


class Layer:
    """The base of Sprite and TiledLayer: something with a position and a size, that can paint.

    A new layer is visible, at (0, 0). Positions and sizes are whole numbers of pixels. A game may
    give any layer attributes of its own.
    """

    __slots__ = ("__dict__", "__weakref__", "_charge", "_height", "_visible", "_width", "_x", "_y")

    def __init__(self, width: int, height: int, extra_bytes: int = 0) -> None:
        """Only a subclass calls the constructor. `extra_bytes` is added to its heap charge."""
        self._charge = current().heap.charge(LAYER_BYTES + extra_bytes, f"a {type(self).__name__}")
        self._x = self._y = 0
        self._width, self._height = width, height
        self._visible = True

    def setPosition(self, x: int, y: int) -> None:
        """Put the top left corner at (x, y). `paint` measures this from its Graphics' origin."""
        self._x, self._y = java_ints(x, y)

    def move(self, dx: int, dy: int) -> None:
        """Move right by `dx` and down by `dy`."""
        dx, dy = java_ints(dx, dy)
        self._x, self._y = java_ints(self._x + dx, self._y + dy)

    def getX(self) -> int:
        """The x of the left edge."""
        return self._x

    def getY(self) -> int:
        """The y of the top edge."""
        return self._y

    def getWidth(self) -> int:
        """The width in pixels. A quarter turn swaps a sprite's width and height."""
        return self._width

    def getHeight(self) -> int:
        """The height in pixels."""
        return self._height

    def setVisible(self, visible: bool) -> None:
        """Show or hide the layer. A hidden layer is not painted, and `collidesWith` ignores it."""
        self._visible = bool(visible)

    def isVisible(self) -> bool:
        """Whether the layer is visible."""
        return self._visible

    def paint(self, g: Graphics) -> None:
        """Draw the layer at its position, if it is visible. A subclass must define this."""
        raise NotImplementedError(f"{type(self).__name__} must define paint(g)")


class LayerManager:
    """An ordered list of layers, painted through a view window that can scroll.

    The layer at index 0 is in front of the others.
    """

    __slots__ = ("_layers", "_view")

    def __init__(self) -> None:
        self._layers: list[Layer] = []
        self._view: tuple[int, ...] = (0, 0, 0x7FFF_FFFF, 0x7FFF_FFFF)

    def _without(self, layer: Layer) -> list[Layer]:
        expect(layer, Layer, "the layer")
        return [other for other in self._layers if other is not layer]

    def append(self, layer: Layer) -> None:
        """Add a layer behind all the others. If it is in the list already, it is moved."""
        self._layers = [*self._without(layer), layer]

    def insert(self, layer: Layer, index: int) -> None:
        """Add a layer at `index`. If it is in the list already, it is removed first.

        Raises IndexOutOfBoundsException unless `index` is from 0 to the number of other layers.
        """
        others, index = self._without(layer), java_int(index)
        if not 0 <= index <= len(others):
            raise IndexOutOfBoundsException(f"index {index} is not from 0 to {len(others)}")
        others.insert(index, layer)
        self._layers = others

    def remove(self, layer: Layer) -> None:
        """Take a layer out of the list. Does nothing if it is not there."""
        self._layers = self._without(layer)

    def getLayerAt(self, index: int) -> Layer:
        """The layer at `index`. Raises IndexOutOfBoundsException if there is none."""
        index = java_int(index)
        if not 0 <= index < len(self._layers):
            raise IndexOutOfBoundsException(f"there is no layer {index} of {len(self._layers)}")
        return self._layers[index]

    def getSize(self) -> int:
        """The number of layers."""
        return len(self._layers)

    def setViewWindow(self, x: int, y: int, width: int, height: int) -> None:
        """Choose the rectangle that `paint` shows, in the layers' coordinates. Move it to scroll.

        At first it is at (0, 0), and as large as an int allows. Raises IllegalArgumentException for
        a negative size.
        """
        view = java_ints(x, y, width, height)
        if view[2] < 0 or view[3] < 0:
            raise IllegalArgumentException(f"a view window cannot be {width}x{height}")
        self._view = view

    def paint(self, g: Graphics, x: int, y: int) -> None:
        """Paint the visible layers, back to front, with the view window's top left at (x, y).

        Nothing is drawn outside the window. The origin and the clip of `g` are restored afterwards.
        """
        expect(g, Graphics, "g")
        x, y = java_ints(x, y)
        view_x, view_y, width, height = self._view
        before = origin_and_clip_of(g)
        try:
            g.clipRect(x, y, width, height)
            origin_x, origin_y, clip = origin_and_clip_of(g)
            set_origin_and_clip(g, origin_x + x - view_x, origin_y + y - view_y, clip)
            for layer in reversed(self._layers):
                if layer._visible:
                    layer.paint(g)
        finally:
            set_origin_and_clip(g, *before)
