"""The custom properties that Tiled lets an author put on objects, tiles and layers."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import PurePosixPath
from typing import Any

from midp.maps.node import Node, as_number

_DEFAULTS = {
    "string": "",
    "int": 0,
    "float": 0,
    "bool": False,
    "color": "",
    "file": "",
    "object": 0,
    "class": None,
    "list": None,
}
"""The property types, each with the value that it has when the file gives none."""
_JSON_TYPES = {bool: "bool", int: "float", float: "float", dict: "class", list: "list"}
_LONG_MAX = (1 << 63) - 1


def read_properties(owner: Node, folder: str = "") -> dict[str, Any]:
    """The custom properties of `owner` by name. A class's members are named "class.member".

    `folder` is the path from the map to the owner's file. It makes file properties relative to the
    map.
    """
    return dict(_flatten(_members(owner, "properties"), folder))


def _members(owner: Node, key: str) -> list[Node]:
    """The property nodes under `key`.

    JSON uses a plain {name: value} object for a class's members, and before Tiled 1.2 for all
    properties.
    """
    table = owner.fields.get(key)
    if not isinstance(table, dict):
        return owner.children(key, "property")
    return [owner.wrap({"name": name, "value": value}, "property") for name, value in table.items()]


def _flatten(nodes: list[Node], folder: str) -> Iterator[tuple[str, Any]]:
    for node in nodes:
        name, value = node.text("name"), _value(node, folder)
        if isinstance(value, dict):
            yield from ((f"{name}.{member}", inner) for member, inner in value.items())
        else:
            yield name, value


def _value(node: Node, folder: str) -> Any:
    node.forbid_null("value")
    implied = _JSON_TYPES.get(type(node.fields.get("value")), "string")
    kind = node.choice("type", _DEFAULTS, implied)
    if kind in ("class", "list"):
        return _compound(node, kind, folder)
    if not node.has("value"):  # in XML, multi-line text is the element's content
        inside = None if node.element is None else node.element.text
        node = replace(node, fields={**node.fields, "value": inside or _DEFAULTS[kind]})
    match kind:
        case "int" | "object":
            return node.integer("value", low=-_LONG_MAX - 1 if kind == "int" else 0, high=_LONG_MAX)
        case "float":
            return _exact_number(node)
        case "bool":
            return node.flag("value")
        case "color":
            return node.color("value") or ""
        case "file":
            name = node.text("value")
            if folder and name and ":" not in name:  # not "C:/art" or a URL
                name = posixpath.normpath(posixpath.join(folder, name))
            return PurePosixPath(name).as_posix()
    return node.text("value")


def _exact_number(node: Node) -> int | Fraction:
    """A float property as the exact decimal that was typed, for a number system to round."""
    number = as_number(node.fields["value"])
    if number is None:
        raise node.bad_value("value", "a finite number")
    return Fraction(str(number)) if number % 1 else int(number)


def _compound(node: Node, kind: str, folder: str) -> dict[str, Any] | list[Any]:
    given = node.fields.get("value", "")
    if given != "" and not isinstance(given, dict if kind == "class" else list):
        raise node.bad_value("value", "a class's members" if kind == "class" else "a list")
    if kind == "class":
        return dict(_flatten(_members(node, "value" if given else "properties"), folder))
    if node.element is not None:
        return [_value(item, folder) for item in node.children("value", "item")]
    # Tiled writes each item as {"type": ..., "value": ...}. Other programs write the bare value.
    items = (it if isinstance(it, dict) and "value" in it else {"value": it} for it in given)
    return [_value(node.wrap(it, "item", position), folder) for position, it in enumerate(items, 1)]
