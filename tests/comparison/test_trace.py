"""Each planted fault is named at its line, and tracing changes nothing."""

import dataclasses
import math
import operator
import random
import statistics
from fractions import Fraction

import pytest

import midp
from midp import collision
from midp.comparison.shadows import TracedSystem
from midp.comparison.trace import FINDING_KINDS
from tests.comparison import faulty
from tests.comparison.faulty import Dot, at


def occurrences(findings):
    return [(found["where"], found["frame"], found["count"]) for found in findings]


def test_a_squared_distance_that_overflows():
    result = midp.compare(faulty.Far, frames=30)
    assert occurrences(result.overflows) == [(at("square"), 11, 19)]
    assert result.overflows[0]["example"] == "182 * 182 = 33124 became -32412"
    assert occurrences(result.branch_flips) == [(at("near"), 11, 19)]
    assert result.branch_flips[0]["error_from"] == at("square")
    assert [line["where"] for line in result.lines] == [at("square"), at("near")]
    assert (result.lines[0]["high"], result.lines[0]["rounding"]) == (200**2, None)
    assert result.cause == "overflow"
    assert at("square") in result.verdict


def test_an_intermediate_that_overflows():
    result = midp.compare(faulty.Puck, numbers="q16.16,narrow", frames=1)
    assert occurrences(result.overflows) == [(at("friction"), 0, 1)]


def test_a_gravity_that_is_flushed_to_zero():
    result = midp.compare(faulty.Feather, numbers="q24.8", frames=300)
    assert occurrences(result.flushes) == [(at("gravity"), 0, 300)]
    assert result.lines[0]["where"] == result.values["y"]["error_from"] == at("gravity")
    assert result.constants == []


def test_a_constant_that_is_flushed_to_zero():
    result = midp.compare(faulty.Mote, numbers="q24.8", frames=300)
    assert occurrences(result.flushes) == occurrences(result.constants) == [(at("tiny"), 0, 1)]
    assert result.lines[0]["where"] == at("tiny")


def test_friction_that_floors():
    result = midp.compare(faulty.Puck, numbers="q24.8", frames=300)
    assert result.lines[0]["where"] == result.stalls[0]["where"] == at("friction")
    assert -1 < result.lines[0]["rounding"]["bias_ulps"] < -0.5
    assert result.values["x"]["bias"] < 0
    # The next line inherits all that error, and makes none.
    assert [line["where"] for line in result.lines if line["source"] == "self.x += self.vx"] == []


def test_a_threshold_that_flips():
    result = midp.compare(faulty.Timer, frames=30)
    assert occurrences(result.branch_flips) == [(at("threshold"), 9, 1)]
    assert [line["where"] for line in result.lines[:2]] == [at("tenth"), at("threshold")]
    assert result.constants[0]["example"] == "0.1 is held as 0.1000061035"
    assert f"{at('threshold')} lands exactly on its threshold" in result.verdict


@pytest.mark.parametrize(("game", "numbers"), [(faulty.Exact, "q16.16"), (faulty.Puck, "float")])
def test_nothing_to_report(game, numbers):
    result = midp.compare(game, numbers=numbers, frames=100)
    assert not any(result[key] for key in (*FINDING_KINDS, "lines", "firsts", "control", "cause"))
    assert result.verdict == f"{numbers} and float agree in all 100 frames."


def test_every_line_has_its_range():
    ranges = {it["where"]: it for it in midp.compare(faulty.Exact, frames=100).ranges}
    assert (ranges[at("exact")]["low"], ranges[at("exact")]["high"]) == (0.25, 64.5)


def test_either_side_or_both_are_traced():
    swapped = midp.compare(faulty.Far, numbers="float", against="q16.16", frames=30)
    assert occurrences(swapped.overflows) == [(at("square"), 11, 19)]
    both = midp.compare(faulty.Puck, numbers="q16.16", against="q24.8", frames=300)
    assert {found["system"] for found in both.stalls} == {"q16.16", "q24.8"}
    assert "q24.8 is too coarse" in both.verdict


def test_without_tracing_only_the_first_differences_are_found():
    result = midp.compare(faulty.Far, frames=30, trace=False)
    assert (result.first_outcome, result.overflows, result.cause) == (11, [], None)


def test_physics_is_attributed_to_the_calling_line():
    assert midp.compare(faulty.Break, numbers="q8.8", frames=1).overflows[0]["where"] == at("step")
    [line] = midp.compare(faulty.Billiards, frames=12).lines
    assert line["where"] == at("step")
    assert 0 < line["rounding"]["largest_ulps"] < 4


def test_collision_and_the_standard_library_are_attributed_to_the_calling_line():
    @dataclasses.dataclass(order=True)
    class Boxed:
        value: object

    class Calls(Dot):
        def tick(self):
            self.x, self.y = self.num(0), sum([self.num("0.1")] * 10)
            collision.sweep_rects((self.x, 0, 1, 1), 3, 0, (2, 0, 1, 1))
            statistics.median([self.y, self.num(1)])
            assert Boxed(self.y) != Boxed(self.num(1)) or Boxed(self.y) < Boxed(2)
            self.result = Boxed(self.y) > Boxed(self.num(1))

    result = midp.compare(Calls, frames=1)
    lines = {line["source"].partition("(")[0]: line for line in result.lines}
    assert lines["collision.sweep_rects"]["rounding"]["largest_ulps"] == pytest.approx(1 / 3)
    assert "branch_flips" in lines["statistics.median"]["findings"]
    assert "branch_flips" in lines["self.result = Boxed"]["findings"]


def test_a_file_in_a_folder_is_named_with_it(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/game.py").write_text("def square(x):\n    return x * x\n")
    (tmp_path / "game.py").write_text(
        "from midp import Game\nfrom parts.game import square\n"
        "class G(Game):\n    def tick(self):\n        square(self.num(200))\n"
    )
    result = midp.compare(tmp_path, frames=2)
    assert occurrences(result.overflows) == [("parts/game.py:2", 0, 2)]
    assert result.lines[0]["source"] == "return x * x"


def test_a_crash_in_one_system_is_reported():
    result = midp.compare(faulty.Root, frames=30)
    assert (result.frames, result.first_outcome, result.same_outcome) == (11, 11, False)
    assert (result.crash["system"], result.overflows[0]["where"]) == ("q16.16", at("root"))
    at_start = midp.compare(faulty.Far, numbers="q8.8", frames=30)
    assert (at_start.frames, at_start.crash["frame"], at_start.cause) == (0, 0, "overflow")
    assert at_start.constants[0]["example"] == "170 is out of range"


def test_a_crash_in_both_systems_is_raised():
    with pytest.raises(AttributeError, match="'x'"):
        midp.compare(Dot, frames=1)


@pytest.mark.parametrize("game", ["platformer", "bricks", "coins", "shooter"])
def test_a_traced_run_gives_the_untraced_frames(game):
    digests = []

    def progress(done, total):
        if not digests:  # while a comparison is running
            for numbers in ("q20.12,round", TracedSystem("q20.12,round")):
                digests.append(midp.run(game, demo=True, frames=300, numbers=numbers).digest)

    midp.compare("snake", frames=1, progress=progress)
    assert digests[0] == digests[1]


@pytest.mark.parametrize("name", ["q16.16", "q8.8,round,saturate", "q20.12,narrow,table256"])
def test_any_chain_of_operations_gives_the_untraced_results(name):
    names = "add sub mul truediv floordiv mod lt le gt ge eq ne"
    binary = [getattr(operator, name) for name in names.split()]
    unary = [operator.neg, abs, bool, int, round, math.floor, math.ceil, hash, str, lambda x: x**3]
    odd = [0, 3, -7, True, 10**400, Fraction(1, 3), None, 0.5]

    def chain(num):
        chance, results = random.Random(1), []
        pool = [num(text) for text in ("0", "0.001", "-0.1", "3", "-100.7", "127")]
        for _ in range(6000):
            a, b = chance.choice(pool), chance.choice(pool + odd)
            function, arguments = chance.choice(
                [
                    (chance.choice([*binary, num.hypot, num.atan2]), chance.sample([a, b], 2)),
                    (chance.choice([*unary, num.sqrt, num.sin, num.cos, num]), [a]),
                ]
            )
            try:
                result = function(*arguments)
            except (ArithmeticError, TypeError, ValueError) as error:
                result = type(error)
            if isinstance(result, midp.Fixed):
                pool = [*pool[:6], result, *pool[6:12]]
            results.append(repr(result))
        return results

    assert chain(TracedSystem(name)) == chain(midp.number_system(name))


def test_the_shadow_is_what_float_would_have_made():
    def work(num):
        x = num("0.1")
        for step in range(1, 40):
            x = abs(3 - x * num("1.7")) / 2 + num.sqrt(step) % 2 - 1 / (x * x + 1) * Fraction(1, 3)
        return x

    traced = work(TracedSystem("q24.8"))
    assert traced.shadow == work(midp.number_system("float")) != float(traced)


def test_a_flush_whose_error_enters_a_physics_table_is_ranked_first():
    result = midp.compare(faulty.Sinker, numbers="q24.8", frames=200)
    assert (result.same_outcome, result.lines[0]["where"]) == (False, at("sink"))


@pytest.mark.parametrize(
    ("decide", "example"),
    [
        (lambda x: x >= 1, "1.00006 >= 1 is True, but in float 0.9999999999999999 >= 1 is False"),
        (lambda x: x + 1 != 2, "2.00006 != 2 is True, but in float 2 != 2 is False"),
        (int, "int(1.00006) is 1, but in float int(0.9999999999999999) is 0"),
    ],
)
def test_an_example_has_the_digits_that_show_the_flip(decide, example):
    class Tenths(midp.Game):
        def tick(self):
            total = self.num(0)
            for _ in range(10):
                total += self.num("0.1")
            decide(total)

    result = midp.compare(Tenths, frames=1)
    assert [flip["example"] for flip in result.branch_flips + result.integer_flips] == [example]
