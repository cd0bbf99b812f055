"""For type inference: the results of calling Python's built-ins, containers' methods and numpy."""

import ast
import re
from collections.abc import Callable, Hashable

from midp.lint.numpy_floats import NumpyRules
from midp.lint.program import last_name, unpacks
from midp.lint.values import (
    ANY_INDEX,
    INT,
    INT_ARRAY,
    KEYS,
    UNKNOWN,
    Container,
    Kind,
    Memory,
    Values,
    indexed,
    iterated,
    reachable,
    union,
)

_RETURNS_INT = re.compile(
    r"len|int|floor|ceil|trunc|ord|isqrt|i32|idiv|irem|ish[lr]|iushr|next(Int|Long)"
    r"|get(X|Y|Width|Height|RefPixel.|Cell.*|Columns|Rows|Frame.*|Size|Clip.+|Translate.|KeyStates)"
    r"|(string|chars?|substring)Width|currentTimeMillis"
)
_ONLY_READS = re.compile(r"print|str|repr|format|bool|any|all|isinstance|from_floats|(draw|fill).+")
_COPIES = {
    **dict.fromkeys(("list", "sorted", "reversed", "deque", "iter"), list),
    **dict.fromkeys(("set", "frozenset"), set),
    "tuple": tuple,
}
_KEEPS_INTS = re.compile(
    r"(as)?array|arange|(zeros|ones|empty|full)_like|abs|sign|clip|(cum)?sum|prod|dot|diff|min|max"
    r"|(min|max)imum|copy|reshape|ravel|flatten|transpose|roll|flip|tile|repeat|concatenate"
    r"|[hv]?stack|item"
)
"""numpy's functions and methods that give ints if they get ints."""


def constant_index(node: ast.AST) -> Hashable:
    """A container's slot for an index or key."""
    return node.value if isinstance(node, ast.Constant) else ANY_INDEX


class Library:
    def __init__(
        self, memory: Memory, numpy: NumpyRules, values_of: Callable[[ast.AST], Values]
    ) -> None:
        self._memory, self._numpy, self._values_of = memory, numpy, values_of

    def function(self, call: ast.Call) -> Values:
        """The result of a call that is neither the game's own nor a method of a known value."""
        name, arguments = last_name(call.func), list(map(self._values_of, call.args))
        if self._numpy.member(call.func):
            return self._array(call, arguments)
        if _RETURNS_INT.fullmatch(name) or (name, len(arguments)) == ("round", 1):
            return INT
        if isinstance(call.func, ast.Name):
            result = self._built_in(call, name, arguments)
            if result is not None:
                return result
        if name == "astype":
            return self._array(call, [UNKNOWN])
        if not _ONLY_READS.fullmatch(name):
            keywords = (self._values_of(keyword.value) for keyword in call.keywords)
            self._memory.escape(union([*arguments, *keywords]))
        return UNKNOWN

    def _built_in(self, call: ast.Call, name: str, arguments: list[Values]) -> Values | None:
        make, items = self._memory.make, list(map(iterated, arguments))
        keywords: dict[Hashable, Values] = {k.arg: self._values_of(k.value) for k in call.keywords}
        if unpacks(call):
            return union(arguments) if name in ("min", "max") and len(arguments) > 1 else None
        match name, arguments:
            case "range", _:
                return make(call, tuple, {ANY_INDEX: INT})
            case "abs", [number]:
                return number
            case "min" | "max" | "sum" | "next", [_]:
                return items[0] | union(keywords.get(key, set()) for key in ("default", "start"))
            case "min" | "max", _:
                return union(arguments)
            case "enumerate" | "zip", _:
                parts = items if name == "zip" else [INT, *items[:1]]
                return make(call, list, {ANY_INDEX: make(call, tuple, dict(enumerate(parts)))})
            case "dict", []:
                return make(call, dict, {KEYS: UNKNOWN if keywords else set(), **keywords})
            case _ if name in _COPIES:
                return make(call, _COPIES[name], {ANY_INDEX: union(items[:1])})
        return None

    def array_method(self, call: ast.Call) -> Values:
        """The result of a method of an array of ints."""
        return self._array(call, [INT_ARRAY, *map(self._values_of, call.args)])

    def _array(self, call: ast.Call, operands: list[Values]) -> Values:
        name = last_name(call.func)
        if kinds := self._numpy.dtype_kinds(call):
            return INT_ARRAY if kinds <= set("iub") else UNKNOWN
        if name == "full":
            operands = operands[1:]
        elif not _KEEPS_INTS.fullmatch(name):
            return UNKNOWN
        leaves = (each for each in reachable(union(operands)) if isinstance(each, Kind))
        return {Kind.INT_ARRAY if each is Kind.INT else each for each in leaves}

    def container_method(self, call: ast.Call, container: Container) -> Values:
        memory, name, owner = self._memory, last_name(call.func), union([{container}])
        arguments = list(map(self._values_of, call.args))
        if name in ("insert", "pop", "remove", "sort", "reverse"):
            memory.shuffle(owner)
        match name, arguments:
            case "append" | "appendleft" | "add" | "insert", [*_, item]:
                memory.write(owner, ANY_INDEX, item)
            case "extend", [items]:
                memory.write(owner, ANY_INDEX, iterated(items))
            case "get" | "pop" | "setdefault", [key, *default] if container.type is dict:
                index = constant_index(call.args[0])
                if name == "setdefault":
                    memory.write(owner, KEYS, key)
                    memory.write(owner, index, union(default))
                return container.at(index) | union(default)
            case "pop" | "popleft", _:
                return container.at()
            case "copy", []:
                return owner
            case "keys" | "values", []:
                items = iterated(owner) if name == "keys" else indexed(owner)
                return memory.make(call, list, {ANY_INDEX: items})
            case "items", []:
                pair = memory.make(call, tuple, {0: iterated(owner), 1: indexed(owner)})
                return memory.make(call, list, {ANY_INDEX: pair})
            case "index" | "count", _:
                return INT
            case "remove" | "discard" | "sort" | "reverse" | "clear", _:
                pass
            case _:
                keywords = (self._values_of(keyword.value) for keyword in call.keywords)
                memory.escape(union([owner, *arguments, *keywords]))
        return UNKNOWN
