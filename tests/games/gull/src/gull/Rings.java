package gull;

import java.io.IOException;
import javax.microedition.m3g.*;

/** The course: spinning rings, to be taken in order, and a glow that marks the next. */
final class Rings {
    // Each ring's x, its height above the ground, and its z.
    private static final int[][] COURSE = {
        {30, 6, 96}, {40, 6, 68}, {45, 7, 38}, {44, 8, 8},
        {32, 6, -22}, {8, 7, -42}, {-24, 8, -48}, {-56, 8, -46},
    };
    static final int COUNT = COURSE.length;
    private static final int SHOWN = 3;
    private static final float REACH = 3.5f;

    int taken;
    private final Node[] rings = new Node[COUNT];
    private final float[][] places = new float[COUNT][];
    private final Sprite3D glow;

    Rings(Island island, Node model) throws IOException {
        model.addAnimationTrack(spin());
        for (int i = 0; i < COUNT; i++) {
            float x = COURSE[i][0], z = COURSE[i][2], y = island.heightAt(x, z) + COURSE[i][1];
            places[i] = new float[] {x, y, z};
            rings[i] = (Node) model.duplicate(); // Copies share their vertices and their track.
            rings[i].setTranslation(x, y, z);
            island.world.addChild(rings[i]);
        }
        CompositingMode additive = new CompositingMode();
        additive.setBlending(CompositingMode.ALPHA_ADD);
        additive.setDepthTestEnable(false); // It shows through hills.
        Appearance look = new Appearance();
        look.setCompositingMode(additive);
        glow = new Sprite3D(true, Island.image("/glow.png"), look);
        glow.setScale(7, 7, 7);
        island.world.addChild(glow);
    }

    /** Half a turn about Y, for ever: a ring looks the same from behind. Keys are quaternions. */
    private static AnimationTrack spin() {
        KeyframeSequence keys = new KeyframeSequence(3, 4, KeyframeSequence.SLERP);
        keys.setKeyframe(0, 0, new float[] {0, 0, 0, 1});
        keys.setKeyframe(1, 700, new float[] {0, 0.7071f, 0, 0.7071f});
        keys.setKeyframe(2, 1400, new float[] {0, 1, 0, 0});
        keys.setDuration(1400);
        keys.setRepeatMode(KeyframeSequence.LOOP);
        AnimationTrack track = new AnimationTrack(keys, AnimationTrack.ORIENTATION);
        track.setController(new AnimationController());
        return track;
    }

    void setTaken(int count) {
        taken = count;
        for (int i = 0; i < COUNT; i++) {
            rings[i].setRenderingEnable(i >= taken && i < taken + SHOWN);
        }
        glow.setRenderingEnable(taken < COUNT);
        if (taken < COUNT) {
            glow.setTranslation(places[taken][0], places[taken][1], places[taken][2]);
        }
    }

    /** Take the next ring, if it is within reach of this point. */
    void collect(float x, float y, float z) {
        float dx = places[taken][0] - x, dy = places[taken][1] - y, dz = places[taken][2] - z;
        if (dx * dx + dy * dy + dz * dz < REACH * REACH) {
            setTaken(taken + 1);
        }
    }
}
