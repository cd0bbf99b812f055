"""The HTML report: the frames that it holds, and how it looks and works in a browser."""

import itertools
import json
import re
import shutil

import numpy as np
import pytest

import midp
from midp.comparison.reports.html.axes import Axis
from tests.comparison import awkward, faulty
from tests.comparison.awkward import MARKUP, Texts
from tests.jvm.conftest import midlet  # noqa: F401

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 667}
THROWER = """
class Thrower extends App {
    static float x;
    protected void startApp() {
        new Thread() { public void run() { nap(1000); throw new Error("in both"); } }.start();
        new Thread() { public void run() {
            nap(9000);
            x = 200f;
            if (x * x < 0) throw new IllegalStateException("\\033[31m\\u202e");
        } }.start();
    }
}
"""


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    quiet = "--disable-background-networking --disable-component-update --disable-sync"
    flags = f"--disable-gpu --disable-quic --no-first-run {quiet}".split()
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def report(tmp_path):
    """Compares a game, and gives the result and its page's path."""

    def write(game, **options):
        path = tmp_path / "a.html"
        return midp.compare(game, out=path, **options), path

    return write


@pytest.fixture
def visit(browser):
    """Opens a page, and afterwards checks that its script raised nothing."""
    pages, faults = [], []

    def open_page(path, viewport=DESKTOP):
        pages.append(page := browser.new_page(viewport=viewport))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def frames_in(path):
    data = re.search(r'id="data">(.*?)</script>', path.read_text("utf-8"))[1]
    return {frame["number"]: frame for frame in json.loads(data)["frames"]}


def shown_frame(page):
    return int(page.inner_text("#number").split()[1])


def around(frame):
    return set(range(frame - 10, frame + 11))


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


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_the_first_screen_has_the_answers(report, visit, viewport):
    result, path = report(faulty.Far, frames=30, seed=7, input=midp.Log.parse("1 tap FIRE"))
    page = visit(path, viewport)
    assert page.inner_text("#endings").split("\n\n")[1:] == [
        'q16.16 result "caught"',
        "float result null",
    ]
    assert f"{faulty.at('square')} square = self.x * self.x" in page.inner_text("#change")
    assert "Add --sweep" in page.inner_text("#format")
    assert f"log {result.sides['numbers']['log']} · seed 7 · phone nokia-6600" in page.inner_text(
        "#played"
    )
    box = page.locator(".facts").bounding_box()
    assert box["y"] + box["height"] <= viewport["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]


def test_a_sweep_gives_the_format(report, visit):
    result, path = report(faulty.Far, frames=30, sweep=True)
    page = visit(path)
    assert page.inner_text("#format b") == result.smallest_format
    assert page.locator("#formats tr.best td").first.inner_text() == result.smallest_format


def test_two_phones_have_no_format_and_no_line(report, visit):
    page = visit(report(faulty.Far, frames=5, against_phone="generic")[1])
    assert page.locator(".facts > div").count() == 1
    assert page.locator("#endings b").all_inner_texts() == ["nokia-6600", "generic"]


def test_floats_are_the_lines_to_change(report, visit):
    page = visit(report(awkward.Leaky, frames=20, sweep=True)[1])
    for part in ("#change", "#floats"):
        assert "self.y = self.frame * 0.25" in page.inner_text(part)
    assert "floats are left" in page.inner_text("#format")
    rows = page.locator("#formats tbody tr").count()
    assert page.locator("#formats tr.fails").count() == rows > 0


def test_each_log_is_listed(report, visit, tmp_path):
    logs = [tmp_path / "a.log", tmp_path / "b.log"]
    for log in logs:
        log.write_text("1 tap FIRE\n")
    page = visit(report(faulty.Far, frames=30, input=logs)[1])
    assert page.locator("#logs tr.bad td:first-child").all_inner_texts() == list(map(str, logs))
    assert "a.log" in page.inner_text("#endings")


def test_raw_integers_and_constants_are_shown(report, visit):
    page = visit(report(faulty.Timer, numbers="q24.8", frames=1, raw=True)[1])
    assert (
        page.locator("#values tr", has_text="0.1015625").locator("small").inner_text() == "raw 26"
    )
    row = page.locator("#constants tr", has_text=faulty.at("tenth")).locator("td")
    assert row.all_inner_texts()[1:] == ["0.1", "0.1015625", "26"]
    assert visit(report(faulty.Timer, frames=1)[1]).locator("#values small").count() == 0


def test_the_fox_dies_on_the_frame_that_the_page_opens_on(report, visit):
    page = visit(report("platformer", demo=True, numbers="q24.8", frames=480, trace=False)[1])
    assert shown_frame(page) == 342
    assert page.locator("#values td").all_inner_texts()[:3] == ["state", '"hurt"', '"playing"']


def test_the_lasting_divergence_and_the_largest_error_are_kept_but_blips_are_not(report):
    result, path = report(awkward.Blips, frames=2000, trace=False)
    kept = set(frames_in(path))
    assert (result.divergence["frame"], result.values["y"]["largest_at"]) == (1234, 777)
    assert kept == {*range(18), *around(1234), 777, *range(0, 2000, 20), 1999}


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_marks_are_labelled_legibly_and_clicks_snap_to_them(report, visit, viewport):
    page = visit(report(awkward.Blips, frames=2000, trace=False)[1], viewport)
    figure = page.locator("#errors figure").first
    flags = {flag.text_content(): flag for flag in figure.locator(".flag").all()}
    assert set(flags) == {
        "value 0",
        "pixel 0",
        "outcome 7",
        "for good 1234",
        "largest at frame 777",
    }
    for label, flag in flags.items():
        flag.click()
        assert shown_frame(page) == int(label.split()[-1])

    def click_beside(frame, pixels):
        figure.scroll_into_view_if_needed()
        line = figure.locator(f'[data-mark="{frame}"]').last.bounding_box()
        page.mouse.click(line["x"] + line["width"] / 2 + pixels, line["y"] + line["height"] / 2)
        return shown_frame(page)

    assert [click_beside(1234, 9), click_beside(777, -9)] == [1234, 777]
    assert click_beside(1234, 40) > 1400
    boxes = text_boxes(figure)
    assert min(box["height"] for box in boxes) >= 12
    assert not any(itertools.starmap(overlap, itertools.combinations(boxes, 2)))


def text_boxes(element):
    script = "texts => texts.map(it => it.getBoundingClientRect().toJSON())"
    return element.locator("text").evaluate_all(script)


def overlap(a, b):
    return all(
        min(a[at] + a[size], b[at] + b[size]) - max(a[at], b[at]) > 1
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_the_outcome_leads_many_values_and_every_plot_has_its_peak(report, visit):
    result, path = report(awkward.Crowd, frames=300, trace=False)
    page = visit(path, PHONE)
    names = page.locator("#values td:first-child")
    assert names.all_inner_texts()[:2] == ["score", "asteroids[0].distance"]
    assert names.evaluate_all("cells => cells.every(it => it.scrollWidth <= it.clientWidth)")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    plotted, frames = page.locator("#errors figcaption").all_inner_texts(), frames_in(path)
    assert (plotted[0], len(plotted)) == ("score", 9)
    for name in plotted:
        rows = frames[result.values[name]["largest_at"]]["values"]
        assert name in [row["cells"][0] for row in rows]


def test_both_crashes_are_shown_with_the_frames_before_the_first(report, visit):
    result, path = report(awkward.Doomed, numbers="q24.8", frames=2000)
    first, second = (crash["frame"] for crash in result.crashes)
    assert set(range(first - 10, first)) <= set(frames_in(path))
    page = visit(path)
    assert shown_frame(page) == first - 1
    assert ["IndexError" in it for it in page.locator("#crashes pre").all_inner_texts()] == [
        True
    ] * 2
    flags = page.locator("#errors svg").first.locator(".flag.crash").all_text_contents()
    assert sorted(flags) == [f"crash {first}", f"crash {second}"]
    assert "Fix the crash in float" in page.inner_text("#format")


def test_the_frames_around_an_exception_that_only_one_jar_throws_are_kept(report, midlet):  # noqa: F811
    result, path = report(midlet(THROWER), frames=1000)
    [crash] = result.crashes
    assert set(frames_in(path)) == {*around(crash["frame"]), *range(0, 1000, 10), 999}
    text = path.read_text("utf-8")
    assert r"IllegalStateException: \x1b[31m\u202e" in text
    assert awkward.ANY_CONTROL.findall(text) == []


def test_control_characters_are_shown_escaped(report, visit):
    _, path = report(awkward.Controls, frames=30)
    assert awkward.ANY_CONTROL.findall(path.read_bytes().decode()) == []
    page = visit(path)
    assert awkward.ANY_CONTROL.findall(page.text_content("body")) == []
    for part in ("#endings", "#first-value", "#values", "#errors figcaption"):
        assert awkward.ESCAPED in page.text_content(part)
    assert "ねこ\u3000é" in page.text_content("#values")


@pytest.mark.parametrize(
    ("low", "high"),
    [(1000.001, 1000.002), (0, 1), (5, 5), (-3e-9, 1e-9), (1e15, 1e15 + 5000), (-1e100, 1e100)],
)
def test_axis_labels_differ_and_say_where_they_are(low, high):
    axis = Axis.holding(np.array([low, high], float), 0, 100)
    labels, positions = zip(*axis.ticks(), strict=True)
    assert len(set(labels)) == len(labels) >= 2
    assert axis.position(np.array(labels, float)) == pytest.approx(positions, abs=0.1)


def test_long_axis_labels_fit_in_their_plots(report, visit):
    page = visit(report(awkward.Creep, frames=50)[1], PHONE)
    assert page.locator("#trajectories svg").count() == 1
    for plot in page.locator("svg").all():
        edges = plot.bounding_box()
        boxes = text_boxes(plot)
        assert min(box["x"] for box in boxes) >= edges["x"]
        assert max(box["x"] + box["width"] for box in boxes) <= edges["x"] + edges["width"] + 1
        assert not any(itertools.starmap(overlap, itertools.combinations(boxes, 2)))
