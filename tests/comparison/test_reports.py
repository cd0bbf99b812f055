"""The command, and the files that it writes."""

import csv
import json
import re
import shutil
import tracemalloc
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import midp
from midp import InputError
from midp.catalog import BUNDLED
from midp.comparison.summary import summary
from tests.comparison import awkward, faulty

DOCS = Path(__file__).parents[2] / "docs/compare.md"


@pytest.fixture
def game(tmp_path):
    """Writes one of the faulty games as a file for the command."""

    def write(name, extra="pass"):
        shutil.copy(faulty.__file__, tmp_path / "faulty.py")
        text = f"import faulty\nclass Mine(faulty.{name}):\n    {extra}\n"
        (tmp_path / "mine.py").write_text(text)
        return "mine.py"

    return write


def test_the_summary_opens_with_the_verdict_and_check_sets_the_status(cli, game):
    ran = cli("compare", game("Far"), "--frames", 30)
    assert ran.status == 0
    assert ran.out.startswith("q16.16 and float end differently")
    assert f"1. {faulty.at('square')}  square = " in ran.out
    assert cli("compare", "mine.py", "--frames", 30, "--check").status == 1
    assert cli("compare", "mine.py", "--frames", 30, "--check", "--numbers", "q24.8").status == 0


def test_json_has_every_documented_key_and_nothing_else_is_printed(cli, game):
    ran = cli("compare", game("Far", "print('hello')"), "--frames", 30, "--json")
    result = json.loads(ran.out)
    assert result["overflows"][0]["where"] == faulty.at("square")
    assert [key for key in result if f"`{key}`" not in DOCS.read_text("utf-8")] == []


def test_a_crash_is_reported_with_its_traceback(cli, game):
    ran = cli("compare", game("Root"), "--out", "a.html", "--out", "a.gif", "--out", "a.csv")
    assert ran.status == 1
    assert "crashes in q16.16 at frame 11" in ran.out
    assert "ValueError: sqrt" in ran.err
    assert len(Path("a.csv").read_text().splitlines()) == 12
    ran = cli("compare", "mine.py", "--numbers", "q8.8", "--out", "b.html", "--out", "b.gif")
    assert (ran.status, PIL.Image.open("b.gif").n_frames) == (1, 1)
    assert "OutOfRange" in Path("b.html").read_text("utf-8")


def test_bad_input_is_one_line(cli, game):
    Path("game.jar").touch()
    for arguments, words in [
        (["game.jar"], "game.jar is not a jar"),
        ([game("Far"), "--against", "flaot"], "did you mean float?"),
        (["mine.py", "--out", "report.pdf"], ".html, .csv, .gif"),
        (["mine.py", "--frames", "-1"], "frames"),
    ]:
        ran = cli("compare", *arguments)
        assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
        assert words in ran.err
    ran = cli("compare", game("Far", "outcome = ()"), "--check", "--frames", 1)
    assert ran.status == 2
    assert "outcome = (" in ran.err


@pytest.mark.parametrize("suffix", ["html", "csv", "gif"])
def test_a_report_replaces_only_midps_output_and_only_when_complete(tmp_path, suffix):
    def interrupt(done, total):
        raise KeyboardInterrupt

    path = tmp_path / f"report.{suffix}"
    path.write_text("frame,mine\n")
    with pytest.raises(InputError, match="not midp's output"):
        midp.compare(faulty.Far, frames=3, out=path)
    assert path.read_text() == "frame,mine\n"
    path.unlink()
    for frames in (3, 4):
        midp.compare(faulty.Far, frames=frames, out=path)
    before = path.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        midp.compare(faulty.Far, frames=5, out=path, progress=interrupt)
    assert suffix == "gif" or path.read_bytes() == before  # an animation keeps its frames so far
    assert list(tmp_path.iterdir()) == [path]


def test_the_csv_has_each_frame_and_escapes_formulas(tmp_path):
    result = midp.compare(awkward.Texts, numbers="q24.8", frames=40, out=tmp_path / "a.csv")
    with open(tmp_path / "a.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [int(row["frame"]) for row in rows] == list(range(40))
    assert [row["pixels_differing"] != "0" for row in rows].index(True) == result.first_pixel
    assert max(abs(float(row["x (error)"])) for row in rows) == result.values["x"]["largest"]
    assert [row["'=late (float)"] for row in (rows[0], rows[9])] == ["", r"'@SUM(A1)\n,\udc80"]


def read_csv(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_csv_escapes_control_characters_and_no_others(tmp_path):
    midp.compare(awkward.Controls, frames=30, out=tmp_path / "a.csv")
    text = (tmp_path / "a.csv").read_bytes().decode()
    assert (text.count("\n"), awkward.ANY_CONTROL.findall(text.replace("\r\n", ""))) == (21, [])
    row = read_csv(tmp_path / "a.csv")[0]
    assert row["text (float)"].startswith(awkward.ESCAPED)
    assert (row[f"{awkward.ESCAPED} (float)"], row["name (float)"]) == ("97.3", "ねこ\u3000é")


@pytest.mark.parametrize(
    ("against", "added"),
    [
        ("float", ["x (q24.8 raw)", "y (q24.8 raw)"]),
        ("q16.16", ["x (q24.8 raw)", "x (q16.16 raw)", "y (q24.8 raw)", "y (q16.16 raw)"]),
    ],
)
def test_raw_adds_a_column_for_each_fixed_point_value(tmp_path, against, added):
    for name, raw in (("plain.csv", False), ("raw.csv", True)):
        options = {"against": against, "out": tmp_path / name, "raw": raw}
        midp.compare(faulty.Puck, numbers="q24.8", frames=9, **options)
    plain, raw = (read_csv(tmp_path / name)[-1] for name in ("plain.csv", "raw.csv"))
    assert list(plain)[5:8] == ["x (q24.8)", f"x ({against})", "x (error)"]
    assert [column for column in raw if column not in plain] == added
    assert plain.items() <= raw.items()
    assert int(raw["x (q24.8 raw)"]) == float(raw["x (q24.8)"]) * 256


def test_the_constants_are_written_with_their_raw_integers(tmp_path):
    path = tmp_path / "constants.csv"
    for _ in range(2):  # The second replaces the first.
        midp.compare(faulty.Timer, numbers="q24.8", frames=3, constants=path)
    row = {"system": "q24.8", "value": "0.1", "held": "0.1015625", "raw": "26"}
    assert {"where": faulty.at("tenth"), **row} in read_csv(path)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"out": "mine.csv"}, "not midp's output"),
        ({"out": "mine.gif"}, "not midp's output"),
        ({"out": "mine.csv/a.html"}, "not a folder"),
        ({"constants": "mine.csv"}, "not midp's output"),
        ({"constants": "a.txt"}, "must end in .csv"),
        ({"constants": "a.csv", "out": "new/../a.csv"}, "both --out and --constants"),
    ],
)
def test_a_bad_path_is_refused_before_any_log_is_played(tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.csv", "mine.gif", "a.log", "b.log"):
        Path(name).write_text("1 tap FIRE\n")
    steps = []
    with pytest.raises(InputError, match=words):
        midp.compare(
            faulty.Far, input=["a.log", "b.log"], progress=lambda *it: steps.append(it), **options
        )
    assert steps == []


@pytest.mark.parametrize(
    "options", [{"trace": False}, {"numbers": "float32"}, {"against_phone": "generic"}]
)
def test_constants_need_a_traced_fixed_point_run(tmp_path, options):
    steps, paths = [], {"constants": tmp_path / "a.csv", "out": tmp_path / "a.gif"}
    with pytest.raises(InputError, match="needs a traced fixed-point run"):
        midp.compare(faulty.Far, progress=lambda *it: steps.append(it), **paths, **options)
    assert (steps, list(tmp_path.iterdir())) == ([], [])


def test_reports_of_two_phones_pad_the_screens_and_name_the_phones(tmp_path):
    paths = [tmp_path / name for name in ("a.gif", "a.csv", "a.html")]
    result = midp.compare(faulty.Puck, against_phone="generic", frames=3, out=paths)
    with PIL.Image.open(paths[0]) as gif:
        assert gif.size == (3 * 240 + 16, 320 + 18)
    row = read_csv(paths[1])[0]
    assert int(row["pixels_differing"]) == result.firsts["pixel"]["count"]
    assert row["x (nokia-6600)"] == row["x (generic)"]
    assert 'height="320" alt="The screen in nokia-6600"' in paths[2].read_text("utf-8")


def test_the_gif_has_both_runs_and_their_difference(tmp_path):
    midp.compare(faulty.Puck, numbers="q24.8", frames=200, out=tmp_path / "a.gif")
    with PIL.Image.open(tmp_path / "a.gif") as gif:
        gif.seek(199)
        picture = np.array(gif.convert("RGB"))
    subject, reference, marked = (picture[14:222, 4 + 180 * i : 180 + 180 * i] for i in range(3))
    for panel, numbers in ((subject, "q24.8"), (reference, "float")):
        emulator = midp.Emulator(faulty.Puck, numbers=numbers)
        emulator.step(200)
        assert (panel == emulator.screen).all()
    differs = (subject != reference).any(axis=2)
    assert differs.any()
    assert (differs == (marked == (255, 45, 149)).all(axis=2)).all()


def test_memory_does_not_grow_with_the_run(tmp_path):
    class Restless(faulty.Puck):
        def watch(self):
            return super().watch() | {"shots": {self.frame % 2500: self.x}}

    def held(done, total):
        if done in (3000, 6000) and len(sizes) < 2:
            sizes.append(tracemalloc.get_traced_memory()[0])
            if done == 6000:
                raise KeyboardInterrupt
        if done == 1:
            tracemalloc.start()

    sizes = []
    with pytest.raises(KeyboardInterrupt):
        midp.compare(
            Restless, frames=100_000, screen="96x65", out=tmp_path / "a.html", progress=held
        )
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 3000 * 100  # which leaves room for the log's own hashes


def test_the_example_in_the_docs_prints_what_they_show(tmp_path):
    manual = DOCS.read_text("utf-8")
    before, after = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)[:2]
    [fix] = re.findall(r"```diff\n(.*?)```", manual, re.DOTALL)

    def prints(game, quoted):
        lines = list(summary(midp.compare(game, demo=True, numbers="q24.8")))
        assert [line for line in quoted.splitlines() if line not in [*lines, "..."]] == []

    prints("platformer", before)
    actors = shutil.copytree(BUNDLED / "platformer", tmp_path / "fox") / "actors.py"
    old, new = (re.findall(rf"^\{sign} (.*)", fix, re.MULTILINE) for sign in "-+")
    source = actors.read_text("utf-8")
    for line, better in zip(old, new, strict=True):
        source = source.replace(line, better)
    actors.write_text(source, "utf-8")
    prints(actors.parent, after)
