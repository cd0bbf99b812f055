"""javax.microedition.media.Manager, which creates players."""

from midp.errors import IllegalArgumentException, IOException
from midp.jvm.library.java.io.input import InputStream, read_bytes
from midp.jvm.library.midp.media import durations
from midp.jvm.library.midp.media.playback import measure_metered
from midp.jvm.library.midp.media.player import PACKAGE, THROWS, TONES, SilentPlayer, media_error
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object

_MAX_SOUND_BYTES = 16 << 20
_DEVICES = {"device://tone": TONES, "device://midi": "audio/midi"}
_TYPES_BY_PROTOCOL = {"device": tuple(_DEVICES.values()), "resource": durations.CONTENT_TYPES}


def _create_player(data: bytes, declared: str | None) -> SilentPlayer:
    """Games often declare the wrong content type, so one detected from the data takes priority."""
    content_type, duration_us = measure_metered(data)
    declared = (declared or "").lower()[:100]
    if content_type is None and (not declared or declared.startswith(("video", "image", "text"))):
        raise media_error("the phone cannot play this type of content")
    return SilentPlayer(content_type or declared, duration_us)


@java_class(f"{PACKAGE}/Manager", work=costs.MEDIA_MANAGER_CALL)
class Manager(Object):
    __slots__ = ()

    TONE_DEVICE_LOCATOR, MIDI_DEVICE_LOCATOR = _DEVICES

    @staticmethod
    @java(f"static Player createPlayer(InputStream?, String?) {THROWS}, IOException")
    def from_stream(stream: InputStream | None, content_type: str | None) -> SilentPlayer:
        if stream is None:
            raise IllegalArgumentException("the stream is null")
        # Phones play from outside the Java heap, so a sound may be larger than the heap.
        return _create_player(read_bytes(stream, _MAX_SOUND_BYTES), content_type)

    @staticmethod
    @java(f"static Player createPlayer(String?) {THROWS}, IOException")
    def from_locator(locator: str | None) -> SilentPlayer:
        if locator is None:
            raise IllegalArgumentException("the locator is null")
        if locator in _DEVICES:
            return SilentPlayer(_DEVICES[locator], 0)
        protocol, _, path = locator.partition(":")
        if protocol == "resource" and (data := vm().device.resources(path.lstrip("/"))):
            vm().scheduler.spend_native(len(data) // costs.SOUND_BYTES_PER_WORK)
            return _create_player(data, "audio/basic")
        if protocol in ("resource", "file", "http", "https", "rtsp"):
            raise IOException("the phone cannot reach that sound")
        raise media_error("the phone has no such device")

    @staticmethod
    @java(f"static void playTone(int, int, int) {THROWS}")
    def play_tone(note: int, duration_ms: int, _volume: int) -> None:
        if not 0 <= note <= 127 or duration_ms <= 0:
            raise IllegalArgumentException("a note is 0 to 127, and lasts for a positive time")

    @staticmethod
    @java("static String[] getSupportedContentTypes(String?)")
    def supported_types(protocol: str | None) -> list[str]:
        return list(_TYPES_BY_PROTOCOL.get(protocol or "resource", ()))

    @staticmethod
    @java("static String[] getSupportedProtocols(String?)")
    def supported_protocols(content_type: str | None) -> list[str]:
        if content_type is None:
            return list(_TYPES_BY_PROTOCOL)
        return [protocol for protocol, types in _TYPES_BY_PROTOCOL.items() if content_type in types]
