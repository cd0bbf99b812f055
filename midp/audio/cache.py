"""The sounds that a mixer has opened, by their content."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

import numpy as np

from midp.audio.beeper import Beeper
from midp.audio.score import MidiFile, Score, Synthesiser
from midp.audio.sound import Samples, Sound
from midp.media.clip import Clip, Tone
from midp.media.formats import durations, ring_tone, smaf, tone_sequence
from midp.media.formats.tone_sequence import Beep
from midp.media.sequencer import Sequencer
from midp.media.timeline import MAX_SOUNDS, Segment

_MAX_OPEN = 4 * MAX_SOUNDS
_MAX_BYTES = 64 << 20


class _Midi:
    """A synthesiser, with the file that it plays. It has none if its messages are live."""

    def __init__(self, synthesiser: Synthesiser, file: MidiFile | None = None) -> None:
        self._synthesiser, self._file = synthesiser, file

    @property
    def nbytes(self) -> int:
        return self._file.nbytes if self._file else 0

    def play(self, segment: Segment, start: int, count: int) -> Samples:
        if isinstance(segment.source, Sequencer):
            return self._synthesiser.render(Score.of(segment.source), start, count)
        assert self._file
        pieces = [
            self._synthesiser.render(score.with_overrides(segment.overrides), *span)
            for score, *span in self._file.pages(start, start + count)
        ]
        return pieces[0] if len(pieces) == 1 else np.concatenate(pieces)


class _Smaf(_Midi):
    """A SMAF file's notes, with its waves added."""

    def __init__(self, synthesiser: Synthesiser, data: bytes) -> None:
        from midp.audio.sampled import SmafWaves

        super().__init__(synthesiser, MidiFile(data, smaf.messages))
        self._waves = SmafWaves(data)

    @property
    def nbytes(self) -> int:
        return super().nbytes + self._waves.nbytes

    def play(self, segment: Segment, start: int, count: int) -> Samples:
        return super().play(segment, start, count) + self._waves.read(start, count)


class SoundCache:
    """Keeps the most recently read sounds open, within a memory budget."""

    def __init__(self, new_synthesiser: Callable[[], Synthesiser]) -> None:
        self._new_synthesiser = new_synthesiser
        self._open: OrderedDict[Hashable, Sound | _Midi] = OrderedDict()

    def read(self, segment: Segment, start: int, count: int) -> Samples:
        """Samples of the segment's source, counted from the source's beginning."""
        source = segment.source
        key = _key_of(source)
        if key not in self._open:
            self._make_room()
            self._open[key] = self._open_source(source)
        self._open.move_to_end(key)
        sound = self._open[key]
        if isinstance(sound, _Midi):
            return sound.play(segment, start, count)
        return sound.read(start, count)

    def _make_room(self) -> None:
        """Those that may be playing stay open, since opening one again can be slow."""
        excess = sum(sound.nbytes for sound in self._open.values()) - _MAX_BYTES
        while len(self._open) >= (MAX_SOUNDS if excess > 0 else _MAX_OPEN):
            excess -= self._open.popitem(last=False)[1].nbytes

    def _open_source(self, source: Clip | Tone | Sequencer) -> Sound | _Midi:
        if isinstance(source, Sequencer):
            return _Midi(self._new_synthesiser())
        if isinstance(source, Tone):
            return Beeper([Beep(0, source.duration_us, source.millihertz, 100)])
        match durations.content_type(source.data):
            case durations.MIDI:
                return _Midi(self._new_synthesiser(), MidiFile(source.data))
            case durations.SMAF:
                return _Smaf(self._new_synthesiser(), source.data)
            case tone_sequence.CONTENT_TYPE:
                return Beeper(tone_sequence.beeps(source.data))
            case ring_tone.CONTENT_TYPE:
                return Beeper(list(ring_tone.beeps(source.data)))
            case None:
                return Beeper(())
        from midp.audio.sampled import open_sampled

        return open_sampled(source.data)


def _key_of(source: Clip | Tone | Sequencer) -> Hashable:
    if isinstance(source, Sequencer):
        return source.stream
    return source.data if isinstance(source, Clip) else source
