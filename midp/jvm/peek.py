"""Reading a game's fields by name, without running any of its code."""

import re
from typing import Any

from midp.errors import InputError, quoted, suggest
from midp.jvm.analysis.resolution import OBJECT, Unresolved
from midp.jvm.formats.classfile import STATIC, Field, MemberRef, java_name
from midp.jvm.formats.text import from_units
from midp.jvm.library.java.lang.boxes import BoxedPrimitive
from midp.jvm.library.java.lang.strings import StringBuffer
from midp.jvm.library.java.util.collections import Vector
from midp.jvm.library.midp.lcdui.game import Layer
from midp.jvm.library.midp.midlet import Application
from midp.jvm.pygen.names import Symbol, identifier
from midp.jvm.runtime.objects import Array, Object, String
from midp.jvm.runtime.program import Program
from midp.jvm.runtime.virtual_machine import VirtualMachine

_LAYER_FIELDS = {"x": "getX", "y": "getY", "visible": "isVisible", "frame": "getFrame"}
_NESTING_LIMIT = 4
_SIZE_LIMIT = 1_000_000


class FieldPath:
    """A path such as `com.foo.Game.hero.x` or `canvas.board[3]`. `a.b:I` picks a field by its type.

    It starts at a class, or else at the MIDlet. A path through null or past the end of an array
    reads as None.
    """

    def __init__(self, program: Program, midlet: str, path: str) -> None:
        self._program, self._midlet, self._path = program, midlet, path
        steps = re.sub(r"\[(\d{1,9})\]", r".\1", path.strip()).split(".")
        self._class, self._steps = self._split(steps)
        # Report a misspelling at once, as far as the declared types can show it.
        owner = self._class
        for index, name in enumerate(self._steps):
            if program.is_library(owner) or owner[0] == "[" or self._has_subclass(owner, index):
                break
            field = self._field(owner, name)
            if not index and not field.flags & STATIC and not program.is_ancestor(owner, midlet):
                advice = "reach it from the MIDlet or a static field"
                raise self._error(f"{name} is not static: {advice}")
            descriptor = field.reference.descriptor
            if len(descriptor) == 1 and self._steps[index + 1 :]:
                raise self._error(f"{name} is a number, which has no fields")
            owner = descriptor[1:-1] if descriptor[0] == "L" else OBJECT

    def _error(self, problem: str) -> InputError:
        return InputError(f"cannot read {quoted(self._path)}: {ascii(problem)[1:-1][:300]}")

    def _split(self, steps: list[str]) -> tuple[str, list[str]]:
        """The class at which a path starts, and the steps that follow."""
        names = self._program.jar.class_names
        for length in range(len(steps) - 1, 0, -1):
            if "/".join(steps[:length]) in names:
                return "/".join(steps[:length]), steps[length:]
        midlet_fields = [field.reference.name for field in self._fields(self._midlet)]
        if steps[0].partition(":")[0] in midlet_fields or len(steps) == 1:
            return self._midlet, steps
        simple = [name for name in names if name.endswith("/" + steps[0])]
        if len(simple) == 1:
            return simple[0], steps[1:]
        start = ".".join(steps[:-1])
        hint = suggest(start, [*map(java_name, names), *midlet_fields])
        raise self._error(f"it starts with no class, nor a field of the MIDlet: {hint}")

    def _has_subclass(self, owner: str, index: int) -> bool:
        """Whether the object might have more fields than its declared type."""
        for name in self._program.jar.class_names if index else ():
            try:
                if name != owner and owner in self._program.supertypes(name):
                    return True
            except Unresolved:
                continue
        return False

    def _fields(self, owner: str) -> list[Field]:
        try:
            supertypes = self._program.supertypes(owner).values()
        except Unresolved as error:
            raise self._error(f"{error.args[1]} cannot be loaded") from None
        files = [file for file in supertypes if file and not self._program.is_library(file.name)]
        return [field for file in files for field in file.fields.values()]

    def _field(self, owner: str, step: str) -> Field:
        name, _, descriptor = step.partition(":")
        fields = self._fields(owner)
        found = [
            field
            for field in fields
            if field.reference.name == name and descriptor in ("", field.reference.descriptor)
        ]
        is_layer_field = not found and name in _LAYER_FIELDS
        if is_layer_field and self._program.is_ancestor(Layer.java_name, owner):
            return Field(MemberRef(Layer.java_name, name, "I"), 0)
        if not found:
            hint = suggest(name, [field.reference.name for field in fields]) if fields else "none"
            raise self._error(f"{java_name(owner)} has no field {name}: {hint}")
        overloads = [field for field in found if field.reference.owner == found[0].reference.owner]
        if len(overloads) > 1:
            spellings = ", ".join(f"{name}:{field.reference.descriptor}" for field in overloads)
            raise self._error(f"several fields are named {name}: write one of {spellings}")
        return found[0]

    def read(self, jvm: VirtualMachine, strict: bool = False) -> Any:
        """The value now. A field that its object lacks is None, or with `strict` an InputError."""
        value, descriptor = jvm.singleton(Application).midlet, ""
        try:
            for index, step in enumerate(self._steps):
                value, descriptor = self._follow(jvm, value, step, "" if index else self._class)
        except InputError:
            if strict:
                raise
            return None
        return _to_json(value, descriptor, _NESTING_LIMIT, [_SIZE_LIMIT])

    def _follow(self, jvm: VirtualMachine, value: Any, step: str, owner: str) -> tuple[Any, str]:
        """Take one step from `value`, or from the class `owner`. Gives a value and its type."""
        if not owner:
            if value is None:
                return None, ""
            if not isinstance(value, Object):
                raise self._error(f"a number has no field {step}")
            items = _items(value)
            if items is not None and step == "length":
                return len(items), "I"
            if items is not None and re.fullmatch("[0-9]{1,9}", step):
                item = items[int(step)] if int(step) < len(items) else None
                return item, getattr(value, "element", "")
            owner = OBJECT if isinstance(value, Array) else value.java_name
        field = self._field(owner, step)
        reference = field.reference
        if reference.owner == Layer.java_name:
            getter = getattr(getattr(value, "peer", None), _LAYER_FIELDS[step], None)
            return getter and getter(), ""
        if field.flags & STATIC:
            default = jvm.linker.initial_value(field)
            found = jvm.linker.globals.get(identifier(Symbol.STATIC, *reference), default)
        else:
            found = getattr(value, identifier(Symbol.FIELD, *reference), None)
        return found, reference.descriptor


def _items(value: Object) -> Any:
    """The elements of an array or a Vector."""
    if isinstance(value, Array):
        return value.data
    return getattr(value, "items", []) if isinstance(value, Vector) else None


def _to_json(value: Any, descriptor: str, depth: int, budget: list[int]) -> Any:
    """A value as JSON can hold it. Other objects, and arrays over budget, become class names."""
    if not isinstance(value, Object):
        if value is None or descriptor not in ("Z", "B", "C", "S", "I"):
            return value
        return bool(value) if descriptor == "Z" else int(value)
    if isinstance(value, String | StringBuffer):
        return from_units(getattr(value, "text", ""))
    if isinstance(value, BoxedPrimitive):
        descriptor = "Z" if value.java_name.endswith("Boolean") else ""
        return _to_json(getattr(value, "value", None), descriptor, 0, budget)
    items = _items(value)
    if items is None or not depth or len(items) > budget[0]:
        return f"<{from_units(java_name(value.java_name))}>"
    budget[0] -= len(items)
    return [_to_json(item, getattr(value, "element", ""), depth - 1, budget) for item in items]
