import numpy as np

from midp.audio import score
from midp.audio.score import MidiFile, Score
from midp.media.sequencer import DRUM_KIT, POLYPHONY, Sequencer
from midp.media.timeline import Overrides
from midp.phone.device import SAMPLES_PER_MS
from tests.audio.midi_bytes import chunk, header, midi, note, tempo


def only_score(data):
    [(whole, _, _)] = MidiFile(data).pages(0, 10**9)
    return whole


def test_the_columns_of_a_note():
    events = [(0, 0xC3, 40), *note(10, 20, 61, 99, channel=3)]
    [row] = only_score(midi(events)).notes
    columns = [score.START, score.RELEASE, score.CHANNEL, score.KEY, score.VELOCITY, score.PROGRAM]
    assert list(row[columns]) == [480, 1440, 3, 61, 99, 40]


def test_an_empty_score_has_controls_for_every_channel():
    empty = Score.of(Sequencer())
    assert empty.notes.shape == (0, 8)
    assert list(empty.first_controls) == list(range(17))


def test_a_note_that_is_never_released_ends_with_the_file():
    [row] = only_score(midi([(0, 0xB0, 64, 127), (0, 0x90, 60, 100), (700, 0xC1, 0)])).notes
    assert row[score.RELEASE] == 700 * SAMPLES_PER_MS


def test_pages_cover_a_stretch_exactly_and_are_read_only_when_needed():
    file = MidiFile(midi([event for at in range(2000) for event in note(10 * at, 5, 60)]))
    list(file.pages(0, 100))
    first_bytes = file.nbytes
    spans = [(start, start + count) for _, start, count in file.pages(1234, 900_000)]
    starts, ends = zip(*spans, strict=True)
    assert len(spans) > 10
    assert (1234, *ends) == (*starts, 900_000)
    assert file.nbytes > 5 * first_bytes


def test_overrides_change_a_copy_and_leave_drums_alone():
    original = only_score(midi(note(0, 9, 60) + note(1, 9, 60, channel=1) + note(2, 9, 36, 99, 9)))
    changed = original.with_overrides(Overrides(((1, 33),), ((1, 50), (9, 50))))
    assert list(changed.notes[:, score.PROGRAM]) == [0, 50, DRUM_KIT]
    assert list(changed.controls[:3, score.VOLUME]) == [100, 33, 100]
    assert list(original.notes[:, score.PROGRAM]) == [0, 0, DRUM_KIT]
    assert (original.controls[:, score.VOLUME] == 100).all()


def test_a_flood_of_notes_ends_the_file():
    flood = bytes([0, 0x90, 60, 100]) + bytes(b for key in range(100) for b in (0, key, 99)) * 10**4
    whole = only_score(header() + chunk(flood))
    assert len(whole.notes) == POLYPHONY
    assert (whole.notes[:, score.RELEASE] == 0).all()


def test_a_file_that_is_as_dense_as_a_cable_allows_is_played_to_its_end():
    events = [event for at in range(6000) for event in note(2 * at, 1, 60)]
    *_, (last, _, _) = MidiFile(midi(events)).pages(0, 10**9)
    assert last.notes[-1, score.START] == 11_998 * SAMPLES_PER_MS


def test_a_file_ends_after_so_many_messages():
    vendors_message = bytes([100, 0xF0, 2, 0x43, 0xF7])
    body = bytes([0, 0x90, 60, 100]) + vendors_message * 20_000 + bytes([0, 0x90, 61, 100])
    *_, (last, _, _) = MidiFile(header() + chunk(body)).pages(0, 10**9)
    assert list(last.notes[:, score.KEY]) == [60]
    assert last.notes[0, score.RELEASE] < 1_600_000 * SAMPLES_PER_MS


def test_times_that_would_overflow_are_left_out():
    events = [tempo(0, 0xFFFFFF), *((at * 0xFFFFFFF, 0x90, 60, 100) for at in range(200))]
    assert np.array_equal(only_score(midi(events, division=1)).notes[:, score.START], [0])
