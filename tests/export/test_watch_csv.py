"""`--out x.csv`: the watched values, a row for each frame."""

import csv
import enum
import json
import os
import signal
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

import midp
from midp.export import open_output, watch_csv

Mood = enum.IntEnum("Mood", "CALM")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "values.csv"


def watching(values):
    """A game whose watched values are `values(frame)`."""

    class Watching(midp.Game):
        painted = None

        def paint(self, g):
            self.painted = self.frame

        def watch(self):
            return values(self.painted)

    return Watching


def table(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.reader(file, strict=True))


def test_a_row_for_each_frame_has_the_game_s_values_and_the_caller_s(out):
    game = watching(lambda frame: {"x": -frame})
    midp.run(game, frames=8, every=3, scale=16, screen="600x600", watch=["painted"], out=out)
    assert out.read_bytes() == b"frame,x,painted\r\n0,0,0\r\n3,-3,3\r\n6,-6,6\r\n"


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        (None, ""),
        (True, "True"),
        (np.bool_(False), "False"),
        (-(2**63), "-9223372036854775808"),
        (np.int8(-3), "-3"),
        (-1e-9, "-1e-09"),
        (Fraction(-1, 4), "-0.25"),
        (float("nan"), "nan"),
        (float("-inf"), "-inf"),
        (np.float32("-inf"), "-inf"),
        (Mood.CALM, "CALM"),
        ([-1, None, (True, "é")], '[-1, null, [true, "é"]]'),
        ([], "[]"),
        ({3: {2, 1}}, '{"3": [1, 2]}'),
        (np.eye(2, dtype=int), "[[1, 0], [0, 1]]"),
        (["\ud800\x7f\n", float("nan")], '["\\ud800\\u007f\\n", "nan"]'),
        ('Счёт, "得点" 🐍', 'Счёт, "得点" 🐍'),
        ("a\r\n\0\udc80", "a\\r\\n\\x00\\udc80"),
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2+3", "'-2+3"),
        (np.str_("+1"), "'+1"),
        ("\t=1", "\\t=1"),
    ],
)
def test_cells(out, value, cell):
    midp.run(watching(lambda _: {"v": value}), frames=1, out=out)
    assert table(out) == [["frame", "v"], ["0", cell]]


@pytest.mark.parametrize("numbers", ["q16.16", "q2.30"])
def test_fixed_point_is_exact(out, numbers):
    system, raws = midp.number_system(numbers), [1, -(2**31), 2**31 - 1, 0]
    game = watching(lambda frame: {"x": system.from_raw(raws[frame])})
    midp.run(game, numbers=numbers, frames=4, out=out)
    cells = [row[1] for row in table(out)[1:]]
    assert [Fraction(cell) * system.one for cell in cells] == raws
    assert all("." in cell and "E" not in cell for cell in cells)


def test_values_may_come_and_go(out):
    frames = [{}, {"a": 1}, {"b": 2, "a": 3}, {"b": 4}]
    midp.run(watching(frames.__getitem__), frames=4, out=out)
    assert out.read_text().split() == ["frame,a,b", "0,,", "1,1,", "2,3,2", "3,,4"]


def test_every_column_has_a_safe_name_of_its_own(out):
    names = ["frame", "=a", "'=a", 1, "1", "a,\n\ud800"]
    midp.run(watching(lambda _: {name: at for at, name in enumerate(names)}), frames=1, out=out)
    heading = ["frame", "frame (2)", "'=a", "'=a (2)", "1", "1 (2)", "a,\\n\\ud800"]
    assert table(out) == [heading, list("0012345")]


def test_names_that_never_repeat_share_a_column(out, monkeypatch):
    monkeypatch.setattr(watch_csv, "MAX_COLUMNS", 2)
    midp.run(watching(lambda frame: {"a": 7, f"n{frame}": frame}), frames=3, out=out)
    assert table(out) == [
        ["frame", "a", "n0", "(others)"],
        ["0", "7", "0", ""],
        ["1", "7", "", '{"n1": 1}'],
        ["2", "7", "", '{"n2": 2}'],
    ]


def test_a_very_long_cell_is_whole_and_is_noticed_once(out, caplog):
    midp.run(watching(lambda _: {"a": 1, "map": "x" * 200_000}), frames=2, out=out)
    assert out.read_text().count("x") == 400_000
    assert caplog.text.count("'map' is written in full") == 1


@pytest.mark.parametrize(
    ("game", "watch"), [("platformer", ()), ("mole", ("--watch", "game.score"))]
)
def test_replay_writes_what_run_did_and_the_run_is_unchanged(cli, tmp_path, game, watch):
    run = ("run", game, "--demo", "--frames", 30, *watch, "--json")
    ran = cli(*run, "--out", "run.CSV", "--record", "a.log")
    assert (ran.status, ran.out) == (0, cli(*run).out)
    assert cli("replay", "a.log", "--out", "new/replay.csv").status == 0
    rows = table(tmp_path / "run.CSV")
    assert rows == table(tmp_path / "new/replay.csv")
    assert (rows[0], len(rows)) == (["frame", *json.loads(ran.out)["watch"]], 31)


def test_memory_does_not_grow_with_the_rows(out):
    def peak(frames):
        tracemalloc.start()
        with open_output(out, (1, 1), frames, 20, watched=lambda: {"a": "x" * 500}) as add:
            for frame in range(frames):
                add(frame, np.zeros((1, 1), np.uint32))
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    assert peak(4000) < peak(400) + 100_000


@pytest.mark.parametrize(
    ("stop", "error", "rows"),
    [
        (lambda: 1 // 0, ZeroDivisionError, 3),
        (lambda: signal.raise_signal(signal.SIGINT), KeyboardInterrupt, 4),
    ],
)
def test_a_run_that_ends_early_keeps_its_rows(out, stop, error, rows):
    for _ in range(2):
        with pytest.raises(error):
            midp.run(watching(lambda frame: {"a": stop() if frame == 3 else 1}), out=out)
        assert [row[0] for row in table(out)] == ["frame", *map(str, range(rows))]


def test_a_crash_before_any_value_is_reported_as_the_crash(out):
    with pytest.raises(IndexError):
        midp.run(watching([{}, {}].__getitem__), out=out)
    assert not os.listdir(out.parent)


class Unwatched(midp.Game):
    def paint(self, g):
        pass


@pytest.mark.parametrize("game", ["mole", Unwatched, watching(lambda _: {})])
def test_nothing_watched_is_an_error_that_keeps_the_older_file(out, game):
    midp.run("snake", frames=2, out=out)
    before = out.read_bytes()
    with pytest.raises(midp.InputError, match=r"nothing is watched.*--watch"):
        midp.run(game, frames=3, out=out)
    assert out.read_bytes() == before


@pytest.mark.parametrize("game", ["mole", Unwatched])
def test_nothing_watched_is_found_before_a_recording_is_overwritten(out, game):
    log = out.with_name("a.log")
    midp.run(game, frames=2, record=log)
    before = log.read_bytes()
    with pytest.raises(midp.InputError, match="--watch"):
        midp.run(game, frames=3, out=out, record=log)
    with pytest.raises(midp.InputError, match="--watch"):
        midp.verify(log, game, out=out)
    assert log.read_bytes() == before and os.listdir(out.parent) == ["a.log"]
