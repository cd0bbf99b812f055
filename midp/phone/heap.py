"""The phone's memory budget, which live images and layers count against."""

from __future__ import annotations

import sys
from typing import Protocol


class Charge:
    """Bytes of a heap, held by whatever was allocated. They are taken while a game can reach it."""

    __slots__ = ("__weakref__", "heap", "size")

    def __init__(self, heap: Heap, size: int) -> None:
        self.heap, self.size = heap, size


class Heap(Protocol):
    """What the MIDP classes need of a heap. Python games and jars each bring their own."""

    capacity: int  # in bytes

    @property
    def peak(self) -> int:
        """The most bytes ever in use. Garbage counts until the heap fills, as on a phone."""

    def charge(self, size: int, what: str) -> Charge:
        """Take `size` bytes for as long as the result is kept, or raise OutOfMemoryError."""

    def charge_copy(self, size: int) -> Charge:
        """Take bytes without asking if they fit: for a copy, or an object from a save state."""


class UnlimitedHeap:
    """The heap of objects outside any game. It counts nothing, and is never full."""

    capacity, peak = sys.maxsize, 0

    def charge(self, size: int, what: str = "") -> Charge:
        return Charge(self, size)

    charge_copy = charge
