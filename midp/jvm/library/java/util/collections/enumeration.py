"""Enumeration, and listing a collection's elements as text."""

from collections.abc import Iterable
from typing import Any

from midp.jvm.library.java.util.collections.element_array import LiveElements
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.objects import Object, java_error

NO_SUCH_ELEMENT = "java/util/NoSuchElementException"

java_interface("java/util/Enumeration", "boolean hasMoreElements()\nObject nextElement()")


def join_texts(opening: str, parts: Iterable[str], closing: str) -> str:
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
            raise java_error(NO_SUCH_ELEMENT)
        self.index += 1
        return self.items[self.index - 1]
