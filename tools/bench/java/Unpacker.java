/** Loading packed art: a round inflates an LZ bit stream, checks its CRC and expands its palette. */
final class Unpacker {
    private static final int SIZE = 1536, STREAMS = 4, DISTANCE_BITS = 8;
    private static final int[] CRC_TABLE = new int[256], PALETTE = new int[16];
    private static final byte[][] PACKED = new byte[STREAMS][SIZE];

    private static byte[] source;
    private static int position, bitBuffer, bitCount;

    static {
        for (int i = 0; i < 256; i++) {
            int crc = i;
            for (int bit = 0; bit < 8; bit++) crc = (crc & 1) != 0 ? 0xEDB88320 ^ crc >>> 1 : crc >>> 1;
            CRC_TABLE[i] = crc;
        }
        for (int i = 1; i < 16; i++) PALETTE[i] = 0xFF000000 | i * 0x0F0B07;
        // Any bits are a valid stream, so noise stands in for a file.
        long seed = 1;
        for (int stream = 0; stream < STREAMS; stream++) {
            for (int i = 0; i < SIZE; i++) {
                seed = seed * 0x5DEECE66DL + 11;
                PACKED[stream][i] = (byte) (seed >>> 32);
            }
        }
    }

    static int run(int rounds) {
        int[] pixels = new int[2 * SIZE];
        int sum = 0;
        for (int round = 0; round < rounds; round++) {
            byte[] data = inflate(PACKED[round % STREAMS]);
            expand(data, pixels);
            sum = sum * 31 + crc(data) + pixels[round % pixels.length];
        }
        return sum;
    }

    private static int readBits(int count) {
        while (bitCount < count) {
            bitBuffer |= (source[position++] & 0xFF) << bitCount;
            bitCount += 8;
        }
        int value = bitBuffer & (1 << count) - 1;
        bitBuffer >>>= count;
        bitCount -= count;
        return value;
    }

    /** An Elias gamma code, of at most 31. */
    private static int readLength() {
        int width = 0;
        while (width < 4 && readBits(1) == 0) width++;
        return 1 << width | readBits(width);
    }

    private static byte[] inflate(byte[] packed) {
        source = packed;
        position = bitBuffer = bitCount = 0;
        byte[] out = new byte[SIZE];
        int done = 0;
        while (done < SIZE) {
            if (done == 0 || readBits(1) == 0) {
                out[done++] = (byte) readBits(8);
                continue;
            }
            int distance = 1 + readBits(DISTANCE_BITS) % done;
            int length = Math.min(1 + readLength(), SIZE - done);
            if (length > 8 && distance >= length) {
                System.arraycopy(out, done - distance, out, done, length);
                done += length;
            } else {
                for (; length > 0; length--, done++) out[done] = out[done - distance];
            }
        }
        return out;
    }

    private static void expand(byte[] data, int[] pixels) {
        for (int i = 0, n = 0; i < data.length; i++) {
            pixels[n++] = PALETTE[data[i] >> 4 & 15];
            pixels[n++] = PALETTE[data[i] & 15];
        }
    }

    private static int crc(byte[] data) {
        int crc = -1;
        for (int i = 0; i < data.length; i++) crc = CRC_TABLE[(crc ^ data[i]) & 0xFF] ^ crc >>> 8;
        return ~crc;
    }
}
