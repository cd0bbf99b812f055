"""Following paths through a Python game. Only `read_field` may run its code: a property."""

from collections import deque
from itertools import islice
from typing import Any

from midp.emulator.python.fields.values import Variable, unwrapped
from midp.emulator.python.fields.variables import (
    element,
    entry,
    sequence_type,
    variables_of,
    written_key,
)
from midp.errors import InputError, quoted, suggest
from midp.fields.checks import Value
from midp.fields.listing import Contents, is_plain, list_values
from midp.fields.paths import Key, Step, Subscript, split_path
from midp.game import Game


class MissingName(InputError):
    """A path names an attribute that its object lacks."""

    name = ""


def list_fields(game: Game, max_elements: int) -> dict[str, Any]:
    roots = ((name, variable.value) for name, variable in variables_of(game).items())

    def contents_of(value: Any, limit: int) -> Contents:
        return Contents() if value is game else _contents_of(value, limit)

    return list_values([roots], contents_of, max_elements)


def read_field(game: Game, path: str) -> Any:
    """A path through None, past the end of a list or to a missing key reads as None."""
    value: Any = game
    try:
        for step in split_path(path):
            if value is not None and isinstance(step, str) and hasattr(value, step):
                value = getattr(value, step)
            else:
                value = _follow(value, step).value
    except InputError as error:
        error.args = (f"the game has no {quoted(path)}: {error}",)
        raise
    return value


def write_field(game: Game, path: str, value: Value) -> None:
    """Set a value to another of its kind, or raise InputError and change nothing."""
    variable = Variable(game)
    try:
        for step in split_path(path):
            variable = _follow(variable.value, step)
        if variable.value is not None and not is_plain(variable.value):
            kind = type(variable.value).__name__
            raise InputError(
                f"it is a {kind}, and a poke sets only a number, a boolean or a string"
            )
        if variable.poke is None:
            missing = "the path leads through None, or to an element that is not there"
            raise InputError(missing if variable.value is None else "it can only be read")
        variable.poke(value)
    except MissingName as error:
        problem = f"there is no {quoted(error.name)}: {error}"
        raise InputError(f"cannot poke {quoted(path)}: {problem}") from None
    except InputError as error:
        raise InputError(f"cannot poke {quoted(path)}: {error}") from None


def _follow(value: Any, step: Step) -> Variable:
    if value is None:
        return Variable(None)
    base = sequence_type(value)
    if isinstance(step, str):
        if base and step == "length":
            return Variable(base.__len__(value))
        variables = variables_of(value)
        if step in variables:
            return variables[step]
        names = {*object.__dir__(value), *variables}
        if step in names:
            raise InputError(f"{quoted(step)} is not one of the game's plain values")
        error = MissingName(suggest(step, sorted(name for name in names if name[:1] != "_")))
        error.name = step
        raise error
    if base:
        index = step.index_in(base.__len__(value))
        return Variable(None) if index is None else element(value, base, index)
    if issubclass(type(value), dict):
        return entry(value, step.key)
    raise InputError(f"a {type(value).__name__} has no elements")


def _contents_of(value: Any, limit: int) -> Contents:
    named = [(f".{name}", variable.value) for name, variable in variables_of(value).items()]
    if issubclass(type(value), dict):
        entries: dict[Key | None, Any] = {}
        for key, item in islice(dict.items(value), limit):
            entries.setdefault(written_key(key), item)
        named += [
            (str(Subscript(key)), unwrapped(item))
            for key, item in entries.items()
            if key is not None
        ]
    base = sequence_type(value)
    if not base or hasattr(type(value), "_fields"):  # A named tuple's elements have names.
        return Contents(named)
    length = base.__len__(value)
    if (base in (list, deque) or length > limit) and not hasattr(type(value), "length"):
        named.append((".length", length))
    elements = [unwrapped(base.__getitem__(value, at)) for at in range(min(length, limit))]
    return Contents(named, elements)
