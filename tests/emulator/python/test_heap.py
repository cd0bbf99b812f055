"""A Python game's heap holds what the game can reach: no more, and no less."""

import functools
import sys
import types
from collections import deque

import numpy as np
import pytest

import midp
from midp import Emulator, Game, Image, Sprite
from midp.emulator import crash_frame

FITS = 200 * 1024 // (100 * 100 * 2)  # images on the Nokia 7210
picture = None  # a variable of the caller's, with the name of one of the game's attributes
CACHE = []


def image():
    return Image.createImage(100, 100)


class Painter(Game):
    def tick(self):
        self.picture = image()
        self.layers = [Sprite(self.picture)]


@pytest.mark.parametrize("taken", ["picture", "layers"])
@pytest.mark.parametrize("from_file", [False, True])
def test_what_the_caller_keeps_takes_none_of_the_heap(tmp_path, taken, from_file):
    global picture
    (tmp_path / "game.py").write_text(
        "import midp\nclass Painter(midp.Game):\n  def tick(self):\n"
        "    self.picture = midp.Image.createImage(100, 100)\n"
        "    self.layers = [midp.Sprite(self.picture)]"
    )
    emulator = Emulator(tmp_path if from_file else Painter, phone="nokia-7210")
    picture = []
    for _ in range(5 * FITS):
        emulator.step()
        picture.append(emulator.peek(taken))
        if emulator.frame == 2 * FITS:
            emulator.load_state(emulator.save_state())
    assert len(set(map(id, picture))) == 5 * FITS


def test_nor_does_it_put_off_running_out():
    class Grower(Painter):
        def tick(self):
            super().tick()
            self.kept = [*getattr(self, "kept", ()), *[self.picture][: self.frame % 3 == 0]]

    def last_frame(keep):
        emulator = Emulator(Grower, phone="nokia-7210")
        with pytest.raises(midp.OutOfMemoryError):
            for _ in range(100):
                emulator.step()
                keep(emulator.game.picture)
        return emulator.frame

    # By frame 24 it keeps nine. Frame 25 makes the tenth, which it still has when 26 makes one.
    assert last_frame([].append) == last_frame(lambda picture: None) == 26


def test_nor_does_it_hide_what_a_loop_is_going_through():
    class Drainer(Game):
        def start(self):
            self.queue, self.more = [image() for _ in range(5)], []

        def take(self):
            queue, self.queue = self.queue, []
            return queue

        def tick(self):
            if self.frame < 5:
                self.picture = image()
            elif self.frame == 5:
                for waiting in self.take():  # which only Python's own stack holds
                    self.picture = None
                    self.picture = image()
                    self.queue.append(waiting)
            else:
                self.more.append(image())

    emulator, kept = Emulator(Drainer, phone="nokia-7210"), []
    with pytest.raises(midp.OutOfMemoryError):
        for _ in range(12):
            emulator.step()
            kept.append(emulator.game.picture)
    assert emulator.frame == 10  # five in the queue, the picture and four more


def keeper():
    kept = []
    while True:
        kept.append((yield))


def in_closure():
    kept = []
    return lambda made: kept.append(made)


def in_generator():
    generator = keeper()
    next(generator)
    return generator.send


def in_array():
    cells, places = np.empty(99, object), iter(range(99))
    return lambda made: cells.__setitem__(next(places), made)


def in_class():
    class Shelf:
        kept = deque()  # noqa: RUF012

    return lambda made: Shelf().kept.append(made)


def in_global():
    CACHE.clear()
    return lambda made: CACHE.append(made)


def in_memo():
    return functools.cache(lambda made: None)


def in_graphics():
    pens = []
    return lambda made: pens.append(made.getGraphics())


def in_module():
    module = types.ModuleType("assets")
    module.kept = []
    return lambda made: module.kept.append(made)


def in_import():
    def keep(made):
        import hoard

        hoard.kept.append(made)

    return keep


def in_computed_global():
    namespace = {"__name__": "levels"}
    exec("def keep(made): globals()[f'level{id(made)}'] = made", namespace)
    return namespace["keep"]


PLACES = [in_closure, in_generator, in_array, in_class, in_global, in_memo, in_graphics]


@pytest.mark.parametrize("place", [*PLACES, in_module, in_import, in_computed_global])
def test_what_the_game_keeps_counts_wherever_it_is(place, monkeypatch):
    monkeypatch.setitem(sys.modules, "hoard", types.ModuleType("hoard"))
    sys.modules["hoard"].kept = []

    class Hoarder(Game):
        def start(self):
            self.keep = place()

        def tick(self):
            self.keep(image())

    with pytest.raises(midp.OutOfMemoryError) as raised:
        Emulator(Hoarder, phone="nokia-7210").step(50)
    assert crash_frame(raised.value) == FITS


def test_a_list_that_is_still_being_made_counts():
    class Loader(Game):
        def tick(self):
            self.images = [image() for _ in range(FITS + 1)]

    with pytest.raises(midp.OutOfMemoryError):
        Emulator(Loader, phone="nokia-7210").step()


def test_a_local_variable_counts():
    class Swapper(Game):
        def start(self):
            self.images = [image() for _ in range(FITS)]

        def tick(self):
            old, self.images = self.images, None
            self.images = [image(), *old[1:]]

    with pytest.raises(midp.OutOfMemoryError):
        Emulator(Swapper, phone="nokia-7210").step()
