"""Copies of Python games that hold less usual things, or whose code is in less usual places."""

import copy
import importlib
import pickle
import sys

import pytest

from midp import Emulator, Font, Game, Image, InputError, Sprite, num
from tests.emulator.copies import (
    assert_copies_go_on_alike,
    copies_of,
    digests_from,
    elsewhere,
    future,
    futures,
    python,
)

KINDS = """
class Kind:
    def __init__(self, name):
        self.name = name

WALL, FLOOR, NOTHING = Kind("wall"), Kind("floor"), object()
SOLID = {Kind("rock"), Kind("ice"), WALL}
"""

HEAD = """
import collections, dataclasses, enum, functools, itertools, random, re, typing, weakref
import numpy as np
from midp import Font, Game, Image, Sprite, TiledLayer, collision, num
from midp.physics import Table
import kinds
from kinds import WALL

class Mood(enum.Enum):
    CALM, CROSS = object(), object()

class Side(enum.Flag):
    LEFT, RIGHT = 1, 2

@dataclasses.dataclass(frozen=True, slots=True)
class Point:
    x: int
    y: typing.Any = num("0.3")

class Cell:
    def __init__(self, at):
        self.at, self.near = at, set()

    def __hash__(self):
        return hash(self.at)

Pair = collections.namedtuple("Pair", "a b")
EASING = {"in": lambda t: t * t, "out": lambda t: -t}
FONT, ART = Font.getFont(0, 1, 16), Image.createRGBImage([-1, 0, 0, -1] * 16, 8, 8, True)

@functools.cache
def square(n):
    return n * n

def counter():
    count = 0
    def bump():
        nonlocal count
        count += 1
    return bump, lambda: count

def chain(length):
    first = None
    for _ in range(length):
        first, first.next = kinds.Kind("link"), first
    return first

def grid():
    cells = [Cell((x, 0)) for x in range(3)]
    for cell in cells:
        cell.near.update(cells)
    return cells

def local_object():
    class Local:
        def wall(self):
            return WALL
    return Local()

def views():
    whole = np.zeros((30, 30), int)
    return whole, whole[::-1, 1]

def sprites():
    pair, tiles = (Sprite(ART), Sprite(ART)), TiledLayer(2, 2, ART, 4, 4)
    tiles.fillCells(0, 0, 2, 2, 1)
    return *pair, tiles

def collide(a, b, tiles):
    a.move(1, 0)
    found = len(collision.pairs([a, b], True))
    return a.collidesWith(b, True), a.collidesWith(tiles, True), found

def table():
    table = Table(num, 100, 100, friction=num("0.125"))
    cue = table.add(50, 80, radius=8)
    table.add(52, 40, radius=8)
    table.add_peg(20, 20, 5)
    table.throw(cue, 0, -300)
    return table, cue, table.predict()

@dataclasses.dataclass
class Bag:
    items: list = dataclasses.field(default_factory=list)

def drawing():
    image = Image.createImage(20, 20)
    return image, image.getGraphics()
"""

BODY = """
class Keeper(Game):
    def start(self):
        self.value = None
        self.kept = {}

    def paint(self, g):
        kept = self.kept
        self.value = {}

    def watch(self):
        return {{"value": self.value}}
"""

CASES = {
    "constant": ("WALL", "kept is WALL"),
    "constant of a module": (
        "[kinds.FLOOR, kinds.NOTHING]",
        "kept == [kinds.FLOOR, kinds.NOTHING]",
    ),
    "constants in a set": ("list(kinds.SOLID)", "set(kept) == kinds.SOLID"),
    "constant as a key": ("{WALL: 1}", "kept[WALL]"),
    "enum": ("Mood.CROSS, Side(3)", "kept == (Mood.CROSS, Side.LEFT | Side.RIGHT)"),
    "dataclass": ("{Point(1)}", "Point(1) in kept and str(Point(1).y)"),
    "named tuple": ("Pair(WALL, [])", "type(kept) is Pair and kept.a is WALL"),
    "lambda in a table": ("EASING['out']", "kept is EASING['out']"),
    "lambda": ("lambda n=2: (self.frame * n, self.kept.__name__, WALL.name)", "kept()"),
    "shared cell": ("counter()", "kept[0]() or kept[1]()"),
    "method": ("functools.partial(self.random.nextInt, 99)", "kept()"),
    "cache": ("square, functools.cache(lambda: WALL)", "kept[0] is square and kept[1]() is WALL"),
    "iterator": ("iter(list(range(99))), random.Random(1)", "next(kept[0]), kept[1].random()"),
    "default": ("collections.defaultdict(lambda: WALL)", "kept[self.frame] is WALL"),
    "modules": ("kinds, re, re.compile('a')", "kept[:2] == (kinds, re)"),
    "weak reference": ("weakref.ref(self)", "kept() is self"),
    "local class": ("local_object()", "kept.wall() is WALL"),
    "long chain": ("chain(5000)", "kept.next.next.name"),
    "sets in a cycle": ("grid()", "kept[0] in kept[1].near"),
    "view": ("views()", "kept[1].__iadd__(1) is None or int(kept[0].sum())"),
    "number": ("[num('0.1') * 3, Point(0).y]", "kept.append(kept[-1] + kept[0]) or kept[-1]"),
    "number system": ("num('0.5')", "self.num is kept.system is num(1).system"),
    "class method": ("type(self.num).named", "kept('q16.16') is self.num"),
    "font": ("FONT, Font.getDefaultFont()", "[it.stringWidth('Hello') for it in kept]"),
    "physics": ("table()", "kept[0].step(1), kept[1].y, len(kept[0].contacts), kept[2].frames"),
    "fields": ("Bag([1])", "dataclasses.asdict(kept) | {'new': Bag().items}"),
    "sprites": ("sprites()", "collide(*kept), [it.paint(g) for it in kept]"),
    "queued drawing": (
        "drawing()",
        "kept[1].drawImage(ART, self.frame, 0, 0), kept[1].drawString('a', self.frame, 0, 0), "
        "g.drawImage(kept[0], 0, 0, 0)",
    ),
}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """A file for each case, in one folder."""
    folder = tmp_path_factory.mktemp("games")
    (folder / "kinds.py").write_text(KINDS)
    paths = {case: folder / f"keeper_{number}.py" for number, case in enumerate(CASES)}
    for case, path in paths.items():
        path.write_text(HEAD + BODY.format(*CASES[case]))
    return paths


def played(game, frames=3):
    emulator = Emulator(game, phone="nokia-6600")
    emulator.step(frames)
    return emulator


@pytest.mark.parametrize("case", CASES)
def test_what_a_game_holds_is_copied(games, case):
    assert assert_copies_go_on_alike(played(games[case]))["value"]


def test_what_a_game_holds_goes_to_another_process(games):
    emulators = [played(path) for path in games.values()]
    options = {"phone": "nokia-6600"}
    states = [(path, options, played(path).save_state()) for path in games.values()]
    assert elsewhere(futures, emulators) == futures(emulators)
    assert elsewhere(digests_from, states) == [it.digest for it in emulators for _ in range(2)]


CLASSES = """
import importlib, pickle, sys
from midp import Emulator
from tests.emulator.copies import *

def load(path):
    if sys.argv[1] == "imported":
        return importlib.import_module(Path(path).stem).Keeper
    notebook = {"__name__": "__main__"}
    exec(Path(path).read_text(), notebook)
    return notebook["Keeper"]

if sys.argv[2] == "send":
    emulators = [Emulator(load(path), phone="nokia-6600") for path in sys.argv[3:]]
    for emulator in emulators:
        emulator.step(2)
        assert assert_copies_go_on_alike(emulator, 1)["value"]
    data = pickle.dumps([(emulator, emulator.save_state()) for emulator in emulators])
    Path("sent").write_bytes(pickle.dumps((data, futures(emulators))))
else:
    data, wanted = pickle.loads(Path("sent").read_bytes())
    for (emulator, state), expected in zip(pickle.loads(data), wanted, strict=True):
        assert future(emulator) == expected
        for other in (emulator, Emulator(type(emulator.game), phone="nokia-6600")):
            other.load_state(state)
            assert future(other)[1] == expected[1]
        assert_copies_go_on_alike(emulator, 1)
"""


@pytest.mark.parametrize("where", ["imported", "in a notebook"])
def test_a_class_goes_to_another_process(games, where):
    folder = games["constant"].parent
    python("-c", CLASSES, where, "send", *games.values(), cwd=folder)
    python("-c", CLASSES, where, "receive", cwd=folder)


SCRIPT = """
import multiprocessing
from midp import Emulator, Game

class Kind:
    pass

WALL, FLOOR = Kind(), Kind()
current = WALL

class Walker(Game):
    def start(self):
        global current
        self.under, current = FLOOR, FLOOR

    def watch(self):
        return {"floor": self.under is FLOOR, "same": self.under is current, "at": self.frame}

def go_on(emulator, state):
    own = Emulator(Walker)
    own.load_state(state)
    for each in (emulator, own):
        each.step(5)
    return emulator, own, own.save_state()

if __name__ == "__main__":
    Emulator(Walker)
    emulator = Emulator(Walker)
    emulator.step(5)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        *returned, state = pool.apply_async(go_on, (emulator, emulator.save_state())).get(120)
    emulator.step(5)
    print([(it.digest == emulator.digest, type(it.game) is Walker) for it in returned])
    emulator.load_state(state)
    print(emulator.watch())
"""


def test_a_script_s_class_goes_to_a_spawned_worker_and_back(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    assert python(tmp_path / "script.py").decode().splitlines() == [
        "[(True, True), (True, True)]",
        "{'floor': True, 'same': True, 'at': 10}",
    ]


GLOBALS = """
import itertools, threading
from midp import Game

class Stats:
    made = 0

    def __init__(self):
        self.ticks = []

STATS, LEVELS, IDS, LOCK, score = Stats(), [[0], [1]], itertools.count(), threading.Lock(), 0
LINES = (line for line in "ab")

class Untidy(Game):
    def start(self):
        self.stats, self.level = STATS, LEVELS[1]

    def tick(self):
        global score
        with LOCK:
            score += 1
        Stats.made += 1
        self.stats.ticks.append(next(IDS))
        self.level.append(0)

    def watch(self):
        return {"all": (score, Stats.made, STATS.ticks, LEVELS)}
"""


@pytest.mark.filterwarnings("ignore:Pickle, copy:DeprecationWarning")
def test_a_copy_of_a_game_from_a_file_has_globals_of_its_own(tmp_path):
    (tmp_path / "game.py").write_text(GLOBALS)
    assert assert_copies_go_on_alike(played(tmp_path))["all"][:3] == (13, 13, list(range(13)))


def test_a_copied_state_does_not_lead_back_to_the_original_s_globals(tmp_path):
    (tmp_path / "game.py").write_text(GLOBALS)
    emulator = played(tmp_path)
    twin, state = copy.deepcopy((emulator, emulator.save_state()))
    twin.load_state(state)
    twin.step(4)
    assert emulator.watch()["all"][:3] == (3, 3, [0, 1, 2])


LATE = """
from midp import Game

class Late(Game):
    kept = None

    def tick(self):
        if self.frame > 1:
            from levels.second import kinds
            self.kept = self.kept or kinds.WALL
            self.same = self.kept is kinds.WALL

    def watch(self):
        return {"same": getattr(self, "same", None)}
"""


def test_a_module_that_is_imported_as_the_game_runs(tmp_path):
    (tmp_path / "game.py").write_text(LATE)
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels/second.py").write_text("from . import kinds")
    (tmp_path / "levels/kinds.py").write_text(KINDS)
    emulator = played(tmp_path)
    state = pickle.loads(pickle.dumps(emulator.save_state()))
    assert assert_copies_go_on_alike(emulator) == {"same": True}
    assert digests_from([(tmp_path, {"phone": "nokia-6600"}, state)]) == [emulator.digest] * 2

    (tmp_path / "levels/kinds.py").write_text(KINDS + "MORE = 1")
    other = played(tmp_path, 1)
    with pytest.raises(InputError, match=r"kinds\.py has changed"):
        other.load_state(state)
    assert future(other) == future(played(tmp_path, 1))


def test_a_class_whose_module_has_changed_or_gone(tmp_path, monkeypatch):
    path = tmp_path / "late_game.py"
    path.write_text(LATE)
    monkeypatch.syspath_prepend(tmp_path)
    data = pickle.dumps(Emulator(importlib.import_module("late_game").Late))
    monkeypatch.setattr("midp.emulator.python.classes._sent", {})  # as in another process
    path.write_text(LATE + "MORE = 1")
    with pytest.raises(InputError, match="the file of Late has changed"):
        pickle.loads(data)
    path.unlink()
    del sys.modules["late_game"]
    with pytest.raises(InputError, match="the game Late: No module named 'late_game'"):
        pickle.loads(data)


class Art:
    def __init__(self):
        self.sky = Image.createImage(4, 4)


ART, FONT, STEP = Art(), Font.getDefaultFont(), num("0.3")


def test_copying_leaves_a_class_and_its_constants_as_they_are():
    class Painter(Game):
        def start(self):
            self.art, self.hero, self.font, self.x = ART, Sprite(ART.sky), FONT, STEP

        def tick(self):
            self.x += STEP

        def watch(self):
            return {"x": self.x, "art": self.art is ART, "height": self.font.getHeight()}

    emulator, sky, tick = Emulator(Painter, phone="nokia-3410"), ART.sky, Painter.tick
    copy.deepcopy(emulator)
    assert ART.sky is sky
    assert assert_copies_go_on_alike(emulator)["art"]
    assert Painter.tick is tick
    assert {type(twin.game) for twin in copies_of(emulator)} == {Painter}


@pytest.mark.parametrize("how", [copy.deepcopy, pickle.dumps])
def test_what_cannot_be_copied_is_named(how):
    class Waves(Game):
        def start(self):
            self.waves = (wave for wave in range(3))

    with pytest.raises(InputError, match=r"self\.waves holds a generator"):
        how(Emulator(Waves))


FILLER = """
from midp import Game, Image, OutOfMemoryError, Sprite

HERO, LATER = Image.createImage(100, 200), []

class Filler(Game):
    def start(self):
        self.hero, self.images = Sprite(HERO), [Image.createImage(100, 100)]
        LATER.append(Image.createImage(100, 100))

    def tick(self):
        try:
            while self.frame == 4:
                self.images.append(Image.createImage(20, 20))
        except OutOfMemoryError:
            pass

    def watch(self):
        return {"images": len(self.images)}
"""


def test_a_copy_has_as_much_room_on_its_heap(tmp_path):
    (tmp_path / "game.py").write_text(FILLER)
    assert assert_copies_go_on_alike(Emulator(tmp_path, phone="nokia-7210"))["images"] > 100
