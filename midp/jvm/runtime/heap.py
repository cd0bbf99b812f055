"""The phone's heap under a jar: charged as objects are made, and recounted when it seems full."""

import gc
from collections.abc import Callable, Iterable
from types import FunctionType, ModuleType
from typing import Any

from midp.errors import OutOfMemoryError
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import Object
from midp.jvm.runtime.scheduler import Scheduler
from midp.lcdui import Font
from midp.lcdui.sheet import Sheet
from midp.phone import Device
from midp.phone.heap import Charge, Heap

_WORK_PER_OBJECT = 8
_PLAIN = frozenset({int, float, bool, str, bytes, type(None)})
_OUTSIDE = (type, FunctionType, ModuleType, Device, Heap, Font, Sheet, Scheduler)


class Weak:
    """Holds an object that the count does not follow, until a count finds it unreachable."""

    def __init__(self, target: Object | None) -> None:
        self.target = target


class JavaHeap(Heap):
    """Python's collector has no say here: `free` falls with each allocation until a recount."""

    def __init__(self, capacity: int, roots: Callable[[], Iterable[Any]]) -> None:
        self.free = self.capacity = capacity
        self.lowest_free = capacity
        self.collection_wanted = False
        """System.gc() was called. Many games do so every frame, so it waits until it would show."""
        self._roots = roots

    @property
    def peak(self) -> int:  # type: ignore[override]
        return self.capacity - min(self.lowest_free, self.free)

    def charge(self, size: int, what: str) -> Charge:
        self.free -= size
        if self.free < 0:
            self.collect(size)
        return Charge(self, size)

    def reserve(self, size: int) -> None:
        """Make sure that the next `size` bytes can be allocated."""
        if size > self.free:
            self.charge(size, "")
            self.free += size

    def collect_if_wanted(self, *in_hand: Object) -> None:
        """`in_hand` is what the library is using, which no Java variable may hold any more."""
        if self.collection_wanted:
            self.collect(0, *in_hand)

    def collect(self, size: int, *in_hand: Object) -> None:
        """Recount what is reachable. `size` bytes are charged already, for something to come."""
        self.lowest_free = min(self.lowest_free, self.free + size)
        self.collection_wanted = False
        self.free = max(self.capacity - self._count([*self._roots(), *in_hand]), 0)
        if size > self.free:
            raise OutOfMemoryError(
                f"{size:,} bytes are needed, and {self.free:,} of the phone's "
                f"{self.capacity:,} are free"
            )
        self.free -= size

    def _count(self, level: list[Any]) -> int:
        total = objects = 0
        seen: dict[int, Any] = {}  # Holding them keeps their ids from being used again.
        weak = []
        while level:
            holders = []
            for item in level:
                if type(item) in _PLAIN or id(item) in seen:
                    continue
                seen[id(item)] = item
                if isinstance(item, Object):
                    total += item.heap_bytes()
                    objects += 1
                    holders.append(item)
                elif isinstance(item, Charge):
                    total += item.size
                elif isinstance(item, Weak):
                    weak.append(item)
                elif not isinstance(item, _OUTSIDE):
                    holders.append(item)
            level = gc.get_referents(*holders)
        for reference in weak:
            if id(reference.target) not in seen:
                reference.target = None
        vm().scheduler.spend(_WORK_PER_OBJECT * (objects + 100))
        return total
