"""The hash of a frame's watched values, which is the same in every process."""

import dataclasses
import enum
from collections import deque
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
import xxhash

from midp.arithmetic import Fixed

_PLAIN = {int, bool, str, float, type(None)}
_NOTHING_WATCHED = xxhash.xxh3_64_digest(b"[]")


def _canonical(value: Any, name: object) -> Any:
    """The value in plain types, free of set order, addresses and class names."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Fixed):
        return (value.raw,)
    if isinstance(value, list | tuple | deque):
        return [item if type(item) in _PLAIN else _canonical(item, name) for item in value]
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, np.ndarray | np.generic):
        return _canonical(value.tolist(), name)
    kinds: tuple[Any, ...] = (int, float, str, bytes)
    for kind in kinds:
        if isinstance(value, kind):
            return kind(value)
    if isinstance(value, Fraction | bytearray):
        return str(value)
    if isinstance(value, set | frozenset | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        return sorted(ascii(_canonical(item, name)) for item in items)
    if dataclasses.is_dataclass(value):
        return [_canonical(getattr(value, field.name), name) for field in dataclasses.fields(value)]
    raise TypeError(
        f"the watched value {name!r} holds a {type(value).__name__}: "
        "watch numbers, text, None, or lists and dicts of them"
    )


def state_hash(watched: Mapping[str, Any]) -> bytes:
    if not watched:
        return _NOTHING_WATCHED
    canonical = {
        name: value if type(value) in _PLAIN else _canonical(value, name)
        for name, value in watched.items()
    }
    return xxhash.xxh3_64_digest(
        ascii([(name, canonical[name]) for name in sorted(canonical, key=str)]).encode()
    )
