"""Sprite.collidesWith, checked against a model that uses sets of points."""

import random

import pytest

from midp import Image, NullPointerException, Sprite, TiledLayer

# Where each transform sends a frame's pixel, from the pictures in Sprite's specification.
TRANSFORMS = {
    Sprite.TRANS_NONE: lambda x, y, w, h: (x, y),
    Sprite.TRANS_ROT90: lambda x, y, w, h: (h - 1 - y, x),
    Sprite.TRANS_ROT180: lambda x, y, w, h: (w - 1 - x, h - 1 - y),
    Sprite.TRANS_ROT270: lambda x, y, w, h: (y, w - 1 - x),
    Sprite.TRANS_MIRROR: lambda x, y, w, h: (w - 1 - x, y),
    Sprite.TRANS_MIRROR_ROT90: lambda x, y, w, h: (h - 1 - y, w - 1 - x),
    Sprite.TRANS_MIRROR_ROT180: lambda x, y, w, h: (x, h - 1 - y),
    Sprite.TRANS_MIRROR_ROT270: lambda x, y, w, h: (y, x),
}
SIZES = (1, 2, 5, 9, 63, 64, 65, 130)


def picture(rng, width, height):
    density = rng.choice((0.05, 0.4, 0.9))
    clear = (0, 0x00FF00FF, 0x80FF0000, 0xFE0000FF)
    pixels = [
        0xFF123456 if rng.random() < density else rng.choice(clear) for _ in range(width * height)
    ]
    solid = {(i % width, i // width) for i, pixel in enumerate(pixels) if pixel == 0xFF123456}
    return Image.createRGBImage(pixels, width, height, True), solid


def random_sprite(rng):
    """A sprite, the points of its collision rectangle, and those of them that are solid."""
    w, h = rng.sample([rng.choice(SIZES), rng.randint(1, 8)], 2)
    image, solid = picture(rng, 2 * w, 2 * h)
    sprite, frame, transform = Sprite(image, w, h), rng.randrange(4), rng.randrange(8)
    x, y, width, height = 0, 0, w, h
    if rng.random() < 0.5:
        x, y = rng.randint(-3, w), rng.randint(-3, h)
        width, height = rng.randint(0, w + 3), rng.randint(0, h + 3)
        sprite.defineCollisionRectangle(x, y, width, height)
    sprite.setFrame(frame)
    sprite.setTransform(transform)
    sprite.setPosition(0, 0)
    box = [(x + i, y + j) for i in range(width) for j in range(height)]
    opaque = [
        (i, j)
        for i, j in box
        if 0 <= i < w and 0 <= j < h and (i + frame % 2 * w, j + frame // 2 * h) in solid
    ]
    return sprite, *(
        {TRANSFORMS[transform](i, j, w, h) for i, j in points} for points in (box, opaque)
    )


def overlaps(a, b, dx, dy):
    return any((x + dx, y + dy) in a for x, y in b)


def offsets(rng, a, b):
    return [
        (
            rng.randint(-b.getWidth() - 1, a.getWidth()),
            rng.randint(-b.getHeight() - 1, a.getHeight()),
        )
        for _ in range(12)
    ]


@pytest.mark.parametrize("seed", range(4))
def test_sprites_images_and_tiles_agree_with_the_model(seed):
    rng, answers = random.Random(seed), []
    for _ in range(70):
        a, a_box, a_opaque = random_sprite(rng)
        b, b_box, b_opaque = random_sprite(rng)
        for dx, dy in offsets(rng, a, b):
            b.setPosition(dx, dy)
            assert a.collidesWith(b, False) == overlaps(a_box, b_box, dx, dy)
            answers.append(overlaps(a_opaque, b_opaque, dx, dy))
            assert a.collidesWith(b, True) == b.collidesWith(a, pixelLevel=True) == answers[-1]

        w, h = rng.choice(SIZES), rng.randint(1, 5)
        image, solid = picture(rng, 2 * w, h)
        whole = {(x, y) for x in range(2 * w) for y in range(h)}
        for dx, dy in offsets(rng, a, image):
            assert a.collidesWith(image, dx, dy, False) == overlaps(a_box, whole, dx, dy)
            assert a.collidesWith(image, dx, dy, True) == overlaps(a_opaque, solid, dx, dy)

        layer, filled, opaque = TiledLayer(3, 3, image, w, h), set(), set()
        for column, row in [(c, r) for c in range(3) for r in range(3)]:
            tile = rng.randint(0, 2)
            layer.setCell(column, row, rng.choice([tile, layer.createAnimatedTile(tile)]))
            for x, y in whole if tile else ():
                if x // w == tile - 1:
                    point = x % w + column * w, y + row * h
                    filled.add(point)
                    opaque |= {point} if (x, y) in solid else set()
        for dx, dy in offsets(rng, a, layer):
            layer.setPosition(dx, dy)
            assert a.collidesWith(layer, False) == overlaps(a_box, filled, dx, dy)
            assert a.collidesWith(layer, True) == overlaps(a_opaque, opaque, dx, dy)
    assert 10 < sum(answers) < len(answers) - 10


def image_of(*rows):
    pixels = [0xFF000000 if char == "#" else 0 for row in rows for char in row]
    return Image.createRGBImage(pixels, len(rows[0]), len(rows), True)


def test_an_animated_cell_collides_as_the_tile_it_shows_now():
    dot, layer = Sprite(image_of("#")), TiledLayer(1, 1, image_of("#..#"), 2, 1)
    layer.setCell(0, 0, layer.createAnimatedTile(1))
    seen = []
    for tile in (1, 2, 0):
        layer.setAnimatedTile(-1, tile)
        seen.append((dot.collidesWith(layer, True), dot.collidesWith(layer, False)))
    assert seen == [(True, True), (False, True), (False, False)]


def test_a_rectangle_outside_the_frame_has_no_pixels():
    sprite, bar = Sprite(image_of("..####"), 2, 1), image_of("######")
    sprite.defineCollisionRectangle(3, 0, 1, 1)
    assert sprite.collidesWith(bar, 0, 0, False)
    assert not sprite.collidesWith(bar, 0, 0, True)


def test_a_rectangle_of_no_area_hits_nothing():
    a, b = Sprite(image_of("###", "###", "###")), Sprite(image_of("###", "###", "###"))
    a.defineCollisionRectangle(1, 1, 0, 0)
    assert not a.collidesWith(b, False) and not b.collidesWith(a, False)


def test_hidden_layers_hit_nothing_but_none_is_still_an_error():
    a, b = Sprite(image_of("#")), Sprite(image_of("#"))
    a.setVisible(False)
    assert not a.collidesWith(b, True) and not b.collidesWith(a, False)
    with pytest.raises(NullPointerException):
        a.collidesWith(None, 0, 0, False)
    a.setVisible(True)
    assert a.collidesWith(b, True)


def test_drawing_on_a_mutable_source_changes_later_answers():
    from midp.lcdui.image import blank_image

    canvas, dot = blank_image(2, 1, argb=0), Sprite(image_of("#"))
    sprite, layer = Sprite(canvas), TiledLayer(1, 1, canvas, 2, 1)
    layer.setCell(0, 0, 1)
    for drawn in (False, True):
        assert dot.collidesWith(sprite, True) is drawn
        assert dot.collidesWith(layer, True) is drawn
        assert dot.collidesWith(canvas, 0, 0, True) is drawn
        canvas.getGraphics().fillRect(0, 0, 1, 1)


def test_positions_at_the_ends_of_the_int_range():
    a, b = Sprite(image_of("##")), Sprite(image_of("##"))
    a.setPosition(2**31 - 2, -(2**31))
    b.setPosition(2**31 - 1, -(2**31))
    assert a.collidesWith(b, True)
    b.move(1, 0)
    assert b.getX() == -(2**31) and not a.collidesWith(b, False)


@pytest.mark.parametrize("arguments", [(), (True, 1), (1, 2, True)])
def test_the_wrong_arguments_are_a_type_error(arguments):
    a = Sprite(image_of("#"))
    with pytest.raises(TypeError, match="collidesWith takes"):
        a.collidesWith(Sprite(a), *arguments)


def test_pairs_is_right_with_more_sprites_than_one_batch():
    from midp import collision

    sprites = [Sprite(image_of("#.#"), 3, 1) for _ in range(2500)]
    for index, sprite in enumerate(sprites):
        sprite.move(index % 1250 * 10 + index // 1250 * (1 + index % 2), 0)
    assert collision.pairs(sprites, False) == [(i, i + 1250) for i in range(1250)]
    assert collision.pairs(sprites, True) == [(i, i + 1250) for i in range(1, 1250, 2)]
