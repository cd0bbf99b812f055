/** Printing for the programs that run both here and under OpenJDK. */
public class Out {
    static void p(Object value) { System.out.println(value); }
    static void p(long value) { System.out.println(value); }
    static void p(boolean value) { System.out.println(value); }
    static void bits(float value) { p(Integer.toHexString(Float.floatToIntBits(value))); }
    static void bits(double value) { p(Long.toString(Double.doubleToLongBits(value), 16)); }
    static void threw(Throwable error) { p("threw " + error.getClass().getName()); }

    static void units(String text) {
        StringBuffer codes = new StringBuffer();
        for (int i = 0; i < text.length(); i++) codes.append((int) text.charAt(i)).append(' ');
        p(codes);
    }

    static void bytes(byte[] data) {
        StringBuffer codes = new StringBuffer();
        for (int i = 0; i < data.length; i++) codes.append(data[i]).append(' ');
        p(codes);
    }
}
