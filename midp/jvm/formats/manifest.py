"""The attributes of a MIDlet suite, from its manifest or from a .jad file."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from midp.jvm.formats.charsets import guess_encoding
from midp.util.files import decode_text

SIZE_LIMIT = 1 << 20
_SAMPLE_LINES, _SAMPLE_LINE_BYTES = 10, 200

_CONTINUATION = re.compile(rb"(?:\r\n|\r|\n) (?![ \t]*(?:MIDlet|MicroEdition)-[\w-]+:)")
"""A line that starts with a space continues the one before, unless it is an indented attribute."""


class MidletEntry(NamedTuple):
    """One `MIDlet-n` attribute."""

    title: str
    class_name: str
    icon: str = ""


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


def readable_attributes(data: bytes) -> dict[str, str]:
    """Like `parse_attributes`, but guess the encoding of the lines that are not UTF-8.

    Repackers added lines in their own encoding, so one file may have two.
    """
    lines = _CONTINUATION.sub(b"", data).splitlines()
    legacy = dict.fromkeys(line for line in lines if line.decode(errors="ignore").encode() != line)
    if not legacy or b"\0" in data[:8]:
        return parse_attributes(data)
    # The title is usually given twice, which is no more evidence than once.
    values = (part.strip() for line in legacy for part in line.partition(b":")[2].split(b","))
    sample = [
        it for it in dict.fromkeys(values) if len(it) <= _SAMPLE_LINE_BYTES and not it.isascii()
    ]
    encoding = guess_encoding(b"\n".join(sample[:_SAMPLE_LINES]))
    decoded = (line.decode(encoding if line in legacy else "utf-8", "replace") for line in lines)
    return parse_attributes("\n".join(decoded).encode())


def look_up(attributes: Mapping[str, str], name: str) -> str | None:
    """An attribute by its exact name, or failing that in any letter case."""
    if name in attributes:
        return attributes[name]
    return next((text for key, text in attributes.items() if key.lower() == name.lower()), None)


def midlet_entries(attributes: Mapping[str, str]) -> list[MidletEntry]:
    """The suite's MIDlets in their numbered order."""
    numbered = {}
    for name, value in attributes.items():
        if match := re.fullmatch(r"midlet-([0-9]{1,4})", name, re.IGNORECASE):
            parts = [part.strip() for part in value.split(",")]
            class_name = parts[-1].removesuffix(".class").replace(".", "/")
            icon = parts[-2] if len(parts) > 2 else ""
            numbered[int(match[1])] = MidletEntry(parts[0], class_name, icon)
    return [numbered[number] for number in sorted(numbered)]


def icon_names(attributes: Mapping[str, str]) -> list[str]:
    """The resources that are the suite's icon and its first MIDlet's."""
    of_midlets = (entry.icon for entry in midlet_entries(attributes)[:1])
    return list(filter(None, (look_up(attributes, "MIDlet-Icon"), *of_midlets)))
