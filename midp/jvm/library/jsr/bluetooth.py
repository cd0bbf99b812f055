"""Stubs for javax.bluetooth (JSR 82): Bluetooth is switched on, but no other device is ever found.

They let a game that uses the API without checking for it keep running. `Class.forName` does not
find stub classes (`runtime/program.py` lists them), so a game that checks first does without.
"""

import re
from typing import Any

from midp.errors import IllegalArgumentException, IOException
from midp.jvm.library.java.members import constant_method, java_getter
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_exceptions, java_interface
from midp.jvm.runtime.numbers import wrap32
from midp.jvm.runtime.objects import LIBRARY, Object, String, Throwable, java_error

_PACKAGE = "javax/bluetooth"
_IOException: Any = LIBRARY["java/io/IOException"]
_THROWS = "throws BluetoothStateException"
_BASE_UUID = 0x1000_8000_0080_5F9B_34FB
_LOCAL_ADDRESS = "0" * 12
_MOBILE_PHONE = 0x204  # a class of device
_SEARCH_COMPLETED = "void serviceSearchCompleted(int, int)"
_NOT_REACHABLE = 6

java_exceptions(_PACKAGE, "IOException", "BluetoothStateException ServiceRegistrationException")
java_interface(
    f"{_PACKAGE}/DiscoveryListener",
    f"""
    void deviceDiscovered(RemoteDevice, DeviceClass)
    void inquiryCompleted(int)
    void servicesDiscovered(int, ServiceRecord[])
    {_SEARCH_COMPLETED}
    """,
    INQUIRY_COMPLETED=0,
    INQUIRY_TERMINATED=5,
    INQUIRY_ERROR=7,
    SERVICE_SEARCH_COMPLETED=1,
    SERVICE_SEARCH_TERMINATED=2,
    SERVICE_SEARCH_ERROR=3,
    SERVICE_SEARCH_NO_RECORDS=4,
    SERVICE_SEARCH_DEVICE_NOT_REACHABLE=_NOT_REACHABLE,
)
java_interface(
    f"{_PACKAGE}/L2CAPConnection",
    """
    int getTransmitMTU() throws IOException
    int getReceiveMTU() throws IOException
    void send(byte[]) throws IOException
    int receive(byte[]) throws IOException
    boolean ready() throws IOException
    """,
    "Connection",
    DEFAULT_MTU=672,
    MINIMUM_MTU=48,
)
java_interface(
    f"{_PACKAGE}/L2CAPConnectionNotifier",
    "L2CAPConnection acceptAndOpen() throws IOException",
    "Connection",
)


@java_class(f"{_PACKAGE}/BluetoothConnectionException")
class BluetoothConnectionException(_IOException):  # type: ignore[misc]
    __slots__ = ("status",)

    UNKNOWN_PSM, SECURITY_BLOCK, NO_RESOURCES = 1, 2, 3
    FAILED_NOINFO, TIMEOUT, UNACCEPTABLE_PARAMS = 4, 5, 6

    @java("new(int)", "new(int, String!)")
    def __init__(self, status: int, message: String | None = None) -> None:
        if not self.UNKNOWN_PSM <= status <= self.UNACCEPTABLE_PARAMS:
            raise IllegalArgumentException(f"{status} is not a reason for a failed connection")
        Throwable.__init__(self, message)
        self.status = status

    get_status = java_getter("int getStatus()", "status")


@java_class(f"{_PACKAGE}/UUID")
class UUID(Object):
    __slots__ = ("number",)

    @java("new(long)")
    def __init__(self, short: int) -> None:
        if not 0 <= short < 1 << 32:
            raise IllegalArgumentException("a short UUID has 32 bits")
        self.number = short << 96 | _BASE_UUID

    @java("new(String, boolean)")
    def from_digits(self, digits: str, is_short: bool) -> None:
        if not 0 < len(digits) <= (8 if is_short else 32):
            raise IllegalArgumentException("a UUID has up to 32 digits, and a short one up to 8")
        if not re.fullmatch("[0-9A-Fa-f]+", digits):
            raise java_error("java/lang/NumberFormatException", digits)
        self.number = int(digits, 16) << 96 | _BASE_UUID if is_short else int(digits, 16)

    @java("String toString()")
    def to_string(self) -> str:
        return f"{self.number:X}"

    @java("boolean equals(Object)")
    def equals(self, other: Object | None) -> bool:
        return isinstance(other, UUID) and other.number == self.number

    @java("int hashCode()")
    def hash_code(self) -> int:
        return self.number % 0x7FFF_FFFF


@java_class(f"{_PACKAGE}/DeviceClass")
class DeviceClass(Object):
    __slots__ = ("major", "minor", "services")

    @java("new(int)")
    def __init__(self, record: int) -> None:
        if not 0 <= record < 1 << 24:
            raise IllegalArgumentException("a class of device has 24 bits")
        self.services, self.major, self.minor = record & 0xFF_E000, record & 0x1F00, record & 0xFC

    get_services = java_getter("int getServiceClasses()", "services")
    get_major = java_getter("int getMajorDeviceClass()", "major")
    get_minor = java_getter("int getMinorDeviceClass()", "minor")


@java_class(f"{_PACKAGE}/RemoteDevice")
class RemoteDevice(Object):
    """A device that the game has named by its address. It is out of range."""

    __slots__ = ("address",)

    @java("protected new(String)")
    def __init__(self, address: str) -> None:
        if not re.fullmatch("[0-9A-Fa-f]{12}", address) or address == _LOCAL_ADDRESS:
            raise IllegalArgumentException("a remote address is 12 hex digits, and not our own")
        self.address = address.upper()

    get_address = java_getter("String getBluetoothAddress()", "address")
    is_secure = constant_method(
        *(f"boolean is{what}()" for what in ("TrustedDevice", "Authenticated", "Encrypted")),
        result=False,
    )

    @java(
        "String getFriendlyName(boolean) throws IOException",
        "boolean authenticate() throws IOException",
        work=costs.FAILED_CONNECTION,
    )
    def contact(self, _always_ask: bool = False) -> None:
        raise IOException("the device is out of range")

    @java(
        "static RemoteDevice getRemoteDevice(Connection) throws IOException",
        "boolean authorize(Connection) throws IOException",
        "boolean isAuthorized(Connection) throws IOException",
        "boolean encrypt(Connection, boolean) throws IOException",
    )
    def refuse_connection(*_arguments: object) -> None:
        raise IllegalArgumentException("the connection is not a Bluetooth one")

    @java("boolean equals(Object)")
    def equals(self, other: Object | None) -> bool:
        return isinstance(other, RemoteDevice) and other.address == self.address

    @java("int hashCode()")
    def hash_code(self) -> int:
        return wrap32(int(self.address, 16))


@java_class(f"{_PACKAGE}/DiscoveryAgent")
class DiscoveryAgent(Object):
    __slots__ = ("searches",)

    NOT_DISCOVERABLE, LIAC, GIAC, CACHED, PREKNOWN = 0, 0x9E8B00, 0x9E8B33, 0, 1

    def __init__(self) -> None:
        self.searches = 0

    cancel_inquiry = constant_method("boolean cancelInquiry(DiscoveryListener)", result=False)
    cancel_service_search = constant_method("boolean cancelServiceSearch(int)", result=False)
    retrieve_devices = constant_method("RemoteDevice[] retrieveDevices(int)")
    select_service = constant_method(f"String selectService(UUID, int, boolean) {_THROWS}")

    @java(f"boolean startInquiry(int, DiscoveryListener) {_THROWS}", work=costs.FAILED_CONNECTION)
    def start_inquiry(self, _access_code: int, listener: Object) -> bool:
        vm().allocate(self.instance_bytes)
        vm().singleton(Display).post(step(listener, "void inquiryCompleted(int)", 0))
        return True

    @java(
        f"int searchServices(int[]?, UUID[], RemoteDevice, DiscoveryListener) {_THROWS}",
        work=costs.FAILED_CONNECTION,
    )
    def search(self, _attributes: object, uuids: list[UUID], _at: Object, listener: Object) -> int:
        if not uuids:
            raise IllegalArgumentException("a search needs a UUID")
        vm().allocate(self.instance_bytes)
        self.searches += 1
        completed = step(listener, _SEARCH_COMPLETED, self.searches, _NOT_REACHABLE)
        vm().singleton(Display).post(completed)
        return self.searches


@java_class(f"{_PACKAGE}/LocalDevice")
class LocalDevice(Object):
    __slots__ = ()

    get_bluetooth_address = constant_method("String getBluetoothAddress()", result=_LOCAL_ADDRESS)
    get_discoverable = constant_method("int getDiscoverable()", result=0)
    set_discoverable = constant_method(f"boolean setDiscoverable(int) {_THROWS}", result=False)
    is_power_on = constant_method("static boolean isPowerOn()", result=True)
    get_property = constant_method("static String getProperty(String?)")

    @staticmethod
    @java(f"static LocalDevice getLocalDevice() {_THROWS}")
    def get_local_device() -> "LocalDevice":
        return vm().singleton(LocalDevice)

    @java("DiscoveryAgent getDiscoveryAgent()")
    def get_discovery_agent(self) -> DiscoveryAgent:
        return vm().singleton(DiscoveryAgent)

    @java("String getFriendlyName()")
    def get_friendly_name(self) -> str:
        return vm().device.profile.model

    @java("DeviceClass getDeviceClass()")
    def get_device_class(self) -> DeviceClass:
        vm().allocate_instance(DeviceClass)
        return DeviceClass(_MOBILE_PHONE)

    @java(
        "ServiceRecord getRecord(Connection)",
        "void updateRecord(ServiceRecord) throws ServiceRegistrationException",
    )
    def refuse_record(self, _given: Object) -> None:
        raise IllegalArgumentException("the phone offers no Bluetooth service")
