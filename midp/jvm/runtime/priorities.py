"""Which ready thread gets the next time slice.

Threads of one priority take turns in order. A thread of higher priority may go ahead of the one
whose turn it is, but only as many times in a row as their priorities differ, so none starves. The
phone's own threads are never overtaken: keys and pictures come as promptly whatever a game sets.
"""

from collections import deque

from midp.jvm.runtime.threads import VmThread


def choose_next(ready: deque[VmThread]) -> None:
    """Move the thread that should run next to the front of the queue."""
    first = best = ready[0]
    for thread in ready:
        if thread.priority > best.priority:
            best = thread
        if thread.repeats:
            break
    if first.times_overtaken < best.priority - first.priority:
        first.times_overtaken += 1
        ready.remove(best)
        ready.appendleft(best)
    ready[0].times_overtaken = 0
