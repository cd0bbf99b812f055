package gull;

import java.io.IOException;
import javax.microedition.lcdui.Image;
import javax.microedition.m3g.*;

/** The land, the sea, the sky and the lights. Y is up, and the sea is at 0. */
final class Island {
    private static final int HAZE = 0xFFE2C0; // the fog's colour, and the sky's at the horizon
    // Vertices are integers: they count STEPs, as the grey levels of heights.png do.
    private static final float STEP = 0.15f;
    private static final int SIDE = 33, CELL = 40, SEA_LEVEL = 32, HORIZON = 9000;

    final World world = new World();
    final Fog fog = new Fog();
    private final Group ground = new Group();
    private final Texture2D map = texture("/map.png"), ripples = texture("/ripples.png");
    private final RayIntersection hit = new RayIntersection();

    Island() throws IOException {
        fog.setColor(HAZE);
        fog.setLinear(40, 380);
        map.setWrapping(Texture2D.WRAP_CLAMP, Texture2D.WRAP_CLAMP); // Its edge is open sea.
        ripples.setBlending(Texture2D.FUNC_ADD);
        ground.addChild(land());
        ground.addChild(sea());
        world.addChild(ground);

        Background sky = new Background();
        sky.setImage(image("/sky.png"));
        world.setBackground(sky);
        addLight(Light.AMBIENT, 0x9498B8);
        Light sun = addLight(Light.DIRECTIONAL, 0xF0D098);
        sun.setOrientation(-110, 0, 1, 0); // A light shines along its own -Z.
        sun.postRotate(-38, 1, 0, 0);
    }

    /** The height of the land or the sea, found by casting a ray down from the sky. */
    float heightAt(float x, float z) {
        return ground.pick(-1, x, 100, z, 0, -1, 0, hit) ? 100 - hit.getDistance() : 0;
    }

    void moveWaves(int timeMs) {
        ripples.setTranslation(timeMs % 12000 / 12000f, 0, 0);
    }

    /** A vertex for each pixel of the height map, and a triangle strip for each row of cells. */
    private Mesh land() throws IOException {
        int[] pixels = new int[SIDE * SIDE];
        Image.createImage("/heights.png").getRGB(pixels, 0, SIDE, 0, 0, SIDE, SIDE);
        short[] positions = new short[3 * pixels.length], normals = new short[3 * pixels.length];
        for (int i = 0; i < pixels.length; i++) {
            positions[3 * i] = (short) ((i % SIDE - SIDE / 2) * CELL);
            positions[3 * i + 1] = (short) ((pixels[i] & 255) - SEA_LEVEL);
            positions[3 * i + 2] = (short) ((i / SIDE - SIDE / 2) * CELL);
            normals[3 * i + 1] = 200 * CELL; // M3G makes normals unit length by itself.
            if (i >= SIDE && i < pixels.length - SIDE) {
                normals[3 * i] = (short) (100 * ((pixels[i - 1] & 255) - (pixels[i + 1] & 255)));
                normals[3 * i + 2] =
                        (short) (100 * ((pixels[i - SIDE] & 255) - (pixels[i + SIDE] & 255)));
            }
        }
        int[] indices = new int[2 * SIDE * (SIDE - 1)], lengths = new int[SIDE - 1];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = i / 2 + i % 2 * SIDE;
            lengths[i / (2 * SIDE)]++;
        }
        Mesh land = surface(
                positions, new TriangleStripArray(indices, lengths), texture("/grain.png"), 80);
        land.getVertexBuffer().setNormals(array(normals, 3));
        Material white = new Material(); // Only what has a material is lit.
        white.setColor(Material.AMBIENT | Material.DIFFUSE, 0xFFFFFFFF);
        land.getAppearance(0).setMaterial(white);
        return land;
    }

    private Mesh sea() {
        short far = HORIZON, near = -HORIZON;
        short[] corners = {near, 0, near, near, 0, far, far, 0, near, far, 0, far};
        return surface(corners, new TriangleStripArray(0, new int[] {4}), ripples, 170);
    }

    /** A mesh with two textures: the map, and a detail that repeats every `period` steps. */
    private Mesh surface(short[] positions, IndexBuffer strips, Texture2D detail, int period) {
        short[] plan = new short[positions.length / 3 * 2];
        for (int i = 0; i < plan.length / 2; i++) {
            plan[2 * i] = positions[3 * i];
            plan[2 * i + 1] = positions[3 * i + 2];
        }
        VertexArray coordinates = array(plan, 2);
        VertexBuffer vertices = new VertexBuffer();
        vertices.setPositions(array(positions, 3), STEP, null);
        vertices.setTexCoords(0, coordinates, 1f / (CELL * (SIDE - 1)), new float[] {0.5f, 0.5f});
        vertices.setTexCoords(1, coordinates, 1f / period, null);
        PolygonMode polygons = new PolygonMode();
        polygons.setPerspectiveCorrectionEnable(true);
        Appearance look = new Appearance();
        look.setPolygonMode(polygons);
        look.setTexture(0, map);
        look.setTexture(1, detail);
        look.setFog(fog);
        return new Mesh(vertices, strips, look);
    }

    private Light addLight(int mode, int colour) {
        Light light = new Light();
        light.setMode(mode);
        light.setColor(colour);
        world.addChild(light);
        return light;
    }

    private static VertexArray array(short[] values, int components) {
        VertexArray array = new VertexArray(values.length / components, components, 2);
        array.set(0, values.length / components, values);
        return array;
    }

    private static Texture2D texture(String name) throws IOException {
        Texture2D texture = new Texture2D(image(name));
        texture.setFiltering(Texture2D.FILTER_LINEAR, Texture2D.FILTER_LINEAR); // with mipmaps
        return texture;
    }

    static Image2D image(String name) throws IOException {
        return (Image2D) Loader.load(name)[0];
    }
}
