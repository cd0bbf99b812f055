"""RecordStore. A phone's stores are `Device.stores`, which is part of every save state."""

from __future__ import annotations

import array
from collections.abc import Callable, MutableSequence, Sequence
from typing import Any

from midp.errors import (
    ArrayIndexOutOfBoundsException,
    IllegalArgumentException,
    InvalidRecordIDException,
    NullPointerException,
    RecordStoreException,
    RecordStoreFullException,
    RecordStoreNotFoundException,
    RecordStoreNotOpenException,
    quoted,
)
from midp.phone import current
from midp.rms.enumeration import RecordEnumeration

CAPACITY = 2 << 20  # bytes, for all of a game's stores together
STORE_BYTES, RECORD_BYTES = 128, 16  # what each takes besides its data
STORE_LIMIT = 1000
NAME_LIMIT = 32  # in Java's chars
LAST_ID = 0x7FFF_FFFE

Data = bytes | bytearray | Sequence[int]  # ints may be signed, as Java's bytes are


def _frame_clock() -> int:
    return current().now_ms


class RecordStore:
    """Numbered records of bytes that outlive a run. Get one from `openRecordStore`."""

    AUTHMODE_PRIVATE, AUTHMODE_ANY = 0, 1

    def __init__(self, name: str, modified_ms: int) -> None:
        self._name, self._modified_ms = name, modified_ms
        self._records: dict[int, bytes] = {}  # in order of id
        self._next_id, self._version, self._size = 1, 0, STORE_BYTES
        self._opens = 0
        self._listeners: list[Any] = []
        self._clock: Callable[[], int] = _frame_clock

    @staticmethod
    def openRecordStore(
        name: str, createIfNecessary: bool, authmode: int = 0, writable: bool = False
    ) -> RecordStore:
        """Each call gives the same object, and needs a `closeRecordStore` of its own."""
        if isinstance(createIfNecessary, str):  # the form that names a vendor and a suite
            raise RecordStoreNotFoundException("no other game is installed on this phone")
        return open_store(name, createIfNecessary, _frame_clock, authmode)

    @staticmethod
    def deleteRecordStore(name: str) -> None:
        if _find(name)._opens:
            raise RecordStoreException(f"the record store {quoted(name)} is still open")
        del current().stores[name]

    @staticmethod
    def listRecordStores() -> list[str] | None:
        """Their names, oldest first; None if there are none."""
        return list(current().stores) or None

    def closeRecordStore(self) -> None:
        self._check_open()
        self._opens -= 1
        if not self._opens:
            self._listeners = []

    def setMode(self, authmode: int, writable: bool) -> None:
        """There are no other games to share with, so only the arguments are checked."""
        self._check_open()
        _check_mode(authmode)

    def getName(self) -> str:
        self._check_open()
        return self._name

    def getVersion(self) -> int:
        """How many times a record has been added, set or deleted."""
        self._check_open()
        return self._version

    def getLastModified(self) -> int:
        self._check_open()
        return self._modified_ms

    def getNumRecords(self) -> int:
        self._check_open()
        return len(self._records)

    def getNextRecordID(self) -> int:
        """Ids count from 1, and are never used again."""
        self._check_open()
        return self._next_id

    def getSize(self) -> int:
        self._check_open()
        return self._size

    def getSizeAvailable(self) -> int:
        """The bytes that one more record could hold."""
        self._check_open()
        return max(_free_bytes() - RECORD_BYTES, 0)

    def addRecord(self, data: Data | None, offset: int, numBytes: int) -> int:
        self._check_open()
        record, record_id = _part(data, offset, numBytes), self._next_id
        if record_id > LAST_ID:
            raise RecordStoreFullException("the record store has used up its ids")
        self._grow(RECORD_BYTES + len(record))
        self._records[record_id] = record
        self._next_id += 1
        self._changed("recordAdded", record_id)
        return record_id

    def setRecord(self, recordId: int, newData: Data | None, offset: int, numBytes: int) -> None:
        old, record = self._record(recordId), _part(newData, offset, numBytes)
        self._grow(len(record) - len(old))
        self._records[recordId] = record
        self._changed("recordChanged", recordId)

    def deleteRecord(self, recordId: int) -> None:
        self._size -= RECORD_BYTES + len(self._record(recordId))
        del self._records[recordId]
        self._changed("recordDeleted", recordId)

    def getRecordSize(self, recordId: int) -> int:
        return len(self._record(recordId))

    def getRecord(self, recordId: int, *into: Any) -> Any:
        """(id) gives the bytes, or None if it is empty; (id, buffer, offset) gives their number."""
        record = self._record(recordId)
        return _copy_into(record, *into) if into else record or None

    def enumerateRecords(
        self, filter: Any, comparator: Any, keepUpdated: bool
    ) -> RecordEnumeration:
        """The records for which `filter.matches(data)`, ordered by `comparator.compare(a, b)`.

        Either may be a plain function, or None for all the records and the order of their ids.
        """
        matches = getattr(filter, "matches", filter)
        compare = getattr(comparator, "compare", comparator)
        return RecordEnumeration(self, matches, compare, keepUpdated)

    def addRecordListener(self, listener: Any) -> None:
        """It gets `recordAdded`, `recordChanged` and `recordDeleted`, with the store and the id."""
        if listener is not None and listener not in self._listeners:
            self._listeners.append(listener)

    def removeRecordListener(self, listener: Any) -> None:
        if listener in self._listeners:
            self._listeners.remove(listener)

    def _check_open(self) -> None:
        if not self._opens:
            raise RecordStoreNotOpenException(f"the record store {quoted(self._name)} is closed")

    def _record(self, record_id: int) -> bytes:
        self._check_open()
        if record_id not in self._records:
            raise InvalidRecordIDException(f"{quoted(self._name)} has no record {record_id}")
        return self._records[record_id]

    def _grow(self, size: int) -> None:
        _check_room(size)
        self._size += size

    def _changed(self, event: str, record_id: int) -> None:
        self._version = self._version + 1 & 0x7FFF_FFFF
        self._modified_ms = self._clock()
        for listener in self._listeners.copy():
            getattr(listener, event)(self, record_id)


def open_store(name: str, create: bool, clock: Callable[[], int], authmode: int = 0) -> RecordStore:
    """`clock` dates the changes: a jar's runs on within a frame."""
    stores = current().stores
    _check_name(name)
    if not 0 < len(name.encode("utf-16-be", "surrogatepass")) <= 2 * NAME_LIMIT:
        raise IllegalArgumentException(
            f"a record store's name has 1 to {NAME_LIMIT} characters, unlike {quoted(name)}"
        )
    if create and name not in stores:
        _check_mode(authmode)
        if len(stores) >= STORE_LIMIT:
            raise RecordStoreFullException(f"a game can have {STORE_LIMIT} record stores")
        _check_room(STORE_BYTES)
        stores[name] = RecordStore(name, clock())
    store = _find(name)
    store._opens += 1
    store._clock = clock
    return store


def _find(name: str) -> RecordStore:
    _check_name(name)
    found: RecordStore | None = current().stores.get(name)
    if found is None:
        raise RecordStoreNotFoundException(f"there is no record store named {quoted(name)}")
    return found


def _check_name(name: object) -> None:
    if name is None:
        raise NullPointerException("the record store's name is None")
    if not isinstance(name, str):
        raise TypeError(f"a record store's name is a str, not {type(name).__name__}")


def _check_mode(authmode: int) -> None:
    if authmode not in (RecordStore.AUTHMODE_PRIVATE, RecordStore.AUTHMODE_ANY):
        raise IllegalArgumentException(f"{authmode!r} is not AUTHMODE_PRIVATE or AUTHMODE_ANY")


def _free_bytes() -> int:
    return int(CAPACITY - sum(store._size for store in current().stores.values()))


def _check_room(size: int) -> None:
    if size > (free := _free_bytes()):
        raise RecordStoreFullException(
            f"{size:,} more bytes are needed, and {free:,} of the game's {CAPACITY:,} are free"
        )


def _span(length: int, offset: int, count: int) -> slice:
    if offset < 0 or count < 0 or offset + count > length:
        raise ArrayIndexOutOfBoundsException(
            f"{count} bytes from offset {offset} do not fit an array of {length}"
        )
    return slice(offset, offset + count)


def _part(data: Data | None, offset: int, count: int) -> bytes:
    if data is None:
        if count > 0:
            raise NullPointerException("the record's data is None")
        return b""
    if isinstance(data, str):
        raise TypeError("a record holds bytes, not str: use text.encode()")
    part = data[_span(len(data), offset, count)]
    if isinstance(part, bytes | bytearray) or getattr(part, "itemsize", 0) == 1:
        return bytes(part)
    return bytes(byte + 256 if -128 <= byte < 0 else byte for byte in part)


def _copy_into(record: bytes, buffer: MutableSequence[int] | None, offset: int) -> int:
    if buffer is None:
        raise NullPointerException("the buffer is None")
    signed = isinstance(buffer, array.array) and buffer.typecode == "b"
    data = array.array("b" if signed else "B", record)
    buffer[_span(len(buffer), offset, len(record))] = data
    return len(record)
