"""The full dotted names of what a game imports, however the import is spelt."""

import ast
from importlib import import_module

from midp.lint.program import Program, last_name

_STAR_MODULES = ("math", "numpy")
_ALIASED_MODULES = ("math", "numpy", "numpy.linalg", "numpy.fft")
"""Those that are followed through an assignment such as `la = np.linalg`."""
_LIBRARIES = ("math", "numpy", "midp")


class Imports:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._full_names: dict[ast.AST, str] = {}
        self.by_file = {tree: _imported_names(tree) for tree in program.trees}
        """The full name of each name that a file imports."""
        self._shared = {
            name: full
            for names in self.by_file.values()
            for name, full in names.items()
            if full.partition(".")[0] in _LIBRARIES
        }
        """What one of the game's files can import from another, as in `from .common import np`."""
        for tree in program.trees:
            self._name_nodes(tree)

    def full_name(self, node: ast.AST) -> str:
        """Such as "numpy.linalg.norm". It is empty unless `node` comes from an import."""
        return self._full_names.get(node, "")

    def is_from_library(self, node: ast.AST) -> bool:
        return self.full_name(node).partition(".")[0] in _LIBRARIES

    def is_number_system(self, node: ast.AST) -> bool:
        """Whether `node` is `self.num`, `midp.num`, or anything else that is called `num`."""
        return last_name(node) == "num" or self.full_name(node) == "midp.num"

    def calls_game(self, call: ast.Call) -> bool:
        """Whether `call` may be of a function that the game defines."""
        owner = getattr(call.func, "value", None)
        if self.is_from_library(call.func) or (owner and self.is_number_system(owner)):
            return False
        return last_name(call.func) in self._program.functions

    def _name_nodes(self, tree: ast.Module) -> None:
        names = self.by_file[tree]
        stars = [
            "." * node.level + (node.module or "")
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
        ]
        for node in ast.walk(tree):
            match node:
                case ast.Assign([ast.Name(name)], ast.Name() | ast.Attribute() as value):
                    if (full := self._resolve(value, names, stars)) in _ALIASED_MODULES:
                        names[name] = full
        for node in ast.walk(tree):
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                self._full_names[node] = self._resolve(node, names, stars)

    def _resolve(self, node: ast.expr, names: dict[str, str], stars: list[str]) -> str:
        if isinstance(node, ast.Attribute):
            owner = self._resolve(node.value, names, stars)
            return owner and self._origin(f"{owner}.{node.attr}")
        if not isinstance(node, ast.Name):
            return ""
        variable, full = self._program.variable(node), names.get(node.id, "")
        if variable[0] != "global" and full not in _ALIASED_MODULES:
            return ""
        if full:
            return self._origin(full)
        if self._is_defined(node.id):
            return ""
        for module in stars:
            if module.partition(".")[0] in _STAR_MODULES and _exports(module, node.id):
                return f"{module}.{node.id}"
        return self._shared.get(node.id, "") if stars else ""

    def _origin(self, full: str) -> str:
        """A name that one file takes from another, as that file imported it."""
        root, name = full.partition(".")[0], full.rpartition(".")[2]
        from_game = root == "" or root in self._program.module_names
        return self._shared.get(name, full) if from_game and not self._is_defined(name) else full

    def _is_defined(self, name: str) -> bool:
        return ("global", name) in self._program.stores or name in self._program.functions


def _exports(module: str, name: str) -> bool:
    """Whether `from module import *` gives `name`. This imports nothing but numpy or math."""
    root, *path = module.split(".")
    found: object = import_module(root)
    for part in path:
        found = getattr(found, part, None)
    return name in getattr(found, "__all__", dir(found))


def _imported_names(tree: ast.Module) -> dict[str, str]:
    names = {}
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                for alias in aliases:
                    root = alias.name.partition(".")[0]
                    names[alias.asname or root] = alias.name if alias.asname else root
            case ast.ImportFrom(module, aliases, level):
                for alias in aliases:
                    names[alias.asname or alias.name] = f"{'.' * level}{module}.{alias.name}"
    return names
