"""Frame sequences and tile sets, judged by what they draw."""

import pytest

from midp import (
    ArrayIndexOutOfBoundsException,
    IllegalArgumentException,
    Image,
    IndexOutOfBoundsException,
    Sprite,
    TiledLayer,
)


def strip(*blues, size=1):
    """A row of square frames, each of one colour."""
    row = [blue for blue in blues for _ in range(size)]
    return Image.createRGBImage(row * size, len(row), size, False)


def drawn(layer):
    """The blue of each pixel in the layer's top row; 255 where it draws nothing."""
    width = layer.getWidth()
    image, pixels = Image.createImage(width, 1), [0] * width
    layer.paint(image.getGraphics())
    image.getRGB(pixels, 0, width, 0, 0, width, 1)
    return [pixel & 255 for pixel in pixels]


@pytest.mark.parametrize(
    ("advance", "shown"),
    [(Sprite.nextFrame, [30, 10, 10, 20, 30]), (Sprite.prevFrame, [30, 20, 10, 10, 30])],
)
def test_a_sequence_is_copied_starts_at_its_beginning_and_goes_round(advance, shown):
    sprite, sequence = Sprite(strip(10, 20, 30), 1, 1), [2, 0, 0, 1]
    sprite.setFrame(1)
    sprite.setFrameSequence(sequence)
    sequence[0] = 1
    for blue in shown:
        assert drawn(sprite) == [blue]
        advance(sprite)
    sprite.setFrameSequence(None)
    assert (drawn(sprite), sprite.getFrame(), sprite.getFrameSequenceLength()) == ([10], 0, 3)


@pytest.mark.parametrize(
    ("sequence", "error"),
    [
        ([], IllegalArgumentException),
        ([0, 3], ArrayIndexOutOfBoundsException),
        ([-1], ArrayIndexOutOfBoundsException),
    ],
)
def test_a_refused_sequence_changes_nothing(sequence, error):
    sprite = Sprite(strip(10, 20, 30), 1, 1)
    sprite.setFrameSequence([0, 2])
    sprite.nextFrame()
    with pytest.raises(error):
        sprite.setFrameSequence(sequence)
    assert (drawn(sprite), sprite.getFrame(), sprite.getFrameSequenceLength()) == ([30], 1, 2)


@pytest.fixture
def layer():
    layer = TiledLayer(3, 1, strip(10, 20), 1, 1)
    layer.setCell(0, 0, 1)
    layer.setCell(2, 0, layer.createAnimatedTile(2))
    assert drawn(layer) == [10, 255, 20]
    return layer


def test_a_tile_set_as_large_keeps_the_cells_and_animated_tiles(layer):
    layer.setStaticTileSet(strip(40, 50, size=2), 2, 2)
    assert drawn(layer) == [40, 40, 255, 255, 50, 50]
    assert (layer.getAnimatedTile(-1), layer.getHeight()) == (2, 2)


def test_a_smaller_tile_set_clears_them(layer):
    layer.setStaticTileSet(strip(40), 1, 1)
    assert drawn(layer) == [255, 255, 255]
    with pytest.raises(IndexOutOfBoundsException):
        layer.getAnimatedTile(-1)
    assert layer.createAnimatedTile(1) == -1
