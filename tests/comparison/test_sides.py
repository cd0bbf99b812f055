"""Two builds, two phones, two logs, several logs, and runs that crash."""

import json
from math import floor

import pytest

import midp
from midp import Game, InputError, Log
from midp.comparison.summary import summary
from tests.comparison import faulty

BUILD = """
from math import floor
from midp import Game, collision
class Walk(Game):
    outcome = ("x", "hits")
    def start(self): self.x, self.hits = self.num(0), 0
    def tick(self):
        self.x += self.num("{speed}") * (self.getKeyStates() != 0)
        self.hits += collision.rects(self.x, 0, 1, 1, 3, 0, 1, 1)
        self.x = min(self.x, self.num(self.getWidth()) / 32)
    def paint(self, g): g.fillRect(floor(self.x), 0, 1, 1)
    def watch(self): return {{"x": self.x, "hits": self.hits}}
"""
HOLD = Log.parse("frames: 40\n5 press RIGHT", "hold.log")


@pytest.fixture
def build(tmp_path):
    def write(name, speed="0.5", start=""):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(start + BUILD.format(speed=speed))
        return path

    return write


def test_two_builds_run_in_the_same_numbers_and_are_named(build):
    old, new = build("old.py"), build("new.py", "0.1")
    result = midp.compare(new, against_game=old, input=HOLD, numbers="q24.8")
    assert (result.numbers, result.against, result.labels) == (
        "q24.8",
        "q24.8",
        ("new.py", "old.py"),
    )
    assert (result.first_value, result.first_collision, result.passes) == (5, 9, False)
    assert result.verdict == "new.py and old.py end differently: the outcomes diverge at frame 5."
    assert (result.cause, result.culprits, result.control) == (None, [], None)
    assert "x is 0.1015625 in new.py and 0.5 in old.py" in "\n".join(summary(result))


def test_moving_lines_about_is_no_difference(build):
    result = midp.compare(
        build("a/v/game.py"), against_game=build("b/v/game.py", start="\n\n"), input=HOLD
    )
    assert (result.firsts, result.passes) == ({}, True)
    assert [label[-11:] for label in result.labels] == ["a/v/game.py", "b/v/game.py"]


def test_with_against_the_numbers_differ_too(build):
    result = midp.compare(
        build("a.py", "0.1"), against_game=build("b.py"), against="float", input=HOLD
    )
    assert result.labels == ("a.py, q16.16", "b.py, float")
    assert result.constants and not result.culprits


def test_two_phones_with_different_screens(build):
    result = midp.compare(build("a.py"), input=HOLD, phone="nokia-6600", against_phone="generic")
    assert result.labels == ("nokia-6600", "generic")
    assert (result.outcome["numbers"]["x"], result.outcome["against"]["x"]) == (5.5, 7.5)
    assert (result.first_pixel, result.divergence["frame"]) == (0, 16)


def test_two_logs_are_played_to_the_end_of_the_longer(build):
    late = Log.parse("frames: 60\nseed: 4\n9 press RIGHT", "late.log")
    result = midp.compare(build("a.py"), input=HOLD, against_input=late)
    assert (result.labels, result.frames) == (("hold.log", "late.log"), 60)
    assert (result.first_outcome, result.same_outcome, result.divergence) == (5, True, None)
    assert [side["seed"] for side in result.sides.values()] == [0, 4]


def test_two_logs_watch_the_same_fields_and_other_numbers_are_pointed_out(build, caplog):
    other = Log.parse("frames: 40\nwatch: hits\nnumbers: q24.8\n5 press RIGHT", "other.log")
    first = Log.parse("frames: 40\nwatch: frame\n5 press RIGHT", "first.log")
    assert midp.compare(build("a.py"), input=first, against_input=other).firsts == {}
    assert "other.log names q24.8, but both runs use q16.16" in caplog.text


@pytest.mark.parametrize("flag", ["--against-game", "--against-phone", "--against-input"])
def test_there_is_only_one_other_run(cli, flag):
    ran = cli("compare", "snake", flag, "a", flag, "b")
    assert ran.status == 2 and f"{flag} names the one other run" in ran.err


def test_a_misspelt_outcome_cannot_pass(build):
    assert midp.compare(build("a.py"), outcome=["x", "hit"], frames=2).passes is None


def test_a_sweep_of_two_builds_is_refused(build):
    with pytest.raises(InputError, match="one game, phone and log"):
        midp.compare(build("a.py"), against_game=build("b.py"), sweep=True)


def test_a_desync_points_to_compare_which_finds_its_frame(build, cli, tmp_path):
    old, new = build("old.py"), build("new.py", "0.25")
    midp.run(old, input=HOLD, record=tmp_path / "old.log")
    ran = cli("replay", "old.log", "--game", new)
    assert "desync at frame 5" in ran.out and "`midp compare`" in ran.out
    ran = cli("compare", new, "--input", "old.log", "--against-game", old, "--check", "--json")
    assert (ran.status, json.loads(ran.out)["first_value"]) == (1, 5)


class Creep(Game):
    """FIRE needs range, and UP needs precision."""

    outcome = ("result",)

    def start(self):
        self.x, self.result = self.num(1), 0

    def keyPressed(self, key):
        if self.getGameAction(key) == self.FIRE:
            self.result = floor(self.x * 3000 / 100)
        else:
            self.result = floor(self.x / 1024 * 2048)

    def watch(self):
        return {"result": self.result}


@pytest.fixture
def logs(tmp_path):
    (tmp_path / "logs/more").mkdir(parents=True)
    for name, event in [("a.log", ""), ("b.log", "1 tap UP"), ("more/c.txt", "1 tap FIRE")]:
        (tmp_path / "logs" / name).write_text(f"frames: 3\n{event}\n")
    (tmp_path / "logs/README.txt").write_text("These are our logs.\n")
    (tmp_path / "creep.py").write_text(f"from {__name__} import Creep\nclass G(Creep): pass\n")
    return tmp_path / "logs"


def test_every_log_is_judged_and_the_one_that_fails_is_explained(logs, caplog):
    result = midp.compare(Creep, input=logs, numbers="q24.8")
    assert [row["passes"] for row in result.logs] == [True, False, True]
    assert (result.passes, result.same_outcome, len(result.culprits)) == (False, False, 1)
    assert result.verdict.endswith("That is for b.log: 1 of the 3 logs fails.")
    assert "README.txt, which is not a log" in caplog.text
    assert midp.compare(Creep, input=logs).verdict.endswith("all 3 logs pass.")


@pytest.mark.parametrize("order", [("a.log", "b.log"), ("b.log", "a.log")])
def test_check_fails_wherever_the_failing_log_stands(logs, cli, order):
    inputs = [word for name in order for word in ("--input", logs / name)]
    assert cli("compare", "creep.py", *inputs, "--numbers", "q24.8", "--check").status == 1
    assert cli("compare", "creep.py", *inputs, "--check").status == 0


def test_a_format_passes_a_sweep_only_if_it_passes_every_log(logs):
    result = midp.compare(Creep, input=logs, sweep=True)
    rows = {row["numbers"]: row for row in result.sweep}
    assert result.smallest_format == "q13.10"
    assert rows["q24.8"]["log"].endswith("b.log") and rows["q12.10"]["log"].endswith("c.txt")


def test_bad_logs_are_refused_before_any_is_played(logs, tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match="has no logs"):
        midp.compare(Creep, input=tmp_path / "empty")
    (logs / "z.log").write_text("1 jump\n")
    with pytest.raises(InputError, match=r"z\.log"):
        midp.compare(faulty.Dot, input=logs)


class OffTheMap(faulty.Dot):
    def start(self):
        self.x = self.y = self.num(0)

    def tick(self):
        self.x += self.num("0.1")
        self.result = ([0] * 30)[floor(self.x)]


def test_the_survivor_of_a_crash_plays_on():
    both = midp.compare(OffTheMap, numbers="q24.8", frames=400)
    assert [(it["system"], it["frame"]) for it in both.crashes] == [("q24.8", 295), ("float", 299)]
    assert "crashes in both" in both.verdict and "but not" not in both.verdict
    assert (both.cause, both.culprits, both.frames) == (None, [], 295)
    short = midp.compare(OffTheMap, numbers="q24.8", frames=298)
    assert "but not in float" in short.verdict and len(short.culprits) == 1
    assert midp.compare(faulty.Root, frames=30).outcome["against"] == {"result": 200}


def test_a_division_by_zero_is_one_fault_in_float_and_in_fixed_point():
    class Divides(OffTheMap):
        def tick(self):
            self.x += self.num("0.1")
            self.result = self.x / (30 - floor(self.x)) > 0

    assert "a fault of the game" in midp.compare(Divides, numbers="q24.8", frames=400).verdict


def test_the_verdict_names_the_frame_where_the_outcomes_diverge_for_good():
    result = midp.compare("platformer", demo=True, numbers="q24.8", frames=400, trace=False)
    assert (result.first_outcome, result.divergence["frame"]) == (217, 342)
    assert "for good at frame 342" in result.verdict
