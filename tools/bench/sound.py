"""Making sound, beside real time."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import midp
from midp.media.sequencer import POLYPHONY
from tools.bench.timing import Row, medians, require_equal
from tools.sounds.files import midi_bytes, wav_bytes

_SECONDS = 20
_TICKS_PER_SECOND = 192
_MELODY_CHANNELS = [channel for channel in range(16) if channel != 9]


def dense_midi() -> bytes:
    """96 notes and 32 drums a second, with bends. So many are held that every voice is busy."""
    notes = [(_MELODY_CHANNELS[n % 15], 40 + n * 7 % 47) for n in range(96 * _SECONDS)]
    events = [(0, [0xC0 | channel, 8 * channel]) for channel in _MELODY_CHANNELS]  # of each family
    for number, (channel, key) in enumerate(notes):
        tick = 2 * number
        if number >= POLYPHONY:
            old_channel, old_key = notes[number - POLYPHONY]
            events.append((tick, [0x80 | old_channel, old_key, 0]))
        if number % 3 == 0:
            events.append((tick, [0x99, 35 + number % 23, 100]))
            events.append((tick, [0xE0 | channel, 0, 60 + number % 9]))
        events.append((tick + 2, [0x90 | channel, key, 80]))
    messages = [(tick, bytes(message)) for tick, message in events]
    return midi_bytes(messages, _SECONDS * _TICKS_PER_SECOND, _TICKS_PER_SECOND // 2)


def _noise(seed: int) -> bytes:
    """A second of 8-bit noise at 11,025 Hz, as a WAV file."""
    return wav_bytes(np.random.default_rng(seed).bytes(11_025), 11_025)


def _listen(sounds: list[bytes]) -> None:
    class Jukebox(midp.Game):
        def start(self) -> None:
            for data in sounds:
                player = midp.Manager.createPlayer(data)
                player.setLoopCount(-1)
                player.start()

    emulator = midp.Emulator(Jukebox, screen="16x16")
    for _ in range(_SECONDS * emulator.fps):
        emulator.step()
        audio = emulator.audio
    require_equal(bool(audio.any()), True, "the last frame's sound")


def rows() -> Iterator[Row]:
    works: dict[str, Callable[[], None]] = {
        f"A second of dense MIDI, all {POLYPHONY} voices": partial(_listen, [dense_midi()]),
        "A second of eight loud WAV files at once": partial(_listen, list(map(_noise, range(8)))),
    }
    for work, seconds in zip(works, medians(*works.values(), rounds=9, per=_SECONDS), strict=True):
        yield Row(work, "real time", seconds, 1, 100 if "MIDI" in work else 50)
