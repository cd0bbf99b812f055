import com.nokia.mid.ui.*;
import java.io.*;
import java.lang.ref.WeakReference;
import java.util.*;
import javax.microedition.lcdui.*;
import javax.microedition.lcdui.List;
import javax.microedition.lcdui.game.*;
import javax.microedition.media.*;
import javax.microedition.media.control.*;
import javax.microedition.rms.*;

/** Prints the time and the memory that each kind of work took. */
public class Meter extends javax.microedition.midlet.MIDlet implements Runnable {
    static class Late { static int[] table = new int[100]; }
    static class Wide { int a; long b; double c; Object d; byte e; }
    static class Board extends GameCanvas {
        Board() { super(false); }
        Graphics pen() { return getGraphics(); }
    }
    static class Plain extends Canvas { public void paint(Graphics g) { g.fillRect(0, 0, 9, 9); } }
    static class Deaf implements PlayerListener { public void playerUpdate(Player p, String e, Object o) {} }

    final Runtime runtime = Runtime.getRuntime();
    long time, free;
    int sink;
    Object kept;

    void mark(String work) {
        long now = System.currentTimeMillis(), left = runtime.freeMemory();
        System.out.println(work + ": " + (now - time) + " ms, " + (free - left) + " bytes");
        free = runtime.freeMemory();
        time = System.currentTimeMillis();
    }

    int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
    synchronized void locked() { sink++; }

    void language() {
        for (int i = 0; i < 300; i++) sink += i * i;
        mark("int loop");
        long big = 7; double real = 1;
        for (int i = 1; i < 100; i++) { big = big * 31 / i; real = real * 1.5 / i; }
        mark("long and double");
        for (int i = 0; i < 100; i++) switch (i % 3) { case 0: sink++; case 1: if (i > 50) sink--; }
        mark("branches");
        depth(100);
        mark("calls");
        for (int i = 0; i < 20; i++) { locked(); synchronized (this) { sink++; } }
        mark("monitors");
        for (int i = 0; i < 20; i++) try { throw new IOException("x"); } catch (IOException e) { sink++; }
        mark("throw and catch");
        for (int i = 0; i < 20; i++) try { sink /= i - i; } catch (ArithmeticException e) { sink++; }
        mark("catch a fault");
        for (int i = 0; i < 20; i++) kept = new Wide();
        mark("objects");
        kept = new byte[5000]; kept = new long[500]; kept = new Object[500];
        mark("arrays");
        kept = new int[20][30];
        mark("nested arrays");
        sink += Late.table.length;
        mark("initialiser");
        System.out.println("hashes: " + new Object().hashCode() + " " + System.identityHashCode(this) + " " + new Object());
        mark("identity");
    }

    void memory() throws Exception {
        System.gc();
        mark("recount");
        Vector many = new Vector();
        for (int i = 0; i < 200; i++) many.addElement(new Integer(i));
        System.gc();
        mark("recount of more");
        many.removeAllElements();
        System.gc();
        Thread.sleep(3000);
        mark("recount after a sleep");
        WeakReference weak = new WeakReference(new byte[100]);
        System.gc();
        System.out.println("cleared: " + (weak.get() == null));
        mark("weak reference");
        for (int i = 0; i < 9; i++) kept = new byte[(int) runtime.totalMemory() / 8];
        kept = null;
        mark("filling the heap");
        try { kept = new byte[(int) runtime.totalMemory()]; } catch (OutOfMemoryError e) { sink++; }
        mark("running out");
    }

    void text() throws Exception {
        StringBuffer buffer = new StringBuffer();
        for (int i = 0; i < 150; i++) buffer.append(i).append(' ');
        String text = buffer.toString();
        mark("append");
        buffer.insert(3, "abc").deleteCharAt(0).reverse().setLength(2000);
        mark("edit a buffer");
        sink += text.indexOf("149") + text.lastIndexOf('0') + text.hashCode() + text.compareTo(text);
        mark("search");
        kept = text.toUpperCase().substring(5).trim().replace('1', '2').concat("x").toCharArray();
        mark("new strings");
        kept = new String(text.getBytes("UTF-8"), "UTF-8").intern();
        mark("encodings");
        kept = Integer.parseInt("123") + " " + Double.parseDouble("1.5") + Long.toString(99, 2);
        mark("numbers as text");
    }

    void utilities() throws Exception {
        Vector list = new Vector();
        for (int i = 0; i < 100; i++) list.insertElementAt(new Integer(i), 0);
        list.removeElementAt(0); list.indexOf(new Integer(3)); list.copyInto(new Object[100]);
        list.setSize(400); list.toString(); list.elements();
        mark("Vector");
        Hashtable table = new Hashtable();
        for (int i = 0; i < 60; i++) table.put(new Integer(i * 11 * 23 * 47 * 95), list);
        table.remove(new Integer(0)); table.contains(this); table.keys();
        mark("Hashtable");
        System.arraycopy(new int[900], 0, new int[900], 0, 900);
        mark("arraycopy");
        sink += new Random().nextInt(9) + Math.sqrt(2) + Math.sin(1);
        sink += Calendar.getInstance().get(Calendar.HOUR) + new Date().toString().length();
        mark("Random, Math and dates");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(1); out.writeUTF("text"); out.write(new byte[900]);
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        in.readInt(); in.readUTF(); in.readFully(new byte[500]);
        new InputStreamReader(in).read(new char[100]);
        mark("streams");
        getClass().getResourceAsStream("/tiles.png").skip(50); Class.forName("Meter$Wide").newInstance();
        mark("resources and classes");
        RecordStore store = RecordStore.openRecordStore("scores", true);
        store.addRecord(new byte[800], 0, 800); store.addRecord(null, 0, 0);
        store.setRecord(2, new byte[90], 0, 90); store.getRecord(1);
        store.enumerateRecords(null, null, false).nextRecord(); store.deleteRecord(1);
        store.closeRecordStore();
        mark("record stores");
    }

    void threads() throws Exception {
        Thread other = new Thread() { public void run() { for (int i = 0; i < 5; i++) Thread.yield(); } };
        other.start();
        other.join();
        mark("start, yield and join");
        synchronized (this) { wait(30); }
        mark("wait");
        new Timer().schedule(new TimerTask() { public void run() { synchronized (Meter.this) { Meter.this.notify(); } } }, 5000);
        synchronized (this) { wait(); }
        mark("Timer");
        for (int i = 0; i < 300; i++) System.currentTimeMillis();
        mark("watching the clock");
    }

    void drawing() throws Exception {
        Image tiles = Image.createImage("/tiles.png"), image = Image.createImage(50, 40);
        Image.createImage(image); Image.createRGBImage(new int[400], 20, 20, true);
        mark("images");
        Graphics g = image.getGraphics();
        g.fillRect(0, 0, 30, 30); g.drawLine(0, 0, 9, 9); g.fillArc(0, 0, 20, 20, 0, 90);
        g.drawString("text", 0, 0, 0); g.drawChars(new char[30], 0, 30, 0, 0, 0); g.drawImage(tiles, 0, 0, 0);
        g.getFont().charsWidth(new char[30], 0, 30);
        mark("draws");
        g.drawRGB(new int[400], 0, 20, 0, 0, 20, 20, false); image.getRGB(new int[400], 0, 20, 0, 0, 20, 20);
        mark("pixels");
        DirectGraphics direct = DirectUtils.getDirectGraphics(g);
        direct.fillPolygon(new int[] {0, 30, 30, 0}, 0, new int[] {0, 0, 30, 30}, 0, 4, 0x80FF0000);
        direct.drawPixels(new short[100], true, 0, 10, 0, 0, 10, 10, 0, 4444);
        DirectUtils.createImage(10, 10, 0);
        mark("Nokia's draws");
        Sprite sprite = new Sprite(tiles, 8, 8);
        TiledLayer layer = new TiledLayer(20, 20, tiles, 8, 8);
        LayerManager view = new LayerManager();
        layer.fillCells(0, 0, 20, 20, 1); view.append(sprite); view.append(layer);
        sprite.setFrameSequence(new int[] {1, 0}); sprite.setImage(tiles, 8, 8);
        sprite.defineCollisionRectangle(1, 1, 5, 5); sprite.collidesWith(layer, true);
        sprite.paint(g); layer.paint(g); view.paint(g, 0, 0); view.remove(sprite);
        mark("layers");
        if (runtime.totalMemory() > 4000000) {
            g = Image.createImage(800, 800).getGraphics();
            for (int i = 0; i < 20; i++) { g.fillRect(0, 0, 800, 800); view.paint(g, 0, 0); }
            mark("draws on a large image");
        }
    }

    void screens() throws Exception {
        Display display = Display.getDisplay(this);
        Canvas plain = new Plain();
        display.setCurrent(plain);
        for (int i = 0; i < 6; i++) { plain.repaint(); plain.serviceRepaints(); }
        mark("repaint");
        Board board = new Board();
        display.setCurrent(board);
        for (int i = 0; i < 6; i++) { board.pen(); board.getKeyStates(); board.flushGraphics(); Thread.sleep(1); }
        mark("flushGraphics");
        Form form = new Form("form");
        form.append("text"); form.append(new TextField("name", "abc", 9, 0)); form.append(new Gauge("", true, 9, 1));
        form.addCommand(new Command("OK", Command.OK, 0)); form.get(0).getPreferredHeight();
        display.setCurrent(form);
        new List("list", List.IMPLICIT).append("row", null); new Alert("alert");
        mark("forms");
        Player player = Manager.createPlayer(Manager.TONE_DEVICE_LOCATOR);
        player.addPlayerListener(new Deaf()); player.realize();
        ((ToneControl) player.getControl("ToneControl")).setSequence(new byte[] {-2, 1, 60, 8});
        player.start(); Manager.playTone(60, 10, 10); Thread.sleep(400); player.close();
        new com.nokia.mid.sound.Sound(440, 10).play(1);
        mark("sounds");
        System.gc();
        mark("last recount");
    }

    public void run() {
        time = System.currentTimeMillis() / 86400000 * 86400000 + 43200000;
        free = runtime.totalMemory();
        mark("start");
        try { language(); memory(); text(); utilities(); threads(); drawing(); screens(); }
        catch (Exception e) { e.printStackTrace(); }
        notifyDestroyed();
    }

    protected void startApp() { new Thread(this).start(); }
    protected void pauseApp() {}
    protected void destroyApp(boolean unconditional) {}
}
