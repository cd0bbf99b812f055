"""Loading a Python game into modules of its own, which no other emulator shares."""

import builtins
import functools
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from midp.catalog import read_source, syntax_error
from midp.errors import InputError
from midp.game import Game

PACKAGE = "midp_game"


@functools.lru_cache(maxsize=64)
def _compiled(source: str, path: Path) -> CodeType:
    try:
        return compile(source, str(path), "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise syntax_error(path, error) from None


class GameModules:
    """A game's entry file, and the files beside it that it imports, by either kind of import."""

    def __init__(self, entry: Path) -> None:
        self.entry = entry.absolute()
        self.modules: dict[tuple[str, ...], ModuleType] = {}
        self.sources: list[str] = []
        self._builtins = vars(builtins) | {"__import__": self._import}
        _compiled(read_source(self.entry), self.entry)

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

    def _path(self, parts: tuple[str, ...]) -> Path | None:
        base = self.entry.parent.joinpath(*parts)
        files = [base / "__init__.py", Path(f"{base}.py")] if parts else []
        return next(filter(Path.is_file, files), base if base.is_dir() else None)

    def _load(self, parts: tuple[str, ...], path: Path) -> ModuleType:
        if parts in self.modules:
            return self.modules[parts]
        module = self.modules[parts] = ModuleType(".".join((PACKAGE, *parts)))
        package = parts[:-1] if path.is_file() and path.stem == parts[-1] else parts
        module.__package__ = ".".join((PACKAGE, *package))
        vars(module).update(__file__=str(path), __builtins__=self._builtins)
        if path.is_file():
            self.sources.append(read_source(path))
            sys.modules[module.__name__] = module  # dataclasses look there
            try:
                exec(_compiled(self.sources[-1], path), vars(module))
            finally:  # a dataclass made later needs some module there, but not this one
                sys.modules[module.__name__] = ModuleType(module.__name__)
        return module

    def _is_beside(self, name: str) -> bool:
        if name == "midp" or name in sys.stdlib_module_names:
            return False
        path = self._path((name,))
        return path is not None and (path.is_file() or importlib.util.find_spec(name) is None)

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

    def _find(self, parts: tuple[str, ...]) -> ModuleType:
        parent = self._find(parts[:-1]) if parts else None
        if parts not in self.modules:
            path = self._path(parts)
            if path is None:
                raise ModuleNotFoundError(f"the game's folder has no module {'.'.join(parts)}")
            self._load(parts, path)
        if parent:
            vars(parent).setdefault(parts[-1], self.modules[parts])
        return self.modules[parts]
