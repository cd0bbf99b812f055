import json
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import PIL.Image
import PIL.ImageSequence
import pytest

import midp


class Rainbow(midp.Game):
    """Over 256 colours in its first frames, few later, and still at the end."""

    fps = 30

    def paint(self, g):
        for x in range(20 if self.frame < 6 else 0):
            for y in range(20):
                g.setColor(x * 12, y * 12 if self.frame < 2 else 0, self.frame * 40)
                g.fillRect(x + self.frame, y, 1, 1)


def screens(count):
    emulator = midp.Emulator(Rainbow, screen="31x23")
    return [(emulator.step(), emulator.screen)[1] for _ in range(count)]


def pictures(path):
    with PIL.Image.open(path) as file:
        frames = PIL.ImageSequence.Iterator(file)
        return [(np.array(it.convert("RGB")), it.info.get("duration")) for it in frames]


def test_a_folder_has_the_chosen_frames_scaled(tmp_path):
    midp.run(Rainbow, screen="31x23", frames=7, out=tmp_path / "f", every=3, scale=2)
    assert sorted(os.listdir(tmp_path / "f")) == ["0000000.png", "0000003.png", "0000006.png"]
    for frame, screen in list(enumerate(screens(7)))[::3]:
        saved = pictures(tmp_path / f"f/{frame:07}.png")[0][0]
        assert (saved == screen.repeat(2, 0).repeat(2, 1)).all()


@pytest.mark.parametrize(("name", "exact_from"), [("a.apng", 0), ("a.gif", 5)])
def test_animations_have_every_frame_and_lose_no_time(tmp_path, name, exact_from):
    midp.run(Rainbow, screen="31x23", frames=30, out=tmp_path / name)
    found = pictures(tmp_path / name)
    assert sum(delay for _, delay in found) == pytest.approx(1000)
    for frame, ((picture, _), screen) in enumerate(zip(found, screens(30), strict=True)):
        error = abs(picture.astype(int) - screen)
        assert error.max() <= 24 and (frame < exact_from or not error[:, 5:].any())


def test_a_contact_sheet_has_at_most_64_frames(tmp_path):
    midp.run(Rainbow, screen="31x23", frames=500, out=tmp_path / "a.png")
    sheet = pictures(tmp_path / "a.png")[0][0]
    assert sheet.shape == (8 * 39 + 4, 8 * 35 + 4, 3)
    assert (sheet[4:27, 4:35] == screens(1)[0]).all()


@pytest.mark.parametrize("name", ["a.gif", "a.apng", "frames"])
def test_frames_stream_to_disk(tmp_path, drop, name):
    def peak(frames):
        tracemalloc.start()
        midp.run(drop, frames=frames, out=tmp_path / name)
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    peak(2)
    assert peak(100) < peak(10) + 240 * 320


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
    assert len(os.listdir(out) if out == "f" else pictures(out)) == 12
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
def test_bad_arguments_are_one_line(cli, drop, arguments, cause):
    status, out, err = cli("run", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


@pytest.mark.parametrize(("source", "cause"), [("x = (", "a.py:1"), ("x = 1", "subclass")])
def test_a_file_that_is_no_game(cli, source, cause):
    Path("a.py").write_text(source)
    status, _, err = cli("run", "a.py")
    assert status == 2 and cause in err


def test_help_and_lists_do_not_wait_for_numba():
    for command in ("--help", "games", "phones"):
        arguments = [sys.executable, "-X", "importtime", "-m", "midp", command]
        ran = subprocess.run(arguments, capture_output=True, text=True, check=True)
        assert ran.stdout and "midp.cli" in ran.stderr and "numba" not in ran.stderr


@pytest.mark.parametrize("command", ["run", "compare"])
def test_a_bad_argument_is_refused_before_any_kernel_compiles(command, tmp_path):
    arguments = [sys.executable, "-m", "midp", command, "snake", "--phone", "nokia-3410"]
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    ran = subprocess.run([*arguments, "--out", "a.pdf"], env=env, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n"), os.listdir(tmp_path)) == (2, 1, [])
    assert "pdf" in ran.stderr


def test_kernels_run_where_no_cache_can_be_written(drop):
    code = "import midp; print(midp.Image.createImage(1, 1).getGraphics().getGrayScale())"
    env = os.environ | {"NUMBA_CACHE_DIR": str(drop / "not-a-folder")}
    ran = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    assert ran.stdout.strip() == b"0"


def test_mp4_has_every_frame_at_the_game_s_pace(tmp_path):
    import av

    for _ in range(2):  # it knows its own file again
        midp.run(Rainbow, screen="31x23", frames=30, out=tmp_path / "a.mp4", scale=3, every=2)
    with av.open(tmp_path / "a.mp4") as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
        assert (len(frames), video.duration, frames[0].shape) == (15, 10**6, (70, 94, 3))
    assert abs(frames[-1][1::3, 1::3].astype(int) - screens(29)[-1]).mean() < 6


def test_every_command_s_help_has_an_example(cli):
    import typer.main

    from midp.cli import app

    for name in typer.main.get_command(app).commands:
        assert f"Example: midp {name}" in " ".join(cli(name, "--help").out.split())
    assert cli("--version").out == f"midp {midp.__version__}\n"


def test_mp4_says_which_matrix_made_its_colours(tmp_path):
    import av

    class Red(midp.Game):
        def paint(self, g):
            g.setColor(0xFF0000)
            g.fillRect(0, 0, 99, 99)

    midp.run(Red, screen="32x32", frames=2, out=tmp_path / "a.mp4")
    with av.open(tmp_path / "a.mp4") as video:
        frame, tags = next(video.decode(video=0)), video.streams.video[0].codec_context
        assert (tags.colorspace, tags.color_primaries, tags.color_range) == (1, 1, 1)  # BT.709, TV
        # Red's luma in BT.709 is 16 + 219 * 0.2126. In BT.601 it would be 81.
        assert abs(int(frame.to_ndarray()[0, 0]) - 63) <= 1
