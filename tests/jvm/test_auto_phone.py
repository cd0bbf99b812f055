"""`--phone auto`: each kind of evidence, what outranks what, and that a recording carries it."""

import io
import json
import zipfile

import pytest
from PIL import Image

import midp
from midp import Emulator, Log
from midp.jvm.auto_phone import choose_phone
from midp.jvm.auto_phone.labels import Label, read_label, vendors
from midp.jvm.auto_phone.screens import size_in
from midp.jvm.suite import open_program
from midp.phone import bundled_phones
from tools.build_jar import pack

SOURCE = """
import com.nokia.mid.ui.*;
public class Main extends App {
    protected void startApp() {
        Canvas canvas = new Plain();
        canvas.setFullScreenMode(true);
        Display.getDisplay(this).setCurrent(canvas);
        say(System.getProperty("microedition.platform"));
    }
}
class Plain extends Canvas { protected void paint(Graphics g) { g.drawString("hi", 0, 0, 0); } }
class Clears { void paint(Graphics g) { g.fillRect(0, 0, 128, 160); } }
class Measures { int width(Canvas canvas) { return canvas.getWidth(); } }
class Refuses { void check(Canvas canvas) throws Exception {
    if (canvas.getWidth() < 150) throw new Exception("small");
    if (canvas.getWidth() > 250 || canvas.getHeight() > 250) throw new Exception("large");
} }
class Chinese { String start() { return "开始"; } }
class Sprites { void hide(Sprite sprite) { sprite.nextFrame(); } }
class Guarded { void light() {
    try { com.siemens.mp.game.Light.setLightOn(); } catch (Throwable e) {}
} }
class Keyed extends Plain { protected void keyPressed(int key) { repaint(); } }
class Touched extends Plain { protected void pointerPressed(int x, int y) { repaint(); } }
class Asks { boolean touch(Canvas canvas) { return canvas.hasPointerEvents(); } }
class Menu { void add(Canvas canvas) { canvas.addCommand(null); } }
class Nokia { void light() { DeviceControl.setLights(0, 100); } }
class Siemens { void light() { com.siemens.mp.game.Light.setLightOn(); } }
class Samsung { void buzz() { com.samsung.util.Vibration.stop(); } }
class Files { void list() { javax.microedition.io.file.FileSystemRegistry.listRoots(); } }
class Uses3D { Object make() { return new javax.microedition.m3g.World(); } }
class Version3D { String ask() { return System.getProperty("microedition.m3g.version"); } }
class Finds3D { void ask() throws Exception { Class.forName("javax.microedition.m3g.Loader"); } }
abstract class SiemensCanvas extends com.siemens.mp.color_game.GameCanvas {
    SiemensCanvas() { super(false); }
}
"""


def picture(width, height, mode="RGB", format="PNG"):
    file = io.BytesIO()
    Image.new(mode, (width, height)).save(file, format)
    return file.getvalue()


@pytest.fixture(scope="module")
def classes(midlet):
    with zipfile.ZipFile(midlet(SOURCE)) as jar:
        return {name: jar.read(name) for name in jar.namelist()}


@pytest.fixture
def jar(classes, tmp_path):
    """A jar of Main, the classes in `uses`, and `files`."""

    def build(name="game.jar", manifest="", uses="", files=None):
        kept = (f"{name}.class" for name in f"Main App Plain {uses}".split())
        entries = {name: classes[name] for name in kept} | (files or {})
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(pack(entries | {"META-INF/MANIFEST.MF": manifest.encode()}))
        return path

    return build


def chosen(path):
    return choose_phone(open_program(path), path).profile


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("Game_176x220", (176, 220)),
        ("game (128 X 160) v1.2", (128, 160)),
        ("игра_240х400", (240, 400)),
        ("game-1.0-176_208", (176, 208)),
        ("game176208", (176, 208)),
        ("game_176x204", (176, 204)),
        ("Racer_QVGA", (240, 320)),
        ("Sudoku_100x100_240x320", (240, 320)),
        ("Sudoku 9x9", None),
        ("Tiles_16x16", None),
        ("Fifa_2006-100", None),
        ("game_1762080", None),
    ],
)
def test_sizes_in_names(text, size):
    assert size_in(text) == size


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Bombman_Nokia6131_1-1-1", Label("nokia", "6131", (240, 320))),
        ("PrinceSonyEricssonK750i", Label("sonyericsson", "k750i", (176, 220))),
        ("race_SE_K500", Label("sonyericsson", "k500", (128, 160))),
        ("nokia6230i", Label("nokia", "6230i", (208, 208))),
        ("game_6230", Label("nokia", "6230", (128, 128))),
        ("TombN73", Label("nokia", "n73", (240, 320))),
        ("game_siemens_cx65", Label("siemens", "cx65", (132, 176))),
        ("game_Samsung_E250", Label("samsung", "e250", (128, 160))),
        ("game_moto_v3", Label("motorola", "v3", (176, 220))),
        ("game_Motorola", Label("motorola")),
        ("game_S60v3", Label("nokia", series_screen=(240, 320))),
        ("game_S40_v3", Label("nokia", series_screen=(240, 320))),
        ("game S60 5th", Label("nokia", series_screen=(360, 640))),
        ("game_N7610", Label("nokia", "7610", (176, 208))),
        ("MotoGP_v3", Label()),
        ("game_v3", Label()),
        ("Moto_GP", Label()),
        ("Racer 3100", Label()),
    ],
)
def test_vendors_and_models_in_names(text, label):
    assert read_label(text, title="Racer 3100") == label


def test_every_vendor_has_a_bundled_phone():
    assert set(vendors()) == {name.partition("-")[0] for name in bundled_phones()} - {"generic"}


BACKGROUND = {"title.png": picture(176, 208)}


@pytest.mark.parametrize(
    ("arguments", "screen"),
    [
        ({}, (240, 320)),
        ({"manifest": "Nokia-MIDlet-Original-Display-Size: 176, 208"}, (176, 208)),
        ({"manifest": "Nokia-MIDlet-Target-Display-Size: 352,416"}, (352, 416)),
        (
            {
                "manifest": "Nokia-MIDlet-Target-Display-Size: 352,416\n"
                "Nokia-MIDlet-Original-Display-Size: 176,208"
            },
            (176, 208),
        ),
        (
            {"manifest": "LGE-MIDlet-Target-LCD-Height: 400\nLGE-MIDlet-Target-LCD-Width: 240"},
            (240, 400),
        ),
        ({"manifest": "MIDxlet-ScreenSize: 240,260", "name": "a_128x128.jar"}, (240, 260)),
        ({"manifest": "MIDlet-Name: Racer 176x220"}, (176, 220)),
        ({"manifest": "MIDlet-Name: Go 100x100"}, (240, 320)),
        ({"manifest": "Target-Device: Nokia 7210"}, (128, 128)),
        ({"name": "a_128x160.jar", "files": BACKGROUND}, (128, 160)),
        ({"name": "a_K750i.jar", "files": BACKGROUND}, (176, 220)),
        ({"name": "320x240/a.jar"}, (320, 240)),
        ({"name": "a_s40.jar"}, (128, 128)),
        ({"name": "a_s40.jar", "files": {"a.png": picture(128, 160)}}, (128, 160)),
        ({"files": BACKGROUND}, (176, 208)),
        ({"files": {"a.jpg": picture(176, 220, format="JPEG")}}, (176, 220)),
        ({"files": {"a.png": picture(128, 96)}}, (128, 128)),
        ({"files": {"pack.bin": b"\0\7" + picture(8, 8) + picture(132, 176)}}, (132, 176)),
        ({"files": {"sprites.png": picture(128, 128, "RGBA")}}, (240, 320)),
        ({"files": {"a.png": picture(128, 128), "b.png": picture(200, 200)}}, (240, 320)),
        ({"files": BACKGROUND | {"sheet.png": picture(256, 256, "RGBA")}}, (176, 208)),
        ({"files": BACKGROUND | {"a.png": picture(240, 320), "b": picture(360, 640)}}, (240, 320)),
        ({"files": {"cut.png": picture(176, 208)[:60], "x.gif": b"GIF89a"}}, (240, 320)),
        ({"files": {"i.png": picture(128, 128)}, "manifest": "MIDlet-Icon: /i.png"}, (240, 320)),
        ({"files": {"logo.png": picture(176, 144)}, "uses": "Measures"}, (240, 320)),
        ({"files": {"road.png": picture(160, 120)}, "uses": "Measures"}, (160, 128)),
        ({"files": BACKGROUND, "uses": "Measures"}, (176, 208)),
        ({"manifest": "Ad-Display-Size: 216x54\nMIDlet-Min-Screen-Size: 128x128"}, (240, 320)),
        ({"manifest": "Screenshot-URL: /2007_1105/a.png"}, (240, 320)),
        ({"manifest": "Mot-Data-Space-Requirement: 80"}, (240, 320)),
        ({"uses": "Clears"}, (128, 160)),
        ({"uses": "Clears Measures"}, (240, 320)),
        ({"uses": "Refuses"}, (176, 220)),
        ({"files": {"a.png": picture(128, 91)}}, (128, 160)),
        ({"uses": "Siemens"}, (132, 176)),
    ],
)
def test_the_screen(jar, arguments, screen):
    profile = chosen(jar(**arguments))
    assert profile.screen == screen
    assert profile.full_canvas == screen


@pytest.mark.parametrize(
    ("arguments", "api", "soft_left"),
    [
        ({}, "nokia-ui", -6),
        ({"uses": "Siemens"}, "siemens", -1),
        ({"uses": "Guarded"}, "nokia-ui", -6),
        ({"uses": "Samsung"}, "samsung", -6),
        ({"uses": "Siemens Samsung Nokia"}, "nokia-ui", -6),
        ({"uses": "SiemensCanvas Nokia"}, "siemens", -1),
        (
            {"uses": "Siemens Nokia", "files": {"com/nokia/mid/ui/DeviceControl.class": b""}},
            "siemens",
            -1,
        ),
        ({"manifest": "Mot-Program-Space-Requirement: 80"}, "motorola", -21),
        ({"name": "a_Motorola_V3.jar", "uses": "Siemens"}, "motorola", -21),
    ],
)
def test_the_vendor(jar, arguments, api, soft_left):
    profile = chosen(jar(**arguments))
    assert set(profile.apis) & {"nokia-ui", "siemens", "samsung", "motorola"} == {api}
    assert profile.key_codes["SOFT_LEFT"] == soft_left


@pytest.mark.parametrize(
    ("arguments", "touch"),
    [
        ({"uses": "Keyed"}, False),
        ({"uses": "Keyed Touched Asks"}, False),
        ({"uses": "Keyed Touched"}, True),
        ({"uses": "Touched Asks"}, True),
        ({"uses": "Keyed Touched Asks", "manifest": "MIDlet-Touch-Support: TRUE"}, True),
        ({"uses": "Keyed Touched Asks", "name": "a_360x640.jar"}, True),
        ({"uses": "Keyed Touched Asks", "name": "a_touch.jar"}, True),
        ({"uses": "Keyed Touched", "name": "a_non-touch.jar"}, False),
    ],
)
def test_touch(jar, arguments, touch):
    assert chosen(jar(**arguments)).touch == touch


def test_the_heap_holds_the_pictures_and_the_speed_is_brisk(jar):
    small, large = chosen(jar()), chosen(jar(files={"a.png": picture(4000, 4000, "1")}))
    assert (small.heap_kb, large.heap_kb) == (64 << 10, 128 << 10)
    assert small.speed > 50 * bundled_phones()["generic"].speed and small.weights


def test_a_named_model_is_that_model(jar):
    bundled = chosen(jar("a_Motorola_V3.jar"))
    assert (bundled.full_canvas, bundled.fonts) == ((176, 204), (19, 19, 19))
    assert chosen(jar("a_Nokia6131.jar")).platform.startswith("Nokia6131/")
    assert chosen(jar("a_SE_W810i.jar")).platform.startswith("SonyEricssonW810i/")


def test_there_is_a_bar_only_for_commands_and_files_only_if_used(jar):
    plain, other = chosen(jar("a_128x128.jar")), chosen(jar("a_128x128.jar", uses="Menu Files"))
    assert (plain.canvas, other.canvas) == ((128, 128), (128, 112))
    assert "files" in other.apis and "files" not in plain.apis


@pytest.mark.parametrize("uses", ["", "Uses3D", "Version3D", "Finds3D"])
def test_a_jar_that_uses_3d_or_asks_for_it_gets_it_on_any_handset(jar, uses):
    profile = chosen(jar("a_Motorola_V3.jar", uses=uses))
    assert ("m3g" in profile.apis) == bool(uses)
    assert profile.cldc == "1.1" and profile.heap_kb >= 64 << 10


def test_chinese_gets_lines_that_hold_it_and_the_installed_fonts(jar):
    plain, chinese = chosen(jar("a_128x128.jar")), chosen(jar("a_128x128.jar", uses="Chinese"))
    assert (plain.fonts, chinese.fonts) == ((9, 12, 16), (13, 13, 16))
    assert Emulator(jar(), "auto").log.header.font == ("auto",)
    assert Emulator(jar(), input=Log.parse("phone: auto")).log.header.font == ("auto",)
    assert Emulator(jar()).log.header.font == ()


def test_the_recording_carries_the_choice(jar, tmp_path):
    named = jar("a_Nokia6101.jar")
    result = midp.run(named, phone="auto", frames=5, record=tmp_path / "run.log")
    assert result.console == ["Nokia6101/04.90"]
    log, renamed = Log.load(tmp_path / "run.log"), named.rename(tmp_path / "b.jar")
    assert (log.header.phone, log.header.profile.screen) == ("auto", (128, 160))
    assert midp.verify(log, renamed).in_sync
    assert Emulator(renamed, "AUTO", input=log).screen.shape == (320, 240, 3)


def test_a_log_can_ask_for_it_and_a_screen_overrules_it(jar):
    path = jar(files=BACKGROUND)
    assert Emulator(path, input=Log.parse("phone: auto")).screen.shape == (208, 176, 3)
    assert Emulator(path, "auto", screen="128x128").screen.shape == (128, 128, 3)
    assert Emulator(path).screen.shape == (320, 240, 3)


def test_a_profile_can_build_on_it(jar, tmp_path):
    (tmp_path / "gbk.toml").write_text('base = "auto"\nencoding = "GBK"')
    path = jar(files=BACKGROUND)
    header = Emulator(path, tmp_path / "gbk.toml").log.header
    assert header.profile.as_table() == chosen(path).as_table() | {"encoding": "GBK"}
    assert header.font == ("auto",)


def test_a_python_game_keeps_its_own_phone():
    assert str(Emulator("snake", "auto").log) == str(Emulator("snake").log)


def test_run_says_what_it_chose(jar, cli):
    ran = cli("run", jar(files=BACKGROUND), "--phone", "auto", "--frames", "2")
    assert ran.status == 0 and ran.err.count("176x208 (from its pictures)") == 1


def test_check_prints_the_label_and_the_choice(jar, cli):
    path = jar(manifest="MIDlet-Name: 贪吃蛇\nMIDlet-Vendor: Acme", files=BACKGROUND)
    status, out, _ = cli("check", path, "--phone", "auto")
    assert status == 0 and out.startswith("title: 贪吃蛇\nvendor: Acme\nversion: not given\n")
    assert "auto phone: 176x208 (from its pictures)" in out
    found = json.loads(cli("check", path, "--json").out)
    assert (found["title"], found["version"]) == ("贪吃蛇", None)
    assert found["auto_phone"].startswith("176x208")


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({"manifest": "MicroEdition-Profile: MIDP-2.1"}, "the manifest: asks for MIDP 2.1"),
        (
            {"uses": "Sprites"},
            "uses javax.microedition.lcdui.game.Sprite of MIDP 2.0",
        ),
    ],
)
def test_check_reports_a_midp_2_jar_on_a_midp_1_phone(jar, cli, arguments, problem):
    status, out, _ = cli("check", jar(**arguments), "--phone", "nokia-7210")
    assert status == 1 and f"{problem}, but nokia-7210 has MIDP 1.0" in out
    assert cli("check", jar(**arguments), "--phone", "nokia-6600").status == 0
