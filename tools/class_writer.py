"""Writes class files: stubs to compile against, and for tests, bytecode that no compiler emits."""

import struct
from collections.abc import Sequence

from midp.jvm.formats import classfile
from midp.jvm.formats.text import encode_modified_utf8

_WIDE_TAGS = (classfile.LONG, classfile.DOUBLE)  # Such a constant takes two indices.
_NUMBERS = {
    "J": (classfile.LONG, ">q"),
    "F": (classfile.FLOAT, ">f"),
    "D": (classfile.DOUBLE, ">d"),
}


def _shorts(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}H", *numbers)


def _table(items: Sequence[bytes]) -> bytes:
    return _shorts(len(items)) + b"".join(items)


class ClassWriter:
    """Builds one class; `bytes(writer)` is its class file.

    `type`, `value` and `member` add a constant, and return its index as a two-byte operand.
    """

    def __init__(
        self,
        name: str,
        parent: str = "java/lang/Object",
        interfaces: Sequence[str] = (),
        flags: int = classfile.PUBLIC,
    ) -> None:
        self.name = name
        self._pool: dict[bytes, bytes] = {}
        self._next_index = 1
        self._fields: list[bytes] = []
        self._methods: list[bytes] = []
        indices = [self.type(each) for each in interfaces]
        self._head = _shorts(flags) + self.type(name) + self.type(parent) + _table(indices)

    def _constant(self, tag: int, body: bytes) -> bytes:
        entry = bytes([tag]) + body
        if entry not in self._pool:
            self._pool[entry] = _shorts(self._next_index)
            self._next_index += 2 if tag in _WIDE_TAGS else 1
        return self._pool[entry]

    def _text(self, text: str) -> bytes:
        data = encode_modified_utf8(text)
        return self._constant(classfile.UTF8, _shorts(len(data)) + data)

    def type(self, name: str) -> bytes:
        return self._constant(classfile.CLASS, self._text(name))

    def value(self, value: float | str, descriptor: str = "I") -> bytes:
        if isinstance(value, str):
            return self._constant(classfile.STRING, self._text(value))
        tag, layout = _NUMBERS.get(descriptor, (classfile.INTEGER, ">i"))
        return self._constant(tag, struct.pack(layout, value))

    def member(self, owner: str, name: str, descriptor: str) -> bytes:
        pair = self._constant(classfile.NAME_AND_TYPE, self._text(name) + self._text(descriptor))
        tag = classfile.METHOD if descriptor.startswith("(") else classfile.FIELD
        return self._constant(tag, self.type(owner) + pair)

    def _attribute(self, name: str, body: bytes) -> bytes:
        return self._text(name) + struct.pack(">I", len(body)) + body

    def _entry(self, flags: int, name: str, descriptor: str, attributes: list[bytes]) -> bytes:
        return _shorts(flags) + self._text(name) + self._text(descriptor) + _table(attributes)

    def field(
        self, flags: int, name: str, descriptor: str, value: float | str | None = None
    ) -> None:
        attributes = []
        if value is not None:
            attributes.append(self._attribute("ConstantValue", self.value(value, descriptor)))
        self._fields.append(self._entry(flags, name, descriptor, attributes))

    def method(
        self,
        flags: int,
        name: str,
        descriptor: str,
        code: bytes = b"",
        handlers: Sequence[tuple[int, int, int]] = (),
        throws: Sequence[str] = (),
    ) -> None:
        """A handler is (start, end, target), and catches everything."""
        attributes = []
        if code:
            catches = _table([_shorts(*handler, 0) for handler in handlers])
            body = _shorts(64, 512) + struct.pack(">I", len(code)) + code + catches + _table([])
            attributes.append(self._attribute("Code", body))
        if throws:
            attributes.append(self._attribute("Exceptions", _table([*map(self.type, throws)])))
        self._methods.append(self._entry(flags, name, descriptor, attributes))

    def __bytes__(self) -> bytes:
        pool = _shorts(self._next_index) + b"".join(self._pool)
        members = _table(self._fields) + _table(self._methods) + _table([])
        return b"\xca\xfe\xba\xbe" + _shorts(3, 45) + pool + self._head + members
