"""What a path can name inside the library's objects. Nothing else of them can be read or set."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from midp.fields import checks, members
from midp.fields.members import CellRow, CellRows, Member
from midp.jvm.fields.m3g import M3G_MEMBERS
from midp.jvm.formats.text import from_units
from midp.jvm.library.java.lang.boxes import BoxedPrimitive
from midp.jvm.library.java.util.collections import Vector
from midp.jvm.library.java.util.collections.hashtable import entries_of
from midp.jvm.library.midp.media.player import Player
from midp.jvm.runtime.objects import Array, Object, String

_LCDUI = "javax/microedition/lcdui"
_SIEMENS = "com/siemens/mp/game"


def _reading(**attributes: str) -> dict[str, Member]:
    """Members that cannot be set, by their names in a path."""
    return {name: Member(attrgetter(attribute)) for name, attribute in attributes.items()}


def _slot(name: str, check: Callable[[checks.Value], Any]) -> dict[str, Member]:
    return {name: Member(attrgetter(name), lambda it, value: setattr(it, name, check(value)))}


def _of_peer(peer_members: dict[str, Member]) -> dict[str, Member]:
    def forwarded(member: Member) -> Member:
        read, write = member
        return Member(lambda it: read(it.peer), write and (lambda it, value: write(it.peer, value)))

    return {name: forwarded(member) for name, member in peer_members.items()}


def key_of(key: Object) -> int | str | None:
    """A Hashtable's key as a path gives it in brackets, if it is a string or a whole number."""
    if type(key) is String:
        return from_units(getattr(key, "text", ""))
    value = getattr(key, "value", None) if isinstance(key, BoxedPrimitive) else None
    return int(value) if isinstance(value, int) else None


_VISIBLE = _slot("visible", checks.boolean)
_TEXT = {"text": Member(lambda it: from_units(it.peer.text))}
_CHOICE = {"selected": Member(lambda it: tuple(each.selected for each in it.peer.elements))}

MEMBERS: dict[str, dict[str, Member]] = {
    "java/lang/Thread": _reading(target="target"),
    "java/lang/ref/Reference": _reading(referent="weak.target"),
    "java/util/Hashtable": {
        "keys": Member(lambda it: tuple(entry[1] for entry in entries_of(it))),
        "values": Member(lambda it: tuple(entry[2] for entry in entries_of(it))),
    },
    "java/util/Random": _of_peer(members.RANDOM),
    "java/util/Timer": {"tasks": Member(lambda it: tuple(it.tasks))},
    f"{_LCDUI}/Displayable": _reading(title="title", listener="listener"),
    f"{_LCDUI}/Alert": _reading(text="text_item.string", next="successor"),
    f"{_LCDUI}/Form": {"items": Member(lambda it: tuple(it.items))}
    | _reading(itemStateListener="state_listener"),
    f"{_LCDUI}/List": _CHOICE,
    f"{_LCDUI}/TextBox": _TEXT,
    f"{_LCDUI}/Item": _reading(label="label", listener="listener"),
    f"{_LCDUI}/ChoiceGroup": _CHOICE,
    f"{_LCDUI}/Gauge": _reading(value="value"),
    f"{_LCDUI}/StringItem": _reading(text="string"),
    f"{_LCDUI}/TextField": _TEXT,
    f"{_LCDUI}/game/Layer": _of_peer(members.LAYER),
    f"{_LCDUI}/game/TiledLayer": _of_peer(members.TILED_LAYER),
    f"{_LCDUI}/game/LayerManager": {
        "layers": Member(lambda it: tuple(it.layers[peer] for peer in members.layers_of(it.peer)))
    },
    Player.java_name: {"listeners": Member(lambda it: tuple(it.listeners))},
    f"{_SIEMENS}/GraphicObject": _slot("x", members.checked_int)
    | _slot("y", members.checked_int)
    | _VISIBLE,
    f"{_SIEMENS}/Sprite": _reading(frame="frame"),
    f"{_SIEMENS}/GraphicObjectManager": {"objects": Member(lambda it: tuple(it.objects))},
    "com/motorola/game/Sprite": _VISIBLE,
    "com/motorola/game/PlayField": {
        "cells": Member(lambda it: CellRows(it.layer.peer)),
        "sprites": Member(lambda it: tuple(it.sprites)),
    },
    **M3G_MEMBERS,
}
"""By class. A member that stands for several values gives a tuple or a layer's rows."""

VIEWS = (tuple, CellRows, CellRow)


def elements_of(value: object) -> Sequence[Any] | None:
    """The elements of an array, a Vector or one of the VIEWS."""
    if isinstance(value, Array):
        return value.data  # type: ignore[no-any-return]
    if isinstance(value, Vector):
        return getattr(value, "items", [])
    return value if isinstance(value, VIEWS) else None
