import io
import random
import struct
import zlib

import PIL.Image
import pytest

import midp
from midp.util.png_chunks import MAGIC, chunk


def load(data):
    image = midp.Image.createImage(data, 0, len(data))
    found = [0] * image.getWidth()
    image.getRGB(found, 0, len(found), 0, 0, len(found), 1)
    return [value & 0xFFFFFFFF for value in found]


def png(colour_type, depth, samples, width=2, height=1, **chunks):
    bits = "".join(f"{sample:0{depth}b}" for sample in samples)
    row = int(bits.ljust(-(-len(bits) // 8) * 8, "0"), 2).to_bytes(-(-len(bits) // 8), "big")
    header = struct.pack(">2I5B", width, height, depth, colour_type, 0, 0, 0)
    parts = {"IHDR": header, **chunks, "IDAT": zlib.compress(b"\0" + row), "IEND": b""}
    return MAGIC + b"".join(chunk(kind.encode(), body) for kind, body in parts.items())


@pytest.mark.parametrize("depth", [1, 2, 4, 8, 16])
def test_greyscale_with_a_transparent_grey(depth):
    top = 2**depth - 1
    assert load(png(0, depth, [top, 0])) == [0xFFFFFFFF, 0xFF000000]
    assert load(png(0, depth, [top, 0], tRNS=struct.pack(">H", top))) == [0x00FFFFFF, 0xFF000000]


@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_palettes_with_short_alphas(depth):
    data = png(3, depth, [0, 1], PLTE=bytes([1, 2, 3, 4, 5, 6]), tRNS=b"\x80")
    assert load(data) == [0x80010203, 0xFF040506]


@pytest.mark.parametrize(
    ("data", "wanted"),
    [
        (png(0, 16, [0x8000, 0x1234]), [0xFF808080, 0xFF121212]),
        (png(2, 8, [1, 2, 3, 1, 2, 4], tRNS=struct.pack(">3H", 1, 2, 3)), [0x010203, 0xFF010204]),
        (
            png(2, 16, [256, 512, 768, 256, 512, 769], tRNS=struct.pack(">3H", 256, 512, 768)),
            [0x010203, 0xFF010203],
        ),
        (png(4, 8, [9, 255, 9, 7]), [0xFF090909, 0x07090909]),
        (png(4, 16, [0x900, 0xFFFF, 0x900, 0x700]), [0xFF090909, 0x07090909]),
        (png(6, 16, [256, 512, 768, 1024], width=1), [0x04010203]),
        (png(0, 8, [1, 2])[:-12] + b"junk", [0xFF010101, 0xFF020202]),
        (png(3, 8, [0], 1, PLTE=b"abc").replace(b"abc", b"\1\2\3"), [0xFF010203]),
    ],
    ids=range(8),
)
def test_other_pngs(data, wanted):
    assert load(data) == wanted


@pytest.mark.parametrize("kind", ["JPEG", "GIF", "BMP"])
def test_the_bytes_decide_the_format(kind, tmp_path):
    PIL.Image.new("RGB", (3, 2), "white").save(tmp_path / "a.png", kind)
    assert midp.Image.createImage(tmp_path / "a.png").getHeight() == 2
    assert load((tmp_path / "a.png").read_bytes()) == [0xFFFFFFFF] * 3


def test_bad_files_raise_midp_exceptions():
    with pytest.raises(midp.IOException, match="no resource"):
        midp.Image.createImage("/absent.png")
    with pytest.raises(midp.IOException, match="not a PNG"):
        midp.Image.createImage(io.BytesIO(b"text"))
    with pytest.raises(midp.OutOfMemoryError, match="limit"):
        load(png(0, 1, [0], width=9000, height=9000))
    rng, good, refused = random.Random(0), png(3, 2, [0, 1], PLTE=bytes(6), tRNS=b"\0"), 0
    for _ in range(500):
        data = bytearray(good[: rng.randint(20, len(good))])
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            load(bytes(data))
        except (midp.IllegalArgumentException, midp.OutOfMemoryError):
            refused += 1
    assert refused > 300


def test_an_absolute_path_must_be_in_the_game_folder_only_inside_an_emulator(tmp_path):
    (tmp_path / "game").mkdir()
    for name in ("game/own.png", "other.png"):
        PIL.Image.new("RGB", (3, 2)).save(tmp_path / name)
    (tmp_path / "game/game.py").write_text("import midp\nclass G(midp.Game): pass")
    game = midp.Emulator(tmp_path / "game").game
    assert game.resource(str(tmp_path / "game/own.png")) == game.resource("/own.png")
    with pytest.raises(midp.IOException):
        game.resource(str(tmp_path / "other.png"))
    assert midp.Image.createImage(str(tmp_path / "other.png")).getWidth() == 3
