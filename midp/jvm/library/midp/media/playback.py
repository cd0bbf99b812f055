"""The timing of sounds, and the thread that delivers events to their listeners."""

from __future__ import annotations

from collections import deque

from midp.jvm.library.midp.media import durations
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import Step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import Object
from midp.jvm.runtime.scheduler import VmThread

FOREVER = -1
_MIN_PASS_US = 20_000
"""The least time that one pass takes, so that looping an empty sound is not a busy loop."""
_QUEUE_LIMIT = 1000


def measure_metered(data: bytes) -> tuple[str | None, int]:
    """Call `durations.measure`, and meter the host's work if it has to read the whole file."""
    content_type, duration_us = durations.measure(data)
    if content_type in durations.READ_IN_FULL:
        vm().scheduler.meter(costs.HOST_WORK_PER_SCORE_BYTE * len(data))
    return content_type, duration_us


class Playback(Object):
    """Tracks the position in a sound as virtual time passes. A pass is one play from start to end.

    This is the Python base of the player and of Nokia's Sound. It is not a Java class itself.
    """

    __slots__ = ("duration_us", "ends_ms", "passes", "position_us")

    def __init__(self, duration_us: int) -> None:
        self.duration_us, self.position_us = duration_us, 0
        self.passes = 1  # how many passes are left, including the current one, or FOREVER
        self.ends_ms: int | None = None
        """When the current pass will end, or None if the sound is not playing."""

    def pass_ended(self, again: bool) -> None:
        """Called when the sound reaches its end. `again` is true if another pass has begun."""

    def is_playing(self) -> bool:
        """Finish any passes that have ended by now, and return whether the sound still plays.

        The media thread does this too, but it may be held up in a listener.
        """
        now = vm().scheduler.now_ms
        if self.ends_ms is not None and self.ends_ms <= now:
            pass_ms = max(self.duration_us, _MIN_PASS_US) // 1000
            ended = (now - self.ends_ms) // pass_ms + 1
            if self.passes == FOREVER or self.passes > ended:
                self.passes -= 0 if self.passes == FOREVER else ended
                self.ends_ms += ended * pass_ms
            else:
                self._halt(self.duration_us)
            self.pass_ended(self.ends_ms is not None)
        return self.ends_ms is not None

    def time_us(self) -> int:
        if self.is_playing() and self.ends_ms is not None:
            left_us = (self.ends_ms - vm().scheduler.now_ms) * 1000
            return max(self.duration_us - left_us, 0)
        return self.position_us

    def play(self) -> None:
        """Play from the current position, or from the beginning if the position is at the end."""
        self.position_us %= max(self.duration_us, 1)
        left_us = self.duration_us - self.position_us
        self.ends_ms = vm().scheduler.now_ms + max(left_us, _MIN_PASS_US) // 1000
        vm().singleton(MediaThread).add(self)

    def pause(self) -> None:
        self._halt(self.time_us())

    def _halt(self, position_us: int) -> None:
        self.position_us, self.ends_ms = position_us, None
        vm().singleton(MediaThread).playing.pop(self, None)


class MediaThread:
    """Runs the media thread, which waits for sounds to end and calls their listeners.

    The event thread cannot do this, because many games run an endless loop on it.
    """

    def __init__(self) -> None:
        self.playing: dict[Playback, None] = {}
        self._events: deque[Step] = deque()
        self._idle = False
        self._vm_thread = vm().scheduler.start(VmThread("media", self._run_next, repeats=True))

    def add(self, sound: Playback) -> None:
        self.playing[sound] = None
        self._wake()

    def post(self, event: Step) -> None:
        """Queue a call to a listener. It is dropped if the queue is full."""
        if len(self._events) < _QUEUE_LIMIT:
            self._events.append(event)
            self._wake()

    def _wake(self) -> None:
        if self._idle:
            self._idle = False
            vm().scheduler.wake(self._vm_thread)

    def _run_next(self) -> None:
        """One iteration of the media thread: deliver an event, or sleep until a sound ends."""
        scheduler, self._idle = vm().scheduler, False
        if self._events:
            self._events.popleft()()
            return
        scheduler.spend_native(costs.PLAYING_SOUND_CHECKED * len(self.playing))
        ends = [sound.ends_ms or 0 for sound in list(self.playing) if sound.is_playing()]
        if not self._events:
            self._idle = True
            scheduler.block(min(ends) - scheduler.now_ms if ends else None)
