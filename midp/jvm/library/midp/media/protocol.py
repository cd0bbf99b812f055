"""javax.microedition.media.protocol: a game's own source of a sound's bytes."""

from midp.errors import MediaException
from midp.jvm.library.java.members import java_getter
from midp.jvm.library.midp.media.interfaces import PACKAGE
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import new_array
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.objects import Object, String

_CHUNK_BYTES = 1024
_SOURCE_METHODS = """
    String getContentType()
    void connect() throws IOException
    void disconnect()
    void start() throws IOException
    void stop() throws IOException
    SourceStream[] getStreams()
"""

java_interface(
    f"{PACKAGE}/protocol/SourceStream",
    """
    ContentDescriptor getContentDescriptor()
    long getContentLength()
    int read(byte[], int, int) throws IOException
    int getTransferSize()
    long seek(long) throws IOException
    long tell()
    int getSeekType()
    """,
    "Controllable",
    NOT_SEEKABLE=0,
    SEEKABLE_TO_START=1,
    RANDOM_ACCESSIBLE=2,
)


@java_class(f"{PACKAGE}/protocol/ContentDescriptor")
class ContentDescriptor(Object):
    __slots__ = ("content_type",)

    @java("new(String!)")
    def __init__(self, content_type: String | None) -> None:
        self.content_type = content_type

    get_content_type = java_getter("String getContentType()", "content_type")


@java_class(
    f"{PACKAGE}/protocol/DataSource",
    abstract=True,
    implements="Controllable",
    declares=_SOURCE_METHODS,
)
class DataSource(Object):
    __slots__ = ("locator",)

    @java("new(String!)")
    def __init__(self, locator: String | None) -> None:
        self.locator = locator

    get_locator = java_getter("String getLocator()", "locator")

    def read_all(self, max_bytes: int) -> tuple[bytes, str | None]:
        """Connect, read the first stream and disconnect. Gives the bytes and the declared type."""
        call(self, "void connect()")
        declared = call(self, "String getContentType()")
        call(self, "void start()")
        streams = call(self, "SourceStream[] getStreams()")
        if not (streams and streams.data):
            call(self, "void disconnect()")
            raise MediaException("the source has no stream")
        data, chunk = bytearray(), new_array("[B", _CHUNK_BYTES)
        while len(data) < max_bytes:
            count = call(streams.data[0], "int read(byte[], int, int)", chunk, 0, _CHUNK_BYTES)
            if count <= 0:
                break
            data += (piece := chunk.data[:count].tobytes())
            vm().scheduler.spend_native(len(piece) // costs.SOUND_BYTES_PER_WORK)
        call(self, "void stop()")
        call(self, "void disconnect()")
        return bytes(data), declared and declared.text
