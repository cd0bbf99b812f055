"""The experiments that prove which lines change the outcome."""

import itertools
import random
from dataclasses import dataclass
from math import floor
from pathlib import Path

import pytest

import midp
from midp import Game, InputError, number_system
from midp.comparison import loop_guard
from midp.comparison.culprits.delta_debugging import minimize
from midp.comparison.culprits.experiments import Ending, Experiments
from midp.comparison.culprits.partial_format import Choice
from midp.comparison.runs import Run, Setup
from midp.comparison.summary import summary
from midp.headless import chosen_input
from tests.comparison import faulty


def at(mark):
    return faulty.at(mark, __file__)


class Race(Game):
    outcome = ("arrived",)
    arrived = None

    def watch(self):
        return {"arrived": self.arrived, "x": self.x}


class Hud(Race):
    def start(self):
        self.x, self.v = self.num(0), self.num("0.0125")  # speed

    def tick(self):
        self.hud = self.num(200) * self.frame * 2  # hud
        self.x += self.v * 80
        if self.arrived is None and self.x >= self.num("99.9921875"):
            self.arrived = self.frame

    def paint(self, g):
        g.fillRect(floor(self.x), 0, 1, 1)  # paint


def test_a_harmless_overflow_does_not_take_the_verdict():
    result = midp.compare(Hud, frames=120)
    assert (result.culprits, result.cause) == ([at("speed")], "precision")
    assert [line["where"] for line in result.lines[:2]] == [at("speed"), at("hud")]
    assert f"Although {at('hud')} overflows" in result.verdict
    [paint] = [line for line in result.lines if line["where"] == at("paint")]
    assert paint["findings"] and not paint["decides"] and not paint["culprit"]


def test_of_two_overflows_the_harmful_one_is_named():
    class Both(faulty.Far):
        def tick(self):
            self.hud = self.num(30000) * 2
            super().tick()

    result = midp.compare(Both, frames=30)
    assert (result.culprits, result.cause) == ([faulty.at("square")], "overflow")
    assert f"too small: {faulty.at('square')} overflows" in result.verdict
    assert result.overflows[0]["frame"] == 0


def test_a_harmful_overflow_does_not_hide_harmful_rounding():
    class Twice(Race):
        def tick(self):
            self.x = self.num(self.frame * 10) * 100  # wraps
            self.arrived = self.x > 0, self.num("0.000001") > 0  # flushes

    result = midp.compare(Twice, frames=40)
    assert (result.culprits, result.cause) == ([at("wraps")], "overflow")
    assert result.experiments["other_culprits"] == [[at("flushes")]]


@pytest.mark.parametrize(("shown", "cause"), [(False, "precision"), (True, "overflow")])
def test_with_the_same_outcome_an_overflow_is_the_cause_only_if_it_shows(shown, cause):
    class Shown(Hud):
        def paint(self, g):
            g.fillRect(0, 0, 1 + (shown and self.hud < 0), 1)

    result = midp.compare(Shown, frames=90)
    assert (result.same_outcome, result.culprits, result.cause) == (True, [], cause)


class Pair(Race):
    """Each of two constants gains 1/640 a frame in Q24.8, and the goal needs both gains."""

    def start(self):
        self.x, self.idle = self.num(0), self.num("0.3")
        self.a = self.num("0.1")  # first
        self.b = self.num("0.1")  # second

    def tick(self):
        self.idle = self.idle * self.num("0.7") + 1
        self.x += self.a + self.b
        self.arrived = self.x > self.num("20.25")


def test_lines_that_change_the_outcome_only_together():
    result = midp.compare(Pair, numbers="q24.8", frames=100)
    assert sorted(result.culprits) == [at("first"), at("second")]
    assert "together changes the outcome" in result.verdict
    assert result.experiments["other_culprits"] == []


def test_lines_that_each_change_it():
    result = midp.compare(Pair, numbers="q24.8", frames=101)
    sets = [result.culprits, *result.experiments["other_culprits"]]
    assert sorted(sets) == [[at("first")], [at("second")]]


class Many(Race):
    def tick(self):
        n, self.x = self.num, 0
        self.x += n("0.1")
        self.x += n("0.1")
        self.x += n("0.1")
        self.x += n("0.1")
        self.x += n("0.1")
        self.x += n("0.1")
        self.x += n("0.1")
        self.arrived = self.x * 256 > n("181.75")


def test_it_says_when_no_small_set_explains_it():
    result = midp.compare(Many, numbers="q24.8", frames=1)
    assert (result.culprits, result.cause, result.experiments["ran_out"]) == (
        [],
        "precision",
        False,
    )
    assert "No small set of lines explains it" in result.verdict


def test_the_number_of_runs_is_bounded():
    result = midp.compare(Many, numbers="q24.8", frames=1, experiments=5)
    assert (result.experiments["runs"], result.experiments["ran_out"]) == (5, True)
    assert "was found in 5 experiments" in result.verdict
    without = midp.compare(faulty.Far, frames=30, experiments=0)
    assert (without.experiments, without.cause) == (None, "overflow")
    with pytest.raises(InputError, match="number of experiments"):
        midp.compare(Many, experiments=-1)


@dataclass
class Vec:
    x: object

    def __mul__(self, k):
        return Vec(self.x * k)  # multiply

    def halved(self):
        return self * HALF  # halved


HALF = midp.num("0.5")


class Helped(Race):
    def start(self):
        self.wheel, self.x = Vec(self.num(1)), self.num(0)

    def tick(self):
        self.wheel = Vec((self.wheel * self.num("0.75")).x + 1)  # spin
        self.x += Vec(self.num(1) / 256).halved().x  # creep
        self.arrived = self.x > 0


def test_a_culprit_in_a_helper_is_named_with_the_call_that_matters():
    result = midp.compare(Helped, numbers="q24.8", frames=60)
    line = result.lines[0]
    assert result.culprits == [at("multiply")]
    assert (line["callers"], line["called_from"]) == ([[at("halved"), at("creep")]], at("creep"))
    assert f"{at('multiply')} (called from {at('halved')} <- {at('creep')}) alone" in result.verdict
    assert f"     called from: {at('halved')} <- {at('creep')}" in summary(result)


def squared(vec):
    return (vec * vec.x).x  # squared


def test_the_chain_of_callers_goes_through_plain_functions():
    class Wrapped(Race):
        def tick(self):
            self.x = squared(Vec(self.num(300)))
            self.arrived = squared(Vec(self.num(200))) > 0  # guilty

    assert midp.compare(Wrapped, frames=2).lines[0]["callers"] == [[at("squared"), at("guilty")]]


def test_the_constant_of_a_game_that_is_written_with_vectors_comes_first():
    bike = Path(__file__).parents[1] / "data/bike"
    result = midp.compare(bike, numbers="q24.8", outcome="rider.pos.x", tolerance=20)
    assert result.lines[0]["source"] == 'DRAG = num("0.003")'
    assert result.lines[1]["where"].startswith("bike_vectors.py")
    assert result.lines[1]["called_from"].startswith("game.py")


@pytest.mark.parametrize("sides", [("float", "q24.8"), ("q16.16", "q24.8"), ("q24.8", "q16.16")])
def test_the_format_may_be_on_either_side(sides):
    result = midp.compare(faulty.Feather, numbers=sides[0], against=sides[1], frames=300)
    assert (result.culprits, result.experiments["system"]) == ([faulty.at("gravity")], "q24.8")


def test_a_constant_that_is_out_of_range_and_a_crash_are_explained():
    assert midp.compare(faulty.Root, frames=30).culprits == [faulty.at("root")]
    result = midp.compare(faulty.Far, numbers="q8.8", frames=30)
    assert (result.cause, result.culprits) == ("overflow", [result.crash["where"]])


def test_a_loop_that_the_format_makes_endless_is_a_crash_with_a_culprit(monkeypatch):
    class Loop(Race):
        def tick(self):
            self.x = self.num(0)
            while self.x < 1:
                self.x += self.num("0.01")  # step

    monkeypatch.setattr(loop_guard, "MAX_STEPS", 2000)
    result = midp.compare(Loop, numbers="q28.4", frames=2)
    assert result.crash["error"].startswith("TimeoutError") and result.culprits == [at("step")]


GAMES = ["bricks", "platformer", "shooter", faulty.Exact, faulty.Orbit, faulty.Rack, faulty.Break]


@pytest.mark.parametrize("name", ["q24.8", "q16.16,round,narrow,table256"])
@pytest.mark.parametrize("game", GAMES)
def test_choosing_no_line_repeats_the_float_run_and_every_line_the_fixed_one(game, name):
    setup = Setup(game, chosen_input(game, None, isinstance(game, str)), {})

    def plain(numbers):
        run = Run(setup, number_system(numbers)).start()
        for _ in range(150):
            run.step()
        return Ending.of(run)

    experiments = Experiments(setup, 150, number_system("float"), 2, lambda *_: None)
    assert experiments.ending(name, Choice(frozenset())).digest == plain("float").digest
    assert experiments.ending(name, Choice(None)).values == plain(name).values


def test_narrowing_finds_exactly_the_needed_items_in_few_tries():
    for size in (1, 2, 3):
        for needed in itertools.combinations(range(0, 40, 3), size):
            tried = set()

            def suffices(items, needed=needed, tried=tried):
                tried.add(frozenset(items))
                return set(needed) <= set(items)

            assert minimize(range(40), suffices, 3) == list(needed)
            assert len(tried) <= 12 * size + 1
    assert minimize(range(9), lambda items: len(items) > 3, 3) is None


def test_what_narrowing_returns_suffices_and_is_minimal_even_if_errors_cancel():
    chance = random.Random(5)
    for _ in range(300):
        errors = [chance.randint(-9, 9) for _ in range(8)]

        def suffices(items, errors=errors):
            return sum(errors[item] for item in items) > 10

        if suffices(range(8)):
            found = minimize(range(8), suffices, 8)
            assert suffices(found)
            assert not any(suffices([it for it in found if it != gone]) for gone in found)
