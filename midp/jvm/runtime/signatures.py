"""Members written as Java writes them: `static int parseInt(String, int) throws IOException`."""

import re
from functools import cache
from typing import NamedTuple

from midp.jvm.analysis.resolution import PROTECTED
from midp.jvm.formats import classfile
from midp.jvm.pygen.names import Symbol, identifier
from midp.jvm.runtime.objects import LIBRARY
from midp.jvm.runtime.visibility import engine_1_classes, is_optional

PRIMITIVES = {
    **{"void": "V", "boolean": "Z", "byte": "B", "char": "C", "short": "S"},
    **{"int": "I", "long": "J", "float": "F", "double": "D", "anchor": "I"},
}
_MODIFIERS = {"static": classfile.STATIC, "abstract": classfile.ABSTRACT, "protected": PROTECTED}
_SIGNATURE = re.compile(
    r"(?P<modifiers>(?:(?:static|abstract|protected) )*)(?:new|(?P<result>\S+) (?P<name>\w+))"
    r"(?:\((?P<parameters>.*)\))?(?: throws (?P<throws>.+))?"
)


class Signature(NamedTuple):
    """A parsed declaration. Its types are as written, with the suffixes that `declare` explains."""

    flags: int
    result: str
    name: str
    parameters: tuple[str, ...] | None  # none for a field
    throws: tuple[str, ...]

    @property
    def descriptor(self) -> str:
        result = type_descriptor(self.result)
        if self.parameters is None:
            return result
        return f"({''.join(map(type_descriptor, self.parameters))}){result}"

    @staticmethod
    def parse(text: str) -> "Signature":
        match = _SIGNATURE.fullmatch(text.strip())
        if not match:
            raise ValueError(f"{text!r} is not a Java signature")
        return Signature(
            sum(_MODIFIERS[word] for word in match["modifiers"].split()),
            match["result"] or "void",
            match["name"] or "<init>",
            None if match["parameters"] is None else _words(match["parameters"]),
            _words(match["throws"] or ""),
        )


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


@cache
def class_named(name: str) -> str:
    """The full name of a library class, from its simple name.

    Where several classes share one, it means MIDP's, or else the one that engine 1 had.
    """
    found = [name] if "/" in name else [full for full in LIBRARY if full.endswith("/" + name)]
    if len(found) > 1:
        standard = [full for full in found if not is_optional(full)]
        found = standard or [full for full in found if full in engine_1_classes()] or found
    if len(found) != 1:
        raise ValueError(f"{len(found)} library classes are named {name}: write it in full")
    return found[0]


@cache
def type_descriptor(written: str) -> str:
    name = written.rstrip("?![]")
    return "[" * written.count("[") + (PRIMITIVES.get(name) or f"L{class_named(name)};")


@cache
def selector(signature: str) -> str:
    """The attribute through which a virtual method is called."""
    parsed = Signature.parse(signature)
    return identifier(Symbol.SELECTOR, parsed.name, parsed.descriptor)
