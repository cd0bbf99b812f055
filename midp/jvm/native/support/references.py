"""Reference counts.

Native variables do not count their references. That is safe while no object is freed, so:

- An object that is new, or that loses its last reference, goes into the thread's KEPT list.
- Before Python runs, the references in native frames are *pinned*: put into that list too.
- The list is emptied when native code returns to Python. If it grows past KEPT_LIMIT before that,
  it is cut down to what the frames still hold.
- Python may enter native code again during a call. The items before KEPT_START then belong to the
  outer native frames, and the inner ones leave them alone.
"""

from midp.jvm.native.cpython import ITEMS, LIST_CAPACITY, SIZE, TYPE, WORD
from midp.jvm.native.layout import (
    ARGUMENT_COUNT,
    FLAGS,
    FRAME_BYTES,
    KEPT,
    KEPT_LIMIT,
    KEPT_START,
    PINNED,
    REFERENCE_COUNT,
    SITE_LISTS,
    STACK,
)
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.primitives import (
    Py_DecRef,
    PyList_Append,
    PyList_SetSlice,
    load,
    load32,
    store,
    store32,
)

NULL = id(None)
"""Java's null. An address of 0 means that there is no object at all."""
SPARE_KEPT = 500
KEPT_PER_PYTHON_CALL = 100
"""Each call of Python counts as so many items, since it may leave a heap's worth of garbage."""


@inline
def type_of(value: int) -> int:
    return load(value + TYPE)


@inline
def incref(value: int) -> int:
    """Count a reference, and return it. CPython's immortal objects have negative counts."""
    count = load32(value)
    if count >= 0:
        store32(value, count + 1)
    return value


@inline
def decref(value: int) -> None:
    """Drop a reference to an object that no native variable holds, or that is pinned."""
    count = load32(value)
    if count > 1:
        store32(value, count - 1)
    else:
        Py_DecRef(value)


@inline
def append_owned(items: int, value: int) -> None:
    """Append to a list, which takes over the caller's reference."""
    size = load(items + SIZE)
    if size < load(items + LIST_CAPACITY):
        store(load(items + ITEMS) + WORD * size, value)
        store(items + SIZE, size + 1)
    elif not PyList_Append(items, value):
        Py_DecRef(value)


@routine
def keep(run: int, value: int) -> int:
    """Pass a counted reference to the KEPT list, and return it."""
    append_owned(load(load(run + STACK) + KEPT), value)
    return value


@inline
def release(run: int, value: int) -> None:
    """Drop a reference to an object that a native variable may hold."""
    count = load32(value)
    if count > 1:
        store32(value, count - 1)
    elif count == 1:
        keep(run, value)


@routine
def store_reference(run: int, slot: int, value: int) -> None:
    old = load(slot)
    store(slot, incref(value))
    if old:
        release(run, old)


@inline
def site_at(header: int) -> int:
    return load(header) & ~FLAGS


@routine
def pin(run: int, header: int, again: int) -> None:
    """Pin the frames from `header` down to the entry from Python.

    Unless `again`, it stops at the first frame that is pinned, whose callers are pinned too.
    """
    site = site_at(header)
    while load(site + FRAME_BYTES) and (again or not load(header) & PINNED):
        store(header, load(header) | PINNED)
        header -= load(site + FRAME_BYTES)
        offsets = site + SITE_LISTS + WORD * load(site + ARGUMENT_COUNT)
        for index in range(load(site + REFERENCE_COUNT)):
            keep(run, incref(load(header + load(offsets + WORD * index))))
        site = site_at(header)


@inline
def trim_kept(run: int, top: int) -> None:
    """If much has piled up, free what no frame holds. It does not protect a call's arguments."""
    stack = load(run + STACK)
    kept, start = load(stack + KEPT), load(stack + KEPT_START)
    end = load(kept + SIZE)
    if end > load(stack + KEPT_LIMIT):
        pin(run, top, True)
        PyList_SetSlice(kept, start, end, 0)
        store(stack + KEPT_LIMIT, 2 * load(kept + SIZE) - start + SPARE_KEPT)
