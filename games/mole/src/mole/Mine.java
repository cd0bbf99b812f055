package mole;

import java.io.IOException;
import java.io.InputStream;
import java.util.Vector;

/** The rules: a grid in which everything moves one cell a step. It draws nothing. */
final class Mine {
    static final int COUNT = 3;
    static final int EMPTY = 0, EARTH = 1, WALL = 2, ROCK = 3, GEM = 4, DOOR = 5;
    private static final String LETTERS = " .#O*E";

    /** The mole or a beetle: where it is, and the step that brought it there. */
    static final class Walker {
        int x, y, dx, dy;
        int facing = 1;

        Walker(int x, int y) {
            this.x = x;
            this.y = y;
        }

        void walk(int across, int down) {
            x += dx = across;
            y += dy = down;
            facing = across == 0 ? facing : across;
        }
    }

    final int width, height;
    final byte[] cells;
    final Vector beetles = new Vector();
    Walker mole;
    int gemsLeft, steps, earned;
    boolean dead, escaped;
    private final boolean[] falling;

    /** Mines are numbered from 1, and lie between blank lines in mines.txt. */
    Mine(int number) throws IOException {
        Vector rows = readRows(number);
        width = ((String) rows.firstElement()).length();
        height = rows.size();
        cells = new byte[width * height];
        falling = new boolean[cells.length];
        for (int at = 0; at < cells.length; at++) {
            char letter = ((String) rows.elementAt(at / width)).charAt(at % width);
            cells[at] = (byte) Math.max(LETTERS.indexOf(letter), EMPTY);
            if (letter == '*') {
                gemsLeft++;
            } else if (letter == 'M') {
                mole = new Walker(at % width, at / width);
            } else if (letter == 'B') {
                beetles.addElement(new Walker(at % width, at / width));
            }
        }
    }

    private Vector readRows(int number) throws IOException {
        InputStream in = getClass().getResourceAsStream("/mines.txt");
        Vector rows = new Vector();
        StringBuffer row = new StringBuffer();
        for (int letter = in.read(), mine = 1; letter >= 0; letter = in.read()) {
            if (letter >= ' ') {
                row.append((char) letter);
            } else if (letter == '\n') {
                if (row.length() == 0) {
                    mine++;
                } else if (mine == number) {
                    rows.addElement(row.toString());
                }
                row.setLength(0);
            }
        }
        in.close();
        return rows;
    }

    /** The mole moves, then the beetles, then the rocks. */
    void step(int dx, int dy) {
        steps++;
        earned = 0;
        dig(dx, dy);
        for (int i = beetles.size() - 1; i >= 0; i--) {
            patrol((Walker) beetles.elementAt(i));
        }
        for (int at = cells.length - width - 1; at >= 0; at--) {
            if (cells[at] == ROCK) {
                drop(at);
            }
        }
    }

    private int place(Walker walker) {
        return walker.y * width + walker.x;
    }

    private Walker beetleAt(int at) {
        for (int i = 0; i < beetles.size(); i++) {
            if (place((Walker) beetles.elementAt(i)) == at) {
                return (Walker) beetles.elementAt(i);
            }
        }
        return null;
    }

    private void dig(int dx, int dy) {
        int to = place(mole) + dy * width + dx;
        if (cells[to] == ROCK && dx != 0 && cells[to + dx] == EMPTY && beetleAt(to + dx) == null) {
            cells[to + dx] = ROCK;
            cells[to] = EMPTY;
            falling[to] = false;
        }
        if (cells[to] == WALL || cells[to] == ROCK || (cells[to] == DOOR && gemsLeft > 0)) {
            mole.walk(0, 0);
            return;
        }
        mole.walk(dx, dy);
        if (cells[to] == GEM) {
            gemsLeft--;
            earned += 10;
        }
        escaped = cells[to] == DOOR;
        cells[to] = (byte) (escaped ? DOOR : EMPTY);
        dead = beetleAt(to) != null;
    }

    /** Beetles walk to and fro at half the mole's pace. */
    private void patrol(Walker beetle) {
        if (steps % 2 == 1) {
            return;
        }
        if (cells[place(beetle) + beetle.facing] == EMPTY) {
            beetle.walk(beetle.facing, 0);
        } else {
            beetle.walk(0, 0);
            beetle.facing = -beetle.facing;
        }
        dead |= place(beetle) == place(mole);
    }

    /** A rock at rest stays on whatever is under it. One that is falling crushes that. */
    private void drop(int at) {
        int below = at + width;
        Walker beetle = beetleAt(below);
        boolean held = !falling[at] && (below == place(mole) || beetle != null);
        falling[at] = false;
        if (cells[below] != EMPTY || held) {
            return;
        }
        if (below == place(mole)) {
            dead = true;
            return;
        }
        if (beetles.removeElement(beetle)) {
            earned += 50;
        }
        cells[at] = EMPTY;
        cells[below] = ROCK;
        falling[below] = true;
    }
}
