"""Saving and restoring a virtual machine. States never leave memory, so the format may change."""

import functools
import io
import operator
import pickle
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import LIBRARY, Object, is_scene_object
from midp.jvm.runtime.scheduler import Scheduler
from midp.jvm.runtime.virtual_machine import VirtualMachine
from midp.lcdui.raster.surface import Surface
from midp.media.clip import Clip

if TYPE_CHECKING:
    from midp.card import Snapshot

Shared: TypeAlias = "Surface | Clip | Snapshot"


class VmState(NamedTuple):
    """A captured virtual machine."""

    pickled: bytes
    shared: tuple[Shared, ...]
    """Its sounds, its card's files and its immutable images' pixels, which are never copied.

    They are shared with the run and with other states. That is safe because such a Surface belongs
    to no Device, and caches only what follows from its pixels. The heap charge belongs to the
    Image, which is pickled.
    """


class _Pickler(pickle.Pickler):
    """Writes each Java object empty, and its fields later, so that long lists do not recurse.

    The objects of an M3G scene are written in the same way.

    An object that is not copied is written as an index into `_table`. That list is pickled first,
    empty, and `restore` fills its copy with the scheduler and what is shared before reading on.
    """

    def __init__(self, file: io.BytesIO, files: "Snapshot | None") -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.unfilled: list[object] = []
        self.shared: list[Shared] = []
        self._files = files
        self._table: list[object] = []
        self.dump(self._table)

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Object):
            self.unfilled.append(value)
            return _reduction(value.java_name, value.from_jar)
        if is_scene_object(value):
            self.unfilled.append(value)
            return _scene_object_reduction(value.__class__)
        immutable = (isinstance(value, Surface) and not value.mutable) or type(value) is Clip
        if immutable or value is self._files:
            self.shared.append(value)
            return operator.getitem, (self._table, len(self.shared))
        return (operator.getitem, (self._table, 0)) if type(value) is Scheduler else NotImplemented


@functools.lru_cache(maxsize=1024)
def _reduction(name: str, from_jar: bool) -> tuple[Any, ...]:
    """How to make an empty object. Cached, since a pickler keeps every tuple that it is given."""
    return _empty_object, (name, from_jar)


@functools.cache
def _scene_object_reduction(cls: type) -> tuple[Any, ...]:
    return object.__new__, (cls,)


def _empty_object(name: str, from_jar: bool) -> Object:
    """The library can make an object of its own class although a jar's copy has that name."""
    library_class = None if from_jar else LIBRARY.get(name)
    return object.__new__(library_class or vm().linker.python_class(name))


def _saved_attributes(jvm: VirtualMachine) -> list[tuple[object, str]]:
    parts: list[Any] = [jvm, jvm.scheduler, jvm.linker, jvm.heap]
    on_device = [(jvm.device, name) for name in ("stores", "media", "card")]
    return [(part, name) for part in parts for name in part.SAVED] + on_device


def can_capture(jvm: VirtualMachine) -> bool:
    """False while a thread is parked inside a non-resumable call."""
    return not any(thread.non_resumable_calls for thread in jvm.scheduler.threads)


def capture(jvm: VirtualMachine) -> VmState:
    values = [getattr(part, name) for part, name in _saved_attributes(jvm)]
    code_globals = {name: jvm.linker.globals[name] for name in Scheduler.SAVED_GLOBALS}
    code_globals |= jvm.linker.statics()
    file = io.BytesIO()
    pickler = _Pickler(file, jvm.device.card.snapshot() if jvm.device.card else None)
    pickler.dump((values, code_globals, jvm.stacks.capture(), jvm.console, jvm.errors))
    while pickler.unfilled:
        batch, pickler.unfilled = pickler.unfilled, []
        pickler.dump(_flattened(batch))
    pickler.dump(None)
    return VmState(file.getvalue(), tuple(pickler.shared))


def _flattened(objects: list[object]) -> list[Any]:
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


def restore(jvm: VirtualMachine, state: VmState) -> None:
    """Replace a virtual machine's state. It must be the running one, with its Device current."""
    unpickler = pickle.Unpickler(io.BytesIO(state.pickled))
    unpickler.load().extend((jvm.scheduler, *state.shared))
    values, code_globals, stacks, console, errors = unpickler.load()
    while (batch := unpickler.load()) is not None:
        items = iter(batch)
        for value in items:
            for name in next(items):
                setattr(value, name, next(items))

    jvm.scheduler.close()
    for (part, name), value in zip(_saved_attributes(jvm), values, strict=True):
        setattr(part, name, value)
    jvm.console[:], jvm.errors[:] = console, errors
    jvm.linker.relink(code_globals)
    for thread, frames in stacks.items():
        thread.saved_frames = frames
