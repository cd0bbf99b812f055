"""Sound in the files that `--out` writes."""

import wave

import av
import numpy as np
import pytest

import midp
from tests.listening import listen, spans


class Clapperboard(midp.Game):
    """A flash and a beep, every 60 frames. At this rate a frame is no whole number of samples."""

    fps = 29

    def paint(self, g):
        g.setColor(0xFFFFFF if self.frame % 60 == 30 else 0)
        g.fillRect(0, 0, 99, 99)
        if self.frame % 60 == 30:
            midp.Manager.playTone(81, 50, 100)


def read_wav(path):
    with wave.open(str(path)) as file:
        assert file.getparams()[:3] == (2, 2, 48_000)
        return np.frombuffer(file.readframes(10**9), "<i2").reshape(-1, 2)


def test_a_wav_is_the_whole_run_s_sound(tmp_path):
    path = tmp_path / "a.wav"
    for every in (1, 7):  # The second run must recognise the file as midp's own.
        midp.run(Clapperboard, frames=100, out=path, every=every)
        audio = read_wav(path)
        assert audio.any() and np.array_equal(audio, listen(Clapperboard, 100))
    data = path.read_bytes()
    assert int.from_bytes(data[4:8], "little") == len(data) - 8


def test_a_replay_has_the_same_sound_as_its_run(cli, tmp_path):
    assert not cli("run", "snake", "--demo", "--out", "a.wav", "--record", "a.log").status
    assert not cli("replay", "a.log", "--out", "b.wav").status
    assert read_wav("a.wav").any() and np.array_equal(read_wav("a.wav"), read_wav("b.wav"))


def test_a_crash_leaves_the_sound_so_far(tmp_path):
    class Crashing(Clapperboard):
        def tick(self):
            assert self.frame < 58

    with pytest.raises(AssertionError):
        midp.run(Crashing, frames=100, out=tmp_path / "a.wav")
    assert np.array_equal(read_wav(tmp_path / "a.wav"), listen(Clapperboard, 58))


def test_a_run_too_long_for_a_wav_is_refused_before_it_starts(tmp_path):
    with pytest.raises(midp.InputError, match="at most 626,400 frames"):
        midp.run(Clapperboard, frames=10**6, out=tmp_path / "a.wav")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("every", [1, 6])
def test_an_mp4_s_sound_is_in_step_with_its_frames(tmp_path, every):
    path = tmp_path / "a.mp4"
    midp.run(Clapperboard, screen="16x16", frames=900, out=path, every=every)
    with av.open(path) as video:
        flashes = [it.time * 1000 for it in video.decode(video=0) if it.to_ndarray()[0, 0] > 128]
    with av.open(path) as video:
        pieces = list(video.decode(audio=0))
    audio = np.concatenate([piece.to_ndarray().T for piece in pieces]) * 32_767
    assert pieces[0].time == 0 and len(flashes) == 15
    assert [start for start, _ in spans(audio, 3000)] == pytest.approx(flashes, abs=1.5)
