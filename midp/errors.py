"""What goes wrong: Java's exceptions under their own names, and bad input from the user.

Each Java exception is also the nearest Python one, so either spelling catches it.
"""

import difflib
from collections.abc import Iterable
from importlib import import_module
from types import ModuleType


class InputError(ValueError):
    """A file, name or option that the user must correct. The message is one line."""


class MissingExtra(InputError, ImportError):
    """So that `except ImportError` guards `import midp.gym`, as it would any optional import."""


class WriteError(InputError, OSError):
    """A file could not be written: the disk is full, say. Takes `(errno, strerror, filename)`."""

    def __init__(self, errno: int | None, strerror: str, filename: str) -> None:
        super().__init__(errno, strerror, filename)
        self.errno, self.strerror, self.filename = errno, strerror, filename

    def __str__(self) -> str:
        return f"cannot write {self.filename}: {self.strerror}"


class NullPointerException(TypeError):
    pass


class IllegalArgumentException(ValueError):
    pass


class IllegalStateException(RuntimeError):
    pass


class IndexOutOfBoundsException(IndexError):
    pass


class ArrayIndexOutOfBoundsException(IndexOutOfBoundsException):
    pass


class StringIndexOutOfBoundsException(IndexOutOfBoundsException):
    pass


class ArithmeticException(ZeroDivisionError):
    pass


class IOException(OSError):
    pass


class OutOfMemoryError(MemoryError):
    pass


class RecordStoreException(Exception):
    pass


class InvalidRecordIDException(RecordStoreException):
    pass


class RecordStoreFullException(RecordStoreException):
    pass


class RecordStoreNotFoundException(RecordStoreException):
    pass


class RecordStoreNotOpenException(RecordStoreException):
    pass


def suggest(word: str, names: Iterable[str]) -> str:
    """The tail of an "unknown name" message: the nearest name, or else all of them."""
    spellings = {name.lower(): name for name in names}
    word = word[:100].lower()
    holding = [name for name in spellings if len(word) > 2 and word in name]
    nearest = difflib.get_close_matches(word, holding or spellings, 1, 0 if holding else 0.6)
    if nearest:
        return f"did you mean {spellings[nearest[0]]}?"
    return f"choose from {', '.join(spellings.values())}"


def quoted(text: object) -> str:
    """A user's text, fit for a one-line message: escaped, and cut short if long."""
    text = str(text)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ImportError:
        raise MissingExtra(
            f"this needs the {extra!r} extra ({module} is missing): "
            f"in midp's folder, run pip install '.[{extra}]'"
        ) from None
