"""Every plain value of a jar, by path."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from midp.errors import InputError
from midp.fields.listing import Contents, Named, list_values
from midp.fields.paths import by_subscript
from midp.jvm.fields.library import VIEWS, elements_of, key_of
from midp.jvm.fields.names import CLASS, SCREEN, THREAD, TIMER, FieldNames, NamedField, Root
from midp.jvm.fields.path import value_of
from midp.jvm.fields.roots import objects_in_use
from midp.jvm.fields.values import element_type, unwrapped
from midp.jvm.library.java.util.collections import Hashtable, Vector
from midp.jvm.library.java.util.collections.hashtable import entries_of
from midp.jvm.library.midp.midlet import Application
from midp.jvm.runtime.objects import Array, Object
from midp.jvm.runtime.virtual_machine import VirtualMachine


def list_fields(names: FieldNames, jvm: VirtualMachine, max_elements: int) -> dict[str, Any]:
    """Paths from the MIDlet and static fields come first, as they outlast screens and threads."""
    walk = _Walk(names, jvm)
    roots = [walk.from_classes(), *map(walk.from_objects, (SCREEN, TIMER, THREAD))]
    return list_values(roots, walk.contents_of, max_elements)


class _Walk:
    """The roots and the edges of a jar's graph of objects."""

    def __init__(self, names: FieldNames, jvm: VirtualMachine) -> None:
        self._names, self._jvm = names, jvm
        self._midlet = jvm.singleton(Application).midlet

    def _steps_of(self, owner: str) -> dict[str, NamedField]:
        try:
            return self._names.steps_of(owner)
        except InputError:  # an object of a class that only an older engine's library has
            return {}

    def _value(self, holder: Object | None, field: NamedField) -> Any:
        value = unwrapped(value_of(self._jvm, holder, field), field.descriptor)
        return None if value is self._midlet else value  # Its fields are roots.

    def from_classes(self) -> Iterator[Named]:
        """The MIDlet's fields, then the static fields of each class that has been initialised."""
        names, statics = self._names, self._jvm.linker.globals
        midlet_fields = self._steps_of(names.midlet)
        for step, field in midlet_fields.items():
            if field.slot in statics or not field.is_static:
                yield names.write_midlet_field(step, field), self._value(self._midlet, field)
        listed = {field.slot for field in midlet_fields.values()}
        for name in sorted(self._jvm.linker.initialised):
            for step, field in self._steps_of(name).items():
                if field.owner == name and field.slot in statics and field.slot not in listed:
                    yield f"{names.write_root(Root(CLASS, name))}.{step}", self._value(None, field)

    def from_objects(self, kind: str) -> Iterator[Named]:
        counts = Counter[str]()
        for value in objects_in_use(self._jvm, kind):
            root = Root(kind, value.java_name, counts[value.java_name])
            counts[value.java_name] += 1
            if value is not self._midlet and unwrapped(value, "") is value:
                yield self._names.write_root(root), value

    def contents_of(self, value: Any, limit: int) -> Contents:
        if value is self._midlet or not isinstance(value, (Object, *VIEWS)):
            return Contents()
        items, element = elements_of(value) or (), element_type(value)
        members = [] if isinstance(value, (Array, *VIEWS)) else list(self._fields(value, limit))
        if isinstance(value, Vector) or len(items) > limit:
            members.append((".length", len(items)))
        return Contents(members, [unwrapped(item, element) for item in islice(items, limit)])

    def _fields(self, value: Object, limit: int) -> Iterator[Named]:
        entries = list(islice(entries_of(value), limit)) if isinstance(value, Hashtable) else []
        by_key = by_subscript((key_of(key), unwrapped(item, "")) for _, key, item in entries)
        yield from sorted(by_key.items())
        # Positions in a Hashtable move as it grows, so they are listed only if keys will not do.
        keys_suffice = bool(entries) and len(by_key) == len(entries)
        for step, field in self._steps_of(value.java_name).items():
            if not field.is_static and not (keys_suffice and not field.slot):
                yield f".{step}", self._value(value, field)
