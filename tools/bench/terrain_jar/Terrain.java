import java.io.IOException;
import javax.microedition.lcdui.*;
import javax.microedition.m3g.*;
import javax.microedition.midlet.MIDlet;

/** Loads the 3D benchmark's scene, and draws it 25 times a second. See terrain.py. */
public final class Terrain extends MIDlet {
    private static final int FRAME_MS = 40, SWAY_FRAMES = 24, HILLS_ID = 1;

    static int drawn;

    protected void startApp() {
        View view = new View();
        Display.getDisplay(this).setCurrent(view);
        new Thread(view).start();
    }

    protected void pauseApp() {}

    protected void destroyApp(boolean unconditional) {}

    static final class View extends Canvas implements Runnable {
        private World world;
        private Node hills;

        View() {
            setFullScreenMode(true);
            try {
                world = (World) Loader.load("/terrain.m3g")[0];
            } catch (IOException e) {
                throw new RuntimeException(e.toString());
            }
            hills = (Node) world.find(HILLS_ID);
        }

        public void run() {
            try {
                for (;;) {
                    repaint();
                    serviceRepaints();
                    Thread.sleep(FRAME_MS - System.currentTimeMillis() % FRAME_MS);
                }
            } catch (InterruptedException e) {
                return;
            }
        }

        protected void paint(Graphics g) {
            float angle = Math.abs(drawn % SWAY_FRAMES - SWAY_FRAMES / 2) / 2f - 3;
            hills.setOrientation(angle, 1, 1, 0.5f);
            Graphics3D graphics = Graphics3D.getInstance();
            graphics.bindTarget(g);
            graphics.render(world);
            graphics.releaseTarget();
            drawn++;
        }
    }
}
