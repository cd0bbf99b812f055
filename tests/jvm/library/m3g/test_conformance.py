"""Sentences of the javadoc that span several classes, checked as a Java program sees them."""

import numpy as np
import pytest

from midp import Emulator
from tests.jvm.library.m3g.scenes import CHECK, IMPORT, SHAPES

TARGETS = """
abstract class Targets extends Check {
    /** A square fills the middle half of a red 16x16 viewport, of which the clip shows 12x16. */
    static void draw(Graphics g) {
        World world = S.world(S.mesh());
        world.setBackground(plain(RED));
        g.setColor(BLUE);
        g.fillRect(0, 0, 30, 30);
        g.translate(3, 5);
        g.setClip(2, 1, 12, 16);
        g3.bindTarget(g);
        is("the viewport is the clip", g3.getViewportX() == 2 && g3.getViewportY() == 1
            && g3.getViewportWidth() == 12 && g3.getViewportHeight() == 16);
        g.translate(-3, -5);
        g3.setViewport(2, 1, 16, 16);
        g3.render(world);
        g3.releaseTarget();
        g.setColor(GREEN);
        g.fillRect(12, 12, 1, 1);
    }
}
class OnImage extends Targets { void check() {
    final Image image = Image.createImage(30, 30), earlier = Image.createImage(30, 30);
    earlier.getGraphics().drawImage(image, 0, 0, 0);
    draw(image.getGraphics());
    is("a copy that was drawn before", pixel(earlier, 5, 6), WHITE);
    Display.getDisplay(this).setCurrent(new Canvas() {
        protected void paint(Graphics g) { g.drawImage(image, 0, 0, 0); }
    });
} }
class OnCanvas extends Targets { void check() {
    Display.getDisplay(this).setCurrent(new Canvas() {
        protected void paint(Graphics g) { draw(g); }
    });
} }
class OnGameCanvas extends Targets { void check() {
    class Screen extends GameCanvas { Screen() { super(true); } Graphics g = getGraphics(); }
    Screen screen = new Screen();
    Display.getDisplay(this).setCurrent(screen);
    nap(100);
    draw(screen.g);
    screen.flushGraphics();
} }
class OnCustomItem extends Targets { void check() {
    Form form = new Form("3D");
    form.append("above");
    form.append(new CustomItem("item") {
        protected int getMinContentWidth() { return 30; }
        protected int getMinContentHeight() { return 30; }
        protected int getPrefContentWidth(int height) { return 30; }
        protected int getPrefContentHeight(int width) { return 30; }
        protected void paint(Graphics g, int width, int height) { draw(g); }
    });
    Display.getDisplay(this).setCurrent(form);
} }
"""

ANIMATION = """
/** Each property is animated through the World, and then looked for in the picture. */
class Animation extends Check {
    World world;
    Mesh mesh;
    Camera camera;
    Light light;
    Material material;

    void reset() {
        world = S.world(mesh = new Mesh(S.square(), S.strip(), blended()));
        world.setBackground(plain(BLACK));
        camera = world.getActiveCamera();
    }
    void lit(int mode) {
        reset();
        mesh.getAppearance(0).setMaterial(material = new Material());
        material.setColor(Material.AMBIENT | Material.DIFFUSE, 0xFFFFFFFF);
        world.addChild(light = new Light());
        light.setMode(mode);
        light.setTranslation(0, 0, 1);
    }
    Fog fog() {
        reset();
        mesh.getAppearance(0).setFog(new Fog());
        return mesh.getAppearance(0).getFog();
    }
    Texture2D texture() {
        reset();
        mesh.getAppearance(0).setTexture(1, new Texture2D(pair()));
        VertexBuffer vertices = mesh.getVertexBuffer();
        vertices.setTexCoords(1, vertices.getTexCoords(0, null), 1, null);
        return mesh.getAppearance(0).getTexture(1);
    }
    void shows(Object3D target, int property, float[] value, int colour) {
        String what = target.getClass().getName() + " " + property;
        is(what + " shows too early", centre(world) != colour);
        KeyframeSequence keys = new KeyframeSequence(1, value.length, KeyframeSequence.STEP);
        keys.setKeyframe(0, 0, value);
        keys.setDuration(1);
        AnimationTrack track = new AnimationTrack(keys, property);
        track.setController(new AnimationController());
        target.addAnimationTrack(track);
        world.animate(0);
        is(what, centre(world), colour);
    }
    void shows(Object3D target, int property, float value, int colour) {
        shows(target, property, new float[] {value}, colour);
    }
    void check() {
        float[] red = {2, -1, 0}, halfTurn = {0, 3, 0, 0};
        reset(); shows(world, AnimationTrack.ALPHA, 0.2f, 0x333333);
        reset(); shows(mesh, AnimationTrack.VISIBILITY, 0.49f, BLACK);
        reset(); shows(mesh, AnimationTrack.TRANSLATION, new float[] {2, 0, 0}, BLACK);
        reset(); shows(mesh, AnimationTrack.SCALE, 0.1f, BLACK);
        reset(); shows(mesh, AnimationTrack.ORIENTATION, halfTurn, BLACK);
        reset(); shows(mesh.getVertexBuffer(), AnimationTrack.COLOR, red, RED);
        reset(); shows(mesh.getVertexBuffer(), AnimationTrack.ALPHA, 0.2f, 0x333333);
        reset(); shows(camera, AnimationTrack.NEAR_DISTANCE, 3, BLACK);
        reset(); shows(camera, AnimationTrack.FAR_DISTANCE, 1, BLACK);
        reset(); shows(camera, AnimationTrack.FIELD_OF_VIEW, 200, BLACK);

        lit(Light.AMBIENT); shows(material, AnimationTrack.AMBIENT_COLOR, red, RED);
        lit(Light.AMBIENT); shows(material, AnimationTrack.ALPHA, 0.2f, 0x333333);
        lit(Light.AMBIENT); shows(light, AnimationTrack.COLOR, red, RED);
        lit(Light.AMBIENT); shows(light, AnimationTrack.INTENSITY, 0.2f, 0x333333);
        shows(light, AnimationTrack.VISIBILITY, 0, BLACK);
        shows(material, AnimationTrack.EMISSIVE_COLOR, red, RED);
        lit(Light.DIRECTIONAL); shows(material, AnimationTrack.DIFFUSE_COLOR, red, RED);
        lit(Light.OMNI); material.setColor(Material.DIFFUSE, 0xFF000000);
        shows(material, AnimationTrack.SPECULAR_COLOR, red, RED);
        shows(material, AnimationTrack.SHININESS, 999, BLACK);
        lit(Light.SPOT); shows(light, AnimationTrack.SPOT_ANGLE, 60, 0x939393);  // 1 / sqrt 3
        shows(light, AnimationTrack.SPOT_EXPONENT, 1, 0x555555);

        shows(fog(), AnimationTrack.COLOR, red, RED);
        shows(fog(), AnimationTrack.FAR_DISTANCE, 2.5f, 0x333333);
        shows(fog(), AnimationTrack.NEAR_DISTANCE, 6, 0x333333);
        Fog fog = fog();
        fog.setMode(Fog.EXPONENTIAL);
        shows(fog, AnimationTrack.DENSITY, -1, WHITE);

        shows(texture(), AnimationTrack.TRANSLATION, new float[] {0.5f, 0, 0}, RED);
        shows(texture(), AnimationTrack.SCALE, 0.5f, RED);
        shows(texture(), AnimationTrack.ORIENTATION, halfTurn, RED);
        Texture2D texture = texture();
        texture.setBlending(Texture2D.FUNC_BLEND);
        shows(texture, AnimationTrack.COLOR, new float[] {0, 1, 0}, WHITE);

        reset(); world.removeChild(mesh);
        shows(world.getBackground(), AnimationTrack.COLOR, new float[] {0, 0, 1}, BLUE);
        world.getBackground().setImage(pair());
        shows(world.getBackground(), AnimationTrack.CROP, new float[] {-0.6f, 0}, RED);
        Sprite3D sprite = new Sprite3D(true, pair(), new Appearance());
        world = S.world(sprite);
        shows(sprite, AnimationTrack.CROP, new float[] {0, 0, -2, 1}, RED);

        VertexBuffer target = new VertexBuffer();
        target.setDefaultColor(0xFF000000);
        world = S.world(mesh = new MorphingMesh(
            S.square(), new VertexBuffer[] {target}, S.strip(), new Appearance()));
        shows(mesh, AnimationTrack.MORPH_WEIGHTS, new float[] {1, 7}, BLACK);
        shows(target, AnimationTrack.COLOR, red, RED);

        Group bone = new Group();
        SkinnedMesh skin = new SkinnedMesh(S.square(), S.strip(), new Appearance(), bone);
        skin.addTransform(bone, 1, 0, 4);
        world = S.world(skin);
        shows(bone, AnimationTrack.TRANSLATION, new float[] {2, 0, 0}, BLACK);
    }
}
"""

OBJECTS = """
class Duplicates extends Check {
    static Object3D[] references(Object3D object) {
        Object3D[] found = new Object3D[object.getReferences(null)];
        object.getReferences(found);
        return found;
    }
    /** A copy has the same class and user data, and shares all but its nodes. */
    static Object3D copy(Object3D original, int references) {
        String name = original.getClass().getName();
        original.setUserID(-7);
        original.setUserObject(name);
        Object3D copy = original.duplicate();
        Object3D[] ours = references(original), its = references(copy);
        is(name, copy != original && copy.getClass() == original.getClass()
            && copy.getUserID() == -7 && copy.getUserObject() == name && copy.find(-7) == copy);
        is(name + " has references", ours.length, references);
        is(name + "'s copy has references", its.length, references);
        for (int i = 0; i < references; i++)
            is(name + " shares " + i, (ours[i] == its[i]) != ours[i] instanceof Node);
        return copy;
    }
    void check() {
        Object3D[] leaves = {new AnimationController(), new Camera(), new CompositingMode(),
            new Fog(), new Group(), new Light(), new Material(), new PolygonMode(), S.strip()};
        for (int i = 0; i < leaves.length; i++) copy(leaves[i], 0);
        copy(S.slide(), 2);
        copy(new Texture2D(pair()), 1);
        copy(new Sprite3D(true, pair(), null), 1);
        copy(S.square(), 3);
        copy(blended(), 1);
        Background background = new Background();
        background.setImage(S.image());
        copy(background, 1);

        byte[] bytes = {1, 2};
        VertexArray array = S.bytes(2, bytes);
        ((VertexArray) copy(array, 0)).set(0, 1, new byte[2]);
        array.get(0, 1, bytes);
        is("vertices are copied", bytes[1], 2);

        KeyframeSequence keys = S.slide().getKeyframeSequence();
        ((KeyframeSequence) copy(keys, 0)).setKeyframe(1, 5, new float[3]);
        is("keyframes are copied", keys.getKeyframe(1, null), 1000);

        World world = S.world(new Group());
        world.setBackground(background);
        ((Image2D) copy(background.getImage(), 0)).set(0, 0, 4, 2, new byte[24]);
        is("pixels are copied", centre(world), WHITE);
        World other = (World) copy(world, 4);
        is("the active camera", other.getActiveCamera().getParent() == other);

        Mesh mesh = S.mesh();
        mesh.addAnimationTrack(S.slide());
        Mesh twin = (Mesh) copy(mesh, 4);
        twin.setAppearance(0, null);
        twin.removeAnimationTrack(mesh.getAnimationTrack(0));
        twin.translate(1, 0, 0);
        is("a mesh keeps its own", mesh.getReferences(null) == 4 && centre(S.world(mesh)) == WHITE);
        is("a copy has no parent", ((Node) mesh.duplicate()).getParent() == null);

        VertexBuffer[] targets = {S.square(), S.square()};
        MorphingMesh morph = new MorphingMesh(S.square(), targets, S.strip(), null);
        float[] weights = {1, 2};
        ((MorphingMesh) copy(morph, 4)).setWeights(weights);
        morph.getWeights(weights);
        is("weights are copied", weights, "0.0 0.0");

        Group skeleton = new Group(), bone = new Group();
        skeleton.addChild(bone);
        bone.setUserID(1);
        bone.setAlignment(skeleton, Node.X_AXIS, world, Node.Y_AXIS);
        SkinnedMesh skin = new SkinnedMesh(S.square(), S.strip(), new Appearance(), skeleton);
        skin.addTransform(bone, 1, 0, 4);
        SkinnedMesh second = (SkinnedMesh) copy(skin, 4);
        Node its = (Node) second.find(1);
        is("alignment follows the copy", its.getAlignmentReference(Node.Z_AXIS) == its.getParent()
            && its.getAlignmentReference(Node.Y_AXIS) == world);
        its.translate(2, 0, 0);
        is("each has its own bones", centre(S.world(skin)) > centre(S.world(second)));

        Object3D base = new Mesh(S.square(), S.strip(), null) {}.duplicate();
        is("a subclass is not copied", base.getClass() == mesh.getClass());
    }
}
class Images extends Check {
    /** As a sprite, blended over blue. */
    static int shown(Image2D image) {
        Sprite3D sprite = new Sprite3D(true, image, blended());
        World world = S.world(sprite);
        world.setBackground(plain(BLUE));
        return centre(world);
    }
    void check() {
        Image seeThrough = Image.createRGBImage(new int[] {0x33FF9900}, 1, 1, true);
        int[] fromImmutable = {0x3333FF, 0x888888, 0x1B1BE7, 0xFF9900, 0x331FCC};
        int[] fromMutable = {0x8888FF, 0x888888, 0x888888, 0xFF9900, 0xFF9900};
        Image mutable = Image.createImage(1, 1);
        Graphics g = mutable.getGraphics();
        for (int i = 0, format = Image2D.ALPHA; format <= Image2D.RGBA; i++, format++) {
            is("immutable " + format, shown(new Image2D(format, seeThrough)), fromImmutable[i]);
            g.setColor(0xFF9900);
            g.fillRect(0, 0, 1, 1);
            Image2D copy = new Image2D(format, mutable);
            g.setColor(GREEN);
            g.fillRect(0, 0, 1, 1);
            is("mutable " + format, shown(copy), fromMutable[i]);
            is("new " + format, shown(new Image2D(format, 1, 1)), WHITE);
        }
        Image clear = Image.createRGBImage(new int[] {RED}, 1, 1, true);
        is("RGB keeps the colour of a clear pixel", shown(new Image2D(Image2D.RGB, clear)), RED);
        byte[] palette = new byte[512];
        palette[510] = palette[511] = -1;
        is("indices are unsigned",
            shown(new Image2D(Image2D.LUMINANCE_ALPHA, 1, 1, new byte[] {-1}, palette)), WHITE);

        Image2D target = new Image2D(Image2D.RGBA, 1, 1);
        g3.bindTarget(target);
        g3.clear(plain(0x33FF9900));
        g3.releaseTarget();
        is("an RGBA target keeps alpha", shown(target), 0x331FCC);
    }
}
class Picking extends Check { void check() {
    Group arm = new Group(), bone = new Group();
    arm.addChild(bone);
    SkinnedMesh skin = new SkinnedMesh(S.square(), S.strip(), new Appearance(), arm);
    skin.addTransform(bone, 1, 0, 4);
    bone.translate(0, 0, -1);
    Sprite3D sprite = new Sprite3D(true, pair(), new Appearance());
    bone.addChild(sprite);
    sprite.translate(0, 0, 1);
    World world = S.world(skin);
    world.setScale(3, 3, 3);
    Camera camera = world.getActiveCamera();
    RayIntersection hit = new RayIntersection();
    float[] ray = new float[6];

    world.pick(-1, 0.5625f, 0.5f, camera, hit);
    is("a sprite on a bone", hit.getIntersected() == sprite);
    hit.getRay(ray);
    is("the ray", ray, "0.13 0.0 1.0 1.0 0.0 -8.0");
    is("the sprite", new float[] {hit.getDistance() * 8, hit.getTextureS(0), hit.getTextureT(0),
        hit.getNormalZ()}, "1.0 0.75 0.5 1.0");
    is("what is picked is what is seen", pixel(world, 9, 8), GREEN);

    sprite.setScope(2);
    is("the skin", world.pick(1, 0.5625f, 0.5f, camera, hit) && hit.getIntersected() == skin);
    is("the posed skin", new float[] {hit.getDistance() * 8, hit.getTextureS(0),
        hit.getTextureT(0), hit.getNormalZ()}, "2.0 0.69 0.5 1.0");
    is("a miss", !world.pick(-1, 0, 0, 5, 0, 0, 1, hit));
    is("a miss changes nothing", hit.getIntersected() == skin);

    camera.setTranslation(4, 0, -1);
    camera.scale(-1, 1, -1);
    camera.setAlignment(bone, Node.ORIGIN, world, Node.Y_AXIS);
    sprite.setRenderingEnable(false);
    world.align(null);
    is("edge on", centre(world), BLACK);
    bone.setAlignment(null, Node.X_AXIS, null, Node.Y_AXIS);
    world.align(null);
    is("a billboard faces a target camera", centre(world), WHITE);
} }
class Empties extends Check { void check() throws Exception {
    for (int i = 0; i < 16; i++) try {
        switch (i) {
        case 0: new Mesh(S.square(), new IndexBuffer[] {S.strip()}, new Appearance[0]); break;
        case 1: new Mesh(S.square(), new IndexBuffer[0], null); break;
        case 2: S.square().setPositions(S.square().getPositions(null), 1, new float[0]); break;
        case 3: S.square().getPositions(new float[0]); break;
        case 4: new Camera().getProjection(new float[0]); break;
        case 5: S.mesh().getReferences(new Object3D[0]); break;
        case 6: S.slide().getKeyframeSequence().getKeyframe(0, new float[0]); break;
        case 7: new TriangleStripArray(new int[0], new int[] {3}); break;
        case 8: new TriangleStripArray(0, new int[0]); break;
        case 9: new Image2D(Image2D.RGB, 1, 1, new byte[0]); break;
        case 10: new Image2D(Image2D.RGB, new int[0]); break;
        case 11: g3.bindTarget(""); break;
        case 12: new MorphingMesh(S.square(), new VertexBuffer[0], S.strip(), null); break;
        case 13: S.square().getTexCoords(0, new float[0]); break;
        case 14: S.strip().getIndices(new int[0]); break;
        case 15: S.bytes(2, new byte[2]).set(0, 1, new byte[0]); break;
        }
        say("an empty array is not null: " + i);
    } catch (IllegalArgumentException e) {}
    new Transform().transform(new float[0]);
    S.bytes(2, new byte[2]).set(1, 0, new byte[0]);
    S.bytes(2, new byte[2]).get(1, 0, new byte[0]);
    new Image2D(Image2D.RGB, 1, 1, new byte[1], new byte[0]);
    Graphics g = Image.createImage(8, 8).getGraphics();
    g.setClip(20, 20, 4, 4);
    g3.bindTarget(g);
    is("the viewport of an empty clip", g3.getViewportWidth() | g3.getViewportHeight(), 0);
    g3.render(S.world(S.mesh()));
    g3.releaseTarget();
    Object[] values = {"", new int[0], new Integer(0), new Group(), Image.createImage(1, 1), null};
    Group group = new Group() { int peer, owner; void attach() {} };
    for (int i = 0; i < values.length; i++) {
        group.setUserObject(values[i]);
        is("user object " + i, group.getUserObject() == values[i]);
    }
} }
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(IMPORT + CHECK + TARGETS + ANIMATION + OBJECTS + SHAPES)


def finished(jar, name, **options):
    emulator = Emulator(jar, midlet=name, **options)
    emulator.step(100)
    assert (emulator.console, emulator.errors) == (["ended"], [])
    return emulator


@pytest.mark.parametrize("name", ["Animation", "Duplicates", "Images", "Picking", "Empties"])
def test_the_javadoc_holds(jar, name):
    finished(jar, name)


@pytest.mark.parametrize("name", ["OnImage", "OnCanvas", "OnGameCanvas", "OnCustomItem"])
def test_3d_keeps_to_the_origin_and_clip_of_any_graphics(jar, name):
    screen = np.asarray(finished(jar, name, phone="nokia-n73").screen)[..., :3]
    expected = np.full((30, 30, 3), (0, 0, 255))
    expected[6:22, 5:17] = 255, 0, 0
    expected[10:18, 9:17] = 255
    expected[12, 12] = 0, 255, 0
    top, left = np.argwhere((screen == (255, 0, 0)).all(axis=2))[0] - (6, 5)
    assert np.array_equal(screen[top : top + 30, left : left + 30], expected)
