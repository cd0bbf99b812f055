"""javax.microedition.rms: Java wrappers around `midp.rms`, which Python games use directly."""

from __future__ import annotations

from array import array
from dataclasses import dataclass
from functools import partial
from typing import Any

from midp import rms
from midp.errors import RecordStoreNotFoundException
from midp.jvm.formats.manifest import look_up
from midp.jvm.formats.text import from_units
from midp.jvm.runtime import costs
from midp.jvm.runtime.allocation import array_of
from midp.jvm.runtime.calls import call
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_exceptions, java_interface
from midp.jvm.runtime.objects import Object
from midp.rms import enumeration
from midp.rms.store import open_store

_PACKAGE = "javax/microedition/rms"
_NOT_OPEN, _THROWS = "throws RecordStoreNotOpenException", "throws RecordStoreException"

java_exceptions(_PACKAGE, "Exception", "RecordStoreException")
java_exceptions(
    _PACKAGE,
    "RecordStoreException",
    """InvalidRecordIDException RecordStoreFullException
    RecordStoreNotFoundException RecordStoreNotOpenException""",
)
java_interface(f"{_PACKAGE}/RecordFilter", "boolean matches(byte[])")
java_interface(
    f"{_PACKAGE}/RecordComparator",
    "int compare(byte[], byte[])",
    EQUIVALENT=0,
    FOLLOWS=1,
    PRECEDES=-1,
)
java_interface(
    f"{_PACKAGE}/RecordListener",
    "\n".join(f"void record{what}(RecordStore, int)" for what in ("Added", "Changed", "Deleted")),
)

_ENUMERATION = f"""
    int numRecords()
    byte[] nextRecord() {_THROWS}
    int nextRecordId() throws InvalidRecordIDException
    byte[] previousRecord() {_THROWS}
    int previousRecordId() throws InvalidRecordIDException
    boolean hasNextElement()
    boolean hasPreviousElement()
    void reset()
    void rebuild()
    void keepUpdated(boolean)
    boolean isKeptUpdated()
    void destroy()
"""
_STORE = f"""
    void closeRecordStore() {_THROWS}
    void setMode(int, boolean) {_THROWS}
    String getName() {_NOT_OPEN}
    int getVersion() {_NOT_OPEN}
    long getLastModified() {_NOT_OPEN}
    int getNumRecords() {_NOT_OPEN}
    int getSize() {_NOT_OPEN}
    int getSizeAvailable() {_NOT_OPEN}
    int getNextRecordID() {_THROWS}
    void deleteRecord(int) {_THROWS}
    int getRecordSize(int) {_THROWS}
    byte[] getRecord(int) {_THROWS}
"""

java_interface(f"{_PACKAGE}/RecordEnumeration", _ENUMERATION)


class _ChargedEnumeration(enumeration.RecordEnumeration):
    """An enumeration whose scans of the store take virtual time."""

    def before_scan(self, record_count: int) -> None:
        vm().scheduler.spend_native(costs.RECORD_ENUMERATED * record_count)


@java_class(
    f"{_PACKAGE}/RecordWalk",
    implements="RecordEnumeration",
    forwards=_ENUMERATION,
    work=costs.RECORD_ENUMERATION_CALL,
)
class RecordWalk(Object):
    """The class that implements the Java interface RecordEnumeration."""

    __slots__ = ("peer",)

    def __init__(self, peer: _ChargedEnumeration) -> None:
        self.peer = peer
        vm().allocate(self.heap_bytes())

    def heap_bytes(self) -> int:
        count = self.peer.selected_count if hasattr(self, "peer") else 0
        return self.instance_bytes + costs.RECORD_ID_BYTES * count


def _call_java(receiver: Object, signature: str, *records: bytes) -> Any:
    """Call a jar's RecordFilter or RecordComparator, passing the records as byte arrays."""
    return call(receiver, signature, *(array_of("[B", record) for record in records))


@dataclass(frozen=True)
class _ListenerAdapter:
    """Passes a store's events on to a jar's RecordListener."""

    store: Object
    listener: Object

    def recordAdded(self, _peer: object, record_id: int) -> None:
        call(self.listener, "void recordAdded(RecordStore, int)", self.store, record_id)

    def recordChanged(self, _peer: object, record_id: int) -> None:
        call(self.listener, "void recordChanged(RecordStore, int)", self.store, record_id)

    def recordDeleted(self, _peer: object, record_id: int) -> None:
        call(self.listener, "void recordDeleted(RecordStore, int)", self.store, record_id)


class _Wrappers(dict[str, "RecordStore"]):
    """Each store's Java object by name, so that opening a store twice returns the same object."""


def _clock() -> int:
    return vm().clock_ms


@java_class(
    f"{_PACKAGE}/RecordStore",
    forwards=_STORE,
    constants=rms.RecordStore,
    work=costs.RECORD_STORE_CALL,
)
class RecordStore(Object):
    __slots__ = ("peer",)

    def __init__(self, peer: rms.RecordStore) -> None:
        self.peer = peer

    @staticmethod
    @java(
        f"static RecordStore openRecordStore(String, boolean) {_THROWS}",
        f"static RecordStore openRecordStore(String, boolean, int, boolean) {_THROWS}",
        work=costs.RECORD_STORE_WRITE,
    )
    def open(name: str, create: bool, *mode: Any) -> RecordStore:
        peer, wrappers = open_store(name, create, _clock, *mode[:1]), vm().singleton(_Wrappers)
        return wrappers.get(name) or wrappers.setdefault(name, RecordStore(peer))

    @staticmethod
    @java(f"static RecordStore openRecordStore(String, String, String) {_THROWS}")
    def open_by_suite(name: str, vendor: str, suite: str) -> RecordStore:
        own = [look_up(vm().program.jar.attributes, f"MIDlet-{key}") for key in ("Vendor", "Name")]
        if own != [from_units(vendor), from_units(suite)]:
            raise RecordStoreNotFoundException("no other suite is installed on this phone")
        return RecordStore.open(name, False)

    @staticmethod
    @java(f"static void deleteRecordStore(String) {_THROWS}", work=costs.RECORD_STORE_WRITE)
    def delete(name: str) -> None:
        rms.RecordStore.deleteRecordStore(name)
        vm().singleton(_Wrappers).pop(name, None)

    @staticmethod
    @java("static String[] listRecordStores()")
    def list_stores() -> list[str] | None:
        return rms.RecordStore.listRecordStores()

    @java(f"int addRecord(byte[]?, int, int) {_THROWS}", work=costs.RECORD_STORE_WRITE)
    def add_record(self, data: array[int] | None, offset: int, count: int) -> int:
        _charge_copy(data, count)
        return self.peer.addRecord(data, offset, count)

    @java(f"void setRecord(int, byte[]?, int, int) {_THROWS}", work=costs.RECORD_STORE_WRITE)
    def set_record(self, record_id: int, data: array[int] | None, offset: int, count: int) -> None:
        _charge_copy(data, count)
        self.peer.setRecord(record_id, data, offset, count)

    @java(f"int getRecord(int, byte[], int) {_THROWS}")
    def get_record_into(self, record_id: int, buffer: array[int], offset: int) -> int:
        count: int = self.peer.getRecord(record_id, buffer, offset)
        _charge_copy(buffer, count)
        return count

    @java(
        f"RecordEnumeration enumerateRecords(RecordFilter?, RecordComparator?, boolean) {_NOT_OPEN}"
    )
    def enumerate(self, filter_: Object | None, order: Object | None, updated: bool) -> RecordWalk:
        matches = partial(_call_java, filter_, "boolean matches(byte[])") if filter_ else None
        compare = partial(_call_java, order, "int compare(byte[], byte[])") if order else None
        return RecordWalk(_ChargedEnumeration(self.peer, matches, compare, updated))

    @java("void addRecordListener(RecordListener?)")
    def add_listener(self, listener: Object | None) -> None:
        if listener:
            self.peer.addRecordListener(_ListenerAdapter(self, listener))

    @java("void removeRecordListener(RecordListener?)")
    def remove_listener(self, listener: Object | None) -> None:
        if listener:
            self.peer.removeRecordListener(_ListenerAdapter(self, listener))


def _charge_copy(data: array[int] | None, count: int) -> None:
    """Spend the virtual time for copying `count` bytes to or from `data`."""
    vm().scheduler.spend_native(max(min(count, len(data or ())), 0) // costs.RECORD_BYTES_PER_WORK)
