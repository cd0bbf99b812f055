import struct
from random import Random

import pytest

from midp.media.formats import durations, midi_file
from tests.audio.midi_bytes import chunk, header, midi, mutated, note, random_song, tempo, track


def channel_messages(data):
    return [message for message in midi_file.messages(data) if message[1] < 0xF0]


def test_running_status_lasts_across_meta_events():
    body = bytes([0, 0x90, 60, 100, 10, 62, 100, 0, 0xFF, 1, 1, 65, 10, 60, 0, 0, 0xC1, 5, 1, 6])
    assert channel_messages(header() + chunk(body)) == [
        (0, 0x90, bytes([60, 100])),
        (10_000, 0x90, bytes([62, 100])),
        (20_000, 0x90, bytes([60, 0])),
        (20_000, 0xC1, bytes([5])),
        (21_000, 0xC1, bytes([6])),
    ]


def test_a_tempo_in_one_track_times_the_others():
    data = midi([tempo(1000, 250_000)], note(500, 1500, 60), note(1000, 0, 62))
    assert [time for time, _, _ in channel_messages(data)] == [500_000, 10**6, 10**6, 1_500_000]
    assert midi_file.duration_us(data) == 1_500_000


def test_messages_at_one_time_come_in_the_order_of_their_tracks():
    data = midi([(5, 0xC0, 9)], [(5, 0xC0, 3)], [(5, 0xC0, 7)])
    assert [body[0] for _, _, body in channel_messages(data)] == [9, 3, 7]


def test_rounding_does_not_build_up():
    data = midi([(ticks, 0xC0, 0) for ticks in range(3001)], division=3)
    assert channel_messages(data)[-1][0] == 500_000_000


def test_smpte_timing_ignores_the_tempo():
    data = midi([tempo(0, 1), *note(0, 2000, 60)], division=-25 << 8 | 40)
    assert midi_file.duration_us(data) == channel_messages(data)[-1][0] == 2_000_000


def test_a_system_exclusive_message_has_its_data_without_the_length():
    data = midi([(0, 0xF0, 5, 0x7E, 0x7F, 9, 1, 0xF7)])
    assert next(midi_file.messages(data)) == (0, 0xF0, bytes([0x7E, 0x7F, 9, 1, 0xF7]))


def test_unknown_chunks_and_what_follows_the_end_of_a_track_are_skipped():
    ended = chunk(track(note(0, 7, 60))[8:] + bytes([9, 0x90, 1, 1]))
    data = header() + chunk(bytes([50, 0x90, 2, 2]), b"XFIH") + ended
    assert len(channel_messages(data)) == 2
    assert midi_file.duration_us(data) == 7000


def test_a_false_length_gives_what_is_there():
    data = header() + b"MTrk\xff\xff\xff\xff" + bytes([3, 0x90, 60, 100, 4, 0x80, 60])
    assert channel_messages(data) == [(3000, 0x90, bytes([60, 100])), (7000, 0x80, bytes([60]))]


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"MThd", struct.error),
        (header(), ValueError),
        (midi(note(0, 1, 60), division=0), ZeroDivisionError),
        (midi(note(0, 1, 60), division=-25 << 8), ZeroDivisionError),
    ],
)
def test_a_file_without_times_has_no_messages_and_no_duration(data, error):
    assert list(midi_file.messages(data)) == []
    with pytest.raises(error):
        midi_file.duration_us(data)


def test_a_damaged_file_is_in_order_and_ends_at_its_duration():
    rng = Random(1)
    song = random_song(rng, 10, 1000)
    for _ in range(1000):
        data = mutated(rng, song)
        if times := [time for time, _, _ in midi_file.messages(data)]:
            assert times == sorted(times)
            assert times[-1] == midi_file.duration_us(data)
        else:
            assert durations.measure(data)[1] in (0, durations.DEFAULT_US)


def with_length(chunk_bytes, length):
    return chunk_bytes[:4] + length.to_bytes(4) + chunk_bytes[8:]


FIRST, SECOND = track(note(0, 100, 60)), track(note(50, 700, 64))


@pytest.mark.parametrize(
    "data",
    [
        *(header(2) + with_length(FIRST, length) + SECOND for length in (0, 11, 13, 2**32 - 1)),
        header(2) + FIRST + with_length(SECOND, 0),
        header(2) + FIRST + b"\0" + SECOND + b"junk",
        with_length(header(2), 9) + FIRST + SECOND,
        b"RIFF\0\0\0\0RMIDdata\0\0\0\0" + header(2) + FIRST + SECOND,
        bytes(128) + header(2) + FIRST + SECOND,
    ],
)
def test_false_lengths_and_wrappers_lose_nothing(data):
    tidy = header(2) + FIRST + SECOND
    assert list(midi_file.messages(data)) == list(midi_file.messages(tidy))
    assert durations.measure(data) == ("audio/midi", 750_000)
    assert durations.measure_as_engine_1(data)[1] != 750_000
