"""The phone's memory budget, which live images and layers count against."""

import gc

from midp.errors import OutOfMemoryError


class Heap:
    """Counts bytes. Whether an allocation fits never depends on when Python last collected."""

    def __init__(self, capacity: int, live: int = 0) -> None:
        self.capacity = capacity
        self.live = live  # at least what is reachable: it includes uncollected cycles
        self.peak = live  # the high-water mark, counting garbage until the heap fills, as phones do

    def charge(self, size: int, what: str) -> "Charge":
        """Take `size` bytes for as long as the result is kept, or raise OutOfMemoryError."""
        for generation in range(3):  # the young generations are quick, and usually enough
            if self.live + size <= self.capacity or size > self.capacity:
                break
            gc.collect(generation)
        if self.live + size > self.capacity:
            raise OutOfMemoryError(
                f"{what} needs {size:,} bytes, more than is free of the phone's "
                f"{self.capacity:,}-byte heap"
            )
        self.peak = min(self.peak + size, self.capacity)
        return Charge(self, size)


class Charge:
    """Held by whatever was allocated; the bytes go back when it dies."""

    __slots__ = ("heap", "size")

    def __init__(self, heap: Heap, size: int) -> None:
        self.heap, self.size = heap, size
        heap.live += size

    def __del__(self) -> None:
        self.heap.live -= self.size
