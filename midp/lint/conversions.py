"""Finds the floats that a game converts on purpose, with `num.from_float` or `num.from_floats`.

A float is followed through the variables, parameters and results that it is assigned to. It is
allowed if it reaches a conversion, and nothing else.
"""

import ast
import enum
from collections.abc import Iterator

from midp.lint.imports import Imports
from midp.lint.program import Definition, Program, Variable, bind, last_name

_CONVERTERS = ("from_float", "from_floats")
_ADDS_ITEMS = ("append", "extend", "insert")


class _End(enum.Enum):
    CONVERTED = enum.auto()
    USED = enum.auto()  # in any other way


Destination = Variable | _End


class Conversions:
    def __init__(self, program: Program, imports: Imports) -> None:
        self._program, self._imports = program, imports
        self._renamed = {
            node.name for node in program.scopes if isinstance(node, ast.alias) and node.asname
        }
        self._next: dict[Variable, set[Destination]] = {}

    def is_only_converted(self, node: ast.AST) -> bool:
        """Whether the value of an expression or of `x /= y` goes only to conversions."""
        reached = set(self._destinations(node))
        pending = list(reached)
        while pending and _End.USED not in reached:
            if isinstance(variable := pending.pop(), tuple):
                if variable not in self._next:
                    self._next[variable] = self._destinations_of_variable(variable)
                pending += self._next[variable] - reached
                reached |= self._next[variable]
        return _End.CONVERTED in reached and _End.USED not in reached

    def _destinations_of_variable(self, variable: Variable) -> set[Destination]:
        """A variable that is never read counts as used: midp may read it, as it does `watch()`."""
        owner, name = variable
        uses = self._program.uses.get(name, [])
        if owner == "global":  # which is also an attribute of its module or class
            uses = [use for use in uses if self._owner(use) in ("global", "attribute")]
        elif owner != "result":
            uses = [use for use in uses if self._owner(use) == owner]
        if not isinstance(owner, str) or owner == "global":
            uses = self._before_replacement(variable, uses)
        found = {each for use in uses for each in self._destinations(use)}
        hidden = isinstance(owner, str) and name in self._renamed  # by `import name as other`
        return found if found - {variable} and not hidden else {_End.USED}

    def _owner(self, use: ast.expr) -> object:
        assert isinstance(use, ast.Name | ast.Attribute)
        return self._program.variable(use)[0]

    def _before_replacement(self, variable: Variable, uses: list[ast.expr]) -> list[ast.expr]:
        """After a last, unconditional `x = num.from_floats(x)`, x holds no floats."""
        program = self._program
        stores = program.stores.get(variable, [])
        last = max(stores, key=lambda store: getattr(store, "lineno", 0), default=None)
        match last and program.parent[last]:
            case ast.Assign(_, ast.Call() as call) as statement if self._is_conversion(call):
                if isinstance(program.parent[statement], ast.Module | Definition):
                    scopes, end = program.scopes[call], call.end_lineno or 0
                    return [x for x in uses if program.scopes[x] == scopes and x.lineno <= end]
        return uses

    def _is_conversion(self, call: ast.Call) -> bool:
        function = call.args[0] if last_name(call.func) == "map" and call.args else call.func
        imported = self._imports.full_name(function)
        foreign = imported.partition(".")[0] in ("fractions", "decimal")
        return last_name(function) in _CONVERTERS and not foreign

    def _ancestors(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Each child and its parent, from `node` up to its statement."""
        while not isinstance(node, ast.stmt):
            yield node, self._program.parent[node]
            node = self._program.parent[node]

    def _destinations(self, node: ast.AST) -> Iterator[Destination]:
        """Where the value of an expression goes first."""
        ancestors = list(self._ancestors(node))
        calls = (parent for _, parent in ancestors if isinstance(parent, ast.Call))
        if any(map(self._is_conversion, calls)):
            yield _End.CONVERTED
            return
        for child, parent in ancestors:
            match parent:
                case ast.Call(ast.Name("len")) if isinstance(node, ast.Name | ast.Attribute):
                    if child is node:
                        return  # a table's length is no float
                case ast.NamedExpr(target):
                    yield self._program.variable(target)
                case ast.Call(function) if child is not function:
                    if self._imports.calls_game(parent):
                        yield from self._parameters(parent, child)
                        return
        yield from self._assigned_by(ancestors[-1][1] if ancestors else node)

    def _parameters(self, call: ast.Call, argument: ast.AST) -> Iterator[Destination]:
        value = argument.value if isinstance(argument, ast.keyword) else argument
        for function in self._program.functions[last_name(call.func)]:
            names = [name for each, name in bind(call, function).items() if each is value]
            yield (function, names[0]) if names else _End.USED

    def _assigned_by(self, statement: ast.AST) -> Iterator[Destination]:
        match statement:
            case ast.Assign(targets):
                for target in targets:
                    yield from self._variables(target)
            case ast.AnnAssign(target) | ast.AugAssign(target) | ast.For(target):
                yield from self._variables(target)
            case ast.Expr(ast.Call(ast.Attribute(table, method))) if method in _ADDS_ITEMS:
                yield from self._variables(table)
            case ast.Return() | ast.Expr(ast.Yield()) if self._program.scopes[statement]:
                yield "result", getattr(self._program.scopes[statement][0], "name", "")
            case _:
                yield _End.USED

    def _variables(self, target: ast.expr) -> Iterator[Destination]:
        match target:
            case ast.Name() | ast.Attribute():
                yield self._program.variable(target)
            case ast.Subscript(whole) | ast.Starred(whole):
                yield from self._variables(whole)
            case ast.Tuple(parts) | ast.List(parts):
                for part in parts:
                    yield from self._variables(part)
            case _:
                yield _End.USED
