import collections
import copy
import dataclasses
import enum
import functools
import gc

import pytest

import midp
from midp import Emulator, Game, Image, Log, Sprite
from midp.emulator import crash_frame


class Listener(Game):
    def start(self):
        self.heard, self.states = [], []

    def showNotify(self):
        self.heard.append(self.isShown())

    def keyPressed(self, code):
        self.heard.append((self.frame, "down", code))

    def keyReleased(self, code):
        self.heard.append((self.frame, "up", code))

    def pointerReleased(self, x, y):
        self.heard.append((self.frame, x, y))

    def tick(self):
        self.states.append(self.getKeyStates())


def test_events_reach_the_game_in_order_with_the_phone_s_codes():
    log = "0 press UP\n0 press UP\n1 tap SOFT_LEFT\n2 release UP\n2 touch 1 2\n3 drag 5 6\n3 lift"
    emulator = Emulator(Listener, phone="motorola-v3", input=Log.parse(log))
    emulator.step(4)
    assert emulator.game.heard == [
        True, (0, "down", -1), (1, "down", -21), (2, "up", -21), (2, "up", -1), (3, 5, 6),
    ]  # fmt: skip


def test_key_states_latch_and_two_keys_can_share_an_action():
    log = "0 press FIRE\n0 release FIRE\n2 press 2\n2 press UP\n3 release UP\n4 release 2\n5 tap 1"
    emulator = Emulator(Listener, input=Log.parse(log))
    emulator.step(7)
    assert emulator.game.states == [256, 0, 2, 2, 0, Game.GAME_A_PRESSED, 0]


def test_a_game_canvas_shows_only_what_is_flushed():
    class Flusher(Game):
        def __init__(self):
            super().__init__(True)

        def keyPressed(self, code):
            raise AssertionError("game keys are suppressed")

        def tick(self):
            self.getGraphics().fillRect(0, 0, 9, 9)
            self.flushGraphics(0, 0, 2, 1)

    emulator = Emulator(Flusher, screen="3x2")
    emulator.tap("FIRE")
    emulator.step()
    assert emulator.screen[..., 0].tolist() == [[0, 0, 255], [255, 255, 255]]


@pytest.mark.parametrize(
    ("phone", "shape", "colour"),
    [
        ("generic", (320, 240), [0x37, 0x9A, 0xC5]),
        ("nokia-7210", (128, 128), [0x33, 0x99, 0xCC]),
        ("nokia-6600", (208, 176), [49, 153, 197]),
        ("nokia-3410", (65, 96), [255, 255, 255]),
    ],
)
def test_the_screen_has_the_phone_s_size_and_depth(phone, shape, colour):
    class Flat(Game):
        def paint(self, g):
            g.setColor(0x379AC5)
            g.fillRect(0, 0, 999, 999)
            self.shown = g.getDisplayColor(0x379AC5)

    emulator = Emulator(Flat, phone=phone)
    emulator.step()
    assert emulator.screen.shape == (*shape, 3) and emulator.screen[5, 5].tolist() == colour
    assert list(emulator.game.shown.to_bytes(3, "big")) == colour


def test_an_argument_beats_the_log_which_beats_the_game():
    class Choosy(Game):
        fps, default_phone, default_numbers = 30, "nokia-7210", "q24.8"

    def chosen(**options):
        game = Emulator(Choosy, **options).game
        return game.getWidth(), game.num.name, game.fps

    log = Log.parse("phone: nokia-6600\nnumbers: float\nfps: 7")
    assert chosen() == (128, "q24.8", 30)
    assert chosen(input=log) == (176, "float", 7)
    assert chosen(input=log, phone="generic", numbers="q8.8") == (240, "q8.8", 7)
    emulator = Emulator(Choosy)
    start = emulator.game.currentTimeMillis()
    emulator.step(2)
    assert emulator.game.currentTimeMillis() - start == 66


class Hoarder(Game):
    keep = True

    def start(self):
        self.kept = []

    def tick(self):
        cycle = [Image.createImage(100, 100)]
        cycle.append(cycle)
        if self.keep:
            self.kept.append(cycle)


@pytest.mark.parametrize("threshold", [1, 10**6])
def test_the_heap_fills_at_the_same_frame_whenever_python_collects(threshold):
    before = gc.get_threshold()
    gc.set_threshold(threshold, 10**6, 10**6)
    try:
        emulator = Emulator(Hoarder, phone="nokia-7210")
        emulator.step(3)
        state = emulator.save_state()
        for _ in range(2):
            with pytest.raises(midp.OutOfMemoryError) as raised:
                emulator.step(100)
            assert crash_frame(raised.value) == 200 * 1024 // (100 * 100 * 2)
            emulator.load_state(state)
    finally:
        gc.set_threshold(*before)


def test_a_game_that_drops_its_images_runs_on():
    class Dropper(Hoarder):
        keep = False

    assert midp.run(Dropper, phone="nokia-7210", frames=200).heap_peak == 200 * 1024


class Kind:
    pass


WALL, NOTHING, UP = Kind(), object(), (0, -1)
Mood = enum.Enum("Mood", "CALM CROSS")
Pair = collections.namedtuple("Pair", "first second")


@dataclasses.dataclass(frozen=True)
class Spot:
    x: int


class Tangle(Game):
    def start(self):
        count = 0

        def counter():
            nonlocal count
            count += 1
            return count

        self.counter, self.again = counter, functools.partial(lambda f=counter: f())
        self.kinds = [WALL, NOTHING, UP, Mood.CALM, "a" * self.fps]
        self.trail = collections.deque([1], maxlen=5)
        self.push, self.me = self.trail.append, self.tick
        self.spots = {Spot(1): Pair([], self)}
        self.canvas = Image.createImage(8, 8)
        self.pen, self.sprite = self.canvas.getGraphics(), Sprite(self.canvas)
        self.dot = Sprite(Image.createRGBImage([0xFF00FF00], 1, 1, True))
        self.chain = None
        for _ in range(3000):
            self.chain = Pair(Kind(), self.chain).first.__dict__.setdefault("x", [self.chain])

    def tick(self):
        self.push(self.counter() + self.again() + self.random.nextInt(99) + self.getKeyStates())
        self.pen.fillRect(self.frame % 8, self.frame // 8, 1, 1)
        self.spots[Spot(1)].first.append(self.currentTimeMillis())
        self.dot.move(1, 0)

    def paint(self, g):
        self.g = getattr(self, "g", g)
        self.sprite.move(1, 1)
        self.sprite.paint(self.g)
        self.dot.paint(g)

    def watch(self):
        same = [a is b for a, b in zip(self.kinds, (WALL, NOTHING, UP, Mood.CALM), strict=False)]
        mine = self.me.__self__ is self is self.spots[Spot(1)].second
        hit = self.dot.collidesWith(self.sprite, True)
        return {"trail": self.trail, "times": self.spots[Spot(1)].first, "ok": [*same, mine, hit]}


def test_a_state_goes_on_bit_for_bit_here_or_in_another_emulator():
    emulator = Emulator(Tangle, seed=5)
    emulator.press("LEFT")
    emulator.step(9)
    emulator.tap("FIRE")
    state, picture = emulator.save_state(), emulator.screen
    emulator.step(30)
    wanted = emulator.digest, emulator.log, emulator.watch()
    assert all(wanted[2]["ok"][:5])
    for other in (emulator, emulator, Emulator(Tangle)):
        other.load_state(state)
        assert other.frame == 9 and (other.screen == picture).all()
        other.load_state(other.save_state())
        other.step(30)
        assert (other.digest, other.log, other.watch()) == wanted


def test_the_log_is_cut_back_with_the_state_and_still_verifies(drop):
    emulator = Emulator(drop)
    emulator.step(25)
    early = emulator.save_state()
    emulator.tap("FIRE")
    emulator.step(30)
    late = emulator.save_state()
    emulator.load_state(early)
    emulator.step(7)
    assert midp.verify(emulator.log, drop).outcome == {"flaps": 0}
    emulator.load_state(late)
    result = midp.verify(emulator.log, drop)
    assert (result.in_sync, result.frames, result.outcome) == (True, 55, {"flaps": 1})


def test_what_cannot_be_saved_or_loaded_is_named(drop):
    class Lazy(Game):
        def start(self):
            self.boss = Kind()
            self.boss.script = [(n for n in range(3))]

    with pytest.raises(midp.InputError, match=r"self\.boss\.script holds a generator"):
        Emulator(Lazy).save_state()
    with pytest.raises(midp.InputError, match="different phone"):
        Emulator(drop).load_state(Emulator(drop, phone="nokia-3410").save_state())
    with pytest.raises(midp.InputError, match="different game"):
        Emulator(Tangle).load_state(Emulator(Listener).save_state())


def test_a_deep_copy_of_a_sprite_stands_alone():
    sprite = Sprite(Image.createRGBImage([0xFF000000], 1, 1, True))
    assert sprite.collidesWith(sprite, True)
    twin = copy.deepcopy(sprite)
    del sprite
    assert twin.collidesWith(twin, True)


def test_each_emulator_has_its_own_modules_and_the_game_s_folder(tmp_path):
    (tmp_path / "counter.py").write_text("seen = []")
    (tmp_path / "data.txt").write_text("hello")
    (tmp_path / "game.py").write_text(
        "from __future__ import annotations\n"
        "import dataclasses, counter, midp\nfrom .counter import seen\n"
        "@dataclasses.dataclass\nclass Thing:\n    size: int\n"
        "class G(midp.Game):\n"
        "    def start(self):\n        @dataclasses.dataclass\n        class Late: size: int\n"
        "    def tick(self): counter.seen.append(self.resource('/x/../data.txt'))\n"
        "    def watch(self): return {'seen': seen}\n"
    )
    first, second = Emulator(tmp_path), Emulator(tmp_path)
    first.step(2)
    second.step(1)
    assert (first.watch(), second.watch()) == ({"seen": [b"hello"] * 2}, {"seen": [b"hello"]})
    with pytest.raises(midp.IOException):
        first.game.resource(f"../{tmp_path.name}/data.txt")


def test_a_game_can_import_from_its_folder_s_own_package(tmp_path, cli):
    (tmp_path / "__init__.py").write_text("from .sizes import TILE")
    (tmp_path / "sizes.py").write_text("TILE = 8")
    (tmp_path / "game.py").write_text(
        "import midp\nfrom . import TILE\nclass G(midp.Game):\n    tile = TILE"
    )
    assert Emulator(tmp_path).peek("tile") == 8
    (tmp_path / "__init__.py").write_text("TILE = 0.5")
    assert "__init__.py:1" in cli("check", tmp_path).out


def test_watching_a_field_by_name(drop):
    assert midp.run(drop, frames=1, watch=["gravity.raw"]).watch["gravity.raw"] == 6554
    with pytest.raises(midp.InputError, match="did you mean gravity"):
        Emulator(drop, watch=["gravty"])


def test_a_value_with_an_address_in_it_cannot_be_watched():
    class Careless(Game):
        def watch(self):
            return {"boss": [Kind()]}

    with pytest.raises(TypeError, match="'boss' holds a Kind"):
        Emulator(Careless).step()


def test_a_suspended_game_stands_still_and_gets_no_keys():
    class Diary(midp.Game):
        def start(self):
            self.notes = []

        def tick(self):
            self.notes.append("tick")

        def showNotify(self):
            self.notes.append("show")

        def hideNotify(self):
            self.notes.append(f"hide {self.isShown()} {self.getKeyStates()}")

        def keyReleased(self, code):
            self.notes.append("release")

    log = midp.Log.parse("0 press STAR\n1 suspend\n2 tap UP\n3 resume\n4 quit\n5 resume")
    emulator = midp.Emulator(Diary, input=log)
    emulator.step(7)
    hidden = "hide False 0"
    assert emulator.game.notes == ["show", "tick", "release", hidden, "show", "tick", hidden]
