"""Java's values as Python holds them. Numbers are Python's own, and null is None."""

from __future__ import annotations

import array
from typing import Any, ClassVar, NoReturn

from midp.jvm.formats.classfile import MemberRef
from midp.jvm.pygen.names import ELEMENTS
from midp.jvm.runtime import costs

LIBRARY: dict[str, type[Object]] = {}
"""The library's classes by their Java names. A jar cannot replace one."""

StackTrace = tuple[tuple[MemberRef, int], ...]  # methods and bytecode offsets, innermost first

_TYPECODES = dict(zip("ZBCSIJFD", "bbHhiqfd", strict=True))


class Object:
    """java.lang.Object. In Python, an instance is always true and equal only to itself."""

    __slots__ = ("identity",)
    identity: int  # the identity hash code, which is unset until it is first asked for

    java_name: ClassVar[str]
    java_types: ClassVar[frozenset[str]]
    """The names of all the classes and interfaces that an instance belongs to."""
    from_jar: ClassVar[bool] = False
    instance_bytes: ClassVar[int] = costs.LIBRARY_OBJECT_BYTES
    host_instance_bytes: ClassVar[int] = 0
    """Roughly an instance's size on the host, if that is far more than `instance_bytes`."""

    def heap_bytes(self) -> int:
        """The object's size on the phone's heap, without the objects that it refers to."""
        return self.instance_bytes

    def host_bytes(self) -> int:
        """Its share of `host_limits.MEMORY_BYTES`. When this grows, call `heap.charge_host`."""
        return self.host_instance_bytes


class String(Object):
    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text  # UTF-16 code units, one to a character

    def heap_bytes(self) -> int:
        return self.instance_bytes + costs.CHAR_BYTES * len(getattr(self, "text", ""))


class Class(Object):
    """java.lang.Class. `name` has slashes, or is an array's descriptor."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


class Throwable(Object):
    __slots__ = ("message", "trace")

    host_instance_bytes = costs.HOST_BYTES_PER_THROWABLE

    def __init__(self, message: String | None = None) -> None:
        self.message = message
        self.trace: StackTrace = ()  # filled in when the exception is first caught


class Thrown(Exception):
    """A Java exception on its way up the Python stack."""

    def __init__(self, value: Throwable) -> None:
        self.value = value


class Array(Object):
    """`data` is an `array.array`, or a list of references or of another number system's floats.

    Each array class also exposes `data` as `ints`, `bytes` and so on. Translated code uses those
    names, so an instruction that is given the wrong type of array raises AttributeError.
    """

    __slots__ = ("array_length", "data")
    element: ClassVar[str]  # the elements' class name, or for primitives their descriptor
    typecode: ClassVar[str]
    element_bytes: ClassVar[int]

    def __init__(self, data: Any) -> None:
        self.data, self.array_length = data, len(data)

    def heap_bytes(self) -> int:
        return costs.HEADER_BYTES + self.element_bytes * self.array_length


def define_array(name: str, java_types: frozenset[str]) -> type[Array]:
    """The Python class for an array type, such as `[I`."""
    element = name[2:-1] if name[1] == "L" else name[1:]
    typecode = _TYPECODES.get(name[1], "")
    element_bytes = array.array(typecode).itemsize if typecode else costs.REFERENCE_BYTES
    members = {
        **{"__slots__": (), "java_name": name, "java_types": java_types, "element": element},
        **{"typecode": typecode, "element_bytes": element_bytes},
        ELEMENTS[name[1]]: Array.__dict__["data"],
    }
    return type("Array", (Array,), members)


def is_scene_object(value: object) -> bool:
    """Whether it is the peer of an M3G Object3D. This does not need `midp.m3g` to be loaded."""
    return getattr(type(value), "is_scene_object", False)


def java_error(name: str, message: str | None = None) -> Thrown:
    """An exception of the library class `name`, ready to raise."""
    cls: Any = LIBRARY[name]
    return Thrown(cls(None if message is None else String(message)))


def null_pointer() -> NoReturn:
    raise java_error("java/lang/NullPointerException")


def check_range(length: int, offset: int, count: int, kind: str = "") -> slice:
    """The slice of `count` items from `offset`, or IndexOutOfBoundsException.

    With a `kind` of "Array" or "String", the exception is that subclass.
    """
    if offset < 0 or count < 0 or offset + count > length:
        raise java_error(f"java/lang/{kind}IndexOutOfBoundsException")
    return slice(offset, offset + count)
