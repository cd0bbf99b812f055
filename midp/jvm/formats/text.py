"""Java's text: strings that hold one UTF-16 code unit per character, and modified UTF-8."""

import re

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def _surrogates(match: re.Match[str]) -> str:
    high, low = divmod(ord(match[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def to_units(text: str) -> str:
    """Split characters beyond U+FFFF into surrogate pairs, so that indices are Java's."""
    return text if text.isascii() else _ASTRAL.sub(_surrogates, text)


def from_units(units: str) -> str:
    """Join surrogate pairs. An unpaired surrogate becomes "?", as it does when Java prints it."""
    if units.isascii():
        return units
    joined = units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
    return joined.encode("utf-8", "replace").decode()


def decode_modified_utf8(data: bytes) -> str:
    """Raises UnicodeDecodeError if `data` is malformed."""
    return to_units(data.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass"))


def encode_modified_utf8(units: str) -> bytes:
    return units.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")
