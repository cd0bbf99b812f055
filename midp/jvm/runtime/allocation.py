"""Creating arrays and strings, charged to the phone's heap and clock."""

import array
from collections.abc import Iterable
from typing import Any

from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import Array, String, java_error


def new_array(name: str, length: int, *inner_lengths: int) -> Array:
    """A zeroed array of the type `name`, such as `[I`. More lengths make nested arrays."""
    jvm = vm()
    cls = jvm.linker.array_class(name)
    if length < 0 or (inner_lengths and min(inner_lengths) < 0):
        raise java_error("java/lang/NegativeArraySizeException")
    if inner_lengths:
        # Reserve it all at once, since a collection could not see the rows made so far.
        jvm.heap.reserve(_nested_bytes(name, (length, *inner_lengths)))
        jvm.scheduler.meter(costs.HOST_WORK_PER_ARRAY_ROW * length)
        return cls([new_array(name[1:], *inner_lengths) for _ in range(length)])
    jvm.allocate(costs.HEADER_BYTES + cls.element_bytes * length)
    if jvm.program.float_calls and name in ("[F", "[D"):  # An array.array would change them.
        return cls([0.0] * length)
    return cls((array.array(cls.typecode, (0,)) if cls.typecode else [None]) * length)


def _nested_bytes(name: str, lengths: tuple[int, ...]) -> int:
    if len(lengths) == 1:
        return costs.HEADER_BYTES + vm().linker.array_class(name).element_bytes * lengths[0]
    row_bytes = costs.REFERENCE_BYTES + _nested_bytes(name[1:], lengths[1:])
    return costs.HEADER_BYTES + lengths[0] * row_bytes


def array_of(name: str, items: Iterable[Any] | Array | None) -> Array | None:
    """A new array of bytes, numbers, Java objects or (for `String[]`) Python strings."""
    if items is None or isinstance(items, Array):
        return items
    cls = vm().linker.array_class(name)
    if cls.typecode:
        made = cls(array.array(cls.typecode, items))
    else:
        made = cls([new_string(item) if isinstance(item, str) else item for item in items])
    vm().allocate(made.heap_bytes())
    return made


def new_string(text: str | String | None) -> String | None:
    """Allocate a String for a `str`. A String or None is returned as it is."""
    if isinstance(text, str):
        vm().allocate(String.instance_bytes + costs.CHAR_BYTES * len(text))
        return String(text)
    return text
