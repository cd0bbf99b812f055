"""When two runs diverge, and by how much."""

import math
import threading
from math import floor

import pytest

import midp
from midp import Game, Image, InputError, Sprite
from midp.game import sprite


class Walk(Game):
    """A tenth is 26/256 in Q24.8, so that run gains 1/640 with each frame."""

    outcome = ("met",)

    def start(self):
        self.x, self.step, self.met = self.num(0), self.num("0.1"), None
        self.hero, self.wall = (Sprite(Image.createImage(4, 4)) for _ in range(2))
        self.wall.setPosition(23, 0)

    def tick(self):
        self.x += self.step
        self.hero.setPosition(floor(self.x + self.num("0.05")), 0)
        if self.hero.collidesWith(self.wall, False) and self.met is None:
            self.met = self.frame

    def paint(self, g):
        g.setColor(0)
        g.fillRect(0, 0, 40, 4)
        self.hero.paint(g)

    def watch(self):
        return {"x": self.x, "met": self.met}


def test_each_first_difference_is_at_the_calculated_frame():
    result = midp.compare(Walk, numbers="q24.8", frames=220, tolerance=0.051)
    fixed = [(26 * n + 13) // 256 for n in range(1, 221)]
    exact = [(2 * n + 1) // 20 for n in range(1, 221)]
    assert result.first_value == 32  # 33/640 is the first beyond 0.051
    assert result.first_pixel == next(n for n in range(220) if fixed[n] != exact[n])
    assert result.first_collision == result.first_outcome == fixed.index(20) == 196
    assert result.same_outcome is False
    assert result.outcome == {"numbers": {"met": 196}, "against": {"met": exact.index(20)}}
    assert result.firsts["collision"]["name"].startswith("test_lockstep.py:")


def test_errors_in_units_and_ulps():
    x = midp.compare(Walk, numbers="q24.8", frames=100).values["x"]
    assert x["largest"] == pytest.approx(100 / 640)
    assert x["bias"] == pytest.approx(50.5 / 640)
    assert x["rms"] == pytest.approx(math.sqrt(sum(n * n for n in range(101)) / 100) / 640)
    assert (x["largest_ulps"], x["largest_at"]) == (pytest.approx(40), 99)
    swapped = midp.compare(Walk, numbers="float", against="q24.8", frames=100).values["x"]
    assert swapped["bias_ulps"] == pytest.approx(-20.2)


@pytest.mark.parametrize("numbers", ["float", "q24.8"])
def test_a_system_agrees_with_itself(numbers):
    result = midp.compare(Walk, numbers=numbers, against=numbers, frames=220)
    assert (result.firsts, result.same_outcome) == ({}, True)


def test_values_that_appear_vanish_or_are_not_numbers():
    class Odd(Walk):
        def watch(self):
            ahead = self.x > self.num(self.frame + 1) / 10 + self.num("0.01")
            return {
                "met": self.met,
                "list": [1, {"x": self.x}, *[2] * ahead],
                "nan": math.nan if ahead else 1,
                "always nan": math.nan,
                "text": "a" if ahead else None,
                "huge": 10**400 * ahead,
            }

    values = midp.compare(Odd, numbers="q24.8", frames=20).values
    frame = values["list[2]"]["missing"]
    assert 0 < frame == values["nan"]["not_finite"] == values["text"]["first"]
    assert values["huge"]["first"] == frame
    assert values["list[1].x"]["largest"] > 0
    assert values["always nan"]["first"] is None


def test_the_outcome_keeps_its_row_among_thousands_of_values():
    class Crowd(Walk):
        def watch(self):
            return {"crowd": [self.x] * 2100, "met": self.met}

    values = midp.compare(Crowd, numbers="q24.8", frames=2).values
    assert "met" in values and "(others)" in values and "crowd[2050]" not in values


def test_observing_sprites_affects_no_other_run_and_ends_with_the_comparison():
    def elsewhere():
        digests.append(midp.run(Walk, frames=220).digest)

    def progress(done, total):
        if done == 1:
            thread = threading.Thread(target=elsewhere)
            thread.start()
            thread.join()
            midp.compare(Walk, frames=1)

    digests = []
    assert midp.compare(Walk, numbers="q24.8", frames=220, progress=progress).first_collision == 196
    assert sprite._quick_sprite is Sprite
    assert set(digests) == {midp.run(Walk, frames=220).digest}


@pytest.mark.parametrize("tolerance", [-1, math.nan, math.inf])
def test_a_bad_tolerance_is_refused(tolerance):
    with pytest.raises(InputError, match="tolerance"):
        midp.compare(Walk, tolerance=tolerance)
