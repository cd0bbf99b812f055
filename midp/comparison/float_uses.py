"""Whether a Python game holds floats, and whether a line that is about to run reads one."""

import dis
import inspect
import math
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from types import CodeType, FrameType, MemberDescriptorType
from typing import Any, NamedTuple

import numpy as np

from midp.comparison.float_walk import FloatWalk, StatePath
from midp.physics import Ball, Table

_ITEMS_EXAMINED = 64  # of a container that is used as a whole
_VARIABLES = ("LOAD_FAST", "LOAD_DEREF", "LOAD_GLOBAL")


def _is_float(value: Any) -> bool:
    """An infinity is only ever a marker, so it does not count."""
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "fc"
    return isinstance(value, float) and math.isfinite(value)


class _FloatSearch(FloatWalk):
    """A walk that changes nothing, and also finds numpy's floats."""

    found = False

    def _visit(self, value: Any, path: StatePath) -> Any:
        self.found |= _is_float(value)
        if not isinstance(value, Table | Ball):  # Reading one would make traced numbers.
            super()._visit(value, path)
        return value


def holds_floats(game: object) -> bool:
    """Whether there is a float anywhere in a game's state."""
    return _FloatSearch(game, lambda path, value: value).found


class Read(NamedTuple):
    """A variable, and the attributes and items that are then taken of it, as in `self.pos[0]`."""

    variable: dis.Instruction
    steps: list[dis.Instruction]  # each loads an attribute, or an index


class CodeLines:
    """What each line of a function reads, and which lines assign to an attribute."""

    def __init__(self, code: CodeType) -> None:
        ops = [op for op in dis.get_instructions(code) if op.opname != "EXTENDED_ARG"]
        self.storing = {_line(op) for op in ops if op.opname == "STORE_ATTR"}
        self._reads: dict[int, list[Read]] = {}
        for at, op in enumerate(ops):
            if op.opname.startswith(_VARIABLES) and type(op.argval) is str:
                self._reads.setdefault(_line(op), []).append(Read(op, list(_steps(ops, at + 1))))

    def float_read(self, frame: FrameType) -> str | None:
        """The name of a float that the frame's line is about to read. No game code is run."""
        for variable, steps in self._reads.get(frame.f_lineno, ()):
            name, value = variable.argval, _loaded(variable, frame)
            for step in steps:
                if step.opname != "LOAD_ATTR":
                    value = _item(value, _loaded(step, frame))
                elif (part := _attribute(value, step.argval)) is None or callable(part):
                    break  # a method of the value, which so is used as a whole
                else:
                    name, value = step.argval, part
            if _has_floats(value):
                return str(name)
        return None


def _line(op: dis.Instruction) -> int:
    return (op.positions and op.positions.lineno) or 0


def _steps(ops: list[dis.Instruction], at: int) -> Iterator[dis.Instruction]:
    while at + 1 < len(ops):
        op, after = ops[at], ops[at + 1]
        if op.opname == "COPY" and after.opname == "LOAD_ATTR":  # as in `self.x += 1`
            op, at = after, at + 1
        is_index = (
            op.opname.startswith((*_VARIABLES, "LOAD_CONST")) and after.opname == "BINARY_SUBSCR"
        )
        if not (is_index or op.opname == "LOAD_ATTR"):
            return
        yield op
        at += 1 + is_index


def _loaded(op: dis.Instruction, frame: FrameType) -> Any:
    if op.opname == "LOAD_CONST":
        return op.argval
    return (frame.f_globals if op.opname == "LOAD_GLOBAL" else frame.f_locals).get(op.argval)


def _attribute(owner: Any, name: str) -> Any:
    """None for a property, whose own lines are examined when it runs."""
    if isinstance(owner, tuple) and name in getattr(owner, "_fields", ()):
        return getattr(owner, name)
    found = inspect.getattr_static(owner, name, None)
    if isinstance(found, MemberDescriptorType) and not isinstance(owner, type):
        return getattr(owner, name, None)
    return None if hasattr(type(found), "__get__") else found


def _item(container: Any, key: Any) -> Any:
    """The container itself stands for an item that cannot be looked up."""
    if isinstance(container, dict) and type(key) in (int, str):
        return dict.get(container, key)
    if type(container) in (list, tuple) and type(key) is int:
        return container[key] if -len(container) <= key < len(container) else None
    return container


def _has_floats(value: Any, depth: int = 2) -> bool:
    if depth and isinstance(value, dict | list | tuple | deque):
        items = value.values() if isinstance(value, Mapping) else value
        return any(_has_floats(item, depth - 1) for item in islice(items, _ITEMS_EXAMINED))
    return _is_float(value)
