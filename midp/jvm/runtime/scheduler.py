"""Threads, monitors and time.

Time is counted in bytecodes, `speed` of them to the millisecond. The running thread burns `fuel`,
a global of the translated code, and comes back here when that runs out or it blocks. Ready
threads take turns in the order that they became ready, whatever their priority; sleepers due
together wake in the order that they fell asleep.

Games are full of races that their phones happened never to lose. A long turn loses few of them;
a thread that has used one up is a busy loop, and gets short turns until it next blocks.
"""

from __future__ import annotations

import contextlib
import contextvars
import sys
from collections import deque
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import greenlet

from midp.jvm.pygen.emitter import DEPTH_LIMIT, SCHEDULER_GLOBALS
from midp.jvm.runtime import costs, host_limits
from midp.jvm.runtime.calls import Step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.frames import Saved
from midp.jvm.runtime.objects import Object, Thrown, java_error, null_pointer
from midp.phone.engine import Fix

THREAD_LIMIT = 500
_INTERRUPTED = "java/lang/InterruptedException"


@dataclass(eq=False)
class VmThread:
    """A thread of execution: a game's Thread, the event thread, a Timer's."""

    name: str
    task: Step | None
    """What it has yet to start. If it `repeats`, this is run again until it is set to None."""
    repeats: bool = False
    thread: Object | None = None
    turn_ms: int = costs.TIME_SLICE_MS
    alive: bool = True
    nesting: int = 0
    """How many brief calls it is inside."""
    frames: list[Saved] = field(default_factory=list)
    """From a saved state: the outer frames that it has yet to return to."""
    stack_size: int | None = None
    """Once it has been measured, until the thread next runs."""
    blocked: bool = False
    interruptible: bool = False
    interrupted: bool = False
    """An interrupt that is yet to be thrown."""
    throws_on_waking: bool = False
    waits_on: Object | None = None
    entries: int = 1
    """How many times it will hold the monitor that it is queueing for."""
    joiners: list[VmThread] = field(default_factory=list)


@dataclass
class Monitor:
    owner: VmThread | None = None
    entries: int = 0
    entering: list[VmThread] = field(default_factory=list)
    waiting: list[VmThread] = field(default_factory=list)


class Scheduler:
    """Every method that blocks does so as its last act, as must its callers."""

    def __init__(self, speed: int) -> None:
        self.speed = speed
        self.strands: list[VmThread] = []
        self.current = self._nobody = VmThread("phone", None)
        self.sleep_count = 0
        """How often a thread has chosen to sleep or wait: it tells paced games from busy ones."""
        self.allowance = host_limits.WorkAllowance()
        self._ready: deque[VmThread] = deque()
        self._alarms: dict[VmThread, int] = {}
        self._monitors: dict[Object, Monitor] = {}
        self._empty_at = 0  # the time at which fuel will be 0
        self._due = 0  # when the running thread should give way
        self._turn: tuple[VmThread, int] | None = None  # whose it is, and when it ends
        self._turn_is_held = False
        self._globals: dict[str, Any] = {"fuel": 0, "depth_limit": DEPTH_LIMIT}
        self._greenlets: dict[VmThread, Any] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_globals": self._own_globals(), "_greenlets": {}}

    def _own_globals(self) -> dict[str, int]:
        return {name: self._globals[name] for name in SCHEDULER_GLOBALS}

    def attach(self, code_globals: dict[str, Any]) -> None:
        code_globals.update(self._own_globals())
        self._globals = code_globals

    # Time

    @property
    def now(self) -> int:
        return self._empty_at - int(self._globals["fuel"])

    @property
    def now_ms(self) -> int:
        """Since the run began."""
        return self.now // self.speed

    def spend(self, work: int) -> None:
        """Let time pass as if that many bytecodes had run."""
        self._globals["fuel"] -= work

    def meter(self, host_work: int) -> None:
        """Note the host's work, where `spend` notes the phone's.

        It is free within an allowance. Beyond that, it takes the phone's time as well.
        """
        allowance = self.allowance
        allowance.left -= host_work
        if allowance.left < 0:
            excess, allowance.left = -allowance.left, 0
            if vm().device.has(Fix.HOST_LIMITS):
                self.spend(excess)
                allowance.overdrawn_until_ms = self.now_ms

    def _set_time(self, now: int, until: int) -> None:
        self._empty_at, self._globals["fuel"] = until - 1, until - 1 - now

    def run_until(self, end_ms: int) -> None:
        end = end_ms * self.speed
        self.allowance.refill(end_ms)
        while (now := self.now) < end:
            due = [strand for strand, time in self._alarms.items() if time <= now]
            for strand in sorted(due, key=self._alarms.__getitem__):
                self.wake(strand)
            if not self._ready:
                self._set_time(min([end, *self._alarms.values()]), end)
                continue
            strand = self._ready[0]
            if self._turn is None:
                self._turn = strand, now + strand.turn_ms * self.speed
            self._due = min(end, self._turn[1])
            if now < self._due:
                self._set_time(now, self._due)
                self._switch_to(strand)
            if self._turn and self.now >= self._turn[1]:
                strand.turn_ms = costs.BUSY_TIME_SLICE_MS
                self._end_turn()
                self._ready.append(strand)

    def _end_turn(self) -> None:
        self._ready.popleft()
        self._turn, self._turn_is_held = None, False
        self.spend(costs.THREAD_SWITCH)

    def hold_turn(self) -> None:
        """Time to finish setting up: games start a thread before the fields that it uses."""
        if not self._turn_is_held:
            self._turn = self.current, self.now + costs.SET_UP_TIME_SLICE_MS * self.speed
            self._turn_is_held = True

    def shorten_slice(self) -> None:
        """Someone is waiting: cut the present turn short."""
        soon = self.now + costs.BUSY_TIME_SLICE_MS * self.speed
        if self._turn and self._turn[1] > soon and not self._turn_is_held:
            self._turn = self._turn[0], soon
            if self._due > soon:
                self._due = soon
                self._set_time(self.now, soon)

    def poll(self, depth: int) -> None:
        """Where translated code comes when its fuel has run out, or its calls are too deep."""
        if depth > self.depth_limit:
            raise java_error("java/lang/StackOverflowError")
        vm().heap.check_host()
        if self.current.nesting and self.now < self._due + costs.CALLBACK_OVERRUN_MS * self.speed:
            self._set_time(self.now, self.now + self.speed)
        else:
            self._park()

    # Threads

    @property
    def depth_limit(self) -> int:
        limit: int = self._globals["depth_limit"]
        return limit

    def _limit_depth(self) -> None:
        """While many deep stacks are parked, leave the threads room only for shallow calls."""
        total = 0
        if len(self.strands) > host_limits.FEW_THREADS:
            for strand in self.strands:
                if strand.stack_size is None:
                    strand.stack_size = vm().frames.size(self._top_frame(strand), strand.frames)
                    self.meter(costs.HOST_WORK_PER_STACK_FRAME * strand.stack_size)
                total += strand.stack_size
        crowded = total > host_limits.STACK_FRAMES and vm().device.has(Fix.HOST_LIMITS)
        self._globals["depth_limit"] = host_limits.SHALLOW_DEPTH if crowded else DEPTH_LIMIT

    def start(self, strand: VmThread) -> VmThread:
        if len(self.strands) >= THREAD_LIMIT:
            raise java_error("java/lang/OutOfMemoryError", "too many threads")
        self.strands.append(strand)
        self._ready.append(strand)
        return strand

    def _switch_to(self, strand: VmThread) -> None:
        runner = self._greenlets.get(strand)
        if runner is None:
            runner = self._greenlets[strand] = greenlet.greenlet(self._live)
            runner.gr_context = contextvars.copy_context()
        runner.parent = greenlet.getcurrent()
        self.current = strand
        try:
            runner.switch()
        finally:
            self.current = self._nobody
        strand.stack_size = None
        self._limit_depth()

    def _live(self) -> None:
        strand = self.current
        try:
            vm().frames.resume(strand.frames, self._interruption())
        except Exception as error:
            vm().report(error)
        while task := strand.task:
            if self._globals["fuel"] < 0:
                self._park()
                continue
            strand.task = task if strand.repeats else None
            self.spend(costs.THREAD_SWITCH)
            try:
                task()
            except Exception as error:
                vm().report(error)
        strand.alive = False
        self.strands.remove(strand)
        del self._greenlets[strand]
        self._end_turn()
        for lock in [lock for lock, monitor in self._monitors.items() if monitor.owner is strand]:
            self._release(lock)
        for joiner in strand.joiners:
            self.wake(joiner)

    def _park(self) -> None:
        greenlet.getcurrent().parent.switch()
        if error := self._interruption():
            raise error

    def _interruption(self) -> Thrown | None:
        throws, self.current.throws_on_waking = self.current.throws_on_waking, False
        return java_error(_INTERRUPTED) if throws else None

    def block(self, ms: int | None = None, interruptible: bool = False) -> None:
        """Stop until `wake`, or for at most `ms`."""
        strand = self.current
        strand.blocked, strand.interruptible = True, interruptible
        strand.turn_ms = costs.TIME_SLICE_MS
        if ms is not None:
            # From the tick of the clock that the game can see, so that its own sums come out.
            self._alarms[strand] = (self.now_ms + ms) * self.speed
        self._end_turn()
        self._park()

    def wake(self, strand: VmThread) -> None:
        if not strand.blocked:
            return
        self._alarms.pop(strand, None)
        strand.blocked = strand.interruptible = False
        lock, strand.waits_on = strand.waits_on, None
        if lock is None:
            self._ready.append(strand)
            return
        monitor = self._monitors[lock]
        monitor.waiting.remove(strand)
        monitor.entering.append(strand)
        if monitor.owner is None:
            self._release(lock)

    def yield_(self) -> None:
        """Thread.yield. With nobody to yield to, the thread is idling: let the clock tick."""
        if len(self._ready) == 1:
            return self.block(1)
        self._end_turn()
        self._ready.append(self.current)
        return self._park()

    def _check_interrupt(self) -> None:
        if self.current.interrupted:
            self.current.interrupted = False
            raise java_error(_INTERRUPTED)

    def sleep(self, ms: int) -> None:
        self._check_interrupt()
        self.sleep_count += ms > 0
        return self.block(ms, interruptible=True) if ms else self.yield_()

    def join(self, other: VmThread) -> None:
        self._check_interrupt()
        other.joiners.append(self.current)
        return self.block(interruptible=True)

    def interrupt(self, strand: VmThread) -> None:
        if not strand.interruptible:
            strand.interrupted = True
            return
        for other in self.strands:
            if strand in other.joiners:
                other.joiners.remove(strand)
        strand.throws_on_waking = True
        self.wake(strand)

    # Monitors

    def enter(self, lock: Object | None) -> None:
        lock = lock or null_pointer()
        monitor = self._monitors.get(lock)
        if monitor is None:
            self._monitors[lock] = Monitor(self.current, 1)
        elif monitor.owner in (None, self.current):
            monitor.owner = self.current
            monitor.entries += 1
        else:
            self.current.entries = 1
            monitor.entering.append(self.current)
            self._end_turn()
            self._park()

    def holds(self, lock: Object) -> bool:
        return lock in self._monitors and self._monitors[lock].owner is self.current

    def _owned(self, lock: Object) -> Monitor:
        if not self.holds(lock):
            raise java_error("java/lang/IllegalMonitorStateException")
        return self._monitors[lock]

    def leave(self, lock: Object | None) -> None:
        lock = lock or null_pointer()
        monitor = self._owned(lock)
        monitor.entries -= 1
        if not monitor.entries:
            self._release(lock)

    def _release(self, lock: Object) -> None:
        """Hand a monitor to the first in its queue."""
        monitor = self._monitors[lock]
        monitor.owner, monitor.entries = None, 0
        if monitor.entering:
            monitor.owner = monitor.entering.pop(0)
            monitor.entries = monitor.owner.entries
            self._ready.append(monitor.owner)
        elif not monitor.waiting:
            del self._monitors[lock]

    def wait(self, lock: Object, ms: int | None) -> None:
        monitor = self._owned(lock)
        self._check_interrupt()
        self.sleep_count += 1
        self.current.waits_on, self.current.entries = lock, monitor.entries
        monitor.waiting.append(self.current)
        self._release(lock)
        return self.block(ms, interruptible=True)

    def notify(self, lock: Object, everyone: bool) -> None:
        for strand in self._owned(lock).waiting[: None if everyone else 1]:
            self.wake(strand)

    # Saving

    def _top_frame(self, strand: VmThread) -> FrameType | None:
        runner = self._greenlets.get(strand)
        return sys._getframe(1) if strand is self.current else runner.gr_frame if runner else None

    def stacks(self) -> dict[VmThread, list[Saved]]:
        """Each thread's frames, outermost first."""
        capture = vm().frames.capture
        return {strand: strand.frames + capture(self._top_frame(strand)) for strand in self.strands}

    def held_for_initialisers(self) -> list[Any]:
        """The values that `stacks` lacks while a thread is in a static initialiser."""
        held = vm().frames.held_for_initialisers
        return [value for it in self.strands if it.nesting for value in held(self._top_frame(it))]

    def locks(self) -> list[Object]:
        return list(self._monitors)

    def close(self) -> None:
        """Unwind the parked threads, which Python's collector would never do."""
        while self._greenlets:
            _, runner = self._greenlets.popitem()
            with contextlib.suppress(greenlet.error, ValueError):  # They are another OS thread's.
                runner.parent = greenlet.getcurrent()
                runner.throw()
