"""Java's values as Python holds them. Numbers are Python's own, and null is None."""

from __future__ import annotations

import array
from typing import Any, ClassVar, NoReturn

from midp.jvm.formats.classfile import Reference
from midp.jvm.pygen.emitter import ELEMENTS
from midp.jvm.runtime import costs

LIBRARY: dict[str, type[Object]] = {}
"""Our own classes by their Java names. A jar cannot replace one."""

_TYPECODES = dict(zip("ZBCSIJFD", "bbHhiqfd", strict=True))


class Object:
    """Java objects are equal only to themselves, and always true."""

    __slots__ = ("identity",)
    identity: int  # unset until someone asks for it

    java_name: ClassVar[str]
    java_types: ClassVar[frozenset[str]]
    """The names of everything that it is an instance of."""
    from_jar: ClassVar[bool] = False
    instance_bytes: ClassVar[int] = costs.LIBRARY_OBJECT_BYTES
    host_instance_bytes: ClassVar[int] = 0
    """Roughly what an instance takes of the host's memory, if that is far more than the above."""

    def heap_bytes(self) -> int:
        """What the object itself takes of the phone's heap."""
        return self.instance_bytes

    def host_bytes(self) -> int:
        """Its share of `host_limits.MEMORY_BYTES`. When this grows, call `heap.charge_host`."""
        return self.host_instance_bytes


class String(Object):
    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text
        """UTF-16 code units, one to a character."""

    def heap_bytes(self) -> int:
        return self.instance_bytes + costs.CHAR_BYTES * len(getattr(self, "text", ""))


class Class(Object):
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


class Throwable(Object):
    __slots__ = ("message", "trace")

    host_instance_bytes = costs.HOST_BYTES_PER_THROWABLE

    def __init__(self, message: String | None = None) -> None:
        self.message = message
        self.trace: tuple[tuple[Reference, int], ...] = ()
        """Methods and offsets, innermost first. Filled in when it is first caught."""


class Thrown(Exception):
    """A Java exception on its way up the Python stack."""

    def __init__(self, value: Throwable) -> None:
        self.value = value


class Array(Object):
    """`data` is an `array.array`, or a list of references.

    Each type of array also shows it as `ints`, `bytes` and so on, which is how translated code
    reads it: an instruction on the wrong type of array finds no such attribute.
    """

    __slots__ = ("array_length", "data")
    element: ClassVar[str]
    """The elements' class name, or for primitives their descriptor."""
    typecode: ClassVar[str]
    element_bytes: ClassVar[int]

    def __init__(self, data: Any) -> None:
        self.data, self.array_length = data, len(data)

    def heap_bytes(self) -> int:
        return costs.HEADER_BYTES + self.element_bytes * self.array_length


def define_array(name: str, java_types: frozenset[str]) -> type[Array]:
    element = name[2:-1] if name[1] == "L" else name[1:]
    typecode = _TYPECODES.get(name[1], "")
    element_bytes = array.array(typecode).itemsize if typecode else costs.REFERENCE_BYTES
    members = {
        **{"__slots__": (), "java_name": name, "java_types": java_types, "element": element},
        **{"typecode": typecode, "element_bytes": element_bytes},
        ELEMENTS.get(name[1], "references"): Array.__dict__["data"],
    }
    return type("Array", (Array,), members)


def java_error(name: str, message: str | None = None) -> Thrown:
    """An exception of the library's, to raise."""
    kind: Any = LIBRARY[name]
    return Thrown(kind(None if message is None else String(message)))


def null_pointer() -> NoReturn:
    raise java_error("java/lang/NullPointerException")


def check_range(length: int, offset: int, count: int, kind: str = "") -> slice:
    """The slice for `count` items from `offset`; `kind` is "Array" or "String" if it matters."""
    if offset < 0 or count < 0 or offset + count > length:
        raise java_error(f"java/lang/{kind}IndexOutOfBoundsException")
    return slice(offset, offset + count)
