"""The position in a sound as virtual time passes. A pass is one play from start to end."""

from collections.abc import Callable

from midp.media.clip import Clip, Tone
from midp.media.sequencer import NEVER
from midp.media.track import Track

FOREVER = -1
_MIN_PASS_US = 20_000
"""The least time that one pass takes, so that looping an empty sound is not a busy loop."""


class Playback:
    """The timing that a Player and Nokia's Sound share. What a game sees comes from here alone."""

    __slots__ = ("_pass_ended", "ends_ms", "passes", "position_us", "source", "track")

    def __init__(self, source: Clip | Tone) -> None:
        self.source, self.track = source, Track()
        self._pass_ended: Callable[[bool], None] | None = None
        self.position_us = 0
        self.passes = 1  # how many passes are left, including the current one, or FOREVER
        self.ends_ms: int | None = None
        """When the current pass will end, or None if the sound is not playing."""

    @property
    def duration_us(self) -> int:
        return self.source.duration_us

    @property
    def _pass_ms(self) -> int:
        return max(self.duration_us, _MIN_PASS_US) // 1000

    def watch(self, pass_ended: Callable[[bool], None]) -> None:
        """Have `pass_ended(again)` called at the sound's end; `again` if another pass has begun.

        A sound that nobody watches costs nothing as it plays.
        """
        self._pass_ended = pass_ended
        if self.ends_ms is not None:
            self.track.media.add(self)

    def is_playing(self) -> bool:
        """Finish any passes that have ended by now, and return whether the sound still plays.

        The media system does this too, but a jar's may be held up in a listener.
        """
        if self.ends_ms is not None and self.ends_ms <= (now := self.track.media.now_ms):
            ended = (now - self.ends_ms) // self._pass_ms + 1
            if self.passes == FOREVER or self.passes > ended:
                self.passes -= 0 if self.passes == FOREVER else ended
                self.ends_ms += ended * self._pass_ms
            else:
                self._halt(self.duration_us)
            if self._pass_ended:
                self._pass_ended(self.ends_ms is not None)
        return self.ends_ms is not None

    def time_us(self) -> int:
        if self.is_playing() and self.ends_ms is not None:
            left_us = (self.ends_ms - self.track.media.now_ms) * 1000
            return max(self.duration_us - left_us, 0)
        return self.position_us

    def play(self) -> None:
        """Play from the current position, or from the beginning if the position is at the end."""
        self.position_us %= max(self.duration_us, 1)
        left_us = self.duration_us - self.position_us
        now_ms = self.track.media.now_ms
        self.ends_ms = now_ms + max(left_us, _MIN_PASS_US) // 1000
        origin_ms = now_ms + left_us // 1000 - self.duration_us // 1000
        passes = NEVER if self.passes == FOREVER else self.passes
        self.track.play(self.source, origin_ms, self._pass_ms, passes)
        if self._pass_ended:
            self.track.media.add(self)

    def pause(self) -> None:
        self._halt(self.time_us())
        self.track.stop()

    def load(self, source: Clip | Tone) -> None:
        """Take another sound. The last one must not be playing."""
        self.source, self.position_us = source, 0

    def _halt(self, position_us: int) -> None:
        self.position_us, self.ends_ms = position_us, None
        self.track.media.remove(self)
