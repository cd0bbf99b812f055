package mole;

import java.io.IOException;
import javax.microedition.lcdui.Font;
import javax.microedition.lcdui.Graphics;
import javax.microedition.lcdui.Image;
import javax.microedition.lcdui.game.GameCanvas;
import javax.microedition.lcdui.game.LayerManager;
import javax.microedition.lcdui.game.Sprite;
import javax.microedition.lcdui.game.TiledLayer;
import javax.microedition.media.MediaException;

/** One game, from the first mine to the last life: its thread, its keys and its picture. */
final class MineCanvas extends GameCanvas implements Runnable {
    static final int TICK_MS = 40;
    private static final int CELL = 16, TICKS_A_STEP = 4, BANNER_TICKS = 30;
    // tiles.png starts with Mine's five kinds of cell, and goes on with these.
    private static final int OPEN_DOOR = 6, GLINTING_GEM = 7, TUNNEL = 8;

    Mine mine;
    int level = 1, lives = 3, score;
    volatile boolean stopped;

    private final MoleMIDlet midlet;
    private final Image tiles = Image.createImage("/tiles.png");
    private final Sprite mole = new Sprite(Image.createImage("/walk.png"), CELL, CELL);
    private final Sprite beetle = new Sprite(Image.createImage("/beetle.png"), CELL, CELL);
    private final Font font = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, Font.SIZE_SMALL);
    private final Graphics g = getGraphics();
    private LayerManager layers;
    private TiledLayer ground;
    private int gem, ticks;
    private long due;

    MineCanvas(MoleMIDlet midlet) throws IOException {
        super(true);
        this.midlet = midlet;
        mole.defineReferencePixel(CELL / 2, 0);
        beetle.defineReferencePixel(CELL / 2, 0);
    }

    public void run() {
        try {
            while (!stopped && lives > 0 && level <= Mine.COUNT) {
                playMine();
            }
            if (!stopped) {
                midlet.gameOver(score, lives > 0);
            }
        } catch (IOException missing) {
            midlet.fail(missing);
        }
    }

    private void playMine() throws IOException {
        int scoreBefore = score;
        enter(new Mine(level));
        banner("Mine " + level);
        getKeyStates(); // Keys pressed during the banner are forgotten.
        while (!stopped && !mine.dead && !mine.escaped) {
            step(getKeyStates());
            for (int tick = 1; tick <= TICKS_A_STEP; tick++) {
                show(TICKS_A_STEP - tick, null);
            }
        }
        if (mine.escaped) {
            int bonus = Math.max(300 - mine.steps / 2, 0);
            score += bonus;
            banner("Bonus " + bonus);
            level++;
        } else {
            lives--;
            banner("Ouch!");
            score = lives > 0 ? scoreBefore : score;
        }
    }

    private void enter(Mine next) {
        mine = next;
        ground = new TiledLayer(mine.width, mine.height, tiles, CELL, CELL);
        gem = ground.createAnimatedTile(Mine.GEM);
        layers = new LayerManager();
        layers.append(mole);
        layers.append(ground);
        layTiles();
    }

    private void step(int keys) {
        int dx = (keys & RIGHT_PRESSED) != 0 ? 1 : (keys & LEFT_PRESSED) != 0 ? -1 : 0;
        int dy = (keys & DOWN_PRESSED) != 0 ? 1 : (keys & UP_PRESSED) != 0 ? -1 : 0;
        mine.step(dx, dx == 0 ? dy : 0);
        mine.dead |= (keys & GAME_A_PRESSED) != 0; // for a mole that has walled itself in
        score += mine.earned;
        layTiles();
    }

    private void layTiles() {
        int[] tileOf = {TUNNEL, Mine.EARTH, Mine.WALL, Mine.ROCK, gem, Mine.DOOR};
        tileOf[Mine.DOOR] = mine.gemsLeft == 0 ? OPEN_DOOR : Mine.DOOR;
        for (int at = 0; at < mine.cells.length; at++) {
            ground.setCell(at % mine.width, at / mine.width, tileOf[mine.cells[at]]);
        }
    }

    private void banner(String text) {
        for (int tick = 0; tick < BANNER_TICKS && !stopped; tick++) {
            show(0, text);
        }
    }

    /** Draw one picture, `ticksLeft` short of the end of the step, and wait for the next tick. */
    private void show(int ticksLeft, String banner) {
        int bar = font.getHeight() + 4, width = getWidth(), height = getHeight() - bar;
        ground.setAnimatedTile(gem, ++ticks % 32 < 5 ? GLINTING_GEM : Mine.GEM);
        put(mole, mine.mole, ticksLeft * CELL / TICKS_A_STEP, 0, 0);
        if (mine.dead) {
            mole.setFrame(2);
        }
        int left = follow(mole.getX(), width, ground.getWidth());
        int top = follow(mole.getY(), height, ground.getHeight());
        g.setColor(0x1A1423);
        g.fillRect(0, 0, width, getHeight());
        layers.setViewWindow(left, top, width, height);
        layers.paint(g, 0, bar);
        int behind = (ticksLeft + (mine.steps + 1) % 2 * TICKS_A_STEP) * CELL / (2 * TICKS_A_STEP);
        for (int i = 0; i < mine.beetles.size(); i++) {
            put(beetle, (Mine.Walker) mine.beetles.elementAt(i), behind, -left, bar - top);
            beetle.paint(g);
        }
        drawPanel(bar);
        if (banner != null) {
            drawBanner(banner);
        }
        flushGraphics();
        rest();
    }

    private void put(Sprite sprite, Mine.Walker walker, int behind, int x, int y) {
        sprite.setFrame(behind > 0 && (walker.dx | walker.dy) != 0 ? ticks / 2 % 2 : 0);
        sprite.setTransform(walker.facing < 0 ? Sprite.TRANS_MIRROR : Sprite.TRANS_NONE);
        sprite.setPosition(
                x + walker.x * CELL - walker.dx * behind, y + walker.y * CELL - walker.dy * behind);
    }

    /** Where the view starts: on the mole, but inside the mine, or around one that is small. */
    private static int follow(int mole, int view, int size) {
        int centred = Math.min(Math.max(mole + (CELL - view) / 2, 0), size - view);
        return size <= view ? (size - view) / 2 : centred;
    }

    private void drawPanel(int bar) {
        g.setColor(0x1A1423);
        g.fillRect(0, 0, getWidth(), bar);
        g.setFont(font);
        g.setColor(0x66EEE0);
        String gems = mine.gemsLeft > 0 ? "Gems " + mine.gemsLeft : "Go out";
        g.drawString(gems, 3, 2, Graphics.TOP | Graphics.LEFT);
        g.setColor(0xFFDC4E);
        g.drawString("" + score, getWidth() - 3, 2, Graphics.TOP | Graphics.RIGHT);
        g.setColor(0xFF92C8);
        for (int life = 0; life < lives; life++) {
            g.fillArc(getWidth() / 2 - 2 + life * 7, bar / 2 - 3, 6, 6, 0, 360);
        }
    }

    private void drawBanner(String text) {
        int width = font.stringWidth(text) + 24, height = font.getHeight() + 12;
        int x = (getWidth() - width) / 2, y = (getHeight() - height) / 2;
        g.setColor(0x1A1423);
        g.fillRoundRect(x, y, width, height, 8, 8);
        g.setColor(0xFFE9C4);
        g.drawRoundRect(x, y, width - 1, height - 1, 8, 8);
        g.drawString(text, getWidth() / 2, y + 6, Graphics.TOP | Graphics.HCENTER);
    }

    /**
     * Ticks keep to the clock, but one that is late is not made up for.
     *
     * A tick without sound must cost exactly what it does now, or old recordings desync on slow
     * phones. Even a change in the shape of these branches can alter that: see test_mole.py.
     */
    private void rest() {
        long now = System.currentTimeMillis();
        due = Math.max(due + TICK_MS, now + 1);
        try {
            long idle;
            try {
                idle = !stopped && due - now > TICK_MS / 2
                        ? Math.max(due - Sounds.play(this, (int) (due - now), due), 1)
                        : due - now;
            } catch (MediaException silent) {
                idle = Math.max(due - System.currentTimeMillis(), 1);
            }
            Thread.sleep(idle);
        } catch (InterruptedException interrupted) {
            stopped = true;
        }
    }
}
