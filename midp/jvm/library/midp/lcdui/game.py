"""javax.microedition.lcdui.game: GameCanvas, and the layers, whose peers are from `midp.game`."""

from array import array
from functools import partial
from typing import Any

from midp import game, lcdui
from midp.jvm.library.midp.lcdui.canvas import Canvas, DoubleBuffer
from midp.jvm.library.midp.lcdui.display import Display, Displayable
from midp.jvm.library.midp.lcdui.graphics import Graphics, Image, MeteredGraphics, meter_area
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import sequence
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.objects import Object

_LAYER = """
    void setPosition(int, int)
    void move(int, int)
    int getX()
    int getY()
    int getWidth()
    int getHeight()
    void setVisible(boolean)
    boolean isVisible()
"""
FRAME_METHODS = """
    void setFrame(int)
    int getFrame()
    int getRawFrameCount()
    int getFrameSequenceLength()
    void nextFrame()
    void prevFrame()
"""
_SPRITE = f"""
    {FRAME_METHODS}
    void defineReferencePixel(int, int)
    void setRefPixelPosition(int, int)
    int getRefPixelX()
    int getRefPixelY()
    void setTransform(int)
    boolean collidesWith(Sprite, boolean)
    boolean collidesWith(Image, int, int, boolean)
"""
CELL_METHODS = """
    void setAnimatedTile(int, int)
    int getAnimatedTile(int)
    void setCell(int, int, int)
    int getCell(int, int)
    int getCellWidth()
    int getCellHeight()
    int getColumns()
    int getRows()
"""
_TILED_LAYER = f"{CELL_METHODS}int createAnimatedTile(int)\nvoid setStaticTileSet(Image, int, int)"
_LAYER_MANAGER = "int getSize()\nvoid setViewWindow(int, int, int, int)"
_PACKAGE = "javax/microedition/lcdui/game/"


@java_class(_PACKAGE + "GameCanvas", abstract=True, constants=game.GameCanvas)
class GameCanvas(Canvas):
    __slots__ = ("_buffer", "_held", "_latched", "_suppress_keys")

    @java("protected new(boolean)")
    def __init__(self, suppress_keys: bool) -> None:
        super().__init__()
        self._buffer = lcdui.Image.createImage(*vm().device.profile.screen)
        self._suppress_keys = suppress_keys
        self._held: dict[str, int] = {}
        self._latched = 0

    def on_set_current(self, previous: Displayable | None) -> None:
        self._held, self._latched = {}, 0

    def on_hide(self) -> None:
        if vm().singleton(Display).suspended:  # It will come back without a `setCurrent`.
            self._held, self._latched = {}, 0
        super().on_hide()

    def on_key_state(self, key: str, down: bool) -> None:
        action = vm().device.profile.actions.get(key)
        if down and action:
            self._held[key] = 1 << action
            self._latched |= 1 << action
        else:
            self._held.pop(key, None)

    def on_key(self, action: str, key: str) -> None:
        if not (self._suppress_keys and key in vm().device.profile.actions):
            super().on_key(action, key)

    @java("int getKeyStates()", work=costs.GET_KEY_STATES)
    def key_states(self) -> int:
        """The keys that are held, and those that were pressed since the last call."""
        vm().scheduler.note_query(costs.GET_KEY_STATES)
        states, self._latched = self._latched | sum(set(self._held.values())), 0
        return states if self.is_shown() else 0

    @java("protected Graphics getGraphics()")
    def get_graphics(self) -> Graphics:
        return Graphics(self._buffer.getGraphics())

    @java("void paint(Graphics)")
    def paint(self, g: Graphics) -> None:
        g.peer.drawImage(self._buffer, 0, 0, 0)

    @java("void flushGraphics()", work=costs.FLUSH_GRAPHICS)
    @java("void flushGraphics(int, int, int, int)", work=costs.FLUSH_GRAPHICS)
    def flush(self, *region: int) -> None:
        buffers, display = vm().singleton(DoubleBuffer), vm().singleton(Display)
        if display.caller_blocks_switch():  # The game's loop is in an event handler.
            sequence(display.switch, partial(GameCanvas.flush, self, *region))
        elif area := self._clipped(*region):
            if self.is_shown():
                buffers.present(self._buffer, area)
            buffers.throttle(area)


@java_class(_PACKAGE + "Layer", abstract=True, declares="void paint(Graphics)", forwards=_LAYER)
class Layer(Object):
    __slots__ = ("peer",)
    peer: Any
    paint_work = costs.PAINT_SPRITE
    host_instance_bytes = costs.HOST_BYTES_PER_LAYER

    def paint(self, g: Graphics) -> None:
        self.peer.paint(g.peer)
        if isinstance(g.peer, MeteredGraphics):
            self.meter_paint(g)

    def meter_paint(self, g: Graphics) -> None:
        """Charge the host's allowance for painting this layer on a large image."""
        if self.peer.isVisible():
            meter_area(g.peer, self.peer.getWidth(), self.peer.getHeight())


@java_class(_PACKAGE + "Sprite", forwards=_SPRITE, constants=game.Sprite, work=costs.SPRITE_CALL)
class Sprite(Layer):
    __slots__ = ("_sequence_length",)
    _sequence_length: int  # the length of the frame sequence that the game set, or 0
    peer_class = game.Sprite

    @java("new(Image)", "new(Image, int, int)", "new(Sprite)", work=costs.NEW_SPRITE)
    def __init__(self, source: "Image | Sprite", *frame_size: int) -> None:
        self.peer = self.peer_class(source.peer, *frame_size)
        self._sequence_length = source._sequence_length if isinstance(source, Sprite) else 0
        vm().heap.charge_host_unchecked(self.host_bytes() - self.host_instance_bytes)

    def _area(self) -> int:
        return int(self.peer.getWidth() * self.peer.getHeight())

    def host_bytes(self) -> int:
        """This includes its frame sequence, and the bit mask of its frame."""
        if not hasattr(self, "peer"):
            return self.host_instance_bytes
        frames = costs.HOST_BYTES_PER_SEQUENCE_FRAME * self._sequence_length
        return self.host_instance_bytes + frames + self._area() // costs.MASK_PIXELS_PER_HOST_BYTE

    @java("void setFrameSequence(int[]?)")
    def set_sequence(self, frames: "array[int] | None") -> None:
        count = len(frames or ())
        vm().heap.charge_host(costs.HOST_BYTES_PER_SEQUENCE_FRAME * count)
        vm().scheduler.meter(costs.HOST_WORK_PER_SEQUENCE_FRAME * count)
        self.peer.setFrameSequence(frames)
        self._sequence_length = count

    @java("void setImage(Image, int, int)")
    def set_image(self, image: Image, width: int, height: int) -> None:
        self.peer.setImage(image.peer, width, height)
        vm().heap.charge_host_unchecked(width * height // costs.MASK_PIXELS_PER_HOST_BYTE)

    @java("void defineCollisionRectangle(int, int, int, int)")
    def set_rectangle(self, x: int, y: int, width: int, height: int) -> None:
        """This is metered, because the next pixel-level collision may need a new bit mask."""
        self.peer.defineCollisionRectangle(x, y, width, height)
        vm().scheduler.meter(min(width * height, self._area()) // costs.MASK_PIXELS_PER_HOST_WORK)

    @java("boolean collidesWith(TiledLayer, boolean)")
    def collides_with_tiles(self, layer: "TiledLayer", pixel_level: bool) -> bool:
        hit: bool = self.peer.collidesWith(layer.peer, pixel_level)
        if layer.is_large:
            tiles = layer.peer
            cells = self._area() // (tiles.getCellWidth() * tiles.getCellHeight())
            tested = min(cells, tiles.getColumns() * tiles.getRows())
            vm().scheduler.meter(tested // costs.CELLS_TESTED_PER_HOST_WORK)
        return hit


@java_class(_PACKAGE + "TiledLayer", forwards=_TILED_LAYER)
class TiledLayer(Layer):
    __slots__ = ("is_large",)
    paint_work, peer_class = costs.PAINT_TILED_LAYER, game.TiledLayer

    @java("new(int, int, Image, int, int)", work=costs.NEW_TILED_LAYER)
    def __init__(self, columns: int, rows: int, image: Image, width: int, height: int) -> None:
        self.peer = self.peer_class(columns, rows, image.peer, width, height)
        self.is_large = columns * rows > costs.LARGE_LAYER_CELLS

    def meter_paint(self, g: Graphics) -> None:
        """Each tile is charged a few extra pixels, so small tiles cost more for the same area."""
        if self.peer.isVisible():
            tile_pixels = self.peer.getCellWidth() * self.peer.getCellHeight()
            weight = 1 + costs.EXTRA_PIXELS_PER_TILE // tile_pixels
            meter_area(g.peer, self.peer.getWidth(), self.peer.getHeight(), weight)

    @java("void fillCells(int, int, int, int, int)")
    def fill(self, column: int, row: int, columns: int, rows: int, tile: int) -> None:
        self.peer.fillCells(column, row, columns, rows, tile)
        vm().scheduler.spend_native(columns * rows // costs.CELLS_FILLED_PER_WORK)


for _layer in (Sprite, TiledLayer):
    methods_of(_layer)("void paint(Graphics)", work=_layer.paint_work)(Layer.paint)


@java_class(_PACKAGE + "LayerManager", forwards=_LAYER_MANAGER)
class LayerManager(Object):
    __slots__ = ("layers", "peer")
    host_instance_bytes = costs.HOST_BYTES_PER_LAYER_MANAGER

    @java("new()")
    def __init__(self) -> None:
        self.peer = game.LayerManager()
        self.layers: dict[game.Layer, Layer] = {}  # the Java object for each peer

    def host_bytes(self) -> int:
        count = len(getattr(self, "layers", ()))
        return self.host_instance_bytes + costs.HOST_BYTES_PER_MANAGED_LAYER * count

    @java("void append(Layer)", "void insert(Layer, int)")
    def add(self, layer: Layer, index: int | None = None) -> None:
        if index is None:
            self.peer.append(layer.peer)
        else:
            self.peer.insert(layer.peer, index)
        self.layers[layer.peer] = layer
        vm().heap.charge_host_unchecked(costs.HOST_BYTES_PER_MANAGED_LAYER)
        vm().scheduler.spend_native(costs.LAYER_SEARCHED * len(self.layers))

    @java("void remove(Layer)")
    def remove(self, layer: Layer) -> None:
        self.peer.remove(layer.peer)
        self.layers.pop(layer.peer, None)
        vm().scheduler.spend_native(costs.LAYER_SEARCHED * len(self.layers))

    @java("Layer getLayerAt(int)")
    def get_layer(self, index: int) -> Layer:
        return self.layers[self.peer.getLayerAt(index)]

    @java("void paint(Graphics, int, int)")
    def paint(self, g: Graphics, x: int, y: int) -> None:
        self.peer.paint(g.peer, x, y)
        vm().scheduler.spend_native(sum(layer.paint_work for layer in self.layers.values()))
        if isinstance(g.peer, MeteredGraphics):
            for layer in self.layers.values():
                layer.meter_paint(g)
