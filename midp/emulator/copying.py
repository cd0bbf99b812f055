"""Deep copies and pickles of a run. A copy is a new run of the same game that loads a state."""

import copy
from collections.abc import Callable
from typing import Any, NamedTuple, Self

from midp.emulator.backend import Backend
from midp.emulator.python.backend import PythonBackend
from midp.emulator.runner import Runner
from midp.emulator.settings import Settings
from midp.emulator.sound import StepSound
from midp.emulator.state import State, VersionCheck
from midp.errors import IllegalStateException
from midp.phone import Observer

_CAPTURE_FRAMES = 2000
"""A jar's copy that is made inside a non-resumable call replays the frames since a capture."""
_MADE_ANEW = ("backend", "device", "framebuffer", "recording", "picture", "pending")
"""The Runner's attributes that come from opening the game and loading the state."""


class _Parts(NamedTuple):
    """What a copy is made from. It shares nothing with the original that either could change."""

    open_backend: Callable[[], Backend]
    settings: Settings
    state: State
    attributes: dict[str, Any]  # the Runner's others


class CopyableRunner(Runner):
    """A Runner that can be deep-copied and pickled. The copy has no observer, and no `saves`."""

    _closed = False

    def start(self, observer: Observer | None = None) -> Self:
        _capture_regularly(self.backend)
        return super().start(observer)

    def close(self) -> None:
        self._closed = True
        super().close()

    def load_state(self, state: State) -> None:
        super().load_state(state)
        self._closed = False

    def __deepcopy__(self, memo: object) -> "CopyableRunner":
        return _assemble(None, self._parts(is_pickle=False))

    def __reduce__(self) -> tuple[Any, ...]:
        return _assemble, (VersionCheck(), self._parts(is_pickle=True))

    def _parts(self, is_pickle: bool) -> _Parts:
        device = self.device
        if self.crashed or (self._closed and self.backend.is_jar):
            why = f"frame {device.frame} never finished" if self.crashed else "it has been closed"
            raise IllegalStateException(f"cannot copy the emulator: {why}; load a state first")
        open_backend, state = self._game_parts(is_pickle)
        assert device.numbers
        settings = Settings(device.profile, device.numbers, device.seed, device.fps, device.engine)
        attributes = {name: value for name, value in vars(self).items() if name not in _MADE_ANEW}
        attributes |= {
            "saves": None,  # Two runs must not write one saved game.
            "script": dict(self.script),
            "watched": {},  # They may be the game's own objects.
            "_font": copy.copy(self._font),
            "_sound": copy.copy(self._sound),
        }
        return _Parts(open_backend, settings, state, attributes)

    def _game_parts(self, is_pickle: bool) -> tuple[Callable[[], Backend], State]:
        backend = self.backend
        if isinstance(backend, PythonBackend):
            from midp.emulator.python.copying import opener, save_for_copy

            with self._running():
                return opener(backend), self._state_with(save_for_copy(backend, is_pickle), 0)
        from midp.jvm.backend import JarBackend
        from midp.jvm.copying import JarOpener

        assert isinstance(backend, JarBackend)
        return JarOpener(*backend.arguments), self.save_state()


def _capture_regularly(backend: Any) -> None:
    if backend.is_jar:
        backend.capture_frames = _CAPTURE_FRAMES


def _assemble(_: None, parts: _Parts) -> CopyableRunner:
    runner, state = CopyableRunner.__new__(CopyableRunner), parts.state
    vars(runner).update(parts.attributes, backend=parts.open_backend())
    _capture_regularly(runner.backend)
    sound, runner._sound = runner._sound, StepSound(None)  # Loading forgets the last step's sound.
    runner._prepare(parts.settings, state._recording.header.saves, None)
    runner.device.apis, runner.recording = state._apis, state._recording
    with runner._running():
        runner.backend.start(runner.device)
    runner.load_state(state)
    runner._sound = sound
    return runner
