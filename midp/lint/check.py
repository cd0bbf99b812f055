"""Finds a game's source files, and applies the rules to each."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from midp.catalog import JAR_SUFFIXES, find_game, read_source, syntax_error
from midp.errors import InputError
from midp.lint.rules import Rules
from midp.phone import find_phone
from midp.util.files import StrPath

ALLOW = "# midp: allow"
"""A line with this comment is never reported."""


class Problem(NamedTuple):
    where: str  # such as "file.py:12", or the name of a jar's class
    message: str


def check_game(game: StrPath, phone: StrPath | None = None) -> list[Problem]:
    """Check a game without running it. `phone` matters only for a jar."""
    entry = find_game(game)
    profile = None if phone is None else find_phone(phone)
    if entry.suffix.lower() in JAR_SUFFIXES:
        from midp.jvm import check_jar  # imported here so that Python games do not load the JVM

        return [Problem(*found) for found in check_jar(entry, profile)]
    try:
        return _check_sources(entry)
    except RecursionError:
        raise InputError(f"{entry} has an expression that is nested too deeply to check") from None


def describe_game(game: StrPath) -> dict[str, str | None]:
    """What a jar says of itself, and which phone suits it. Empty for a Python game."""
    entry = find_game(game)
    if entry.suffix.lower() not in JAR_SUFFIXES:
        return {}
    from midp.jvm import describe_jar

    return describe_jar(entry)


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
            pending += _imported_files(files[path][0], path, entry.parent)
    rules = Rules({path: tree for path, (tree, _) in files.items()})
    return [
        Problem(f"{path}:{line}", message)
        for path, (tree, lines) in files.items()
        for line, message in sorted(set(rules.problems(tree)))
        if ALLOW not in lines[line - 1]
    ]


def _imported_files(tree: ast.Module, path: Path, root: Path) -> Iterator[Path]:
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
