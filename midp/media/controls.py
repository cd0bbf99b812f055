"""A player's controls. Get one from `Player.getControl`."""

from collections.abc import Callable, Iterable, Iterator
from operator import index

from midp.errors import IllegalArgumentException
from midp.media.clip import clip_of
from midp.media.formats import midi_codes, tone_sequence
from midp.media.formats.midi_file import SYSTEM_EXCLUSIVE, data_length
from midp.media.playback import Playback
from midp.media.track import Track

_END_OF_EXCLUSIVE = 0xF7


class VolumeControl:
    """A player's volume. The amplitude is in proportion to the level."""

    __slots__ = ("_changed", "_level", "_muted", "_track")

    def __init__(self, track: Track, changed: Callable[[], None]) -> None:
        self._track, self._changed = track, changed
        self._level, self._muted = 100, False

    def _change(self, level: int, muted: bool) -> None:
        if (level, muted) != (self._level, self._muted):
            self._level, self._muted = level, muted
            self._track.set_gain(0 if muted else level, 100)
            self._changed()

    def setLevel(self, level: int) -> int:
        """From 0 to 100, or the nearer of those. Returns the level that was set."""
        self._change(min(max(index(level), 0), 100), self._muted)
        return self._level

    def getLevel(self) -> int:
        """It is 100 at first, and muting does not change it."""
        return self._level

    def setMute(self, mute: bool) -> None:
        """A muted player plays on unheard."""
        self._change(self._level, bool(mute))

    def isMuted(self) -> bool:
        """Whether it has been muted."""
        return self._muted


class ToneControl:
    """Gives a tune to the player of `Manager.TONE_DEVICE_LOCATOR`."""

    VERSION, TEMPO, RESOLUTION = (
        tone_sequence.VERSION,
        tone_sequence.TEMPO,
        tone_sequence.RESOLUTION,
    )
    BLOCK_START, BLOCK_END = tone_sequence.BLOCK_START, tone_sequence.BLOCK_END
    PLAY_BLOCK, REPEAT = tone_sequence.PLAY_BLOCK, tone_sequence.REPEAT
    SET_VOLUME, SILENCE, C4 = tone_sequence.SET_VOLUME, tone_sequence.SILENCE, 60

    __slots__ = ("_check_state", "_playback")

    def __init__(self, playback: Playback, check_state: Callable[[], None]) -> None:
        self._playback, self._check_state = playback, check_state

    def setSequence(self, sequence: Iterable[int]) -> None:
        """Take `[VERSION, 1, note, length, ...]`, before the player is prefetched or started.

        A length is in 64ths of a whole note, at 120 beats a minute, unless the sequence says so.
        """
        self._check_state()
        data = as_bytes(sequence)
        try:
            tone_sequence.duration_us(data)
        except ValueError as error:
            raise IllegalArgumentException(str(error)) from None
        self._playback.load(clip_of(data))


class MIDIControl:
    """Plays MIDI messages as they are sent. Channels are numbered from 0, so the drums are on 9."""

    NOTE_ON, CONTROL_CHANGE = midi_codes.NOTE_ON, midi_codes.CONTROL_CHANGE

    __slots__ = ("_track", "_volumes")

    def __init__(self, track: Track) -> None:
        self._track, self._volumes = track, [100] * 16

    def shortMidiEvent(self, type: int, data1: int, data2: int) -> None:
        """Send one message: `shortMidiEvent(NOTE_ON | channel, key, velocity)`, say."""
        status = _in_range(type, 0x80, 0xFF, "a MIDI status")
        data = [_in_range(value, 0, 127, "MIDI data") for value in (data1, data2)]
        self._track.send(status, bytes(data))

    def longMidiEvent(self, data: Iterable[int], offset: int, length: int) -> int:
        """Send any number of messages, as bytes. Returns `length`."""
        data = as_bytes(data)
        offset = _in_range(offset, 0, len(data), "the offset")
        length = _in_range(length, 0, len(data) - offset, "the length")
        for status, body in _split_messages(data[offset : offset + length]):
            self._track.send(status, body)
        return length

    def setProgram(self, channel: int, bank: int, program: int) -> None:
        """Choose a General MIDI instrument, from 0 to 127. Bank -1 is the default."""
        channel = _in_range(channel, 0, 15, "a channel")
        program = _in_range(program, 0, 127, "a program")
        high, low = divmod(max(_in_range(bank, -1, 16383, "a bank"), 0), 128)
        self.shortMidiEvent(self.CONTROL_CHANGE | channel, midi_codes.BANK, high)
        self.shortMidiEvent(self.CONTROL_CHANGE | channel, midi_codes.BANK_LSB, low)
        self.shortMidiEvent(midi_codes.PROGRAM_CHANGE | channel, program, 0)

    def setChannelVolume(self, channel: int, volume: int) -> None:
        """From 0 to 127. It also takes the place of the volume that the player's file sets."""
        channel = _in_range(channel, 0, 15, "a channel")
        self._volumes[channel] = _in_range(volume, 0, 127, "a channel's volume")
        self.shortMidiEvent(self.CONTROL_CHANGE | channel, midi_codes.VOLUME, volume)

    def getChannelVolume(self, channel: int) -> int:
        """What `setChannelVolume` last set, or 100."""
        return self._volumes[_in_range(channel, 0, 15, "a channel")]

    def isBankQuerySupported(self) -> bool:
        """False: the instruments cannot be listed."""
        return False


Control = VolumeControl | ToneControl | MIDIControl


def as_bytes(values: Iterable[int]) -> bytes:
    """Bytes from Python's, or from a list of numbers that may be signed as Java's bytes are."""
    if isinstance(values, bytes | bytearray):
        return bytes(values)
    return bytes(_in_range(value, -128, 255, "a byte") & 255 for value in values)


def _in_range(value: int, low: int, high: int, name: str) -> int:
    if not low <= index(value) <= high:
        raise IllegalArgumentException(f"{name} is from {low} to {high}, not {value}")
    return index(value)


def _split_messages(stream: bytes) -> Iterator[tuple[int, bytes]]:
    """The (status, data) of each whole message in bytes as they would go down a MIDI cable."""
    status, body = 0, bytearray()
    for byte in stream:
        if byte < 0x80:
            body.append(byte)
            if 0x80 <= status < SYSTEM_EXCLUSIVE and len(body) == data_length(status):
                yield status, bytes(body)
                body.clear()
        elif byte <= _END_OF_EXCLUSIVE:  # Those above it are clock ticks, which may come anywhere.
            if status == SYSTEM_EXCLUSIVE:
                yield status, bytes(body)
            status, body = byte, bytearray()
