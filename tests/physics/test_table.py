"""Arguments, removal, pickling, and what a table tells `compare`."""

import math
import pickle

import pytest

from midp import InputError, number_system
from midp.arithmetic import FixedSystem
from midp.physics import Table
from tests.physics.tables import ALL, launch, make, random_table, state


@pytest.mark.parametrize("spec", ALL)
@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda t: t.add(50, 50, 0), "radius must be above 0"),
        (lambda t: t.add(50, 50, 5, mass=-1), "mass must be above 0"),
        (lambda t: t.add(4, 50, 5), "x=4 is outside the table"),
        (lambda t: t.add(50, 96, 5), "y=96 is outside the table"),
        (lambda t: t.add(50, 50, 51), "does not fit"),
        (lambda t: t.add_block(90, 0, 20, 5), "outside the table"),
        (lambda t: t.add_pocket(-1, 0, 5), "outside the table"),
        (lambda t: t.add_peg(0, 0, 500), "larger than the table"),
        (lambda t: setattr(t.balls[0], "x", 100), "outside the table"),
        (lambda t: setattr(t.balls[0], "vx", 40_000), "at most|out of range"),
        (lambda t: t.throw(t.balls[0], 5, 5), "without friction"),
        (lambda t: t.steer(make("float", 20, 20).add(9, 9, 1)), "not on this table"),
        (lambda t: t.step(-1), "number of frames"),
    ],
)
def test_bad_arguments_change_nothing(spec, attempt, message):
    table = make(spec, 100, 100)
    launch(table, 20, 20, 1, 2)
    with pytest.raises(InputError, match=message):
        attempt(table)
    assert state(table) == [(20, 20, 1, 2)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("q8.8", 240, 320), r"too large for q8\.8"),
        (("q16.16", 40_000, 10), r"too large for q16\.16"),
        (("q16.16", 0, 10), "width must be above 0"),
        (("float", 10, math.nan), "height must be finite"),
        (("q16.16", 10, 10, -1), "friction"),
        (("q16.16", 10, 10, 0, 2), "wall_loss must be from 0 to 1"),
        (("float", 10, 10, 0, 0, 1.5), "restitution must be from 0 to 1"),
    ],
)
def test_bad_tables(arguments, message):
    with pytest.raises(InputError, match=message):
        make(*arguments)


def test_floats_are_refused_in_fixed_point():
    for rules in ({"friction": 0.5}, {"restitution": 0.5}):
        with pytest.raises(TypeError, match="num"):
            make("q16.16", 100, 100, **rules)
    with pytest.raises(TypeError, match="whole-number"):
        make("int", 100, 100, friction="0.1")


def test_an_empty_table():
    table = make("q16.16", 100, 100)
    table.step(10**9)
    assert (table.at_rest, table.contacts, table.predict().paths) == (True, [], [])


def test_removing_keeps_the_other_handles():
    table = make("q16.16", 100, 100)
    a, b, c = launch(table, 20, 50, 8), launch(table, 35, 50), launch(table, 80, 20, 0, 1)
    table.step()
    table.remove(a)
    assert [(contact.ball, contact.other) for contact in table.contacts] == [(a, b)]
    table.step()
    assert (table.balls, a.x, b.x, c.y) == ([b, c], 25, 46, 22)
    with pytest.raises(InputError, match="not on this table"):
        table.remove(a)


@pytest.mark.parametrize("spec", ALL)
def test_a_pickled_table_continues_identically_and_one_long_step_equals_many(spec):
    table = random_table(spec, 30, seed=4)
    table.step(5)
    twin, ball = pickle.loads(pickle.dumps((table, table.balls[3]), pickle.HIGHEST_PROTOCOL))
    assert ball is twin.balls[3]
    table.step(150)
    met = []
    for frame in range(150):
        twin.step()
        met += [(frame, contact.time, contact.speed) for contact in twin.contacts]
    assert state(twin) == state(table)
    assert met == [(c.frame, c.time, c.speed) for c in table.contacts]
    assert len(met) > 100


def test_overflows_are_reported_and_saturate():
    class Counting(FixedSystem):
        count = 0

        def overflowed(self, count=1):
            self.count += count

    num = Counting("q8.8")
    table = Table(num, 120, 20)
    launch(table, 10, 10, 100, mass=100)
    light = launch(table, 100, 10)
    table.step()
    assert num.count >= 1
    assert abs(light.vx) <= num.from_raw(num.max_raw)
    assert table.contacts[0].other is light


def test_the_observer_hears_of_steps_but_not_of_predictions(collision_results):
    table = Table(number_system("q16.16"), 100, 100, friction=1)
    ball = launch(table, 20, 50, 9)
    launch(table, 40, 50)
    table.steer(ball)
    assert table.predict().paths
    table.step()
    table.step()
    assert collision_results == [(), (("ball", 0, 1),)]
