"""Opening a font file as the kind that its content shows, whatever its name is."""

import gzip
import io
import os
import re
import zlib

from midp.errors import InputError
from midp.fonts.pcf import PcfFont
from midp.fonts.typeface import BitmapFont, Typeface
from midp.fonts.unifont import HexFont
from midp.lcdui.bdf import parse_bdf
from midp.util.files import StrPath, decode_text, read_bytes

MAX_BYTES = 128 << 20

_GZIP, _PCF = b"\x1f\x8b", b"\x01fcp"
_TRUETYPE = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")
_FIRST_STATEMENT = re.compile(r"^[^\S\n]*(?!#|COMMENT)(\S+)", re.MULTILINE | re.IGNORECASE)
_HEAD_BYTES = 1 << 20  # more than the comments that a text file begins with


def is_bdf(data: bytes) -> bool:
    """Whether this is the content of a BDF file that is not compressed."""
    return _first_word(data).upper() == "STARTFONT"


def open_font(path: StrPath, face: int | None = None) -> Typeface:
    """Read a font file. `face` chooses one of a collection. A bad file is an InputError."""
    return _parse(read_bytes(path, MAX_BYTES), os.fspath(path), face, on_disk=True)


def font_from(data: bytes, name: str) -> Typeface:
    """Like `open_font`, for the content of the file called `name`, which is not read again."""
    return _parse(data, name, None, on_disk=False)


def _parse(data: bytes, name: str, face: int | None, on_disk: bool) -> Typeface:
    if data.startswith(_GZIP):
        data, on_disk = _decompress(data, name), False
    if data.startswith(_PCF):
        return PcfFont(data, name)
    if data.startswith(_TRUETYPE):
        from midp.fonts.truetype import TrueTypeFont  # its libraries are slow to import

        return TrueTypeFont(data, name, face, on_disk)
    if is_bdf(data):
        return BitmapFont(parse_bdf(decode_text(data), name))
    if re.match("[0-9A-Fa-f]{4,6}:", _first_word(data)):
        return HexFont(decode_text(data), name)
    raise InputError(f"{name} is not a BDF, PCF, Unifont .hex, TrueType or OpenType font")


def _first_word(data: bytes) -> str:
    """The first word of a text file that is not part of a comment."""
    found = _FIRST_STATEMENT.search(decode_text(data[:_HEAD_BYTES]))
    return found[1] if found else ""


def _decompress(data: bytes, name: str) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{name}: the gzip file is damaged or cut short") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {MAX_BYTES:,} bytes")
    return data
