import java.util.*;

public class Containers extends Out {
    static class Key {
        final int n;
        Key(int n) { this.n = n; }
        public int hashCode() { return -n / 2; }
        public boolean equals(Object other) { return other instanceof Key && ((Key) other).n == n; }
        public String toString() { return "k" + n; }
    }

    static class Peeker extends Vector {
        Object top() { return elementData[elementCount - 1]; }
    }

    static void fail(int how) {
        Vector empty = new Vector();
        switch (how) {
            case 0: empty.elementAt(0); break;
            case 1: empty.elementAt(-1); break;
            case 2: empty.firstElement(); break;
            case 3: empty.insertElementAt("a", 1); break;
            case 4: empty.removeElementAt(0); break;
            case 5: empty.elements().nextElement(); break;
            case 6: new Stack().pop(); break;
            case 7: new Hashtable().put("a", null); break;
            case 8: new Hashtable().get(null); break;
            case 9: new Vector(-1); break;
            case 10: empty.setSize(-1);
        }
    }

    public static void main() {
        Vector list = new Vector(2);
        for (int i = 0; i < 6; i++) list.addElement(new Key(i % 4));
        list.insertElementAt(null, 2);
        list.setElementAt("s", 0);
        p(list + " " + list.capacity() + list.indexOf(new Key(1)) + list.lastIndexOf(new Key(1))
            + list.indexOf(null) + list.indexOf(new Key(1), 2) + list.contains("t") + list.lastElement());
        p(list.removeElement(new Key(1)) + " " + list.removeElement("t") + list);
        list.setSize(8);
        Object[] copy = new Object[8];
        list.copyInto(copy);
        p(list + " " + copy[2]);
        for (Enumeration each = list.elements(); each.hasMoreElements(); list.removeElementAt(0)) p(each.nextElement());
        Stack stack = new Stack();
        stack.push("a"); stack.push("b"); stack.push("c");
        p(stack.search("a") + " " + stack.pop() + stack.peek() + stack.empty() + stack.search("z"));
        Peeker peeker = new Peeker();
        peeker.addElement("top");
        p(peeker.top());

        Hashtable table = new Hashtable();
        for (int i = 0; i < 40; i++) {
            table.put("key" + i * 7, new Integer(i));
            table.put(new Key(i), "v");
            table.put(new Long(-i * 99999999999L), Boolean.TRUE);
            if (i % 5 == 0) p(table.remove(new Key(i / 2)) + " " + table);
        }
        p(table.put("key7", "new") + " " + table.get("key7") + table.get("no") + table.size()
            + table.contains("v") + table.containsKey(new Key(39)) + table.keys().nextElement()
            + table.elements().nextElement());
        for (int how = 0; how < 11; how++) try { fail(how); } catch (Exception e) { threw(e); }

        long[] times = {0, -1, 951782400000L, 1104580800123L, 4102444799999L};
        int[] fields = {Calendar.YEAR, Calendar.MONTH, Calendar.DATE, Calendar.DAY_OF_WEEK, Calendar.AM_PM,
            Calendar.HOUR, Calendar.HOUR_OF_DAY, Calendar.MINUTE, Calendar.SECOND, Calendar.MILLISECOND};
        for (int i = 0; i < times.length; i++) {
            Calendar calendar = Calendar.getInstance(TimeZone.getTimeZone(i % 2 == 0 ? "GMT" : "GMT-3:30"));
            calendar.setTime(new Date(times[i]));
            for (int f = 0; f < fields.length; f++) p(calendar.get(fields[f]));
            calendar.set(Calendar.DATE, 31);
            calendar.set(Calendar.MONTH, 14);
            calendar.set(Calendar.HOUR_OF_DAY, 25);
            p(calendar.getTime().getTime() + " " + new Date(times[i]) + new Date(times[i]).hashCode());
        }
    }
}
