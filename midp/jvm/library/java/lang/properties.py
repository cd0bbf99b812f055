"""The system properties: what a phone says of itself to `System.getProperty`."""

from midp.phone import Device
from midp.phone.apis import APIS
from midp.phone.engine import Fix

GENERIC_PLATFORM = "GenericPhone/01.00"
"""Games cut pieces out of the platform, so it is as long as a real one and has a firmware too."""

_MEDIA = {
    "supports.mixing": "true",
    "supports.audio.capture": "false",
    "supports.video.capture": "false",
    "supports.recording": "false",
}


def system_properties(device: Device) -> dict[str, str]:
    """The profile's own `properties` come last, and so replace any of the others."""
    profile = device.profile
    unnamed = GENERIC_PLATFORM if device.has(Fix.PHONE_IDENTITY) else profile.model.replace(" ", "")
    found = {
        "microedition.platform": profile.platform or unnamed,
        "microedition.configuration": f"CLDC-{profile.cldc}",
        "microedition.profiles": f"MIDP-{profile.midp}",
        "microedition.encoding": profile.encoding,
        "microedition.locale": profile.locale,
        **_MEDIA,
    }
    if profile.apis is None:
        found["com.nokia.keyboard.type"] = "PhoneKeypad"
    for name in device.apis:
        found |= APIS[name].properties
    return found | dict(profile.properties)
