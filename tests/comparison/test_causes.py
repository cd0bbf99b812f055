"""Whose fault it is, and which format would do."""

import os
import subprocess
import sys
import threading

import pytest

import midp
from midp import InputError
from midp.comparison import sweep
from midp.comparison.runs import Setup
from midp.comparison.summary import sweep_sentence
from tests.comparison import faulty


@pytest.mark.parametrize("numbers", ["q16.16", "q24.8"])
@pytest.mark.parametrize("game", [faulty.Billiards, faulty.Rack, faulty.Logistic])
def test_a_chaotic_game_is_not_the_formats_fault(game, numbers):
    result = midp.compare(game, numbers=numbers, frames=200)
    assert (result.cause, result.control["chaotic"]) == ("chaos", True)
    assert "chaotic" in result.verdict


@pytest.mark.parametrize(
    "game", [faulty.Feather, faulty.Mote, faulty.Puck, faulty.Timer, faulty.Orbit]
)
def test_a_coarse_format_is_not_taken_for_chaos(game):
    result = midp.compare(game, numbers="q24.8", frames=400)
    assert (result.same_outcome, result.cause) == (False, "precision")
    assert result.control["nudged"] > 0
    assert "q24.8 is too coarse" in result.verdict


def test_the_sweep_names_the_smallest_format_for_a_class_that_cannot_be_imported():
    parent = os.getpid()

    class Local(faulty.Feather):
        def start(self):
            super().start()
            self.resource("faulty.py")
            assert os.getpid() != parent or self.num.name in ("q16.16", "float")

    result = midp.compare(Local, frames=300, sweep=True)
    rows = {row["numbers"]: row for row in result.sweep}
    # Gravity is 2**-9 a frame, which rounds up to Q.8's last place; y then reaches 176.
    assert result.smallest_format == "q9.8,round"
    assert rows["q8.8,round"]["overflows"] > 0
    assert (rows["q24.8"]["same_outcome"], rows["q22.10"]["passes"]) == (False, True)
    assert rows["q8.10"]["passes"] and not rows["q7.10"]["passes"]
    assert [row["bits"] for row in result.sweep] == sorted(row["bits"] for row in result.sweep)


def test_a_script_with_no_main_guard_can_sweep_and_a_crash_is_a_row(tmp_path):
    (tmp_path / "script.py").write_text(
        "import midp\n"
        "print('once')\n"
        "class G(midp.Game):\n"
        "    outcome = ('n',)\n"
        "    def watch(self):\n"
        "        return {'n': int(self.num(1000) * (1 / self.num('1/16')) / 1000)}\n"
        "result = midp.compare(G, frames=2, sweep=True)\n"
        "rows = {row['numbers']: row for row in result.sweep}\n"
        "print(result.smallest_format, rows['q30.2']['crash'], rows['q12.4']['overflow_where'])\n"
    )
    ran = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert ran.stdout == "once\nq15.4 ArithmeticException: / by zero script.py:6\n", ran.stderr


def test_a_game_that_cannot_be_sent_is_swept_here_and_no_format_may_do(caplog):
    class Locked(faulty.Logistic):
        lock = threading.Lock()

    result = midp.compare(Locked, frames=60, sweep=True, numbers="q16.16,saturate")
    assert "in one process" in caplog.text
    assert all("saturate" in row["numbers"] for row in result.sweep)

    class Huge(Locked):
        def tick(self):
            self.x, self.result = self.num(1), self.num(1) * 2**31 > 0

    result = midp.compare(Huge, frames=1, sweep=True)
    assert result.smallest_format is None
    assert sweep_sentence(result).startswith("No format")


def test_a_loop_that_a_format_never_leaves_is_a_row(monkeypatch):
    class Loop(faulty.Dot):
        def tick(self):
            self.x = self.y = self.num(0)
            while self.x < 1:
                self.x += self.num("0.01")

    monkeypatch.setattr(sweep, "MOST_DECISIONS", 500)
    stuck, fine = sweep._try(Setup(Loop, None, {}), 10, ["q28.4", "q16.16"], "float", 0)
    assert stuck["crash"].startswith("TimeoutError")
    assert fine["passes"]


def test_a_game_without_an_outcome_is_told_how_to_declare_one(caplog):
    class Silent(faulty.Far):
        outcome = ()

    class Misspelt(faulty.Far):
        outcome = ("reslut",)

    assert midp.compare(Silent, frames=20).same_outcome is None
    assert 'outcome = ("score",)' in caplog.text
    with pytest.raises(InputError, match="outcome = "):
        midp.compare(Silent, sweep=True)
    assert midp.compare(Misspelt, frames=20).same_outcome is None
    assert "did you mean result?" in caplog.text


def test_a_game_that_cannot_run_in_float_is_not_called_too_coarse():
    class Raw(faulty.Puck):
        def tick(self):
            super().tick()
            self.num.from_raw(1)

    for against in ("float", "q16.16"):
        result = midp.compare(Raw, numbers="q24.8", against=against, frames=300)
        assert (result.same_outcome, result.cause) == (False, None)


def test_a_crash_that_rounding_did_not_cause_is_not_put_down_to_it():
    class Mixed(faulty.Puck):
        def tick(self):
            super().tick()
            self.x += 0.5 if self.frame == 9 else 0

    line = Mixed.tick.__code__.co_firstlineno + 2
    result = midp.compare(Mixed, frames=20)
    assert (result.cause, result.crash["where"]) == (None, f"test_causes.py:{line}")
    assert f"(TypeError at test_causes.py:{line})" in result.verdict
    too_wide = midp.compare(faulty.Rack, numbers="q8.8", frames=20)
    assert "too large" in too_wide.crash["error"] and "coarse" not in too_wide.verdict


def test_chaos_does_not_excuse_a_constant_that_became_zero():
    result = midp.compare(faulty.Rack, numbers="q28.4", frames=200)
    assert result.cause == "chaos" and "not at fault" not in result.verdict
    assert f"{result.lines[0]['where']} has 0.01, which becomes 0" in result.verdict
