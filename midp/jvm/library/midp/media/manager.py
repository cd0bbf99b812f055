"""javax.microedition.media.Manager, which creates players."""

from midp import media
from midp.errors import IllegalArgumentException, IOException
from midp.jvm.library.java.io.input import InputStream, read_bytes
from midp.jvm.library.midp.connector import read_address
from midp.jvm.library.midp.media.interfaces import PACKAGE, THROWS
from midp.jvm.library.midp.media.player import Player, SystemTimeBase
from midp.jvm.library.midp.media.protocol import DataSource
from midp.jvm.library.midp.media.system import load_clip, metered_clip
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object
from midp.media.manager import RESOURCE_TYPE, player_of, read_locator

_MAX_SOUND_BYTES = 16 << 20


def open_stream(stream: InputStream | None, content_type: str | None) -> media.Player:
    if stream is None:
        raise IllegalArgumentException("the stream is null")
    # Phones play from outside the Java heap, so a sound may be larger than the heap.
    return player_of(metered_clip(read_bytes(stream, _MAX_SOUND_BYTES)), content_type)


def _read_file(locator: str) -> bytes | None:
    """The bytes of a `file:` locator, or None if it is another kind or the phone has no card."""
    try:
        return read_address(locator, _MAX_SOUND_BYTES) if locator.startswith("file:") else None
    except IllegalArgumentException as error:  # `createPlayer` throws that only for null.
        raise IOException(str(error)) from None


def open_locator(locator: str | None) -> media.Player:
    if locator is None:
        raise IllegalArgumentException("the locator is null")
    if locator in (media.Manager.TONE_DEVICE_LOCATOR, media.Manager.MIDI_DEVICE_LOCATOR):
        return media.Manager.createPlayer(locator)
    data = _read_file(locator)
    return player_of(load_clip(read_locator(locator) if data is None else data), RESOURCE_TYPE)


@java_class(f"{PACKAGE}/Manager", constants=media.Manager, work=costs.MEDIA_MANAGER_CALL)
class Manager(Object):
    __slots__ = ()

    @staticmethod
    @java(f"static Player createPlayer(InputStream?, String?) {THROWS}, IOException")
    def from_stream(stream: InputStream | None, content_type: str | None) -> Player:
        return Player(open_stream(stream, content_type))

    @staticmethod
    @java(f"static Player createPlayer(String?) {THROWS}, IOException")
    def from_locator(locator: str | None) -> Player:
        return Player(open_locator(locator))

    @staticmethod
    @java(f"static Player createPlayer(DataSource?) {THROWS}, IOException")
    def from_source(source: DataSource | None) -> Player:
        if source is None:
            raise IllegalArgumentException("the source is null")
        data, content_type = source.read_all(_MAX_SOUND_BYTES)
        return Player(player_of(metered_clip(data), content_type))

    @staticmethod
    @java("static TimeBase getSystemTimeBase()")
    def system_time_base() -> SystemTimeBase:
        return vm().singleton(SystemTimeBase)

    @staticmethod
    @java(f"static void playTone(int, int, int) {THROWS}")
    def play_tone(note: int, duration_ms: int, volume: int) -> None:
        media.Manager.playTone(note, duration_ms, volume)

    @staticmethod
    @java("static String[] getSupportedContentTypes(String?)")
    def supported_types(protocol: str | None) -> list[str]:
        return media.Manager.getSupportedContentTypes(protocol)

    @staticmethod
    @java("static String[] getSupportedProtocols(String?)")
    def supported_protocols(content_type: str | None) -> list[str]:
        return media.Manager.getSupportedProtocols(content_type)
