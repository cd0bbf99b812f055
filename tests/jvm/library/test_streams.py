"""The calls that the library's streams make on a game's own, and their protected fields."""

import pytest

from tests.jvm.library.java_tables import check, source

CLASSES = """
class In extends InputStream {  // Its bulk reads and skips do at most two bytes.
    int left = 5;
    public int read() { Main.log += "r"; return left-- > 0 ? 0 : -1; }
    public int read(byte[] b, int at, int n) {
        Main.log += "R" + at + n;
        n = Math.min(Math.min(n, 2), left);
        left -= n;
        return n > 0 ? n : -1;
    }
    public long skip(long n) { Main.log += "S" + n; return Math.min(n, 2); }
    public int available() { Main.log += "a"; return left; }
    public void mark(int n) { Main.log += "m" + n; }
    public void reset() { Main.log += "z"; }
    public void close() { Main.log += "c"; }
}
class Failing extends InputStream {
    int left;
    Failing(int left) { this.left = left; }
    public int read() throws IOException { if (left-- > 0) return 200; throw new IOException(); }
}
class Xor extends ByteArrayInputStream {
    Xor(byte[] data) { super(new byte[0]); buf = data; count = data.length; }
    public int read(byte[] b, int at, int n) {
        n = super.read(b, at, n);
        for (int i = 0; i < n; i++) b[at + i] ^= 1;
        return n;
    }
    public void close() { buf = null; }
    String state() { return "" + pos + mark + count + (buf == null); }
}
class Out extends OutputStream {
    boolean broken;
    void note(String call) throws IOException {
        Main.log += call;
        if (broken) throw new IOException();
    }
    public void write(int b) throws IOException { note("w" + b); }
    public void write(byte[] b, int at, int n) throws IOException { note("W" + at + n); }
    public void flush() throws IOException { note("f"); }
    public void close() throws IOException { note("c"); }
}
class Bytes extends ByteArrayOutputStream {
    Bytes() { buf = new byte[] {65, 66}; count = 1; }
    String state() { return buf.length + " " + count; }
}
class Swapping extends DataInputStream {
    Swapping() { super(null); in = new ByteArrayInputStream(new byte[] {7}); }
}
class Diverting extends DataOutputStream {
    Diverting(OutputStream to) { super(null); out = to; }
}
class Locked extends InputStreamReader {
    Locked() { super(new In()); }
    boolean isOwnLock() { return lock == this; }
}
"""
IN = "DataInputStream s = new DataInputStream(new In()); byte[] b = new byte[6];"
OUT = "Out o = new Out(); DataOutputStream s = new DataOutputStream(o);"
PRINT = "Out o = new Out(); PrintStream s = new PrintStream(o);"
READER = "Reader r = new InputStreamReader(new In());"
WRITER = "Writer w = new OutputStreamWriter(new Out());"
ROWS = [
    (IN + "return s.read(b) + log;", "2R06", "5rrrrrr"),
    (IN + "return new DataInputStream(s).read(b, 1, 3) + log;", "2R13", "3rrr"),
    (IN + "s.readFully(b, 1, 5); return log;", "R15R33R51", "rrrrr"),
    (IN + "s.readFully(b); return log;", "EOFException"),
    (IN + "s.readFully(b, 5, 2); return log;", "IndexOutOfBoundsException"),
    (IN + "s.read(); s.readInt(); return log;", "rrrrr"),
    (IN + "return s.skip(3) + log;", "2S3", "3rrr"),
    (IN + "return s.skipBytes(3) + log;", "3S3S1", "3rrr"),
    (IN + "s.available(); s.mark(4); s.reset(); s.close(); return log;", "am4zc"),
    (
        "return new DataInputStream(new Xor(new byte[] {0, 2, 'n', 'j'})).readUTF();",
        "ok",
        "nj",
    ),
    (
        'byte[] b = new byte[4]; return new Failing(2).read(b) + " " + b[1] + b[2];',
        "2 -560",
        "IOException",
    ),
    ('return "" + new Failing(0).read(new byte[4]);', "IOException"),
    ('return "" + new ByteArrayInputStream(new byte[0]).read(new byte[0]);', "-1", "0"),
    ("Xor x = new Xor(new byte[3]); x.read(); x.mark(0); x.close(); return x.state();", "113true"),
    ("Bytes b = new Bytes(); b.write(67); b.write(68); return b + b.state();", "ACD4 3"),
    ('return "" + new Swapping().readByte() + new Locked().isOwnLock();', "7true"),
    ("new Diverting(new Out()).flush(); return log;", "f"),
    (OUT + "s.write(7); s.writeShort(0x1FF); return log;", "w7w1w255", "W01W02"),
    (OUT + "s.write(new byte[5], 2, 3); return log;", "W23", "W03"),
    (OUT + "s.close(); return log;", "fc", "c"),
    (PRINT + "s.write(7); s.close(); return log;", "w7fc", "W01c"),
    (PRINT + "return s.checkError() + log;", "falsef", "false"),
    (
        PRINT + 'o.broken = true; s.flush(); s.close(); return "" + s.checkError();',
        "true",
        "IOException",
    ),
    (READER + 'return "" + r.skip(-1);', "IllegalArgumentException", "0"),
    (READER + "r.mark(1); return log;", "IOException", "m1"),
    (READER + 'r.close(); return "" + r.markSupported();', "false", "IOException"),
    (WRITER + 'w.write("ab"); w.close(); w.close(); return log;', "W02fc", "W02c"),
    (WRITER + "w.close(); w.flush(); return log;", "IOException", "cf"),
    ('return "" + getClass().getResourceAsStream(null);', "null", "NullPointerException"),
]


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(source(ROWS, CLASSES))


@pytest.mark.parametrize("engine", [1, 2])
def test_streams_follow_their_javadoc(jar, engine):
    check(jar, ROWS, engine)
