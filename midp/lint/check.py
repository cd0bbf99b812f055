"""Checking every file of a game."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from midp.catalog import JAR_SUFFIXES, find_game, read_source, syntax_error
from midp.errors import InputError
from midp.lint import rules
from midp.lint.whole_numbers import WholeNumbers
from midp.phone import find_phone
from midp.util.files import StrPath

ALLOW = "# midp: allow"


class Problem(NamedTuple):
    where: str  # "file.py:12", or a class of a jar
    message: str


def check_game(game: StrPath, phone: StrPath | None = None) -> list[Problem]:
    entry = find_game(game)
    profile = None if phone is None else find_phone(phone)
    if entry.suffix.lower() in JAR_SUFFIXES:
        from midp.jvm import check_jar  # only a jar pays for loading the JVM

        return [Problem(*found) for found in check_jar(entry, profile)]
    try:
        return _check_sources(entry)
    except RecursionError:
        raise InputError(f"{entry} has an expression that is nested too deeply to check") from None


def _check_sources(entry: Path) -> list[Problem]:
    files: dict[Path, tuple[ast.Module, list[str]]] = {}
    pending = [entry]
    while pending:
        path = pending.pop(0)
        if path not in files:
            source = read_source(path)
            try:
                files[path] = ast.parse(source), source.split("\n")
            except (SyntaxError, ValueError) as error:
                raise syntax_error(path, error) from None
            pending += _imported(files[path][0], path, entry.parent)
    whole = WholeNumbers([tree for tree, _ in files.values()])
    return [
        Problem(f"{path}:{line}", message)
        for path, (tree, lines) in files.items()
        for line, message in sorted(set(rules.problems(tree, whole)))
        if ALLOW not in lines[line - 1]
    ]


def _imported(tree: ast.Module, path: Path, root: Path) -> Iterator[Path]:
    """The game's own files that a file imports."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            folder, names = root, [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level <= len(path.parents):
            folder, module = path.parents[node.level - 1] if node.level else root, node.module or ""
            names = [module, *(f"{module}.{alias.name}" for alias in node.names)]
        else:
            continue
        for name in names:
            base = folder.joinpath(*(name or "__init__").split("."))
            if name.partition(".")[0] != "midp":
                yield from filter(Path.is_file, (Path(f"{base}.py"), base / "__init__.py"))
