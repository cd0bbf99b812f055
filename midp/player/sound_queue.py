"""The sound on its way from the game to the audio device, which takes it on another thread.

Wherever the sound breaks off, for a pause, a load or a frame that is late, it fades out, and it
fades in again afterwards. So nothing clicks, and nothing is repeated or left sounding.
"""

import threading

import numpy as np

from midp.emulator.sound import Audio
from midp.phone.device import SAMPLE_RATE, SAMPLES_PER_MS

BLOCK = 20 * SAMPLES_PER_MS  # how many samples the device takes at a time
_FADE = 4 * SAMPLES_PER_MS
_MIN_LEAD, _MAX_LEAD = BLOCK + _FADE + 15 * SAMPLES_PER_MS, 150 * SAMPLES_PER_MS
"""How far the game keeps ahead of the device. Late frames raise it, and it sinks back slowly."""
_LEAD_PER_LATE_FRAME = 15 * SAMPLES_PER_MS
_MAX_EXCESS = 60 * SAMPLES_PER_MS  # Any more is dropped: the device has stalled.
_MAX_PACE_CHANGE = 0.03
_SAMPLE_BYTES = 4
_VOLUME_STEPS = 10


class SoundQueue:
    """A buffer of samples. The game's thread calls `push`, and the device's calls `fill`."""

    def __init__(self) -> None:
        self._volume, self._muted = _VOLUME_STEPS, False
        self._bytes = bytearray()  # not an array, since numpy would give up the GIL in `fill`
        self._lock = threading.RLock()
        self._is_flowing = False
        self._gain = 0.0  # that the last sample was given
        self._lead = _MIN_LEAD
        self._excess = 0.0  # a running mean of how far beyond its lead the game is

    @property
    def queued(self) -> int:
        """How many samples are waiting."""
        return len(self._bytes) // _SAMPLE_BYTES

    @property
    def pace(self) -> float:
        """What to multiply a frame's time by, so that the game keeps to the device's clock."""
        return 1 + min(max(2 * self._excess / SAMPLE_RATE, -_MAX_PACE_CHANGE), _MAX_PACE_CHANGE)

    def adjust(self, command: str) -> str:
        """Carry out "mute", "volume_up" or "volume_down", and return what to tell the user."""
        self._muted = command == "mute" and not self._muted
        step = {"volume_up": 1, "volume_down": -1}.get(command, 0)
        self._volume = min(max(self._volume + step, 0), _VOLUME_STEPS)
        return "Muted" if self._muted else f"Volume {100 * self._volume // _VOLUME_STEPS}%"

    def push(self, audio: Audio) -> bool:
        """Add the sound of a frame that has just been run. Returns whether it had broken off."""
        with self._lock:
            if self.queued > self._lead + len(audio) + _MAX_EXCESS:
                del self._bytes[self._lead * _SAMPLE_BYTES :]
                self._fade_out()
            if had_broken_off := not self._is_flowing:
                self._bytes += bytes(max(self._lead - self.queued, 0) * _SAMPLE_BYTES)
            else:
                # The device has on average taken half a block that it has not yet played.
                self._excess += (self.queued + BLOCK // 2 - self._lead - self._excess) / 10
            self._bytes += self._at_volume(audio).tobytes()
            self._is_flowing = True
            self._lead = max(self._lead - len(audio) // 1000, _MIN_LEAD)
        return had_broken_off

    def _at_volume(self, audio: Audio) -> Audio:
        wanted = 0 if self._muted else (self._volume / _VOLUME_STEPS) ** 2
        if self._gain == wanted == 1:
            return audio
        reach = np.arange(1, len(audio) + 1) / _FADE
        gains = np.clip(wanted, self._gain - reach, self._gain + reach)
        self._gain = gains[-1]
        scaled: Audio = (audio * gains[:, None]).astype(np.int16)
        return scaled

    def break_off(self) -> None:
        """What is pushed next will not follow on from what was pushed last."""
        with self._lock:
            if self._is_flowing:
                self._fade_out()

    def _fade_out(self) -> None:
        count = min(self.queued, _FADE)
        at = len(self._bytes) - count * _SAMPLE_BYTES
        tail = np.frombuffer(self._bytes[at:], np.int16).reshape(-1, 2)
        self._bytes[at:] = (tail * np.linspace(1, 0, count)[:, None]).astype(np.int16).tobytes()
        self._is_flowing, self._gain, self._excess = False, 0.0, 0.0

    def fill(self, block: memoryview) -> None:
        """Write the next samples into the device's buffer, with silence if there are too few."""
        with self._lock:
            if self._is_flowing and len(self._bytes) < len(block) + _FADE * _SAMPLE_BYTES:
                self._fade_out()
                self._lead = min(self._lead + _LEAD_PER_LATE_FRAME, _MAX_LEAD)
            block[:] = self._bytes[: len(block)].ljust(len(block), b"\0")
            del self._bytes[: len(block)]
