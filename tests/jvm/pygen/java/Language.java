public class Language extends Out {
    interface Shape { int[] SIDES = {note("Shape", 4)}; int area(); }
    static class Base { static int n = note("Base", 1); int x = 1; String who() { return "base"; }
        private String secret() { return "base secret"; } String tell() { return secret(); } }
    static class Derived extends Base implements Shape {
        static int m = note("Derived", 2); int x = 2;
        public int area() { return x + super.x; }
        String who() { return "derived of " + super.who(); }
        String secret() { return "derived secret"; }
    }
    static class Late { static int value = note("Late", 3); static void take(int n) { p("taken " + n); } }
    static class Later { static int value = note("Later", 4); }
    static class Written { static int value = note("Written", 5); }
    static class Ping { static int value = Pong.value + 1; }
    static class Pong { static int value = Ping.value + 10; }
    static class Broken { static int value = 1 / note("Broken", 0); static void touch() {} }
    static class Node { Node next; long big; byte small; float real; char letter; boolean flag; }
    static class Failure extends Exception { Failure() { super("why"); } }
    public static class Plain { public String toString() { return "plain"; } }

    static int counter;
    static int note(String name, int value) { p("initialising " + name); return value; }
    static int next() { return ++counter; }
    static int dive(int n) { return dive(n + 1) + 1; }
    static synchronized int diveLocked(int n) { return diveLocked(n + 1) + 1; }
    static int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }

    static int cleanup(int n) {
        for (int i = 0; i < 3; i++) {
            try {
                try {
                    if (n == 0) return 10 / n;
                    if (n == 1) continue;
                    if (n == 2) break;
                    if (n == 3) return i;
                    throw new Failure();
                } finally { p("inner " + i); if (n == 5) return -5; }
            } catch (Failure e) { p(e + " " + e.getMessage());
            } finally { p("outer " + i); }
        }
        return -1;
    }

    static String choose(int n) {
        String path = "";
        switch (n) { case -1: path += "a"; case 0: path += "b"; break; case 1: case 2: return "c";
            case 4: path += "d"; default: path += "e"; case 5: path += "f"; }
        switch (n * 1000) { case Integer.MIN_VALUE: case -1000: return path + "g"; case 4000: path += "h"; }
        return path;
    }

    static void fail(int how) throws Exception {
        int[] ints = {1, 2, 3}, none = null;
        Object[] strings = new String[1];
        Object text = "text";
        Node node = null;
        int big = Integer.MAX_VALUE, minus = -1;
        switch (how) {
            case 0: p(ints[minus]); break;
            case 1: ints[minus] = 0; break;
            case 2: p(ints[3]); break;
            case 3: p(ints[big + big + 3]); break;
            case 4: p(ints[big + 2]); break;
            case 5: p(none[ints[5]]); break;
            case 6: none[ints[5]] = 1 / (minus + 1); break;
            case 7: ints[9] = 1 / (minus + 1); break;
            case 8: strings[0] = new Object(); break;
            case 9: strings[minus] = new Object(); break;
            case 10: p((Integer) text); break;
            case 11: p((int[][]) (Object) new long[1][1]); break;
            case 12: p(new int[minus]); break;
            case 13: p(new int[0][minus]); break;
            case 14: node.big = ints[7]; break;
            case 15: p(node.equals(strings[4])); break;
            case 16: synchronized (node) { break; }
            case 17: throw (Exception) null;
            case 18: text.notify(); break;
            case 19: System.arraycopy(ints, 1, ints, 0, 3); break;
            case 20: System.arraycopy(ints, 0, new long[3], 0, 1); break;
            case 21: System.arraycopy(new Object[] {text, ints}, 0, new String[2], 0, 2); break;
            case 22: Class.forName("com.vendor.Absent"); break;
            case 23: Class.forName("Language$Shape").newInstance(); break;
            case 24: dive(0); break;
            case 25: diveLocked(0); break;
            case 26: case 27: p(Broken.value); break;
            case 28: Broken.touch(); break;
            case 29: p(none.length); break;
            case 30: ((Base) null).secret(); break;
            case 31: Thread loop = new Thread() { public void run() { new Thread(this).run(); } }; loop.run();
        }
    }

    public static void main() throws Exception {
        p(Derived.n);
        Derived derived = new Derived();
        p(derived.who() + derived.area() + ((Base) derived).x + derived.tell() + Derived.SIDES[0]);
        Late.take(Later.value);
        Written.value = note("the value", 6);
        p(Written.value + " " + Ping.value + " " + Pong.value + " " + sum(2000));
        for (int n = 0; n < 6; n++) try { p(cleanup(n)); } catch (RuntimeException e) { threw(e); }
        for (int n = -2; n < 7; n++) p(choose(n));
        for (int how = 0; how < 32; how++) try { fail(how); } catch (Throwable e) { threw(e); }

        int i = 0;
        int[] order = new int[4];
        order[i++] = order[i++] = i++ + counter + next() + counter;
        order[i] += order[i = 0]++ + i;
        p(order[0] + " " + order[1] + " " + order[2] + " " + order[3] + " " + (i > 0 ? next() : -next()));
        Node node = new Node();
        long[] wide = {1};
        p(node.next + " " + node.big++ + node.real + node.flag + (node.small += 200) + (int) --node.letter
            + (wide[0] <<= 40) + wide[0]++ + (node.big = wide[0]));
        System.arraycopy(order, 0, order, 1, 3);
        p(order[1] + " " + order[3]);

        Object[] things = {new int[0], new int[1][1], new Derived[1][], new String[0], derived, "s", null};
        for (int n = 0; n < things.length; n++) {
            Object it = things[n];
            p((it == null ? "" : it.getClass().toString()) + (it instanceof Object[]) + (it instanceof int[])
                + (it instanceof Shape[][]) + (it instanceof Base[]) + (it instanceof Shape)
                + (it instanceof Object[][]) + Base.class.isInstance(it));
        }
        p(Class.forName("Language$Plain").newInstance() + " " + Shape.class + Shape.class.isInterface()
            + Shape.class.isAssignableFrom(Derived.class) + Class.forName("[[I").isArray()
            + (derived.getClass() == Derived.class) + new long[2][3][][].length);
    }
}
