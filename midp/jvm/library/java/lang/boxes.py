"""Boolean, Character and the classes of numbers."""

import math
import re
import struct
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from midp.jvm.library.java.lang.strings import BLANKS, lower, upper
from midp.jvm.runtime import costs, numbers
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java_class, methods_of
from midp.jvm.runtime.objects import Object, java_error

_DECIMAL = re.compile(r"[+-]?(?:NaN|Infinity|([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?[fFdD]?)")


class Box(Object):
    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value


def _box(
    name: str, primitive: str, text: Callable[[Any], str], bits: Callable[[Any], int] = int
) -> tuple[Callable[[Any], Box], Callable[..., Any]]:
    """Declare what all boxes have. Gives a way to make one, and to declare further methods."""

    def make(value: Any) -> Box:
        vm().allocate(kind.instance_bytes)
        return kind(value)

    def hash_code(self: Box) -> int:
        code = bits(self.value)
        return numbers.wrap32(code ^ code >> 32) if primitive in ("long", "double") else code

    kind: type[Box] = java_class(f"java/lang/{name}")(type(name, (Box,), {"__slots__": ()}))
    method = methods_of(kind)
    method(f"new({primitive})")(Box.__init__)
    method(f"static {name} valueOf({primitive})")(make)
    method(f"{primitive} {primitive}Value()")(lambda self: self.value)
    method("String toString()")(lambda self: text(self.value))
    method(f"static String toString({primitive})")(text)
    method("int hashCode()")(hash_code)
    method("boolean equals(Object)")(
        lambda self, other: type(other) is kind and bits(other.value) == bits(self.value)
    )
    return make, method


def _digit(char: int, radix: int) -> int:
    letter = chr(char & 0xFFFF)
    value = int(letter, 36) if letter.isascii() and letter.isalnum() else -1
    value = unicodedata.decimal(letter, value)
    return value if value < radix and 2 <= radix <= 36 else -1


def _whole_text(value: int, radix: int = 10) -> str:
    return np.base_repr(value, radix).lower() if 2 <= radix <= 36 and radix != 10 else f"{value:d}"


def _wrap(value: int, bits: int) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def _declare_whole(name: str, primitive: str, bits: int) -> Callable[..., Any]:
    def parse(text: str | None, radix: int = 10) -> int:
        sign = "-" if text and text[0] == "-" else ""
        body = (text or "")[len(sign) :]
        digits = body.lstrip("0") or body[:1]
        if 0 < len(digits) <= 64 and all(_digit(ord(char), radix) >= 0 for char in digits):
            value = int(sign + digits, radix)
            if _wrap(value, bits) == value:
                return value
        raise java_error("java/lang/NumberFormatException", text or "null")

    make, method = _box(name, primitive, _whole_text)
    parser = f"static {primitive} parse{primitive.title()}"
    method(f"{parser}(String?)", f"{parser}(String?, int)", work=costs.PARSE_INTEGER)(parse)
    method(f"static {name} valueOf(String?)", f"static {name} valueOf(String?, int)")(
        lambda *arguments: make(parse(*arguments))
    )
    method(f"static String toString({primitive}, int)")(_whole_text)
    for word, radix in (("Hex", 16), ("Octal", 8), ("Binary", 2)):
        method(f"static String to{word}String({primitive})")(
            lambda value, radix=radix: _whole_text(value % (1 << bits), radix)
        )
    method(f"static {primitive} MIN_VALUE")(-1 << bits - 1)
    method(f"static {primitive} MAX_VALUE")((1 << bits - 1) - 1)
    for other, size in (("byte", 8), ("short", 16), ("int", 32), ("long", 64)):
        method(f"{other} {other}Value()")(lambda self, size=size: _wrap(self.value, size))
    method("float floatValue()")(lambda self: numbers.long_to_float(self.value))
    method("double doubleValue()")(lambda self: float(self.value))
    return method


def _parse_double(text: str) -> float:
    text = text.strip(BLANKS)
    match = _DECIMAL.fullmatch(text) if len(text) < 2000 else None
    if not match:
        raise java_error("java/lang/NumberFormatException", text)
    return float(text.rstrip("fFdD") if match[1] else text)


def _parse_float(text: str) -> float:
    wide = _parse_double(text)
    # Rounding twice errs only if the double falls exactly between two floats: nudge it off.
    below, above = (math.nextafter(wide, side) for side in (-math.inf, math.inf))
    if 0 < abs(wide) < math.inf and numbers.to_float(below) != numbers.to_float(above):
        exact = Fraction(text.strip(BLANKS).rstrip("fFdD"))
        if (numbers.to_float(below) + numbers.to_float(above)) / 2 == wide != exact:
            wide = above if exact > wide else below
    return numbers.to_float(wide)


def _declare_floating(
    name: str, whole: str, layouts: str, text: Callable[[float], str], parse: Callable[[str], float]
) -> Callable[..., Any]:
    def bits(value: float) -> int:
        canonical = math.nan if math.isnan(value) else value
        return int(struct.unpack(layouts[1], struct.pack(layouts[0], canonical))[0])

    def from_bits(value: int) -> float:
        return float(struct.unpack(layouts[0], struct.pack(layouts[1], value))[0])

    real = name.lower()
    make, method = _box(name, real, text, bits)
    method(f"static {real} parse{name}(String)", work=costs.PARSE_FLOAT)(parse)
    method(f"static {name} valueOf(String)", work=costs.PARSE_FLOAT)(lambda text: make(parse(text)))
    method(f"static {whole} {real}To{whole.title()}Bits({real})")(bits)
    method(f"static {real} {whole}BitsTo{name}({whole})")(from_bits)
    for word, test in (("isNaN", math.isnan), ("isInfinite", math.isinf)):
        method(f"static boolean {word}({real})")(test)
        method(f"boolean {word}()")(lambda self, test=test: test(self.value))
    for other, size in (("byte", 8), ("short", 16), ("int", 32)):
        method(f"{other} {other}Value()")(
            lambda self, size=size: _wrap(numbers.to_int(self.value), size)
        )
    method("long longValue()")(lambda self: numbers.to_long(self.value))
    method("float floatValue()")(lambda self: numbers.to_float(self.value))
    method("double doubleValue()")(lambda self: self.value)
    method(f"static {real} NaN")(math.nan)
    method(f"static {real} POSITIVE_INFINITY")(math.inf)
    method(f"static {real} NEGATIVE_INFINITY")(-math.inf)
    method(f"static {real} MIN_VALUE")(from_bits(1))
    method(f"static {real} MAX_VALUE")(from_bits(bits(math.inf) - 1))
    return method


_declare_whole("Byte", "byte", 8)
_declare_whole("Short", "short", 16)
_declare_whole("Integer", "int", 32)
_declare_whole("Long", "long", 64)
_declare_floating("Double", "long", "dq", numbers.double_text, _parse_double)
_float_method = _declare_floating("Float", "int", "fi", numbers.float_text, _parse_float)
_float_method("new(double)")(lambda self, value: Box.__init__(self, numbers.to_float(value)))

_boolean, _boolean_method = _box(
    "Boolean", "boolean", lambda on: "true" if on else "false", lambda on: 1231 if on else 1237
)
_boolean_method("static Boolean TRUE")(lambda: _boolean(1))
_boolean_method("static Boolean FALSE")(lambda: _boolean(0))

_, _char_method = _box("Character", "char", lambda char: chr(char & 0xFFFF))
_char_method("static int digit(char, int)")(_digit)
_char_method("static boolean isDigit(char)")(lambda char: chr(char & 0xFFFF).isdecimal())
_char_method("static boolean isLowerCase(char)")(lambda char: chr(char & 0xFFFF).islower())
_char_method("static boolean isUpperCase(char)")(lambda char: chr(char & 0xFFFF).isupper())
_char_method("static char toLowerCase(char)")(lambda char: ord(lower(chr(char & 0xFFFF))))
_char_method("static char toUpperCase(char)")(lambda char: ord(upper(chr(char & 0xFFFF))))
