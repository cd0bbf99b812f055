"""The output streams and writers of java.io.

Library code writes to a stream with `write_bytes`. That hands the bytes straight to our own stream
classes, and calls the Java method `write` only on a stream whose class is defined by the jar.
"""

import struct
from array import array
from collections.abc import Callable
from typing import Any

from midp.errors import IOException
from midp.jvm.formats.text import encode_modified_utf8
from midp.jvm.library.java import encodings
from midp.jvm.library.java.io.input import NUMBER_FORMATS
from midp.jvm.library.java.members import constant_method, delegate, slot_field
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import array_of, new_array
from midp.jvm.runtime.calls import call, invoke, raise_unless_io_error
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface, methods_of
from midp.jvm.runtime.numbers import to_float
from midp.jvm.runtime.objects import Array, Object, check_range, java_error, null_pointer
from midp.jvm.runtime.virtual_machine import CONSOLE_LIMIT
from midp.phone.engine import Fix

_WRITES = {
    f"void write{name.title()}({'int' if name in ('byte', 'char', 'short') else name})": layout
    for name, layout in NUMBER_FORMATS.items()
}
_WRITE_RANGE = "void write(byte[], int, int)"
_NAN = float("nan")
"""Written in place of any NaN, since hosts disagree on the sign of one that arithmetic makes."""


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
        call(self, _WRITE_RANGE, buffer, 0, buffer.array_length)

    @java("void write(byte[], int, int)")
    def write_range(self, buffer: "array[int]", offset: int, count: int) -> None:
        self.write_raw(buffer[check_range(len(buffer), offset, count)].tobytes())


def write_bytes(stream: OutputStream, data: bytes) -> None:
    """Write to a library stream or a jar's own."""
    if stream.from_jar:
        call(stream, _WRITE_RANGE, array_of("[B", data), 0, len(data))
    else:
        stream.write_raw(data)


def _write_byte(self: OutputStream, byte: int) -> None:
    self.write_raw(bytes([byte & 255]))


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


_DATA_OUTPUT = """
    void write(int)
    void write(byte[])
    void write(byte[], int, int)
    void writeChars(String)
    void writeUTF(String)
"""
java_interface("java/io/DataOutput", _DATA_OUTPUT + "\n".join(_WRITES))


class _Wrapper(OutputStream):
    """The Python base of the streams that write to another. It is not a Java class itself."""

    __slots__ = ("target",)
    target: Any

    def feeds_jar(self) -> bool:
        if isinstance(self.target, _Wrapper) and vm().device.has(Fix.CLDC_DETAILS):
            vm().scheduler.meter(costs.HOST_WORK_PER_NESTED_STREAM)
        return self.target is not None and self.target.runs_jar_code()

    def runs_jar_code(self) -> bool:
        return super().runs_jar_code() or self.feeds_jar()


@java_class("java/io/DataOutputStream", implements="DataOutput")
class DataOutputStream(_Wrapper):
    __slots__ = ()

    out_field = slot_field("protected OutputStream out", "target")

    @java("new(OutputStream?)")
    def __init__(self, target: OutputStream | None) -> None:
        self.target = target

    def write_raw(self, data: bytes) -> None:
        write_bytes(self.target or null_pointer(), data)

    def write_singly(self, data: bytes) -> None:
        """Like `write_raw`, but a jar's own stream is given one byte at a time."""
        if not self.feeds_jar():
            return self.write_raw(data)
        for byte in data:
            call(self.target, "void write(int)", byte)
            vm().scheduler.spend(costs.STREAM_CALLBACK)
        return None

    @java("void write(int)")
    def write_byte(self, byte: int, depth: int) -> None:
        if self.feeds_jar():
            invoke(self.target, "void write(int)", byte, depth=depth)
        else:
            _write_byte(self, byte)

    @java("void write(byte[]!, int, int)")
    def write_to_target(self, buffer: Any, offset: int, count: int, depth: int) -> None:
        if self.feeds_jar():
            invoke(self.target, _WRITE_RANGE, buffer, offset, count, depth=depth)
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


@java_class("com/sun/cldc/io/ConsoleOutputStream")
class ConsoleOutputStream(OutputStream):
    """What System.out and System.err print to."""

    __slots__ = ("open_line",)

    def __init__(self) -> None:
        self.open_line = -1
        """The 1-based number of the console line that still lacks its newline, or -1."""

    def write_raw(self, data: bytes) -> None:
        self.write_text(encodings.decode(data))

    def write_text(self, text: str) -> None:
        jvm = vm()
        jvm.scheduler.spend_native(costs.CHAR_PRINTED * len(text))
        if self.open_line == len(jvm.console) <= CONSOLE_LIMIT:
            text = jvm.console.pop() + text
        *lines, rest = text.split("\n")
        for line in [*lines, rest] if rest else lines:
            jvm.print_line(line.removesuffix("\r"))
        self.open_line = len(jvm.console) if rest else -1


@java_class("java/io/PrintStream", work=costs.PRINT_STREAM_CALL)
class PrintStream(_Wrapper):
    __slots__ = ("failed",)

    @java("new(OutputStream)")
    def __init__(self, target: OutputStream) -> None:
        self.target, self.failed = target, False

    def _catching_io_errors(self, write: Callable[[], None]) -> None:
        """Call `write`. An IOException is not thrown, but recorded for `checkError`."""
        try:
            write()
        except Exception as error:
            raise_unless_io_error(error)
            self.failed = True

    def _pass_on(self, signature: str, *arguments: Any) -> None:
        """Call a method of the target."""
        if vm().device.has(Fix.CLDC_DETAILS):
            self._catching_io_errors(lambda: call(self.target, signature, *arguments))
        else:
            call(self.target, signature, *arguments)

    def write_byte(self, byte: int) -> None:
        if self.feeds_jar():
            self._pass_on("void write(int)", byte)
        else:
            _write_byte(self, byte)

    def flush(self) -> None:
        self._pass_on("void flush()")

    def close(self) -> None:
        if self.feeds_jar():
            self.flush()
        self._pass_on("void close()")

    def write_raw(self, data: bytes) -> None:
        self._catching_io_errors(lambda: write_bytes(self.target, data))

    @java("void print(Text)")
    def write_text(self, text: str) -> None:
        self._catching_io_errors(lambda: self.target.write_text(text))

    @java("void println()", "void println(Text)")
    def print_line(self, text: str = "") -> None:
        self.write_text(text + "\n")

    @java("boolean checkError()")
    def check_error(self) -> bool:
        if self.feeds_jar():
            self.flush()
        return self.failed

    @java("protected void setError()")
    def set_error(self) -> None:
        self.failed = True


# These do not take the class's least work.
_print_method = methods_of(PrintStream)
_print_method("void write(int)")(PrintStream.write_byte)
_print_method("void flush()")(PrintStream.flush)
_print_method("void close()")(PrintStream.close)

_WRITER_ABSTRACT = "void write(char[], int, int)\nvoid flush()\nvoid close()"


@java_class("java/io/Writer", abstract=True, declares=_WRITER_ABSTRACT)
class Writer(Object):
    __slots__ = ("lock",)

    lock_field = slot_field("protected Object lock", "lock")

    @java("new()", "new(Object)")
    def __init__(self, lock: Object | None = None) -> None:
        self.lock = lock or self

    @java("void write(char[]!)")
    def write_array(self, chars: Any) -> None:
        call(self, "void write(char[], int, int)", chars, 0, chars.array_length)

    @java("void write(int)")
    def write_char(self, char: int) -> None:
        self.write_array(array_of("[C", [char & 0xFFFF]))

    @java("void write(String)", "void write(String, int, int)")
    def write_string(self, text: str, offset: int = 0, count: int | None = None) -> None:
        span = check_range(len(text), offset, len(text) if count is None else count, "String")
        self.write_array(array_of("[C", map(ord, text[span])))


@java_class("java/io/OutputStreamWriter")
class OutputStreamWriter(Writer):
    __slots__ = ("closed", "encoding", "high_surrogate", "target")

    @java("new(OutputStream)", "new(OutputStream, String)")
    def __init__(self, target: OutputStream, encoding: str | None = None) -> None:
        super().__init__()
        encodings.codec(encoding)
        self.target, self.encoding, self.closed = target, encoding, False
        self.high_surrogate = ""
        """The first half of a surrogate pair, held back until its second half is written."""

    @java("void write(char[], int, int)")
    def write_range(self, chars: "array[int]", offset: int, count: int) -> None:
        if self.closed:
            raise IOException("Stream closed")
        text = self.high_surrogate + encodings.chars_to_text(chars, offset, count)
        self.high_surrogate = text[-1] if "\ud800" <= text[-1:] < "\udc00" else ""
        data = encodings.encode(text.removesuffix(self.high_surrogate), self.encoding)
        if data and encodings.codec(self.encoding) == "utf-16":
            self.encoding = "UTF-16BE"  # The byte-order mark has been written.
        write_bytes(self.target, data)

    @java("void flush()")
    def flush(self) -> None:
        if self.closed and vm().device.has(Fix.CLDC_DETAILS):
            raise IOException("Stream closed")
        call(self.target, "void flush()")

    @java("void close()")
    def close(self) -> None:
        if not self.closed:
            self.closed = True
            if self.target.runs_jar_code():
                call(self.target, "void flush()")
            call(self.target, "void close()")


for _stream in (ByteArrayOutputStream, ConsoleOutputStream):
    methods_of(_stream)("void write(int)")(_write_byte)
