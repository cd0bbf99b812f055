import java.io.*;

public class Streams extends Out {
    static class Counting extends InputStream {
        int n;
        public int read() { return n < 20 ? n++ * 13 : -1; }
    }

    static class Shouting extends OutputStream {
        public void write(int b) { p("byte " + (b & 255)); }
    }

    public static void main() throws Exception {
        ByteArrayOutputStream sink = new ByteArrayOutputStream(1);
        DataOutputStream out = new DataOutputStream(sink);
        out.writeBoolean(true); out.writeByte(-200); out.writeShort(70000); out.writeChar('\u0416');
        out.writeInt(-2); out.writeLong(Long.MIN_VALUE + 5); out.writeFloat(1.5f); out.writeDouble(-0.1);
        out.writeUTF("a\u0000\u00e9\ud83d\ude00"); out.writeChars("hi"); out.write(new byte[] {1, -2, 3}, 1, 2);
        out.close();
        bytes(sink.toByteArray());
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(sink.toByteArray()));
        p(in.readBoolean() + " " + in.readByte() + " " + in.readShort() + " " + (int) in.readChar() + " "
            + in.readInt() + " " + in.readLong() + " " + in.readFloat() + " " + in.readDouble());
        in.mark(99);
        units(in.readUTF());
        in.reset();
        units(DataInputStream.readUTF(in));
        p(in.available() + " " + in.skipBytes(2) + " " + in.readUnsignedShort() + " " + in.readUnsignedByte());
        try { in.readInt(); } catch (EOFException e) { threw(e); }
        p(in.read() + " " + in.read(new byte[2]) + " " + in.skip(5));

        byte[] buffer = new byte[8];
        InputStream part = new ByteArrayInputStream(new byte[] {1, 2, 3, 4, 5}, 1, 3);
        p(part.read(buffer, 2, 6) + " " + part.read(buffer));
        bytes(buffer);
        try { part.read(buffer, 7, 2); } catch (IndexOutOfBoundsException e) { threw(e); }
        in = new DataInputStream(new Counting());
        p(in.readInt() + " " + in.skip(3) + " " + in.read(buffer) + " " + in.markSupported());
        try { in.readFully(buffer); } catch (EOFException e) { bytes(buffer); }
        try { new DataInputStream(new ByteArrayInputStream(new byte[] {0, 1, -1})).readUTF(); }
        catch (IOException e) { threw(e); }
        new DataOutputStream(new Shouting()).writeShort(-2);
        new PrintStream(new Shouting()).print(12);

        String[] encodings = {"UTF-8", "UTF-16", "ISO-8859-1"};
        for (int i = 0; i < encodings.length; i++) {
            sink.reset();
            Writer writer = new OutputStreamWriter(sink, encodings[i]);
            writer.write("x\u00e9\u0416\ud83d"); writer.write(0xde00); writer.write("abcdef", 2, 3);
            writer.close();
            bytes(sink.toByteArray());
            Reader reader = new InputStreamReader(new ByteArrayInputStream(sink.toByteArray()), encodings[i]);
            char[] chars = new char[20];
            p(reader.read() + " " + reader.skip(1) + " " + reader.read() + " " + reader.read());
            units(new String(chars, 0, reader.read(chars)));
            p(reader.read());
            reader.close();
            try { reader.read(); } catch (IOException e) { threw(e); }
        }
    }
}
