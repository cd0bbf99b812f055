"""`midp run`: which files it replaces, and how it reports crashes and bad arguments."""

import json
import os
from pathlib import Path

import PIL.Image
import PIL.ImageSequence
import pytest


def test_a_rerun_replaces_only_its_own_files(cli, drop):
    cli("run", drop, "--frames", 5, "--out", "f")
    Path("f/notes.txt").write_text("mine")
    assert cli("run", drop, "--frames", 2, "--out", "f").status == 0
    assert sorted(os.listdir("f")) == ["0000000.png", "0000001.png", "notes.txt"]
    for _ in range(2):
        assert cli("run", drop, "--frames", 2, "--out", "a.gif", "--record", "r.log").status == 0


@pytest.mark.parametrize(
    ("theirs", "arguments"),
    [
        ("a.png", ["--out", "a.png"]),
        ("a.gif", ["--out", "a.gif"]),
        ("f/0000007.png", ["--out", "f"]),
        ("f", ["--out", "f"]),
        ("f", ["--out", "f/inner"]),
        ("a.log", ["--record", "a.log"]),
    ],
)
def test_other_people_s_files_are_safe(cli, drop, theirs, arguments):
    Path(theirs).parent.mkdir(exist_ok=True)
    Path(theirs).write_text("0 tap UP")
    status, _, err = cli("run", drop, *arguments)
    assert (status, err.count("\n"), Path(theirs).read_text()) == (2, 1, "0 tap UP")


@pytest.mark.parametrize("out", ["f", "a.gif"])
def test_a_crash_keeps_the_frames_and_the_log_so_far(cli, drop, out):
    drop.write_text(drop.read_text().replace("self.num(-2)", "print('noise') or 1 // 0"))
    Path("in.log").write_text("12 tap FIRE")
    ran = cli("run", drop, "--input", "in.log", "--out", out, "--record", "r.log", "--json")
    assert ran.status == 1 and json.loads(ran.out)["frames"] == 12
    assert 'drop.py", line 16' in ran.err and "frame 12" in ran.err and "emulator" not in ran.err
    if out == "f":
        assert len(os.listdir(out)) == 12
    else:
        with PIL.Image.open(out) as gif:
            assert len([frame.copy() for frame in PIL.ImageSequence.Iterator(gif)]) == 12
    assert cli("replay", "r.log", "--game", drop).status == 0
    assert cli("run", drop, "--input", "r.log").status == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["snaek"], "did you mean snake"),
        (["absent.py"], "No such file"),
        (["drop.py", "--phone", "6600"], "did you mean nokia-6600"),
        (["drop.py", "--frames", "-1"], "from 0 to"),
        (["drop.py", "--frames", str(10**12)], "2,000,000"),
        (["drop.py", "--screen", "0x0"], "1 to 2048"),
        (["drop.py", "--scale", "999"], "1 to 16"),
        (["drop.py", "--every", "0"], "from 1"),
        (["drop.py", "--seed", str(2**64)], "seed"),
        (["drop.py", "--numbers", "q40.40"], "32"),
        (["drop.py", "--out", "a.jpg"], ".gif"),
        (["drop.py", "--out", ""], "empty"),
        (["drop.py", "--demo"], "no demo"),
        (["drop.py", "--input", "."], "directory"),
        (["drop.py", "--wrong"], "--wrong"),
    ],
)
def test_bad_arguments_give_a_one_line_error(cli, drop, arguments, cause):
    status, out, err = cli("run", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


@pytest.mark.parametrize(("source", "cause"), [("x = (", "a.py:1"), ("x = 1", "subclass")])
def test_a_file_that_is_not_a_game_is_refused(cli, source, cause):
    Path("a.py").write_text(source)
    status, _, err = cli("run", "a.py")
    assert status == 2 and cause in err
