"""Sensors, messaging, content handlers and Bluetooth, on a phone that has nothing behind them."""

import pytest

import midp
from tests.jvm import assembly
from tests.jvm.library.vendors import BASE, attempts, start
from tools.build_jar import compile_java, pack

RULES = {
    'SensorManager.findSensors("acceleration", "pocket")': "IllegalArgument",
    'SensorManager.findSensors("acceleration")': "IllegalArgument",
    'new LimitCondition(1, "ne")': "IllegalArgument",
    'new RangeCondition(1, "ge", 1, "lt")': "IllegalArgument",
    "new MeasurementRange(2, 1, 0)": "IllegalArgument",
    '((MessageConnection) Connector.open("sms://123")).newMessage("text")': "ConnectionNotFound",
    '((com.nokia.mid.messaging.MessageConnection) Connector.open("sms://1")).newMessage(1)': (
        "ConnectionNotFound"
    ),
    'new MessagePart(new byte[1], 1, 1, "a/b", "id", null, null)': "IllegalArgument",
    'new MessagePart(new byte[1], null, "id", null, null)': "IllegalArgument",
    'Registry.getRegistry("Nobody")': "IllegalArgument",
    'Registry.getRegistry("Rules").invoke(new Invocation())': "IllegalArgument",
    'Registry.getRegistry("Rules").register("Rules", null, null, null, null, null, null)': (
        "Security"
    ),
    'Registry.getServer("Rules")': "ContentHandler",
    'new Invocation("a:b").findType()': "ContentHandler",
    'new Invocation("a:b").open(false)': "ConnectionNotFound",
    'new ActionNameMap(new String[] {"a", "a"}, new String[] {"A", "B"}, "en")': "IllegalArgument",
    "new DataElement(DataElement.INT_1, 128)": "IllegalArgument",
    "new DataElement(DataElement.INT_1, -128); new DataElement(DataElement.U_INT_2, 65535)": "ok",
    "new DataElement(DataElement.U_INT_8, new byte[7])": "IllegalArgument",
    "new DataElement(true).getLong()": "ClassCast",
    'new RemoteDevice("00112233445g") {}': "IllegalArgument",
    'new RemoteDevice("00112233445f") {}.getFriendlyName(true)': "IO",
}
SOURCE = f"""
import javax.bluetooth.*; import javax.bluetooth.UUID; import javax.microedition.content.*;
import javax.microedition.io.*; import javax.microedition.sensor.*;
import javax.wireless.messaging.*;
{BASE}
class Rules extends Base {{ void go() {{ {attempts(*RULES)} }} }}
"""
SOURCE += """
class Sensors extends Base {
    void go() {
        say(SensorManager.findSensors("acceleration", null).length);
        say(SensorManager.findSensors("sensor:acceleration;contextType=user").length);
        Condition range = new RangeCondition(1, Condition.OP_GREATER_THAN, 2, "le");
        say(range.isMet(1) + " " + range.isMet(2) + " " + range.isMet("2"));
        say(new ObjectCondition("a").isMet("a") + " " + new LimitCondition(3, "lt").isMet(2));
        say(Unit.getUnit("m") + " " + (Unit.getUnit("m") == Unit.getUnit("m")));
    }
}
class Parts extends Base {
    void go() throws Exception {
        MessagePart part = new MessagePart(new byte[] {1, -2, 3}, 1, 2, "a/b", "id", null, null);
        MessagePart copy = new MessagePart(part.getContentAsStream(), "c/d", "id", null, null);
        say(copy.getLength() + " " + copy.getContent()[0] + " " + copy.getMIMEType());
    }
}
class Handlers extends Base {
    void go() throws Exception {
        final Registry registry = Registry.getRegistry("Handlers");
        say(registry.getTypes().length + " " + registry.forType("a/b").length);
        Invocation request = new Invocation("a:b", "a/b");
        try { registry.invoke(request); }
        catch (ContentHandlerException e) { say(e.getErrorCode()); }
        say(request.getStatus() + " " + request.getArgs().length + " " + request.findType());
        ActionNameMap map = new ActionNameMap(new String[] {"new"}, new String[] {"Neu"}, "de");
        say(map.getActionName("new") + " " + map.getAction("Neu") + " " + map.getAction("x"));
        new Thread() { public void run() { nap(200); say("cancel"); registry.cancelGetResponse(); }
        }.start();
        say(registry.getResponse(true));
    }
}
class Radio extends Base implements DiscoveryListener {
    public void deviceDiscovered(RemoteDevice device, DeviceClass kind) {}
    public void inquiryCompleted(int how) {}
    public void servicesDiscovered(int search, ServiceRecord[] records) {}
    public void serviceSearchCompleted(int search, int result) { say(search + " " + result); }
    void go() throws Exception {
        DataElement list = new DataElement(DataElement.DATSEQ), yes = new DataElement(true);
        list.addElement(yes);
        list.insertElementAt(new DataElement(DataElement.STRING, "name"), 0);
        say(((DataElement) ((Enumeration) list.getValue()).nextElement()).getValue());
        say(list.removeElement(yes) + " " + list.removeElement(yes) + " " + list.getSize());
        LocalDevice phone = LocalDevice.getLocalDevice();
        RemoteDevice far = new RemoteDevice("00112233445f") {};
        say(phone.getDeviceClass().getMajorDeviceClass() + " " + far.getBluetoothAddress());
        phone.getDiscoveryAgent().searchServices(null, new UUID[] {new UUID(3)}, far, this);
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Rules", list(RULES.values())),
        ("Sensors", ["0", "0", "false true false", "true true", "m true"]),
        ("Parts", ["2 -2 c/d"]),
        ("Handlers", ["0 0", "1", "1 0 a/b", "Neu new null", "cancel", "null"]),
        ("Radio", ["name", "true false 1", "512 00112233445F", "1 6"]),
    ],
)
def test_what_a_game_is_told(jar, name, printed):
    assert start(jar, name).console == printed


def test_a_jar_may_expect_find_sensors_to_return_plain_objects(tmp_path):
    writer = assembly.midlet_class()
    descriptor = "(Ljava/lang/String;Ljava/lang/String;)[Ljava/lang/Object;"
    find = writer.member("javax/microedition/sensor/SensorManager", "findSensors", descriptor)
    length = b"\x01\x01\xb8" + find + b"\xbe"  # two nulls, invokestatic, arraylength
    emulator = assembly.run(tmp_path, writer, assembly.printing(writer, length) + assembly.RETURN)
    assert (emulator.console, emulator.errors) == (["0"], [])


def test_a_jar_that_was_compiled_against_a_loose_stand_in_links(tmp_path, midlet):
    (tmp_path / "SensorManager.java").write_text(
        "package javax.microedition.sensor; public class SensorManager {"
        " public static Object[] findSensors(String a, String b) { return null; } }"
    )
    (tmp_path / "Main.java").write_text(
        "public class Main extends javax.microedition.midlet.MIDlet {"
        " protected void pauseApp() {} protected void destroyApp(boolean b) {}"
        " protected void startApp() { System.out.println("
        ' javax.microedition.sensor.SensorManager.findSensors("acceleration", null).length); } }'
    )
    classes = compile_java(sorted(tmp_path.glob("*.java")), tmp_path / "classes")
    (tmp_path / "a.jar").write_bytes(pack({"Main.class": classes["Main.class"]}))
    assert midp.run(tmp_path / "a.jar", frames=2).console == ["0"]
