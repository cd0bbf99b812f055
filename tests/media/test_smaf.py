"""Reading SMAF files: their durations, their notes and their waves' cues."""

import pytest

from midp.media.formats import durations
from midp.media.formats.smaf import bytes_to_measure, huffman, messages, wave_cues
from midp.media.formats.smaf.tracks import MAX_SEQUENCE_BYTES
from midp.media.pitch import ratio
from midp.media.sequencer import DRUM_KIT, Sequencer
from tests.listening import bits
from tests.media.smaf_files import (
    COMPRESSED,
    HANDY_PHONE,
    MOBILE,
    MOBILE_32,
    TUNES,
    audio_track,
    chunk,
    compress,
    points,
    score,
    smaf,
    streams,
)


def played(data):
    """A sequencer that has had the file's messages, timed in milliseconds."""
    sequencer = Sequencer()
    for time_us, status, body in messages(data):
        sequencer.send(time_us // 1000, status, body)
    return sequencer


def notes(*tracks):
    return [(it.start, it.release, it.key, it.program) for it in played(smaf(*tracks)).notes]


def duration_ms(*tracks):
    return durations.measure(smaf(*tracks))[1] // 1000


def cues(*tracks):
    every = [cue for voice in wave_cues(smaf(*tracks)) for cue in voice]
    return sorted((it.start_ms, it.end_ms, it.wave.body[0], it.level) for it in every)


@pytest.mark.parametrize("name", TUNES)
def test_every_encoding_gives_the_same_tune(name):
    heard = [(it.start, it.release, it.key, it.program) for it in played(TUNES[name]).notes]
    assert heard == [(100, 400, 69, 73), (500, 700, 81, 73)]
    assert durations.measure(TUNES[name]) == ("application/vnd.smaf", 800_000)
    assert durations.measure_as_engine_1(TUNES[name]) == (None, 1_000_000)


def test_long_times_and_separate_time_bases():
    assert notes(score(MOBILE, "8100 903c40 818000", ticks=(2, 0))) == [(512, 16896, 60, 0)]
    assert notes(score(HANDY_PHONE, "8100 1c 8000", ticks=(3, 0x13))) == [(1280, 7680, 60, 0)]


def test_a_note_with_no_velocity_takes_its_channels_last():
    data = smaf(score(MOBILE, "00 803c01  01 903c20 01  00 913c70 01  01 803c01"))
    assert [note.velocity for note in played(data).notes] == [64, 32, 112, 32]


def test_a_key_that_is_struck_again_keeps_its_new_length():
    overlapping = score(MOBILE, "00 903c40 0a  05 803c 0a  00 803e 00")
    assert notes(overlapping) == [(0, 50, 60, 0), (50, 150, 60, 0)]


def test_the_bank_chooses_between_drums_and_instruments():
    sequence = "00 992440 01  00 b9007c 00 c905 00 8925 01  00 b0007d 00 8026 01 00 c002 01 8027 01"
    assert [it[3] for it in notes(score(MOBILE, sequence))] == [DRUM_KIT, 5, 0, DRUM_KIT]


def test_of_32_channels_the_first_16_with_notes_are_played():
    statuses = [*range(0x90, 0x99), *range(0x10, 0x19)]
    sequence = "".join(f"01 {status:02x} {40 + at:02x} 40 01" for at, status in enumerate(statuses))
    assert [it[2] for it in notes(score(MOBILE_32, sequence))] == list(range(40, 56))


def test_handy_phone_tracks_play_together_with_one_voice_to_a_channel():
    first = score(HANDY_PHONE, "00 003281 00 29 0a  05 003202 00 29 0a")
    drums = score(HANDY_PHONE, "00 007180 00 007026 00 61 01", number=2)
    tenth_channel = score(HANDY_PHONE, "01 69 01", number=3)
    expected = [(0, 50, 57, 0), (0, 0, 38, DRUM_KIT), (10, 20, 69, 0), (50, 150, 93, 0)]
    assert notes(first, drums, tenth_channel) == expected


def test_handy_phone_controls_in_long_and_short_forms():
    sequence = "00 003750 00 003a10 00 003b20 00 003330 00 003400  01 000e 00 002c 00 001c"
    rows = played(smaf(score(HANDY_PHONE, sequence))).controls[0]
    assert [row[:6] for row in rows] == [
        (0, 0x50, 0x20, 0x10, 0x30, ratio(-200)),
        (10, 0x50, 127, 0x10, 0x60, ratio(100)),
    ]


def test_register_writes_start_slide_and_end_a_note():
    def write(ticks, low, high):
        return f"{ticks:02x} fff006 430390 b0{low:02x} f7  00 fff006 430390 c0{high:02x} f7"

    sequence = write(1, 0x44, 0x32) + write(5, 0x44, 0x36) + write(5, 0x44, 0x16) + "05 1c 01"
    track = score(HANDY_PHONE, sequence)
    assert notes(track) == [(10, 110, 69, 0), (160, 170, 60, 0)]
    bends = {row.time: row.bend / ratio(0) for row in played(smaf(track)).controls[0]}
    assert [bends[10], bends[60], bends[160]] == pytest.approx([1, 2, 1], rel=0.002)


def test_only_the_score_for_the_newest_chip_is_played():
    oldest, older = score(HANDY_PHONE, "00 11 01", number=0), score(HANDY_PHONE, "00 12 01")
    newest = score(MOBILE, "00 903340 01")
    files = [oldest], [oldest, older], [oldest, newest, older], [older, score(MOBILE, "")]
    assert [[it[2] for it in notes(*tracks)] for tracks in files] == [[49], [50], [51], [50]]


def test_it_plays_from_the_start_point_to_the_stop_point():
    sequence = "20 c007 20 903040 01    05 803c 40 0a ff00    30 803e 01"
    track = score(MOBILE, sequence, points(8, 15))
    assert (notes(track), duration_ms(track)) == ([(50, 690, 60, 7)], 150)
    assert duration_ms(score(MOBILE, sequence, points(999, 9999))) == 1330


def test_with_no_stop_point_the_last_note_is_waited_for():
    assert duration_ms(score(HANDY_PHONE, "00 29 32  00 000000  7f 29 01")) == 500


def test_low_and_high_drum_keys_play_stream_waves():
    waves = streams(0x20, 8000, {1: b"\1", 14: b"\x0e"})
    track = score(MOBILE, "00 99007f 0a  01 995c40 0a  04 8900 0a  00 8901 0a  00 90007f 01", waves)
    assert cues(track) == [(0, 50, 1, 127), (10, 110, 14, 64), (50, 150, 1, 64)]
    assert notes(track) == [(50, 60, 0, 0)]


def test_an_audio_track_plays_one_wave_at_a_time_at_its_volume():
    track = audio_track("1100", "00 00377f 01 01 0a  05 003740 00 01 0a  0a 02 05", b"\7")
    assert (cues(track), duration_ms(track)) == ([(10, 60, 7, 127), (60, 160, 7, 64)], 210)


def test_a_fifth_wave_cuts_off_the_oldest_and_a_flood_is_thinned():
    waves = streams(0x20, 8000, {n: bytes([n]) for n in range(1, 6)})
    five = "".join(f"01 99{key:02x}40 64" for key in range(5))
    assert [it[1] for it in cues(score(MOBILE, five, waves))] == [50, 1020, 1030, 1040, 1050]
    assert len(cues(score(MOBILE, "01 990040 01" * 1000, waves, ticks=(0, 0)))) == 200


def test_huffman_codes():
    def expand(data, size):
        return huffman.expand(memoryview(data), size)

    packed = bits("1 0 01100001 1 0 01100010 0 01100011   0 10 11 0")
    assert [expand(packed, size) for size in (0, 3, 4)] == [b"", b"abc", b"abca"]
    every_byte = bytes(range(256)) + b"x" * 99
    assert expand(compress(every_byte)[4:], len(every_byte)) == every_byte
    for damaged in b"", packed[:2], b"\xff" * 999, bytes(999):
        assert expand(damaged, 99) == b""


def test_a_file_with_nothing_to_play_lasts_a_second():
    for data in b"MMMD", smaf(), smaf(chunk(b"MTR\5", b"\x09")), smaf(score(MOBILE, "00 01 02")):
        assert durations.measure(data) == ("application/vnd.smaf", 1_000_000)


def test_the_work_of_measuring_counts_expanded_sequences_and_not_waves():
    bomb = smaf(score(COMPRESSED, "00ff" + "0001ff" * MAX_SEQUENCE_BYTES))
    assert MAX_SEQUENCE_BYTES < bytes_to_measure(bomb) < 2 * MAX_SEQUENCE_BYTES
    assert durations.measure(bomb)[1] == (MAX_SEQUENCE_BYTES // 3 - 1) * 10_000
    assert bytes_to_measure(smaf(audio_track("1100", "00 01 0a", bytes(1_000_000)))) < 10_000
