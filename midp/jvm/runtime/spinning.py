"""Finding loops that only wait, on a phone with weights.

A game that spins on the clock, the keys, `Thread.yield` or `repaint` would go round fifty times as
often on a fast phone as on `generic`, at the host's expense and to no purpose. Such a loop is
paused, which the game can tell only by counting its turns. Loops that do real work are left alone.
"""

from midp.jvm.runtime import costs
from midp.jvm.runtime.rates import Rates


class SpinDetector:
    """Is told the time, in work, of each call that a game may spin on, and decides on a pause."""

    def __init__(self, rates: Rates, speed: int) -> None:
        self._speed, self._native, self._pace = speed, rates.native, rates.pace
        self._last_query = self._last_yield = self._last_repaint = 0
        self._queries = 0  # how many in a row have had little work between them
        self._slack = 0
        self._free_yields = costs.FREE_YIELDS
        self._queried = self._repainted = False  # since the last yield

    def query_pause(self, now: int, figure: int) -> int:
        """The extra work for a reading of the clock or the keys, whose own cost is `figure`.

        A block's work is charged on entering it, so the gaps between the readings of one loop are
        uneven. The slack evens them out.
        """
        own_work = figure * self._native
        most_slack = costs.SPIN_WORK + costs.SPIN_SLACK * self._native
        slack = self._slack + costs.SPIN_WORK + own_work - (now - self._last_query)
        self._queries = self._queries + 1 if slack >= 0 else 0
        self._slack = slack if 0 <= slack < most_slack else most_slack
        spinning = self._queries > costs.BUSY_CLOCK_READS
        pause = self._speed // costs.SPINNING_QUERIES_PER_MS if spinning else 0
        self._last_query, self._queried = now + pause, True
        self._last_yield += own_work
        return pause

    def note_switch(self) -> None:
        """A time slice has ended. The cost of that is no sign of work between two readings."""
        self._last_query += costs.THREAD_SWITCH * self._native

    def yield_idles(self, now: int) -> bool:
        """Whether a yield should sleep until the next millisecond.

        It does in a loop that waits for the clock, the keys or the display. Any other run of yields
        may be a wait for another thread or a counted loop, and is quick until it grows very long.
        """
        gap = now - self._last_yield
        if gap >= costs.WORK_BETWEEN_YIELDS:
            self._free_yields = min(self._free_yields + gap // self._speed, costs.FREE_YIELDS)
            idles = self._repainted
        else:
            idles = self._repainted or self._queried or not self._free_yields
            self._free_yields -= not idles
        self._queried = self._repainted = False
        own_work = (costs.YIELD + costs.THREAD_SWITCH) * self._native
        self._last_yield = (now // self._speed + 1) * self._speed if idles else now + own_work
        return idles

    def repaint_pause(self, now: int, count: int) -> int:
        """The extra work for a `repaint` that adds no picture: a thread's `count`th since it slept.

        The loop is slowed to its pace on `generic`, but not to less than one turn a picture.
        """
        gap, pause = now - self._last_repaint, 0
        if count > costs.FREE_REPAINTS:
            java_work = max(gap - costs.REPAINT * self._native, 0)
            spare = max(costs.PICTURE_MS * self._speed - gap, 0)
            pause = min((java_work + costs.INVOKE) * (self._pace - 1), spare)
            if pause >= self._speed:  # The thread will sleep, and so wake on a whole millisecond.
                pause += -(now + pause) % self._speed
            self._repainted = True
        self._last_repaint = now + pause
        return pause
