package mole;

import javax.microedition.rms.RecordComparator;
import javax.microedition.rms.RecordEnumeration;
import javax.microedition.rms.RecordStore;
import javax.microedition.rms.RecordStoreException;

/** The five best scores. A record is two bytes of score and then a name. */
final class Scores implements RecordComparator {
    private static final int KEPT = 5;

    private static int scoreOf(byte[] record) {
        return (record[0] & 255) << 8 | record[1] & 255;
    }

    public int compare(byte[] a, byte[] b) {
        return scoreOf(a) == scoreOf(b) ? EQUIVALENT : scoreOf(a) > scoreOf(b) ? PRECEDES : FOLLOWS;
    }

    void add(int score, String name) throws RecordStoreException {
        byte[] record = ("--" + name).getBytes();
        record[0] = (byte) (score >> 8);
        record[1] = (byte) score;
        RecordStore store = RecordStore.openRecordStore("scores", true);
        try {
            store.addRecord(record, 0, record.length);
            if (store.getNumRecords() > KEPT) {
                store.deleteRecord(store.enumerateRecords(null, this, false).previousRecordId());
            }
        } finally {
            store.closeRecordStore();
        }
    }

    /** A line for each, the best first. */
    String[] table() throws RecordStoreException {
        RecordStore store = RecordStore.openRecordStore("scores", true);
        try {
            RecordEnumeration records = store.enumerateRecords(null, this, false);
            String[] lines = new String[records.numRecords()];
            for (int i = 0; i < lines.length; i++) {
                byte[] record = records.nextRecord();
                String name = new String(record, 2, record.length - 2);
                lines[i] = (i + 1) + ". " + name + "  " + scoreOf(record);
            }
            return lines;
        } finally {
            store.closeRecordStore();
        }
    }
}
