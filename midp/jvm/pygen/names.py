"""Identifiers in generated code. Each is a letter and a hash, so none holds text from a jar."""

import hashlib
from enum import StrEnum
from functools import lru_cache

ELEMENTS = {
    **{"I": "ints", "J": "longs", "F": "floats", "D": "doubles", "L": "references"},
    **{"B": "bytes", "Z": "bytes", "C": "chars", "S": "shorts", "[": "references"},
}
"""The attribute that holds an array's elements, by the first letter of their descriptor."""
SymbolTable = dict[str, tuple[str, ...]]
"""For each identifier in translated code, the Java names that it stands for."""


class Symbol(StrEnum):
    """What an identifier stands for. All but the first two are globals, linked at first use."""

    FIELD = "f"
    SELECTOR = "m"  # a virtual method
    STATIC = "s"  # a static field
    FUNCTION = "c"  # a method called without dispatch
    INITIALISED = "k"  # reading it initialises a class
    NEW = "n"  # allocates an instance
    TYPE = "y"  # a type's name
    STRING = "q"
    CLASS = "o"  # a class literal
    FAILURE = "x"  # reading it throws


@lru_cache(maxsize=1 << 14)
def identifier(symbol: Symbol, *parts: str) -> str:
    return f"{symbol}_{hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()}"


def is_identifier(name: str) -> bool:
    """Whether a global of generated code was named by `identifier`."""
    return name[1] == "_" and name[0] != "_"
