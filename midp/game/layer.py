"""Layer and LayerManager."""

from midp.errors import IllegalArgumentException, IndexOutOfBoundsException
from midp.lcdui import Graphics, Image
from midp.lcdui.arguments import expect, java_int, java_ints
from midp.lcdui.graphics_state import origin_and_clip_of, set_origin_and_clip
from midp.phone import current

LAYER_BYTES = 64  # what a layer's own fields take of the heap: our choice


def count_cells(image: Image, width: int, height: int, what: str) -> int:
    """How many frames or tiles of that size an image holds, which must be exactly."""
    expect(image, Image, "the image")
    if width < 1 or height < 1 or image._width % width or image._height % height:
        raise IllegalArgumentException(
            f"a {image._width}x{image._height} image does not divide into {width}x{height} {what}"
        )
    return image._width // width * (image._height // height)


class Layer:
    """Something with a place and a size that can paint itself: a Sprite or a TiledLayer."""

    # A game may give any layer attributes of its own, as it may any Python object.
    __slots__ = ("__dict__", "__weakref__", "_charge", "_height", "_visible", "_width", "_x", "_y")

    def __init__(self, width: int, height: int, extra_bytes: int = 0) -> None:
        self._charge = current().heap.charge(LAYER_BYTES + extra_bytes, f"a {type(self).__name__}")
        self._x = self._y = 0
        self._width, self._height = width, height
        self._visible = True

    def setPosition(self, x: int, y: int) -> None:
        self._x, self._y = java_ints(x, y)

    def move(self, dx: int, dy: int) -> None:
        dx, dy = java_ints(dx, dy)
        self._x, self._y = java_ints(self._x + dx, self._y + dy)

    def getX(self) -> int:
        return self._x

    def getY(self) -> int:
        return self._y

    def getWidth(self) -> int:
        return self._width

    def getHeight(self) -> int:
        return self._height

    def setVisible(self, visible: bool) -> None:
        self._visible = bool(visible)

    def isVisible(self) -> bool:
        return self._visible

    def paint(self, g: Graphics) -> None:
        raise NotImplementedError(f"{type(self).__name__} must define paint(g)")


class LayerManager:
    """Paints layers through a view window. Index 0 is nearest the player."""

    __slots__ = ("_layers", "_view")

    def __init__(self) -> None:
        self._layers: list[Layer] = []
        self._view: tuple[int, ...] = (0, 0, 0x7FFF_FFFF, 0x7FFF_FFFF)

    def _without(self, layer: Layer) -> list[Layer]:
        expect(layer, Layer, "the layer")
        return [other for other in self._layers if other is not layer]

    def append(self, layer: Layer) -> None:
        self._layers = [*self._without(layer), layer]

    def insert(self, layer: Layer, index: int) -> None:
        others, index = self._without(layer), java_int(index)
        if not 0 <= index <= len(others):
            raise IndexOutOfBoundsException(f"index {index} is not from 0 to {len(others)}")
        others.insert(index, layer)
        self._layers = others

    def remove(self, layer: Layer) -> None:
        self._layers = self._without(layer)

    def getLayerAt(self, index: int) -> Layer:
        index = java_int(index)
        if not 0 <= index < len(self._layers):
            raise IndexOutOfBoundsException(f"there is no layer {index} of {len(self._layers)}")
        return self._layers[index]

    def getSize(self) -> int:
        return len(self._layers)

    def setViewWindow(self, x: int, y: int, width: int, height: int) -> None:
        view = java_ints(x, y, width, height)
        if view[2] < 0 or view[3] < 0:
            raise IllegalArgumentException(f"a view window cannot be {width}x{height}")
        self._view = view

    def paint(self, g: Graphics, x: int, y: int) -> None:
        """Paint the view window with its top left corner at (x, y)."""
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
