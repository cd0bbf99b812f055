"""The optional APIs that a phone can say that it has, by the names that a profile's `apis` takes.

A jar can call every class of the library on any phone. These decide only what it finds when it
asks first, with `Class.forName` or a system property, as games do to tell handsets apart.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Api(NamedTuple):
    """How the names of an API's classes begin, and the system properties that announce it."""

    prefixes: tuple[str, ...]
    properties: Mapping[str, str] = {}


def _nokia_ui(*names: str) -> tuple[str, ...]:
    return tuple(f"com/nokia/mid/ui/{name}" for name in names)


APIS = {
    "nokia-ui": Api(("com/nokia/mid/sound/", *_nokia_ui("DeviceControl", "Direct", "FullCanvas"))),
    "nokia-gestures": Api(_nokia_ui("gestures/", "frameanimator/", "multipointtouch/")),
    "siemens": Api(("com/siemens/",)),
    "samsung": Api(("com/samsung/",)),
    "motorola": Api(("com/motorola/",)),
    "files": Api(
        ("javax/microedition/io/file/",), {"microedition.io.file.FileConnection.version": "1.0"}
    ),
    "messaging": Api(("javax/wireless/messaging/",), {"wireless.messaging.version": "2.0"}),
    "sensors": Api(("javax/microedition/sensor/",), {"microedition.sensor.version": "1.2"}),
    "m3g": Api(("javax/microedition/m3g/",), {"microedition.m3g.version": "1.1"}),
    "content-handlers": Api(
        ("javax/microedition/content/",), {"microedition.chapi.version": "1.0"}
    ),
}


def api_probed_by(text: str) -> str | None:
    """The API that a game asks about if it gives this to `getProperty` or to `Class.forName`."""
    by_property = (name for name, api in APIS.items() if text in api.properties)
    return next(by_property, None) or api_of(text.replace(".", "/"))


def api_of(class_name: str) -> str | None:
    """The name of the API that has this class, which is written with slashes."""
    return next((name for name, api in APIS.items() if class_name.startswith(api.prefixes)), None)
