"""Vector and Stack."""

from typing import Any

from midp.errors import ArrayIndexOutOfBoundsException, IllegalArgumentException
from midp.jvm.library.java.members import is_overridden, slot_field
from midp.jvm.library.java.util.collections.element_array import (
    OBJECT_ARRAY,
    ElementArray,
    LiveElements,
)
from midp.jvm.library.java.util.collections.enumeration import (
    NO_SUCH_ELEMENT,
    VectorEnumerator,
    join_texts,
)
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import call, equal, text_of
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.intrinsics import store_reference
from midp.jvm.runtime.objects import Array, Object, java_error
from midp.phone.engine import Fix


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
    def _exposes_array(self) -> bool:
        """Whether `elementData` is an array of the full capacity, as on a phone."""
        return type(self.items) is ElementArray or vm().device.has(Fix.CLDC_DETAILS)

    @property
    @java("protected Object[] elementData")
    def element_data(self) -> Any:
        if self._exposes_array:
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
        if self._exposes_array:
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
    def set_element_at(self, item: Object | None, index: int) -> None:
        self.items[self._check_index(index, len(self.items))] = item

    @java("void addElement(Object)")
    def add_element(self, item: Object | None) -> None:
        if len(self.items) >= self.capacity:
            self.ensure_capacity(len(self.items) + 1)
        self.items.append(item)

    @java("void insertElementAt(Object, int)")
    def insert_element_at(self, item: Object | None, index: int) -> None:
        self.ensure_capacity(len(self.items) + 1)
        self.items.insert(self._check_index(index, len(self.items) + 1), item)
        vm().scheduler.spend_copying((len(self.items) - index) // costs.ELEMENTS_COPIED_PER_WORK)

    @java("void removeElementAt(int)")
    def remove_element_at(self, index: int) -> None:
        del self.items[self._check_index(index, len(self.items))]
        vm().scheduler.spend_copying((len(self.items) - index) // costs.ELEMENTS_COPIED_PER_WORK)

    @java("boolean removeElement(Object)")
    def remove_element(self, item: Object | None) -> bool:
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
            raise java_error(NO_SUCH_ELEMENT)
        return self.items[0]

    @java("Object lastElement()")
    def last_element(self) -> Any:
        if not self.items:
            raise java_error(NO_SUCH_ELEMENT)
        return self.items[-1]

    def _search(self, item: Object | None, indices: range) -> int:
        found = next((index for index in indices if equal(item, self.items[index])), -1)
        compared = len(indices) if found < 0 else indices.index(found)
        vm().scheduler.spend(costs.ELEMENT_COMPARED * compared)
        return found

    @java("int indexOf(Object)", "int indexOf(Object, int)")
    def index_of(self, item: Object | None, start: int = 0) -> int:
        return self._search(item, range(self._check_index(start, start + 1), len(self.items)))

    @java("int lastIndexOf(Object)", "int lastIndexOf(Object, int)")
    def last_index_of(self, item: Object | None, start: int | None = None) -> int:
        start = len(self.items) - 1 if start is None else start
        if start >= len(self.items):
            raise java_error("java/lang/IndexOutOfBoundsException")
        return self._search(item, range(start, -1, -1))

    @java("boolean contains(Object)")
    def contains(self, item: Object | None) -> bool:
        return self.index_of(item) >= 0

    @java("void copyInto(Object[]!)")
    def copy_into(self, target: Array) -> None:
        vm().scheduler.spend(costs.VECTOR_ELEMENT_COPIED_INTO * len(self.items))
        for index, item in enumerate(self.items):
            store_reference(target, index, item)

    @java("Enumeration elements()")
    def elements(self) -> VectorEnumerator:
        may_change_list = self.from_jar and self._exposes_array
        return VectorEnumerator(LiveElements(self) if may_change_list else self.items)

    @java("String toString()")
    def to_string(self) -> str:
        return join_texts("[", map(text_of, self.items.copy()), "]")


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
    def push(self, item: Object | None) -> Object | None:
        follows_javadoc = self.from_jar and vm().device.has(Fix.CLDC_DETAILS)
        if follows_javadoc and is_overridden(self, "addElement", "(Ljava/lang/Object;)V"):
            call(self, "void addElement(Object)", item)
        else:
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
    def search(self, item: Object | None) -> int:
        index = self.last_index_of(item)
        return len(self.items) - index if index >= 0 else -1
