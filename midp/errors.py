"""Exceptions: Java's under their own names, and InputError for the user's mistakes.

Each Java exception extends the nearest Python one, so either name catches it.
"""

import difflib
import re
from collections.abc import Iterable
from importlib import import_module
from types import ModuleType


class InputError(ValueError):
    """A file, name or option that the user must correct. The message is one line."""


class MissingExtra(InputError, ImportError):
    """An optional dependency is not installed. `except ImportError` catches it too."""


class WriteError(InputError, OSError):
    """A file could not be written: the disk is full, say. Takes `(errno, strerror, filename)`."""

    def __init__(self, errno: int | None, strerror: str, filename: str) -> None:
        super().__init__(errno, strerror, filename)
        self.errno, self.strerror, self.filename = errno, strerror, filename

    def __str__(self) -> str:
        return f"cannot write {self.filename}: {self.strerror}"


class NullPointerException(TypeError):
    """None was given where MIDP requires an object."""


class IllegalArgumentException(ValueError):
    """An argument's value is outside what the method accepts."""


class IllegalStateException(RuntimeError):
    """The object is in no state for this call, as when drawing on an immutable image."""


class IndexOutOfBoundsException(IndexError):
    """There is no such frame, layer, cell or tile."""


class ArrayIndexOutOfBoundsException(IndexOutOfBoundsException):
    """An offset and a length reach outside an array."""


class StringIndexOutOfBoundsException(IndexOutOfBoundsException):
    """An offset and a length reach outside a string."""


class ArithmeticException(ZeroDivisionError):
    """A whole or fixed-point number was divided by zero."""


class IOException(OSError):
    """A resource is missing, or cannot be decoded."""


class MediaException(Exception):
    """The phone cannot play this kind of sound, or has no such device."""


class OutOfMemoryError(MemoryError):
    """The phone's heap has no room, even after collecting garbage."""


class RecordStoreException(Exception):
    """The base of the exceptions that a RecordStore raises."""


class InvalidRecordIDException(RecordStoreException):
    """The store has no record with that id."""


class RecordStoreFullException(RecordStoreException):
    """The game's record stores have reached their limit."""


class RecordStoreNotFoundException(RecordStoreException):
    """The game has no record store of that name."""


class RecordStoreNotOpenException(RecordStoreException):
    """The store has been closed as many times as it was opened."""


def suggest(word: str, names: Iterable[str]) -> str:
    """The end of an "unknown name" message: the closest of `names`, or else all of them."""
    spellings = {name.lower(): name for name in names}
    word = word[:100].lower()
    containing = [name for name in spellings if len(word) > 2 and word in name]
    nearest = difflib.get_close_matches(word, containing or spellings, 1, 0 if containing else 0.6)
    if nearest:
        return f"did you mean {spellings[nearest[0]]}?"
    return f"choose from {', '.join(spellings.values())}"


def quoted(text: object) -> str:
    """A user's text, fit for a one-line message: escaped, and cut short if long."""
    text = str(text)
    shown = repr(text if len(text) <= 60 else text[:57] + "...")
    # `repr` escapes the Japanese space, which is ordinary text.
    return re.sub(r"\\(u3000|.)", lambda it: "\u3000" if it[1] == "u3000" else it[0], shown)


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ImportError:
        raise MissingExtra(
            f"this needs the {extra!r} extra ({module} is missing): "
            f"in midp's folder, run pip install '.[{extra}]'"
        ) from None
