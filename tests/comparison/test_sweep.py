"""The search for the smallest format that keeps the outcome."""

import os
import subprocess
import sys
import threading

import midp
from midp.comparison import loop_guard, sweep
from midp.comparison.runs import Setup
from midp.comparison.summary import sweep_conclusion
from tests.comparison import faulty


def test_the_sweep_names_the_smallest_format_for_a_class_that_cannot_be_imported():
    parent = os.getpid()

    class Local(faulty.Feather):
        def start(self):
            super().start()
            self.resource("faulty.py")
            assert os.getpid() != parent or self.num.name in ("q16.16", "float")

    result = midp.compare(Local, frames=300, sweep=True)
    rows = {row["numbers"]: row for row in result.sweep}
    # Gravity is 2**-9 a frame, which rounds up to one ulp with 8 fraction bits; y reaches 176.
    assert result.smallest_format == "q9.8,round"
    assert rows["q8.8,round"]["overflows"] > 0
    assert (rows["q24.8"]["same_outcome"], rows["q22.10"]["passes"]) == (False, True)
    assert rows["q8.10"]["passes"] and not rows["q7.10"]["passes"]
    assert [row["bits"] for row in result.sweep] == sorted(row["bits"] for row in result.sweep)


def test_a_script_with_no_main_guard_can_sweep_and_a_crash_is_reported_in_its_row(tmp_path):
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


def test_an_unpicklable_game_is_swept_in_one_process_and_every_format_may_fail(caplog):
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
    assert sweep_conclusion(result).startswith("No format")


def test_a_loop_that_is_endless_in_one_format_is_reported_as_its_crash(monkeypatch):
    class Loop(faulty.Dot):
        def tick(self):
            self.x = self.y = self.num(0)
            while self.x < 1:
                self.x += self.num("0.01")

    monkeypatch.setattr(loop_guard, "MAX_STEPS", 500)
    stuck, fine = sweep._try_group(
        Setup(Loop, None, {}), (None, 10), ["q28.4", "q16.16"], "float", 0
    )
    assert stuck["crash"].startswith("TimeoutError")
    assert fine["passes"]
