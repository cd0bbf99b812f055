"""The operations of an experiment on a jar: its floats, except at chosen lines."""

import sys
from typing import Any

from midp.comparison.culprits.partial_format import PartialFormat
from midp.jvm.backend import JarBackend
from midp.jvm.floats import Operation

_DECISIONS = ("int", "long", "value")  # They make no number, and so no error.
_CONVERSIONS = ("const", "cast")  # They round a float that may never have been the format's.


def apply_to_jar(partial: PartialFormat, backend: JarBackend) -> None:
    """Call this before the jar starts."""
    fixed = backend.operations_in(partial.system)

    def intercept(full_name: str, in_float: Operation) -> Operation:
        name = full_name[1:]  # without the kind, "f" or "d"
        if name in _DECISIONS:
            return in_float

        def operation(*operands: Any) -> Any:
            value = in_float(*operands)
            if not (location := partial.chosen(sys._getframe(1))):
                return value
            if name in _CONVERSIONS:
                return partial.apply(location, name, value, lambda: fixed[full_name](*operands))
            return partial.apply(location, name, value, in_format, operands)

        def in_format(*numbers: Any) -> Any:
            return fixed[full_name](*(it if type(it) is int else float(it) for it in numbers))

        return operation

    backend.interceptor = intercept
