"""One part of a Tiled file, such as a layer or an object, read the same from XML and JSON.

Every value is fetched through a method that checks its type and range. So a bad one is always an
InputError with its place and its text, and the rest of the package sees only good ones.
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

# Where XML has the members of each of JSON's arrays. Layers are apart, as they have several tags.
_XML_PATHS = {
    "tilesets": "tileset",
    "tiles": "tile",
    "animation": "animation/frame",
    "objects": "object",
    "properties": "properties/property",
    "value": "item",
}
_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_FLAGS = {"1": True, "true": True, "0": False, "false": False}


class Color(NamedTuple):
    """Each part is from 0 to 255."""

    red: int
    green: int
    blue: int
    alpha: int


def as_number(value: object) -> int | float | None:
    """A finite number, given as one or as text. None if it is anything else."""
    if isinstance(value, str) and "_" not in value:
        try:
            value = int(value) if value.strip().lstrip("+-").isdecimal() else float(value)
        except ValueError:
            return None
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return value
    return None


def as_integer(value: object) -> int | None:
    """A whole number, which may be written as 1, 1.0 or "1". None if it is anything else."""
    number = as_number(value)
    return None if number is None or number % 1 else int(number)


def shown(value: object) -> str:
    """A value as the file has it, fit for a one-line message."""
    if isinstance(value, str):
        return quoted(value)
    text = ""
    for piece in json.JSONEncoder().iterencode(value):  # only as much as will be shown
        if len(text := text + piece) > 60:
            return text[:57] + "..."
    return text


@dataclass(slots=True)
class Node:
    """An XML element or a JSON object. A getter with no default needs its field to be there."""

    fields: Mapping[str, Any]  # XML's attributes, or JSON's members
    element: Element | None  # None in JSON
    noun: str  # what messages call it, such as "layer"
    parent: Node | None = None
    position: int = 0  # in its list, from 1
    depth: int = 0

    @property
    def place(self) -> str:
        """Such as "layer 'things', object 'door', property 'speed'"."""
        name, identity = self.fields.get("name"), as_integer(self.fields.get("id"))
        label = self.noun
        if self.parent is None:
            return label
        if name and isinstance(name, str):
            label += f" {quoted(name)}"
        if identity is not None and (self.noun in ("object", "tile") or label == self.noun):
            label += f" (id {shown(identity)})" if label != self.noun else f" id {shown(identity)}"
        if label == self.noun and self.position:
            label += f" #{self.position}"
        return label if self.parent.noun == "the map" else f"{self.parent.place}, {label}"

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    def bad_value(self, key: str, expected: str) -> InputError:
        if key not in self.fields:
            return self.error(f"{key} is missing")
        return self.error(f"{key} must be {expected}, not {shown(self.fields[key])}")

    def cite(self, *keys: str) -> str:
        """Such as "offsetx='4', offsety='2'", for those of the fields that are there."""
        return ", ".join(f"{key}={shown(self.fields[key])}" for key in keys if self.has(key))

    def refuse(self, feature: str, *keys: str) -> NoReturn:
        """Stop at something that Tiled can do and we cannot. `keys` are the fields that ask."""
        values = f" ({cited})" if (cited := self.cite(*keys)) else ""
        raise InputError(f"{self.place} has {feature}{values}, which midp does not support")

    def has(self, key: str) -> bool:
        """Some programs write null for a field that they leave out, so that does not count."""
        return self.fields.get(key) is not None

    def forbid_null(self, *keys: str) -> None:
        """For fields that Tiled always writes, where a null is a lost value, not the default."""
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
        value = self._get(key, default)
        word = (value.strip().lower() or default) if isinstance(value, str) else None
        if word is None or word not in choices:
            raise self.bad_value(key, f"one of {', '.join(filter(None, choices))}")
        return word

    def color(self, key: str) -> Color | None:
        """None if it is missing or empty."""
        value = self._get(key, "")
        if value == "":
            return None
        match = isinstance(value, str) and re.fullmatch(
            r"#?((?:[0-9a-fA-F]{2}){3,4})", value.strip()
        )
        if not match:
            raise self.bad_value(key, "a colour, as #RRGGBB or #AARRGGBB")
        alpha, red, green, blue = bytes.fromhex(match[1].rjust(8, "f"))
        return Color(red, green, blue, alpha)

    def file_name(self, key: str) -> str:
        """With forward slashes. Empty if it is missing."""
        value = self._get(key, "")
        if not isinstance(value, str) or not re.fullmatch(
            r"[^\x00-\x1f\x85\u2028\u2029\ud800-\udfff]{0,260}", value
        ):
            raise self.bad_value(key, "a file's name")
        return value.replace("\\", "/")

    def class_name(self) -> str:
        """Tiled 1.9 saves it as `class`, and the other versions as `type`."""
        older = self.text("type", "")
        return self.text("class", "") or older

    def child(self, key: str) -> Node | None:
        """The element with that tag, or the JSON object under that key."""
        found = self.fields.get(key) if self.element is None else self.element.find(key)
        return None if found is None else self.wrap(found, key)

    def children(self, key: str, noun: str) -> list[Node]:
        """The members of the JSON array under that key, or the elements that match them."""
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
            raise self.error(f"{label} must be a JSON object, not {shown(content)}")
        return Node(content, None, noun, self, position, self.depth + 1)
