"""A file that cannot be written is named in one line, and the log is kept."""

import builtins
import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import midp

resource = pytest.importorskip("resource", reason="limits the size of files")

NOISE = """
from midp import Game

class Noise(Game):
    def paint(self, g):
        g.drawRGB([self.random.nextInt() for _ in range(1024)], 0, 32, 0, 0, 32, 32, False)

    def watch(self):
        return {"text": "x" * 300}
"""


@pytest.fixture
def limited(tmp_path, monkeypatch):
    """Run a command that can write no file larger than so many bytes."""
    monkeypatch.chdir(tmp_path)
    Path("game.py").write_text(NOISE)
    midp.run("game.py", frames=1, out=tmp_path / "warm.gif")  # which compiles the kernels
    Path("warm.gif").unlink()

    def run(size, command, **options):
        ran = subprocess.run(
            [sys.executable, "-B", "-m", "midp", *command.split()],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )
        assert ran.returncode == 2 and not list(Path().glob("**/.midp-*"))
        return [line for line in ran.stderr.splitlines() if "compiling" not in line]

    return run


@pytest.mark.parametrize("out", ["a.gif", "a.apng", "a.mp4", "a.png"])
def test_a_video_that_does_not_fit_is_named_and_the_log_is_kept(limited, out):
    said = limited(30_000, f"run game.py --screen 32x32 --frames 300 --out {out} --record r.log")
    assert said == [f"midp: cannot write {out}: File too large"]
    result = midp.verify("r.log", "game.py")
    assert result.in_sync and result.frames > 5 and not Path(out).exists()


def test_a_log_that_does_not_fit_keeps_what_does(limited):
    said = limited(2000, "run game.py --screen 32x32 --frames 300 --record r.log")
    assert said[-1] == "midp: cannot write r.log: File too large"
    result = midp.verify("r.log", "game.py")
    assert result.in_sync and result.frames >= 80


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("run game.py --out frames", "frames/0000000.png"),
        ("compare game.py --frames 50 --out a.csv", "a.csv"),
        ("compare game.py --frames 5 --out a.html", "a.html"),
        ("new made", "made"),
    ],
)
def test_every_output_is_named(limited, command, file):
    said = limited(1000, command)[-1]
    assert said.startswith("midp: cannot write ") and file in said and "File too large" in said


def test_the_standard_output_is_named(limited):
    with open("printed", "w") as file:
        said = limited(100, "phones", stdout=file)
    assert said == ["midp: cannot write the standard output: File too large"]


def test_a_video_makes_way_for_the_log_on_a_full_disk(drop, tmp_path, monkeypatch):
    """The disk is full from frame 50, for as long as the unfinished video is on it."""
    real_open, videos, done = builtins.open, [], []

    class File:
        def __init__(self, file):
            self.file = file

        def __enter__(self):
            return self

        def __exit__(self, *_):
            self.file.close()

        def __getattr__(self, name):
            return getattr(self.file, name)

        def write(self, data):
            if len(done) >= 50 and any(map(os.path.exists, videos)):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return self.file.write(data)

    def progress(frames, total):
        videos[:] = videos or tmp_path.glob(".midp-*")
        done.append(frames)

    for opener in ("builtins.open", "io.open"):
        monkeypatch.setattr(opener, lambda *given, **named: File(real_open(*given, **named)))
    with pytest.raises(OSError, match=r"cannot write .*a\.gif: No space left") as raised:
        midp.run(drop, out=tmp_path / "a.gif", record=tmp_path / "r.log", progress=progress)
    monkeypatch.undo()
    assert raised.value.errno == errno.ENOSPC
    assert midp.verify(tmp_path / "r.log", drop).frames == 51


def test_a_game_s_own_file_error_is_not_blamed_on_the_output(drop, tmp_path):
    drop.write_text(drop.read_text().replace("self.num(-2)", "open('/absent/level')"))
    with pytest.raises(FileNotFoundError, match="absent"):
        midp.run(drop, input=midp.Log.parse("0 tap FIRE"), out=tmp_path / "a.gif")
