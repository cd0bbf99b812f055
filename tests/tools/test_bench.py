"""What `make bench` runs and reports. No test here depends on a time."""

import shutil
import subprocess
from pathlib import Path

import pytest

from midp import Emulator
from tools.bench import __main__ as bench
from tools.bench import jars, tiles, timing, training, trees
from tools.bench.timing import Row, Skipped

MOLE = Path(__file__).parents[2] / "games/mole/mole.jar"


@pytest.fixture
def folder(tmp_path):
    """One jar under the name of a heavy one, and again under another."""
    for name in ("lancer", "other"):
        shutil.copy(MOLE, tmp_path / f"{name}.jar")
        (tmp_path / f"{name}.log").write_text("frames: 1\n")
    return tmp_path


@pytest.fixture
def no_history(tmp_path, monkeypatch):
    monkeypatch.setattr(trees.platformdirs, "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setattr(trees, "FIRST_RELEASE", "no-such-commit")


def test_no_slower_allows_for_noise_and_says_so():
    near, far = (timing.no_slower("work", "peer", ours, 1) for ours in (1.15, 1.25))
    assert near.met and not far.met
    assert bench._line(near).endswith("| 1.15× the cost | at most 1×, +20% for noise |")


def test_the_median_turn_is_chosen_by_ratio_and_is_not_the_warm_up():
    ours, theirs = iter([99, 1, 8, 3]), iter([1, 1, 4, 1])
    assert timing.median_turn(ours.__next__, theirs.__next__, rounds=3) == (8, 4)


@pytest.mark.parametrize(("ours", "status"), [(1, 0), (3, 1)])
def test_the_status_says_whether_a_target_was_missed(monkeypatch, ours, status):
    monkeypatch.setitem(bench.GROUPS, "mole", lambda _: [Row("work", "peer", ours, 4, 2)])
    assert bench.main(["mole"]) == status


def test_rows_without_their_peer_are_skipped_with_a_note(no_history, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    assert bench.main(["workloads", "mole", "heavy"]) == 0
    out = capsys.readouterr().out
    assert "Skipped in `workloads`: needs ecj and a JDK." in out
    assert "Skipped in `mole`: git cannot export" in out
    assert "Skipped in `heavy`: no heavy jar was given" in out


@pytest.mark.parametrize(
    "arguments", [["nothing"], ["--only", "nothing"], ["--first-release", "nothing"]]
)
def test_a_wrong_name_is_refused(arguments, capsys):
    with pytest.raises(SystemExit):
        bench.main(arguments)
    assert "nothing" in capsys.readouterr().err.splitlines()[-1]


def test_jars_are_sorted_into_heavy_and_light(folder):
    assert [game.name for game in jars.heavy_games(folder, ())] == ["lancer"]
    assert [game.name for game in jars.light_games(folder, ())] == ["other"]
    with pytest.raises(Skipped):
        jars.light_games(folder, ["lancer"])


def test_generic_keeps_its_other_rows_without_the_first_release(folder, no_history):
    rows = []
    with pytest.raises(Skipped, match="the row beside"):
        for row in jars.generic_rows(jars.light_games(folder, ()), None):
            rows.append(row.peer)
    assert rows == ["real time", "real time", "one frame"]


def test_a_process_imports_its_own_trees_midp(tmp_path):
    (tmp_path / "midp").mkdir()
    (tmp_path / "midp/__init__.py").write_text("print('the other tree')")
    assert trees.python_in(tmp_path, "-c", "import midp").communicate()[0] == "the other tree\n"


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_first_release_is_exported_from_git(tmp_path, no_history, monkeypatch):
    (tmp_path / "project").mkdir()
    (tmp_path / "project/old.py").write_text("old")
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for command in (["init"], ["add", "."], ["commit", "-m", "First"]):
        subprocess.run([*git, *command], cwd=tmp_path / "project", check=True, capture_output=True)
    monkeypatch.setattr(trees, "OURS", tmp_path / "project")
    monkeypatch.setattr(trees, "FIRST_RELEASE", "HEAD")
    assert (trees.first_release() / "old.py").read_text() == "old"


@pytest.mark.skipif(not shutil.which("ecj"), reason="needs ecj")
def test_the_tile_map_covers_the_screen(tmp_path):
    with Emulator(*tiles.build_tile_map(tmp_path)) as emulator:
        emulator.step(3)
        assert emulator.peek("TileMap.drawn") >= 12 * 15 * 20 and not emulator.errors
        assert emulator.screen.reshape(20, 16, 15, 16, 3).std(axis=(1, 3)).min() > 30


def test_an_environment_is_timed_beside_the_same_frames(monkeypatch):
    monkeypatch.setattr(training, "_STEPS", 3)
    real, bare = training._step_rows("snake")
    assert "steps a second" in real.work and real.theirs == pytest.approx(4 / 20)
    assert bare.ours == real.ours and "Emulator" in bare.peer
