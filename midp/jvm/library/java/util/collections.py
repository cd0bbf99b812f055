"""Vector, Stack and Hashtable."""

from collections.abc import Iterable
from typing import Any

from midp.errors import ArrayIndexOutOfBoundsException, IllegalArgumentException
from midp.jvm.library.java.lang.strings import hash_of
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call, equal, text_of
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.intrinsics import store_reference
from midp.jvm.runtime.objects import Array, Object, String, java_error, null_pointer

Item = Object | None

java_interface("java/util/Enumeration", "boolean hasMoreElements()\nObject nextElement()")


def _no_such_element() -> Exception:
    return java_error("java/util/NoSuchElementException")


def _joined(opening: str, parts: Iterable[str], closing: str) -> str:
    texts, length = [], 0
    for part in parts:
        texts.append(part)
        length += len(part) + 2
        vm().heap.reserve(costs.CHAR_BYTES * length)
        vm().scheduler.meter(costs.HOST_WORK_PER_ELEMENT_TO_STRING)
    return opening + ", ".join(texts) + closing


@java_class("java/util/VectorEnumerator", implements="Enumeration")
class Enumerator(Object):
    """It follows changes to its list, as a Vector's does."""

    __slots__ = ("index", "is_copy", "items")

    def __init__(self, items: list[Any], is_copy: bool = False) -> None:
        vm().allocate(self.instance_bytes)
        self.items, self.index, self.is_copy = items, 0, is_copy
        vm().heap.charge_host_unchecked(self.host_bytes())

    def host_bytes(self) -> int:
        copied = len(self.items) if getattr(self, "is_copy", False) else 0
        return costs.HOST_BYTES_PER_ENUMERATED_ELEMENT * copied

    @java("boolean hasMoreElements()")
    def has_more(self) -> bool:
        return self.index < len(self.items)

    @java("Object nextElement()")
    def next(self) -> Any:
        if self.index >= len(self.items):
            raise _no_such_element()
        self.index += 1
        return self.items[self.index - 1]


@java_class("java/util/Vector")
class Vector(Object):
    __slots__ = ("growth", "items", "room")

    @java("new()", "new(int)", "new(int, int)")
    def __init__(self, room: int = 10, growth: int = 0) -> None:
        if room < 0:
            raise IllegalArgumentException(f"Illegal Capacity: {room}")
        vm().allocate(costs.REFERENCE_BYTES * room)
        self.items: list[Item] = []
        self.room, self.growth = room, growth

    def heap_bytes(self) -> int:
        return self.instance_bytes + costs.REFERENCE_BYTES * getattr(self, "room", 0)

    @property
    @java("protected Object[] elementData")
    def element_data(self) -> Array:
        return vm().linker.array_class("[Ljava/lang/Object;")(self.items)

    @property
    @java("protected int elementCount")
    def element_count(self) -> int:
        return len(self.items)

    @element_count.setter
    def element_count(self, count: int) -> None:
        self.set_size(count)

    @property
    @java("protected int capacityIncrement")
    def capacity_increment(self) -> int:
        return self.growth

    @java("int size()")
    def size(self) -> int:
        return len(self.items)

    @java("boolean isEmpty()")
    def is_empty(self) -> bool:
        return not self.items

    @java("int capacity()")
    def capacity(self) -> int:
        return self.room

    @java("void ensureCapacity(int)")
    def make_room(self, needed: int) -> None:
        if needed > self.room:
            room = max(needed, self.room + (self.growth if self.growth > 0 else self.room))
            vm().allocate(costs.REFERENCE_BYTES * room)
            self.room = room

    @java("void trimToSize()")
    def trim(self) -> None:
        self.room = len(self.items)

    @java("void setSize(int)")
    def set_size(self, size: int) -> None:
        self.make_room(self._checked(size, size + 1))
        vm().scheduler.spend(abs(size - len(self.items)) // costs.ELEMENTS_COPIED_PER_WORK)
        self.items[size:] = [None] * (size - len(self.items))

    @staticmethod
    def _checked(index: int, limit: int) -> int:
        if not 0 <= index < limit:
            raise ArrayIndexOutOfBoundsException(f"{index} >= {limit}" if index >= 0 else index)
        return index

    @java("Object elementAt(int)")
    def get(self, index: int) -> Item:
        items = self.items
        return items[index if 0 <= index < len(items) else self._checked(index, len(items))]

    @java("void setElementAt(Object, int)")
    def set(self, item: Item, index: int) -> None:
        self.items[self._checked(index, len(self.items))] = item

    @java("void addElement(Object)")
    def add(self, item: Item) -> None:
        if len(self.items) >= self.room:
            self.make_room(len(self.items) + 1)
        self.items.append(item)

    @java("void insertElementAt(Object, int)")
    def insert(self, item: Item, index: int) -> None:
        self.make_room(len(self.items) + 1)
        self.items.insert(self._checked(index, len(self.items) + 1), item)
        vm().scheduler.spend((len(self.items) - index) // costs.ELEMENTS_COPIED_PER_WORK)

    @java("void removeElementAt(int)")
    def remove_at(self, index: int) -> None:
        del self.items[self._checked(index, len(self.items))]
        vm().scheduler.spend((len(self.items) - index) // costs.ELEMENTS_COPIED_PER_WORK)

    @java("boolean removeElement(Object)")
    def remove(self, item: Item) -> bool:
        index = self.index_of(item)
        if index >= 0:
            self.remove_at(index)
        return index >= 0

    @java("void removeAllElements()")
    def clear(self) -> None:
        self.items.clear()

    @java("Object firstElement()")
    def first(self) -> Item:
        if not self.items:
            raise _no_such_element()
        return self.items[0]

    @java("Object lastElement()")
    def last(self) -> Item:
        if not self.items:
            raise _no_such_element()
        return self.items[-1]

    def _search(self, item: Item, indices: range) -> int:
        found = next((index for index in indices if equal(item, self.items[index])), -1)
        compared = len(indices) if found < 0 else indices.index(found)
        vm().scheduler.spend(costs.ELEMENT_COMPARED * compared)
        return found

    @java("int indexOf(Object)", "int indexOf(Object, int)")
    def index_of(self, item: Item, start: int = 0) -> int:
        return self._search(item, range(self._checked(start, start + 1), len(self.items)))

    @java("int lastIndexOf(Object)", "int lastIndexOf(Object, int)")
    def last_index_of(self, item: Item, start: int | None = None) -> int:
        start = len(self.items) - 1 if start is None else start
        if start >= len(self.items):
            raise java_error("java/lang/IndexOutOfBoundsException")
        return self._search(item, range(start, -1, -1))

    @java("boolean contains(Object)")
    def contains(self, item: Item) -> bool:
        return self.index_of(item) >= 0

    @java("void copyInto(Object[]!)")
    def copy_into(self, target: Array) -> None:
        vm().scheduler.spend(costs.VECTOR_ELEMENT_COPIED_INTO * len(self.items))
        for index, item in enumerate(self.items):
            store_reference(target, index, item)

    @java("Enumeration elements()")
    def elements(self) -> Enumerator:
        return Enumerator(self.items)

    @java("String toString()")
    def to_string(self) -> str:
        return _joined("[", map(text_of, self.items.copy()), "]")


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
    def push(self, item: Item) -> Item:
        self.add(item)
        return item

    @java("Object peek()")
    def peek(self) -> Item:
        if not self.items:
            raise java_error("java/util/EmptyStackException")
        return self.items[-1]

    @java("Object pop()")
    def pop(self) -> Item:
        self.peek()
        return self.items.pop()

    @java("int search(Object)")
    def search(self, item: Item) -> int:
        index = self.last_index_of(item)
        return len(self.items) - index if index >= 0 else -1


@java_class("java/util/Hashtable", work=costs.HASHTABLE_CALL)
class Hashtable(Object):
    """Buckets and growth are the classic ones, so it enumerates in the order that games saw."""

    __slots__ = ("buckets", "count", "room")

    @java("new()", "new(int)")
    def __init__(self, room: int = 11) -> None:
        if room < 0:
            raise IllegalArgumentException(f"Illegal Capacity: {room}")
        vm().allocate(costs.REFERENCE_BYTES * room)
        self.buckets: dict[int, list[list[Any]]] = {}  # of [hash, key, value], newest first
        self.room, self.count = max(room, 1), 0

    def heap_bytes(self) -> int:
        table = costs.REFERENCE_BYTES * getattr(self, "room", 0)
        return self.instance_bytes + table + costs.HASHTABLE_ENTRY_BYTES * getattr(self, "count", 0)

    def entries(self) -> list[list[Any]]:
        vm().scheduler.spend(costs.HASHTABLE_ENTRY_LISTED * self.count)
        return [entry for at in sorted(self.buckets, reverse=True) for entry in self.buckets[at]]

    def _find(self, key: Item) -> tuple[int, list[Any] | None]:
        key = key or null_pointer()
        code = hash_of(key.text) if type(key) is String else call(key, "int hashCode()")
        code &= 0xFFFF_FFFF
        bucket = self.buckets.get((code & 0x7FFF_FFFF) % self.room, ())
        if len(bucket) > costs.FREE_BUCKET_ENTRIES:
            vm().scheduler.spend(costs.ELEMENT_COMPARED * len(bucket))
        for entry in bucket:
            if entry[0] == code and equal(entry[1], key):
                return code, entry
        return code, None

    def _bucket(self, code: int) -> list[list[Any]]:
        return self.buckets.setdefault((code & 0x7FFF_FFFF) % self.room, [])

    @java("Object get(Object)")
    def get(self, key: Item) -> Any:
        entry = self._find(key)[1]
        return entry and entry[2]

    @java("Object put(Object, Object)")
    def put(self, key: Item, value: Item) -> Any:
        value = value or null_pointer()
        code, entry = self._find(key)
        if entry:
            entry[2], value = value, entry[2]
            return value
        if self.count >= self.room * 3 // 4:
            self.rehash()
        vm().allocate(costs.HASHTABLE_ENTRY_BYTES)
        self._bucket(code).insert(0, [code, key, value])
        self.count += 1
        return None

    @java("protected void rehash()")
    def rehash(self) -> None:
        room = 2 * self.room + 1
        vm().allocate(costs.REFERENCE_BYTES * room)
        entries, self.buckets, self.room = self.entries(), {}, room
        for entry in entries:
            self._bucket(entry[0]).insert(0, entry)

    @java("Object remove(Object)")
    def remove(self, key: Item) -> Any:
        code, entry = self._find(key)
        if entry is None:
            return None
        bucket = self._bucket(code)
        bucket.remove(entry)
        if not bucket:
            del self.buckets[(code & 0x7FFF_FFFF) % self.room]
        self.count -= 1
        return entry[2]

    @java("boolean containsKey(Object)")
    def contains_key(self, key: Item) -> bool:
        return self._find(key)[1] is not None

    @java("boolean contains(Object)")
    def contains(self, value: Item) -> bool:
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
    def keys(self) -> Enumerator:
        return Enumerator([entry[1] for entry in self.entries()], is_copy=True)

    @java("Enumeration elements()")
    def elements(self) -> Enumerator:
        return Enumerator([entry[2] for entry in self.entries()], is_copy=True)

    @java("String toString()")
    def to_string(self) -> str:
        pairs = (f"{text_of(key)}={text_of(value)}" for _, key, value in self.entries())
        return _joined("{", pairs, "}")
