"""Layer, Sprite, TiledLayer and LayerManager, over the classes that Python games use."""

from typing import Any

from midp import game
from midp.jvm.library.ui.drawing import Graphics, Image
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.objects import Object

_SPRITE_WORK = 40
_TILES_WORK = 1000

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
_SPRITE = """
    void defineReferencePixel(int, int)
    void setRefPixelPosition(int, int)
    int getRefPixelX()
    int getRefPixelY()
    void setFrame(int)
    int getFrame()
    int getRawFrameCount()
    int getFrameSequenceLength()
    void nextFrame()
    void prevFrame()
    void setFrameSequence(int[]?)
    void setImage(Image, int, int)
    void defineCollisionRectangle(int, int, int, int)
    void setTransform(int)
    boolean collidesWith(Sprite, boolean)
    boolean collidesWith(TiledLayer, boolean)
    boolean collidesWith(Image, int, int, boolean)
"""
_TILED_LAYER = """
    int createAnimatedTile(int)
    void setAnimatedTile(int, int)
    int getAnimatedTile(int)
    void setCell(int, int, int)
    int getCell(int, int)
    int getCellWidth()
    int getCellHeight()
    int getColumns()
    int getRows()
    void setStaticTileSet(Image, int, int)
"""
_PACKAGE = "javax/microedition/lcdui/game/"


@java_class(_PACKAGE + "Layer", abstract=True, declares="void paint(Graphics)", forwards=_LAYER)
class Layer(Object):
    __slots__ = ("peer",)
    peer: Any
    paint_work = _SPRITE_WORK


@java_class(_PACKAGE + "Sprite", forwards=_SPRITE, constants=game.Sprite, work=10)
class Sprite(Layer):
    __slots__ = ()

    @java("new(Image)", "new(Image, int, int)", "new(Sprite)", work=100)
    def __init__(self, source: "Image | Sprite", *frame_size: int) -> None:
        self.peer = game.Sprite(source.peer, *frame_size)


@java_class(_PACKAGE + "TiledLayer", forwards=_TILED_LAYER)
class TiledLayer(Layer):
    __slots__ = ()
    paint_work = _TILES_WORK

    @java("new(int, int, Image, int, int)", work=200)
    def __init__(self, columns: int, rows: int, image: Image, width: int, height: int) -> None:
        self.peer = game.TiledLayer(columns, rows, image.peer, width, height)

    @java("void fillCells(int, int, int, int, int)")
    def fill(self, column: int, row: int, columns: int, rows: int, tile: int) -> None:
        self.peer.fillCells(column, row, columns, rows, tile)
        vm().scheduler.spend(columns * rows >> 4)


for _layer in (Sprite, TiledLayer):
    methods_of(_layer)("void paint(Graphics)", work=_layer.paint_work)(None)


@java_class(
    _PACKAGE + "LayerManager", forwards="int getSize()\nvoid setViewWindow(int, int, int, int)"
)
class LayerManager(Object):
    __slots__ = ("layers", "peer")

    @java("new()")
    def __init__(self) -> None:
        self.peer = game.LayerManager()
        self.layers: dict[game.Layer, Layer] = {}  # by their peers

    @java("void append(Layer)", "void insert(Layer, int)")
    def add(self, layer: Layer, index: int | None = None) -> None:
        if index is None:
            self.peer.append(layer.peer)
        else:
            self.peer.insert(layer.peer, index)
        self.layers[layer.peer] = layer
        vm().scheduler.spend(len(self.layers))

    @java("void remove(Layer)")
    def remove(self, layer: Layer) -> None:
        self.peer.remove(layer.peer)
        self.layers.pop(layer.peer, None)
        vm().scheduler.spend(len(self.layers))

    @java("Layer getLayerAt(int)")
    def get_layer(self, index: int) -> Layer:
        return self.layers[self.peer.getLayerAt(index)]

    @java("void paint(Graphics, int, int)")
    def paint(self, g: Graphics, x: int, y: int) -> None:
        self.peer.paint(g.peer, x, y)
        vm().scheduler.spend(sum(layer.paint_work for layer in self.layers.values()))
