"""DataOutput and DataOutputStream."""

import struct
from collections.abc import Callable
from typing import Any

from midp.jvm.formats.text import encode_modified_utf8
from midp.jvm.library.java.io.input.data import NUMBER_FORMATS
from midp.jvm.library.java.io.output.stream import (
    WRITE_RANGE,
    OutputStream,
    WrappingStream,
    write_bytes,
    write_one,
)
from midp.jvm.library.java.members import delegate, slot_field
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call, invoke, raise_unless_io_error
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface, methods_of
from midp.jvm.runtime.numbers import to_float
from midp.jvm.runtime.objects import java_error, null_pointer

_WRITES = {
    f"void write{name.title()}({'int' if name in ('byte', 'char', 'short') else name})": layout
    for name, layout in NUMBER_FORMATS.items()
}

_NAN = float("nan")
"""Written in place of any NaN, since hosts disagree on the sign of one that arithmetic makes."""


_DATA_OUTPUT = """
    void write(int)
    void write(byte[])
    void write(byte[], int, int)
    void writeChars(String)
    void writeUTF(String)
"""
java_interface("java/io/DataOutput", _DATA_OUTPUT + "\n".join(_WRITES))


@java_class("java/io/DataOutputStream", implements="DataOutput")
class DataOutputStream(WrappingStream):
    __slots__ = ()

    out_field = slot_field("protected OutputStream out", "target")

    @java("new(OutputStream?)")
    def __init__(self, target: OutputStream | None) -> None:
        self.target = target

    def write_raw(self, data: bytes) -> None:
        write_bytes(self.target or null_pointer(), data)

    def write_singly(self, data: bytes) -> None:
        """Like `write_raw`, but a jar's own stream is given one byte at a time."""
        if not self.target_runs_jar_code():
            return self.write_raw(data)
        for byte in data:
            call(self.target, "void write(int)", byte)
            vm().scheduler.spend(costs.STREAM_CALLBACK)
        return None

    @java("void write(int)")
    def write_byte(self, byte: int, depth: int) -> None:
        if self.target_runs_jar_code():
            invoke(self.target, "void write(int)", byte, depth=depth)
        else:
            write_one(self, byte)

    @java("void write(byte[]!, int, int)")
    def write_to_target(self, buffer: Any, offset: int, count: int, depth: int) -> None:
        if self.target_runs_jar_code():
            invoke(self.target, WRITE_RANGE, buffer, offset, count, depth=depth)
        else:
            self.write_range(buffer.bytes, offset, count)

    @java("void close()")
    def close(self) -> None:
        """The target is closed even if it cannot be flushed, as when it is closed already."""
        if self.runs_jar_code():
            try:
                call(self, "void flush()")
            except Exception as error:
                raise_unless_io_error(error)
        call(self.target, "void close()")

    @java("void writeChars(String)")
    def write_chars(self, text: str) -> None:
        self.write_singly(text.encode("utf-16-be", "surrogatepass"))

    @java("void writeUTF(String)")
    def write_utf(self, text: str) -> None:
        data = encode_modified_utf8(text)
        if len(data) > 0xFFFF:
            raise java_error("java/io/UTFDataFormatException")
        self.write_raw(len(data).to_bytes(2) + data)


def _number_writer(layout: str) -> Callable[[DataOutputStream, Any], None]:
    if layout[1] == "f":  # In another number system, a float may hold more.
        return lambda self, x: self.write_singly(
            struct.pack(layout, to_float(x) if x == x else _NAN)
        )
    if layout[1] in "?d":
        return lambda self, x: self.write_singly(struct.pack(layout, x if x == x else _NAN))
    size = struct.calcsize(layout)
    return lambda self, x: self.write_singly((x % 256**size).to_bytes(size))


_data_method = methods_of(DataOutputStream)
_data_method("void flush()")(delegate("void flush()", "target"))
for _signature, _layout in _WRITES.items():
    _data_method(_signature, work=costs.DATA_STREAM_NUMBER)(_number_writer(_layout))
