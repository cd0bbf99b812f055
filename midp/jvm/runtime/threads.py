"""The records of a thread and of a monitor. The scheduler changes them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from midp.jvm.runtime import costs
from midp.jvm.runtime.objects import Object

NORMAL_PRIORITY = 5


@dataclass(eq=False)
class VmThread:
    """A thread of execution, such as a game's Thread, the event thread or a Timer's thread."""

    name: str
    task: Callable[[], Any] | None
    """What it has yet to start. With `repeats`, this is run again until it is set to None."""
    repeats: bool = False
    java_thread: Object | None = None  # its java.lang.Thread, once it has one
    slice_ms: int = costs.TIME_SLICE_MS  # the length of its next time slice
    alive: bool = True
    non_resumable_calls: int = 0  # how many calls of `call_non_resumable` it is inside
    saved_frames: list[Any] = field(default_factory=list)
    """The outer frames, from a save state, that it has yet to return to. See `stacks`."""
    stack_size: int | None = None  # cached until the thread next runs
    blocked: bool = False
    interruptible: bool = False
    interrupted: bool = False
    """An interrupt is pending, and will be thrown when the thread next sleeps, waits or joins."""
    throws_on_waking: bool = False
    waits_on: Object | None = None
    entries: int = 1  # the entry count that it will have on the monitor that it is queueing for
    joiners: list[VmThread] = field(default_factory=list)
    idle_repaints: int = 0  # how many of its repaints have added no picture since it last blocked
    priority: int = NORMAL_PRIORITY
    times_overtaken: int = 0  # since it last ran

    @property
    def is_busy(self) -> bool:
        """Whether it has used up a time slice since it last blocked."""
        return self.slice_ms == costs.BUSY_TIME_SLICE_MS


@dataclass
class Monitor:
    """An object's lock. It exists only while a thread owns it or waits on it."""

    owner: VmThread | None = None
    entries: int = 0
    entering: list[VmThread] = field(default_factory=list)
    waiting: list[VmThread] = field(default_factory=list)
