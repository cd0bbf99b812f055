"""javax.microedition.rms: a Java face on the record stores that Python games use."""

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
_CLOSED, _ANY = "throws RecordStoreNotOpenException", "throws RecordStoreException"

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
    byte[] nextRecord() {_ANY}
    int nextRecordId() throws InvalidRecordIDException
    byte[] previousRecord() {_ANY}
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
    void closeRecordStore() {_ANY}
    void setMode(int, boolean) {_ANY}
    String getName() {_CLOSED}
    int getVersion() {_CLOSED}
    long getLastModified() {_CLOSED}
    int getNumRecords() {_CLOSED}
    int getSize() {_CLOSED}
    int getSizeAvailable() {_CLOSED}
    int getNextRecordID() {_ANY}
    void deleteRecord(int) {_ANY}
    int getRecordSize(int) {_ANY}
    byte[] getRecord(int) {_ANY}
"""

java_interface(f"{_PACKAGE}/RecordEnumeration", _ENUMERATION)


class _Walk(enumeration.RecordEnumeration):
    def _select(self) -> None:
        vm().scheduler.spend(costs.RECORD_ENUMERATED * len(self._store._records))
        super()._select()


@java_class(
    f"{_PACKAGE}/RecordWalk",
    implements="RecordEnumeration",
    forwards=_ENUMERATION,
    work=costs.RECORD_ENUMERATION_CALL,
)
class RecordWalk(Object):
    __slots__ = ("peer",)

    def __init__(self, peer: _Walk) -> None:
        self.peer = peer
        vm().allocate(self.heap_bytes())

    def heap_bytes(self) -> int:
        count = len(self.peer._ids) if hasattr(self, "peer") else 0
        return self.instance_bytes + costs.RECORD_ID_BYTES * count


def _ask(judge: Object, signature: str, *records: bytes) -> Any:
    return call(judge, signature, *(array_of("[B", record) for record in records))


@dataclass(frozen=True)
class _Listener:
    store: Object
    listener: Object

    def recordAdded(self, _peer: object, record_id: int) -> None:
        call(self.listener, "void recordAdded(RecordStore, int)", self.store, record_id)

    def recordChanged(self, _peer: object, record_id: int) -> None:
        call(self.listener, "void recordChanged(RecordStore, int)", self.store, record_id)

    def recordDeleted(self, _peer: object, record_id: int) -> None:
        call(self.listener, "void recordDeleted(RecordStore, int)", self.store, record_id)


class _Faces(dict[str, "RecordStore"]):
    """So that opening a store twice gives the same object."""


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
        f"static RecordStore openRecordStore(String, boolean) {_ANY}",
        f"static RecordStore openRecordStore(String, boolean, int, boolean) {_ANY}",
        work=costs.RECORD_STORE_WRITE,
    )
    def open(name: str, create: bool, *mode: Any) -> "RecordStore":
        peer, faces = open_store(name, create, _clock, *mode[:1]), vm().singleton(_Faces)
        return faces.get(name) or faces.setdefault(name, RecordStore(peer))

    @staticmethod
    @java(f"static RecordStore openRecordStore(String, String, String) {_ANY}")
    def open_of_suite(name: str, vendor: str, suite: str) -> "RecordStore":
        own = [look_up(vm().program.jar.attributes, f"MIDlet-{key}") for key in ("Vendor", "Name")]
        if own != [from_units(vendor), from_units(suite)]:
            raise RecordStoreNotFoundException("no other suite is installed on this phone")
        return RecordStore.open(name, False)

    @staticmethod
    @java(f"static void deleteRecordStore(String) {_ANY}", work=costs.RECORD_STORE_WRITE)
    def delete(name: str) -> None:
        rms.RecordStore.deleteRecordStore(name)
        vm().singleton(_Faces).pop(name, None)

    @staticmethod
    @java("static String[] listRecordStores()")
    def names() -> list[str] | None:
        return rms.RecordStore.listRecordStores()

    @java(f"int addRecord(byte[]?, int, int) {_ANY}", work=costs.RECORD_STORE_WRITE)
    def add(self, data: "array[int] | None", offset: int, count: int) -> int:
        _copying(data, count)
        return self.peer.addRecord(data, offset, count)

    @java(f"void setRecord(int, byte[]?, int, int) {_ANY}", work=costs.RECORD_STORE_WRITE)
    def set(self, record_id: int, data: "array[int] | None", offset: int, count: int) -> None:
        _copying(data, count)
        self.peer.setRecord(record_id, data, offset, count)

    @java(f"int getRecord(int, byte[], int) {_ANY}")
    def get_into(self, record_id: int, buffer: "array[int]", offset: int) -> int:
        count: int = self.peer.getRecord(record_id, buffer, offset)
        _copying(buffer, count)
        return count

    @java(
        f"RecordEnumeration enumerateRecords(RecordFilter?, RecordComparator?, boolean) {_CLOSED}"
    )
    def enumerate(self, chooser: Object | None, order: Object | None, updated: bool) -> RecordWalk:
        self.peer._check_open()
        matches = partial(_ask, chooser, "boolean matches(byte[])") if chooser else None
        compare = partial(_ask, order, "int compare(byte[], byte[])") if order else None
        return RecordWalk(_Walk(self.peer, matches, compare, updated))

    @java("void addRecordListener(RecordListener?)")
    def add_listener(self, listener: Object | None) -> None:
        if listener:
            self.peer.addRecordListener(_Listener(self, listener))

    @java("void removeRecordListener(RecordListener?)")
    def remove_listener(self, listener: Object | None) -> None:
        if listener:
            self.peer.removeRecordListener(_Listener(self, listener))


def _copying(data: "array[int] | None", count: int) -> None:
    vm().scheduler.spend(max(min(count, len(data or ())), 0) // costs.RECORD_BYTES_PER_WORK)
