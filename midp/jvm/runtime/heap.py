"""The phone's heap under a jar: charged as objects are made, and recounted when it seems full."""

import gc
from array import array
from collections.abc import Callable, Iterable
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from midp.errors import OutOfMemoryError
from midp.jvm.runtime import costs, host_limits
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import Array, Object, String, Throwable
from midp.jvm.runtime.scheduler import Scheduler
from midp.lcdui import Font
from midp.lcdui.raster.surface import Surface
from midp.phone import Device
from midp.phone.engine import Fix
from midp.phone.heap import Charge

_PLAIN = frozenset({int, float, bool, str, bytes, array, type(None)})


class Weak:
    """Holds an object that the count does not follow, until a count finds it unreachable."""

    def __init__(self, target: Object | None) -> None:
        self.target = target


class HostData:
    """Something that Java objects hold, which takes the host's memory but none of the phone's."""

    __slots__ = ()

    def host_bytes(self) -> int:
        raise NotImplementedError


class _Reachable(NamedTuple):
    objects: list[Object]
    charges: list[Charge]
    host_data: list[HostData]
    weak: list[Weak]
    ids: dict[int, Any]  # Holding them keeps their ids from being used again.


def _holds_references(value: Object) -> bool:
    return not (isinstance(value, String) or (isinstance(value, Array) and value.typecode))


class JavaHeap:
    """A `Heap` that ignores Python's collector: `free` falls with each allocation until a count."""

    def __init__(self, capacity: int, roots: Callable[[], Iterable[Any]]) -> None:
        self.free = self.capacity = capacity
        self.lowest_free = capacity
        self.collection_wanted = False
        """System.gc() was called. Many games do so every frame, so it waits until it would show."""
        self.host_capacity = self.host_free = host_limits.MEMORY_BYTES + 2 * capacity
        self._roots = roots

    @property
    def peak(self) -> int:
        return self.capacity - min(self.lowest_free, self.free)

    def charge(self, size: int, what: str) -> Charge:
        self.free -= size
        if self.free < 0:
            self.collect(size)
        return Charge(self, size)

    def charge_copy(self, size: int) -> Charge:
        return Charge(self, size)

    def charge_host(self, size: int) -> None:
        """Note the host's memory for something to come. Too much is an OutOfMemoryError.

        Until then the jar cannot tell: this count takes no time, and frees nothing.
        """
        self.host_free -= size
        if self.host_free < 0:
            found = self._trace(list(self._roots()))
            used = size + sum(each.host_bytes() for each in found.objects)
            used += sum(each.host_bytes() for each in found.host_data)
            if used > self.host_capacity and vm().device.has(Fix.HOST_LIMITS):
                vm().scheduler.spend(costs.OBJECT_AT_HOST_LIMIT * len(found.objects))
                self.host_free = 0
                raise OutOfMemoryError(
                    f"the game's objects need over {self.host_capacity >> 20} MB of host memory"
                )
            # Not exactly what is left, or a game close to the limit would be counted for ever.
            self.host_free = max(self.host_capacity - used, self.host_capacity // 8)

    def charge_host_unchecked(self, size: int) -> None:
        """The same, for where nothing may be thrown. `check_host` runs when a thread next polls."""
        self.host_free -= size

    def check_host(self) -> None:
        """Count only once well overdrawn, so a thread that catches the error can still park."""
        if self.host_free < -host_limits.OVERDRAFT_BYTES:
            self.charge_host(0)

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

    def _count(self, roots: list[Any]) -> int:
        found = self._trace(roots)
        for reference in found.weak:
            if id(reference.target) not in found.ids:
                reference.target = None
        count = len(found.objects) + costs.COLLECTION_EXTRA_OBJECTS
        vm().scheduler.spend(costs.OBJECT_COLLECTED * count)
        sizes = [each.heap_bytes() for each in found.objects]
        pairs = zip(found.objects, sizes, strict=True)
        large = (pair for pair in pairs if pair[1] > costs.LARGE_OBJECT_BYTES)
        vm().scheduler.meter(sum(size for each, size in large if _holds_references(each)))
        return sum(sizes) + sum(charge.size for charge in found.charges)

    @staticmethod
    def _trace(level: list[Any]) -> _Reachable:
        found = objects, charges, host_data, weak, seen = _Reachable([], [], [], [], {})
        while level:
            holders = []
            for item in level:
                if type(item) in _PLAIN or id(item) in seen:
                    continue
                seen[id(item)] = item
                if isinstance(item, Object):
                    objects.append(item)
                    holders.append(item)
                    if isinstance(item, Throwable) and (trace := getattr(item, "trace", None)):
                        seen[id(trace)] = trace  # which is long, and holds no object
                elif isinstance(item, Charge):
                    charges.append(item)
                elif isinstance(item, Weak):
                    weak.append(item)
                elif isinstance(item, HostData):
                    host_data.append(item)
                elif not isinstance(item, _OUTSIDE):
                    holders.append(item)
            level = gc.get_referents(*holders)
        return found


_OUTSIDE = (type, FunctionType, ModuleType, Device, JavaHeap, Font, Surface, Scheduler)
