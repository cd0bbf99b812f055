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
STORE_BYTES, RECORD_BYTES = 128, 16  # the overhead of a store and of a record, besides the data
STORE_LIMIT = 1000
NAME_LIMIT = 32  # in UTF-16 code units, which are Java's chars
LAST_ID = 0x7FFF_FFFE

Data = bytes | bytearray | Sequence[int]  # ints may be signed, as Java's bytes are


def _frame_clock() -> int:
    return current().now_ms


class RecordStore:
    """A named set of numbered byte records, for saved games. Get one from `openRecordStore`.

    A game's stores hold 2 MiB in all, and persist between runs only if the run has a saves folder.
    Data goes in as `bytes` or a sequence of ints from -128 to 255, and comes out as `bytes`.

    Once a store is closed, its methods raise RecordStoreNotOpenException, except for the two that
    add and remove listeners. An id that names no record raises InvalidRecordIDException, and a
    write that does not fit raises RecordStoreFullException.
    """

    AUTHMODE_PRIVATE, AUTHMODE_ANY = 0, 1

    def __init__(self, name: str, modified_ms: int) -> None:
        self._name, self._modified_ms = name, modified_ms
        self._records: dict[int, bytes] = {}  # in order of id
        self._next_id, self._version, self._size = 1, 0, STORE_BYTES
        self._open_count = 0
        self._close_count = 0  # how often the last `closeRecordStore` has been made
        self._listeners: list[Any] = []
        self._clock: Callable[[], int] = _frame_clock

    @staticmethod
    def openRecordStore(
        name: str, createIfNecessary: bool, authmode: int = 0, writable: bool = False
    ) -> RecordStore:
        """Open the store called `name`, which has 1 to 32 characters.

        If there is none, it is created when `createIfNecessary` is true, and otherwise
        RecordStoreNotFoundException is raised. Every call for one name returns the same object,
        and needs its own `closeRecordStore`. `authmode` and `writable` are as for `setMode`.
        """
        if isinstance(createIfNecessary, str):  # the form that names a vendor and a suite
            raise RecordStoreNotFoundException("no other game is installed on this phone")
        return open_store(name, createIfNecessary, _frame_clock, authmode)

    @staticmethod
    def deleteRecordStore(name: str) -> None:
        """Delete a store and its records.

        Raises RecordStoreException if it is open, or RecordStoreNotFoundException if it is missing.
        """
        if _find(name)._open_count:
            raise RecordStoreException(f"the record store {quoted(name)} is still open")
        del current().stores[name]

    @staticmethod
    def listRecordStores() -> list[str] | None:
        """The names of the game's stores, oldest first, or None if there are none."""
        return list(current().stores) or None

    def closeRecordStore(self) -> None:
        """Undo one `openRecordStore`. The last close also removes the store's listeners."""
        self._check_open()
        self._open_count -= 1
        if not self._open_count:
            self._listeners = []
            self._close_count += 1

    def setMode(self, authmode: int, writable: bool) -> None:
        """Has no effect, since there are no other games to share the store with.

        Raises IllegalArgumentException unless `authmode` is one of the two constants.
        """
        self._check_open()
        _check_mode(authmode)

    def getName(self) -> str:
        """The name that the store was opened with."""
        self._check_open()
        return self._name

    def getVersion(self) -> int:
        """How many times a record has been added, set or deleted."""
        self._check_open()
        return self._version

    def getLastModified(self) -> int:
        """When the store was created or last changed, in milliseconds on the game's clock."""
        self._check_open()
        return self._modified_ms

    def getNumRecords(self) -> int:
        """How many records the store holds."""
        self._check_open()
        return len(self._records)

    def getNextRecordID(self) -> int:
        """The id that `addRecord` will give next. Ids count from 1, and are never reused."""
        self._check_open()
        return self._next_id

    def getSize(self) -> int:
        """The bytes that the store takes: its data, plus 128, plus 16 for each record."""
        self._check_open()
        return self._size

    def getSizeAvailable(self) -> int:
        """The size in bytes of the largest record that could still be added."""
        self._check_open()
        return max(_free_bytes() - RECORD_BYTES, 0)

    def addRecord(self, data: Data | None, offset: int, numBytes: int) -> int:
        """Add a record of the `numBytes` bytes of `data` from `offset`, and return its id.

        `data` may be None for an empty record. Raises ArrayIndexOutOfBoundsException if the range
        is outside `data`.
        """
        self._check_open()
        record, record_id = _record_bytes(data, offset, numBytes), self._next_id
        if record_id > LAST_ID:
            raise RecordStoreFullException("the record store has used up its ids")
        self._grow(RECORD_BYTES + len(record))
        self._records[record_id] = record
        self._next_id += 1
        self._changed("recordAdded", record_id)
        return record_id

    def setRecord(self, recordId: int, newData: Data | None, offset: int, numBytes: int) -> None:
        """Replace a record's contents. The last three arguments are as for `addRecord`."""
        old, record = self._record(recordId), _record_bytes(newData, offset, numBytes)
        self._grow(len(record) - len(old))
        self._records[recordId] = record
        self._changed("recordChanged", recordId)

    def deleteRecord(self, recordId: int) -> None:
        """Remove a record, and free its space."""
        self._size -= RECORD_BYTES + len(self._record(recordId))
        del self._records[recordId]
        self._changed("recordDeleted", recordId)

    def getRecordSize(self, recordId: int) -> int:
        """The length of a record's data, in bytes."""
        return len(self._record(recordId))

    def getRecord(self, recordId: int, *into: Any) -> Any:
        """`getRecord(id)` returns a record's bytes, or None if the record is empty.

        `getRecord(id, buffer, offset)` copies them into `buffer` at `offset`, and returns how many
        there are. It raises ArrayIndexOutOfBoundsException if they do not fit.
        """
        record = self._record(recordId)
        return _copy_into(record, *into) if into else record or None

    def enumerateRecords(
        self, filter: Any, comparator: Any, keepUpdated: bool
    ) -> RecordEnumeration:
        """Enumerate the records that pass `filter.matches(data)`, in `comparator`'s order.

        `comparator.compare(a, b)` returns -1 if `a` comes first, 1 if `b` does, or 0. Either
        argument may be a plain function. With no filter every record passes, and with no
        comparator the order is that of the ids. If `keepUpdated` is true, the enumeration follows
        later changes to the store.

        The result has MIDP's methods: `hasNextElement`, `nextRecord`, `nextRecordId`, the same
        three for "previous", `numRecords`, `reset`, `rebuild`, `keepUpdated`, `isKeptUpdated` and
        `destroy`.
        """
        matches = getattr(filter, "matches", filter)
        compare = getattr(comparator, "compare", comparator)
        return RecordEnumeration(self, matches, compare, keepUpdated)

    def addRecordListener(self, listener: Any) -> None:
        """Tell `listener` of each change. Adding the same listener again has no effect.

        Its `recordAdded`, `recordChanged` or `recordDeleted` is called with the store and the id.
        """
        if listener is not None and listener not in self._listeners:
            self._listeners.append(listener)

    def removeRecordListener(self, listener: Any) -> None:
        """Stop telling `listener` of changes. It is not an error if it was never added."""
        if listener in self._listeners:
            self._listeners.remove(listener)

    def _check_open(self) -> None:
        if not self._open_count:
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
    """Open a store whose changes are timestamped by `clock`, in milliseconds.

    The JVM passes its own clock, which advances during a frame.
    """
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
    store._open_count += 1
    store._clock = clock
    return store


def _find(name: str) -> RecordStore:
    _check_name(name)
    if name not in current().stores:
        raise RecordStoreNotFoundException(f"there is no record store named {quoted(name)}")
    return current().stores[name]


def _check_name(name: object) -> None:
    if name is None:
        raise NullPointerException("the record store's name is None")
    if not isinstance(name, str):
        raise TypeError(f"a record store's name is a str, not {type(name).__name__}")


def _check_mode(authmode: int) -> None:
    if authmode not in (RecordStore.AUTHMODE_PRIVATE, RecordStore.AUTHMODE_ANY):
        raise IllegalArgumentException(f"{authmode!r} is not AUTHMODE_PRIVATE or AUTHMODE_ANY")


def _free_bytes() -> int:
    return CAPACITY - sum(store._size for store in current().stores.values())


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


def _record_bytes(data: Data | None, offset: int, count: int) -> bytes:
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
