"""OutputStream, and how library code writes to one.

`write_bytes` hands the bytes straight to our own stream classes, and calls the Java method `write`
only on a stream whose class is defined by the jar.
"""

from array import array
from typing import Any

from midp.jvm.library.java import encodings
from midp.jvm.library.java.members import constant_method
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import array_of
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Array, Object, check_range
from midp.phone.engine import Fix

WRITE_RANGE = "void write(byte[], int, int)"


@java_class("java/io/OutputStream", abstract=True, declares="void write(int)")
class OutputStream(Object):
    __slots__ = ()

    do_nothing = constant_method("new()", "void flush()", "void close()")

    def runs_jar_code(self) -> bool:
        """Whether it is a jar's own stream or wraps one, and so must get the calls CLDC names."""
        return self.from_jar and vm().device.has(Fix.CLDC_DETAILS)

    def write_raw(self, data: bytes) -> None:
        """Write by calling `write(int)` for each byte. Library streams override this for speed."""
        for byte in array("b", data):
            call(self, "void write(int)", byte)
            vm().scheduler.spend(costs.STREAM_CALLBACK)

    def write_text(self, text: str) -> None:
        write_bytes(self, encodings.encode(text))

    @java("void write(byte[]!)")
    def write_array(self, buffer: Array) -> None:
        call(self, WRITE_RANGE, buffer, 0, buffer.array_length)

    @java("void write(byte[], int, int)")
    def write_range(self, buffer: "array[int]", offset: int, count: int) -> None:
        self.write_raw(buffer[check_range(len(buffer), offset, count)].tobytes())


def write_bytes(stream: OutputStream, data: bytes) -> None:
    """Write to a library stream or a jar's own."""
    if stream.from_jar:
        call(stream, WRITE_RANGE, array_of("[B", data), 0, len(data))
    else:
        stream.write_raw(data)


def write_one(self: OutputStream, byte: int) -> None:
    self.write_raw(bytes([byte & 255]))


class WrappingStream(OutputStream):
    """The Python base of the streams that write to another. It is not a Java class itself."""

    __slots__ = ("target",)
    target: Any

    def target_runs_jar_code(self) -> bool:
        if isinstance(self.target, WrappingStream) and vm().device.has(Fix.CLDC_DETAILS):
            vm().scheduler.meter(costs.HOST_WORK_PER_NESTED_STREAM)
        return self.target is not None and self.target.runs_jar_code()

    def runs_jar_code(self) -> bool:
        return super().runs_jar_code() or self.target_runs_jar_code()
