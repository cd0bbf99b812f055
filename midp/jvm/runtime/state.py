"""A virtual machine's state as bytes. They never leave memory, so the format is free to change."""

import io
import pickle
from typing import Any

from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import Object
from midp.jvm.runtime.virtual_machine import VirtualMachine

_MACHINE = ("frame", "identities", "scheduler", "singles")
_LINKER = ("initialised", "strings", "class_objects")
_HEAP = ("free", "lowest_free", "collection_wanted")


def can_capture(machine: VirtualMachine) -> bool:
    """False while a thread is parked beneath library code that cannot be resumed."""
    return not any(strand.nesting for strand in machine.scheduler.strands)


def _blank(name: str) -> Object:
    return object.__new__(vm().linker.python_class(name))


class _Pickler(pickle.Pickler):
    """Writes a Java object empty, and its fields later, so that long lists do not recurse."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.unfilled: list[Object] = []

    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, Object):
            return NotImplemented
        self.unfilled.append(value)
        return _blank, (value.java_name,)


def _parts(machine: VirtualMachine) -> list[tuple[object, tuple[str, ...]]]:
    device = machine.device, ("stores",)
    return [(machine, _MACHINE), (machine.linker, _LINKER), (machine.heap, _HEAP), device]


def capture(machine: VirtualMachine) -> bytes:
    parts = [[getattr(part, name) for name in names] for part, names in _parts(machine)]
    file = io.BytesIO()
    pickler = _Pickler(file)
    output = machine.console, machine.errors
    pickler.dump((parts, machine.linker.statics(), machine.scheduler.stacks(), output))
    while True:
        batch, pickler.unfilled = pickler.unfilled, []
        pickler.dump([(value, value.__getstate__()) for value in batch])
        if not batch:
            return file.getvalue()


def restore(machine: VirtualMachine, state: bytes) -> None:
    unpickler = pickle.Unpickler(io.BytesIO(state))
    parts, statics, stacks, output = unpickler.load()
    while batch := unpickler.load():
        for value, fields in batch:
            for group in fields if isinstance(fields, tuple) else (fields,):
                for name, field in (group or {}).items():
                    setattr(value, name, field)

    machine.scheduler.close()
    for (part, names), values in zip(_parts(machine), parts, strict=True):
        for name, value in zip(names, values, strict=True):
            setattr(part, name, value)
    machine.console[:], machine.errors[:] = output
    machine.linker.relink(statics)
    machine.scheduler.attach(machine.linker.globals)
    for strand, frames in stacks.items():
        strand.frames = frames
