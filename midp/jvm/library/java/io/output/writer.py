"""Writer and OutputStreamWriter."""

from array import array
from typing import Any

from midp.errors import IOException
from midp.jvm.library.java import encodings
from midp.jvm.library.java.io.output.stream import OutputStream, write_bytes
from midp.jvm.library.java.members import slot_field
from midp.jvm.runtime.allocation import array_of
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object, check_range
from midp.phone.engine import Fix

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
