"""The sound of a run's last step. Until someone asks for it, only its segments are kept."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from midp.errors import InputError
from midp.phone import Device
from midp.phone.device import SAMPLE_RATE
from midp.util.files import StrPath

if TYPE_CHECKING:
    from midp.audio import Mixer
    from midp.audio.score import Synthesiser
    from midp.media.timeline import Segment

Audio = NDArray[np.int16]
"""Shape (count, 2), left then right, at SAMPLE_RATE."""

_MAX_SEGMENTS = 20_000
_MAX_BYTES = 64 << 20
"""One step keeps no more than this of the sounds that have ended, however long it is."""


class StepSound:
    """Collects the segments that play during a step, and mixes them when `audio` is called.

    `soundfont` is a file for FluidSynth to play MIDI with, in place of our own synthesiser.
    """

    def __init__(self, soundfont: StrPath | None) -> None:
        self._soundfont: Callable[[], Synthesiser] | None = None
        self._soundfont_path = None if soundfont is None else os.path.abspath(soundfont)
        if soundfont is not None:
            from midp.audio.soundfont import open_soundfont

            self._soundfont = open_soundfont(soundfont)
        self.begin(0)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has the last step's sound, and a mixer of its own."""
        last_step = {"_first_frame": self._first_frame, "_audio": self._audio}
        expired = copy.deepcopy(self._expired if self._audio is None else [])
        return StepSound, (self._soundfont_path,), last_step | {"_expired": expired}

    @cached_property
    def _mixer(self) -> Mixer:
        from midp.audio import Mixer
        from midp.audio.fm import FmSynthesiser

        return Mixer(self._soundfont or FmSynthesiser)

    def begin(self, frame: int) -> None:
        """A step starts at this frame."""
        self._first_frame = frame
        self._expired: list[Segment] | None = []  # or None if there were too many
        self._sizes: dict[int, int] = {}  # of their sources, by id
        self._bytes = 0
        self._audio: Audio | None = None

    def jump(self, frame: int) -> None:
        """A state has been loaded."""
        self.begin(frame)
        if "_mixer" in vars(self):
            self._mixer.forget()

    def keep(self, expired: list[Segment]) -> None:
        """Take the segments that the timeline has dropped during the step."""
        if self._expired is None:
            return
        self._expired += expired
        for segment in expired:
            if id(segment.source) not in self._sizes:
                self._sizes[id(segment.source)] = size = segment.source_bytes()
                self._bytes += size
        if len(self._expired) > _MAX_SEGMENTS or self._bytes > _MAX_BYTES:
            self._expired = None

    def audio(self, device: Device) -> Audio:
        if self._audio is None:
            self._audio = self._render(device)
        return self._audio

    def _render(self, device: Device) -> Audio:
        if self._expired is None:
            raise InputError("the last step had too many sounds to keep: take shorter steps")
        start = self._first_frame * SAMPLE_RATE // device.fps
        end = device.frame * SAMPLE_RATE // device.fps
        timeline = device.media and device.media.timeline
        if not (timeline and timeline.playing):  # The game has never made a sound.
            return np.zeros((end - start, 2), np.int16)
        return self._mixer.render([*self._expired, *timeline.ended, *timeline.playing], start, end)
