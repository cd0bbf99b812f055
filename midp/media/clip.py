"""What a player plays: a sound file with its duration, or a single tone."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakValueDictionary

from midp.media.formats import durations
from midp.phone import current
from midp.phone.engine import Fix


class Tone(NamedTuple):
    """One beep. A frequency of 0 is a rest."""

    millihertz: int
    duration_us: int


@dataclass(eq=False, slots=True, weakref_slot=True)
class Clip:
    """A sound file. It never changes, so save states share its bytes."""

    data: bytes
    content_type: str | None  # as its first bytes show, or None if they show none
    duration_us: int

    def host_bytes(self) -> int:
        return len(self.data)


SILENCE = Clip(b"", None, 0)

_clips: WeakValueDictionary[tuple[bytes, bool], Clip] = WeakValueDictionary()
_recent: deque[Clip] = deque(maxlen=8)  # Games make a new player each time they play a sound.


def clip_of(data: bytes) -> Clip:
    """The clip of a file's bytes. Equal files have the same one, for as long as any is in use."""
    corrected = current().has(Fix.SOUND_DURATIONS)
    clip = _clips.get((data, corrected))
    if clip is None:
        measure = durations.measure if corrected else durations.measure_as_engine_1
        clip = _clips[data, corrected] = Clip(data, *measure(data))
        _recent.append(clip)
    return clip
