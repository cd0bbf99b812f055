"""The objects that a jar has in use without holding them in a field: a path can start at them."""

from collections.abc import Iterable, Iterator
from functools import partial
from types import MethodType

from midp.jvm.fields.names import SCREEN, TIMER, Root
from midp.jvm.library.java.util.timer import Timer
from midp.jvm.library.midp.lcdui.display import Display
from midp.jvm.runtime.frames import JavaFrame
from midp.jvm.runtime.objects import Object
from midp.jvm.runtime.virtual_machine import VirtualMachine


def objects_in_use(jvm: VirtualMachine, kind: str) -> list[Object]:
    """The screen being shown, the timers' tasks, or what the threads hold, oldest thread first."""
    found: Iterable[Object | None]
    if kind == SCREEN:
        found = [jvm.singleton(Display).current]
    elif kind == TIMER:
        held = _objects_in([thread.task for thread in jvm.scheduler.threads])
        found = [task for timer in held if isinstance(timer, Timer) for task in timer.tasks]
    else:
        found = _held_by_threads(jvm)
    return list(dict.fromkeys(filter(None, found)))


def object_at(jvm: VirtualMachine, root: Root) -> Object | None:
    found = [it for it in objects_in_use(jvm, root.kind) if root.class_name in ("", it.java_name)]
    return found[root.number] if root.number < len(found) else None


def _held_by_threads(jvm: VirtualMachine) -> Iterator[Object]:
    """Each Thread, its Runnable and its methods' variables; then the event queue's objects."""
    for thread, frames in jvm.stacks.capture().items():
        target = getattr(thread.java_thread, "target", None)
        yield from _objects_in([thread.java_thread, target, frames])
    yield from _objects_in(jvm.singleton(Display).queued_steps())


def _objects_in(value: object) -> Iterator[Object]:
    """The Java objects in frames, in steps that are yet to run, and in lists of those."""
    parts: Iterable[object] = ()
    if isinstance(value, Object):
        yield value
    elif isinstance(value, JavaFrame):  # The back ends list the variables in different orders.
        parts = [value.variables[name] for name in sorted(value.variables)], value.stack
    elif isinstance(value, partial):
        parts = value.func, value.args
    elif isinstance(value, MethodType):
        parts = [value.__self__]
    elif isinstance(value, list | tuple):
        parts = value
    for part in parts:
        yield from _objects_in(part)
