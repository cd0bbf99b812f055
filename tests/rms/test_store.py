"""RecordStore as MIDP 2.0 specifies it."""

import array

import pytest

import midp
from midp import InvalidRecordIDException, RecordStore
from midp.phone import Device, current, find_phone
from midp.phone.device import using_device
from midp.rms.store import CAPACITY


@pytest.fixture(autouse=True)
def phone():
    with using_device(Device(find_phone("generic"))):
        yield


def filled(*records):
    store = RecordStore.openRecordStore("s", True)
    for record in records:
        store.addRecord(record, 0, len(record))
    return store


def rest(records):
    return [records.nextRecord() for _ in iter(records.hasNextElement, False)]


def test_ids_count_from_one_and_are_never_used_again():
    store = filled(b"one", b"two")
    store.deleteRecord(2)
    assert store.addRecord(b"-three-", 1, 5) == 3
    store.setRecord(1, [-1, 255, 0], 0, 3)
    assert (store.getRecord(1), store.getRecord(3)) == (b"\xff\xff\0", b"three")
    assert (store.getNumRecords(), store.getNextRecordID(), store.getVersion()) == (2, 4, 5)
    assert store.getRecord(store.addRecord(None, 0, 0)) is None
    with pytest.raises(InvalidRecordIDException, match="no record 2"):
        store.getRecord(2)


def test_records_are_copied_in_and_out():
    data = bytearray(b"\x80b")
    store = filled(data, array.array("i", [1, 2]))
    data[0] = 0
    signed = array.array("b", [9] * 4)
    assert store.getRecord(1, signed, 1) == 2
    assert (list(signed), store.getRecord(2)) == ([9, -128, 98, 9], b"\1\2")
    with pytest.raises(midp.ArrayIndexOutOfBoundsException):
        store.getRecord(1, signed, 3)
    with pytest.raises(TypeError, match="encode"):
        store.addRecord("text", 0, 4)


def test_it_is_open_until_closed_as_often_as_it_was_opened():
    assert RecordStore.listRecordStores() is None
    store = filled()
    assert RecordStore.openRecordStore("s", False) is store
    store.closeRecordStore()
    with pytest.raises(midp.RecordStoreException, match="still open"):
        RecordStore.deleteRecordStore("s")
    store.closeRecordStore()
    with pytest.raises(midp.RecordStoreNotOpenException):
        store.getNumRecords()
    assert RecordStore.listRecordStores() == ["s"]
    RecordStore.deleteRecordStore("s")
    with pytest.raises(midp.RecordStoreNotFoundException):
        RecordStore.openRecordStore("s", False)


@pytest.mark.parametrize("name", ["", "x" * 33, "\U0001f600" * 17])
def test_a_name_has_1_to_32_java_characters(name):
    with pytest.raises(midp.IllegalArgumentException):
        RecordStore.openRecordStore(name, True)


def test_a_write_over_the_capacity_raises_and_changes_nothing():
    store = filled(b"kept")
    room = store.getSizeAvailable()
    with pytest.raises(midp.RecordStoreFullException):
        store.addRecord(bytes(room + 1), 0, room + 1)
    assert store.addRecord(bytes(room), 0, room) == 2
    assert store.getSize() == CAPACITY
    with pytest.raises(midp.RecordStoreFullException):
        store.setRecord(1, b"longer", 0, 6)
    with pytest.raises(midp.RecordStoreFullException):
        RecordStore.openRecordStore("another", True)
    assert store.getRecord(1) == b"kept"


def test_a_store_s_size_follows_its_records_and_deleting_gives_it_all_back():
    """A store takes 128 bytes, and a record 16 more than its data."""
    store, other = filled(), RecordStore.openRecordStore("other", True)

    def expect(size):
        assert store.getSize() == size
        assert store.getSizeAvailable() == other.getSizeAvailable() == CAPACITY - size - 128 - 16

    expect(128)
    filled(b"12345", b"")
    expect(128 + 21 + 16)
    store.setRecord(1, b"12", 0, 2)
    expect(128 + 18 + 16)
    store.deleteRecord(1)
    expect(128 + 16)
    store.deleteRecord(2)
    expect(128)


def test_enumerating_filters_sorts_stably_and_goes_both_ways():
    store = filled(b"b1", b"a1", b"x", b"b2", b"a2")
    records = store.enumerateRecords(lambda data: len(data) == 2, lambda a, b: a[0] - b[0], False)
    assert rest(records) == [b"a1", b"a2", b"b1", b"b2"]
    with pytest.raises(InvalidRecordIDException):
        records.nextRecordId()
    assert records.previousRecord() == b"b1"
    records.reset()
    assert records.previousRecordId() == 4
    records.destroy()
    with pytest.raises(midp.IllegalStateException):
        records.numRecords()


def test_only_an_enumeration_that_is_kept_updated_sees_changes():
    store = filled(b"a", b"b", b"c")
    live, stale = (store.enumerateRecords(None, None, kept) for kept in (True, False))
    store.deleteRecord(live.nextRecordId())
    assert not live.hasPreviousElement()
    store.addRecord(b"d", 0, 1)
    assert live.nextRecord() == b"b"
    store.deleteRecord(live.nextRecordId())
    assert live.previousRecord() == b"b"
    assert rest(live) == [b"d"]
    with pytest.raises(InvalidRecordIDException):
        stale.nextRecord()
    stale.rebuild()
    assert rest(stale) == [b"b", b"d"]


def test_listeners_are_told_of_each_change_once_until_the_store_is_closed():
    heard = []

    class Listener:
        def __getattr__(self, event):
            return lambda store, record_id: heard.append((event, record_id))

    store, listener = filled(), Listener()
    store.addRecordListener(listener)
    store.addRecordListener(listener)
    store.setRecord(store.addRecord(b"a", 0, 1), None, 0, 0)
    store.deleteRecord(1)
    store.closeRecordStore()
    filled(b"unheard")
    assert heard == [("recordAdded", 1), ("recordChanged", 1), ("recordDeleted", 1)]


@pytest.mark.parametrize(("engine", "next_id", "has_next"), [(2, 1, False), (1, 2, True)])
def test_keep_updated_rebuilds_and_closing_ends_an_enumeration(engine, next_id, has_next):
    current().engine = engine
    store = filled(b"a", b"b", b"c")
    records = store.enumerateRecords(None, None, False)
    records.nextRecordId()
    records.keepUpdated(True)
    assert records.nextRecordId() == next_id
    store.closeRecordStore()
    RecordStore.openRecordStore("s", False)
    assert records.hasNextElement() == has_next
