"""Infers which of a game's expressions are certainly ints, and which are certainly sets.

The rules need both: `/` between two ints makes a float, and a set's order is not repeatable.

A variable is an int if every value assigned to it is. Attributes and functions' results are
matched by name alone, across the whole game. An expression of unknown type is not an int.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Scopes = tuple[Function, ...]  # the functions that enclose a node, innermost first
Variable = tuple[object, str]
"""An owner and a name. The owner is a function's node, "global", "attribute" or "result"."""

_RETURNS_INT = re.compile(
    r"len|int|floor|ceil|trunc|ord|isqrt|i32|idiv|irem|ish[lr]|iushr|next(Int|Long)"
    r"|get(X|Y|Width|Height|RefPixel.|Cell.*|Columns|Rows|Frame.*|Size|Clip.+|Translate.|KeyStates)"
    r"|(string|chars?|substring)Width|currentTimeMillis"
)
_AN_INT = ast.Constant(0)
_UNKNOWN = ast.Constant(None)


def walk(node: ast.AST, scopes: Scopes = ()) -> Iterator[tuple[ast.AST, Scopes]]:
    """Every node, with the functions that enclose it."""
    pending = [(node, scopes)]
    while pending:
        node, scopes = pending.pop()
        yield node, scopes
        inner = (node, *scopes) if isinstance(node, Function) else scopes
        pending += [(child, inner) for child in ast.iter_child_nodes(node)]


def _callee_name(node: ast.Call) -> str:
    return str(getattr(node.func, "id", None) or getattr(node.func, "attr", ""))


def _same(one: ast.expr, other: ast.expr) -> bool:
    return ast.unparse(one) == ast.unparse(other)


def _makes_set(node: ast.expr) -> bool:
    called = isinstance(node, ast.Call) and _callee_name(node) in ("set", "frozenset")
    return called or isinstance(node, ast.Set | ast.SetComp)


class TypeInference:
    """Built from all of a game's syntax trees.

    It first assumes that every variable is an int, then removes each one that is assigned
    something else, until no more can be removed.
    """

    def __init__(self, trees: list[ast.Module]) -> None:
        self._assigned: dict[Variable, list[tuple[ast.expr, Scopes]]] = defaultdict(list)
        """Every value that is assigned to each variable."""
        for name in ("frame", "fps"):  # Game's own
            self._assigned["attribute", name].append((_AN_INT, ()))
        nodes = [found for tree in trees for found in walk(tree)]
        self._calls: dict[str, list[tuple[ast.Call, Scopes]]] = defaultdict(list)
        for node, scopes in nodes:
            if isinstance(node, ast.Call):
                self._calls[_callee_name(node)].append((node, scopes))
        self._seen_targets: set[ast.AST] = set()
        for node, scopes in nodes:  # parents come before their children
            self._collect(node, scopes)
        self._ints = set(self._assigned)
        while not_ints := {each for each in self._ints if not self._gets_only_ints(each)}:
            self._ints -= not_ints

    def _gets_only_ints(self, variable: Variable) -> bool:
        return all(self.is_int(value, scopes) for value, scopes in self._assigned[variable])

    def _collect(self, node: ast.AST, scopes: Scopes) -> None:
        """Record the assignments that one node makes."""
        match node:
            case ast.AugAssign(target, ast.Div(), value):
                self._assign(target, value, scopes)  # or `x /= 2` would hide that x was an int
            case ast.Assign([target], ast.BinOp(left, ast.Div(), right)) if _same(target, left):
                self._assign(target, right, scopes)
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, value, scopes)
            case ast.AnnAssign(target, annotation, value):
                stated = _AN_INT if ast.unparse(annotation) == "int" else _UNKNOWN
                self._assign(target, value or stated, scopes)
            case ast.AugAssign(target, operator, value):
                self._assign(target, ast.BinOp(_AN_INT, operator, value), scopes)
            case ast.NamedExpr(target, value):
                self._assign(target, value, scopes)
            case ast.For(target, ast.Call() as it) | ast.comprehension(target, ast.Call() as it):
                counted = ast.Tuple([_AN_INT, _UNKNOWN])
                item = {"range": _AN_INT, "enumerate": counted}.get(_callee_name(it), _UNKNOWN)
                self._assign(target, item, scopes)
            case ast.Return(value) if scopes:
                name = getattr(scopes[0], "name", "")
                self._assigned["result", name].append((value or _UNKNOWN, scopes))
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                self._collect_parameters(node)
            case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                if node not in self._seen_targets:
                    self._assign(node, _UNKNOWN, scopes)

    def _assign(self, target: ast.expr, value: ast.expr, scopes: Scopes) -> None:
        self._seen_targets.add(target)
        if isinstance(target, ast.Name):
            self._assigned[scopes[0] if scopes else "global", target.id].append((value, scopes))
            if not scopes:  # a class's attribute, or a module's
                self._assigned["attribute", target.id].append((value, scopes))
        elif isinstance(target, ast.Attribute):
            self._assigned["attribute", target.attr].append((value, scopes))
        elif (
            isinstance(target, ast.Tuple)
            and isinstance(value, ast.Tuple)
            and len(target.elts) == len(value.elts)
        ):
            for one, its_value in zip(target.elts, value.elts, strict=True):
                self._assign(one, its_value, scopes)

    def _collect_parameters(self, function: Function) -> None:
        """A parameter is an int if it is annotated so, or if every call passes one."""
        positional = function.args.posonlyargs + function.args.args
        explicit = [arg for arg in positional if arg.arg not in ("self", "cls")]
        calls = self._calls.get(getattr(function, "name", ""), [])
        for arg in (node for node in ast.walk(function.args) if isinstance(node, ast.arg)):
            values = self._assigned[function, arg.arg]
            if arg.annotation or arg not in explicit or not calls:
                stated = arg.annotation and ast.unparse(arg.annotation) == "int"
                values.append((_AN_INT if stated else _UNKNOWN, ()))
                continue
            for call, scopes in calls:
                passed = call.args[explicit.index(arg) :] or [_UNKNOWN]
                values.append((passed[0], scopes))

    def _resolve(self, name: str, scopes: Scopes) -> Variable | None:
        variables: list[Variable] = [(scope, name) for scope in (*scopes, "global")]
        return next((variable for variable in variables if variable in self._assigned), None)

    def is_set(self, node: ast.expr, scopes: Scopes) -> bool:
        """Whether `node` makes a set, or is a variable that is only ever assigned sets."""
        match node:
            case ast.Name(name):
                variable = self._resolve(name, scopes)
            case ast.Attribute(_, name):
                variable = "attribute", name
            case _:
                return _makes_set(node)
        values = self._assigned.get(variable, []) if variable else []
        return bool(values) and all(_makes_set(value) for value, _ in values)

    def is_int(self, node: ast.expr, scopes: Scopes) -> bool:
        match node:
            case ast.Constant(value):
                return isinstance(value, int)
            case ast.Name(name):
                return self._resolve(name, scopes) in self._ints
            case ast.Attribute(_, name):
                # `ball.x` may be a field of midp's own, even if the game has an int called x.
                own = isinstance(node.value, ast.Name) and node.value.id == "self"
                known = own or name not in ("x", "y", "vx", "vy", "time", "radius", "mass")
                return name == "raw" or (known and ("attribute", name) in self._ints)
            case ast.UnaryOp(_, operand):
                return self.is_int(operand, scopes)
            case ast.BinOp(left, operator, right) if not isinstance(operator, ast.Div):
                return self.is_int(left, scopes) and self.is_int(right, scopes)
            case ast.IfExp(_, body, otherwise):
                return self.is_int(body, scopes) and self.is_int(otherwise, scopes)
            case ast.Call(_, arguments):
                name = _callee_name(node)
                if ("result", name) in self._assigned:
                    return ("result", name) in self._ints
                if name in ("abs", "min", "max"):
                    return all(self.is_int(argument, scopes) for argument in arguments)
                return bool(_RETURNS_INT.fullmatch(name)) or (name, len(arguments)) == ("round", 1)
        return False
