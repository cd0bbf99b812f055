import java.io.IOException;
import javax.microedition.lcdui.*;
import javax.microedition.midlet.MIDlet;

/** Draws a map as games did without drawRegion: clip to a cell, then draw the whole tile sheet. */
public final class TileMap extends MIDlet {
    /** So many layers that the rest of a frame takes little of the time. */
    private static final int LAYERS = 12;
    private static final int TILE = 16, SHEET_COLUMNS = 8, SHEET_TILES = 32, MAP = 64;

    static int drawn;

    protected void startApp() {
        View view = new View();
        Display.getDisplay(this).setCurrent(view);
        new Thread(view).start();
    }

    protected void pauseApp() {}

    protected void destroyApp(boolean unconditional) {}

    static final class View extends Canvas implements Runnable {
        private final byte[][] map = new byte[MAP][MAP];
        private Image sheet;
        private int tick;

        View() {
            setFullScreenMode(true);
            for (int i = 0; i < MAP * MAP; i++) map[i / MAP][i % MAP] = (byte) (i * i / 7 % SHEET_TILES);
            try {
                sheet = Image.createImage("/sheet.png");
            } catch (IOException e) {
                throw new RuntimeException(e.toString());
            }
        }

        public void run() {
            try {
                for (; ; tick++) {
                    repaint();
                    serviceRepaints();
                    Thread.sleep(20);
                }
            } catch (InterruptedException e) {
                return;
            }
        }

        protected void paint(Graphics g) {
            for (int layer = 1; layer <= LAYERS; layer++) drawMap(g, tick * layer % 512, tick * 2 % 512);
        }

        private void drawMap(Graphics g, int scrollX, int scrollY) {
            int width = getWidth(), height = getHeight();
            for (int y = -(scrollY % TILE), row = scrollY / TILE; y < height; y += TILE, row++) {
                for (int x = -(scrollX % TILE), column = scrollX / TILE; x < width; x += TILE, column++) {
                    drawTile(g, map[row][column], x, y);
                }
            }
        }

        private void drawTile(Graphics g, int tile, int x, int y) {
            g.setClip(x, y, TILE, TILE);
            g.drawImage(sheet, x - tile % SHEET_COLUMNS * TILE, y - tile / SHEET_COLUMNS * TILE,
                Graphics.TOP | Graphics.LEFT);
            drawn++;
        }
    }
}
