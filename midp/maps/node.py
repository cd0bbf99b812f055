"""One part of a Tiled file, such as a layer or an object, read the same way from XML and JSON.

Every value is fetched through a method that checks its type and range. So a bad value is always an
InputError that gives its location and its text, and the rest of the package sees only valid ones.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn
from xml.etree.ElementTree import Element

from midp.errors import InputError, quoted

INT_MAX = 0x7FFF_FFFF
MAX_DEPTH = 100  # of groups in groups, or properties in properties

_XML_PATHS = {
    "tilesets": "tileset",
    "tiles": "tile",
    "animation": "animation/frame",
    "objects": "object",
    "properties": "properties/property",
    "value": "item",
}
"""For each of JSON's arrays, the path to its members in XML. Layers use `_LAYER_TAGS` instead."""
_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_FLAGS = {"1": True, "true": True, "0": False, "false": False}
_COLOR = re.compile(r"#?((?:[0-9a-fA-F]{2}){3,4})")
_FILE_NAME = re.compile(r"[^\x00-\x1f\x85\u2028\u2029\ud800-\udfff]{0,260}")


class Color(NamedTuple):
    """The value of a colour property. Each component is from 0 to 255."""

    red: int
    green: int
    blue: int
    alpha: int


def as_number(value: object) -> int | float | None:
    """The value as a finite number, if it is one or is the text of one; otherwise None."""
    if isinstance(value, str) and "_" not in value:
        try:
            value = int(value) if value.strip().lstrip("+-").isdecimal() else float(value)
        except ValueError:
            return None
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return value
    return None


def as_integer(value: object) -> int | None:
    """The value as an int, if it is written like 1, 1.0 or "1"; otherwise None."""
    number = as_number(value)
    return None if number is None or number % 1 else int(number)


def excerpt(value: object) -> str:
    """A value as it is written in the file, shortened to fit in a one-line message."""
    if isinstance(value, str):
        return quoted(value)
    text = ""
    for piece in json.JSONEncoder().iterencode(value):  # only as much as will be shown
        if len(text := text + piece) > 60:
            return text[:57] + "..."
    return text


@dataclass(slots=True)
class Node:
    """An XML element or a JSON object. A getter called with no default requires its field."""

    fields: Mapping[str, Any]  # XML's attributes, or JSON's members
    element: Element | None  # None in JSON
    noun: str  # what messages call it, such as "layer"
    parent: Node | None = None
    position: int = 0  # in its list, from 1
    depth: int = 0

    @property
    def location(self) -> str:
        """Where the node is, for messages: "layer 'things', object 'door', property 'speed'"."""
        name, identity = self.fields.get("name"), as_integer(self.fields.get("id"))
        label = self.noun
        if self.parent is None:
            return label
        if name and isinstance(name, str):
            label += f" {quoted(name)}"
        if identity is not None and (self.noun in ("object", "tile") or label == self.noun):
            id_text = f"id {excerpt(identity)}"
            label += f" ({id_text})" if label != self.noun else f" {id_text}"
        if label == self.noun and self.position:
            label += f" #{self.position}"
        return label if self.parent.noun == "the map" else f"{self.parent.location}, {label}"

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.location}: {cause}")

    def bad_value(self, key: str, expected: str) -> InputError:
        if key not in self.fields:
            return self.error(f"{key} is missing")
        return self.error(f"{key} must be {expected}, not {excerpt(self.fields[key])}")

    def quote(self, *keys: str) -> str:
        """Those of the fields that are present, for messages: "offsetx='4', offsety='2'"."""
        return ", ".join(f"{key}={excerpt(self.fields[key])}" for key in keys if self.has(key))

    def refuse(self, feature: str, *keys: str) -> NoReturn:
        """Raise for a Tiled feature that midp lacks. `keys` are the fields that turn it on."""
        values = f" ({fields})" if (fields := self.quote(*keys)) else ""
        raise InputError(f"{self.location} has {feature}{values}, which midp does not support")

    def has(self, key: str) -> bool:
        """Whether the field is present and not null. Some programs write null for "not set"."""
        return self.fields.get(key) is not None

    def forbid_null(self, *keys: str) -> None:
        """Refuse null in fields that Tiled always writes, where it means a value was lost."""
        for key in keys:
            if key in self.fields and not self.has(key):
                raise self.error(f"{key} must have a value, not null")

    def _get(self, key: str, default: object) -> Any:
        return self.fields[key] if self.has(key) else default

    def integer(
        self, key: str, default: int | None = None, *, low: int = 0, high: int = INT_MAX
    ) -> int:
        value = as_integer(self._get(key, default))
        if value is None or not low <= value <= high:
            raise self.bad_value(key, f"a whole number from {low:,} to {high:,}")
        return value

    def number(
        self, key: str, default: float | None = None, *, low: int = -INT_MAX, high: int = INT_MAX
    ) -> float:
        value = as_number(self._get(key, default))
        if value is None or not low <= value <= high:
            raise self.bad_value(key, f"a number from {low:,} to {high:,}")
        return value

    def flag(self, key: str, default: bool | None = None) -> bool:
        value = self._get(key, default)
        number = as_integer(value)
        word = value if number is None else number
        if not isinstance(word, str | int) or str(word).strip().lower() not in _FLAGS:
            raise self.bad_value(key, "true, false, 1 or 0")
        return _FLAGS[str(word).strip().lower()]

    def text(self, key: str, default: str | None = None) -> str:
        value = self._get(key, default)
        if not isinstance(value, str) and as_number(value) is None:
            raise self.bad_value(key, "text")
        return str(value)

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        """One of `choices`, ignoring letter case and spaces around it. Empty means the default."""
        value = self._get(key, default)
        word = (value.strip().lower() or default) if isinstance(value, str) else None
        if word is None or word not in choices:
            raise self.bad_value(key, f"one of {', '.join(filter(None, choices))}")
        return word

    def color(self, key: str) -> Color | None:
        """A colour field, or None if it is missing or empty."""
        value = self._get(key, "")
        if value == "":
            return None
        match = isinstance(value, str) and _COLOR.fullmatch(value.strip())
        if not match:
            raise self.bad_value(key, "a colour, as #RRGGBB or #AARRGGBB")
        alpha, red, green, blue = bytes.fromhex(match[1].rjust(8, "f"))
        return Color(red, green, blue, alpha)

    def file_name(self, key: str) -> str:
        """A file name with forward slashes, or "" if the field is missing."""
        value = self._get(key, "")
        if not isinstance(value, str) or not _FILE_NAME.fullmatch(value):
            raise self.bad_value(key, "a file's name")
        return value.replace("\\", "/")

    def class_name(self) -> str:
        """The node's class. Tiled 1.9 saves it as `class`, and the other versions as `type`."""
        older = self.text("type", "")
        return self.text("class", "") or older

    def child(self, key: str) -> Node | None:
        """The child element with the tag `key`, or the JSON object under `key`; or None."""
        found = self.fields.get(key) if self.element is None else self.element.find(key)
        return None if found is None else self.wrap(found, key)

    def children(self, key: str, noun: str) -> list[Node]:
        """The members of the JSON array under `key`, or the XML elements that stand for them."""
        if self.element is None:
            members = self._get(key, [])
            if not isinstance(members, list):
                raise self.bad_value(key, "a list")
        elif key == "layers":
            members = [element for element in self.element if element.tag in _LAYER_TAGS]
        else:
            members = self.element.findall(_XML_PATHS[key])
        return [self.wrap(member, noun, position) for position, member in enumerate(members, 1)]

    def wrap(self, content: object, noun: str, position: int = 0) -> Node:
        """A node for an element or a JSON object that is inside this one."""
        if self.depth >= MAX_DEPTH:
            raise InputError(f"a {noun} is nested more than the limit of {MAX_DEPTH} deep")
        if isinstance(content, Element):
            return Node(content.attrib, content, noun, self, position, self.depth + 1)
        if not isinstance(content, dict):
            label = f"{noun} #{position}" if position else noun
            raise self.error(f"{label} must be a JSON object, not {excerpt(content)}")
        return Node(content, None, noun, self, position, self.depth + 1)
