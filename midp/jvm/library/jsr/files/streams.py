"""The streams that read and write a file on the card. Neither has a buffer."""

from midp.errors import IOException
from midp.jvm.library.java.io.input import InputStream
from midp.jvm.library.java.io.output import OutputStream
from midp.jvm.library.java.members import constant_method
from midp.jvm.library.jsr.files.mount import charge_transfer, memory_card
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class


def _open_path(path: str | None) -> str:
    if path is None:
        raise IOException("the stream is closed")
    return path


@java_class("com/sun/cldc/io/CardInputStream")
class CardInputStream(InputStream):
    """Reads the file that is at `path` at the time. That is None once the stream is closed."""

    __slots__ = ("marked", "path", "position")

    host_instance_bytes = costs.HOST_BYTES_PER_CONNECTION

    mark_supported = constant_method("boolean markSupported()", result=True)

    def __init__(self, path: str) -> None:
        memory_card().file(path)
        vm().allocate_instance(CardInputStream)
        self.path: str | None = path
        self.position = self.marked = 0

    def read_raw(self, count: int) -> bytes:
        data = memory_card().file(_open_path(self.path)).read(self.position, max(count, 0))
        self.position += len(data)
        charge_transfer(len(data))
        return data

    @java("int read()")
    def read(self) -> int:
        return (self.read_raw(1) or (-1,))[0]

    @java("int available()")
    def available(self) -> int:
        return max(memory_card().file(_open_path(self.path)).size - self.position, 0)

    @java("long skip(long)")
    def skip(self, count: int) -> int:
        skipped = min(max(count, 0), self.available())
        self.position += skipped
        return skipped

    @java("void mark(int)")
    def mark(self, _limit: int) -> None:
        self.marked = self.position

    @java("void reset()")
    def reset(self) -> None:
        _open_path(self.path)
        self.position = self.marked

    @java("void close()")
    def close(self) -> None:
        self.path = None


@java_class("com/sun/cldc/io/CardOutputStream")
class CardOutputStream(OutputStream):
    """Writes to the file that is at `path` at the time. That is None once the stream is closed."""

    __slots__ = ("path", "position")

    host_instance_bytes = costs.HOST_BYTES_PER_CONNECTION

    def __init__(self, path: str, offset: int) -> None:
        """An `offset` beyond the file's end means its end."""
        self.position = min(offset, memory_card().file(path, writing=True).size)
        vm().allocate_instance(CardOutputStream)
        self.path: str | None = path

    def write_raw(self, data: bytes) -> None:
        card, jvm, path = memory_card(), vm(), _open_path(self.path)
        jvm.scheduler.spend_copying(len(data) // costs.BYTES_COPIED_PER_WORK)
        jvm.scheduler.meter(costs.FILE_CALL)  # The host copies a block, however few the bytes.
        # If the file has been cut short, go on from its end, and leave no gap to fill.
        position = min(self.position, card.file(path, writing=True).size)
        card.write(path, position, data, jvm.clock_ms)
        self.position = position + len(data)

    @java("void write(int)")
    def write(self, byte: int) -> None:
        self.write_raw(bytes([byte & 255]))

    @java("void flush()")
    def flush(self) -> None:
        _open_path(self.path)

    @java("void close()")
    def close(self) -> None:
        self.path = None
