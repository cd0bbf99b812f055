"""Input streams and readers."""

import codecs
import struct
from array import array
from collections.abc import Callable
from typing import Any

from midp.errors import IOException
from midp.jvm.formats.text import decode_modified_utf8, to_units
from midp.jvm.library.java import encodings
from midp.jvm.library.java.lang.object import class_method
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface, methods_of
from midp.jvm.runtime.objects import Array, Class, Object, check_range, java_error, null_pointer

NUMBER_LAYOUTS = {
    **{"boolean": ">?", "byte": ">b", "char": ">H", "short": ">h"},
    **{"int": ">i", "long": ">q", "float": ">f", "double": ">d"},
}
_READS = {f"{name} read{name.title()}()": layout for name, layout in NUMBER_LAYOUTS.items()}
_READS |= {"int readUnsignedByte()": ">B", "int readUnsignedShort()": ">H"}
_CHUNK = 4096


@java_class("java/io/InputStream", abstract=True, declares="int read()")
class InputStream(Object):
    __slots__ = ()

    @java("new()", "void close()", "void mark(int)")
    def do_nothing(self, *_: int) -> None:
        pass

    def take(self, count: int) -> bytes:
        """Up to `count` bytes. Ours override this; a game's own streams come through Java."""
        data = bytearray()
        while len(data) < count and (byte := call(self, "int read()")) != -1:
            data.append(byte & 255)
            vm().scheduler.spend(costs.STREAM_CALLBACK)
        return bytes(data)

    @java("int read(byte[]!)")
    def read_all_of(self, buffer: Any) -> int:
        return int(call(self, "int read(byte[], int, int)", buffer, 0, buffer.array_length))

    @java("int read(byte[], int, int)")
    def read_into(self, buffer: "array[int]", offset: int, count: int) -> int:
        check_range(len(buffer), offset, count)
        data = self.take(count)
        buffer[offset : offset + len(data)] = array("b", data)
        return len(data) if data or not count else -1

    @java("long skip(long)")
    def skip(self, count: int) -> int:
        skipped = 0
        while skipped < count and (data := self.take(min(count - skipped, _CHUNK))):
            skipped += len(data)
        return skipped

    @java("int available()", "boolean markSupported()")
    def nothing(self) -> int:
        return 0

    @java("void reset()")
    def reset(self) -> None:
        raise IOException("mark/reset not supported")


def read_bytes(stream: InputStream, count: int) -> bytes:
    """As many as `count` bytes, from any stream: fewer only at its end."""
    return InputStream.take(stream, count) if stream.from_jar else stream.take(count)


def read_rest(stream: InputStream) -> bytes:
    """All that a stream holds, charged to the heap so that an endless one ends."""
    data = bytearray()
    while chunk := read_bytes(stream, _CHUNK):
        data += chunk
        vm().heap.reserve(len(data))
    return bytes(data)


@java_class("java/io/ByteArrayInputStream")
class ByteArrayInputStream(InputStream):
    __slots__ = ("buffer", "data", "end", "marked", "position")

    def __init__(self, data: "bytes | array[int]") -> None:
        """A stream of bytes that are not on the phone's heap, such as a resource's."""
        self.data, self.buffer, self.end = data, None, len(data)
        self.position = self.marked = 0

    @java("new(byte[]!)", "new(byte[]!, int, int)")
    def over(self, buffer: Any, offset: int = 0, count: int = 0x7FFF_FFFF) -> None:
        self.data, self.buffer = buffer.bytes, buffer
        self.position = self.marked = offset
        self.end = min(offset + count, len(self.data))

    def take(self, count: int) -> bytes:
        count = min(count, self.end - self.position)
        if count <= 0:
            return b""
        data = self.data[check_range(len(self.data), self.position, count, "Array")]
        self.position += count
        if count > costs.FREE_READ_BYTES:
            vm().scheduler.spend(count // costs.BYTES_COPIED_PER_WORK)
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

    @java("boolean markSupported()")
    def mark_supported(self) -> bool:
        return True

    @java("void mark(int)")
    def mark(self, _limit: int) -> None:
        self.marked = self.position

    @java("void reset()")
    def reset(self) -> None:
        self.position = self.marked


def slot_field(name: str) -> property:
    """A protected field that is simply one of our slots."""
    return property(
        lambda self: getattr(self, name), lambda self, value: setattr(self, name, value)
    )


def _set_buffer(self: ByteArrayInputStream, buffer: Any) -> None:
    self.data, self.buffer = buffer.bytes, buffer


_array_stream = methods_of(ByteArrayInputStream)
_array_stream("protected byte[] buf")(property(lambda self: self.buffer, _set_buffer))
for _field, _slot in (("pos", "position"), ("count", "end"), ("mark", "marked")):
    _array_stream(f"protected int {_field}")(slot_field(_slot))


@class_method("InputStream getResourceAsStream(String)", work=costs.OPEN_RESOURCE)
def _resource(self: Class, name: str) -> InputStream | None:
    data = vm().program.jar.resource(name, self.name.rpartition("/")[0])
    if data is None:
        return None
    vm().allocate(ByteArrayInputStream.instance_bytes)
    return ByteArrayInputStream(data)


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

    @java("new(InputStream?)")
    def __init__(self, source: InputStream | None) -> None:
        self.source = source

    def take(self, count: int) -> bytes:
        return read_bytes(self.source or null_pointer(), count)

    def take_exactly(self, count: int) -> bytes:
        data = read_bytes(self, count)
        if len(data) < count:
            raise java_error("java/io/EOFException")
        return data

    @java("int read()")
    def read(self) -> int:
        return (self.take(1) or (-1,))[0]

    @java("void readFully(byte[])", "void readFully(byte[], int, int)")
    def read_fully(self, buffer: "array[int]", offset: int = 0, count: int | None = None) -> None:
        count = len(buffer) if count is None else count
        # What there is, is kept: games read into a buffer that is too large and catch the EOF.
        if max(self.read_into(buffer, offset, count), 0) < count:
            raise java_error("java/io/EOFException")

    @java("int skipBytes(int)")
    def skip_bytes(self, count: int) -> int:
        return self.skip(count)

    @java("String readUTF()")
    def read_text(self) -> str:
        return _text(self.take_exactly(int.from_bytes(self.take_exactly(2))))

    @staticmethod
    @java("static String readUTF(DataInput)")
    def read_text_of(source: Object) -> str:
        length = call(source, "int readUnsignedShort()") & 0xFFFF
        return _text(bytes(call(source, "byte readByte()") & 255 for _ in range(length)))


def _text(data: bytes) -> str:
    try:
        return decode_modified_utf8(data)
    except UnicodeDecodeError:
        raise java_error("java/io/UTFDataFormatException") from None


def _number_reader(layout: struct.Struct) -> Callable[[DataInputStream], Any]:
    return lambda self: layout.unpack(self.take_exactly(layout.size))[0]


def passed_on(signature: str, slot: str) -> Callable[..., Any]:
    """A method that calls the same method of the stream that this one wraps."""
    return lambda self, *arguments: call(getattr(self, slot), signature, *arguments)


_STREAM_STATE = ("void close()", "void mark(int)", "void reset()", "boolean markSupported()")
_data_stream = methods_of(DataInputStream)
_data_stream("protected InputStream in")(slot_field("source"))
for _signature, _layout in _READS.items():
    _data_stream(_signature, work=costs.DATA_STREAM_NUMBER)(_number_reader(struct.Struct(_layout)))
for _signature in (*_STREAM_STATE, "int available()"):
    _data_stream(_signature)(passed_on(_signature, "source"))


@java_class("java/io/Reader", abstract=True, declares="int read(char[], int, int)\nvoid close()")
class Reader(Object):
    __slots__ = ("lock",)

    @java("new()", "new(Object)")
    def __init__(self, lock: Object | None = None) -> None:
        self.lock = lock or self

    @java("int read(char[]!)")
    def read_all_of(self, buffer: Array) -> int:
        return int(call(self, "int read(char[], int, int)", buffer, 0, buffer.array_length))

    @java("int read()")
    def read(self) -> int:
        buffer = vm().linker.array_class("[C")(array("H", [0]))
        return -1 if self.read_all_of(buffer) < 0 else int(buffer.data[0])

    @java("long skip(long)")
    def skip(self, count: int) -> int:
        skipped = 0
        while skipped < count and call(self, "int read()") >= 0:
            vm().scheduler.spend(costs.STREAM_CALLBACK)
            skipped += 1
        return skipped

    @java("boolean ready()", "boolean markSupported()")
    def no(self) -> bool:
        return False

    @java("void mark(int)", "void reset()")
    def unsupported(self, *_: int) -> None:
        raise IOException("mark/reset not supported")


methods_of(Reader)("protected Object lock")(slot_field("lock"))


@java_class("java/io/InputStreamReader")
class InputStreamReader(Reader):
    """It never reads ahead: games read a text header through one, then go on with the stream."""

    __slots__ = ("codec", "decoded", "source", "undecoded")

    @java("new(InputStream)", "new(InputStream, String)")
    def __init__(self, source: InputStream, encoding: str = encodings.DEFAULT) -> None:
        super().__init__()
        self.codec = encodings.codec(encoding)
        self.source: InputStream | None = source
        self.decoded, self.undecoded = "", b""

    def _open_source(self) -> InputStream:
        if self.source is None:
            raise IOException("Stream closed")
        return self.source

    def _take(self, count: int) -> str:
        source = self._open_source()
        if self.codec == "utf-16":
            self.codec, self.undecoded = encodings.byte_order(read_bytes(source, 2))
        decoder = codecs.getincrementaldecoder(self.codec)("replace")
        text = self.decoded + decoder.decode(self.undecoded)
        while len(text) < count:
            data = read_bytes(source, count - len(text))  # No character is less than a byte.
            text += to_units(decoder.decode(data, final=not data))
            if not data:
                break
        self.decoded, self.undecoded = text[count:], decoder.getstate()[0]
        return text[:count]

    @java("int read()", work=costs.READER_READ)
    def read(self) -> int:
        char = self._take(1)
        return ord(char) if char else -1

    @java("int read(char[], int, int)", work=costs.READER_READ)
    def read_into(self, buffer: "array[int]", offset: int, count: int) -> int:
        check_range(len(buffer), offset, count)
        text = self._take(count)
        buffer[offset : offset + len(text)] = array("H", map(ord, text))
        return len(text) if text or not count else -1

    @java("boolean ready()")
    def ready(self) -> bool:
        return bool(self.decoded) or call(self._open_source(), "int available()") > 0

    @java("boolean markSupported()")
    def mark_supported(self) -> bool:
        return bool(call(self._open_source(), "boolean markSupported()"))

    @java("void mark(int)")
    def mark(self, limit: int) -> None:
        call(self._open_source(), "void mark(int)", limit)

    @java("void reset()")
    def reset(self) -> None:
        call(self._open_source(), "void reset()")
        self.decoded, self.undecoded = "", b""

    @java("void close()")
    def close(self) -> None:
        source, self.source = self.source, None
        if source:
            call(source, "void close()")
