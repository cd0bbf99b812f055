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
