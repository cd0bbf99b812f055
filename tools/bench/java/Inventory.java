import java.util.Enumeration;
import java.util.Hashtable;
import java.util.Vector;

/** Vectors and strings: a round parses a shop's stock, sorts and tallies it, and wraps its text. */
final class Inventory {
    private static final String STOCK = "sword,120,3;shield,90,2;red potion,15,20;blue potion,25,12;"
        + "rope,4,7;lantern,30,1;iron key,55,1;bread,2,40;arrow,1,99;longbow,140,2;map,60,1;"
        + "silver ring,210,1;boots,35,4;herb,3,25;helmet,75,2;scroll of fire,180,3";
    private static final int LINE_PIXELS = 120;
    private static final byte[] GLYPH_WIDTHS = new byte[128];

    static {
        for (int i = 0; i < GLYPH_WIDTHS.length; i++) GLYPH_WIDTHS[i] = (byte) (4 + i % 4);
    }

    private final Vector items = new Vector();
    private final Hashtable sold = new Hashtable();

    static int run(int rounds) {
        Inventory shop = new Inventory();
        int sum = 0;
        for (int round = 0; round < rounds; round++) {
            shop.restock(round);
            shop.sell(round);
            Vector lines = wrap(shop.describe());
            for (int i = 0; i < lines.size(); i++) sum = sum * 31 + lines.elementAt(i).hashCode();
            // A plain sum, since the order of a Hashtable differs between virtual machines.
            for (Enumeration counts = shop.sold.elements(); counts.hasMoreElements(); ) {
                sum += ((Integer) counts.nextElement()).intValue();
            }
        }
        return sum;
    }

    private static Vector split(String text, char separator) {
        Vector parts = new Vector();
        int start = 0;
        for (int end; (end = text.indexOf(separator, start)) >= 0; start = end + 1) {
            parts.addElement(text.substring(start, end));
        }
        parts.addElement(text.substring(start));
        return parts;
    }

    private static Vector wrap(String text) {
        Vector lines = new Vector();
        int start = 0, space = 0, width = 0;
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter == ' ') space = i;
            width += GLYPH_WIDTHS[letter];
            if (width > LINE_PIXELS && space > start) {
                lines.addElement(text.substring(start, space).trim());
                i = space;
                start = space + 1;
                width = 0;
            }
        }
        lines.addElement(text.substring(start));
        return lines;
    }

    private Item item(int index) {
        return (Item) items.elementAt(index);
    }

    private Item find(String name) {
        for (int i = 0; i < items.size(); i++) {
            if (item(i).name.equals(name)) return item(i);
        }
        return null;
    }

    private void restock(int day) {
        items.removeAllElements();
        Vector records = split(STOCK, ';');
        for (int i = 0; i < records.size(); i++) {
            Vector fields = split((String) records.elementAt(i), ',');
            Item item = new Item();
            item.name = (String) fields.firstElement();
            item.price = Integer.parseInt((String) fields.elementAt(1)) + (day + i) % 9;
            item.count = Integer.parseInt((String) fields.lastElement());
            int place = 0;
            while (place < items.size() && item(place).name.compareTo(item.name) < 0) place++;
            items.insertElementAt(item, place);
        }
    }

    private void sell(int day) {
        for (int customer = 0; customer < 12; customer++) {
            Item item = item((day + customer * 7) % items.size());
            Integer before = (Integer) sold.get(item.name);
            sold.put(item.name, new Integer(before == null ? 1 : before.intValue() + 1));
            if (--item.count == 0) items.removeElement(item);
            Item bread = find("bread");
            if (bread != null && item.name.endsWith("potion")) bread.price++;
        }
    }

    private String describe() {
        StringBuffer text = new StringBuffer();
        for (int i = 0; i < items.size(); i++) {
            Item item = item(i);
            text.append(Character.toUpperCase(item.name.charAt(0))).append(item.name.substring(1));
            text.append(" x" + item.count).append(" at ").append(item.price).append(" gold. ");
        }
        return text.toString();
    }

    static final class Item {
        String name;
        int price, count;
    }
}
