import array
import random

import numpy as np
import pytest

import midp
from midp import Font, Graphics, Image, LayerManager, Sprite, TiledLayer

WHITE, BLACK, RED, GREEN, BLUE = 0xFFFFFFFF, 0xFF000000, 0xFFFF0000, 0xFF00FF00, 0xFF0000FF
LETTERS = {WHITE: ".", BLACK: "#", RED: "R", GREEN: "G", BLUE: "B"}


def pixels(image):
    found = np.zeros(image.getWidth() * image.getHeight(), np.int32)
    image.getRGB(found, 0, image.getWidth(), 0, 0, image.getWidth(), image.getHeight())
    return found.view(np.uint32).reshape(image.getHeight(), -1)


def drawn(width, height, draw):
    image = Image.createImage(width, height)
    draw(image.getGraphics())
    return ["".join(LETTERS[pixel] for pixel in row) for row in pixels(image)]


def flag():
    return Image.createRGBImage([RED, GREEN, BLUE, BLACK, 0, BLACK], 3, 2, True)


@pytest.mark.parametrize(
    ("draw", "rows"),
    [
        (lambda g: g.drawRect(0, 0, 4, 2), ["#####", "#...#", "#####"]),
        (lambda g: (g.setClip(0, 0, 3, 3), g.drawRect(1, 0, 6, 2)), [".##..", ".#...", ".##.."]),
        (lambda g: g.drawLine(4, 2, 0, 0), ["#....", ".##..", "...##"]),
        (
            lambda g: (g.setStrokeStyle(g.DOTTED), g.drawLine(0, 1, 4, 1)),
            [".....", "#.#.#", "....."],
        ),
        (lambda g: g.fillTriangle(0, 0, 2, 2, 0, 2), ["#....", "##...", "###.."]),
        (lambda g: g.fillArc(1, 1, 4, 0, 0, 360), ["....."] * 3),
        (lambda g: g.drawArc(1, 0, 1, 2, 0, 0), ["....."] * 3),
        (lambda g: g.fillRect(3, 2, -2, -2), ["....."] * 3),
        (lambda g: g.drawImage(flag(), 5, 3, g.RIGHT | g.BOTTOM), [".....", "..RGB", "..#.#"]),
        (lambda g: g.drawImage(flag(), 2, 1, g.HCENTER | g.VCENTER), [".RGB.", ".#.#.", "....."]),
        (
            lambda g: g.drawRegion(flag(), 0, 0, 3, 2, Sprite.TRANS_ROT90, 5, 0, g.TOP | g.RIGHT),
            ["...#R", "....G", "...#B"],
        ),
        (
            lambda g: g.drawRGB([RED, 0, BLUE, 0], 2, -2, 1, 0, 2, 2, True),
            [".B...", ".R...", "....."],
        ),
        (
            lambda g: g.drawRGB([0x00FF0000, 0], 0, 0, 0, 1, 2, 2, False),
            [".....", "R#...", "R#..."],
        ),
        (
            lambda g: (g.drawImage(flag(), 0, 0, 0), g.copyArea(0, 0, 3, 2, 1, 1, 0)),
            ["RGB..", "#RGB.", ".#.#."],
        ),
    ],
)
def test_small_pictures(draw, rows):
    assert drawn(5, 3, draw) == rows


def test_a_mutable_source_is_drawn_as_it_was_at_the_time():
    source = Image.createImage(1, 1)
    pen, sprite = source.getGraphics(), Sprite(source)

    def draw(g):
        for x, colour in enumerate((RED, GREEN, BLUE)):
            pen.setColor(colour)
            pen.fillRect(0, 0, 1, 1)
            sprite.setPosition(x, 0)
            sprite.paint(g)

    assert drawn(3, 1, draw) == ["RGB"]


def test_alpha_blends_to_the_nearest_value():
    image = Image.createImage(256, 1)
    image.getGraphics().drawRGB([a << 24 | 0x10C8 for a in range(256)], 0, 256, 0, 0, 256, 1, True)
    for a, pixel in enumerate(pixels(image)[0]):
        wanted = [round((a * value + (255 - a) * 255) / 255) for value in (255, 0, 0x10, 0xC8)]
        assert list(int(pixel).to_bytes(4, "big")) == wanted


def test_arcs_are_ellipses_and_their_quarters_add_up():
    def inked(method, start, sweep):
        rows = drawn(42, 26, lambda g: getattr(g, method)(0, 0, 40, 24, start, sweep))
        return {(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == "#"}

    ellipse = {
        (x, y)
        for x in range(40)
        for y in range(24)
        if ((x + 0.5 - 20) / 20) ** 2 + ((y + 0.5 - 12) / 12) ** 2 <= 1
    }
    assert inked("fillArc", 0, 360) == ellipse
    assert inked("fillArc", 0, 90) == {(x, y) for x, y in ellipse if x >= 20 and y < 12}
    assert inked("fillArc", 0, -270) == {(x, y) for x, y in ellipse if x < 20 or y >= 12}
    outline = inked("drawArc", 0, 360)
    assert {(0, 12), (40, 12), (20, 0), (20, 24)} <= outline and (20, 12) not in outline
    assert outline == set().union(*(inked("drawArc", start, 90) for start in (0, 90, 180, 270)))


SHAPES = {
    "fillRect": 4, "drawRect": 4, "drawLine": 4, "fillTriangle": 6,
    "fillArc": 6, "drawArc": 6, "fillRoundRect": 6, "drawRoundRect": 6,
}  # fmt: skip


@pytest.mark.parametrize("shape", SHAPES)
def test_clipping_only_hides_and_translating_only_moves(shape):
    rng = random.Random(shape)
    for _ in range(60):
        arguments = [rng.randint(-8, 40) for _ in range(SHAPES[shape])]
        whole, part, stroke = Image.createImage(32, 32), Image.createImage(40, 40), rng.randrange(2)
        g, h = whole.getGraphics(), part.getGraphics()
        h.translate(3, 5)
        h.setClip(4, 6, 20, 9)
        for pen in (g, h):
            pen.setStrokeStyle(stroke)
            getattr(pen, shape)(*arguments)
        wanted = np.full((40, 40), WHITE, np.uint32)
        wanted[11:20, 7:27] = pixels(whole)[6:15, 4:24]
        assert (pixels(part) == wanted).all(), arguments


def test_no_argument_draws_outside_the_clip():
    rng = random.Random(1)
    extremes = [0, 1, -1, 7, 16, 2**31 - 1, -(2**31), 2**31, 2**30, -(2**30), 2**63, -(10**30)]
    image, source = Image.createImage(16, 16), flag()
    layer, sprite = TiledLayer(4, 4, source, 1, 1), Sprite(source)
    layer.fillCells(0, 0, 4, 4, 1)
    for _ in range(400):
        g = image.getGraphics()
        g.setClip(4, 4, 8, 8)

        def some(count):
            return [rng.choice(extremes) for _ in range(count)]

        g.translate(*rng.choice([(0, 0), some(2)]))
        for shape, count in SHAPES.items():
            getattr(g, shape)(*some(count))
        g.drawString("Wide text", *some(2), g.BOTTOM | g.RIGHT)
        g.drawImage(source, *some(2), g.HCENTER | g.VCENTER)
        g.drawRGB([RED] * 4, 0, 0, *some(2), 4, rng.choice(extremes), True)
        sprite.defineCollisionRectangle(*some(2), 2**31 - 1, 2**31 - 1)
        for thing in (layer, sprite):
            thing.setPosition(*some(2))
            thing.paint(g)
        sprite.collidesWith(layer, True)
    result = pixels(image).copy()
    assert (result[4:12, 4:12] != WHITE).any()
    result[4:12, 4:12] = WHITE
    assert (result == WHITE).all()


def test_a_line_from_far_away_crosses_where_it_should():
    far = 2**31 - 1
    assert drawn(3, 3, lambda g: g.drawLine(-far, -far, far, far)) == ["#..", ".#.", "..#"]


def test_text_anchors_and_widths_agree():
    def ink(x, y, anchor):
        image = Image.createImage(80, 60)
        image.getGraphics().drawString("Hé Ж", x, y, anchor)
        return pixels(image)

    font, g = Font.getDefaultFont(), Graphics
    width, plain = font.stringWidth("Hé Ж"), ink(10, 10, 0)
    assert width == sum(map(font.charWidth, "Hé Ж")) == font.stringWidth("He\u0301 Ж")
    assert (ink(10 + width, 10 + font.getHeight(), g.RIGHT | g.BOTTOM) == plain).all()
    assert (
        ink(10 + width // 2, 10 + font.getBaselinePosition(), g.HCENTER | g.BASELINE) == plain
    ).all()
    rows, columns = np.nonzero(plain == BLACK)
    assert columns.min() >= 10 and columns.max() < 10 + width
    assert rows.min() >= 10 and rows.max() == 10 + font.getBaselinePosition() - 1


def test_styles_sizes_and_missing_glyphs():
    def look(text, face=0, style=0, size=0):
        font = Font.getFont(face, style, size)
        return tuple(drawn(40, 20, lambda g: (g.setFont(font), g.drawString(text, 0, 0, 0))))

    assert len({look("Hi", style=style) for style in range(8)}) == 8
    assert len({look("Hi", size=size) for size in (0, 8, 16)}) == 3
    assert look("漢") == look("字") != look(" ")
    mono = Font.getFont(Font.FACE_MONOSPACE, 0, 0)
    assert mono.stringWidth("iii") == mono.stringWidth("WWW")


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda g: g.drawImage(flag(), 0, 0, g.BASELINE | g.LEFT), midp.IllegalArgumentException),
        (lambda g: g.drawString("a", 0, 0, g.VCENTER | g.LEFT), midp.IllegalArgumentException),
        (lambda g: g.drawString(None, 0, 0, 0), midp.NullPointerException),
        (lambda g: g.drawSubstring("abc", 2, 2, 0, 0, 0), midp.StringIndexOutOfBoundsException),
        (lambda g: g.drawChars([65], 0, 2, 0, 0, 0), midp.ArrayIndexOutOfBoundsException),
        (lambda g: g.drawRegion(flag(), 1, 0, 3, 2, 0, 0, 0, 0), midp.IllegalArgumentException),
        (lambda g: g.drawRegion(flag(), 0, 0, 1, 1, 8, 0, 0, 0), midp.IllegalArgumentException),
        (lambda g: g.drawRGB([0] * 3, 0, 2, 0, 0, 2, 2, True), midp.ArrayIndexOutOfBoundsException),
        (lambda g: g.copyArea(2, 2, 3, 3, 0, 0, 0), midp.IllegalArgumentException),
        (lambda g: g.setColor(0, 256, 0), midp.IllegalArgumentException),
        (lambda g: g.setStrokeStyle(2), midp.IllegalArgumentException),
        (lambda g: flag().getGraphics(), midp.IllegalStateException),
        (lambda g: Image.createImage(0, 5), midp.IllegalArgumentException),
        (lambda g: Image.createImage(2**31 - 1, 2**31 - 1), midp.OutOfMemoryError),
        (lambda g: Font.getFont(1, 0, 0), midp.IllegalArgumentException),
    ],
)
def test_the_specified_exceptions(call, error):
    with pytest.raises(error):
        call(Image.createImage(4, 4).getGraphics())


@pytest.mark.parametrize("value", [1.0, midp.number_system("q16.16")(1)])
def test_a_fractional_coordinate_says_what_to_write(value):
    g, sprite = Image.createImage(4, 4).getGraphics(), Sprite(flag())
    for call in (
        lambda: g.fillRect(value, 0, 1, 1),
        lambda: g.drawLine(0, 0, 1, value),
        lambda: g.drawImage(flag(), value, 0, 0),
        lambda: g.drawString("a", 0, value, 0),
        lambda: g.setClip(0, 0, value, 1),
        lambda: sprite.setPosition(value, 0),
        lambda: sprite.move(0, value),
        lambda: sprite.setRefPixelPosition(0, value),
        lambda: TiledLayer(2, 2, flag(), 1, 1).getCell(value, 0),
    ):
        with pytest.raises(TypeError, match=r"floor\(x\)"):
            call()


@pytest.mark.parametrize("make", [list, lambda values: array.array("i", values)])
def test_get_rgb_follows_offset_and_scan_length(make):
    found = make([7] * 6)
    flag().getRGB(found, 3, -3, 0, 0, 2, 2)
    assert [value & 0xFFFFFFFF for value in found] == [BLACK, 0, 7, RED, GREEN, 7]


def test_layers_follow_the_specification_where_implementations_differ():
    layer = TiledLayer(2, 1, flag(), 1, 1)
    layer.setCell(0, 0, layer.createAnimatedTile(0))
    layer.setCell(1, 0, 2)
    layer.fillCells(2, 0, 0, 1, 1)
    assert drawn(2, 1, layer.paint) == [".G"]
    for bad in (
        lambda: layer.setCell(0, 0, -(2**31)),
        lambda: layer.fillCells(1, 0, 2**31 - 1, 1, 1),
    ):
        with pytest.raises(midp.IndexOutOfBoundsException):
            bad()

    copy = Sprite(Sprite(flag(), 3, 1))
    copy.setImage(flag(), 1, 1)
    assert copy.getFrameSequenceLength() == 6

    sprite, manager = Sprite(flag()), LayerManager()
    sprite.defineReferencePixel(1, 2)
    with pytest.raises(midp.IllegalArgumentException):
        sprite.setTransform(8)
    assert (sprite.getX(), sprite.getY()) == (0, 0)
    sprite.setPosition(2, 0)
    manager.append(sprite)
    manager.setViewWindow(2, 0, 2**31 - 1, 2**31 - 1)
    assert drawn(5, 1, lambda g: manager.paint(g, 1, 0)) == [".RGB."]


@pytest.mark.parametrize("alphas", [(255,), (0, 255)])
def test_blits_of_every_width_stop_at_the_clip(alphas):
    rng = np.random.default_rng(0)
    for width in range(1, 36):
        source = rng.choice(alphas, (2, 40)) << 24 | rng.integers(0, 1 << 24, (2, 40))
        image, x = Image.createImage(44, 2), int(rng.integers(0, 4))
        g = image.getGraphics()
        g.setClip(x + 1, 0, width, 2)
        g.drawImage(Image.createRGBImage(source.ravel(), 40, 2, True), 1, 0, 0)
        wanted, part = np.full((2, 44), WHITE), source[:, x : x + width]
        wanted[:, x + 1 : x + 1 + width] = np.where(part >> 24, part, WHITE)
        assert (pixels(image) == wanted).all()
