import struct

import pytest

from midp.errors import OutOfMemoryError
from midp.m3g.image import Image2D
from tests.m3g.loader.loading import argb, image_file, load, only, refusal

COLOURS = [(0x11, 0x22, 0x33), (0x44, 0x55, 0x66)]
PALETTE = {"palette": [*COLOURS[0], *COLOURS[1]]}
GIF = PALETTE | {"format": "GIF"}


@pytest.mark.parametrize(
    ("mode", "pixels", "options", "format", "expected"),
    [
        ("1", [0, 1], {}, Image2D.LUMINANCE, "FF000000 FFFFFFFF"),
        ("L", [1, 2], {}, Image2D.LUMINANCE, "FF010101 FF020202"),
        ("I;16", [0x1234], {}, Image2D.LUMINANCE, "FF121212"),
        ("L", [1, 2], {"transparency": 2}, Image2D.LUMINANCE_ALPHA, "FF010101 00020202"),
        ("RGB", COLOURS, {}, Image2D.RGB, "FF112233 FF445566"),
        ("RGB", COLOURS, {"transparency": COLOURS[0]}, Image2D.RGBA, "00112233 FF445566"),
        ("P", [1, 0], PALETTE, Image2D.RGB, "FF445566 FF112233"),
        ("P", [1, 0], PALETTE | {"transparency": b"\x80"}, Image2D.RGBA, "FF445566 80112233"),
        ("P", [1], PALETTE | {"transparency": 0}, Image2D.RGBA, "FF445566"),
        ("LA", [(1, 2)], {}, Image2D.LUMINANCE_ALPHA, "02010101"),
        ("RGBA", [(1, 2, 3, 255)], {}, Image2D.RGBA, "FF010203"),
        ("L", [0x80], {"format": "JPEG"}, Image2D.RGB, "FF808080"),
        ("RGB", COLOURS, {"format": "BMP"}, Image2D.RGB, "FF112233 FF445566"),
        ("P", [1, 0], GIF, Image2D.RGB, "FF445566 FF112233"),
        ("P", [1, 0], GIF | {"transparency": 0}, Image2D.RGBA, "FF445566 00112233"),
    ],
)
def test_the_format_follows_from_the_colour_type(mode, pixels, options, format, expected):
    image = only("/picture.m3g", {"/picture.m3g": image_file(mode, pixels, **options)})
    assert (image.getFormat(), image.getWidth(), image.isMutable()) == (format, len(pixels), False)
    assert argb(image) == [int(pixel, 16) for pixel in expected.split()]


def test_what_follows_a_png_is_ignored():
    following = image_file("L", [1], transparency=1)[8:]
    assert only(image_file("RGB", COLOURS) + following).getFormat() == Image2D.RGB


def test_other_formats_are_refused():
    assert refusal(image_file("L", [1], "TIFF")).endswith("it is not an M3G file or an image")


@pytest.mark.parametrize("length", [8, 20, 33, 44])
def test_a_png_that_is_cut_short(length):
    assert "damaged" in refusal(image_file("RGB", COLOURS * 9)[:length])


def test_the_size_is_checked_before_decoding(small_heap):
    data = bytearray(image_file("RGB", COLOURS))
    struct.pack_into(">II", data, 16, 1000, 1000)
    with pytest.raises(OutOfMemoryError):
        load(data)
