"""The phone's heap for a Python game. Only what the game itself can reach takes room."""

import gc
import weakref
from collections.abc import Callable, Iterable
from typing import Any

from midp.emulator.python.reachable import reachable_charges
from midp.errors import OutOfMemoryError
from midp.phone.heap import Charge


class PythonHeap:
    """A `Heap` in which what fits depends on neither the caller nor when Python last collected.

    `live` counts every charge that Python still keeps alive. That is quick, and is an upper bound.
    Only when it exceeds the capacity do we search for what the game can really reach.
    """

    def __init__(self, capacity: int, roots: Callable[[], Iterable[Any]], taken: int = 0) -> None:
        """`taken` bytes are permanently in use."""
        self.capacity, self._roots, self._taken = capacity, roots, taken
        self.live = self.peak = taken
        self._sizes: dict[weakref.ref[Charge], int] = {}  # of the charges in `live`
        # Not a destructor: Python code run by the collector would swallow a KeyboardInterrupt.
        self._dead: list[weakref.ref[Charge]] = []
        self._new: set[weakref.ref[Charge]] = set()
        self._searched = False

    def begin_call(self) -> None:
        """Call this before each call into the game.

        Objects made during a call count for as long as they are alive, because a search would miss
        some, such as a list that a comprehension is still filling. Between calls a search misses
        nothing, so this is the time to stop counting objects that only the game's caller holds.
        """
        self._new.clear()
        if self._searched:
            reachable = self._reachable()
            for reference in self._sizes.keys() - reachable:
                self.live -= self._sizes.pop(reference)
            self._searched = False

    def charge(self, size: int, what: str) -> Charge:
        self._forget_dead()
        if self.live + size > self.capacity and not self._has_room(size):
            raise OutOfMemoryError(
                f"{what} needs {size:,} bytes, more than is free of the phone's "
                f"{self.capacity:,}-byte heap"
            )
        self.peak = min(self.peak + size, self.capacity)
        return self.charge_copy(size)

    def charge_copy(self, size: int) -> Charge:
        charge = Charge(self, size)
        self._new.add(self._count(charge))
        return charge

    def collect(self, generation: int = 2) -> None:
        """Run Python's collector, so that garbage in cycles is no longer counted."""
        gc.collect(generation)
        self._forget_dead()

    def _count(self, charge: Charge) -> weakref.ref[Charge]:
        reference = weakref.ref(charge, self._dead.append)
        self._sizes[reference] = charge.size
        self.live += charge.size
        return reference

    def _forget_dead(self) -> None:
        while self._dead:
            reference = self._dead.pop()
            self.live -= self._sizes.pop(reference, 0)
            self._new.discard(reference)

    def _has_room(self, size: int) -> bool:
        """Quickest checks first, since Python's older generations take long to collect."""
        room = self.capacity - size
        if room < 0:
            return False
        self.collect(0)
        if self.live <= room:
            return True
        reachable = self._reachable()

        def used() -> int:
            return self._taken + sum(self._sizes.get(it, 0) for it in reachable | self._new)

        for generation in (1, 2):
            if used() > room:
                self.collect(generation)
        return used() <= room

    def _reachable(self) -> set[weakref.ref[Charge]]:
        self._searched = True
        charges = reachable_charges(self._roots(), self)
        for charge in charges:
            if weakref.ref(charge) not in self._sizes:  # the caller has handed it back
                self._count(charge)
        return set(map(weakref.ref, charges))
