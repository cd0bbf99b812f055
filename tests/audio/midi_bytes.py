"""Building MIDI files for tests. An event is a time in ticks, followed by its bytes."""

import struct

TICKS_PER_BEAT = 500  # At the default tempo a tick is then a millisecond.


def variable_length(value):
    groups = [value & 127]
    while value := value >> 7:
        groups.append(value & 127 | 128)
    return bytes(reversed(groups))


def chunk(body, tag=b"MTrk"):
    return tag + struct.pack(">I", len(body)) + body


def header(tracks=1, division=TICKS_PER_BEAT):
    return chunk(struct.pack(">HHh", tracks > 1, tracks, division), b"MThd")


def track(events):
    body, now = bytearray(), 0
    for ticks, *message in sorted(events, key=lambda event: event[0]):
        body += variable_length(ticks - now) + bytes(message)
        now = ticks
    return chunk(bytes(body) + b"\0\xff\x2f\0")


def midi(*tracks, division=TICKS_PER_BEAT):
    return header(len(tracks), division) + b"".join(map(track, tracks))


def note(ticks, length, key, velocity=100, channel=0):
    return [(ticks, 0x90 | channel, key, velocity), (ticks + length, 0x80 | channel, key, 0)]


def tempo(ticks, us_per_beat):
    return ticks, 0xFF, 0x51, 3, *us_per_beat.to_bytes(3)


def random_song(rng, count, ticks):
    """A type 1 file with that many notes, and as many other messages of every kind."""
    notes, others = [], [tempo(ticks // 2, 400_000)]
    for _ in range(count):
        at, channel = rng.randrange(ticks), rng.choice([0, 1, 2, 9])
        key, velocity = rng.randrange(20, 110), rng.randrange(1, 128)
        notes += note(at, rng.randrange(ticks // 4), key, velocity, channel)
        at, value = rng.randrange(ticks), rng.randrange(128)
        controller = rng.choice([1, 1, 7, 10, 11, 64] * 5 + [6, 100, 101, 120, 121, 123])
        messages = [(0xC0, value), (0xE0, value, value), (0xB0, controller, value)]
        status, *data = rng.choice(messages)
        others.append((at, status | channel, *data))
    return midi(others, notes)


def mutated(rng, data):
    """A file with a few bytes changed, inserted or removed, and perhaps cut short."""
    data = bytearray(data)
    for _ in range(rng.randrange(1, 8)):
        at = rng.randrange(4, rng.choice([26, len(data)]))
        values = [0, 0x2F, 0x51, 0x7F, 0x80, 0xF0, 0xFF, rng.randrange(256)]
        data[at : at + rng.choice([0, 1, 1, 1, 2])] = rng.choices(
            values, k=rng.choice([0, 1, 1, 1])
        )
    return bytes(data[: rng.choice([len(data)] * 3 + [rng.randrange(4, len(data))])])
