"""Deciding which thread runs, and keeping virtual time.

Time is counted in work. The running thread counts down `fuel`, a global of the translated code,
and returns here when that runs out or the thread blocks. Ready threads get time slices in the order
that they became ready, unless `priorities` differ. Sleepers that are due at the same time wake
in the order that they fell asleep.

Games are full of races that happened never to go wrong on their phones, and with long slices few go
wrong here. A thread that uses up a whole slice is taken to be a busy loop, and gets short slices
until it next blocks.

To take samples for the native back end, part of the fuel is held back, so that the thread polls
early. A sample takes no virtual time.
"""

from __future__ import annotations

import contextlib
import contextvars
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any, Protocol

import greenlet

from midp.jvm.runtime import costs, host_limits
from midp.jvm.runtime.frames import JavaFrame, NativeBackend, NativeEntry
from midp.jvm.runtime.objects import Object, Thrown, java_error, null_pointer
from midp.jvm.runtime.priorities import choose_next
from midp.jvm.runtime.rates import Rates
from midp.jvm.runtime.spinning import SpinDetector
from midp.jvm.runtime.threads import Monitor, VmThread
from midp.phone import Device
from midp.phone.engine import Fix

THREAD_LIMIT = 500
_NEVER = 1 << 62
_INTERRUPTED = "java/lang/InterruptedException"


def outward_from(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


class SchedulerHooks(Protocol):
    """What the scheduler needs from the rest of the virtual machine."""

    def resume(self, thread: VmThread, error: Thrown | None) -> None:
        """Run the thread's `saved_frames` to their end. `error` is thrown in the innermost."""

    def report(self, error: Exception) -> None:
        """Record an uncaught exception."""

    def stack_size(self, thread: VmThread) -> int:
        """The depth of a parked thread's stack, in the units of the depth limit."""

    def check_host_memory(self) -> None:
        """Raise OutOfMemoryError if the jar has taken too much of the host's memory."""


class Scheduler:
    """Runs each thread in a greenlet. A thread is *parked* while its greenlet is switched out.

    A method that may park the thread must be called in tail position: see `calls`.
    """

    SAVED = (
        *("speed", "threads", "current", "sleep_count", "allowance", "_no_thread", "_ready"),
        *("_wake_times", "_monitors", "_empty_at", "_deadline", "_slice_end", "_slice_extended"),
        *("_held_back", "_spin"),
    )
    """The attributes that a save state holds."""
    SAVED_GLOBALS = ("fuel", "depth_limit")
    """The scheduler's variables among the globals of translated code."""

    def __init__(self, device: Device, code_globals: dict[str, Any], hooks: SchedulerHooks) -> None:
        self.device, self._globals, self._hooks = device, code_globals, hooks
        code_globals.update(fuel=0, depth_limit=host_limits.DEPTH_LIMIT)
        self.speed = device.profile.speed
        self.rates = Rates.of(device.profile)
        self._copy_rate, self._native_rate = self.rates.copy, self.rates.native
        self._spin = SpinDetector(self.rates, self.speed) if self.rates.weighted else None
        self.threads: list[VmThread] = []  # the threads that are alive, oldest first
        self.current = self._no_thread = VmThread("phone", None)
        self.sleep_count = 0
        """How often any thread has slept or waited. It shows whether a game paces itself."""
        self.idle_work = self.waiting_work = 0
        """The time with no thread ready, and in `pause`. These are statistics, and not saved."""
        self.allowance = host_limits.WorkAllowance()
        self._ready: deque[VmThread] = deque()
        self._wake_times: dict[VmThread, int] = {}
        self._monitors: dict[Object, Monitor] = {}
        self.is_overrunning = False  # whether the running thread has fuel beyond its deadline
        self.native: NativeBackend | None = None
        self.on_switch: Callable[[VmThread | None], None] = lambda _: None
        """Is told of each thread that is about to run, and of None when `run_until` ends."""
        self._empty_at = 0  # the time at which `fuel` will be 0
        self._held_back = 0  # the fuel that the thread gets only after the next sample
        self._sample_at = _NEVER
        self._deadline = 0  # when the running thread should return here
        self._slice_end: int | None = None  # for the first ready thread, once it has begun
        self._slice_extended = False
        self._greenlets: dict[VmThread, Any] = {}

    # Time

    @property
    def now(self) -> int:
        """The work done since the run began."""
        return self._empty_at - int(self._globals["fuel"])

    @property
    def _fuel(self) -> int:
        """The work left before the thread must return here."""
        return int(self._globals["fuel"]) + self._held_back

    @property
    def now_ms(self) -> int:
        """Milliseconds since the run began."""
        return self.now // self.speed

    def spend(self, work: int) -> None:
        """Charge the phone for work, which lets that much virtual time pass."""
        self._globals["fuel"] -= work

    def spend_copying(self, work: int) -> None:
        """Like `spend`, for copying or scanning memory. See `rates`."""
        self._globals["fuel"] -= work * self._copy_rate

    def spend_native(self, work: int) -> None:
        """Like `spend`, for what a phone does in native code. See `rates`."""
        self._globals["fuel"] -= work * self._native_rate

    def pause(self, work: int) -> None:
        """Like `spend`, for slowing a loop that only waits."""
        self._globals["fuel"] -= work
        self.waiting_work += work

    def note_query(self, figure: int) -> None:
        """The game has made a call that it may spin on, which cost `figure`. See `spinning`."""
        if self._spin:
            self.pause(self._spin.query_pause(self.now, figure))

    def note_idle_repaint(self) -> None:
        """The game has called `repaint`, and that has added no picture. This may block."""
        if self._spin:
            thread = self.current
            thread.idle_repaints += 1
            pause = self._spin.repaint_pause(self.now, thread.idle_repaints)
            if pause < self.speed:
                return self.pause(pause)
            return self._suspend((self.now + pause) // self.speed - self.now_ms)

    def meter(self, host_work: int) -> None:
        """Charge the host's allowance for work that costs the host far more than the phone.

        Within the allowance no virtual time passes. Any excess is charged to the phone, and takes
        as long on a fast phone as on `generic`.
        """
        allowance = self.allowance
        allowance.left -= host_work
        if allowance.left < 0:
            excess, allowance.left = -allowance.left, 0
            if self.device.has(Fix.HOST_LIMITS):
                self.spend(excess * self.rates.pace)
                allowance.overdrawn_until_ms = self.now_ms

    def _set_time(self, now: int, until: int) -> None:
        """Set the clock to `now`, with fuel that will run out at `until`."""
        self._empty_at = until - 1 if until <= self._sample_at else self._sample_at
        self._globals["fuel"], self._held_back = self._empty_at - now, until - 1 - self._empty_at

    def sample_after(self, work: int) -> None:
        """Take the next sample once this much more work is done. Idle time does not count."""
        now = self.now
        self._sample_at = now + work
        self._set_time(now, self._empty_at + self._held_back + 1)

    def run_until(self, end_ms: int) -> None:
        """Run the threads until the virtual time `end_ms`."""
        end = end_ms * self.speed
        self.allowance.refill(end_ms)
        while (now := self.now) < end:
            if self._wake_times and min(self._wake_times.values()) <= now:
                due = [thread for thread, time in self._wake_times.items() if time <= now]
                for thread in sorted(due, key=self._wake_times.__getitem__):
                    self.wake(thread)
            if not self._ready:
                waking = min([end, *self._wake_times.values()])
                self.idle_work += waking - now
                self._sample_at += waking - now
                self._set_time(waking, end)
                continue
            if self._slice_end is None:
                choose_next(self._ready)
                self._slice_end = now + self._ready[0].slice_ms * self.speed
            thread = self._ready[0]
            self._deadline = min(end, self._slice_end)
            if now < self._deadline:
                self._set_time(now, self._deadline)
                self._switch_to(thread)
            if self._slice_end is not None and self.now >= self._slice_end:
                thread.slice_ms = costs.BUSY_TIME_SLICE_MS
                self._end_slice()
                self._ready.append(thread)
        self.on_switch(None)

    def _end_slice(self) -> None:
        self._ready.popleft()
        self._slice_end, self._slice_extended = None, False
        self.spend_native(costs.THREAD_SWITCH)
        if self._spin:
            self._spin.note_switch()

    def extend_slice(self) -> None:
        """Extend the current slice, once: games start a thread before setting up its fields."""
        if not self._slice_extended:
            self._slice_end = self.now + costs.SET_UP_TIME_SLICE_MS * self.speed
            self._slice_extended = True

    def shorten_slice(self) -> None:
        """Cut the current time slice short, because another thread has something to do."""
        soon = self.now + costs.BUSY_TIME_SLICE_MS * self.speed
        if self._slice_end is not None and self._slice_end > soon and not self._slice_extended:
            self._slice_end = soon
            if self._deadline > soon:
                self._deadline = soon
                self._set_time(self.now, soon)

    def poll(self, depth: int) -> NativeEntry | None:
        """Called by translated code when its fuel has run out or its stack is too deep."""
        if depth > self.depth_limit:
            raise java_error("java/lang/StackOverflowError")
        if self.native and self._fuel >= 0:
            return self.native.sample(sys._getframe(1))
        self.preempt()
        return None

    def preempt(self) -> None:
        """Park the current thread because its time is up, unless it may overrun."""
        self._hooks.check_host_memory()
        overrun = costs.CALLBACK_OVERRUN_MS * self.speed
        if self.rates.weighted:
            overrun = min(overrun, costs.CALLBACK_OVERRUN_WORK)
        if self.current.non_resumable_calls and self.now < self._deadline + overrun:
            self.is_overrunning = True
            self._set_time(self.now, self.now + self.speed)
        else:
            self._park()

    # Threads

    @property
    def depth_limit(self) -> int:
        limit: int = self._globals["depth_limit"]
        return limit

    def _limit_depth(self) -> None:
        """While many deep stacks are parked, lower the depth limit for all threads."""
        total = 0
        if len(self.threads) > host_limits.FEW_THREADS:
            for thread in self.threads:
                if thread.stack_size is None:
                    thread.stack_size = self._hooks.stack_size(thread)
                    self.meter(costs.HOST_WORK_PER_STACK_FRAME * thread.stack_size)
                total += thread.stack_size
        crowded = total > host_limits.STACK_FRAMES and self.device.has(Fix.HOST_LIMITS)
        limit = host_limits.SHALLOW_DEPTH if crowded else host_limits.DEPTH_LIMIT
        self._globals["depth_limit"] = limit

    def start(self, thread: VmThread) -> VmThread:
        if len(self.threads) >= THREAD_LIMIT:
            raise java_error("java/lang/OutOfMemoryError", "too many threads")
        self.threads.append(thread)
        self._ready.append(thread)
        return thread

    def _switch_to(self, thread: VmThread) -> None:
        runner = self._greenlets.get(thread)
        if runner is None:
            runner = self._greenlets[thread] = greenlet.greenlet(self._run_thread)
            runner.gr_context = contextvars.copy_context()
        runner.parent = greenlet.getcurrent()
        self.current, self.is_overrunning = thread, False
        self.on_switch(thread)
        if self.native:
            self.native.enter_thread(thread)
        try:
            runner.switch()
        finally:
            self.current = self._no_thread
        thread.stack_size = None
        self._limit_depth()

    def _run_thread(self) -> None:
        """The body of a thread's greenlet."""
        thread = self.current
        try:
            self._hooks.resume(thread, self._take_interrupt())
        except Exception as error:
            self._hooks.report(error)
        while task := thread.task:
            if self._fuel < 0:
                self._park()
                continue
            thread.task = task if thread.repeats else None
            self.spend_native(costs.THREAD_SWITCH)
            try:
                task()
            except Exception as error:
                self._hooks.report(error)
        thread.alive = False
        self.threads.remove(thread)
        del self._greenlets[thread]
        self._end_slice()
        for lock in [lock for lock, monitor in self._monitors.items() if monitor.owner is thread]:
            self._release(lock)
        for joiner in thread.joiners:
            self.wake(joiner)

    def _park(self) -> None:
        greenlet.getcurrent().parent.switch()
        if error := self._take_interrupt():
            raise error

    def _take_interrupt(self) -> Thrown | None:
        throws, self.current.throws_on_waking = self.current.throws_on_waking, False
        return java_error(_INTERRUPTED) if throws else None

    def block(self, ms: int | None = None, interruptible: bool = False) -> None:
        """Block the current thread until `wake`, or for at most `ms`."""
        self.current.idle_repaints = 0
        return self._suspend(ms, interruptible)

    def _suspend(self, ms: int | None, interruptible: bool = False) -> None:
        """`block`, for a pause that the game did not ask for."""
        thread = self.current
        thread.blocked, thread.interruptible = True, interruptible
        thread.slice_ms = costs.TIME_SLICE_MS
        if ms is not None:
            # Count from the whole millisecond that the game sees, so that its timing adds up.
            self._wake_times[thread] = (self.now_ms + ms) * self.speed
        self._end_slice()
        self._park()

    def wake(self, thread: VmThread) -> None:
        """Unblock a thread. One that was in Object.wait first queues for its monitor."""
        if not thread.blocked:
            return
        self._wake_times.pop(thread, None)
        thread.blocked = thread.interruptible = False
        lock, thread.waits_on = thread.waits_on, None
        if lock is None:
            self._ready.append(thread)
            return
        monitor = self._monitors[lock]
        monitor.waiting.remove(thread)
        monitor.entering.append(thread)
        if monitor.owner is None:
            self._release(lock)

    def yield_(self) -> None:
        """Thread.yield. A thread that seems to be waiting sleeps until the next millisecond."""
        if self._spin.yield_idles(self.now) if self._spin else len(self._ready) == 1:
            return self._suspend(1)
        if self._spin:
            self.spend_native(costs.YIELD)
        self._end_slice()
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

    def interrupt(self, thread: VmThread) -> None:
        if not thread.interruptible:
            thread.interrupted = True
            return
        for other in self.threads:
            if thread in other.joiners:
                other.joiners.remove(thread)
        thread.throws_on_waking = True
        self.wake(thread)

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
            self._end_slice()
            self._park()

    def holds(self, lock: Object) -> bool:
        return lock in self._monitors and self._monitors[lock].owner is self.current

    def _owned_monitor(self, lock: Object) -> Monitor:
        if not self.holds(lock):
            raise java_error("java/lang/IllegalMonitorStateException")
        return self._monitors[lock]

    def leave(self, lock: Object | None) -> None:
        lock = lock or null_pointer()
        monitor = self._owned_monitor(lock)
        monitor.entries -= 1
        if not monitor.entries:
            self._release(lock)

    def _release(self, lock: Object) -> None:
        """Free a monitor, and pass it to the first thread in its queue."""
        monitor = self._monitors[lock]
        monitor.owner, monitor.entries = None, 0
        if monitor.entering:
            monitor.owner = monitor.entering.pop(0)
            monitor.entries = monitor.owner.entries
            self._ready.append(monitor.owner)
        elif not monitor.waiting:
            del self._monitors[lock]

    def wait(self, lock: Object, ms: int | None) -> None:
        monitor = self._owned_monitor(lock)
        self._check_interrupt()
        self.sleep_count += 1
        self.current.waits_on, self.current.entries = lock, monitor.entries
        monitor.waiting.append(self.current)
        self._release(lock)
        return self.block(ms, interruptible=True)

    def notify(self, lock: Object, everyone: bool) -> None:
        for thread in self._owned_monitor(lock).waiting[: None if everyone else 1]:
            self.wake(thread)

    def blockers(self) -> dict[VmThread, VmThread]:
        """For each thread that waits for a monitor or in `join`, the thread that it waits for."""
        self.meter(costs.HOST_WORK_PER_BLOCKER * (len(self.threads) + len(self._monitors)))
        found = {joiner: thread for thread in self.threads for joiner in thread.joiners}
        for monitor in self._monitors.values():
            if monitor.owner:
                found |= dict.fromkeys(monitor.entering, monitor.owner)
        return found

    # Saving and garbage collection

    def python_frames(self, thread: VmThread) -> Iterator[FrameType]:
        """The Python frames of a running or parked thread, innermost first."""
        runner = self._greenlets.get(thread)
        frame = sys._getframe(1) if thread is self.current else runner.gr_frame if runner else None
        yield from outward_from(frame)

    def frames(
        self, thread: VmThread, python_frames: Iterable[FrameType] | None = None
    ) -> Iterable[FrameType | JavaFrame]:
        """A thread's Python frames, or the outer ones given, with its native frames among them."""
        found = self.python_frames(thread) if python_frames is None else python_frames
        return self.native.with_native_frames(thread, found) if self.native else found

    def locks(self) -> list[Object]:
        """The objects whose monitors are in use."""
        return list(self._monitors)

    def close(self) -> None:
        """Unwind the parked threads, which Python's garbage collector would never free."""
        while self._greenlets:
            _, runner = self._greenlets.popitem()
            with contextlib.suppress(greenlet.error, ValueError):  # if it is another OS thread's
                runner.parent = greenlet.getcurrent()
                runner.throw()
