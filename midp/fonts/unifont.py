"""Reads GNU Unifont's .hex format, in which a line is a code point, a colon and 16 rows of bits."""

import re

from midp.errors import InputError, quoted
from midp.lcdui.glyphs import Glyph, unpack_bits

SIZE = 16
_ASCENT = 14
_LINE = re.compile("([0-9A-Fa-f]{4,6}):((?:[0-9A-Fa-f]{32}){1,4})")


class HexFont:
    """A .hex file. Its lines are checked at once, and unpacked when they are needed."""

    strikes: tuple[int, ...] = (SIZE,)
    scalable = False

    def __init__(self, text: str, name: str) -> None:
        self._digits: dict[int, str] = {}
        for number, line in enumerate(text.split("\n"), 1):
            line = line.partition("#")[0].strip()
            if match := _LINE.fullmatch(line):
                self._digits.setdefault(int(match[1], 16), match[2])
            elif line:
                raise InputError(
                    f"{name}:{number}: a line of a .hex font is a code point, a colon, and "
                    f"32, 64, 96 or 128 hexadecimal digits, not {quoted(line)}"
                )

    def glyph(self, char: str, size: int) -> Glyph | None:
        digits = self._digits.get(ord(char))
        if digits is None:
            return None
        width = len(digits) * 4 // SIZE
        return Glyph(unpack_bits(bytes.fromhex(digits), width, SIZE), 0, -_ASCENT, width)
