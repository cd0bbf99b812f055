"""Which attributes and elements belong to a Python game.

Finding them runs none of the game's code, and never leads into a function, a class, a module or
the private parts of midp's objects. The list of fields and a poke use nothing else, so a log from
a stranger reaches only plain values.
"""

import array
import enum
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import MemberDescriptorType, SimpleNamespace
from typing import Any

import numpy as np

from midp.arithmetic import Random
from midp.emulator.python.fields.values import Variable, stored, unwrapped
from midp.emulator.python.reachable import is_game_code
from midp.fields import members
from midp.fields.listing import is_plain
from midp.fields.members import CellRow, CellRows, Member
from midp.fields.paths import MAX_DIGITS, Key
from midp.game import Game, Layer, LayerManager, TiledLayer

_MEMBERS: dict[type, dict[str, Member]] = {
    Layer: members.LAYER,
    TiledLayer: members.TILED_LAYER,
    LayerManager: {"layers": Member(lambda manager: tuple(members.layers_of(manager)))},
    Random: members.RANDOM,
}
_SEQUENCES: tuple[Any, ...] = (
    *(list, tuple, deque, bytearray, bytes, array.array, np.ndarray, CellRows, CellRow),
)
_OPEN_PACKAGES = "midp.physics.", "midp.maps."  # whose public attributes are a game's data
_GAME_SETTINGS = "num", "fps", "outcome", "default_phone", "default_numbers"


# Elements


def sequence_type(value: Any) -> Any:
    """The built-in type through which to reach the elements, or None if there are none."""
    kind = type(value)
    if issubclass(kind, np.ndarray) and not np.asarray(value).ndim:
        return None
    return next((base for base in _SEQUENCES if issubclass(kind, base)), None)


def element(sequence: Any, base: Any, index: int) -> Variable:
    item = base.__getitem__(sequence, index)
    if not hasattr(base, "__setitem__") or type(item) is np.str_:  # numpy would cut text short
        return Variable(unwrapped(item))
    store = partial(base.__setitem__, sequence, index)
    return Variable(item, store) if base is CellRow else stored(item, store)


def entry(mapping: dict[Any, Any], written: Key) -> Variable:
    """The value of the key that a path gives in brackets, or None if there is no such key."""
    keys = [written] if dict.__contains__(mapping, written) else dict.keys(mapping)
    key = next((key for key in keys if written_key(key) == written), None)
    if key is None:
        return Variable(None)
    return stored(dict.__getitem__(mapping, key), partial(dict.__setitem__, mapping, key))


def written_key(key: Any) -> Key | None:
    """A dict's key as a path gives it in brackets, if it can."""
    if issubclass(type(key), enum.Enum):
        return key._name_  # type: ignore[no-any-return]
    if issubclass(type(key), tuple):
        parts = tuple(tuple.__iter__(key))
        return parts if len(parts) > 1 and all(map(_is_whole_number, parts)) else None
    return key if type(key) is str or _is_whole_number(key) else None


def _is_whole_number(value: Any) -> bool:
    return type(value) is int and abs(value) < 10**MAX_DIGITS


# Attributes


def class_attribute(kind: type, name: str) -> Any:
    """Unlike `getattr`, this runs no descriptor and no metaclass."""
    return next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)


def has_class_attribute(kind: type, name: str) -> bool:
    return any(name in vars(base) for base in kind.__mro__)


def variables_of(value: Any) -> dict[str, Variable]:
    """An object's attributes that belong to the game, and the members of midp's own classes."""
    kind = type(value)
    if is_plain(value) or issubclass(kind, type):
        return {}
    own = [base for base in kind.__mro__ if is_game_code(base.__module__)]
    is_open = kind.__module__.startswith(_OPEN_PACKAGES)
    found: dict[str, Variable] = {}
    if issubclass(kind, tuple):
        named = zip(class_attribute(kind, "_fields") or (), tuple.__iter__(value), strict=False)
        found = {name: Variable(unwrapped(it)) for name, it in named}
    elif own or is_open or kind is SimpleNamespace or issubclass(kind, Layer):
        found = dict(_attributes(value, own))
    if is_open:
        found |= _public_properties(value)
    for base, base_members in _MEMBERS.items():
        for name, (read, write) in base_members.items() if issubclass(kind, base) else ():
            if name not in found and not has_class_attribute(kind, name):
                with suppress(AttributeError):  # Its constructor was never called.
                    if (item := read(value)) is not None:
                        found[name] = Variable(item, write and partial(write, value))
    return found


def _instance_dict(value: Any) -> dict[str, Any]:
    try:
        return object.__getattribute__(value, "__dict__")  # type: ignore[no-any-return]
    except AttributeError:
        return {}


def _attributes(value: Any, own: list[type]) -> Iterator[tuple[str, Variable]]:
    """`own` are the object's classes that the game defines."""
    kind, instance = type(value), _instance_dict(value)
    found: dict[str, Variable] = {}
    for base in reversed(own):
        for name, item in vars(base).items():
            if type(item) is MemberDescriptorType:
                with suppress(AttributeError):  # an empty slot
                    found[name] = stored(item.__get__(value), partial(item.__set__, value))
            elif name.isupper() or has_class_attribute(type(item), "__get__"):
                found.pop(name, None)  # a constant, a method or a property
            elif item is not None and not is_plain(unwrapped(item)):
                found[name] = Variable(item, is_static=True)
            elif kind.__dictoffset__:  # a default, which a poke overrides
                found[name] = stored(item, partial(instance.__setitem__, name))
            else:
                found[name] = Variable(unwrapped(item))
    found |= {
        name: stored(it, partial(instance.__setitem__, name)) for name, it in instance.items()
    }
    is_frozen = getattr(class_attribute(kind, "__dataclass_params__"), "frozen", False)
    for name, variable in found.items():
        if _belongs_to_game(kind, own, name):
            yield name, variable._replace(poke=None) if is_frozen else variable


def _belongs_to_game(kind: type, own: list[type], name: Any) -> bool:
    if type(name) is not str or not name.isidentifier() or name.startswith("__"):
        return False
    descriptor = type(class_attribute(kind, name))
    if descriptor is not MemberDescriptorType and has_class_attribute(descriptor, "__set__"):
        return False  # such as a property, which `peek` would read in its place
    if issubclass(kind, Game):
        return name not in _GAME_SETTINGS and not (name[0] == "_" and _is_midp_name(Game, name))
    inherited = [
        base for base in kind.__mro__ if base not in own and base.__module__[:5] == "midp."
    ]
    return name[0] != "_" or not inherited or issubclass(kind, Layer)


def _is_midp_name(kind: type, name: str) -> bool:
    return any(name in vars(base) or name in base.__annotations__ for base in kind.__mro__[:-1])


def _public_properties(value: Any) -> dict[str, Variable]:
    """Such as a ball's position. Their setters check the new value."""
    found = {}
    for name in dir(type(value)):
        if name[0] != "_" and type(item := getattr(type(value), name)) is property:
            read = item.__get__(value)
            found[name] = stored(read, partial(item.fset, value)) if item.fset else Variable(read)
    return found
