"""Vector, Stack, Hashtable and Enumeration."""

from collections.abc import Iterable
from typing import Any

from midp.errors import ArrayIndexOutOfBoundsException, IllegalArgumentException
from midp.jvm.library.java.lang.strings import string_hash
from midp.jvm.library.java.members import slot_field
from midp.jvm.library.java.util.element_array import OBJECT_ARRAY, ElementArray, LiveElements
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call, equal, text_of
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.intrinsics import store_reference
from midp.jvm.runtime.objects import Array, Object, String, java_error, null_pointer
from midp.phone.engine import Fix

Nullable = Object | None
_NO_SUCH_ELEMENT = "java/util/NoSuchElementException"

java_interface("java/util/Enumeration", "boolean hasMoreElements()\nObject nextElement()")


def _join(opening: str, parts: Iterable[str], closing: str) -> str:
    """A collection's `toString`. The text must fit the heap as it grows."""
    texts, length = [], 0
    for part in parts:
        texts.append(part)
        length += len(part) + 2
        vm().heap.reserve(costs.CHAR_BYTES * length)
        vm().scheduler.meter(costs.HOST_WORK_PER_ELEMENT_TO_STRING)
    return opening + ", ".join(texts) + closing


@java_class("java/util/VectorEnumerator", implements="Enumeration")
class VectorEnumerator(Object):
    """Enumerates a Python list, and sees later changes to it, as a Vector's enumeration does.

    `is_copy` means that the list was made for this enumerator, so its host memory is counted here.
    """

    __slots__ = ("index", "is_copy", "items")

    def __init__(self, items: list[Any] | LiveElements, is_copy: bool = False) -> None:
        vm().allocate(self.instance_bytes)
        self.items, self.index, self.is_copy = items, 0, is_copy
        vm().heap.charge_host_unchecked(self.host_bytes())

    def host_bytes(self) -> int:
        copied = len(self.items) if getattr(self, "is_copy", False) else 0
        return costs.HOST_BYTES_PER_ENUMERATED_ELEMENT * copied

    @java("boolean hasMoreElements()")
    def has_more_elements(self) -> bool:
        return self.index < len(self.items)

    @java("Object nextElement()")
    def next_element(self) -> Any:
        if self.index >= len(self.items):
            raise java_error(_NO_SUCH_ELEMENT)
        self.index += 1
        return self.items[self.index - 1]


@java_class("java/util/Vector")
class Vector(Object):
    """`items` holds the elements, in a list or an `ElementArray`.

    `capacity` is tracked to charge the phone's heap.
    """

    __slots__ = ("capacity", "increment", "items")

    increment_field = slot_field("protected int capacityIncrement", "increment")

    @java("new()", "new(int)", "new(int, int)")
    def __init__(self, capacity: int = 10, increment: int = 0) -> None:
        if capacity < 0:
            raise IllegalArgumentException(f"Illegal Capacity: {capacity}")
        vm().allocate(costs.REFERENCE_BYTES * capacity)
        self.items: Any = []
        self.capacity, self.increment = capacity, increment

    def heap_bytes(self) -> int:
        if type(getattr(self, "items", None)) is ElementArray:  # The array counts for itself.
            return self.instance_bytes
        return self.instance_bytes + costs.REFERENCE_BYTES * getattr(self, "capacity", 0)

    def _element_array(self) -> ElementArray:
        """Keep the elements in a Java array from now on."""
        if type(self.items) is list:
            vm().allocate(costs.HEADER_BYTES)
            vm().scheduler.spend_copying(self.capacity // costs.ELEMENTS_COPIED_PER_WORK)
            padded = self.items + [None] * (self.capacity - len(self.items))
            array = vm().linker.array_class(OBJECT_ARRAY)(padded)
            self.items = ElementArray(array, len(self.items))
        elements: ElementArray = self.items
        return elements

    @property
    def _has_true_fields(self) -> bool:
        return type(self.items) is ElementArray or vm().device.has(Fix.CLDC_DETAILS)

    @property
    @java("protected Object[] elementData")
    def element_data(self) -> Any:
        if self._has_true_fields:
            return self._element_array().array
        return vm().linker.array_class(OBJECT_ARRAY)(self.items)

    @element_data.setter
    def element_data(self, array: Any) -> None:
        capacity = len(array.references) if array else 0
        self._element_array().array, self.capacity = array, capacity

    @property
    @java("protected int elementCount")
    def element_count(self) -> int:
        return self.items.count if type(self.items) is ElementArray else len(self.items)

    @element_count.setter
    def element_count(self, count: int) -> None:
        if self._has_true_fields:
            self._element_array().count = count
        else:
            self.set_size(count)

    @java("int size()")
    def size(self) -> int:
        return len(self.items)

    @java("boolean isEmpty()")
    def is_empty(self) -> bool:
        return not self.items

    @java("int capacity()")
    def get_capacity(self) -> int:
        return self.capacity

    @java("void ensureCapacity(int)")
    def ensure_capacity(self, needed: int) -> None:
        if needed > self.capacity:
            extra = self.increment if self.increment > 0 else self.capacity
            capacity = max(needed, self.capacity + extra)
            if type(self.items) is ElementArray:
                self.items.reallocate(capacity)
            else:
                vm().allocate(costs.REFERENCE_BYTES * capacity)
            self.capacity = capacity

    @java("void trimToSize()")
    def trim_to_size(self) -> None:
        if len(self.items) < self.capacity:
            if type(self.items) is ElementArray:
                self.items.reallocate(len(self.items))
            self.capacity = len(self.items)

    @java("void setSize(int)")
    def set_size(self, size: int) -> None:
        self.ensure_capacity(self._check_index(size, size + 1))
        changed = abs(size - len(self.items))
        if type(self.items) is ElementArray:
            self.items.set_size(size)
        else:
            self.items[size:] = [None] * (size - len(self.items))
        vm().scheduler.spend_copying(changed // costs.ELEMENTS_COPIED_PER_WORK)

    @staticmethod
    def _check_index(index: int, limit: int) -> int:
        """Return `index`, or throw if it is negative or not below `limit`."""
        if not 0 <= index < limit:
            raise ArrayIndexOutOfBoundsException(f"{index} >= {limit}" if index >= 0 else index)
        return index

    @java("Object elementAt(int)")
    def element_at(self, index: int) -> Any:
        items = self.items
        return items[index if 0 <= index < len(items) else self._check_index(index, len(items))]

    @java("void setElementAt(Object, int)")
    def set_element_at(self, item: Nullable, index: int) -> None:
        self.items[self._check_index(index, len(self.items))] = item

    @java("void addElement(Object)")
    def add_element(self, item: Nullable) -> None:
        if len(self.items) >= self.capacity:
            self.ensure_capacity(len(self.items) + 1)
        self.items.append(item)

    @java("void insertElementAt(Object, int)")
    def insert_element_at(self, item: Nullable, index: int) -> None:
        self.ensure_capacity(len(self.items) + 1)
        self.items.insert(self._check_index(index, len(self.items) + 1), item)
        vm().scheduler.spend_copying((len(self.items) - index) // costs.ELEMENTS_COPIED_PER_WORK)

    @java("void removeElementAt(int)")
    def remove_element_at(self, index: int) -> None:
        del self.items[self._check_index(index, len(self.items))]
        vm().scheduler.spend_copying((len(self.items) - index) // costs.ELEMENTS_COPIED_PER_WORK)

    @java("boolean removeElement(Object)")
    def remove_element(self, item: Nullable) -> bool:
        index = self.index_of(item)
        if index >= 0:
            self.remove_element_at(index)
        return index >= 0

    @java("void removeAllElements()")
    def remove_all_elements(self) -> None:
        self.items.clear()

    @java("Object firstElement()")
    def first_element(self) -> Any:
        if not self.items:
            raise java_error(_NO_SUCH_ELEMENT)
        return self.items[0]

    @java("Object lastElement()")
    def last_element(self) -> Any:
        if not self.items:
            raise java_error(_NO_SUCH_ELEMENT)
        return self.items[-1]

    def _search(self, item: Nullable, indices: range) -> int:
        found = next((index for index in indices if equal(item, self.items[index])), -1)
        compared = len(indices) if found < 0 else indices.index(found)
        vm().scheduler.spend(costs.ELEMENT_COMPARED * compared)
        return found

    @java("int indexOf(Object)", "int indexOf(Object, int)")
    def index_of(self, item: Nullable, start: int = 0) -> int:
        return self._search(item, range(self._check_index(start, start + 1), len(self.items)))

    @java("int lastIndexOf(Object)", "int lastIndexOf(Object, int)")
    def last_index_of(self, item: Nullable, start: int | None = None) -> int:
        start = len(self.items) - 1 if start is None else start
        if start >= len(self.items):
            raise java_error("java/lang/IndexOutOfBoundsException")
        return self._search(item, range(start, -1, -1))

    @java("boolean contains(Object)")
    def contains(self, item: Nullable) -> bool:
        return self.index_of(item) >= 0

    @java("void copyInto(Object[]!)")
    def copy_into(self, target: Array) -> None:
        vm().scheduler.spend(costs.VECTOR_ELEMENT_COPIED_INTO * len(self.items))
        for index, item in enumerate(self.items):
            store_reference(target, index, item)

    @java("Enumeration elements()")
    def elements(self) -> VectorEnumerator:
        may_change_list = self.from_jar and self._has_true_fields
        return VectorEnumerator(LiveElements(self) if may_change_list else self.items)

    @java("String toString()")
    def to_string(self) -> str:
        return _join("[", map(text_of, self.items.copy()), "]")


@java_class("java/util/Stack")
class Stack(Vector):
    __slots__ = ()

    @java("new()")
    def __init__(self) -> None:
        super().__init__()

    @java("boolean empty()")
    def empty(self) -> bool:
        return not self.items

    @java("Object push(Object)")
    def push(self, item: Nullable) -> Nullable:
        self.add_element(item)
        return item

    @java("Object peek()")
    def peek(self) -> Any:
        if not self.items:
            raise java_error("java/util/EmptyStackException")
        return self.items[-1]

    @java("Object pop()")
    def pop(self) -> Any:
        self.peek()
        return self.items.pop()

    @java("int search(Object)")
    def search(self, item: Nullable) -> int:
        index = self.last_index_of(item)
        return len(self.items) - index if index >= 0 else -1


@java_class("java/util/Hashtable", work=costs.HASHTABLE_CALL)
class Hashtable(Object):
    """Buckets and growth are as in Sun's, so keys are enumerated in the order seen on phones."""

    __slots__ = ("buckets", "capacity", "count")

    @java("new()", "new(int)")
    def __init__(self, capacity: int = 11) -> None:
        if capacity < 0:
            raise IllegalArgumentException(f"Illegal Capacity: {capacity}")
        vm().allocate(costs.REFERENCE_BYTES * capacity)
        self.buckets: dict[int, list[list[Any]]] = {}
        """The non-empty buckets by index. Each lists [hash, key, value] entries, newest first."""
        self.capacity, self.count = max(capacity, 1), 0

    def heap_bytes(self) -> int:
        table = costs.REFERENCE_BYTES * getattr(self, "capacity", 0)
        return self.instance_bytes + table + costs.HASHTABLE_ENTRY_BYTES * getattr(self, "count", 0)

    def entries(self) -> list[list[Any]]:
        """Every entry, in the order of enumeration."""
        vm().scheduler.spend(costs.HASHTABLE_ENTRY_LISTED * self.count)
        return [entry for at in sorted(self.buckets, reverse=True) for entry in self.buckets[at]]

    def _find(self, key: Nullable) -> tuple[int, list[Any] | None]:
        """The key's unsigned hash code, and its entry or None."""
        key = key or null_pointer()
        code = string_hash(key.text) if type(key) is String else call(key, "int hashCode()")
        code &= 0xFFFF_FFFF
        bucket = self.buckets.get((code & 0x7FFF_FFFF) % self.capacity, ())
        if len(bucket) > costs.FREE_BUCKET_ENTRIES:
            vm().scheduler.spend(costs.ELEMENT_COMPARED * len(bucket))
        for entry in bucket:
            if entry[0] == code and equal(entry[1], key):
                return code, entry
        return code, None

    def _bucket(self, code: int) -> list[list[Any]]:
        return self.buckets.setdefault((code & 0x7FFF_FFFF) % self.capacity, [])

    @java("Object get(Object)")
    def get(self, key: Nullable) -> Any:
        entry = self._find(key)[1]
        return entry and entry[2]

    @java("Object put(Object, Object)")
    def put(self, key: Nullable, value: Nullable) -> Any:
        value = value or null_pointer()
        code, entry = self._find(key)
        if entry:
            entry[2], value = value, entry[2]
            return value
        if self.count >= self.capacity * 3 // 4:
            if self.from_jar and vm().device.has(Fix.CLDC_DETAILS):
                call(self, "void rehash()")
            else:
                self.rehash()
        vm().allocate(costs.HASHTABLE_ENTRY_BYTES)
        self._bucket(code).insert(0, [code, key, value])
        self.count += 1
        return None

    @java("protected void rehash()")
    def rehash(self) -> None:
        capacity = 2 * self.capacity + 1
        vm().allocate(costs.REFERENCE_BYTES * capacity)
        entries, self.buckets, self.capacity = self.entries(), {}, capacity
        for entry in entries:
            self._bucket(entry[0]).insert(0, entry)

    @java("Object remove(Object)")
    def remove(self, key: Nullable) -> Any:
        code, entry = self._find(key)
        if entry is None:
            return None
        bucket = self._bucket(code)
        bucket.remove(entry)
        if not bucket:
            del self.buckets[(code & 0x7FFF_FFFF) % self.capacity]
        self.count -= 1
        return entry[2]

    @java("boolean containsKey(Object)")
    def contains_key(self, key: Nullable) -> bool:
        return self._find(key)[1] is not None

    @java("boolean contains(Object)")
    def contains(self, value: Nullable) -> bool:
        value = value or null_pointer()
        return any(equal(entry[2], value) for entry in self.entries())

    @java("int size()")
    def size(self) -> int:
        return self.count

    @java("boolean isEmpty()")
    def is_empty(self) -> bool:
        return not self.count

    @java("void clear()")
    def clear(self) -> None:
        self.buckets, self.count = {}, 0

    @java("Enumeration keys()")
    def keys(self) -> VectorEnumerator:
        return VectorEnumerator([entry[1] for entry in self.entries()], is_copy=True)

    @java("Enumeration elements()")
    def elements(self) -> VectorEnumerator:
        return VectorEnumerator([entry[2] for entry in self.entries()], is_copy=True)

    @java("String toString()")
    def to_string(self) -> str:
        pairs = (f"{text_of(key)}={text_of(value)}" for _, key, value in self.entries())
        return _join("{", pairs, "}")
