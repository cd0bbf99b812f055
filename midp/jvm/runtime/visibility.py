"""Which of the library's classes a jar gets, and which of those `Class.forName` finds.

Games probe for classes to tell handsets apart, so a new class could desync an old recording. Hence
a recording of engine 1 has only the classes of that engine, and `generic` admits to no others.
"""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from midp.jvm.formats.classfile import NATIVE, ClassFormatError, parse_class
from midp.jvm.formats.jar import Jar
from midp.phone import Device
from midp.phone.apis import api_of

STUB_PREFIXES = (
    *("javax/bluetooth/", "com/nokia/mid/ui/orientation/"),
    *(f"com/nokia/mid/ui/{name}" for name in ("IconCommand", "KeyboardVis", "VirtualKeyboard")),
)
"""How the names of stub classes begin. A game can use them, but no phone says that it has them."""

_STANDARD_PREFIXES = (
    *("java/", "com/sun/cldc/"),
    *(f"javax/microedition/{name}/" for name in ("io", "lcdui", "media", "midlet", "pki", "rms")),
)
NEW_IN_MIDP_2 = (
    *(f"javax/microedition/{name}/" for name in ("lcdui/game", "media", "pki")),
    *(f"javax/microedition/lcdui/{name}" for name in ("CustomItem", "ItemCommand", "Spacer")),
    *(f"javax/microedition/io/{name}" for name in ("Https", "Push", "Se", "Socket", "UDP")),
)
_NEW_IN_CLDC_1_1 = ("java/lang/Float", "java/lang/Double", "java/lang/ref/")


@cache
def engine_1_classes() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("engine_1_classes.txt").read_text("ascii").split())


def is_optional(name: str) -> bool:
    """Whether a class of the library is a vendor's or an optional package's, and not MIDP's."""
    return bool(api_of(name)) or not name.startswith(_STANDARD_PREFIXES)


def own_copies(jar: Jar, library: Collection[str]) -> frozenset[str]:
    """The optional classes that the jar brings along, so as to run on other vendors' phones."""
    named = (name for name in jar.class_names if name in library and is_optional(name))
    return frozenset(name for name in named if _can_run(jar.entries[f"{name}.class"]))


def _can_run(data: bytes) -> bool:
    """False for a class with native methods, which was packed by mistake from a vendor's SDK."""
    try:
        return not any(method.flags & NATIVE for method in parse_class(data).methods.values())
    except ClassFormatError:
        return False


def is_announced(name: str, device: Device) -> bool:
    """Whether `Class.forName` finds a class of the library on this phone."""
    profile, api = device.profile, api_of(name)
    if api in device.apis:
        return True
    if profile.apis is None:
        return name in engine_1_classes() and api != "files" and not name.startswith(STUB_PREFIXES)
    return not (
        is_optional(name)
        or (profile.midp == "1.0" and name.startswith(NEW_IN_MIDP_2))
        or (profile.cldc == "1.0" and name.startswith(_NEW_IN_CLDC_1_1))
    )
