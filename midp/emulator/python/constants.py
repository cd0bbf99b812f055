"""Replacing the deferred constants in a watched value with the running game's numbers."""

import copy
import dataclasses
import operator
from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

from midp.arithmetic.deferred import any_deferred
from midp.arithmetic.system import Placeholder, resolve

_PLAIN = frozenset({int, bool, str, float, type(None)})


def with_numbers(value: Any) -> Any:
    """`value` with its constants resolved. Only the containers that hold one are copied."""
    if not any_deferred():
        return value
    try:
        return _resolved(value, {})
    except RecursionError:  # a long chain of objects, which can be peeked at but not watched
        return value


def _resolved(value: Any, seen: dict[int, tuple[Any, Any]]) -> Any:
    """`seen` has each original, which keeps its id in use, and its replacement."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Placeholder):
        return resolve(value)
    if id(value) not in seen:
        seen[id(value)] = value, value  # a cycle leads back to the original
        if parts := _parts(value):
            resolved = [_resolved(part, seen) for part in parts]
            if any(map(operator.is_not, resolved, parts)):
                seen[id(value)] = value, _rebuilt(value, resolved)
    return seen[id(value)][1]


def _parts(value: Any) -> list[Any]:
    """What is inside the kinds of container that `state_hash` accepts."""
    if isinstance(value, list | tuple | deque | set | frozenset):
        return list(value)
    if isinstance(value, Mapping):
        return [part for item in value.items() for part in item]
    if isinstance(value, np.ndarray):
        return list(value.flat) if value.dtype == object else []
    if dataclasses.is_dataclass(type(value)):
        return [getattr(value, field.name, None) for field in dataclasses.fields(value)]
    return []


def _rebuilt(value: Any, parts: list[Any]) -> Any:
    """A container like `value`, with other parts."""
    for kind in (list, deque, set, frozenset):
        if isinstance(value, kind):
            return kind(parts)
    if isinstance(value, tuple):
        return getattr(type(value), "_make", tuple)(parts)
    if isinstance(value, Mapping):
        return dict(zip(parts[::2], parts[1::2], strict=True))
    if isinstance(value, np.ndarray):
        return np.fromiter(parts, object).reshape(value.shape)
    twin = copy.copy(value)
    for field, part in zip(dataclasses.fields(value), parts, strict=True):
        object.__setattr__(twin, field.name, part)
    return twin
