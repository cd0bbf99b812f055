import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import midp
from midp import Log
from midp.replay import ENGINE

CLEAN = "seed: 7\nnumbers: q24.8,round\n\n0 press RIGHT\n30 tap FIRE\n30 touch 4 5\n90 release 5\n"
SAMPLE = Path(__file__).parent / "data/version-1.log"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.swapcase().encode(),
        CLEAN.replace(" ", "\t").encode(),
        CLEAN.replace(" ", "\xa0").encode("cp1252"),
        CLEAN.replace(" ", ";").replace("\n", ";;\n").encode(),
        CLEAN.replace("\n", "  # café, crème\n\n").encode("cp1252"),
        b'"# a, b",,\nseed: 7,,\n"numbers: q24.8,round",,\nFrame,Action,Key\n90,release,5\n'
        b'"0","press","RIGHT"\n30.0,tap,FIRE\n,,\n30,touch,4,5',
        b"sep=;\nseed = 7\nnumbers;q24.8;round\nnote;key;x;y;action;frame\n"
        b"go, go;RIGHT;;;press;0\n;FIRE;;;tap;30\n;;4;5;touch;30\n;5;;;release;90\n",
    ],
    ids=range(10),
)
def test_untidy_logs_read_as_the_clean_one(data, tmp_path):
    (tmp_path / "a.log").write_bytes(data)
    assert str(Log.load(tmp_path / "a.log")) == "numbers: q24.8,round\nseed: 7\n" + CLEAN[29:]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 press RIHGT", "did you mean RIGHT"),
        ("3 pres UP", "did you mean press"),
        ("3 press", "one key"),
        ("3 press #", "POUND"),
        ("3 press UP DOWN", "one key"),
        ("-1 tap UP", "from 0 to"),
        ("1.5 tap UP", "whole number"),
        ("1,000 tap UP", "unknown action"),
        ("9" * 5000 + " tap UP", "whole number"),
        ("3 touch 4", "x and y"),
        ("3 suspend UP", "nothing after it"),
        ("#REF!,tap,UP", "spreadsheet's error"),
        ("walk right", "a line is an event"),
        ("sede: 1", "did you mean seed"),
        ("seed: 2", "set twice"),
        ("frames: 99999999999", "2,000,000"),
        ("phone: nokia-660", "did you mean nokia-6600"),
        ("screen: 99999x1", "2048"),
        ("midp-log: 3", "version 3 is newer"),
        ("\x1b[2J\0", "a line is an event"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_bad_line_is_one_line_with_its_place_and_cause(cli, drop, line, cause):
    Path("a.log").write_text(f"seed: 1\n{line}\n")
    status, out, err = cli("run", drop, "--input", "a.log")
    assert (status, out) == (2, "")
    assert err.startswith("midp: a.log:2: ") and cause in err and err[:-1].isprintable()


@pytest.fixture
def recorded(drop):
    midp.run(drop, input=Log.parse("30 tap FIRE\nframes: 70"), record=drop.with_name("r.log"))
    return drop.with_name("r.log")


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


@pytest.mark.parametrize(
    ("target", "old", "new", "frame", "reason"),
    [
        ("log", "30 tap", "33 tap", 30, "picture and the state differ: the log was edited"),
        ("log", "seed: 0", "seed: 1", 0, "picture differs: the log was edited"),
        ("log", "30 tap FIRE", "30 tap FIRE\n45 tap STAR", 40, "every frame still matches"),
        ("log", "phone: generic", "phone: nokia-6600", 0, "differs: the log was edited"),
        ("log", "seed: 0", "seed: 0\nscreen: 99x99", 0, "differs: the log was edited"),
        ("log", "frames: 70", "frames: 80", 70, "edited or cut short"),
        ("game", "self.flaps + 1", "self.flaps + 2", 30, "state differs: the game changed"),
        ("game", "self.num(-2)", "1 // 0", 30, "raised ZeroDivisionError"),
    ],
)
def test_a_desync_names_its_frame_and_cause(cli, drop, recorded, target, old, new, frame, reason):
    edit({"log": recorded, "game": drop}[target], old, new)
    status, out, _ = cli("replay", recorded, "--game", drop, "--json")
    result = json.loads(out)
    assert (status, result["in_sync"], result["first_desync"]) == (1, False, frame)
    assert reason in result["reason"]


def test_another_engine_is_named_only_when_it_matters(drop, recorded):
    edit(recorded, f"engine: {ENGINE}", "engine: 0")
    assert midp.verify(recorded, drop).in_sync
    recorded.write_text(re.sub("pictures=......", "pictures=000000", recorded.read_text()))
    assert "engine revision 0" in midp.verify(recorded, drop).reason


def test_a_recording_survives_a_spreadsheet_and_a_torn_end(cli, drop, recorded):
    text = recorded.read_text()
    recorded.write_bytes(text.upper().replace(" ", ",").replace("\n", ",\r\n").encode("utf-16"))
    assert midp.verify(recorded, drop).frames == 70
    recorded.write_text(text[:-7])
    status, out, err = cli("replay", recorded, "--game", drop)
    assert status == 0 and "60 frames" in out and "cut short" in err


def test_input_ignores_the_checks_and_replay_needs_them(cli, drop, recorded):
    edit(recorded, "frames=20-39", "frames=oops")
    assert midp.run(drop, input=recorded).frames == 70
    assert "damaged" in cli("replay", recorded, "--game", drop).err
    recorded.write_text(re.sub("check frames=oops.*", "", recorded.read_text()))
    assert "frame 20 has no check" in cli("replay", recorded, "--game", drop).err
    recorded.write_text("30 tap FIRE\n")
    status, _, err = cli("replay", recorded, "--game", drop)
    assert status == 2 and "no check lines" in err


def test_a_log_never_runs_the_code_that_it_names(cli, recorded):
    status, _, err = cli("replay", recorded)
    assert status == 2 and "--game" in err


def test_lengths(drop):
    assert midp.run(drop).frames == 300
    assert midp.run(drop, input=Log.parse("30 tap FIRE")).frames == 50
    assert midp.run(drop, input=Log.parse("frames: 9\n30 tap FIRE")).frames == 9
    assert midp.verify(midp.Emulator(drop).log, drop).in_sync


def test_a_recording_carries_its_phone_and_odd_names(drop, tmp_path):
    phone, game = tmp_path / "my #1, phone.toml", drop.rename(tmp_path / "a b#;é.py")
    phone.write_text('screen = "50x40"\ncolour_bits = 8\n[keys]\nfire = 10\n')
    wanted = midp.run(game, phone=phone, frames=9, record=tmp_path / "r.log").digest
    phone.unlink()
    assert midp.verify(tmp_path / "r.log", game).digest == wanted
    assert Log.load(tmp_path / "r.log").header.game == game.name


def test_format_version_1_still_verifies(drop):
    result = midp.verify(SAMPLE, drop)
    assert (result.in_sync, result.frames, result.outcome) == (True, 45, {"flaps": 2})
    assert str(Log.load(SAMPLE)) == SAMPLE.read_text()


def test_a_log_verifies_in_a_process_with_other_habits(drop, recorded):
    env = {"PYTHONHASHSEED": "99", "LC_ALL": "C", "PYTHONUTF8": "0", "TZ": "Asia/Kathmandu"}
    command = [sys.executable, "-m", "midp", "replay", recorded, "--game", drop, "--json"]
    ran = subprocess.run(command, env=os.environ | env, capture_output=True, check=True)
    assert json.loads(ran.stdout)["digest"] == midp.run(drop, input=recorded).digest


def test_an_event_after_the_last_frame_is_pointed_out(cli, drop, tmp_path):
    (tmp_path / "late.log").write_text("frames: 10\n50 tap FIRE")
    status, _, err = cli("run", drop, "--input", tmp_path / "late.log")
    assert status == 0 and "late.log:1: the run ends before the event of frame 50" in err


def test_a_log_names_no_file_but_one_beside_it(drop, tmp_path):
    (tmp_path / "logs").mkdir()
    for folder, width in ((tmp_path, 10), (tmp_path / "logs", 20)):
        (folder / "p.toml").write_text(f'screen = "{width}x5"')
    log = tmp_path / "logs/a.log"
    log.write_text("phone: ../p.toml\n")
    assert midp.Emulator(drop, input=log).screen.shape == (5, 20, 3)
    log.write_text(f"phone: {drop}\n")
    with pytest.raises(midp.InputError, match="unknown phone"):
        midp.Emulator(drop, input=log)


def test_an_interrupted_run_keeps_its_log_and_is_no_crash(cli, drop):
    drop.write_text(drop.read_text().replace("self.num(-2)", "exec('raise KeyboardInterrupt')"))
    Path("in.log").write_text("12 tap FIRE")
    assert cli("run", drop, "--input", "in.log", "--record", "r.log").status == 130
    assert midp.verify("r.log", drop).frames == 12 and Log.load("r.log").header.crash is None
