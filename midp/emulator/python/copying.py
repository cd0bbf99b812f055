"""The back end of a Python game's copy."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial

from midp.emulator.python.backend import PythonBackend
from midp.emulator.python.code import GameCode, GlobalVariable, PythonState
from midp.emulator.python.origin import Origin
from midp.emulator.python.portable import PortableState
from midp.emulator.python.snapshot import Snapshot
from midp.errors import InputError
from midp.phone import Device


class _CopyBackend(PythonBackend):
    """Loads the game's code, but does not start the game: a state comes next."""

    def __init__(
        self, origin: Origin, watch: Sequence[str], content_hash: str, part_hashes: dict[str, str]
    ) -> None:
        super().__init__(origin.source, watch)
        self._origin = dataclasses.replace(origin, resources=dict(origin.resources))
        self._hashes = content_hash, part_hashes

    def start(self, device: Device) -> None:
        assert device.screen
        self._screen = device.screen
        self.content_hash, self.part_hashes = self._hashes


def opener(backend: PythonBackend) -> Callable[[], PythonBackend]:
    """What makes a back end of the same game. It can be pickled."""
    code, origin = backend._code, backend._origin
    if code.modules:
        origin = dataclasses.replace(origin, modules=dict(code.modules.files))
    else:
        origin = dataclasses.replace(origin, source=code.game)
    return partial(_CopyBackend, origin, backend._watch, backend.content_hash, backend.part_hashes)


def save_for_copy(backend: PythonBackend, is_pickle: bool) -> PythonState | PortableState:
    """A state with the game's globals too, if the copy will have modules of its own."""
    code = backend._code
    if not code.modules:
        state = backend.save_with([])
        if not is_pickle:  # The two runs share the constants, which must stay as they are.
            state.snapshot.forget_constants()
        return state
    variables = list(code.variables())
    try:
        return backend.save_with(variables).portable
    except InputError:
        return backend.save_with([it for it in variables if _can_copy(it, code)]).portable


def _can_copy(variable: GlobalVariable, code: GameCode) -> bool:
    """If not, as with an open file, the copy keeps what its own module made."""
    try:
        PortableState.of(PythonState(Snapshot(variable, code.constants), code, 0))
    except InputError:
        return False
    return True
