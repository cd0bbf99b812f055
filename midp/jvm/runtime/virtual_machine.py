"""One run of a jar: its linker, threads, heap and output, and what the library keeps for it."""

from __future__ import annotations

from typing import Any, TypeVar

from midp.jvm.formats.classfile import java_name
from midp.jvm.formats.text import from_units
from midp.jvm.runtime import costs
from midp.jvm.runtime.frames import Frames
from midp.jvm.runtime.heap import JavaHeap
from midp.jvm.runtime.intrinsics import support
from midp.jvm.runtime.linker import Linker
from midp.jvm.runtime.objects import Object, String
from midp.jvm.runtime.program import Program
from midp.jvm.runtime.scheduler import Scheduler
from midp.phone import Device
from midp.phone.device import EPOCH_MS
from midp.phone.engine import Fix

CONSOLE_LIMIT = 10_000
LINE_LIMIT = 2000
ERROR_LIMIT = 100

_Singleton = TypeVar("_Singleton")


class VirtualMachine:
    def __init__(self, program: Program, device: Device) -> None:
        self.program, self.device = program, device
        self.frames = Frames(program)
        self.linker = Linker(program, support(self.frames))
        self.heap = JavaHeap(device.profile.heap_kb * 1024, self._roots)
        self.scheduler = Scheduler(device.profile.speed)
        self.scheduler.attach(self.linker.globals)
        self.frame = 0
        self.singletons: dict[type, Any] = {}
        self.console: list[str] = []
        self.errors: list[dict[str, Any]] = []
        self.identities = 0

    def singleton(self, kind: type[_Singleton]) -> _Singleton:
        """This run's one instance of a class, made with no arguments. It is part of the state."""
        if kind not in self.singletons:
            self.singletons[kind] = kind()
        found: _Singleton = self.singletons[kind]
        return found

    @property
    def clock_ms(self) -> int:
        """System.currentTimeMillis."""
        return EPOCH_MS + self.scheduler.now_ms

    def allocate(self, size: int) -> None:
        """Charge the heap, and the time that it takes to fill so many bytes."""
        if size < self.heap.capacity:
            self.linker.globals["fuel"] -= size // costs.BYTES_ALLOCATED_PER_WORK
        self.heap.free -= size
        if self.heap.free < 0:
            self.heap.collect(size)

    def allocate_instance(self, kind: type[Object]) -> None:
        """Charge for an object that the library is making, as `new` does for the jar's."""
        self.heap.charge_host(kind.host_instance_bytes)
        self.allocate(kind.instance_bytes)

    def identity(self, value: Object) -> int:
        """A hash code that depends only on how many objects were asked for theirs before."""
        if not hasattr(value, "identity"):
            self.identities += 1
            value.identity = self.identities * 0x9E37_79B1 >> 1 & 0x7FFF_FFFF
        return value.identity

    def _roots(self) -> list[Any]:
        threads: list[Any] = [self.scheduler.stacks(), self.scheduler.locks()]
        if self.device.has(Fix.INITIALISER_ROOTS):
            threads += self.scheduler.held_for_initialisers()
        return [self.linker.statics(), self.linker.strings, self.singletons, threads]

    def print_line(self, line: str) -> None:
        if len(self.console) < CONSOLE_LIMIT:
            self.console.append(from_units(line[:LINE_LIMIT]))
        elif len(self.console) == CONSOLE_LIMIT:
            self.console.append(f"(only the first {CONSOLE_LIMIT:,} lines are kept)")

    def report(self, error: Exception) -> None:
        """Record an uncaught exception. One that comes again from the same place is counted."""
        value = self.frames.to_thrown(error).value
        message = getattr(value, "message", None)
        record = {
            "exception": java_name(value.java_name),
            "message": from_units(message.text[:LINE_LIMIT]) if type(message) is String else None,
            "stack": self.frames.describe(value),
            "thread": from_units(self.scheduler.current.name[:LINE_LIMIT]),
        }
        for earlier in self.errors:
            if all(earlier[key] == record[key] for key in ("exception", "stack")):
                earlier["count"] += 1
                return
        if len(self.errors) < ERROR_LIMIT:
            self.errors.append({"frame": self.frame, **record, "count": 1})
