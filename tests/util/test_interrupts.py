"""A signal ends a command between frames, and the frames and the log are kept."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import PIL.Image
import psutil
import pytest

import midp
from midp.emulator import Runner
from midp.replay import recording
from midp.util import interrupts

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

GAME = """
import os, pathlib, time
from midp import Game

class Ticker(Game):
    outcome = ("n",)
    n = 0

    def tick(self):
        self.n += 1
        if self.frame == 30:
            pathlib.Path(os.environ["TICKER_FLAG"]).touch()
            exec(os.environ.get("TICKER_DOES", ""))
        time.sleep(0.002)

    def paint(self, g):
        g.setColor(self.n * 7919)
        g.fillRect(0, 0, 9, 9)

    def watch(self):
        return {"n": self.n}
"""
RUN = "run game.py --screen 16x16 --frames 900000 --record r.log --out"
SWALLOW = "try:\n  time.sleep(999)\nexcept BaseException:\n  pass"


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Start a command in its own process group, and wait until its game reaches frame 30."""
    monkeypatch.chdir(tmp_path)
    Path("game.py").write_text(GAME)
    flag, started = tmp_path / "flag", []
    monkeypatch.setenv("TICKER_FLAG", str(flag))

    def start(command, does="", hangup=signal.SIG_DFL, wait=True):
        def reset_signals():
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            signal.signal(signal.SIGHUP, hangup)

        flag.unlink(missing_ok=True)
        started.append(
            subprocess.Popen(
                [sys.executable, "-m", "midp", *command.split()],
                env=os.environ | {"TICKER_DOES": does},
                stderr=subprocess.PIPE,
                text=True,
                start_new_session=True,
                preexec_fn=reset_signals,
            )
        )
        until(lambda: not wait or flag.exists() or started[-1].poll() is not None)
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def assert_ended_by(process, number):
    assert process.communicate(timeout=60)[1].splitlines()[-1:] == ["midp: interrupted"]
    assert process.returncode == 128 + number
    assert not list(Path().glob("**/.midp-*"))


def frames_in(out):
    if out.endswith(".mp4"):
        with pytest.importorskip("av").open(out) as video:
            return sum(1 for _ in video.decode(video=0))
    if Path(out).is_dir():
        return len(os.listdir(out))
    with PIL.Image.open(out) as image:
        image.seek(image.n_frames - 1)
        return image.n_frames


@pytest.mark.parametrize(
    ("name", "out"), [("TERM", "a.gif"), ("HUP", "a.apng"), ("INT", "a.mp4"), ("INT", "frames")]
)
def test_a_signal_keeps_the_frames_and_the_log(start, name, out):
    number = getattr(signal, f"SIG{name}")
    process = start(f"{RUN} {out}")
    for _ in range(2):  # as `timeout` sends it: to the process, and to its group
        process.send_signal(number)
    assert_ended_by(process, number)
    result = midp.verify("r.log", "game.py")
    assert result.in_sync and result.frames == frames_in(out) > 30


def test_the_frame_under_way_is_finished(start):
    process = start(f"{RUN} a.gif", does="os.kill(os.getpid(), 2); time.sleep(1)")
    assert_ended_by(process, signal.SIGINT)
    assert midp.Log.load("r.log").header.frames == frames_in("a.gif") == 31


@pytest.mark.parametrize(
    ("signals", "does"),
    [
        (["INT", "INT"], "while True: pass"),
        (["INT", "INT"], SWALLOW),
        (["TERM"], "time.sleep(999)"),
    ],
)
def test_a_frame_that_never_ends_is_broken_off(start, signals, does):
    process = start(f"{RUN} a.gif", does)
    for name in signals:
        process.send_signal(number := getattr(signal, f"SIG{name}"))
        time.sleep(0.3)
    assert_ended_by(process, number)
    assert midp.Log.load("r.log").header.crash is None
    assert midp.verify("r.log", "game.py").frames == frames_in("a.gif") == 30


def test_a_game_that_keeps_catching_the_interrupt_is_killed_with_its_log_on_disk(start):
    process = start(f"{RUN} a.gif", "while True:\n " + SWALLOW.replace("\n", "\n "))
    process.terminate()
    assert process.wait(60) == -signal.SIGTERM
    assert midp.verify("r.log", "game.py").frames == 30


def test_nohup_is_respected(start):
    process = start("run game.py --frames 60", "os.kill(os.getpid(), 1)", hangup=signal.SIG_IGN)
    assert process.wait(60) == 0


def test_a_signal_during_the_imports_is_quiet_and_replaces_nothing(start, tmp_path, monkeypatch):
    midp.run("game.py", frames=3, out="frames", record="r.log")
    Path("shadow").mkdir()
    Path("shadow/sitecustomize.py").write_text(
        "import os, sys\n"
        "sys.addaudithook(lambda event, it: event == 'import' and it[0] == 'typer'"
        " and os.kill(os.getpid(), 2))"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "shadow"), prepend=os.pathsep)
    process = start(f"{RUN} frames", wait=False)
    assert process.communicate(timeout=60)[1] == "midp: interrupted\n"
    assert midp.verify("r.log", "game.py").frames == frames_in("frames") == 3


def test_a_killed_run_leaves_its_log_and_a_later_run_clears_only_its_litter(start):
    Path(".mine.part").touch()
    process = start(f"{RUN} a.gif")
    until(lambda: Path("r.log").exists() and Path("r.log").read_text().count("check") > 3)
    (litter,) = Path().glob(".midp-*")
    midp.run("game.py", frames=1, out="b.gif")
    assert litter.exists()
    process.kill()
    process.wait()
    result = midp.verify("r.log", "game.py")
    assert result.in_sync and result.frames > 40
    midp.run("game.py", frames=1, out="b.gif")
    assert [path.name for path in Path().glob(".*")] == [".mine.part"]


def test_replay_and_compare_keep_their_frames(start):
    midp.run("game.py", frames=40, record="r.log")
    for command in ("replay r.log --game game.py", "compare game.py"):
        process = start(f"{command} --out a.gif", does="os.kill(os.getpid(), 15)")
        assert_ended_by(process, signal.SIGTERM)
        assert frames_in("a.gif") in (30, 31)
        Path("a.gif").unlink()


@pytest.mark.parametrize("name", ["INT", "TERM", "KILL"])
def test_a_sweep_leaves_no_worker_and_no_traceback(start, name):
    number, parent = getattr(signal, f"SIG{name}"), f"os.getppid() == {os.getpid()}"
    does = f"{parent} or pathlib.Path('working').touch() or time.sleep(999)"
    process = start("compare game.py --sweep --frames 40", does)
    until(Path("working").exists)
    children = psutil.Process(process.pid).children(recursive=True)
    if name == "KILL":
        process.kill()
    else:
        os.killpg(process.pid, number)
    errors = process.communicate(timeout=60)[1]  # which the workers hold open too
    until(lambda: not any(map(is_alive, children)))
    assert name == "KILL" or (errors, process.returncode) == ("midp: interrupted\n", 128 + number)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_batch_keeps_its_results(start):
    process = start("batch snake game.py --frames 50 --workers 1 --out b", "time.sleep(999)")
    children = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    assert_ended_by(process, signal.SIGTERM)
    rows = map(json.loads, Path("b/results.jsonl").read_text().splitlines())
    assert [(row["file"], row["status"]) for row in rows] == [("snake", "ok")]
    assert Path("b/index.html").exists() and not any(map(is_alive, children))


def test_ctrl_c_in_a_destructor_is_not_lost_to_a_program(drop, tmp_path):
    class Noisy:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    def progress(done, total):
        if done == 7:
            Noisy()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            midp.run(drop, record=tmp_path / "r.log", progress=progress)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert midp.verify(tmp_path / "r.log", drop).frames == 7 and not interrupts.requested()


def test_an_interrupt_at_any_line_of_recording_a_frame_leaves_a_good_log(drop):
    codes = recording.Recording.add.__code__, Runner.step.__code__
    lengths = set()
    for stop_at in range(1000):
        emulator, lines = midp.Emulator(drop), iter(range(1000))
        emulator.step(emulator.fps - 1)  # so the next frame completes a check line
        emulator.tap("FIRE")

        def trace(frame, event, _, lines=lines, stop_at=stop_at):
            if event == "line" and next(lines) == stop_at:
                raise KeyboardInterrupt
            return trace if frame.f_code in codes else None

        sys.settrace(trace)
        try:
            emulator.step()
            break
        except KeyboardInterrupt:
            log = midp.Log.parse(str(emulator.log))
        finally:
            sys.settrace(None)
        result = midp.verify(log, drop)
        assert result.in_sync and len(log.events) == 1
        lengths.add(result.frames)
    assert lengths == {19, 20}


def test_a_contact_sheet_that_ends_early_spans_the_frames_so_far(drop, tmp_path):
    def stop(done, total):
        if done == 101:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        midp.run(drop, screen="30x20", frames=900_000, out=tmp_path / "early.png", progress=stop)
    midp.run(drop, screen="30x20", frames=101, every=2, out=tmp_path / "whole.png")
    assert (tmp_path / "early.png").read_bytes() == (tmp_path / "whole.png").read_bytes()
