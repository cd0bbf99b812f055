import platformdirs
import pytest

GAME = """
from midp import Game, Image, RecordStore, Sprite, TiledLayer

class Walker(Game):
    outcome = ("x",)

    def start(self):
        self.store = RecordStore.openRecordStore("coins", True)
        self.x, self.luck, self.touched = 20, 0, []
        image = Image.createRGBImage([0xFFFF0000, 0] * 32, 8, 8, True)
        self.hero, self.floor = Sprite(image), TiledLayer(4, 1, image, 8, 8)
        self.hero.defineCollisionRectangle(2, 1, 4, 6)
        self.floor.setCell(1, 0, self.floor.createAnimatedTile(1))

    def keyPressed(self, code):
        if code == ord("1"):
            self.store.addRecord(b"coin", 0, 4)
        if code == ord("9"):
            raise KeyError("nine")

    def pointerPressed(self, x, y):
        self.touched.append([x, y])

    def tick(self):
        self.x += bool(self.getKeyStates() & self.RIGHT_PRESSED)
        self.luck = self.random.nextInt(1000)
        self.hero.setPosition(self.x, 30)

    def paint(self, g):
        g.setColor(0xFFFFFF)
        g.fillRect(0, 0, self.getWidth(), self.getHeight())
        g.translate(0, 5)
        self.floor.paint(g)
        self.hero.paint(g)

    def watch(self):
        coins = self.store.getNumRecords()
        return {"x": self.x, "luck": self.luck, "coins": coins, "touched": self.touched}
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Redirect the data and config folders, so that the user's own are never touched."""
    monkeypatch.chdir(tmp_path)
    for kind in ("data", "config"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(tmp_path / kind))
        monkeypatch.setattr(platformdirs, f"user_{kind}_path", (tmp_path / kind).joinpath)


@pytest.fixture
def game(tmp_path):
    """RIGHT walks, 1 saves a coin, and 9 raises."""
    (tmp_path / "walker.py").write_text(GAME)
    return tmp_path / "walker.py"
