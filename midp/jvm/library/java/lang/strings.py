"""String and StringBuffer. The Python class String is in `runtime/objects.py`."""

from array import array
from functools import lru_cache
from typing import Self

from midp.errors import StringIndexOutOfBoundsException
from midp.jvm.library.java import encodings
from midp.jvm.library.java.encodings import chars_to_text
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import charge_scan, same_text
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.numbers import wrap32
from midp.jvm.runtime.objects import Object, String, check_range, java_error

method = methods_of(java_class("java/lang/String")(String))
WHITESPACE = "".join(map(chr, range(33)))
"""What `trim` removes: the space and every character below it."""


def lower(char: str) -> str:
    """Lower-case one character. The result is one character too, so strings keep their length."""
    return char.lower()[0]


def upper(char: str) -> str:
    """Upper-case one character, unless that would make several, as ß would make SS."""
    return char.upper() if len(char.upper()) == 1 else char


def string_hash(text: str) -> int:
    """String.hashCode. Short texts' hashes are cached, and long texts take virtual time."""
    is_short = len(text) < costs.LONG_TEXT_CHARS
    return _cached_hash(text) if is_short else _cached_hash.__wrapped__(charge_scan(text))


@lru_cache(maxsize=4096)
def _cached_hash(text: str) -> int:
    total = 0
    for char in text:
        total = total * 31 + ord(char) & 0xFFFF_FFFF
    return wrap32(total)


@method("new()", "new(String)")
def _new(self: String, text: str = "") -> None:
    vm().allocate(costs.CHAR_BYTES * len(text))
    self.text = text


@method("new(StringBuffer)")
def _from_buffer(self: String, buffer: "StringBuffer") -> None:
    _new(self, buffer.text)


@method("new(char[])", "new(char[], int, int)")
def _from_chars(self: String, chars: "array[int]", *span: int) -> None:
    _new(self, chars_to_text(chars, *span))


@method("new(byte[])", "new(byte[], String)")
def _from_bytes(self: String, data: "array[int]", encoding: str | None = None) -> None:
    _from_byte_range(self, data, 0, len(data), encoding)


@method("new(byte[], int, int)", "new(byte[], int, int, String)")
def _from_byte_range(
    self: String, data: "array[int]", offset: int, count: int, encoding: str | None = None
) -> None:
    span = check_range(len(data), offset, count, "String")
    _new(self, encodings.decode(data[span].tobytes(), encoding))


method("static String valueOf(Text)")(lambda text: text)
method("static String valueOf(char[], int, int)")(chars_to_text)


@method("int length()")
def _length(self: "String | StringBuffer") -> int:
    return len(self.text)


@method("char charAt(int)")
def _char_at(self: "String | StringBuffer", index: int) -> int:
    if not 0 <= index < len(self.text):
        raise StringIndexOutOfBoundsException(f"String index out of range: {index}")
    return ord(self.text[index])


@method("void getChars(int, int, char[], int)")
def _get_chars(
    self: "String | StringBuffer", start: int, end: int, chars: "array[int]", offset: int
) -> None:
    text = charge_scan(self.text[check_range(len(self.text), start, end - start, "String")])
    chars[check_range(len(chars), offset, len(text), "Array")] = array("H", map(ord, text))


@method("char[] toCharArray()")
def _to_char_array(self: String) -> list[int]:
    return list(map(ord, charge_scan(self.text)))


@method("byte[] getBytes()", "byte[] getBytes(String)")
def _get_bytes(self: String, encoding: str | None = None) -> bytes:
    return encodings.encode(self.text, encoding)


@method("boolean equals(Object)")
def _equals(self: String, other: Object | None) -> bool:
    return isinstance(other, String) and same_text(self.text, other.text)


def _fold_case(text: str) -> str:
    return text.lower() if charge_scan(text).isascii() else "".join(map(lower, map(upper, text)))


@method("boolean equalsIgnoreCase(String?)")
def _equals_ignore_case(self: String, other: str | None) -> bool:
    return other is not None and _fold_case(self.text) == _fold_case(other)


@method("int compareTo(String)")
def _compare_to(self: String, other: str) -> int:
    pairs = zip(charge_scan(self.text), other, strict=False)
    return next((ord(a) - ord(b) for a, b in pairs if a != b), len(self.text) - len(other))


@method("boolean regionMatches(boolean, int, String, int, int)")
def _region_matches(
    self: String, ignore_case: bool, start: int, other: str, other_start: int, count: int
) -> bool:
    if not (0 <= start <= len(self.text) - count and 0 <= other_start <= len(other) - count):
        return False
    count = max(count, 0)
    ours, theirs = self.text[start : start + count], other[other_start : other_start + count]
    return _fold_case(ours) == _fold_case(theirs) if ignore_case else ours == theirs


@method("boolean startsWith(String)", "boolean startsWith(String, int)")
def _starts_with(self: String, prefix: str, start: int = 0) -> bool:
    return start >= 0 and self.text.startswith(prefix, start)


@method("boolean endsWith(String)")
def _ends_with(self: String, suffix: str) -> bool:
    return self.text.endswith(suffix)


@method("int hashCode()")
def _hash_code(self: String) -> int:
    return string_hash(self.text)


@method("int indexOf(String)", "int indexOf(String, int)")
def _index_of(self: String, wanted: str, start: int = 0) -> int:
    start = min(max(start, 0), len(self.text))
    found = self.text.find(wanted, start)
    end = len(self.text) if found < 0 else found
    vm().scheduler.spend_copying((end - start) // costs.CHARS_SCANNED_PER_WORK)
    return found


@method("int indexOf(int)", "int indexOf(int, int)")
def _index_of_char(self: String, char: int, start: int = 0) -> int:
    return _index_of(self, chr(char), start) if 0 <= char <= 0xFFFF else -1


@method("int lastIndexOf(int)", "int lastIndexOf(int, int)")
def _last_index_of(self: String, char: int, start: int = 0x7FFF_FFFF) -> int:
    is_valid = 0 <= char <= 0xFFFF and start >= 0
    return charge_scan(self.text).rfind(chr(char), 0, start + 1) if is_valid else -1


def _reuse(self: String, text: str) -> String | str:
    """Return `text`, or `self` if it is equal: Java makes no new String when nothing changes."""
    return self if text == self.text else text


@method("String substring(int)", "String substring(int, int)")
def _substring(self: String, start: int, end: int | None = None) -> String | str:
    end = len(self.text) if end is None else end
    return _reuse(self, self.text[check_range(len(self.text), start, end - start, "String")])


@method("String concat(String)")
def _concat(self: String, other: str) -> String | str:
    return _reuse(self, self.text + other)


@method("String replace(char, char)")
def _replace(self: String, old: int, new: int) -> String | str:
    return _reuse(self, charge_scan(self.text).replace(chr(old & 0xFFFF), chr(new & 0xFFFF)))


@method("String toLowerCase()")
def _to_lower_case(self: String) -> String | str:
    return _reuse(self, "".join(map(lower, charge_scan(self.text))))


@method("String toUpperCase()")
def _to_upper_case(self: String) -> String | str:
    return _reuse(self, "".join(map(upper, charge_scan(self.text))))


@method("String trim()")
def _trim(self: String) -> String | str:
    return _reuse(self, charge_scan(self.text).strip(WHITESPACE))


@method("String toString()")
def _to_string(self: String) -> String:
    return self


@method("String intern()")
def _intern(self: String) -> String:
    return vm().linker.intern(self)


@java_class("java/lang/StringBuffer")
class StringBuffer(Object):
    """`text` holds the contents. `capacity`, in chars, is tracked to charge the phone's heap."""

    __slots__ = ("capacity", "text")

    @java("new()", "new(int)")
    def __init__(self, capacity: int = 16) -> None:
        if capacity < 0:
            raise java_error("java/lang/NegativeArraySizeException")
        vm().allocate(costs.CHAR_BYTES * capacity)
        self.text, self.capacity = "", capacity

    @java("new(String)")
    def from_string(self, text: str) -> None:
        StringBuffer.__init__(self, len(text) + 16)
        self.text = text

    def heap_bytes(self) -> int:
        return self.instance_bytes + costs.CHAR_BYTES * getattr(self, "capacity", 0)

    @java("int capacity()")
    def get_capacity(self) -> int:
        return self.capacity

    @java("void ensureCapacity(int)")
    def ensure_capacity(self, needed: int) -> None:
        if needed > self.capacity:
            capacity = max(needed, 2 * self.capacity + 2)
            vm().allocate(costs.CHAR_BYTES * capacity)
            self.capacity = capacity

    @java("StringBuffer append(Text)")
    def append(self, more: str) -> Self:
        if len(self.text) + len(more) > self.capacity:
            self.ensure_capacity(len(self.text) + len(more))
        # While a local holds the only reference, CPython extends the string in place.
        text, self.text = self.text, ""
        text += more
        self.text = text
        return self

    @java("StringBuffer append(StringBuffer?)")
    def append_buffer(self, other: "StringBuffer | None") -> Self:
        return self.append(other.text if other else "null")

    @java("StringBuffer append(char[], int, int)")
    def append_chars(self, chars: "array[int]", offset: int, count: int) -> Self:
        return self.append(chars_to_text(chars, offset, count))

    def _splice(self, start: int, count: int, text: str) -> Self:
        span = check_range(len(self.text), start, count, "String")
        self.ensure_capacity(len(self.text) - count + len(text))
        vm().scheduler.spend_copying(len(self.text) // costs.CHARS_MOVED_PER_WORK)
        self.text = self.text[: span.start] + text + self.text[span.stop :]
        return self

    @java("StringBuffer insert(int, Text)")
    def insert(self, offset: int, text: str) -> Self:
        return self._splice(offset, 0, text)

    @java("StringBuffer delete(int, int)")
    def delete(self, start: int, end: int) -> Self:
        return self._splice(start, min(end, len(self.text)) - start, "")

    @java("StringBuffer deleteCharAt(int)")
    def delete_char_at(self, index: int) -> Self:
        return self._splice(index, 1, "")

    @java("void setCharAt(int, char)")
    def set_char_at(self, index: int, char: int) -> None:
        self._splice(index, 1, chr(char & 0xFFFF))

    @java("void setLength(int)")
    def set_length(self, length: int) -> None:
        check_range(length, 0, 0, "String")
        self.ensure_capacity(length)
        vm().scheduler.spend_copying(length // costs.CHARS_MOVED_PER_WORK)
        self.text = self.text[:length].ljust(length, "\0")

    @java("StringBuffer reverse()")
    def reverse(self) -> Self:
        self.text = charge_scan(self.text)[::-1]
        return self

    @java("String toString()")
    def to_string(self) -> str:
        return self.text


buffer_method = methods_of(StringBuffer)
buffer_method("int length()")(_length)
buffer_method("char charAt(int)")(_char_at)
buffer_method("void getChars(int, int, char[], int)")(_get_chars)
