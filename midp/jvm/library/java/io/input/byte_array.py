"""ByteArrayInputStream."""

from array import array
from typing import Any

from midp.jvm.library.java.io.input.stream import InputStream
from midp.jvm.library.java.members import constant_method, slot_field
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Array, check_range
from midp.phone.engine import Fix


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
