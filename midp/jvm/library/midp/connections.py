"""The interfaces of javax.microedition.io, and what the connections that do open have in common."""

from collections.abc import Callable
from typing import NoReturn

from midp.errors import IOException
from midp.jvm.library.java.io.input import DataInputStream, InputStream
from midp.jvm.library.java.io.output import DataOutputStream, OutputStream
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import Constant, java, java_class, java_exceptions, java_interface
from midp.jvm.runtime.objects import Object, java_error

PACKAGE = "javax/microedition/io"
NOT_FOUND = f"{PACKAGE}/ConnectionNotFoundException"
READ, WRITE, READ_WRITE = 1, 2, 3

java_exceptions(PACKAGE, "IOException", "ConnectionNotFoundException")

_INTERFACES = {
    "Connection": "void close()!",
    "InputConnection extends Connection": """
        InputStream openInputStream()!; DataInputStream openDataInputStream()!""",
    "OutputConnection extends Connection": """
        OutputStream openOutputStream()!; DataOutputStream openDataOutputStream()!""",
    "StreamConnection extends InputConnection, OutputConnection": "",
    "StreamConnectionNotifier extends Connection": "StreamConnection acceptAndOpen()!",
    "ContentConnection extends StreamConnection": """
        String getType(); String getEncoding(); long getLength()""",
    "HttpConnection extends ContentConnection": """
        String getURL(); String getProtocol(); String getHost(); String getFile();
        String getRef(); String getQuery(); int getPort(); String getRequestMethod();
        void setRequestMethod(String)!; String getRequestProperty(String);
        void setRequestProperty(String, String)!; int getResponseCode()!;
        String getResponseMessage()!; long getExpiration()!; long getDate()!;
        long getLastModified()!; String getHeaderField(String)!;
        int getHeaderFieldInt(String, int)!; long getHeaderFieldDate(String, long)!;
        String getHeaderField(int)!; String getHeaderFieldKey(int)!""",
    "HttpsConnection extends HttpConnection": "SecurityInfo getSecurityInfo()!",
    "SocketConnection extends StreamConnection": """
        void setSocketOption(byte, int)!; int getSocketOption(byte)!; String getLocalAddress()!;
        int getLocalPort()!; String getAddress()!; int getPort()!""",
    "SecureConnection extends SocketConnection": "SecurityInfo getSecurityInfo()!",
    "SecurityInfo": """
        String getProtocolVersion(); String getProtocolName(); String getCipherSuite();
        Certificate getServerCertificate()""",
    "ServerSocketConnection extends StreamConnectionNotifier": """
        String getLocalAddress()!; int getLocalPort()!""",
    "CommConnection extends StreamConnection": "int getBaudRate(); int setBaudRate(int)",
    "Datagram extends DataInput, DataOutput": """
        String getAddress(); byte[] getData(); int getLength(); int getOffset(); void reset();
        void setAddress(String)!; void setAddress(Datagram); void setLength(int);
        void setData(byte[], int, int)""",
    "DatagramConnection extends Connection": """
        int getMaximumLength()!; int getNominalLength()!; void send(Datagram)!;
        void receive(Datagram)!; Datagram newDatagram(int)!; Datagram newDatagram(int, String)!;
        Datagram newDatagram(byte[], int)!; Datagram newDatagram(byte[], int, String)!""",
    "UDPDatagramConnection extends DatagramConnection": """
        String getLocalAddress()!; int getLocalPort()!""",
}
"""There is no network, but games refer to these interfaces, and implement some of them."""

_HTTP_STATUSES = {
    200: "OK CREATED ACCEPTED NOT_AUTHORITATIVE NO_CONTENT RESET PARTIAL",
    300: "MULT_CHOICE MOVED_PERM MOVED_TEMP SEE_OTHER NOT_MODIFIED USE_PROXY",
    307: "TEMP_REDIRECT",
    400: """BAD_REQUEST UNAUTHORIZED PAYMENT_REQUIRED FORBIDDEN NOT_FOUND BAD_METHOD NOT_ACCEPTABLE
        PROXY_AUTH CLIENT_TIMEOUT CONFLICT GONE LENGTH_REQUIRED PRECON_FAILED ENTITY_TOO_LARGE
        REQ_TOO_LONG UNSUPPORTED_TYPE UNSUPPORTED_RANGE EXPECT_FAILED""",
    500: "INTERNAL_ERROR NOT_IMPLEMENTED BAD_GATEWAY UNAVAILABLE GATEWAY_TIMEOUT VERSION",
}
"""Runs of consecutive status codes, by the first of each."""

_CONSTANTS = {
    "HttpConnection": {
        **{method: method for method in ("GET", "HEAD", "POST")},
        **{
            f"HTTP_{name}": code
            for first, names in _HTTP_STATUSES.items()
            for code, name in enumerate(names.split(), first)
        },
    },
    "SocketConnection": Constant.all("byte", DELAY=0, LINGER=1, KEEPALIVE=2, RCVBUF=3, SNDBUF=4),
}


def declare_interfaces(package: str, interfaces: dict[str, str]) -> None:
    """Declare interfaces from their headers and methods. A "!" stands for "throws IOException"."""
    for header, methods in interfaces.items():
        name, _, extends = header.partition(" extends ")
        declares = methods.replace(")!", ") throws IOException").replace(";", "\n")
        java_interface(f"{package}/{name}", declares, extends, **_CONSTANTS.get(name, {}))


declare_interfaces(PACKAGE, _INTERFACES)


def throw_no_network() -> NoReturn:
    raise java_error(NOT_FOUND, "the phone has no network")


@java_class("com/sun/cldc/io/LocalConnection", implements="StreamConnection", abstract=True)
class LocalConnection(Object):
    """A connection to something in the phone. A subclass says how its two streams are opened."""

    __slots__ = ("is_open",)

    host_instance_bytes = costs.HOST_BYTES_PER_CONNECTION

    def __init__(self) -> None:
        vm().allocate_instance(type(self))
        self.is_open = True

    def open_input(self) -> InputStream:
        raise IOException("the connection cannot be read")

    def open_output(self) -> OutputStream:
        raise IOException("the connection cannot be written")

    def check_open(self) -> None:
        if not self.is_open:
            raise IOException("the connection is closed")

    @java("InputStream openInputStream()")
    def input_stream(self) -> InputStream:
        return self.open_input()

    @java("OutputStream openOutputStream()")
    def output_stream(self) -> OutputStream:
        return self.open_output()

    @java("DataInputStream openDataInputStream()")
    def data_input_stream(self) -> DataInputStream:
        vm().allocate_instance(DataInputStream)
        return DataInputStream(self.open_input())

    @java("DataOutputStream openDataOutputStream()")
    def data_output_stream(self) -> DataOutputStream:
        vm().allocate_instance(DataOutputStream)
        return DataOutputStream(self.open_output())

    @java("void close()")
    def close(self) -> None:
        self.is_open = False


Opener = Callable[[str, int], LocalConnection]  # given an address and an access mode
OPENERS: dict[str, Opener] = {}
"""By scheme, in lower case. The module of each kind of connection adds its own when imported."""
