"""Yamaha's SMAF (.mmf) files. A damaged one gives what can be made out.

`tracks` finds a file's tracks and waves, and `events` reads a track's sequence. From the events,
`notes` makes MIDI messages, and `cues` makes a list of when each wave is played.
"""

from midp.media.formats.smaf.cues import Cue, wave_cues
from midp.media.formats.smaf.events import duration_us
from midp.media.formats.smaf.notes import messages
from midp.media.formats.smaf.tracks import MAGIC, Codec, Wave, bytes_to_measure

__all__ = [
    "MAGIC",
    "Codec",
    "Cue",
    "Wave",
    "bytes_to_measure",
    "duration_us",
    "messages",
    "wave_cues",
]
