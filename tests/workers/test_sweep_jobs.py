"""What a sweep's jobs see in the pool's workers, and how their failures reach the caller."""

import os
import sys
from pathlib import Path

import pytest

import midp
from midp.comparison.runs import Setup
from midp.comparison.workers import sweep_pool
from midp.emulator import crash_frame


def test_a_job_has_the_caller_s_path_and_folder_and_a_crash_keeps_its_frame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("library").mkdir()
    Path("library/game_rules.py").write_text("LAST_FRAME = 3")
    Path("game.py").write_text(
        "import game_rules, midp\n"
        "class G(midp.Game):\n"
        "    def tick(self): 1 // (game_rules.LAST_FRAME - self.frame)\n"
    )
    monkeypatch.syspath_prepend(tmp_path / "library")

    def job(setup, frames):
        return midp.run(setup.game, frames=frames).frames, sys.argv

    with sweep_pool(Setup("game.py", None, {}), 1) as run_jobs:
        results = run_jobs(job, [(2,), (1,), (9,)])
        assert [next(results), next(results)] == [(2, sys.argv), (1, sys.argv)]
        with pytest.raises(ZeroDivisionError) as raised:
            next(results)
    assert crash_frame(raised.value) == 3 and "frame 3" in raised.value.__notes__[0]


def test_a_worker_s_death_is_reported_in_one_line(cli):
    Path("game.py").write_text(
        "import midp, os\n"
        "class G(midp.Game):\n"
        "    outcome = ('n',)\n"
        f"    def watch(self): return {{'n': os.getpid() == {os.getpid()} or os._exit(7)}}\n"
    )
    ran = cli("compare", "game.py", "--sweep", "--frames", 2, "--out", "a.csv")
    assert ran.status == 2
    assert ran.err.endswith("a job of the sweep failed: its process exited with status 7\n")
