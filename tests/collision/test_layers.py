"""Sweeps and slides among tiles and sprites, and `pairs`, against `collidesWith`."""

from fractions import Fraction
from itertools import combinations, product
from math import ceil, floor
from random import Random

import pytest

from midp import Image, Sprite, TiledLayer, collision, number_system

q16 = number_system("q16.16")


@pytest.fixture(params=["fraction", "q16.16", "q24.8", "float", "float32"])
def num(request):
    return Fraction if request.param == "fraction" else number_system(request.param)


def block(width, height):
    return Image.createRGBImage([0] * (width * height), width, height, False)


def speckled(random, width, height, density=0.3):
    alphas = [255 if random.random() < density else 254 for _ in range(width * height)]
    return Image.createRGBImage([alpha << 24 for alpha in alphas], width, height, True)


def level(*rows, size=8):
    """A layer drawn with # for tile 1 and - for tile 2."""
    layer = TiledLayer(len(rows[0]), len(rows), block(2 * size, size), size, size)
    for row, line in enumerate(rows):
        for column, mark in enumerate(line):
            layer.setCell(column, row, ".#-".index(mark))
    return layer


def random_layer(random, image):
    layer = TiledLayer(6, 5, image, 4, 3)
    values = [0] * 10 + [1, 2, layer.createAnimatedTile(2), layer.createAnimatedTile(0)]
    for column, row in product(range(6), range(5)):
        layer.setCell(column, row, random.choice(values))
    layer.setPosition(random.randint(-15, -9), random.randint(-9, -5))
    return layer


def solid_cells(layer):
    w, h = layer.getCellWidth(), layer.getCellHeight()
    return {
        (column, row): (layer.getX() + column * w, layer.getY() + row * h, w, h)
        for column, row in product(range(layer.getColumns()), range(layer.getRows()))
        if layer.getCell(column, row) not in (0, -2)
    }


def random_sprite(random, spread, size=6, density=0.3):
    w, h = random.randint(1, size), random.randint(1, size)
    sprite = Sprite(speckled(random, 2 * w, h, density), w, h)
    sprite.setFrame(random.randrange(2))
    sprite.setTransform(random.randrange(8))
    if random.random() < 0.3:
        sprite.defineCollisionRectangle(*(random.randint(low, size) for low in (-2, -2, 0, 0)))
    sprite.setVisible(random.random() < 0.95)
    sprite.setPosition(random.randint(-spread, spread), random.randint(-spread, spread))
    return sprite


def random_move(random, limit):
    return [random.choice([0, 1, 1, 1]) * random.randint(-limit, limit) for _ in "xy"]


def random_box(random):
    box = [
        random.randint(-32, 24),
        random.randint(-24, 16),
        random.randint(1, 12),
        random.randint(1, 9),
    ]
    return [Fraction(v, 2) for v in box], *(Fraction(v, 2) for v in random_move(random, 40))


def test_sweep_tiles_gives_the_earliest_of_the_sweeps_against_each_cell(num):
    random, sides = Random(6), set()
    for _ in range(600):
        layer, (box, dx, dy) = random_layer(random, block(8, 3)), random_box(random)
        each = {c: collision.sweep_rects(box, dx, dy, r) for c, r in solid_cells(layer).items()}
        times = [hit.time for hit in each.values() if hit]
        hit = collision.sweep_tiles([*map(num, box)], num(dx), num(dy), layer)
        assert bool(hit) == bool(times)
        if hit:
            expected = each[hit.cell]
            assert (expected.time, expected.side) == (min(times), hit.side)
            numbers = [[float(v) for v in (h.time, h.x, h.y, *h.normal)] for h in (hit, expected)]
            assert numbers[0] == pytest.approx(numbers[1], abs=1 / 256)
            sides.add(hit.side)
    assert len(sides) == 4


def slide_model(box, dx, dy, cells):
    """Sweep against every cell, stop the axis that hit, and go on with the rest of the move."""
    x, y, w, h = box
    stopped = set()
    while hits := [hit for r in cells if (hit := collision.sweep_rects((x, y, w, h), dx, dy, r))]:
        hit = min(hits, key=lambda hit: (hit.time, hit.side in ("top", "bottom")))
        x, y, dx, dy = hit.x, hit.y, dx * (1 - hit.time), dy * (1 - hit.time)
        dx, dy = (0, dy) if hit.normal[0] else (dx, 0)
        stopped.add(hit.side)
    return x + dx, y + dy, stopped


def test_a_slide_is_one_sweep_after_another(num):
    random, corners = Random(7), 0
    for _ in range(900):
        layer, (box, dx, dy) = random_layer(random, block(8, 3)), random_box(random)
        cells = solid_cells(layer).values()
        if not any(collision.rects(*box, *cell) for cell in cells):
            slide = collision.move_and_slide([*map(num, box)], num(dx), num(dy), layer)
            hits = [hit for hit in (slide.wall, slide.ground, slide.ceiling) if hit]
            got = slide.x, slide.y, {hit.side for hit in hits}
            assert got == slide_model(box, dx, dy, cells), (box, dx, dy)
            corners += len(hits) == 2
    assert corners > 10


@pytest.mark.parametrize("name", ["q16.16", "q24.8", "float", "float32"])
def test_rounding_never_lets_a_box_into_a_wall(name):
    num, random = number_system(name), Random(8)
    layer = level("######", "#....#", "#..#.#", "#....#", "######")
    layer.setPosition(-19, -13)
    cells = solid_cells(layer).values()
    for w, h in [(num("5.3"), num("2.7")), (8, 8), (num("0.1"), num("7.9"))]:
        x, y = num(-11), num(-5)
        for _ in range(500):
            dx, dy = (num(Fraction(v, 10)) for v in random_move(random, random.choice([3, 99])))
            x, y = collision.move_and_slide((x, y, w, h), dx, dy, layer)[:2]
            assert -11 <= x < 21 and -5 <= y < 19
            assert not any(collision.rects(x, y, w, h, *cell) for cell in cells)


def test_a_box_slides_over_the_seams_between_tiles(num):
    layer = level("....#", "....#", "....#", "#####")
    x, y = num(0), num(16)
    for step in range(1, 49):
        x, y, wall, ground, _ = collision.move_and_slide((x, y, 8, 8), num("0.5"), num(3), layer)
        assert (x, y, wall, ground.side) == (Fraction(step, 2), 16, None, "top")
    for step in range(1, 17):
        x, y, wall, _, ceiling = collision.move_and_slide((x, y, 8, 8), num(2), num(-1), layer)
        assert (x, y, wall.side, ceiling) == (24, 16 - step, "left", None)


def test_a_one_way_platform_only_stops_a_fall_onto_its_top(num):
    layer = level("...", ".-.", "...", "###")

    def slide(x, y, dx, dy, **options):
        return collision.move_and_slide((num(x), num(y), 4, 4), dx, dy, layer, **options)[:2]

    assert slide(10, 20, 0, -20, one_way={2}) == (10, 0)
    assert slide(0, 10, 20, 0, one_way={2}) == (20, 10)
    assert slide(10, -900, 0, 5000, one_way={2}) == (10, 4)
    assert slide(10, 4, 1, 1, one_way=[2], solid=[1]) == (11, 4)
    assert slide(10, 5, 0, 99, one_way={2}) == (10, 20)
    assert slide(10, 4, 0, 99, solid=range(1, 2)) == (10, 20)
    assert slide(10, 20, 0, -20) == (10, 16)


def test_a_slide_reports_the_cell_nearest_the_centre_and_where_each_contact_was():
    layer = level("###", "..#", "..#")
    for x, column in ((3, 0), (5, 1)):
        assert collision.move_and_slide((x, 12, 8, 8), 0, -9, layer).ceiling.cell == (column, 0)
    slide = collision.move_and_slide((0, 12, 8, 8), 16, -16, layer)
    assert slide.ceiling == (Fraction(1, 4), "bottom", (0, 1), 4, 8, (0, 0))
    assert slide.wall == (Fraction(1, 2), "left", (-1, 0), 8, 8, (2, 1))


def test_a_box_can_leave_a_cell_that_it_starts_in():
    assert collision.move_and_slide((2, 2, 4, 4), 99, 0, level("#.#"))[:2] == (12, 2)


@pytest.mark.parametrize("far", [30000, q16(16000), 10**9, 10**30, 1e15, Fraction(10**20, 7)])
def test_very_long_moves_neither_tunnel_nor_take_long(far):
    layer, dot = level("...", ".#.", "..."), Sprite(block(1, 1))
    assert collision.sweep_tiles((-far, 9, 2, 2), 2 * far, 0, layer).x == 6
    assert collision.move_and_slide((9, far, 2, 2), 0, -2 * far, layer).y == 16
    assert collision.sweep_tiles((-far, -far, 2, 2), 2 * far, 0, layer) is None
    dot.setPosition(-5000, -5000)
    for pixel_level in (False, True):
        assert collision.sweep_sprite(dot, far, far, layer, pixel_level).cell == (1, 1)
        assert collision.sweep_sprite(dot, far, -far, layer, pixel_level) is None


def first_contact(sprite, dx, dy, other, pixel_level):
    """The time after which `collidesWith` holds at a whole position next to the moving one."""
    x, y = sprite.getX(), sprite.getY()
    times = sorted({0, 1} | {k / abs(d) for d in (dx, dy) for k in range(ceil(abs(d)))})
    try:
        for before, after in zip([0, *times], times, strict=False):
            middle = Fraction(before + after) / 2
            for across, down in product((floor, ceil), repeat=2):
                sprite.setPosition(x + across(dx * middle), y + down(dy * middle))
                if sprite.collidesWith(other, pixel_level):
                    return before
        return None
    finally:
        sprite.setPosition(x, y)


@pytest.mark.parametrize("pixel_level", [False, True])
@pytest.mark.parametrize("tiles", [False, True])
def test_a_swept_sprite_hits_where_stepping_collides(num, tiles, pixel_level):
    random, sides = Random(9), set()
    for _ in range(350):
        sprite = random_sprite(random, 14 if tiles else 7, density=0.5)
        other = random_layer(random, speckled(random, 8, 3)) if tiles else random_sprite(random, 1)
        dx, dy = (Fraction(v, 2) for v in random_move(random, 30))
        expected = first_contact(sprite, dx, dy, other, pixel_level)
        hit = collision.sweep_sprite(sprite, num(dx), num(dy), other, pixel_level)
        assert (hit is None) == (expected is None)
        if hit:
            assert float(hit.time) == pytest.approx(expected, abs=1 / 256)
            assert hit.cell in solid_cells(other) if tiles else hit.cell is None
        if hit and not sprite.collidesWith(other, pixel_level):
            sides.add(hit.side)
            blocked = []
            for whole in (floor, ceil):
                sprite.setPosition(whole(hit.x), whole(hit.y))
                assert not sprite.collidesWith(other, pixel_level)
                sprite.move(-int(hit.normal[0]), -int(hit.normal[1]))
                blocked.append(sprite.collidesWith(other, pixel_level))
            assert any(blocked) or (dx * expected).denominator == (dy * expected).denominator == 1
    assert len(sides) == 4


def test_opaque_sprites_hit_alike_at_both_levels():
    random = Random(10)
    mover, other = Sprite(block(3, 4)), Sprite(block(70, 2))
    for _ in range(2000):
        mover.setPosition(random.choice([0, 70]) + random.randint(-8, 8), random.randint(-8, 8))
        move = random_move(random, 12)
        hits = [collision.sweep_sprite(mover, *move, other, level) for level in (False, True)]
        assert hits[0] == hits[1]


def test_a_pixel_cannot_slip_through_a_diagonal_line():
    line = [0xFF00_0000 * (x + y == 7) for y in range(8) for x in range(8)]
    layer = TiledLayer(2, 2, Image.createRGBImage(line, 8, 8, True), 8, 8)
    layer.fillCells(1, 0, 1, 2, 1)
    dot = Sprite(block(1, 1))
    dot.setPosition(8, 8)
    hit = collision.sweep_sprite(dot, 50, 50, layer, True)
    assert (hit.x, hit.y, hit.cell) == (11, 11, (1, 1))


@pytest.mark.parametrize("pixel_level", [False, True])
@pytest.mark.parametrize(("spread", "size"), [(3, 6), (25, 9), (300, 80)])
def test_pairs_gives_the_answers_of_collides_with(pixel_level, spread, size):
    random = Random(spread)
    sprites = [random_sprite(random, spread, size) for _ in range(120)]
    sprites[5].setPosition(2**31 - 2, -(2**31))
    sprites[6].setPosition(2**31 - 1, -(2**31))
    for giant in (False, True):
        if giant:
            sprites[7].defineCollisionRectangle(-(2**30), -(2**30), 2**31 - 1, 2**31 - 1)
        every = product(enumerate(sprites), repeat=2)
        hits = [(i, j) for (i, a), (j, b) in every if a.collidesWith(b, pixel_level)]
        within = [(i, j) for i, j in hits if i < j]
        assert len(within) > 10 and collision.pairs(sprites, pixel_level) == within
        between = [(i, j - 30) for i, j in hits if i < 70 and j >= 30]
        assert collision.pairs(sprites[:70], iter(sprites[30:]), pixel_level) == between
        for k in range(9):
            alone = collision.pairs(sprites[k], sprites, pixel_level=pixel_level)
            assert alone == [(0, j) for i, j in hits if i == k]


def test_pairs_with_empty_lists_all_overlapping_and_changed_sprites():
    assert collision.pairs([], True) == collision.pairs([], [], False) == []
    heap = [Sprite(block(2, 2)) for _ in range(60)]
    assert collision.pairs(heap, pixel_level=True) == list(combinations(range(60), 2))
    assert collision.pairs(heap, [], True) == collision.pairs([], heap, True) == []
    heap[0].setImage(speckled(Random(0), 2, 2, density=0), 2, 2)
    heap[1].setVisible(False)
    assert collision.pairs(heap[:4], True) == [(2, 3)]


def test_bad_arguments_are_named():
    layer, sprite = level("#"), Sprite(block(1, 1))
    with pytest.raises(TypeError, match="Sprites, not a TiledLayer"):
        collision.pairs([sprite, layer], True)
    with pytest.raises(TypeError, match=r"\(sprites, others, pixel_level\)"):
        collision.pairs([sprite], [sprite])
    with pytest.raises(TypeError, match="not a TiledLayer against a Sprite"):
        collision.sweep_sprite(layer, 1, 1, sprite, True)
    with pytest.raises(TypeError, match="must be of type TiledLayer"):
        collision.sweep_tiles((0, 0, 1, 1), 1, 1, sprite)
    with pytest.raises(ValueError, match="size above 0, got 0x1"):
        collision.move_and_slide((0, 0, 0, 1), 1, 1, layer)


def test_each_call_reports_one_result_to_the_observer(collision_results):
    layer, sprite = level(".#"), Sprite(block(1, 1))
    collision.sweep_tiles((0, 0, 1, 1), 9, 0, layer)
    collision.sweep_sprite(sprite, 9, 0, layer, True)
    collision.move_and_slide((0, 0, 1, 1), 9, 0, layer)
    collision.pairs([sprite, sprite], True).clear()
    hit = "left", (1, 0)
    assert collision_results == [hit, hit, (hit, None), ((0, 1),)]
