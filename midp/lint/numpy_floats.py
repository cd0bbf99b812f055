"""Finds numpy's floats: its constants, functions, dtypes, and arrays that are float by default."""

import ast
import re
import warnings

from midp.lint.imports import Imports
from midp.lint.program import Program, Variable, last_name

_CONSTANT = re.compile(r"pi|e|euler_gamma|inf|nan|Inf(inity)?|infty|N[aA]N|[PN](INF|ZERO)")
_FLOAT_TYPE = re.compile(
    r"(float|complex)(\d+|_)|c?(long)?double|c?single|half|c?longfloat|cfloat"
    r"|dtypes\.(Float|Complex|C?LongDouble)\d*DType"
)
_FUNCTION = re.compile(
    r"(a|arc)?(sin|cos|tan)h?|(a|arc)tan2|sinc|i0|hypot|sqrt|cbrt|exp(2|m1)?|log(2|10|1p)?"
    r"|logaddexp2?|deg2rad|rad2deg|degrees|radians|angle|unwrap|(true_)?divide|float_power|fabs"
    r"|rint|modf|frexp|ldexp|copysign|heaviside|nextafter|spacing|finfo|asfarray|(log|geom)space"
    r"|(nan)?(mean|median|std|var|percentile|quantile)|average|cov|corrcoef|interp|gradient"
    r"|trapz|trapezoid|polyfit|roots|bartlett|blackman|hamming|hanning|kaiser"
    r"|(fft|emath|polynomial)\.\w+"
    r"|linalg\.((vector_|matrix_)?norm|(slog)?det|p?inv|(tensor)?solve|tensorinv|lstsq|cond|qr"
    r"|eig(vals)?h?|svd(vals)?|cholesky)"
)
_FLOAT_METHODS = ("mean", "std", "var")
_IN_NUMBER_SYSTEM = {
    **{name: name for name in ("pi", "sqrt", "sin", "cos", "atan2", "hypot")},
    "arctan2": "atan2",
    "linalg.norm": "hypot",
}
_FLOAT_BY_DEFAULT = {
    **dict.fromkeys(("zeros", "ones", "empty", "identity", "ndarray"), 1),
    **dict.fromkeys(("frombuffer", "fromfile", "fromstring", "loadtxt", "genfromtxt"), 1),
    **{"fromfunction": 2, "eye": 3, "tri": 3, "linspace": 5},
}
"""The constructors that give floats unless they have a dtype, and the position of that argument."""
_DTYPE_POSITIONS = {
    **_FLOAT_BY_DEFAULT,
    **dict.fromkeys(("array", "asarray", "asanyarray", "ascontiguousarray", "fromiter"), 1),
    **dict.fromkeys(("zeros_like", "ones_like", "empty_like", "indices", "astype"), 1),
    **{"dtype": 0, "full": 2, "full_like": 2, "sum": 2, "cumsum": 2, "arange": 3},
}
_BUILT_IN_KINDS = {"float": "f", "complex": "c", "int": "i", "bool": "b"}
_UNKNOWN_KIND = "?"


class NumpyRules:
    def __init__(self, program: Program, imports: Imports) -> None:
        self._program, self._imports = program, imports
        self._in_use = any(map(self.member, program.scopes))

    def member(self, node: ast.AST) -> str:
        """The name of `node` within numpy, such as "linalg.norm". Empty if it is not numpy's."""
        module, _, member = self._imports.full_name(node).partition(".")
        return member.removeprefix("ma.") if module == "numpy" else ""

    def problem(self, node: ast.AST) -> str | None:
        """The problem, if `node` brings in a float of numpy's."""
        if isinstance(node, ast.Call):
            return self._call_problem(node)
        member = self.member(node)
        if _FLOAT_TYPE.fullmatch(member):
            return f"numpy.{member} is a float type: use an integer type, or a list of numbers"
        constant = _CONSTANT.fullmatch(member)
        if not constant and not _FUNCTION.fullmatch(member):
            return None
        ours = _IN_NUMBER_SYSTEM.get(member)
        advice = f"use self.num.{ours}" if ours else "use ints or self.num's numbers"
        verb = "is a float" if constant else "gives floats"
        return f"numpy.{member} {verb}: {advice}, or convert with self.num.from_float"

    def _call_problem(self, call: ast.Call) -> str | None:
        member, dtype = self.member(call.func), self._dtype(call)
        if dtype is not None:
            if not self.dtype_kinds(call) & {"f", "c"}:
                return None
            return f"the dtype {ast.unparse(dtype)} holds floats: use int, or a list of numbers"
        match call:
            case ast.Call(_, [ast.List([]) | ast.Tuple([])]) if member in ("array", "asarray"):
                return f"numpy.{member} of no items makes floats by default: add dtype=int"
            case ast.Call(ast.Attribute(_, method)) if method in _FLOAT_METHODS and not member:
                if self._in_use and not self._imports.calls_game(call):
                    return f"{method}() gives a float: divide a sum with // or self.num(a) / b"
            case _ if member in _FLOAT_BY_DEFAULT and all(each.arg for each in call.keywords):
                return f"numpy.{member} makes floats by default: add dtype=int"
        return None

    def dtype_kinds(self, call: ast.Call) -> set[str]:
        """numpy's letters for what the dtype of a call can be. Empty if the call has no dtype.

        A float type that is written as `np.float32` is left unknown, since its name is reported.
        """
        dtype = self._dtype(call)
        return set() if dtype is None else self._kinds(dtype, set())

    def _dtype(self, call: ast.Call) -> ast.expr | None:
        member = self.member(call.func)
        if not member and last_name(call.func) in ("astype", "view") and self._in_use:
            position = None if self._imports.calls_game(call) else 0
        else:
            position = _DTYPE_POSITIONS.get(member)
        given = [keyword.value for keyword in call.keywords if keyword.arg == "dtype"]
        if position is not None:
            given += call.args[position : position + 1]
        if not given or (isinstance(given[0], ast.Constant) and given[0].value is None):
            return None
        return given[0]

    def _kinds(self, dtype: ast.expr, seen: set[Variable]) -> set[str]:
        parts: list[ast.expr] = []
        match dtype:
            case ast.Constant(str() as code):
                return _kinds_of_code(code)
            case _ if member := self.member(dtype):
                return {"i" if re.fullmatch(r"u?int(\d+|_|p)", member) else _UNKNOWN_KIND}
            case ast.Name(name) if name in _BUILT_IN_KINDS:
                return {_BUILT_IN_KINDS[name]}
            case ast.Name() | ast.Attribute():
                variable = self._program.variable(dtype)
                stores = [] if variable in seen else self._program.stores.get(variable, [])
                statements = (self._program.parent[store] for store in stores)
                parts = [getattr(each, "value", None) or ast.Constant(None) for each in statements]
                seen = seen | {variable}
            case ast.IfExp(_, body, otherwise):
                parts = [body, otherwise]
            case ast.List(fields):  # (name, type) or (name, type, shape)
                parts = [part for each in fields for part in getattr(each, "elts", [])[1:2]]
        return set().union(*(self._kinds(part, seen) for part in parts)) or {_UNKNOWN_KIND}


def _kinds_of_code(code: str) -> set[str]:
    """The kinds in a string such as "float32", "<f4" or "i2,d"."""
    import numpy as np

    try:
        with warnings.catch_warnings(action="ignore"):
            dtype = np.dtype(code)
    except (TypeError, ValueError, SyntaxError):
        return {_UNKNOWN_KIND}
    return {field.base.kind for field in [dtype[name] for name in dtype.names or ()] or [dtype]}
