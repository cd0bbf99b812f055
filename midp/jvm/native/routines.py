"""A small subset of Python that compiles to machine code, for the routines in `support`.

Every value is a 64-bit integer, which may be an address or a double's bits. Arithmetic wraps, and
`//` and `%` are for values that are not negative. A routine may use assignments, `if`, `while`,
`for` over a `range`, and calls of other routines and of primitives. An expression with no local
variable and no such call is evaluated by Python, when the routine is compiled.

A routine is never called from Python. It is compiled when it is first needed, once in a process.
"""

import ast
import inspect
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

from midp.jvm.native.machine import Machine

_Function = TypeVar("_Function", bound=Callable[..., Any])

_OPERATORS = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "sdiv", ast.Mod: "srem"},
    **{ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"},
    **{ast.LShift: "shl", ast.RShift: "ashr"},
}
_COMPARISONS = {
    **{ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "slt", ast.LtE: "sle"},
    **{ast.Gt: "sgt", ast.GtE: "sge"},
}


@dataclass(eq=False)
class Routine:
    name: str
    source: Callable[[], ast.FunctionDef]
    scope: dict[str, Any]  # the globals that its source names
    is_inline: bool
    address: int = 0  # once it is compiled


@dataclass(frozen=True)
class Primitive:
    """IR with `{0}`, `{1}` and so on for the arguments. `{r}` is the result, if it has one."""

    template: str


@cache
def _functions_of(module: Any) -> dict[str, ast.FunctionDef]:
    tree = ast.parse(inspect.getsource(module))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def _routine_of(function: Any, is_inline: bool) -> Any:
    def source() -> ast.FunctionDef:
        return _functions_of(inspect.getmodule(function))[function.__name__]

    name = f"{function.__module__}.{function.__name__}"
    return Routine(name, source, function.__globals__, is_inline)


def routine(function: _Function) -> _Function:
    """Mark a module's function as a routine."""
    return cast(_Function, _routine_of(function, False))


def inline(function: _Function) -> _Function:
    """Mark a routine that is copied into each routine that calls it."""
    return cast(_Function, _routine_of(function, True))


def primitive(*lines: str) -> Callable[..., int]:
    return cast(Callable[..., int], Primitive("\n".join(lines)))


def function_pointer(address: int) -> str:
    return f"inttoptr (i64 {address} to ptr)"


class _Translator:
    """Writes one routine's IR. `callees` collects the routines that it names."""

    def __init__(self, translated: Routine, callees: list[Routine]) -> None:
        self._routine, self._callees, self._tree = translated, callees, translated.source()
        self._parameters = [argument.arg for argument in self._tree.args.args]
        names = (node for node in ast.walk(self._tree) if isinstance(node, ast.Name))
        assigned = (name.id for name in names if isinstance(name.ctx, ast.Store))
        self._variables = dict.fromkeys([*self._parameters, *assigned])
        self._lines: list[str] = []
        self._loops: list[str] = []  # the label after each loop that is open
        self._count = 0

    def text(self) -> str:
        self._statements(self._tree.body)
        parameters = ", ".join(f"i64 %{name}.in" for name in self._parameters)
        head = f'i64 @"{self._routine.name}"({parameters}) nounwind'
        lines = [
            f"define internal {head} alwaysinline {{"
            if self._routine.is_inline
            else f"define {head} noinline {{",
            *(f"%{name} = alloca i64" for name in self._variables),
            *(f"store i64 %{name}.in, ptr %{name}" for name in self._parameters),
        ]
        return "\n".join([*lines, *self._lines, "ret i64 0", "}"])

    def _fresh(self, prefix: str = "%t.") -> str:
        self._count += 1
        return f"{prefix}{self._count}"

    def _value(self, instruction: str) -> str:
        name = self._fresh()
        self._lines.append(f"{name} = {instruction}")
        return name

    def _labels(self, count: int) -> list[str]:
        return [self._fresh("l.") for _ in range(count)]

    def _jump(self, target: str, then: str) -> None:
        self._lines += f"br label %{target}", f"{then}:"

    def _assign(self, name: str, value: str) -> None:
        self._lines.append(f"store i64 {value}, ptr %{name}")

    def _statements(self, body: list[ast.stmt]) -> None:
        for node in body:
            self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(value=ast.Constant()):
                pass
            case ast.Expr(value=value):
                self._expression(value)
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                self._assign(name, self._expression(value))
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                for target, result in zip(targets, [*map(self._expression, values)], strict=True):
                    self._assign(ast.unparse(target), result)
            case ast.AugAssign(target=ast.Name(id=name) as target, op=op, value=value):
                self._assign(name, self._expression(ast.BinOp(target, op, value)))
            case ast.Return(value=value):
                result = self._expression(value) if value else "0"
                self._lines += f"ret i64 {result}", f"{self._fresh('l.')}:"
            case ast.If(test=test, body=body, orelse=orelse):
                yes, no, after = self._labels(3)
                self._branch(test, yes, no, yes)
                self._statements(body)
                self._jump(after, no)
                self._statements(orelse)
                self._jump(after, after)
            case ast.While(test=test, body=body):
                self._loop(test, body)
            case ast.For(target=ast.Name(id=name) as target, iter=ast.Call(args=[end]), body=body):
                self._assign(name, "0")
                step = ast.AugAssign(target, ast.Add(), ast.Constant(1))
                self._loop(ast.Compare(target, [ast.Lt()], [end]), [*body, step])
            case ast.Break():
                self._jump(self._loops[-1], self._fresh("l."))
            case _:
                raise SyntaxError(f"{self._routine.name} cannot use {ast.unparse(node)}")

    def _loop(self, test: ast.expr, body: list[ast.stmt]) -> None:
        head, inside, after = self._labels(3)
        self._jump(head, head)
        self._branch(test, inside, after, inside)
        self._loops.append(after)
        self._statements(body)
        self._jump(head, self._loops.pop())

    def _branch(self, test: ast.expr, yes: str, no: str, then: str) -> None:
        """Jump to `yes` or `no`, and start the block `then`."""
        match test:
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return self._branch(operand, no, yes, then)
            case ast.BoolOp(op=op, values=[*first, last]):
                for each, more in zip(first, self._labels(len(first)), strict=True):
                    outcomes = (more, no) if isinstance(op, ast.And) else (yes, more)
                    self._branch(each, *outcomes, more)
                return self._branch(last, yes, no, then)
            case ast.Compare(left=left, ops=[op], comparators=[right]):
                a, b = self._expression(left), self._expression(right)
                flag = self._value(f"icmp {_COMPARISONS[type(op)]} i64 {a}, {b}")
            case _:
                flag = self._value(f"icmp ne i64 {self._expression(test)}, 0")
        self._lines += f"br i1 {flag}, label %{yes}, label %{no}", f"{then}:"

    def _evaluate(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Name):
            return self._routine.scope.get(node.id)
        return eval(compile(ast.Expression(node), "<routine>", "eval"), self._routine.scope)

    def _is_constant(self, node: ast.expr) -> bool:
        return not any(
            each.id in self._variables or isinstance(self._evaluate(each), Routine | Primitive)
            for each in ast.walk(node)
            if isinstance(each, ast.Name)
        )

    def _expression(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value=int(number)):
                return f"{number:d}"
            case ast.Name(id=name) if name in self._variables:
                return self._value(f"load i64, ptr %{name}")
            case _ if self._is_constant(node):
                return f"{(self._evaluate(node) + (1 << 63)) % (1 << 64) - (1 << 63)}"
            case ast.Name():
                return self._value(f"ptrtoint ptr {self._callee(self._evaluate(node))} to i64")
            case ast.BinOp(left=left, op=op, right=right):
                a, b = self._expression(left), self._expression(right)
                return self._value(f"{_OPERATORS[type(op)]} i64 {a}, {b}")
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return self._value(f"sub i64 0, {self._expression(operand)}")
            case ast.Call(func=function, args=arguments):
                return self._call(self._evaluate(function), [*map(self._expression, arguments)])
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return self._choice(test, body, orelse)
            case ast.Compare(ops=[_]) | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
                return self._choice(node, ast.Constant(1), ast.Constant(0))
        raise SyntaxError(f"{self._routine.name} cannot use {ast.unparse(node)}")

    def _choice(self, test: ast.expr, yes: ast.expr, no: ast.expr) -> str:
        target = ast.Name(self._fresh("choice."))
        self._variables[target.id] = None
        self._statement(ast.If(test, [ast.Assign([target], yes)], [ast.Assign([target], no)]))
        return self._expression(target)

    def _callee(self, callee: Routine) -> str:
        if callee.address and not callee.is_inline:
            return function_pointer(callee.address)
        if callee not in self._callees:
            self._callees.append(callee)
        return f'@"{callee.name}"'

    def _call(self, callee: Routine | Primitive, arguments: list[str]) -> str:
        if isinstance(callee, Routine):
            listed = ", ".join(f"i64 {argument}" for argument in arguments)
            return self._value(f"call i64 {self._callee(callee)}({listed})")
        result = self._fresh()
        self._lines.append(callee.template.format(*arguments, r=result))
        return result if "{r} =" in callee.template else "0"


_lock = threading.RLock()
_machine = cache(Machine)


def addresses(wanted: Iterable[Any]) -> list[int]:
    """The addresses of these routines, after compiling any that are new."""
    routines: list[Routine] = list(wanted)
    with _lock:
        todo = [each for each in dict.fromkeys(routines) if not each.address]
        if todo:
            text = "\n".join(_Translator(each, todo).text() for each in todo)  # `todo` grows.
            called = [each for each in todo if not each.is_inline]
            found = _machine().add(text, [each.name for each in called], optimise=True)
            for each, address in zip(called, found, strict=True):
                each.address = address
    return [each.address for each in routines]
