from random import Random

import pytest

from midp.media import pitch
from midp.media.sequencer import DRUM_KIT, MAX_RING, NEVER, POLYPHONY, Sequencer

PEDAL_DOWN, PEDAL_UP = (0xB0, 64, 127), (0xB0, 64, 0)


def after(*messages):
    """A sequencer that was sent the messages at the times 0, 1, 2 and so on."""
    sequencer = Sequencer()
    for time, (status, *data) in enumerate(messages):
        sequencer.send(time, status, bytes(data))
    return sequencer


def releases(sequencer):
    return [note.release for note in sequencer.notes]


def cuts(sequencer):
    return [note.cut for note in sequencer.notes]


def set_parameter(number, value):
    return (0xB0, 101, 0), (0xB0, 100, number), (0xB0, 6, value)


@pytest.mark.parametrize("off", [(0x80, 60, 64), (0x90, 60, 0), (0xB0, 123, 0), (0xB0, 126, 0)])
def test_ways_to_release_a_note(off):
    sequencer = after((0x90, 60, 100), (0x91, 60, 100), off)
    assert releases(sequencer) == [2, NEVER]
    assert cuts(sequencer) == [NEVER, NEVER]


def test_a_key_that_is_struck_again_releases_its_last_note():
    sequencer = after((0x90, 60, 100), (0x90, 60, 100), (0x80, 60, 0))
    assert releases(sequencer) == [1, 2]
    assert not sequencer.holds_notes


@pytest.mark.parametrize("up", [PEDAL_UP, (0xB0, 121, 0)])
def test_the_pedal_holds_keys_that_have_come_up(up):
    sequencer = after(PEDAL_DOWN, (0x90, 60, 100), (0x90, 62, 100), (0x80, 60, 0), up)
    assert releases(sequencer) == [4, NEVER]


def test_a_key_that_is_down_again_outlasts_the_pedal():
    sequencer = after(PEDAL_DOWN, (0x90, 60, 100), (0x80, 60, 0), (0x90, 60, 100), PEDAL_UP)
    assert releases(sequencer) == [3, NEVER]


def test_all_notes_off_waits_for_the_pedal_and_all_sound_off_does_not():
    start = PEDAL_DOWN, (0x90, 60, 100), (0x91, 60, 100)
    assert releases(after(*start, (0xB0, 123, 0), PEDAL_UP)) == [4, NEVER]
    assert cuts(after(*start, (0xB0, 120, 0))) == [3, NEVER]


def test_a_drum_is_released_at_once_and_cuts_its_own_kind():
    sequencer = after((0x99, 46, 100), (0x99, 49, 100), (0x89, 49, 0), (0x99, 42, 100))
    assert releases(sequencer) == [0, 1, 3]
    assert cuts(sequencer) == [3, NEVER, NEVER]
    assert not sequencer.holds_notes


@pytest.mark.parametrize(
    ("channel", "bank", "program"), [(9, 0, DRUM_KIT), (9, 121, 8), (0, 120, DRUM_KIT), (0, 127, 8)]
)
def test_the_bank_chooses_between_drums_and_melody(channel, bank, program):
    sequencer = after((0xB0 | channel, 0, bank), (0xC0 | channel, 8), (0x90 | channel, 60, 100))
    assert sequencer.notes[0].program == program


def test_bank_127_is_drums_after_an_xg_reset():
    reset = 0xF0, 0x43, 0x10, 0x4C, 0, 0, 0x7E, 0, 0xF7
    assert after(reset, (0xB0, 0, 127), (0xC0, 8), (0x90, 60, 100)).notes[0].program == DRUM_KIT


def test_the_vibrator_is_not_heard():
    assert after((0xB0, 0, 121), (0xB0, 32, 6), (0xC0, 124), (0x90, 60, 100)).notes == []


def test_a_released_voice_is_taken_before_the_oldest():
    chord = [(0x90, key, 100) for key in range(POLYPHONY)]
    sequencer = after(*chord, (0x80, 7, 0), (0x91, 1, 100), (0x91, 2, 100))
    taken = {note.key: note.cut for note in sequencer.notes if note.cut < NEVER}
    assert taken == {7: POLYPHONY + 1, 0: POLYPHONY + 2}


@pytest.mark.parametrize(
    ("messages", "cents"),
    [
        ([(0xE0, 0, 0)], -200),
        ([(0xE0, 127, 127)], 200),
        ([(0xE0, 0, 96), *set_parameter(0, 12)], 600),
        ([*set_parameter(0, 1), (0xB0, 38, 50), (0xE0, 0, 0)], -150),
        ([*set_parameter(1, 96), *set_parameter(2, 62)], -150),
        ([*set_parameter(0, 3), (0xB0, 99, 1), (0xB0, 6, 24), (0xE0, 0, 0)], -300),
        ([(0xE0, 0, 0), (0xB0, 121, 0)], 0),
    ],
)
def test_bend_and_tuning(messages, cents):
    assert after(*messages).controls[0][-1].bend == pitch.ratio(cents)


def test_bent_time_is_the_sum_of_the_bend():
    sequencer = after((0xC0, 0), (0xC0, 0), (0xE0, 0, 0), (0xC0, 0), (0xC0, 0), (0x90, 60, 100))
    assert sequencer.notes[0].bent_start == 2 * pitch.ratio(0) + 3 * pitch.ratio(-200)


def test_resetting_the_controllers_keeps_volume_and_pan():
    sequencer = after(*((0xB0, controller, 30) for controller in (1, 7, 10, 11, 121)))
    last = sequencer.controls[0][-1]
    assert (last.modulation, last.volume, last.pan, last.expression) == (0, 30, 30, 127)


def test_the_master_volume_scales_every_channel():
    sequencer = after((0xB0, 11, 64), (0xF0, 0x7F, 0x7F, 4, 1, 0, 64, 0xF7))
    assert [rows[-1].expression for rows in sequencer.controls] == [32] + [64] * 15


def test_general_midi_on_resets_everything():
    reset = 0xF0, 0x7E, 0x7F, 9, 1, 0xF7
    sequencer = after((0xC0, 9), (0xB0, 7, 3), PEDAL_DOWN, (0x90, 60, 100), reset, (0x90, 61, 100))
    assert [(note.program, note.release) for note in sequencer.notes] == [(9, 4), (0, NEVER)]
    assert sequencer.controls[0][-1].volume == 100


@pytest.mark.parametrize(
    ("table", "heard"),
    [([2, 8, 0, POLYPHONY, 1, POLYPHONY + 1], [0, 2]), ([0, 100], [0, 1, 2, 3])],
)
def test_sp_midi_leaves_out_channels_that_do_not_fit_unless_none_does(table, heard):
    notes = ((0x90 | channel, 60, 100) for channel in range(4))
    sequencer = after((0xF0, 0x7F, 0x7F, 11, 1, *table, 0xF7), *notes)
    assert [note.channel for note in sequencer.notes] == heard


def test_forgetting_keeps_only_what_can_be_heard():
    sequencer = after((0x90, 60, 100), (0x90, 61, 100), (0x80, 60, 0), (0xB0, 7, 1), (0xB0, 7, 2))
    sequencer.forget(2 + MAX_RING - 1)
    assert len(sequencer.notes) == 2
    sequencer.forget(2 + MAX_RING)
    assert [note.key for note in sequencer.notes] == [61]
    assert [row.volume for row in sequencer.controls[0]] == [2]


def test_a_continuation_leaves_its_original_alone():
    original = after((0x90, 60, 100), (0x99, 42, 100))
    twin = original.continuation(5)
    for status, *data in (0x80, 60, 0), (0x99, 42, 100), (0xB0, 7, 1), (0xC0, 9):
        twin.send(5, status, bytes(data))
    original.send(6, 0x90, bytes([61, 100]))
    assert (releases(twin), cuts(twin)) == ([5, 1, 5], [NEVER, 5, NEVER])
    assert (releases(original), cuts(original)) == ([NEVER, 1, NEVER], [NEVER] * 3)
    assert (original.notes[-1].program, original.controls[0][-1].volume) == (0, 100)
    assert twin.stream is original.stream


def test_random_messages_keep_to_the_polyphony_and_leave_nothing_stuck():
    rng, sequencer = Random(2), Sequencer()
    for time in range(20_000):
        sequencer.send(time, rng.randrange(256), rng.randbytes(rng.choice([0, 1, 2, 2, 2, 7])))
    assert cuts(sequencer).count(NEVER) <= POLYPHONY
    assert all(note.key < 128 and 0 < note.velocity < 128 for note in sequencer.notes)
    sequencer.release_all(20_000)
    assert NEVER not in releases(sequencer)
