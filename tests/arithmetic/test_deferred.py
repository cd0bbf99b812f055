"""The constants that `midp.num` makes outside a run."""

import copy
import enum
import math
import operator
import pickle
import traceback
from contextlib import contextmanager
from fractions import Fraction

import pytest

from midp import Image, InputError, TiledLayer, collision, num, number_system, physics
from midp.phone import Device, find_phone
from midp.phone.device import using_device

SYSTEMS = ["q16.16", "q24.8,round", "float", "float32"]


@contextmanager
def running(name):
    device = Device(find_phone("generic"))
    device.numbers = number_system(name)
    with using_device(device):
        yield device.numbers


def constants(n):
    a, b = n("0.35"), n(Fraction(7, 3))
    functions = [n.sqrt(b), n.hypot(a, 2), n.sin(a), n.cos(n.pi / 3), n.atan2(a, b), n(a)]
    arithmetic = [a / 2, 1 - a, a * b, b // a, 5 % b, -a, abs(a - b), b**3, *divmod(b, a)]
    return [*functions, *arithmetic, round(b, 1), sum([a, b]), *n.from_floats([0.1, a])]


def test_each_system_repeats_the_steps_of_a_constant():
    deferred = constants(num)
    for name in SYSTEMS:
        with running(name) as system:
            expected = list(map(repr, constants(system)))
            assert list(map(repr, deferred)) == list(map(repr, constants(num))) == expected
        assert [repr(system(constant)) for constant in deferred] == expected


@pytest.mark.parametrize("name", SYSTEMS)
def test_in_a_run_a_constant_acts_as_its_number(name):
    constant = num("2.7")
    with running(name) as system:
        number = system("2.7")
        for use in (math.floor, math.ceil, int, round, float, bool, str, hash, abs, system.sqrt):
            assert repr(use(constant)) == repr(use(number))
        for use in (operator.sub, operator.mul, operator.truediv, operator.lt, operator.eq, divmod):
            for other in (3, Fraction(1, 3), system("0.3"), constant):
                assert repr(use(constant, other)) == repr(use(number, other))
                assert repr(use(other, constant)) == repr(use(other, number))
        assert f"{constant:.3f}" == f"{number:.3f}"
        assert constant.as_integer_ratio() == number.as_integer_ratio()
        assert (num.name, number_system(num)) == (system.name, system)


@pytest.mark.parametrize("name", SYSTEMS)
def test_collision_and_physics_take_constants(name):
    def results(x, speed, loss):
        layer = TiledLayer(4, 4, Image.createImage(8, 8), 8, 8)
        layer.fillCells(0, 2, 4, 1, 1)
        table = physics.Table(num, 100, 100, friction=loss, wall_loss=loss)
        ball = table.add(speed * 2, speed, radius=x)
        ball.vy = speed
        table.throw(ball, speed, x)
        table.step(5)
        return repr(
            [
                collision.rects(x, x, 4, 4, num(3), 3, speed, speed),
                collision.sweep_rects((x, x, 4, 4), speed, 0, (9, 0, 5, 5)),
                collision.sweep_circles((x, x, x), speed, loss, (12, 2, 3)),
                collision.sweep_tiles((x, x, 4, 4), 0, speed, layer),
                collision.move_and_slide((x, x, 4, 4), loss, speed, layer),
                (ball.x, ball.y),
            ]
        )

    texts = ["1.3", "14.7", "0.1"]
    deferred = list(map(num, texts))
    with running(name):
        assert results(*deferred) == results(*map(num, texts))


def test_a_long_chain_is_evaluated_and_pickled_without_recursion():
    total = sum(num("0.3") for _ in range(3000))
    assert copy.deepcopy(total) is total
    restored, system = pickle.loads(pickle.dumps((total, num)))
    with running("q24.8"):
        assert system is num and restored.raw == 77 * 3000


def test_an_error_in_a_constant_names_the_line_that_defined_it():
    too_large = num(1000)
    with running("q8.8"), pytest.raises(InputError, match="1000 is out of range") as raised:
        too_large + 1
    assert "too_large = num(1000)" in "".join(traceback.format_exception(raised.value))


def test_what_no_system_accepts_is_refused_at_once():
    with pytest.raises(InputError, match="not a number"):
        num("1,5")


def test_outside_a_run_a_constant_can_be_compared_and_printed():
    small, large = num("0.35"), num(2)
    assert 0 < small < large and max(small, large) is large and not num(0)
    assert (str(small), f"{large:.1f}") == ("0.35", "2.0")
    assert __file__ in repr(small)
    assert enum.Enum("Speed", {"SLOW": small, "FAST": large}).FAST.value is large
    coarse = number_system("q24.8")("0.35")
    assert coarse == small and (coarse + small).raw == 180


@pytest.mark.parametrize(
    "use",
    [
        *(math.floor, math.ceil, int, round, float, hash, math.sin),
        lambda x: x.raw,
        lambda x: num.fraction_bits,
        lambda x: physics.Table(num, 10, 10),
    ],
)
def test_outside_a_run_what_depends_on_the_system_is_refused(use):
    with pytest.raises((TypeError, AttributeError, InputError), match="the game's start"):
        use(1 / num("0.1"))
