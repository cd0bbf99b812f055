"""Bluetooth with nobody near, a file system with no drives, and a touch phone's extras.

They let a game that takes them for granted go on. `Class.forName` does not find them (see
`STAND_INS`), so a game that asks first still takes its path for phones without them.
"""

import re

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.util.collections import Enumerator
from midp.jvm.library.midp.lcdui.commands import Command
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_exceptions, java_interface
from midp.jvm.runtime.objects import Object, String, java_error

_BLUETOOTH, _NOKIA = "javax/bluetooth", "com/nokia/mid/ui"
_FAILS = "throws BluetoothStateException"
_BASE_UUID = 0x1000_8000_0080_5F9B_34FB

java_exceptions(_BLUETOOTH, "IOException", "BluetoothStateException")
for _name in ("DeviceClass", "RemoteDevice", "ServiceRecord"):  # No game is ever given one.
    java_interface(f"{_BLUETOOTH}/{_name}")
java_interface(f"{_BLUETOOTH}/DiscoveryListener", "void inquiryCompleted(int)")
java_interface(f"{_NOKIA}/KeyboardVisibilityListener")
java_interface(f"{_NOKIA}/orientation/OrientationListener")


@java_class(f"{_BLUETOOTH}/UUID")
class UUID(Object):
    __slots__ = ("number",)

    @java("new(long)")
    def __init__(self, short: int) -> None:
        if not 0 <= short < 1 << 32:
            raise IllegalArgumentException("a short UUID has 32 bits")
        self.number = short << 96 | _BASE_UUID

    @java("new(String, boolean)")
    def parse(self, digits: str, is_short: bool) -> None:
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


@java_class(f"{_BLUETOOTH}/DiscoveryAgent")
class DiscoveryAgent(Object):
    __slots__ = ()

    @java(f"boolean startInquiry(int, DiscoveryListener) {_FAILS}", work=costs.FAILED_CONNECTION)
    def search(self, _access_code: int, listener: Object) -> bool:
        vm().allocate(self.instance_bytes)
        vm().singleton(Display).post(step(listener, "void inquiryCompleted(int)", 0))
        return True

    @java("boolean cancelInquiry(DiscoveryListener)", "boolean cancelServiceSearch(int)")
    def cancel(self, _search: object) -> bool:
        return False

    @java(
        "RemoteDevice[] retrieveDevices(int)", f"String selectService(UUID, int, boolean) {_FAILS}"
    )
    def nobody(self, *_: object) -> None:
        return None


@java_class(f"{_BLUETOOTH}/LocalDevice")
class LocalDevice(Object):
    __slots__ = ()

    @staticmethod
    @java(f"static LocalDevice getLocalDevice() {_FAILS}")
    def get() -> "LocalDevice":
        return vm().singleton(LocalDevice)

    @java("DiscoveryAgent getDiscoveryAgent()")
    def agent(self) -> DiscoveryAgent:
        return vm().singleton(DiscoveryAgent)

    @java("String getFriendlyName()")
    def name(self) -> str:
        return vm().device.profile.model

    @java("String getBluetoothAddress()")
    def address(self) -> str:
        return "0" * 12

    @java(f"boolean setDiscoverable(int) {_FAILS}", "int getDiscoverable()")
    def stay_hidden(self, *_mode: int) -> int:
        return 0

    @staticmethod
    @java("static boolean isPowerOn()")
    def is_on() -> bool:
        return True

    @staticmethod
    @java("static String getProperty(String?)")
    def get_property(_key: str | None) -> None:
        return None


@java_class("javax/microedition/io/file/FileSystemRegistry")
class FileSystemRegistry(Object):
    __slots__ = ()

    @staticmethod
    @java("static Enumeration listRoots()")
    def roots() -> Enumerator:
        return Enumerator([])


@java_class(f"{_NOKIA}/VirtualKeyboard")
class VirtualKeyboard(Object):
    __slots__ = ()

    @staticmethod
    @java(
        *("static void hideOpenKeypadCommand(boolean)", "static void suppressSizeChanged(boolean)"),
        "static void setVisibilityListener(KeyboardVisibilityListener?)",
        *("static boolean isVisible()", "static int getWidth()", "static int getHeight()"),
    )
    def never_shown(*_: object) -> int:
        return 0


@java_class(f"{_NOKIA}/orientation/Orientation")
class Orientation(Object):
    __slots__ = ()

    ORIENTATION_PORTRAIT, ORIENTATION_LANDSCAPE = 1, 2

    @staticmethod
    @java("static int getAppOrientation()", "static int getDisplayOrientation()")
    def get() -> int:
        width, height = vm().device.profile.screen
        return Orientation.ORIENTATION_PORTRAIT + (width > height)

    @staticmethod
    @java(
        "static void setAppOrientation(int)",
        *(
            f"static void {verb}OrientationListener(OrientationListener)"
            for verb in ("add", "remove")
        ),
    )
    def never_turns(_given: object) -> None:
        pass


@java_class(f"{_NOKIA}/IconCommand")
class IconCommand(Command):
    """It shows its label."""

    __slots__ = ()

    @java("new(String!, Image?, Image?, int, int)")
    def with_images(
        self, label: String | None, _plain: object, _chosen: object, kind: int, priority: int
    ) -> None:
        Command.__init__(self, label, None, kind, priority)

    @java("new(String!, int, int, int)")
    def with_icon(self, label: String | None, kind: int, priority: int, _icon: int) -> None:
        Command.__init__(self, label, None, kind, priority)
