"""Manager, which creates players and plays single tones."""

import os
import re
from operator import index
from typing import BinaryIO

from midp.errors import IllegalArgumentException, IOException, MediaException
from midp.media.clip import SILENCE, Clip, Tone, clip_of
from midp.media.formats import durations, tone_sequence
from midp.media.pitch import millihertz
from midp.media.player import Player
from midp.media.system import media_system
from midp.media.timeline import FULL_GAIN, Segment
from midp.phone import current
from midp.phone.device import read_resource
from midp.util.files import StrPath

_DEVICES = {"device://tone": tone_sequence.CONTENT_TYPE, "device://midi": durations.MIDI}
_TYPES_BY_PROTOCOL = {"device": tuple(_DEVICES.values()), "resource": durations.LISTED_TYPES}
_LOCATOR = re.compile(r"\w\w+:")  # One letter would be a drive.
RESOURCE_TYPE = "audio/basic"  # of a resource whose bytes show none
_MAX_TONE_MS = 2**31 - 1


class Manager:
    """Where a game gets its sounds. See [Sound](sound.md)."""

    TONE_DEVICE_LOCATOR, MIDI_DEVICE_LOCATOR = _DEVICES

    @staticmethod
    def createPlayer(source: StrPath | bytes | BinaryIO, type: str | None = None) -> Player:
        """A player of a file in the game's folder, such as "/theme.mid", or of a file's bytes.

        `source` may also be a binary stream, `Manager.TONE_DEVICE_LOCATOR` for a ToneControl, or
        `Manager.MIDI_DEVICE_LOCATOR` for a MIDIControl. The content `type` is needed only if the
        bytes do not show it. Raises IOException or MediaException.
        """
        if source is None:
            raise IllegalArgumentException("the sound is None")
        if isinstance(source, str | os.PathLike):
            source = os.fspath(source)
            if source in _DEVICES:
                return Player(SILENCE, _DEVICES[source])
            if _LOCATOR.match(source):
                return player_of(clip_of(read_locator(source)), type or RESOURCE_TYPE)
            data = read_resource(current(), source)
        else:
            data = source.read() if hasattr(source, "read") else source
        if not isinstance(data, bytes | bytearray):
            raise TypeError(f"need a name, bytes or a binary stream, not {data.__class__.__name__}")
        return player_of(clip_of(bytes(data)), type)

    @staticmethod
    def playTone(note: int, duration: int, volume: int) -> None:
        """Start a beep of `duration` ms. Note 60 is middle C, and the volume is from 0 to 100.

        Different notes sound together. The same note starts again.
        """
        note, duration, volume = index(note), index(duration), min(max(index(volume), 0), 100)
        if not 0 <= note <= 127 or duration <= 0:
            raise IllegalArgumentException("a note is 0 to 127, and lasts for a positive time")
        media, duration = media_system(current()), min(duration, _MAX_TONE_MS)
        now_ms, tone = media.now_ms, Tone(millihertz(note), duration * 1000)
        for segment in media.timeline.playing:
            if isinstance(segment.source, Tone) and segment.source.millihertz == tone.millihertz:
                segment.stop(now_ms)
        gain = FULL_GAIN * volume // 100
        media.timeline.start(Segment(tone, now_ms, now_ms + duration, now_ms, gain))

    @staticmethod
    def getSupportedContentTypes(protocol: str | None) -> list[str]:
        """The content types of a protocol, "device" or "resource", or of any if it is None."""
        return list(_TYPES_BY_PROTOCOL.get(protocol or "resource", ()))

    @staticmethod
    def getSupportedProtocols(content_type: str | None) -> list[str]:
        """The protocols that have this content type, or all if it is None."""
        if content_type is None:
            return list(_TYPES_BY_PROTOCOL)
        return [protocol for protocol, types in _TYPES_BY_PROTOCOL.items() if content_type in types]


def read_locator(locator: str) -> bytes:
    """The bytes of a "resource:" locator. The phone can reach no other."""
    protocol, _, path = locator.partition(":")
    if protocol == "resource" and (data := current().resources(path.lstrip("/"))):
        return data
    if protocol in ("resource", "file", "http", "https", "rtsp"):
        raise IOException("the phone cannot reach that sound")
    raise MediaException("the phone has no such device")


def player_of(clip: Clip, declared_type: str | None) -> Player:
    """Games often declare the wrong content type, so the one that the data shows comes first."""
    declared = (declared_type or "").lower()[:100]
    if not clip.content_type and (not declared or declared.startswith(("video", "image", "text"))):
        raise MediaException("the phone cannot play this type of content")
    return Player(clip, clip.content_type or declared)
