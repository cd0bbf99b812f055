"""Converting text to and from Java's byte and char arrays, in the encodings that phones had.

Text is a `str` of UTF-16 code units, as in `String.text`. An encoding of None is the phone's own.
"""

from array import array

from midp.jvm.formats.text import from_units, to_units
from midp.jvm.runtime.calls import charge_scan
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import check_range, java_error
from midp.phone.encodings import codec_for


def codec(encoding: str | None) -> str:
    """Python's name for a Java encoding. Throws UnsupportedEncodingException if it is unknown."""
    found = codec_for(vm().device.profile.encoding if encoding is None else encoding)
    if found is None:
        raise java_error("java/io/UnsupportedEncodingException", encoding)
    return found


def byte_order(data: bytes) -> tuple[str, bytes]:
    """Read a UTF-16 byte-order mark, and return the codec for it and the data that follows it.

    Without a mark, Java assumes big-endian.
    """
    if data.startswith(b"\xff\xfe"):
        return "utf-16-le", data[2:]
    return "utf-16-be", data.removeprefix(b"\xfe\xff")


def decode(data: bytes, encoding: str | None = None) -> str:
    name = codec(encoding)
    if name == "utf-16":
        name, data = byte_order(data)
    return to_units(data.decode(name, "replace"))


def encode(units: str, encoding: str | None = None) -> bytes:
    name = codec(encoding)
    if name == "utf-16":
        name, units = "utf-16-be", units and "\ufeff" + units
    return from_units(units).encode(name, "replace")


def chars_to_text(chars: "array[int]", offset: int = 0, count: int | None = None) -> str:
    """The text in a char array, or in `count` of its elements from `offset`."""
    span = check_range(len(chars), offset, len(chars) if count is None else count, "String")
    return charge_scan("".join(map(chr, chars[span])))
