"""One run of a jar: its scheduler, heap, linker and output, and the library's singletons."""

from collections.abc import Callable
from typing import Any, TypeVar

from midp.jvm.formats.classfile import java_name
from midp.jvm.formats.text import from_units
from midp.jvm.runtime import costs, numbers
from midp.jvm.runtime.exceptions import ExceptionConverter
from midp.jvm.runtime.heap import JavaHeap
from midp.jvm.runtime.intrinsics import intrinsics
from midp.jvm.runtime.linker import Linker
from midp.jvm.runtime.objects import Object, StackTrace, String, Thrown
from midp.jvm.runtime.program import Program
from midp.jvm.runtime.scheduler import Scheduler
from midp.jvm.runtime.stacks import CallStacks
from midp.jvm.runtime.threads import VmThread
from midp.phone import Device
from midp.phone.engine import Fix

CONSOLE_LIMIT = 10_000
LINE_LIMIT = 2000
ERROR_LIMIT = 100

_Singleton = TypeVar("_Singleton")


class VirtualMachine:
    """The parts are made once. Loading a state sets the attributes that each lists in `SAVED`.

    `floats` has the operations on floats and doubles, if they are not to be Java's own.
    """

    SAVED = ("frame", "identities", "singletons")

    def __init__(
        self, program: Program, device: Device, floats: dict[str, Callable[..., Any]] | None = None
    ) -> None:
        code_globals: dict[str, Any] = dict(floats or {})
        self.double_to_float: Callable[[float], float]
        self.double_to_float = floats["fcast"] if floats else numbers.to_float
        self.scheduler = Scheduler(device, code_globals, hooks=self)
        self.rates = self.scheduler.rates
        self.device = device
        self.engine = device.engine  # the revision that it was built for
        self.program = program.with_rates(self.rates, bool(floats), device.has(Fix.MORE_CLASSES))
        self.heap = JavaHeap(device, self.scheduler, self._roots)
        self.exceptions = ExceptionConverter(self.program, self.heap, self.scheduler)
        self.linker = Linker(code_globals, self.scheduler, self.heap, self.exceptions)
        self.stacks = CallStacks(self.linker, self.scheduler)
        code_globals |= intrinsics(self.scheduler, self.stacks)
        self.frame = 0  # how many of the display's frames have been run
        self.singletons: dict[type, Any] = {}
        self.console: list[str] = []
        self.errors: list[dict[str, Any]] = []
        self.error_traces: dict[tuple[str, ...], StackTrace] = {}  # by an error's "stack"
        self.identities = 0  # how many identity hash codes have been given out

    def singleton(self, cls: type[_Singleton]) -> _Singleton:
        """This run's one instance of a class, made with no arguments. It is part of the state."""
        if cls not in self.singletons:
            self.singletons[cls] = cls()
        found: _Singleton = self.singletons[cls]
        return found

    @property
    def clock_ms(self) -> int:
        """System.currentTimeMillis."""
        return self.device.start_ms + self.scheduler.now_ms

    def allocate(self, size: int) -> None:
        """Charge the heap for `size` bytes, and the clock for filling them."""
        if size < self.heap.capacity:
            self.linker.globals["fuel"] -= size // costs.BYTES_ALLOCATED_PER_WORK * self.rates.copy
        self.heap.free -= size
        if self.heap.free < 0:
            self.heap.collect(size)

    def allocate_instance(self, cls: type[Object]) -> None:
        """Charge for an object that the library is making, as `new` does for the jar's."""
        self.heap.charge_host(cls.host_instance_bytes)
        self.allocate(cls.instance_bytes)

    def identity(self, value: Object) -> int:
        """A hash code that depends only on how many objects were asked for theirs before."""
        if not hasattr(value, "identity"):
            self.identities += 1
            value.identity = self.identities * 0x9E37_79B1 >> 1 & 0x7FFF_FFFF
        return value.identity

    def _roots(self) -> list[Any]:
        """The roots for garbage collection."""
        roots: list[Any] = [self.stacks.capture(), self.scheduler.locks()]
        if self.device.has(Fix.INITIALISER_ROOTS):
            roots += self.stacks.initialiser_roots()
        return [self.linker.statics(), self.linker.strings, self.singletons, roots]

    def print_line(self, line: str) -> None:
        if len(self.console) < CONSOLE_LIMIT:
            self.console.append(from_units(line[:LINE_LIMIT]))
        elif len(self.console) == CONSOLE_LIMIT:
            self.console.append(f"(only the first {CONSOLE_LIMIT:,} lines are kept)")

    # SchedulerHooks

    def resume(self, thread: VmThread, error: Thrown | None) -> None:
        self.stacks.resume(thread.saved_frames, error)

    def stack_size(self, thread: VmThread) -> int:
        return self.stacks.size(thread)

    def check_host_memory(self) -> None:
        self.heap.check_host()

    def report(self, error: Exception) -> None:
        """Record an uncaught exception. A repeat with the same class and trace is only counted."""
        value = self.exceptions.to_thrown(error).value
        message = getattr(value, "message", None)
        record: dict[str, Any] = {
            "exception": java_name(value.java_name),
            "message": from_units(message.text[:LINE_LIMIT]) if type(message) is String else None,
            "stack": self.exceptions.describe(value),
            "thread": from_units(self.scheduler.current.name[:LINE_LIMIT]),
        }
        for earlier in self.errors:
            if all(earlier[key] == record[key] for key in ("exception", "stack")):
                earlier["count"] += 1
                return
        if len(self.errors) < ERROR_LIMIT:
            self.errors.append({"frame": self.frame, **record, "count": 1})
            self.error_traces[tuple(record["stack"])] = value.trace
