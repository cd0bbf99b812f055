package gull;

import java.io.IOException;
import javax.microedition.lcdui.Font;
import javax.microedition.lcdui.Graphics;
import javax.microedition.lcdui.game.GameCanvas;
import javax.microedition.m3g.*;

/** The game: its thread, its keys, the bird, the camera and the picture. */
final class Flight extends GameCanvas implements Runnable {
    private static final int TICK_MS = 40;
    private static final int GULL = 1, RING = 2, PAINT = 3, FLAP = 4, GLIDE = 5;
    private static final float SPEED = 0.7f, CLEARANCE = 2.5f, CEILING = 45, RANGE = 170;

    volatile boolean stopped;
    private float x, y, z, heading, bank, effort; // Angles are in degrees, and effort is 0 to 1.
    private int timeMs, raceMs;

    private final Island island = new Island();
    private final Rings rings;
    private final Group rig = new Group(); // It carries the bird and the camera.
    private final Node gull;
    private final AnimationController flap, glide;
    private final Graphics g = getGraphics();

    Flight() throws IOException {
        super(true);
        setFullScreenMode(true);
        // The file has one root. Its parts are found by their user IDs, and the rest is scenery.
        Group models = (Group) Loader.load("/models.m3g")[0];
        ((Appearance) models.find(PAINT)).setFog(island.fog);
        flap = (AnimationController) models.find(FLAP);
        glide = (AnimationController) models.find(GLIDE);
        rings = new Rings(island, detach(models, RING));
        rig.addChild(gull = detach(models, GULL));

        Camera camera = new Camera();
        camera.setPerspective(60, (float) getWidth() / getHeight(), 1, 1200);
        camera.setTranslation(0, 4.8f, 9.5f);
        camera.setOrientation(-12, 1, 0, 0);
        rig.addChild(camera);
        island.world.addChild(models);
        island.world.addChild(rig);
        island.world.setActiveCamera(camera);
    }

    private static Node detach(Group models, int userId) {
        Node node = (Node) models.find(userId);
        models.removeChild(node);
        return node;
    }

    public void run() {
        restart();
        long due = System.currentTimeMillis();
        while (!stopped) {
            if (isShown()) {
                tick(getKeyStates());
                draw();
            }
            long now = System.currentTimeMillis();
            due = Math.max(due + TICK_MS, now + 1); // A late tick is not made up for.
            try {
                Thread.sleep(due - now);
            } catch (InterruptedException interrupted) {
                stopped = true;
            }
        }
    }

    private void restart() {
        x = 19;
        y = 9;
        z = 128;
        heading = -19;
        bank = raceMs = 0;
        rings.setTaken(0);
    }

    private void tick(int keys) {
        timeMs += TICK_MS;
        int turn = (keys & LEFT_PRESSED) != 0 ? 1 : (keys & RIGHT_PRESSED) != 0 ? -1 : 0;
        fly(turn, (keys & UP_PRESSED) != 0);
        if (rings.taken < Rings.COUNT) {
            raceMs += TICK_MS;
            rings.collect(x, y, z);
        } else if ((keys & FIRE_PRESSED) != 0) {
            restart();
        }
        island.moveWaves(timeMs);
        island.world.animate(timeMs);
    }

    private void fly(int turn, boolean flapping) {
        double angle = Math.toRadians(heading);
        float dx = (float) -Math.sin(angle), dz = (float) -Math.cos(angle);
        if (x * x + z * z > RANGE * RANGE && x * dx + z * dz > 0) {
            turn = 1; // It will not fly out to sea.
        }
        bank += (35 * turn - bank) / 6;
        effort += ((flapping ? 1 : 0) - effort) / 4;
        heading += bank / 14;
        x += SPEED * dx;
        z += SPEED * dz;
        float ground = island.heightAt(x, z), climb = 0.4f * effort - 0.12f;
        y = Math.max(Math.min(y + climb, CEILING), ground + CLEARANCE);

        rig.setTranslation(x, y, z);
        rig.setOrientation(heading, 0, 1, 0);
        gull.setOrientation(bank, 0, 0, 1);
        gull.postRotate(50 * climb, 1, 0, 0);
        flap.setWeight(effort); // Each bone has two tracks, which are blended by these weights.
        glide.setWeight(1 - effort);
    }

    private void draw() {
        Graphics3D g3d = Graphics3D.getInstance();
        g3d.bindTarget(g);
        try {
            g3d.render(island.world);
        } finally {
            g3d.releaseTarget(); // Nothing may be drawn in 2D until now.
        }
        int width = getWidth(), height = getHeight();
        g.setFont(Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, Font.SIZE_MEDIUM));
        label("Rings " + rings.taken + "/" + Rings.COUNT, 7, 5, Graphics.LEFT);
        label(raceMs / 1000 + "." + raceMs / 100 % 10, width - 7, 5, Graphics.RIGHT);
        if (rings.taken == Rings.COUNT) {
            label("Well flown! Fire: again", width / 2, height - 24, Graphics.HCENTER);
        } else if (raceMs < 1200) {
            label("Up flaps the wings", width / 2, height - 24, Graphics.HCENTER);
        }
        flushGraphics();
    }

    private void label(String text, int left, int top, int anchor) {
        g.setColor(0x1C2C58);
        g.drawString(text, left + 1, top + 1, Graphics.TOP | anchor);
        g.setColor(0xFFFFFF);
        g.drawString(text, left, top, Graphics.TOP | anchor);
    }
}
