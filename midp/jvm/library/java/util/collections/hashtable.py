"""Hashtable."""

from collections.abc import Iterator
from typing import Any

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.lang.strings import string_hash
from midp.jvm.library.java.util.collections.enumeration import VectorEnumerator, join_texts
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call, equal, text_of
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object, String, null_pointer
from midp.phone.engine import Fix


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
        return list(entries_of(self))

    def _find(self, key: Object | None) -> tuple[int, list[Any] | None]:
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
    def get(self, key: Object | None) -> Any:
        entry = self._find(key)[1]
        return entry and entry[2]

    @java("Object put(Object, Object)")
    def put(self, key: Object | None, value: Object | None) -> Any:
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
    def remove(self, key: Object | None) -> Any:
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
    def contains_key(self, key: Object | None) -> bool:
        return self._find(key)[1] is not None

    @java("boolean contains(Object)")
    def contains(self, value: Object | None) -> bool:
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
        return join_texts("{", pairs, "}")


def entries_of(table: Hashtable) -> Iterator[list[Any]]:
    """Its [hash, key, value] entries in the order of enumeration. This takes no virtual time."""
    buckets = getattr(table, "buckets", {})
    return (entry for at in sorted(buckets, reverse=True) for entry in buckets[at])
