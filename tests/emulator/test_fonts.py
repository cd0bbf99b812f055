import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import xxhash

import midp
from midp import Emulator, Font, Log
from midp.emulator import fonts, runner_of
from midp.replay.log_writer import LogWriter
from tests.fonts.font_files import (
    WRITER,
    bdf_font,
    hex_font,
    install,
    outline_font,
    pattern,
    pcf_font,
)


@pytest.fixture(autouse=True)
def machine(monkeypatch, tmp_path):
    """Go to a machine with "ours", "other" or "no" fonts. A test starts on the first."""
    files = {
        "ours": {"wenquanyi_9pt.pcf": pcf_font()},
        "other": {"unifont.hex": hex_font("一二三四十国한", salt=1)},
        "no": {},
    }

    def go(name):
        install(monkeypatch, tmp_path / name, files[name])

    go("ours")
    return go


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/writer.py").write_text(WRITER, "utf-8")
    return tmp_path / "game/writer.py"


def play(emulator, keys, frames=2):
    emulator.step()
    for key in keys:
        emulator.tap(key)
        emulator.step(frames)
    return emulator


def play_on(game, log, keys, **options):
    emulator = Emulator(game, input=log, **options)
    emulator.step(Log.load(log).header.frames)
    return play(emulator, keys)


def shows(emulator, char):
    return np.array_equal(emulator.screen[1:12, :11, 0] == 0, pattern(char, 11))


def recorded(log):
    """The log's characters, with a question mark after each that no font had."""
    return "".join(line.char + "?" * (line.bitmap is None) for line in log.glyphs)


def test_a_recording_has_what_was_drawn_measured_or_missing_and_needs_no_font(game, machine):
    emulator = play(Emulator(game, font="auto"), "203")
    assert shows(emulator, "三")
    log = Log.parse(str(emulator.log))
    assert (log.header.version, log.header.font) == (2, ("auto",))
    assert recorded(log) == "国一二十한?三"
    for name in ("no", "other"):
        machine(name)
        assert midp.verify(log, game).in_sync
        again = Emulator(game, input=log)
        again.step(emulator.frame)
        assert again.log == log


def test_playing_on_past_a_recording_uses_this_machines_fonts(game, machine):
    log = play(Emulator(game, font="auto"), "2").log
    machine("other")
    emulator = play_on(game, log, "32")
    assert shows(emulator, "二") and recorded(emulator.log) == "国一二三"
    assert emulator.log.glyphs[-1].bitmap.advance == 14
    machine("no")
    assert midp.verify(emulator.log, game).in_sync


@pytest.mark.parametrize("make", [pcf_font, hex_font, outline_font])
def test_a_font_file_is_needed_only_for_new_characters(game, tmp_path, make, caplog):
    font, path = tmp_path / "my font", tmp_path / "run.log"
    font.write_bytes(make())
    play(Emulator(game, font=font), "2").log.save(path)
    assert Log.load(path).header.font[::2] == ("my font", "embedded")
    assert recorded(play_on(game, path, "3").log) == "国一二三"
    font.write_bytes(make("三"))
    assert recorded(play_on(game, path, "3").log) == "国一二三?"
    assert "my font does not supply it" in caplog.text
    caplog.clear()
    font.unlink()
    assert midp.verify(path, game).in_sync and not caplog.messages
    assert recorded(play_on(game, path, "3", font="auto").log) == "国一二三"


def test_a_bdf_file_is_named_and_not_carried(game, tmp_path):
    (tmp_path / "han.bdf").write_bytes(bdf_font().replace(b"\n", b"\r\n"))
    emulator = play(Emulator(game, font=tmp_path / "han.bdf"), "2")
    log = emulator.log
    assert shows(emulator, "二") and (log.header.version, log.glyphs) == (1, [])
    assert log.header.font == ("han.bdf", xxhash.xxh3_64_hexdigest(bdf_font()))


def test_a_typed_log_can_ask_for_a_font(game, tmp_path):
    (tmp_path / "han.pcf").write_bytes(pcf_font())
    for setting in ("AUTO", "han.pcf"):
        (tmp_path / "typed.log").write_text(f"font: {setting}\n")
        assert shows(play(Emulator(game, input=tmp_path / "typed.log"), ""), "一")


def test_auto_leaves_the_replay_of_a_recording_with_boxes_alone(game):
    log = play(Emulator(game), "2").log
    assert (log.header.version, log.glyphs) == (1, [])
    assert midp.verify(log, game, font="auto").in_sync


def test_an_edited_glyph_is_a_desync(game):
    text = str(play(Emulator(game, font="auto"), "32").log)
    line = next(line for line in text.splitlines() if "U+4E8C" in line)
    result = midp.verify(Log.parse(text.replace(line, line.replace("bits=f", "bits=0"))), game)
    assert (result.first_desync, result.differs) == (3, ["picture"])


def test_a_state_brings_its_glyphs_and_forgets_later_ones(game, machine):
    first = play(Emulator(game, font="auto"), "2")
    state, log = first.save_state(), first.log
    play(first, "3").load_state(state)
    assert first.log == log
    assert recorded(play(first, "43").log) == "国一二四三"

    machine("other")
    second = play(Emulator(game, font="auto"), "24")
    second.load_state(state)
    assert shows(play(second, "42"), "二") and recorded(second.log) == "国一二四"
    machine("no")
    assert midp.verify(first.log, game).in_sync and midp.verify(second.log, game).in_sync
    with pytest.raises(midp.InputError, match="different font"):
        Emulator(game).load_state(state)


def test_a_crash_keeps_the_glyphs_of_its_frame(game):
    emulator = Emulator(game, font="auto")
    with pytest.raises(KeyError):
        play(emulator, ["STAR"])
    assert recorded(emulator.log) == "国一九"


def test_the_live_file_verifies_wherever_it_is_cut(game, tmp_path, machine):
    emulator, writer = Emulator(game, font="auto"), LogWriter(tmp_path / "live.log")

    def sync():
        writer.sync(runner_of(emulator).recording)
        assert Log.load(writer.path).glyphs == emulator.log.glyphs

    for key in "23045":
        play(emulator, key, 12)
        sync()
        if key == "3":
            state = emulator.save_state()
    emulator.load_state(state)
    sync()
    play(emulator, "67", 12)
    sync()
    machine("no")
    text = writer.path.read_text()
    for end in range(text.index("\n", text.index("check")), len(text) + 1, 41):
        assert midp.verify(Log.parse(text[:end]), game).in_sync


def test_the_live_file_follows_glyphs_that_change_no_check(game, tmp_path, monkeypatch):
    writer, logs = LogWriter(tmp_path / "live.log"), []
    for salt in (0, 1):  # 国 is only measured, and is as wide in both
        font = {"unifont.hex": hex_font("一") + hex_font("国", salt)}
        install(monkeypatch, tmp_path / str(salt), font)
        emulator = play(Emulator(game, font="auto"), "1", 45)
        writer.sync(runner_of(emulator).recording)
        logs.append(Log.load(writer.path))
        assert logs[-1].glyphs == emulator.log.glyphs
    assert logs[0].checks == logs[1].checks and logs[0].glyphs != logs[1].glyphs


def writing(text, measured="", font=None):
    class Writing(midp.Game):
        def paint(self, g):
            g.setFont(font)
            g.getFont().stringWidth(measured)
            g.drawString(text, 0, 0, 0)

    return Writing


def test_a_font_that_runs_share_is_recorded_by_each(machine):
    game = writing("一", font=Font.getDefaultFont())
    assert not shows(play(Emulator(game), ""), "一")
    for _ in range(2):
        emulator = play(Emulator(game, font="auto"), "")
        assert shows(emulator, "一") and recorded(emulator.log) == "一"


def test_an_ideograph_is_as_wide_in_every_face_and_style():
    widths = set()

    class Measuring(midp.Game):
        def paint(self, g):
            for face in (Font.FACE_SYSTEM, Font.FACE_MONOSPACE):
                widths.update(
                    Font.getFont(face, it, 0).stringWidth("一\u200e二") for it in range(8)
                )

    Emulator(Measuring, font="auto").step()
    assert widths == {24}


def test_a_box_gives_one_notice_that_says_what_to_do(machine, caplog):
    machine("no")
    for font in (None, "auto"):
        play(Emulator(writing("a\0\x1b\x85\ud800\n", measured="한"), font=font), "")
    assert caplog.messages == []
    runs = [play(Emulator(writing("a龙一"), font=font), "1") for font in (None, "auto")]
    assert runs[0].digest == runs[1].digest
    machine("ours")
    midp.verify(runs[1].log, writing("a龙一"))
    plain, auto, replayed = caplog.messages
    assert plain.startswith("U+9F99 (龙) is drawn as a box") and "use --font auto" in plain
    assert "install one" in auto and "when the log was recorded" in replayed


@pytest.mark.parametrize(
    ("limit", "value", "kept"), [("MAX_GLYPHS", 2, "一二"), ("MAX_PIXELS", 250, "一二三?四?")]
)
def test_past_the_limits_there_are_boxes_that_replay(
    monkeypatch, machine, caplog, limit, value, kept
):
    monkeypatch.setattr(fonts, limit, value)
    game = writing("一二三四")
    log = play(Emulator(game, font="auto"), "").log
    assert recorded(log) == kept and "as many glyphs as a recording" in caplog.messages[0]
    machine("no")
    assert midp.verify(log, game).in_sync


def test_a_glyph_too_large_for_a_log_is_a_box(tmp_path):
    (tmp_path / "huge.pcf").write_bytes(pcf_font("一", size=140, compressed=False))
    emulator = play(Emulator(writing("一"), font=tmp_path / "huge.pcf"), "")
    assert recorded(Log.parse(str(emulator.log))) == "一?"


def test_fonts_are_not_even_imported_until_a_character_is_missing():
    code = "import midp, sys; midp.run('snake', frames=2, font='auto'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "midp.emulator.fonts" in modules and "midp.fonts" not in modules


def test_run_replay_batch_and_compare(cli, game, machine):
    Path("keys.log").write_text("1 tap 2\n3 tap 0\nframes: 6\n")
    options = "--input", "keys.log", "--font", "auto"
    ran = cli("run", game, *options, "--record", "run.log", "--json")
    assert (ran.status, ran.err) == (0, "")
    digest = json.loads(ran.out)["digest"]

    def batch(*arguments):
        assert cli("batch", *arguments, "--out", "out", "--workers", 1).status == 0
        return json.loads(Path("out/results.jsonl").read_text())["digest"]

    assert batch(game, *options) == digest
    machine("no")
    assert cli("replay", "run.log", "--game", game).status == 0
    assert batch("run.log", "--game", game) == batch(game, "--input", "run.log") == digest
    ran = cli("compare", game, "--input", "run.log")
    assert ran.status == 0 and "box" not in ran.err
    assert "drawn as a box" in cli("compare", game, "--input", "keys.log").err


def test_a_bad_font_file_stops_the_run_with_one_line(cli, game):
    Path("bad.ttf").write_bytes(outline_font()[:200])
    ran = cli("run", game, "--font", "bad.ttf")
    assert ran.status == 2 and ran.err.count("\n") == 1 and "bad.ttf: the TrueType" in ran.err
