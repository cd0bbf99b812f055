"""The phone's heap under a Python game: what the game can reach, whatever its caller keeps."""

import gc
import weakref
from collections.abc import Callable, Iterable
from typing import Any

from midp.emulator.reachable import reachable_charges
from midp.errors import OutOfMemoryError
from midp.phone.heap import Charge, Heap


class PythonHeap(Heap):
    """Whether an allocation fits depends on neither the caller nor when Python last collected.

    Everything that is still alive is counted, which is quick and can only be too much. When that
    fills the heap, what the game cannot reach is written off.
    """

    def __init__(self, capacity: int, roots: Callable[[], Iterable[Any]], taken: int = 0) -> None:
        """`taken` bytes are gone for good."""
        self.capacity, self._roots = capacity, roots
        self.live = self.peak = taken
        self._sizes: dict[weakref.ref[Charge], int] = {}  # of the charges in `live`
        # Not a destructor: Python code run by the collector would swallow a KeyboardInterrupt.
        self._dead: list[weakref.ref[Charge]] = []
        self._new: set[weakref.ref[Charge]] = set()

    def begin_call(self) -> None:
        """The caller has had its turn, and may hold anything made until now.

        What is made from here on counts for as long as it is alive. A search would miss some of
        it, such as the list that a comprehension is still filling.
        """
        self._new.clear()

    def charge(self, size: int, what: str) -> Charge:
        self._forget_dead()
        if size <= self.capacity < self.live + size:
            self._make_room(size)
        if self.live + size > self.capacity:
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

    def _make_room(self, size: int) -> None:
        """From the quickest way to the slowest, until there is enough."""
        self.collect(0)
        if self.live + size > self.capacity:
            self._write_off_unreachable()
        for generation in (1, 2):
            if self.live + size > self.capacity:
                self.collect(generation)

    def _write_off_unreachable(self) -> None:
        reachable = {weakref.ref(charge) for charge in reachable_charges(self._roots())}
        for reference in self._sizes.keys() - reachable - self._new:
            self.live -= self._sizes.pop(reference)
        for reference in reachable - self._sizes.keys():  # written off, and handed back since
            if (charge := reference()) and charge.heap is self:
                self._count(charge)
        self._forget_dead()
