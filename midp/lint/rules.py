"""The rules for the source files of a Python game.

A game must not use floats, depend on the order of a set, read anything from the host, or keep
state that a save state would miss.
"""

import ast
import functools
from collections.abc import Container, Iterator, Mapping
from pathlib import Path

from midp.lint.conversions import Conversions
from midp.lint.imports import Imports
from midp.lint.inference import TypeInference
from midp.lint.numpy_floats import NumpyRules
from midp.lint.program import Function, Program, Scopes, walk

_RANDOM = "differs from run to run: use self.random"
_CLOCK = "reads the real clock: use self.frame or self.currentTimeMillis()"
_HOST = "depends on the machine that the game runs on"
_PER_PROCESS = "differs from process to process"
_FORBIDDEN = {
    **dict.fromkeys(("random", "secrets", "uuid", "numpy.random", "os.urandom"), _RANDOM),
    **dict.fromkeys(("time", "datetime"), _CLOCK),
    **dict.fromkeys(("os.environ", "os.getenv", "os.getpid", "locale", "platform"), _HOST),
    **dict.fromkeys(("threading", "multiprocessing", "asyncio"), "runs in no fixed order"),
}
_FLOAT_MODULES = ("cmath", "statistics")
_INT_DIVISION = "/ between ints makes a float: write idiv(a, b), a // b or self.num(a) / b"
_INT_MATH = {"floor", "ceil", "trunc", "isqrt", "gcd", "lcm", "comb", "perm", "factorial", "prod"}
"""The functions of `math` that a game may use."""
_NUMBER_SYSTEM_MATH = {"sqrt", "sin", "cos", "atan2", "hypot", "pi"}
_MUTATORS = {
    *("append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse", "add", "discard"),
    *("update", "setdefault", "popitem", "appendleft", "popleft", "setCell", "fillCells", "move"),
    *("setPosition", "nextFrame", "nextInt", "nextLong", "setSeed"),
}
_NOT_SAVED = "save states do not restore it, so keep it on self"


class Rules:
    """Built from all of a game's syntax trees."""

    def __init__(self, files: Mapping[Path, ast.Module]) -> None:
        program = Program(files)
        self._imports = Imports(program)
        self._numpy = NumpyRules(program, self._imports)
        self._types = TypeInference(program, self._imports, self._numpy)
        self._conversions = Conversions(program, self._imports)

    def problems(self, tree: ast.Module) -> Iterator[tuple[int, str]]:
        """The line number and message of each problem in one file."""
        state = _SharedState(tree, self._imports.by_file[tree])
        for node, scopes in walk(tree):
            floats = self._float_use(node, scopes)
            for message in (
                None if floats and self._conversions.is_only_converted(node) else floats,
                _set_order(node, self._types),
                _host_dependence(node, self._imports),
                state.change(node, scopes),
            ):
                if message:
                    located = node.iter if isinstance(node, ast.comprehension) else node
                    yield getattr(located, "lineno", 1), message

    def _float_use(self, node: ast.AST, scopes: Scopes) -> str | None:
        is_int = self._types.is_int
        match node:
            case ast.Constant(float() | complex() as value):
                return f'{value} is a float literal: write self.num("{value}")'
            case ast.BinOp(left, ast.Div(), right) | ast.AugAssign(left, ast.Div(), right):
                if is_int(left) and is_int(right):
                    return _INT_DIVISION
            case ast.BinOp(left, ast.Pow(), ast.UnaryOp(ast.USub())) if is_int(left):
                return "a negative power of an int is a float: write self.num(1) / n"
            case ast.Call(ast.Name("float")):
                if not any(getattr(scope, "name", "") == "watch" for scope in scopes):
                    return "float() leaves the run's number system: use self.num, int or floor"
            case ast.Call(ast.Attribute(_, "nextFloat" | "nextDouble" as method)):
                return f"{method}() gives a float: write self.num(self.random.nextInt(100)) / 100"
        name = self._imports.full_name(node)
        module, _, member = name.partition(".")
        if module == "math" and member and member not in _INT_MATH:
            advice = f": use self.num.{member}" if member in _NUMBER_SYSTEM_MATH else ""
            return f"{name} works in floats, and differs between machines{advice}"
        if module in _FLOAT_MODULES and member:
            return f"{module} works in floats"
        return self._numpy.problem(node)


def _set_order(node: ast.AST, types: TypeInference) -> str | None:
    match node:
        case (
            ast.For(iter=items)
            | ast.comprehension(iter=items)
            | ast.Call(ast.Name("list" | "tuple" | "enumerate" | "iter"), [items])
        ) if types.is_set(items):
            return f"the order of a set {_PER_PROCESS}: sort it first"
    return None


def _host_dependence(node: ast.AST, imports: Imports) -> str | None:
    """The problem, if `node` makes a run depend on the host: its clock, its locale and so on."""
    match node:
        case ast.Import(aliases):
            names = [alias.name for alias in aliases]
        case ast.ImportFrom(module, _, 0):
            names = [str(module)]
        case ast.Call(ast.Name("id" | "hash" as function)):
            return f"{function}() {_PER_PROCESS}"
        case _:
            names = [imports.full_name(node)]
    for name in names:
        for known in (name.partition(".")[0], ".".join(name.split(".")[:2])):
            if known in _FORBIDDEN:
                return f"{known} {_FORBIDDEN[known]}"
    return None


@functools.lru_cache(maxsize=256)
def _locals(function: Function) -> set[str]:
    nodes = list(ast.walk(function))
    assigned = {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
    return assigned | {it.arg for it in nodes if isinstance(it, ast.arg)}


class _SharedState:
    """The rule that needs to know a file's globals and class attributes."""

    def __init__(self, tree: ast.Module, imports: Container[str]) -> None:
        self._imports = imports
        self._globals: set[str] = set()
        self._class_containers: set[str] = set()
        on_instances = set()
        for node, scopes in walk(tree):
            match node:
                case ast.Name(name, ast.Store()) if not scopes:
                    self._globals.add(name)
                case ast.Attribute(_, name, ast.Store()):
                    on_instances.add(name)
                case ast.ClassDef(name, body=body) if not scopes:
                    self._globals.add(name)
                    self._class_containers.update(*map(_containers, body))
        self._class_containers -= on_instances

    def change(self, node: ast.AST, scopes: Scopes) -> str | None:
        """The problem, if `node` is in a function and changes a global or a class attribute."""
        if not scopes:
            return None
        match node:
            case ast.Global(names):
                return f"the global {', '.join(names)} changes: {_NOT_SAVED}"
            case ast.Attribute(owner, ctx=ctx) | ast.Subscript(owner, ctx=ctx):
                if isinstance(ctx, ast.Load):
                    return None
            case ast.Call(ast.Attribute(owner, method)) if method in _MUTATORS:
                if isinstance(owner, ast.Name) and owner.id in self._imports and owner.id.islower():
                    return None  # a module's function, such as np.add
            case _:
                return None
        while isinstance(owner, ast.Attribute | ast.Subscript):
            match owner:
                case ast.Attribute(ast.Name("self"), name) if name in self._class_containers:
                    return f"the class attribute {name} changes: {_NOT_SAVED}"
                case ast.Attribute(_, "__class__"):
                    return f"a class attribute changes: {_NOT_SAVED}"
            owner = owner.value
        match owner:
            case ast.Name("cls") | ast.Call(ast.Name("type")):
                return f"a class attribute changes: {_NOT_SAVED}"
            case ast.Name(name) if name in self._globals or name in self._imports:
                if not any(name in _locals(scope) for scope in scopes):
                    return f"the global {name} changes: {_NOT_SAVED}"
        return None


def _containers(statement: ast.stmt) -> list[str]:
    """The names to which a statement in a class body assigns a list, dict or set."""
    value = getattr(statement, "value", None)
    if not isinstance(value, ast.List | ast.Dict | ast.Set | ast.ListComp):
        return []
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", None)]
    return [target.id for target in targets if isinstance(target, ast.Name)]
