"""DataInput and DataInputStream."""

import struct
from collections.abc import Callable
from typing import Any

from midp.jvm.formats.text import decode_modified_utf8
from midp.jvm.library.java.io.input.stream import READ_RANGE, InputStream, read_bytes, read_singly
from midp.jvm.library.java.members import delegate, slot_field
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call, invoke
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface, methods_of
from midp.jvm.runtime.objects import Object, check_range, java_error, null_pointer
from midp.phone.engine import Fix

NUMBER_FORMATS = {
    **{"boolean": ">?", "byte": ">b", "char": ">H", "short": ">h"},
    **{"int": ">i", "long": ">q", "float": ">f", "double": ">d"},
}
"""The `struct` format of each primitive type in a data stream."""
_READS = {f"{name} read{name.title()}()": layout for name, layout in NUMBER_FORMATS.items()}
_READS |= {"int readUnsignedByte()": ">B", "int readUnsignedShort()": ">H"}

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
        return read_singly(self.source or null_pointer(), count)

    def _source_runs_jar_code(self) -> bool:
        if isinstance(self.source, DataInputStream) and vm().device.has(Fix.CLDC_DETAILS):
            vm().scheduler.meter(costs.HOST_WORK_PER_NESTED_STREAM)
        return self.source is not None and self.source.runs_jar_code()

    def runs_jar_code(self) -> bool:
        return super().runs_jar_code() or self._source_runs_jar_code()

    def has_own_bulk_read(self) -> bool:
        """This class's bulk reads are final, so only the source can have one."""
        return self.runs_jar_code() and self.source is not None and self.source.has_own_bulk_read()

    def is_used_up(self) -> bool:
        return self.source is not None and self.source.is_used_up()

    def read_exactly(
        self, count: int, read: Callable[[InputStream, int], bytes] = read_singly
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
        if self._source_runs_jar_code():
            return invoke(self.source, READ_RANGE, buffer, offset, count, depth=depth)
        return self.read_range(buffer.bytes, offset, count)

    @java("void readFully(byte[]!)", "void readFully(byte[]!, int, int)")
    def read_fully(self, buffer: Any, offset: int = 0, count: int | None = None) -> None:
        """At the end of the stream, the bytes read so far stay in `buffer`.

        Games rely on this: they read into an oversized buffer and catch the EOFException.
        """
        count = len(buffer.bytes) if count is None else count
        if self._source_runs_jar_code():
            end = check_range(len(buffer.bytes), offset, count).stop
            while offset < end:
                received = call(self.source, READ_RANGE, buffer, offset, end - offset)
                if received < 0:
                    raise java_error("java/io/EOFException")
                offset += received
        elif max(self.read_range(buffer.bytes, offset, count), 0) < count:
            raise java_error("java/io/EOFException")

    @java("long skip(long)")
    def skip_in_source(self, count: int, depth: int) -> Any:
        if self._source_runs_jar_code():
            return invoke(self.source, "long skip(long)", count, depth=depth)
        return self.skip(count)

    @java("int skipBytes(int)")
    def skip_bytes(self, count: int) -> int:
        if not self._source_runs_jar_code():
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
