"""Manager, which makes players."""

from midp.errors import IllegalArgumentException, IOException
from midp.jvm.library.java.io.input import InputStream, read_bytes
from midp.jvm.library.midp.media import durations
from midp.jvm.library.midp.media.playback import measure
from midp.jvm.library.midp.media.player import FAILS, PACKAGE, TONES, Player, media_error
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object

_SIZE_LIMIT = 16 << 20
_DEVICES = {"device://tone": TONES, "device://midi": "audio/midi"}


def _player(data: bytes, said: str | None) -> Player:
    """Games often name the wrong type, so the bytes are believed first."""
    content_type, duration_us = measure(data)
    said = (said or "").lower()[:100]
    if content_type is None and (not said or said.startswith(("video", "image", "text"))):
        raise media_error("the phone cannot play this type of content")
    return Player(content_type or said, duration_us)


@java_class(f"{PACKAGE}/Manager", work=costs.MEDIA_MANAGER_CALL)
class Manager(Object):
    __slots__ = ()

    TONE_DEVICE_LOCATOR, MIDI_DEVICE_LOCATOR = _DEVICES

    @staticmethod
    @java(f"static Player createPlayer(InputStream?, String?) {FAILS}, IOException")
    def from_stream(stream: InputStream | None, content_type: str | None) -> Player:
        if stream is None:
            raise IllegalArgumentException("the stream is null")
        # Phones play from outside the Java heap, so a sound may be larger than that.
        return _player(read_bytes(stream, _SIZE_LIMIT), content_type)

    @staticmethod
    @java(f"static Player createPlayer(String?) {FAILS}, IOException")
    def from_locator(locator: str | None) -> Player:
        if locator is None:
            raise IllegalArgumentException("the locator is null")
        if locator in _DEVICES:
            return Player(_DEVICES[locator], 0)
        protocol, _, path = locator.partition(":")
        if protocol == "resource" and (data := vm().device.resources(path.lstrip("/"))):
            vm().scheduler.spend(len(data) // costs.SOUND_BYTES_PER_WORK)
            return _player(data, "audio/basic")
        if protocol in ("resource", "file", "http", "https", "rtsp"):
            raise IOException("the phone cannot reach that sound")
        raise media_error("the phone has no such device")

    @staticmethod
    @java(f"static void playTone(int, int, int) {FAILS}")
    def play_tone(note: int, duration_ms: int, _volume: int) -> None:
        if not 0 <= note <= 127 or duration_ms <= 0:
            raise IllegalArgumentException("a note is 0 to 127, and lasts for a positive time")

    @staticmethod
    @java("static String[] getSupportedContentTypes(String?)")
    def content_types(protocol: str | None) -> list[str]:
        known = {"device": _DEVICES.values(), "resource": durations.CONTENT_TYPES}
        return list(known.get(protocol or "resource", ()))

    @staticmethod
    @java("static String[] getSupportedProtocols(String?)")
    def protocols(content_type: str | None) -> list[str]:
        return [
            protocol
            for protocol in ("device", "resource")
            if content_type is None or content_type in Manager.content_types(protocol)
        ]
