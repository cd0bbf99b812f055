"""Find where one package of midp uses another's private members: `python -m tools.private_access`.

Modules of one package may share private members. Across packages that is allowed only in the
functions listed in HOT_PATHS, where a call to an accessor would cost too much.
"""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).resolve().parent.parent / "midp"
LIMIT = 39
HOT_PATHS: dict[str, set[str]] = {
    "collision/sprite_pairs.py": {"_gather"},
    "game/sprite.py": {"paint", "_make_collision_mask", "_collides_slow_path"},
    "game/tiles.py": {"tile_set_mask_of"},
}
"""Functions by file. A function that no longer needs to be here is an error too."""
_NOT_OURS = {"_replace", "_asdict", "_fields", "_exit", "_cache", "_reduce"}
"""Members of NamedTuple, os and numba."""


class Access(NamedTuple):
    file: str
    line: int
    function: str
    name: str


def package_of(parts: list[str]) -> str:
    """The parts of the JVM count as packages of their own."""
    return ".".join(parts[:2] if parts[0] == "jvm" and len(parts) > 2 else parts[:1])


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__") and name not in _NOT_OURS


def _defined(tree: ast.Module) -> Iterator[str]:
    """Functions, classes, variables, slots, and the attributes that methods set on `self`."""
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Name(id=name, ctx=ast.Store()):
                yield name
            case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
                yield name
            case ast.Assign(targets=[ast.Name(id="__slots__")]):
                slots = [it.value for it in ast.walk(node) if isinstance(it, ast.Constant)]
                yield from map(str, slots)


def _uses(tree: ast.Module, package: str) -> Iterator[tuple[int, str, str, bool]]:
    """Each private name's line, function and name, and whether it is surely another package's."""
    foreign = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("midp"):
            for alias in node.names:
                if package_of(f"{node.module}.{alias.name}".split(".")[1:]) != package:
                    foreign.add(alias.asname or alias.name)
                    if _is_private(alias.name):
                        yield node.lineno, "", alias.name, True

    def visit(
        node: ast.AST, function: str, names: set[str]
    ) -> Iterator[tuple[int, str, str, bool]]:
        if isinstance(node, ast.FunctionDef):
            function = function or node.name
            names = names | {
                argument.arg
                for argument in node.args.args
                if argument.annotation and ast.unparse(argument.annotation) in foreign
            }
        if isinstance(node, ast.Attribute) and _is_private(node.attr):
            yield node.lineno, function, node.attr, ast.unparse(node.value) in names
        for child in ast.iter_child_nodes(node):
            yield from visit(child, function, names)

    yield from visit(tree, "", foreign)


def accesses(source: Path) -> list[Access]:
    """A member is another package's if an annotation says so, or if only others define it."""
    files = {path.relative_to(source).as_posix(): path for path in sorted(source.rglob("*.py"))}
    trees = {file: ast.parse(path.read_bytes()) for file, path in files.items()}
    owners = defaultdict(set)
    for file, tree in trees.items():
        for name in _defined(tree):
            owners[name].add(package_of(file.removesuffix(".py").split("/")))
    found = []
    for file, tree in trees.items():
        package = package_of(file.removesuffix(".py").split("/"))
        for line, function, name, foreign in _uses(tree, package):
            if foreign or (owners[name] and package not in owners[name]):
                found.append(Access(file, line, function, name))
    return found


def problems(found: list[Access], hot_paths: dict[str, set[str]]) -> Iterator[str]:
    for file, line, function, name in found:
        if function not in hot_paths.get(file, ()):
            yield f"midp/{file}:{line}: {name} is private to another package"
    used = {(access.file, access.function) for access in found}
    for file, functions in hot_paths.items():
        for function in sorted(functions):
            if (file, function) not in used:
                yield f"midp/{file}: {function} can be taken out of HOT_PATHS"
    if len(found) > LIMIT:
        yield f"{len(found)} uses of other packages' private members, and the limit is {LIMIT}"


if __name__ == "__main__":
    found = accesses(SOURCE)
    sys.exit("\n".join(problems(found, HOT_PATHS)) or print(f"{len(found)} uses, all on hot paths"))
