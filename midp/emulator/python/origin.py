"""Where a Python game came from, so that a copy of a run can load the same game again."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import xxhash

from midp.catalog import find_again, portable_path
from midp.emulator.python.classes import ClassFile, portable_class, unchanged_file
from midp.emulator.python.loader import GameModules, ModuleFile, Parts, source_hash
from midp.errors import InputError
from midp.game import Game
from midp.phone.device import folder_resources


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
        return _reopen_class, (portable_class(self.source), self.file, resources)


def _reopen_files(entry: str | Path, modules: dict[Parts, str], hashes: dict[str, str]) -> Origin:
    path = find_again(entry)
    files = GameModules(path).unchanged_files(modules)
    return Origin(path, None, files, _unchanged_resources(path.parent, hashes))


def _reopen_class(game: type[Game], pickled: ClassFile, hashes: dict[str, str]) -> Origin:
    file = unchanged_file(game, pickled)
    return Origin(game, file, {}, _unchanged_resources(file.folder, hashes))


def _unchanged_resources(folder: Path, hashes: dict[str, str]) -> dict[str, bytes]:
    resources, found = folder_resources(folder), {}
    for name, wanted in hashes.items():
        data = resources(name)
        if data is None or resource_hash(data) != wanted:
            what = "gone" if data is None else "changed"
            raise InputError(f"{name} in {folder} has {what} since the game was pickled")
        found[name] = data
    return found
