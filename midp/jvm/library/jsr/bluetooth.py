"""Stubs for javax.bluetooth (JSR 82): Bluetooth is switched on, but no other device is ever found.

They let a game that uses the API without checking for it keep running. `Class.forName` does not
find stub classes (`runtime/program.py` lists them), so a game that checks first does without.
"""

import re

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import constant_method
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_exceptions, java_interface
from midp.jvm.runtime.objects import Object, java_error

_PACKAGE = "javax/bluetooth"
_THROWS = "throws BluetoothStateException"
_BASE_UUID = 0x1000_8000_0080_5F9B_34FB

java_exceptions(_PACKAGE, "IOException", "BluetoothStateException")
for _name in ("DeviceClass", "RemoteDevice", "ServiceRecord"):  # These never have instances.
    java_interface(f"{_PACKAGE}/{_name}")
java_interface(f"{_PACKAGE}/DiscoveryListener", "void inquiryCompleted(int)")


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


@java_class(f"{_PACKAGE}/DiscoveryAgent")
class DiscoveryAgent(Object):
    __slots__ = ()

    cancel_inquiry = constant_method("boolean cancelInquiry(DiscoveryListener)", result=False)
    cancel_service_search = constant_method("boolean cancelServiceSearch(int)", result=False)
    retrieve_devices = constant_method("RemoteDevice[] retrieveDevices(int)")
    select_service = constant_method(f"String selectService(UUID, int, boolean) {_THROWS}")

    @java(f"boolean startInquiry(int, DiscoveryListener) {_THROWS}", work=costs.FAILED_CONNECTION)
    def start_inquiry(self, _access_code: int, listener: Object) -> bool:
        vm().allocate(self.instance_bytes)
        vm().singleton(Display).post(step(listener, "void inquiryCompleted(int)", 0))
        return True


@java_class(f"{_PACKAGE}/LocalDevice")
class LocalDevice(Object):
    __slots__ = ()

    get_bluetooth_address = constant_method("String getBluetoothAddress()", result="0" * 12)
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
