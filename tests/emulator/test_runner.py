"""The Runner, as midp's own tools use it, and the observer of its Device."""

import pickle
import threading

import pytest

import midp
from midp import Game, Image, Log, Sprite, TiledLayer, collision
from midp.emulator import Runner, crash_frame
from midp.phone import Observer


class Notes(Observer):
    def __init__(self):
        self.heard = []

    def collision_tested(self, result):
        self.heard.append(result)

    def layer_painted(self, layer, g):
        self.heard.append(type(layer).__name__)

    def picture_shown(self):
        self.heard.append("shown")


class Hero(Sprite):
    def collidesWith(self, *arguments, **named):
        return super().collidesWith(*arguments, **named)


class Scene(Game):
    def start(self):
        self.image = Image.createImage(4, 4)
        self.hero, self.far, self.hidden = Hero(self.image), Sprite(self.image), Sprite(self.image)
        self.far.setPosition(4, 0)
        self.hidden.setVisible(False)
        self.tiles = TiledLayer(1, 1, self.image, 4, 4)
        self.tiles.setCell(0, 0, 1)

    def tick(self):
        hero = self.hero
        self.results = [
            hero.collidesWith(hero, True),
            hero.collidesWith(self.far, False),
            hero.collidesWith(self.hidden, pixelLevel=True),
            hero.collidesWith(self.tiles, True),
            hero.collidesWith(self.image, 3, 3, True),
            collision.rects(0, 0, 1, 1, 1, 0, 1, 1),
        ]

    def paint(self, g):
        for layer in (self.tiles, self.hero, self.hidden):
            layer.paint(g)

    def watch(self):
        return {"results": getattr(self, "results", None)}


RESULTS = [True, False, False, True, True, False]
FRAME = [*RESULTS, "TiledLayer", "Hero", "shown"]


def test_an_observer_hears_each_test_and_paint_once_and_changes_nothing():
    observed, plain = Runner(Scene).start(notes := Notes()), Runner(Scene).start()
    for runner in (observed, plain):
        runner.step(2)
    assert notes.heard == FRAME * 2
    assert observed.watched == plain.watched == {"results": RESULTS}
    assert observed.recording.digest == plain.recording.digest


def test_an_observer_hears_only_its_own_device_and_no_method_is_replaced():
    methods = dict(vars(Sprite)), dict(vars(TiledLayer))
    other, unobserved = Runner(Scene).start(Notes()), Runner(Scene).start()

    class Interrupting(Notes):
        def picture_shown(self):
            super().picture_shown()
            assert (dict(vars(Sprite)), dict(vars(TiledLayer))) == methods
            thread = threading.Thread(target=other.step)
            thread.start()
            thread.join()
            unobserved.step()

    runner = Runner(Scene).start(Interrupting())
    runner.step(2)
    assert runner.device.observer.heard == other.device.observer.heard == FRAME * 2
    assert unobserved.watched == {"results": RESULTS}


def test_a_jar_reports_its_layers_and_pictures():
    runner = Runner("mole", input=Log.parse("1 tap FIRE")).start(notes := Notes())
    runner.step(40)
    assert {"TiledLayer", "Sprite", "shown"} <= set(notes.heard)


def test_a_game_that_crashes_as_it_starts_leaves_its_settings():
    class Doomed(Game):
        default_phone, default_numbers, outcome = "nokia-6600", "q24.8", ("score",)

        def start(self):
            raise ZeroDivisionError

    runner = Runner(Doomed)
    with pytest.raises(ZeroDivisionError) as raised:
        runner.start()
    assert crash_frame(raised.value) == 0
    assert (runner.device.profile.name, runner.backend.outcome) == ("nokia-6600", ("score",))
    assert runner.settings().numbers.name == "q24.8"
    assert runner.settings(numbers="float").numbers.name == "float"


def test_results_pickled_by_the_first_release_load():
    assert pickle.loads(b"cmidp.jobs\nRunResult\n.") is type(midp.run(Scene, frames=1))
