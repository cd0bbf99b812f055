"""Type tests and allocation."""

import sys

from midp.jvm.native import layout
from midp.jvm.native.cpython import (
    ANCESTORS,
    BASE_CLASS,
    INSTANCE_SIZE,
    ITEMS,
    SIZE,
    TUPLE_ITEMS,
    WORD,
    slot_offset,
)
from midp.jvm.native.layout import FUEL, HEAP_FREE_SLOT
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.calls import call_python
from midp.jvm.native.support.numbers import count_at, integer_of, store_integer
from midp.jvm.native.support.primitives import (
    Py_DecRef,
    PyErr_Clear,
    PyGC_Disable,
    PyGC_Enable,
    PyLong_AsLongLong,
    PyLong_FromLongLong,
    PyObject_GetAttr,
    PyObject_SetAttr,
    PySequence_Repeat,
    PySet_Contains,
    PyTuple_New,
    PyType_GenericAlloc,
    below,
    load,
    load32,
    store,
)
from midp.jvm.native.support.references import (
    NULL,
    decref,
    incref,
    keep,
    site_at,
    store_reference,
    trim_kept,
    type_of,
)
from midp.jvm.runtime import costs
from midp.jvm.runtime.objects import Array, Object

ARRAY_DATA, ARRAY_LENGTH = slot_offset(Array, "data"), slot_offset(Array, "array_length")
_LARGE_MATRIX = 256
_ALLOWANCE, _LEFT, _OVERRUNS = map(sys.intern, ("allowance", "left", "is_overrunning"))
_ONE_NONE = [None]
_JAVA_TYPES, _ELEMENT = sys.intern("java_types"), sys.intern("element")


@inline
def extends(value: int, cls: int) -> bool:
    """Whether an object is of this Python class or a subclass. Each has a single base."""
    own, wanted = load(type_of(value) + ANCESTORS), load(cls + ANCESTORS)
    steps = load(own + SIZE) - load(wanted + SIZE)
    return steps >= 0 and load(own + TUPLE_ITEMS + WORD * steps) == cls


@routine
def has_fields_of(value: int, cls: int) -> bool:
    return cls != 0 and extends(value, cls)


@inline
def slot_of_type(holder: int, offset: int, cls: int) -> int:
    """The object in a slot if it is of exactly this class, or 0. A constructor may not have run."""
    value = load(holder + offset)
    return value if value and type_of(value) == cls else 0


@routine
def _test_type(value: int, target: int) -> int:
    if not extends(value, id(Object)):
        return -1
    name = incref(target) if type_of(target) == id(str) else PyObject_GetAttr(target, id(_ELEMENT))
    names = PyObject_GetAttr(value, id(_JAVA_TYPES))
    result = PySet_Contains(names, name)
    Py_DecRef(names)
    Py_DecRef(name)
    return result


@routine
def is_instance(run: int, value: int, target: int) -> int:
    """1 if an object is of a Java type, 0 if not, and -1 if it is no Java object at all.

    `target` is the type's name, or the class of an array whose elements have the type.
    """
    cls = type_of(value)
    entry = run + layout.TYPE_CACHE + (cls + 2 * target & layout.TYPE_CACHE_BYTES - 4 * WORD)
    if load(entry) != cls or load(entry + WORD) != target:
        store(entry, cls)
        store(entry + WORD, target)
        store(entry + 2 * WORD, _test_type(value, target))
    return load(entry + 2 * WORD)


@inline
def elements_of(array: int) -> int:
    """The list or array.array behind a Java array, or 0 if the object is something else."""
    return load(array + ARRAY_DATA) if load(type_of(array) + BASE_CLASS) == id(Array) else 0


@routine
def store_element(run: int, array: int, index: int, value: int) -> bool:
    """Store into an array of references. Returns False, having done nothing, if that throws."""
    items = elements_of(array)
    if not items or type_of(items) != id(list) or not below(index, load(items + SIZE)):
        return False
    if index >= count_at(array + ARRAY_LENGTH):  # A Vector's list can outgrow its `elementData`.
        return False
    if value != NULL and is_instance(run, value, type_of(array)) != 1:
        return False
    store_reference(run, load(items + ITEMS) + WORD * index, value)
    return True


@inline
def has_room(run: int, size: int) -> bool:
    """Whether the phone can allocate so many bytes without collecting garbage."""
    return size < count_at(load(run + HEAP_FREE_SLOT))


@inline
def _charge_heap(run: int, size: int) -> None:
    slot = load(run + HEAP_FREE_SLOT)
    store_integer(slot, count_at(slot) - size)


@inline
def spend(run: int, work: int) -> None:
    store(run + FUEL, load(run + FUEL) - work)


@inline
def spend_copying(run: int, work: int) -> None:
    spend(run, work * load(run + layout.COPY_RATE))


@routine
def allocate(run: int, size: int) -> None:
    """`VirtualMachine.allocate`, once `has_room` has been asked."""
    _charge_heap(run, size)
    spend_copying(run, size // costs.BYTES_ALLOCATED_PER_WORK)


@routine
def set_capacity(run: int, slot: int, capacity: int, element_bytes: int) -> bool:
    """Charge for a container's new storage, and note its capacity. False if there is no room."""
    if capacity < 0 or not has_room(run, element_bytes * capacity):
        return False
    allocate(run, element_bytes * capacity)
    store_integer(slot, capacity)
    return True


@inline
def _without_collecting(was_enabled: int, made: int) -> int:
    """Call it as `_without_collecting(PyGC_Disable(), allocation)`. It turns the collector back on.

    An allocation could otherwise start Python's collector, which cannot see what native frames
    hold. Returns a counted reference, or 0 if the host's memory has run out.
    """
    if was_enabled:
        PyGC_Enable()
    if not made:
        PyErr_Clear()
    return made


@routine
def new_blank(run: int, cls: int) -> int:
    """A kept object whose slots are unset, or 0."""
    made = _without_collecting(PyGC_Disable(), PyType_GenericAlloc(cls, 0))
    return keep(run, made) if made else 0


@routine
def _repeated(sequence: int, count: int) -> int:
    return _without_collecting(PyGC_Disable(), PySequence_Repeat(sequence, count))


@routine
def new_list(run: int, count: int) -> int:
    """A kept Python list of so many Nones, or 0."""
    made = _repeated(id(_ONE_NONE), count)
    return keep(run, made) if made else 0


@routine
def new_tuple(count: int) -> int:
    """A counted reference to a tuple whose items must be set at once, or 0."""
    return _without_collecting(PyGC_Disable(), PyTuple_New(count))


@routine
def attribute(holder: int, name: int) -> int:
    """A plain attribute that the holder is known to have, and so keeps alive."""
    value = PyObject_GetAttr(holder, name)
    decref(value)
    return value


@routine
def set_integer(holder: int, name: int, value: int) -> bool:
    """Set a plain attribute that the holder has already. False if the host's memory has run out."""
    box = PyLong_FromLongLong(value)
    is_set = box != 0 and PyObject_SetAttr(holder, name, box) == 0
    Py_DecRef(box)
    if not is_set:
        PyErr_Clear()
    return is_set


@inline
def _prototype(run: int, top: int) -> int:
    """The items of the tuple that the site's link holds, or 0. See `links.Links`."""
    link = load(run + load(site_at(top) + layout.OPERAND))
    return link + TUPLE_ITEMS if link else 0


@routine
def new_instance(run: int, top: int) -> int:
    """Stands in for a class's allocator, by copying a zeroed instance."""
    prototype = _prototype(run, top)
    if not prototype or not has_room(run, integer_of(load(prototype + WORD))):
        return call_python(run, top)
    trim_kept(run, top)
    zeroed = load(prototype)
    made = new_blank(run, type_of(zeroed))
    if not made:
        return call_python(run, top)
    _charge_heap(run, integer_of(load(prototype + WORD)))
    for index in range((load(type_of(zeroed) + INSTANCE_SIZE) - SIZE) // WORD):
        value = load(zeroed + SIZE + WORD * index)
        if value:
            store(made + SIZE + WORD * index, incref(value))
    return made


@inline
def _array_bytes(prototype: int, length: int) -> int:
    return costs.HEADER_BYTES + integer_of(load(prototype + 2 * WORD)) * length


@routine
def _zeroed_array(run: int, prototype: int, length: int) -> int:
    """A kept array that is not charged for, or 0."""
    made = new_blank(run, load(prototype))
    items = _repeated(load(prototype + WORD), length) if made else 0
    if not items:
        return 0
    store(made + ARRAY_DATA, items)
    store_integer(made + ARRAY_LENGTH, length)
    return made


@routine
def new_array(run: int, top: int) -> int:
    """Stands in for `allocation.new_array` with one length, by repeating a zero."""
    prototype, length = _prototype(run, top), load32(top + 2 * WORD)
    if not prototype or length < 0 or not has_room(run, _array_bytes(prototype, length)):
        return call_python(run, top)
    trim_kept(run, top)
    made = _zeroed_array(run, prototype, length)
    if not made:
        return call_python(run, top)
    allocate(run, _array_bytes(prototype, length))
    return made


@routine
def meter(run: int, host_work: int) -> bool:
    """`Scheduler.meter`. Returns False, with no charge, if an excess might outlast the frame."""
    scheduler = load(run + layout.SCHEDULER)
    allowance = attribute(scheduler, id(_ALLOWANCE))
    left = PyLong_AsLongLong(attribute(allowance, id(_LEFT))) - host_work
    excess = -left * load(run + layout.EXCESS_RATE) if left < 0 else 0
    if left < 0 and (excess > load(run + FUEL) or attribute(scheduler, id(_OVERRUNS)) == id(True)):
        return False
    if not set_integer(allowance, id(_LEFT), left if left > 0 else 0):
        return False
    spend(run, excess)
    return True


@routine
def new_matrix(run: int, top: int) -> int:
    """Stands in for `allocation.new_array` with two lengths, if both are small."""
    prototype, rows, columns = _prototype(run, top), load32(top + 2 * WORD), load32(top + 3 * WORD)
    if not prototype or not below(rows | columns, _LARGE_MATRIX):
        return call_python(run, top)
    row_prototype = load(prototype + 3 * WORD) + TUPLE_ITEMS
    row_bytes = _array_bytes(row_prototype, columns)
    if not has_room(run, _array_bytes(prototype, rows) + rows * row_bytes):
        return call_python(run, top)
    trim_kept(run, top)
    made = _zeroed_array(run, prototype, rows)
    for index in range(rows):
        row = _zeroed_array(run, row_prototype, columns) if made else 0
        if not row:
            return call_python(run, top)
        store_reference(run, load(load(made + ARRAY_DATA) + ITEMS) + WORD * index, row)
    if not made or not meter(run, costs.HOST_WORK_PER_ARRAY_ROW * rows):
        return call_python(run, top)
    for _ in range(rows):
        allocate(run, row_bytes)
    return made
