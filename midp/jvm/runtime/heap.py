"""The phone's heap under a jar.

Allocations are subtracted from the free bytes. A collection works out the free bytes again by
tracing what is reachable; the memory itself is freed by Python, whenever it likes.
"""

import gc
from array import array
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from midp.errors import OutOfMemoryError
from midp.jvm.runtime import costs, host_limits
from midp.jvm.runtime.objects import Array, Object, String, Throwable, is_scene_object
from midp.jvm.runtime.scene_garbage import SceneGarbage
from midp.jvm.runtime.scheduler import Scheduler
from midp.lcdui import Font
from midp.lcdui.raster.surface import Surface
from midp.media.clip import Clip
from midp.phone import Device
from midp.phone.engine import Fix
from midp.phone.heap import Charge

_Roots = Callable[[], list[Any]]
_LEAF_TYPES = frozenset({int, float, bool, str, bytes, array, type, type(None)})


class WeakPointer:
    """A reference that tracing does not follow. A collection clears it if the target is garbage."""

    def __init__(self, target: Object | None) -> None:
        self.target = target


class HostData:
    """A base for data in Java objects that takes the host's memory but none of the phone's."""

    __slots__ = ()

    def host_bytes(self) -> int:
        raise NotImplementedError


class _Reachable(NamedTuple):
    objects: list[Object]
    charges: list[Charge]
    scene_charges: list[Charge]
    """Those of the charges that belong to M3G's objects, whether or not Java has seen them."""
    host_data: list[HostData | Clip]
    weak: list[WeakPointer]
    by_id: dict[int, Any]
    """Everything visited. Holding the objects prevents their ids from being reused."""


def _holds_references(value: Object) -> bool:
    return not (isinstance(value, String) or (isinstance(value, Array) and value.typecode))


def scene_host_bytes(charges: list[Charge]) -> int:
    """Roughly the host's memory for the M3G objects that hold these charges."""
    on_phone = sum(charge.size for charge in charges)
    fixed = costs.HOST_BYTES_PER_SCENE_OBJECT * len(charges)
    return fixed + costs.HOST_BYTES_PER_SCENE_BYTE * on_phone


class JavaHeap:
    """The `Heap` of a jar. `free` falls with each allocation, and rises only in a collection."""

    __slots__ = ("__dict__", "__weakref__", "free")  # Native code needs `free` at a fixed place.

    SAVED = ("free", "lowest_free", "collection_wanted", "host_free")

    def __init__(self, device: Device, scheduler: Scheduler, roots: _Roots) -> None:
        self.free = self.lowest_free = self.capacity = device.profile.heap_kb * 1024
        self.collection_wanted = False
        """System.gc() was called. Many games do so every frame, so it is put off until needed."""
        self.host_capacity = self.host_free = host_limits.MEMORY_BYTES + 2 * self.capacity
        self.pending: list[Charge] | None = None
        """While a library call sets this, new charges are added to it, and survive collections."""
        self.scene_garbage = SceneGarbage(self.capacity)
        self._device, self._scheduler, self._roots = device, scheduler, roots

    @property
    def peak(self) -> int:
        return self.capacity - min(self.lowest_free, self.free)

    def charge(self, size: int, what: str) -> Charge:
        self.free -= size
        if self.free < 0:
            self.collect(size)
        charge = Charge(self, size)
        if self.pending is not None:
            self.pending.append(charge)
        return charge

    def charge_copy(self, size: int) -> Charge:
        return Charge(self, size)

    def charge_host(self, size: int) -> None:
        """Charge the host's allowance for memory about to be used, or raise OutOfMemoryError.

        Short of that error the jar sees nothing: the recount takes no time and frees nothing.
        """
        self.host_free -= size
        if self.host_free < 0:
            found = self._trace(self._roots())
            used = size + sum(each.host_bytes() for each in found.objects)
            used += sum(each.host_bytes() for each in found.host_data)
            used += scene_host_bytes(found.scene_charges)
            if used > self.host_capacity and self._device.has(Fix.HOST_LIMITS):
                self._scheduler.spend_native(costs.OBJECT_AT_HOST_LIMIT * len(found.objects))
                self.host_free = 0
                raise OutOfMemoryError(
                    f"the game's objects need over {self.host_capacity >> 20} MB of host memory"
                )
            # Leave some slack, or a game close to the limit would be recounted at every charge.
            self.host_free = max(self.host_capacity - used, self.host_capacity // 8)

    def charge_host_unchecked(self, size: int) -> None:
        """Like `charge_host`, but never raises. `check_host` runs when a thread next polls."""
        self.host_free -= size

    def check_host(self) -> None:
        """Recount only when well overdrawn, so a thread that catches the error can still park."""
        if self.host_free < -host_limits.OVERDRAFT_BYTES:
            self.charge_host(0)

    def reserve(self, size: int) -> None:
        """Make sure that the next `size` bytes can be allocated."""
        if size > self.free:
            self.charge(size, "")
            self.free += size

    def collect_if_wanted(self, *extra_roots: Object) -> None:
        """`extra_roots` are objects in use by the library, which no Java variable may hold."""
        if self.collection_wanted:
            self.collect(0, *extra_roots)

    def collect(self, size: int, *extra_roots: Object) -> None:
        """Collect garbage. `size` bytes are already charged, for an object about to be made."""
        self.lowest_free = min(self.lowest_free, self.free + size)
        self.collection_wanted = False
        roots = [*self._roots(), *extra_roots, self.pending]
        self.free = max(self.capacity - self._live_bytes(roots), 0)
        if size > self.free:
            raise OutOfMemoryError(
                f"{size:,} bytes are needed, and {self.free:,} of the phone's "
                f"{self.capacity:,} are free"
            )
        self.free -= size

    def _live_bytes(self, roots: list[Any]) -> int:
        """Trace from the roots, clear weak references, and charge the time that this takes."""
        found = self._trace(roots)
        for reference in found.weak:
            if id(reference.target) not in found.by_id:
                reference.target = None
        count = len(found.objects) + len(found.scene_charges) + costs.COLLECTION_EXTRA_OBJECTS
        self._scheduler.spend_native(costs.OBJECT_COLLECTED * count)
        sizes = [each.heap_bytes() for each in found.objects]
        pairs = zip(found.objects, sizes, strict=True)
        large = (pair for pair in pairs if pair[1] > costs.LARGE_OBJECT_BYTES)
        traced = sum(size for each, size in large if _holds_references(each))
        self._scheduler.meter(costs.HOST_WORK_PER_BYTE_TRACED * traced)
        self._scheduler.meter(costs.HOST_WORK_PER_SCENE_OBJECT_TRACED * len(found.scene_charges))
        return sum(sizes) + sum(charge.size for charge in found.charges)

    @staticmethod
    def _trace(level: list[Any]) -> _Reachable:
        found = _Reachable([], [], [], [], [], {})
        objects, charges, scene_charges, host_data, weak, seen = found
        while level:
            holders = []
            for item in level:
                if type(item) in _LEAF_TYPES or id(item) in seen:
                    continue
                seen[id(item)] = item
                if isinstance(item, Object):
                    objects.append(item)
                    holders.append(item)
                    if isinstance(item, Throwable) and (trace := getattr(item, "trace", None)):
                        seen[id(trace)] = trace  # Skip it: it is long, and holds no object.
                elif isinstance(item, Charge):
                    charges.append(item)
                elif isinstance(item, WeakPointer):
                    weak.append(item)
                elif isinstance(item, _HOST_DATA_TYPES):
                    host_data.append(item)
                elif not isinstance(item, _UNTRACED_TYPES):
                    holders.append(item)
                    if is_scene_object(item):
                        scene_charges.append(item.charge)
            level = gc.get_referents(*holders)
        return found


_HOST_DATA_TYPES = HostData, Clip
_UNTRACED_TYPES = (
    *(type, FunctionType, ModuleType, Device, JavaHeap, Font, Surface, Scheduler),
    float,  # a subclass, if the jar runs in fixed point
)
