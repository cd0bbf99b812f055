"""The input streams and readers of java.io.

Library code reads a stream with `read_bytes`. That takes bytes in bulk from our own stream classes,
and calls the Java methods `read` only on a stream whose class is defined by the jar.
"""

import codecs
import struct
from array import array
from collections.abc import Callable
from typing import Any

from midp.errors import IllegalArgumentException, IOException
from midp.jvm.formats.classfile import MemberRef
from midp.jvm.formats.text import decode_modified_utf8, to_units
from midp.jvm.library.java import encodings
from midp.jvm.library.java.members import constant_method, delegate, slot_field
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import new_array
from midp.jvm.runtime.calls import call, invoke, raise_unless_io_error
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface, methods_of
from midp.jvm.runtime.objects import Array, Object, check_range, java_error, null_pointer
from midp.phone.engine import Fix

NUMBER_FORMATS = {
    **{"boolean": ">?", "byte": ">b", "char": ">H", "short": ">h"},
    **{"int": ">i", "long": ">q", "float": ">f", "double": ">d"},
}
"""The `struct` format of each primitive type in a data stream."""
_READS = {f"{name} read{name.title()}()": layout for name, layout in NUMBER_FORMATS.items()}
_READS |= {"int readUnsignedByte()": ">B", "int readUnsignedShort()": ">H"}
_CHUNK_BYTES = 4096
_READ_RANGE = "int read(byte[], int, int)"


@java_class("java/io/InputStream", abstract=True, declares="int read()")
class InputStream(Object):
    __slots__ = ()

    do_nothing = constant_method("new()", "void close()", "void mark(int)")
    available = constant_method("int available()", result=0)
    mark_supported = constant_method("boolean markSupported()", result=False)

    def runs_jar_code(self) -> bool:
        """Whether it is a jar's own stream or wraps one, and so must get the calls CLDC names."""
        return self.from_jar and vm().device.has(Fix.CLDC_DETAILS)

    def is_used_up(self) -> bool:
        """Whether even a read of no bytes gives -1, as it does at the end of a byte array."""
        return False

    def read_raw(self, count: int) -> bytes:
        """Read up to `count` bytes by calling `read()`. Library streams override this for speed."""
        data = bytearray()
        while len(data) < count and (byte := call(self, "int read()")) != -1:
            data.append(byte & 255)
            vm().scheduler.spend(costs.STREAM_CALLBACK)
        return bytes(data)

    def _read_until_error(self, buffer: "array[int]", offset: int, count: int) -> int:
        """Store each byte as it comes. An IOException after the first byte only ends the read."""
        done = 0
        try:
            while done < count and (data := InputStream.read_raw(self, 1)):
                buffer[offset + done] = int.from_bytes(data, signed=True)
                done += 1
        except Exception as error:
            if not done:
                raise
            raise_unless_io_error(error)
        return done if done or not count else -1

    @java("int read(byte[]!)")
    def read_array(self, buffer: Any) -> int:
        return int(call(self, _READ_RANGE, buffer, 0, buffer.array_length))

    @java("int read(byte[], int, int)")
    def read_range(self, buffer: "array[int]", offset: int, count: int) -> int:
        check_range(len(buffer), offset, count)
        if self.runs_jar_code() and type(self).read_raw is InputStream.read_raw:
            return self._read_until_error(buffer, offset, count)
        data = self.read_raw(count)
        buffer[offset : offset + len(data)] = array("b", data)
        return len(data) if data or not (count or self.is_used_up()) else -1

    @java("long skip(long)")
    def skip(self, count: int) -> int:
        skipped = 0
        while skipped < count and (data := self.read_raw(min(count - skipped, _CHUNK_BYTES))):
            skipped += len(data)
        return skipped

    @java("void reset()")
    def reset(self) -> None:
        raise IOException("mark/reset not supported")


def _read_singly(stream: InputStream, count: int) -> bytes:
    """Like `read_bytes`, but a jar's own stream is always asked for one byte at a time."""
    return InputStream.read_raw(stream, count) if stream.from_jar else stream.read_raw(count)


def _has_own_bulk_read(stream: InputStream) -> bool:
    """Whether reading a range of bytes would end in a method of the jar."""
    if not stream.runs_jar_code():
        return False
    if isinstance(stream, DataInputStream):  # whose own bulk reads are final
        return stream.source is not None and _has_own_bulk_read(stream.source)
    method = vm().program.find_method(MemberRef(stream.java_name, "read", "([BII)I"))
    return not vm().program.is_library(method.reference.owner)


def read_bytes(stream: InputStream, count: int) -> bytes:
    """Read `count` bytes from a library stream or a jar's own, or fewer if the stream ends."""
    if not _has_own_bulk_read(stream):
        return _read_singly(stream, count)
    data, buffer = bytearray(), new_array("[B", min(count, _CHUNK_BYTES))
    while wanted := min(count - len(data), _CHUNK_BYTES):
        received = min(call(stream, _READ_RANGE, buffer, 0, wanted), wanted)
        if received <= 0:
            break
        vm().scheduler.spend_copying(received // costs.BYTES_COPIED_PER_WORK)
        data += buffer.data[:received]
    return bytes(data)


def read_rest(stream: InputStream) -> bytes:
    """Read to the end. The data must fit the heap, so an endless stream is an OutOfMemoryError."""
    data = bytearray()
    while chunk := read_bytes(stream, _CHUNK_BYTES):
        data += chunk
        vm().heap.reserve(len(data))
    return bytes(data)


@java_class("java/io/ByteArrayInputStream")
class ByteArrayInputStream(InputStream):
    """`data` is the bytes being read. `buffer` is the Java array that holds them, if any."""

    __slots__ = ("buffer", "data", "end", "marked", "position")

    pos_field = slot_field("protected int pos", "position")
    count_field = slot_field("protected int count", "end")
    mark_field = slot_field("protected int mark", "marked")
    mark_supported = constant_method("boolean markSupported()", result=True)

    def __init__(self, data: "bytes | array[int]") -> None:
        """A stream of bytes that are not on the phone's heap, such as a resource's."""
        self.data, self.buffer, self.end = data, None, len(data)
        self.position = self.marked = 0

    @java("new(byte[]!)", "new(byte[]!, int, int)")
    def from_array(self, buffer: Any, offset: int = 0, count: int = 0x7FFF_FFFF) -> None:
        self.data, self.buffer = buffer.bytes, buffer
        self.position = self.marked = offset
        self.end = min(offset + count, len(self.data))

    @property
    @java("protected byte[] buf")
    def buf_field(self) -> Array | None:
        return self.buffer

    @buf_field.setter
    def buf_field(self, buffer: Any) -> None:
        self.data, self.buffer = buffer.bytes if buffer else b"", buffer

    def is_used_up(self) -> bool:
        is_at_end = self.buffer is not None and self.position >= self.end
        return is_at_end and vm().device.has(Fix.CLDC_DETAILS)

    def read_raw(self, count: int) -> bytes:
        count = min(count, self.end - self.position)
        if count <= 0:
            return b""
        data = self.data[check_range(len(self.data), self.position, count, "Array")]
        self.position += count
        if count > costs.FREE_READ_BYTES:
            vm().scheduler.spend_copying(count // costs.BYTES_COPIED_PER_WORK)
        return bytes(data)

    @java("int read()")
    def read(self) -> int:
        if not 0 <= self.position < self.end:
            return -1
        self.position += 1
        return self.data[self.position - 1] & 255

    @java("int available()")
    def available(self) -> int:
        return min(max(self.end - self.position, 0), len(self.data))

    @java("void mark(int)")
    def mark(self, _limit: int) -> None:
        self.marked = self.position

    @java("void reset()")
    def reset(self) -> None:
        self.position = self.marked


_DATA_INPUT = """
    void readFully(byte[])
    void readFully(byte[], int, int)
    int skipBytes(int)
    String readUTF()
"""
java_interface("java/io/DataInput", _DATA_INPUT + "\n".join(_READS))


@java_class("java/io/DataInputStream", implements="DataInput")
class DataInputStream(InputStream):
    __slots__ = ("source",)

    in_field = slot_field("protected InputStream in", "source")

    @java("new(InputStream?)")
    def __init__(self, source: InputStream | None) -> None:
        self.source: Any = source

    def read_raw(self, count: int) -> bytes:
        return _read_singly(self.source or null_pointer(), count)

    def _reads_jar(self) -> bool:
        if isinstance(self.source, DataInputStream) and vm().device.has(Fix.CLDC_DETAILS):
            vm().scheduler.meter(costs.HOST_WORK_PER_NESTED_STREAM)
        return self.source is not None and self.source.runs_jar_code()

    def runs_jar_code(self) -> bool:
        return super().runs_jar_code() or self._reads_jar()

    def is_used_up(self) -> bool:
        return self.source is not None and self.source.is_used_up()

    def read_exactly(
        self, count: int, read: Callable[[InputStream, int], bytes] = _read_singly
    ) -> bytes:
        data = read(self, count)
        if len(data) < count:
            raise java_error("java/io/EOFException")
        return data

    @java("int read()")
    def read(self) -> int:
        return (self.read_raw(1) or (-1,))[0]

    @java("int read(byte[]!, int, int)")
    def read_from_source(self, buffer: Any, offset: int, count: int, depth: int) -> Any:
        if self._reads_jar():
            return invoke(self.source, _READ_RANGE, buffer, offset, count, depth=depth)
        return self.read_range(buffer.bytes, offset, count)

    @java("void readFully(byte[]!)", "void readFully(byte[]!, int, int)")
    def read_fully(self, buffer: Any, offset: int = 0, count: int | None = None) -> None:
        """At the end of the stream, the bytes read so far stay in `buffer`.

        Games rely on this: they read into an oversized buffer and catch the EOFException.
        """
        count = len(buffer.bytes) if count is None else count
        if self._reads_jar():
            end = check_range(len(buffer.bytes), offset, count).stop
            while offset < end:
                received = call(self.source, _READ_RANGE, buffer, offset, end - offset)
                if received < 0:
                    raise java_error("java/io/EOFException")
                offset += received
        elif max(self.read_range(buffer.bytes, offset, count), 0) < count:
            raise java_error("java/io/EOFException")

    @java("long skip(long)")
    def skip_in_source(self, count: int, depth: int) -> Any:
        if self._reads_jar():
            return invoke(self.source, "long skip(long)", count, depth=depth)
        return self.skip(count)

    @java("int skipBytes(int)")
    def skip_bytes(self, count: int) -> int:
        if not (self._reads_jar()):
            return self.skip(count)
        left = count
        while left > 0 and (skipped := call(self.source, "long skip(long)", left)) > 0:
            left -= min(skipped, left)
        return count - left

    @java("String readUTF()")
    def read_utf(self) -> str:
        return _decode_utf(self.read_exactly(int.from_bytes(self.read_exactly(2)), read_bytes))

    @staticmethod
    @java("static String readUTF(DataInput)")
    def read_utf_from(source: Object) -> str:
        length = call(source, "int readUnsignedShort()") & 0xFFFF
        return _decode_utf(bytes(call(source, "byte readByte()") & 255 for _ in range(length)))


def _decode_utf(data: bytes) -> str:
    try:
        return decode_modified_utf8(data)
    except UnicodeDecodeError:
        raise java_error("java/io/UTFDataFormatException") from None


def _number_reader(layout: struct.Struct) -> Callable[[DataInputStream], Any]:
    return lambda self: layout.unpack(self.read_exactly(layout.size))[0]


_DELEGATED = ("void close()", "void mark(int)", "void reset()", "boolean markSupported()")
_data_method = methods_of(DataInputStream)
for _signature, _layout in _READS.items():
    _data_method(_signature, work=costs.DATA_STREAM_NUMBER)(_number_reader(struct.Struct(_layout)))
for _signature in (*_DELEGATED, "int available()"):
    _data_method(_signature)(delegate(_signature, "source"))


@java_class("java/io/Reader", abstract=True, declares="int read(char[], int, int)\nvoid close()")
class Reader(Object):
    __slots__ = ("lock",)

    lock_field = slot_field("protected Object lock", "lock")
    ready = constant_method("boolean ready()", result=False)
    mark_supported = constant_method("boolean markSupported()", result=False)

    @java("new()", "new(Object)")
    def __init__(self, lock: Object | None = None) -> None:
        self.lock = lock or self

    @java("int read(char[]!)")
    def read_array(self, buffer: Array) -> int:
        return int(call(self, "int read(char[], int, int)", buffer, 0, buffer.array_length))

    @java("int read()")
    def read(self) -> int:
        buffer = vm().linker.array_class("[C")(array("H", [0]))
        return -1 if self.read_array(buffer) < 0 else int(buffer.data[0])

    @java("long skip(long)")
    def skip(self, count: int) -> int:
        if count < 0 and vm().device.has(Fix.CLDC_DETAILS):
            raise IllegalArgumentException("skip value is negative")
        skipped = 0
        while skipped < count and call(self, "int read()") >= 0:
            vm().scheduler.spend(costs.STREAM_CALLBACK)
            skipped += 1
        return skipped

    @java("void mark(int)", "void reset()")
    def mark_unsupported(self, *_: int) -> None:
        raise IOException("mark/reset not supported")


@java_class("java/io/InputStreamReader")
class InputStreamReader(Reader):
    """Never reads ahead: games read a text header through a reader, then use the stream directly.

    `decoded` holds text that has not been returned yet, and `undecoded` an incomplete character.
    """

    __slots__ = ("codec", "decoded", "source", "undecoded")

    @java("new(InputStream)", "new(InputStream, String)")
    def __init__(self, source: InputStream, encoding: str | None = None) -> None:
        super().__init__()
        self.codec = encodings.codec(encoding)
        self.source: InputStream | None = source
        self.decoded, self.undecoded = "", b""

    def _checked_source(self) -> InputStream:
        """The underlying stream. Throws IOException if the reader is closed."""
        if self.source is None:
            raise IOException("Stream closed")
        return self.source

    def _read_text(self, count: int) -> str:
        source = self._checked_source()
        if self.codec == "utf-16":
            self.codec, self.undecoded = encodings.byte_order(_read_singly(source, 2))
        decoder = codecs.getincrementaldecoder(self.codec)("replace")
        text = self.decoded + decoder.decode(self.undecoded)
        while len(text) < count:
            data = _read_singly(source, count - len(text))  # Each needs at least one byte.
            text += to_units(decoder.decode(data, final=not data))
            if not data:
                break
        self.decoded, self.undecoded = text[count:], decoder.getstate()[0]
        return text[:count]

    @java("int read()", work=costs.READER_READ)
    def read(self) -> int:
        char = self._read_text(1)
        return ord(char) if char else -1

    @java("int read(char[], int, int)", work=costs.READER_READ)
    def read_range(self, buffer: "array[int]", offset: int, count: int) -> int:
        check_range(len(buffer), offset, count)
        text = self._read_text(count)
        buffer[offset : offset + len(text)] = array("H", map(ord, text))
        return len(text) if text or not count else -1

    @java("boolean ready()")
    def ready(self) -> bool:
        return bool(self.decoded) or call(self._checked_source(), "int available()") > 0

    @java("boolean markSupported()")
    def mark_supported(self) -> bool:
        if self.source is None and vm().device.has(Fix.CLDC_DETAILS):
            return False
        return bool(call(self._checked_source(), "boolean markSupported()"))

    @java("void mark(int)")
    def mark(self, limit: int) -> None:
        source = self._checked_source()
        if source.runs_jar_code() and not self.mark_supported():
            raise IOException("mark/reset not supported")
        call(source, "void mark(int)", limit)

    @java("void reset()")
    def reset(self) -> None:
        call(self._checked_source(), "void reset()")
        self.decoded, self.undecoded = "", b""

    @java("void close()")
    def close(self) -> None:
        source, self.source = self.source, None
        if source:
            call(source, "void close()")
