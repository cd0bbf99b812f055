"""Reading bytes and numbers from a resource or an array, directly or through a DataInputStream."""

from array import array

from midp.jvm.library.java.io.input import ByteArrayInputStream, DataInputStream
from midp.jvm.native.cpython import BYTES_DATA, ITEMS, SIZE, slot_offset
from midp.jvm.native.library.intrinsic import MISS, intrinsic
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.numbers import count_at, store_integer
from midp.jvm.native.support.objects import slot_of_type
from midp.jvm.native.support.primitives import load, load8
from midp.jvm.native.support.references import type_of

_DATA, _END, _POSITION = (
    slot_offset(ByteArrayInputStream, name) for name in ("data", "end", "position")
)
_SOURCE = slot_offset(DataInputStream, "source")


@routine
def _read_unsigned(stream: int, count: int) -> int:
    """A big-endian number of up to four bytes, or MISS at the end of the stream."""
    resource, buffer = (
        slot_of_type(stream, _DATA, id(bytes)),
        slot_of_type(stream, _DATA, id(array)),
    )
    start, total = count_at(stream + _POSITION), 0
    if not (resource or buffer) or start < 0 or start + count > count_at(stream + _END):
        return MISS
    if start + count > load((resource | buffer) + SIZE):
        return MISS
    data = resource + BYTES_DATA if resource else load(buffer + ITEMS)
    for index in range(count):
        total = total << 8 | load8(data + start + index)
    store_integer(stream + _POSITION, start + count)
    return total


@intrinsic(ByteArrayInputStream, "int read()")
def _read(run: int, stream: int) -> int:
    return _read_unsigned(stream, 1)


@inline
def _read_through(stream: int, count: int) -> int:
    """A jar's own subclass of either stream may override `read`, so it is left to Python."""
    source = slot_of_type(stream, _SOURCE, id(ByteArrayInputStream))
    is_plain = source != 0 and type_of(stream) == id(DataInputStream)
    return _read_unsigned(source, count) if is_plain else MISS


@inline
def _signed(value: int, bits: int) -> int:
    return MISS if value == MISS else value << 64 - bits >> 64 - bits


@intrinsic(DataInputStream, "int read()", "int readUnsignedByte()")
def _read_unsigned_byte(run: int, stream: int) -> int:
    return _read_through(stream, 1)


@intrinsic(DataInputStream, "byte readByte()")
def _read_byte(run: int, stream: int) -> int:
    return _signed(_read_through(stream, 1), 8)


@intrinsic(DataInputStream, "int readUnsignedShort()", "char readChar()")
def _read_unsigned_short(run: int, stream: int) -> int:
    return _read_through(stream, 2)


@intrinsic(DataInputStream, "short readShort()")
def _read_short(run: int, stream: int) -> int:
    return _signed(_read_through(stream, 2), 16)


@intrinsic(DataInputStream, "int readInt()", "float readFloat()")
def _read_word(run: int, stream: int) -> int:
    return _signed(_read_through(stream, 4), 32)
