"""A game's syntax trees, with each node's parent and scopes, and the variable that each name means.

Attributes and functions are matched by name alone, across the whole game. So are globals.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

Definition = ast.FunctionDef | ast.AsyncFunctionDef
Function = Definition | ast.Lambda
Scopes = tuple[Function, ...]  # the functions that enclose a node, innermost first
Variable = tuple[object, str]
"""An owner and a name. The owner is a function's node, "global", "attribute" or "result"."""


def walk(node: ast.AST) -> Iterator[tuple[ast.AST, Scopes]]:
    """Every node, with the functions that enclose it. A parent comes before its children."""
    pending: list[tuple[ast.AST, Scopes]] = [(node, ())]
    while pending:
        node, scopes = pending.pop()
        yield node, scopes
        inner = (node, *scopes) if isinstance(node, Function) else scopes
        pending += [(child, inner) for child in ast.iter_child_nodes(node)]


def last_name(node: ast.AST) -> str:
    """The `b` of `b` or of `a.b`. It is empty for any other expression."""
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def parameters(function: Function) -> list[ast.arg]:
    arguments = function.args
    rest = filter(None, (arguments.vararg, arguments.kwarg))
    return [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs, *rest]


def bind(call: ast.Call, function: Function) -> dict[ast.expr, str]:
    """The parameter that gets each argument. Those that `*` or `**` leave in doubt are left out."""
    positional = (arg.arg for arg in function.args.posonlyargs + function.args.args)
    explicit = [name for name in positional if name not in ("self", "cls")]
    bound = {}
    for argument, name in zip(call.args, explicit, strict=False):
        if isinstance(argument, ast.Starred):
            break
        bound[argument] = name
    named = explicit + [arg.arg for arg in function.args.kwonlyargs]
    return bound | {each.value: each.arg for each in call.keywords if each.arg in named}


def unpacks(call: ast.Call) -> bool:
    """Whether a call has a `*` or `**` argument."""
    starred = any(isinstance(argument, ast.Starred) for argument in call.args)
    return starred or any(keyword.arg is None for keyword in call.keywords)


def defaults(function: Function) -> dict[str, ast.expr | None]:
    arguments = function.args
    positional = reversed(arguments.posonlyargs + arguments.args)
    pairs = [
        *zip(positional, reversed(arguments.defaults), strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    ]
    return {parameter.arg: default for parameter, default in pairs}


class Program:
    def __init__(self, files: Mapping[Path, ast.Module]) -> None:
        self.trees = trees = list(files.values())
        self.module_names = {name for path in files for name in (path.stem, path.parent.name)}
        """Those with which an absolute import of one of the game's own files can begin."""
        self.scopes = {node: scopes for tree in trees for node, scopes in walk(tree)}
        """Of every node. A parent comes before its children."""
        self.parent = {child: node for node in self.scopes for child in ast.iter_child_nodes(node)}
        self.functions: dict[str, list[Definition]] = defaultdict(list)
        self.uses: dict[str, list[ast.expr]] = defaultdict(list)
        """The expressions that read each name or attribute."""
        self.stores: dict[Variable, list[ast.AST]] = defaultdict(list)
        """The targets and parameters that bind each variable."""
        self._not_local = {
            (scopes[0], name)
            for node, scopes in self.scopes.items()
            if scopes and isinstance(node, ast.Global | ast.Nonlocal)
            for name in node.names
        }
        for node, scopes in self.scopes.items():
            self._add(node, scopes)

    def _add(self, node: ast.AST, scopes: Scopes) -> None:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                self.functions[name].append(node)
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                self.uses[last_name(node)].append(node)
            case ast.arg(name):
                self.stores[scopes[0], name].append(node)
            case ast.Name(name, ast.Store()) if not scopes:
                for variable in self.targets(node):
                    self.stores[variable].append(node)
            case ast.Name(name, ast.Store()) if (scopes[0], name) not in self._not_local:
                self.stores[scopes[0], name].append(node)
            case ast.Attribute(_, name, ast.Store()):
                if not isinstance(self.parent[node], ast.AugAssign):  # which needs a first value
                    self.stores["attribute", name].append(node)

    def variable(self, node: ast.Name | ast.Attribute) -> Variable:
        """The variable that `node` reads. The game may never assign to it."""
        if isinstance(node, ast.Attribute):
            return "attribute", node.attr
        local = ((scope, node.id) for scope in self.scopes[node])
        return next((each for each in local if each in self.stores), ("global", node.id))

    def targets(self, node: ast.Name | ast.Attribute) -> list[Variable]:
        """The variables that assigning to `node` changes."""
        if isinstance(node, ast.Name) and not self.scopes[node]:  # of a module, or of a class
            return [("global", node.id), ("attribute", node.id)]
        return [self.variable(node)]

    def call_of(self, node: ast.AST) -> ast.Call | None:
        """The call that calls `node`, if it is called."""
        parent = self.parent[node]
        return parent if isinstance(parent, ast.Call) and parent.func is node else None
