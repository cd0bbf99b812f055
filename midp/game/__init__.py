"""javax.microedition.lcdui.game, and the Game that Python games extend."""

from midp.game.canvas import Game, GameCanvas
from midp.game.layer import Layer, LayerManager
from midp.game.sprite import Sprite
from midp.game.tiles import TiledLayer

__all__ = ["Game", "GameCanvas", "Layer", "LayerManager", "Sprite", "TiledLayer"]
