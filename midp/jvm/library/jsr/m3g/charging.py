"""Charging for an M3G call by what it did."""

from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.heap import scene_host_bytes


class Counted:
    """`with Counted():` charges for the steps that peers count, even if the block throws.

    What the block allocates stays on the heap until it ends, although no Java variable leads there
    yet. Otherwise each collection would forget a half-loaded scene, and any size would fit. The
    block must not call the game's code or park the thread.
    """

    __slots__ = ("_host_work_per_object", "_work")

    def __init__(self, host_work_per_object: int = 0) -> None:
        """Every step costs the host less than the phone, unless the caller says otherwise."""
        self._host_work_per_object = host_work_per_object

    def __enter__(self) -> None:
        from midp.m3g.work import Work

        self._work = Work().__enter__()
        vm().heap.pending = []

    def __exit__(self, error_type: object, *_: object) -> None:
        self._work.__exit__()
        jvm = vm()
        charges, jvm.heap.pending = jvm.heap.pending, None
        objects, values, size, draws, vertices, lights, triangles, pixels = self._work.counts
        jvm.scheduler.spend_native(
            costs.M3G_OBJECT * objects
            + costs.M3G_VALUE * values
            + size // costs.M3G_BYTES_PER_WORK
            + costs.M3G_DRAW * draws
            + costs.M3G_VERTEX * vertices
            + costs.M3G_LIGHT * lights
            + costs.M3G_TRIANGLE * triangles
            + pixels // costs.M3G_PIXELS_PER_WORK
        )
        jvm.scheduler.meter(self._host_work_per_object * objects)
        if charges:
            jvm.heap.scene_garbage.note_new(charges)
            if not error_type:
                jvm.heap.charge_host(scene_host_bytes(charges))
