"""The attributes of a MIDlet suite, from its manifest or from a .jad file."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from midp.util.files import decode_text

SIZE_LIMIT = 1 << 20

_CONTINUATION = re.compile(rb"(?:\r\n|\r|\n) (?![ \t]*(?:MIDlet|MicroEdition)-[\w-]+:)")
"""A line that starts with a space continues the one before, unless it is an indented attribute."""


class MidletEntry(NamedTuple):
    """One `MIDlet-n` attribute."""

    title: str
    class_name: str


def parse_attributes(data: bytes) -> dict[str, str]:
    """Read `Name: value` lines, ignoring all others. If a name is repeated, the first wins."""
    if b"\0" in data[:8]:
        data = decode_text(data).encode()  # UTF-16
    attributes: dict[str, str] = {}
    # Tools wrap at 72 bytes even inside a character, so unwrap before decoding.
    for line in decode_text(_CONTINUATION.sub(b"", data)).split("\n"):
        name, colon, value = line.partition(":")
        if colon and name.strip():
            attributes.setdefault(name.strip(), value.strip())
    return attributes


def look_up(attributes: Mapping[str, str], name: str) -> str | None:
    """An attribute by its exact name, or failing that in any letter case."""
    if name in attributes:
        return attributes[name]
    return next((text for key, text in attributes.items() if key.lower() == name.lower()), None)


def midlet_entries(attributes: Mapping[str, str]) -> list[MidletEntry]:
    """The suite's MIDlets in their numbered order, without their icons."""
    numbered = {}
    for name, value in attributes.items():
        if match := re.fullmatch(r"midlet-([0-9]{1,4})", name, re.IGNORECASE):
            parts = [part.strip() for part in value.split(",")]
            class_name = parts[-1].removesuffix(".class").replace(".", "/")
            numbered[int(match[1])] = MidletEntry(parts[0], class_name)
    return [numbered[number] for number in sorted(numbered)]
