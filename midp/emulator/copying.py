"""Deep copies and pickles of a run. A copy is a new run of the same game that loads a state."""

import copy
from collections.abc import Callable
from typing import Any, NamedTuple

from midp.emulator.backend import Backend
from midp.emulator.python import copying as python_copying
from midp.emulator.python.backend import PythonBackend
from midp.emulator.runner import Runner
from midp.emulator.settings import Settings
from midp.emulator.sound import StepSound
from midp.emulator.state import State, VersionCheck
from midp.errors import IllegalStateException

_MADE_ANEW = ("backend", "device", "framebuffer", "recording", "picture", "pending")
"""The Runner's attributes that come from opening the game and loading the state."""


class _Parts(NamedTuple):
    """What a copy is made from. It shares nothing with the original that either could change."""

    open_backend: Callable[[], Backend]
    settings: Settings
    state: State
    attributes: dict[str, Any]  # the Runner's others


def copy_of(runner: Runner) -> Runner:
    return _assemble(None, _parts_of(runner, is_pickle=False))


def pickle_recipe(runner: Runner) -> tuple[Any, ...]:
    return _assemble, (VersionCheck(), _parts_of(runner, is_pickle=True))


def _parts_of(runner: Runner, is_pickle: bool) -> _Parts:
    backend, device = runner.backend, runner.device
    if runner.crashed or (runner.closed and backend.is_jar):
        why = f"frame {device.frame} never finished" if runner.crashed else "it has been closed"
        raise IllegalStateException(f"cannot copy the emulator, since {why}: load a state first")
    open_backend: Callable[[], Backend]
    if isinstance(backend, PythonBackend):
        with runner._running():
            game = python_copying.save_for_copy(backend, is_pickle)
        open_backend, state = python_copying.opener(backend), runner._state_with(game, 0)
    else:
        from midp.jvm.backend import JarBackend
        from midp.jvm.copying import opener

        assert isinstance(backend, JarBackend)
        open_backend, state = opener(backend), runner.save_state()
    assert device.numbers
    settings = Settings(device.profile, device.numbers, device.seed, device.fps, device.engine)
    attributes = {name: value for name, value in vars(runner).items() if name not in _MADE_ANEW}
    attributes |= {
        "saves": None,  # Only the original writes the saved game.
        "script": dict(runner.script),
        "watched": {},  # They may be the game's own objects.
        "_font": copy.copy(runner._font),
        "_sound": copy.copy(runner._sound),
    }
    return _Parts(open_backend, settings, state, attributes)


def _assemble(_: None, parts: _Parts) -> Runner:
    runner, state = Runner.__new__(Runner), parts.state
    vars(runner).update(parts.attributes, backend=parts.open_backend())
    sound = runner._sound
    runner._sound = StepSound(None)  # Loading a state would forget the last step's sound.
    runner._prepare(parts.settings, state._recording.header.saves, None)
    runner.device.apis, runner.recording = state._apis, state._recording
    with runner._running():
        runner.backend.start(runner.device)
    runner.load_state(state)
    runner._sound = sound
    return runner
