"""The formats that `--out` writes."""

import os
import tracemalloc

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


def test_mp4_has_every_frame_at_the_game_s_pace(tmp_path):
    import av

    for _ in range(2):  # the second run must recognise the file as midp's own
        midp.run(Rainbow, screen="31x23", frames=30, out=tmp_path / "a.mp4", scale=3, every=2)
    with av.open(tmp_path / "a.mp4") as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
        assert (len(frames), video.duration, frames[0].shape) == (15, 10**6, (70, 94, 3))
    assert abs(frames[-1][1::3, 1::3].astype(int) - screens(29)[-1]).mean() < 6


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
