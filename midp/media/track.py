"""One player's line into the mix. It writes the player's part of the timeline."""

from dataclasses import replace

from midp.media.clip import Clip, Tone
from midp.media.formats.midi_codes import CONTROL_CHANGE, PROGRAM_CHANGE, VOLUME
from midp.media.sequencer import MAX_RING, NEVER, Sequencer
from midp.media.system import MediaSystem, media_system
from midp.media.timeline import FULL_GAIN, TAIL_MS, Overrides, Segment
from midp.phone import current
from midp.phone.device import SAMPLES_PER_MS

_MESSAGES_PER_SEGMENT = 256
"""Live MIDI goes on in a new segment after this many, so that old notes expire with the old one."""


class Track:
    """Starts and stops one player's segments, at that player's volume.

    It has no reference to the player, so a jar that keeps only a MIDIControl can free the player.
    """

    __slots__ = ("_device", "_gain", "_live", "_messages", "_overrides", "_segment")

    def __init__(self) -> None:
        self._gain, self._overrides = FULL_GAIN, Overrides()
        self._segment: Segment | None = None
        self._live: Segment | None = None  # of the messages from MIDIControl
        self._messages = 0  # in that segment
        self._device = current()

    @property
    def media(self) -> MediaSystem:
        """The running phone's media system, or between steps that of the last phone to use this.

        The phone is looked up each time because a player may be made outside any emulator, by a
        module that the user imported.
        """
        if (running := current()).screen is not None:
            self._device = running
        return media_system(self._device)

    def play(self, source: Clip | Tone, origin_ms: int, pass_ms: int, passes: int) -> None:
        """Play from now, as if the first of `passes` had begun at `origin_ms`."""
        self.stop()
        now_ms = self.media.now_ms
        end_ms = min(origin_ms + passes * pass_ms + TAIL_MS, NEVER)
        self._segment = Segment(
            source,
            now_ms,
            end_ms,
            origin_ms,
            self._gain,
            pass_ms,
            passes,
            self._overrides,
            fades_in=origin_ms != now_ms,
        )
        self.media.timeline.start(self._segment)

    def stop(self) -> None:
        self._end(self._segment)
        self._segment = None

    def stop_live_notes(self) -> None:
        self._end(self._live)
        self._live = None

    def set_gain(self, level: int, full_level: int) -> None:
        gain = FULL_GAIN * level // full_level
        if gain != self._gain:
            self._gain = gain
            self._segment = self._changed(self._segment, self._overrides)
            self._live = self._changed(self._live, Overrides())

    def send(self, status: int, data: bytes) -> None:
        """Play a MIDI message now. A volume or a program also applies to the file's notes."""
        now_ms, live = self.media.now_ms, self._live_segment()
        assert isinstance(live.source, Sequencer)
        live.source.send((now_ms - live.origin_ms) * SAMPLES_PER_MS, status, data)
        live.end_ms = NEVER if live.source.holds_notes else now_ms + MAX_RING // SAMPLES_PER_MS
        self._messages += 1

        volumes, programs = self._overrides
        kind, channel = status & 0xF0, status & 15
        if kind == CONTROL_CHANGE and data[0] == VOLUME:
            volumes = tuple((dict(volumes) | {channel: data[1]}).items())
        elif kind == PROGRAM_CHANGE:
            programs = tuple((dict(programs) | {channel: data[0]}).items())
        if (volumes, programs) != self._overrides:
            self._overrides = Overrides(volumes, programs)
            self._segment = self._changed(self._segment, self._overrides)

    def _live_segment(self) -> Segment:
        now_ms, last = self.media.now_ms, self._live
        sounding = last is not None and last.end_ms > now_ms
        if last and sounding and self._messages < _MESSAGES_PER_SEGMENT:
            return last
        if last:
            assert isinstance(last.source, Sequencer)
            source = last.source.continuation((now_ms - last.origin_ms) * SAMPLES_PER_MS)
            fades_in = sounding and _is_under_way(last, now_ms)
            self._live = Segment(source, now_ms, NEVER, last.origin_ms, self._gain)
            self._live.fades_in = fades_in
            self._end(last)
        else:
            self._live = Segment(Sequencer(), now_ms, NEVER, now_ms, self._gain)
        self._messages = 0
        self.media.timeline.start(self._live)
        return self._live

    def _end(self, segment: Segment | None) -> None:
        if segment:
            segment.stop(self.media.now_ms)

    def _changed(self, segment: Segment | None, overrides: Overrides) -> Segment | None:
        """Go on from now with these overrides and the track's gain, if it is still playing."""
        now_ms = self.media.now_ms
        if segment is None or segment.end_ms <= now_ms:
            return segment
        rest = replace(segment, start_ms=now_ms, gain=self._gain, overrides=overrides)
        rest.fades_in = _is_under_way(segment, now_ms)
        segment.stop(now_ms)
        self.media.timeline.start(rest)
        return rest


def _is_under_way(segment: Segment, now_ms: int) -> bool:
    """Whether a segment that takes this one's place now would start in the middle of a sound."""
    return segment.fades_in or segment.start_ms < now_ms
