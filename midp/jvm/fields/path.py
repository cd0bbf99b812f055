"""Reading and setting one of a jar's values by its path."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from operator import setitem
from typing import Any, NamedTuple

from midp.errors import InputError, quoted
from midp.fields.checks import Value
from midp.fields.members import CellRow, Member
from midp.fields.paths import Step, Subscript, split_path
from midp.jvm.analysis.resolution import OBJECT
from midp.jvm.fields.library import VIEWS, elements_of, key_of
from midp.jvm.fields.names import CLASS, FieldNames, NamedField
from midp.jvm.fields.roots import object_at
from midp.jvm.fields.values import MakeReal, as_json, element_type, replacement, type_name
from midp.jvm.formats.classfile import FINAL, java_name
from midp.jvm.library.java.util.collections import Hashtable, Vector
from midp.jvm.library.java.util.collections.hashtable import entries_of
from midp.jvm.library.midp.midlet import Application
from midp.jvm.runtime.objects import Array, Object
from midp.jvm.runtime.virtual_machine import VirtualMachine

_INDEX = re.compile("[0-9]{1,9}")  # `board.3` means `board[3]`


class _Variable(NamedTuple):
    """What a path leads to. It can be set through `store` or `poke`, or else `refusal` says why."""

    value: Any = None
    descriptor: str = ""
    store: Callable[[Any], None] | None = None  # takes a Java value
    poke: Callable[[Value], None] | None = None  # takes the poke's value, and checks it
    refusal: str = "it can only be read"


class FieldPath:
    """A path such as `com.foo.Game.hero.x` or `canvas.board[3]`, as docs/inspecting.md describes.

    A path through null or past the end of an array reads as None.
    """

    def __init__(self, names: FieldNames, path: str, verb: str = "read") -> None:
        self._names, self._path, self._verb = names, path, verb
        with self._naming_the_path():
            self._root, self._steps = names.split_root(split_path(path))
            self._check_declared_types()

    @contextmanager
    def _naming_the_path(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            problem = ascii(str(error))[1:-1].replace("\\'", "'")
            if len(problem) > 300:
                problem = f"{problem[:300]}... (`midp search` lists every path)"
            raise InputError(f"cannot {self._verb} {quoted(self._path)}: {problem}") from None

    def _check_declared_types(self) -> None:
        """Report a misspelling at once, as far as the declared types can show it."""
        names, program = self._names, self._names.program
        owner, from_class = self._root.class_name or OBJECT, self._root.kind == CLASS
        if from_class and not (self._steps and isinstance(self._steps[0], str)):
            raise InputError(f"{java_name(owner)} is a class: name one of its fields")
        for index, step in enumerate(self._steps):
            is_first = from_class and not index
            if isinstance(step, Subscript) or not (
                is_first or self._has_known_fields(owner, index)
            ):
                break
            field = names.find(owner, step)
            if is_first and not field.is_static and not program.is_ancestor(owner, names.midlet):
                advice = "reach it from the MIDlet or a static field, as `midp search` does"
                raise InputError(f"{step} is not static: {advice}")
            if len(field.descriptor) == 1 and self._steps[index + 1 :]:
                raise InputError(f"{step} is a number, which has no fields")
            owner = field.descriptor[1:] if field.descriptor[:1] == "L" else OBJECT

    def _has_known_fields(self, owner: str, index: int) -> bool:
        program = self._names.program
        if program.is_library(owner) or owner[0] == "[":
            return False
        if index and owner in self._names.extended_classes:
            return False
        self._names.fields_of(owner)  # which raises if the class cannot be loaded
        return not program.is_ancestor(Vector.java_name, owner)

    def read(self, jvm: VirtualMachine, strict: bool = False) -> Any:
        """The value now. A field that its object lacks is None, or with `strict` an InputError."""
        try:
            variable = self._variable(jvm)
        except InputError:
            if not strict:
                return None
            with self._naming_the_path():
                raise
        return as_json(variable.value, variable.descriptor)

    def write(self, jvm: VirtualMachine, value: Value, make_real: MakeReal) -> None:
        """Set the value, or raise InputError and change nothing. It takes no virtual time."""
        with self._naming_the_path():
            old, descriptor, store, poke, refusal = self._variable(jvm)
            if store:
                store(replacement(old, descriptor, value, make_real))
            elif poke:
                poke(value)
            else:
                raise InputError(refusal)

    def _variable(self, jvm: VirtualMachine) -> _Variable:
        steps, root = self._steps, self._root
        if root.kind == CLASS:
            field = self._names.find(root.class_name, str(steps[0]))
            variable, steps = _field(jvm, jvm.singleton(Application).midlet, field), steps[1:]
        elif start := object_at(jvm, root):
            variable = _Variable(start)
        else:
            return _Variable(refusal=f"there is no such {root.kind} now")
        for step in steps:
            if variable.value is None:
                return _Variable(refusal="the path leads through null, or past an array's end")
            variable = self._follow(jvm, variable.value, step)
        return variable

    def _follow(self, jvm: VirtualMachine, value: Any, step: Step) -> _Variable:
        if not isinstance(value, (Object, *VIEWS)):
            raise InputError(f"a number has no field {step}")
        if (items := elements_of(value)) is not None:
            if step == "length":
                return _Variable(len(items), "I")
            if isinstance(step, Subscript):
                return _element(value, items, step)
            if _INDEX.fullmatch(step):
                return _element(value, items, Subscript(int(step)))
        if isinstance(step, Subscript):
            if not isinstance(value, Hashtable):
                raise InputError(f"{type_name(value)} has no elements")
            entry = next((it for it in entries_of(value) if key_of(it[1]) == step.key), None)
            if entry is None:
                return _Variable(refusal=f"the Hashtable has no key {step}")
            return _Variable(entry[2], "", partial(setitem, entry, 2))
        if isinstance(value, (Array, *VIEWS)):
            raise InputError(
                f"an array has no field {step}: it has length, and elements such as [0]"
            )
        return _field(jvm, value, self._names.find(value.java_name, step))


def _element(container: object, items: Sequence[Any], step: Subscript) -> _Variable:
    index = step.index_in(len(items))
    if not isinstance(step.key, int) or step.key < 0:
        raise InputError(f"an index is a whole number from 0 up, not {step}")
    if index is None:
        return _Variable(refusal=f"there is no element {step} among {len(items):,}")
    setter = partial(setitem, items, index)
    if isinstance(container, Object):
        return _Variable(items[index], element_type(container), setter)
    return _Variable(items[index], poke=setter if isinstance(container, CellRow) else None)


def value_of(jvm: VirtualMachine, holder: Object | None, field: NamedField) -> Any:
    """A field's Java value. It is None if the object that should hold it is not constructed."""
    if isinstance(field.source, Member):
        try:
            return field.source.read(holder)
        except AttributeError:
            return None
    if not field.is_static:
        return getattr(holder, field.slot, None)
    statics = jvm.linker.globals
    return statics[field.slot] if field.slot in statics else jvm.linker.initial_value(field.source)


def _field(jvm: VirtualMachine, holder: Object | None, field: NamedField) -> _Variable:
    found, source = _Variable(value_of(jvm, holder, field), field.descriptor), field.source
    if isinstance(source, Member):
        if source.write is None or found.value is None:
            return found
        return found._replace(poke=partial(source.write, holder))
    if not field.is_static:
        if holder is None:
            return found._replace(refusal="the MIDlet has not been made yet: run a frame first")
        return found._replace(store=partial(setattr, holder, field.slot))
    if source.constant is not None and source.flags & FINAL:
        return found._replace(
            refusal="it is a constant, which the compiler has copied into the code"
        )
    if field.slot not in jvm.linker.globals:
        return found._replace(refusal=f"{java_name(field.owner)} has not been initialised yet")
    return found._replace(store=partial(setitem, jvm.linker.globals, field.slot))
