"""Java that the M3G tests share."""

IMPORT = "import javax.microedition.m3g.*;"

SHAPES = """
class S {
    /** A square from -1 to 1 that faces +z. */
    static VertexBuffer square() {
        VertexBuffer vertices = new VertexBuffer();
        vertices.setPositions(bytes(3, new byte[] {-1,-1,0, 1,-1,0, -1,1,0, 1,1,0}), 1, null);
        vertices.setNormals(bytes(3, new byte[] {0,0,127, 0,0,127, 0,0,127, 0,0,127}));
        vertices.setTexCoords(0, bytes(2, new byte[] {0,0, 1,0, 0,1, 1,1}), 1, null);
        return vertices;
    }
    static VertexArray bytes(int components, byte[] values) {
        VertexArray array = new VertexArray(values.length / components, components, 1);
        array.set(0, values.length / components, values);
        return array;
    }
    static IndexBuffer strip() { return new TriangleStripArray(0, new int[] {4}); }
    static Mesh mesh() { return new Mesh(square(), strip(), new Appearance()); }
    static Image2D image() { return new Image2D(Image2D.RGB, 4, 2); }
    static Camera camera() {
        Camera camera = new Camera();
        camera.setPerspective(90, 1, 1, 9);
        camera.setTranslation(0, 0, 2);
        return camera;
    }
    static World world(Node child) {
        World world = new World();
        world.setActiveCamera(camera());
        world.addChild(world.getActiveCamera());
        world.addChild(child);
        return world;
    }
    /** It moves from x = 0 to x = 10 in the first second. */
    static AnimationTrack slide() {
        KeyframeSequence keys = new KeyframeSequence(2, 3, KeyframeSequence.LINEAR);
        keys.setKeyframe(0, 0, new float[] {0, 0, 0});
        keys.setKeyframe(1, 1000, new float[] {10, 0, 0});
        keys.setDuration(1000);
        AnimationTrack track = new AnimationTrack(keys, AnimationTrack.TRANSLATION);
        track.setController(new AnimationController());
        return track;
    }
    static String text(float[] values) {
        String text = "";
        for (int i = 0; i < values.length; i++)
            text += " " + (int) Math.floor(values[i] * 100 + 0.5f) / 100f;
        return text.trim();
    }
}
"""

CHECK = """
/** It prints only what fails, and then "ended". Pictures are 16x16. */
abstract class Check extends App implements Runnable {
    static final int BLACK = 0, RED = 0xFF0000, GREEN = 0xFF00, BLUE = 0xFF, WHITE = 0xFFFFFF;
    static Graphics3D g3 = Graphics3D.getInstance();

    protected void startApp() { new Thread(this).start(); }
    public void run() {
        try { check(); say("ended"); } catch (Exception e) { say(e); }
    }
    abstract void check() throws Exception;

    static void is(String what, boolean holds) { if (!holds) say(what); }
    static void is(String what, int found, int expected) {
        is(what + ": " + Integer.toHexString(found), found == expected);
    }
    static void is(String what, float[] found, String expected) {
        is(what + ": " + S.text(found), S.text(found).equals(expected));
    }
    static int pixel(Image image, int x, int y) {
        int[] out = new int[1];
        image.getRGB(out, 0, 1, x, y, 1, 1);
        return out[0] & WHITE;
    }
    static int pixel(World world, int x, int y) {
        Image image = Image.createImage(16, 16);
        g3.bindTarget(image.getGraphics());
        g3.render(world);
        g3.releaseTarget();
        return pixel(image, x, y);
    }
    static int centre(World world) { return pixel(world, 8, 8); }
    static Background plain(int colour) {
        Background background = new Background();
        background.setColor(colour);
        return background;
    }
    static Appearance blended() {
        Appearance appearance = new Appearance();
        appearance.setCompositingMode(new CompositingMode());
        appearance.getCompositingMode().setBlending(CompositingMode.ALPHA);
        return appearance;
    }
    /** A red pixel and a green one. */
    static Image2D pair() { return new Image2D(Image2D.RGB, 2, 1, new byte[] {-1,0,0, 0,-1,0}); }
}
"""
