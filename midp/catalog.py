"""Finding a game by name or path, without running it."""

import ast
import importlib.util
import os
import re
import zipfile
from pathlib import Path

from midp.errors import InputError, quoted, suggest
from midp.util.files import StrPath, decode_text, read_bytes

_HERE = Path(__file__).resolve().parent
# In a wheel the games are inside the package; in a checkout they are beside it.
BUNDLED = _HERE / "bundled" if (_HERE / "bundled").is_dir() else _HERE.parent / "games"

JAR_SUFFIXES = (".jar", ".jad")


def _entry(folder: Path) -> Path | None:
    """The file that a game's folder starts from, if that is clear."""
    for name in ("game.py", "main.py", f"{folder.resolve().name}.py"):
        if (folder / name).is_file():
            return folder / name
    sources = [path for path in folder.glob("*.py") if not re.match(r"(conf)?test|[_.]", path.name)]
    for found in (sources, list(folder.glob("*.jar"))):
        if len(found) == 1:
            return found[0]
    return folder / "__init__.py" if (folder / "__init__.py").is_file() else None


def bundled_games() -> dict[str, Path]:
    """Each bundled game's name and entry file."""
    folders = sorted(path for path in BUNDLED.iterdir() if path.is_dir())
    return {folder.name: entry for folder in folders if (entry := _entry(folder))}


def find_game(game: StrPath) -> Path:
    """The Python file, jar or jad to open. A bare name means a bundled game if there is one."""
    name, path = os.fspath(game), Path(game)
    if isinstance(game, str) and name.lower() in bundled_games():
        return bundled_games()[name.lower()]
    if name and os.path.isdir(path):
        if entry := _entry(path):
            return entry
        raise InputError(f"the folder {name} has no game.py")
    if os.path.isfile(path):
        if path.suffix.lower() in (".py", *JAR_SUFFIXES):
            return path
        raise InputError(f"{name} is not a game: give a .py, .jar or .jad file, or a folder")
    if path.suffix or len(path.parts) > 1:
        raise InputError(f"cannot read {name}: No such file or directory")
    raise InputError(f"unknown game {quoted(name)}: {suggest(name, bundled_games())}")


def game_name(entry: Path) -> str:
    """The game's name in logs. Only a bundled game's name has neither a dot nor a slash."""
    folder = entry.resolve().parent
    if folder.parent == BUNDLED and _entry(folder) == entry.resolve():
        return folder.name
    return f"{folder.name}/{entry.name}" if entry.stem in ("game", "main") else entry.name


def portable_path(entry: Path) -> str | Path:
    """What a pickle keeps: a bundled game's name, as it may be installed elsewhere, or a path."""
    name = game_name(entry)
    return name if name in bundled_games() else entry


def find_again(portable: str | Path) -> Path:
    path = bundled_games()[portable] if isinstance(portable, str) else portable
    if not path.is_file():
        raise InputError(f"{path} has gone since the game was pickled")
    return path


def demo_log(game: StrPath) -> Path:
    entry = find_game(game)
    for path in (entry.with_name("demo.log"), entry.with_suffix(".log")):
        if path.is_file():
            return path
    raise InputError(f"{os.fspath(game)} has no demo: there is no demo.log beside {entry.name}")


def read_source(path: Path) -> str:
    data = read_bytes(path, 16 << 20)
    try:
        return importlib.util.decode_source(data)  # which honours a coding line
    except (SyntaxError, UnicodeError):
        return decode_text(data)


def syntax_error(path: Path, error: SyntaxError | ValueError) -> InputError:
    line, cause = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
    return InputError(f"{path}:{line}: this is not Python: {cause}")


def description(entry: Path) -> str:
    """One line about a bundled game: the first of its docstring, or from its manifest."""
    if entry.suffix == ".py":
        return (ast.get_docstring(ast.parse(entry.read_bytes())) or "").partition("\n")[0]
    with zipfile.ZipFile(entry) as jar:
        manifest = re.sub(r"\r?\n ", "", jar.read("META-INF/MANIFEST.MF").decode())
    return "".join(re.findall(r"MIDlet-Description: *([^\r\n]*)", manifest))
