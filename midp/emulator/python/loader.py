"""Loading a Python game into modules of its own, which no other emulator shares."""

import builtins
import functools
import importlib.util
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

import xxhash

from midp.catalog import read_source, syntax_error
from midp.errors import InputError
from midp.game import Game

PACKAGE = "midp_game"

Parts = tuple[str, ...]  # a module's dotted name within the game's folder


class ModuleFile(NamedTuple):
    """A module's file and source, or a folder that serves as a package and has no text."""

    path: Path
    text: str | None


def source_hash(text: str | None) -> str:
    return "" if text is None else xxhash.xxh3_64_hexdigest(text.encode(errors="replace"))


@functools.lru_cache(maxsize=64)
def _compiled(source: str, path: Path) -> CodeType:
    try:
        return compile(source, str(path), "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise syntax_error(path, error) from None


def _text_of(path: Path) -> str | None:
    return None if path.is_dir() else read_source(path)


class GameModules:
    """A game's entry file, and the files beside it that it imports, by either kind of import.

    `known` are files that another run has read, which are used in place of those on disk.
    """

    def __init__(self, entry: Path, known: Mapping[Parts, ModuleFile] | None = None) -> None:
        self.entry = entry.absolute()
        self.modules: dict[Parts, ModuleType] = {}
        self.files: dict[Parts, ModuleFile] = {}  # of those modules
        self.on_import: Callable[[list[ModuleType]], None] | None = None
        """Is told of the modules that each later import has added, once they have all run."""
        self._known = dict(known or {})
        self._builtins = vars(builtins) | {"__import__": self._import}
        _compiled(self._file((self.entry.stem,), self.entry).text or "", self.entry)

    @property
    def sources(self) -> list[str]:
        return [file.text for file in self.files.values() if file.text is not None]

    def hashes(self) -> dict[Parts, str]:
        return {parts: source_hash(file.text) for parts, file in self.files.items()}

    def unchanged_files(self, hashes: Mapping[Parts, str]) -> dict[Parts, ModuleFile]:
        """The files that another run had these `hashes` for. Raises InputError if one differs."""
        files = {}
        for parts, wanted in hashes.items():
            path = self.entry if parts == (self.entry.stem,) else self._path(parts)
            if path is None:
                raise InputError(f"the module {'.'.join(parts)} has gone from {self.entry.parent}")
            files[parts] = self.files.get(parts) or self._file(parts, path)
            if source_hash(files[parts].text) != wanted:
                raise InputError(f"{path} has changed since the game was pickled")
        return files

    def import_unchanged(self, hashes: Mapping[Parts, str]) -> None:
        for parts, file in self.unchanged_files(hashes).items():
            if parts not in self.modules:
                self._known[parts] = file
                self._find(parts)

    def game_class(self) -> type[Game] | InputError:
        """Run the entry file. Our error is returned, to tell it from one that the game raises."""
        module = self._load((self.entry.stem,), self.entry)
        games = [
            value
            for value in vars(module).values()
            if isinstance(value, type) and issubclass(value, Game) and value is not Game
        ]
        games = [game for game in games if game.__module__ == module.__name__] or games
        leaves = {game for game in games if not any(game in g.__mro__[1:] for g in games)}
        if len(leaves) == 1:
            return leaves.pop()
        names = " and ".join(sorted(game.__name__ for game in leaves)) or "none"
        return InputError(f"{self.entry} must define one subclass of midp.Game, and has {names}")

    def _file(self, parts: Parts, path: Path) -> ModuleFile:
        is_read = parts in self._known
        return self._known[parts] if is_read else ModuleFile(path, _text_of(path))

    def _path(self, parts: Parts) -> Path | None:
        if file := self.files.get(parts) or self._known.get(parts):
            return file.path
        base = self.entry.parent.joinpath(*parts)
        files = [base / "__init__.py", Path(f"{base}.py")] if parts else []
        return next(filter(Path.is_file, files), base if base.is_dir() else None)

    def _load(self, parts: Parts, path: Path) -> ModuleType:
        if parts not in self.modules:
            count, on_import, self.on_import = len(self.modules), self.on_import, None
            try:
                self._run(parts, self._file(parts, path))
            finally:
                self.on_import = on_import
            if on_import:
                on_import(list(self.modules.values())[count:])
        return self.modules[parts]

    def _run(self, parts: Parts, file: ModuleFile) -> None:
        path, text = self.files[parts] = file
        module = self.modules[parts] = ModuleType(".".join((PACKAGE, *parts)))
        package = parts[:-1] if text is not None and path.stem == parts[-1] else parts
        module.__package__ = ".".join((PACKAGE, *package))
        vars(module).update(__file__=str(path), __builtins__=self._builtins)
        if text is not None:
            sys.modules[module.__name__] = module  # dataclasses look there
            try:
                exec(_compiled(text, path), vars(module))
            finally:  # a dataclass made later needs some module there, but not this one
                sys.modules[module.__name__] = ModuleType(module.__name__)

    def _is_beside(self, name: str) -> bool:
        if name == "midp" or name in sys.stdlib_module_names:
            return False
        path = self._path((name,))
        return path is not None and (not path.is_dir() or importlib.util.find_spec(name) is None)

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        parts = tuple(name.split(".")) if name else ()
        if level:
            package = globals["__package__"].split(".")[1:]
            if level > len(package) + 1:
                raise ImportError("a game cannot import from above its own folder")
            parts = (*package[: len(package) + 1 - level], *parts)
        elif not self._is_beside(parts[0]):
            return builtins.__import__(name, globals, locals, fromlist, 0)
        module = self._find(parts)
        for item in fromlist or ():
            if hasattr(module, item):
                continue
            if self._path((*parts, item)):
                self._find((*parts, item))
            elif not parts and self._path(("__init__",)):  # run only now: it may import the game
                names = vars(self._find(("__init__",)))
                vars(module).update({key: names[key] for key in names if key[:2] != "__"})
        return module if fromlist else self._find(parts[:1])

    def _find(self, parts: Parts) -> ModuleType:
        parent = self._find(parts[:-1]) if parts else None
        if parts not in self.modules:
            path = self._path(parts)
            if path is None:
                raise ModuleNotFoundError(f"the game's folder has no module {'.'.join(parts)}")
            self._load(parts, path)
        if parent:
            vars(parent).setdefault(parts[-1], self.modules[parts])
        return self.modules[parts]
