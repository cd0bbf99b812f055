"""Finding the hot methods by sampling, and having them compiled.

About once a millisecond the running thread polls early, and the method that polled is warmed. The
host's clock decides only when code is compiled, which a jar cannot see.
"""

from __future__ import annotations

import os
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle
from time import perf_counter
from types import FrameType, FunctionType
from typing import TYPE_CHECKING, NamedTuple

from midp.jvm.formats.classfile import MemberRef
from midp.jvm.native.heat import Heat
from midp.jvm.native.tiers import Entry, Tier
from midp.jvm.runtime.frames import JavaFrame, NativeEntry
from midp.jvm.runtime.program import Program
from midp.jvm.runtime.threads import VmThread
from midp.jvm.runtime.virtual_machine import VirtualMachine

if TYPE_CHECKING:
    from midp.jvm.native.compiler import Compiler
    from midp.jvm.native.execution import Execution

_PERIOD_SECONDS, _LONGEST_PERIOD_SECONDS = 1e-3, 10e-3
_LEAST_INTERVAL, _MOST_INTERVAL, _EAGER_INTERVAL = 20_000, 2_000_000, 100  # work between samples
_PATIENCE = 6  # how many entries of methods a sample may pass over


class _Place(NamedTuple):
    """Where a thread polled."""

    function: Entry
    tier: Tier
    pc: int


@dataclass
class _Shared:
    """What all runs of a program have in common."""

    heat: Heat
    compiler: Compiler | None = None


_programs: weakref.WeakKeyDictionary[Program, _Shared] = weakref.WeakKeyDictionary()


def attach(jvm: VirtualMachine) -> None:
    """Give a new virtual machine the native back end, unless MIDP_NATIVE turns it off.

    To test the compiler, `MIDP_NATIVE=all` compiles each method when it is first called, and
    optimises it when it is first sampled.
    """
    setting = os.environ.get("MIDP_NATIVE", "").strip().lower()
    if setting not in ("0", "off", "no", "false"):
        jvm.scheduler.native = Sampler(jvm, is_eager=setting == "all")


class Sampler:
    """The runtime's `NativeBackend`."""

    def __init__(self, jvm: VirtualMachine, is_eager: bool) -> None:
        self._jvm, self._is_eager = jvm, is_eager
        self._shared = _programs.setdefault(jvm.program, _Shared(Heat(weakref.proxy(jvm.program))))
        self._heat = self._shared.heat
        self._execution: Execution | None = None
        self._is_available = True
        self._functions: dict[MemberRef, FunctionType] = {}
        """Those that do not enter native code yet."""
        self._interval = _EAGER_INTERVAL if is_eager else _LEAST_INTERVAL
        self._patience, self._patiences = 0, cycle((_PATIENCE, 0))
        self._sampled_at = perf_counter()
        self._has_switched = False  # since the last sample. If not, a thread was busy all the time.
        jvm.scheduler.sample_after(self._interval)

    # NativeBackend

    def enter_thread(self, thread: VmThread) -> None:
        self._has_switched = True
        if self._execution:
            self._execution.enter_thread(thread)

    def sample(self, frame: FrameType) -> NativeEntry | None:
        place = self._place_of(frame)
        # The work before a method's entry was its caller's. So every other sample waits for a loop.
        if place and not place.pc and self._patience:
            self._patience -= 1
            self._jvm.scheduler.sample_after(0)
            return None
        seconds, work = perf_counter() - self._sampled_at, self._interval
        if not self._is_eager:
            interval = work * 2 if seconds < _PERIOD_SECONDS else work // 2
            self._interval = min(max(interval, _LEAST_INTERVAL), _MOST_INTERVAL)
        self._jvm.scheduler.sample_after(self._interval)
        entry = self._sample(frame, place, seconds, work) if place else None
        self._patience, self._sampled_at = next(self._patiences), perf_counter()
        self._has_switched = False
        return entry

    def with_native_frames(
        self, thread: VmThread, frames: Iterable[FrameType]
    ) -> Iterator[FrameType | JavaFrame]:
        if self._execution:
            return self._execution.with_native_frames(thread, frames)
        return iter(frames)

    def on_function(self, method: MemberRef, function: FunctionType) -> None:
        self._heat.note_first_call(method)
        self._functions[method] = function
        if self._is_eager or self._has_tried(Entry(method), Tier.QUICK):
            self._compile(Entry(method), Tier.QUICK)

    def on_relink(self) -> None:
        self._jvm.scheduler.sample_after(self._interval)  # A state may have moved the clock.
        if self._execution:
            self._execution.on_relink()

    # Warming

    def _place_of(self, frame: FrameType) -> _Place | None:
        if not self._is_available:
            return None
        if translation := self._jvm.program.translations.get(id(frame.f_code)):
            function = Entry(translation.flow.method.reference)
            return _Place(function, Tier.PYTHON, translation.line(frame.f_lineno).pc)
        site = self._execution.top_site() if self._execution else None
        return _Place(*site.function, site.pc) if site else None

    def _sample(
        self, frame: FrameType, place: _Place, seconds: float, work: int
    ) -> NativeEntry | None:
        """The sample stands for so much work, and came so long after the last."""
        function, tier, pc = place
        if tier is Tier.OPTIMISED:
            return None
        heat = self._heat.estimate(function.method, tier, work)
        if self._execution:
            self._execution.catch_up()
        else:  # With no faster tier to have done part of the work, the time is a limit.
            heat = min(heat, seconds)
        if tier is Tier.PYTHON and not self._has_switched:  # Library calls' time counts too.
            heat = max(heat, min(seconds, _LONGEST_PERIOD_SECONDS))
        better = Tier(tier + 1)
        if not self._has_tried(function, better):
            self._warm(function, better, heat)
            return None
        # The call began before there was better code, so it is a long one. Enter at this loop.
        execution = self._execution
        if not execution or execution.tier_of(function) < better:
            return None
        if pc not in self._jvm.program.flow(function.method).loop_ends:
            return None
        running = self._jvm.stacks.read(frame) if tier is Tier.PYTHON else execution.top_frame()
        if not running or running.kinds:
            return None
        loop = Entry(function.method, pc)
        if not self._has_tried(loop, better):
            self._warm(loop, better, heat)
        return execution.take_over(running) if execution.tier_of(loop) >= better else None

    def _has_tried(self, entry: Entry, tier: Tier) -> bool:
        return bool(self._shared.compiler and self._shared.compiler.has_tried(entry, tier))

    def _warm(self, entry: Entry, tier: Tier, seconds: float) -> None:
        if self._heat.add(entry, tier, seconds) or self._is_eager:
            self._compile(entry, tier)

    def _warm_callee(self, method: MemberRef) -> bool:
        is_hot = self._heat.add_call(method) or self._is_eager
        if is_hot and method not in self._jvm.program.library:
            self._compile(Entry(method), Tier.QUICK)
        return is_hot

    # Compiling

    def _compile(self, entry: Entry, tier: Tier) -> None:
        """Compile a function, unless that is done, and put all compiled methods to use."""
        try:
            compiler, execution = self._started()
            if not compiler.has_tried(entry, tier):
                batch = self._heat.batch(entry, tier, lambda each: compiler.has_tried(each, tier))
                compiler.compile(self._jvm.linker, batch, tier)
        except Exception as error:  # The game must not see it. OSError is the host's refusal.
            if self._is_eager and not isinstance(error, OSError):
                raise
            self._is_available = False
            return
        execution.catch_up()
        for method in [each for each in self._functions if Entry(each) in compiler.tried]:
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
