"""The values of layers and random generators that a path can name.

They are read and set through midp's own classes, so a game's overriding methods never run.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from midp.arithmetic import Random
from midp.arithmetic.java_random import MULTIPLIER, STATE_ATTRIBUTE, STATE_MASK
from midp.errors import IndexOutOfBoundsException, InputError
from midp.fields import checks
from midp.fields.checks import Value
from midp.game import Layer, LayerManager, Sprite, TiledLayer


class Member(NamedTuple):
    """A named value of a library object. `write` checks the new value, and may be missing."""

    read: Callable[[Any], Any]
    write: Callable[[Any, Value], None] | None = None


class CellRow(Sequence[Any]):
    """One row of a TiledLayer, whose tile numbers can be read and set by column."""

    def __init__(self, layer: TiledLayer, row: int) -> None:
        self._layer, self._row = layer, row

    def __len__(self) -> int:
        return TiledLayer.getColumns(self._layer)

    def __getitem__(self, column: Any) -> Any:
        return TiledLayer.getCell(self._layer, column, self._row)

    def __setitem__(self, column: int, tile: Value) -> None:
        _call_setter(TiledLayer.setCell, self._layer, column, self._row, checked_int(tile))


class CellRows(Sequence[Any]):
    """The rows of a TiledLayer, made on demand."""

    def __init__(self, layer: TiledLayer) -> None:
        self._layer = layer

    def __len__(self) -> int:
        return TiledLayer.getRows(self._layer)

    def __getitem__(self, row: Any) -> Any:
        if row >= len(self):
            raise IndexError(row)
        return CellRow(self._layer, row)


def checked_int(value: Value) -> int:
    """A poke's value, which must fit Java's int."""
    return checks.signed(value, "an int", 32)


def _call_setter(setter: Callable[..., None], *arguments: Any) -> None:
    try:
        setter(*arguments)
    except IndexOutOfBoundsException as error:
        raise InputError(str(error)) from None


def _is_sprite(layer: Layer) -> bool:
    return issubclass(type(layer), Sprite)


def _midp_class(layer: Layer) -> Any:
    return Sprite if _is_sprite(layer) else Layer


def _set_x(layer: Layer, x: Value) -> None:
    _midp_class(layer).setPosition(layer, checked_int(x), Layer.getY(layer))


def _set_y(layer: Layer, y: Value) -> None:
    _midp_class(layer).setPosition(layer, Layer.getX(layer), checked_int(y))


def _set_visible(layer: Layer, visible: Value) -> None:
    _midp_class(layer).setVisible(layer, checks.boolean(visible))


def _set_seed(random: Random, seed: Value) -> None:
    Random.setSeed(random, checks.integer(seed, "a seed", 0, STATE_MASK))


def layers_of(manager: LayerManager) -> list[Layer]:
    """From front to back."""
    return [LayerManager.getLayerAt(manager, at) for at in range(LayerManager.getSize(manager))]


LAYER = {
    "x": Member(Layer.getX, _set_x),
    "y": Member(Layer.getY, _set_y),
    "visible": Member(Layer.isVisible, _set_visible),
    "frame": Member(
        lambda layer: Sprite.getFrame(layer) if _is_sprite(layer) else None,
        lambda sprite, frame: _call_setter(Sprite.setFrame, sprite, checked_int(frame)),
    ),
}
TILED_LAYER = {"cells": Member(CellRows)}
RANDOM = {"seed": Member(lambda random: getattr(random, STATE_ATTRIBUTE) ^ MULTIPLIER, _set_seed)}
"""The seed from which a new generator would give the numbers that this one will."""
