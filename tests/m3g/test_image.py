import pickle
from array import array

import pytest

from midp.errors import IllegalArgumentException, IllegalStateException
from midp.lcdui import Image
from midp.m3g.image import Image2D
from midp.m3g.work import Work

ALPHA, LUMINANCE, LUMINANCE_ALPHA, RGB, RGBA = range(96, 101)
WHITE = 0xFFFF_FFFF


def pixels(image):
    return image.surface.pixels().tolist()


@pytest.mark.parametrize(
    ("format", "pixel", "argb"),
    [
        (ALPHA, [-128], 0x80FF_FFFF),
        (LUMINANCE, [-128], 0xFF80_8080),
        (LUMINANCE_ALPHA, [-128, 1], 0x0180_8080),
        (RGB, [-128, 1, 2], 0xFF80_0102),
        (RGBA, [-128, 1, 2, -3], 0xFD80_0102),
    ],
)
def test_bytes_are_read_alike_directly_from_a_palette_and_by_set(format, pixel, argb):
    data = array("b", [0] * len(pixel) + pixel)
    direct = Image2D(format, 1, 2, data + array("b", [9]))
    paletted = Image2D(
        format, 1, 2, array("b", [0, -1]), array("b", [0] * 254 * len(pixel)) + data * 2
    )
    mutable = Image2D(format, 2, 3)
    mutable.set(1, 1, 1, 2, data)
    first, second = pixels(direct)
    assert second == [argb] and pixels(paletted) == [first, second]
    assert pixels(mutable) == [[WHITE, WHITE], [WHITE, *first], [WHITE, argb]]
    assert [each.isMutable() for each in (direct, paletted, mutable)] == [False, False, True]
    assert (mutable.getFormat(), mutable.getWidth(), mutable.getHeight()) == (format, 2, 3)


@pytest.mark.parametrize(
    ("format", "from_immutable", "from_mutable"),
    [
        (ALPHA, 0x80FF_FFFF, 0x30FF_FFFF),
        (LUMINANCE, 0xFF30_3030, 0xFF30_3030),
        (LUMINANCE_ALPHA, 0x8030_3030, 0xFF30_3030),
        (RGB, 0xFF10_2060, 0xFF10_2060),
        (RGBA, 0x8010_2060, 0xFF10_2060),
    ],
)
def test_a_midp_image_is_converted_and_copied(format, from_immutable, from_mutable):
    graphics = (canvas := Image.createImage(1, 1)).getGraphics()
    graphics.setColor(0x10_2060)
    graphics.fillRect(0, 0, 1, 1)
    sources = Image.createRGBImage([0x8010_2060], 1, 1, True), canvas
    made = [Image2D(format, source) for source in sources]
    graphics.setColor(0)
    graphics.fillRect(0, 0, 1, 1)
    canvas.getRGB([0], 0, 1, 0, 0, 1, 1)
    assert list(map(pixels, made)) == [[[from_immutable]], [[from_mutable]]]
    assert not any(each.isMutable() for each in made)


@pytest.mark.parametrize("palette", [b"", b"abc", bytes(769)])
def test_a_palette_may_be_short_or_long(palette):
    assert pixels(Image2D(RGB, 1, 1, b"\xff", palette)) == [[0xFF00_0000]]


@pytest.mark.parametrize(
    "arguments",
    [
        (95, 1, 1),
        (101, Image.createImage(1, 1)),
        (RGB, 0, 1),
        (RGB, 1, 0),
        (RGB, -1, -1, bytes(3)),
        (RGB, 2, 1, bytes(5)),
        (RGBA, 65536, 65536, b""),
        (RGB, 2, 1, bytes(1), bytes(3)),
        (RGB, 2, 1, bytes(2), bytes(767)),
    ],
)
def test_refused_images(arguments):
    with pytest.raises(IllegalArgumentException):
        Image2D(*arguments)


@pytest.mark.parametrize(
    "area",
    [
        *[(-1, 0, 1, 1), (0, -1, 1, 1), (0, 0, 0, 1), (0, 0, 1, 0), (2, 0, 1, 1), (0, 2, 1, 2)],
        *[(1, 0, 2**31 - 1, 1), (0, 0, 2, 2)],
    ],
)
def test_refused_areas(area):
    with pytest.raises(IllegalArgumentException):
        Image2D(RGB, 2, 3).set(*area, bytes(11))


def test_an_immutable_image_cannot_be_set():
    with pytest.raises(IllegalStateException):
        Image2D(ALPHA, 1, 1, b"a").set(0, 0, 1, 1, b"b")


def test_mipmaps_are_box_filtered_and_follow_the_pixels():
    image = Image2D(ALPHA, 4, 2)
    image.mipmaps()
    twin = image.duplicate()
    image.set(0, 0, 4, 2, bytes([0, 4, 100, 100, 8, 28, 200, 200]))
    alphas = (image.mipmaps() >> 24).tolist()
    assert (alphas[:3], alphas[8:10], alphas[12]) == ([0, 4, 100], [10, 150], 80)
    assert pixels(twin) == [[WHITE] * 4] * 2 and twin.mipmaps()[12] == WHITE


def test_mipmaps_that_a_save_state_drops_cost_nothing_to_make_again():
    levels = (image := Image2D(RGB, 1, 8, bytes(range(24)))).mipmaps()
    with Work() as work:
        assert pickle.loads(pickle.dumps(image)).mipmaps().tolist() == levels.tolist()
    assert not any(work.counts)
