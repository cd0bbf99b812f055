"""The Emulator: a game on a phone, stepped by the caller."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, Self

import xxhash

from midp.arithmetic import NumberSystem
from midp.catalog import JAR_SUFFIXES, find_game, game_name
from midp.emulator.backend import Backend
from midp.emulator.crashes import mark_crash
from midp.emulator.python.backend import PythonGame
from midp.emulator.saves import Saves
from midp.emulator.settings import Settings, extra_font
from midp.emulator.state_hash import state_hash
from midp.errors import IllegalStateException, InputError
from midp.game import Game
from midp.lcdui.raster.draw import Pixels
from midp.lcdui.raster.framebuffer import Rgb, as_shown, to_rgb
from midp.phone import Event, Keypad, Profile, key_name
from midp.phone.device import running
from midp.phone.engine import engine_for
from midp.replay import MAX_FRAMES, Header, Log, Recording, whole_number
from midp.replay.header import FORMAT
from midp.replay.reader import touch_event
from midp.util import interrupts
from midp.util.files import StrPath

GameSource = type[Game] | StrPath


@dataclass(frozen=True, repr=False, eq=False)
class State:
    """From `save_state`. It lives in memory; on disk, a state is the log that reaches it."""

    frame: int
    _parts: Mapping[str, str]
    _machine: object
    _keypad: Keypad
    _pixels: Pixels
    _pending: tuple[Event, ...]
    _recording: Recording


class Emulator:
    """Runs a Game class, a bundled game by name, or the path of a Python file, folder or jar.

    An argument beats the header of the `input` log, which beats the game's own choice.
    `watch` adds fields of the game, by dotted name, to its watched values. `saves` is a folder
    from which its record stores are read, and to which each `step` writes them if they changed.
    """

    def __init__(
        self,
        game: GameSource,
        phone: StrPath | Profile | None = None,
        numbers: str | NumberSystem | None = None,
        seed: int | None = None,
        *,
        input: Log | StrPath | None = None,
        screen: str | tuple[int, int] | None = None,
        font: StrPath | None = None,
        saves: StrPath | None = None,
        midlet: str | None = None,
        watch: Sequence[str] = (),
    ) -> None:
        log = self._input = Log() if input is None else Log.load(input)
        self._play(log.events)
        self._pending: list[Event] = []
        self._crashed = self._interrupted = False
        midlet = midlet or log.header.midlet
        watch = ((watch,) if isinstance(watch, str) else tuple(watch)) or log.header.watch
        machine = self._machine = _open(game, midlet, watch)
        self._peeked = watch if isinstance(machine, PythonGame) else ()
        glyphs, font_id = extra_font(font, log)
        self._saves = Saves(saves, machine.identity, log)

        # A Python game's module must run to give its choices, and must run on the right phone.
        asked = {"phone": phone, "numbers": numbers, "seed": seed, "screen": screen}
        settings = None
        for _ in range(2):
            before, settings = settings, Settings.decide(asked, log, machine.choices)
            if before is None or before.profile != settings.profile:
                self._device = settings.device(glyphs)
                self._device.stores = self._saves.stores()
                if isinstance(machine, PythonGame):
                    with self._running():
                        machine.prepare(self._device)
        assert settings is not None
        self._device.fps, self._device.numbers = settings.fps, settings.numbers
        with self._running():
            machine.start(self._device)
            for name in self._peeked:
                machine.peek(name)
        self._recording = Recording(
            Header(
                version=FORMAT,
                engine=settings.engine,
                game=machine.name if isinstance(game, type) else game_name(find_game(game)),
                game_hash=machine.content_hash,
                phone=settings.profile.name,
                profile=settings.profile,
                numbers=settings.numbers.name,
                seed=settings.seed,
                fps=settings.fps,
                font=font_id,
                midlet=midlet,
                watch=watch,
                saves=self._saves.start,
            )
        )
        self._hashes = b"", b""  # of the last frame's picture and state
        self._saves.keep(self._device.stores, self._recording.header)

    def _play(self, events: Sequence[Event]) -> None:
        """Make these the input that is still to come."""
        self._script: dict[int, list[Event]] = {}
        for event in events:
            self._script.setdefault(event.frame, []).append(event)

    @contextmanager
    def _running(self) -> Iterator[None]:
        token = running.set(self._device)
        try:
            yield
        finally:
            running.reset(token)

    def _show(self) -> Pixels:
        return as_shown(self._device.screen._surface.pixels(), self._device.profile.colour_bits)

    @cached_property
    def _shown(self) -> Pixels:
        """Each frame sets this. Until one does it is lazy, so a bad argument awaits no compiler."""
        return self._show()

    @property
    def frame(self) -> int:
        """Frames completed, which is also the number of the next."""
        return self._device.frame

    @property
    def fps(self) -> int:
        return self._device.fps

    @property
    def screen(self) -> Rgb:
        """A new (height, width, 3) array of the last frame, as the phone would show it."""
        return to_rgb(self._shown)

    @property
    def digest(self) -> str:
        """A hash of every frame's picture and watched values so far."""
        return self._recording.digest.hex()

    @property
    def log(self) -> Log:
        """The recording so far."""
        waiting = self._script.get(self.frame, []) if self._crashed else []
        return self._recording.log(waiting + self._pending, self._crashed and not self._interrupted)

    @property
    def game(self) -> Any:
        """A Python game's instance. Loading a state replaces it."""
        if not isinstance(self._machine, PythonGame):
            raise AttributeError("a jar has no Python instance: use peek")
        return self._machine.game

    @property
    def console(self) -> list[str]:
        """The lines that a jar has printed."""
        return list(self._machine.console)

    @property
    def errors(self) -> list[dict[str, Any]]:
        """A jar's uncaught exceptions."""
        return list(self._machine.errors)

    def press(self, key: str) -> None:
        """Hold a key down from the next frame on."""
        self._pending.append(Event(self.frame, "press", key_name(key)))

    def release(self, key: str) -> None:
        self._pending.append(Event(self.frame, "release", key_name(key)))

    def tap(self, key: str) -> None:
        """Hold a key down for the next frame only."""
        self._pending.append(Event(self.frame, "tap", key_name(key)))

    def touch(self, x: int, y: int) -> None:
        self._pending.append(touch_event(self.frame, "touch", x, y))

    def drag(self, x: int, y: int) -> None:
        self._pending.append(touch_event(self.frame, "drag", x, y))

    def lift(self) -> None:
        self._pending.append(Event(self.frame, "lift"))

    def step(self, frames: int = 1) -> None:
        """Run frames. If the game raises, so does this; only `load_state` can go on from there."""
        device, machine, keypad = self._device, self._machine, self._device.keypad
        if type(frames) is not int or not 0 <= frames <= MAX_FRAMES - device.frame:
            frames = whole_number(frames, 0, MAX_FRAMES - device.frame, "the number of frames")
        self._refuse_if_crashed()
        token = running.set(device)
        try:
            for _ in range(frames):
                events = self._script.get(device.frame, []) + self._pending
                if events or keypad.tapped:
                    machine.step(keypad.receive(device.frame, events, device.profile.actions))
                else:
                    machine.step(())
                self._shown = self._show()
                self._hashes = xxhash.xxh3_64_digest(self._shown.data), state_hash(self._watch())
                interrupts.check_swallowed()
                self._recording.add(events, *self._hashes)
                self._pending = []
                device.frame += 1
        except BaseException as error:
            self._crashed, self._interrupted = True, interrupts.caused(error)
            mark_crash(error, device.frame)
            raise
        finally:
            running.reset(token)
            self._saves.keep(device.stores, self._recording.header)

    def _refuse_if_crashed(self) -> None:
        if self._crashed:
            raise IllegalStateException(f"frame {self.frame} never finished: load a state first")

    def _watch(self) -> dict[str, Any]:
        watched = dict(self._machine.watch())
        for name in self._peeked:
            watched[name] = self._machine.peek(name)
        return watched

    def watch(self) -> dict[str, Any]:
        """The game's watched values."""
        with self._running():
            return self._watch()

    def peek(self, name: str) -> Any:
        """A value inside the game: "hero.x", or for a jar "com.foo.Game.score"."""
        with self._running():
            return self._machine.peek(name)

    def save_state(self) -> State:
        """Everything about the run so far, but not the `input` that is still to come."""
        self._refuse_if_crashed()
        with self._running():
            machine = self._machine.save()
        device = self._device
        pixels = device.screen._surface.pixels().copy()
        keypad, pending = copy.copy(device.keypad), tuple(self._pending)
        parts, recording = self._machine.parts, self._recording.frozen()
        return State(self.frame, parts, machine, keypad, pixels, pending, recording)

    def load_state(self, state: State) -> None:
        """Go back, or on, to a state of the same game, phone and number system. The log follows."""
        if not isinstance(state, State):
            raise TypeError(f"need a state from save_state, not {type(state).__name__}")
        # Part by part, since the seed or the saved data may choose which files a game starts with.
        parts = self._machine.parts
        if any(parts.get(name, part) != part for name, part in state._parts.items()):
            raise InputError("this state was saved with a different game")
        ours, theirs = self._recording.header, state._recording.header
        same = ("profile", "numbers", "fps", "font", "midlet", "watch")
        for field in same + (("game",) if str(ours.game).endswith("()") else ()):
            if getattr(ours, field) != getattr(theirs, field):
                what = "phone" if field == "profile" else field
                raise InputError(f"this state was saved with a different {what}")
        device = self._device
        device.frame, device.seed = state.frame, theirs.seed or 0
        device.engine = engine_for(theirs.engine)
        device.keypad = copy.copy(state._keypad)
        device.screen._surface.canvas()[:] = state._pixels
        with self._running():
            self._machine.load(state._machine)
        self._pending, self._recording = list(state._pending), state._recording.thawed()
        self._shown, self._crashed = self._show(), False

    def close(self) -> None:
        """Let go of a jar's threads now. Otherwise that happens when the emulator is collected."""
        with self._running():
            self._machine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _length(self, frames: int | None, scripted: bool) -> int:
        """How long a job runs: as asked, or as the input log says, or 300 frames without one."""
        if frames is not None:
            return whole_number(frames, 0, MAX_FRAMES, "the number of frames")
        return self._input._length(self.fps) if scripted else 300


def _open(game: GameSource, midlet: str | None, watch: tuple[str, ...]) -> Backend:
    if isinstance(game, Game) or (isinstance(game, type) and not issubclass(game, Game)):
        raise TypeError(f"need a subclass of midp.Game, a name or a path, not {game!r}")
    source = game if isinstance(game, type) else find_game(game)
    if not isinstance(source, type) and source.suffix.lower() in JAR_SUFFIXES:
        machine: Backend = import_module("midp.jvm").open_jar(source, midlet=midlet, watch=watch)
        return machine
    if midlet:
        raise InputError("--midlet chooses among a jar's MIDlets, and this is a Python game")
    return PythonGame(source)
