"""Save states of games that keep their state in less usual places."""

import functools
import itertools
import weakref

import numpy as np
import PIL.Image
import pytest

from midp import Emulator, Font, Game, Image, InputError, Random, Sprite

EASING = {"straight": lambda t: t}
FONT = Font.getDefaultFont()


def counted(function):
    calls = 0

    @functools.wraps(function)
    def wrapper():
        nonlocal calls
        calls += 1
        return calls, function()

    return wrapper


@counted
def resting():
    pass


def bump(game):
    game.kept[1] += 1
    return game.grid


def assert_goes_on_alike(game, **options):
    emulator = Emulator(game, **options)
    emulator.step(3)
    state = emulator.save_state()
    emulator.step(5)
    wanted = emulator.digest, emulator.watch()
    for other in (emulator, Emulator(game, **options)):
        other.load_state(state)
        other.load_state(other.save_state())
        other.step(5)
        assert other.digest == wanted[0]
    return wanted[1]


CASES = {
    "iterator": (lambda game: iter(game.waves), lambda game: next(game.kept)),
    "reversed": (lambda game: reversed(game.waves), lambda game: next(game.kept)),
    "cycle": (lambda game: itertools.cycle(game.waves), lambda game: next(game.kept)),
    "method": (lambda game: game.roll, lambda game: game.kept == game.roll),
    "wrapped method": (lambda game: counted(game.roll), lambda game: game.kept()),
    "cached method": (lambda game: functools.lru_cache(0)(game.roll), lambda game: game.kept()),
    "wrapped function": (lambda game: resting, lambda game: game.kept is resting),
    "lambda": (lambda game: EASING["straight"], lambda game: game.kept is EASING["straight"]),
    "array view": (lambda game: game.grid[::-1, 1], bump),
    "another phone's font": (lambda game: FONT, lambda game: game.kept.getHeight()),
}


@pytest.mark.filterwarnings("ignore:Pickle, copy:DeprecationWarning")
@pytest.mark.parametrize("case", CASES)
def test_a_state_keeps_what_is_shared_and_what_is_the_same(case):
    keep, use = CASES[case]

    class Keeper(Game):
        def start(self):
            self.waves, self.grid = list(range(20)), np.zeros((3, 3), int)
            self.kept = keep(self)

        def roll(self):
            return self.random.nextInt(), super().getWidth()

        def tick(self):
            self.value = use(self)

        def watch(self):
            return {"value": self.value}

    assert_goes_on_alike(Keeper, phone="nokia-3410")


FILLER = """
from midp import Game, Image, OutOfMemoryError, Sprite

class Art:
    def __init__(self):
        self.sky = Image.createImage(100, 200)

ART, HERO = Art(), Image.createImage(100, 200)

class Filler(Game):
    def start(self):
        self.art, self.hero, self.images = ART, Sprite(HERO), []

    def tick(self):
        try:
            while self.frame == 4:
                self.images.append(Image.createImage(50, 50))
        except OutOfMemoryError:
            pass

    def watch(self):
        return {"images": len(self.images)}
"""


def test_a_module_s_images_are_charged_once(tmp_path):
    (tmp_path / "game.py").write_text(FILLER)
    room = 200 * 1024 - 2 * 100 * 200 * 2 - 64
    assert assert_goes_on_alike(tmp_path, phone="nokia-7210") == {"images": room // (50 * 50 * 2)}


def test_a_plain_sprite_takes_a_game_s_own_attributes():
    class Tagger(Game):
        def start(self):
            self.shot = Sprite(Image.createImage(1, 1))
            self.shot.speed, self.target = 0, weakref.ref(self.shot)

        def tick(self):
            self.target().speed += 1

        def watch(self):
            return {"speed": self.shot.speed}

    assert assert_goes_on_alike(Tagger) == {"speed": 8}


LEVEL_BY_SEED = """
from midp import Game, Image

class Levels(Game):
    def start(self):
        self.level = Image.createImage(f"/{self.random.nextInt(1000) % 2}.png")

    def paint(self, g):
        g.drawImage(self.level, 0, 0, 0)
"""


@pytest.fixture
def levels(tmp_path):
    """A game that starts from one of two pictures, and a seed for each."""
    (tmp_path / "levels.py").write_text(LEVEL_BY_SEED)
    for number, colour in enumerate(["red", "blue"]):
        PIL.Image.new("RGB", (4, 4), colour).save(tmp_path / f"{number}.png")
    seeds = {Random(seed).nextInt(1000) % 2: seed for seed in range(20)}
    return tmp_path / "levels.py", seeds[0], seeds[1]


def test_a_state_loads_where_another_seed_chose_other_files(levels):
    game, red, blue = levels
    first, second = Emulator(game, seed=red), Emulator(game, seed=blue)
    assert first.log.header.game_hash != second.log.header.game_hash
    first.step(2)
    second.load_state(first.save_state())
    first.step(2)
    second.step(2)
    assert second.screen[0, 0].tolist() == [255, 0, 0]
    assert (second.digest, second.log.header) == (first.digest, first.log.header)


def test_a_state_is_refused_when_a_file_that_both_started_with_differs(levels):
    game, red, _ = levels
    state = Emulator(game, seed=red).save_state()
    PIL.Image.new("RGB", (4, 4), "green").save(game.with_name("0.png"))
    with pytest.raises(InputError, match="different game"):
        Emulator(game, seed=red).load_state(state)


CLASS_CONSTANT = """
from midp import Game

class Kind:
    WALL = object()

class Walker(Game):
    def start(self):
        self.kind, self.under = Kind, Kind.WALL

    def watch(self):
        return {"wall": self.under is Kind.WALL}
"""


def test_a_class_s_constants_are_found_after_a_state_has_held_a_class(tmp_path):
    (tmp_path / "game.py").write_text(CLASS_CONSTANT)
    for _ in range(2):
        assert assert_goes_on_alike(tmp_path) == {"wall": True}
