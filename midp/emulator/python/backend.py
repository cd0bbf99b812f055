"""The back end that runs a Python game."""

import re
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import xxhash

from midp.arithmetic import Random
from midp.catalog import game_name
from midp.emulator.crashes import mark_crash
from midp.emulator.python.classes import class_file
from midp.emulator.python.code import GameCode, GlobalVariable, PythonState
from midp.emulator.python.constants import with_numbers
from midp.emulator.python.heap import PythonHeap
from midp.emulator.python.loader import GameModules
from midp.emulator.python.origin import Origin
from midp.emulator.python.snapshot import Snapshot
from midp.emulator.python.trial_load import class_in_other_numbers
from midp.errors import InputError
from midp.game import Game
from midp.game.canvas import suppresses_key_events
from midp.lcdui import Graphics
from midp.lcdui.image import surface_of
from midp.phone import Device, Event
from midp.phone.device import Resources, folder_resources
from midp.phone.heap import UnlimitedHeap
from midp.phone.profile import Size

if TYPE_CHECKING:
    from midp.emulator.python.portable import PortableState
    from midp.fields.checks import Value

_HANDLERS = {"touch": "pointerPressed", "drag": "pointerDragged", "lift": "pointerReleased"}
_NOTIFICATIONS = {"suspend": "hideNotify", "resume": "showNotify", "quit": "hideNotify"}


class PythonBackend:
    """Implements `Backend` for a Game class, or for a file that defines one."""

    game: Game
    is_jar, has_floats, exited, has_drawn = False, True, False, True

    def __init__(self, source: type[Game] | Path, watch: Sequence[str]) -> None:
        self._source, self._watch = source, watch
        self._origin = Origin(source.absolute() if isinstance(source, Path) else source)
        self.name = game_name(source) if isinstance(source, Path) else f"{source.__name__}()"
        self.identity = self.name
        self.defaults: Mapping[str, Any] = {}
        self.outcome: tuple[str, ...] = ()
        self.content_hash = ""
        self.starvation = None  # Its code takes no virtual time.
        self.start_failure = None  # It raises instead.
        self.console: list[str] = []
        self.errors: list[dict[str, Any]] = []

    def auto_phone(self, screen: Size | None) -> None:
        """A Python game names its own phone."""

    def prepare(self, device: Device) -> None:
        """Run the game's module, which may load images on the phone, and read its defaults."""
        self._device, self._hash = device, xxhash.xxh3_64()
        self.part_hashes: dict[str, str] = {}
        self._module_bytes = 0
        self._modules: Mapping[Any, ModuleType] = {}  # those loaded only for this run
        self._new_heap(0)
        if isinstance(self._source, Path):
            modules = GameModules(self._source, self._origin.modules)
            self._modules = modules.modules
            device.resources = self._hashing(folder_resources(modules.entry.parent))
            try:
                found = modules.game_class()
            except BaseException as error:
                mark_crash(error, 0, starting=True)
                if isinstance(error, Exception) and device.uses_num and not self.defaults:
                    self._read_defaults(class_in_other_numbers(self._source, device) or Game)
                raise
            if isinstance(found, InputError):
                raise found
            self._class, sources = found, modules.sources
            self._own_code = GameCode(found, modules)
        else:
            file = self._origin.file = self._origin.file or class_file(self._source)
            self._class, sources = self._source, [file.text]
            device.resources = self._hashing(folder_resources(file.folder))
            self._own_code = GameCode(self._class, None)
        self._sources = sources
        self._hash_part("", "\0".join(sources).encode(errors="replace"))
        self._code = self._own_code  # until a state brings another run's
        # A Player in a global must be saved with the timeline, or it would lose track of its sound.
        self._players = [it for it in self._code.constants.values() if _is_player(it)]
        if self._heap.live:
            self._heap.collect()
        # What the module's globals hold is charged permanently, and is not part of a state.
        self._module_bytes = self._heap.live
        self._new_heap(self._heap.peak)
        self._read_defaults(self._class)

    def _read_defaults(self, kind: type[Game]) -> None:
        self.defaults = {
            "fps": kind.fps,
            "phone": kind.default_phone,
            "numbers": kind.default_numbers,
        }
        self.outcome = (kind.outcome,) if isinstance(kind.outcome, str) else tuple(kind.outcome)

    def _new_heap(self, peak: int) -> None:
        capacity = self._device.profile.heap_kb * 1024
        self._heap = self._device.heap = PythonHeap(capacity, self._roots, self._module_bytes)
        self._heap.peak = peak

    def _roots(self) -> list[Any]:
        """The heap's roots: the game, its modules, and the stack frames of its running code."""
        roots = [getattr(self, "game", None), *self._modules.values()]
        frame = sys._getframe().f_back
        while frame and frame.f_globals is not globals():
            roots.append(frame)
            frame = frame.f_back
        return roots

    def _hashing(self, resources: Resources) -> Resources:
        """Wrap `resources` so that files read before the first frame go into the game's hash."""

        def read(name: str) -> bytes | None:
            known = None if self.content_hash else self._origin.resources.get(name)
            data = known or resources(name)
            if data and not self.content_hash:
                self._origin.resources[name] = data
                self._hash_part(name, data.replace(b"\r\n", b"\n"))
            return data

        return read

    def _hash_part(self, name: str, data: bytes) -> None:
        self._hash.update(data)
        self.part_hashes[name] = xxhash.xxh3_64_hexdigest(data)

    def start(self, device: Device) -> None:
        assert device.numbers and device.screen
        self._screen = device.screen
        try:
            game = self.game = self._class.__new__(self._class)
            game.num, game.random = device.numbers, Random(device.seed)
            if game.fps != device.fps:
                game.fps = device.fps  # type: ignore[misc]
            game.__init__()  # type: ignore[misc]
            game.start()
            game.showNotify()
        except BaseException as error:
            mark_crash(error, 0, starting=True)
            raise
        self.content_hash = self._hash.hexdigest()
        for name in self._watch:  # so that a wrong name is reported before the first frame
            self._peek_watched(name)

    def step(self, events: Sequence[Event]) -> None:
        game, profile = self.game, self._device.profile
        self._heap.begin_call()
        if self._device.media:
            self._device.media.deliver_events()
        for event in events:
            if event.action in _NOTIFICATIONS:
                getattr(game, _NOTIFICATIONS[event.action])()
            elif not event.key:
                getattr(game, _HANDLERS[event.action])(event.x, event.y)
            elif not (suppresses_key_events(game) and event.key in profile.actions):
                handle = game.keyPressed if event.action == "press" else game.keyReleased
                handle(profile.key_codes[event.key])
        if self._device.keypad.is_active:
            game.tick()
            game.paint(Graphics(self._screen))
        if self._device.observer:
            self._device.observer.picture_shown()

    @property
    def shows_picture(self) -> bool:
        pixels = surface_of(self._screen).pixels()
        return bool(pixels.min() != pixels.max())

    def watch(self) -> dict[str, Any]:
        return self.watch_with(self._watch)

    def watch_with(self, paths: Sequence[str]) -> dict[str, Any]:
        self._heap.begin_call()
        watched = self.game.watch()
        if type(watched) is not dict and not isinstance(watched, Mapping):
            raise TypeError(f"watch() must return a dict, not {type(watched).__name__}")
        watched = dict(with_numbers(watched))
        for name in paths:
            watched[name] = self._peek_watched(name)
        return watched

    def _peek_watched(self, name: str) -> Any:
        """An attribute that the game's source names may be one that it has yet to set."""
        from midp.emulator.python.fields import MissingName

        try:
            return self.peek(name)
        except MissingName as error:
            if any(f".{error.name}" in _attributes_named(source) for source in self._sources):
                return None
            raise

    def peek(self, name: str) -> Any:
        from midp.emulator.python.fields import read_field

        return with_numbers(read_field(self.game, name))

    def fields(self, max_elements: int) -> dict[str, Any]:
        from midp.emulator.python.fields import list_fields

        return list_fields(self.game, max_elements)

    def poke(self, path: str, value: "Value") -> None:
        from midp.emulator.python.fields import write_field

        write_field(self.game, self._code, path, value, self._reload)

    def _reload(self) -> Game:
        self.load(self.save_with([]))
        return self.game

    def save(self) -> tuple[object, int]:
        return self.save_with([]), self._heap.live

    def save_with(self, variables: list[GlobalVariable]) -> PythonState:
        """A state that also sets these globals when it is loaded."""
        root = self.game, self._device.stores, self._device.media, self._players, variables
        return PythonState(Snapshot(root, self._code.constants), self._code, self._heap.peak)

    def prepare_to_load(self, state: "PythonState | PortableState") -> None:
        if not isinstance(state, PythonState):
            self._device.heap = UnlimitedHeap()  # The state has the charges for what they make.
            try:
                state.import_modules(self._own_code)
            finally:
                self._device.heap = self._heap

    def load(self, state: "PythonState | PortableState") -> None:
        device = self._device
        self._new_heap(state.peak)
        if isinstance(state, PythonState):
            self._code, root = state.code, state.snapshot.restore()
        else:
            self._code, root = self._own_code, state.restore(self._own_code)
        self.game, device.stores, device.media, self._players, variables = root
        for holder, name, value in variables:
            setattr(holder, name, value)

    def close(self) -> None:
        pass


def _is_player(value: object) -> bool:
    """By name, so that a game without sound does not load `midp.media`."""
    return (type(value).__module__, type(value).__name__) == ("midp.media.player", "Player")


@lru_cache(maxsize=64)
def _attributes_named(source: str) -> frozenset[str]:
    return frozenset(re.findall(r"\.\w+", source))
