"""The names in a jar's paths: the class or field that each means, and how to write each one.

An obfuscator gives the same short name to classes, packages and fields of every type. So a name is
written as briefly as it can be while it still means only one thing.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import NamedTuple
from urllib.parse import unquote

from midp.errors import InputError, suggest
from midp.fields.members import Member
from midp.fields.paths import Step
from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.fields.library import MEMBERS
from midp.jvm.formats.classfile import STATIC, Field, java_name
from midp.jvm.library.java.util.collections import Vector
from midp.jvm.pygen.names import Symbol, identifier
from midp.jvm.runtime.program import Program

CLASS, SCREEN, TIMER, THREAD = "class", "screen", "timer", "thread"
_PACKAGE_DEPTH = 32  # the most names in a path that are tried as a class's full name
_TYPED_ROOT = re.compile(rf"({CLASS}|{SCREEN}|{TIMER}|{THREAD}):([^:]+)(?::([0-9]{{1,9}}))?")


class Root(NamedTuple):
    """Where a path starts: at a class, or at one of the objects of a class that are in use.

    From the MIDlet's class or a superclass, the MIDlet's own fields can be reached too.
    """

    kind: str
    class_name: str  # empty for the screen, whatever its class
    number: int = 0


class NamedField(NamedTuple):
    """A field that a jar declares, or a member of a library class."""

    name: str
    descriptor: str  # without its semicolon, which a shell and a log would trip over
    owner: str
    source: Field | Member
    slot: str = ""  # a declared field's attribute, or if it is static its global

    @property
    def short_descriptor(self) -> str:
        """Without a class's package: `LSprite`."""
        return re.sub("L.*/", "L", self.descriptor, count=1)

    @property
    def is_static(self) -> bool:
        return isinstance(self.source, Field) and bool(self.source.flags & STATIC)


def _escape(name: str) -> str:
    """Percent-encode what a path would misread: punctuation, and a leading digit."""

    def encoded(match: re.Match[str]) -> str:
        return "".join(f"%{byte:02X}" for byte in match[0].encode(errors="surrogatepass"))

    return re.sub(r"^[0-9]|[^\w$/\[]", encoded, name)


def _unescape(name: str) -> str:
    try:
        return unquote(name, errors="surrogatepass")
    except UnicodeDecodeError:
        return name


def _simple(name: str) -> str:
    return name.rpartition("/")[2]


class FieldNames:
    """The names of one jar with one MIDlet. A lookup raises InputError if a name means nothing."""

    def __init__(self, program: Program, midlet: str) -> None:
        self.program, self.midlet = program, midlet
        self.fields_of: Callable[[str], list[NamedField]] = cache(self._fields_of)
        self.find: Callable[[str, str], NamedField] = cache(self._find)
        self.steps_of: Callable[[str], dict[str, NamedField]] = cache(self._steps_of)

    @cached_property
    def _classes(self) -> frozenset[str]:
        return frozenset(self.program.jar.class_names)

    @cached_property
    def _simple_names(self) -> Counter[str]:
        return Counter(map(_simple, self._classes))

    @cached_property
    def _packages(self) -> set[str]:
        return {name[: at.start()] for name in self._classes for at in re.finditer("/", name)}

    @cached_property
    def extended_classes(self) -> set[str]:
        """The types whose objects might have more fields than the type declares."""
        found: set[str] = set()
        for name in self._classes:
            try:
                found |= self.program.supertypes(name).keys() - {name}
            except Unresolved:
                continue
        return found

    # Fields

    def _fields_of(self, owner: str) -> list[NamedField]:
        """In the order of a lookup: the class's own, its ancestors', and then the library's."""
        try:
            files = list(filter(None, self.program.supertypes(owner).values()))
        except Unresolved as error:
            raise InputError(f"{error.args[1]} cannot be loaded") from None
        declared = [file for file in files if not self.program.is_library(file.name)]
        return [_named(field) for file in declared for field in file.fields.values()] + [
            NamedField(name, "", file.name, member)
            for file in files
            if self.program.is_library(file.name)
            for name, member in MEMBERS.get(file.name, {}).items()
        ]

    def _find(self, owner: str, step: str) -> NamedField:
        """The field of a class that `name`, `name:descriptor` or either with `@Class` means."""
        typed_name, _, declarer = step.partition("@")
        name, _, descriptor = typed_name.partition(":")
        name, descriptor, declarer = map(_unescape, (name, descriptor.removesuffix(";"), declarer))
        fields = self.fields_of(owner)
        found = [field for field in fields if field.name == name]
        if descriptor:
            exact = [field for field in found if field.descriptor == descriptor]
            found = exact or [field for field in found if field.short_descriptor == descriptor]
        if declarer:
            exact = [field for field in found if field.owner == declarer]
            found = exact or [field for field in found if _simple(field.owner) == declarer]
        if not found:
            hint = suggest(name, [field.name for field in fields]) if fields else "it has none"
            raise InputError(f"{java_name(owner)} has no field {step}: {hint}")
        overloads = [field for field in found if field.owner == found[0].owner]
        if len(overloads) > 1:
            spellings = ", ".join(f"{name}:{field.descriptor}" for field in overloads)
            raise InputError(f"several fields are named {name}: write one of {spellings}")
        return found[0]

    def _steps_of(self, owner: str) -> dict[str, NamedField]:
        """A class's fields by the shortest step that `find` takes for each."""
        namesakes: dict[str, list[NamedField]] = {}
        for field in self.fields_of(owner):
            namesakes.setdefault(field.name, []).append(field)
        is_vector = self.program.is_ancestor(Vector.java_name, owner)
        return {
            _shortest_step(field, namesakes[field.name], is_vector): field
            for field in self.fields_of(owner)
        }

    # Roots

    def split_root(self, steps: Sequence[Step]) -> tuple[Root, Sequence[Step]]:
        """Where a path starts, and the steps that follow."""
        first = str(steps[0])
        names = [_unescape(step) if isinstance(step, str) else "" for step in steps[:-1]]
        for length in range(min(len(names), _PACKAGE_DEPTH), 0, -1):
            if (name := "/".join(names[:length])) in self._classes:
                return Root(CLASS, name), steps[length:]
        midlet_fields = self.fields_of(self.midlet)
        is_typed_field = first in self.steps_of(self.midlet)
        if (typed := _TYPED_ROOT.fullmatch(first.replace(";", ""))) and not is_typed_field:
            return Root(typed[1], self._class_called(typed[2]), int(typed[3] or 0)), steps[1:]
        field_names = [field.name for field in midlet_fields]
        if _unescape(re.split("[:@]", first)[0]) in field_names:
            return Root(CLASS, self.midlet), steps
        if names and self._simple_names[names[0]] == 1:
            return Root(CLASS, self._class_called(first)), steps[1:]
        if first == SCREEN:
            return Root(SCREEN, ""), steps[1:]
        if not names:
            return Root(CLASS, self.midlet), steps
        hint = suggest(".".join(names), [*map(java_name, sorted(self._classes)), *field_names])
        raise InputError(f"it starts with no class, nor a field of the MIDlet: {hint}")

    def _class_called(self, written: str) -> str:
        name = _unescape(written)
        if name[0] == "[":
            return name + ";" * name.lstrip("[").startswith("L")
        if name in self._classes or self.program.is_library(name):
            return name
        if self._simple_names[name] != 1:
            raise InputError(f"there is no class {name}: {suggest(name, sorted(self._classes))}")
        return next(each for each in self._classes if _simple(each) == name)

    def _brief(self, name: str) -> str:
        """A class's name without its package, if that is enough."""
        is_unique = name in self._classes and self._simple_names[_simple(name)] == 1
        return _escape(_simple(name) if is_unique else name.removesuffix(";"))

    def write_root(self, root: Root) -> str:
        """The shortest start of a path that `split_root` takes for `root`, whatever follows it."""
        name, brief = root.class_name, self._brief(root.class_name)
        if root.kind != CLASS:
            return f"{root.kind}:{brief}" + (f":{root.number}" if root.number else "")
        word = _unescape(brief)
        is_field = any(field.name == word for field in self.fields_of(self.midlet))
        if "/" not in word and word not in self._packages and (word == name or not is_field):
            return brief
        if name in self._packages or name.count("/") >= _PACKAGE_DEPTH:
            return f"{CLASS}:{brief}"
        return ".".join(map(_escape, name.split("/")))

    def write_midlet_field(self, step: str, field: NamedField) -> str:
        """The path of one of the MIDlet's fields: the step alone, unless a class has its name."""
        is_class = step == _escape(field.name) and (
            field.name in self._classes or field.name in self._packages
        )
        return f"{self.write_root(Root(CLASS, self.midlet))}.{step}" if is_class else step


def _named(field: Field) -> NamedField:
    owner, name, descriptor = field.reference
    slot = identifier(Symbol.STATIC if field.flags & STATIC else Symbol.FIELD, *field.reference)
    return NamedField(name, descriptor.removesuffix(";"), owner, field, slot)


def _shortest_step(field: NamedField, namesakes: list[NamedField], is_vector: bool) -> str:
    """`namesakes` are the fields of that name, itself included, in the order of a lookup."""
    step = _escape(field.name)
    is_overloaded = sum(each.owner == field.owner for each in namesakes) > 1
    if is_overloaded or (is_vector and field.name == "length"):  # `length` alone is its size
        alike = {it.descriptor for it in namesakes if it.short_descriptor == field.short_descriptor}
        step += f":{_escape(field.short_descriptor if len(alike) == 1 else field.descriptor)}"
        namesakes = [each for each in namesakes if each.descriptor == field.descriptor]
    if namesakes[0].owner == field.owner:
        return step
    others = {_simple(each.owner) for each in namesakes if each.owner != field.owner}
    owner = _simple(field.owner)
    return f"{step}@{_escape(field.owner if owner in others else owner)}"
