"""MIDI through FluidSynth, with a font whose one instrument is a looped sine."""

import gc
import struct
import sys
import weakref
from itertools import pairwise

import numpy as np
import pytest

import midp
from midp.audio.score import MidiFile, Score
from midp.audio.soundfont import font, library, open_soundfont, synthesiser
from midp.errors import InputError, MissingExtra
from midp.media.sequencer import Sequencer
from midp.media.timeline import Overrides
from tests.emulator.copies import assert_copies_go_on_alike
from tests.media.sound_files import chunk, mutations, riff

MS = 48


def sine_font():
    """Key 69 is 440 Hz, as program 0 and as the drums. Program 1 is an octave higher."""

    def table(tag, layout, *rows):
        return chunk(tag, b"".join(struct.pack(layout, *row) for row in rows))

    def group(name, *chunks):
        return chunk(b"LIST", name + b"".join(chunks))

    wave = (20000 * np.sin(np.arange(400) * 2 * np.pi / 100)).astype("<i2")
    instrument, coarse_tune, release, loop, sample = 41, 51, 38, 54, 53
    presets = [(b"low", 0, 0, 0), (b"high", 1, 0, 1), (b"drums", 0, 128, 2), (b"EOP", 0, 0, 3)]
    generators = [(instrument, 0), (coarse_tune, 12), (instrument, 0), (instrument, 0), (0, 0)]
    samples = [(b"sine", 0, 400, 100, 300, 44000, 69, 1), (b"EOS", 0, 0, 0, 0, 0, 0, 0)]
    return riff(
        group(b"INFO", table(b"ifil", "<HH", (2, 1)), chunk(b"INAM", b"sine\0\0")),
        group(b"sdta", chunk(b"smpl", wave.tobytes() + bytes(92))),
        group(
            b"pdta",
            table(b"phdr", "<20sHHH12x", *presets),
            table(b"pbag", "<H2x", (0,), (1,), (3,), (4,)),
            chunk(b"pmod", bytes(10)),
            table(b"pgen", "<Hh", *generators),
            table(b"inst", "<20sH", (b"sine", 0), (b"EOI", 1)),
            table(b"ibag", "<H2x", (0,), (3,)),
            chunk(b"imod", bytes(10)),
            table(b"igen", "<Hh", (release, -1200), (loop, 1), (sample, 0), (0, 0)),
            table(b"shdr", "<20s5IB3xH", *samples),
        ),
        form=b"sfbk",
    )


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    try:
        library.load()
    except MissingExtra as error:
        pytest.skip(str(error))
    path = tmp_path_factory.mktemp("font") / "sine.sf2"
    path.write_bytes(sine_font())
    return path


@pytest.fixture
def new(path):
    return open_soundfont(path)


def sent(*messages):
    """A sequencer that has had these (time in ms, message in hex)."""
    sequencer = Sequencer()
    for time_ms, text in messages:
        message = bytes.fromhex(text)
        sequencer.send(time_ms * MS, message[0], message[1:])
    return sequencer


def score(*messages):
    return Score.of(sent(*messages))


def midi(track):
    """A tick is a millisecond."""
    body = bytes.fromhex(track)
    return b"MThd" + struct.pack(">IHHH4sI", 6, 0, 1, 500, b"MTrk", len(body)) + body


def hertz(samples):
    spectrum = abs(np.fft.rfft(samples[:, 0] * np.hanning(len(samples)), 96000))
    return spectrum.argmax() / 2


def level(samples, start_ms=0, end_ms=None):
    return abs(samples[start_ms * MS : end_ms and end_ms * MS]).max()


def is_smooth(samples):
    """No step is much larger than those of a 440 Hz sine."""
    return abs(np.diff(samples, axis=0)).max() < 0.09 * level(samples)


A4 = (0, "90457f")
TUNE = score(
    A4, (103, "e00050"), (150, "914860"), (200, "b00740"), (300, "804500"), (333, "992470")
)


def test_a_note_starts_and_ends_on_time(new):
    samples = new().render(score((100, "90457f"), (400, "804500")), 0, 1000 * MS)
    assert level(samples, 0, 100) == 0
    assert level(samples, 106, 110) > 0.95 * level(samples) > 3000
    assert level(samples, 395, 400) > 0.95 * level(samples) > 4 * level(samples, 500, 510) > 0
    assert level(samples, 950) == 0


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ([], 440),
        (["c001"], 880),
        (["c055"], 440),  # The font does not have it.
        (["e00000"], 392),
        (["b06500", "b06400", "b00618", "e00000"], 110),
    ],
)
def test_pitch(new, messages, expected):
    samples = new().render(score(*((0, it) for it in messages), A4), 0, 300 * MS)
    assert hertz(samples) == pytest.approx(expected, abs=1)


@pytest.mark.parametrize(
    ("message", "left", "right"),
    [("b00732", 0.25, 0.25), ("b00b40", 0.25, 0.25), ("b00a00", 1.41, 0), ("b07800", 0, 0)],
)
def test_controls_change_a_note_that_is_sounding(new, message, left, right):
    samples = new().render(score(A4, (100, message)), 0, 200 * MS)
    ratios = abs(samples[130 * MS :]).max(axis=0) / level(samples, 50, 100)
    assert ratios == pytest.approx([left, right], abs=0.02)


def test_a_drum_is_heard_and_ends_by_itself(new):
    samples = new().render(score((0, "99457f")), 0, 1000 * MS)
    assert level(samples, 100, 200) > 3000 > 0 == level(samples, 900)


def test_pieces_and_second_readings_equal_the_whole(new):
    whole, playing = new().render(TUNE, 0, 24000), new()
    for start, end in pairwise([0, 0, 1, 700, 4944, 5000, 7201, 15000, 24000]):
        for again in (start, max(start - 4 * MS, 0), max(start - 260 * MS, 0)):
            assert (playing.render(TUNE, again, end - again) == whole[again:end]).all()


def test_two_places_are_read_in_turn(new):
    whole, playing = new().render(TUNE, 0, 48000), new()
    playing.render(TUNE, 0, 23000)
    playing.render(TUNE, 23000, 1000)
    for at in range(0, 24000, 2000):
        for start in (24000 + at, at):
            assert (playing.render(TUNE, start, 2000) == whole[start : start + 2000]).all()


def test_a_jump_restarts_the_notes_that_are_held_and_no_others(new):
    music = score((0, "904c7f"), (0, "99507f"), A4, (4900, "804c00"), (5200, "804500"))
    playing = new()
    playing.render(music, 0, 1920)
    samples = playing.render(music, 5000 * MS + 5, 1000 * MS)
    assert hertz(samples) == pytest.approx(440, abs=1)
    assert not samples[0].any() and is_smooth(samples)
    assert level(samples, 800) == 0


def test_pages_do_not_restart_a_note(new):
    file, playing = MidiFile(midi("00 90457f" + "01 b10740" * 900 + "00 804500")), new()
    pages = list(file.pages(0, 900 * MS))
    samples = np.concatenate([playing.render(*page) for page in pages])
    assert len(pages) > 2
    assert (samples == new().render(score(A4), 0, 900 * MS)).all()


def test_an_override_changes_a_note_without_restarting_it(new):
    playing, music = new(), score(A4)
    before = playing.render(music, 0, 104 * MS)[: 100 * MS]  # and the mixer's fade
    after = playing.render(music.with_overrides(Overrides(((0, 50),))), 100 * MS, 100 * MS)
    assert is_smooth(np.concatenate([before, after]))
    assert level(after, 10) == pytest.approx(level(before) / 4, rel=0.05)


def test_other_music_is_not_answered_from_memory(new):
    playing = new()
    assert playing.render(score(A4), 0, 100 * MS).any()
    assert not playing.render(score(A4).with_overrides(Overrides(((0, 0),))), MS, 99 * MS).any()


def test_a_live_stream_catches_up_and_leaves_no_note_stuck(new):
    playing, live = new(), sent()
    playing.render(Score.of(live), 0, 104 * MS)
    live = live.continuation(100 * MS)
    live.send(100 * MS, 0x99, b"\x45\x7f")
    live.send(100 * MS, 0x90, b"\x45\x7f")
    assert level(playing.render(Score.of(live), 100 * MS, 100 * MS)) > 6000
    assert level(playing.render(score(), 200 * MS, 100 * MS), 30) == 0


def test_a_flood_of_notes_leaves_none_stuck(new):
    notes = [(n // 200, f"9{n % 16:x}{20 + n % 83:02x}7f") for n in range(6000)]
    samples = new().render(score(*notes, *((40, f"b{n:x}7b00") for n in range(16))), 0, 1000 * MS)
    assert level(samples, 0, 40) > 3000 > 0 == level(samples, 900)


def test_instances_are_few_and_are_freed(path, monkeypatch):
    alive, create = weakref.WeakSet(), font.Synth.__init__
    monkeypatch.setattr(
        font.Synth, "__init__", lambda it, *args: alive.add(it) or create(it, *args)
    )
    monkeypatch.setattr(synthesiser, "MAX_CURSORS", 5)
    new = open_soundfont(path)
    for _ in range(20):
        assert new().render(TUNE, 0, 1000).any()
    assert len(alive) == 5
    new().render(score(), 0, 65 * 48000)
    new().render(TUNE, 0, 1000)
    assert len(alive) == 2
    del new
    gc.collect()
    assert not alive


def test_no_damage_to_a_midi_file_raises(new):
    data = midi("00 c001 00 90457f 10 e00050 05 b00740 05 992470 10 b0407f 10 804500 00 ff2f00")
    for copy in mutations(data, 100):
        playing = new()
        for page in MidiFile(copy).pages(0, 4800):
            assert playing.render(*page).shape == (page[2], 2)


def test_a_game_loops_a_tune(path):
    class Tune(midp.Game):
        def start(self):
            player = midp.Manager.createPlayer(midi("00 90457f 8310 804500 8458 ff2f00"))
            player.setLoopCount(-1)
            player.start()

    emulator = midp.Emulator(Tune, soundfont=path)
    emulator.step(100)
    first, second, third = emulator.audio[: 3 * 48000].reshape(3, 48000, 2).astype(int)
    assert hertz(first) == pytest.approx(440, abs=1)
    assert is_smooth(first) and (first == second).all() and (first == third).all()
    emulator.step(3)
    assert_copies_go_on_alike(emulator)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read .*font.sf2: No such file"),
        (b"", "font.sf2 is not a SoundFont"),
        (riff(), "font.sf2 is not a SoundFont"),
        (sine_font()[:-200], "font.sf2 is a damaged SoundFont"),
    ],
    ids=["missing", "empty", "a WAV file", "truncated"],
)
def test_a_bad_file_is_named(path, tmp_path, capfd, content, message):
    if content is not None:
        (tmp_path / "font.sf2").write_bytes(content)
    with pytest.raises(InputError, match=message):
        open_soundfont(tmp_path / "font.sf2")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("module", "message"),
    [
        ("raise ModuleNotFoundError", r"pip install '\.\[soundfont\]'"),
        ("raise ImportError", "apt install libfluidsynth3"),
        ("raise OSError", "apt install libfluidsynth3"),
        ("def cfunc(*args): return None", "version 2 or later"),
    ],
)
def test_what_is_not_installed_is_named(tmp_path, monkeypatch, module, message):
    (tmp_path / "font.sf2").write_bytes(sine_font())
    (tmp_path / "fluidsynth.py").write_text(module)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "fluidsynth", None)  # so that it is put back afterwards
    del sys.modules["fluidsynth"]
    monkeypatch.setattr(library, "load", library.load.__wrapped__)
    with pytest.raises(MissingExtra, match=message):
        open_soundfont(tmp_path / "font.sf2")
