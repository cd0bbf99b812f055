"""`--show-input`: the input display beside the picture, in every format that has pictures."""

import numpy as np
import PIL.Image
import PIL.ImageSequence
import pytest

import midp
from midp.export.input_display import FrameInput, with_display
from midp.lcdui.raster.framebuffer import to_rgb

KEYS = midp.Log.parse("1 press LEFT\n2 tap 5\n3 release LEFT\n4 touch 9 20\n4 lift\nframes: 5\n")
SHOWN = [
    FrameInput(0),
    FrameInput(1, frozenset({"LEFT"})),
    FrameInput(2, frozenset({"LEFT", "5"})),
    FrameInput(3),
    FrameInput(4, touch=(9, 20)),
]


class Stripe(midp.Game):
    def paint(self, g):
        g.setColor(0x2060C0)
        g.fillRect(self.frame * 9, 0, 9, 40)


class Noise(midp.Game):
    """Far more colours than a GIF's palette has, and others in each frame."""

    def paint(self, g):
        colours = np.random.default_rng(self.frame).integers(0, 1 << 24, 96 * 65).tolist()
        g.drawRGB(colours, 0, 96, 0, 0, 96, 65, False)


def expected(game, scale=1, **options):
    emulator, frames = midp.Emulator(game, input=KEYS, **options), []
    for shown in SHOWN:
        emulator.step()
        argb = (emulator.screen.astype(np.uint32) << [16, 8, 0]).sum(axis=2).astype(np.uint32)
        frames.append(to_rgb(with_display(argb, shown)).repeat(scale, 0).repeat(scale, 1))
    return frames


def pictures(path):
    if path.is_dir():
        return [pictures(it)[0] for it in sorted(path.iterdir())]
    with PIL.Image.open(path) as file:
        return [np.array(it.convert("RGB")) for it in PIL.ImageSequence.Iterator(file)]


@pytest.mark.parametrize("name", ["a.gif", "a.apng", "frames"])
@pytest.mark.parametrize(("screen", "scale", "every"), [("96x65", 3, 1), ("240x320", 1, 2)])
def test_each_picture_has_the_input_of_its_own_frame(tmp_path, name, screen, scale, every):
    out = tmp_path / name
    midp.run(Stripe, input=KEYS, screen=screen, out=out, scale=scale, every=every, show_input=True)
    assert np.array_equal(pictures(out), expected(Stripe, scale, screen=screen)[::every])


def test_a_contact_sheet_has_it_in_each_cell(tmp_path):
    midp.run(Stripe, input=KEYS, screen="96x65", out=tmp_path / "a.png", show_input=True)
    sheet = pictures(tmp_path / "a.png")[0]
    assert np.array_equal(sheet[4:69, 208:408], expected(Stripe, screen="96x65")[1])


@pytest.mark.parametrize(("screen", "shape"), [("101x80", (80, 206)), ("96x65", (66, 200))])
def test_an_mp4_of_an_odd_size_is_padded(tmp_path, screen, shape):
    import av

    midp.run(Stripe, input=KEYS, screen=screen, out=tmp_path / "a.mp4", show_input=True)
    with av.open(tmp_path / "a.mp4") as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
    wanted = np.array(expected(Stripe, screen=screen), int)
    assert np.shape(frames) == (5, *shape, 3)
    for index, frame in enumerate(frames):
        errors = abs(wanted - frame[: wanted.shape[1], : wanted.shape[2]]).mean(axis=(1, 2, 3))
        assert errors.argmin() == index and errors[index] < 6


def test_the_display_is_exact_in_a_gif_of_too_many_colours(tmp_path):
    midp.run(Noise, input=KEYS, screen="96x65", out=tmp_path / "a.gif", show_input=True)
    found, wanted = (
        np.array(pictures(tmp_path / "a.gif")),
        np.array(expected(Noise, screen="96x65")),
    )
    assert np.array_equal(found[:, :, 96:], wanted[:, :, 96:])
    assert abs(found.astype(int) - wanted)[:, :, :96].mean() < 16


def test_the_display_counts_towards_the_pixel_limit(tmp_path):
    options = {"screen": "512x512", "scale": 16, "frames": 1, "out": tmp_path / "a.gif"}
    with pytest.raises(midp.InputError, match="over the limit of 67,108,864 pixels"):
        midp.run(Stripe, show_input=True, **options)


@pytest.mark.parametrize("game", ["snake", "mole"])
def test_it_changes_no_result_or_recording_and_replay_draws_the_same(cli, tmp_path, game):
    run = ("run", game, "--demo", "--frames", 40, "--json")
    plain = cli(*run, "--record", "plain.log")
    shown = cli(*run, "--record", "shown.log", "--out", "run.apng", "--show-input")
    assert (shown.status, shown.out) == (0, plain.out)
    assert (tmp_path / "shown.log").read_bytes() == (tmp_path / "plain.log").read_bytes()
    assert cli("replay", "plain.log", "--out", "replay.apng", "--show-input").status == 0
    assert (tmp_path / "replay.apng").read_bytes() == (tmp_path / "run.apng").read_bytes()


@pytest.mark.parametrize("out", [(), ("--out", "a.wav"), ("--out", "a.csv")])
def test_without_pictures_it_says_that_it_does_nothing(cli, out):
    ran = cli("run", "snake", "--frames", 1, "--show-input", *out)
    assert ran.status == 0 and "needs an --out that has pictures" in ran.err
