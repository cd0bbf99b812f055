"""The phone's memory budget, which live images and layers count against."""

import sys


class Charge:
    """Bytes of a heap, held by whatever was allocated. They are taken while a game can reach it."""

    __slots__ = ("__weakref__", "heap", "size")

    def __init__(self, heap: "Heap", size: int) -> None:
        self.heap, self.size = heap, size


class Heap:
    """A heap that is never full, for objects outside any game. Each kind of game has a subclass."""

    capacity = sys.maxsize
    live = 0
    """At least the bytes that are reachable, if the subclass keeps count."""
    peak = 0
    """The high-water mark, counting garbage until the heap fills, as phones do."""

    def charge(self, size: int, what: str) -> Charge:
        """Take `size` bytes for as long as the result is kept, or raise OutOfMemoryError."""
        return self.charge_copy(size)

    def charge_copy(self, size: int) -> Charge:
        """Take bytes without asking if they fit: for a copy, or an object from a save state."""
        return Charge(self, size)
