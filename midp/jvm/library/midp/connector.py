"""Connector and PushRegistry. Only `file:` and `resource:` addresses open: there is no network."""

from midp.errors import IllegalArgumentException, IOException
from midp.jvm.library.java.io.input import (
    ByteArrayInputStream,
    DataInputStream,
    InputStream,
    read_bytes,
)
from midp.jvm.library.java.io.output import DataOutputStream, OutputStream
from midp.jvm.library.java.members import constant_method
from midp.jvm.library.midp.connections import (
    NOT_FOUND,
    OPENERS,
    PACKAGE,
    READ,
    READ_WRITE,
    WRITE,
    LocalConnection,
    Opener,
    throw_no_network,
)
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object, java_error
from midp.phone.engine import Fix

_THROWS = "throws IOException"


@java_class("com/sun/cldc/io/ResourceConnection", implements="ContentConnection")
class ResourceConnection(LocalConnection):
    """A connection to one of the jar's own files."""

    __slots__ = ("data",)

    get_unknown = constant_method("String getType()", "String getEncoding()")

    def __init__(self, data: bytes) -> None:
        super().__init__()
        self.data = data

    def open_input(self) -> InputStream:
        self.check_open()
        vm().allocate_instance(ByteArrayInputStream)
        return ByteArrayInputStream(self.data)

    @java("long getLength()")
    def get_length(self) -> int:
        return len(self.data)


def _open_resource(address: str, mode: int) -> ResourceConnection:
    data = vm().device.resources(address.partition(":")[2].lstrip("/"))
    if data is None:
        raise java_error(NOT_FOUND, "the jar has no such resource")
    if mode == WRITE:
        raise IOException("a resource cannot be written")
    return ResourceConnection(data)


OPENERS["resource"] = _open_resource


def _opener(address: str) -> Opener | None:
    scheme, colon, _ = address.partition(":")
    return OPENERS.get(scheme.lower()) if colon and vm().device.has(Fix.MEMORY_CARD) else None


def _connect(address: str | None, mode: int) -> LocalConnection:
    if address is None or ":" not in address:
        raise IllegalArgumentException("the address names no protocol")
    if not READ <= mode <= READ_WRITE:
        raise IllegalArgumentException(f"{mode} is not an access mode")
    return (_opener(address) or throw_no_network())(address, mode)


def read_address(address: str, limit: int) -> bytes | None:
    """Up to `limit` bytes of a `file:` or `resource:` address, or None for any other kind.

    It throws what `Connector.openInputStream` would.
    """
    opener = _opener(address)
    return read_bytes(opener(address, READ).open_input(), limit) if opener else None


# Opening a file takes a phone about as long as failing to reach the network.
@java_class(f"{PACKAGE}/Connector", work=costs.FAILED_CONNECTION)
class Connector(Object):
    __slots__ = ()

    READ, WRITE, READ_WRITE = READ, WRITE, READ_WRITE

    @staticmethod
    @java(
        *(f"static Connection open(String?{more}) {_THROWS}" for more in ("", ", int")),
        f"static Connection open(String?, int, boolean) {_THROWS}",
    )
    def open(address: str | None, mode: int = READ_WRITE, _timeouts: bool = False) -> Object:
        return _connect(address, mode)

    @staticmethod
    @java(f"static InputStream openInputStream(String?) {_THROWS}")
    def input_stream(address: str | None) -> InputStream:
        return _connect(address, READ).input_stream()

    @staticmethod
    @java(f"static DataInputStream openDataInputStream(String?) {_THROWS}")
    def data_input_stream(address: str | None) -> DataInputStream:
        return _connect(address, READ).data_input_stream()

    @staticmethod
    @java(f"static OutputStream openOutputStream(String?) {_THROWS}")
    def output_stream(address: str | None) -> OutputStream:
        return _connect(address, WRITE).output_stream()

    @staticmethod
    @java(f"static DataOutputStream openDataOutputStream(String?) {_THROWS}")
    def data_output_stream(address: str | None) -> DataOutputStream:
        return _connect(address, WRITE).data_output_stream()


@java_class(f"{PACKAGE}/PushRegistry")
class PushRegistry(Object):
    """Registering fails, so the registry is always empty."""

    __slots__ = ()

    unregister = constant_method("static boolean unregisterConnection(String?)", result=False)
    list_connections = constant_method("static String[] listConnections(boolean)", result=())
    get_midlet = constant_method("static String getMIDlet(String?)")
    get_filter = constant_method("static String getFilter(String?)")

    @staticmethod
    @java(
        f"static void registerConnection(String?, String?, String?) {_THROWS}, "
        "ClassNotFoundException",
        "static long registerAlarm(String?, long) "
        "throws ClassNotFoundException, ConnectionNotFoundException",
    )
    def register(*_: object) -> None:
        throw_no_network()
