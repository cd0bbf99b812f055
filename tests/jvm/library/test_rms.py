"""Record stores, as a jar sees them."""

import pytest

from midp import Emulator

SOURCE = """
import javax.microedition.rms.*;
class Sorter extends App implements RecordFilter, RecordComparator, RecordListener {
    RecordStore store;
    public boolean matches(byte[] data) { return data[0] < 0; }
    public int compare(byte[] a, byte[] b) { return a[0] < b[0] ? PRECEDES : FOLLOWS; }
    public void recordAdded(RecordStore s, int id) { say("added " + id + (s == store)); }
    public void recordChanged(RecordStore s, int id) {}
    public void recordDeleted(RecordStore s, int id) {}
    protected void startApp() {
        try {
            store = RecordStore.openRecordStore("..", true);
            say("" + (store == RecordStore.openRecordStore("..", false)) + store.getNumRecords());
            RecordEnumeration found = store.enumerateRecords(this, this, true);
            byte[] data = {-1, 5, -9};
            for (int i = 0; i < 3; i++) { store.addRecord(data, i, 1); nap(50); }
            store.addRecordListener(this);
            store.addRecord(data, 1, 2);
            String all = "";
            while (found.hasNextElement()) { all += found.nextRecord()[0]; nap(50); }
            say(all);
            store.getRecord(99);
        } catch (InvalidRecordIDException e) { say("no such record");
        } catch (RecordStoreException e) { say(e); }
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE, manifest="MIDlet-Name: Sorter\nMIDlet-1: Sorter,,Sorter")


def console(jar, **options):
    emulator = Emulator(jar, **options)
    for _ in range(15):
        emulator.step()
        emulator.load_state(emulator.save_state())
    assert emulator.errors == []
    return emulator.console


def test_filters_comparators_and_listeners_survive_saving_and_loading(jar):
    assert console(jar) == ["true0", "added 4true", "-9-1", "no such record"]


def test_saves_belong_to_the_suite_name_and_not_the_file_name(jar, midlet, tmp_path):
    renamed = tmp_path / "renamed.jar"
    renamed.write_bytes(jar.read_bytes())
    other = midlet(SOURCE, manifest="MIDlet-Name: Other\nMIDlet-1: Sorter,,Sorter")
    firsts = [console(each, saves=tmp_path / "saves")[0] for each in (jar, renamed, other)]
    assert firsts == ["true0", "true4", "true0"]
