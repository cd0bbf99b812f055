"""javax.microedition.io. The phone has no network, files or ports, so every connection fails."""

from typing import NoReturn

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import constant_method
from midp.jvm.runtime import costs
from midp.jvm.runtime.declare import java, java_class, java_exceptions, java_interface
from midp.jvm.runtime.objects import Object, java_error

_PACKAGE = "javax/microedition/io"
_THROWS = "throws IOException"

java_exceptions(_PACKAGE, "IOException", "ConnectionNotFoundException")

_INTERFACES = {
    "Connection": "void close()",
    "InputConnection extends Connection": """
        InputStream openInputStream(); DataInputStream openDataInputStream()""",
    "OutputConnection extends Connection": """
        OutputStream openOutputStream(); DataOutputStream openDataOutputStream()""",
    "StreamConnection extends InputConnection, OutputConnection": "",
    "StreamConnectionNotifier extends Connection": "StreamConnection acceptAndOpen()",
    "ContentConnection extends StreamConnection": """
        String getType(); String getEncoding(); long getLength()""",
    "HttpConnection extends ContentConnection": """
        String getURL(); String getProtocol(); String getHost(); String getFile();
        String getRef(); String getQuery(); int getPort(); String getRequestMethod();
        void setRequestMethod(String); String getRequestProperty(String);
        void setRequestProperty(String, String); int getResponseCode();
        String getResponseMessage(); long getExpiration(); long getDate(); long getLastModified();
        String getHeaderField(String); int getHeaderFieldInt(String, int);
        long getHeaderFieldDate(String, long); String getHeaderField(int);
        String getHeaderFieldKey(int)""",
    "HttpsConnection extends HttpConnection": "SecurityInfo getSecurityInfo()",
    "SocketConnection extends StreamConnection": """
        void setSocketOption(byte, int); int getSocketOption(byte); String getLocalAddress();
        int getLocalPort(); String getAddress(); int getPort()""",
    "SecureConnection extends SocketConnection": "SecurityInfo getSecurityInfo()",
    "SecurityInfo": """
        String getProtocolVersion(); String getProtocolName(); String getCipherSuite()""",
    "ServerSocketConnection extends StreamConnectionNotifier": """
        String getLocalAddress(); int getLocalPort()""",
    "CommConnection extends StreamConnection": "int getBaudRate(); int setBaudRate(int)",
    "Datagram extends DataInput, DataOutput": """
        String getAddress(); byte[] getData(); int getLength(); int getOffset(); void reset();
        void setAddress(String); void setAddress(Datagram); void setLength(int);
        void setData(byte[], int, int)""",
    "DatagramConnection extends Connection": """
        int getMaximumLength(); int getNominalLength(); void send(Datagram);
        void receive(Datagram); Datagram newDatagram(int); Datagram newDatagram(int, String);
        Datagram newDatagram(byte[], int); Datagram newDatagram(byte[], int, String)""",
    "UDPDatagramConnection extends DatagramConnection": """
        String getLocalAddress(); int getLocalPort()""",
}
"""No connection is ever made, but games refer to these interfaces, and implement some of them."""

for _header, _methods in _INTERFACES.items():
    _name, _, _extends = _header.partition(" extends ")
    _declared = [f"{line.strip()} {_THROWS}" for line in _methods.split(";") if line]
    java_interface(f"{_PACKAGE}/{_name}", "\n".join(_declared), _extends)


def _throw_not_found() -> NoReturn:
    raise java_error(f"{_PACKAGE}/ConnectionNotFoundException", "the phone has no network")


@java_class(f"{_PACKAGE}/Connector", work=costs.FAILED_CONNECTION)
class Connector(Object):
    __slots__ = ()

    READ, WRITE, READ_WRITE = 1, 2, 3

    @staticmethod
    @java(
        *(f"static Connection open(String?{more}) {_THROWS}" for more in ("", ", int")),
        f"static Connection open(String?, int, boolean) {_THROWS}",
        *(
            f"static {stream} open{stream}(String?) {_THROWS}"
            for stream in ("InputStream", "DataInputStream", "OutputStream", "DataOutputStream")
        ),
    )
    def open(address: str | None, mode: int = READ_WRITE, _timeouts: bool = False) -> None:
        if address is None or ":" not in address:
            raise IllegalArgumentException("the address names no protocol")
        if not Connector.READ <= mode <= Connector.READ_WRITE:
            raise IllegalArgumentException(f"{mode} is not an access mode")
        _throw_not_found()


@java_class(f"{_PACKAGE}/PushRegistry")
class PushRegistry(Object):
    """Registering fails, so the registry is always empty."""

    __slots__ = ()

    unregister = constant_method("static boolean unregisterConnection(String?)", result=False)
    list_connections = constant_method("static String[] listConnections(boolean)", result=())
    get_midlet = constant_method("static String getMIDlet(String?)")
    get_filter = constant_method("static String getFilter(String?)")

    @staticmethod
    @java(
        f"static void registerConnection(String?, String?, String?) {_THROWS}",
        f"static long registerAlarm(String?, long) {_THROWS}",
    )
    def register(*_: object) -> None:
        _throw_not_found()
