"""A Python game's state as bytes, which any run of the same game can load into its own code."""

from __future__ import annotations

import io
import pickle
from dataclasses import dataclass
from types import FunctionType
from typing import TYPE_CHECKING, Any

from midp.emulator.python.loader import Parts
from midp.emulator.python.pickling import GamePickler, pickled, read
from midp.emulator.python.reachable import is_game_code
from midp.emulator.python.snapshot import restore_constants
from midp.errors import InputError
from midp.lcdui.raster.surface import Surface

if TYPE_CHECKING:
    from midp.emulator.python.code import GameCode, PythonState

_SHARED, _NAMED, _CONSTANT = range(3)  # the kinds of reference to what is outside the bytes
_LEAST_SHARED_BYTES = 1024


@dataclass(frozen=True, eq=False)
class PortableState:
    """A `PythonState` in which the game's classes, functions and constants appear by name."""

    data: bytes
    shared: tuple[Surface | bytes, ...]
    """Immutable pixels and sound files. A pickle of many states has each of them once."""
    modules: dict[Parts, str]  # the hashes of the game's modules, in the order of their import
    peak: int

    @classmethod
    def of(cls, state: PythonState) -> PortableState:
        shared: dict[int, Any] = {}
        data = pickled(state.snapshot.contents, lambda *how: _Pickler(state, shared, *how))
        hashes = state.code.modules.hashes() if state.code.modules else {}
        return cls(data, tuple(value for _, value in shared.values()), hashes, state.peak)

    def __deepcopy__(self, memo: object) -> PortableState:
        return self

    def import_modules(self, code: GameCode) -> None:
        """Import what the game had imported as it ran. Raises InputError if a file differs."""
        if code.modules:
            code.modules.import_unchanged(self.modules)

    def restore(self, code: GameCode) -> Any:
        """A new copy of the snapshot's root, charged to the current heap."""
        root, constants = read(_Unpickler(self, code))
        restore_constants(constants)
        return root


class _Pickler(GamePickler):
    def __init__(
        self, state: PythonState, shared: dict[int, Any], file: io.BytesIO, flat: bool
    ) -> None:
        super().__init__(file, state.snapshot.heap, state.code.names.by_id, flat)
        self._constants, self._shared = state.code.constants, shared

    def persistent_id(self, value: Any) -> tuple[Any, ...] | None:
        kind, key = type(value), id(value)
        if key in self._constants and kind is not FunctionType:
            return _CONSTANT, self._names.get(key, key), kind
        if key in self._names and _is_by_name(value):
            return _NAMED, self._names[key]
        is_long = kind is bytes and len(value) >= _LEAST_SHARED_BYTES
        if is_long or (kind is Surface and not value.mutable):
            return _SHARED, self._shared.setdefault(key, (len(self._shared), value))[0]
        return None


def _is_by_name(value: Any) -> bool:
    """Other packages' classes are imported, whatever the game calls them."""
    return not isinstance(value, type) or is_game_code(value.__module__)


class _Unpickler(pickle.Unpickler):
    def __init__(self, state: PortableState, code: GameCode) -> None:
        super().__init__(io.BytesIO(state.data))
        self._shared, self._objects = state.shared, code.names.objects
        self._made: dict[int, object] = {}

    def persistent_load(self, reference: tuple[Any, ...]) -> Any:
        how, key, *rest = reference
        if how == _SHARED:
            return self._shared[key]
        found = self._objects.get(key)
        if how == _CONSTANT and type(found) is not rest[0]:
            # This code has no such constant, so it is an object like any other.
            return self._made.setdefault(key, object.__new__(rest[0]))
        if found is None:
            raise InputError("this state was saved with a different game: some code is missing")
        return found
