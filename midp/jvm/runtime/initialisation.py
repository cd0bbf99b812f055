"""Making threads wait for a class that another thread is initialising (JVM specification, 5.5).

Translated code does not check a class once its globals are linked. So before a thread runs, the
globals of the classes that it may not use yet are hidden. Its first use of one then goes to the
linker, which makes it wait.

Threads interleave differently here than on any phone, so a game could meet a deadlock that it never
met there. A thread therefore stops waiting, and uses the class as it is, if the initialiser is
waiting for that thread in turn, or has been idle for so long that it probably is.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from midp.jvm.runtime import costs
from midp.jvm.runtime.scheduler import Scheduler
from midp.jvm.runtime.threads import VmThread


@dataclass(eq=False)
class Initialisation:
    """A class whose initialiser has started and not yet ended."""

    owner: VmThread
    fields: Iterable[str]  # the identifiers of its static fields
    hidden: dict[str, Any] | None = None
    """The static fields, while they are hidden from the running thread."""
    waiters: list[VmThread] = field(default_factory=list)
    admitted: list[VmThread] = field(default_factory=list)  # those that have stopped waiting
    ended: bool = False

    def admits(self, thread: VmThread | None) -> bool:
        """Whether a thread may use the class. None is the host, which may."""
        return thread is None or thread is self.owner or thread in self.admitted

    def end(self, scheduler: Scheduler) -> None:
        self.ended = True
        for thread in self.waiters:
            scheduler.wake(thread)

    def wait(self, scheduler: Scheduler, running: Iterable["Initialisation"]) -> None:
        """Block the current thread until the initialiser ends, or the thread is admitted.

        The thread is in the middle of an instruction, so like the owner it cannot be captured.
        """
        thread, idle_ms = scheduler.current, 0
        self.waiters.append(thread)
        thread.non_resumable_calls += 1
        while not self.ended:
            holder = _held_up_by(thread, scheduler, running)
            if holder is thread or idle_ms >= costs.IDLE_INITIALISER_MS:
                self.admitted.append(thread)
                break
            start_ms = scheduler.now_ms
            scheduler.block(costs.DEADLOCK_CHECK_MS)
            if not holder.is_busy:
                idle_ms += min(scheduler.now_ms - start_ms, costs.DEADLOCK_CHECK_MS)
        thread.non_resumable_calls -= 1
        self.waiters.remove(thread)


def _held_up_by(
    thread: VmThread, scheduler: Scheduler, running: Iterable[Initialisation]
) -> VmThread:
    """The last of the chain of threads that a waiter depends on. In a deadlock it is the waiter."""
    blockers = scheduler.blockers()
    blockers |= {waiter: each.owner for each in running for waiter in each.waiters}
    last = blockers.pop(thread)
    while last in blockers:
        last = blockers.pop(last)
    return last
