"""ByteArrayOutputStream."""

from array import array
from typing import Any

from midp.jvm.library.java import encodings
from midp.jvm.library.java.io.output.stream import OutputStream, write_one
from midp.jvm.library.java.members import slot_field
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import new_array
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.objects import check_range, java_error


@java_class("java/io/ByteArrayOutputStream")
class ByteArrayOutputStream(OutputStream):
    __slots__ = ("buffer", "count")

    buf_field = slot_field("protected byte[] buf", "buffer")
    count_field = slot_field("protected int count", "count")

    @java("new()", "new(int)")
    def __init__(self, capacity: int = 32) -> None:
        if capacity < 0:
            raise java_error("java/lang/IllegalArgumentException")
        self.buffer: Any = new_array("[B", capacity)
        self.count = 0

    def write_raw(self, data: bytes) -> None:
        old, end = self.buffer.bytes, self.count + len(data)
        span = check_range(end, self.count, len(data), "Array")
        if end > len(old):
            self.buffer = new_array("[B", max(end, 2 * len(old)))
            self.buffer.bytes[: len(old)] = old
        vm().scheduler.spend_copying(len(data) // costs.BYTES_COPIED_PER_WORK)
        self.buffer.bytes[span] = array("b", data)
        self.count = end

    @java("byte[] toByteArray()")
    def to_byte_array(self) -> bytes:
        return bytes(self.buffer.bytes[: self.count])

    @java("int size()")
    def size(self) -> int:
        return self.count

    @java("void reset()")
    def reset(self) -> None:
        self.count = 0

    @java("String toString()")
    def to_string(self) -> str:
        return encodings.decode(self.to_byte_array())


methods_of(ByteArrayOutputStream)("void write(int)")(write_one)
