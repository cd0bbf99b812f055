"""Which expressions are surely ints, so that `/` between two makes a float; and which are sets.

A variable is an int if everything ever given to it is. Attributes, and what functions return,
are matched by name across the game. What cannot be told is taken not to be an int.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Scopes = tuple[Function, ...]  # innermost first
Slot = tuple[object, str]  # a function, "global", "attribute" or "result"; and a name

_GIVES_INT = re.compile(
    r"len|int|floor|ceil|trunc|ord|isqrt|i32|idiv|irem|ish[lr]|iushr|next(Int|Long)"
    r"|get(X|Y|Width|Height|RefPixel.|Cell.*|Columns|Rows|Frame.*|Size|Clip.+|Translate.|KeyStates)"
    r"|(string|chars?|substring)Width|currentTimeMillis"
)
_AN_INT = ast.Constant(0)
_UNKNOWN = ast.Constant(None)


def walk(node: ast.AST, scopes: Scopes = ()) -> Iterator[tuple[ast.AST, Scopes]]:
    """Every node, with the functions that it is in."""
    pending = [(node, scopes)]
    while pending:
        node, scopes = pending.pop()
        yield node, scopes
        inner = (node, *scopes) if isinstance(node, Function) else scopes
        pending += [(child, inner) for child in ast.iter_child_nodes(node)]


def _called(node: ast.Call) -> str:
    return str(getattr(node.func, "id", None) or getattr(node.func, "attr", ""))


def _same(one: ast.expr, other: ast.expr) -> bool:
    return ast.unparse(one) == ast.unparse(other)


def _makes_set(node: ast.expr) -> bool:
    called = isinstance(node, ast.Call) and _called(node) in ("set", "frozenset")
    return called or isinstance(node, ast.Set | ast.SetComp)


class WholeNumbers:
    def __init__(self, trees: list[ast.Module]) -> None:
        self._given: dict[Slot, list[tuple[ast.expr, Scopes]]] = defaultdict(list)
        self._given["attribute", "frame"].append((_AN_INT, ()))
        self._given["attribute", "fps"].append((_AN_INT, ()))
        nodes = [found for tree in trees for found in walk(tree)]
        self._calls: dict[str, list[tuple[ast.Call, Scopes]]] = defaultdict(list)
        for node, scopes in nodes:
            if isinstance(node, ast.Call):
                self._calls[_called(node)].append((node, scopes))
        self._explained: set[ast.AST] = set()
        for node, scopes in nodes:  # parents come before their children
            self._note(node, scopes)
        self._ints = set(self._given)
        while doubtful := {
            slot for slot in self._ints if not all(self.is_int(*it) for it in self._given[slot])
        }:
            self._ints -= doubtful

    def _note(self, node: ast.AST, scopes: Scopes) -> None:
        match node:
            case ast.AugAssign(target, ast.Div(), value):
                self._give(target, value, scopes)  # so that `x /= 2` does not excuse itself
            case ast.Assign([target], ast.BinOp(left, ast.Div(), right)) if _same(target, left):
                self._give(target, right, scopes)
            case ast.Assign(targets, value):
                for target in targets:
                    self._give(target, value, scopes)
            case ast.AnnAssign(target, annotation, value):
                stated = _AN_INT if ast.unparse(annotation) == "int" else _UNKNOWN
                self._give(target, value or stated, scopes)
            case ast.AugAssign(target, operator, value):
                self._give(target, ast.BinOp(_AN_INT, operator, value), scopes)
            case ast.NamedExpr(target, value):
                self._give(target, value, scopes)
            case ast.For(target, ast.Call() as call) | ast.comprehension(
                target, ast.Call() as call
            ):
                counted = ast.Tuple([_AN_INT, _UNKNOWN])
                item = {"range": _AN_INT, "enumerate": counted}.get(_called(call), _UNKNOWN)
                self._give(target, item, scopes)
            case ast.Return(value) if scopes:
                name = getattr(scopes[0], "name", "")
                self._given["result", name].append((value or _UNKNOWN, scopes))
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                self._parameters(node)
            case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                if node not in self._explained:
                    self._give(node, _UNKNOWN, scopes)

    def _give(self, target: ast.expr, value: ast.expr, scopes: Scopes) -> None:
        self._explained.add(target)
        if isinstance(target, ast.Name):
            self._given[scopes[0] if scopes else "global", target.id].append((value, scopes))
            if not scopes:  # a class's attribute, or a module's
                self._given["attribute", target.id].append((value, scopes))
        elif isinstance(target, ast.Attribute):
            self._given["attribute", target.attr].append((value, scopes))
        elif (
            isinstance(target, ast.Tuple)
            and isinstance(value, ast.Tuple)
            and len(target.elts) == len(value.elts)
        ):
            for one, its_value in zip(target.elts, value.elts, strict=True):
                self._give(one, its_value, scopes)

    def _parameters(self, function: Function) -> None:
        """A parameter is an int if it is annotated so, or if every call passes one."""
        positional = function.args.posonlyargs + function.args.args
        places = [arg for arg in positional if arg.arg not in ("self", "cls")]
        calls = self._calls.get(getattr(function, "name", ""), [])
        for arg in (node for node in ast.walk(function.args) if isinstance(node, ast.arg)):
            given = self._given[function, arg.arg]
            if arg.annotation or arg not in places or not calls:
                stated = arg.annotation and ast.unparse(arg.annotation) == "int"
                given.append((_AN_INT if stated else _UNKNOWN, ()))
                continue
            for call, scopes in calls:
                passed = call.args[places.index(arg) :] or [_UNKNOWN]
                given.append((passed[0], scopes))

    def _slot(self, name: str, scopes: Scopes) -> Slot | None:
        slots: list[Slot] = [(scope, name) for scope in (*scopes, "global")]
        return next((slot for slot in slots if slot in self._given), None)

    def is_set(self, node: ast.expr, scopes: Scopes) -> bool:
        """A set made here, or a variable that is only ever given one."""
        match node:
            case ast.Name(name):
                slot = self._slot(name, scopes)
            case ast.Attribute(_, name):
                slot = "attribute", name
            case _:
                return _makes_set(node)
        given = self._given.get(slot, []) if slot else []
        return bool(given) and all(_makes_set(value) for value, _ in given)

    def is_int(self, node: ast.expr, scopes: Scopes) -> bool:
        match node:
            case ast.Constant(value):
                return isinstance(value, int)
            case ast.Name(name):
                return self._slot(name, scopes) in self._ints
            case ast.Attribute(_, name):
                # `ball.x` may be one of ours, though the game has an int called x too.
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
                name = _called(node)
                if ("result", name) in self._given:
                    return ("result", name) in self._ints
                if name in ("abs", "min", "max"):
                    return all(self.is_int(argument, scopes) for argument in arguments)
                return bool(_GIVES_INT.fullmatch(name)) or (name, len(arguments)) == ("round", 1)
        return False
