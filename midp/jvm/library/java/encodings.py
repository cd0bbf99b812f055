"""Converting text to and from Java's byte and char arrays, in the encodings that phones had.

An encoding's name comes from the jar, so it is only looked up in our table and never passed to
Python's codec registry. Text is a `str` of UTF-16 code units, as in `String.text`.
"""

import re
from array import array

from midp.jvm.formats.text import from_units, to_units
from midp.jvm.runtime.calls import charge_scan
from midp.jvm.runtime.objects import check_range, java_error

DEFAULT = "ISO-8859-1"

_CODECS = {
    **{
        f"{prefix}8859{n}": f"iso8859-{n}"
        for n in (*range(1, 10), 13, 15)
        for prefix in ("iso", "")
    },
    **{f"{prefix}{n}": f"cp{n}" for n in range(1250, 1259) for prefix in ("cp", "windows")},
    **{"latin1": "latin-1", "ascii": "ascii", "usascii": "ascii", "utf8": "utf-8"},
    **{"utf16": "utf-16", "unicode": "utf-16", "ucs2": "utf-16"},
    **{"utf16be": "utf-16-be", "unicodebigunmarked": "utf-16-be"},
    **{"utf16le": "utf-16-le", "unicodelittleunmarked": "utf-16-le"},
    **{"gb2312": "gbk", "gbk": "gbk", "gb18030": "gb18030", "big5": "big5", "euckr": "euc-kr"},
    **{"sjis": "shift-jis", "shiftjis": "shift-jis", "koi8r": "koi8-r", "cp866": "cp866"},
}


def codec(encoding: str) -> str:
    """Python's name for a Java encoding. Throws UnsupportedEncodingException if it is unknown."""
    found = _CODECS.get(re.sub("[-_ ]", "", encoding.lower()))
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


def decode(data: bytes, encoding: str = DEFAULT) -> str:
    name = codec(encoding)
    if name == "utf-16":
        name, data = byte_order(data)
    return to_units(data.decode(name, "replace"))


def encode(units: str, encoding: str = DEFAULT) -> bytes:
    name = codec(encoding)
    if name == "utf-16":
        name, units = "utf-16-be", units and "\ufeff" + units
    return from_units(units).encode(name, "replace")


def chars_to_text(chars: "array[int]", offset: int = 0, count: int | None = None) -> str:
    """The text in a char array, or in `count` of its elements from `offset`."""
    span = check_range(len(chars), offset, len(chars) if count is None else count, "String")
    return charge_scan("".join(map(chr, chars[span])))
