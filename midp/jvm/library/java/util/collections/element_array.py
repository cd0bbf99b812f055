"""The elements of a Vector whose subclass uses the protected field `elementData`.

An ordinary Vector keeps a Python list of just its elements, which is fast. When Java code first
needs the array, that list is replaced with an `ElementArray`, which the same methods work on.
"""

from collections.abc import Iterator
from typing import Any

from midp.errors import ArrayIndexOutOfBoundsException
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import new_array
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.intrinsics import store_reference
from midp.jvm.runtime.objects import Object

OBJECT_ARRAY = "[Ljava/lang/Object;"


class ElementArray:
    """Acts as a list of the first `count` elements of a Java array. It never grows by itself.

    Java code may set both attributes to anything. What does not fit throws as it would on a phone.
    """

    __slots__ = ("array", "count")

    def __init__(self, array: Any, count: int) -> None:
        self.array, self.count = array, count

    def __len__(self) -> int:
        return max(self.count, 0)

    def __iter__(self) -> Iterator[Object | None]:
        return iter(self.copy())

    def __getitem__(self, index: int) -> Any:
        return self.array.references[index if index >= 0 else len(self) + index]

    def __setitem__(self, index: int, item: Object | None) -> None:
        store_reference(self.array, index, item)

    def __delitem__(self, index: int) -> None:
        elements = self._holding(len(self))
        elements[index : self.count] = [*elements[index + 1 : self.count], None]
        self.count -= 1

    def _holding(self, count: int) -> list[Object | None]:
        """The array's whole contents, which must have room for `count` elements."""
        elements: list[Object | None] = self.array.references
        if count > len(elements):
            raise ArrayIndexOutOfBoundsException(f"{count - 1} >= {len(elements)}")
        return elements

    def copy(self) -> list[Object | None]:
        return self._holding(len(self))[: len(self)]

    def append(self, item: Object | None) -> None:
        self[self.count] = item
        self.count += 1

    def insert(self, index: int, item: Object | None) -> None:
        self.append(item)
        elements = self.array.references
        elements[index : self.count] = [item, *elements[index : self.count - 1]]

    def pop(self) -> Any:
        item = self[-1]
        del self[self.count - 1]
        return item

    def clear(self) -> None:
        vm().scheduler.spend_copying(len(self.copy()) // costs.ELEMENTS_COPIED_PER_WORK)
        self.set_size(0)

    def set_size(self, size: int) -> None:
        """Elements that are dropped or added become null."""
        start, end = sorted((size, len(self)))
        elements = self._holding(end)
        elements[start:end] = [None] * (end - start)
        self.count = size

    def reallocate(self, capacity: int) -> None:
        """Move the elements to a new array, which must have room for them."""
        elements = self.copy()
        self.array = new_array(OBJECT_ARRAY, capacity)
        self.array.references[: len(elements)] = elements


class LiveElements:
    """Acts as a Vector's list for an enumeration, even if the Vector replaces that list."""

    __slots__ = ("vector",)

    def __init__(self, vector: Any) -> None:
        self.vector = vector

    def __len__(self) -> int:
        return len(self.vector.items)

    def __getitem__(self, index: int) -> Any:
        return self.vector.items[index]
