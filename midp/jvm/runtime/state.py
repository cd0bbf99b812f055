"""A virtual machine's state as bytes. They never leave memory, so the format is free to change."""

import functools
import io
import pickle
from typing import Any

from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import Object
from midp.jvm.runtime.virtual_machine import VirtualMachine

_MACHINE = ("frame", "identities", "scheduler", "singletons")
_LINKER = ("initialised", "strings", "class_objects")
_HEAP = ("free", "lowest_free", "collection_wanted", "host_free")


def can_capture(machine: VirtualMachine) -> bool:
    """False while a thread is parked beneath library code that cannot be resumed."""
    return not any(strand.nesting for strand in machine.scheduler.strands)


def _blank(name: str) -> Object:
    return object.__new__(vm().linker.python_class(name))


@functools.lru_cache(maxsize=1024)
def _recipe(name: str) -> tuple[Any, ...]:
    """The same tuples each time, since a pickler keeps every one that it is given."""
    return _blank, (name,)


class _Pickler(pickle.Pickler):
    """Writes a Java object empty, and its fields later, so that long lists do not recurse."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.unfilled: list[Object] = []

    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, Object):
            return NotImplemented
        self.unfilled.append(value)
        return _recipe(value.java_name)


def _parts(machine: VirtualMachine) -> list[tuple[object, tuple[str, ...]]]:
    device = machine.device, ("stores",)
    return [(machine, _MACHINE), (machine.linker, _LINKER), (machine.heap, _HEAP), device]


def capture(machine: VirtualMachine) -> bytes:
    parts = [[getattr(part, name) for name in names] for part, names in _parts(machine)]
    file = io.BytesIO()
    pickler = _Pickler(file)
    output = machine.console, machine.errors
    pickler.dump((parts, machine.linker.statics(), machine.scheduler.stacks(), output))
    while pickler.unfilled:
        batch, pickler.unfilled = pickler.unfilled, []
        pickler.dump(_flattened(batch))
    pickler.dump(None)
    return file.getvalue()


def _flattened(objects: list[Object]) -> list[Any]:
    """Each object, its fields' names and their values. A dict for each would triple the memory."""
    flat: list[Any] = []
    layouts: dict[tuple[str, ...], tuple[str, ...]] = {}
    for value in objects:
        state: Any = value.__getstate__()
        for fields in state if type(state) is tuple else (state,):
            if fields:
                names = tuple(fields)
                flat += value, layouts.setdefault(names, names), *fields.values()
    return flat


def restore(machine: VirtualMachine, state: bytes) -> None:
    unpickler = pickle.Unpickler(io.BytesIO(state))
    parts, statics, stacks, output = unpickler.load()
    while (batch := unpickler.load()) is not None:
        items = iter(batch)
        for value in items:
            for name in next(items):
                setattr(value, name, next(items))

    machine.scheduler.close()
    for (part, names), values in zip(_parts(machine), parts, strict=True):
        for name, value in zip(names, values, strict=True):
            setattr(part, name, value)
    machine.console[:], machine.errors[:] = output
    machine.linker.relink(statics)
    machine.scheduler.attach(machine.linker.globals)
    for strand, frames in stacks.items():
        strand.frames = frames
