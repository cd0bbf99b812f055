"""Which names of a Python game hold floats, and which lines of its code read them."""

import dis
import inspect
import math
from types import FrameType, ModuleType
from typing import Any

import numpy as np

from midp.comparison.float_walk import FloatWalk, StatePath
from midp.physics import Ball, Table


class _FloatSearch(FloatWalk):
    """A walk that changes nothing, and also finds numpy's floats."""

    def __init__(self, root: object) -> None:
        super().__init__(root, lambda path, value: value)

    def _visit(self, value: Any, path: StatePath) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            self.values |= {path: 0.0} if value.dtype.kind in "fc" else {}
        elif not isinstance(value, Table | Ball):  # Reading one would make traced numbers.
            super()._visit(value, path)
        return value

    def paths(self) -> list[StatePath]:
        """An infinity is only ever a marker, so it does not count."""
        return [path for path, value in self.values.items() if math.isfinite(value)]


def names_of_floats(game: object) -> set[str]:
    """The attributes and keys under which a game's state, or its class, has floats."""
    classes = [it for it in type(game).__mro__ if not it.__module__.startswith("midp.")]
    shared = [{k: v for k, v in vars(it).items() if not callable(v)} for it in classes]
    named = (
        [step for step in path if type(step) is str]
        for path in _FloatSearch([game, shared]).paths()
    )
    return {str(steps[-1]) for steps in named if steps}


def lines_reading_floats(frame: FrameType, names: set[str]) -> dict[int, str]:
    """The lines of a frame's code that read one of `names`, or a global that holds floats."""
    found: dict[int, str] = {}
    owner = None  # the module or class that the last instruction loaded
    for op in dis.get_instructions(frame.f_code):
        name, value = op.argval, None
        if op.opname == "LOAD_GLOBAL":
            value = frame.f_globals.get(name)
        elif op.opname == "LOAD_ATTR" and owner is not None:
            value = inspect.getattr_static(owner, name, None)
        is_named = op.opname in ("LOAD_ATTR", "LOAD_CONST") and type(name) is str and name in names
        if is_named or (value is not None and not callable(value) and _FloatSearch(value).paths()):
            line = op.positions and op.positions.lineno
            found.setdefault(line or 0, f"{name} holds a float: make it with num")
        owner = value if isinstance(value, ModuleType | type) else None
    return found
