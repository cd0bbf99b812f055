public class Numbers extends Out {
    static final int[] INTS = {0, 1, -1, 7, -7, 31, 32, 33, 255, 65536, 1 << 30, -(1 << 30),
        16777217, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final long[] LONGS = {0, 1, -1, 63, 64, -7, 1L << 31, 1L << 32, (1L << 53) + 1,
        (1L << 60) + (1L << 36) + 1, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] REALS = {0.0, -0.0, 0.1, -1.5, 2.5, 3, 1e7, 1e-3, 3e9, -3e9, 1e19, 3.4e38,
        1e39, 1e-46, Double.MIN_VALUE, Double.MAX_VALUE, 1 / 0.0, -1 / 0.0, 0 / 0.0};

    static void ints(int a, int b) {
        p((a + b) + " " + (a - b) + " " + a * b + " " + (a << b) + " " + (a >> b) + " " + (a >>> b)
            + " " + (a & b) + " " + (a | b) + " " + (a ^ b) + " " + (a * b >> 16) + " " + (a + b < a)
            + " " + Math.min(a, b) + " " + Math.max(a, b) + " " + ((long) a * b >> 16));
        try { p(a / b + " " + a % b); } catch (ArithmeticException e) { threw(e); }
    }

    static void longs(long a, long b) {
        p((a + b) + " " + (a - b) + " " + a * b + " " + (a << b) + " " + (a >> b) + " " + (a >>> b)
            + " " + (a ^ ~b) + " " + (a < b) + (a == b) + (a >= b));
        p(a > 0 ? (int) (b > 0 ? a : b) : 0);
        try { p(a / b + " " + a % b); } catch (ArithmeticException e) { threw(e); }
    }

    static void reals(double a, double b) {
        float x = (float) a, y = (float) b;
        double[] wide = {a + b, a - b, a * b, a / b, a % b, Math.min(a, b), Math.max(a, b)};
        float[] narrow = {x + y, x - y, x * y, x / y, x % y, Math.min(x, y)};
        long sum = 0;
        for (int i = 0; i < wide.length; i++) sum = sum * 31 + Double.doubleToLongBits(wide[i]);
        for (int i = 0; i < narrow.length; i++) sum = sum * 31 + Float.floatToIntBits(narrow[i]);
        p(sum + " " + (a < b) + (a <= b) + (a > b) + (a >= b) + (a == b) + (a != b) + !(x < y) + !(x >= y));
    }

    public static void main() {
        for (int i = 0; i < INTS.length; i++) {
            int a = INTS[i];
            for (int j = 0; j < INTS.length; j++) ints(a, INTS[j]);
            p(-a + " " + (byte) a + " " + (short) a + " " + (int) (char) a + " " + a / 10 + " " + a % 10
                + " " + a / -1 + " " + Math.abs(a) + " " + (a + 1) + " " + (a - 1) + " " + (a >>> 0)
                + " " + Integer.toHexString(a) + " " + Integer.toBinaryString(a) + " "
                + Integer.toOctalString(a) + " " + Integer.toString(a, 36) + " " + Integer.toString(a, 99));
            bits((float) a);
            int up = a, down = a;
            up++; down -= 1000;
            p(up + " " + down);
        }
        for (int i = 0; i < LONGS.length; i++) {
            long a = LONGS[i];
            for (int j = 0; j < LONGS.length; j++) longs(a, LONGS[j]);
            p(-a + " " + (int) a + " " + Math.abs(a) + " " + new Long(a).hashCode() + " " + a / 1000);
            bits((float) a); bits((double) a);
        }
        for (int i = 0; i < REALS.length; i++) {
            double a = REALS[i];
            for (int j = 0; j < REALS.length; j++) reals(a, REALS[j]);
            p(a + " " + (float) a + " " + (int) a + " " + (long) a + " " + (byte) a + " " + (int) (float) a
                + " " + -a + " " + Math.floor(a) + " " + Math.ceil(a) + " " + Math.abs(a) + " "
                + new Double(a).hashCode() + " " + new Float(a).hashCode() + " " + new Double(a).isNaN()
                + " " + new Double(a).equals(new Double(-a)) + " " + new Float(a).shortValue());
            bits(Math.sqrt(a));
            p((float) Math.sin(a) + " " + (float) Math.cos(a) + " " + (float) Math.tan(a));
        }
        p(Float.MIN_VALUE + " " + 100f + " " + 1234567.0 + " " + 0.001f + " " + 1e-4 + " " + 1f / 3);
        String[] texts = {"12", "-0", "007", "-2147483648", "2147483648", "", "-", " 1", "1_0", "0x1",
            "1.5f", ".5", "1e3", "e", "NaN", "-Infinity", "inf", "1.00000017881393421514957253748434595763683319091796875001"};
        for (int i = 0; i < texts.length; i++) {
            try { p(Integer.parseInt(texts[i])); } catch (NumberFormatException e) { threw(e); }
            try { p(Long.parseLong(texts[i], 16)); } catch (NumberFormatException e) { threw(e); }
            try { p(Byte.parseByte(texts[i])); } catch (NumberFormatException e) { threw(e); }
            try { bits(Float.parseFloat(texts[i])); } catch (NumberFormatException e) { threw(e); }
        }
        p(Character.digit('f', 16) + " " + Character.digit('8', 8) + " " + Character.isDigit('x')
            + Character.toUpperCase('q') + new Character('a').hashCode() + Boolean.TRUE.hashCode()
            + new Integer(300).byteValue() + new Short((short) 3).equals(new Integer(3)));
        java.util.Random random = new java.util.Random(42);
        p(random.nextInt() + " " + random.nextInt(10) + " " + random.nextLong() + " " + random.nextFloat());
        p(new java.util.Random(1) { protected int next(int n) { return super.next(n) / 2; } }.nextInt());
    }
}
