"""InputStream, and how library code reads one.

`read_bytes` takes bytes in bulk from our own stream classes, and calls the Java methods `read` only
on a stream whose class is defined by the jar.
"""

from array import array
from typing import Any

from midp.errors import IOException
from midp.jvm.library.java.members import constant_method, is_overridden
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import new_array
from midp.jvm.runtime.calls import call, raise_unless_io_error
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object, check_range
from midp.phone.engine import Fix

_CHUNK_BYTES = 4096
READ_RANGE = "int read(byte[], int, int)"


@java_class("java/io/InputStream", abstract=True, declares="int read()")
class InputStream(Object):
    __slots__ = ()

    do_nothing = constant_method("new()", "void close()", "void mark(int)")
    available = constant_method("int available()", result=0)
    mark_supported = constant_method("boolean markSupported()", result=False)

    def runs_jar_code(self) -> bool:
        """Whether it is a jar's own stream or wraps one, and so must get the calls CLDC names."""
        return self.from_jar and vm().device.has(Fix.CLDC_DETAILS)

    def has_own_bulk_read(self) -> bool:
        """Whether reading a range of bytes would end in a method of the jar."""
        return self.runs_jar_code() and is_overridden(self, "read", "([BII)I")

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
        return int(call(self, READ_RANGE, buffer, 0, buffer.array_length))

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


def read_singly(stream: InputStream, count: int) -> bytes:
    """Like `read_bytes`, but a jar's own stream is always asked for one byte at a time."""
    return InputStream.read_raw(stream, count) if stream.from_jar else stream.read_raw(count)


def read_bytes(stream: InputStream, count: int) -> bytes:
    """Read `count` bytes from a library stream or a jar's own, or fewer if the stream ends."""
    if not stream.has_own_bulk_read():
        return read_singly(stream, count)
    data, buffer = bytearray(), new_array("[B", min(count, _CHUNK_BYTES))
    while wanted := min(count - len(data), _CHUNK_BYTES):
        received = min(call(stream, READ_RANGE, buffer, 0, wanted), wanted)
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
