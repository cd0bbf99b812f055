"""Every M3G method, called from Java. What the methods compute is tested in `tests/m3g`."""

import io
import re
from contextvars import ContextVar
from importlib import import_module
from itertools import chain
from pathlib import Path

import pytest
from PIL import Image

from midp import Emulator
from midp.jvm.library.jsr.m3g import PACKAGE
from midp.jvm.runtime.declare import DECLARATIONS, install
from midp.m3g import work
from midp.phone.engine import ENGINE
from tests.jvm.library.java_tables import check, source
from tests.jvm.library.m3g.scenes import IMPORT, SHAPES
from tools.m3g_writer import M3GWriter

CLASSES = """
import javax.microedition.io.*;
import javax.microedition.io.file.*;
class Ship extends Mesh {
    int peer = 1, owner = 2, identity = 3;
    Ship() { super(S.square(), S.strip(), new Appearance()); }
    public void setTranslation(float x, float y, float z) { super.setTranslation(x + peer, y, z); }
    public int getUserID() { return 99; }
    public void attach(Object other) { throw new Error(); }
}
class Fleet extends Group { public int getChildCount() { return -1; } }
class Level extends World {}
class Pose extends Transform { float[] matrix = new float[16]; }
class T extends S {
    static Graphics3D g3 = Graphics3D.getInstance();
    static Image target = Image.createImage(8, 8);
    static float[] f3 = new float[3], f4 = new float[4];
    static KeyframeSequence keys() { return new KeyframeSequence(1, 1, 176); }
    static void bind() {
        g3.releaseTarget(); g3.bindTarget(target.getGraphics());
        g3.setCamera(camera(), moved(0, 0, 2));
    }
    /** The colours of a corner and of the centre. */
    static String drawn() {
        int[] p = new int[64];
        g3.releaseTarget(); target.getRGB(p, 0, 8, 0, 0, 8, 8);
        return Integer.toHexString(p[0]) + " " + Integer.toHexString(p[36]);
    }
    static Transform moved(float x, float y, float z) {
        Transform t = new Transform(); t.postTranslate(x, y, z); return t;
    }
    /** Where it takes the point (1, 2, 3). */
    static String of(Transform t) { float[] v = {1, 2, 3, 1}; t.transform(v); return text(v); }
    static String of(Transformable it) {
        Transform t = new Transform(); it.getCompositeTransform(t); return of(t);
    }
    static byte[] file(String name, int offset) throws IOException {
        byte[] data = new byte[2000];
        new T().getClass().getResourceAsStream(name).read(data, offset, 2000 - offset);
        return data;
    }
}
"""
SETTINGS = {
    "new AnimationController()": """
        setActiveInterval(1, 2) getActiveIntervalStart getActiveIntervalEnd; setWeight(0.1f)""",
    "new Appearance()": "setLayer(-5); setUserID(-7)",
    "new Background()": """
        setColorClearEnable(false) isColorClearEnabled; setColor(-2)
        setDepthClearEnable(false) isDepthClearEnabled
        setImageMode(33, 32) getImageModeX getImageModeY
        setCrop(1, 2, 3, 4) getCropX getCropY getCropWidth getCropHeight""",
    "new CompositingMode()": """
        setBlending(65); setAlphaThreshold(0.5f); setAlphaWriteEnable(false) isAlphaWriteEnabled
        setColorWriteEnable(false) isColorWriteEnabled; setDepthTestEnable(false) isDepthTestEnabled
        setDepthWriteEnable(false) isDepthWriteEnabled
        setDepthOffset(0.1f, 2.5f) getDepthOffsetFactor getDepthOffsetUnits""",
    "new Fog()": """
        setMode(80); setDensity(0.3f); setColor(5)
        setLinear(1.5f, 2.5f) getNearDistance getFarDistance""",
    "new Group()": """
        setRenderingEnable(false) isRenderingEnabled; setPickingEnable(false) isPickingEnabled
        setScope(6); setAlphaFactor(0.7f)""",
    "new KeyframeSequence(3, 1, 176)": """
        setDuration(9); setRepeatMode(193)
        setValidRange(1, 2) getValidRangeFirst getValidRangeLast""",
    "new Light()": """
        setMode(131); setIntensity(-0.1f); setColor(7); setSpotAngle(9.5f); setSpotExponent(3.5f)
        setAttenuation(0.1f, 0.2f, 0.3f) getConstantAttenuation getLinearAttenuation \
        getQuadraticAttenuation""",
    "new Material()": """
        setShininess(1.5f); setVertexColorTrackingEnable(true) isVertexColorTrackingEnabled""",
    "new PolygonMode()": """
        setCulling(162); setWinding(169); setShading(164)
        setTwoSidedLightingEnable(true) isTwoSidedLightingEnabled
        setLocalCameraLightingEnable(true) isLocalCameraLightingEnabled
        setPerspectiveCorrectionEnable(true) isPerspectiveCorrectionEnabled""",
    "new Sprite3D(true, T.image(), null)": """
        setCrop(1, 2, -3, 4) getCropX getCropY getCropWidth getCropHeight""",
    "new Texture2D(T.image())": """
        setBlending(224); setBlendColor(9); setFiltering(210, 209) getLevelFilter getImageFilter
        setWrapping(240, 241) getWrappingS getWrappingT""",
    "new VertexBuffer()": "setDefaultColor(-3)",
}
"""For an object, setters whose arguments come back from the getters named, or else from `getX`."""
REFERENCES = [  # an object, its property, a value for it, and whether that may be null
    ("new Appearance()", "Fog", "new Fog()", True),
    ("new Appearance()", "PolygonMode", "new PolygonMode()", True),
    ("new Appearance()", "CompositingMode", "new CompositingMode()", True),
    ("new Appearance()", "Material", "new Material()", True),
    ("new Background()", "Image", "T.image()", True),
    ("new World()", "Background", "new Background()", True),
    ("new World()", "ActiveCamera", "new Camera()", False),
    ("new World()", "UserObject", "new int[1]", True),
    ("new Sprite3D(true, T.image(), null)", "Appearance", "new Appearance()", True),
    ("new Sprite3D(true, T.image(), null)", "Image", "T.image()", False),
    ("new Texture2D(T.image())", "Image", "T.image()", False),
    ("new VertexBuffer()", "Normals", "new VertexArray(1, 3, 1)", True),
    ("new VertexBuffer()", "Colors", "new VertexArray(1, 3, 1)", True),
    ("new AnimationTrack(T.keys(), 256)", "Controller", "new AnimationController()", True),
]
NULL = "NullPointerException"


def row(statements, *results):
    """`results` alternate between an expression and what it prints."""
    joined = ' + " " + '.join(f"({expression})" for expression in results[::2])
    return f'{statements}; return "" + {joined};', " ".join(results[1::2])


def throws(statements, exception):
    return f"{statements}; return null;", exception


def _declared(made):
    return f"{made.split()[1].partition('(')[0]} it = {made}"


def _simple_rows():
    for made, settings in SETTINGS.items():
        for setting in filter(str.strip, settings.replace("\n", ";").split(";")):
            name, arguments, getters = setting.strip().replace("(", ")").split(")")
            pairs = zip(getters.split() or [f"g{name[1:]}"], arguments.split(", "), strict=True)
            results = [it for get, value in pairs for it in (f"it.{get}()", value.rstrip("f"))]
            yield row(f"{_declared(made)}; it.{name}({arguments})", *results)
    for made, name, value, may_be_null in REFERENCES:
        start = f"{_declared(made)}; Object v; it.set{name}({value}); v = it.get{name}()"
        yield row(start, f"v != null && v == it.get{name}()", "true")
        cleared = f"{start}; it.set{name}(null)"
        yield row(cleared, f"it.get{name}()", "null") if may_be_null else throws(cleared, NULL)


def _listed_rows():
    text = re.sub("(?m)^//.*", "", Path(__file__).with_name("methods.txt").read_text())
    for case in filter(str.strip, text.split("\n\n")):
        statements, _, exception = re.sub(".* => .*", "", case).partition("throws ")
        results = chain(*re.findall("(.*) => (.*)", case))
        yield throws(statements, exception.strip()) if exception else row(statements, *results)


ROWS = [*_simple_rows(), *_listed_rows()]


def resources():
    dot, scene = io.BytesIO(), M3GWriter(compressed=True)
    Image.new("RGB", (2, 2)).save(dot, "PNG")
    sprite, camera = scene.sprite(scene.external("dot.png"), 0, (0, 0, 2, 2)), scene.camera()
    scene.world([sprite, camera], camera, parameters=[(7, b"\0\xff")])
    return {"scenes/a.m3g": bytes(scene), "scenes/dot.png": dot.getvalue()}


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(IMPORT + source(ROWS, CLASSES + SHAPES), resources())


def test_every_method_works_across_save_states(jar):
    check(jar, ROWS, ENGINE)
    methods = (it for it in install().items() if it[0].owner.startswith(PACKAGE))
    linked = {name: "function" in vars(it) for name, it in methods if "(" in name.descriptor}
    assert len(linked) == 308 and [name for name in linked if not linked[name]] == []


def test_no_step_goes_uncharged(jar, monkeypatch):
    outside = work.Work()
    monkeypatch.setattr(work, "_current", ContextVar("work", default=outside))
    emulator = Emulator(jar, screen="8x8")
    emulator.step(2 * len(ROWS))
    assert emulator.console[-1] == "ended" and not any(outside.counts)


def test_the_constants_are_those_of_the_peers():
    names = [name for name in DECLARATIONS if name.startswith(PACKAGE)]
    assert len(names) == 30
    for cls in (DECLARATIONS[name].python_class for name in names if not name.endswith("Loader")):
        module, name = cls.peer_class.split(".")
        peer = getattr(import_module(f"midp.m3g.{module}"), name)
        ours, theirs = (
            {key: getattr(it, key) for key in dir(it) if key.isupper() and key[0] != "_"}
            for it in (cls, peer)
        )
        assert ours == theirs
