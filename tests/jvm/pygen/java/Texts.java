public class Texts extends Out {
    static void fail(int how) throws Exception {
        switch (how) {
            case 0: "abc".charAt(-1); break;
            case 1: "abc".substring(2, 1); break;
            case 2: "abc".substring(4); break;
            case 3: "abc".concat(null); break;
            case 4: new StringBuffer("a").deleteCharAt(1); break;
            case 5: new StringBuffer("a").insert(2, 'x'); break;
            case 6: new StringBuffer().setLength(-1); break;
            case 7: new String(new char[2], 1, 2); break;
            case 8: "abc".getBytes("os.path"); break;
            case 9: "abc".getBytes("rot13"); break;
            case 10: new StringBuffer((String) null);
        }
    }

    public static void main() throws Exception {
        String text = " Hello, World\t", wide = "a\u00e9\u0416\ud83d\ude00\u0000z";
        p(text.trim() + text.toUpperCase() + text.toLowerCase() + text.replace('l', 'L') + text.substring(8));
        for (int from = -2; from < 17; from += 3) {
            p(text.indexOf('o', from) + " " + text.lastIndexOf('o', from) + " " + text.indexOf("l", from)
                + " " + text.indexOf("", from) + text.startsWith("Hell", from) + text.startsWith("", from)
                + text.regionMatches(true, from, "xhELL", 1, 4));
        }
        p(text.hashCode() + " " + wide.hashCode() + " " + wide.length() + " " + "ab".compareTo("abc")
            + "b".compareTo("a") + "\uffff".compareTo("\ud83d\ude00") + "AB".equalsIgnoreCase("ab")
            + "a".equals(null) + "a".equalsIgnoreCase(null) + text.endsWith("d\t") + text.indexOf(-1));
        String copy = new String("same");
        p((copy == "same") + " " + (copy.intern() == "same") + (copy.trim() == copy)
            + (copy.substring(0) == copy) + (copy.toString() == copy) + ("sa" + copy.substring(2) == "same"));
        String[] encodings = {"UTF-8", "ISO-8859-1", "US-ASCII", "UTF-16", "UTF-16LE", "windows-1251"};
        for (int i = 0; i < encodings.length; i++) {
            byte[] data = wide.getBytes(encodings[i]);
            bytes(data);
            units(new String(data, encodings[i]));
        }
        units(new String(new byte[] {65, -1, 66}, "UTF-8") + new String(wide.toCharArray(), 3, 1));

        StringBuffer buffer = new StringBuffer();
        buffer.append(1).append(2L).append('c').append(true).append(1.5f).append(2.5).append((Object) null)
            .append((String) null).append(new char[] {'x', 'y'}).append(new char[] {'p', 'q', 'r'}, 1, 2);
        p(buffer + " " + buffer.length() + " " + buffer.charAt(2));
        p(buffer.insert(0, 7).insert(3, "in").insert(1, false).delete(2, 4).delete(20, 99).deleteCharAt(0));
        buffer.setCharAt(0, '#');
        buffer.reverse().setLength(22);
        units(buffer.toString());
        char[] part = new char[4];
        text.getChars(1, 4, part, 1);
        units(String.valueOf(part) + String.valueOf('c') + String.valueOf(3L) + String.valueOf(part, 1, 1));
        for (int how = 0; how < 11; how++) try { fail(how); } catch (Exception e) { threw(e); }
    }
}
