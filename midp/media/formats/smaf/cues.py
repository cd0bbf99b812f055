"""When a file's waves are played: by an audio track's notes, or by a score's stream keys."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge
from operator import attrgetter

from midp.media.formats.midi_codes import CONTROL_CHANGE, NOTE_ON, VOLUME
from midp.media.formats.smaf.channels import STREAM_WAVES, Instrument
from midp.media.formats.smaf.events import read_events
from midp.media.formats.smaf.tracks import Encoding, Track, Wave, read_tracks

MAX_VOICES = 4
_MIN_VOICE_MS = 20
"""A voice starts a wave no more often than this, which bounds the work in a second of sound."""
_MAX_CUES = 20_000  # in a track
_FIRST_VOLUME = 100


@dataclass(slots=True)
class Cue:
    """One playing of a wave, from its beginning."""

    start_ms: int
    end_ms: int
    wave: Wave
    level: int  # from 0 to 127


def wave_cues(data: bytes) -> list[list[Cue]]:
    """Each voice's cues, which follow one another. If all are busy, the oldest wave is cut off."""
    voices: list[list[Cue]] = [[] for _ in range(MAX_VOICES)]
    by_track = [_track_cues(track) for track in read_tracks(data) if track.waves]
    for cue in merge(*by_track, key=attrgetter("start_ms")):
        now = cue.start_ms
        ready = [it for it in voices if not it or it[-1].start_ms + _MIN_VOICE_MS <= now]
        if ready:
            voice = min(ready, key=lambda it: it[-1].start_ms if it and it[-1].end_ms > now else -1)
            if voice:
                voice[-1].end_ms = min(voice[-1].end_ms, now)
            voice.append(cue)
    return voices


def _track_cues(track: Track) -> list[Cue]:
    cues: list[Cue] = []
    latest: dict[int, Cue] = {}
    for source, cue in _audio_cues(track) if track.encoding == Encoding.AUDIO else _streams(track):
        if source in latest:
            latest[source].end_ms = min(latest[source].end_ms, cue.start_ms)
        latest[source] = cue
        cues.append(cue)
        if len(cues) == _MAX_CUES:
            break
    return cues


def _audio_cues(track: Track) -> Iterator[tuple[int, Cue]]:
    """Each cue with its channel, which plays one wave at a time."""
    volumes = [_FIRST_VOLUME] * 4
    for time_ms, kind, channel, number, value, length_ms in read_events(track):
        if kind == CONTROL_CHANGE and number == VOLUME:
            volumes[channel] = value
        elif kind == NOTE_ON and length_ms and number in track.waves:
            yield channel, Cue(time_ms, time_ms + length_ms, track.waves[number], volumes[channel])


def _streams(track: Track) -> Iterator[tuple[int, Cue]]:
    """Each cue with the number of its wave, which starts again if it is playing."""
    instruments = [Instrument(channel, is_mobile=True) for channel in range(32)]
    for event in read_events(track):
        instrument, number = instruments[event.channel], STREAM_WAVES.get(event.number, -1)
        instrument.follow(event)
        if event.length_ms and instrument.is_drums and number in track.waves:
            end_ms = event.time_ms + event.length_ms
            yield number, Cue(event.time_ms, end_ms, track.waves[number], event.value)
