"""A poke: the event that sets one of the game's values, as in `30 poke hero.lives 9`."""

import enum
import math
import numbers
import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

import numpy as np

from midp.errors import InputError, quoted
from midp.fields.checks import Value
from midp.phone import Event
from midp.phone.keys import POKE

_WORDS: dict[str, Value] = {
    **{"true": True, "false": False, "null": None, "none": None},
    **{"nan": math.nan, "inf": math.inf, "-inf": -math.inf},
}
_INTEGER = re.compile(r"[-+]?(0x[0-9a-f]{1,40}|[0-9]{1,40})")
_REAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?")
_QUOTES = "\"'“”‘’"


class Poke(Event):
    """An event whose `action` is "poke". Its `key` holds the rest of its line in a log."""

    __slots__ = ()

    @classmethod
    def of(cls, frame: int, path: str, value: object) -> "Poke":
        """Raises InputError if a log cannot carry the value."""
        return cls(frame, POKE, f"{_escape(path.strip())} {_write_value(_loggable(value))}")

    @property
    def path(self) -> str:
        return unescape(self.key.partition(" ")[0])

    @property
    def value(self) -> Value:
        return read_logged_value(self.key.partition(" ")[2])


class PokeError(InputError):
    """A log's poke cannot be applied to the game."""


def pokes_in(events: Iterable[Event]) -> list[Poke]:
    return [Poke(*event) for event in events if event.action == POKE]


def describe_pokes(count: int) -> str:
    return f"poked {'once' if count == 1 else f'{count:,} times'}"


def read_value(text: str) -> Value:
    """A value as a person types it: 12, -1.5, 0xff, true, null or text. "12" in quotes is text."""
    text = text.strip()
    word = text.lower().replace("\N{MINUS SIGN}", "-")
    if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES:
        return text[1:-1]
    if _INTEGER.fullmatch(word):
        return int(word, 16 if "x" in word else 10)
    return float(word) if _REAL.fullmatch(word) else _WORDS.get(word, text)


def read_logged_value(text: str) -> Value:
    """The same in a log, where text is percent-encoded."""
    value = read_value(text)
    return unescape(value) if isinstance(value, str) else value


def _loggable(value: object) -> Value:
    if isinstance(value, enum.Enum) and not isinstance(value, int):
        return value._value_ if isinstance(value, enum.Flag) else value._name_
    if isinstance(value, np.bool_):
        return bool(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, numbers.Integral) and abs(int(value)) < 10**40:
        return int(value)
    if hasattr(value, "__float__") and not isinstance(value, numbers.Integral | np.ndarray):
        return float(value)
    what = "so large a number" if isinstance(value, int) else f"a {type(value).__name__}"
    raise InputError(f"a poke sets one number, boolean or string, not {what}")


def _write_value(value: Value) -> str:
    """Text is still read as text if a spreadsheet drops its quotes, unless it is empty."""
    if not isinstance(value, str):
        return "null" if value is None else str(value).lower()
    word = _escape(value)
    if word and (not isinstance(read_value(word), str) or word[0] == "-"):
        word = f"%{ord(word[0]):02X}{word[1:]}"
    return f'"{word}"'


def _escape(text: str) -> str:
    return quote(text, safe="/$[]:@", errors="surrogatepass")


def unescape(text: str) -> str:
    try:
        return unquote(text, errors="surrogatepass")
    except UnicodeDecodeError:
        raise InputError(f"{quoted(text)} is not percent-encoded UTF-8: write % as %25") from None
