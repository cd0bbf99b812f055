"""The identifiers of generated code: a letter and a hash, so never any text from a jar."""

import hashlib
from enum import StrEnum
from functools import lru_cache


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


def kind_of(descriptor: str) -> str:
    """How the machine holds a type: i, j (long), f, d, a (reference), or "" for void."""
    return {"J": "j", "F": "f", "D": "d", "L": "a", "[": "a", "V": ""}.get(descriptor[0], "i")


def descriptor_of(type_name: str) -> str:
    """`java/lang/String` as `Ljava/lang/String;`. An array's name is its descriptor already."""
    return type_name if type_name.startswith("[") else f"L{type_name};"
