"""A Python game's fields, paths and pokes."""

import enum
import importlib
import os
from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass

import numpy as np
import pytest

import midp
from midp import Emulator, InputError
from midp.catalog import bundled_games
from midp.physics import Table

Point = namedtuple("Point", "x y")
CALLS = []


class Mode(enum.Enum):
    MENU = 1
    PLAY = 2


@dataclass(frozen=True)
class Rules:
    limit: int = 5


class Slotted:
    __slots__ = ("empty", "hp")


class Noisy(list):
    def __iter__(self):
        CALLS.append("iter")
        return super().__iter__()

    def __getitem__(self, index):
        CALLS.append("getitem")
        return super().__getitem__(index)

    @property
    def total(self):
        CALLS.append("total")
        return 1


class Hero(midp.Sprite):
    def getX(self):
        CALLS.append("getX")
        return super().getX()


class Zoo(midp.Game):
    WIDTH = 10
    lives = 3

    def start(self):
        self.score, self._secret, self.won, self.name, self.target = 0, 7, False, "Ann", None
        self.speed, self.mode, self.rules, self.at = (
            self.num("1.5"),
            Mode.MENU,
            Rules(),
            Point(1, 2),
        )
        self.grid, self.trail, self.noisy = [[1, 2], [3]], deque([4]), Noisy([5])
        self.by_key = defaultdict(int, {"a.b": 1, 2: 2, (3, -4): 3, Mode.PLAY: 4})
        self.pixels, self.data, self.big = np.ones((2, 2), np.uint8), bytearray(1), [0] * 5000
        self.enemy = Slotted()
        self.enemy.hp = 9
        self.image = midp.Image.createImage(8, 4)
        self.hero = Hero(self.image, 4, 4)
        self.hero.ammo, self.hero.game = 6, self
        self.tiles = midp.TiledLayer(3, 2, self.image, 4, 4)
        self.table = Table(self.num, 100, 100)
        self.table.add(20, 30, 5)
        self.library, self.handler = os, self.tick

    def tick(self):
        self.score += 1
        if self.frame == 3:
            self.boss = [Slotted()]
            self.boss[0].hp = 50

    def watch(self):
        return {"score": self.score, "speed": self.speed}


@pytest.fixture
def zoo():
    emulator = Emulator(Zoo)
    emulator.step(2)
    CALLS.clear()
    return emulator


def test_every_kind_of_value_is_listed_without_running_the_games_code(zoo):
    fields = zoo.fields()
    assert CALLS == []
    expected = {
        **{"lives": 3, "score": 2, "_secret": 7, "won": False, "name": "Ann", "mode": Mode.MENU},
        **{"speed": zoo.game.speed, "rules.limit": 5, "at.y": 2, "grid[1][0]": 3, "grid.length": 2},
        **{"trail[0]": 4, "noisy[0]": 5, 'by_key["a.b"]': 1, "by_key[2]": 2, "by_key[3,-4]": 3},
        **{'by_key["PLAY"]': 4, "pixels[1][1]": 1, "data[0]": 0, "big.length": 5000, "enemy.hp": 9},
        **{"hero.ammo": 6, "hero.x": 0, "hero.frame": 0, "tiles.cells[1][2]": 0, "random.seed": 0},
        "table.balls[0].y": zoo.game.num(30),
    }
    assert {path: fields.get(path) for path in expected} == expected
    hidden = (
        "WIDTH",
        "num",
        "fps",
        "_device",
        "library",
        "handler",
        "hero.game",
        "hero._",
        "image",
    )
    assert [path for path in fields if path.startswith((*hidden, "big[1024]"))] == []
    assert {path: zoo.peek(path) for path in fields} == fields


@pytest.mark.parametrize("game", bundled_games())
def test_the_bundled_games_list_what_peek_reads(game):
    emulator, plain = Emulator(game), Emulator(game)
    emulator.step(5)
    fields = emulator.fields(max_elements=8)
    assert len(fields) > 10 and {path: emulator.peek(path) for path in fields} == fields
    emulator.step(5)
    plain.step(10)
    assert emulator.digest == plain.digest


def test_peek_still_reads_properties_and_gives_none_for_what_is_not_there(zoo):
    assert zoo.peek("noisy.total") == 1
    assert [zoo.peek(path) for path in ("target.x", "grid[5][0]", "by_key[nobody]")] == [None] * 3
    assert "nobody" not in zoo.game.by_key


def test_an_attribute_that_is_set_later_can_be_watched():
    emulator = Emulator(Zoo, watch=["boss[0].hp"])
    assert emulator.watch()["boss[0].hp"] is None
    emulator.step(4)
    assert emulator.watch()["boss[0].hp"] == 50


@pytest.mark.parametrize("numbers", ["q16.16", "float", "float32"])
def test_pokes_take_effect_at_once_and_replay(numbers):
    emulator = Emulator(Zoo, numbers=numbers)
    emulator.step(2)
    number = emulator.game.num
    pokes = {
        **{"lives": 9, "score": 100, "won": True, "name": "", "mode": Mode.PLAY, "grid[0][1]": -1},
        **{"speed": number("0.1"), "by_key[3,-4]": 0, "pixels[0][1]": 255, "data[0]": 7},
        **{"enemy.hp": 1, "hero.x": 40, "hero.frame": 1, "tiles.cells[1][2]": 2, "random.seed": 5},
        **{"table.balls[0].x": number(50), "target": 3},
    }
    before = emulator.fields()
    for path, value in pokes.items():
        emulator.poke(path, value)
    assert emulator.fields() == before | pokes and Zoo.lives == 3
    assert type(emulator.game.speed) is type(number(1))
    emulator.step(3)
    replayed = Emulator(Zoo, input=midp.Log.parse(str(emulator.log)))
    replayed.step(5)
    assert replayed.fields() == emulator.fields() and replayed.log == emulator.log
    assert replayed.watch()["score"] == 103


REFUSED = [
    ("score", 1.5, "an int"),
    ("score", "1", "an int"),
    ("won", 1, "true or false"),
    ("name", 1, "a string"),
    ("mode", "OVER", "MENU or PLAY"),
    ("speed", 1e9, "out of range"),
    ("speed", float("nan"), "nan"),
    ("pixels[0][0]", 256, "0 to 255"),
    ("data[0]", 256, "range"),
    ("table.balls[0].x", 500, "outside the table"),
    ("tiles.cells[0][0]", 99, "tile"),
    ("grid", 1, "it is a list"),
    ("grid[7]", 1, "not there"),
    ("grid.length", 0, "only be read"),
    ("at.x", 0, "only be read"),
    ("rules.limit", 0, "only be read"),
    ("by_key[new]", 1, "not there"),
    ("scor", 1, "did you mean score"),
    ("noisy.total", 1, "plain values"),
    ("WIDTH", 1, "plain values"),
    ("fps", 1, "plain values"),
    ("speed.raw", 1, "plain values"),
    ("num.name", "x", "plain values"),
    ("_device.frame", 0, "plain values"),
    ("hero._x", 1, "plain values"),
    ("tiles._cells[0][0]", 99, "plain values"),
    ("table._store.rows[0][0]", 1, "plain values"),
    ("random._state", 1, "plain values"),
    ("library.sep", "x", "cannot poke"),
    ("handler.__func__.__globals__[CALLS]", 1, "cannot poke"),
    ("__class__.lives", 1, "plain values"),
    ("__dict__[score]", 1, "plain values"),
    ("mode._value_", 5, "plain values"),
]


def test_a_poke_reaches_only_plain_values_and_a_refused_one_leaves_no_trace(zoo):
    fields, log = zoo.fields(), zoo.log
    for path, value, message in REFUSED:
        with pytest.raises(InputError, match=message):
            zoo.poke(path, value)
    assert (zoo.fields(), zoo.log, CALLS) == (fields, log, [])


class Watchful(type):
    def __getattr__(cls, name):
        CALLS.append(name)
        raise AttributeError(name)


class Doubled:
    def __get__(self, instance, owner):
        CALLS.append("get")
        return instance and 2 * vars(instance)["size"]

    def __set__(self, instance, value):
        vars(instance)["size"] = value


class Hooked(metaclass=Watchful):
    size = Doubled()

    def __init__(self):
        self.size, self.hp = 1, 2

    def __getattribute__(self, name):
        CALLS.append(name)
        return super().__getattribute__(name)


class NoisyPoint(Point):
    def __iter__(self):
        CALLS.append("iter")
        return super().__iter__()


class Level(enum.IntEnum):
    EASY = 1
    HARD = 2


class Power(enum.Flag):
    FAST = 1
    TALL = 2


class Odd(midp.Game):
    board = [[1, 2]]  # noqa: RUF012
    chosen = None

    def start(self):
        self.hooked, self.at, self.count = Hooked(), NoisyPoint(1, 2), 0
        self.level, self.power = Level.EASY, Power.FAST
        self.by_point, self.by_other = {Point(1, 2): 3, 10**30: 4}, {0.5: 5, ("a", 1): [6]}
        self.words, self.small = np.array(["ab"]), np.zeros(1, np.float32)


def test_no_hook_of_an_object_or_its_class_runs():
    emulator = Emulator(Odd)
    CALLS.clear()
    fields = emulator.fields()
    emulator.poke("hooked.hp", 3)
    assert CALLS == [] and (fields["hooked.hp"], fields["at.y"]) == (2, 2)
    assert "hooked.size" not in fields and emulator.peek("hooked.size") == 2


def test_class_attributes_and_dicts_with_any_keys_are_listed():
    emulator = Emulator(Odd)
    fields = emulator.fields()
    expected = {
        **{"board[0][1]": 2, "by_point[1,2]": 3, f"by_point[{10**30}]": 4},
        **{"by_other.keys[0]": 0.5, "by_other.values[0]": 5, "by_other.values[1][0]": 6},
    }
    assert {path: fields.get(path) for path in expected} == expected
    assert {path: emulator.peek(path) for path in fields} == fields
    assert callable(emulator.peek("by_other.values"))


def test_an_enum_takes_its_number_and_flags_combine():
    emulator = Emulator(Odd)
    pokes = {"level": 2, "count": Level.HARD, "power": Power.FAST | Power.TALL, "chosen": 1}
    for path, value in pokes.items():
        emulator.poke(path, value)
    replayed = Emulator(Odd, input=midp.Log.parse(str(emulator.log)))
    replayed.step()
    assert {path: replayed.peek(path) for path in pokes} == pokes
    assert replayed.peek("level") is Level.HARD


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("level", 3, "EASY or HARD"),
        ("power", 4, "FAST or TALL"),
        ("words[0]", "longer", "only be read"),
        ("small[0]", 1e300, "cannot hold"),
        ("board[0][0]", 9, "class attribute"),
        ("nothing", 1, "choose from at, board, by_other, by_point, chosen, count, "),
    ],
)
def test_a_poke_is_never_cut_short_nor_kept_in_a_class(path, value, message):
    with pytest.raises(InputError, match=message):
        Emulator(Odd).poke(path, value)


SHARING = """
import midp

class Settings:
    def __init__(self):
        self.gravity = 1

LEVELS, SETTINGS = [[1, 2], [3, 4]], Settings()

class Sharing(midp.Game):
    def start(self):
        self.level = self.alias = LEVELS[0]
        self.settings = SETTINGS

    def watch(self):
        return {"own": self.alias[0], "global": LEVELS[0][0], "gravity": self.settings.gravity}
"""


@pytest.mark.parametrize("as_class", [False, True])
def test_a_poke_does_not_outlast_its_run_in_a_global(tmp_path, monkeypatch, as_class):
    game = tmp_path / "sharing_game.py"
    game.write_text(SHARING)
    if as_class:
        monkeypatch.syspath_prepend(tmp_path)
        game = importlib.import_module("sharing_game").Sharing
    emulator = Emulator(game)
    emulator.step(2)
    before, state = emulator.watch(), emulator.save_state()
    emulator.poke("level[0]", 9)
    assert emulator.watch() == before | {"own": 9}
    if as_class:
        with pytest.raises(InputError, match="inside a global"):
            emulator.poke("settings.gravity", 5)
    else:
        emulator.poke("settings.gravity", 5)
    emulator.step(2)
    assert midp.verify(emulator.log, game).in_sync
    emulator.load_state(state)
    assert emulator.watch() == before == Emulator(game).watch()
