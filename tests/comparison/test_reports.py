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
from tests.comparison import faulty

DOCS = Path(__file__).parents[2] / "docs/compare.md"
MARKUP = "</script><img src=x onerror=\"document.title='run'\">$data &amp;"


class Texts(faulty.Puck):
    def tick(self):
        super().tick()
        self.x += self.num("0.001") * len("</code><b id='run'>")

    def watch(self):
        late = {"=late": "@SUM(A1)\n,\udc80"} if self.frame >= 5 else {}
        return super().watch() | {MARKUP: self.x, "text": MARKUP + str(self.x)} | late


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
    result = midp.compare(Texts, numbers="q24.8", frames=40, out=tmp_path / "a.csv")
    with open(tmp_path / "a.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [int(row["frame"]) for row in rows] == list(range(40))
    assert [row["pixels_differing"] != "0" for row in rows].index(True) == result.first_pixel
    assert max(abs(float(row["x (error)"])) for row in rows) == result.values["x"]["largest"]
    assert [row["'=late (float)"] for row in (rows[0], rows[9])] == ["", "'@SUM(A1)\n,\\udc80"]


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
        if done == 2900:
            tracemalloc.start()

    sizes = []
    with pytest.raises(KeyboardInterrupt):
        midp.compare(
            Restless, frames=100_000, screen="96x65", out=tmp_path / "a.html", progress=held
        )
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 3000 * 100  # which leaves room for the log's own hashes


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    quiet = "--disable-background-networking --disable-component-update --disable-sync"
    flags = f"--disable-gpu --disable-quic --no-first-run {quiet}".split()
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=flags)


def test_the_page_works_offline_and_escapes_markup(browser, tmp_path):
    path = tmp_path / "a.html"
    result = midp.compare(Texts, numbers="q24.8", frames=2000, out=path)
    page, faults, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())

    def frame():
        return int(page.inner_text("#number").split()[1])

    assert result.verdict.startswith(page.inner_text("h1"))
    assert frame() == result.first_outcome
    page.click("#first-pixel")
    subject, reference, _ = (image.get_attribute("src") for image in page.locator("img").all())
    assert (frame(), subject == reference) == (result.first_pixel, False)
    page.keyboard.press("ArrowLeft")
    assert (frame(), page.inner_text("#pixels")) == (result.first_pixel - 1, "no pixels differ")
    page.locator("#scrubber").press("End")
    assert frame() == 1999
    assert page.locator("img").first.evaluate("image => image.decode().then(() => true)")
    page.locator("svg[data-axis]").first.click()
    assert 700 < frame() < 1100
    paused = page.inner_text("#number")
    page.click("#play")
    page.locator("#number", has_not_text=paused).wait_for()

    assert int(page.get_attribute("#scrubber", "max")) < 200
    assert page.locator("#lines li b").first.text_content() == result.lines[0]["where"]
    assert page.locator("#trajectories path.subject").count() > 0
    assert MARKUP in page.inner_text("#values")
    assert MARKUP in page.inner_text("#errors")
    assert "</code><b id='run'>" in page.inner_text("#lines")
    assert (page.locator("#run").count(), page.locator("img").count()) == (0, 3)
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert faults == []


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
