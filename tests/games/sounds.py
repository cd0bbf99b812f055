"""What a game plays and when, read from its timeline without mixing anything."""

from typing import NamedTuple

from midp import Emulator
from midp.emulator.emulator import runner_of
from midp.media.clip import Clip
from midp.media.timeline import Segment


class Played(NamedTuple):
    file: str | None  # or None for a single tone
    segment: Segment


def sounds_played(folder, log, **options):
    """The sounds of a run of the game in `folder`, in the order that they start."""
    names = {path.read_bytes(): path.name for path in folder.iterdir() if path.is_file()}
    emulator, played = Emulator(folder, input=log, **options), {}
    for _ in range(log.header.frames):
        emulator.step()
        timeline = runner_of(emulator).device.media.timeline
        for segment in (*timeline.ended, *timeline.playing):
            file = names[segment.source.data] if isinstance(segment.source, Clip) else None
            played.setdefault(segment, Played(file, segment))
    assert emulator.errors == []
    return list(played.values())
