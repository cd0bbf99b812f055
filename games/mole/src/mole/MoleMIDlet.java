package mole;

import java.io.IOException;
import javax.microedition.lcdui.*;
import javax.microedition.midlet.MIDlet;
import javax.microedition.rms.RecordStoreException;

/** The menus around the game. */
public final class MoleMIDlet extends MIDlet implements CommandListener {
    private static final String[] CHOICES = {"Dig", "Best scores", "Help"};
    private static final String[] ICONS = {"/mole.png", "/gem.png", "/rock.png"};
    private static final String HELP =
            "Dig with the arrows, or 2, 4, 6 and 8. Take every gem, and the door opens.\n\n"
            + "Rocks fall when you dig under them, on moles and beetles alike. "
            + "You can push one sideways.\n\nIf you are stuck, key 1 gives up a life.";

    private final Command back = new Command("Back", Command.BACK, 1);
    private final Command exit = new Command("Exit", Command.EXIT, 1);
    private final Command save = new Command("Save", Command.OK, 1);
    private final Scores scores = new Scores();
    private List menu;
    private TextField name;
    private MineCanvas game;

    protected void startApp() {
        if (menu != null) {
            return;
        }
        menu = new List("Mole", List.IMPLICIT);
        try {
            for (int i = 0; i < CHOICES.length; i++) {
                menu.append(CHOICES[i], Image.createImage(ICONS[i]));
            }
            menu.setTicker(new Ticker("Three mines, three lives and a great many rocks"));
            show(menu, exit);
        } catch (IOException missing) {
            fail(missing);
        }
    }

    protected void pauseApp() {}

    protected void destroyApp(boolean unconditional) {
        stopGame();
    }

    public void commandAction(Command command, Displayable from) {
        try {
            if (command == exit) {
                notifyDestroyed();
            } else if (command == back) {
                stopGame();
                show(menu, exit);
            } else if (command == save) {
                scores.add(game.score, name.size() > 0 ? name.getString() : "Someone");
                showScores();
            } else if (menu.getSelectedIndex() == 0) {
                game = new MineCanvas(this);
                show(game, back);
                new Thread(game).start();
            } else if (menu.getSelectedIndex() == 1) {
                showScores();
            } else {
                show(new Form("Help", new Item[] {new StringItem(null, HELP)}), back);
            }
        } catch (IOException missing) {
            fail(missing);
        } catch (RecordStoreException unsaved) {
            fail(unsaved);
        }
    }

    void gameOver(int score, boolean won) {
        Form form = new Form(won ? "Well dug!" : "Game over");
        name = new TextField("Your name", "", 10, TextField.INITIAL_CAPS_WORD);
        form.append("You scored " + score + ".");
        form.append(name);
        form.addCommand(save);
        show(form, back);
    }

    void fail(Exception cause) {
        Alert alert = new Alert("Sorry", cause.toString(), null, AlertType.ERROR);
        Display.getDisplay(this).setCurrent(alert, menu);
    }

    private void showScores() throws RecordStoreException {
        Form form = new Form("Best scores");
        String[] lines = scores.table();
        for (int i = 0; i < lines.length; i++) {
            form.append(lines[i] + "\n");
        }
        if (lines.length == 0) {
            form.append("Nobody has dug here yet.");
        }
        show(form, back);
    }

    private void show(Displayable next, Command wayOut) {
        next.addCommand(wayOut);
        next.setCommandListener(this);
        Display.getDisplay(this).setCurrent(next);
    }

    private void stopGame() {
        if (game != null) {
            game.stopped = true;
        }
    }
}
