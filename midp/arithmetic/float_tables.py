"""Checking the floats, and the nested tables of them, that a game converts to its numbers."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Rational, Real
from typing import Any

from midp.errors import InputError

Position = tuple[int, ...]  # the indices that lead to an entry of a table; () for a lone float


def described(x: object, position: Position) -> str:
    """A value as an error names it, such as "nan at [2][0] of the table"."""
    return f"{x} at {''.join(f'[{i}]' for i in position)} of the table" if position else str(x)


def check_float(x: Any, position: Position) -> None:
    """Raise unless `x` is a finite float or a rational number."""
    if not isinstance(x, Real):
        if isinstance(x, str):
            advice = "for a decimal string, write num(x)"
        elif isinstance(x, Iterable) and not position:
            advice = "for a table, write num.from_floats(table)"
        else:
            advice = "give a float or an int"
        raise TypeError(f"{described(type(x).__name__, position)} is not a float: {advice}")
    if not isinstance(x, Rational) and (x != x or abs(x) == float("inf")):
        raise InputError(
            f"{described(x, position)} is not a finite number: correct the computation that made it"
        )


def map_table(convert: Callable[[Any, Position], Any], table: Any, at: Position = ()) -> list[Any]:
    """Nested lists of the same shape as `table`, with `convert` applied to each entry."""
    if not _is_table(table):
        raise TypeError(
            f"from_floats takes a list, an array or another iterable, not {type(table).__name__}: "
            "for one float write num.from_float(x), and for a dict convert its values"
        )
    rows = table.tolist() if hasattr(table, "tolist") else table
    return [
        map_table(convert, item, (*at, i)) if _is_table(item) else convert(item, (*at, i))
        for i, item in enumerate(rows)
    ]


def _is_table(value: object) -> bool:
    is_iterable = isinstance(value, Iterable) and getattr(value, "ndim", None) != 0
    return is_iterable and not isinstance(value, str | Mapping)
