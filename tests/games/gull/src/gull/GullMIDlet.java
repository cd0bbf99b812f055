package gull;

import java.io.IOException;
import javax.microedition.lcdui.Display;
import javax.microedition.midlet.MIDlet;
import javax.microedition.midlet.MIDletStateChangeException;

/** A small game in M3G (JSR 184): fly round an island, through every ring. */
public final class GullMIDlet extends MIDlet {
    private Flight game;

    protected void startApp() throws MIDletStateChangeException {
        if (game != null) {
            return;
        }
        try {
            game = new Flight();
        } catch (IOException missing) {
            throw new MIDletStateChangeException(missing.toString());
        }
        Display.getDisplay(this).setCurrent(game);
        new Thread(game).start();
    }

    protected void pauseApp() {}

    protected void destroyApp(boolean unconditional) {
        if (game != null) {
            game.stopped = true;
        }
    }
}
