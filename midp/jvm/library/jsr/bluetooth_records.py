"""The parts of javax.bluetooth that describe a service: DataElement and ServiceRecord."""

from typing import Any

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import java_getter
from midp.jvm.library.java.util.collections import VectorEnumerator
from midp.jvm.library.midp.lcdui.common import check_index
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_interface
from midp.jvm.runtime.objects import Object, java_error

_PACKAGE = "javax/bluetooth"

java_interface(
    f"{_PACKAGE}/ServiceRecord",
    """
    DataElement getAttributeValue(int)
    boolean setAttributeValue(int, DataElement)
    int[] getAttributeIDs()
    RemoteDevice getHostDevice()
    boolean populateRecord(int[]) throws IOException
    String getConnectionURL(int, boolean)
    void setDeviceServiceClasses(int)
    """,
    NOAUTHENTICATE_NOENCRYPT=0,
    AUTHENTICATE_NOENCRYPT=1,
    AUTHENTICATE_ENCRYPT=2,
)


class _Types:
    """DataElement's constants."""

    NULL, UUID, STRING, BOOL, DATSEQ, DATALT, URL = 0, 24, 32, 40, 48, 56, 64
    U_INT_1, U_INT_2, U_INT_4, U_INT_8, U_INT_16 = range(8, 13)
    INT_1, INT_2, INT_4, INT_8, INT_16 = range(16, 21)


_RANGES = {
    **{_Types.U_INT_1 + power: range(1 << (8 << power)) for power in range(3)},
    **{_Types.INT_1 + n: range(-1 << (8 << n) - 1, 1 << (8 << n) - 1) for n in range(4)},
}
_OBJECTS = {
    **{_Types.URL: ("java/lang/String", 0), _Types.STRING: ("java/lang/String", 0)},
    **{_Types.U_INT_8: ("[B", 8), _Types.U_INT_16: ("[B", 16), _Types.INT_16: ("[B", 16)},
    _Types.UUID: (f"{_PACKAGE}/UUID", 0),
}
"""For each type that holds an object: the object's class, and its length if it is an array."""
_LISTS = _Types.DATSEQ, _Types.DATALT


@java_class(f"{_PACKAGE}/DataElement", constants=_Types)
class DataElement(Object):
    __slots__ = ("kind", "value")
    kind: int
    value: Any

    @java("new(int)")
    def empty(self, kind: int) -> None:
        self._hold(kind, [], kind in (_Types.NULL, *_LISTS))

    @java("new(boolean)")
    def of_boolean(self, value: bool) -> None:
        self.kind, self.value = _Types.BOOL, value

    @java("new(int, long)")
    def of_number(self, kind: int, value: int) -> None:
        self._hold(kind, value, value in _RANGES.get(kind, ()))

    @java("new(int, Object)")
    def of_object(self, kind: int, value: Object | None) -> None:
        given = value.java_name if value else "", getattr(value, "array_length", 0)
        self._hold(kind, value, given == _OBJECTS.get(kind))

    def _hold(self, kind: int, value: object, is_valid: bool) -> None:
        if not is_valid:
            raise IllegalArgumentException(f"an element of type {kind} cannot hold this value")
        self.kind, self.value = kind, value

    def _value_if(self, *kinds: int) -> Any:
        if self.kind not in kinds:
            raise java_error("java/lang/ClassCastException", f"the element has type {self.kind}")
        return self.value

    def heap_bytes(self) -> int:
        count = len(self.value) if isinstance(getattr(self, "value", None), list) else 0
        return self.instance_bytes + costs.REFERENCE_BYTES * count

    get_kind = java_getter("int getDataType()", "kind")

    @java("boolean getBoolean()")
    def get_boolean(self) -> Any:
        return self._value_if(_Types.BOOL)

    @java("long getLong()")
    def get_number(self) -> Any:
        return self._value_if(*_RANGES)

    @java("Object getValue()")
    def get_object(self) -> Any:
        return VectorEnumerator(self.value) if self.kind in _LISTS else self._value_if(*_OBJECTS)

    @java("int getSize()")
    def size(self) -> int:
        return len(self._value_if(*_LISTS))

    @java("void addElement(DataElement)", "void insertElementAt(DataElement, int)")
    def insert(self, element: Object, index: int | None = None) -> None:
        size = self.size()
        index = size if index is None else check_index(index, size + 1)
        vm().allocate(costs.REFERENCE_BYTES)
        vm().scheduler.spend_native((size - index) // costs.ELEMENTS_COPIED_PER_WORK)
        self.value.insert(index, element)

    @java("boolean removeElement(DataElement)")
    def remove(self, element: Object) -> bool:
        vm().scheduler.spend_native(costs.ELEMENT_COMPARED * self.size())
        if found := element in self.value:
            self.value.remove(element)
        return found
