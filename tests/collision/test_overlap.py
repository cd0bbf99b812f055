"""Overlap tests and the classic tests, checked by counting squares and with Fractions."""

from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest

from midp import collision, number_system
from midp.collision import classic

SYSTEMS = ["q16.16", "q24.8", "q8.8", "q20.12,round,saturate", "q16.16,narrow", "float", "float32"]
q16 = number_system("q16.16")


@pytest.fixture(params=["int", "fraction", *SYSTEMS])
def num(request):
    """Makes numbers from ints: whole ones, or else eighths."""
    if request.param == "int":
        return int
    make = Fraction if request.param == "fraction" else number_system(request.param)
    return lambda eighths: make(Fraction(eighths, 8))


def squares(x, y, w, h):
    return set(product(range(x, x + w), range(y, y + h)))


def test_rectangles_overlap_when_they_share_a_square(num):
    random = Random(1)
    for _ in range(1500):
        a, b = ([random.randint(low, 4) for low in (-4, -4, 0, 0)] for _ in "ab")
        assert collision.rects(*map(num, a + b)) is bool(squares(*a) & squares(*b))
        assert collision.point_in_rect(*map(num, a[:2] + b)) is (tuple(a[:2]) in squares(*b))


def test_circles_overlap_when_nearer_than_their_radii(num):
    random = Random(2)
    for _ in range(1500):
        x, y, r, *box = (random.randint(low, 6) for low in (-6, -6, 1, -6, -6, 0, 0))
        points = squares(box[0], box[1], box[2] + 1, box[3] + 1)
        near = any((x - px) ** 2 + (y - py) ** 2 < r * r for px, py in points)
        assert collision.circle_rect(*map(num, (x, y, r, *box))) is near
        near = abs(complex(x - box[0], y - box[1])) < r + box[2]
        assert collision.circles(*map(num, (x, y, r, *box[:3]))) is near


@pytest.mark.parametrize("name", SYSTEMS)
def test_touching_is_not_overlapping_when_edges_are_computed_in_the_number_system(name):
    num = number_system(name)
    for tenths in range(1, 200):
        x, w = num(Fraction(tenths, 10)), num("5.3")
        assert not collision.rects(x, 0, w, 1, x + w, 0, w, 1)
        assert collision.sweep_rects((x, 0, w, 1), -1, 0, (x + w, 0, w, 1)) is None


def test_squares_do_not_overflow_and_the_last_place_counts():
    assert not collision.circles(q16(0), 0, 1, q16(256), 0, 1)  # 256² wraps to 0
    assert not collision.circles(q16(-32768), -32768, 32767, q16(32766), -32768, 32767)
    reach = q16(2500)
    assert not collision.circles(0, 0, reach, 3000, 4000, reach)
    assert collision.circles(0, 0, q16.from_raw(reach.raw + 1), 3000, 4000, reach)
    assert not collision.circle_rect(q16(0), 0, 5000, 3000, 4000, 9, 9)
    assert not collision.circles(np.int32(0), 0, 1, np.int32(65536), q16(0), 1)


def test_fractions_mix_exactly_with_fixed_point():
    third = Fraction(1, 3)
    assert collision.rects(0, 0, third, 1, q16(third), 0, 1, 1)  # q16's third is slightly less
    assert not collision.rects(0, 0, q16(third), 1, third, 0, 1, 1)


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ((q16(1), 0.5, 1), TypeError, r'self.num\("0.5"\)'),
        ((0.5, q16(1), 1), TypeError, r'self.num\("0.5"\)'),
        ((q16(1), number_system("q8.8")(1), 1), TypeError, "q8.8 number met a q16.16"),
        ((0, "1", 1), TypeError, "not '1'"),
        ((0, float("nan"), 1), ValueError, "finite"),
        ((0, 0, q16("-1.5")), ValueError, "cannot be negative, got -1.5"),
    ],
)
def test_bad_numbers_are_refused(values, error, message):
    for test in (
        lambda: collision.circles(*values, 0, 0, 1),
        lambda: collision.rects(*values, 1, 0, 0, 1, 1),
        lambda: collision.point_in_rect(0, 0, *values, 1),
        lambda: collision.circle_rect(*values, 0, 0, 1, 1),
        lambda: collision.sweep_rects((*values, 1), 1, 1, (0, 0, 1, 1)),
        lambda: collision.sweep_circles(values, 1, 1, (0, 0, 1)),
        lambda: collision.sweep_circle_rect(values, 1, 1, (0, 0, 1, 1)),
    ):
        with pytest.raises(error, match=message):
            test()


def test_classic_corners_and_edges_keep_their_faults(num):
    for a, b, corners, edges in [
        ((0, 0, 10, 10), (5, 5, 10, 10), True, True),
        ((0, 0, 10, 10), (0, 0, 10, 10), False, True),  # identical
        ((0, 4, 12, 4), (4, 0, 4, 12), False, True),  # a cross
        ((4, 4, 2, 2), (0, 0, 10, 10), False, True),  # A inside B
        ((0, 0, 10, 10), (4, 4, 2, 2), True, True),
        ((100, 0, 10, 10), (95, -5, 10, 10), True, True),  # x is not compared with the y range
        ((0, 0, 10, 10), (10, 10, 5, 5), False, True),  # touching
        ((0, 0, 10, 10), (11, 0, 5, 5), False, False),
        ((0, 0, 10, 10), (0, -6, 5, 5), False, False),
    ]:
        assert classic.corners(*map(num, a + b)) is corners
        for one, other in ((a, b), (b, a)):
            assert classic.edges(*map(num, one + other)) is edges
            arrays = [[*map(num, (x, y, x + w, y + h))] for x, y, w, h in (one, other)]
            assert classic.bounds(*arrays) is edges


@pytest.mark.parametrize("name", ["int", *SYSTEMS])
def test_classic_circles_halve_in_whole_pixels_and_measure_from_corners(name):
    num, random = int if name == "int" else number_system(name), Random(3)
    for _ in range(1000):
        a, b = ([random.randint(0, 15) for _ in range(4)] for _ in "ab")
        limit = (max(a[2:]) // 2 + 1) ** 2 + (max(b[2:]) // 2 + 1) ** 2
        expected = (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 < limit
        assert classic.circles(*map(num, a + b)) is expected


def test_each_call_reports_one_result_to_the_observer(collision_results):
    box, far = (0, 0, 4, 4), (9, 0, 4, 4)
    collision.point_in_rect(1, 1, *box)
    for test in (collision.rects, classic.corners, classic.edges, classic.circles):
        test(*box, *far)
    classic.bounds(box, box)
    collision.circles(0, 0, 1, 1, 1, 1)
    collision.circle_rect(0, 0, 1, *far)
    collision.sweep_rects(box, 9, 0, far)
    collision.sweep_circles((0, 0, 1), 0, -9, (0, -5, 1))
    collision.sweep_circle_rect((0, 0, 1), 1, 0, far)
    still = [True, False, False, False, False, True, True, False]
    assert collision_results == [*still, ("left", None), ("bottom", None), None]
