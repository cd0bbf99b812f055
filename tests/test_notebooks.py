"""How emulators, states, logs and results show themselves."""

import base64
import dataclasses
import io
import re
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image

import midp
from midp.catalog import demo_log

MARKUP = '<script>alert("x")</script><img src=x onerror=y>\u202e\x1b\ud800'
OUR_TAGS = {"div", "p", "b", "i", "table", "tr", "th", "td"}


class Shown(HTMLParser):
    """The tags and the text of an object's HTML."""

    def __init__(self, value):
        super().__init__()
        self.html, self.tags, self.text = value._repr_html_(), set(), ""
        self.feed(self.html.encode().decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data + "|"


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def shows_its_screen(emulator, scale):
    enlarged = base64.b64decode(re.search(r'base64,([^"]*)', emulator._repr_html_())[1])
    return np.array_equal(pixels(emulator._repr_png_()), emulator.screen) and np.array_equal(
        pixels(enlarged), emulator.screen.repeat(scale, 0).repeat(scale, 1)
    )


@pytest.mark.parametrize(
    ("game", "phone", "scale"), [("snake", "nokia-3410", 5), ("mole", "generic", 1)]
)
def test_an_emulator_shows_its_screen_from_start_to_close_and_runs_the_same(game, phone, scale):
    with midp.Emulator(game, phone) as emulator, midp.Emulator(game, phone) as unseen:
        for _ in range(4):
            assert shows_its_screen(emulator, scale)
            emulator.step(3)
        unseen.step(12)
        assert emulator.log == unseen.log
    assert shows_its_screen(emulator, scale) and emulator.screen.std() > 0
    assert f"{game} at frame 12, {phone}" in repr(emulator)


class Fragile(midp.Game):
    watches = 0

    def paint(self, g):
        g.setColor(0xFF0000)
        g.fillRect(0, 0, 5, 5)
        if self.getKeyStates():
            raise ValueError("broken")

    def watch(self):
        self.watches += 1
        return {}


def test_a_crashed_emulator_shows_itself_without_running_the_game():
    emulator = midp.Emulator(Fragile, screen="120x60", seed=7)
    emulator.step(2)
    emulator.press("FIRE")
    with pytest.raises(ValueError, match="broken"):
        emulator.step()
    assert shows_its_screen(emulator, 4)
    assert re.fullmatch(
        r"<Emulator: Fragile\(\) crashed in frame 2, \S+ 120x60, q16.16, seed 7>", repr(emulator)
    )
    assert emulator.game.watches == 2


def test_a_game_s_name_stays_text():
    shown = Shown(midp.Emulator(type("<b>$a$", (midp.Game,), {})))
    assert "b" not in shown.tags and "<b>$a$()" in shown.text


def test_a_state_and_a_log_say_what_they_are():
    emulator = midp.Emulator("snake", seed=3)
    emulator.tap("UP")
    emulator.step(30)
    settings = "game snake, phone generic, numbers q16.16, seed 3"
    assert repr(emulator.save_state()) == f"<State at frame 30, {settings}>"
    assert repr(emulator.log) == f"<Log: 30 frames, 1 event, 2 checks, {settings}>"
    assert repr(midp.Log()) == "<Log: 0 events, 0 checks>"


def test_a_run_and_a_verification_show_their_fields(drop):
    result = midp.run(drop, frames=3)
    text = Shown(result).text
    assert text.startswith(f"RunResult|frames|3|digest|{result.digest}|") and "flaps|0|" in text
    assert "console" not in text
    log = midp.Log.load(demo_log("snake"))
    assert "in_sync|true|" in Shown(midp.verify(log)).text
    log.events = []
    result = midp.verify(log)
    assert f"in_sync|false|first_desync|{result.first_desync}|reason|" in Shown(result).text


def test_a_game_s_text_is_escaped_and_big_values_are_cut(drop):
    watch = {
        MARKUP: MARKUP,
        "long": "x" * 10**6,
        "huge": [10**5000],
        "grid": [[[[[0] * 9] * 9] * 9] * 20] * 20,
    } | {f"name{n}": n for n in range(1000)}
    errors = [{"message": MARKUP, "stack": [MARKUP] * 500}]
    result = midp.run(drop, frames=1)
    shown = Shown(dataclasses.replace(result, watch=watch, console=[MARKUP] * 9000, errors=errors))
    assert shown.tags <= OUR_TAGS and len(shown.html) < 30_000
    assert r'<script>alert("x")</script><img src=x onerror=y>\u202e\x1b\ud800' in shown.text
    assert all(it in shown.text for it in ("and 974 more", "and 8,970 more", "16,610-bit", "x…"))


def test_a_comparison_shows_its_verdict_and_the_lines_to_blame(drop):
    source = drop.read_text().replace('"y"', "'<script>'").replace('"flaps",)', "'<script>',)")
    drop.write_text(source.replace('("0.1"), 0', '("0.1"), 0  # <script>'))
    result = midp.compare(drop, numbers="q24.8", frames=40)
    shown = Shown(result)
    assert shown.tags <= OUR_TAGS and "<script>" in shown.text
    assert result.verdict in shown.text and result.lines[0]["where"] in shown.text
    assert "q24.8 against float, 40 frames" in shown.text
