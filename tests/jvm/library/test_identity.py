"""What a phone says of itself to a jar, and which classes it admits to having."""

import zipfile

import pytest

import midp
from midp import Emulator, Log
from midp.jvm.library.java.lang.properties import system_properties
from midp.jvm.runtime.declare import DECLARATIONS
from midp.jvm.runtime.visibility import engine_1_classes
from midp.phone import Device, bundled_phones
from midp.phone.apis import APIS, api_of
from tools.build_jar import compile_java, pack

PROBED = {
    "nokia": "com.nokia.mid.ui.FullCanvas",
    "gestures": "com.nokia.mid.ui.gestures.GestureEvent",
    "siemens": "com.siemens.mp.game.Light",
    "samsung": "com.samsung.util.Vibration",
    "motorola": "com.motorola.multimedia.Vibrator",
    "files": "javax.microedition.io.file.FileSystemRegistry",
    "bluetooth": "javax.bluetooth.LocalDevice",
    "m3g": "javax.microedition.m3g.Graphics3D",
    "sprite": "javax.microedition.lcdui.game.Sprite",
    "float": "java.lang.Float",
}
SOURCE = f"""
class Probes extends App {{
    void probe(String label, String name) {{
        try {{ Class.forName(name); say(label); }} catch (ClassNotFoundException e) {{}}
    }}
    protected void startApp() {{
        {"".join(f'probe("{label}", "{name}");' for label, name in PROBED.items())}
    }}
}}
class Calls extends App {{
    protected void startApp() {{
        try {{ com.siemens.mp.game.Light.setLightOn(); say("lit"); }}
        catch (NoClassDefFoundError e) {{ say("missing"); }}
        com.nokia.mid.ui.DeviceControl.setLights(0, 50);
    }}
}}
class Asks extends App {{
    protected void startApp() {{
        String[] keys = {{"microedition.platform", "microedition.encoding", "microedition.locale",
            "com.nokia.mid.imei", "My.Key"}};
        for (int i = 0; i < keys.length; i++) say(System.getProperty(keys[i]));
        say(new Date().getTime() / 1000);
        say(new String(new byte[] {{(byte) 0xD6, (byte) 0xD0}}));
        say("\\u4e2d".getBytes().length);
    }}
}}
class Board extends Canvas {{
    protected void paint(Graphics g) {{}}
    protected void pointerPressed(int x, int y) {{ App.say("pressed"); }}
}}
class Keys extends App {{
    protected void startApp() {{
        Board c = new Board();
        say(c.getKeyName(53) + c.getKeyName(42) + c.getKeyName(35) + " " + c.getKeyName(-6));
        say(c.hasPointerEvents() + " " + c.hasPointerMotionEvents());
        Display.getDisplay(this).setCurrent(c);
    }}
}}
class Custom extends CustomItem {{
    Custom() {{ super(null); App.say(getInteractionModes() & POINTER_PRESS); }}
    protected int getMinContentWidth() {{ return 99; }}
    protected int getMinContentHeight() {{ return 99; }}
    protected int getPrefContentWidth(int h) {{ return 99; }}
    protected int getPrefContentHeight(int w) {{ return 99; }}
    protected void paint(Graphics g, int w, int h) {{}}
    protected void pointerPressed(int x, int y) {{ App.say("pressed"); }}
}}
class Items extends App {{
    protected void startApp() {{
        Display.getDisplay(this).setCurrent(new Form(null, new Item[] {{new Custom()}}));
    }}
}}
"""
ENGINE_1 = "engine: 1\n"


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


def console(jar, midlet, phone=None, log=""):
    emulator = Emulator(jar, phone, midlet=midlet, input=Log.parse(log))
    emulator.step(12)
    assert emulator.errors == []
    return emulator.console


@pytest.mark.parametrize(
    ("phone", "log", "found"),
    [
        ("generic", "", "nokia gestures sprite float"),
        ("generic", ENGINE_1, "nokia gestures sprite float"),
        ("nokia-6300", "", "nokia files m3g sprite float"),
        ("nokia-7210", "", "nokia"),
        ("siemens-s65", "", "siemens files m3g sprite float"),
        ("samsung-e250", "", "samsung files sprite float"),
        ("motorola-v3", "", "motorola sprite"),
    ],
)
def test_for_name_tells_handsets_apart(jar, phone, log, found):
    assert console(jar, "Probes", phone, log) == found.split()


def test_a_class_works_on_every_phone_but_is_absent_from_old_recordings(jar):
    assert console(jar, "Calls") == console(jar, "Calls", "nokia-6300") == ["lit"]
    assert console(jar, "Calls", log=ENGINE_1) == ["missing"]


@pytest.mark.parametrize(
    ("saved", "other", "said"), [(ENGINE_1, "", "missing"), ("", ENGINE_1, "lit")]
)
def test_a_state_brings_the_classes_of_its_engine(jar, saved, other, said):
    first, second = (Emulator(jar, midlet="Calls", input=Log.parse(it)) for it in (saved, other))
    second.step(2)
    second.load_state(first.save_state())
    second.step(2)
    assert second.console == [said]


def test_the_tables_name_real_classes():
    assert engine_1_classes() <= DECLARATIONS.keys() and len(engine_1_classes()) == 191
    assert {api_of(name) for name in DECLARATIONS} == {*APIS, None}


def with_copies(jar, folder, body):
    """The jar with its own Light and DeviceControl, whose methods have this body."""
    modifier = "native" if body == ";" else ""
    sources = {
        "Light": "package com.siemens.mp.game; public class Light { static int calls;"
        f" public static {modifier} void setLightOn() {body} }}",
        "DeviceControl": "package com.nokia.mid.ui; public class DeviceControl { static int calls;"
        f" public static {modifier} void setLights(int a, int b) {body} }}",
    }
    for name, source in sources.items():
        (folder / f"{name}.java").write_text(source)
    copies = compile_java([folder / f"{name}.java" for name in sources], folder / "classes")
    with zipfile.ZipFile(jar) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    (folder / "own.jar").write_bytes(pack(entries | copies))
    return folder / "own.jar"


def test_a_jars_own_copy_wins(jar, tmp_path):
    own = with_copies(jar, tmp_path, '{ System.out.println("own " + ++calls); }')
    assert console(own, "Calls") == ["own 1", "lit", "own 1"]
    assert console(own, "Calls", log=ENGINE_1) == ["own 1", "lit"]
    assert "siemens" in console(own, "Probes", "nokia-6300")
    emulator = Emulator(own, midlet="Calls")
    emulator.step(2)
    emulator.load_state(emulator.save_state())
    assert emulator.peek("Light.calls") == 1


def test_a_copy_from_an_sdk_does_not(jar, tmp_path):
    assert console(with_copies(jar, tmp_path, ";"), "Calls") == ["lit"]


def test_platforms(jar):
    assert console(jar, "Asks")[:4] == ["GenericPhone/01.00", "ISO-8859-1", "en-US", "null"]
    assert console(jar, "Asks", log=ENGINE_1)[0] == "Generic"
    assert console(jar, "Asks", "nokia-6230i")[0] == "Nokia6230i/03.89"
    old = ENGINE_1 + "phone: nokia-6230i\nprofile: name=nokia-6230i"
    assert console(jar, "Asks", log=old)[::3][:2] == ["Nokia6230i", "null"]


@pytest.mark.parametrize("name", sorted(bundled_phones().keys() - {"generic"}))
def test_every_handset_has_an_imei_with_a_right_check_digit(name):
    properties = system_properties(Device(bundled_phones()[name]))
    imeis = [value for key, value in properties.items() if key.lower().endswith("imei")]
    assert imeis
    for imei in imeis:
        digits = [int(char) for char in imei if char.isdigit()]
        doubled = (sum(divmod(digit * 2, 10)) for digit in digits[1::2])
        assert len(digits) == 15 and (sum(digits[::2]) + sum(doubled)) % 10 == 0


def test_a_profile_sets_them_and_the_recording_carries_them(jar, tmp_path):
    phone = tmp_path / "mine.toml"
    phone.write_text(
        """base = "nokia-6300"
        platform = "Mine/1.0 (a; b=c) #1"
        encoding = "GBK"
        locale = "zh-CN"
        date = 2008-08-08T20:00:00+08:00
        [properties]
        My.Key = "Größe, 100% \\"𝄞\\""
        """,
        "utf-8",
    )
    wanted = ["Mine/1.0 (a; b=c) #1", "GBK", "zh-CN", "004400152020002", 'Größe, 100% "𝄞"']
    wanted += ["1218196800", "中", "2"]
    record = tmp_path / "run.log"
    assert midp.run(jar, phone=phone, midlet="Asks", frames=3, record=record).console == wanted
    phone.unlink()
    assert midp.run(jar, input=record).console == wanted
    assert midp.verify(record, jar).in_sync


def test_key_names_are_as_printed(jar):
    assert console(jar, "Keys")[0] == "5*# SOFT1"
    assert console(jar, "Keys", log=ENGINE_1)[0] == "5STARPOUND SOFT_LEFT"


@pytest.mark.parametrize("phone", ["generic", "nokia-5800", "samsung-s5230", "nokia-6300"])
def test_only_a_touch_phone_says_that_it_has_touch(jar, phone):
    touch, log = phone != "nokia-6300", "5 touch 30 30\n6 lift"
    assert console(jar, "Keys", phone)[1] == ("true true" if touch else "false false")
    assert console(jar, "Items", phone, log) == ["32" if touch else "0", "pressed"]
