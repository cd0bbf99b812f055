"""Hashtable, for keys that are Strings or Integers."""

from midp.jvm.library.java.util.collections import Hashtable
from midp.jvm.native.cpython import SIZE, WORD, slot_offset
from midp.jvm.native.library.boxes import (
    Integer,
    calls_back,
    charge_callbacks,
    equal,
    has_plain_equals,
    int_value,
)
from midp.jvm.native.library.intrinsic import MISS, intrinsic
from midp.jvm.native.library.strings import hash_of, short_text_of
from midp.jvm.native.library.vector import insert_item, item_slot, remove_item
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.numbers import count_at, store_integer
from midp.jvm.native.support.objects import allocate, has_room, new_list, slot_of_type, spend
from midp.jvm.native.support.primitives import (
    Py_DecRef,
    PyDict_DelItem,
    PyDict_GetItem,
    PyDict_SetDefault,
    PyErr_Clear,
    PyLong_FromLongLong,
    load,
    scratch,
    store,
)
from midp.jvm.native.support.references import NULL, store_reference, type_of
from midp.jvm.runtime import costs

_BUCKETS, _CAPACITY, _COUNT = (
    slot_offset(Hashtable, name) for name in ("buckets", "capacity", "count")
)
_CODE, _KEY, _VALUE = range(3)  # the items of an entry
_FOUND_CODE, _FOUND_BUCKET, _FOUND_INDEX, _FOUND_CALLBACKS = range(0, 4 * WORD, WORD)
"""What a search finds out: the key's hash code, its bucket or 0, and so on."""


@inline
def _bucket_key(table: int, code: int) -> int:
    """A counted reference to a bucket's index."""
    return PyLong_FromLongLong((code & 0x7FFF_FFFF) % count_at(table + _CAPACITY))


@routine
def _search(run: int, table: int, key: int, found: int) -> int:
    """The key's entry, 0 if it has none, or MISS. It charges nothing, and fills in `found`."""
    buckets, text = slot_of_type(table, _BUCKETS, id(dict)), short_text_of(key)
    code = hash_of(text) if text else int_value(run, key) if type_of(key) == id(Integer) else MISS
    if not buckets or code == MISS or count_at(table + _CAPACITY) <= 0:
        return MISS
    code &= 0xFFFF_FFFF
    index = _bucket_key(table, code)
    if not index:
        PyErr_Clear()
        return MISS
    bucket = PyDict_GetItem(buckets, index)
    Py_DecRef(index)
    store(found + _FOUND_CODE, code)
    store(found + _FOUND_BUCKET, bucket)
    store(found + _FOUND_CALLBACKS, calls_back(key))
    for index in range(load(bucket + SIZE) if bucket else 0):
        entry = load(item_slot(bucket, index))
        if count_at(item_slot(entry, _CODE)) == code:
            held = load(item_slot(entry, _KEY))
            is_equal = equal(run, held, key) if has_plain_equals(held) else MISS
            store(found + _FOUND_INDEX, index)
            store(found + _FOUND_CALLBACKS, load(found + _FOUND_CALLBACKS) + calls_back(held))
            if is_equal:
                return MISS if is_equal == MISS else entry
    return 0


@routine
def _charge_search(run: int, found: int) -> bool:
    """Python may compare keys after it has charged for a long bucket, so that comes first."""
    bucket = load(found + _FOUND_BUCKET)
    entries = load(bucket + SIZE) if bucket else 0
    work = costs.ELEMENT_COMPARED * entries if entries > costs.FREE_BUCKET_ENTRIES else 0
    spend(run, work)
    if charge_callbacks(run, load(found + _FOUND_CALLBACKS)):
        return True
    spend(run, -work)
    return False


@inline
def _find(run: int, table: int, key: int, found: int) -> int:
    entry = _search(run, table, key, found)
    return entry if entry != MISS and _charge_search(run, found) else MISS


@intrinsic(Hashtable, "Object get(Object)")
def _get(run: int, table: int, key: int) -> int:
    entry = _find(run, table, key, scratch(4))
    return MISS if entry == MISS else load(item_slot(entry, _VALUE)) if entry else NULL


@intrinsic(Hashtable, "boolean containsKey(Object)")
def _contains_key(run: int, table: int, key: int) -> int:
    entry = _find(run, table, key, scratch(4))
    return MISS if entry == MISS else entry != 0


@intrinsic(Hashtable, "int size()")
def _size(run: int, table: int) -> int:
    return count_at(table + _COUNT) if count_at(table + _COUNT) >= 0 else MISS


@inline
def _add(run: int, table: int, key: int, value: int, found: int) -> int:
    count = count_at(table + _COUNT)
    is_full = count >= count_at(table + _CAPACITY) * 3 // 4
    if is_full or not has_room(run, costs.HASHTABLE_ENTRY_BYTES):
        return MISS
    entry, bucket = new_list(run, 3), load(found + _FOUND_BUCKET)
    empty = bucket if bucket else new_list(run, 0)
    if not (entry and empty and _charge_search(run, found)):
        return MISS
    allocate(run, costs.HASHTABLE_ENTRY_BYTES)
    store_integer(item_slot(entry, _CODE), load(found + _FOUND_CODE))
    store_reference(run, item_slot(entry, _KEY), key)
    store_reference(run, item_slot(entry, _VALUE), value)
    insert_item(empty, 0, entry)
    index = 0 if bucket else _bucket_key(table, load(found + _FOUND_CODE))
    if index:
        PyDict_SetDefault(load(table + _BUCKETS), index, empty)
        Py_DecRef(index)
    store_integer(table + _COUNT, count + 1)
    return NULL


@intrinsic(Hashtable, "Object put(Object, Object)")
def _put(run: int, table: int, key: int, value: int) -> int:
    found = scratch(4)
    entry = MISS if value == NULL else _search(run, table, key, found)
    if not entry:
        return _add(run, table, key, value, found)
    if entry == MISS or not _charge_search(run, found):
        return MISS
    old = load(item_slot(entry, _VALUE))
    store_reference(run, item_slot(entry, _VALUE), value)
    return old


@intrinsic(Hashtable, "Object remove(Object)")
def _remove(run: int, table: int, key: int) -> int:
    found = scratch(4)
    entry = _find(run, table, key, found)
    if not entry or entry == MISS:
        return MISS if entry else NULL
    bucket = load(found + _FOUND_BUCKET)
    remove_item(run, bucket, load(found + _FOUND_INDEX))
    index = 0 if load(bucket + SIZE) else _bucket_key(table, load(found + _FOUND_CODE))
    if index:
        PyDict_DelItem(load(table + _BUCKETS), index)
        Py_DecRef(index)
    store_integer(table + _COUNT, count_at(table + _COUNT) - 1)
    return load(item_slot(entry, _VALUE))
