"""Connector and PushRegistry. Only `file:` and `resource:` addresses open: there is no network."""

from typing import NoReturn

from midp.errors import IllegalArgumentException, IOException
from midp.jvm.library.java.io.input import ByteArrayInputStream, DataInputStream, InputStream
from midp.jvm.library.java.io.output import DataOutputStream, OutputStream
from midp.jvm.library.java.members import constant_method
from midp.jvm.library.jsr.files.connection import CardConnection
from midp.jvm.library.jsr.files.mount import memory_card
from midp.jvm.library.jsr.files.urls import parse_url
from midp.jvm.library.midp.connections import PACKAGE, READ, READ_WRITE, WRITE, LocalConnection
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object, java_error
from midp.phone.engine import Fix

_THROWS = "throws IOException"


def _throw_not_found(reason: str = "the phone has no network") -> NoReturn:
    raise java_error(f"{PACKAGE}/ConnectionNotFoundException", reason)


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


def _local_scheme(address: str) -> str | None:
    """The address's scheme in lower case, if it is one that opens."""
    scheme = address.partition(":")[0].lower()
    return scheme if scheme in ("file", "resource") and vm().device.has(Fix.MEMORY_CARD) else None


def _connect(address: str | None, mode: int) -> CardConnection | ResourceConnection:
    if address is None or ":" not in address:
        raise IllegalArgumentException("the address names no protocol")
    if not READ <= mode <= READ_WRITE:
        raise IllegalArgumentException(f"{mode} is not an access mode")
    scheme = _local_scheme(address)
    if scheme == "file":
        url = parse_url(address) or _throw_not_found("the phone has no such root")
        return CardConnection(url, mode)
    if scheme != "resource":
        _throw_not_found()
    data = vm().device.resources(address.partition(":")[2].lstrip("/"))
    if data is None:
        _throw_not_found("the jar has no such resource")
    if mode == WRITE:
        raise IOException("a resource cannot be written")
    return ResourceConnection(data)


def read_address(address: str, limit: int) -> bytes | None:
    """Up to `limit` bytes of a `file:` or `resource:` address, or None for any other kind.

    It throws what `Connector.openInputStream` would. The caller charges for the bytes.
    """
    if ":" not in address or not _local_scheme(address):
        return None
    connection = _connect(address, READ)
    if isinstance(connection, ResourceConnection):
        return connection.data[:limit]
    return memory_card().file(connection.url.path).read(0, limit)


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
        _throw_not_found()
