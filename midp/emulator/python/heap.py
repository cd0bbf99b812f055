"""The phone's heap under a Python game: what the game can reach, whatever its caller keeps."""

import gc
import weakref
from collections.abc import Callable, Iterable
from typing import Any

from midp.emulator.python.reachable import reachable_charges
from midp.errors import OutOfMemoryError
from midp.phone.heap import Charge


class PythonHeap:
    """A `Heap` in which what fits depends on neither the caller nor when Python last collected.

    `live` counts everything that is still alive, which is quick and can only be too much. When
    that fills the heap, only what the game can reach is counted.
    """

    def __init__(self, capacity: int, roots: Callable[[], Iterable[Any]], taken: int = 0) -> None:
        """`taken` bytes are gone for good."""
        self.capacity, self._roots, self._taken = capacity, roots, taken
        self.live = self.peak = taken
        self._sizes: dict[weakref.ref[Charge], int] = {}  # of the charges in `live`
        # Not a destructor: Python code run by the collector would swallow a KeyboardInterrupt.
        self._dead: list[weakref.ref[Charge]] = []
        self._new: set[weakref.ref[Charge]] = set()
        self._searched = False

    def begin_call(self) -> None:
        """The caller has had its turn, and may hold anything made until now.

        What is made from here on counts for as long as it is alive. A search would miss some of
        it, such as the list that a comprehension is still filling. Between calls it misses
        nothing, so this is when what only the caller holds is forgotten.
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
        """Tries the quick ways first: Python's older generations take long to collect."""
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
