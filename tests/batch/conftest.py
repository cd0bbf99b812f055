import json
from pathlib import Path

import pytest

import midp

GAME = """
import os, signal
from pathlib import Path
from midp import Game

class Counter(Game):
    outcome = ("score",)

    def start(self):
        self.score, self.kept = 0, []
        self.colour = int(self.resource("art/colour.txt"), 16)

    def keyPressed(self, code):
        print("what a game prints must not disturb the worker's replies")
        key = chr(code) if code > 0 else ""
        self.score += 1
        if not os.environ.get("MISBEHAVE"):
            return
        while key == "1":
            pass
        while key == "2":
            self.kept.append(b"x" * 20_000_000)
        if key == "3":
            os.kill(os.getpid(), signal.SIGKILL)
        if key == "4":
            raise KeyError("<b>four</b>")

    def paint(self, g):
        g.setColor(self.colour)
        g.fillRect(0, 0, 10 + self.score, 10)

    def watch(self):
        return {"score": self.score}
"""


@pytest.fixture
def game(tmp_path):
    """With MISBEHAVE set, key 1 hangs it, 2 fills memory, 3 kills it and 4 raises."""
    (tmp_path / "counter/art").mkdir(parents=True)
    (tmp_path / "counter/art/colour.txt").write_text("FF0000")
    (tmp_path / "counter/game.py").write_text(GAME)
    return tmp_path / "counter"


@pytest.fixture
def record(game, tmp_path):
    def write(name, *keys, **options):
        with midp.Emulator(game, **options) as emulator:
            for key in keys:
                emulator.tap(key)
                emulator.step(2)
            emulator.step(25)
            emulator.log.save(tmp_path / name)
        return name

    return write


@pytest.fixture
def rows():
    def read(folder="out"):
        lines = Path(folder, "results.jsonl").read_text().splitlines()
        return {row["file"]: row for row in map(json.loads, lines)}

    return read


@pytest.fixture
def contents():
    def read(folder):
        paths = [path for path in Path(folder).rglob("*") if path.is_file()]
        return {path.relative_to(folder): path.read_bytes() for path in paths}

    return read
