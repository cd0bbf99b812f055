"""Cases whose results can be worked out by hand."""

import cmath
import math

import pytest
from pytest import approx

from tests.physics.tables import ALL, FINE, FRACTIONAL, launch, make, position, velocity


def near(spec, value):
    return approx(value, abs={"float": 1e-9, "q24.8": 0.1}.get(spec, 0.005))


@pytest.mark.parametrize("spec", ALL)
def test_equal_masses_swap_head_on_at_the_moment_of_contact(spec):
    table = make(spec, 200, 100)
    a, b = launch(table, 50, 50, vx=6), launch(table, 64, 50, vx=-2)
    table.step()
    assert (a.x, a.vx, a.vy, b.x, b.vx, b.vy) == (52, -2, 0, 66, 6, 0)
    ((kind, ball, other, speed, frame, time),) = table.contacts
    assert (kind, ball, other, speed, frame, 2 * time) == ("ball", a, b, 8, 0, 1)


@pytest.mark.parametrize("spec", FRACTIONAL)
@pytest.mark.parametrize("aside", [1, 6, -8])
def test_a_glancing_blow_parts_equal_masses_at_a_right_angle(spec, aside):
    table = make(spec, 400, 400)
    a, b = launch(table, 150, 200, vx=7), launch(table, 200, 200 + aside)
    table.step(12)
    normal = complex(math.sqrt(100 - aside**2), aside) / 10
    assert velocity(b) == near(spec, 7 * normal.real * normal)
    assert abs(cmath.phase(velocity(a) / velocity(b))) == near(spec, math.pi / 2)


@pytest.mark.parametrize("spec", FRACTIONAL)
@pytest.mark.parametrize(
    ("m", "n", "e"), [(3, 1, "1"), (1, 4, "0.5"), (2, 3, "0"), (1, 30000, "1")]
)
def test_unequal_masses_and_restitution(spec, m, n, e):
    table = make(spec, 400, 100, restitution=e)
    a, b = launch(table, 180, 50, vx=5, mass=m), launch(table, 200, 50, vx=-1, mass=n)
    table.step(5)
    assert float(a.vx) == near(spec, (5 * m - n - n * float(e) * 6) / (m + n))
    assert float(b.vx) == near(spec, (5 * m - n + m * float(e) * 6) / (m + n))
    assert (a.mass, b.mass) == (m, n)


@pytest.mark.parametrize("spec", ALL)
def test_newtons_cradle(spec):
    table = make(spec, 300, 50)
    balls = [launch(table, 50, 25, vx=8)] + [launch(table, 100 + 10 * k, 25) for k in range(5)]
    table.step(8)
    assert [ball.vx for ball in balls] == [0, 0, 0, 0, 0, 8]


@pytest.mark.parametrize("spec", FRACTIONAL)
@pytest.mark.parametrize("speed", ["5", "3.0625", "0.0625"])
def test_stopping_distance(spec, speed):
    table = make(spec, 300, 100, friction="0.125")
    ball = launch(table, 10, 50, vx=speed)
    assert table.predict().frames == math.ceil(float(speed) * 8)
    table.step(100)
    assert table.at_rest
    assert (float(ball.x), ball.vx) == (near(spec, 10 + float(speed) ** 2 * 4), 0)


def test_stopping_distance_in_whole_numbers():
    table = make("int", 300, 100, friction=1)
    ball = launch(table, 10, 50, vx=12)
    table.step(12)
    assert (ball.x, ball.vx, type(ball.x)) == (82, 0, int)


@pytest.mark.parametrize("spec", ["q16.16", "q24.8", "q10.4", "int"])
@pytest.mark.parametrize(("vx", "vy"), [(7, 0), (7, 3), (5, 5)])
def test_friction_is_alike_in_all_directions(spec, vx, vy):
    travels = set()
    for dx, dy in ((vx, vy), (-vx, vy), (vx, -vy), (-vx, -vy), (vy, vx), (-vy, -vx)):
        table = make(spec, 500, 500, friction=1 if spec == "int" else "0.17")
        ball = launch(table, 251, 250, dx, dy)
        frames = table.predict().frames
        table.step(frames)
        assert velocity(ball) == 0
        travels.add((frames, *sorted([abs(ball.x - 251), abs(ball.y - 250)])))
    assert len(travels) == 1


@pytest.mark.parametrize("velocity", [(1, 1), (-2, 2), (-300, -299), (1, -500)])
def test_the_smallest_friction_still_stops_a_ball(velocity):
    table = make("q16.16", 100, 100, friction="1/65536")
    launch(table, 50, 50, *(f"{v}/65536" for v in velocity))
    assert table.predict().frames <= math.hypot(*velocity) + 1


@pytest.mark.parametrize("spec", FINE)
@pytest.mark.parametrize("offset", [(120, 0), (-60, 80), (1, -2), (0, 0)])
def test_a_throw_goes_its_distance(spec, offset):
    table = make(spec, 400, 400, friction="0.15")
    ball = table.add(200, 200, 5)
    table.throw(ball, *offset)
    table.step(100)
    assert position(ball) - (200 + 200j) == approx(complex(*offset), abs=0.02)


@pytest.mark.parametrize("spec", ALL)
def test_a_wall_scales_the_whole_velocity(spec):
    table = make(spec, 100, 100, wall_loss="0.5")
    ball = launch(table, 91, 50, 8, 4)
    table.step()
    assert (ball.x, ball.y, ball.vx, ball.vy) == (93, 53, -4, 2)
    assert [(c.kind, c.other, c.speed) for c in table.contacts] == [("wall", "right", 8)]


@pytest.mark.parametrize("spec", ALL)
def test_no_jitter_along_a_wall(spec):
    table = make(spec, 100, 400, wall_loss="0.25")
    sliding, pressed = launch(table, 5, 10, 0, 3), launch(table, 95, 10, 4, 4)
    table.step(20)
    assert (sliding.x, sliding.y, pressed.vx) == (5, 70, -3)
    assert [contact.ball for contact in table.contacts] == [pressed]


@pytest.mark.parametrize("spec", FRACTIONAL)
def test_obstacles_reflect(spec):
    table = make(spec, 300, 300)
    peg, block = table.add_peg(100, 50, 5), table.add_block(100, 150, 40, 40)
    round_hit, face, corner = (launch(table, 60, y, vx=4) for y in (44, 170, 147))
    table.step(12)
    assert velocity(round_hit) == near(spec, -1.12 - 3.84j)
    assert velocity(corner) == near(spec, -1.12 - 3.84j)
    assert (face.vx, face.x) == (-4, 82)
    assert [(c.kind, c.other) for c in table.contacts] == [
        ("obstacle", o) for o in (peg, block, block)
    ]


@pytest.mark.parametrize("spec", ALL)
def test_a_pocket_takes_a_ball_out_of_play(spec):
    table = make(spec, 300, 100)
    pocket = table.add_pocket(100, 50, 8)
    sunk, past = launch(table, 10, 44, vx=200), launch(table, 10, 58, vx=200)
    table.step()
    assert (sunk.pocketed, position(sunk), velocity(sunk)) == (True, 100 + 50j, 0)
    assert (past.pocketed, past.x) == (False, 210)
    assert [(c.kind, c.ball, c.other) for c in table.contacts] == [("pocket", sunk, pocket)]
    past.vx, past.y = -200, 50
    table.step()
    assert position(past) == position(sunk)
    assert table.at_rest
    with pytest.raises(ValueError, match="in a pocket"):
        sunk.vx = 1
    sunk.x = 20
    assert not sunk.pocketed


@pytest.mark.parametrize("spec", ALL)
def test_simultaneous_contacts_go_in_the_order_that_balls_were_added(spec):
    table = make(spec, 200, 200)
    a, b = launch(table, 150, 150), launch(table, 50, 50)
    c, d, e = launch(table, 62, 50, -4), launch(table, 150, 138, 0, 4), launch(table, 7, 7, -4, -4)
    table.step()
    assert [(k.ball, k.other) for k in table.contacts] == [(a, d), (b, c), (e, "left"), (e, "top")]
