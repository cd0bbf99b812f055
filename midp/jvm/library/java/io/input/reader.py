"""Reader and InputStreamReader."""

import codecs
from array import array

from midp.errors import IllegalArgumentException, IOException
from midp.jvm.formats.text import to_units
from midp.jvm.library.java import encodings
from midp.jvm.library.java.io.input.stream import InputStream, read_singly
from midp.jvm.library.java.members import constant_method, slot_field
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Array, Object, check_range
from midp.phone.engine import Fix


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
            self.codec, self.undecoded = encodings.byte_order(read_singly(source, 2))
        decoder = codecs.getincrementaldecoder(self.codec)("replace")
        text = self.decoded + decoder.decode(self.undecoded)
        while len(text) < count:
            data = read_singly(source, count - len(text))  # Each needs at least one byte.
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
