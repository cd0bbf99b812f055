"""The record of how a constant was computed, which can be followed in any number system."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Container, MutableMapping
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple

Operation = Callable[..., Any] | str
"""A function of the operands, or the name of the number system's method that takes them."""


class Site(NamedTuple):
    """The line of the user's code that computed a constant."""

    module: str
    file: str
    function: str
    line: int


class Recipe:
    """One operation. Its operands are plain values and other recipes.

    A loop can build a chain of any length, so nothing here follows one by recursion.
    """

    __slots__ = ("__weakref__", "depth", "operands", "operation", "site")

    def __init__(self, operation: Operation, operands: tuple[Any, ...], site: Site) -> None:
        self.operation, self.operands, self.site = operation, operands, site
        self.depth: int = 1 + max((it.depth for it in operands if type(it) is Recipe), default=0)

    def __reduce__(self) -> tuple[Any, ...]:
        return Recipe, (self.operation, self.operands, self.site)

    def steps(self, done: Container[Recipe] = ()) -> list[Recipe]:
        """This recipe and those that it needs, each after its operands, leaving out the `done`."""
        found, pending = {self: None}, [self]
        while pending:
            for operand in pending.pop().operands:
                if type(operand) is Recipe and operand not in found and operand not in done:
                    found[operand] = None
                    pending.append(operand)
        return sorted(found, key=lambda step: step.depth)

    def evaluate(self, system: object, values: MutableMapping[Recipe, Any]) -> Any:
        """The value in `system`. `values` holds those known already, and gets the new ones."""
        if self not in values:
            for step in self.steps(values):
                operation = step.operation
                function = getattr(system, operation) if isinstance(operation, str) else operation
                operands = [values[it] if type(it) is Recipe else it for it in step.operands]
                values[step] = _caller_at(step.site)(function, operands)
        return values[self]


def calling_site() -> Site:
    """The innermost line on the stack that is neither this package's nor the standard library's."""
    frame = sys._getframe(1)
    while True:
        module = str(frame.f_globals.get("__name__"))
        ours = module.startswith("midp.arithmetic.")
        if not (frame.f_back and (ours or module.partition(".")[0] in sys.stdlib_module_names)):
            return Site(module, frame.f_code.co_filename, frame.f_code.co_name, frame.f_lineno)
        frame = frame.f_back


def _call_template() -> CodeType:
    """One line of code without columns, so that a traceback underlines no part of the user's."""
    tree = ast.parse("lambda function, operands: function(*operands)", mode="eval")
    for node in ast.walk(tree):
        vars(node).update(col_offset=-1, end_col_offset=-1)
    constants = compile(tree, "", "eval").co_consts
    return next(it for it in constants if isinstance(it, CodeType))


_CALL = _call_template()


@lru_cache(maxsize=1024)
def _caller_at(site: Site) -> Callable[..., Any]:
    """A function that makes a call from `site`, as tracebacks and `midp compare` see it."""
    code = _CALL.replace(co_filename=site.file, co_firstlineno=site.line, co_name=site.function)
    return FunctionType(code, {"__name__": site.module})
