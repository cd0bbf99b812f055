"""javax.microedition.io, on a phone with no network, no files and no ports."""

from typing import NoReturn

from midp.errors import IllegalArgumentException
from midp.jvm.runtime import costs
from midp.jvm.runtime.declare import java, java_class, java_exceptions, java_interface
from midp.jvm.runtime.objects import Object, java_error

_PACKAGE = "javax/microedition/io"
_FAILS = "throws IOException"

java_exceptions(_PACKAGE, "IOException", "ConnectionNotFoundException")

# No connection is ever made, but games name these types, and implement some of them.
for _name, _extends, _methods in (
    ("Connection", "", "void close()"),
    (
        "InputConnection",
        "Connection",
        "InputStream openInputStream(); DataInputStream openDataInputStream()",
    ),
    (
        "OutputConnection",
        "Connection",
        "OutputStream openOutputStream(); DataOutputStream openDataOutputStream()",
    ),
    ("StreamConnection", "InputConnection OutputConnection", ""),
    ("StreamConnectionNotifier", "Connection", "StreamConnection acceptAndOpen()"),
    (
        "ContentConnection",
        "StreamConnection",
        "String getType(); String getEncoding(); long getLength()",
    ),
    (
        "HttpConnection",
        "ContentConnection",
        """String getURL(); String getProtocol(); String getHost(); String getFile();
        String getRef(); String getQuery(); int getPort(); String getRequestMethod();
        void setRequestMethod(String); String getRequestProperty(String);
        void setRequestProperty(String, String); int getResponseCode();
        String getResponseMessage(); long getExpiration(); long getDate(); long getLastModified();
        String getHeaderField(String); int getHeaderFieldInt(String, int);
        long getHeaderFieldDate(String, long); String getHeaderField(int);
        String getHeaderFieldKey(int)""",
    ),
    ("HttpsConnection", "HttpConnection", "SecurityInfo getSecurityInfo()"),
    (
        "SocketConnection",
        "StreamConnection",
        """void setSocketOption(byte, int); int getSocketOption(byte); String getLocalAddress();
        int getLocalPort(); String getAddress(); int getPort()""",
    ),
    ("SecureConnection", "SocketConnection", "SecurityInfo getSecurityInfo()"),
    (
        "SecurityInfo",
        "",
        "String getProtocolVersion(); String getProtocolName(); String getCipherSuite()",
    ),
    (
        "ServerSocketConnection",
        "StreamConnectionNotifier",
        "String getLocalAddress(); int getLocalPort()",
    ),
    ("CommConnection", "StreamConnection", "int getBaudRate(); int setBaudRate(int)"),
    (
        "Datagram",
        "DataInput DataOutput",
        """String getAddress(); byte[] getData(); int getLength(); int getOffset(); void reset();
        void setAddress(String); void setAddress(Datagram); void setLength(int);
        void setData(byte[], int, int)""",
    ),
    (
        "DatagramConnection",
        "Connection",
        """int getMaximumLength(); int getNominalLength(); void send(Datagram);
        void receive(Datagram); Datagram newDatagram(int); Datagram newDatagram(int, String);
        Datagram newDatagram(byte[], int); Datagram newDatagram(byte[], int, String)""",
    ),
    ("UDPDatagramConnection", "DatagramConnection", "String getLocalAddress(); int getLocalPort()"),
):
    _declared = [f"{line.strip()} {_FAILS}" for line in _methods.split(";") if line]
    java_interface(f"{_PACKAGE}/{_name}", "\n".join(_declared), _extends)


def _not_found() -> NoReturn:
    raise java_error(f"{_PACKAGE}/ConnectionNotFoundException", "the phone has no network")


@java_class(f"{_PACKAGE}/Connector", work=costs.FAILED_CONNECTION)
class Connector(Object):
    __slots__ = ()

    READ, WRITE, READ_WRITE = 1, 2, 3

    @staticmethod
    @java(
        *(f"static Connection open(String?{more}) {_FAILS}" for more in ("", ", int")),
        f"static Connection open(String?, int, boolean) {_FAILS}",
        *(
            f"static {stream} open{stream}(String?) {_FAILS}"
            for stream in ("InputStream", "DataInputStream", "OutputStream", "DataOutputStream")
        ),
    )
    def open(address: str | None, mode: int = READ_WRITE, _timeouts: bool = False) -> None:
        if address is None or ":" not in address:
            raise IllegalArgumentException("the address names no protocol")
        if not Connector.READ <= mode <= Connector.READ_WRITE:
            raise IllegalArgumentException(f"{mode} is not an access mode")
        _not_found()


@java_class(f"{_PACKAGE}/PushRegistry")
class PushRegistry(Object):
    __slots__ = ()

    @staticmethod
    @java(
        f"static void registerConnection(String?, String?, String?) {_FAILS}",
        f"static long registerAlarm(String?, long) {_FAILS}",
    )
    def register(*_: object) -> None:
        _not_found()

    @staticmethod
    @java("static boolean unregisterConnection(String?)")
    def unregister(_connection: str | None) -> bool:
        return False

    @staticmethod
    @java("static String[] listConnections(boolean)")
    def connections(_available: bool) -> list[str]:
        return []

    @staticmethod
    @java("static String getMIDlet(String?)", "static String getFilter(String?)")
    def registered(_connection: str | None) -> None:
        return None
