"""What is being played, and since when. This is all the state that sound has.

Whatever changes a sound (a stop, a seek, a new volume) ends its segment and starts another. The
mixer fades across each such joint, so none of them clicks. Times are in ms since the run began.
"""

from dataclasses import dataclass
from typing import NamedTuple

from midp.media.clip import Clip, Tone
from midp.media.sequencer import NEVER, Sequencer

GAIN_BITS = 15
FULL_GAIN = 1 << GAIN_BITS
MAX_SOUNDS = 32  # at once
TAIL_MS = 250
"""How long the last notes of a MIDI file may ring on after its end."""
HISTORY_MS = 300
"""The output at any moment depends on no segment that ended longer ago than this."""


class Overrides(NamedTuple):
    """What MIDIControl has set in place of a file's own, as (channel, value) pairs."""

    volumes: tuple[tuple[int, int], ...] = ()
    programs: tuple[tuple[int, int], ...] = ()


@dataclass(slots=True, eq=False)
class Segment:
    """A stretch of time in which one sound plays on unchanged."""

    source: Clip | Tone | Sequencer
    start_ms: int
    end_ms: int
    origin_ms: int  # when the source's beginning was, or would have been, played
    gain: int  # from 0 to FULL_GAIN
    pass_ms: int = NEVER  # how often it starts again
    passes: int = 1
    overrides: Overrides = Overrides()  # noqa: RUF009
    fades_in: bool = False  # It starts in the middle of a sound.

    def stop(self, now_ms: int) -> None:
        """End it now, unless it has ended already."""
        self.end_ms = min(self.end_ms, now_ms)

    def source_bytes(self) -> int:
        """Roughly the memory that its source takes."""
        if isinstance(self.source, Sequencer):
            return 100 * (len(self.source.notes) + sum(map(len, self.source.controls)))
        return self.source.host_bytes() if isinstance(self.source, Clip) else 0


class Timeline:
    """The segments that are playing, and those that ended so lately that they still matter."""

    def __init__(self) -> None:
        self.playing: list[Segment] = []  # and those that have ended since the last `start`
        self.ended: list[Segment] = []

    def start(self, segment: Segment) -> None:
        """Add a segment. If too many are playing, stop a muted one, or else the first to end."""
        now_ms = segment.start_ms
        self._retire(now_ms)
        if len(self.playing) >= MAX_SOUNDS:
            min(self.playing, key=lambda it: (it.gain > 0, it.end_ms)).stop(now_ms)
            self._retire(now_ms)
        self.playing.append(segment)

    def stop_all(self, now_ms: int) -> None:
        for segment in self.playing:
            segment.stop(now_ms)

    def expire(self, now_ms: int) -> list[Segment]:
        """Remove and return segments that make no difference to the output from now on."""
        count = 0
        while count < len(self.ended) and self.ended[count].end_ms + HISTORY_MS < now_ms:
            count += 1
        expired = self.ended[:count]
        del self.ended[:count]
        return expired

    def _retire(self, now_ms: int) -> None:
        playing = []
        for segment in self.playing:
            if segment.end_ms > now_ms:
                playing.append(segment)
            elif segment.start_ms < segment.end_ms:
                self.ended.append(segment)
        self.playing = playing
