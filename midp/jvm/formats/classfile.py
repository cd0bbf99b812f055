"""Class files and type descriptors, as defined by chapter 4 of the JVM specification."""

import dataclasses
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from midp.jvm.formats.archive import UnreadableFile
from midp.jvm.formats.text import decode_modified_utf8

PUBLIC, PRIVATE, STATIC, FINAL, SYNCHRONIZED = 0x1, 0x2, 0x8, 0x10, 0x20
NATIVE, INTERFACE, ABSTRACT = 0x100, 0x200, 0x400

UTF8, INTEGER, FLOAT, LONG, DOUBLE, CLASS, STRING = 1, 3, 4, 5, 6, 7, 8
FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE = 9, 10, 11, 12

_Key = tuple[str, str]  # a member's name and descriptor
_LAYOUTS = {
    **{INTEGER: ">i", FLOAT: ">f", LONG: ">q", DOUBLE: ">d", CLASS: ">H", STRING: ">H"},
    **dict.fromkeys((FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE), ">HH"),
    **{15: ">BH", 16: ">H", 17: ">HH", 18: ">HH", 19: ">H", 20: ">H"},  # Java 7 on: skipped
}
_TYPE = r"\[{0,255}(?:[BCDFIJSZ]|L[^;\[]+;)"
_FIELD_TYPE = re.compile(_TYPE)
_METHOD_TYPE = re.compile(rf"\(((?:{_TYPE}){{0,255}})\)(V|{_TYPE})")


class ClassFormatError(Exception):
    """The bytes are not a class that a JVM would accept."""


class MemberRef(NamedTuple):
    """A symbolic reference to a field or method. `owner` is a class name, with slashes."""

    owner: str
    name: str
    descriptor: str


class Handler(NamedTuple):
    """An entry of a method's exception table. It covers the offsets `start <= pc < end`."""

    start: int
    end: int
    target: int
    catches: str


@lru_cache(maxsize=4096)
def split_descriptor(descriptor: str) -> tuple[tuple[str, ...], str]:
    """A method's parameter types and its result type."""
    match = _METHOD_TYPE.fullmatch(descriptor)
    if not match:
        raise ClassFormatError("a method descriptor is malformed")
    return tuple(_FIELD_TYPE.findall(match[1])), match[2]


def java_name(type_name: str) -> str:
    """`java/lang/String` as `java.lang.String`."""
    return type_name.replace("/", ".")


def describe_member(member: MemberRef) -> str:
    """A field or method as messages name it: `a.B.c:I` or `a.B.d(I)V`."""
    separator = "" if member.descriptor.startswith("(") else ":"
    return f"{java_name(member.owner)}.{member.name}{separator}{member.descriptor}"


def _field_type(descriptor: str) -> str:
    if not _FIELD_TYPE.fullmatch(descriptor):
        raise ClassFormatError("a field descriptor is malformed")
    return descriptor


class _ByteReader:
    def __init__(self, data: bytes) -> None:
        self.data, self.position = data, 0

    def take(self, count: int) -> bytes:
        self.position += count
        if self.position > len(self.data):
            raise ClassFormatError("it is cut short")
        return self.data[self.position - count : self.position]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def short(self) -> int:
        return int.from_bytes(self.take(2))


class ConstantPool:
    """A class's constants. An entry is validated only when it is looked up."""

    def __init__(self) -> None:
        self.entries: list[tuple[Any, ...]] = [(0,)]

    def read(self, reader: _ByteReader) -> None:
        count = reader.short()
        while len(self.entries) < count:
            (tag,) = reader.take(1)
            if tag == UTF8:
                self.entries.append((tag, reader.take(reader.short())))
            elif tag in _LAYOUTS:
                self.entries.append((tag, *reader.unpack(_LAYOUTS[tag])))
                if tag in (LONG, DOUBLE):
                    self.entries.append((0,))
            else:
                raise ClassFormatError(f"its constant pool has the unknown tag {tag}")

    def _entry(self, index: int, *tags: int) -> tuple[Any, ...]:
        if index >= len(self.entries) or self.entries[index][0] not in tags:
            raise ClassFormatError(f"constant {index} is missing or of the wrong kind")
        return self.entries[index]

    def text(self, index: int) -> str:
        data: bytes = self._entry(index, UTF8)[1]
        try:
            return decode_modified_utf8(data)
        except UnicodeDecodeError:
            # Fan translations patch text in legacy encodings into the pool, and phones ran them.
            return data.decode("latin-1")

    def class_name(self, index: int) -> str:
        name = self.text(self._entry(index, CLASS)[1])
        return _field_type(name) if name.startswith("[") else name

    def reference(self, index: int, *tags: int) -> MemberRef:
        tag, owner, pair = self._entry(index, *tags)
        name, descriptor = map(self.text, self._entry(pair, NAME_AND_TYPE)[1:])
        (_field_type if tag == FIELD else split_descriptor)(descriptor)
        return MemberRef(self.class_name(owner), name, descriptor)

    def constant(self, index: int) -> tuple[int, Any]:
        """The tag and value of a number, string or class constant."""
        tag, value = self._entry(index, INTEGER, FLOAT, LONG, DOUBLE, STRING, CLASS)
        if tag == CLASS:
            return tag, self.class_name(index)
        return tag, self.text(value) if tag == STRING else value


@dataclass(eq=False)
class Field:
    reference: MemberRef
    flags: int
    constant: int | float | str | None = None  # a static field's ConstantValue attribute


@dataclass(eq=False)
class Method:
    reference: MemberRef
    flags: int
    pool: ConstantPool = dataclasses.field(default_factory=ConstantPool)
    code: bytes = b""
    handlers: tuple[Handler, ...] = ()
    lines: tuple[tuple[int, int], ...] = ()
    """The line number table, as sorted (offset, source line) pairs."""


@dataclass(eq=False)
class ClassFile:
    """A parsed class. A member's key includes its type, since obfuscators overload even fields."""

    name: str
    flags: int
    parent: str
    interfaces: tuple[str, ...]
    fields: dict[_Key, Field]
    methods: dict[_Key, Method]
    source_file: str = ""  # such as "Ship.java", if the compiler left it in


def parse_class(data: bytes) -> ClassFile:
    """Raises ClassFormatError if the class is malformed. Its bytecode is not decoded yet.

    Phones skipped the tables that only debuggers read, so a fault in one of those is ignored.
    """
    if isinstance(data, UnreadableFile):
        raise ClassFormatError(f"its file {data.fault}")
    reader = _ByteReader(data)
    magic, _minor, major = reader.unpack(">IHH")
    if magic != 0xCAFEBABE or major < 45:
        raise ClassFormatError("it is not a class file")
    pool = ConstantPool()
    pool.read(reader)
    flags, this, parent = reader.unpack(">HHH")
    name = pool.class_name(this)
    interfaces = tuple(pool.class_name(reader.short()) for _ in range(reader.short()))
    fields = dict(_read_field(reader, pool, name) for _ in range(reader.short()))
    methods = dict(_read_method(reader, pool, name) for _ in range(reader.short()))
    file = ClassFile(name, flags, pool.class_name(parent), interfaces, fields, methods)
    with suppress(ClassFormatError):  # A game can run without its class's own attributes.
        for attribute, body in _attributes(reader, pool):
            if attribute == "SourceFile":
                file.source_file = pool.text(body.short())
    return file


def _attributes(reader: _ByteReader, pool: ConstantPool) -> Iterator[tuple[str, _ByteReader]]:
    """Each attribute's name and body. The name is empty if its index is bad."""
    for _ in range(reader.short()):
        index, length = reader.unpack(">HI")
        name = ""
        with suppress(ClassFormatError):
            name = pool.text(index)
        yield name, _ByteReader(reader.take(length))


def _read_field(reader: _ByteReader, pool: ConstantPool, owner: str) -> tuple[_Key, Field]:
    flags, name, type_index = reader.unpack(">HHH")
    descriptor = _field_type(pool.text(type_index))
    field = Field(MemberRef(owner, pool.text(name), descriptor), flags)
    for attribute, body in _attributes(reader, pool):
        if attribute == "ConstantValue" and flags & STATIC:
            tag, field.constant = pool.constant(body.short())
            if tag != {"J": LONG, "F": FLOAT, "D": DOUBLE, "L": STRING}.get(descriptor[0], INTEGER):
                raise ClassFormatError("a field's constant is of the wrong type")
    return field.reference[1:], field


def _read_method(reader: _ByteReader, pool: ConstantPool, owner: str) -> tuple[_Key, Method]:
    flags, name, descriptor = reader.unpack(">HHH")
    method = Method(MemberRef(owner, pool.text(name), pool.text(descriptor)), flags, pool)
    split_descriptor(method.reference.descriptor)
    if method.reference.name == "<clinit>":
        method.flags = STATIC  # Old compilers set any flags here; a JVM ignores them.
    has_unnamed = False
    for attribute, body in _attributes(reader, pool):
        has_unnamed |= not attribute
        if attribute == "Code":
            _read_code(body, method)
    if has_unnamed and not method.code and not method.flags & (ABSTRACT | NATIVE):
        raise ClassFormatError("a method's code is missing")
    return method.reference[1:], method


def _read_code(reader: _ByteReader, method: Method) -> None:
    _max_stack, _max_locals, length = reader.unpack(">HHI")
    if not 0 < length < 0x10000:
        raise ClassFormatError("a method's code is empty or over 64 KB")
    method.code = reader.take(length)
    method.handlers = tuple(
        Handler(start, end, target, method.pool.class_name(kind) if kind else "java/lang/Throwable")
        for start, end, target, kind in struct.iter_unpack(">HHHH", reader.take(8 * reader.short()))
    )
    with suppress(ClassFormatError):
        for attribute, body in _attributes(reader, method.pool):
            if attribute == "LineNumberTable":
                table = body.take(4 * body.short())
                method.lines = tuple(sorted(struct.iter_unpack(">HH", table)))
