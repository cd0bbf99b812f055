"""Where a Python game came from, so that a copy of a run can load the same game again."""

from __future__ import annotations

import inspect
import io
import pickle
import sys
import uuid
import weakref
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from midp.catalog import find_again, portable_path
from midp.emulator.python.loader import GameModules, ModuleFile, Parts, source_hash
from midp.errors import InputError
from midp.game import Game
from midp.phone.device import folder_resources


class ClassFile(NamedTuple):
    """The folder and the text of a Game class's file. A class typed at the prompt has no text."""

    folder: Path
    text: str


_sent: weakref.WeakValueDictionary[str, type[Game]] = weakref.WeakValueDictionary()  # by token
_tokens: weakref.WeakKeyDictionary[type, str] = weakref.WeakKeyDictionary()
_received: weakref.WeakKeyDictionary[type, ClassFile] = weakref.WeakKeyDictionary()


def class_file(game: type[Game]) -> ClassFile:
    if game in _received:
        return _received[game]
    folder, text = Path(), ""
    with suppress(OSError, TypeError):
        folder = Path(inspect.getfile(game)).parent
        text = Path(inspect.getfile(game)).read_text("utf-8", "replace")
    return ClassFile(folder.absolute(), text)


def resource_hash(data: bytes) -> str:
    return xxhash.xxh3_64_hexdigest(data.replace(b"\r\n", b"\n"))


@dataclass
class Origin:
    """A game's source, and the files that it started with.

    A copy in the same process uses them as they are here. A pickle has only their hashes, and the
    files are read again.
    """

    source: type[Game] | Path  # the class, or the absolute path of the entry file
    file: ClassFile | None = None  # of the class
    modules: dict[Parts, ModuleFile] = field(default_factory=dict)
    resources: dict[str, bytes] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        resources = {name: resource_hash(data) for name, data in self.resources.items()}
        if isinstance(self.source, Path):
            modules = {parts: source_hash(file.text) for parts, file in self.modules.items()}
            return _reopen_files, (portable_path(self.source), modules, resources)
        from midp.emulator.python.pickling import GamePickler, pickled

        if self.source not in _tokens:
            _sent[_tokens.setdefault(self.source, uuid.uuid4().hex)] = self.source
        data = pickled(self.source, lambda file, flat: GamePickler(file, flat=flat))
        sent = self.source.__name__, _tokens[self.source], data
        return _reopen_class, (*sent, self.file, resources)


def _reopen_files(entry: str | Path, modules: dict[Parts, str], hashes: dict[str, str]) -> Origin:
    path = find_again(entry)
    files = GameModules(path).unchanged_files(modules)
    return Origin(path, None, files, _unchanged_resources(path.parent, hashes))


def _reopen_class(
    name: str, token: str, data: bytes, file: ClassFile, hashes: dict[str, str]
) -> Origin:
    """The class is this process's own, or is imported, or else comes by value with its globals."""
    from midp.emulator.python.pickling import read

    game = _sent.get(token)
    if game is None:
        try:
            game = read(pickle.Unpickler(io.BytesIO(data)))
        except (ImportError, AttributeError) as error:
            raise InputError(f"cannot unpickle the emulator of {name}: {error}") from None
        if _is_imported(game):
            if class_file(game).text != file.text:
                raise InputError(f"{inspect.getfile(game)} has changed since the game was pickled")
            file = class_file(game)
        else:
            _received[game], _tokens[game] = file, token
    return Origin(game, file, {}, _unchanged_resources(file.folder, hashes))


def _is_imported(game: type) -> bool:
    found: Any = sys.modules.get(game.__module__)
    for name in game.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is game


def _unchanged_resources(folder: Path, hashes: dict[str, str]) -> dict[str, bytes]:
    resources, found = folder_resources(folder), {}
    for name, wanted in hashes.items():
        data = resources(name)
        if data is None or resource_hash(data) != wanted:
            what = "gone" if data is None else "changed"
            raise InputError(f"{name} in {folder} has {what} since the game was pickled")
        found[name] = data
    return found
