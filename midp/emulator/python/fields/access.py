"""Following paths through a Python game. Only `read_field` may run its code: a property."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from midp.emulator.python.code import GameCode
from midp.emulator.python.fields.values import Variable, unwrapped
from midp.emulator.python.fields.variables import (
    class_attribute,
    element,
    entry,
    has_class_attribute,
    sequence_type,
    variables_of,
    written_key,
)
from midp.errors import InputError, quoted, suggest
from midp.fields.checks import Value
from midp.fields.listing import Contents, Named, is_plain, list_values
from midp.fields.paths import Step, Subscript, by_subscript, split_path
from midp.game import Game

_DICT_VIEWS: dict[Step, Any] = {"keys": dict.keys, "values": dict.values}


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
        steps = split_path(path)
        for count, step in enumerate(steps, 1):
            is_view = count < len(steps) and _is_dict_view(value, step)
            if value is not None and isinstance(step, str) and not is_view and hasattr(value, step):
                value = getattr(value, step)
            else:
                value = _follow(value, step).value
    except InputError as error:
        error.args = (f"the game has no {quoted(path)}: {error}",)
        raise
    return value


def write_field(
    game: Game, code: GameCode, path: str, value: Value, reload: Callable[[], Game]
) -> None:
    """Set a value to another of its kind, or raise InputError and change nothing.

    A poke must not reach a global, where it would outlast the run and its save states. If the
    game holds a list that a global holds too, `reload` gives the game a copy, as a state does.
    """
    try:
        poke, holders = _find_poke(game, path)
        if not code.modules and any(id(holder) in code.constants for holder in holders):
            raise InputError("it is inside a global, which every run of a Game class shares")
        if any(code.names.reaches(it) and id(it) not in code.constants for it in holders):
            poke, _ = _find_poke(reload(), path)
        poke(value)
    except MissingName as error:
        problem = f"there is no {quoted(error.name)}: {error}"
        raise InputError(f"cannot poke {quoted(path)}: {problem}") from None
    except InputError as error:
        raise InputError(f"cannot poke {quoted(path)}: {error}") from None


def _find_poke(game: Game, path: str) -> tuple[Callable[[Value], None], list[Any]]:
    """What sets the value at a path, and the objects that the path leads through."""
    variable, holders = Variable(game), []
    for step in split_path(path):
        if variable.is_static:
            raise InputError("it is inside a class attribute, which save states do not restore")
        holders.append(variable.value)
        variable = _follow(variable.value, step)
    if variable.value is not None and not is_plain(variable.value):
        kind = type(variable.value).__name__
        raise InputError(f"it is a {kind}, and a poke sets only a number, a boolean or a string")
    if variable.poke is None:
        missing = "the path leads through None, or to an element that is not there"
        raise InputError(missing if variable.value is None else "it can only be read")
    return variable.poke, holders


def _is_dict_view(value: Any, step: Step) -> bool:
    return step in _DICT_VIEWS and issubclass(type(value), dict) and step not in variables_of(value)


def _follow(value: Any, step: Step) -> Variable:
    if value is None:
        return Variable(None)
    base = sequence_type(value)
    if isinstance(step, Subscript):
        if base:
            index = step.index_in(base.__len__(value))
            return Variable(None) if index is None else element(value, base, index)
        if issubclass(type(value), dict):
            return entry(value, step.key)
        raise InputError(f"a {type(value).__name__} has no elements")
    variables = variables_of(value)
    if step in variables:
        return variables[step]
    if base and step == "length":
        return Variable(base.__len__(value))
    if _is_dict_view(value, step):
        return Variable(tuple(_DICT_VIEWS[step](value)))
    raise _no_variable(value, step, variables)


def _no_variable(value: Any, name: str, variables: Iterable[str]) -> InputError:
    """Its hint leaves out methods and constants, of which a Game inherits dozens."""
    attributes = object.__dir__(value)
    if name in attributes:
        return InputError(f"{quoted(name)} is not one of the game's plain values")
    data = [it for it in attributes if not callable(class_attribute(type(value), it))]
    names = sorted(it for it in {*variables, *data} if it[:1] != "_" and not it.isupper())
    error = MissingName(suggest(name, names) if names else "it has no fields")
    error.name = name
    return error


def _contents_of(value: Any, limit: int) -> Contents:
    variables = variables_of(value)
    named = [(f".{name}", variable.value) for name, variable in variables.items()]
    if issubclass(type(value), dict):
        named += _entries_of(value, limit)
    base = sequence_type(value)
    if not base or has_class_attribute(type(value), "_fields"):  # A named tuple's have names.
        return Contents(named)
    length = base.__len__(value)
    has_own_length = "length" in variables or has_class_attribute(type(value), "length")
    if (base in (list, deque) or length > limit) and not has_own_length:
        named.append((".length", length))
    elements = [unwrapped(base.__getitem__(value, at)) for at in range(min(length, limit))]
    return Contents(named, elements)


def _entries_of(mapping: dict[Any, Any], limit: int) -> list[Named]:
    """Positions in a dict move as entries go, so they are listed only if keys will not do."""
    entries = list(islice(dict.items(mapping), limit))
    found = by_subscript((written_key(key), unwrapped(item)) for key, item in entries)
    if len(found) < len(entries):
        for name, view in _DICT_VIEWS.items():
            if _is_dict_view(mapping, name):
                found[f".{name}"] = tuple(view(mapping))
    return list(found.items())
