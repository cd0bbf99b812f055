import pytest

from midp.media.formats import tone_sequence
from midp.media.formats.siemens_melody import Entry, tone_sequences

C, D, E = (0, 2), (2, 2), (4, 2)  # crotchets
MARK = Entry.TONE_MARK, 0


def flat(pairs):
    return [number for pair in pairs for number in pair]


def names(sequence):
    return "".join(
        {130: "C", 146: "D", 164: "E"}[row[2] // 1000] for row in tone_sequence.beeps(sequence)
    )


@pytest.mark.parametrize(
    ("pairs", "opening", "loop"),
    [
        ([C, (Entry.TONE_STOP, 0), D], "C", ""),
        ([C, MARK, D, (Entry.TONE_REPEAT, 2), E], "CDCDCD", ""),
        ([C, MARK, D, (Entry.TONE_REPON, 1), E], "CDCDE", ""),
        ([C, MARK, D, (Entry.TONE_REPEV, 0), E], "", "CD"),
        ([C, MARK, D, (Entry.TONE_REPEAT_MARK, 2), E], "CDDD", ""),
        ([C, MARK, D, (Entry.TONE_REPON_MARK, 2), E], "CDDDE", ""),
        ([C, MARK, D, (Entry.TONE_REPEV_MARK, 0), E], "C", "D"),
        ([(Entry.TONE_REPON, 2**31 - 1), C, (Entry.TONE_REPON, -5), (Entry.NO_TONE, 99)], "C", ""),
    ],
)
def test_repeats(pairs, opening, loop):
    assert [names(each) for each in tone_sequences(flat(pairs), 120)] == [opening, loop]


def test_every_tempo_is_kept_closely():
    for tempo in range(1, 401):
        length = tone_sequence.duration_us(tone_sequences(C, tempo)[0])
        assert length == pytest.approx(60e6 / tempo, rel=0.002 if tempo > 127 else 0, abs=1)


def test_dotted_64ths_keep_the_beat():
    assert tone_sequence.duration_us(tone_sequences([0, 13] * 64, 60)[0]) == 6_000_000


def test_nested_repeats_are_bounded():
    opening, _ = tone_sequences(flat([C, *[(Entry.TONE_REPON, 2**31 - 1)] * 1000]), 60)
    assert len(tone_sequence.beeps(opening)) == 30_000
