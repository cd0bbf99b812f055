import re
import shutil

import pytest

from tools.build_jar import compile_java, pack

IMPORTS = """
import java.io.*; import java.util.*; import javax.microedition.lcdui.*;
import javax.microedition.lcdui.game.*; import javax.microedition.midlet.*;
"""
# Test MIDlets extend this, so that they need not define pauseApp and destroyApp.
APP = """
abstract class App extends MIDlet {
    protected void pauseApp() {}
    protected void destroyApp(boolean unconditional) {}
    static void say(Object text) { System.out.println(text); }
    static void say(long number) { System.out.println(number); }
    static void nap(long ms) { try { Thread.sleep(ms); } catch (InterruptedException e) {} }
}
"""


@pytest.fixture(scope="session")
def midlet(tmp_path_factory):
    """Compile Java source, in which `App` and the usual imports are known, and give a jar's path.

    With several MIDlets in one source, choose with Emulator's `midlet`: compiling takes a second.
    """
    if not shutil.which("ecj"):
        pytest.skip("compiling Java needs ecj")

    def build(source, resources=None, manifest=""):
        folder = tmp_path_factory.mktemp("midlet")
        public = re.search(r"^\s*public class (\w+)", source, re.MULTILINE)
        file = folder / f"{public[1] if public else 'Main'}.java"
        file.write_text(IMPORTS.replace("\n", " ") + source + APP, "utf-8")
        entries = {"META-INF/MANIFEST.MF": manifest.encode(), **(resources or {})}
        jar = folder / "game.jar"
        jar.write_bytes(pack(entries | compile_java([file], folder / "classes")))
        return jar

    return build
