"""Making Python free the large M3G objects that a game has dropped. No game can see this."""

import gc
import weakref

from midp.phone.heap import Charge

_LARGE_BYTES = 4096
_SLACK_BYTES = 4 << 20
"""Both are bytes of the phone's heap. The host takes about four times as many."""


class SceneGarbage:
    """An M3G object and its Java object refer to each other, so only Python's collector frees them.

    That runs by the number of objects made, whatever their size. It would let gigabytes of images
    pile up.
    """

    def __init__(self, heap_capacity: int) -> None:
        self._most_bytes = heap_capacity + _SLACK_BYTES
        self._unfreed: weakref.WeakSet[Charge] = weakref.WeakSet()
        self._new_bytes = 0

    def note_new(self, charges: list[Charge]) -> None:
        """A full collection is slow, so there is one only if much is sure to be garbage."""
        for charge in charges:
            if charge.size >= _LARGE_BYTES:
                self._unfreed.add(charge)
                self._new_bytes += charge.size
        if self._new_bytes > _SLACK_BYTES:
            self._new_bytes = 0
            gc.collect(generation=1)
            if sum(charge.size for charge in self._unfreed) > self._most_bytes:
                gc.collect()
