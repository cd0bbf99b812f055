"""A file with every type of object, spelt out from the format's specification, loaded from Java.

The other tests of the loader use our own writer, which could share a misreading with it.
"""

import zlib

from midp import Emulator
from tests.jvm.library.m3g.scenes import CHECK, IMPORT, SHAPES
from tests.m3g.loader.loading import image_file

NULL = F0 = "00000000"
HALF, F1, F2, F3, F9, F90 = "0000003F", "0000803F", "00000040", "00004040", "00001041", "0000B442"
MINUS_1 = "000080BF"
NO_TRANSFORM = "00 00"
NODE = f"{NO_TRANSFORM} 01 01 FF FFFFFFFF 00"


def u32(*values):
    return " ".join(value.to_bytes(4, "little").hex() for value in values)


# An object's index, which is also its user ID, its type, its animation tracks and its data.
OBJECTS = [
    (3, 1, [], f"{HALF} {F1} F6FFFFFF {u32(5000)} {F2} {u32(4)}"),
    # LINEAR and LOOP, in bytes: from (0, 0, -1) to (3, 0, -1) in 100 units of time.
    (4, 19, [], f"B0 C1 01 {u32(200, 0, 1, 3, 2)} {F0} {F0} {MINUS_1} {F3} {F0} {F0}"
                f"{u32(0)} 000000 {u32(100)} FF0000"),
    (5, 2, [], u32(4, 3, 275)),
    (6, 20, [], "01 03 01 0400 FFFF00 020000 FE0200 020000"),  # a square, as deltas
    (7, 20, [], "02 02 00 0400 00000000 01000000 00000100 01000100"),
    (8, 21, [], f"FFFFFF80 {u32(6)} {F0} {F0} {F1} {HALF} {NULL} {NULL}"
                f"{u32(1, 7)} {HALF} {F0} {F0} {F2}"),
    (9, 11, [], f"82 {u32(4)} 0000 0100 0200 0300 {u32(1, 4)}"),
    (10, 17, [], f"{NO_TRANSFORM} {u32(2)} 010203 E4 F0 F1 D0 D2"),
    (11, 6, [], f"01 00 01 00 40 33 {F1} {F2}"),
    (12, 7, [], f"040506 51 {F3} {F9}"),
    (13, 8, [], "A2 A4 A9 01 00 01"),
    (14, 13, [], f"070809 0A0B0C0D 0E0F10 111213 {F9} 01"),
    (15, 3, [], f"FE {u32(11, 12, 13, 14, 1, 10)}"),
    (16, 14, [], f"{NO_TRANSFORM} 00 01 33 {u32(6)} 00 {u32(8, 1, 9, 0)}"),
    (17, 15, [], f"{NODE} {u32(8, 1, 9, 0)} {u32(1, 8)} {HALF}"),
    (18, 9, [5], f"01 {F0} {F0} {MINUS_1} {F1} {F1} {F1} {F0} {F0} {F0} {F0} 00 01 01 FF FFFFFFFF"
                 f"00 {u32(0)}"),
    (19, 9, [], f"{NODE} {u32(1, 18)}"),
    (20, 16, [], f"{NODE} {u32(8, 1, 9, 15)} {u32(19, 2, 18, 0, 4, 1, 19, 3, 1, 3)}"),
    (21, 10, [], f"63 00 {u32(2, 1)} {u32(6)} FF0000 0000FF {u32(2)} 0100"),
    (22, 18, [], f"{NODE} {u32(21, 0)} 01 FFFFFFFF {u32(0)} FEFFFFFF {u32(1)}"),
    (23, 12, [], f"{NO_TRANSFORM} 01 01 FF FFFFFFFF 01 91 90 {u32(22, 0)}"
                 f"{F1} {F2} {F3} 141516 83 {HALF} {F9} {F2}"),
    (24, 5, [], f"00 01 {F1}{F0}{F0}{F0} {F0}{F1}{F0}{F0} {F0}{F0}{F1}{F3} {F0}{F0}{F0}{F1}"
                f"01 01 FF FFFFFFFF 00 32 {F90} {F1} {F1} {F9}"),
    (25, 4, [], f"1718191A {u32(21)} 20 21 {u32(0, 0, 1, 2)} 00 01"),
    (26, 22, [], f"{NODE} {u32(5, 16, 20, 22, 23, 24)} {u32(24, 25)}"),
]  # fmt: skip

SOURCE = """
class Main extends Check { void check() throws Exception {
    final int GREY_ON_BLUE = 0x2B2BAA;  // the PNG, with the alpha of the default colour
    Object3D[] roots = Loader.load("/scenes/all.m3g");
    is("roots", roots.length == 2 && roots[0].getUserID() == 17);
    World world = (World) roots[1];
    float[] four = new float[4];
    Hashtable parameters = (Hashtable) world.getUserObject();
    is("parameters", parameters.size() == 1 && world.find(3).getUserObject() == null);
    is("a parameter", ((byte[]) parameters.get(new Integer(-2)))[0], -128);

    AnimationController controller = (AnimationController) world.find(3);
    is("controller", new float[] {controller.getActiveIntervalStart(),
        controller.getActiveIntervalEnd(), controller.getPosition(6)}, "-10.0 5000.0 3.0");
    VertexBuffer vertices = (VertexBuffer) world.find(8);
    is("default colour", vertices.getDefaultColor(), 0x80FFFFFF);
    vertices.getPositions(four);
    is("positions", four, "0.5 0.0 0.0 1.0");
    vertices.getTexCoords(0, four);
    is("texture coordinates", four, "2.0 0.5 0.0 1.0");

    Appearance look = (Appearance) world.find(15);
    is("layer", look.getLayer(), -2);
    Texture2D texture = look.getTexture(0);
    is("texture", texture.getBlendColor() == 0x010203 && texture.getImage().getFormat() == 97
        && texture.getWrappingS() == Texture2D.WRAP_CLAMP && texture.getImageFilter() == 210);
    CompositingMode mode = look.getCompositingMode();
    is("compositing", mode.isDepthTestEnabled() && !mode.isDepthWriteEnabled()
        && mode.isColorWriteEnabled() && mode.getAlphaThreshold() == 0.2f
        && mode.getDepthOffsetUnits() == 2);
    is("fog", look.getFog().getColor() == 0x040506 && look.getFog().getFarDistance() == 9);
    PolygonMode polygon = look.getPolygonMode();
    is("polygon", polygon.getWinding() == PolygonMode.WINDING_CW
        && polygon.isTwoSidedLightingEnabled() && !polygon.isLocalCameraLightingEnabled());
    Material material = look.getMaterial();
    is("diffuse", material.getColor(Material.DIFFUSE), 0x0D0A0B0C);
    is("emissive", material.getColor(Material.EMISSIVE), 0x0E0F10);
    is("specular", material.getColor(Material.SPECULAR), 0x111213);

    Node mesh = (Node) world.find(16);
    is("node", !mesh.isRenderingEnabled() && mesh.getAlphaFactor() == 0.2f && mesh.getScope() == 6);
    ((MorphingMesh) roots[0]).getWeights(four);
    is("morph weight", four[0] == 0.5f);
    ((SkinnedMesh) world.find(20)).getBoneVertices((Node) world.find(18), new int[4], four);
    is("bone weights", four, "1.0 1.0 1.0 0.25");
    Sprite3D sprite = (Sprite3D) world.find(22);
    is("sprite", sprite.isScaled() && sprite.getCropX() == -1 && sprite.getCropWidth() == -2);
    Light light = (Light) world.find(23);
    is("alignment", light.getAlignmentReference(Node.Z_AXIS) == sprite
        && light.getAlignmentTarget(Node.Z_AXIS) == Node.ORIGIN);
    is("light", new float[] {light.getLinearAttenuation(), light.getIntensity(),
        light.getSpotAngle(), light.getSpotExponent()}, "2.0 0.5 9.0 2.0");
    Background background = world.getBackground();
    is("background", background.getColor() == 0x1A171819 && !background.isDepthClearEnabled()
        && background.getImageModeY() == Background.REPEAT);

    is("the skin at rest", centre(world), GREY_ON_BLUE);
    is("the background", pixel(world, 0, 0), BLUE);
    world.animate(100);  // which is 50 in the sequence
    ((Node) world.find(18)).getTranslation(four);
    is("the bone", four, "1.5 0.0 -1.0 0.25");
    is("the skin has left", centre(world), BLUE);
    is("the skin has arrived", pixel(world, 12, 9), GREY_ON_BLUE);
} }
"""


def chunk(object_type, data):
    return bytes([object_type]) + len(data).to_bytes(4, "little") + data


def section(objects, compressed=False):
    stored = zlib.compress(objects) if compressed else objects
    start = bytes([compressed]) + bytes.fromhex(u32(len(stored) + 13, len(objects))) + stored
    return start + zlib.adler32(start).to_bytes(4, "little")


def scene_object(index, object_type, tracks, data):
    parameters = f"{u32(1)} FEFFFFFF {u32(1)} 80" if object_type == 22 else u32(0)
    return chunk(object_type, bytes.fromhex(u32(index, len(tracks), *tracks) + parameters + data))


def whole_file():
    body = section(chunk(255, b"../grey.png\0"))
    body += section(b"".join(scene_object(*each) for each in OBJECTS), compressed=True)
    size = 12 + 30 + len(body)
    header = section(chunk(0, bytes.fromhex(f"0100 01 {u32(size, size)} 00")))
    return bytes.fromhex("AB4A5352313834BB0D0A1A0A") + header + body


def test_every_type_of_object_is_read_as_the_format_says(midlet):
    resources = {"scenes/all.m3g": whole_file(), "grey.png": image_file("L", [0x55])}
    emulator = Emulator(midlet(IMPORT + SOURCE + CHECK + SHAPES, resources), midlet="Main")
    emulator.step(50)
    assert (emulator.console, emulator.errors) == (["ended"], [])
