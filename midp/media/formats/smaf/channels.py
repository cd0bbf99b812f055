"""What a channel of a score track plays: an instrument, drums, or the track's stream waves."""

from midp.media.formats.midi_codes import BANK, CONTROL_CHANGE, DRUM_CHANNEL, PROGRAM_CHANGE
from midp.media.formats.smaf.events import SMAF_DRUM_BANK, SMAF_MELODY_BANK, Event

STREAM_WAVES = {key: number for number, key in enumerate([*range(13), *range(92, 111)], 1)}
"""The keys of a drum channel that play stream waves, and those waves' numbers."""


class Instrument:
    """One channel's bank and program. A new bank takes effect with the next program."""

    def __init__(self, channel: int, is_mobile: bool) -> None:
        self._is_drum_channel = is_mobile and channel % 16 == DRUM_CHANNEL
        self._bank, self.program, self.is_drums = 0, 0, self._is_drum_channel

    def follow(self, event: Event) -> None:
        if event.kind == CONTROL_CHANGE and event.number == BANK:
            self._bank = event.value
        elif event.kind == PROGRAM_CHANGE:
            by_default = self._is_drum_channel and self._bank != SMAF_MELODY_BANK
            self.program, self.is_drums = event.number, self._bank == SMAF_DRUM_BANK or by_default
