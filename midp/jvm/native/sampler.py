"""Finding the hot methods, and having them compiled.

About once a millisecond the running thread polls early, and the time since the last sample goes to
the *heat* of the method that polled. A method is compiled once Python has spent about as long on it
as compiling would take. So compiling at most doubles a method's cost, and a light game pays for
none. The host's clock decides only when code is compiled, which a jar cannot see.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from time import perf_counter
from types import FrameType, FunctionType
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from midp.jvm.analysis.flow import ControlFlow
from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.formats.classfile import ClassFormatError, MemberRef
from midp.jvm.runtime.frames import JavaFrame, NativeEntry
from midp.jvm.runtime.program import Program
from midp.jvm.runtime.scheduler import VmThread
from midp.jvm.runtime.virtual_machine import VirtualMachine

if TYPE_CHECKING:
    from midp.jvm.native.compiler import Compiler, Entry
    from midp.jvm.native.execution import Execution

# The host's time, in seconds
_SAMPLE_PERIOD = 1e-3
_PER_WORK = (
    30e-9  # the most that a unit of work takes in translated code; the rest is the library's
)
_PER_CALL_OUT = 10e-6  # for a call from native code to a method with none
_TO_START, _TO_COMPILE, _TO_COMPILE_INSTRUCTION = 0.25, 10e-3, 150e-6

_LEAST_INTERVAL, _MOST_INTERVAL, _EAGER_INTERVAL = 5000, 4_000_000, 100  # work between samples
_SMALL_CALLEE, _BATCH = 60, 1200
"""In instructions. A hot method brings along its callees that are small or warm, up to a batch."""


@dataclass
class _Shared:
    """What all runs of a program know."""

    heat: dict[Entry, float] = field(default_factory=lambda: defaultdict(float))
    called: dict[tuple[str, str], set[MemberRef]] = field(default_factory=lambda: defaultdict(set))
    """The methods that have been called, by name and descriptor."""
    python_seconds: float = 0.0
    compiler: Compiler | None = None


_programs: WeakKeyDictionary[Program, _Shared] = WeakKeyDictionary()


def attach(jvm: VirtualMachine) -> None:
    """Give a new virtual machine the native back end, unless MIDP_NATIVE turns it off.

    `MIDP_NATIVE=all` compiles every method when it is first called, to test the compiler.
    """
    setting = os.environ.get("MIDP_NATIVE", "").strip().lower()
    if setting not in ("0", "off", "no", "false"):
        jvm.scheduler.native = Sampler(jvm, is_eager=setting == "all")


@lru_cache(maxsize=256)
def _is_loop_head(flow: ControlFlow, pc: int) -> bool:
    return any(pc in op.targets for op in flow.instructions.values() if op.pc >= pc)


class Sampler:
    """The runtime's `NativeBackend`."""

    def __init__(self, jvm: VirtualMachine, is_eager: bool) -> None:
        self._jvm, self._is_eager = jvm, is_eager
        self._shared = _programs.setdefault(jvm.program, _Shared())
        self._execution: Execution | None = None
        self._is_available = True
        self._size = cache(self._count_instructions)
        self._functions: dict[MemberRef, FunctionType] = {}
        """Those that do not enter native code yet."""
        self._interval = self._work_left = _EAGER_INTERVAL if is_eager else _LEAST_INTERVAL
        self._due_at = 0  # in virtual time
        self._since = self._seconds = 0.0  # the host's time in threads since the last sample

    # NativeBackend

    def enter_thread(self, thread: VmThread) -> None:
        if self._execution:
            self._execution.enter_thread(thread)
        self._start_interval()

    def _start_interval(self) -> None:
        self._due_at = self._jvm.scheduler.sample_after(self._work_left) + self._work_left
        self._since = perf_counter()

    def leave_thread(self) -> None:
        self._work_left = max(self._due_at - self._jvm.scheduler.now, 0)
        self._seconds += perf_counter() - self._since

    def sample(self, frame: FrameType) -> NativeEntry | None:
        seconds = self._seconds + perf_counter() - self._since
        heat = min(seconds, self._interval * _PER_WORK)
        if not self._is_eager:
            interval = self._interval * 2 if seconds < _SAMPLE_PERIOD else self._interval // 2
            self._interval = min(max(interval, _LEAST_INTERVAL), _MOST_INTERVAL)
        try:
            return self._warm_running(frame, heat)
        finally:
            self._seconds, self._work_left = 0.0, self._interval
            self._start_interval()

    def with_native_frames(
        self, thread: VmThread, frames: Iterable[FrameType]
    ) -> Iterator[FrameType | JavaFrame]:
        if self._execution:
            return self._execution.with_native_frames(thread, frames)
        return iter(frames)

    def on_function(self, method: MemberRef, function: FunctionType) -> None:
        self._shared.called[method[1:]].add(method)
        self._functions[method] = function
        if self._is_eager or self._is_compiled((method, None)):
            self._compile((method, None))

    def on_relink(self) -> None:
        if self._execution:
            self._execution.on_relink()

    # Heat

    def _is_compiled(self, entry: Entry) -> bool:
        """Also true of a function that was found not to be compilable."""
        return bool(self._shared.compiler and entry in self._shared.compiler.entries)

    def _count_instructions(self, method: MemberRef) -> int:
        try:
            return len(self._jvm.program.flow(method).instructions)
        except (ClassFormatError, Unresolved):
            return 0

    def _warm(self, entry: Entry, seconds: float) -> bool:
        """Add to a function's heat, and return whether it is worth compiling."""
        shared = self._shared
        shared.heat[entry] += seconds
        shared.python_seconds += seconds
        cost = _TO_COMPILE + _TO_COMPILE_INSTRUCTION * self._size(entry[0])
        return self._is_eager or (shared.heat[entry] >= cost and shared.python_seconds >= _TO_START)

    def _warm_running(self, python_frame: FrameType, seconds: float) -> NativeEntry | None:
        """A method that is still in Python after it was compiled is in a long call: a loop."""
        translation = self._jvm.program.translations.get(id(python_frame.f_code))
        if translation is None or not self._is_available:
            return None
        method, line = translation.flow.method.reference, translation.line(python_frame.f_lineno)
        if not self._is_compiled((method, None)):
            if self._warm((method, None), seconds):
                self._compile((method, None))
            return None
        if (line.safepoint and line.safepoint.kinds) or not _is_loop_head(
            translation.flow, line.pc
        ):
            return None
        entry = method, line.pc
        if self._is_compiled(entry) or self._warm(entry, seconds):
            self._compile(entry)
        frame = self._jvm.stacks.read(python_frame) if self._is_compiled(entry) else None
        return self._execution.take_over(frame) if self._execution and frame else None

    def _warm_callee(self, method: MemberRef) -> bool:
        is_hot = self._warm((method, None), _PER_CALL_OUT + _PER_WORK * self._size(method))
        if is_hot and method not in self._jvm.program.library:
            self._compile((method, None))
        return is_hot

    # Compiling

    def _compile(self, entry: Entry) -> None:
        """Compile a function, unless that is done, and put all compiled methods to use."""
        try:
            compiler, execution = self._started()
            if entry not in compiler.entries:
                compiler.compile(self._jvm.linker, self._batch(entry))
        except (OSError, RuntimeError):
            if self._is_eager:
                raise
            self._is_available = False
            return
        for method in [each for each in self._functions if (each, None) in compiler.entries]:
            execution.install(method, self._functions.pop(method))

    def _started(self) -> tuple[Compiler, Execution]:
        from midp.jvm.native import cpython

        if not self._execution and not cpython.is_supported():
            raise OSError("native code cannot work with this Python's objects")
        from midp.jvm.native.compiler import Compiler
        from midp.jvm.native.execution import Execution

        compiler = self._shared.compiler or Compiler(self._jvm.program.symbols)
        self._shared.compiler = compiler
        self._execution = self._execution or Execution(self._jvm, compiler, self._warm_callee)
        return compiler, self._execution

    def _batch(self, entry: Entry) -> list[Entry]:
        batch, room = [entry], _BATCH - self._size(entry[0])
        for method, _ in batch:  # It grows meanwhile.
            for callee in self._callees(method):
                size, other = self._size(callee), (callee, None)
                is_worth_it = size <= _SMALL_CALLEE or self._shared.heat.get(other)
                if (
                    is_worth_it
                    and size <= room
                    and not (other in batch or self._is_compiled(other))
                ):
                    batch.append(other)
                    room -= size
        return batch

    def _callees(self, method: MemberRef) -> Iterator[MemberRef]:
        """The methods that have been called, and that this one may call."""
        program = self._jvm.program
        for op in program.flow(method).instructions.values() if self._size(method) else ():
            if op.operation == "invoke" and op.operand[1:] in self._shared.called:
                call, candidates = program.resolve(op, method.owner), self._shared.called
                for each in sorted(candidates[op.operand[1:]]):
                    is_virtual = call.kind == "virtual"
                    if each == call.operand or (
                        is_virtual and self._may_override(each, op.operand)
                    ):
                        yield each

    def _may_override(self, method: MemberRef, called: MemberRef) -> bool:
        program = self._jvm.program
        try:
            return called.owner in program.supertypes(method.owner) or (
                program.is_ancestor(method.owner, called.owner)
            )
        except Unresolved:
            return False
