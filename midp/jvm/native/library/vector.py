"""Vector, Stack and their enumerations, and System.arraycopy."""

from midp.jvm.library.java.lang.system import System
from midp.jvm.library.java.util.collections import Stack, Vector, VectorEnumerator
from midp.jvm.native.cpython import ARRAY_FORMAT, FORMAT_ITEM_SIZE, ITEMS, SIZE, WORD, slot_offset
from midp.jvm.native.library.boxes import calls_back, charge_callbacks, equal, has_plain_equals
from midp.jvm.native.library.intrinsic import MISS, intrinsic
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.numbers import count_at, store_integer
from midp.jvm.native.support.objects import (
    ARRAY_LENGTH,
    allocate,
    elements_of,
    has_room,
    new_blank,
    new_list,
    set_capacity,
    slot_of_type,
    spend,
    spend_copying,
)
from midp.jvm.native.support.primitives import below, load, load32, move_bytes, store
from midp.jvm.native.support.references import (
    append_owned,
    incref,
    release,
    store_reference,
    type_of,
)
from midp.jvm.runtime import costs

_ITEMS, _CAPACITY, _INCREMENT = (
    slot_offset(Vector, name) for name in ("items", "capacity", "increment")
)
_LISTED, _INDEX, _IS_COPY = (
    slot_offset(VectorEnumerator, name) for name in ("items", "index", "is_copy")
)
_DEFAULT_CAPACITY = 10


@inline
def item_slot(items: int, index: int) -> int:
    """Where a Python list keeps an item."""
    return load(items + ITEMS) + WORD * index


@routine
def insert_item(items: int, index: int, value: int) -> None:
    """Insert into a Python list, at an index from 0 to its length."""
    size = load(items + SIZE)
    append_owned(items, incref(value))
    if load(items + SIZE) > size:
        move_bytes(item_slot(items, index + 1), item_slot(items, index), WORD * (size - index))
        store(item_slot(items, index), value)


@routine
def remove_item(run: int, items: int, index: int) -> int:
    """Remove an item of a Python list, and return it."""
    value, size = load(item_slot(items, index)), load(items + SIZE) - 1
    move_bytes(item_slot(items, index), item_slot(items, index + 1), WORD * (size - index))
    store(items + SIZE, size)
    release(run, value)
    return value


@inline
def _items_of(vector: int) -> int:
    return slot_of_type(vector, _ITEMS, id(list))


@inline
def _charge_move(run: int, count: int) -> None:
    spend_copying(run, count // costs.ELEMENTS_COPIED_PER_WORK)


@inline
def _has_index(items: int, index: int) -> bool:
    return items != 0 and below(index, load(items + SIZE)) != 0


@inline
def _reserve(run: int, vector: int, capacity: int) -> bool:
    return set_capacity(run, vector + _CAPACITY, capacity, costs.REFERENCE_BYTES)


@inline
def _make_room(run: int, vector: int) -> bool:
    """`ensureCapacity`, for one more element."""
    needed, capacity = load(_items_of(vector) + SIZE) + 1, count_at(vector + _CAPACITY)
    if needed <= capacity:
        return True
    increment = count_at(vector + _INCREMENT)
    grown = capacity + (increment if increment else capacity)
    return capacity | increment >= 0 and _reserve(run, vector, needed if needed > grown else grown)


@intrinsic(Vector, "new(int)")
def _new_sized(run: int, vector: int, capacity: int) -> int:
    items = new_list(run, 0)
    if not items or not _reserve(run, vector, capacity):
        return MISS
    store_reference(run, vector + _ITEMS, items)
    store_integer(vector + _INCREMENT, 0)
    return 0


@intrinsic(Vector, "new()")
def _new(run: int, vector: int) -> int:
    return _new_sized(run, vector, _DEFAULT_CAPACITY)


@intrinsic(Vector, "int size()")
def _size(run: int, vector: int) -> int:
    return load(_items_of(vector) + SIZE) if _items_of(vector) else MISS


@intrinsic(Vector, "boolean isEmpty()")
def _is_empty(run: int, vector: int) -> int:
    return load(_items_of(vector) + SIZE) == 0 if _items_of(vector) else MISS


@intrinsic(Vector, "Object elementAt(int)")
def _element_at(run: int, vector: int, index: int) -> int:
    items = _items_of(vector)
    return load(item_slot(items, index)) if _has_index(items, index) else MISS


@intrinsic(Vector, "Object firstElement()")
def _first_element(run: int, vector: int) -> int:
    return _element_at(run, vector, 0)


@intrinsic(Vector, "Object lastElement()")
def _last_element(run: int, vector: int) -> int:
    return _element_at(run, vector, _size(run, vector) - 1)


@intrinsic(Vector, "void setElementAt(Object, int)")
def _set_element_at(run: int, vector: int, value: int, index: int) -> int:
    if not _has_index(_items_of(vector), index):
        return MISS
    store_reference(run, item_slot(_items_of(vector), index), value)
    return 0


@intrinsic(Vector, "void addElement(Object)")
def _add_element(run: int, vector: int, value: int) -> int:
    if not (_items_of(vector) and _make_room(run, vector)):
        return MISS
    append_owned(_items_of(vector), incref(value))
    return value


@intrinsic(Vector, "void insertElementAt(Object, int)")
def _insert_element_at(run: int, vector: int, value: int, index: int) -> int:
    items = _items_of(vector)
    if not (items and below(index, load(items + SIZE) + 1) and _make_room(run, vector)):
        return MISS
    insert_item(items, index, value)
    _charge_move(run, load(items + SIZE) - index)
    return 0


@intrinsic(Vector, "void removeElementAt(int)")
def _remove_element_at(run: int, vector: int, index: int) -> int:
    items = _items_of(vector)
    if not _has_index(items, index):
        return MISS
    remove_item(run, items, index)
    _charge_move(run, load(items + SIZE) - index)
    return 0


@intrinsic(Vector, "void removeAllElements()")
def _remove_all_elements(run: int, vector: int) -> int:
    items = _items_of(vector)
    while items and load(items + SIZE):
        remove_item(run, items, load(items + SIZE) - 1)
    return 0 if items else MISS


@intrinsic(Vector, "int indexOf(Object)")
def _index_of(run: int, vector: int, value: int) -> int:
    items, index, found = _items_of(vector), 0, 0
    if not items or not has_plain_equals(value):
        return MISS
    while index < load(items + SIZE):
        found = equal(run, value, load(item_slot(items, index)))
        if found:
            break
        index += 1
    if found == MISS or not charge_callbacks(run, (index + found) * calls_back(value)):
        return MISS
    spend(run, costs.ELEMENT_COMPARED * index)
    return index if found else -1


@intrinsic(Vector, "boolean contains(Object)")
def _contains(run: int, vector: int, value: int) -> int:
    index = _index_of(run, vector, value)
    return MISS if index == MISS else index >= 0


@intrinsic(Vector, "boolean removeElement(Object)")
def _remove_element(run: int, vector: int, value: int) -> int:
    index = _index_of(run, vector, value)
    if index >= 0:
        _remove_element_at(run, vector, index)
    return MISS if index == MISS else index >= 0


@intrinsic(Stack, "boolean empty()")
def _empty(run: int, stack: int) -> int:
    return _is_empty(run, stack)


@intrinsic(Stack, "Object push(Object)")
def _push(run: int, stack: int, value: int) -> int:
    if type_of(stack) != id(Stack):
        return MISS  # A jar's subclass may override `addElement`.
    return _add_element(run, stack, value)


@intrinsic(Stack, "Object peek()")
def _peek(run: int, stack: int) -> int:
    return _last_element(run, stack)


@intrinsic(Stack, "Object pop()")
def _pop(run: int, stack: int) -> int:
    size = _size(run, stack)
    return remove_item(run, _items_of(stack), size - 1) if size > 0 else MISS


@intrinsic(Vector, "Enumeration elements()")
def _elements(run: int, vector: int) -> int:
    if type_of(vector) != id(Vector) and type_of(vector) != id(Stack):
        return MISS  # A jar's subclass may replace its list.
    if not (_items_of(vector) and has_room(run, VectorEnumerator.instance_bytes)):
        return MISS
    made = new_blank(run, id(VectorEnumerator))
    if not made:
        return MISS
    allocate(run, VectorEnumerator.instance_bytes)
    store(made + _LISTED, incref(_items_of(vector)))
    store(made + _IS_COPY, incref(id(False)))
    store_integer(made + _INDEX, 0)
    return made


@intrinsic(VectorEnumerator, "boolean hasMoreElements()")
def _has_more_elements(run: int, enumerator: int) -> int:
    items, index = slot_of_type(enumerator, _LISTED, id(list)), count_at(enumerator + _INDEX)
    return index < load(items + SIZE) if items and index >= 0 else MISS


@intrinsic(VectorEnumerator, "Object nextElement()")
def _next_element(run: int, enumerator: int) -> int:
    items, index = slot_of_type(enumerator, _LISTED, id(list)), count_at(enumerator + _INDEX)
    if not _has_index(items, index):
        return MISS
    store_integer(enumerator + _INDEX, index + 1)
    return load(item_slot(items, index))


@inline
def _holds_range(array: int, start: int, count: int) -> bool:
    size = load(elements_of(array) + SIZE)
    return size == count_at(array + ARRAY_LENGTH) and start | count >= 0 and start + count <= size


@intrinsic(System, "static void arraycopy(Object, int, Object, int, int)")
def _arraycopy(run: int, source: int, start: int, target: int, offset: int, count: int) -> int:
    if type_of(source) != type_of(target) or not elements_of(source):
        return MISS
    if not (_holds_range(source, start, count) and _holds_range(target, offset, count)):
        return MISS
    read, written = elements_of(source), elements_of(target)
    if type_of(read) == id(list):
        for step in range(count):
            index = count - 1 - step if offset > start else step  # The ranges may overlap.
            value = load(item_slot(read, start + index))
            store_reference(run, item_slot(written, offset + index), value)
    else:
        size = load32(load(read + ARRAY_FORMAT) + FORMAT_ITEM_SIZE)
        first = load(read + ITEMS) + size * start
        move_bytes(load(written + ITEMS) + size * offset, first, size * count)
    _charge_move(run, count)
    return 0
